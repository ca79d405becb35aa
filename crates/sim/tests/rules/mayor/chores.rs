//! What the bot does on its own four legs.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{
    Kind,
    props::{self, ItemSort},
};
use whiskerwatt_sim::{
    Button, Choice, Deed, Order, PlayerInput, ThingKind, ThingState,
    town::{Stray, Town},
};

use super::{Mayor, SECOND};

#[derive(Clone, Copy)]
pub enum Chore {
    Forage,
    FillJars,
    Harvest,
    Hunt,
    Greet,
    SeeTheSights,
}

impl Chore {
    /// Sightseeing is no chore.
    pub const ALL: [Self; 5] = [Self::Forage, Self::FillJars, Self::Harvest, Self::Hunt, Self::Greet];
}

impl Mayor {
    fn tick(&self) -> u64 {
        self.bot.sim.tick()
    }

    /// A second's walk towards a goal, or less if it gets there. With `dot`, it shows that just ahead of itself.
    fn stride(&mut self, goal: Vec3, within: f32, pace: f32, dot: bool) {
        self.bot.leave();
        let (from, mut way) = (self.bot.at(), self.bot.sim.way(self.bot.at(), goal));
        way.push(goal.xz());
        for tick in 0..SECOND {
            let at = self.bot.at();
            if at.xz().distance(goal.xz()) < within && tick > 0 {
                return;
            }
            if way.len() > 1 && way[0].distance(at.xz()) < 0.35 {
                way.remove(0);
            }
            let is_stuck = pace > 0.0 && tick > 25 && at.distance(from) < 0.4;
            let ahead = (way[0] - at.xz()).normalize_or(Vec2::X);
            let swerve = Vec2::from_angle((self.tick() / SECOND % 5) as f32 - 2.0);
            let stick = if is_stuck { ahead.rotate(swerve) } else { ahead } * pace.min(0.99);
            let held = [(Button::Run, pace > 1.0), (Button::Jump, is_stuck && tick % 20 < 16), (Button::Zoom, dot)];
            let held = held.into_iter().filter_map(|(button, is_down)| is_down.then_some(button)).collect();
            let aim = dot.then(|| at + (ahead * 0.9).extend(-0.1).xzy());
            self.bot.tick(&PlayerInput { stick, held, aim, ..PlayerInput::default() });
        }
    }

    /// False if it is not there by a tick, or has got no nearer for a while.
    fn run_to(&mut self, goal: Vec3, within: f32, deadline: u64) -> bool {
        let mut last = (self.bot.at(), self.tick());
        while self.bot.at().xz().distance(goal.xz()) >= within {
            if self.bot.at().distance(last.0) > 3.0 {
                last = (self.bot.at(), self.tick());
            }
            if self.tick() > deadline.min(last.1 + 8 * SECOND) {
                return false;
            }
            self.stride(goal, within, 2.0, false);
        }
        true
    }

    /// A point well within the town's land, near another.
    fn gate_for(&self, at: Vec3) -> Vec3 {
        let (min, max) = self.bot.sim.level().town_land().next().unwrap().grown(-3.0).bounds();
        Vec3::new(at.x.clamp(min.x, max.x), at.y, at.z.clamp(min.z, max.z))
    }

    pub(super) fn come_home(&mut self) {
        while !self.run_to(self.gate_for(self.bot.at()), 2.5, self.tick() + 90 * SECOND) && !self.status().is_here {
            self.bot.choose(Choice::BackToCheckpoint);
            self.bot.choose(Choice::Do(Deed::Travel("home".into())));
            self.bot.wait(2.0);
        }
    }

    /// Leads the nearest drove home. False if none came of it.
    pub(super) fn herd(&mut self) -> bool {
        let (at, before) = (self.bot.at(), self.town().residents.len());
        let nearest = self.town().strays.values().min_by_key(|stray| stray.at.distance(at) as u32);
        let Some(drove) = nearest.map(|stray| stray.drove) else { return false };
        let members = |mayor: &Self| -> Vec<Vec3> {
            let all = mayor.town().strays.iter().filter(|(_, stray)| stray.drove == drove);
            all.map(|(number, stray)| mayor.bot.now.get(Stray::id(*number).as_str()).map_or(stray.at, |it| it.at))
                .collect()
        };
        let deadline = self.tick() + 200 * SECOND;
        let has_beds = |mayor: &Self| mayor.status().census.beds > mayor.town().residents.len();
        while self.tick() < deadline && has_beds(self) {
            let at = self.bot.at();
            let Some(last) = members(self).into_iter().max_by_key(|it| (it.distance(at) * 10.0) as u32) else { break };
            let (leading, is_raining) =
                (self.status().leading, self.bot.now.sky().unwrap().weather == level::Weather::Rain);
            let [close, far] = if is_raining { [2.8, 3.6] } else { [5.5, 7.0] };
            if leading.lured > 0 && last.distance(at) < far {
                self.bot.press(Button::Meow);
            }
            match last.distance(at) {
                gap if gap > far => self.stride(last, 2.0, 2.0, gap < 14.0),
                gap if gap > close && leading.lured > 0 => self.stride(last, 2.0, 1.0, true),
                gap if gap > close => self.stride(self.gate_for(at), 0.0, 0.3, true),
                _ => self.stride(self.gate_for(at), 0.0, if is_raining { 1.0 } else { 2.0 }, true),
            }
        }
        self.town().residents.len() > before
    }

