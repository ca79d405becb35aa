//! How a resident carries out what it has chosen. It walks as near to a seat as it can, and hops the rest.

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{
    facing_of, heading,
    kinds::Poke,
    town::{Job, Use},
};

use super::{
    RESIDENTS, Roster,
    choosing::{Outlook, Seating, Target, Wish},
};
use crate::{
    engine::{
        Countdown, DT, Events, Ground, Id, OrderedQuery, Place, RandomStream, RandomStreams, ThingSnapshot, ThingState,
        Walker,
    },
    features::town::{
        TownEvent,
        layout::Layout,
        rides::Car,
        state::Resident,
        summons::{Occasion, Summons},
        tuning::TOWN,
    },
    mechanics::Pokes,
    player::{Dot, Player},
};

/// How many may make up their minds in one tick.
const DECISIONS: usize = 8;
/// The seconds after which a walk counts as having got as far as it will.
const LONGEST_WALK: f32 = 45.0;
/// The metres of a hop over whatever is in the way, and how many it tries on one walk.
const VAULT: f32 = 2.2;
const MOST_VAULTS: u8 = 3;
/// Metres from where it is called to, beyond which a resident is simply put near there.
const LOST: f32 = 45.0;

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

/// What takes a resident from its own plans.
#[derive(Clone, Copy)]
struct Call {
    to: Vec3,
    /// What it turns to once it is there, and its state and its clip then.
    faces: Vec3,
    state: ThingState,
    clip: Option<&'static str>,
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

