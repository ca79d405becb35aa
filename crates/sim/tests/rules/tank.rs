//! Whole fights against Ninja, by players of several styles. None of them sees his energy.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use level::{KindName, Level, TICK_RATE, heading};
use whiskerwatt_sim::{
    Button, GameEvent, HealthEvent, PlayerInput, Sim, Snapshot, Start, ThingSnapshot, ThingState,
    boss::{BOSS, BossEvent, BossFight, Move, NinjaStatus, pillar_covers},
    machines::MachineEvent,
};

use crate::bot::Bot;

const SEEDS: u64 = 50;
/// Metres from the middle of the hall.
const ROAMS_WITHIN: f32 = 11.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    /// Leads Ninja away from Amigo, blocks Charges, hisses to buy time, and licks.
    Tank,
    StandsStill,
    /// Keeps away, and uses the laser.
    Shoots,
    /// Tanks up to the second phase, and from then on saves its own skin and keeps Amigo too busy to cast.
    Stalls,
    /// Tanks, but never hisses in a Rumble.
    LeavesAmigoToRumbles,
}

struct Hall<'a> {
    cat: &'a ThingSnapshot,
    ninja: &'a ThingSnapshot,
    amigo: &'a ThingSnapshot,
    pillars: Vec<Vec2>,
}

impl<'a> Hall<'a> {
    fn of(now: &'a Snapshot) -> Self {
        let pillars = now.things.iter().filter(|it| it.is(KindName::Pillar) && it.state == ThingState::WHOLE);
        let [ninja, amigo] = ["ninja", "amigo"].map(|id| now.get(id).unwrap());
        Self { cat: now.player(), ninja, amigo, pillars: pillars.map(|it| it.at.xz()).collect() }
    }

    /// The stick that leads to a spot, round Ninja and the pillars.
    fn steer(&self, to: Vec2) -> Vec2 {
        let (from, (way, left)) = (self.cat.at.xz(), (to - self.cat.at.xz()).normalize_and_length());
        let bulks = self.pillars.iter().map(|at| (*at, 1.35)).chain([(self.ninja.at.xz(), 1.95)]);
        let in_the_way = bulks.filter(|(at, radius)| {
            (0.0..left).contains(&(*at - from).dot(way)) && (*at - from).perp_dot(way).abs() < *radius
        });
        let first = in_the_way.min_by(|a, b| a.0.distance(from).total_cmp(&b.0.distance(from)));
        let way = first.map_or(way, |(at, radius)| {
            let (towards, distance) = (at - from).normalize_and_length();
            let aside = (radius / distance).min(1.0);
            towards * (1.0 - aside * aside).sqrt() + towards.perp() * aside.copysign(towards.perp_dot(way))
        });
        way * (left * 2.0).min(1.0)
    }

    /// The spot out of Ninja's reach that costs least, with the way there counted in.
    fn station(&self, cost: impl Fn(Vec2) -> f32) -> Vec2 {
        let ring = (0..24).map(|step| self.ninja.at.xz() + heading(step as f32 * 15.0).xz() * 4.3);
        let open =
            ring.filter(|spot| spot.length() < ROAMS_WITHIN && self.pillars.iter().all(|it| it.distance(*spot) > 1.5));
        let cost = |spot: &Vec2| cost(*spot) + spot.distance(self.cat.at.xz());
        open.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default()
    }

    fn cover(&self) -> Option<Vec2> {
        let behind = self.pillars.iter().map(|at| *at + (*at - self.ninja.at.xz()).normalize() * 1.6);
        behind.min_by(|a, b| a.distance(self.cat.at.xz()).total_cmp(&b.distance(self.cat.at.xz())))
    }

    fn exposure(&self, spot: Vec2) -> f32 {
        self.pillars.iter().map(|pillar| pillar.distance(spot)).fold(ROAMS_WITHIN * 2.0, f32::min) * 1.2
    }

