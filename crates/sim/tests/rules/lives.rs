//! Whole lives in the valley, with only a player's inputs.

use glam::Vec3Swizzles;
use level::{named_cats, props};
use whiskerwatt_sim::{
    Button, Choice, Deed, GameEvent, HealthEvent, Skill, ThingEvent, ThingState,
    valley::{Age, EntryKind, OWN_COLONY, Statistic},
};

use crate::{bot::Bot, roaming::random_commands};

impl Bot {
    /// The thing in the bag that a cat would like best.
    fn present_for(&self, cat: &str) -> Option<String> {
        let cat = &named_cats::all()[cat];
        let have = self.life().bag.iter().map(|(item, _)| item).filter(|item| !cat.dislikes.contains(item));
        have.max_by_key(|item| (cat.loves.contains(item), cat.likes.contains(item))).cloned()
    }

    /// A day's talk and gift.
    pub fn call_on(&mut self, cat: &str) {
        if self.present_for(cat).is_none() {
            self.hunt();
        }
        self.talk_to(cat);
        if let Some(gift) = self.present_for(cat).filter(|_| self.is_offered(&Deed::Gifts)) {
            self.answer(Deed::Gifts);
            self.answer(Deed::Give(gift));
        }
    }

    pub fn sleep_at_home(&mut self) {
        self.travel("home");
        self.rest("home", Deed::Sleep);
    }

    pub fn name_kittens(&mut self) {
        while let Some(index) = self.life().family.unnamed() {
            self.choose(Choice::Do(Deed::NameKitten(["Zoë", "{1}", "../x", "Dot"][index].into())));
        }
    }

    /// Explores until there are acorns enough for it, and for the two upgrades before it.
    pub fn build_nursery(&mut self) {
        self.leave();
        while self.life().acorns < 38 {
            let finds = self.sim.level().things.iter().filter(|it| matches!(it.kind, level::Kind::Find(_)));
            let unfound = finds.filter(|it| !self.life().found.contains(&it.id));
            let nearest = unfound.min_by_key(|it| it.at.distance(self.at()) as u32).unwrap().id.clone();
            self.go_to(&nearest);
        }
        self.travel("home");
        self.talk_to("home");
        (0..3).for_each(|_| _ = self.answer(Deed::Build));
    }
}

#[test]
fn a_cat_hunts_joins_a_colony_wins_a_skirmish_courts_and_raises_a_kitten_who_carries_on() {
    let mut bot = Bot::in_valley(3);
    bot.choose(Choice::Name("Volta".into()));
    bot.go_to("home");
    bot.hunt();
    let hunger = bot.life().hunger;
    bot.choose(Choice::Do(Deed::Eat(bot.life().in_mouth.clone().unwrap())));
    assert!(bot.life().hunger < hunger);

    bot.call_on("maypole");
    bot.talk_to("gneiss");
    bot.answer(Deed::Join);
    bot.answer(Deed::Join);
    assert_eq!(bot.life().colonies.colony, None, "the test comes first");
    bot.leave();
    bot.go_to("eagle_perch");
    bot.talk_to("gneiss");
    bot.answer(Deed::Join);
    assert_eq!(bot.life().colonies.colony.as_deref(), Some("crag"));
    bot.leave();
    bot.go_to("crag_guest_bed");

    for _ in 0..3 {
        if !bot.has_noted(EntryKind::WonSkirmish) {
            bot.travel("crag_guest_bed");
            bot.rest("crag_guest_bed", Deed::Sleep);
            bot.wait(31.0);
            bot.join_skirmish();
        }
    }
    assert!(bot.life().statistics.of(Statistic::Victories) == 1 && bot.life().colonies.reputation("crag") > 15);
    bot.save_and_load();

    while bot.life().family.mate.is_none() {
        assert!(bot.life().now.day() < 24);
        bot.sleep_at_home();
        bot.call_on("maypole");
        if bot.is_offered(&Deed::Propose) {
            bot.answer(Deed::Propose);
        } else if let Some(outing) = [Deed::Date, Deed::Wed].into_iter().find(|deed| bot.is_offered(deed)) {
            bot.answer(outing);
            bot.go_out_with("maypole");
        }
    }
    assert!(bot.life().bonds["maypole"].dates == 2 && bot.life().friendship("maypole") >= 4);

    let day_of = |what| bot.life().journal.iter().find(|entry| entry.what == what).unwrap().day;
    assert!(day_of(EntryKind::Proposed) >= day_of(EntryKind::Dated) + 7, "courtship takes a season");
    bot.talk_to("maypole");
    bot.answer(Deed::Litter);
    assert_eq!(bot.life().family.due, None, "there is no nursery yet");
    bot.build_nursery();
    bot.talk_to("maypole");
    bot.answer(Deed::Litter);
    assert!(bot.life().family.kittens.is_empty() && bot.life().family.due.is_some());
    bot.sleep_at_home();
    bot.talk_to("maypole");
    bot.name_kittens();
    bot.wait(1.0);
    bot.save_and_load();

    let mut ages = Vec::new();
    while ages.last() != Some(&Age::Grown) {
        let meal = bot.life().bag.iter().find(|(item, _)| props::items()[*item].sort == props::ItemSort::Prey);
        let meal = meal.map(|(item, _)| item.clone()).unwrap_or_else(|| bot.hunt());
        bot.talk_to("kitten.1");
        ages.push(bot.life().family.kittens[0].age(bot.life().now));
        assert!(!bot.is_offered(&Deed::Lessons), "a kitten eats before it learns");
        assert_eq!(bot.is_offered(&Deed::Heirs), ages.last() == Some(&Age::Grown));
        bot.answer(Deed::Gifts);
        bot.answer(Deed::Give(meal));
        if bot.is_offered(&Deed::Lessons) {
            bot.answer(Deed::Lessons);
            bot.answer(Deed::Teach(Skill::Swimming));
        }
        bot.sleep_at_home();
    }
    ages.dedup();
    assert_eq!(ages, [Age::Newborn, Age::Playful, Age::Apprentice, Age::Grown]);

    let (coat, found) = (bot.life().family.kittens[0].look().coat, bot.life().found.clone());
    bot.talk_to("kitten.1");
    bot.answer(Deed::Heirs);
    bot.answer(Deed::CarryOn);
    bot.press(Button::Interact);
    assert_eq!(bot.now.speech(), None, "the heir does not talk to the kitten that it was");
    bot.save_and_load();
    assert_eq!(
        (bot.sim.progress().name.as_str(), &bot.sim.progress().look.coat, &bot.life().found),
        ("Zoë", &coat, &found)
    );
    assert!(bot.life().skills.level(Skill::Swimming) >= 2 && bot.life().skills.practice(Skill::Hunting) == 0);
    assert!(bot.life().family.spark.is_some(), "the first of a litter has one");
    assert!(bot.talk_to("cat#parent")[0].text.starts_with("Volta"));
    bot.talk_to("maypole");
    assert!(!bot.is_offered(&Deed::Date) && !bot.is_offered(&Deed::Litter), "Maypole is family");
    assert!(bot.sim.save().unwrap().to_json().len() < 40_000);
}

