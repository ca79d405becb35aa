//! The notice board.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use level::{Kind, TICK_RATE, named_cats, wardrobe::Look};
use serde_json::json;
use whiskerwatt_sim::{
    Button, Choice, Deed, ThingState,
    errands::{ERRANDS, Errands, Notice},
    reference,
};

use crate::{
    bot::{Bot, saved_meadow},
    play::CAT,
    story_saves::bond,
    toy_saves::carefree,
};

const GROUNDS: [&str; 23] = [
    CAT,
    "{ kind = 'notice_board', id = 'board', at = [0, 0, 1] }",
    "{ kind = 'camp', colony = 'reed', at = [-45, 0, 45] }",
    "{ kind = 'den', id = 'home', name = 'Home', home = true, at = [0, 0, -9] }",
    "{ kind = 'camp', colony = 'bramble', at = [0, 0, 14] }",
    "{ kind = 'territory', id = 'ours', at = [0, 0, 14], name = 'Ours', region = 'glade', colony = 'bramble' }",
    "{ kind = 'territory', id = 'theirs', at = [-30, 0, 14], name = 'Theirs', region = 'glade' }",
    "{ kind = 'find', id = 'stump', name = 'The Stump', remark = '.', at = [30, 0, 14] }",
    "{ kind = 'find', id = 'gong', name = 'The Gong', remark = '.', at = [12, 0, -12], toy = { with = ['struck'], clue = '.', done = '.' } }",
    "{ kind = 'sensor', id = 'struck', senses = 'laser', at = [12, 0.5, -12] }",
    "{ kind = 'nap_spot', id = 'cushion', name = 'The Cushion', clue = '.', remark = '.', at = [-8, 0, -4] }",
    "{ kind = 'patch', at = [8, 0, 0], item = 'yarrow', count = 4, radius = 2 }",
    "{ kind = 'prey', at = [20, 0, -30], species = 'vole' }",
    "{ kind = 'prey', at = [30, 0, -25], species = 'vole' }",
    "{ kind = 'water', id = 'pond', at = [-30, 0.4, -30], size = [12, 0.8, 12] }",
    "{ kind = 'block', at = [45, 2.7, -5], size = [6, 1, 14], tilt = 28 }",
    "{ kind = 'animal', id = 'hen', species = 'hen', at = [-12, 0, -14] }",
    "{ kind = 'animal', id = 'duckling', species = 'duckling', at = [-13, 0, -14] }",
    "{ kind = 'block', at = [-4, 0.6, -20], size = [3, 1.2, 0.3] }",
    "{ kind = 'loose', id = 'pot', prop = 'flower_pot', at = [-4, 1.2, -20] }",
    "{ kind = 'loose', id = 'jug', prop = 'flower_pot', at = [-5, 1.2, -20] }",
    "{ kind = 'chimera', id = 'steed', parts = ['roach_legs'], at = [20, 0, 8] }",
    "{ kind = 'drip', id = 'shower', at = [6, 1, 8], size = [1, 2, 1] }",
];

fn at_the_board(calendar: &str) -> Bot {
    let mut bot = carefree(Bot::in_level(saved_meadow(calendar, &GROUNDS), 0));
    bot.wait(1.1);
    bot
}

impl Bot {
    pub fn errands(&self) -> &Errands {
        self.sim.saved()
    }

    fn zap_cat(&mut self, cat: &str) {
        self.go(|bot| bot.locate(cat), 1.5);
        self.zap(self.locate(cat) + Vec3::Y * 0.25);
    }

