//! Amigo, the mage.

mod spots;

use bevy_ecs::prelude::*;
use bonsai_bt::{Action, Behavior, Running, Select, Sequence, Status, Success};
use glam::{Vec3, Vec3Swizzles};
use level::{facing_of, kinds};
use spots::{SpotFinder, Want};

use super::{
    BossEvent,
    fight::StartingPoint,
    mind::{Clock, Mind, check, steps, until},
    ninja::Ninja,
    pillars::{Pillar, StandingPillars},
    tuning::BOSS,
};
use crate::{
    engine::{
        Creature, DT, Events, HitSphere, Id, Mover, OrderedQuery, Physics, Place, RandomStream, RandomStreams, Shape,
        Spawner, ThingBuilder, ThingKind, ThingState, Velocity,
    },
    mechanics::{Attack, Health, HealthEvent, NeverDies, Projectile, Side, Usable},
    player::Care,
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
#[require(NeverDies)]
pub(crate) struct Amigo {
    /// Where he is running to.
    spot: Vec3,
    /// How long this spell takes.
    spell_seconds: f32,
    /// How far through it he is, from 0 to 1.
    pub chanted: f32,
}

pub(super) fn spawn(builder: &mut ThingBuilder, _: &kinds::Amigo) {
    builder.insert((Amigo::parts(), StartingPoint::of(builder.thing, BOSS.amigo.health)));
}

impl Amigo {
    /// All of him that a lost fight puts back.
    pub fn parts() -> impl Bundle {
        let sphere = HitSphere::standing(BOSS.amigo.height);
        (Self::default(), Mind::new(tree()), sphere, Creature, Velocity::default(), Side::Player, ThingState::IDLE)
    }
}

/// Amigo, and all that he can see and do in one tick.
struct Turn<'a, 'w, 's> {
    entity: Entity,
    id: &'a Id,
    amigo: &'a mut Amigo,
    place: &'a mut Place,
    state: &'a mut ThingState,
    /// `None` while there is no fight for him.
    ninja: Option<(&'a Ninja, Vec3)>,
    pillars: &'a StandingPillars,
    physics: &'a Physics,
    random: &'a mut RandomStream,
    spawner: &'a mut Spawner<'w, 's>,
    events: &'a mut Events,
}

pub(crate) fn think(
    mut mages: OrderedQuery<(Entity, &Id, &mut Amigo, &mut Mind<Leaf>, &mut Place, &mut Velocity, &mut ThingState)>,
    ninjas: OrderedQuery<(&Ninja, &Place), Without<Amigo>>,
    pillars: OrderedQuery<(Entity, &Place, &ThingState), (With<Pillar>, Without<Amigo>)>,
    (physics, mut streams, mut events): (Res<Physics>, ResMut<RandomStreams>, ResMut<Events>),
    mut spawner: Spawner,
) {
    let random = streams.of("boss");
    let pillars = StandingPillars::of(pillars.iter());
    for (entity, id, mut amigo, mut mind, mut place, mut velocity, mut state) in &mut mages {
        let from = place.at;
        let roused = ninjas.iter().filter(|(ninja, _)| ninja.is_roused && *state != ThingState::DOWN);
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
            random: &mut *random,
            spawner: &mut spawner,
            events: &mut events,
        };
        mind.think(|leaf, clock| turn.act(leaf, clock));
        velocity.0 = (place.at - from) / DT;
    }
}

impl<'a> Turn<'a, '_, '_> {
    fn act(&mut self, leaf: Leaf, clock: Clock) -> Status {
        let Some((ninja, at)) = self.ninja else {
            *self.state = if *self.state == ThingState::DOWN { ThingState::DOWN } else { ThingState::IDLE };
            return Success;
        };
        let around = SpotFinder { here: self.place.at, ninja: at, pillars: self.pillars, physics: self.physics };
        match leaf {
            Leaf::IsOutOfTheFight | Leaf::Wait => check(false),
            Leaf::NinjaIsCasting => check(ninja.casting().is_some()),
            Leaf::NinjaIsDone => check(ninja.casting().is_none()),
            Leaf::NinjaIsNear => check(at.distance(self.place.at) < BOSS.amigo.too_near),
            Leaf::NinjaIsOutOfSight => check(!around.sees_ninja(self.place.at)),
            Leaf::Seek(want) => self.seek(want, &around, clock),
            Leaf::Gape => {
                *self.state = ThingState::HIDE;
                clock.runs_for(BOSS.amigo.gape_seconds)
            }
            Leaf::Cower => Running,
            Leaf::Cast => self.cast(at, ninja.is_reeling, clock),
        }
    }

    fn seek(&mut self, want: Want, around: &SpotFinder, clock: Clock) -> Status {
        let (tuning, from) = (&BOSS.amigo, self.place.at);
        if clock.is_new() {
            self.amigo.spot = around.find(want, self.random);
        }
        *self.state = match want {
            Want::Cover => ThingState::HIDE,
            Want::Distance => ThingState::AVOID,
            Want::Sight => ThingState::REPOSITION,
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
        let (tuning, source) = (&BOSS.amigo, self.id.clone());
        if clock.is_new() {
            self.amigo.spell_seconds =
                self.random.between(if is_reeling { tuning.eager_seconds } else { tuning.spell_seconds });
            self.events.push(BossEvent::Chant { source: source.clone() });
        }
        (*self.state, self.amigo.chanted) = (ThingState::CAST, clock.seconds() / self.amigo.spell_seconds);
        self.place.turn_towards(facing_of(ninja - self.place.at), tuning.turn_speed);
        if clock.strikes(self.amigo.spell_seconds) {
            let spell = Projectile::new(self.entity, Side::Player, Attack::SPELL, tuning.spell_damage);
            let spell = Projectile { impact: |at| BossEvent::SpellBurst { at }.into(), ..spell };
            let (from, to) = (self.place.at + Vec3::Y * tuning.height, ninja + Vec3::Y * BOSS.ninja.height / 2.0);
            spell.lob(ThingKind::SPELL, from, to, tuning.spell_speed, self.spawner);
            self.events.push(BossEvent::Spell { source });
        }
        clock.runs_for(self.amigo.spell_seconds)
    }
}

/// He is never worse than down, and a lick gets him up.
pub(crate) fn fall_and_rise(
    mut commands: Commands,
    mut mages: OrderedQuery<(Entity, &Id, &mut Health, &mut ThingState, Option<&Care>), With<Amigo>>,
    mut events: ResMut<Events>,
) {
    for (entity, id, mut health, mut state, care) in &mut mages {
        if care.is_some_and(Care::is_given) {
            (health.points, *state) = (health.most * BOSS.amigo.revived_share, ThingState::IDLE);
            commands.entity(entity).remove::<(Care, Usable)>();
            events.push(HealthEvent::Respawned { target: id.clone() });
        } else if health.points <= 0.0 && *state != ThingState::DOWN {
            *state = ThingState::DOWN;
            commands.entity(entity).insert(Care::lick(BOSS.amigo.lick_seconds));
            events.push(HealthEvent::Died { target: id.clone() });
        }
    }
}
