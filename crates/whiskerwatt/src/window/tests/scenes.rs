//! The pages that come up in play: a shop, a favour, sleep, a skirmish's sides and Ninja's entrance.

use bevy::{
    input::ButtonState,
    prelude::{KeyCode::*, *},
};
use game::{Game, Screen};
use level::named_cats::Task;
use sim::{
    Choice, Sim,
    boss::BossFight,
    script::BookPage,
    town::TownMenu,
    valley::{BrawlStatus, Life, SavedSpot},
};
use ui::{Book, Request};
use view::{Act, Staging};

use super::{Rig, layout::FAMILY};

impl Rig {
    /// Has the cat stand just before something, facing it.
    fn beside(&mut self, id: &str, metres: f32, change: impl FnOnce(&mut Life)) -> &mut Self {
        let mut save = self.game().sim().save().unwrap();
        change(save.get_mut().unwrap());
        let at = Sim::load(&save).map(Game::new).unwrap().locate(id).unwrap();
        save.set(Some(SavedSpot { at: at + vec3(0.0, 0.3, -metres), facing: 0.0 }));
        self.0.insert_resource(Game::new(Sim::load(&save).unwrap()));
        self.wait(0.3, 30.0)
    }

    /// Goes on until there are answers to give.
    fn hear_out(&mut self) -> &mut Self {
        while self.game().now().speech().unwrap().answers.is_empty() {
            self.keys(&[KeyE]);
        }
        self.wait(4.0, 10.0)
    }

    fn act(&self) -> Option<Act> {
        self.0.world().resource::<Staging>().act
    }
}

fn family_cat() -> Rig {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.load(FAMILY);
    rig
}

#[test]
fn a_shop_says_what_a_thing_does_how_many_there_are_and_what_is_too_dear() {
    let mut rig = family_cat();
    let full_bag = level::props::items().iter().filter(|(_, it)| it.sort.goes_in_the_bag()).map(|(name, _)| (name, 9));
    let full_bag = serde_json::to_value(std::collections::BTreeMap::from_iter(full_bag)).unwrap();
    rig.beside("mica", 0.8, |life| (life.bag, life.acorns) = (serde_json::from_value(full_bag).unwrap(), 1));
    rig.keys(&[KeyE]).hear_out().touch("Buy").hear_out().keys(&[F9]).try_sizes("You have 9");
    let world = rig.0.world_mut();
    let texts: Vec<_> = world.query::<&Text>().iter(world).map(|text| text.0.clone()).collect();
    assert!(
        texts.iter().any(|it| it.contains("acorns short")) && texts.iter().any(|it| it.contains("Heals")),
        "{texts:?}"
    );
    rig.touch("Never mind").hear_out().touch("Sell").hear_out().keys(&[F9]).try_sizes("×9").assert_all_fitted();
    assert!(rig.touch("Vole").shows("×8"));
    rig.touch("Leave").0.world_mut().resource_mut::<ui::Book>().page = sim::script::BookPage::Bag;
    rig.keys(&[F9]).wait(0.2, 30.0).open(Screen::Book).try_sizes("Journal").assert_all_fitted();
}

#[test]
fn the_journal_has_a_favour_s_giver_clue_and_reward_once_it_is_taken_on() {
    let mut rig = family_cat();
    for cat in ["mica", "haddock"] {
        rig.beside(cat, 0.8, |_| {}).keys(&[KeyE]).hear_out().touch("Offer a paw").hear_out();
        assert!(rig.shows("Not just now"));
        rig.keys(&[Enter, Escape]);
    }
    rig.0.world_mut().resource_mut::<Book>().page = BookPage::Journal;
    let reward = format!("{} acorns", level::named_cats::all()["mica"].favours[0].acorns);
    let world = rig.keys(&[Tab]).try_sizes("Errands").0.world_mut();
    let mut texts = world.query::<(Entity, &Text)>();
    let parent = |entity: &Entity| world.get::<ChildOf>(*entity).map(ChildOf::parent);
    let can_be_picked = |text| std::iter::successors(Some(text), parent).any(|it| world.get::<Button>(it).is_some());
    let line = texts.iter(world).find(|(it, text)| text.0.contains("Mica") && can_be_picked(*it)).unwrap().1.0.clone();
    assert!(world.query::<&Text>().iter(world).any(|text| text.0.starts_with(&reward)));
    let tracked = |rig: &Rig| rig.game().sim().life().tracked.clone().unwrap();
    assert_eq!([tracked(&rig), tracked(rig.touch(&line))], ["haddock", "mica"]);
    rig.assert_all_fitted();
}

#[test]
fn the_prompt_names_the_cat_that_would_be_talked_to() {
    let mut rig = family_cat();
    assert!(rig.beside("mica", 0.8, |_| {}).shows("Talk to") && rig.shows("Mica"));
    assert!(!rig.beside("home", 0.0, |_| {}).shows("Talk to"));
}

