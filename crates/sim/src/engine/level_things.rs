//! Turns a level's things into entities, by the functions that features have registered for their kinds.

use std::{any::TypeId, collections::BTreeMap, ops::Deref, sync::Arc};

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Kind, KindName, Level, Material, Thing, Volume, kinds::Fields};

use super::{
    crowd::Walker,
    id::{Id, ThingIndex, ThingKind},
    navigation::WalkingRanges,
    physics::Physics,
    place::{HitSphere, Place},
};

/// The height of the hit sphere of a thing that has no size, unless its kind gives it another.
pub(crate) const POST_HEIGHT: f32 = 0.6;
/// The solid of a dummy, a button or a lever.
pub(crate) const POST: Vec3 = Vec3::new(0.36, POST_HEIGHT, 0.36);

/// The level that is being played.
#[derive(Resource)]
pub(crate) struct CurrentLevel(pub Arc<Level>);

impl Deref for CurrentLevel {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.0
    }
}

struct KindSpawner {
    applies: Box<dyn Fn(&Kind) -> bool + Send + Sync>,
    spawn: Box<dyn Fn(&mut ThingBuilder) + Send + Sync>,
}

/// Both are keyed by the type of a kind's fields.
#[derive(Resource, Default)]
pub(crate) struct KindSpawners {
    changing: BTreeMap<TypeId, Vec<KindSpawner>>,
    pub(super) fixed: Vec<TypeId>,
}

impl KindSpawners {
    pub(super) fn add<K: Fields>(&mut self, applies: fn(&K) -> bool, spawn: fn(&mut ThingBuilder, &K)) {
        self.changing.entry(TypeId::of::<K>()).or_default().push(KindSpawner {
            applies: Box::new(move |kind| kind.get().is_some_and(applies)),
            spawn: Box::new(move |builder| {
                builder.thing.kind.get().into_iter().for_each(|fields| spawn(builder, fields))
            }),
        });
    }

    pub fn has_spawner(&self, kind: KindName) -> bool {
        self.changing.contains_key(&kind.fields_type())
    }

    pub fn is_fixed(&self, kind: KindName) -> bool {
        self.fixed.contains(&kind.fields_type())
    }

    fn of(&self, kind: &Kind) -> impl Iterator<Item = &KindSpawner> {
        self.changing.get(&kind.name().fields_type()).into_iter().flatten().filter(|spawner| (spawner.applies)(kind))
    }
}

/// A thing of the level, and the entity that is being made of it.
pub(crate) struct ThingBuilder<'a> {
    pub thing: &'a Thing,
    pub level: &'a Level,
    pub entity: EntityWorldMut<'a>,
}

impl ThingBuilder<'_> {
    pub fn insert(&mut self, bundle: impl Bundle) -> &mut Self {
        self.entity.insert(bundle);
        self
    }

    pub fn place(&self) -> Place {
        Place::of(self.thing)
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.entity.resource()
    }

    /// The entities of other things, which may not have been built yet.
    pub fn entities_of<'i>(&self, ids: impl IntoIterator<Item = &'i String>) -> Vec<Entity> {
        ids.into_iter().filter_map(|id| self.resource::<ThingIndex>().get(id)).collect()
    }

    /// A box that stands where the thing does.
    pub fn standing(&self, size: Vec3) -> Volume {
        Volume { centre: self.thing.at + Vec3::Y * size.y / 2.0, size, rotation: self.thing.rotation() }
    }

    pub fn solid(&mut self, volume: Volume, material: Material) -> &mut Self {
        let owner = self.entity.id();
        let collider = self.entity.resource_mut::<Physics>().add_box(volume, material, owner);
        self.insert(collider)
    }

    /// Makes it one of the crowd. It can find its way within `range` of where it starts and of the places that it `visits`.
    pub fn walker(&mut self, visits: &[Vec3], range: f32) -> &mut Self {
        self.entity.resource_mut::<WalkingRanges>().add(self.thing.at, visits, range);
        // Of two creatures, the one that comes later in the file goes first.
        self.insert(Walker::new(self.level.index_of(&self.thing.id).unwrap_or_default() as u32 + 1))
    }
}

pub(super) fn spawn_things(world: &mut World) {
    let level = world.resource::<CurrentLevel>().0.clone();
    world.init_resource::<ThingIndex>();
    spawn_some(world, &level, level.things.iter().filter(|thing| thing.group.is_none()));
}

pub(crate) fn spawn_some<'a>(world: &mut World, level: &'a Level, things: impl Iterator<Item = &'a Thing>) {
    world.resource_scope(|world, spawners: Mut<KindSpawners>| {
        // Every entity exists before any is built, so that one can name another.
        let changing = things.filter(|thing| spawners.of(&thing.kind).next().is_some());
        let entities: Vec<_> = changing.map(|thing| (thing, world.spawn_empty().id())).collect();
        let ids = entities.iter().map(|(thing, entity)| (thing.id.as_str().into(), *entity));
        world.resource_mut::<ThingIndex>().0.extend(ids);
        for (thing, entity) in entities {
            let sphere =
                thing.kind.size().map_or(HitSphere::standing(POST_HEIGHT), |_| HitSphere { lift: 0.0, radius: 0.0 });
            let mut builder = ThingBuilder { thing, level, entity: world.entity_mut(entity) };
            builder.insert((Id::from(thing.id.as_str()), ThingKind::from(thing.kind.name()), Place::of(thing), sphere));
            spawners.of(&thing.kind).for_each(|spawner| (spawner.spawn)(&mut builder));
        }
    });
}
