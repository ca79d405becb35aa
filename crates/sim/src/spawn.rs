//! Turns a level into a world. Each kind of thing is a list of the shared parts.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Kind, Level, Material, Thing, Volume,
    kinds::{Species, Trigger},
    props,
};

use crate::{
    Id, Progress, State, Verb,
    command::Input,
    effects::Effects,
    event::Events,
    game::Stage,
    health::{Breakable, Health, Hits, Revives, Shockable, Side},
    interaction::{InReach, Usable},
    loose::Loose,
    machines::{Door, Platform, Switch, WorkedBy},
    motion::Velocity,
    navigation::{Gate, NavMesh},
    physics::{Collider, Physics},
    pickups::Pickup,
    player::{self, Charge, Checkpoint, Seat},
    projectiles::Launched,
    rats::Rat,
    things::{Bulk, Creature, KindName, Place, Roster},
    tuning::TUNING,
    water::{Wading, Waters},
    zones::{Whereabouts, Zones},
};

/// The height of dummies, crates, buttons and levers.
const POST_HEIGHT: f32 = 0.6;
const POST_WIDTH: f32 = 0.36;

/// `arrival` is the checkpoint to begin at, in place of the level's start.
pub(crate) fn world(level: Arc<Level>, progress: Progress, arrival: Option<&str>) -> World {
    let mut world = World::new();
    world.insert_resource(Physics::new(level.solids()));
    world.insert_resource(Waters::of(&level));
    world.insert_resource(Zones::of(&level));
    world.insert_resource(progress);
    world.init_resource::<Input>();
    world.init_resource::<Events>();
    world.init_resource::<Hits>();
    world.init_resource::<InReach>();
    world.init_resource::<Whereabouts>();
    world.init_resource::<Launched>();

    // Every entity exists before any is furnished, so that one can name another.
    let changing: Vec<_> = level.things.iter().filter(|thing| can_change(&thing.kind)).collect();
    let roster = changing.iter().map(|thing| (Id::from(thing.id.as_str()), world.spawn_empty().id()));
    let roster = Roster(roster.collect());
    for thing in changing {
        furnish(&mut world.entity_mut(roster.0[thing.id.as_str()]), thing, &roster);
    }
    world.resource_mut::<Physics>().refresh();

    let arrival = arrival.and_then(|id| level.index_of(id)).map(|index| &level.things[index]);
    player::arrive(&mut world, arrival.map(|checkpoint| Place { at: checkpoint.at, facing: checkpoint.facing }));
    let navigation = NavMesh::for_rats(&mut world);
    world.insert_resource(navigation);
    world.insert_resource(roster);
    world.insert_resource(Stage(level));
    world
}

fn can_change(kind: &Kind) -> bool {
    use Kind::*;
    match kind {
        Player(_) | Dummy(_) | Crate(_) | Button(_) | Door(_) | Lever(_) | Platform(_) | Loose(_) | Cardboard(_)
        | Pickup(_) | Rat(_) | Checkpoint(_) => true,
        Block(_) | Scenery(_) | Water(_) | Exit(_) | Hint(_) | Scene(_) | Room(_) | Opening(_) | Prop(_)
        | Terrain(_) | Scatter(_) => false,
    }
}

