//! Carries out the commands that are given to an actor.

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use glam::Vec3;
use level::{Kind, facing_of, kinds::Manner};

use super::{
    actors::{Actor, Doing, Gaze, STAGING},
    direction::Act,
};
use crate::{
    engine::{CurrentLevel, Distant, Ground, Id, OrderedQuery, Place, ThingIndex, Velocity, Walker, all_in},
    features::mounts::Mount,
    mechanics::{SharedAppearance, Sort, Usable},
    player::{Activity, Legs, player_in, put_player},
};

/// Marks an actor that has a life of its own to go back to, with what the use button did to it there.
#[derive(Component)]
struct Borrowed(Option<Usable>);

/// Where a thing is, whether or not it has an entity.
pub(super) fn locate(world: &World, id: &str) -> Option<Place> {
    let moving = world.resource::<ThingIndex>().get(id).and_then(|entity| world.get(entity).copied());
    moving.or_else(|| Some(Place::of(world.resource::<CurrentLevel>().thing(id)?)))
}

/// Takes a cat or a talker from whatever it is doing, until [`release_all`].
pub(super) fn borrow(world: &mut World, id: &str) -> Option<Entity> {
    let entity = world.resource::<ThingIndex>().get(id)?;
    let mut thing = world.entity_mut(entity);
    if !thing.contains::<Actor>() {
        let (at, usable) = (thing.get::<Place>()?.at, thing.take::<Usable>());
        let actor = Actor::new(at, thing.get::<SharedAppearance>().is_some_and(|it| it.0.look.is_some()));
        thing.remove::<Distant>().insert((actor, Borrowed(usable), Sort("cat"))).insert_if_new(Velocity::default());
    }
    Some(entity)
}

pub(super) fn release_all(world: &mut World) {
    for entity in all_in::<Entity, With<Borrowed>>(world) {
        let mut thing = world.entity_mut(entity);
        let usable = thing.remove::<(Actor, Sort)>().take::<Borrowed>().and_then(|borrowed| borrowed.0);
        usable.into_iter().for_each(|usable| _ = thing.insert(usable));
        let place = thing.get::<Place>().copied();
        place.into_iter().for_each(|place| put(world, entity, place, true));
    }
}

/// One that is off the navigation mesh stays there, unless it `must_stand` on that.
fn put(world: &mut World, entity: Entity, to: Place, must_stand: bool) {
    /// Metres from the mesh.
    const ON_THE_GROUND: f32 = 0.35;
    let put = |In((entity, to, must_stand)): In<(Entity, Place, bool)>,
               ground: Ground,
               mut things: OrderedQuery<(&mut Place, Option<&mut Walker>), Allow<Disabled>>| {
        let Ok((mut place, walker)) = things.get_mut(entity) else { return };
        *place = to;
        let Some(mut walker) = walker else { return };
        walker.park();
        if must_stand || ground.footing_near(to.at).is_some_and(|footing| footing.distance(to.at) < ON_THE_GROUND) {
            walker.put(to.at, &mut place, &ground);
        }
    };
    world.run_system_cached_with(put, (entity, to, must_stand)).expect("a level has ground");
}

/// Where a rider sits on a thing.
fn seat_of(world: &World, id: &str, entity: Entity) -> Vec3 {
    match world.resource::<CurrentLevel>().thing(id).map(|thing| &thing.kind) {
        Some(Kind::Mover(mover)) => mover.seat.unwrap_or_default(),
        Some(Kind::Animal(animal)) => Vec3::Y * level::animals::all()[&animal.species].height * animal.scale * 0.85,
        // Behind the saddle, which is the player's.
        _ => world.get::<Mount>(entity).map_or(Vec3::ZERO, |mount| Vec3::new(0.0, mount.stats.saddle, -0.45)),
    }
}

/// The ids in `act` are no longer roles. `None` if one of them is not in play.
pub(super) fn direct(world: &mut World, id: &Id, act: Act) -> Option<()> {
    if id.is_player() {
        return direct_player(world, act);
    }
    let entity = borrow(world, id.as_str())?;
    let (here, player) = (*world.get::<Place>(entity)?, player_in(world).get::<Place>()?.at);
    let (doing, gaze) = match act {
        Act::Pose(clip) => {
            world.get_mut::<Actor>(entity)?.clip = Some(clip).filter(|clip| *clip != "sit");
            return Some(());
        }
        Act::Look(at) => {
            let moving = world.resource::<ThingIndex>().get(&at).map(Gaze::Following);
            world.get_mut::<Actor>(entity)?.gaze = moving.or(locate(world, &at).map(|place| Gaze::At(place.at)));
            return Some(());
        }
        Act::Go { to, runs } => {
            let (there, tuning) = (locate(world, &to)?.at, &*STAGING);
            // One from the other side of the valley has come most of the way already.
            if here.at.distance(there) > 2.0 * tuning.walks_from {
                let beyond = (there - player).with_y(0.0).normalize_or(Vec3::Z) * tuning.walks_from;
                put(world, entity, Place { at: there + beyond, ..here }, true);
            }
            let is_a_creature =
                world.resource::<ThingIndex>().get(&to).is_some_and(|it| world.get::<Velocity>(it).is_some());
            let to = if is_a_creature { there.move_towards(here.at, 0.9) } else { there };
            (Doing::Go { to, speed: if runs { tuning.run_speed } else { tuning.walk_speed } }, None)
        }
        Act::Place(at) => {
            let place = locate(world, &at)?;
            put(world, entity, place, false);
            (Doing::Behave(Manner::Stay, place.at), None)
        }
        Act::Ride(mover) => {
            let ridden = world.resource::<ThingIndex>().get(&mover)?;
            world.get_mut::<Walker>(entity).into_iter().for_each(|mut walker| walker.park());
            (Doing::Ride(ridden, seat_of(world, &mover, ridden)), None)
        }
        Act::Behave(manner) => (Doing::Behave(manner, here.at), None),
    };
    let mut actor = world.get_mut::<Actor>(entity)?;
    (actor.doing, actor.gaze) = (doing, gaze);
    actor.clip.take_if(|_| matches!(doing, Doing::Go { .. }));
    Some(())
}

fn direct_player(world: &mut World, act: Act) -> Option<()> {
    let player = player_in(world).id();
    match act {
        Act::Place(at) => {
            let place = locate(world, &at)?;
            *world.get_mut::<Activity>(player)? = Activity::Free;
            world.run_system_cached_with(put_player, place).ok()?;
        }
        Act::Ride(mover) => {
            let ridden = world.resource::<ThingIndex>().get(&mover)?;
            let legs = Legs::new(world.get::<Legs>(player)?.build);
            world.entity_mut(player).insert((Activity::Riding(ridden), legs));
        }
        Act::Look(at) => {
            let at = locate(world, &at)?.at;
            let mut place = world.get_mut::<Place>(player)?;
            place.facing = facing_of(at - place.at);
        }
        Act::Pose(_) | Act::Go { .. } | Act::Behave(_) => {}
    }
    Some(())
}
