//! Carries out each roach's plan, on foot or on the wing.

use bevy_ecs::prelude::*;
use glam::{Affine3A, FloatExt, Quat, Vec3};
use level::{facing_of, turned};

use super::{
    Footing, Plan, Roach, RoachEvent,
    crawl::{Departure, bearing},
    flight::Flight,
    senses::Stimuli,
    tuning::ROACHES,
};
use crate::{
    engine::{Countdown, DT, Events, Id, OrderedQuery, Physics, Place, RandomStream, RandomStreams, ThingState},
    mechanics::Loose,
};

/// A roach that has flown for this many seconds has left the world, and is put back at its start.
const LOST_AFTER: f32 = 12.0;
/// Metres from the mouth at which it is in, and from the player at which a calm one turns aside.
const MOUTHFUL: f32 = 0.1;
const CLEARANCE: f32 = 0.6;

type Carriers<'w, 's> =
    OrderedQuery<'w, 's, (&'static Place, &'static ThingState, Option<&'static Loose>), Without<Roach>>;

pub(crate) fn move_roaches(
    (physics, stimuli): (Res<Physics>, Res<Stimuli>),
    carriers: Carriers,
    mut roaches: OrderedQuery<(&Id, &mut Roach, &mut Place, &mut ThingState)>,
    mut streams: ResMut<RandomStreams>,
    mut events: ResMut<Events>,
) {
    let random = streams.of("roaches");
    for (id, roach, mut place, mut state) in &mut roaches {
        let roach = roach.into_inner();
        roach.ride(&carriers);
        roach.crawl(&physics, &stimuli, random);
        roach.note_carrier(&carriers);
        if roach.fly(&physics, &stimuli, random) {
            events.push(RoachEvent::Swallowed { source: id.clone() });
        }
        let (at, rotation) = roach.pose(&stimuli);
        roach.rotation =
            roach.rotation.rotate_towards(rotation, ROACHES.roach.turn_speed.to_radians() * DT).normalize();
        *place = Place { at, facing: facing_of(roach.rotation * Vec3::Z) };

        roach.harmless.tick();
        if !roach.harmless.is_running() && roach.plan != Plan::Charge && stimuli.touches_player(at) {
            roach.harmless = Countdown(ROACHES.roach.touch_again_after);
            events.push(RoachEvent::Touched { source: id.clone() });
            if roach.plan == Plan::Attack {
                roach.set_plan(Plan::Scatter { from: stimuli.feet }, ROACHES.roach.startled_seconds[0]);
            }
        }
        let was = std::mem::replace(&mut *state, roach.state());
        if was != *state && matches!(*state, ThingState::FLY | ThingState::CHARGE_MOUTH) {
            events.push(RoachEvent::TookWing { source: id.clone(), charging: *state == ThingState::CHARGE_MOUTH });
        }
    }
}

/// `None` once it is no longer solid.
fn pose_of(carrier: Entity, carriers: &Carriers) -> Option<Affine3A> {
    let (place, _, loose) = carriers.get(carrier).ok().filter(|(_, state, _)| !state.is_passable())?;
    Some(Affine3A::from_rotation_translation(loose.map_or_else(|| turned(place.facing), |it| it.rotation), place.at))
}

impl Roach {
    fn ride(&mut self, carriers: &Carriers) {
        let (Footing::On(crawl), Some((carrier, was))) = (&mut self.footing, &self.carrier_was) else { return };
        match pose_of(*carrier, carriers) {
            Some(now) if now != **was => crawl.ride(now * was.inverse()),
            _ => {}
        }
    }

    fn note_carrier(&mut self, carriers: &Carriers) {
        self.carrier_was = None;
        let Footing::On(crawl) = &self.footing else { return };
        let Some(carrier) = crawl.carrier else { return };
        match pose_of(carrier, carriers) {
            Some(pose) => self.carrier_was = Some((carrier, Box::new(pose))),
            None => self.footing = Footing::Aloft(Flight::new(crawl.head, Vec3::ZERO, [None; 2])),
        }
    }

    fn crawl(&mut self, physics: &Physics, stimuli: &Stimuli, random: &mut RandomStream) {
        let (Footing::On(crawl), tuning) = (&mut self.footing, &ROACHES.roach) else { return };
        let to_player = stimuli.feet - crawl.head;
        let way_home = |radius: f32| Some(self.home.head() - crawl.head).filter(|way| way.length() > radius);
        let (pace, wish) = match self.plan {
            Plan::Stare | Plan::Eat | Plan::Charge => return,
            Plan::Roam if self.is_pausing => return,
            Plan::Roam if to_player.length() < CLEARANCE => (&tuning.crawl, Some(-to_player)),
            Plan::Roam => (&tuning.crawl, self.home_radius.and_then(way_home)),
            Plan::Forage { at } => (&tuning.crawl, Some(at - crawl.head)),
            Plan::Hide { at } => (&tuning.flee, Some(at - crawl.head)),
            Plan::Scatter { from } => (&tuning.flee, Some(crawl.head - from)),
            Plan::Attack => (&tuning.flee, Some(to_player)),
        };
        self.crawled += pace.speed * DT;
        let flight = match crawl.advance(physics, pace, wish, || random.between([0.0, 1.0]) < tuning.fly_chance) {
            Ok(()) => return,
            Err(Departure::Brink) => {
                Flight::onwards(physics, crawl.head, crawl.course, random.between(tuning.fly_distance))
            }
            Err(Departure::LostGrip) => Flight::new(crawl.head, crawl.up * 0.3, [None; 2]),
        };
        self.footing = Footing::Aloft(flight);
    }

    /// True if it has flown into the player's mouth, from which it is spat out.
    fn fly(&mut self, physics: &Physics, stimuli: &Stimuli, random: &mut RandomStream) -> bool {
        let Footing::Aloft(flight) = &mut self.footing else { return false };
        let is_charging = self.plan == Plan::Charge;
        let landed = if is_charging {
            let [soonest, latest] = ROACHES.roach.charge_wind_up;
            flight.charge(physics, stimuli.mouth(), soonest.lerp(latest, (self.turn % 5) as f32 / 4.0))
        } else {
            flight.bumble(physics, self.home.head())
        };
        let is_in = is_charging && flight.at.distance(stimuli.mouth()) < MOUTHFUL;
        if let Some(crawl) = landed {
            self.footing = Footing::On(crawl);
        } else if is_in {
            let spat = turned(random.between([-50.0, 50.0])) * -flight.velocity.with_y(0.0);
            *flight = Flight::new(flight.at, spat * 1.5, [Some(flight.at + spat * 0.3), None]);
        } else if flight.seconds > LOST_AFTER {
            self.go_home();
        }
        if is_charging && (is_in || landed.is_some() || !self.time_left.is_running()) {
            // The flock tumbles down all over the cat, and its touches would force the next scream at once.
            (self.winded, self.harmless) =
                (Countdown(ROACHES.roach.charge_again_after), Countdown(ROACHES.roach.touch_again_after));
            self.set_plan(Plan::Scatter { from: stimuli.feet }, ROACHES.roach.startled_seconds[1]);
        }
        is_in
    }

    fn pose(&self, stimuli: &Stimuli) -> (Vec3, Quat) {
        let facing = |way: Vec3| bearing(way.normalize_or(self.rotation * Vec3::Z), Vec3::Y);
        match &self.footing {
            Footing::On(crawl) => crawl.pose(),
            Footing::Aloft(flight) if self.plan == Plan::Charge => (flight.at, facing(stimuli.mouth() - flight.at)),
            Footing::Aloft(flight) => (flight.at, facing(flight.velocity.with_y(0.0))),
        }
    }
}
