//! How a resident carries out what it has chosen. It walks as near to a seat as it can, and hops the rest.

mod calls;
mod thinking;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    facing_of, heading,
    town::{Job, Use},
};
pub(crate) use thinking::think;

use super::{
    RESIDENTS,
    choosing::{Seating, Target, Wish},
};
use crate::{
    engine::{Countdown, DT, Ground, Place, RandomStream, ThingSnapshot, ThingState, Walker},
    features::town::{rides::Car, state::Resident, tuning::TOWN},
};

/// The seconds after which a walk counts as having got as far as it will.
const LONGEST_WALK: f32 = 45.0;
/// The metres of a hop over whatever is in the way, and how many it tries on one walk.
const VAULT: f32 = 2.2;
const MOST_VAULTS: u8 = 3;

#[derive(Component)]
pub(crate) struct Routine {
    pub(super) number: u32,
    pace: f32,
    plan: Plan,
    left: Countdown,
    /// The seat that it has claimed, or is queueing for.
    target: Option<Target>,
    /// Where it hopped into its seat from.
    took_off: Option<Vec3>,
    vaults: u8,
    clip: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// Nobody has seen it for a while, so it can be put straight where it should be.
    Unplaced,
    Undecided,
    Walk,
    Queue,
    Hop {
        from: Vec3,
        to: Vec3,
        flown: f32,
        is_into_seat: bool,
    },
    Seated,
    Stroll(Vec3),
    Rest(ThingState),
    /// To the dot, the player or a gathering, as that was when it last looked.
    Called(Vec3),
}

/// One resident's body, and all that it can draw on in a tick.
struct Turn<'a, 'w> {
    walker: &'a mut Walker,
    place: &'a mut Place,
    ground: &'a Ground<'w>,
    seating: &'a mut Seating,
    random: &'a mut RandomStream,
    /// The one that its seat is in.
    car: Option<Car>,
}

impl Routine {
    pub(super) fn new(number: u32, resident: &Resident, arrives: Option<Place>) -> Self {
        let for_joy = |Place { at, .. }| Plan::Hop { from: at, to: at, flown: 0.0, is_into_seat: false };
        Self {
            number,
            pace: RESIDENTS.quirks[&resident.quirk].pace,
            plan: arrives.map_or(Plan::Unplaced, for_joy),
            left: Countdown::default(),
            target: None,
            took_off: None,
            vaults: 0,
            clip: None,
        }
    }

    pub(super) fn lose_place(&mut self, seating: &mut Seating) {
        self.give_up_seat(seating);
        self.plan = Plan::Unplaced;
    }

    fn give_up_seat(&mut self, seating: &mut Seating) {
        let Some(Target { id, .. }) = self.target.take() else { return };
        if self.plan == Plan::Queue {
            seating.queues.entry(id.0).or_default().retain(|waiting| *waiting != self.number);
        } else {
            seating.taken.remove(&id);
        }
    }

    /// Stops whatever it is doing. Out of a seat, that takes a hop.
    fn leave(&mut self, turn: &mut Turn) {
        let (target, at) = (self.target, turn.place.at);
        self.give_up_seat(turn.seating);
        self.plan = match (self.plan, target) {
            (Plan::Seated | Plan::Hop { is_into_seat: true, .. }, Some(target)) => {
                let front = target.foot + heading(target.facing) * (target.radius + 0.4);
                let to = turn.ground.footing_near(self.took_off.take().unwrap_or(front)).unwrap_or(front);
                Plan::Hop { from: at, to, flown: 0.0, is_into_seat: false }
            }
            (Plan::Hop { .. } | Plan::Unplaced, _) => self.plan,
            _ => Plan::Undecided,
        };
    }

    fn hop(&mut self, to: Vec3, is_into_seat: bool, turn: &mut Turn) {
        turn.walker.park();
        self.plan = Plan::Hop { from: turn.place.at, to, flown: 0.0, is_into_seat };
    }

    fn take_up(&mut self, wish: Wish, turn: &mut Turn) {
        let is_unplaced = self.plan == Plan::Unplaced;
        (self.left, self.vaults, self.took_off) = (Countdown(LONGEST_WALK), 0, None);
        if is_unplaced {
            turn.walker.park();
        }
        let goal = match wish {
            Wish::Use(target) => {
                turn.seating.taken.insert(target.id);
                (self.plan, self.target) = (Plan::Walk, Some(target));
                return if is_unplaced {
                    self.sit_down(target, turn)
                };
            }
            Wish::Queue(target) => {
                turn.seating.queues.entry(target.id.0).or_default().push(self.number);
                (self.plan, self.target) = (Plan::Queue, Some(target));
                self.place_in_queue(&target, turn.seating).1
            }
            Wish::Stroll(to) => {
                self.plan = Plan::Stroll(to);
                to
            }
            Wish::SleepRough(seconds) => {
                (self.plan, self.left) = (Plan::Rest(ThingState::DOZE), Countdown(seconds));
                turn.place.at
            }
        };
        if is_unplaced {
            turn.walker.put(turn.ground.under(goal), turn.place, turn.ground);
        }
    }

    fn sit_down(&mut self, target: Target, turn: &mut Turn) {
        let at = turn.car.map_or(target.seat.at, |car| car.seat.at);
        *turn.place = Place { at, facing: level::turn_between(0.0, target.seat.facing) };
        (self.plan, self.left) = (Plan::Seated, Countdown(target.seconds));
    }

