//! The commands that a Yarn file can give. `docs/making/stories.md` describes each.

use level::{
    Kind, Level, Own, Thing, Weather, cast, kinds::Manner, known_burst, known_sound, named_cats, spelling, stories,
};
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
    pub fn parse(command: &str, own: &Own) -> Result<Self, String> {
        let words: Vec<_> = command.split_whitespace().map(|word| word.trim_matches('"')).collect();
        let ids = |ids: &[&str]| ids.iter().map(|id| (*id).to_owned()).collect();
        let act = |actor: &str, act| Self::Act { actor: actor.into(), act };
        Ok(match words[..] {
            ["give", item] => own.known_item_or_flag(item).map(|()| Self::Give(item.into()))?,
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

    /// Refuses an id that the level does not have, or that is of the wrong kind.
    pub fn check(&self, level: &Level) -> Result<(), String> {
        let known = |what: &str, id: &str, fits: fn(&Kind) -> bool| match level.thing(id) {
            Some(thing) if fits(&thing.kind) => Ok(()),
            _ => Err(spelling::unknown(
                what,
                id,
                level.things.iter().filter(|it| fits(&it.kind)).map(|it| it.id.as_str()),
            )),
        };
        let is_cast = |id: &str| named_cats::all().contains_key(id) || stories::ROLES.contains(&id);
        let thing = |id: &String| if is_cast(id) { Ok(()) } else { known("id", id, |_| true) };
        let actor = |id: &String| match is_cast(id) && level.thing(id).is_none() {
            true => Ok(()),
            false => known("actor", id, |kind| matches!(kind, Kind::Extra(_) | Kind::Talker(_) | Kind::Player(_))),
        };
        match self {
            Self::Act { actor, act: Act::Go { .. } | Act::Behave(_) | Act::Pose(_) } if actor == Thing::PLAYER_ID => {
                Err("the player can only be placed, ride, look and gesture".to_owned())
            }
            Self::Act { actor: who, act } => actor(who).and(match act {
                Act::Go { to: id, .. } | Act::Place(id) | Act::Look(id) => thing(id),
                Act::Ride(id) => {
                    known("mover", id, |kind| matches!(kind, Kind::Mover(_) | Kind::Chimera(_) | Kind::Animal(_)))
                }
                Act::Pose(_) | Act::Behave(_) => Ok(()),
            }),
            Self::Gesture { actor: Some(who), .. } => actor(who),
            Self::Camera(ids) => ids.iter().try_for_each(thing),
            Self::Burst { at, .. } => thing(at),
            Self::Spawn(id) | Self::Keep(id) | Self::Remove(id) => {
                known("group", id, |kind| matches!(kind, Kind::Group(_)))
            }
            Self::Turn { cue, .. } => known("cue", cue, |kind| matches!(kind, Kind::Cue(_))),
            Self::WaitFor(ids) => {
                ids.iter().try_for_each(|id| actor(id).or_else(|_| known("switch", id, |kind| kind.is_switch())))
            }
            _ => Ok(()),
        }
    }

    /// Whether it changes what the player keeps, and so must be carried out even if they walk away just before it.
    pub fn is_lasting(&self) -> bool {
        matches!(
            self,
            Self::Give(_) | Self::Acorns(_) | Self::Keep(_) | Self::Remove(_) | Self::Turn { .. } | Self::Finish
        )
    }
}