#[test]
fn a_loner_founds_a_colony_recruits_a_friend_and_wins_land_for_it() {
    let mut bot = Bot::in_valley(4);
    bot.talk_to("home");
    assert!(!bot.is_offered(&Deed::Found), "it takes friends");
    while bot.life().friendship("maypole") < 3 || bot.life().friendship("dabble") < 2 {
        assert!(bot.life().now.day() < 10);
        bot.call_on("maypole");
        if bot.life().friendship("dabble") < 2 {
            bot.call_on("dabble");
        }
        bot.sleep_at_home();
    }
    bot.talk_to("home");
    bot.answer(Deed::Found);
    bot.talk_to("maypole");
    bot.answer(Deed::Recruit);
    bot.answer(Deed::Follow);
    assert_eq!(bot.life().colony_of("maypole"), Some(OWN_COLONY));

    let held = |bot: &Bot| bot.life().colonies.held_by(OWN_COLONY, bot.sim.level()).count();
    for _ in 0..4 {
        if !bot.has_noted(EntryKind::WonSkirmish) {
            bot.sleep_at_home();
            bot.wait(31.0);
            bot.join_skirmish();
        }
    }
    assert!(held(&bot) >= 2 && !bot.has_noted(EntryKind::Joined));
    assert!(bot.events.iter().any(
        |it| matches!(it.get(), Some(HealthEvent::Damage { source: Some(source), .. }) if source.as_str() == "maypole")
    ));
    bot.talk_to("gneiss");
    assert!(!bot.is_offered(&Deed::Join), "one answer does not disband it");
}

#[test]
fn a_cat_that_only_wanders_survives_three_days() {
    let mut bot = Bot::in_valley(5);
    let (end, mut furthest) = (bot.life().now.after_hours(72.0), 0.0_f32);
    let mut whims = random_commands(5).map(|it| it.stick).filter(|it| it.length() > 0.5).step_by(97);
    while bot.life().now < end {
        // It keeps clear of the mill, in which time stands still.
        let away = (bot.at() - bot.locate("mill_door")).xz();
        let stick = if away.length() < 30.0 { away } else { whims.next().unwrap() }.normalize();
        for _ in 0..300 {
            let command = whiskerwatt_sim::PlayerInput { stick, held: Button::Run.into(), ..Default::default() };
            bot.events.extend(bot.sim.step(&command).into_iter().map(|timed| timed.event));
        }
        bot.wait(0.05);
        if bot.now.sky().is_none() {
            bot.choose(Choice::Chapter("valley".into()));
        }
        furthest = furthest.max(bot.at().length());
    }
    let is_a_fall = |event: &&GameEvent| matches!((event.get(), event.get()), (Some(HealthEvent::Died { target }), _) | (_, Some(ThingEvent::Returned { target })) if target.is_player());
    assert_eq!(bot.events.iter().find(is_a_fall), None);
    assert!(furthest > 150.0 && bot.life().hunger == 100.0 && bot.now.player().state != ThingState::DEAD);
}
