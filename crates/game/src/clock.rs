//! Ticks the simulation sixty times a second, however fast frames come.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::prelude::*;
use sim::{Arrival, Choice, Tick, script::Recording};

use crate::{
    Background, Game, Happened, Job, KeptValley, Loading, Screen, Settings,
    input::{CameraAim, InputState},
};

/// The game catches up after a frame this long. After a longer one it carries on from where it was.
const LONGEST_HITCH: Duration = Duration::from_millis(500);

pub(crate) fn plugin(app: &mut App) {
    let live = |screen: Res<State<Screen>>, loading: Res<Loading>| screen.is_live() && !loading.is_under_way();
    app.init_resource::<Travel>();
    app.insert_resource(Time::<Fixed>::from_hz(level::TICK_RATE.into()));
    app.insert_resource(Time::<Virtual>::from_max_delta(LONGEST_HITCH));
    app.add_systems(PreUpdate, set_speed.run_if(resource_changed::<Settings>));
    app.add_systems(FixedUpdate, (tick, arrive).chain().run_if(live));
    // A choice in a menu gets a tick of its own while the game is paused, so that it shows at once.
    let chosen =
        |time: Res<Time<Virtual>>, screen: Res<State<Screen>>, input: Res<InputState>, loading: Res<Loading>| {
            (time.is_paused() || screen.is_staged()) && input.choice.is_some() && !loading.rules
        };
    app.add_systems(PreUpdate, (tick.run_if(chosen), arrive).chain());
    app.add_systems(RunFixedMainLoop, place_frame.run_if(live).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
}

/// While there is one, every command is noted in it. Its clones share one recording, so that one can outlive the app.
#[derive(Resource, Clone)]
pub struct Recorder(Arc<Mutex<Recording>>);

impl Recorder {
    pub fn new(recording: Recording) -> Self {
        Self(Arc::new(Mutex::new(recording)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Recording> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The next level, while it is being loaded.
#[derive(Resource, Default)]
struct Travel(Option<Job<Arrival>>);

/// A slower game has the same ticks, further apart.
fn set_speed(settings: Res<Settings>, mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(settings.comfort.game_speed);
}

fn tick(
    (camera, settings): (Res<CameraAim>, Res<Settings>),
    (recorder, holiday): (Option<Res<Recorder>>, Option<Res<crate::Holiday>>),
    valley: Res<KeptValley>,
    mut input: ResMut<InputState>,
    mut game: ResMut<Game>,
    (background, mut travel, mut loading): (Res<Background>, ResMut<Travel>, ResMut<Loading>),
    mut happened: MessageWriter<Happened>,
) {
    // This tells a new or a loaded game too, since saves do not hold the rules.
    let rules = sim::Rules { holiday: holiday.is_some_and(|holiday| holiday.0), ..settings.rules };
    if game.sim().rules() != rules {
        input.choice.get_or_insert(Choice::Rules(rules));
    }
    let command = input.take_command(&camera, game.now().player().flashlight().is_some());
    let command = recorder.map(|recorder| recorder.lock().note(&command)).unwrap_or(command);
    match game.begin_step(&command) {
        Tick::Over(events) => _ = happened.write_batch(events.into_iter().map(|timed| Happened(timed.event))),
        Tick::Leaving(journey) => {
            let at_hand = valley.0.clone();
            (travel.0, loading.rules) = (Some(background.start(async move { journey.make(at_hand.as_deref()) })), true);
        }
    }
}

fn arrive(
    mut travel: ResMut<Travel>,
    mut game: ResMut<Game>,
    mut loading: ResMut<Loading>,
    mut happened: MessageWriter<Happened>,
) {
    let Some(arrival) = travel.0.as_mut().and_then(Job::poll) else { return };
    (travel.0, loading.rules) = (None, false);
    happened.write_batch(game.arrive(arrival).into_iter().map(|timed| Happened(timed.event)));
}

/// Notes how far this frame is between two ticks, for the view to interpolate by.
fn place_frame(time: Res<Time<Fixed>>, mut game: ResMut<Game>) {
    game.between_ticks = time.overstep_fraction();
}
