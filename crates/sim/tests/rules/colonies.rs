//! Skirmishes, reputation and patrols, on a small map.

use glam::Vec2;
use level::{TICK_RATE, kinds::Lesson};
use whiskerwatt_sim::{
    Button, Choice, Deed, PlayerInput, ThingState,
    fighting::FightEvent,
    herding::BestTimes,
    valley::{BrawlStatus, EntryKind, Life, ValleyEvent},
};

use crate::{
    bot::{Bot, meadow},
    friends::family_cat,
};

/// Two camps, with one territory between them to fight over.
fn borderland(player: &str, seed: u64) -> Bot {
    let land = |id: &str, x: i32, more: &str| {
        format!("{{ kind = 'territory', id = '{id}', name = '{id}', region = 'glade', at = [{x}, 0, 0], {more} }}")
    };
    let things = [
        player,
        &land("west", -50, "colony = 'reed'"),
        &land("middle", 0, ""),
        &land("east", 50, "colony = 'crag'"),
        "{ kind = 'camp', colony = 'reed', at = [-50, 0, 0] }, { kind = 'camp', colony = 'crag', at = [50, 0, 0] }",
        "{ kind = 'den', id = 'home', name = 'Home', home = true, at = [0, 0, 55] }",
    ];
    let mut bot = Bot::in_level(meadow("hour = 6.9, weather = 'clear'", &things), seed);
    bot.wait(5.0);
    bot
}

fn holder(bot: &Bot) -> Option<&str> {
    bot.life().colonies.holder(1, bot.sim.level())
}

const LONER: &str = "{ kind = 'player', at = [0, 0, 52] }";

#[test]
fn a_skirmish_moves_the_border_without_the_player() {
    let mut bot = borderland(LONER, 0);
    assert!(bot.life().colonies.skirmish.is_some() && bot.now.part::<BrawlStatus>().is_none());
    bot.rest("home", Deed::Nap);
    assert_eq!(holder(&bot), None);
    bot.rest("home", Deed::Nap);
    assert!(holder(&bot).is_some() && bot.life().colonies.skirmish.is_none());
}

#[test]
fn a_loner_may_watch_unharmed_and_takes_a_side_by_striking_a_cat() {
    let mut bot = borderland(LONER, 0);
    bot.go(|bot| bot.locate("middle"), 5.0);
    bot.wait(100.0);
    assert!(holder(&bot).is_some() && bot.now.player().health == Some(100.0) && !bot.has_noted(EntryKind::WonSkirmish));

    let mut bot = borderland(LONER, 0);
    bot.go(|bot| bot.locate("middle"), 10.0);
    let victim = bot.now.things.iter().find(|it| it.id.as_str().starts_with("reed#")).unwrap().middle;
    bot.tick(&PlayerInput { held: Button::Laser.into(), aim: Some(victim), ..PlayerInput::default() });
    bot.join_skirmish();
    let colonies = &bot.life().colonies;
    assert!(holder(&bot) == Some("crag") && colonies.reputation("crag") > 0 && colonies.reputation("reed") < 0);
}

fn times_asked(bot: &Bot) -> usize {
    bot.events.iter().filter(|event| event.get() == Some(&ValleyEvent::AskedToFight)).count()
}

#[test]
fn a_first_skirmish_asks_and_so_does_a_stray_shot_which_costs_nothing_if_the_player_steps_out() {
    let mut bot = borderland(LONER, 0);
    assert_eq!(times_asked(&bot), 0);
    bot.go(|bot| bot.locate("middle"), 10.0);
    assert_eq!(times_asked(&bot), 1);
    let victim = bot.now.things.iter().find(|it| it.id.as_str().starts_with("reed#")).unwrap().middle;
    bot.tick(&PlayerInput { held: Button::Laser.into(), aim: Some(victim), ..PlayerInput::default() });
    bot.wait(0.5);
    assert_eq!(times_asked(&bot), 2);
    bot.choose(Choice::Do(Deed::Watch));
    bot.wait(120.0);
    assert!(holder(&bot).is_some() && bot.now.player().health == Some(100.0));
    assert_eq!(["reed", "crag"].map(|colony| bot.life().colonies.reputation(colony)), [0; 2]);
}

