//! Talks, gifts, favours, trade, company and festivals.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{
    Source,
    named_cats::{self, Occasion, Task},
};
use whiskerwatt_sim::{
    Button, Deed, Id, PlayerInput, Save, Sim, ThingSnapshot, ThingState,
    hunting::HuntEvent,
    valley::{EntryKind, FestivalScore, ValleyEvent},
};

use crate::{
    bot::{Bot, meadow},
    play::CAT,
};

const HOME: &str = "{ kind = 'den', id = 'home', name = 'Home', home = true, at = [0, 0, -9] }";
const CAMP: &str = "{ kind = 'camp', colony = 'bramble', at = [0, 0, 12] }";
const GREEN: &str = "{ kind = 'find', id = 'festival_green', name = 'Green', remark = 'Mown.', at = [0, 0, 5] }";

/// A cat in Bramble's camp, with one of each item.
fn visitor(items: &[&str]) -> Bot {
    let hoard = items
        .iter()
        .map(|item| format!("{{ kind = 'find', name = 'Hoard', remark = '.', gives = '{item}', at = [0, 0, 0] }}"));
    let hoard: Vec<_> = hoard.collect();
    let things: Vec<_> = [CAT, HOME, CAMP].into_iter().chain(hoard.iter().map(String::as_str)).collect();
    Bot::in_level(meadow("hour = 11, weather = 'clear'", &things), 0)
}

fn points(bot: &Bot, cat: &str) -> u32 {
    bot.life().bonds[cat].points
}

#[test]
fn a_talk_and_a_gift_count_once_a_day_and_a_gift_counts_by_taste() {
    let nettle = &named_cats::all()["nettle"];
    let mut bot = visitor(&[&nettle.loves[0], &nettle.dislikes[0]]);
    bot.talk_to("nettle");
    bot.talk_to("nettle");
    assert_eq!(points(&bot, "nettle"), 2);
    bot.answer(Deed::Gifts);
    bot.answer(Deed::Give(nettle.loves[0].clone()));
    assert!(points(&bot, "nettle") == 8 && !bot.is_offered(&Deed::Gifts));
    bot.rest("home", Deed::Sleep);
    bot.talk_to("nettle");
    bot.answer(Deed::Gifts);
    bot.answer(Deed::Give(nettle.dislikes[0].clone()));
    assert_eq!((points(&bot, "nettle"), bot.life().bag.iter().count()), (8, 0));
}

#[test]
fn a_cat_that_is_spoken_to_nose_to_nose_backs_off_and_no_further_than_it_needs() {
    let mut bot = visitor(&[]);
    bot.go(|bot| bot.locate("nettle"), 0.5);
    bot.press(Button::Interact);
    bot.wait(3.0);
    assert_eq!(bot.now.get("nettle").unwrap().state, ThingState::TALK);
    assert!((0.8..1.1).contains(&bot.at().distance(bot.locate("nettle"))));
}

#[test]
fn the_clock_waits_while_a_line_is_read_and_runs_on_after_the_talk() {
    let mut bot = visitor(&[]);
    bot.talk_to("nettle");
    bot.wait(1.0);
    let began = bot.life().now;
    bot.wait(40.0);
    assert!(bot.now.speech().is_some() && bot.life().now == began);
    bot.leave();
    bot.wait(1.0);
    assert!(bot.life().now > began);
}

#[test]
fn a_cat_says_only_what_fits_and_all_of_that_before_it_repeats_itself() {
    let (mut bot, lines) = (visitor(&[]), &named_cats::all()["pudding"].lines);
    bot.talk_to("pudding");
    let is_so = |occasion: &Occasion| matches!(occasion, Occasion::Spring | Occasion::Stranger | Occasion::Loner);
    let fitting =
        lines.iter().filter(|line| line.when.iter().all(is_so) && line.knows.is_none() && line.remembers.is_none());
    let mut fitting: Vec<_> = fitting
        .map(|line| line.say.lines().next().unwrap().replace("%name%", bot.sim.progress().cat_name()).replace("* ", ""))
        .collect();
    let mut heard: Vec<_> = fitting.iter().map(|_| bot.talk_to("pudding").remove(0).text).collect();
    fitting.sort();
    heard.sort();
    assert!(heard == fitting && heard.len() < lines.len() / 2, "{heard:#?}");
}

