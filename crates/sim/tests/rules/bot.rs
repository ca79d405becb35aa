//! A player of the valley. It sees what the screen and the map show, and has only a player's inputs.

use std::path::Path;

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Level, Source, TICK_RATE};
use whiskerwatt_sim::{
    Button, Buttons, Choice, Deed, GameEvent, Id, PlayerInput, Save, Sim, Snapshot, Start, ThingEvent, ThingSnapshot,
    ThingState,
    fighting::FighterStatus,
    hunting::{HuntEvent, PreyStatus, Stalking},
    talk::Speech,
    valley::{BrawlStatus, EntryKind, Life},
};

pub struct Bot {
    pub sim: Sim,
    pub now: Snapshot,
    pub events: Vec<GameEvent>,
}

fn buttons(down: &[Button]) -> Buttons {
    down.iter().copied().collect()
}

/// A flat living level, 120 m across, with these things on it.
pub fn meadow(calendar: &str, things: &[&str]) -> Level {
    let ground = "{ kind = 'terrain', at = [0, 0, 0], size = [120, 0.01, 120] }";
    let text = format!("format = 1\ncalendar = {{ {calendar} }}\nthings = [{ground}, {}]", things.join(",\n"));
    Level::from_source(&Source::new("test", text), Path::new("")).unwrap()
}

/// The same, but it stands in for the valley, and so can be saved.
pub fn saved_meadow(calendar: &str, things: &[&str]) -> Level {
    let mut level = meadow(calendar, things);
    level.built_in = Some("valley".into());
    level
}

impl Bot {
    pub fn of(sim: Sim) -> Self {
        Self { now: sim.snapshot(), sim, events: Vec::new() }
    }

    pub fn in_level(level: Level, seed: u64) -> Self {
        Self::of(Sim::new(level, Start { seed, new_game: false }))
    }

    pub fn in_valley(seed: u64) -> Self {
        Self::in_level(Level::built_in("valley").unwrap(), seed)
    }

    pub fn life(&self) -> &Life {
        self.sim.life()
    }

    pub fn at(&self) -> Vec3 {
        self.now.player().at
    }

    pub fn locate(&self, id: &str) -> Vec3 {
        self.now.get(id).map_or_else(|| self.sim.level().thing(id).unwrap().at, |thing| thing.at)
    }

    pub fn has_noted(&self, what: EntryKind) -> bool {
        self.life().journal.iter().any(|entry| entry.what == what)
    }

    pub fn tick(&mut self, command: &PlayerInput) {
        self.events.extend(self.sim.step(command).into_iter().map(|timed| timed.event));
        self.now = self.sim.snapshot();
    }

