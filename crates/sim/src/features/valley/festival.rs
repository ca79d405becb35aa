//! The four festivals' games.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{Season, facing_of, heading};
use serde::{Deserialize, Serialize};

use super::{
    Valley, ValleyEvent,
    chat::{Chat, VALLEY_TEXT},
    journal::EntryKind,
    tuning::VALLEY,
};
use crate::{
    engine::{
        Countdown, Creature, DT, Ground, HitSphere, Id, Loaded, OrderedQuery, Place, Section, Spawner, ThingKind,
        ThingState, Velocity,
    },
    mechanics::{Attack, DamageType, Health, Hits, Projectile, Shockable, Side},
    player::Player,
};

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FestivalGame {
    game: Season,
    /// A game may run past midnight.
    day: u64,
    host: Id,
    at: Vec3,
    left: Countdown,
    /// Until the next thing appears.
    next: Countdown,
    points: f32,
}

/// How a festival's game stands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FestivalScore {
    pub game: Season,
    pub points: i32,
    pub goal: i32,
    pub seconds_left: f32,
    /// The ground on which it is played.
    pub ring: (Vec3, f32),
}

/// Blossom, a hoop or a pumpkin, and how long it stays.
#[derive(Component)]
pub(crate) struct Token(Countdown);

/// The part of a snapshot that says that a thing is one of those. It looks like the prop that its kind names.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FestivalToken;

impl ThingKind {
    pub const BLOSSOM: Self = Self::new("blossom");
    pub const LANTERN_RING: Self = Self::new("lantern_ring");
    pub const SHY_PUMPKIN: Self = Self::new("shy_pumpkin");
    pub const SNOWBALL: Self = Self::new("snowball");
}

impl Attack {
    const SNOWBALL: Self = Self::new("snowball", DamageType::Blunt);
}

impl Section for FestivalGame {
    const NAME: &str = "festival";

    fn accept(&mut self) -> Result<(), String> {
        // One whose clock has already stopped would never end.
        let is_in_range = self.left.is_running()
            && [self.left.0, self.next.0, self.points].iter().all(|number| (0.0..1e6).contains(number))
            && self.at.length() < level::limits::WORLD_METRES;
        is_in_range.then_some(()).ok_or_else(|| "the game that is under way is out of range".into())
    }
}

pub(super) fn restore(mut commands: Commands, saved: If<Res<Loaded<FestivalGame>>>) {
    let Loaded(game) = &**saved;
    commands.insert_resource(game.clone());
}

impl FestivalGame {
    pub fn new(game: Season, host: Id, at: Vec3, day: u64) -> Self {
        Self { game, day, host, at, left: Countdown(VALLEY.festivals.seconds), next: Countdown(1.0), points: 0.0 }
    }

    pub fn score(&self) -> FestivalScore {
        let radius =
            VALLEY.festivals.radius * if self.game == Season::Winter { VALLEY.festivals.snowball_ring } else { 1.0 };
        let (points, goal) = (self.points as i32, VALLEY.festivals.games[&self.game].goal);
        FestivalScore { game: self.game, points, goal, seconds_left: self.left.0, ring: (self.at, radius) }
    }

    fn throw_snowball(&self, from: Vec3, player: Vec3, spawner: &mut Spawner) {
        let Some(thrower) = spawner.get(self.host.as_str()) else { return };
        let snowball = Projectile::new(thrower, Side::Hostile, Attack::SNOWBALL, 0.0);
        snowball.lob(
            ThingKind::SNOWBALL,
            from + Vec3::Y,
            player + Vec3::Y * 0.2,
            VALLEY.festivals.snowball_speed,
            spawner,
        );
    }

