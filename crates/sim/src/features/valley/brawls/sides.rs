//! Who is in a brawl, and on which side.

use bevy_ecs::prelude::*;

use super::{Brawl, Enlisted, PRESENT, extra_fighters::ExtraFighter};
use crate::{
    engine::{Events, OrderedQuery, Place},
    features::{
        fighting::{Combatant, Fighter},
        talk::Actor,
        valley::{ValleyEvent, cats::ValleyCat, life::Life, tuning::VALLEY},
    },
    mechanics::{Hit, Hits, Side},
    player::{Choice, Controller, Deed, Player},
};

/// A player who strikes a cat takes the other side, and one who strikes or comes close ends the stand-off.
/// They are asked whether they mean it, and so is one who comes upon their first skirmish.
pub(crate) fn take_sides(
    hits: Res<Hits>,
    brawl: If<ResMut<Brawl>>,
    player: Single<(Entity, &Place), With<Player>>,
    enlisted: OrderedQuery<&Enlisted>,
    mut life: ResMut<Life>,
    mut events: ResMut<Events>,
) {
    let (brawl, (player, place)) = (brawl.0.into_inner(), *player);
    let other = |hit: &Hit| {
        if hit.target == player { hit.source } else { hit.source.filter(|it| *it == player).map(|_| hit.target) }
    };
    let foe = hits.0.iter().filter_map(|hit| enlisted.get(other(hit)?).ok()).find(|cat| brawl.ally != Some(cat.side));
    brawl.stand_off.tick();
    if foe.is_some() || place.at.distance(brawl.at) < VALLEY.territory.begins_within {
        brawl.stand_off = Default::default();
    }
    let is_first =
        !brawl.is_patrol() && brawl.is_round(place.at) && !std::mem::replace(&mut life.has_met_a_skirmish, true);
    events.extend((is_first || foe.is_some() && brawl.ally.is_none()).then_some(ValleyEvent::AskedToFight));
    let Some(foe) = foe else { return };
    (brawl.ally, brawl.took_part) = (Some(1 - foe.side), true);
    if let Some(skirmish) = life.colonies.skirmish.as_mut().filter(|_| !brawl.is_patrol()) {
        skirmish.backed.clone_from(&brawl.sides[1 - foe.side]);
    }
}

/// A member can fight only for their own colony. Nothing is held against a cat that steps out.
pub(crate) fn choose_side(input: Single<&Controller>, brawl: If<ResMut<Brawl>>, life: ResMut<Life>) {
    let (brawl, colonies) = (brawl.0.into_inner(), &mut life.into_inner().colonies);
    let Some(skirmish) = colonies.skirmish.as_mut().filter(|_| !brawl.is_patrol()) else { return };
    let own = colonies.colony.as_ref().filter(|own| skirmish.sides.contains(own));
    match &input.current.choice {
        Some(Choice::Do(Deed::Side(colony)))
            if skirmish.sides.contains(colony) && own.is_none_or(|own| own == colony) =>
        {
            brawl.ally = skirmish.sides.iter().position(|side| side == colony);
            skirmish.backed = Some(colony.clone()).filter(|_| brawl.took_part);
        }
        Some(Choice::Do(Deed::Watch)) => (brawl.ally, brawl.took_part, skirmish.backed) = (None, false, None),
        _ => {}
    }
}

/// Champions and recruits join a skirmish as they get to it.
pub(crate) fn enlist(
    mut commands: Commands,
    brawl: If<Res<Brawl>>,
    valley_cat: OrderedQuery<(Entity, &ValleyCat, &Place), (Without<Enlisted>, Without<Actor>)>,
) {
    for (entity, valley_cat, place) in valley_cat.iter().filter(|_| !brawl.is_patrol()) {
        if let Some(side) = valley_cat.fights_for.filter(|_| place.at.distance(brawl.at) < PRESENT) {
            commands.entity(entity).insert(Enlisted::on(side));
        }
    }
}

/// Tells the rules of fighting who may be attacked, and by whom. Outside a brawl, all the valley's cats are friends.
pub(crate) fn line_up_sides(
    mut commands: Commands,
    brawl: Option<Res<Brawl>>,
    mut cats: OrderedQuery<
        (Entity, &mut Side, Option<&ValleyCat>, Option<&Enlisted>, Has<Player>, Has<Combatant>),
        Or<(With<Player>, With<ExtraFighter>, (With<ValleyCat>, With<Fighter>))>,
    >,
) {
    let has_begun = brawl.as_ref().is_some_and(|brawl| !brawl.stand_off.is_running());
    let is_watching = brawl.as_ref().is_some_and(|brawl| brawl.ally.is_none());
    for (entity, mut side, valley_cat, enlisted, is_player, was_fair_game) in &mut cats {
        let foe = enlisted.zip(brawl.as_ref()).filter(|(cat, brawl)| brawl.ally != Some(cat.side));
        *side = foe.and_then(|(cat, brawl)| brawl.sides[cat.side].as_deref()).map_or(Side::Player, Side::of_colony);
        let is_with_player = is_player || valley_cat.is_some_and(|valley_cat| valley_cat.follows);
        let is_fair_game = enlisted.map_or(is_with_player && !is_watching, |cat| has_begun && !cat.is_out);
        if is_fair_game && !was_fair_game {
            commands.entity(entity).insert(Combatant::default());
        } else if was_fair_game && !is_fair_game {
            commands.entity(entity).remove::<Combatant>();
        }
    }
}
