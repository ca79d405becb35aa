//! The talk that is going on, and what it waits for.

mod directions;
mod stepping;

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Weather, named_cats::Temper};
use serde::{Deserialize, Serialize};
pub(super) use stepping::carry_on;

use super::{Speech, conversation::Conversation, stagecraft::locate, yarn::SharedFacts};
use crate::engine::{Countdown, Id};

/// A talk to begin.
pub(crate) struct Scene {
    pub node: String,
    pub with: Id,
    /// Leaving one of its lines skips ahead, where an ordinary talk would end.
    pub is_a_story: bool,
    /// Who plays each of `level::stories::ROLES`, and what each `%blank%` stands for.
    pub roles: Vec<(&'static str, Id)>,
    pub blanks: Vec<(&'static str, String)>,
    /// That of the cat who plays its role.
    pub temper: Option<Temper>,
}

impl Scene {
    pub fn new(node: &str, with: Id) -> Self {
        Self { node: node.to_owned(), with, is_a_story: true, roles: Vec::new(), blanks: Vec::new(), temper: None }
    }

    fn id(&self, name: &str) -> Id {
        self.roles.iter().find(|(role, _)| *role == name).map_or_else(|| name.into(), |(_, id)| id.clone())
    }
}

/// The part of a snapshot that says what a scene is waiting for the player to do.
#[derive(Debug, Clone, PartialEq)]
pub struct Goal {
    pub text: String,
    /// Where the first switch that it waits for is.
    pub at: Option<Vec3>,
}

/// The part of a snapshot that names the two things which a scene wants in the picture.
#[derive(Debug, Clone, PartialEq)]
pub struct Shot(pub [Id; 2]);

/// How a talk stands, as a script can wait for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TalkStage {
    Line,
    Question,
    /// The player watches.
    Action,
    /// The player has something to do.
    Goal,
    Over,
}

enum Waiting {
    Speech(Speech),
    Time(Countdown),
    /// With the time after which they are put where they were going.
    Actors(Vec<Id>, Countdown),
    Switches(Vec<Id>),
}

struct Running {
    scene: Scene,
    conversation: Conversation,
    facts: SharedFacts,
    waiting: Waiting,
    began_at: Vec3,
    /// Lines are passed over until there is something for the player to do.
    is_skipping: bool,
    /// The player was made to stand and listen in the last tick.
    has_the_player: bool,
    /// The seconds since the player last had anything to read or do.
    silence: f32,
    goal: Option<String>,
    /// What `camera` has asked for, and who spoke last.
    shot: Option<[Id; 2]>,
    speaker: Option<Id>,
    groups: BTreeSet<String>,
    weather: Option<Weather>,
}

#[derive(Resource, Default)]
pub(crate) struct Talk {
    next: Option<Scene>,
    running: Option<Running>,
    is_cut_short: bool,
}

impl Talk {
    /// It does nothing while another is on.
    pub fn begin(&mut self, scene: Scene) {
        if !self.is_on() {
            (self.next, self.is_cut_short) = (Some(scene), false);
        }
    }

    pub fn cut_short(&mut self) {
        self.is_cut_short = true;
    }

    pub fn is_on(&self) -> bool {
        self.next.is_some() || self.running.is_some()
    }

    pub fn speech(&self) -> Option<&Speech> {
        if let Waiting::Speech(speech) = &self.running.as_ref()?.waiting { Some(speech) } else { None }
    }

    pub fn stage(&self) -> TalkStage {
        match self.running.as_ref().map(|running| &running.waiting) {
            Some(Waiting::Speech(speech)) if speech.answers.is_empty() => TalkStage::Line,
            Some(Waiting::Speech(_)) => TalkStage::Question,
            Some(Waiting::Switches(_)) => TalkStage::Goal,
            None if self.next.is_none() => TalkStage::Over,
            _ => TalkStage::Action,
        }
    }

    /// Whether a thing has this role in the scene.
    pub fn plays(&self, id: &Id, role: &str) -> bool {
        self.running.iter().flat_map(|running| &running.scene.roles).any(|it| it.0 == role && it.1 == *id)
    }

    /// What a scene has asked for in place of the calendar's.
    pub fn weather(&self) -> Option<Weather> {
        self.running.as_ref()?.weather
    }

    pub(super) fn goal(&self, world: &World) -> Option<Goal> {
        let Running { waiting: Waiting::Switches(ids), goal, .. } = self.running.as_ref()? else { return None };
        Some(Goal {
            text: goal.clone()?,
            at: ids.first().and_then(|id| locate(world, id.as_str())).map(|place| place.at),
        })
    }

    pub(super) fn shot(&self) -> Option<Shot> {
        let running = self.running.as_ref().filter(|running| !running.leaves_the_player_free())?;
        running.shot.clone().or_else(|| Some([Id::player(), running.speaker.clone()?])).map(Shot)
    }

    pub(super) fn is_listening_to(&self, id: &Id) -> bool {
        self.running.as_ref().is_some_and(|running| running.scene.with == *id && !running.leaves_the_player_free())
    }

    pub(super) fn is_spoken_by(&self, id: &Id, who: Option<&str>) -> bool {
        self.speech()
            .and_then(|speech| speech.speaker.as_deref())
            .is_some_and(|it| it == id.as_str() || Some(it) == who)
    }
}
