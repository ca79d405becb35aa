//! The commands that a Yarn file can give. `docs/making/stories.md` describes each.

use level::{Weather, cast, kinds::Manner, known_burst, known_item_or_flag, known_sound, spelling};
use serde::{Deserialize, de::value::StrDeserializer};
use strum::VariantNames;

/// Seconds.
const LONGEST_WAIT: f32 = 60.0;

/// Each command's name, and what follows that.
pub(super) const USAGE: [(&str, &str); 23] = [
    ("give", "ITEM"),
    ("pay", "ACORNS"),
    ("earn", "ACORNS"),
    ("gesture", "[ACTOR] CLIP"),
    ("pose", "ACTOR CLIP"),
    ("walk", "ACTOR THING"),
    ("run", "ACTOR THING"),
    ("place", "ACTOR THING"),
    ("ride", "ACTOR MOVER"),
    ("look", "ACTOR THING"),
    ("behave", "ACTOR MANNER"),
    ("camera", "[THING] [THING]"),
    ("spawn", "GROUP"),
    ("keep", "GROUP"),
    ("remove", "GROUP"),
    ("turn_on", "CUE"),
    ("turn_off", "CUE"),
    ("wait", "SECONDS"),
    ("wait_for", "THING..."),
    ("sound", "SOUND"),
    ("burst", "BURST THING"),
    ("weather", "WEATHER"),
    ("finish", ""),
];

/// Things and actors go by their ids, or by their roles.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Direction {
    Give(String),
    /// To the player, or from them if it is negative.
    Acorns(i64),
    /// Without an actor, it is for whoever the talk is with.
    Gesture {
        actor: Option<String>,
        clip: &'static str,
    },
    Act {
        actor: String,
        act: Act,
    },
    Camera(Vec<String>),
    Spawn(String),
    Keep(String),
    Remove(String),
    Turn {
        cue: String,
        on: bool,
    },
    Wait(f32),
    /// For any one of them: a switch to be on, or an actor to arrive.
    WaitFor(Vec<String>),
    Sound(String),
    Burst {
        name: String,
        at: String,
    },
    Weather(Weather),
    Finish,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Act {
    Pose(&'static str),
    Go { to: String, runs: bool },
    Place(String),
    Ride(String),
    Look(String),
    Behave(Manner),
}

fn clip(name: &str) -> Result<&'static str, String> {
    cast::gestures().find(|clip| *clip == name).ok_or_else(|| spelling::unknown("gesture", name, cast::gestures()))
}

fn acorns(count: &str) -> Result<i64, String> {
    count.parse::<u16>().map(i64::from).map_err(|_| format!("`{count}` is no whole number of acorns"))
}

impl Direction {
    /// From what stands between `<<` and `>>`.
    pub fn parse(command: &str) -> Result<Self, String> {
        let words: Vec<_> = command.split_whitespace().collect();
        let ids = |ids: &[&str]| ids.iter().map(|id| (*id).to_owned()).collect();
        let act = |actor: &str, act| Self::Act { actor: actor.into(), act };
        Ok(match words[..] {
            ["give", item] => known_item_or_flag(item).map(|()| Self::Give(item.into()))?,
            ["pay", count] => Self::Acorns(-acorns(count)?),
            ["earn", count] => Self::Acorns(acorns(count)?),
            ["gesture", name] => Self::Gesture { actor: None, clip: clip(name)? },
            ["gesture", actor, name] => Self::Gesture { actor: Some(actor.into()), clip: clip(name)? },
            ["pose", actor, name] => act(actor, Act::Pose(clip(name)?)),
            [verb @ ("walk" | "run"), actor, to] => act(actor, Act::Go { to: to.into(), runs: verb == "run" }),
            ["place", actor, at] => act(actor, Act::Place(at.into())),
            ["ride", actor, mover] => act(actor, Act::Ride(mover.into())),
            ["look", actor, at] => act(actor, Act::Look(at.into())),
            ["behave", actor, manner] => {
                let unknown = |_| spelling::unknown("manner", manner, Manner::VARIANTS.iter().copied());
                act(actor, Act::Behave(manner.parse().map_err(unknown)?))
            }
            ["camera", ref things @ ..] if things.len() <= 2 => Self::Camera(ids(things)),
            ["spawn", group] => Self::Spawn(group.into()),
            ["keep", group] => Self::Keep(group.into()),
            ["remove", group] => Self::Remove(group.into()),
            [verb @ ("turn_on" | "turn_off"), cue] => Self::Turn { cue: cue.into(), on: verb == "turn_on" },
            ["wait", seconds] => {
                let seconds = seconds.parse().ok().filter(|seconds| (0.0..=LONGEST_WAIT).contains(seconds));
                Self::Wait(seconds.ok_or_else(|| format!("a `wait` is from 0 to {LONGEST_WAIT} seconds"))?)
            }
            ["wait_for", ref things @ ..] if !things.is_empty() => Self::WaitFor(ids(things)),
            ["sound", name] => known_sound(name).map(|()| Self::Sound(name.into()))?,
            ["burst", name, at] => known_burst(name).map(|()| Self::Burst { name: name.into(), at: at.into() })?,
            ["weather", name] => {
                let weather = Weather::deserialize(StrDeserializer::<serde::de::value::Error>::new(name));
                Self::Weather(weather.map_err(|cause| cause.to_string())?)
            }
            ["finish"] => Self::Finish,
            _ => {
                let name = words.first().copied().unwrap_or_default();
                return Err(match USAGE.iter().find(|(known, _)| *known == name) {
                    Some((_, usage)) => format!("write it as `<<{}>>`", format!("{name} {usage}").trim()),
                    None => spelling::unknown("command", name, USAGE.map(|(name, _)| name)),
                });
            }
        })
    }

    /// Whether it changes what the player keeps, and so must be carried out even if they walk away just before it.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::Give(_) | Self::Acorns(_) | Self::Keep(_) | Self::Remove(_) | Self::Finish)
    }
}