    fn answer(&mut self, call: Call, turn: &mut Turn) -> ThingState {
        /// Seconds between its looks at where it is called to, since each may cost a new path.
        const LOOKS_EVERY: f32 = 0.7;
        self.left.tick();
        let to = match self.plan {
            Plan::Called(to) if self.left.is_running() => to,
            _ => {
                self.left = Countdown(LOOKS_EVERY + (self.number % 8) as f32 * 0.05);
                call.to
            }
        };
        self.plan = Plan::Called(to);
        let speed = (turn.place.at.distance(to) * 1.5).clamp(TOWN.residents.speed, TOWN.residents.run_speed);
        if turn.walker.head_for(to, speed) || call.state == ThingState::CHASE {
            turn.walker.look(facing_of(call.faces - turn.place.at));
            self.clip = call.clip;
            call.state
        } else {
            ThingState::RUN
        }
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

#[derive(SystemParam)]
pub(crate) struct Calls<'w, 's> {
    player: Single<'w, 's, &'static Place, With<Player>>,
    summons: Option<Res<'w, Summons>>,
    dot: Res<'w, Dot>,
}

impl Calls<'_, '_> {
    /// `rank` is its place among the residents, which gives it its own spot in a ring.
    fn of(&self, rank: usize, resident: &Resident, at: Vec3, state: ThingState) -> Option<Call> {
        let round = |middle: Vec3, inner: f32, rank: usize, state, clip| {
            let to = middle + heading(rank as f32 * 137.5) * (inner * inner + rank as f32 * 0.16).sqrt();
            Call { to, faces: middle, state, clip }
        };
        let is_at_leisure = !matches!(state, ThingState::DOZE | ThingState::WORK);
        let dot = self.dot.nearest_to(at).filter(|dot| is_at_leisure && dot.distance(at) < TOWN.residents.dot_distance);
        match self.summons.as_deref().filter(|summons| rank < summons.cats) {
            Some(&Summons { occasion, at: middle, .. }) => Some(match occasion {
                Occasion::Party => {
                    round(middle, 2.2, rank, ThingState::CHEER, Some(["lucky_cat", "worship", "periscope"][rank % 3]))
                }
                Occasion::Vigil => round(middle, 6.0, rank, ThingState::SIT, None),
                Occasion::Stampede | Occasion::Parade => {
                    round(self.dot.nearest_to(at).unwrap_or(middle), 1.5, rank, ThingState::FOLLOW, None)
                }
            }),
            None if dot.is_some() => dot.map(|dot| Call { to: dot, faces: dot, state: ThingState::CHASE, clip: None }),
            None => resident.follows.then(|| round(self.player.at, 1.6, rank % 5, ThingState::FOLLOW, None)),
        }
    }
}

pub(crate) fn think(
    (outlook, calls, ground): (Outlook, Calls, Ground),
    (roster, layout, pokes): (Res<Roster>, Res<Layout>, Res<Pokes>),
    mut residents: OrderedQuery<(&Id, &mut Routine, &mut Walker, &mut Place, &mut ThingState), Without<Player>>,
    (mut seating, mut streams, mut events): (ResMut<Seating>, ResMut<RandomStreams>, ResMut<Events>),
    mut edition: Local<u32>,
) {
    let has_been_rebuilt = std::mem::replace(&mut *edition, layout.edition) != layout.edition;
    let (random, mut decisions) = (streams.of("residents"), DECISIONS);
    let rude: Vec<_> = pokes.0.iter().filter(|it| matches!(it.1, Poke::Swat | Poke::Laser | Poke::Shock)).collect();
    for (rank, ((number, entity), resident)) in roster.entities.iter().zip(outlook.town.residents.values()).enumerate()
    {
        let Ok((id, routine, walker, place, mut state)) = residents.get_mut(*entity) else { continue };
        let (routine, walker, place) = (routine.into_inner(), walker.into_inner(), place.into_inner());
        let car = routine.target.filter(|it| it.id.1 < it.kind.car_count()).and_then(|it| outlook.car(it.id));
        let turn = &mut Turn { walker, place, ground: &ground, seating: &mut seating, random, car };
        if has_been_rebuilt && routine.target.is_some_and(|target| !target.still_stands(&outlook.town)) {
            routine.leave(turn);
        }
        if rude.iter().any(|(poked, _)| poked == entity) && !matches!(routine.plan, Plan::Unplaced | Plan::Hop { .. }) {
            events.push(TownEvent::Startled { target: id.clone() });
            routine.leave(turn);
            if routine.plan == Plan::Undecided {
                routine.hop(turn.place.at, false, turn);
            }
        }
        let call =
            calls.of(rank, resident, turn.place.at, *state).filter(|_| !matches!(routine.plan, Plan::Hop { .. }));
        let is_lost = |call: Call| routine.plan == Plan::Unplaced || call.to.distance(turn.place.at) > LOST;
        // Each of these looks for a place on the mesh, which is why only so many may in a tick.
        let has_to_decide = match call {
            Some(call) => is_lost(call) || routine.target.is_some(),
            None => matches!(routine.plan, Plan::Unplaced | Plan::Undecided),
        };
        if has_to_decide && decisions > 0 {
            // One that is put in its seat costs next to nothing.
            decisions -= usize::from(routine.plan != Plan::Unplaced || call.is_some() || rank % 8 == 0);
            match call {
                Some(call) if is_lost(call) => {
                    routine.lose_place(turn.seating);
                    turn.walker.park();
                    turn.walker.put(ground.under(call.to), turn.place, &ground);
                    routine.plan = Plan::Undecided;
                }
                Some(_) => routine.leave(turn),
                None => {
                    // Or all who have no bed would be put on one spot.
                    if routine.plan == Plan::Unplaced && resident.bed.is_none() {
                        turn.place.at = ground.under(outlook.land.any_point(turn.random));
                    }
                    routine.take_up(outlook.choose(*number, turn.place.at, turn.seating, turn.random), turn);
                }
            }
        }
        let is_free = routine.target.is_none() && !matches!(routine.plan, Plan::Unplaced | Plan::Hop { .. });
        *state = match call.filter(|_| is_free) {
            Some(call) => routine.answer(call, turn),
            None => routine.carry_on(turn),
        };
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
