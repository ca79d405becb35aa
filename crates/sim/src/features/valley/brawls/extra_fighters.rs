//! The nameless fighters who make up the numbers. They come with a brawl, and go when it is over.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{facing_of, heading, named_cats::Temper};

use super::{Brawl, Enlisted, PRESENT, standing};
use crate::{
    engine::{Id, OrderedQuery, Place, Spawner, ThingState, Walker},
    features::{
        fighting::Fighter,
        valley::{
            Perk, Valley,
            cats::{CatSpawner, ValleyCat, nameless},
            chat::Chat,
            clock::PlayerPresence,
            colonies::OWN_COLONY,
            journal::EntryKind,
            tuning::VALLEY,
        },
    },
};

/// Metres from the middle at which each side lines up, and between its cats.
const LINE: f32 = 3.0;
const RANKS: f32 = 1.2;
/// Metres behind the player at which a patrol picks up the scent.
const AMBUSH: f32 = 14.0;

/// With the place where it lines up.
#[derive(Component)]
pub(crate) struct ExtraFighter(Vec3);

impl Brawl {
    fn add_extra_fighters(&self, side: usize, count: usize, line: f32, cats: &mut CatSpawner, valley: &Valley) {
        let Some(colony) = &self.sides[side] else { return };
        let camp = valley.places.camp_of(colony).unwrap_or(self.at);
        let back = heading(self.at.x * 7.0 + side as f32 * 180.0);
        for rank in 0..count {
            let at = self.at + back * line + back.cross(Vec3::Y) * (rank as f32 - (count - 1) as f32 / 2.0) * RANKS;
            spawn_extra_fighter(colony, (side, rank), Place { at, facing: facing_of(-back) }, camp, cats);
        }
    }
}

/// Its rank on its side gives it a coat and a temper.
pub(super) fn spawn_extra_fighter<'a>(
    colony: &str,
    (side, rank): (usize, usize),
    place: Place,
    camp: Vec3,
    cats: &'a mut CatSpawner,
) -> EntityCommands<'a> {
    const TEMPERS: [Temper; 3] = [Temper::Bold, Temper::Prickly, Temper::Gentle];
    let id = cats.spawner.fresh_id(&format!("{colony}#scrapper"));
    let mut cat = cats.add(id, place, nameless(colony, rank));
    cat.insert((Fighter::new(camp, TEMPERS[rank % TEMPERS.len()]), Enlisted::on(side), ExtraFighter(place.at)));
    cat
}

/// Brings a skirmish to life as the player comes near it, less the cats that have already been beaten there.
pub(crate) fn start_brawl(
    presence: PlayerPresence,
    valley_cat: OrderedQuery<(&ValleyCat, &Place)>,
    mut cats: CatSpawner,
    mut valley: Valley,
) {
    let colonies = &valley.life.colonies;
    let Some(skirmish) = &colonies.skirmish else { return };
    let at = valley.level.thing(&skirmish.territory).map(|ground| ground.at);
    let Some(at) = at.filter(|at| presence.is_within(*at, VALLEY.territory.musters_within)) else { return };
    let ally = skirmish.sides.iter().position(|side| Some(side) == colonies.colony.as_ref());
    let ally = ally.or(skirmish.sides.iter().position(|side| Some(side) == skirmish.backed.as_ref()));
    let mut brawl = Brawl::new(skirmish.sides.clone().map(Some), at, ally, VALLEY.territory.stand_off_seconds);
    brawl.took_part = skirmish.backed.is_some();
    // The player's own colony has only the cats that they have recruited.
    for side in (0..2).filter(|side| skirmish.sides[*side] != OWN_COLONY) {
        let named = valley_cat
            .iter()
            .filter(|(it, place)| it.fights_for == Some(side) && place.at.distance(at) < PRESENT)
            .count();
        let accounted_for = (named + usize::from(ally == Some(side))).saturating_add(skirmish.fallen[side]);
        brawl.add_extra_fighters(side, VALLEY.territory.a_side.saturating_sub(accounted_for), LINE, &mut cats, &valley);
    }
    valley.commands.insert_resource(brawl);
}

