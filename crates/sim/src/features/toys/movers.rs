//! Props that go through a list of poses. One is a switch too, which is on at its last key.

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use glam::{EulerRot, FloatExt, Quat, Vec3};
use level::{facing_of, kinds, noise::smoothstep};

use super::{Fixing, ToyEvent, tuning::TOYS};
use crate::{
    engine::{
        Carrier, Collider, DT, Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingBuilder, ThingSnapshot,
        ThingState,
    },
    features::machines::{Supply, Switches, SwitchesOnWhen},
    mechanics::{InReach, Usable, Verb},
    player::{Activity, Passenger, Player},
};

#[derive(Component)]
pub(super) struct Moving {
    fields: kinds::Mover,
    /// Its place in its file.
    order: usize,
    home: (Vec3, Quat),
    fixing: Option<Fixing>,
    supply: Supply,
    /// Along its keys.
    seconds: f32,
    /// From 0 to 1, as it swells into being.
    shown: f32,
    pub rotation: Quat,
    size: f32,
}

/// A mover's part of a snapshot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MoverStatus {
    /// Beside its `scale`.
    pub size: f32,
}

pub(super) fn describe(mover: &Moving, thing: &mut ThingSnapshot, _: &World) {
    thing.tilt(mover.rotation);
    thing.add(MoverStatus { size: mover.size });
}

pub(super) fn spawn(builder: &mut ThingBuilder, fields: &kinds::Mover) {
    let (prop, home, owner) =
        (builder.level.prop(&fields.prop), (builder.thing.at, builder.thing.rotation()), builder.entity.id());
    let mover = Moving {
        fields: fields.clone(),
        order: builder.level.index_of(&builder.thing.id).unwrap_or_default(),
        home,
        fixing: Fixing::of(builder, fields.on.as_ref()),
        supply: Supply::of(builder, &fields.power),
        seconds: 0.0,
        shown: 0.0,
        rotation: home.1,
        size: 1.0,
    };
    let hulls = prop.hulls().iter().map(|hull| hull.iter().map(|corner| corner * fields.scale).collect());
    let collider = builder.entity.resource_mut::<Physics>().add_moving(hulls, prop.material, owner);
    collider.into_iter().for_each(|collider| _ = builder.insert(collider));
    let sphere = HitSphere { lift: fields.seat.map_or(0.0, |seat| seat.y), radius: 0.5 };
    builder.insert((mover, sphere, Carrier::default(), SwitchesOnWhen(ThingState::ON), ThingState::OFF)).sleeps();
    if fields.seat.is_some() {
        builder.insert(Usable::from_afar(Verb::GetOn));
    }
}

impl Moving {
    fn length(&self) -> f32 {
        self.fields.keys.iter().map(|key| key.seconds).sum()
    }

    fn hides(&self) -> bool {
        self.fields.hides || self.fields.keys.is_empty()
    }

    /// Its offset, its turn and its size.
    fn pose(&self) -> (Vec3, Vec3, f32) {
        let (mut pose, mut left) = ((Vec3::ZERO, Vec3::ZERO, 1.0_f32), self.seconds);
        for key in &self.fields.keys {
            let share = if left >= key.seconds { 1.0 } else { left / key.seconds };
            let eased = if self.fields.steady { share } else { smoothstep(0.0, 1.0, share) };
            pose = (pose.0.lerp(key.by, eased), pose.1.lerp(key.turn, eased), pose.2.lerp(key.size, eased));
            left -= key.seconds;
            if left < 0.0 {
                break;
            }
        }
        pose
    }

    /// Lets a tick pass. `reach` is told of each key that it comes to on its way out.
    fn advance(&mut self, has_power: bool, mut reach: impl FnMut(usize, &kinds::Key)) -> ThingState {
        let (before, length) = (self.seconds, self.length());
        let is_wanted = has_power || !self.hides();
        self.shown = (self.shown + if is_wanted { DT } else { -DT } / TOYS.pop_seconds).clamp(0.0, 1.0);
        if self.shown == 0.0 {
            self.seconds = 0.0;
            return ThingState::AWAY;
        }
        let goes_on = has_power || (self.fields.loops || self.hides()) && before > 0.0;
        self.seconds = (before + if goes_on { DT } else { -DT }).clamp(0.0, length);
        let mut due = 0.0;
        for (index, key) in self.fields.keys.iter().enumerate() {
            due += key.seconds;
            if before < due && due <= self.seconds {
                reach(index, key);
            }
        }
        match self.seconds {
            _ if self.seconds == length && (has_power || self.fields.loops) => {
                self.seconds *= f32::from(!self.fields.loops);
                ThingState::ON
            }
            0.0 => ThingState::OFF,
            _ => ThingState::MOVING,
        }
    }
}

type Movers<'w, 's> = OrderedQuery<
    'w,
    's,
    (
        &'static Id,
        &'static mut Moving,
        &'static mut Place,
        &'static mut ThingState,
        &'static mut Carrier,
        Option<&'static Collider>,
    ),
    Without<Player>,