    pub fn hold(&mut self, stick: Vec2, down: &[Button]) {
        self.tick(&PlayerInput { stick, held: buttons(down), ..PlayerInput::default() });
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds * TICK_RATE as f32) as u32).for_each(|_| self.hold(Vec2::ZERO, &[]));
    }

    pub fn press(&mut self, button: Button) {
        self.hold(Vec2::ZERO, &[]);
        self.hold(Vec2::ZERO, &[button]);
    }

    pub fn choose(&mut self, choice: Choice) {
        self.tick(&PlayerInput { choice: Some(choice), ..PlayerInput::default() });
    }

    /// Goes on from its own save, with changes to the sections.
    pub fn edit(&mut self, change: impl FnOnce(&mut serde_json::Value)) {
        let mut json: serde_json::Value = serde_json::from_str(&self.sim.save().unwrap().to_json()).unwrap();
        change(&mut json["sections"]);
        let save = Save::from_source(&Source::new("save", json.to_string())).unwrap();
        *self = Self::of(Sim::load_in(Level::clone(self.sim.level()), &save));
        self.wait(0.1);
    }

    pub fn zap(&mut self, at: Vec3) {
        self.hold(Vec2::ZERO, &[]);
        self.tick(&PlayerInput { held: Button::Laser.into(), aim: Some(at), ..PlayerInput::default() });
        self.wait(0.6);
    }

    pub fn show_dot(&mut self, at: Vec3, seconds: u32) {
        let input = PlayerInput { held: Button::Zoom.into(), aim: Some(at), ..PlayerInput::default() };
        (0..seconds * TICK_RATE).for_each(|_| self.tick(&input));
    }

    /// Through the text of a save.
    pub fn save_and_load(&mut self) {
        let json = self.sim.save().unwrap().to_json();
        self.sim = Sim::load(&Save::from_source(&Source::new("save", json)).unwrap()).unwrap();
        self.now = self.sim.snapshot();
    }

    pub fn towards(&self, point: Vec3) -> Vec2 {
        (point - self.at()).xz().normalize_or_zero()
    }

    /// Runs until `goal` is within some metres, or there is a talk, and fights whoever attacks on the way.
    #[track_caller]
    pub fn go(&mut self, goal: impl Fn(&Self) -> Vec3, within: f32) {
        let (mut lately, mut is_circling) = (self.at(), false);
        for second in 1..=240 {
            // Round a corner of the way that is on top of something, such as a stepping stone.
            if second % 4 == 0 {
                is_circling = std::mem::replace(&mut lately, self.at()).distance(self.at()) < 2.0 && second > 4;
            }
            let (mut way, from) =
                (if is_circling { Vec::new() } else { self.sim.way(self.at(), goal(self)) }, self.at());
            way.push(goal(self).xz());
            for tick in 0..TICK_RATE {
                if goal(self).xz().distance(self.at().xz()) < within || self.now.speech().is_some() {
                    return;
                }
                if self.is_attacked() {
                    self.fight(true);
                }
                if way.len() > 1 && way[0].distance(self.at().xz()) < 0.3 {
                    way.remove(0);
                }
                let is_stuck = tick > 40 && self.at().distance(from) < 0.5;
                let stick = (way[0] - self.at().xz()).normalize_or_zero();
                self.hold(
                    if is_stuck { stick.perp() } else { stick },
                    &[if is_stuck { Button::Jump } else { Button::Run }],
                );
            }
        }
        panic!("stuck at {} on the way to {}", self.at(), goal(self));
    }

    #[track_caller]
    pub fn go_to(&mut self, id: &str) {
        self.go(|bot| bot.locate(id), 3.0);
    }

    /// Returns every line up to the first answers.
    #[track_caller]
    pub fn talk_to(&mut self, id: &str) -> Vec<Speech> {
        for attempt in 0..40 {
            self.leave();
            self.go(|bot| bot.locate(id), if attempt == 0 { 1.0 } else { 0.35 });
            (0..12).for_each(|_| self.hold(self.towards(self.locate(id)) * 0.1, &[]));
            self.press(Button::Interact);
            let used = self.events.iter().rfind(|event| matches!(event.get(), Some(ThingEvent::Used { .. })));
            if self.now.speech().is_some()
                && used == Some(&ThingEvent::Used { source: Id::player(), target: id.into() }.into())
            {
                return self.listen();
            }
            self.leave();
            (0..20).for_each(|_| self.hold(level::heading(attempt as f32 * 100.0).xz(), &[]));
        }
        panic!("cannot talk to {id}, who is {:?}", self.now.get(id).map(|it| (it.state, it.at)));
    }

    pub fn listen(&mut self) -> Vec<Speech> {
        let mut heard = Vec::new();
        while let Some(speech) = self.now.speech().cloned() {
            heard.push(speech);
            if !heard[heard.len() - 1].answers.is_empty() {
                break;
            }
            self.choose(Choice::Continue);
        }
        heard
    }

    pub fn is_offered(&self, deed: &Deed) -> bool {
        self.now.speech().is_some_and(|speech| speech.deeds.contains(deed))
    }

    /// Picks an answer from the card, as the menu does.
    #[track_caller]
    pub fn answer(&mut self, deed: Deed) -> Vec<Speech> {
        let offers = self.now.speech().map(|speech| speech.deeds.clone()).unwrap_or_default();
        let index = offers.iter().position(|offer| *offer == deed);
        self.choose(Choice::Answer(index.unwrap_or_else(|| panic!("{deed:?} is not among {offers:?}"))));
        self.listen()
    }

    pub fn leave(&mut self) {
        if self.now.speech().is_some() {
            self.choose(Choice::Leave);
        }
    }

    pub fn travel(&mut self, den: &str) {
        self.leave();
        self.choose(Choice::Do(Deed::Travel(den.into())));
    }

    /// By the den that it knows nearest to a place, if that saves much.
    pub fn set_out_for(&mut self, id: &str) {
        let (goal, level) = (self.locate(id), self.sim.level());
        let dens = level.things.iter().filter(|thing| matches!(thing.kind, level::Kind::Den(_)));
        let Some(den) = dens.min_by_key(|den| den.at.distance(goal) as u32).cloned() else { return };
        match den.at.distance(goal) + 50.0 < self.at().distance(goal) {
            true if self.life().knows_way_to(&den) => self.travel(&den.id),
            true if den.at.distance(goal) < 70.0 => self.go_to(&den.id),
            _ => {}
        }
    }

    /// `Nap`, or `Sleep`, for which it naps until bedtime.
    #[track_caller]
    pub fn rest(&mut self, den: &str, deed: Deed) {
        self.talk_to(den);
        while !self.is_offered(&deed) {
            self.answer(Deed::Nap);
            self.talk_to(den);
        }
        self.answer(deed);
    }

    /// Creeps while the prey's head is down, wiggles, and pounces. Returns the catch.
    pub fn stalk(&mut self, id: &str) -> Option<String> {
        for _ in 0..40 * TICK_RATE {
            let stalking = self.now.part::<Stalking>().unwrap().clone();
            let prey = self
                .now
                .get(id)
                .filter(|it| matches!(it.state, ThingState::GRAZE | ThingState::WARY | ThingState::WANDER))?;
            if stalking.is_in_range && stalking.wiggle >= 1.0 {
                let before = self.events.len();
                self.hold(Vec2::ZERO, &[Button::Crouch, Button::Jump]);
                self.wait(0.7);
                let catch = |event: &GameEvent| {
                    if let Some(HuntEvent::Caught { item, .. }) = event.get() { Some(item.clone()) } else { None }
                };
                return self.events[before..].iter().find_map(catch);
            }
            let freezes = stalking.mark.is_some()
                || prey.state == ThingState::WARY
                || prey.part::<PreyStatus>().map(|it| it.alertness) > Some(0.3);
            self.hold(if freezes { Vec2::ZERO } else { self.towards(prey.at) }, &[Button::Crouch]);
        }
        None
    }

    /// Hunts what is on dry land nearby, until something is caught.
    #[track_caller]
    pub fn hunt(&mut self) -> String {
        let mut tried = Vec::new();
        self.leave();
        for _ in 0..60 {
            let is_fair_game = |it: &&ThingSnapshot| {
                it.state == ThingState::GRAZE && !it.id.as_str().starts_with("trout") && !tried.contains(&it.id)
            };
            let nearest =
                self.now.things.iter().filter(is_fair_game).min_by_key(|it| it.at.distance(self.at()) as u32).cloned();
            let Some(prey) = nearest else {
                self.wait(2.0);
                continue;
            };
            tried.push(prey.id.clone());
            self.go(|_| prey.at, 13.0);
            if let Some(catch) = self.stalk(prey.id.as_str()) {
                return catch;
            }
        }
        panic!("caught nothing round {}", self.at());
    }

    pub fn is_attacked(&self) -> bool {
        self.now.things.iter().any(|it| it.target.as_ref().is_some_and(|target| target.is_player()))
    }

    /// With paws alone, until no foe is left or the cat is beaten. It sees a wind-up a third of a second late.
    pub fn fight(&mut self, dodges: bool) {
        for tick in 0..180 * TICK_RATE {
            let is_foe = |it: &&ThingSnapshot| it.target.is_some() && !it.is_friendly;
            let foes: Vec<_> = self.now.things.iter().filter(is_foe).collect();
            let Some(nearest) = foes.iter().min_by_key(|it| (it.at.distance(self.at()) * 100.0) as u32) else { return };
            let is_coming = |it: &&&ThingSnapshot| {
                it.part::<FighterStatus>()
                    .and_then(|it| it.telegraph)
                    .is_some_and(|tell| tell.wound > 0.65 && it.at.distance(self.at()) < tell.reach + 0.6)
            };
            let tap = |button| if tick % 12 == 0 { vec![button] } else { Vec::new() };
            let (stick, down) = match foes.iter().find(is_coming).filter(|_| dodges) {
                Some(foe) => (
                    level::heading(foe.facing + 90.0).xz(),
                    if tick % 2 == 0 { vec![Button::Dodge] } else { Vec::new() },
                ),
                None if nearest.at.distance(self.at()) < 0.8 => (self.towards(nearest.at) * 0.2, tap(Button::Swat)),
                None => (self.towards(nearest.at), vec![Button::Run]),
            };
            self.hold(stick, &down);
            if self.now.player().state == ThingState::DEAD {
                return;
            }
        }
    }

    /// Goes to the skirmish that has been called, and sees it through.
    pub fn join_skirmish(&mut self) {
        let Some(skirmish) = self.life().colonies.skirmish.clone() else { return };
        self.leave();
        self.go(|bot| bot.locate(&skirmish.territory), 7.0);
        for _ in 0..30 {
            self.wait(0.5);
            self.fight(true);
            if self.now.part::<BrawlStatus>().is_none() {
                return self.wait(4.0);
            }
        }
    }
}
