//! How a brawl ends, and what comes of it.

use bevy_ecs::prelude::*;

use super::{Brawl, Enlisted, PRESENT, standing};
use crate::{
    engine::{Id, OrderedQuery},
    features::{
        fighting::{Danger, Fighter},
        valley::{
            Valley, ValleyEvent,
            clock::PlayerPresence,
            journal::{EntryKind, Statistic},
            tuning::VALLEY,
        },
    },
    mechanics::{Health, SharedAppearance},
    player::{Player, Skill},
};

/// Counts the beaten, and ends the brawl when a side has lost or the player has left.
pub(crate) fn settle_brawl(
    (presence, danger): (PlayerPresence, Danger),
    brawl: If<ResMut<Brawl>>,
    player: Single<&Health, With<Player>>,
    mut fighters: OrderedQuery<(Entity, &mut Enlisted, &Fighter)>,
    names: OrderedQuery<(&Id, &SharedAppearance)>,
    mut valley: Valley,
) {
    let brawl = brawl.0.into_inner();
    for (_, mut cat, _) in fighters.iter_mut().filter(|(_, cat, fighter)| fighter.is_beaten() && !cat.is_out) {
        cat.is_out = true;
        valley.count_the_fallen(brawl, cat.side);
    }
    let standing = standing(fighters.iter().map(|(_, cat, _)| cat));
    let holds_the_ground = presence.is_within(brawl.at, PRESENT) || danger.is_present() || brawl.stand_off.is_running();
    let has_lost = |side: &usize| match brawl.ally == Some(*side) {
        true => player.points <= 0.0 || standing[*side] == 0 && !holds_the_ground,
        false => standing[*side] == 0 && !brawl.stand_off.is_running(),
    };
    match (0..2).find(has_lost) {
        Some(1) if brawl.is_patrol() => valley.note(EntryKind::BeatPatrol, brawl.title(1)),
        Some(_) if brawl.is_patrol() => {}
        Some(loser) => {
            let mut winners: Vec<_> = fighters.iter().filter(|(_, cat, _)| cat.side != loser).collect();
            winners.sort_by_key(|(_, cat, _)| cat.is_out);
            valley.end_brawl(brawl, 1 - loser, names.iter_many(winners.iter().map(|(entity, ..)| *entity)).collect());
        }
        None if brawl.left.tick() && !brawl.is_patrol() => valley.leave_skirmish_to_chance(),
        // A skirmish is still to be had, for a player who comes back in time.
        None if !brawl.left.is_running() || !presence.is_within(brawl.at, VALLEY.territory.abandoned_beyond) => {}
        None => return,
    }
    fighters.iter().for_each(|(entity, ..)| _ = valley.commands.entity(entity).remove::<Enlisted>());
    valley.commands.remove_resource::<Brawl>();
}

impl Brawl {
    fn title(&self, side: usize) -> Option<String> {
        self.sides[side].as_ref().map(|colony| VALLEY.colonies[colony].title.clone())
    }
}

impl Valley<'_, '_> {
    /// Ends the skirmish, as a stampede does. If the player's colony is in it, that wins, and otherwise nobody does.
    pub fn sweep_skirmish_away(&mut self, fighters: impl Iterator<Item = Entity>) {
        let colonies = &mut self.life.colonies;
        let Some(skirmish) = &colonies.skirmish else { return };
        let ground = self.level.title_or_id(&skirmish.territory).to_owned();
        match skirmish.sides.iter().position(|side| Some(side) == colonies.colony.as_ref()) {
            Some(side) => self.end_skirmish(side),
            None => colonies.skirmish = None,
        }
        self.note(EntryKind::Stampeded, [ground]);
        fighters.for_each(|fighter| _ = self.commands.entity(fighter).remove::<Enlisted>());
        self.commands.remove_resource::<Brawl>();
    }

    fn count_the_fallen(&mut self, brawl: &Brawl, side: usize) {
        if let Some(skirmish) = self.life.colonies.skirmish.as_mut().filter(|_| !brawl.is_patrol()) {
            skirmish.fallen[side] = skirmish.fallen[side].saturating_add(1);
        }
        if brawl.took_part && brawl.ally != Some(side) {
            self.practise(Skill::Fighting, VALLEY.skills.for_a_win);
        }
    }

    /// A player who only looked on gets neither thanks nor blame.
    fn end_brawl(&mut self, brawl: &Brawl, winner: usize, winners: Vec<(&Id, &SharedAppearance)>) {
        let (tuning, Some(skirmish)) = (&VALLEY.territory, self.life.colonies.skirmish.clone()) else { return };
        self.end_skirmish(winner);
        let Some(ally) = brawl.ally.filter(|_| brawl.took_part) else { return };
        let what = if ally == winner { EntryKind::WonSkirmish } else { EntryKind::LostSkirmish };
        let ground = self.level.title_or_id(&skirmish.territory).to_owned();
        self.note(what, [brawl.title(ally), brawl.title(1 - ally), Some(ground)].into_iter().flatten());
        self.life.colonies.change_reputation(&skirmish.sides[1 - ally], tuning.against_the_foe);
        if ally == winner {
            self.life.colonies.change_reputation(&skirmish.sides[ally], tuning.for_a_win);
            self.life.statistics.add(Statistic::Victories);
            self.pay(tuning.acorns_for_a_win.into());
            self.events.extend(winners.iter().map(|(id, _)| ValleyEvent::Cheered { source: (*id).clone() }));
            let colony = &VALLEY.colonies[&skirmish.sides[ally]];
            let speaker = winners.iter().find_map(|(_, appearance)| appearance.0.name.as_ref());
            self.announce(EntryKind::Thanked, [speaker.unwrap_or(&colony.title), &colony.thanks]);
        }
    }
}