#[test]
fn a_member_cannot_choose_the_other_side() {
    let mut bot = borderland("{ kind = 'player', at = [0, 0, 18], colony = 'crag' }", 0);
    let ally = |bot: &Bot| bot.now.part::<BrawlStatus>().and_then(|brawl| brawl.sides[brawl.ally?].clone());
    bot.choose(Choice::Do(Deed::Side("reed".into())));
    assert_eq!(ally(&bot).as_deref(), Some("crag"));
}

/// A loner who has joined Crag's side, in the middle of the field.
fn enlisted(seed: u64) -> Bot {
    let mut bot = borderland(LONER, seed);
    bot.go(|bot| bot.locate("middle"), 14.0);
    bot.choose(Choice::Do(Deed::Side("crag".into())));
    bot.go(|bot| bot.locate("middle"), 1.0);
    bot
}

#[test]
fn standing_still_and_mashing_buttons_loses_and_dodging_wins_the_winners_thanks() {
    let is_thanked = |bot: &Bot| {
        bot.events
            .iter()
            .any(|it| matches!(it.get(), Some(ValleyEvent::News { entry }) if entry.what == EntryKind::Thanked))
    };
    let mashed = (0..8).map(|seed| {
        let mut bot = borderland(LONER, seed);
        bot.go(|bot| bot.locate("middle"), 14.0);
        bot.choose(Choice::Do(Deed::Side("crag".into())));
        while bot.at().length() > 3.0 && !bot.is_attacked() {
            bot.hold(bot.towards(bot.locate("middle")), &[Button::Run]);
        }
        for tick in 0..200 * TICK_RATE {
            let mashed = [(Button::Swat, 0), (Button::Laser, 5)].into_iter().filter(|(_, beat)| tick % 10 == *beat);
            bot.hold(Vec2::ZERO, &mashed.map(|(button, _)| button).collect::<Vec<_>>());
            if holder(&bot).is_some() {
                break;
            }
        }
        (holder(&bot) == Some("crag"), is_thanked(&bot))
    });
    let fought = (0..8).map(|seed| {
        let mut bot = enlisted(seed);
        bot.join_skirmish();
        (holder(&bot) == Some("crag"), is_thanked(&bot))
    });
    assert_eq!([mashed.collect::<Vec<_>>(), fought.collect()], [[(false, false); 8], [(true, true); 8]]);
}

#[test]
fn in_a_battle_the_hints_are_of_swatting_dodging_and_blocking_and_never_of_prey() {
    let mut bot = borderland(&format!("{LONER}, {{ kind = 'prey', species = 'vole', at = [0, 0, 14] }}"), 0);
    let mut hints = Vec::new();
    bot.go(|bot| bot.locate("middle"), 14.0);
    bot.choose(Choice::Do(Deed::Side("crag".into())));
    bot.choose(Choice::Rules(whiskerwatt_sim::Rules { no_damage: true, ..Default::default() }));
    for _ in 0..38 * TICK_RATE {
        bot.hold(bot.towards(bot.locate("middle")), &[]);
        hints.extend(bot.now.part::<Lesson>().copied().filter(|hint| !hints.contains(hint)));
    }
    assert_eq!(hints[..3], [Lesson::Claws, Lesson::Dodge, Lesson::Guard], "{hints:?}");
    assert!(!hints.contains(&Lesson::Stalk));
}

#[test]
fn a_member_who_looks_on_from_afar_earns_nothing_and_may_still_use_a_den() {
    let mut bot = borderland(
        "{ kind = 'player', at = [0, 0, 40], colony = 'crag' }, { kind = 'den', id = 'den', name = 'Den', at = [0, 0, 40] }",
        2,
    );
    assert!(bot.now.has::<BrawlStatus>());
    bot.talk_to("den");
    bot.leave();
    bot.wait(190.0);
    assert!(holder(&bot).is_some() && bot.life().acorns == 0 && bot.life().colonies.reputation("crag") == 0);
}

