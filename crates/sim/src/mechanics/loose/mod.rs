//! Props that tumble, roll, float and smash.

mod knocks;
mod returning;

use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::QueryData};
use glam::{Quat, Vec3, Vec3Swizzles};
use level::{Volume, kinds, props::Prop, turned};

use super::{Shockable, Sort, ThingEvent, Usable, Verb, Waters, tuning::LOOSE};
use crate::engine::{
    Against, Body, BodyBuild, Countdown, CurrentLevel, DT, Events, HitSphere, Id, OrderedQuery, Phase, Physics, Place,
    Registry, Setup, ThingBuilder, ThingState, Velocity,
};

/// Slower than this, in metres a second, a prop is at rest.
const RESTING_SPEED: f32 = 0.05;
/// A change of speed in one tick that can be heard.
const CLATTER_SPEED: f32 = 1.2;

#[derive(Component)]
pub(crate) struct Loose {
    pub prop: &'static Prop,
    pub rotation: Quat,
    /// In kilograms.
    pub mass: f32,
    /// For a ball, its middle, about which it turns. Its place is then always the point under that.
    pivot: Vec3,
    /// It is made when the prop first wakes.
    body: Option<Body>,
    is_in_play: bool,
    home: Place,
    /// Whether it is set down gently on whatever is at its home, to lie still there until it is touched.
    is_set_down: bool,
    /// It has just been set down. Rapier wakes whatever is placed, so it is stilled after its first step.
    is_settling: bool,
    /// The weight button that a puzzle needs it on.
    goal: Option<Entity>,
    returns_after: Option<f32>,
    astray: Countdown,
    /// While this runs, the swat that has tossed it cannot hit it too.
    pub tossed: Countdown,
    /// Its speed has just been set, which is no blow.
    was_thrown: bool,
    is_in_water: bool,
}

/// A loose prop's part of a snapshot. It is tilted about its pivot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LooseStatus {
    pub prop: &'static str,
    pub pivot: Vec3,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct LooseProp {
    pub entity: Entity,
    pub id: &'static Id,
    pub loose: &'static mut Loose,
    pub place: &'static mut Place,
    pub sphere: &'static mut HitSphere,
    pub velocity: &'static mut Velocity,
    pub state: &'static mut ThingState,
}

pub(super) fn register(game: &mut Registry) {
    game.kind(spawn)
        .setup(Setup::Sleep, wake_bodies)
        .systems(Phase::Physics, (follow_bodies, float, returning::return_lost_props))
        .systems(Phase::Surroundings, knocks::nudge)
        .systems(Phase::Reactions, knocks::take_knocks)
        .systems(Phase::Sleep, (wake_bodies, rest_bodies))
        .every_second(returning::tidy_up_at_dawn)
        .describe(|loose: &Loose, thing, _| {
            thing.tilt(loose.rotation);
            thing.add(LooseStatus { prop: &loose.prop.name, pivot: loose.pivot });
        });
}

fn spawn(builder: &mut ThingBuilder, fields: &kinds::Loose) {
    let (owner, home, prop) = (builder.entity.id(), builder.place(), builder.level.prop(&fields.prop));
    let bounds = Volume::around(prop.hulls().iter().flatten().copied()).expect("a loose prop has solid parts");
    let (mass, goal) = (prop.mass.unwrap_or(1.0), builder.entities_of(&fields.belongs_on).pop());
    let mut loose = Loose {
        prop,
        rotation: turned(home.facing),
        mass,
        pivot: if prop.rolls { bounds.centre } else { Vec3::ZERO },
        body: None,
        is_in_play: false,
        home,
        is_set_down: builder.may_sleep(),
        is_settling: false,
        goal,
        returns_after: fields.returns,
        astray: Countdown::default(),
        tossed: Countdown::default(),
        was_thrown: false,
        is_in_water: false,
    };
    if builder.may_sleep() {
        builder.insert(Shockable);
    }
    // A weight may hold a door open from any distance.
    if builder.may_sleep() && (builder.thing.set.is_some() || goal.is_none() && !is_heavy(mass)) {
        builder.sleeps();
    } else {
        loose.is_set_down = false;
        loose.put_in_play(owner, home.at, &mut builder.entity.resource_mut::<Physics>());
    }
    if mass <= LOOSE.mouthful {
        builder.insert(Usable::point(Verb::PickUp));
    }
    let sphere = HitSphere { lift: bounds.centre.y, radius: bounds.size.max_element() / 2.0 };
    builder.insert((loose, Sort(&prop.name), sphere, Velocity::default(), ThingState::RESTING));
}

