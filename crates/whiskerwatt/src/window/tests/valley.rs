//! The book and the naming of kittens, by keys and by pad.

use bevy::prelude::{KeyCode::*, *};
use game::{Game, Screen};
use level::Source;
use sim::{Choice, Deed, Save, Sim, script::BookPage, valley::Life};
use ui::{Book, Request};

use super::Rig;

/// A cat with a mate and kittens, beside its den.
fn parent(change: impl FnOnce(&mut Save)) -> Rig {
    let text = include_str!("../../../../sim/tests/saves/format-3.json");
    let (mut save, mut rig) = (Save::from_source(&Source::new("save", text)).unwrap(), Rig::new(Screen::Playing));
    change(&mut save);
    rig.0.insert_resource(Game::new(Sim::load(&save).unwrap()));
    rig.wait(0.2, 30.0);
    rig
}

#[test]
fn the_book_opens_and_shuts_by_its_button_stops_the_clock_and_has_four_pages() {
    let mut rig = parent(|_| {});
    assert_eq!(rig.keys(&[Tab]).screen(), Screen::Book);
    let now = rig.game().now().sky();
    for (page, words) in [
        (BookPage::Map, "Travel to a den"),
        (BookPage::Bag, "Hunting  1 / 5"),
        (BookPage::Cats, "Maypole, your mate"),
        (BookPage::Journal, "Built a nursery"),
    ] {
        rig.0.world_mut().resource_mut::<Book>().page = page;
        assert!(rig.wait(0.2, 30.0).shows(words), "{words}");
    }
    assert!(rig.game().now().sky() == now && !rig.shows("Travel to a den"));
    let pad = rig.plug_in_pad();
    assert_eq!(rig.pad_tap(pad, GamepadButton::Select).screen(), Screen::Playing);
    assert_ne!(rig.game().now().sky(), now);
}

#[test]
fn a_deed_from_the_bag_shows_at_once() {
    let mut rig =
        parent(|save| save.get_mut::<Life>().unwrap().bag = serde_json::from_str(r#"{ "trout": 1 }"#).unwrap());
    rig.0.world_mut().resource_mut::<Book>().page = BookPage::Bag;
    assert!(rig.keys(&[Tab]).shows("Trout"));
    assert!(!rig.ask(Request::Choose(Choice::Do(Deed::Eat("trout".into())))).shows("Trout"));
}

#[test]
fn each_new_kitten_gets_a_card_and_a_name_of_its_own_and_the_parent_keeps_theirs() {
    let mut rig = parent(|save| {
        let kittens = &mut save.get_mut::<Life>().unwrap().family.kittens;
        kittens[0].name.clear();
        kittens.push(kittens[0].clone());
    });
    assert_eq!(
        [rig.screen(), rig.keys(&[Enter]).screen(), rig.keys(&[Enter]).screen()],
        [Screen::NamingKitten, Screen::NamingKitten, Screen::Playing]
    );
    let progress = rig.game().sim().progress();
    let names: Vec<_> = rig.game().sim().life().family.kittens.iter().map(|kitten| kitten.name.as_str()).collect();
    assert_eq!((progress.name.as_str(), names), ("Volta", vec!["Button", "Pipkin"]));
}
