//! A bot that lives three years and two generations, with a player's inputs, and reports what was new each day.
//!
//! It plays a season at a time. Each leg goes on from the save of the last, in `target/tmp/years/`, and writes all that
//! the bot was told beside it.

use std::{
    collections::BTreeMap,
    fmt::Write,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use level::{Source, named_cats, props, stories::STORIES};
use whiskerwatt_sim::{
    Button, Choice, Deed, Save, Sim, Skill,
    errands::ErrandEvent,
    talk::{TalkEvent, TalkStage},
    valley::{Age, EntryKind, Kitten},
};

use crate::{
    bot::Bot,
    friends::play_on,
    story_scripts::{CAPERS, SCENES},
    toy_saves::carefree,
};

const SEASON: u64 = 7;
const YEAR: u64 = 4 * SEASON;
/// Whom each generation courts, and the day from which the first hands on.
const SWEETHEARTS: [&str; 2] = ["maypole", "dabble"];
const HANDS_ON: u64 = 40;

impl Bot {
    /// A bot that gets stuck goes home, as a player would.
    fn attempt(&mut self, what: &str, doing: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| doing(self))).is_err() {
            println!("day {}: gave up on {what}", self.life().now.day() + 1);
            self.travel("home");
            self.wait(2.0);
        }
        self.leave();
    }

    fn see_to_the_board(&mut self) {
        self.go(|bot| bot.locate("home_board"), 2.0);
        let is_easy = |kind: &str| ["gather", "wake", "escort", "photo", "scout", "taunt", "hat"].contains(&kind);
        let (notices, done) = (&self.errands().notices, &self.errands().done);
        let wanted = notices.iter().filter(|(_, it)| is_easy(&it.kind)).min_by_key(|(_, it)| done.get(&it.kind));
        let is_worth_it = |kind| !done.contains_key(kind) || self.life().now.day().is_multiple_of(4);
        let Some(number) = wanted.filter(|(_, it)| is_worth_it(&it.kind)).map(|(number, _)| *number) else { return };
        self.choose(Choice::Do(Deed::TakeErrand(number)));
        self.attempt("an errand", |bot| {
            for _ in 0..5 {
                bot.errands().notices.get(&number).cloned().into_iter().for_each(|notice| _ = bot.try_errand(&notice));
            }
        });
        self.choose(Choice::Do(Deed::GiveUpErrand(number)));
    }

    fn see_what_is_up(&mut self, id: &str) {
        let group = &STORIES.happenings[id].group;
        self.set_out_for(group);
        self.go(|bot| bot.locate(group), 0.6);
        self.press(Button::Interact);
        self.wait(0.05);
        if self.sim.talk_stage() != TalkStage::Over {
            self.act_out(SCENES, id);
        }
    }

    fn court(&mut self, cat: &str) {
        self.set_out_for(cat);
        self.call_on(cat);
        self.name_kittens();
        if self.is_offered(&Deed::Propose) {
            self.answer(Deed::Propose);
        } else if let Some(outing) = [Deed::Date, Deed::Wed].into_iter().find(|deed| self.is_offered(deed)) {
            self.answer(outing);
        } else if self.is_offered(&Deed::Litter) && self.life().family.kittens.is_empty() {
            if !self.sim.progress().has("den_nursery") {
                self.build_nursery();
                self.talk_to(cat);
            }
            self.answer(Deed::Litter);
        }
        if self.life().outing_with(cat).is_some() {
            self.go_out_with(cat);
        }
    }

    fn raise_the_eldest(&mut self) {
        let meal = self.life().bag.iter().find(|(item, _)| props::items()[*item].sort == props::ItemSort::Prey);
        let meal = meal.map(|(item, _)| item.clone()).unwrap_or_else(|| self.hunt());
        self.talk_to(&Kitten::id(0));
        for [list, deed] in [[Deed::Gifts, Deed::Give(meal)], [Deed::Lessons, Deed::Teach(Skill::Hunting)]] {
            if self.is_offered(&list) {
                self.answer(list);
                self.answer(deed);
            }
        }
        if self.is_offered(&Deed::Heirs) && self.life().family.ancestors.is_empty() && self.life().now.day() >= HANDS_ON
        {
            self.answer(Deed::Heirs);
            self.answer(Deed::CarryOn);
        }
    }

    fn help(&mut self, cat: &str) {
        self.set_out_for(cat);
        self.call_on(cat);
        let Some(scene) = self.life().open_scene(cat, self.sim.level()) else { return };
        if !self.life().caper_of(cat).is_arranged {
            self.answer(Deed::Caper);
        }
        self.keep_appointment(cat, scene);
        self.choose(Choice::Do(Deed::Caper));
        self.act_out(CAPERS, &format!("{cat}-{}", self.life().caper_of(cat).scenes_done + 1));
    }

    /// It keeps up with a few cats at a time, and those who are ready for it first.
    fn friends_for_today(&self) -> Vec<&'static str> {
        let (life, mut cats) = (self.life(), Vec::from_iter(named_cats::all().iter()));
        cats.retain(|(cat, _)| life.caper_of(cat).scenes_done < 3);
        cats.sort_by_key(|(_, about)| {
            about.colony.as_deref().map(|colony| colony != "reed").zip(about.colony.as_ref())
        });
        let mut cats: Vec<_> = cats.into_iter().take(5).map(|(cat, _)| cat.as_str()).collect();
        let turn = life.now.day() as usize % cats.len().max(1);
        cats.rotate_left(turn);
        cats.sort_by_key(|cat| life.open_scene(cat, self.sim.level()).is_none());
        cats.into_iter().take(3).collect()
    }

    fn live_a_day(&mut self) {
        let today = self.life().now.day();
        let is_early = |bot: &Self, hour: f32| bot.life().now.day() == today && bot.life().now.hour() < hour;
        let eldest = self.life().family.kittens.first().map(|kitten| kitten.age(self.life().now));
        if eldest.is_some_and(|age| age < Age::Grown || today >= HANDS_ON && self.life().family.ancestors.is_empty()) {
            self.attempt("a kitten", Self::raise_the_eldest);
        }
        self.attempt("the board", Self::see_to_the_board);
        if self.life().now.festival().is_some() {
            self.attempt("the festival", |bot| {
                bot.go_to("festival_green");
                while bot.life().now.hour() < 8.5 {
                    bot.wait(1.0);
                }
                bot.talk_to("maypole");
                bot.answer(Deed::Play);
                play_on(bot, true);
            });
        }
        for id in self.life().happenings().map(|(id, _)| id).collect::<Vec<_>>() {
            self.attempt(id, |bot| bot.see_what_is_up(id));
        }
        if self.life().family.kittens.is_empty() {
            let sweetheart = SWEETHEARTS[self.life().family.ancestors.len()];
            let is_free = |cat: &&str| self.life().partner_of(cat).is_none() && !self.life().family.is_kin(cat);
            let others = named_cats::all().iter().filter(|(_, it)| it.romance.is_some()).map(|(cat, _)| cat.as_str());
            let courted = others.clone().filter(|cat| self.life().bond(cat).is_some_and(|bond| bond.dates > 0));
            let cat = courted.chain([sweetheart]).chain(others.rev()).find(is_free).unwrap();
            self.attempt(cat, |bot| bot.court(cat));
        }
        for cat in self.friends_for_today() {
            if is_early(self, 19.0) {
                self.attempt(cat, |bot| bot.help(cat));
            }
        }
        self.attempt("bed", Self::sleep_at_home);
    }

    /// Adds what has now happened for the first time. Meeting cats and finding places do not count, and an errand, a
    /// newcomer or a neighbour's litter counts only as the first of its sort.
    fn note_firsts(&self, today: u64, days: &mut BTreeMap<String, u64>) {
        use EntryKind::*;
        self.errands().done.keys().for_each(|kind| _ = days.entry(format!("Errand {kind}")).or_insert(today));
        for entry in &self.life().journal {
            let about = match entry.what {
                PlayedScene | EndedCaper | Dated | GotPerk | PairedOff => entry.names[..2].join(", "),
                Grew => entry.names[1].clone(),
                Happened | WonFestival | FirstCatch => entry.names[0].clone(),
                Proposed | Wed | Born | GrewUp | CarriedOn | Arrived | TheirKittens => String::new(),
                _ => continue,
            };
            days.entry(format!("{:?} {about}", entry.what)).or_insert(entry.day);
        }
    }

    fn write_down_the_day(&mut self, diary: &mut String) {
        for event in std::mem::take(&mut self.events) {
            let (speaker, text) = match (event.get(), event.get()) {
                (Some(TalkEvent::Said { speech }), _) => (speech.speaker.clone(), &speech.text),
                (_, Some(ErrandEvent::ErrandDone { source, text, .. })) => (Some(source.to_string()), text),
                _ => continue,
            };
            let line = format!("{}: {text}\n", speaker.unwrap_or_default());
            // A card says its last line again after each answer.
            if !diary.ends_with(&line) {
                diary.push_str(&line);
            }
        }
        writeln!(diary, "\nDay {}", self.life().now.day() + 1).unwrap();
        for notice in self.errands().notices.values() {
            writeln!(diary, "notice from {}: {}", notice.asker, notice.plea(self.life(), self.sim.level())).unwrap();
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn no_three_days_of_the_first_two_years_lack_something_new() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("years");
    std::fs::create_dir_all(&folder).unwrap();
    let (mut bot, mut days) = (carefree(Bot::in_valley(1)), BTreeMap::<String, u64>::new());
    bot.go_to("home");
    for leg in 1..=3 * YEAR / SEASON {
        let [save, firsts, talks] = ["json", "firsts", "txt"].map(|ending| folder.join(format!("{leg}.{ending}")));
        if !save.exists() {
            let mut diary = String::new();
            while bot.life().now.day() < leg * SEASON {
                let today = bot.life().now.day();
                bot.live_a_day();
                bot.write_down_the_day(&mut diary);
                bot.note_firsts(today, &mut days);
            }
            std::fs::write(talks, diary).unwrap();
            std::fs::write(&firsts, serde_json::to_string(&days).unwrap()).unwrap();
            std::fs::write(&save, bot.sim.save().unwrap().to_json()).unwrap();
        }
        days = serde_json::from_str(&std::fs::read_to_string(firsts).unwrap()).unwrap();
        bot = carefree(Bot::of(Sim::load(&Save::from_source(&Source::read(&save).unwrap()).unwrap()).unwrap()));
    }

    let mut firsts = BTreeMap::<_, Vec<_>>::new();
    days.into_iter().for_each(|(what, day)| firsts.entry(day).or_default().push(what));
    firsts.iter().for_each(|(day, what)| println!("day {}: {}", day + 1, what.join("; ")));
    let dull: Vec<_> = (0..2 * YEAR - 2).filter(|day| firsts.range(*day..day + 3).next().is_none()).collect();
    assert_eq!((dull, bot.life().family.ancestors.len()), (Vec::new(), 1));
}
