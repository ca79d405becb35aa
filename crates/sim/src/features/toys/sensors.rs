//! Unseen switches. They are worked in the order of their file, so each sees what those before it have just done.

use bevy_ecs::{entity_disabling::Disabled, prelude::*, system::SystemParam};
use glam::Quat;
use level::{
    Volume,
    kinds::{self, Sense},
    turned,
};

use super::{Cat, Fixing, ToyEvent, movers::Moving, tuning::TOYS};
use crate::{
    engine::{
        Countdown, DT, Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingBuilder, ThingSnapshot, ThingState,
    },
    features::{
        machines::{Supply, SwitchesOnWhen, Switching},
        talk::Talk,
    },
    mechanics::{InReach, Loose, Pokable, Pokes, Sort, Usable, Verb},
    player::{Dot, Player},
};

#[derive(Component)]
pub(crate) struct Sensor {
    fields: kinds::Sensor,
    /// Its place in its file.
    order: usize,
    volume: Volume,
    fixing: Option<Fixing>,
    supply: Supply,
    /// The switches of `of`, each with whether it was on in the last tick.
    of: Vec<(Entity, bool)>,
    reset_by: Vec<Entity>,
    /// Whether it has power, and the right sky.
    is_live: bool,
    was_sensing: bool,
    /// Of `after` and of `times`. In a sequence, `count` is how many have been right.
    seconds: f32,
    count: u16,
    /// The share of the things or switches that it needs that are there.
    gathered: f32,
    patience: Countdown,
    on_for: Countdown,
}

/// A sensor's part of a snapshot.
#[derive(Debug, Clone, PartialEq)]
pub struct SensorStatus {
    /// Whether it is waiting for something that it could now sense.
    pub is_waiting: bool,
    /// From 0 to 1.
    pub progress: f32,
    /// The switch that a sequence wants next.
    pub next: Option<Id>,
}

pub(super) fn spawn(builder: &mut ThingBuilder, fields: &kinds::Sensor) {
    let (volume, order) = (builder.thing.volume(), builder.level.index_of(&builder.thing.id).unwrap_or_default());
    let of = builder.entities_of(fields.of.iter().filter(|_| fields.senses.is_of_switches()));
    let sensor = Sensor {
        fields: fields.clone(),
        order,
        volume,
        fixing: Fixing::of(builder, fields.on.as_ref()),
        supply: Supply::of(builder, &fields.power),
        of: of.into_iter().map(|switch| (switch, false)).collect(),
        reset_by: builder.entities_of(&fields.reset_by),
        is_live: false,
        was_sensing: false,
        seconds: 0.0,
        count: 0,
        gathered: 0.0,
        patience: Countdown::default(),
        on_for: Countdown::default(),
    };
    let sphere = HitSphere { lift: 0.0, radius: volume.size.max_element() / 2.0 };
    builder.insert((sensor, sphere, SwitchesOnWhen(ThingState::ON), ThingState::OFF)).sleeps();
    if fields.seconds.is_none() {
        builder.lasting(ThingState::ON);
    }
    if fields.senses.poke().is_some() {
        builder.insert(Pokable);
    }
}

pub(super) fn describe(sensor: &Sensor, thing: &mut ThingSnapshot, world: &World) {
    let next = sensor.of.get(usize::from(sensor.count)).filter(|_| sensor.fields.senses == Sense::Sequence);
    let held = sensor.fields.after.map_or(0.0, |after| sensor.seconds / after);
    thing.add(SensorStatus {
        is_waiting: sensor.is_waiting(thing.state),
        progress: ((f32::from(sensor.count) + held.max(sensor.gathered)) / f32::from(sensor.times())).min(1.0),
        next: next.and_then(|(switch, _)| world.get(*switch).cloned()),
    });
}

/// Moves each that is fixed to something.
pub(super) fn go_along(
    mut sensors: OrderedQuery<(&mut Sensor, &mut Place)>,
    bearers: OrderedQuery<(&Place, Option<&Moving>), Without<Sensor>>,
) {
    for (mut sensor, mut place) in &mut sensors {
        let Some((fixing, (theirs, mover))) = sensor.fixing.and_then(|it| Some((it, bearers.get(it.to).ok()?))) else {
            continue;
        };
        let rotation: Quat = mover.map_or(turned(theirs.facing), |mover| mover.rotation);
        (place.at, sensor.volume.rotation) = fixing.follow(theirs, rotation);
        sensor.volume.centre = place.at;
    }
}