    /// How many are before it, and where that puts it.
    fn place_in_queue(&self, target: &Target, seating: &Seating) -> (usize, Vec3) {
        const APART: f32 = 0.8;
        let before = seating.queues.get(&target.id.0).and_then(|all| all.iter().position(|it| *it == self.number));
        let before = before.unwrap_or(0);
        (before, target.foot + heading(target.facing) * (target.radius + APART * (before as f32 + 0.7)))
    }

    fn carry_on(&mut self, turn: &mut Turn) -> ThingState {
        let (speed, at) = (TOWN.residents.speed * self.pace, turn.place.at);
        self.left.tick();
        let is_over = !self.left.is_running();
        match (self.plan, self.target) {
            (Plan::Hop { from, to, flown, is_into_seat }, target) => {
                let to = turn.car.filter(|_| is_into_seat).map_or(to, |car| car.seat.at);
                let flown = (flown + DT / (0.35 + 0.12 * from.distance(to))).min(1.0);
                let arch = (0.4 + (to.y - from.y).abs() / 2.0 + from.distance(to) * 0.2) * 4.0 * flown * (1.0 - flown);
                turn.place.at = from.lerp(to, flown) + Vec3::Y * arch;
                turn.place.turn_towards(facing_of(to - from), 720.0);
                self.plan = Plan::Hop { from, to, flown, is_into_seat };
                match target {
                    _ if flown < 1.0 => {}
                    Some(target) if is_into_seat => self.sit_down(target, turn),
                    _ => {
                        turn.walker.put(to, turn.place, turn.ground);
                        self.plan = if target.is_some() { Plan::Walk } else { Plan::Undecided };
                        self.left = Countdown(LONGEST_WALK);
                    }
                }
                ThingState::JUMP
            }
            (Plan::Walk, Some(target)) => {
                let has_stopped = turn.walker.head_for(target.seat.at, speed) || is_over;
                let is_beside_it = (at - target.seat.at).length() < 1.2;
                if (has_stopped || is_beside_it) && !turn.walker.is_leaping() {
                    self.get_closer(target, turn);
                }
                ThingState::WALK
            }
            (Plan::Queue, Some(target)) => {
                let (before, spot) = self.place_in_queue(&target, turn.seating);
                let is_there = turn.walker.head_for(spot, speed);
                turn.walker.look(target.facing + 180.0);
                if before == 0 && !turn.seating.taken.contains(&target.id) {
                    self.give_up_seat(turn.seating);
                    self.take_up(Wish::Use(target), turn);
                } else if is_over {
                    self.leave(turn);
                }
                if is_there { ThingState::QUEUE } else { ThingState::WALK }
            }
            (Plan::Seated, Some(target)) => {
                self.clip = target.kind.0.clip.as_deref().filter(|_| turn.car.is_none());
                turn.car.into_iter().for_each(|car| turn.place.at = car.seat.at);
                if is_over && turn.car.is_none_or(|car| car.can_be_left) {
                    self.leave(turn);
                }
                match target.kind.used_for {
                    Some(Use::Sleep) => ThingState::DOZE,
                    Some(Use::Work(_)) => ThingState::WORK,
                    Some(Use::Play) => ThingState::PLAY,
                    _ => ThingState::SIT,
                }
            }
            (Plan::Stroll(to), _) => {
                if turn.walker.head_for(to, speed * 0.7) || is_over {
                    let tuning = &TOWN.residents;
                    self.clip = turn.random.pick(&tuning.pastimes).map(String::as_str);
                    (self.plan, self.left) =
                        (Plan::Rest(ThingState::SIT), Countdown(turn.random.between(tuning.pastime_seconds)));
                }
                ThingState::WALK
            }
            (Plan::Rest(state), _) if !is_over => {
                turn.walker.stand(None);
                state
            }
            (Plan::Unplaced, _) => ThingState::IDLE,
            _ => {
                turn.walker.stand(None);
                self.plan = Plan::Undecided;
                ThingState::IDLE
            }
        }
    }

    /// It has walked as far as it can. Whatever is still in the way, it hops over, so that no fence can shut it in.
    fn get_closer(&mut self, target: Target, turn: &mut Turn) {
        let at = turn.place.at;
        if target.is_in_reach(at) {
            // It waits for its car to come down.
            if turn.car.is_none_or(|car| car.can_be_left) {
                self.took_off = Some(at);
                self.hop(target.seat.at, true, turn);
            }
            return;
        }
        self.vaults += 1;
        let beyond = at + (target.foot - at).with_y(0.0).clamp_length_max(VAULT);
        match turn.ground.footing_near(turn.ground.under(beyond)).filter(|_| self.vaults <= MOST_VAULTS) {
            Some(landing) => self.hop(landing, false, turn),
            None => self.leave(turn),
        }
    }
}

pub(crate) fn describe(routine: &Routine, thing: &mut ThingSnapshot, _: &World) {
    /// Metres a second at which a wheel's runner gets nowhere.
    const RUNNING: f32 = 2.4;
    thing.pastime = routine.clip;
    if routine.plan == Plan::Seated && routine.target.is_some_and(|it| it.kind.used_for == Some(Use::Work(Job::Wheels)))
    {
        thing.velocity = Some(heading(thing.facing) * RUNNING);
    }
}