/// Nobody faces a cat who shoots lasers on even terms, so the player's foes send for enough to outnumber their side.
pub(crate) fn reinforce(
    mut brawl: If<ResMut<Brawl>>,
    enlisted: OrderedQuery<&Enlisted>,
    mut cats: CatSpawner,
    valley: Valley,
) {
    let (Some(ally), Some(skirmish), false) = (brawl.ally, &valley.life.colonies.skirmish, brawl.is_patrol()) else {
        return;
    };
    if !std::mem::replace(&mut brawl.is_reinforced, true) && skirmish.sides[ally] != OWN_COLONY {
        let (standing, tuning) = (standing(enlisted.iter()), &VALLEY.territory);
        let mustered = |side: usize| standing[side].saturating_add(skirmish.fallen[side]);
        let wanted = (mustered(ally).min(tuning.a_side) + tuning.outnumbered_by + 1).saturating_sub(mustered(1 - ally));
        brawl.add_extra_fighters(1 - ally, wanted, LINE * 2.0, &mut cats, &valley);
    }
}

/// Each hour, a colony may come after a cat that it dislikes and finds on its land.
pub(crate) fn send_patrol(presence: PlayerPresence, chat: Res<Chat>, mut cats: CatSpawner, mut valley: Valley) {
    let (level, colonies) = (valley.level.0.clone(), &valley.life.colonies);
    let is_feared = valley.life.skills.has(Perk::NoPatrols);
    let Some(player) = presence.player().filter(|_| chat.speech().is_none() && !is_feared) else { return };
    let holder = level.land.territory_at(player.at.xz()).and_then(|index| colonies.holder(index, &level));
    let Some(colony) = holder.filter(|colony| colonies.is_hostile(colony)).map(str::to_owned) else { return };
    if valley.streams.of("patrols").between([0.0, 1.0]) < VALLEY.territory.patrol_chance {
        valley.announce(EntryKind::Patrol, [&VALLEY.colonies[&colony].title]);
        let brawl = Brawl::new([None, Some(colony)], player.at - heading(player.facing) * AMBUSH, Some(0), 0.0);
        brawl.add_extra_fighters(1, VALLEY.territory.a_patrol, LINE, &mut cats, &valley);
        valley.commands.insert_resource(brawl);
    }
}

/// What one does with nobody to fight: lines up, looks for the enemy, or goes home.
pub(crate) fn steer_extra_fighters(
    mut spawner: Spawner,
    presence: PlayerPresence,
    brawl: Option<Res<Brawl>>,
    mut extras: OrderedQuery<(&Id, &ExtraFighter, &Fighter, &Place, &mut Walker, &mut ThingState, Has<Enlisted>)>,
) {
    for (id, ExtraFighter(post), fighter, place, mut walker, mut state, is_enlisted) in &mut extras {
        match brawl.as_ref().filter(|_| is_enlisted) {
            None if !presence.is_within(place.at, VALLEY.territory.musters_within) => spawner.remove(id),
            _ if fighter.is_busy() => {}
            None if walker.head_for(fighter.home, VALLEY.company.journey_speed) => spawner.remove(id),
            None => *state = ThingState::WALK,
            Some(brawl) if brawl.stand_off.is_running() => {
                walker.head_for(*post, VALLEY.company.stroll_speed);
                walker.look(facing_of(brawl.at - *post));
                *state = ThingState::HISS;
            }
            Some(brawl) => {
                let quarry = presence.player().filter(|_| brawl.is_patrol()).map_or(brawl.at, |player| player.at);
                walker.head_for(quarry, VALLEY.company.journey_speed);
                *state = ThingState::APPROACH;
            }
        }
    }
}