>;

fn in_order(movers: &OrderedQuery<Entity, With<Moving>>, all: &Movers) -> Vec<Entity> {
    let mut entities: Vec<_> = movers.iter().collect();
    entities.sort_by_key(|entity| all.get(*entity).map_or(0, |mover| mover.1.order));
    entities
}

/// Whether a mover has power in this tick. Its switches may be movers too.
fn has_power(entity: Entity, movers: &mut Movers, switches: &Switches<Moving>) -> bool {
    let on: Vec<_> = movers
        .get(entity)
        .into_iter()
        .flat_map(|it| it.1.supply.switches())
        .filter(|switch| switches.is_on(*switch) || movers.get(*switch).is_ok_and(|other| *other.3 == ThingState::ON))
        .collect();
    movers.get_mut(entity).is_ok_and(|mut mover| mover.1.supply.flows(|switch| on.contains(&switch)))
}

/// Puts a mover where its keys say, and notes how far that takes a cat who stands at `cat`.
fn put(entity: Entity, movers: &mut Movers, cat: Vec3, physics: &mut Physics) {
    let fixing = movers.get(entity).ok().and_then(|mover| mover.1.fixing);
    let base = fixing.and_then(|fixing| movers.get(fixing.to).ok().map(|it| fixing.follow(it.2, it.1.rotation)));
    let Ok((_, mut mover, mut place, _, mut carrier, collider)) = movers.get_mut(entity) else { return };
    let ((home, facing), (by, turn, size)) = (base.unwrap_or(mover.home), mover.pose());
    let turn = turn.map(f32::to_radians);
    let (at, rotation) = (home + facing * by, facing * Quat::from_euler(EulerRot::YZX, turn.y, turn.z, turn.x));
    let size = size * smoothstep(0.0, 1.0, mover.shown);
    carrier.0 = at + rotation * (mover.rotation.inverse() * (cat - place.at)) - cat;
    if (at, rotation, size) != (place.at, mover.rotation, mover.size) || mover.is_added() {
        collider.into_iter().for_each(|it| physics.pose_moving(*it, (size > 0.5).then_some((at, rotation))));
        (*place, mover.rotation, mover.size) = (Place { at, facing: facing_of(rotation * Vec3::Z) }, rotation, size);
    }
}

/// A level begins with whatever has power already at its last key.
pub(super) fn begin(
    switches: Switches<Moving>,
    all: OrderedQuery<Entity, With<Moving>>,
    mut movers: Movers,
    mut physics: ResMut<Physics>,
) {
    for entity in in_order(&all, &movers) {
        let has_power = has_power(entity, &mut movers, &switches);
        if let Ok((_, mut mover, _, mut state, ..)) = movers.get_mut(entity) {
            mover.shown = f32::from(has_power || !mover.hides());
            mover.seconds = mover.length() * f32::from(has_power && !mover.fields.loops);
            *state = mover.advance(has_power, |_, _| {});
        }
        put(entity, &mut movers, Vec3::ZERO, &mut physics);
    }
}

pub(super) fn move_movers(
    (switches, cat): (Switches<Moving>, Single<&Place, With<Player>>),
    (all, mut movers): (OrderedQuery<Entity, With<Moving>>, Movers),
    (mut physics, mut events): (ResMut<Physics>, ResMut<Events>),
) {
    for entity in in_order(&all, &movers) {
        let has_power = has_power(entity, &mut movers, &switches);
        if let Ok((id, mut mover, _, mut state, ..)) = movers.get_mut(entity) {
            *state = mover.advance(has_power, |key, shows| {
                let is_noticed = shows.sound.is_some() || shows.burst.is_some();
                events.extend(is_noticed.then(|| ToyEvent::Reached { target: id.clone(), key }));
            });
        }
        put(entity, &mut movers, cat.at, &mut physics);
    }
}

pub(super) fn get_on(
    in_reach: Res<InReach>,
    seats: OrderedQuery<(), With<Moving>>,
    mut cat: Single<Passenger, With<Player>>,
) {
    if let Some(used) = in_reach.used.filter(|used| seats.contains(used.thing)) {
        cat.get_on(used.thing);
    }
}

pub(super) fn carry_rider(
    movers: OrderedQuery<(&Moving, &Place, &ThingState), (Without<Player>, Allow<Disabled>)>,
    mut cat: Single<Passenger, With<Player>>,
) {
    /// Metres a second at which the cat gets into the seat of a mover that is at rest.
    const BOARDING: f32 = 5.0;
    let Activity::Riding(ridden) = *cat.activity else { return };
    let Ok((mover, theirs, state)) = movers.get(ridden) else { return };
    let seat = Place { at: theirs.at + mover.rotation * mover.fields.seat.unwrap_or_default(), ..*theirs };
    cat.ride((!state.is_gone()).then_some(seat), if *state == ThingState::OFF { BOARDING } else { f32::MAX });
}
