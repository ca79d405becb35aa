//! Plays a script: turns its steps into input, and checks its expectations.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::FileError;

use super::{
    Origin, Script,
    step::{Expectation, Step, Target},
};
use crate::{
    game::{Sim, Start},
    player::{Choice, PlayerInput},
    save::Save,
};

/// Within this many metres, seen from above, `go_to` has arrived.
const ARRIVED: f32 = 0.12;
/// `go_to` eases off the stick over this distance.
const BRAKING: f32 = 0.45;
/// The distance that `near` allows, unless `within` says otherwise.
const NEAR: f32 = 0.5;

impl Sim {
    /// The game at a script's first tick. The script's ids and items are checked against it.
    pub fn for_script(script: &Script) -> Result<Self, FileError> {
        let sim = match &script.origin {
            Origin::Level(name) => {
                Self::new(crate::load_to_play(name)?, Start { seed: script.seed, new_game: script.new_game })
            }
            Origin::Save(path) => Self::load_with_seed(&Save::read(path)?, script.seed)?,
        };

        script.check_names(sim.level()).map(|()| sim)
    }

    pub fn load_with_seed(save: &Save, seed: u64) -> Result<Self, FileError> {
        let mut sim = Self::load(save)?;
        sim.reseed(seed);
        Ok(sim)
    }
}

pub enum PlaybackStep<'a> {
    /// Play this input.
    Tick(PlayerInput),
    /// This step is over: the moment for its `shot`.
    StepEnded(&'a Step),
}

pub struct Playback<'a> {
    script: &'a Script,
    step: usize,
    ticks_in_step: u64,
    aim: Option<&'a Target>,
}

impl<'a> Playback<'a> {
    pub fn new(script: &'a Script) -> Self {
        Self { script, step: 0, ticks_in_step: 0, aim: None }
    }

    /// The steps that are not over, the present one first.
    pub fn steps_left(&self) -> &'a [Step] {
        &self.script.steps[self.step..]
    }

    pub fn ticks_in_step(&self) -> u64 {
        self.ticks_in_step
    }

    /// What to do next, given the state that the last input left. `None` at the script's end.
    pub fn next(&mut self, sim: &Sim) -> Result<Option<PlaybackStep<'a>>, FileError> {
        let Some(step) = self.script.steps.get(self.step) else { return Ok(None) };
        self.aim = step.aim.as_ref().or(self.aim);
        let fail = |cause| {
            FileError::at_line(&self.script.file, step.line, {
                let player = sim.describe(level::Thing::PLAYER_ID).map_or(Vec3::ZERO, |player| player.at);
                format!("at tick {}, {cause}; the player is at {player:.2}", sim.tick())
            })
        };
        let way = step.go_to.as_ref().map(|target| way_to(target, sim)).transpose().map_err(fail)?;

        if self.is_over(step, way, sim).map_err(fail)? {
            step.expect.iter().try_for_each(|expectation| check(expectation, sim)).map_err(fail)?;
            (self.step, self.ticks_in_step) = (self.step + 1, 0);
            return Ok(Some(PlaybackStep::StepEnded(step)));
        }
        let first = self.ticks_in_step == 0;
        self.ticks_in_step += 1;

        let steer = |way: Vec2| if way.length() < ARRIVED { Vec2::ZERO } else { (way / BRAKING).clamp_length_max(1.0) };
        Ok(Some(PlaybackStep::Tick(PlayerInput {
            stick: way.map_or(step.stick, steer),
            held: if first { step.hold.with(step.press) } else { step.hold },
            aim: self.aim.and_then(|target| locate(target, sim)),
            loudness: step.loudness,
            choice: Choice::of(step).filter(|_| first),
        })))
    }

    fn is_over(&self, step: &Step, way: Option<Vec2>, sim: &Sim) -> Result<bool, String> {
        let out_of_time = self.ticks_in_step >= step.duration_ticks();
        let waits_to_arrive = step.seconds.is_none() && step.ticks.is_none();
        let done = match (&step.until, way) {
            (Some(until), _) => check(until, sim),
            (None, Some(way)) if waits_to_arrive && way.length() < ARRIVED => Ok(()),
            (None, Some(way)) if waits_to_arrive => Err(format!("`go_to` is still {:.2} m short", way.length())),
            (None, _) => return Ok(out_of_time),
        };
        // Every step plays at least one tick, so that its presses count.
        if out_of_time { done.map(|()| true) } else { Ok(done.is_ok() && self.ticks_in_step > 0) }
    }
}

fn locate(target: &Target, sim: &Sim) -> Option<Vec3> {
    match target {
        Target::Point(point) => Some(*point),
        Target::Thing(id) => {
            let unchanging = || sim.level().index_of(id).map(|index| sim.level().things[index].at);
            sim.describe(id).map(|thing| thing.middle).or_else(unchanging)
        }
    }
}

fn way_to(target: &Target, sim: &Sim) -> Result<Vec2, String> {
    let there = locate(target, sim).ok_or("`go_to` names a thing that is not in this level")?;
    Ok((there - sim.describe(level::Thing::PLAYER_ID).map_or(there, |player| player.at)).xz())
}

fn check(expected: &Expectation, sim: &Sim) -> Result<(), String> {
    let id = expected.id.as_deref().unwrap_or(level::Thing::PLAYER_ID);
    let thing =
        sim.describe(id).ok_or_else(|| format!("expected `{id}`, which is not a changing thing of this level"))?;
    let progress = sim.progress();
    match expected {
        Expectation { state: Some(state), .. } if *state != thing.state.name() => {
            Err(format!("expected `{id}` to be `{state}`, but it is `{}`", thing.state.name()))
        }
        Expectation { near: Some(near), within, .. } if near.distance(thing.at) > within.unwrap_or(NEAR) => {
            Err(format!("expected `{id}` near {near}, but it is at {:.2}", thing.at))
        }
        Expectation { above: Some(least), .. } if thing.at.y < *least => {
            Err(format!("expected `{id}` above {least}, but it is at {:.2}", thing.at))
        }
        Expectation { charge: Some(least), .. } if thing.charge() < Some(*least) => {
            Err(format!("expected `{id}` to have a charge of {least}"))
        }
        Expectation { health: Some(least), .. } if thing.health < Some(*least) => {
            Err(format!("expected `{id}` to have a health of {least}"))
        }
        Expectation { effect: Some(effect), .. } if thing.seconds_of(*effect).is_none() => {
            Err(format!("expected `{id}` to be {effect:?}").to_lowercase())
        }
        Expectation { without: Some(effect), .. } if thing.seconds_of(*effect).is_some() => {
            Err(format!("expected `{id}` not to be {effect:?}").to_lowercase())
        }
        Expectation { has: Some(item), .. } if !progress.has(item) && sim.life().bag.count(item) == 0 => {
            Err(format!("expected the player to have `{item}`"))
        }
        Expectation { won: Some(won), .. } if *won != progress.won => Err(format!("expected `won` to be {won}")),
        Expectation { talk: Some(stage), .. } if *stage != sim.talk_stage() => {
            Err(format!("expected `talk` to be {stage:?}, but it is {:?}", sim.talk_stage()).to_lowercase())
        }
        _ => Ok(()),
    }
}
