//! When capers, dates and happenings are on offer.

use glam::Vec3;
use level::{Moment, stories::STORIES};
use serde_json::{Value, json};
use whiskerwatt_sim::{Deed, Sim, valley::EntryKind};

use crate::{
    bot::Bot,
    story_saves::{arranged, bond},
    toy_saves::carefree,
};

/// At Home, on the morning of a day.
pub fn on_day(day: u64, change: impl FnOnce(&mut Value)) -> Bot {
    carefree(Bot::of(
        Sim::load(&arranged(day, Vec3::new(7.0, 1.0, -26.0), |sections| change(&mut sections["life"]))).unwrap(),
    ))
}

#[test]
fn a_caper_opens_with_friendship_and_its_scenes_are_days_apart() {
    let is_open = |points: u32, scenes_done: usize, played_on: Option<u64>| {
        let bot = on_day(10, |life| {
            life["bonds"]["dabble"] = bond(json!({ "points": points }));
            life["stories"] = json!({ "capers": { "dabble": { "scenes_done": scenes_done, "played_on": played_on } } });
        });
        bot.life().open_scene("dabble", bot.sim.level()).is_some()
    };
    assert_eq!([is_open(11, 0, None), is_open(12, 0, None)], [false, true]);
    assert_eq!([is_open(40, 1, Some(9)), is_open(40, 1, Some(8)), is_open(40, 3, Some(1))], [false, true, false]);
}

#[test]
fn dates_are_days_apart_and_a_proposal_waits_for_a_season_of_them() {
    let courting = |dates: usize, since: u64, last: u64| {
        let mut bot = on_day(10, |life| {
            life["bonds"]["maypole"] = bond(json!({ "dates": dates, "courting_since": since, "dated_on": last }));
        });
        bot.talk_to("maypole");
        bot
    };
    assert_eq!([9, 7].map(|last| courting(1, last, last).is_offered(&Deed::Date)), [false, true]);
    let is_accepted = |since| {
        let mut bot = courting(2, since, 8);
        bot.answer(Deed::Propose);
        assert_eq!(bot.life().family.mate, None, "the wedding comes first");
        bot.life().family.engaged.is_some()
    };
    assert_eq!([4, 3].map(is_accepted), [false, true]);
}

#[test]
fn a_couple_of_the_last_release_is_still_one() {
    let mut bot = crate::friends::family_cat();
    bot.talk_to("maypole");
    assert!(
        bot.life().family.mate.as_deref() == Some("maypole")
            && !bot.is_offered(&Deed::Wed)
            && !bot.is_offered(&Deed::Date)
    );
}

#[test]
fn a_happening_comes_at_dawn_once_its_day_has_come_and_lapses_with_its_things_if_nobody_goes() {
    let first = STORIES.happenings.values().filter(|it| !it.kitten).min_by_key(|it| it.from_day).unwrap();
    let mut bot = on_day(first.from_day - 3, |_| {});
    let there = [(); 5].map(|()| {
        bot.sleep_at_home();
        bot.wait(1.1);
        (bot.life().happenings().any(|(_, it)| it.title == first.title), bot.sim.groups().has(&first.group))
    });
    assert_eq!(there, [false, true, true, true, false].map(|is_on| (is_on, is_on)));
    assert!(!bot.has_noted(EntryKind::Happened) && bot.life().now > Moment::on(first.from_day, 0.0));
}
