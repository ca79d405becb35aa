//! The Owlwolf, which is wild until it is tamed, and the chimeras that are grafted at its bench. Both are then mounts.

mod bench;
mod calling;
mod gifts;
mod owlwolf;
mod taming;
mod tuning;

use std::sync::Arc;

use bevy_ecs::prelude::*;
pub use gifts::Perception;
use gifts::stats_of;
use level::grafts::{Creation, Graft};
use owlwolf::WildOwlwolf;
use serde::{Deserialize, Serialize};
pub use taming::{TamingStatus, Trust};
pub use tuning::CHIMERAS;

use crate::{
    engine::{HitSphere, Id, Phase, Registry, Section, ThingState, declare_events, declare_states},
    features::mounts::Mount,
    mechanics::{Appearance, Attack, DamageType, SharedAppearance},
    player::tidy_name,
};

declare_states! {
    PROWL = "prowl",
    HOOT = "hoot",
    STALK = "stalk",
    SWOOP = "swoop",
    DROWSE = "drowse",
    YAWN = "yawn",
}

declare_events! {
    pub enum ChimeraEvent {
        /// The Owlwolf began to hoot, wind up, swoop, eat or yawn.
        Stirred { source: Id, state: ThingState },
        Grafted { target: Id },
    }
}

impl Attack {
    const SWOOP: Self = Self::new("swoop", DamageType::Slash).blockable();
}

pub(super) fn register(game: &mut Registry) {
    game.states(STATES)
        .events(EVENTS)
        .saved::<Chimeras>()
        .kind(owlwolf::spawn)
        .kind(bench::spawn_chimera)
        .kind(bench::spawn_bench)
        .systems(Phase::PlayerMoves, taming::sleep_by_day)
        .systems(Phase::PlayerUses, bench::graft)
        .systems(
            Phase::CreaturesAct,
            (owlwolf::prowl_and_swoop, taming::tame).run_if(any_with_component::<WildOwlwolf>),
        )
        .systems(Phase::Aftermath, calling::come_when_called)
        .summarise(TamingStatus::of)
        .summarise(Perception::of);
}

/// All that is remembered of them.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chimeras {
    /// How far Yawny has been won over.
    pub trust: Trust,
    pub own: Option<Creation>,
    /// The id of the one that a meow calls: the last to be tamed, made or ridden.
    pub favourite: Option<String>,
}

impl Section for Chimeras {
    const NAME: &str = "chimeras";

    fn accept(&mut self) -> Result<(), String> {
        self.own.iter_mut().for_each(|own| own.name = tidy_name(&own.name));
        Ok(())
    }
}

/// What it looks like, tame or wild.
pub(crate) fn looks(graft: Graft, name: Option<&str>) -> impl Bundle + use<> {
    let appearance =
        Appearance { graft: Some(graft), size: 1.0, name: name.map(str::to_owned), ..Appearance::default() };
    (SharedAppearance(Arc::new(appearance)), HitSphere::standing(CHIMERAS.chimera.stats.height))
}

pub(crate) fn saddled(graft: Graft) -> impl Bundle {
    Mount::saddled(stats_of(graft), Some(graft))
}