#[test]
fn cats_that_were_beaten_stay_beaten_after_a_load() {
    let mut bot = family_cat();
    bot.wait(62.0);
    let skirmish = bot.life().colonies.skirmish.clone().unwrap();
    bot.go(|bot| bot.locate(&skirmish.territory), 25.0);
    let foes = |bot: &Bot| {
        bot.now
            .things
            .iter()
            .filter(|it| !it.is_friendly && it.id.as_str().contains("#scrapper"))
            .map(|it| it.middle)
            .collect::<Vec<_>>()
    };
    bot.go(|bot| bot.locate(&skirmish.territory), 11.0);
    let before = foes(&bot).len();
    while !bot.events.iter().any(|event| matches!(event.get(), Some(FightEvent::Beaten { .. }))) {
        bot.tick(&PlayerInput {
            held: Button::Laser.into(),
            aim: foes(&bot).first().copied(),
            ..PlayerInput::default()
        });
        bot.wait(0.2);
    }
    bot.save_and_load();
    bot.wait(1.1);
    assert!(foes(&bot).len() < before);
}

#[test]
fn a_beaten_player_wakes_in_the_den_and_the_ground_is_lost() {
    let mut bot = borderland("{ kind = 'player', at = [0, 0, 8], colony = 'crag', health = 1 }", 1);
    while bot.now.player().state != ThingState::DEAD {
        let foe = bot.now.things.iter().find(|it| it.id.as_str().starts_with("reed#")).unwrap().at;
        bot.hold(bot.towards(foe), &[]);
    }
    bot.wait(4.0);
    assert!(bot.at().distance(bot.locate("home")) < 1.0 && bot.now.player().health == Some(100.0));
    assert!(holder(&bot) == Some("reed") && bot.has_noted(EntryKind::Fainted));
}

#[test]
fn a_colony_sends_patrols_after_a_deserter_and_not_after_a_member() {
    let patrols = |deserts: bool| {
        let mut save = family_cat().sim.save().unwrap();
        let mut json = serde_json::to_value(&save.get::<Life>().unwrap().colonies).unwrap();
        json["reputation"]["crag"] = (-20).into();
        save.get_mut::<Life>().unwrap().colonies = serde_json::from_value(json).unwrap();
        let mut bot = Bot::of(whiskerwatt_sim::Sim::load(&save).unwrap());
        bot.talk_to("home");
        if deserts {
            bot.answer(Deed::Parting);
            bot.answer(Deed::LeaveColony);
        }
        bot.travel("crag_guest_bed");
        (0..8 * 30 * 60).any(|_| {
            bot.sim
                .step(&PlayerInput::default())
                .iter()
                .any(|it| matches!(it.event.get(), Some(ValleyEvent::News { entry: news }) if news.what == EntryKind::Patrol))
        })
    };
    assert_eq!([patrols(true), patrols(false)], [true, false]);
}

#[test]
fn a_founder_can_send_for_one_stray_for_each_field_that_has_been_herded() {
    let mut save = family_cat().sim.save().unwrap();
    save.get_mut::<Life>().unwrap().colonies.colony = Some(whiskerwatt_sim::valley::OWN_COLONY.into());
    *save.get_mut::<BestTimes>().unwrap() = serde_json::from_str(r#"{ "paddock": { "mouse": 900 } }"#).unwrap();
    let mut bot = Bot::of(whiskerwatt_sim::Sim::load(&save).unwrap());
    bot.talk_to("home");
    bot.answer(Deed::Strays);
    assert!(!bot.is_offered(&Deed::Strays));
    bot.wait(1.1);
    assert!(bot.locate("cat#stray0").distance(bot.locate("home")) < 7.0);
    bot.leave();
    bot.wait(30.0);
    let mut save = bot.sim.save().unwrap();
    save.get_mut::<Life>().unwrap().colonies.skirmish.as_mut().unwrap().sides[0] =
        whiskerwatt_sim::valley::OWN_COLONY.into();
    let mut bot = Bot::of(whiskerwatt_sim::Sim::load(&save).unwrap());
    bot.wait(30.0);
    bot.join_skirmish();
    assert!(
        bot.events.contains(&FightEvent::WindUp { source: "cat#stray0".into() }.into()),
        "it fights for the colony"
    );
}
