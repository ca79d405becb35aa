//! The world as plain data, for traces and for the view. What only one feature knows is a part, found by its type.

use std::any::Any;

use bevy_ecs::{archetype::Archetype, component::ComponentId, prelude::*};
use glam::{Quat, Vec3};
use level::{Material, kinds::Effect, turned};
use serde::{Serialize, Serializer};

use super::{
    any_value::{AnyValue, Merged, Value},
    id::{Id, ThingIndex, ThingKind},
    physics::Touch,
    place::{HitSphere, Place},
    sleep::awake_things,
    state::ThingState,
};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Snapshot {
    pub tick: u64,
    /// Whatever can move or change, in order of id.
    pub things: Vec<ThingSnapshot>,
    #[serde(skip)]
    parts: Vec<AnyValue>,
}

/// The fields are those that any creature may have. Traces leave out the ones that are skipped.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ThingSnapshot {
    pub id: Id,
    pub kind: ThingKind,
    pub at: Vec3,
    pub facing: f32,
    pub up: Vec3,
    pub state: ThingState,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f32>,
    /// Its health as a share of the most that it can heal to.
    #[serde(skip)]
    pub health_share: Option<f32>,
    /// Each with the seconds that it has left.
    #[serde(serialize_with = "names_only")]
    pub effects: Vec<(Effect, f32)>,
    /// By its own effort: a platform's motion is not part of its rider's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<Vec3>,
    /// Of two creatures that would collide, the one with less waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precedence: Option<u32>,
    /// Whom it is fighting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Id>,
    /// Whether it is on the player's side.
    #[serde(skip)]
    pub is_friendly: bool,
    /// The animation with which it passes the time.
    #[serde(skip)]
    pub pastime: Option<&'static str>,
    #[serde(skip)]
    pub rotation: Quat,
    #[serde(skip)]
    pub middle: Vec3,
    /// Where its laser comes from, or else its middle.
    #[serde(skip)]
    pub eyes: Vec3,
    /// What it stands on.
    #[serde(skip)]
    pub footing: Option<Material>,
    /// Whether it stands on a thing that can move.
    #[serde(skip)]
    pub carried: bool,
    /// The height of the surface of the water that it is in.
    #[serde(skip)]
    pub water_level: Option<f32>,
    #[serde(flatten, serialize_with = "merged")]
    parts: Vec<AnyValue>,
}

pub(super) type DescribeThing = dyn Fn(EntityRef, &mut ThingSnapshot, &World) + Send + Sync;
pub(super) type SummariseLevel = dyn Fn(&World) -> Option<AnyValue> + Send + Sync;

/// What the features have registered to fill a snapshot in.
#[derive(Resource)]
pub(crate) struct Describers {
    /// Each with the component that it reads.
    pub(super) of_things: Vec<(ComponentId, Box<DescribeThing>)>,
    pub(super) of_level: Vec<Box<SummariseLevel>>,
}

impl Snapshot {
    /// Without the things that sleep.
    pub(crate) fn of(world: &World, tick: u64) -> Self {
        Self::among(world, tick, awake_things(world))
    }

    pub(crate) fn of_all(world: &World, tick: u64) -> Self {
        Self::among(world, tick, world.resource::<ThingIndex>().0.values().map(|entity| world.entity(*entity)))
    }