#[test]
fn a_favour_is_thanked_for_when_it_is_done_and_not_before() {
    let mut bramble = named_cats::all().iter().filter(|(_, cat)| cat.colony.as_deref() == Some("bramble"));
    let wants = |(id, cat): (&'static String, &'static named_cats::NamedCat)| match &cat.favours[0].task {
        Task::Bring { bring, count } => Some((id.as_str(), vec![bring.as_str(); *count as usize], &cat.favours[0])),
        _ => None,
    };
    let (cat, items, favour) = bramble.find_map(wants).unwrap();
    for (has, done) in [(&items[..], 1), (&items[1..], 0)] {
        let mut bot = visitor(has);
        bot.talk_to(cat);
        let acorns = bot.life().acorns;
        bot.answer(Deed::Hear);
        bot.answer(Deed::Favour);
        assert_eq!(bot.life().favours().count(), 1);
        bot.answer(Deed::Hear);
        assert_eq!(
            (bot.life().bonds[cat].favours_done, bot.life().acorns - acorns),
            (done, favour.acorns * done as u32)
        );
    }
}

#[test]
fn what_a_leader_has_asked_for_passes_the_test_when_it_is_given_and_is_otherwise_a_gift() {
    let reed = "{ kind = 'camp', colony = 'reed', at = [0, 0, 12] }";
    let trout = "{ kind = 'find', name = 'Hoard', remark = '.', gives = 'trout', at = [0, 0, 0] }";
    let outcomes = [true, false].map(|has_asked| {
        let mut bot = Bot::in_level(meadow("hour = 11, weather = 'clear'", &[CAT, HOME, reed, trout]), 0);
        bot.talk_to("minnow");
        has_asked.then(|| bot.answer(Deed::Join));
        bot.answer(Deed::Gifts);
        bot.answer(Deed::Give("trout".into()));
        (bot.life().colonies.colony.is_some(), bot.life().bonds["minnow"].gifted_on.is_some())
    });
    assert_eq!(outcomes, [(true, false), (false, true)]);
}

#[test]
fn a_trader_buys_anything_and_sells_only_for_enough_acorns() {
    let mut bot = visitor(&["blue_glass"]);
    bot.talk_to("tuppence");
    bot.answer(Deed::Wares);
    bot.answer(Deed::Buy("comfrey".into()));
    assert_eq!((bot.life().bag.count("comfrey"), bot.life().acorns), (0, 3));
    bot.answer(Deed::Back);
    bot.answer(Deed::Sales);
    bot.answer(Deed::Sell("blue_glass".into()));
    bot.answer(Deed::Back);
    bot.answer(Deed::Wares);
    bot.answer(Deed::Buy("comfrey".into()));
    assert_eq!((bot.life().bag.count("comfrey"), bot.life().bag.count("blue_glass"), bot.life().acorns), (1, 0, 7));
}

#[test]
fn the_larder_is_built_second_and_keeps_things() {
    let mut bot = visitor(&["vole"; 6]);
    bot.talk_to("home");
    bot.answer(Deed::Build);
    assert!(!bot.is_offered(&Deed::Stores));
    bot.answer(Deed::Build);
    bot.answer(Deed::Build);
    assert!(bot.life().acorns == 0 && !bot.sim.progress().has("den_nursery"));
    bot.answer(Deed::Stores);
    bot.answer(Deed::Store("vole".into()));
    assert_eq!([bot.life().larder.count("vole"), bot.life().bag.count("vole")], [1, 5]);
}

/// The life of the released save, which has a friend, a mate and a kitten.
pub fn family_cat() -> Bot {
    Bot::of(
        Sim::load(&Save::from_source(&Source::new("save", include_str!("../saves/format-3.json"))).unwrap()).unwrap(),
    )
}