#[test]
fn a_favour_sends_the_cat_back_once_it_is_done() {
    let mut rig = family_cat();
    rig.beside("mica", 0.8, |life| life.bag = default()).keys(&[KeyE]).hear_out().touch("Offer a paw").hear_out();
    let is_sent_back = |rig: &mut Rig| (0..30).any(|_| rig.wait(1.0, 4.0).shows("Go back to Mica"));
    assert!(!is_sent_back(rig.keys(&[Enter, Escape])));
    let Task::Bring { bring, .. } = &level::named_cats::all()["mica"].favours[0].task else { unreachable!() };
    let bag = serde_json::from_value(serde_json::json!({ bring: 9 })).unwrap();
    assert!(is_sent_back(rig.beside("home", 3.0, |life| life.bag = bag)));
}

#[test]
fn a_friend_who_has_moved_to_the_town_is_listed_with_its_residents() {
    let is_listed = [true, false].map(|has_moved| {
        let mut rig = family_cat();
        rig.beside("mica", 0.8, |_| {}).keys(&[KeyE, Escape]);
        rig.beside("town_sign", 1.0, |life| life.bonds.get_mut("mica").unwrap().lives_in_town = has_moved);
        rig.keys(&[KeyE]).wait(2.0, 10.0).keys(&[Escape]).0.insert_resource(ui::Hall::at(TownMenu::Residents));
        rig.open(Screen::Town).wait(0.1, 30.0).shows("Lives by the sign")
    });
    assert_eq!(is_listed, [true, false]);
}

#[test]
fn the_cat_curls_up_before_the_clock_moves_and_only_a_night_has_a_page() {
    for (answer, next) in [("Sleep", Screen::Diary), ("Nap", Screen::Playing)] {
        let mut rig = family_cat();
        rig.beside("home", 0.0, |life| life.now = life.now.next(20.0)).keys(&[KeyE]).hear_out();
        let speech = rig.game().now().speech().unwrap().clone();
        rig.touch(&speech.answers[speech.deeds.iter().position(|deed| deed.name() == answer.to_lowercase()).unwrap()]);
        let before = rig.game().sim().life().now;
        assert_eq!(
            (rig.wait(3.0, 10.0).screen(), rig.act(), rig.game().sim().life().now),
            (Screen::Bedtime, Some(Act::Bedtime), before)
        );
        assert!(rig.wait(3.0, 10.0).screen() == next && rig.game().sim().life().now > before.after_hours(2.9));
        if next == Screen::Diary {
            rig.keys(&[F9]).try_sizes("In the morning").keys(&[Enter]).assert_all_fitted();
        }
        assert_eq!((rig.screen(), rig.act()), (Screen::Playing, Some(Act::Waking)));
    }
}

#[test]
fn a_first_skirmish_stops_the_game_to_ask_and_presses_meant_for_play_do_not_answer() {
    let mut rig = family_cat();
    let territory = rig.wait(62.0, 4.0).game().sim().life().colonies.skirmish.clone().unwrap().territory;
    rig.beside(&territory, 12.0, |life| life.colonies.colony = None);
    (0..100).find(|_| rig.wait(0.1, 10.0).screen() == Screen::Sides).unwrap();
    let tick = rig.game().sim().tick();
    assert_eq!(rig.keys(&[Space]).wait(1.0, 10.0).screen(), Screen::Sides);
    assert_eq!(rig.try_sizes("A skirmish!").game().sim().tick(), tick);
    let ally =
        |rig: &Rig| rig.game().now().part::<BrawlStatus>().map(|it| it.ally.and_then(|side| it.sides[side].clone()));
    assert_eq!([ally(&rig), ally(rig.touch("Fight for Crag"))], [Some(None), Some(Some("crag".into()))]);
    rig.assert_all_fitted();
}

#[test]
fn ninja_has_an_entrance_while_nothing_else_moves_and_not_again_on_a_second_try() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.ask(Request::Choose(Choice::Chapter("ruin".into()))).key(KeyW, ButtonState::Pressed);
    let until_roused = |rig: &mut Rig| (0..300).find(|_| rig.wait(0.1, 10.0).screen() == Screen::Entrance);
    assert!(until_roused(&mut rig).is_some());
    let tick = rig.game().sim().tick();
    assert_eq!((rig.wait(4.0, 10.0).try_sizes("Ninja").game().sim().tick(), rig.act()), (tick, Some(Act::Entrance)));
    assert_eq!((rig.wait(1.5, 10.0).screen(), rig.act()), (Screen::Playing, None));
    assert!(rig.game().now().has::<BossFight>());
    assert_eq!(until_roused(rig.ask(Request::Choose(Choice::BackToCheckpoint))), None);
    rig.assert_all_fitted();
}
