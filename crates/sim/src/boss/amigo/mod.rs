//! Amigo, the mage.

mod spots;

use bevy_ecs::prelude::*;
use bonsai_bt::{Action, Behavior, Running, Select, Sequence, Status, Success};
use glam::{Vec3, Vec3Swizzles};
use level::facing_of;
use spots::{Want, Whereabouts};

use super::{
    Ninja, Pillar,
    mind::{Clock, Mind, check, steps, until},
    pillars::Standing,
};
use crate::{
    DT, Event, Id, State,
    event::Events,
    game::Dice,
    health::{Attack, Health, Side},
    interaction::Usable,
    motion::{Mover, Shape, Velocity},
    newcomers::Newcomers,
    physics::Physics,
    player::Care,
    projectiles::Projectile,
    things::{Bulk, Creature, Place},
    tuning::TUNING,
};

fn tree() -> Behavior<Leaf> {
    use Leaf::*;
    let hide = Sequence(vec![Action(NinjaIsCasting), until([NinjaIsDone], steps([Gape, Seek(Want::Cover), Cower]))]);
    let avoid = until([NinjaIsCasting], steps([NinjaIsNear, Seek(Want::Distance)]));
    let reposition = until([NinjaIsCasting, NinjaIsNear], steps([NinjaIsOutOfSight, Seek(Want::Sight)]));
    // He is greedy: a wind-up is not among the things that stop a spell.
    let cast = until([NinjaIsNear, NinjaIsOutOfSight], Action(Cast));
    let fight = Select(vec![hide, avoid, reposition, cast]);
    Select(vec![steps([IsOutOfTheFight, Wait]), until([IsOutOfTheFight], fight)])
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Leaf {
    IsOutOfTheFight,
    NinjaIsCasting,
    NinjaIsDone,
    NinjaIsNear,
    NinjaIsOutOfSight,
    Wait,
    Seek(Want),
    Gape,
    Cower,
    Cast,
}

#[derive(Component, Default)]
pub(crate) struct Amigo {
    /// Where he is running to.
    spot: Vec3,
    /// How long this spell takes.
    spell_seconds: f32,
    /// How far through it he is, from 0 to 1.
    pub chanted: f32,
}

impl Amigo {
    /// All of him that a lost fight puts back.
    pub fn parts() -> impl Bundle {
        let bulk = Bulk::standing(TUNING.amigo.height);
        (Self::default(), Mind::new(tree()), bulk, Creature, Velocity::default(), Side::Player, State::Idle)
    }
}

/// Amigo, and all that he can see and do in one tick.
struct Turn<'a, 'w, 's> {
    entity: Entity,
    id: &'a Id,
    amigo: &'a mut Amigo,
    place: &'a mut Place,
    state: &'a mut State,
    /// `None` while there is no fight for him.
    ninja: Option<(&'a Ninja, Vec3)>,
    pillars: &'a Standing,
    physics: &'a Physics,
    dice: &'a mut Dice,
    newcomers: &'a mut Newcomers<'w, 's>,
    events: &'a mut Events,
}

pub(crate) fn think(
    mut mages: Query<(Entity, &Id, &mut Amigo, &mut Mind<Leaf>, &mut Place, &mut Velocity, &mut State)>,
    ninjas: Query<(&Ninja, &Place), Without<Amigo>>,
    pillars: Query<(Entity, &Place, &State), (With<Pillar>, Without<Amigo>)>,
    (physics, mut dice, mut events): (Res<Physics>, ResMut<Dice>, ResMut<Events>),
    mut newcomers: Newcomers,
) {
    let pillars = Standing::of(pillars.iter());
    for (entity, id, mut amigo, mut mind, mut place, mut velocity, mut state) in &mut mages {
        let from = place.at;
        let roused = ninjas.iter().filter(|(ninja, _)| ninja.is_roused && *state != State::Down);
        let ninja =
            roused.map(|(ninja, it)| (ninja, it.at)).min_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from)));
        let mut turn = Turn {
            entity,
            id,
            amigo: &mut amigo,
            place: &mut place,
            state: &mut state,
            ninja,
            pillars: &pillars,
            physics: &physics,
            dice: &mut dice,
            newcomers: &mut newcomers,
            events: &mut events,
        };
        mind.think(|leaf, clock| turn.act(leaf, clock));
        velocity.0 = (place.at - from) / DT;
    }
}

