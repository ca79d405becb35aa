//! The notice board, a scene's cards and the family tree.

use bevy::prelude::{GamepadButton::*, KeyCode::*};
use game::Screen;
use serde_json::{Value, json};
use sim::{errands::Errands, script::BookPage};
use ui::Book;

use super::{Rig, pad::Player};

const WEDDING: &str = include_str!("../../../../sim/tests/scenes/saves/wedding.json");

#[test]
fn a_pad_takes_an_errand_from_the_board_and_gives_it_up_in_the_journal() {
    let mut save: Value = serde_json::from_str(WEDDING).unwrap();
    save["sections"]["spot"] = json!({ "at": [3.7, 1.0, -30.8], "facing": 200.0 });
    save["sections"]["life"]["bonds"] = json!({});
    let mut player = Player::new(Rig::laid_out(Screen::Playing, "", None));
    player.0.load(&save.to_string()).wait(1.5, 30.0);
    let taken = |player: &Player| player.0.game().sim().saved::<Errands>().taken().count();

    player.press(North).0.wait(0.2, 30.0).try_sizes("Take it on");
    assert_eq!((player.0.screen(), taken(&player)), (Screen::Notices, 0));
    player.tour(Screen::Notices).choose("Take it on").0.wait(0.2, 30.0);
    assert_eq!(taken(&player), 1);
    player.press(East).0.0.world_mut().resource_mut::<Book>().page = BookPage::Journal;
    player.0.open(Screen::Book).try_sizes("Give it up").assert_all_fitted();
    player.choose("Give it up").0.wait(0.2, 30.0);
    assert_eq!(taken(&player), 0);
}

#[test]
fn a_scene_s_card_can_be_skipped_and_then_its_goal_is_shown() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.load(WEDDING).wait(0.3, 30.0);
    assert!(rig.screen() == Screen::Talking && rig.shows("Skip") && !rig.shows("Walk up the aisle."));
    rig.keys(&[Escape]).wait(0.3, 30.0).try_sizes("Walk up the aisle.").assert_all_fitted();
    assert_eq!(rig.screen(), Screen::Playing);
}

#[test]
fn the_family_page_has_the_mate_and_each_kitten() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.load(include_str!("../../../../sim/tests/saves/format-3.json")).0.world_mut().resource_mut::<Book>().page =
        BookPage::Family;
    let kittens: Vec<_> = rig.game().sim().life().family.kittens.iter().map(|kitten| kitten.name.clone()).collect();
    assert!(!rig.shows("Generation 1") && rig.open(Screen::Book).shows("Generation 1") && rig.shows("Maypole"));
    assert!(!kittens.is_empty() && kittens.iter().all(|name| rig.shows(name)));
}
