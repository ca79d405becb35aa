//! How a brawl ends, and what comes of it.

use bevy_ecs::prelude::*;
use level::Skill;

use super::{Brawl, Enlisted, PRESENT, standing};
use crate::{
    fighting::{Danger, Fighter},
    health::Health,
    life::{Affairs, Feat, Happening, Onlooker, places::title_of},
    player::Legs,
    tuning::LIFE,
};

pub(crate) fn settle_brawl(
    (onlooker, danger): (Onlooker, Danger),
    brawl: If<ResMut<Brawl>>,
    player: Single<&Health, With<Legs>>,
    mut fighters: Query<(Entity, &mut Enlisted, &Fighter)>,
    mut affairs: Affairs,
) {
    let brawl = brawl.0.into_inner();
    for (_, mut cat, _) in fighters.iter_mut().filter(|(_, cat, fighter)| fighter.is_beaten() && !cat.is_out) {
        cat.is_out = true;
        affairs.count_the_fallen(brawl, cat.side);
    }
    let standing = standing(fighters.iter().map(|(_, cat, _)| cat));
    let holds_the_ground = onlooker.is_within(brawl.at, PRESENT) || danger.is_present() || brawl.stand_off.is_running();
    let has_lost = |side: &usize| match brawl.ally == Some(*side) {
        true => player.points <= 0.0 || standing[*side] == 0 && !holds_the_ground,
        false => standing[*side] == 0 && !brawl.stand_off.is_running(),
    };
    match (0..2).find(has_lost) {
        Some(1) if brawl.is_patrol() => affairs.note(Happening::BeatPatrol, brawl.title(1)),
        Some(_) if brawl.is_patrol() => {}
        Some(loser) => affairs.end_brawl(brawl, 1 - loser),
        None if brawl.left.tick() && !brawl.is_patrol() => affairs.leave_skirmish_to_chance(),
        // A skirmish is still to be had, for a player who comes back in time.
        None if !brawl.left.is_running() || !onlooker.is_within(brawl.at, LIFE.domains.abandoned_beyond) => {}
        None => return,
    }
    fighters.iter().for_each(|(entity, ..)| _ = affairs.commands.entity(entity).remove::<Enlisted>());
    affairs.commands.remove_resource::<Brawl>();
}

impl Brawl {
    fn title(&self, side: usize) -> Option<String> {
        self.sides[side].as_ref().map(|colony| LIFE.colonies[colony].title.clone())
    }
}

impl Affairs<'_, '_> {
    fn count_the_fallen(&mut self, brawl: &Brawl, side: usize) {
        if let Some(skirmish) = self.life().domains.skirmish.as_mut().filter(|_| !brawl.is_patrol()) {
            skirmish.fallen[side] = skirmish.fallen[side].saturating_add(1);
        }
        if brawl.took_part && brawl.ally != Some(side) {
            self.practise(Skill::Fighting, LIFE.skills.for_a_win);
        }
    }

    /// A player who only looked on gets neither thanks nor blame.
    fn end_brawl(&mut self, brawl: &Brawl, winner: usize) {
        let (tuning, Some(skirmish)) = (&LIFE.domains, self.life().domains.skirmish.clone()) else { return };
        self.end_skirmish(winner);
        let Some(ally) = brawl.ally.filter(|_| brawl.took_part) else { return };
        let what = if ally == winner { Happening::WonSkirmish } else { Happening::LostSkirmish };
        let ground = title_of(&self.stage.0, &skirmish.territory);
        self.note(what, [brawl.title(ally), brawl.title(1 - ally), Some(ground)].into_iter().flatten());
        self.life().domains.impress(&skirmish.sides[1 - ally], tuning.against_the_foe);
        if ally == winner {
            self.life().domains.impress(&skirmish.sides[ally], tuning.for_a_win);
            self.life().tally.add(Feat::Victories);
            self.pay(tuning.acorns_for_a_win.into());
        }
    }
}
