//! Play by touch alone.

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};
use game::Screen;
use level::design::Trait;
use sim::{Button, ThingState};
use ui::Request;

use super::Rig;

/// Where a thumb finds the stick, and where one finds nothing.
const LEFT: Vec2 = vec2(200.0, 500.0);
const RIGHT: Vec2 = vec2(700.0, 200.0);

impl Rig {
    pub(super) fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) -> &mut Self {
        let touch = TouchInput { phase, position, window: Entity::PLACEHOLDER, force: None, id };
        self.0.world_mut().write_message(touch);
        self.0.world_mut().write_message(WindowEvent::from(touch));
        self
    }

    pub(super) fn drag(&mut self, id: u64, from: Vec2, by: Vec2) -> &mut Self {
        self.finger(id, TouchPhase::Started, from).finger(id, TouchPhase::Moved, from + by)
    }

    /// It is over within one frame.
    pub(super) fn tap_at(&mut self, at: Vec2) -> &mut Self {
        self.finger(9, TouchPhase::Started, at).finger(9, TouchPhase::Ended, at).wait(0.2, 30.0)
    }

    /// Where a text, or a button of that name, is shown.
    pub(super) fn place_of(&mut self, words: &str) -> Option<Rect> {
        self.labelled(words).into_iter().find_map(|entity| self.bounds(entity))
    }

    #[track_caller]
    pub(super) fn touch(&mut self, words: &str) -> &mut Self {
        let place = self.place_of(words).unwrap_or_else(|| panic!("{:?} does not show {words}", self.screen()));
        self.tap_at(place.center())
    }

    fn offers(&mut self, button: Button) -> bool {
        self.place_of(&format!("Button({button:?})")).is_some()
    }
}

fn touched(things: &str) -> Rig {
    let mut rig = Rig::laid_out(Screen::Playing, things, None);
    rig.tap_at(RIGHT);
    rig
}

#[test]
fn the_left_thumb_walks_and_further_out_runs_while_the_right_one_looks() {
    let [still, walked, ran] = [5.0, 84.0, 160.0].map(|push| {
        let mut rig = touched("");
        let facing = rig.orbit().facing;
        rig.drag(1, LEFT, Vec2::NEG_Y * push).wait(2.0, 30.0);
        assert_eq!(rig.orbit().facing, facing);
        let gone = rig.cat().at.xz().length();
        rig.drag(2, RIGHT, Vec2::X * 180.0).wait(0.1, 30.0);
        assert!(level::turn_between(facing, rig.orbit().facing).abs() > 40.0);
        let stopped = rig.finger(1, TouchPhase::Canceled, LEFT).wait(1.0, 30.0).cat().at;
        let facing = rig.orbit().facing;
        assert_eq!(rig.finger(2, TouchPhase::Canceled, Vec2::ZERO).wait(0.1, 30.0).orbit().facing, facing);
        assert_eq!(rig.wait(1.0, 30.0).cat().at, stopped);
        gone
    });
    assert!(still == 0.0 && walked > 2.0 && ran > walked * 1.3, "{still} {walked} {ran}");
}

#[test]
fn the_buttons_come_with_a_touch_and_go_with_a_key() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    assert!(!rig.offers(Button::Jump) && rig.tap_at(RIGHT).offers(Button::Jump));
    assert!(rig.touch("Button(Jump)").cat().at.y > 0.1);
    assert!(!rig.keys(&[KeyCode::KeyG]).offers(Button::Jump));
}

#[test]
fn a_button_is_there_when_it_is_of_use_or_when_all_are_asked_for() {
    let mut rig = touched("");
    assert!(!rig.offers(Button::Scream) && rig.touch("More").offers(Button::Scream));
    assert!(!rig.touch("More").offers(Button::Scream));
    assert!(touched("{ kind = 'roach', at = [30, 0, 30] }").offers(Button::Scream));
    assert!(!rig.offers(Button::Interact) && touched("{ kind = 'button', at = [0, 0, 0.6] }").offers(Button::Interact));
}

#[test]
fn the_buttons_have_their_names_only_while_all_are_asked_for() {
    let mut rig = touched("");
    assert!(rig.place_of("Crouch").is_none() && rig.touch("More").place_of("Crouch").is_some());
}

#[test]
fn a_tap_on_a_prompt_does_what_it_says_and_a_button_that_toggles_is_not_said_to_be_held() {
    let hint = |lesson| touched(&format!("{{ kind = 'hint', at = [0, 1, 0], size = [4, 2, 4], teach = '{lesson}' }}"));
    let mut rig = hint("crouch");
    assert!(rig.place_of("Tap").is_some() && hint("knead").place_of("Hold").is_some());
    assert_eq!(rig.touch("to creep").wait(0.3, 30.0).cat().state, ThingState::CROUCH);
}

#[test]
fn a_touch_ends_the_wait_for_a_binding_and_time_does_not() {
    let mut rig = touched("");
    rig.touch("Pause").touch("Controls").touch("Space");
    assert!(rig.wait(2.0, 10.0).shows("Press…"));
    assert!(!rig.tap_at(vec2(5.0, 5.0)).shows("Press…") && rig.shows("Space"));
    assert_eq!(rig.touch("Back").screen(), Screen::Paused);
}

#[test]
fn one_tap_crouches_until_the_next() {
    let mut rig = touched("");
    assert_eq!(rig.touch("Button(Crouch)").wait(0.3, 30.0).cat().state, ThingState::CROUCH);
    assert_ne!(rig.touch("Button(Crouch)").wait(0.3, 30.0).cat().state, ThingState::CROUCH);
}

#[test]
fn a_finger_begins_a_game_names_the_cat_and_works_the_menus() {
    let saves = tempfile::tempdir().unwrap();
    let mut rig = Rig::laid_out(Screen::Title, "", Some(saves.path()));
    let entry = rig.place_of("New game").unwrap().center();
    let slid_off = rig.drag(1, entry, Vec2::X * 300.0).finger(1, TouchPhase::Ended, entry + Vec2::X * 300.0);
    assert_eq!(slid_off.wait(0.2, 30.0).screen(), Screen::Title);
    assert_eq!(rig.touch("New game").wait(10.0, 10.0).screen(), Screen::Naming);
    rig.touch("P")
        .touch("U")
        .touch("S")
        .touch("S")
        .touch("That's me")
        .touch("Sphynx")
        .touch("That's me")
        .wait(5.0, 10.0);
    assert_eq!(rig.game().sim().progress().name, "Puss");
    assert_eq!(rig.game().sim().progress().look.design().option(Trait::Length).id, "hairless");

    rig.touch("Pause").touch("Settings");
    let value = rig.place_of("Normal").unwrap();
    let row = rig.place_of("Difficulty").unwrap();
    assert!(rig.tap_at(vec2(row.max.x + 16.0, value.center().y)).shows("Easy"));
    assert_eq!(rig.touch("Back").touch("Carry on").screen(), Screen::Playing);
    assert_eq!(rig.ask(Request::Title).screen(), Screen::Title);
}

#[test]
fn the_title_and_photo_mode_grow_for_a_finger() {
    for (screen, entry) in [(Screen::Title, "Settings"), (Screen::Photo, "Take a photo")] {
        let mut rig = Rig::laid_out(screen, "", None);
        let for_a_mouse = rig.wait(0.3, 30.0).place_of(entry).unwrap().height();
        let for_a_finger = rig.tap_at(vec2(1100.0, 300.0)).wait(0.3, 30.0).place_of(entry).unwrap().height();
        assert!(for_a_finger > for_a_mouse * 1.3, "{screen:?}: {for_a_mouse} and {for_a_finger}");
    }
}