fn is_heavy(mass: f32) -> bool {
    mass > LOOSE.cat_mass
}

impl Loose {
    /// It is a `loose` thing, and light enough for a beam to topple.
    pub fn is_trifle(&self) -> bool {
        self.is_set_down && !is_heavy(self.mass)
    }

    fn put_in_play(&mut self, owner: Entity, at: Vec3, physics: &mut Physics) -> Body {
        let (prop, mass) = (self.prop, self.mass);
        let body = *self.body.get_or_insert_with(|| {
            let (corners, bounce) = (&prop.hulls().concat(), prop.bounce.unwrap_or(LOOSE.bounce));
            let build = BodyBuild {
                corners,
                is_round: prop.rolls,
                mass,
                is_heavy: is_heavy(mass),
                bounce,
                material: prop.material,
            };
            physics.add_body(build, owner)
        });
        physics.set_in_play(body, true);
        physics.place_body(body, at + self.pivot - self.rotation * self.pivot, self.rotation);
        self.is_in_play = true;
        body
    }

    pub fn put_out_of_play(&mut self, physics: &mut Physics) {
        self.body.into_iter().for_each(|body| physics.set_in_play(body, false));
        self.is_in_play = false;
    }

    /// For one that is about to be despawned.
    pub fn remove_body(&self, physics: &mut Physics) {
        self.body.into_iter().for_each(|body| physics.remove_body(body));
    }

    /// Its body, while that is in play.
    fn body(&self) -> Option<Body> {
        self.body.filter(|_| self.is_in_play)
    }
}

impl LoosePropItem<'_, '_> {
    pub fn middle(&self) -> Vec3 {
        self.sphere.middle(&self.place)
    }

    /// From wherever it is, in play or not. `spin` is in radians a second.
    pub fn throw(&mut self, velocity: Vec3, spin: Vec3, physics: &mut Physics) {
        let body = self.loose.body().unwrap_or_else(|| self.loose.put_in_play(self.entity, self.place.at, physics));
        physics.throw(body, velocity, spin);
        (self.loose.was_thrown, *self.state) = (true, ThingState::MOVING);
    }

    /// `state` says why it is out of play.
    pub fn put_away(&mut self, state: ThingState, physics: &mut Physics) {
        self.loose.put_out_of_play(physics);
        (*self.state, *self.velocity, self.loose.astray) = (state, Velocity::default(), Countdown::default());
    }

    /// It is in play again by the end of the tick, unless it sleeps.
    pub fn send_home(&mut self, physics: &mut Physics) {
        self.put_away(ThingState::RESTING, physics);
        (*self.place, self.loose.rotation) = (self.loose.home, turned(self.loose.home.facing));
    }

    fn smash(&mut self, physics: &mut Physics, events: &mut Events) {
        self.put_away(ThingState::BROKEN, physics);
        events.push(ThingEvent::Smashed { target: self.id.clone() });
    }

    /// What a puzzle needs is never fragile.
    fn is_fragile(&self) -> bool {
        self.loose.prop.smashes && self.loose.goal.is_none()
    }
}

fn wake_bodies(mut physics: ResMut<Physics>, mut props: OrderedQuery<LooseProp>) {
    /// Metres above its home from which a prop looks down for what it stands on.
    const ABOVE: f32 = 0.15;
    /// Metres below its home at which it stops looking. Every prop is thicker, so one in a stack never finds the ground.
    const BELOW: f32 = 0.08;
    /// Metres from a prop to one that it is stacked on.
    const STACKED: f32 = 0.25;
    let mut set_down: Vec<Vec3> = Vec::new();
    let mut waking: Vec<_> = props.iter_mut().filter(|prop| !prop.loose.is_in_play && !prop.state.is_gone()).collect();
    // So that each comes after those that it is stacked on.
    waking.sort_by(|one, other| one.place.at.y.total_cmp(&other.place.at.y));
    for mut prop in waking {
        let at = prop.place.at;
        if prop.loose.is_set_down && at == prop.loose.home.at {
            let below = physics.ray(at + Vec3::Y * ABOVE, Vec3::NEG_Y, ABOVE + BELOW, Against::Heavy);
            let support = below.filter(|hit| hit.distance > 0.0).map(|hit| hit.point);
            let mut just_below = set_down.iter().rev().take_while(|other| other.y > at.y - STACKED);
            prop.loose.is_settling = support.is_some() || just_below.any(|other| other.distance(at) < STACKED);
            prop.place.at = support.unwrap_or(at);
            set_down.extend(prop.loose.is_settling.then_some(at));
        }
        prop.loose.put_in_play(prop.entity, prop.place.at, &mut physics);
    }
}