    fn put_out(&self, spot: Vec3, player: Vec3, ground: &Ground, spawner: &mut Spawner) {
        let (outwards, radius) = ((spot - self.at).normalize_or(Vec3::Z), VALLEY.festivals.radius);
        // A hoop tends to the far side of the green from the runner.
        let across = (outwards - (player - self.at).normalize_or_zero() * 0.9).normalize_or(outwards);
        let [height, speed] = VALLEY.festivals.blossom_fall;
        let (kind, at, seconds) = match self.game {
            Season::Spring => (ThingKind::BLOSSOM, spot + Vec3::Y * height, height / speed),
            Season::Summer => (ThingKind::LANTERN_RING, ground.under(self.at + across * radius * 0.8), self.left.0),
            Season::Autumn => (ThingKind::SHY_PUMPKIN, spot, VALLEY.festivals.pumpkin_seconds),
            Season::Winter => return self.throw_snowball(self.at + outwards * radius, player, spawner),
        };
        let (id, place) =
            (spawner.fresh_id(&format!("{}#", kind.name())), Place { at, facing: facing_of(player - at) });
        let target = (Creature, Shockable, Velocity::default(), Health::full(1.0));
        let mut token = spawner.add(id, kind, place, ThingState::WHOLE);
        token
            .insert((Token(Countdown(seconds)), HitSphere::standing(0.6)))
            .insert_if(target, || self.game == Season::Autumn);
    }
}

pub(crate) fn play_game(
    festival: If<ResMut<FestivalGame>>,
    (hits, ground, mut chat): (Res<Hits>, Ground, ResMut<Chat>),
    player: Single<(Entity, &Place), With<Player>>,
    mut tokens: OrderedQuery<(Entity, &Id, &mut Token, &mut Place), Without<Player>>,
    mut spawner: Spawner,
    mut valley: Valley,
) {
    if chat.speech().is_some() {
        return;
    }
    let (festival, (entity, player)) = (festival.0.into_inner(), *player);
    let (rules, (_, radius)) = (&VALLEY.festivals.games[&festival.game], festival.score().ring);
    let has_left = player.at.distance(festival.at) > VALLEY.distant_beyond;
    let is_over = festival.left.tick() || has_left;
    for (token, id, mut stay, mut place) in &mut tokens {
        place.at.y -= VALLEY.festivals.blossom_fall[1] * DT * f32::from(festival.game == Season::Spring);
        let way = place.at - player.at;
        let is_won = match festival.game {
            Season::Spring => way.xz().length() < 0.6 && way.y.abs() < 0.7,
            Season::Summer => way.xz().length() < 0.85,
            _ => hits.0.iter().any(|hit| hit.target == token),
        };
        if is_won {
            festival.points += 1.0;
            valley.events.push(ValleyEvent::Scored { at: place.at });
        }
        if stay.0.tick() || is_won || is_over {
            spawner.remove(id);
        }
    }
    if festival.game == Season::Winter {
        let struck = hits.0.iter().filter(|hit| hit.target == entity && hit.attack == Attack::SNOWBALL).count();
        let stood = DT * f32::from(player.at.distance(festival.at) < radius);
        festival.points = (festival.points + stood - struck as f32 * VALLEY.festivals.snowball_cost).max(0.0);
    }
    festival.next.tick();
    if is_over {
        let has_won = festival.points as i32 >= rules.goal;
        if let Some(host) = spawner.get(festival.host.as_str()).filter(|_| !has_left) {
            chat.give_verdict(host, has_won);
        }
        valley.end_games(festival, has_won);
    } else if !festival.next.is_running() && (festival.game != Season::Summer || tokens.is_empty()) {
        festival.next = Countdown(rules.every);
        let offset = heading(valley.streams.of("festival").between([0.0, 360.0]))
            * valley.streams.of("festival").between([0.1, 1.0]).sqrt()
            * radius;
        festival.put_out(ground.under(festival.at + offset), player.at, &ground, &mut spawner);
    }
}

impl Valley<'_, '_> {
    /// The game may be played again, but has one prize a festival.
    fn end_games(&mut self, &FestivalGame { game, day, .. }: &FestivalGame, has_won: bool) {
        self.commands.remove_resource::<FestivalGame>();
        if has_won && self.life.last_prize.replace(day) != Some(day) {
            self.note(EntryKind::WonFestival, [&VALLEY_TEXT.games[&game].title]);
            self.pay(VALLEY.festivals.acorns.into());
            self.gain(&VALLEY.festivals.games[&game].prize, 1);
            let unwon = VALLEY.festivals.games[&game].garments.iter().find(|it| !self.progress.has(it));
            unwon.into_iter().for_each(|garment| self.award(garment, &Id::player()));
            let met: Vec<_> = self.life.bonds.keys().cloned().collect();
            met.iter().for_each(|cat| self.change_friendship(cat, VALLEY.friends.for_a_festival));
        }
    }
}
