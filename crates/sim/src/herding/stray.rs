//! What a stray does next.

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Volume, facing_of, heading, kinds};

use super::{Lure, Pens, escape::Escape};
use crate::{
    DT, State,
    crowd::{Crowd, Walker},
    effects::Effects,
    game::Dice,
    navigation::NavMesh,
    physics::Physics,
    player::{Dot, Legs},
    things::{Countdown, Place},
    tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Stray {
    home: Home,
    stampedes: bool,
    plan: Plan,
    /// How much longer it runs on with a stampede.
    momentum: Countdown,
    /// While it runs, no box can stop it.
    snubs_lures: Countdown,
}

#[derive(Debug, Clone, Copy)]
enum Home {
    Zone { centre: Vec3, radius: f32 },
    Pen(Volume),
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Plan {
    /// Until the time is up it makes for a point of its home, or stands if it is there.
    Wander {
        to: Vec3,
        speed: f32,
        left: Countdown,
    },
    Flee(Escape),
    Wary(Countdown),
    Return,
    Lured(Entity),
    ChaseDot,
}

impl Plan {
    const UNDECIDED: Self = Self::Wander { to: Vec3::ZERO, speed: 0.0, left: Countdown(0.0) };
}

/// All that strays take notice of.
#[derive(SystemParam)]
pub(crate) struct Field<'w, 's> {
    player: Single<'w, 's, (&'static Place, &'static State), With<Legs>>,
    lures: Query<'w, 's, (Entity, &'static Lure, &'static Place)>,
    pens: Res<'w, Pens>,
    dot: Res<'w, Dot>,
    crowd: Res<'w, Crowd>,
    mesh: Res<'w, NavMesh>,
    physics: Res<'w, Physics>,
}

pub(crate) fn think(
    field: Field,
    mut strays: Query<(&mut Stray, &mut Walker, &Place, &mut Effects, &mut State), Without<Legs>>,
    mut dice: ResMut<Dice>,
) {
    let lured =
        strays.iter().filter_map(|(stray, ..)| if let Plan::Lured(lure) = stray.plan { Some(lure) } else { None });
    let mut in_use: Vec<_> = lured.collect();
    let stampeding = strays.iter().filter(|(stray, ..)| stray.stampedes && !stray.is_penned());
    let to_herd =
        stampeding.map(|(_, _, place, ..)| (place.at - field.player.0.at).xz()).sum::<Vec2>().normalize_or_zero();
    for (mut stray, mut walker, place, mut effects, mut state) in
        strays.iter_mut().filter(|(.., state)| !state.is_gone())
    {
        stray.snubs_lures.tick();
        if let Some(pen) = field.pens.holding(place.at).filter(|_| !stray.is_penned()) {
            stray.settle_in(pen, place.at, &mut dice);
            walker.bounds = Some(Box::new(pen));
        }
        if !stray.is_penned() {
            stray.take_notice(place.at, &walker, &mut effects, &mut in_use, &field);
        }
        *state = if effects.any(|condition| condition.stuns) {
            walker.stand(None);
            State::Stunned
        } else {
            stray.act(place.at, to_herd, &mut walker, &mut dice, &field)
        };
    }
}

impl Stray {
    pub fn new(at: Vec3, stray: &kinds::Stray) -> Self {
        let home = Home::Zone { centre: at, radius: stray.home_radius.unwrap_or(TUNING.stray.home_radius) };
        Self {
            home,
            stampedes: stray.stampedes,
            plan: Plan::UNDECIDED,
            momentum: Countdown::default(),
            snubs_lures: Countdown::default(),
        }
    }

    pub fn is_penned(&self) -> bool {
        matches!(self.home, Home::Pen(_))
    }

    /// It trots well in, which leaves the gate clear for the next.
    fn settle_in(&mut self, pen: Volume, at: Vec3, dice: &mut Dice) {
        self.home = Home::Pen(pen);
        let spots = [(); 3].map(|()| self.home.any_point(dice));
        let to = spots.into_iter().max_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(at);
        let speed = TUNING.stray.settling_speed;
        self.plan = Plan::Wander { to, speed, left: Countdown(1.5 * to.distance(at) / speed) };
    }

    /// Changes its plan for what matters most: the dot, then a box, then the player, then catnip.
    fn take_notice(
        &mut self,
        at: Vec3,
        walker: &Walker,
        effects: &mut Effects,
        in_use: &mut Vec<Entity>,
        field: &Field,
    ) {
        let (tuning, before) = (&TUNING.stray, self.plan);
        let lure = if let Plan::Lured(lure) = before { field.lures.get(lure).ok() } else { None };
        let absorbed = lure.filter(|(_, lure, place)| place.at.distance(at) < lure.temptation.holds_within);
        let nerve = match before {
            Plan::Flee(escape) if escape.is_dashing() => f32::INFINITY,
            Plan::Flee(_) => tuning.nerve(self.stampedes) + tuning.calm_margin,
            _ => absorbed.map_or(tuning.nerve(self.stampedes), |(_, lure, _)| lure.temptation.flee_distance),
        };
        let threatened = field.player_within(at, nerve);
        self.momentum.tick();
        if self.stampedes && !self.momentum.is_running() && (threatened || field.is_stampede_near(at)) {
            self.momentum = Countdown(tuning.stampede_seconds);
        }
        let frightened = threatened || self.momentum.is_running();
        let tempting = lure.is_none() && !self.snubs_lures.is_running();

        if field.shows_dot(at, before == Plan::ChaseDot) {
            self.plan = Plan::ChaseDot;
        } else if let Some(lure) = tempting.then(|| field.lure_for(at, walker, frightened, in_use)).flatten() {
            in_use.push(lure);
            self.plan = Plan::Lured(lure);
        } else if frightened && !matches!(before, Plan::Flee(_)) {
            if let Some((_, lure, _)) = absorbed {
                self.snubs_lures = Countdown(tuning.snub_seconds);
                lure.temptation.gives.into_iter().for_each(|(effect, seconds)| effects.apply_for(effect, seconds));
            }
            self.plan = Plan::Flee(Escape::default());
        } else if !frightened && matches!(before, Plan::Flee(_) | Plan::ChaseDot) {
            self.plan = Plan::Wary(Countdown(tuning.wary_seconds));
        }
    }

    /// `to_herd` is the way from the player to the middle of the strays that stampede.
    fn act(&mut self, at: Vec3, to_herd: Vec2, walker: &mut Walker, dice: &mut Dice, field: &Field) -> State {
        let (tuning, player) = (&TUNING.stray, field.player.0);
        match &mut self.plan {
            Plan::Flee(escape) => {
                let away = (at - player.at).xz().normalize_or(heading(player.facing).xz());
                // Those that only follow run side by side, or a stampede would fan out against the fences.
                let follows =
                    self.stampedes && !field.player_within(at, tuning.stampede_distance) && to_herd.dot(away) > 0.5;
                if follows {
                    *escape = Escape::default();
                }
                let way = match walker.spot() {
                    Some(spot) if follows => field.mesh.way_round(spot, to_herd, 1.0, &mut None),
                    _ => escape.direction(
                        walker,
                        away,
                        tuning.hemmed_in_seconds[usize::from(self.stampedes)],
                        &field.mesh,
                    ),
                };
                walker.bolt(Vec3::new(way.x, 0.0, way.y) * tuning.flee_speed);
                State::Flee
            }
            Plan::Wary(left) => {
                walker.stand(None);
                if left.tick() {
                    self.calm_down(at);
                }
                State::Wary
            }
            Plan::Return => {
                let Home::Zone { centre, radius } = self.home else { return State::Penned };
                let is_home = walker.head_for(centre, tuning.return_speed) || at.distance(centre) < radius / 2.0;
                if is_home && self.home.holds(at) {
                    self.plan = Plan::UNDECIDED;
                }
                State::Return
            }
            Plan::Lured(lure) => {
                let Ok((_, lure, place)) = field.lures.get(*lure) else { return State::Tempted };
                if walker.head_for(place.at, lure.temptation.speed) { lure.pastime } else { State::Tempted }
            }
            Plan::ChaseDot => {
                let dot = field.dot.0.unwrap_or(at);
                walker.head_for(dot, tuning.dot_speed);
                walker.look(facing_of(dot - at));
                State::Chase
            }
            Plan::Wander { to, speed, left } => {
                left.tick();
                let way = (*to - at).with_y(0.0);
                let velocity = if way.length() > *speed * DT * 6.0 { way.normalize() * *speed } else { Vec3::ZERO };
                // Only a stray that has just come into a pen hurries, and it shoulders its way to the back.
                if velocity != Vec3::ZERO && *speed == tuning.settling_speed {
                    walker.bolt(velocity)
                } else {
                    walker.amble(velocity)
                }
                if !left.is_running() {
                    self.plan = self.next_whim(at, dice);
                }
                if self.is_penned() { State::Penned } else { State::Wander }
            }
        }
    }

    fn calm_down(&mut self, at: Vec3) {
        if let (true, Home::Zone { centre, .. }) = (self.stampedes, &mut self.home) {
            *centre = at;
        }
        self.plan = if self.home.holds(at) { Plan::UNDECIDED } else { Plan::Return };
    }

    fn next_whim(&self, at: Vec3, dice: &mut Dice) -> Plan {
        let whims = if self.is_penned() { &TUNING.stray.penned } else { &TUNING.stray.at_large };
        let speed = if dice.between([0.0, 1.0]) < whims.resting_share { 0.0 } else { dice.between(whims.speed) };
        let wander =
            Plan::Wander { to: self.home.any_point(dice), speed, left: Countdown(dice.between(whims.seconds)) };
        if self.home.holds(at) { wander } else { Plan::Return }
    }
}

impl Home {
    fn holds(self, at: Vec3) -> bool {
        match self {
            Self::Zone { centre, radius } => at.xz().distance(centre.xz()) <= radius,
            Self::Pen(_) => true,
        }
    }

    /// A straight line to it from anywhere in the home stays in the home.
    fn any_point(self, dice: &mut Dice) -> Vec3 {
        match self {
            Self::Zone { centre, radius } => {
                centre + heading(dice.between([0.0, 360.0])) * radius * dice.between([0.0, 0.8]).sqrt()
            }
            Self::Pen(pen) => {
                let half = (pen.size / 2.0 - TUNING.crowd.spacing).max(Vec3::ZERO);
                pen.centre
                    + pen.rotation * Vec3::new(dice.between([-half.x, half.x]), 0.0, dice.between([-half.z, half.z]))
            }
        }
    }
}

impl Field<'_, '_> {
    fn player_within(&self, at: Vec3, distance: f32) -> bool {
        let (player, state) = *self.player;
        !state.is_gone() && player.at.distance(at) < distance
    }

    /// Panic spreads only outwards from the player, and so ends when they leave.
    fn is_stampede_near(&self, at: Vec3) -> bool {
        /// The metres by which a neighbour must be nearer, which is more than its own step since the crowd saw it.
        const LEAD: f32 = 0.2;
        let (player, distance) = (self.player.0.at, self.player.0.at.distance(at));
        self.crowd.has_bolter_near(at, |bolter| bolter.distance(player) < distance - LEAD)
    }

    /// One that is after the dot keeps after it round a corner, and a little further than it would notice it from.
    fn shows_dot(&self, at: Vec3, chasing: bool) -> bool {
        let ([notices, follows], eyes) = (TUNING.stray.dot_distance, at + Vec3::Y * TUNING.cat.height / 2.0);
        self.dot.0.is_some_and(|dot| {
            let in_sight = || self.physics.in_sight(eyes, dot.move_towards(eyes, 0.05), None);
            if chasing { dot.distance(at) < follows } else { dot.distance(at) < notices && in_sight() }
        })
    }

    /// The nearest that it can walk straight to, that has room, and that the player does not guard.
    fn lure_for(&self, at: Vec3, walker: &Walker, frightened: bool, in_use: &[Entity]) -> Option<Entity> {
        let spot = walker.spot()?;
        let open = self.lures.iter().filter(|(entity, lure, place)| {
            let temptation = lure.temptation;
            place.at.distance(at) < lure.range
                && (temptation.stops_a_flight || !frightened)
                && (temptation.is_shared || !in_use.contains(entity))
                && !self.player_within(place.at, temptation.flee_distance)
                && !self.player_within(at, temptation.flee_distance)
                && self.mesh.is_clear(spot, (place.at - at).xz())
        });
        open.min_by(|a, b| a.2.at.distance(at).total_cmp(&b.2.at.distance(at))).map(|(entity, ..)| entity)
    }
}
