//! Which lesson fits the moment. Prey, foes and hunger turn up anywhere, so their hints cannot be placed.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::{content::Reloadable, facing_of, kinds::Lesson, turn_between};
use serde::Deserialize;

use crate::{
    engine::{Countdown, DT, Events, OrderedQuery, Place, ThingState},
    features::{
        fighting::{Danger, Fighter},
        hunting::{Prey, Stalker},
        machines::Switch,
        rats::Rat,
        talk::Talk,
        valley::{Brawl, FestivalGame, Life, Statistic},
        zones::CurrentHint,
    },
    mechanics::{Side, Sky},
    player::{Activity, Player, PlayerEvent, Progress},
};

/// The shape of `content/tuning/lessons.toml`, which gives the values and their units.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tuning {
    shown_for: f32,
    rests_for: f32,
    after_a_jump: f32,
    after_a_placed_hint: f32,
    near: f32,
    rat_near: f32,
}

static LESSONS: Reloadable<Tuning> = Reloadable::new(|| level::content::parse("tuning/lessons.toml"));

/// Degrees to either side within which prey is ahead of the cat, and so is likely to be in the picture.
const AHEAD: f32 = 40.0;

/// In the order in which they are taught.
const FIGHTING: [Lesson; 4] = [Lesson::Claws, Lesson::Dodge, Lesson::Guard, Lesson::Riposte];

#[derive(Default)]
pub(super) struct Patience {
    /// The seconds for which each has been shown since it last rested.
    shown: BTreeMap<Lesson, f32>,
    resting: BTreeMap<Lesson, Countdown>,
    /// How often each has had to rest.
    rests: BTreeMap<Lesson, f32>,
    since_jump: Countdown,
    since_placed: Countdown,
}

impl Patience {
    /// The first of these that is not resting. One that has been up for long enough makes way.
    fn first_of(&mut self, lessons: impl IntoIterator<Item = Lesson>) -> Option<Lesson> {
        self.resting.retain(|_, left| !left.tick());
        let lesson = lessons.into_iter().find(|lesson| !self.resting.contains_key(lesson))?;
        let seconds = self.shown.entry(lesson).or_default();
        *seconds += DT;
        if *seconds > LESSONS.shown_for {
            *seconds = 0.0;
            let rests = self.rests.entry(lesson).or_default();
            *rests += 1.0;
            let is_a_warning = matches!(lesson, Lesson::Eat | Lesson::Hunt);
            self.resting.insert(lesson, Countdown(LESSONS.rests_for * if is_a_warning { 1.0 } else { *rests }));
        }
        Some(lesson)
    }
}

pub(super) fn choose_hint(
    (progress, life, events): (Res<Progress>, Res<Life>, Res<Events>),
    (danger, brawl, sky): (Danger, Option<Res<Brawl>>, Option<Res<Sky>>),
    (talk, festival): (Res<Talk>, Option<Res<FestivalGame>>),
    switches: OrderedQuery<(&Place, &Switch, &ThingState)>,
    player: Single<(&Place, &Stalker, &Activity), With<Player>>,
    prey: OrderedQuery<(&Place, &ThingState), With<Prey>>,
    fighters: OrderedQuery<(&Place, &Fighter, &Side)>,
    rats: OrderedQuery<(&Place, &Rat, &ThingState)>,
    mut patience: Local<Patience>,
    mut hint: ResMut<CurrentHint>,
) {
    let (place, stalker, activity) = *player;
    let is_near = |theirs: &Place| theirs.at.distance(place.at) < LESSONS.near;
    let is_new = |lesson: &Lesson| !progress.learned.contains(lesson);
    patience.since_jump.tick();
    if events.of().any(|event| matches!(event, PlayerEvent::Jump { .. })) {
        patience.since_jump = Countdown(LESSONS.after_a_jump);
    }
    patience.since_placed.tick();
    if hint.0.is_some() {
        patience.since_placed = Countdown(LESSONS.after_a_placed_hint);
    }

    let has_a_foe =
        || fighters.iter().any(|(theirs, it, side)| *side != Side::Player && it.target.is_some() && is_near(theirs));
    let brawl = brawl.filter(|brawl| brawl.is_round(place.at));
    if danger.is_present() || brawl.is_some() {
        let is_in_it = danger.is_present() || brawl.is_some_and(|brawl| brawl.has_the_player()) && has_a_foe();
        hint.0 = patience.first_of(FIGHTING.into_iter().filter(|lesson| is_in_it && is_new(lesson)));
        return;
    }
    let is_new_to_hunting = life.statistics.of(Statistic::Catches) < 2;
    let is_peckish = sky.is_some() && life.is_peckish() && !talk.is_on() && festival.is_none();
    let is_ahead = |theirs: &Place| turn_between(place.facing, facing_of(theirs.at - place.at)).abs() < AHEAD;
    let has_prey_ahead = || prey.iter().any(|(theirs, state)| !state.is_gone() && is_near(theirs) && is_ahead(theirs));
    let has_a_target_ahead = || {
        switches.iter().any(|(theirs, it, state)| it.waits_for_the_laser(*state) && is_near(theirs) && is_ahead(theirs))
    };
    let is_beset = || {
        let mut angry = rats.iter().filter(|(_, rat, state)| !rat.is_calm() && !state.is_gone());
        angry.any(|(theirs, ..)| theirs.at.distance(place.at) < LESSONS.rat_near)
    };
    let fitting = [
        Some(Lesson::Interrupt).filter(|lesson| is_new(lesson) && is_beset()),
        (is_new_to_hunting && stalker.has_a_mark()).then_some(Lesson::Pounce),
        hint.0,
        Some(Lesson::Laser).filter(|lesson| is_new(lesson) && has_a_target_ahead()),
        Some(Lesson::DoubleJump).filter(|lesson| patience.since_jump.is_running() && is_new(lesson)),
        Some(Lesson::Hop).filter(|lesson| matches!(activity, Activity::Balancing(_)) && is_new(lesson)),
        Some(Lesson::Pose)
            .filter(|lesson| is_new(lesson) && level::poses::all().iter().any(|pose| progress.has(&pose.id))),
        (is_new_to_hunting && !patience.since_placed.is_running() && has_prey_ahead()).then_some(Lesson::Stalk),
        is_peckish.then(|| if life.has_food() { Lesson::Eat } else { Lesson::Hunt }),
        Some(Lesson::Flashlight).filter(|lesson| is_new(lesson) && sky.as_ref().is_some_and(|sky| sky.now.is_night())),
    ];
    hint.0 = patience.first_of(fitting.into_iter().flatten());
}