    fn play(&self, style: Style, tick: u32) -> PlayerInput {
        let (ninja, amigo, resolve) =
            (self.ninja.at.xz(), self.amigo.at.xz(), self.ninja.part::<NinjaStatus>().unwrap());
        // It takes a third of a second to see a wind-up.
        let threat = resolve.threat.filter(|it| it.wound.abs() * BOSS.ninja.wind_ups[&it.name] > 0.33);
        let tap = |button| tick.is_multiple_of(20).then_some(button);
        let (is_selfish, is_amigo_up) =
            (style == Style::Stalls && resolve.phase == 2, self.amigo.state != ThingState::DOWN);
        let keep_away = || self.station(|spot| spot.length() * 0.4);
        let (to, button) = match threat.map(|it| (it.name, it.wound)) {
            _ if style == Style::StandsStill => (self.cat.at.xz(), None),
            _ if style == Style::Shoots => (keep_away(), tap(Button::Laser)),
            Some((Move::Rumble, _)) => {
                let hisses = if is_selfish { !is_amigo_up } else { style != Style::LeavesAmigoToRumbles };
                (self.cover().unwrap_or_default(), tap(Button::Meow).filter(|_| hisses))
            }
            Some((Move::Charge, wound)) if is_selfish => {
                let button =
                    if wound > 0.92 { Some(Button::Block) } else { tap(Button::Meow).filter(|_| !is_amigo_up) };
                (self.cover().unwrap_or_default(), button)
            }
            Some((Move::Charge, wound)) => {
                let in_the_lane = ninja + heading(self.ninja.facing).xz() * 2.0;
                (in_the_lane, if wound > 0.92 { Some(Button::Block) } else { tap(Button::Meow) })
            }
            Some((Move::Snap, ..1.0)) if self.cat.at.xz().distance(ninja) < 3.3 => (keep_away(), Some(Button::Block)),
            _ if is_selfish && is_amigo_up => (self.station(|spot| spot.distance(amigo) + self.exposure(spot)), None),
            _ if is_selfish => (self.station(|spot| self.exposure(spot)), None),
            _ if !is_amigo_up
                && (self.cat.state == ThingState::LICK
                    || ninja.distance(amigo) > 8.0
                    || self.cat.at.xz().distance(ninja) > 5.5) =>
            {
                (amigo, (self.cat.at.xz().distance(amigo) < 1.2).then_some(Button::Interact))
            }
            _ => {
                let has_strayed = self.ninja.target.as_ref() == Some(&self.amigo.id);
                let wanted = if is_amigo_up { 9.0 } else { 16.0 };
                let spot = self.station(|spot| (spot.distance(amigo) - wanted).abs() * 1.5 + spot.length() * 0.4);
                (spot, tap(Button::Meow).filter(|_| has_strayed))
            }
        };
        let held = button.into_iter().chain([Button::Run]).collect();
        PlayerInput { stick: self.steer(to), held, aim: Some(self.ninja.middle), ..PlayerInput::default() }
    }
}

impl Bot {
    /// Round the beaten Ninja, wherever he lies.
    pub fn walk_to_the_key(&mut self) {
        for spot in [Vec2::new(0.0, 12.3), self.locate("keepers_key").xz()] {
            (0..12 * TICK_RATE).for_each(|_| self.hold(Hall::of(&self.now).steer(spot), &[Button::Run]));
        }
    }

    /// Until Ninja or the cat falls. Returns whether it was Ninja.
    pub fn fight_ninja(&mut self, style: Style) -> bool {
        while self.now.part::<BossFight>().is_none() {
            self.hold(self.towards(self.locate("ninja")), &[]);
        }
        for tick in 0..600 * TICK_RATE {
            let hall = Hall::of(&self.now);
            if hall.ninja.state == ThingState::DEAD || hall.cat.state == ThingState::DEAD {
                return hall.ninja.state == ThingState::DEAD;
            }
            self.tick(&hall.play(style, tick));
        }
        panic!("the fight never ends");
    }
}

/// How a fight went.
struct Outcome {
    won: bool,
    pillars: usize,
    ticks: u64,
    events: Vec<GameEvent>,
}

fn fights(style: Style) -> Vec<Outcome> {
    let ruin = Arc::new(Level::built_in("ruin").unwrap());
    let fight = |seed| {
        let mut bot = Bot::of(Sim::new(ruin.clone(), Start { seed, new_game: false }));
        let won = bot.fight_ninja(style);
        Outcome { won, pillars: Hall::of(&bot.now).pillars.len(), ticks: bot.now.tick, events: bot.events }
    };
    let fights: Vec<_> = (0..SEEDS).map(fight).collect();
    let seconds = fights.iter().map(|fight| fight.ticks).sum::<u64>() / SEEDS / u64::from(TICK_RATE);
    println!(
        "{style:?}: {} wins, {seconds} s on average, Rumbles that catch Amigo {:.2}",
        wins(&fights),
        share_caught(&fights)
    );
    fights
}

