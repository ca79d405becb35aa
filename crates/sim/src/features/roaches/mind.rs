//! What a roach does next. A scream comes first, then a big movement, a stare, light and shadow, and last food.

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::{Footing, Plan, Roach, crawl::Crawl, flight::Flight, food::Food, senses::Senses, tuning::ROACHES};
use crate::engine::{Bounds, OrderedQuery, Place, RandomStream, RandomStreams, SpatialIndex, ThingState};

/// Ticks between a roach's looks for a shadow, and for light and food. They take turns, so that every tick costs alike.
const SHADOW_EVERY: u32 = 4;
const LIGHT_EVERY: u32 = 12;

type Foods<'w, 's> = OrderedQuery<'w, 's, (Entity, &'static Food, &'static Place, &'static ThingState)>;

pub(crate) fn think(
    mut senses: Senses,
    mut streams: ResMut<RandomStreams>,
    foods: Foods,
    mut roaches: OrderedQuery<(&mut Roach, &Place)>,
) {
    let random = streams.of("roaches");
    let on_offer = foods.iter().filter(|(_, food, _, state)| **state == ThingState::WHOLE && !food.is_exposed);
    let on_offer = on_offer.map(|(dish, _, place, _)| (Bounds::point(place.at), (dish, place.at))).collect();
    for (roach, place) in &mut roaches {
        let roach = roach.into_inner();
        let distance = place.at.distance(senses.stimuli.feet);
        roach.time_left.tick();
        roach.winded.tick();
        if roach.hears_a_scream(&senses, distance) {
            continue;
        }
        let Footing::On(crawl) = roach.footing else { continue };
        let _is_settled = roach.is_startled(&senses, random, place.at, distance)
            || roach.stares(&senses, &crawl, distance)
            || roach.hides(&mut senses, random, &crawl, &foods)
            || roach.feeds(&senses, random, &crawl, &on_offer)
            || roach.roams(random);
    }
}

/// Each of these answers one cause, and is true if that has the roach's whole mind.
impl Roach {
    fn hears_a_scream(&mut self, senses: &Senses, distance: f32) -> bool {
        let is_called = senses.stimuli.is_screaming && distance <= ROACHES.roach.scream_range;
        if is_called && self.plan != Plan::Charge && !self.winded.is_running() {
            let up = if let Footing::On(crawl) = self.footing { crawl.up } else { Vec3::ZERO };
            self.footing = Footing::Aloft(Flight::new(self.footing.head(), up * ROACHES.roach.charge_rise, [None; 2]));
            self.set_plan(Plan::Charge, ROACHES.roach.longest_charge);
        }
        self.plan == Plan::Charge
    }

    fn is_startled(&mut self, senses: &Senses, random: &mut RandomStream, at: Vec3, distance: f32) -> bool {
        let (stimuli, tuning) = (&senses.stimuli, &ROACHES.roach);
        let is_still_at_it = matches!(self.plan, Plan::Scatter { .. } | Plan::Attack) && self.time_left.is_running();
        let plan = match stimuli.blasts.iter().find(|(middle, radius)| middle.distance(at) < *radius) {
            Some((middle, _)) => Plan::Scatter { from: *middle },
            None if is_still_at_it || !stimuli.is_rushing || distance > tuning.big_movement_range => {
                return is_still_at_it;
            }
            None if random.between([0.0, 1.0]) < tuning.attack_chance => Plan::Attack,
            None => Plan::Scatter { from: stimuli.feet },
        };
        self.set_plan(plan, random.between(tuning.startled_seconds));
        true
    }

    fn stares(&mut self, senses: &Senses, crawl: &Crawl, distance: f32) -> bool {
        let stares =
            distance <= ROACHES.roach.stare_range && (self.plan == Plan::Stare || senses.is_looked_at(crawl.head));
        if stares {
            self.set_plan(Plan::Stare, 0.0);
        }
        stares
    }

    fn has_its_turn(&self, senses: &Senses, every: u32) -> bool {
        senses.stimuli.tick.wrapping_add(self.turn).is_multiple_of(every)
    }

    fn hides(&mut self, senses: &mut Senses, random: &mut RandomStream, crawl: &Crawl, foods: &Foods) -> bool {
        const BOLT: f32 = 2.0;
        let refuge = if let Plan::Hide { at } = self.plan { Some(at) } else { None };
        if refuge.is_some_and(|at| self.time_left.is_running() && at.distance(crawl.head) > 0.15) {
            return true;
        }
        // One that has just run, or stared, looks at once.
        let is_unsure = !matches!(self.plan, Plan::Roam | Plan::Forage { .. } | Plan::Eat);
        let looks = |every| is_unsure || self.has_its_turn(senses, every);
        let (looks_up, looks_round) = (looks(SHADOW_EVERY), looks(LIGHT_EVERY));
        let is_caught_eating =
            self.plan == Plan::Eat && foods.iter_many(self.dish).any(|(_, food, ..)| food.is_exposed);
        let out = looks_up.then(|| senses.passing_shadow(crawl.head).or_else(|| senses.beam(crawl.head))).flatten();
        let at = match out {
            Some(out) => crawl.head + out.reject_from_normalized(crawl.up).normalize_or(crawl.course) * BOLT,
            None if looks_round && senses.is_bright(crawl.head, crawl.up) => {
                senses.darkness(crawl.head, crawl.up, crawl.course)
            }
            None if is_caught_eating => crawl.head - crawl.course * BOLT,
            None => return false,
        };
        let seconds = at.distance(crawl.head) / ROACHES.roach.flee.speed;
        self.set_plan(Plan::Hide { at }, seconds * random.between([0.8, 1.2]));
        true
    }

    fn feeds(
        &mut self,
        senses: &Senses,
        random: &mut RandomStream,
        crawl: &Crawl,
        foods: &SpatialIndex<(Entity, Vec3)>,
    ) -> bool {
        let tuning = &ROACHES.roach;
        let looks =
            if self.plan == Plan::Roam { !self.time_left.is_running() } else { self.has_its_turn(senses, LIGHT_EVERY) };
        if !looks {
            return matches!(self.plan, Plan::Forage { .. } | Plan::Eat);
        }
        let near = foods.near(crawl.head, tuning.food_range).map(|&(dish, at)| (at.distance(crawl.head), dish, at));
        let is_within_bounds = |at: Vec3| self.home_radius.is_none_or(|radius| at.distance(self.home.head()) <= radius);
        let near = near.filter(|(distance, _, at)| *distance <= tuning.food_range && is_within_bounds(*at));
        let Some((distance, dish, at)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        self.dish = Some(dish);
        if distance <= tuning.eating_reach && senses.physics.in_sight(crawl.head, at + Vec3::Y * 0.05, None) {
            self.set_plan(Plan::Eat, 0.0);
        } else if self.plan != (Plan::Forage { at }) {
            self.set_plan(Plan::Forage { at }, distance / tuning.crawl.speed * 1.3 + random.between([0.5, 1.5]));
        } else if !self.time_left.is_running() {
            self.seek_another_way(senses, random, crawl, at);
        }
        true
    }

    /// Food that it should have reached by now is on a table. It flies there if it can, and otherwise tries from elsewhere.
    fn seek_another_way(&mut self, senses: &Senses, random: &mut RandomStream, crawl: &Crawl, food: Vec3) {
        let outside = crawl.head + level::heading(random.between([0.0, 360.0])) * 1.5;
        let (above, beside) = (food + Vec3::Y * 0.25, outside.with_y(food.y + 0.5));
        let is_clear = |from, to| senses.physics.in_sight(from, to, None);
        if is_clear(crawl.head, beside) && is_clear(beside, above) {
            self.footing = Footing::Aloft(Flight::new(crawl.head, crawl.up * 0.5, [Some(beside), Some(above)]));
            self.set_plan(Plan::Roam, 0.0);
        } else if let Footing::On(crawl) = &mut self.footing {
            crawl.veer(random.between([-180.0, 180.0]));
            self.set_plan(Plan::Roam, random.between(ROACHES.roach.detour_seconds));
        }
    }

    /// In bursts and pauses.
    fn roams(&mut self, random: &mut RandomStream) -> bool {
        let tuning = &ROACHES.roach;
        if self.plan != Plan::Roam || !self.time_left.is_running() {
            (self.plan, self.is_pausing) = (Plan::Roam, !self.is_pausing);
            self.time_left.0 =
                random.between(if self.is_pausing { tuning.pause_seconds } else { tuning.burst_seconds });
            if let (Footing::On(crawl), false) = (&mut self.footing, self.is_pausing) {
                crawl.veer(random.between([-tuning.whim, tuning.whim]));
            }
        }
        true
    }
}
