//! Giving controls other keys and buttons, and what prompts then call them.

use bevy::{
    input::{
        ButtonState::{Pressed, Released},
        keyboard::{Key, KeyboardInput},
    },
    prelude::{GamepadButton::*, KeyCode::*, *},
};
use game::{
    Screen,
    controls::{Binding, Control},
};
use sim::{Id, PlayerEvent};

use super::{Rig, pad::Player};

const BOX: &str = "{ kind = 'box', at = [0, 0, 0.5] }";

#[test]
fn a_new_key_or_mouse_button_acts_at_once_and_the_old_one_no_longer_does() {
    let mut rig = Rig::new(Screen::Controls);
    assert!(rig.wait(0.1, 60.0).click("Space").shows("Press…"));
    rig.keys(&[KeyJ]).click("W").mouse(MouseButton::Middle, Pressed).mouse(MouseButton::Middle, Released);
    assert!(rig.shows("J") && rig.shows("Middle mouse") && !rig.shows("Space"));

    assert_eq!(rig.open(Screen::Playing).keys(&[Space, KeyW]).count(PlayerEvent::Jump { source: Id::player() }), 0);
    assert_eq!(rig.cat().at.z, 0.0);
    assert_eq!(rig.keys(&[KeyJ]).count(PlayerEvent::Jump { source: Id::player() }), 1);
    assert!(rig.mouse(MouseButton::Middle, Pressed).wait(1.0, 60.0).cat().at.z > 1.0);
}

#[test]
fn a_key_that_is_taken_is_swapped_and_the_prompt_and_photo_mode_follow() {
    let mut rig = Rig::start(Screen::Playing, BOX, None);
    assert!(rig.wait(0.2, 60.0).shows("E") && !rig.shows("Space"));
    assert!(
        rig.open(Screen::Controls)
            .click("Space")
            .keys(&[KeyE])
            .shows("“Use, talk, ride, knead” had that, and is now on Space.")
    );
    assert!(rig.open(Screen::Playing).shows("Space") && !rig.shows("E"));
    assert_eq!(rig.keys(&[KeyE]).count(PlayerEvent::Jump { source: Id::player() }), 1);
    assert!(rig.keys(&[KeyP]).shows("E"), "rising goes with jumping");
}

#[test]
fn escape_or_the_other_device_cancels_and_a_reset_is_asked_for_twice() {
    let mut rig = Rig::new(Screen::Controls);
    let pad = rig.plug_in_pad();
    rig.click("Space").keys(&[Escape]).click("C").pad_tap(pad, East).click("RB").keys(&[KeyJ]);
    assert_eq!((rig.screen(), rig.shows("Press…"), rig.settings()), (Screen::Controls, false, &default()));

    assert!(rig.click("V").keys(&[Enter]).click("Reset all").shows("Enter"));
    assert_eq!(rig.click("Reset all").settings(), &default());
}

#[test]
fn a_pad_alone_rebinds_itself_even_to_the_buttons_of_the_menus_and_swaps_its_sticks() {
    let mut player = Player::new(Rig::laid_out(Screen::Playing, "", None));
    player.press(Start).choose("Controls").choose("B").press(South).choose("Left stick");
    assert!(player.0.screen() == Screen::Controls && player.0.shows("Right stick"));
    assert_eq!(player.press(East).press(East).0.screen(), Screen::Playing);
    assert_eq!(
        (
            player.press(South).0.count(PlayerEvent::Jump { source: Id::player() }),
            player.press(East).0.count(PlayerEvent::Jump { source: Id::player() })
        ),
        (0, 1)
    );

    let Player(mut rig, pad) = player;
    assert_eq!(rig.tilt(pad, GamepadAxis::LeftStickY, 1.0).wait(1.0, 60.0).cat().at.z, 0.0);
    assert!(rig.tilt(pad, GamepadAxis::RightStickY, 1.0).wait(1.0, 60.0).cat().at.z > 1.0);
}

#[test]
fn a_moved_pause_also_carries_on_and_a_book_on_the_choosing_button_still_turns_its_pages() {
    let mut rig = Rig::new(Screen::Playing);
    rig.set(|settings| {
        settings.bindings.rebind(Control::Pause, Binding::Key(KeyO));
        settings.bindings.rebind(Control::Book, Binding::Key(ArrowRight));
    });
    let screens = [Escape, KeyO, KeyO, ArrowRight, ArrowRight, Escape].map(|key| rig.keys(&[key]).screen());
    assert_eq!(
        screens,
        [Screen::Playing, Screen::Paused, Screen::Playing, Screen::Book, Screen::Book, Screen::Playing]
    );
}

#[test]
fn arrows_that_walk_also_fly_in_photo_mode_and_leave_its_panel_to_the_keys_that_look() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.set(|settings| _ = settings.bindings.rebind(Control::Back, Binding::Key(ArrowDown)));
    rig.0.world_mut().resource_mut::<view::Viewpoint>().eye = vec3(0.0, 1.0, -2.0);
    let eye = |rig: &Rig| {
        let mut camera = rig.0.world().resource::<view::PhotoMode>().0.clone().unwrap();
        camera.settle(rig.game().sim(), rig.cat().middle).eye
    };
    let before = eye(rig.keys(&[KeyP]));
    assert!(rig.keys(&[KeyS, KeyS, Enter]).shows("Frozen") && eye(&rig) == before);
    assert!(eye(rig.key(ArrowDown, Pressed).wait(1.0, 30.0)).distance(before) > 1.0);
}

#[test]
fn on_azerty_the_same_places_walk_under_their_own_names_which_the_next_start_knows() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::keeping(folder.path());
    assert!(rig.open(Screen::Controls).shows("W") && !rig.shows("Z"));
    rig.open(Screen::Playing).0.world_mut().write_message(KeyboardInput {
        key_code: KeyW,
        logical_key: Key::Character("z".into()),
        state: Pressed,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    });
    assert!(rig.wait(1.0, 60.0).cat().at.z > 1.0);
    for mut rig in [rig, Rig::keeping(folder.path())] {
        assert!(rig.open(Screen::Controls).shows("Z") && rig.shows("Q") && !rig.shows("W"));
    }
}
