//! Hunger, food, sleep and skill, as the cat's body feels them.

use bevy_ecs::prelude::*;
use level::{Skill, TICK_RATE, calendar::TICKS_AN_HOUR, props};

use super::{Affairs, Feat, Happening, Life, Onlooker, Skip};
use crate::{
    Event, Progress,
    difficulty::InForce,
    effects::Effects,
    event::Events,
    fighting::Danger,
    health::Health,
    player::{Activity, Charge, Knacks, Legs},
    tuning::{LIFE, TUNING},
};

impl Life {
    pub fn is_hungry(&self) -> bool {
        100.0 - self.hunger < LIFE.hunger.hungry_below
    }

    pub(crate) fn feed(&mut self, item: &props::Item) {
        self.hunger = (self.hunger - item.feeds).max(0.0);
    }

    fn knacks(&self) -> Knacks {
        let (skills, swim) = (&self.skills, self.skills.factor(Skill::Swimming));
        Knacks {
            run: if self.hunger < 100.0 { 1.0 } else { LIFE.hunger.empty_run },
            swim,
            sprint_swim: if skills.has_knack(Skill::Swimming) { swim * LIFE.skills.sprint_swim } else { swim },
            swat: skills.factor(Skill::Fighting),
            pounce: skills.factor(Skill::Hunting),
            cows: skills.has_knack(Skill::Fighting),
        }
    }
}

/// One second of it.
pub(crate) fn get_hungry(
    onlooker: Onlooker,
    player: Single<(&Legs, &mut Health, &mut Knacks)>,
    danger: Danger,
    rules: Res<InForce>,
    mut affairs: Affairs,
) {
    let ((legs, mut health, mut knacks), tuning) = (player.into_inner(), &LIFE.hunger);
    let comforts = [onlooker.is_asleep(), onlooker.is_asleep() && affairs.progress.items.contains(&LIFE.den.bed)];
    let share: f32 = comforts.into_iter().filter(|has| *has).map(|_| tuning.asleep_share).product();
    let life = &mut affairs.progress.life;
    let was_hungry = life.is_hungry();
    let growth = tuning.an_hour * share * TICK_RATE as f32 / TICKS_AN_HOUR as f32;
    life.hunger = rules.hunger(life.hunger, growth).min(100.0);
    *knacks = life.knacks();
    if !life.is_hungry() && health.points > 0.0 && !danger.is_present() {
        health.heal(tuning.mends_a_second);
    }
    if life.is_hungry() && !was_hungry {
        affairs.announce(Happening::Hungry, [""; 0]);
    }
    if legs.swimming && onlooker.player().is_some() {
        affairs.practise(Skill::Swimming, LIFE.skills.for_swimming);
    }
}

pub(crate) fn digest(
    events: Res<Events>,
    player: Single<(&mut Health, &mut Effects, Option<&mut Charge>), With<Legs>>,
) {
    let (mut health, mut effects, mut charge) = player.into_inner();
    for event in &events.0 {
        let Event::Ate { item } = event else { continue };
        let item = &props::items()[item];
        crate::pickups::nourish(item, &mut health, &mut effects);
        charge.iter_mut().for_each(|charge| charge.shots = (charge.shots + item.charges).min(TUNING.charge.full));
    }
}

/// A beaten cat is carried home, and sleeps it off.
pub(crate) fn faint(mut affairs: Affairs) {
    let has_come_round =
        affairs.events.0.iter().any(|it| matches!(it, Event::Respawned { target } if target.is_player()));
    if let Some(home) = affairs.places.home.as_ref().filter(|_| has_come_round) {
        let (until, den) = (affairs.progress.life.now.after_hours(LIFE.den.nap_hours), home.id.as_str().into());
        affairs.commands.insert_resource(Skip { until, den, is_asleep: true });
        affairs.life().tally.add(Feat::Defeats);
        affairs.note(Happening::Fainted, [""; 0]);
    }
}

pub(crate) fn wake(
    skip: Res<Skip>,
    progress: Res<Progress>,
    player: Single<(&mut Activity, &mut Health, &mut Effects, Option<&mut Charge>)>,
) {
    let (mut activity, mut health, mut effects, charge) = player.into_inner();
    *activity = Activity::Free;
    effects.end_all();
    if skip.is_asleep {
        health.points = health.most;
        charge
            .into_iter()
            .filter(|_| progress.items.contains(&LIFE.den.bed))
            .for_each(|mut charge| *charge = Charge::full());
    }
}
