//! The four festivals' games.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{Season, facing_of, heading};
use serde::{Deserialize, Serialize};

use super::{Affairs, Chat, Happening, chat::WORDS};
use crate::{
    DT, Event, Id, State,
    crowd::Ground,
    health::{Attack, Health, Hits, Shockable, Side},
    motion::Velocity,
    newcomers::Newcomers,
    player::Legs,
    projectiles::Projectile,
    things::{Bulk, Countdown, Creature, Place},
    tuning::LIFE,
};

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contest {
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
pub struct Score {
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

impl Contest {
    pub fn new(game: Season, host: Id, at: Vec3, day: u64) -> Self {
        Self { game, day, host, at, left: Countdown(LIFE.festivals.seconds), next: Countdown(1.0), points: 0.0 }
    }

    pub fn is_in_range(&self) -> bool {
        let clocks = [self.left, self.next].map(|clock| clock.0);
        // One whose clock has already stopped would never end.
        self.left.is_running()
            && clocks.into_iter().chain([self.points]).all(|number| (0.0..1e6).contains(&number))
            && self.at.length() < level::limits::WORLD_METRES
    }

    pub fn score(&self) -> Score {
        let radius =
            LIFE.festivals.radius * if self.game == Season::Winter { LIFE.festivals.snowball_ring } else { 1.0 };
        let (points, goal) = (self.points as i32, LIFE.festivals.games[&self.game].goal);
        Score { game: self.game, points, goal, seconds_left: self.left.0, ring: (self.at, radius) }
    }

    fn throw_snowball(&self, from: Vec3, player: Vec3, newcomers: &mut Newcomers) {
        let Some(thrower) = newcomers.get(self.host.as_str()) else { return };
        let snowball = Projectile { thrower, side: Side::Hostile, attack: Attack::Snowball, damage: 0.0 };
        snowball.lob("snowball", from + Vec3::Y, player + Vec3::Y * 0.2, LIFE.festivals.snowball_speed, newcomers);
    }

    fn put_out(&self, spot: Vec3, player: Vec3, ground: &Ground, newcomers: &mut Newcomers) {
        let (outwards, radius) = ((spot - self.at).normalize_or(Vec3::Z), LIFE.festivals.radius);
        // A hoop tends to the far side of the green from the runner.
        let across = (outwards - (player - self.at).normalize_or_zero() * 0.9).normalize_or(outwards);
        let [height, speed] = LIFE.festivals.blossom_fall;
        let (kind, at, seconds) = match self.game {
            Season::Spring => ("blossom", spot + Vec3::Y * height, height / speed),
            Season::Summer => ("lantern_ring", ground.under(self.at + across * radius * 0.8), self.left.0),
            Season::Autumn => ("shy_pumpkin", spot, LIFE.festivals.pumpkin_seconds),
            Season::Winter => return self.throw_snowball(self.at + outwards * radius, player, newcomers),
        };
        let (id, place) = (newcomers.fresh_id(&format!("{kind}#")), Place { at, facing: facing_of(player - at) });
        let target = (Creature, Shockable, Velocity::default(), Health::full(1.0));
        let mut token = newcomers.add(id, kind, place, State::Whole);
        token
            .insert((Token(Countdown(seconds)), Bulk::standing(0.6)))
            .insert_if(target, || self.game == Season::Autumn);
    }
}

pub(crate) fn play_games(
    contest: If<ResMut<Contest>>,
    (hits, ground, mut chat): (Res<Hits>, Ground, ResMut<Chat>),
    player: Single<(Entity, &Place), With<Legs>>,
    mut tokens: Query<(Entity, &Id, &mut Token, &mut Place), Without<Legs>>,
    mut newcomers: Newcomers,
    mut affairs: Affairs,
) {
    if chat.speech().is_some() {
        return;
    }
    let (contest, (entity, player)) = (contest.0.into_inner(), *player);
    let (rules, (_, radius)) = (&LIFE.festivals.games[&contest.game], contest.score().ring);
    let has_left = player.at.distance(contest.at) > LIFE.distant_beyond;
    let is_over = contest.left.tick() || has_left;
    for (token, id, mut stay, mut place) in &mut tokens {
        place.at.y -= LIFE.festivals.blossom_fall[1] * DT * f32::from(contest.game == Season::Spring);
        let way = place.at - player.at;
        let is_won = match contest.game {
            Season::Spring => way.xz().length() < 0.6 && way.y.abs() < 0.7,
            Season::Summer => way.xz().length() < 0.85,
            _ => hits.0.iter().any(|hit| hit.target == token),
        };
        if is_won {
            contest.points += 1.0;
            affairs.events.push(Event::Scored { at: place.at });
        }
        if stay.0.tick() || is_won || is_over {
            newcomers.remove(id);
        }
    }
    if contest.game == Season::Winter {
        let struck = hits.0.iter().filter(|hit| hit.target == entity && hit.attack == Attack::Snowball).count();
        let stood = DT * f32::from(player.at.distance(contest.at) < radius);
        contest.points = (contest.points + stood - struck as f32 * LIFE.festivals.snowball_cost).max(0.0);
    }
    contest.next.tick();
    if is_over {
        let has_won = contest.points as i32 >= rules.goal;
        if let Some(host) = newcomers.get(contest.host.as_str()).filter(|_| !has_left) {
            chat.give_verdict(host, has_won);
        }
        affairs.end_games(contest, has_won);
    } else if !contest.next.is_running() && (contest.game != Season::Summer || tokens.is_empty()) {
        contest.next = Countdown(rules.every);
        let offset = heading(affairs.dice.between([0.0, 360.0])) * affairs.dice.between([0.1, 1.0]).sqrt() * radius;
        contest.put_out(ground.under(contest.at + offset), player.at, &ground, &mut newcomers);
    }
}

impl Affairs<'_, '_> {
    /// The game may be played again, but has one prize a festival.
    fn end_games(&mut self, &Contest { game, day, .. }: &Contest, has_won: bool) {
        self.commands.remove_resource::<Contest>();
        if has_won && self.life().last_prize.replace(day) != Some(day) {
            self.note(Happening::WonFestival, [&WORDS.games[&game].title]);
            self.pay(LIFE.festivals.acorns.into());
            self.gain(&LIFE.festivals.games[&game].prize, 1);
            let met: Vec<_> = self.life().bonds.keys().cloned().collect();
            met.iter().for_each(|cat| self.please(cat, LIFE.friends.for_a_festival));
        }
    }
}