    /// One go at an errand that needs no ground of a special sort. False for any other.
    pub fn try_errand(&mut self, notice: &Notice) -> bool {
        let (subject, asker) = (notice.subject.as_deref().unwrap_or_default(), notice.asker.as_str());
        match notice.kind.as_str() {
            "gather" if notice.progress(self.life()) == notice.times => self.go(|bot| bot.locate(asker), 1.5),
            "gather" => {
                let is_wanted = |it: &&level::Thing| matches!(&it.kind, Kind::Pickup(pickup) if pickup.item == subject);
                let growing = self.sim.level().things.iter().filter(is_wanted);
                let growing =
                    growing.filter(|it| self.sim.describe(&it.id).is_some_and(|it| it.state == ThingState::WHOLE));
                let nearest = growing.map(|it| it.at).min_by_key(|at| at.distance(self.at()) as u32).unwrap();
                self.go(|_| nearest, 0.3);
                self.press(Button::Interact);
            }
            "hunt" => _ = self.hunt(),
            "wake" => self.zap_cat(subject),
            "escort" => {
                self.go(|bot| bot.locate(asker), 1.5);
                self.go_to(subject);
                self.wait(8.0);
            }
            "photo" => {
                self.go_to(subject);
                let photo = json!({ "photograph": { "from": self.at(), "towards": self.at() + Vec3::Z, "field_of_view": [80, 58] } });
                self.choose(Choice::Do(serde_json::from_value(photo).unwrap()));
            }
            "serenade" => {
                self.go_to(subject);
                self.press(Button::Meow);
                self.wait(1.5);
            }
            "lantern" => {
                self.go_to(subject);
                self.press(Button::Flashlight);
                self.wait(5.5);
                self.press(Button::Flashlight);
            }
            "scout" => {
                self.go(|bot| bot.locate(subject), 7.0);
                (0..5 * TICK_RATE).for_each(|_| self.hold(Vec2::ZERO, &[Button::Crouch]));
            }
            "taunt" => {
                self.go(|bot| bot.locate(subject), 7.0);
                self.zap(self.at() + Vec3::new(0.0, 5.0, 2.0));
            }
            "hat" => {
                self.choose(Choice::Wear(Look { hat: Some("beret".into()), ..self.sim.progress().look.clone() }));
                self.go(|bot| bot.locate(asker), 1.0);
                self.wait(2.2);
            }
            "tag" => {
                let mut cats: Vec<_> = named_cats::all().keys().filter(|cat| self.now.get(cat).is_some()).collect();
                cats.sort_by_key(|cat| self.locate(cat).distance(self.at()) as u32);
                for cat in cats.into_iter().take(notice.times as usize) {
                    self.go(|bot| bot.locate(cat), 0.6);
                    self.hold(self.towards(self.locate(cat)) * 0.2, &[Button::Swat]);
                    self.wait(0.6);
                }
            }
            _ => return false,
        }
        self.wait(0.1);
        true
    }

    fn try_errand_in_the_grounds(&mut self, kind: &str) {
        match kind {
            "fluff" => {
                self.go(|bot| bot.locate("shower"), 0.2);
                self.wait(0.5);
                self.zap_cat("nettle");
            }
            "smash" => {
                self.go(|_| Vec3::new(-4.5, 0.0, -17.0), 0.3);
                ["pot", "jug"].into_iter().for_each(|pot| self.zap(self.locate(pot) + Vec3::Y * 0.1));
                self.wait(2.0);
            }
            "dot" => {
                self.go(|_| Vec3::new(-10.0, 0.0, -9.0), 0.3);
                for bird in ["hen", "duckling"] {
                    self.show_dot(self.locate(bird).with_y(0.0) + Vec3::Z * 0.7, 2);
                }
            }
            "nap" => {
                self.go(|bot| bot.locate("cushion"), 0.5);
                self.wait(8.0);
            }
            "swim" => {
                self.go(|bot| bot.locate("pond"), 8.0);
                (0..20 * TICK_RATE).for_each(|_| self.hold(self.towards(self.locate("pond")), &[]));
            }
            "lookout" => {
                self.go(|_| Vec3::new(45.0, 0.0, -14.0), 0.5);
                (0..9 * TICK_RATE)
                    .for_each(|_| self.hold(if self.at().y < 5.4 { Vec2::Y } else { Vec2::ZERO }, &[Button::Run]));
            }
            "toy" => self.zap(self.locate("struck")),
            "ride" => {
                self.go(|bot| bot.locate("steed"), 1.0);
                self.press(Button::Interact);
                self.go_to("stump");
            }
            other => panic!("the bot does not know `{other}`"),
        }
    }
}

