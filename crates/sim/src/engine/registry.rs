//! Where each part of the game says what it adds.

use std::any::TypeId;

use bevy_ecs::{
    component::ComponentId,
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor},
    system::ScheduleSystem,
};
use level::{Level, kinds::Fields};

use super::{
    any_value::{AnyValue, Value},
    events::EventShape,
    level_things::{CurrentLevel, KindSpawners, ThingBuilder},
    phases::{EverySecond, EveryTick, Once, Phase, Setup},
    section::{Section, SectionType},
    snapshot::{DescribeThing, Describers, SummariseLevel, ThingSnapshot},
    state::ThingState,
};

type Systems = ScheduleConfigs<ScheduleSystem>;

#[derive(Default)]
pub(crate) struct Registry {
    setup: Vec<(Setup, Systems)>,
    tick: Vec<(Phase, Systems)>,
    every_second: Vec<((), Systems)>,
    pub spawners: KindSpawners,
    of_things: Vec<(fn(&mut World) -> ComponentId, Box<DescribeThing>)>,
    of_level: Vec<Box<SummariseLevel>>,
    pub sections: Vec<SectionType>,
    pub states: Vec<ThingState>,
    pub events: Vec<EventShape>,
}

impl Registry {
    /// They run every tick, one after another.
    pub fn systems<M>(&mut self, phase: Phase, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.tick.push((phase, systems.chain()));
        self
    }

    /// They run once, as a level begins.
    pub fn setup<M>(&mut self, stage: Setup, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.setup.push((stage, systems.chain()));
        self
    }

    /// They run in [`EverySecond`].
    pub fn every_second<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.every_second.push(((), systems.chain()));
        self
    }

    /// A resource that each level begins with afresh.
    pub fn resource<R: Resource + Default>(&mut self) -> &mut Self {
        self.setup(Setup::Resources, |world: &mut World| _ = world.init_resource::<R>())
    }

    /// A resource that is made from the level's file.
    pub fn resource_of_level<R: Resource>(&mut self, make: fn(&Level) -> R) -> &mut Self {
        self.setup(Setup::Resources, move |mut commands: Commands, level: Res<CurrentLevel>| {
            commands.insert_resource(make(&level))
        })
    }

    /// A resource that is made from the level's things, once they are all there.
    pub fn index<R: Resource + FromWorld>(&mut self) -> &mut Self {
        self.setup(Setup::Indexes, |world: &mut World| _ = world.init_resource::<R>())
    }

    /// Gives each thing of a kind an entity, and has `spawn` add to it. Several features may add to one kind.
    pub fn kind<K: Fields>(&mut self, spawn: fn(&mut ThingBuilder, &K)) -> &mut Self {
        self.kind_if(|_| true, spawn)
    }

    /// The same for only some things of the kind.
    pub fn kind_if<K: Fields>(&mut self, applies: fn(&K) -> bool, spawn: fn(&mut ThingBuilder, &K)) -> &mut Self {
        self.spawners.add(applies, spawn);
        self
    }

    /// Says that a kind needs no entity: it never changes, or loading turns it into other things.
    pub fn fixed_kind<K: Fields>(&mut self) -> &mut Self {
        self.spawners.fixed.push(TypeId::of::<K>());
        self
    }

    pub fn states(&mut self, states: &[ThingState]) -> &mut Self {
        self.states.extend(states);
        self
    }

    pub fn events(&mut self, events: &[EventShape]) -> &mut Self {
        self.events.extend(events);
        self
    }

    /// Adds to the snapshot of each thing that has a component.
    pub fn describe<C: Component>(&mut self, describe: fn(&C, &mut ThingSnapshot, &World)) -> &mut Self {
        let describe: Box<DescribeThing> = Box::new(move |entity, thing, world| {
            entity.get().into_iter().for_each(|component| describe(component, thing, world));
        });
        self.of_things.push((World::register_component::<C>, describe));
        self
    }

    /// Adds a part to the snapshot of the whole level, whenever `summarise` has one.
    pub fn summarise<T: Value>(&mut self, summarise: fn(&World) -> Option<T>) -> &mut Self {
        self.of_level.push(Box::new(move |world| summarise(world).map(AnyValue::unwritten)));
        self
    }

    /// A resource that goes from level to level, and into the save as it is.
    pub fn saved<R: Section + Resource + Default>(&mut self) -> &mut Self {
        self.sections.push(SectionType::of_resource::<R>());
        self
    }

    /// A section about the present level only. After a load, [`Setup`] finds it as the resource [`Loaded`].
    pub fn saved_in_level<S: Section>(&mut self, capture: fn(&World) -> Option<S>) -> &mut Self {
        self.sections.push(SectionType::of_level(capture));
        self
    }

    /// Gives a new world its schedules, and returns what it has to save.
    pub fn install(self, world: &mut World) -> Vec<SectionType> {
        world.add_schedule(in_order(Once, self.setup));
        world.add_schedule(in_order(EveryTick, self.tick));
        world.add_schedule(in_order(EverySecond, self.every_second));
        world.insert_resource(self.spawners);
        let of_things = self.of_things.into_iter().map(|(register, describe)| (register(world), describe)).collect();
        world.insert_resource(Describers { of_things, of_level: self.of_level });
        self.sections
    }
}

fn in_order<P: Ord + Copy>(label: impl ScheduleLabel, mut groups: Vec<(P, Systems)>) -> Schedule {
    let mut schedule = Schedule::new(label);
    // Bevy's features would otherwise make this threaded, and the order of equal runs could differ.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    groups.sort_by_key(|(phase, _)| *phase);
    if let Some(all) = groups.into_iter().map(|(_, systems)| systems).reduce(|earlier, next| (earlier, next).chain()) {
        schedule.add_systems(all);
    }
    schedule
}