fn wins(fights: &[Outcome]) -> u64 {
    fights.iter().filter(|fight| fight.won).count() as u64
}

/// The share of the Rumbles that hit Amigo, among those that he was up for.
fn share_caught(fights: &[Outcome]) -> f32 {
    let (mut rumbles, mut caught) = (0, 0);
    for fight in fights {
        let (mut is_up, mut counts) = (true, false);
        for event in &fight.events {
            if let Some(BossEvent::Unleashed { name: Move::Rumble, .. }) = event.get() {
                (counts, rumbles) = (is_up, rumbles + u32::from(is_up));
            }
            match event.get() {
                Some(HealthEvent::Died { target }) if target.as_str() == "amigo" => is_up = false,
                Some(HealthEvent::Respawned { .. }) => is_up = true,
                Some(HealthEvent::Damage { target, ability: "rumble", .. }) if target.as_str() == "amigo" && counts => {
                    caught += 1
                }
                _ => {}
            }
        }
    }
    caught as f32 / rumbles.max(1) as f32
}

#[test]
fn a_good_tank_wins_at_least_four_fights_in_five_and_its_hiss_saves_amigo_from_most_rumbles() {
    let fights = fights(Style::Tank);
    assert!(wins(&fights) * 5 >= SEEDS * 4 && share_caught(&fights) < 0.4);
}

#[test]
fn left_to_himself_amigo_is_caught_by_most_rumbles_but_not_all() {
    assert!((0.55..0.95).contains(&share_caught(&fights(Style::LeavesAmigoToRumbles))));
}

#[test]
fn a_cat_that_stands_still_or_only_shoots_never_wins() {
    let [still, shooting] = [Style::StandsStill, Style::Shoots].map(fights);
    assert_eq!([wins(&still), wins(&shooting)], [0, 0]);
    assert!(
        shooting
            .iter()
            .all(|fight| fight.events.iter().any(|event| matches!(event.get(), Some(BossEvent::Glanced { .. }))))
    );
}

#[test]
fn a_tank_that_stalls_loses_every_pillar_and_then_the_fight() {
    let ends: Vec<_> = fights(Style::Stalls).iter().map(|fight| (u8::from(fight.won), fight.pillars)).collect();
    assert_eq!(ends, [(0, 0); SEEDS as usize]);
}

#[test]
fn the_shadow_that_is_drawn_is_the_floor_that_is_covered() {
    let pillar = glam::vec3(2.0, 0.0, 5.0);
    for from in (0..12).map(|step| pillar + heading(step as f32 * 30.0) * (2.6 + step as f32)) {
        let corners = whiskerwatt_sim::boss::pillar_shadow(pillar, from, 12.0);
        let [left, right] = [corners[0].lerp(corners[3], 0.7), corners[1].lerp(corners[2], 0.7)];
        let covered =
            [-0.02, 0.02, 0.5, 0.98, 1.02].map(|across| pillar_covers(pillar, from, left.lerp(right, across)));
        assert_eq!(covered, [false, true, true, true, false]);
    }
}

#[test]
fn the_hall_is_shut_for_the_fight_and_a_win_opens_the_way_to_the_key_and_stays_won() {
    let mut bot = Bot::in_level(Level::built_in("ruin").unwrap(), 1);
    let states = |bot: &Bot| ["ninja", "lamp_door", "hall_door"].map(|id| bot.now.get(id).unwrap().state);
    bot.wait(0.1);
    assert_eq!(states(&bot), [ThingState::DOZE, ThingState::CLOSED, ThingState::OPEN]);
    assert!(
        bot.fight_ninja(Style::Tank)
            && bot.events.contains(&MachineEvent::Closed { target: "hall_door".into() }.into())
    );
    bot.wait(1.0);
    bot.save_and_load();
    bot.wait(3.0);
    assert_eq!(states(&bot), [ThingState::DEAD, ThingState::OPEN, ThingState::OPEN]);
    bot.walk_to_the_key();
    bot.press(Button::Interact);
    assert!(bot.sim.progress().has("keepers_key"));
}