    pub(super) fn do_chore(&mut self, chore: Chore, deadline: u64) {
        let mut tried = Vec::new();
        while self.tick() < deadline {
            let at = self.bot.at();
            let mut targets = self.targets(chore);
            targets.retain(|(id, _)| !tried.contains(id));
            let Some((id, place)) = targets.into_iter().min_by_key(|(_, it)| it.distance(at) as u32) else { return };
            tried.push(id.clone());
            let within = match chore {
                Chore::FillJars | Chore::SeeTheSights => 3.5,
                Chore::Hunt => 12.0,
                Chore::Harvest => 1.3,
                Chore::Forage | Chore::Greet => 0.6,
            };
            if self.run_to(place, within, deadline) {
                self.see_to(chore, &id);
            }
        }
    }

    fn targets(&self, chore: Chore) -> Vec<(String, Vec3)> {
        let (town, now, level) = (self.town(), &self.bot.now, self.bot.sim.level());
        let is_near = |at: Vec3, metres: f32| self.gate_for(at).distance(at) < metres;
        let piece = |number: &u32| (Town::piece_id(*number).to_string(), town.pieces[number].at);
        let awake = |wanted: &dyn Fn(&whiskerwatt_sim::ThingSnapshot) -> bool| {
            now.things.iter().filter(|it| wanted(it)).map(|it| (it.id.to_string(), it.at)).collect()
        };
        match chore {
            Chore::Forage => awake(&|it| {
                let pickup = level.thing(it.id.as_str()).and_then(|thing| thing.kind.get::<level::kinds::Pickup>());
                let is_material = pickup.is_some_and(|pickup| props::items()[&pickup.item].sort == ItemSort::Material);
                is_material && it.state == ThingState::WHOLE && is_near(it.at, 110.0)
            }),
            Chore::FillJars => town
                .pieces
                .iter()
                .filter(|(it, jar)| jar.kind.stores > 0 && town.fullness(**it) < 0.6)
                .map(|it| piece(it.0))
                .collect(),
            Chore::Harvest => {
                town.plantings.iter().filter(|(_, it)| it.growth() == 1.0).map(|it| piece(it.0)).collect()
            }
            Chore::Hunt => awake(&|it| {
                it.has::<whiskerwatt_sim::hunting::PreyStatus>()
                    && it.state == ThingState::GRAZE
                    && is_near(it.at, 60.0)
            }),
            Chore::Greet => awake(&|it| it.is(ThingKind::RESIDENT) && it.state == ThingState::SIT),
            Chore::SeeTheSights => {
                let finds = level.things.iter().filter(|it| matches!(it.kind, Kind::Find(_)) && is_near(it.at, 130.0));
                let is_due = |(index, find): &(usize, &level::Thing)| {
                    !self.bot.life().found.contains(&find.id)
                        || (*index as u64 + self.bot.life().now.day() + self.day.turns as u64).is_multiple_of(7)
                };
                finds.enumerate().filter(is_due).map(|(_, find)| (find.id.clone(), find.at)).collect()
            }
        }
    }

    fn see_to(&mut self, chore: Chore, id: &str) {
        match chore {
            Chore::Forage | Chore::Harvest | Chore::Greet => {
                self.bot.press(Button::Interact);
                self.bot.wait(if matches!(chore, Chore::Greet) { 3.0 } else { 0.3 });
            }
            Chore::FillJars => {
                let aim = self.bot.now.get(id).map(|jar| jar.middle);
                self.bot.tick(&PlayerInput {
                    held: [Button::Laser].into_iter().collect(),
                    aim,
                    ..PlayerInput::default()
                });
                self.bot.wait(0.6);
            }
            Chore::Hunt => {
                if let Some(catch) = self.bot.stalk(id).filter(|_| self.status().is_here) {
                    self.bot.choose(Order::Store(catch).into());
                }
            }
            Chore::SeeTheSights => {}
        }
    }
}