impl<'a> Turn<'a, '_, '_> {
    fn act(&mut self, leaf: Leaf, clock: Clock) -> Status {
        let Some((ninja, at)) = self.ninja else {
            *self.state = if *self.state == State::Down { State::Down } else { State::Idle };
            return Success;
        };
        let around = Whereabouts { here: self.place.at, ninja: at, pillars: self.pillars, physics: self.physics };
        match leaf {
            Leaf::IsOutOfTheFight | Leaf::Wait => check(false),
            Leaf::NinjaIsCasting => check(ninja.casting().is_some()),
            Leaf::NinjaIsDone => check(ninja.casting().is_none()),
            Leaf::NinjaIsNear => check(at.distance(self.place.at) < TUNING.amigo.too_near),
            Leaf::NinjaIsOutOfSight => check(!around.sees_ninja(self.place.at)),
            Leaf::Seek(want) => self.seek(want, &around, clock),
            Leaf::Gape => {
                *self.state = State::Hide;
                clock.runs_for(TUNING.amigo.gape_seconds)
            }
            Leaf::Cower => Running,
            Leaf::Cast => self.cast(at, ninja.is_reeling, clock),
        }
    }

    fn seek(&mut self, want: Want, around: &Whereabouts, clock: Clock) -> Status {
        let (tuning, from) = (&TUNING.amigo, self.place.at);
        if clock.is_new() {
            self.amigo.spot = around.find(want, self.dice);
        }
        *self.state = match want {
            Want::Cover => State::Hide,
            Want::Distance => State::Avoid,
            Want::Sight => State::Reposition,
        };
        let left = self.amigo.spot.xz().distance(from.xz());
        if left < 0.1 {
            // With nowhere better to go he waits a moment, and only then looks again.
            return clock.runs_for(tuning.dither_seconds);
        }
        let way = self.pillars.way_round(from, self.amigo.spot, tuning.radius + 0.05);
        let mover = Mover::new(self.physics, Shape { radius: tuning.radius, height: tuning.height }, from);
        self.place.at = mover.tread(from, way * left.min(tuning.run_speed * DT)).feet;
        self.place.turn_towards(facing_of(way), tuning.turn_speed);
        clock.runs_for(tuning.longest_run)
    }

    fn cast(&mut self, ninja: Vec3, is_reeling: bool, clock: Clock) -> Status {
        let (tuning, source) = (&TUNING.amigo, self.id.clone());
        if clock.is_new() {
            self.amigo.spell_seconds =
                self.dice.between(if is_reeling { tuning.eager_seconds } else { tuning.spell_seconds });
            self.events.push(Event::Chant { source: source.clone() });
        }
        (*self.state, self.amigo.chanted) = (State::Cast, clock.seconds() / self.amigo.spell_seconds);
        self.place.turn_towards(facing_of(ninja - self.place.at), tuning.turn_speed);
        if clock.strikes(self.amigo.spell_seconds) {
            let (attack, damage) = (Attack::Spell, tuning.spell_damage);
            let spell = Projectile { thrower: self.entity, side: Side::Player, attack, damage };
            let (from, to) = (self.place.at + Vec3::Y * tuning.height, ninja + Vec3::Y * TUNING.ninja.height / 2.0);
            spell.lob("spell", from, to, tuning.spell_speed, self.newcomers);
            self.events.push(Event::Spell { source });
        }
        clock.runs_for(self.amigo.spell_seconds)
    }
}

/// He is never worse than down, and a lick gets him up.
pub(crate) fn fall_and_rise(
    mut commands: Commands,
    mut mages: Query<(Entity, &Id, &mut Health, &mut State, Option<&Care>), With<Amigo>>,
    mut events: ResMut<Events>,
) {
    for (entity, id, mut health, mut state, care) in &mut mages {
        if care.is_some_and(Care::is_given) {
            (health.points, *state) = (health.most * TUNING.amigo.revived_share, State::Idle);
            commands.entity(entity).remove::<(Care, Usable)>();
            events.push(Event::Respawned { target: id.clone() });
        } else if health.points <= 0.0 && *state != State::Down {
            *state = State::Down;
            commands.entity(entity).insert(Care::lick(TUNING.amigo.lick_seconds));
            events.push(Event::Died { target: id.clone() });
        }
    }
}