#[test]
fn a_stranger_will_not_come_along_and_a_friend_does_and_runs_down_prey() {
    let mut bot = visitor(&[]);
    bot.talk_to("burdock");
    bot.answer(Deed::Follow);
    assert!(!bot.life().bonds["burdock"].follows);

    let mut bot = family_cat();
    bot.talk_to("maypole");
    bot.answer(Deed::Follow);
    let catches = |bot: &Bot| bot.life().statistics.of(whiskerwatt_sim::valley::Statistic::Catches);
    let before = catches(&bot);
    for _ in 0..12 {
        let on_foot = |it: &&ThingSnapshot| it.state == ThingState::GRAZE && it.id.as_str().starts_with("rabbit");
        if let Some(at) =
            bot.now.things.iter().filter(on_foot).map(|it| it.at).min_by_key(|at| at.distance(bot.at()) as u32)
        {
            bot.go(|_| at, 13.0);
            (0..700).for_each(|_| bot.hold(bot.towards(at), &[Button::Crouch]));
            bot.press(Button::Meow);
        }
        bot.wait(3.0);
    }
    assert!(catches(&bot) > before && !bot.events.contains(&HuntEvent::Pounce { source: Id::player() }.into()));
    assert!(bot.locate("maypole").distance(bot.at()) < 8.0);
}

#[test]
fn a_kitten_chases_the_dot_while_it_shows() {
    let mut bot = family_cat();
    bot.go_to("kitten.1");
    let spot = bot.sim.level().terrain.as_ref().unwrap().ground(bot.at().xz() + Vec2::new(-1.5, 1.5));
    (0..240).for_each(|_| {
        bot.tick(&PlayerInput { held: Button::Zoom.into(), aim: Some(spot - Vec3::Y * 0.02), ..PlayerInput::default() })
    });
    assert!(bot.now.get("kitten.1").unwrap().state == ThingState::CHASE && bot.locate("kitten.1").distance(spot) < 1.5);
    bot.wait(0.1);
    assert_ne!(bot.now.get("kitten.1").unwrap().state, ThingState::CHASE);
}

fn play_game(bot: &mut Bot, tries: bool) {
    bot.talk_to("maypole");
    bot.answer(Deed::Play);
    play_on(bot, tries);
}

/// Plays the day's game to its end, by running at what appears or away from snowballs, or else by standing at the edge.
pub fn play_on(bot: &mut Bot, tries: bool) {
    for tick in 0.. {
        let Some(score) = bot.now.part::<FestivalScore>() else { break };
        let tokens =
            bot.now.things.iter().filter(|it| ["blossom", "lantern_ring", "shy_pumpkin"].contains(&it.kind.name()));
        let circling = score.ring.0 + level::heading(tick as f32 * 1.2) * 2.0;
        let goal =
            tokens.min_by_key(|it| (it.at.y * 10.0 + it.at.distance(bot.at())) as u32).map_or(circling, |it| it.at);
        let down = if tick % 10 == 0 && goal.distance(bot.at()) < 0.9 { Button::Swat } else { Button::Run };
        bot.hold(if tries { bot.towards(goal) } else { Vec2::ZERO }, &[down]);
    }
    bot.wait(1.0);
    assert!(!bot.listen().is_empty(), "the host gives the result");
}

fn on_the_green(day: u32, hour: f32) -> Bot {
    Bot::in_level(meadow(&format!("day = {day}, hour = {hour}, weather = 'clear'"), &[CAT, GREEN]), 1)
}

fn wins_festival(day: u32, tries: bool) -> bool {
    let mut bot = on_the_green(day, 12.0);
    play_game(&mut bot, tries);
    bot.has_noted(EntryKind::WonFestival)
}

#[test]
fn a_festival_has_one_prize_even_for_a_game_that_runs_past_midnight() {
    let mut bot = on_the_green(14, 21.5);
    (0..2).for_each(|_| play_game(&mut bot, true));
    assert_eq!((bot.life().now.festival(), bot.life().bag.count("blue_glass")), (None, 1));
}

#[test]
fn the_host_has_no_word_for_a_cat_that_has_run_off() {
    let mut bot = on_the_green(7, 12.0);
    bot.talk_to("maypole");
    bot.answer(Deed::Play);
    bot.go(|_| Vec3::new(48.0, 0.0, -48.0), 1.0);
    assert!(bot.now.part::<FestivalScore>().is_none() && bot.now.speech().is_none());
}