/// All that there is to sense, but for switches.
#[derive(SystemParam)]
pub(super) struct Stimuli<'w, 's> {
    cat: Cat<'w, 's>,
    pokes: Res<'w, Pokes>,
    dot: Res<'w, Dot>,
    talk: Res<'w, Talk>,
    in_reach: Res<'w, InReach>,
    things:
        OrderedQuery<'w, 's, (Entity, &'static Id, &'static Sort, &'static Place, &'static HitSphere), Without<Player>>,
}

type States<'w, 's> = OrderedQuery<'w, 's, (&'static mut ThingState, Switching), Allow<Disabled>>;

fn is_on(states: &States, switch: Entity) -> bool {
    states.get(switch).is_ok_and(|(state, switch)| switch.is_on(*state))
}

pub(super) fn sense(
    mut commands: Commands,
    stimuli: Stimuli,
    mut sensors: OrderedQuery<(Entity, &Id, &mut Sensor, Has<Usable>)>,
    (mut states, mut props): (States, OrderedQuery<&mut Loose>),
    (mut physics, mut events): (ResMut<Physics>, ResMut<Events>),
    mut was_on_its_feet: Local<bool>,
) {
    let has_landed = !std::mem::replace(&mut *was_on_its_feet, stimuli.cat.is_on_its_feet()) && *was_on_its_feet;
    let mut sensors: Vec<_> = sensors.iter_mut().collect();
    sensors.sort_by_key(|(_, _, sensor, _)| sensor.order);
    for (entity, id, mut sensor, was_usable) in sensors {
        let was_on = is_on(&states, entity);
        let is_spent = was_on && sensor.fields.seconds.is_none() && !sensor.fields.toggles;
        let is_reset = sensor.reset_by.iter().any(|switch| is_on(&states, *switch));
        sensor.is_live = sensor.supply.flows(|switch| is_on(&states, switch))
            && stimuli.cat.is_under(&sensor.fields.sky)
            && !is_spent
            && !is_reset;
        match (was_usable, sensor.is_live && sensor.fields.senses == Sense::Use) {
            (false, true) => _ = commands.entity(entity).insert(Usable::point(Verb::Poke)),
            (true, false) => _ = commands.entity(entity).remove::<Usable>(),
            _ => {}
        }

        let is_ready = sensor.is_live && stimuli.cat.meets(&sensor.fields.cat);
        let has_the_cat = |sensor: &Sensor| stimuli.cat.points().any(|point| sensor.volume.contains(point));
        let had = sensor.count;
        let is_sensing = match sensor.fields.senses {
            Sense::Sequence => sensor.follow_sequence(is_ready, &states),
            _ if !is_ready => false,
            Sense::Power => true,
            Sense::Meow => events.has_meow() && has_the_cat(&sensor),
            Sense::Dot => stimuli.dot.all().any(|dot| sensor.volume.contains(dot)),
            sense @ (Sense::Swat | Sense::Laser | Sense::Shock | Sense::Light) => {
                stimuli.pokes.of(entity).any(|poke| Some(poke) == sense.poke())
            }
            Sense::Use => stimuli.in_reach.was_used(entity),
            Sense::Cat => has_the_cat(&sensor),
            Sense::Landing => has_landed && has_the_cat(&sensor),
            Sense::Switches => {
                let (on, all) =
                    (sensor.of.iter().filter(|(switch, _)| is_on(&states, *switch)).count(), sensor.of.len());
                sensor.has_enough(on, all)
            }
            Sense::Things if sensor.fields.takes => {
                sensor.things(&stimuli, &states).find(|it| props.contains(*it)).is_some_and(|taken| {
                    props.get_mut(taken).into_iter().for_each(|mut loose| loose.put_out_of_play(&mut physics));
                    states.get_mut(taken).into_iter().for_each(|(mut state, _)| *state = ThingState::TAKEN);
                    true
                })
            }
            Sense::Cleared => sensor.things(&stimuli, &states).next().is_none(),
            Sense::Things => {
                let there = sensor.things(&stimuli, &states).count();
                sensor.has_enough(there, 1)
            }
        };

        let counts = sensor.counts(is_sensing);
        if is_reset || sensor.patience.tick() {
            (sensor.count, sensor.seconds) = (0, 0.0);
        }
        events.extend((sensor.count < had).then(|| ToyEvent::Fumbled { target: id.clone() }));
        let is_on = sensor.is_on_after(counts, was_on, id, &mut events) && !is_reset;
        states
            .get_mut(entity)
            .into_iter()
            .for_each(|(mut state, _)| *state = if is_on { ThingState::ON } else { ThingState::OFF });
    }
}

impl Sensor {
    fn is_waiting(&self, state: ThingState) -> bool {
        self.is_live && (state == ThingState::OFF || self.fields.toggles)
    }

    pub fn waits_for_the_laser(&self, state: ThingState) -> bool {
        self.fields.senses == Sense::Laser && !self.fields.unmarked && self.is_waiting(state)
    }

    fn times(&self) -> u16 {
        if self.fields.senses == Sense::Sequence {
            self.of.len() as u16
        } else {
            self.fields.times.map_or(1, u16::from)
        }
    }

    fn has_enough(&mut self, there: usize, usual: usize) -> bool {
        let wanted = self.fields.count.map_or(usual, usize::from).max(1);
        self.gathered = if wanted > 1 { there as f32 / wanted as f32 } else { 0.0 };
        there >= wanted
    }

    /// The loose props and animals of `of` that are in it. One that takes them takes them from the mouth too.
    fn things(&self, stimuli: &Stimuli, states: &States) -> std::vec::IntoIter<Entity> {
        let found = stimuli.things.iter().filter(|(thing, id, sort, place, sphere)| {
            let is_there =
                |(state, _): (&ThingState, _)| !state.is_gone() || self.fields.takes && *state == ThingState::CARRIED;
            self.volume.contains(sphere.middle(place))
                && self
                    .fields
                    .of
                    .iter()
                    .any(|name| name == sort.0 || name == id.as_str() || stimuli.talk.plays(id, name))
                && states.get(*thing).is_ok_and(is_there)
        });
        found.map(|(thing, ..)| thing).collect::<Vec<_>>().into_iter()
    }

    /// Whether the right switch has just come on. A wrong one has it begin again.
    fn follow_sequence(&mut self, is_ready: bool, states: &States) -> bool {
        let mut struck = None;
        for (switch, was_on) in &mut self.of {
            if !std::mem::replace(was_on, is_on(states, *switch)) && *was_on && is_ready {
                struck = Some(*switch);
            }
        }
        let is_next = |sensor: &Self| sensor.of.get(usize::from(sensor.count)).map(|(switch, _)| *switch) == struck;
        if struck.is_some() && !is_next(self) {
            self.count = 0;
        }
        struck.is_some() && is_next(self)
    }

    /// Whether this tick is one of its `times`: it has now sensed for long enough, and had not before.
    fn counts(&mut self, is_sensing: bool) -> bool {
        let after = self.fields.after.unwrap_or(0.0);
        self.seconds = (self.seconds + if is_sensing { DT } else { -DT * TOYS.forgetting }).clamp(0.0, after);
        let is_full = is_sensing && self.seconds >= after;
        let is_one_off = self.fields.takes || self.fields.senses == Sense::Sequence;
        let was_full = std::mem::replace(&mut self.was_sensing, is_full && !is_one_off);
        if was_full && !is_full {
            self.seconds = 0.0;
        }
        is_full && !was_full
    }

    fn is_on_after(&mut self, counts: bool, was_on: bool, id: &Id, events: &mut Events) -> bool {
        self.count += u16::from(counts);
        let is_enough = counts && self.count >= self.times();
        if counts {
            events.push(ToyEvent::Sensed { target: id.clone(), count: self.count, on: is_enough });
            self.patience = Countdown(self.fields.within.filter(|_| !is_enough).unwrap_or(0.0));
            self.count *= u16::from(!is_enough);
        }
        match self.fields.seconds {
            _ if self.fields.toggles => was_on != is_enough,
            None => was_on || is_enough,
            Some(seconds) => {
                self.on_for.tick();
                if is_enough || was_on && self.was_sensing {
                    self.on_for = Countdown(seconds.max(DT));
                }
                (was_on || is_enough) && self.on_for.is_running()
            }
        }
    }
}
