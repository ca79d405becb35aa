//! Turns a level into a world.

mod kinds;

pub(crate) use kinds::living;

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use level::{Kind, Level};

use crate::{
    Id, Progress, boss,
    command::Input,
    crowd::{self, Crowd, Planner},
    difficulty::InForce,
    event::Events,
    fields::Fields,
    game::Stage,
    health::Hits,
    herding::{LureIndex, Pens, Round},
    hunting::{self, Grabs},
    interaction::InReach,
    life::{Chat, Places, Sky},
    light::{self, Light},
    machines, mounts,
    navigation::{self, Haunt, NavMesh},
    newcomers::Arrivals,
    physics::Physics,
    player::{self, Climbables, Dot},
    roaches::{self, Alarms, Fright, Voice},
    talk::Talk,
    thickets::Thickets,
    things::Roster,
    tick,
    tuning::TUNING,
    water::{self, Water, WaterIndex},
    zones::{Whereabouts, Zones},
};

/// Everything as the file has it. [`begin`] makes it ready to play.
pub(crate) fn world(level: Arc<Level>, mut progress: Progress) -> World {
    let mut world = World::new();
    world.insert_resource(Physics::new(level.solids()));
    world.insert_resource(Zones::of(&level));
    world.insert_resource(Climbables::of(&level));
    world.insert_resource(Pens::of(&level));
    if let Some(round) = Round::of(&level, &progress) {
        world.insert_resource(round);
    }
    world.insert_resource(Places::of(&level));
    world.insert_resource(Thickets::of(&level));
    if let Some(calendar) = level.calendar {
        progress.life.begin(&level, calendar);
        world.insert_resource(Sky::at(progress.life.now, calendar));
    }
    if level.has_roaches() {
        world.insert_resource(Light::of(&level));
        world.init_resource::<Alarms>();
    }
    if level.frightening {
        world.init_resource::<Fright>();
    }
    world.insert_resource(progress);
    world.init_resource::<Voice>();
    world.init_resource::<Input>();
    world.init_resource::<InForce>();
    world.init_resource::<Events>();
    world.init_resource::<Hits>();
    world.init_resource::<InReach>();
    world.init_resource::<Whereabouts>();
    world.init_resource::<Arrivals>();
    world.init_resource::<Grabs>();
    world.init_resource::<Chat>();
    world.init_resource::<Talk>();
    world.init_resource::<Dot>();
    world.init_resource::<Crowd>();
    world.init_resource::<Planner>();

    // Every entity exists before any is furnished, so that one can name another.
    let (changing, fixed): (Vec<_>, Vec<_>) = level.things.iter().partition(|thing| can_change(&thing.kind));
    let roster = changing.iter().map(|thing| (Id::from(thing.id.as_str()), world.spawn_empty().id()));
    let roster = Roster(roster.collect());
    for thing in changing {
        kinds::furnish(&mut world.entity_mut(roster.0[thing.id.as_str()]), thing, &level, &roster);
    }
    for still_water in fixed.iter().filter(|thing| matches!(thing.kind, Kind::Water(_))) {
        world.spawn(Water::new(still_water.volume()));
    }
    world.resource_mut::<Physics>().refresh();
    world.init_resource::<WaterIndex>();
    world.init_resource::<Fields>();
    world.init_resource::<LureIndex>();
    mounts::Berths::assign(&mut world, &level, &roster);
    roaches::settle(&mut world, &level, &roster);
    lay_paths(&mut world, &level);
    world.insert_resource(roster);
    world.insert_resource(Stage(level));
    world
}

/// Bakes the navigation mesh wherever the level's creatures may walk, which in a level without any is nowhere.
fn lay_paths(world: &mut World, level: &Level) {
    if let Some(terrain) = level.terrain.as_ref().filter(|_| level.calendar.is_some()) {
        return world.insert_resource(NavMesh::over(terrain, level, world.resource()));
    }
    let (mut starts, mut haunts) = (Vec::new(), Vec::new());
    for thing in &level.things {
        let (elsewhere, range) = match &thing.kind {
            Kind::Rat(rat) => (rat.patrol.as_slice(), TUNING.rat.leash),
            Kind::Cat(cat) => (cat.goal.as_slice(), TUNING.crowd.cat_range),
            Kind::Stray(_) | Kind::Camp(_) | Kind::Den(_) | Kind::Territory(_) => (&[][..], TUNING.crowd.cat_range),
            _ => continue,
        };
        starts.push(world.resource::<Physics>().ground_below(thing.at));
        haunts.push(Haunt::around(thing.at, elsewhere, range));
    }
    let mesh = NavMesh::bake(world, level, &starts, &haunts);
    world.insert_resource(mesh);
}

/// Puts the player at a checkpoint, or else at the start, and brings the machines into line with their switches.
pub(crate) fn begin(world: &mut World, checkpoint: Option<&str>) {
    const SOUND: &str = "a new world has all that its systems ask for";
    world.run_system_once(machines::supply).expect(SOUND);
    world.run_system_once(machines::work_doors).expect(SOUND);
    world.run_system_once(water::drain_at_once).expect(SOUND);
    world.resource_mut::<Physics>().refresh();
    if world.contains_resource::<Light>() {
        world.run_system_once(light::watch).expect(SOUND);
    }
    world.run_system_once(navigation::watch_gates).expect(SOUND);
    world.run_system_once(crowd::set_down).expect(SOUND);
    world.run_system_once(hunting::set_down).expect(SOUND);
    world.run_system_once_with(player::arrive, checkpoint.map(Id::from)).expect(SOUND);
    world.run_system_once(mounts::go_to_berths).expect(SOUND);
    world.run_system_once(boss::take_corners).expect(SOUND);
    if world.contains_resource::<Sky>() {
        tick::awakening().run(world);
    }
    world.resource_mut::<Events>().0.clear();
}

fn can_change(kind: &Kind) -> bool {
    use Kind::*;
    match kind {
        Player(_) | Dummy(_) | Crate(_) | Button(_) | Door(_) | Lever(_) | Platform(_) | Loose(_) | Cardboard(_)
        | Pickup(_) | Rat(_) | Checkpoint(_) | Fire(_) | Drip(_) | Dryer(_) | Zone(_) | Current(_) | Lamp(_)
        | Mount(_) | Talker(_) | Cat(_) | Stray(_) | Catnip(_) | Den(_) | Prey(_) | Roach(_) | Food(_) | Ninja(_)
        | Amigo(_) | Pillar(_) | Owlwolf(_) | Chimera(_) | Bench(_) | LastLamp(_) | Sleeper(_) => true,
        Water(water) => !water.drains_with.is_empty() || water.clears_with.is_some(),
        Block(_) | Scenery(_) | Exit(_) | Hint(_) | Scene(_) | Room(_) | Opening(_) | Prop(_) | Terrain(_)
        | Scatter(_) | Pit(_) | Area(_) | Rope(_) | Curtain(_) | Berth(_) | Herd(_) | Pen(_) | Row(_)
        | Territory(_) | Camp(_) | Find(_) | Patch(_) | Swarm(_) => false,
    }
}