fn rest_bodies(mut physics: ResMut<Physics>, mut props: OrderedQuery<&mut Loose, Added<Disabled>>) {
    props.iter_mut().for_each(|mut loose| loose.put_out_of_play(&mut physics));
}

/// Copies the place of each rigid body to its thing, and breaks what has hit something too hard.
fn follow_bodies(
    (mut physics, level): (ResMut<Physics>, Res<CurrentLevel>),
    mut props: OrderedQuery<LooseProp>,
    mut events: ResMut<Events>,
) {
    let height = |at: Vec3| level.terrain.as_ref().map_or(f32::MAX, |terrain| at.y - terrain.height(at.xz()));
    for mut prop in &mut props {
        let Some(body) = prop.loose.body() else { continue };
        if std::mem::take(&mut prop.loose.is_settling) && !prop.loose.was_thrown {
            physics.still(body);
        }
        let now = physics.body(body);
        // The terrain has no thickness, so whatever is squeezed half way through it would fall for ever.
        let has_sunk = now.velocity.y < 0.0 && height(now.centre_of_mass) < 0.0 && height(prop.middle()) > -0.5;
        if has_sunk && physics.ray(now.centre_of_mass, Vec3::NEG_Y, 1.0, Against::Fixed).is_none() {
            let lift = prop.sphere.radius - height(now.centre_of_mass);
            physics.place_body(body, now.at + Vec3::Y * lift, now.rotation);
        }
        prop.loose.tossed.tick();
        let (blow, was_thrown) = (now.velocity.distance(prop.velocity.0), std::mem::take(&mut prop.loose.was_thrown));
        if blow > CLATTER_SPEED {
            events.push(ThingEvent::Clatter { target: prop.id.clone(), heavy: is_heavy(prop.loose.mass) });
        }
        let at = now.at - prop.loose.pivot + now.rotation * prop.loose.pivot;
        *prop.place = Place { at, facing: level::facing_of(now.rotation * Vec3::Z) };
        prop.sphere.lift = now.centre_of_mass.y - at.y;
        (prop.loose.rotation, prop.velocity.0) = (now.rotation, now.velocity);
        *prop.state = if now.velocity.length() > RESTING_SPEED { ThingState::MOVING } else { ThingState::RESTING };
        if prop.is_fragile() && blow > LOOSE.smash_speed && !was_thrown && !prop.loose.is_in_water {
            prop.smash(&mut physics, &mut events);
        }
    }
}

fn float(waters: Waters, mut physics: ResMut<Physics>, mut props: OrderedQuery<LooseProp>, mut events: ResMut<Events>) {
    for mut prop in props.iter_mut().filter(|prop| *prop.state == ThingState::MOVING || prop.loose.is_in_water) {
        let (Some(body), middle) = (prop.loose.body(), prop.middle()) else { continue };
        let surface = waters.surface_at(middle - Vec3::Y * prop.sphere.radius / 2.0);
        let was_in_water = std::mem::replace(&mut prop.loose.is_in_water, surface.is_some());
        let Some(surface) = surface else { continue };
        if !was_in_water && prop.velocity.0.length() > CLATTER_SPEED / 2.0 {
            events.push(ThingEvent::Splash { source: prop.id.clone(), at: middle.with_y(surface) });
        }
        if prop.loose.prop.floats {
            let kept = 1.0 - LOOSE.water_drag * DT;
            let rise = prop.velocity.0.y * 0.85 + (9.81 + (surface - middle.y).min(0.3) * LOOSE.buoyancy) * DT;
            let spin =
                physics.spin_of(body) * kept + (prop.loose.rotation * Vec3::Y).cross(Vec3::Y) * LOOSE.righting * DT;
            physics.throw(body, (prop.velocity.0 * kept).with_y(rise), spin);
        }
    }
}
