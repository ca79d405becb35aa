//! The lowest floor: phases, ids, events, snapshots, chance, physics, navigation and the crowd. It knows no creature.

mod any_value;
mod crowd;
mod events;
mod id;
mod level_things;
mod motion;
mod navigation;
mod ordered_query;
mod phases;
mod physics;
mod place;
mod random;
mod registry;
mod section;
mod sleep;
mod snapshot;
mod spatial;
mod spawner;
mod state;
mod time;
mod tuning;

pub(crate) use any_value::AnyValue;
pub use any_value::Value;
use bevy_ecs::prelude::*;
pub use crowd::Leaping;
pub(crate) use crowd::{Crowd, Distant, Ground, Walker, plan_routes};
use crowd::{Planner, set_walkers_down};
pub use events::{EventShape, FeatureEvent, GameEvent, TimedEvent};
pub(crate) use events::{Events, declare_events};
pub use id::{Id, ThingKind};
pub(crate) use id::{ThingIndex, hash_of, pick_by_hash};
pub(crate) use level_things::{CurrentLevel, POST, POST_HEIGHT, ThingBuilder, spawn_some};
pub(crate) use motion::{Carrier, Moved, Mover, Shape, Velocity, float};
pub(crate) use navigation::{Gate, NavMesh, Search, WalkingRanges};
pub(crate) use ordered_query::{OrderedQuery, all_in};
pub(crate) use phases::{EverySecond, EveryTick, Once, Phase, Setup};
pub use physics::RayHit;
pub(crate) use physics::{Against, Body, BodyBuild, Collider, Physics, Touch};
pub(crate) use place::{Creature, HitSphere, Place};
pub(crate) use random::{RandomStream, RandomStreams, by_weight};
pub(crate) use registry::Registry;
pub use section::Section;
pub(crate) use section::{Loaded, SectionType};
pub(crate) use sleep::awake_things;
pub use snapshot::{Snapshot, ThingSnapshot};
pub(crate) use spatial::{Bounds, SpatialIndex};
use spawner::SpawnCount;
pub(crate) use spawner::Spawner;
pub use state::ThingState;
pub(crate) use state::{StateDefinition, declare_states};
pub(crate) use time::Countdown;
pub use time::DT;
pub(crate) use tuning::CROWD;
pub use tuning::MOTION;

pub(crate) fn register(game: &mut Registry) {
    use level::kinds::{Block, Clearing, Opening, Prop, Row, Scatter, Scenery, Set, Terrain};
    game.fixed_kind::<Block>().fixed_kind::<Scenery>().fixed_kind::<Opening>().fixed_kind::<Terrain>();
    game.fixed_kind::<Prop>().fixed_kind::<Row>().fixed_kind::<Scatter>().fixed_kind::<Clearing>().fixed_kind::<Set>();
    game.setup(Setup::Resources, |mut commands: Commands, level: Res<CurrentLevel>| {
        commands.insert_resource(Physics::new(&level.0));
    })
    .resource::<Events>()
    .resource::<SpawnCount>()
    .resource::<WalkingRanges>()
    .resource::<Crowd>()
    .resource::<Planner>()
    .setup(Setup::Things, level_things::spawn_things)
    .setup(Setup::Indexes, refresh_physics)
    .setup(Setup::Navigation, navigation::bake_mesh)
    .setup(Setup::Settle, (refresh_physics, navigation::watch_gates, set_walkers_down))
    .setup(Setup::Sleep, sleep::sleep_and_wake)
    .systems(Phase::Sleep, sleep::sleep_and_wake)
    .systems(Phase::Physics, physics::step)
    .systems(Phase::CrowdPlans, (navigation::watch_gates, navigation::follow_solids, plan_routes))
    .systems(Phase::CrowdWalks, crowd::walk)
    .describe(|Velocity(velocity), thing, _| thing.velocity = Some(*velocity))
    .describe(|walker: &Walker, thing, _| {
        thing.precedence = Some(walker.precedence());
        if walker.is_leaping() {
            thing.add(Leaping)
        }
    });
}

fn refresh_physics(mut physics: ResMut<Physics>) {
    physics.refresh();
}