/// The town's tests have those that need one.
#[test]
fn every_kind_of_errand_is_finished_by_doing_it_and_none_by_standing_about() {
    let kinds: Vec<_> = ERRANDS.kinds.iter().filter(|(_, kind)| !kind.in_town).collect();
    assert!(kinds.len() >= 15);
    let unfinished = kinds.into_iter().filter(|(name, kind)| {
        use whiskerwatt_sim::errands::Subject::*;
        let subject = match kind.subject {
            Nothing => None,
            Herb => Some("yarrow"),
            Prey => Some("vole"),
            Asker => Some("pudding"),
            Cat => Some("nettle"),
            Place => Some("stump"),
            Toy => Some("gong"),
            NapSpot => Some("cushion"),
            Border => Some("theirs"),
        };
        let times = if ["smash", "dot", "gather", "tag"].contains(&name.as_str()) { 2 } else { 1 };
        let is_by_night = ["serenade", "lantern"].contains(&name.as_str());
        let mut bot = at_the_board(if is_by_night { "hour = 22, weather = 'clear'" } else { "hour = 9, weather = 'clear'" });
        let notice = json!({ "kind": name, "asker": "pudding", "subject": subject, "times": times, "is_taken": true, "tally": [] });
        bot.edit(|sections| {
            sections["errands"] = json!({ "last_number": 1, "notices": { "1": notice } });
            sections["life"]["bonds"]["pudding"] = bond(json!({}));
        });
        bot.wait(5.0);
        assert!(bot.errands().done.is_empty(), "{name}");
        for _ in 0..4 {
            let Some(notice) = bot.errands().notices.get(&1).cloned() else { break };
            if !bot.try_errand(&notice) {
                bot.try_errand_in_the_grounds(name);
            }
        }
        !bot.errands().done.contains_key(*name) || bot.life().acorns < kind.acorns || bot.life().bonds["pudding"].follows
    });
    assert_eq!(unfinished.map(|(name, _)| name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn an_errand_waits_only_for_an_event_that_there_is() {
    let events = reference().events;
    for (name, kind) in ERRANDS.kinds.iter().filter(|(_, kind)| !kind.on.is_empty()) {
        let wanted = kind.on["event"].as_str().unwrap().replace('_', "");
        let event = events.iter().find(|event| event.variant.to_lowercase() == wanted);
        assert!(
            event.is_some_and(|event| kind
                .on
                .keys()
                .all(|field| field == "event" || event.fields.contains(&field.as_str()))),
            "{name}"
        );
    }
}

#[test]
fn one_is_taken_on_only_at_a_board_and_outlasts_the_dawn_that_replaces_the_rest_until_it_is_given_up() {
    let mut bot = at_the_board("hour = 18, weather = 'clear'");
    let numbers = |bot: &Bot| bot.errands().notices.keys().copied().collect::<Vec<_>>();
    assert_eq!(numbers(&bot), [1, 2, 3]);
    bot.choose(Choice::Do(Deed::TakeErrand(2)));
    bot.go_to("home");
    bot.choose(Choice::Do(Deed::TakeErrand(1)));
    bot.rest("home", Deed::Sleep);
    bot.edit(|_| {});
    assert_eq!(numbers(&bot), [2, 4, 5, 6]);
    let acorns = bot.life().acorns;
    bot.choose(Choice::Do(Deed::GiveUpErrand(2)));
    assert_eq!((numbers(&bot), bot.life().acorns), (vec![4, 5, 6], acorns));
}

#[test]
fn a_week_of_the_valley_s_notices_is_in_cats_own_words_and_never_repeats_or_asks_for_what_the_cat_lacks() {
    let mut bot = carefree(Bot::in_valley(2));
    let (mut pleas, mut kinds) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..7 {
        bot.sleep_at_home();
        for notice in bot.errands().notices.values() {
            let (plea, task) = (notice.plea(bot.life(), bot.sim.level()), notice.task(bot.life(), bot.sim.level()));
            assert!(plea != task && !plea.contains(['{', '%']) && !plea.contains("  "), "{plea}");
            assert!(!notice.about().in_town && notice.kind != "ride", "{task}");
            kinds.insert(notice.kind.clone());
            assert!(pleas.insert(plea), "{task}");
        }
    }
    assert!(pleas.len() == 21 && kinds.len() >= 14, "{kinds:?}");
}
