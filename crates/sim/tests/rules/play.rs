//! Builds a level from a few things, plays steps in it, and keeps all that happened.

use std::path::{Path, PathBuf};

use glam::Vec3;
use level::{Level, Source};
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};
use whiskerwatt_sim::{
    FeatureEvent, GameEvent, HealthEvent, PlayerInput, Sim, Snapshot, Start, ThingSnapshot, ThingState,
    script::{Playback, PlaybackStep, Script},
};

pub const FLOOR: &str = r#"{ kind = "block", at = [0, -0.5, 0], size = [80, 1, 80] }"#;
pub const CAT: &str = r#"{ kind = "player", at = [0, 0, 0] }"#;

pub fn level(things: &[&str]) -> Level {
    level_with("", things)
}

pub fn level_with(header: &str, things: &[&str]) -> Level {
    let text = format!(
        "format = 1\n{header}\nthings = [{}]",
        things.iter().copied().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(",\n")
    );
    Level::from_source(&Source::new("test", text), Path::new("")).unwrap()
}

/// A script of `examples/`, and the level that it begins in.
pub fn example(name: &str) -> (Script, Level) {
    let script =
        Script::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/{name}.toml"))).unwrap();
    let level = Level::clone(Sim::for_script(&script).unwrap().level());
    (script, level)
}

pub struct Play {
    pub sim: Sim,
    /// The states and the events since the last call of `steps`.
    pub history: Vec<Snapshot>,
    pub events: Vec<GameEvent>,
}

impl Play {
    pub fn of(sim: Sim) -> Self {
        Self { sim, history: Vec::new(), events: Vec::new() }
    }

    pub fn new(things: &[&str]) -> Self {
        Self::of(Sim::new(level(things), Start::default()))
    }

    /// A cat at the origin of a wide floor, among these things.
    pub fn on_floor(things: &[&str]) -> Self {
        Self::new(&[&[FLOOR, CAT], things].concat())
    }

    pub fn tick(&mut self, command: &PlayerInput) {
        self.events.extend(self.sim.step(command).into_iter().map(|timed| timed.event));
        self.history.push(self.sim.snapshot());
    }

    /// Plays steps, written as a script's inline tables.
    #[track_caller]
    pub fn steps(&mut self, steps: &str) -> &mut Self {
        let text = format!("format = 1\nlevel = \"valley\"\nsteps = [{steps}]");
        self.script(&Script::from_source(&Source::new("steps", text), Path::new("")).unwrap())
    }

    #[track_caller]
    pub fn script(&mut self, script: &Script) -> &mut Self {
        (self.history, self.events) = (vec![self.sim.snapshot()], Vec::new());
        let mut playback = Playback::new(script);
        while let Some(cue) = playback.next(&self.sim).unwrap() {
            if let PlaybackStep::Tick(command) = cue {
                self.tick(&command);
            }
        }
        self
    }

    pub fn thing(&self, id: &str) -> ThingSnapshot {
        self.sim.snapshot().get(id).unwrap().clone()
    }

    pub fn cat(&self) -> ThingSnapshot {
        self.thing("player")
    }

    pub fn states_of(&self, id: &str) -> Vec<ThingState> {
        let mut states: Vec<_> = self.history.iter().map(|moment| moment.get(id).unwrap().state).collect();
        states.dedup();
        states
    }

    /// Where a thing was at each moment.
    pub fn track(&self, id: &str) -> Vec<Vec3> {
        self.history.iter().map(|moment| moment.get(id).unwrap().at).collect()
    }

    pub fn highest(&self) -> f32 {
        self.history.iter().map(|moment| moment.player().at.y).fold(f32::MIN, f32::max)
    }

    pub fn count<E: FeatureEvent>(&self, fits: impl Fn(&E) -> bool) -> usize {
        self.events.iter().filter_map(GameEvent::get).filter(|event| fits(event)).count()
    }

    /// The abilities that damaged a thing, in order.
    pub fn hurts(&self, id: &str) -> Vec<&'static str> {
        let abilities = self.events.iter().filter_map(|event| match event.get()? {
            HealthEvent::Damage { target, ability, .. } if target.as_str() == id => Some(*ability),
            _ => None,
        });
        abilities.collect()
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// A ramp that rises along +z from z = 1, for 10 m along its slope.
pub fn ramp(degrees: f32) -> String {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    let (y, z) = (5.0 * sin - 0.5 * cos, 1.0 + 5.0 * cos + 0.5 * sin);
    format!(r#"{{ kind = "block", at = [0, {y}, {z}], size = [8, 1, 10], tilt = {degrees} }}"#)
}

/// A block whose top is this high, from z = 1 to z = 9.
pub fn ledge(height: f32) -> String {
    format!(r#"{{ kind = "block", at = [0, {}, 5], size = [8, {height}, 8] }}"#, height / 2.0)
}

pub fn block(at: [f32; 3], size: [f32; 3]) -> String {
    format!("{{ kind = 'block', at = {at:?}, size = {size:?} }}")
}

/// A cat with a goal.
pub fn walker(id: &str, at: [f32; 3], goal: [f32; 3]) -> String {
    format!("{{ kind = 'cat', id = '{id}', at = {at:?}, goal = {goal:?} }}")
}

/// A property test that is quick, and the same in every run.
pub fn seeded(cases: u32, seed: u64) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

/// Levels made of other people's meshes stay out of the project. Each is `<name>/level.toml` in the folder that
/// `SAMPLE_LEVELS` names.
pub fn sample_levels() -> Vec<PathBuf> {
    let folder = PathBuf::from(std::env::var_os("SAMPLE_LEVELS").expect("SAMPLE_LEVELS names a folder"));
    let levels = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let levels: Vec<_> = levels.filter(|level| level.join("level.toml").exists()).collect();
    assert!(!levels.is_empty(), "{} has no levels", folder.display());
    levels
}

/// A level whose player begins somewhere else.
pub fn starting_at(level: &Level, at: Vec3) -> Play {
    let mut level = level.clone();
    level.things.iter_mut().filter(|thing| thing.id == level::Thing::PLAYER_ID).for_each(|player| player.at = at);
    Play::of(Sim::new(level, Start::default()))
}

/// The level `level.toml` among some files, none of which is on a disk.
pub fn level_among(files: &[(&str, &str)]) -> Result<Level, level::FileError> {
    let files = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec())).collect();
    level::Pack { name: "pack".into(), start: "level.toml".into(), files }.load()
}