#[test]
fn a_journey_that_begins_in_water_is_no_swim() {
    let pond = "{ kind = 'water', at = [30, 0.4, 30], size = [12, 0.8, 12] }";
    let mut bot = Bot::in_level(meadow("hour = 11", &[CAT, HOME, pond]), 0);
    bot.go_to("home");
    bot.go(|_| Vec3::new(30.0, 0.0, 22.0), 1.0);
    (0..3 * level::TICK_RATE).for_each(|_| bot.hold(Vec2::Y, &[]));
    let swum = bot.life().skills.practice(whiskerwatt_sim::Skill::Swimming);
    bot.travel("home");
    assert!(swum > 0 && bot.at().z < 0.0);
    assert_eq!(bot.life().skills.practice(whiskerwatt_sim::Skill::Swimming), swum);
}

#[test]
fn a_cat_that_sleeps_until_the_festival_wakes_to_the_news_of_it_and_not_to_the_night_s() {
    let mut bot = Bot::in_level(meadow("day = 6, hour = 20", &[CAT, HOME, GREEN]), 1);
    bot.rest("home", Deed::Sleep);
    let news = bot.events.iter().filter_map(|event| {
        if let Some(ValleyEvent::News { entry: news }) = event.get() { Some(news.what) } else { None }
    });
    assert_eq!(news.collect::<Vec<_>>(), [EntryKind::Festival]);
    bot.talk_to("home");
    assert!(!bot.is_offered(&Deed::Sleep), "one press too many does not sleep through it");
}

#[test]
fn a_morning_s_laze_lasts_until_bedtime_and_none_is_offered_where_a_nap_would_do() {
    let mut bot = Bot::in_level(meadow("hour = 7", &[CAT, HOME]), 1);
    bot.rest("home", Deed::Laze);
    assert_eq!((bot.life().now.day(), bot.life().now.hour() as u32), (0, 17));
    let mut bot = Bot::in_level(meadow("hour = 15", &[CAT, HOME]), 1);
    bot.talk_to("home");
    assert!(bot.is_offered(&Deed::Nap) && !bot.is_offered(&Deed::Laze));
}

#[test]
fn each_season_s_festival_has_a_game_that_is_won_by_playing_it() {
    assert_eq!([7, 14, 21, 28].map(|day| [wins_festival(day, true), wins_festival(day, false)]), [[true, false]; 4]);
    let mut bot = Bot::in_level(meadow("day = 6", &[CAT, GREEN]), 1);
    bot.talk_to("maypole");
    assert!(!bot.is_offered(&Deed::Play));
}

#[test]
fn a_festival_has_a_new_garment_for_each_of_three_years() {
    let (mut bot, game) =
        (on_the_green(14, 12.0), &whiskerwatt_sim::valley::VALLEY.festivals.games[&level::Season::Summer]);
    play_game(&mut bot, true);
    assert_eq!(game.garments.iter().map(|it| bot.sim.progress().has(it)).collect::<Vec<_>>(), [true, false, false]);
    let all = whiskerwatt_sim::valley::VALLEY.festivals.games.values().flat_map(|game| &game.garments);
    let all: std::collections::BTreeSet<_> = all.filter(|it| level::wardrobe::WARDROBE.garment(it).is_some()).collect();
    assert_eq!(all.len(), 12);
}

#[test]
fn a_cat_has_its_say_about_a_sort_of_gift_once_and_does_not_repeat_it_the_next_day() {
    let gift = &named_cats::all()["nettle"].loves[0];
    let mut bot = visitor(&[gift, gift]);
    let speakers = [(); 2].map(|()| {
        bot.talk_to("nettle");
        bot.answer(Deed::Gifts);
        let reply = bot.answer(Deed::Give(gift.clone())).remove(0);
        bot.rest("home", Deed::Sleep);
        named_cats::all()["nettle"].replies[&named_cats::Reply::Loved][0].ends_with(&reply.text)
    });
    assert_eq!(speakers, [true, false]);
}