    fn among<'w>(world: &'w World, tick: u64, entities: impl Iterator<Item = EntityRef<'w>>) -> Self {
        let describers = world.resource::<Describers>();
        // Asking each thing for each describer's component would take half of a snapshot's time.
        let mut by_archetype = vec![None; world.archetypes().len()];
        let things = entities.filter_map(|entity| {
            let archetype = entity.archetype();
            describe(
                world,
                entity,
                by_archetype[archetype.id().index()].get_or_insert_with(|| describers.of(archetype)),
            )
        });
        Self {
            tick,
            things: things.collect(),
            parts: describers.of_level.iter().filter_map(|summarise| summarise(world)).collect(),
        }
    }

    pub fn get(&self, id: &str) -> Option<&ThingSnapshot> {
        self.things.binary_search_by(|thing| thing.id.as_str().cmp(id)).ok().map(|index| &self.things[index])
    }

    pub fn player(&self) -> &ThingSnapshot {
        self.get(level::Thing::PLAYER_ID).expect("a level without a player does not load")
    }

    /// What a feature says of the whole level, such as how a fight stands, if it has anything to say now.
    pub fn part<T: Any>(&self) -> Option<&T> {
        self.parts.iter().find_map(AnyValue::get)
    }

    pub fn has<T: Any>(&self) -> bool {
        self.part::<T>().is_some()
    }

    /// The same with one more part, for staging a moment that would take long to play to.
    #[must_use]
    pub fn with(mut self, part: impl Value) -> Self {
        self.parts.insert(0, AnyValue::unwritten(part));
        self
    }

    pub fn of_kind(&self, kind: impl Into<ThingKind>) -> impl Iterator<Item = &ThingSnapshot> + Clone {
        let kind = kind.into();
        self.things.iter().filter(move |thing| thing.kind == kind)
    }

    /// The things that have a part, each with that part.
    pub fn things_with<T: Any>(&self) -> impl Iterator<Item = (&ThingSnapshot, &T)> + Clone {
        self.things.iter().filter_map(|thing| Some((thing, thing.part()?)))
    }
}

impl Describers {
    fn of(&self, archetype: &Archetype) -> Vec<&DescribeThing> {
        self.of_things.iter().filter(|(component, _)| archetype.contains(*component)).map(|it| &*it.1).collect()
    }
}

fn describe(world: &World, entity: EntityRef, describers: &[&DescribeThing]) -> Option<ThingSnapshot> {
    let (id, kind, place, sphere, state) =
        entity.get_components::<(&Id, &ThingKind, &Place, &HitSphere, &ThingState)>().ok()?;
    let mut thing = ThingSnapshot {
        id: id.clone(),
        kind: *kind,
        at: place.at,
        facing: place.facing,
        up: Vec3::Y,
        state: *state,
        health: None,
        health_share: None,
        effects: Vec::new(),
        velocity: None,
        precedence: None,
        target: None,
        is_friendly: false,
        pastime: None,
        rotation: turned(place.facing),
        middle: sphere.middle(place),
        eyes: sphere.middle(place),
        footing: None,
        carried: false,
        water_level: None,
        parts: Vec::new(),
    };
    describers.iter().for_each(|describe| describe(entity, &mut thing, world));
    Some(thing)
}

impl ThingSnapshot {
    pub(crate) fn of(world: &World, id: &str) -> Option<Self> {
        let entity = world.entity(world.resource::<ThingIndex>().get(id)?);
        describe(world, entity, &world.resource::<Describers>().of(entity.archetype()))
    }

    pub fn is(&self, kind: impl Into<ThingKind>) -> bool {
        self.kind == kind.into()
    }

    /// What a feature says of this thing, such as how alert prey is, if the thing is one of that feature's.
    pub fn part<T: Any>(&self) -> Option<&T> {
        self.parts.iter().find_map(AnyValue::get)
    }

    pub fn part_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.parts.iter_mut().find_map(AnyValue::get_mut)
    }

    pub fn has<T: Any>(&self) -> bool {
        self.part::<T>().is_some()
    }

    /// The seconds that an effect still lasts, if the thing has it.
    pub fn seconds_of(&self, effect: Effect) -> Option<f32> {
        self.effects.iter().find(|(had, _)| *had == effect).map(|(_, seconds)| *seconds)
    }

    /// Adds a part that only the view sees.
    pub(crate) fn add(&mut self, part: impl Value) {
        self.parts.push(AnyValue::unwritten(part));
    }

    /// Adds a part whose fields traces write beside the thing's own.
    pub(crate) fn add_traced(&mut self, part: impl Value + Serialize) {
        self.parts.push(AnyValue::new(part));
    }

    pub(crate) fn tilt(&mut self, rotation: Quat) {
        (self.rotation, self.up) = (rotation, rotation * Vec3::Y);
    }

    pub(crate) fn stand_on(&mut self, ground: Option<Touch>) {
        self.footing = ground.map(|ground| ground.material);
        self.carried = ground.is_some_and(|ground| ground.owner.is_some());
    }
}

fn names_only<S: Serializer>(effects: &[(Effect, f32)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(effects.iter().map(|(effect, _)| effect))
}

fn merged<S: Serializer>(parts: &[AnyValue], out: S) -> Result<S::Ok, S::Error> {
    Merged(parts).serialize(out)
}
