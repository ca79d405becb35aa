//! The cat editor, by each device.

use bevy::prelude::{KeyCode::*, *};
use game::Screen;
use level::design::{Channel, Design, Part, Trait};
use ui::{Editor, EditorTab};
use view::{Portrait, PortraitSubject};

use super::{Rig, pad::Player};

impl Rig {
    fn design(&self) -> Design {
        self.game().sim().progress().look.design()
    }

    fn previewed(&self) -> Design {
        let Some(PortraitSubject::Cat(look)) = &self.0.world().resource::<Portrait>().subject else { panic!("no cat") };
        look.design()
    }
}

fn editing() -> Rig {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.open(Screen::Editor);
    rig
}

#[test]
fn it_follows_the_naming_and_one_press_skips_it() {
    let saves = tempfile::tempdir().unwrap();
    let mut rig = Rig::laid_out(Screen::Title, "", Some(saves.path()));
    assert_eq!(rig.keys(&[Enter]).wait(10.0, 10.0).keys(&[Enter]).screen(), Screen::Editor);
    assert_eq!(rig.keys(&[Enter]).screen(), Screen::Playing);
    assert_eq!((rig.game().sim().progress().name.as_str(), &rig.game().sim().progress().look), ("Sparky", &default()));
}

#[test]
fn a_pad_changes_a_trait_which_the_cat_has_once_the_editor_is_left() {
    let mut player = Player::new(editing());
    let before = player.0.design();
    player.go_to("Breeds").press(GamepadButton::DPadRight).press(GamepadButton::DPadRight).tour(Screen::Editor);
    let changed = player.choose("Ears").choose("Folded").0.previewed();
    assert!(changed.option(Trait::Ears).id == "folded" && player.0.design() == before);
    assert_eq!(player.press(GamepadButton::East).0.wait(0.1, 60.0).design(), changed);
}

#[test]
fn a_finger_drags_a_colour_undoes_it_at_once_and_turns_the_cat() {
    let mut rig = editing();
    let before = rig.previewed();
    let hue = rig.touch("Colours").place_of("Hue").unwrap().center() + Vec2::X * 200.0;
    let hues =
        [100.0, 200.0].map(|by| rig.drag(1, hue, Vec2::X * by).wait(0.1, 30.0).previewed()[Part::Fur][Channel::Hue]);
    assert!(before[Part::Fur][Channel::Hue] < hues[0] && hues[0] < hues[1], "{hues:?}");
    assert_eq!(rig.touch("Undo").previewed(), before);

    let turn = |rig: &Rig| rig.0.world().resource::<Portrait>().turn.unwrap();
    let (at_first, mirror) = (turn(&rig), rig.place_of("Undo").unwrap().center() - Vec2::Y * 200.0);
    assert!(turn(rig.drag(2, mirror, Vec2::NEG_X * 100.0).wait(0.1, 30.0)) < at_first - 45.0);
}

#[test]
fn a_coat_keeps_the_body_and_a_random_cat_is_new_each_time() {
    let mut rig = editing();
    let coon = rig.touch("Maine Coon").previewed();
    let tuxedo = rig.touch("Coats").touch("Tuxedo").previewed();
    assert!(tuxedo[Trait::Ears] == coon[Trait::Ears] && tuxedo[Part::Fur] != coon[Part::Fur]);
    let cats: std::collections::BTreeSet<_> = (0..5).map(|_| rig.touch("Surprise me").previewed()).collect();
    assert_eq!(cats.len(), 5);
}

#[test]
fn no_tab_is_cut_off() {
    use EditorTab::*;
    let mut rig = editing();
    for tab in [Breeds, Coats, Body, Markings, White, Colours] {
        rig.0.world_mut().resource_mut::<Editor>().tab = tab;
        rig.wait(0.1, 30.0).try_sizes("Make your cat");
    }
    rig.assert_all_fitted();
}
