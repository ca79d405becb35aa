//! Hunger, food, sleep and skill, as the cat's body feels them.

use bevy_ecs::prelude::*;
use level::{TICK_RATE, calendar::TICKS_AN_HOUR, props};

use super::{
    Perk, Valley, ValleyEvent,
    clock::{PlayerPresence, TimeSkip},
    journal::{EntryKind, Statistic},
    life::Life,
    tuning::VALLEY,
};
use crate::{
    engine::Events,
    features::fighting::Danger,
    mechanics::{CurrentRules, Effects, Health, HealthEvent, nourish},
    player::{Activity, Charge, Legs, Modifiers, PLAYER, Player, Progress, Skill},
};

impl Life {
    pub fn is_hungry(&self) -> bool {
        100.0 - self.hunger < VALLEY.hunger.hungry_below
    }

    /// Whether it is time to think about food.
    pub fn is_peckish(&self) -> bool {
        100.0 - self.hunger < VALLEY.hunger.peckish_below
    }

    pub(crate) fn has_food(&self) -> bool {
        self.bag.iter().any(|(item, _)| props::items()[item].feeds > 0.0)
    }

    pub(crate) fn feed(&mut self, item: &props::Item) {
        let is_hearty = item.sort == props::ItemSort::Herb && self.skills.has(Perk::HeartyHerbs);
        let feeds = if is_hearty { item.feeds.max(item.price as f32) * VALLEY.skills.hearty_herbs } else { item.feeds };
        self.hunger = (self.hunger - feeds).max(0.0);
    }

    fn modifiers(&self) -> Modifiers {
        let (skills, swim) = (&self.skills, self.skills.factor(Skill::Swimming));
        Modifiers {
            run: if self.hunger < 100.0 { 1.0 } else { VALLEY.hunger.empty_run },
            swim,
            sprint_swim: if skills.has(Perk::SprintSwim) { swim * VALLEY.skills.sprint_swim } else { swim },
            swat: skills.factor(Skill::Fighting),
            pounce: skills.factor(Skill::Hunting),
            wiggle: if skills.has(Perk::QuickWiggle) { VALLEY.skills.quick_wiggle } else { 1.0 },
            noise: if skills.has(Perk::SoftPaws) { VALLEY.skills.soft_paws } else { 1.0 },
            hiss_cows: skills.has(Perk::CowingHiss),
            beam_stuns_prey: skills.has(Perk::StunningBeam),
            is_unseen_by_fish: skills.has(Perk::UnseenByFish),
            spark: self.family.spark,
        }
    }
}

/// So that a cat has its knacks and its spark from the first tick.
pub(super) fn set_modifiers(life: Res<Life>, mut modifiers: Single<&mut Modifiers, With<Player>>) {
    **modifiers = life.modifiers();
}

/// One second of it.
pub(crate) fn get_hungry(
    presence: PlayerPresence,
    player: Single<(&Legs, &mut Health, &mut Modifiers, Option<&mut Charge>), With<Player>>,
    danger: Danger,
    rules: Res<CurrentRules>,
    mut valley: Valley,
) {
    let ((legs, mut health, mut modifiers, charge), tuning) = (player.into_inner(), &VALLEY.hunger);
    let comforts = [presence.is_asleep(), presence.is_asleep() && valley.progress.has(&VALLEY.den.bed)];
    let share: f32 = comforts.into_iter().filter(|has| *has).map(|_| tuning.asleep_share).product();
    let life = &mut *valley.life;
    let was_hungry = life.is_hungry();
    let growth = tuning.an_hour * share * TICK_RATE as f32 / TICKS_AN_HOUR as f32;
    life.hunger = rules.hunger(life.hunger, growth).min(100.0);
    *modifiers = life.modifiers();
    let (has, is_swimming) = (|perk| life.skills.has(perk), legs.swimming && presence.player().is_some());
    if !life.is_hungry() && health.points > 0.0 && (!danger.is_present() || has(Perk::SecondWind)) {
        let is_quick = has(Perk::LickWounds) && !danger.is_present();
        health.heal(tuning.mends_a_second * if is_quick { VALLEY.skills.lick_wounds } else { 1.0 });
    }
    if is_swimming && has(Perk::MendingSwim) && health.points > 0.0 {
        health.heal(VALLEY.skills.mending_swim);
    }
    if let Some(mut charge) = charge.filter(|_| is_swimming && has(Perk::ChargingSwim)) {
        charge.shots = (charge.shots + VALLEY.skills.charging_swim).min(PLAYER.charge.full);
    }
    let is_combing = is_swimming && has(Perk::Beachcombing);
    if life.is_hungry() && !was_hungry {
        valley.announce(EntryKind::Hungry, [""; 0]);
    }
    if is_swimming {
        valley.practise(Skill::Swimming, VALLEY.skills.for_swimming);
    }
    let (chance, finds) = &VALLEY.skills.beachcombing;
    if is_combing && valley.streams.of("beachcombing").between([0.0, 1.0]) < *chance {
        let find = valley.streams.of("beachcombing").pick(finds).filter(|find| valley.life.has_room_for(find));
        find.into_iter().for_each(|find| valley.gain(find, 1));
    }
}

/// What was eaten in this tick heals, cures and charges.
pub(crate) fn digest(
    events: Res<Events>,
    player: Single<(&mut Health, &mut Effects, Option<&mut Charge>), With<Player>>,
) {
    let (mut health, mut effects, mut charge) = player.into_inner();
    for event in events.of() {
        let ValleyEvent::Ate { item, .. } = event else { continue };
        let item = &props::items()[item];
        nourish(item, &mut health, &mut effects);
        charge.iter_mut().for_each(|charge| charge.shots = (charge.shots + item.charges).min(PLAYER.charge.full));
    }
}

/// A beaten cat is carried home, and sleeps it off.
pub(crate) fn carry_home_after_faint(mut valley: Valley) {
    let has_come_round =
        valley.events.of().any(|it| matches!(it, HealthEvent::Respawned { target } if target.is_player()));
    if let Some(home) = valley.places.home.as_ref().filter(|_| has_come_round) {
        let (until, den) = (valley.life.now.after_hours(VALLEY.den.nap_hours), home.id.as_str().into());
        valley.commands.insert_resource(TimeSkip { until, den, is_asleep: true });
        valley.life.statistics.add(Statistic::Defeats);
        valley.note(EntryKind::Fainted, [""; 0]);
    }
}

/// The cat gets up after a sleep or a journey. A sleep has healed it.
pub(crate) fn wake(
    skip: Res<TimeSkip>,
    progress: Res<Progress>,
    player: Single<(&mut Activity, &mut Health, &mut Effects, Option<&mut Charge>), With<Player>>,
) {
    let (mut activity, mut health, mut effects, charge) = player.into_inner();
    *activity = Activity::Free;
    effects.end_all();
    if skip.is_asleep {
        health.points = health.most;
        charge.into_iter().filter(|_| progress.has(&VALLEY.den.bed)).for_each(|mut charge| *charge = Charge::full());
    }
}