fn furnish(entity: &mut EntityWorldMut, thing: &Thing, roster: &Roster) {
    let place = Place { at: thing.at, facing: thing.facing };
    let bulk = thing.kind.size().map_or(Bulk::standing(POST_HEIGHT), |_| Bulk { lift: 0.0, radius: 0.0 });
    entity.insert((Id::from(thing.id.as_str()), KindName(thing.kind_name.as_str().into()), place, bulk));

    let health = |most| Health { points: thing.health.unwrap_or(most), most, invulnerable: thing.invulnerable };
    let standing = |size: Vec3| Volume { centre: thing.at + Vec3::Y * size.y / 2.0, size, rotation: thing.rotation() };
    let post = standing(Vec3::new(POST_WIDTH, POST_HEIGHT, POST_WIDTH));
    let worked_by = WorkedBy(thing.kind.worked_by().iter().map(|id| roster.0[id.as_str()]).collect());
    let living = (Creature, Velocity::default(), Effects::default(), Wading::default());

    match &thing.kind {
        Kind::Player(player) => {
            let build = TUNING.build(player.species);
            entity.insert((player::parts(build), living, health(build.health), Side::Player, State::Idle));
            if player.species == Species::Cat {
                entity.insert(Charge::full());
            }
        }
        Kind::Rat(rat) => {
            let bulk = Bulk { lift: TUNING.rat.radius, radius: TUNING.rat.radius * 1.3 };
            entity.insert((Rat::new(place, rat), living, bulk, health(TUNING.rat.health), Side::Hostile, Shockable));
            entity.insert(State::Idle);
        }
        Kind::Dummy(dummy) => {
            let revives = Revives::after(TUNING.things.dummy_respawn_seconds);
            solidify(entity, post, Material::Straw).insert((health(TUNING.things.dummy_health), revives, State::Idle));
            if dummy.shockable {
                entity.insert(Shockable);
            }
        }
        Kind::Crate(_) => {
            let volume = standing(Vec3::splat(POST_HEIGHT));
            let parts = (health(TUNING.things.crate_health), Breakable, Gate(volume), State::Whole);
            solidify(entity, volume, Material::Wood).insert(parts);
        }
        Kind::Button(button) => {
            entity.insert((Switch::button(button), State::Off));
            match button.trigger {
                Trigger::Press => solidify(entity, post, Material::Metal).insert(Usable::point(Verb::Press)),
                Trigger::Laser => solidify(entity, post, Material::Metal),
                Trigger::Shock => solidify(entity, post, Material::Metal).insert(Shockable),
                Trigger::Weight => solidify(entity, standing(Switch::PLATE), Material::Metal),
            };
        }
        Kind::Lever(_) => {
            solidify(entity, post, Material::Wood).insert((Switch::lever(), Usable::point(Verb::Pull), State::Off));
        }
        Kind::Door(door) => {
            let volume = thing.volume();
            solidify(entity, volume, Material::Wood).insert((Door::new(door), Gate(volume), State::Closed));
            if worked_by.0.is_empty() {
                entity.insert(Usable::within(Verb::Open, volume));
            }
            entity.insert(worked_by);
        }
        Kind::Platform(platform) => {
            let parts = (Platform::new(thing.volume(), platform), worked_by, Gate(thing.volume()), State::AtStart);
            solidify(entity, thing.volume(), Material::Wood).insert(parts);
        }
        Kind::Loose(loose) => {
            let (owner, prop) = (entity.id(), &props::all()[&loose.prop]);
            let goal = loose.belongs_on.as_ref().map(|id| roster.0[id.as_str()]);
            let parts = Loose::parts(&mut entity.resource_mut::<Physics>(), owner, prop, place, goal);
            entity.insert((parts, Velocity::default(), State::Resting));
        }
        Kind::Cardboard(_) => {
            entity.insert((Seat, Usable::point(Verb::SitIn), State::Resting));
        }
        Kind::Pickup(pickup) => {
            let taken = entity.resource::<Progress>().items.contains(&pickup.item);
            let state = if taken { State::Taken } else { State::Whole };
            entity.insert((Pickup::of(&pickup.item), Usable::point(Pickup::verb(&pickup.item)), state));
        }
        Kind::Checkpoint(_) => {
            entity.insert((Checkpoint, State::Off));
        }
        _ => {}
    }
}

fn solidify<'a, 'w>(
    entity: &'a mut EntityWorldMut<'w>,
    volume: Volume,
    material: Material,
) -> &'a mut EntityWorldMut<'w> {
    let owner = entity.id();
    let collider: Collider = entity.resource_mut::<Physics>().add_box(volume, material, owner);
    entity.insert(collider)
}
