//! Talks and scenes, which are written in Yarn. A talk goes on only when the player says so, and what it sets is remembered.
//!
//! Its commands stage it: they move actors and the camera, spawn groups of things, and hand play back until a switch is on.

mod actors;
mod conversation;
mod direction;
mod groups;
mod running;
mod stagecraft;
mod talkers;
mod yarn;

pub(crate) use actors::Actor;
use bevy_ecs::prelude::*;
pub use conversation::Speech;
use glam::Vec3;
pub use groups::SpawnedGroups;
pub(crate) use groups::{remove_group, spawn_group};
use level::kinds;
pub use running::{Goal, Shot, TalkStage};
pub(crate) use running::{Scene, Talk};
pub use yarn::{check_staging, check_yarn, endings_of};

use crate::{
    engine::{Id, Phase, Registry, Setup, Snapshot, ThingState, declare_events},
    features::machines::SwitchesOnWhen,
};

declare_events! {
    pub enum TalkEvent {
        /// A talker has turned up.
        Appeared { target: Id },
        Said { #[serde(flatten)] speech: Speech },
        /// A line that does not stop play.
        Aside { speaker: Option<String>, text: String },
        Gesture { target: Id, name: String },
        Sounded { name: String },
        Burst { name: String, at: Vec3 },
        /// The talk that began at this node has come to its `finish`.
        SceneFinished { node: String },
        TalkEnded { target: Id },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS)
        .kind(talkers::spawn)
        .kind(actors::spawn_extra)
        .kind(|builder, _: &kinds::Cue| {
            builder.insert((SwitchesOnWhen(ThingState::ON), ThingState::OFF)).lasting(ThingState::ON);
        })
        .fixed_kind::<kinds::Group>()
        .fixed_kind::<kinds::Mark>()
        .saved::<groups::KeptGroups>()
        .resource::<SpawnedGroups>()
        .resource::<Talk>()
        .resource::<Purse>()
        .setup(Setup::Things, groups::spawn_kept)
        .systems(Phase::CreaturesThink, actors::act)
        .systems(Phase::CreaturesMove, actors::move_without_a_walker)
        .systems(Phase::Conversations, (talkers::begin_talk, running::carry_on.run_if(|talk: Res<Talk>| talk.is_on())))
        .systems(Phase::Conversations, (talkers::appear_and_face_player, talkers::keep_distance))
        .describe(actors::describe)
        .summarise(|world| world.resource::<Talk>().speech().cloned())
        .summarise(|world| world.resource::<Talk>().goal(world))
        .summarise(|world| world.resource::<Talk>().shot());
}

/// What talks have handed over, for the feature that keeps the bag to put away.
#[derive(Resource, Default)]
pub(crate) struct Purse {
    /// What the player has, and what this tick's talk has added to that.
    pub acorns: u32,
    pub earned: i64,
    /// Each with its giver.
    pub gifts: Vec<(String, Id)>,
}

impl Snapshot {
    /// What is being said.
    pub fn speech(&self) -> Option<&Speech> {
        self.part()
    }
}
