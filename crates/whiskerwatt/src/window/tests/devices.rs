//! From devices to ticks, at any frame rate.

use bevy::{
    input::{
        ButtonState,
        gamepad::{GamepadConnection, GamepadRumbleRequest, RawGamepadAxisChangedEvent, RawGamepadEvent},
        keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    },
    prelude::*,
};
use game::{Preset, Screen};
use sim::{Id, PlayerEvent, ThingState};
use ui::Request;
use view::Jolt;

use super::Rig;

#[test]
fn a_jump_is_as_high_and_a_walk_as_long_at_any_frame_rate_and_through_a_hitch() {
    for (frame_rate, hitch) in [(10.0, false), (60.0, false), (240.0, false), (60.0, true)] {
        let highest = |rig: &Rig| rig.log().places.iter().map(|at| at.y).fold(0.0, f32::max);
        let mut rig = Rig::new(Screen::Playing);
        rig.tap(KeyCode::Space).wait(1.0, frame_rate);
        assert!((highest(&rig) - 0.35).abs() < 0.01, "{frame_rate}: {}", highest(&rig));

        rig.key(KeyCode::KeyW, ButtonState::Pressed).key(KeyCode::Space, ButtonState::Pressed).wait(0.1, frame_rate);
        rig.wait(0.5, if hitch { 2.0 } else { frame_rate }).wait(1.4, frame_rate);
        assert!((highest(&rig) - 1.0).abs() < 0.01, "{frame_rate}: {}", highest(&rig));
        assert!((rig.cat().at.z - 3.03).abs() < 0.06, "{frame_rate}, {hitch}: {}", rig.cat().at);
        assert_eq!(rig.count(PlayerEvent::Jump { source: Id::player() }), 2);
    }
}

#[test]
fn a_thousand_taps_are_a_thousand_actions_at_any_frame_rate() {
    for (frame_rate, taps_a_frame, frames_between) in [(10.0, 2, 1), (60.0, 1, 3), (240.0, 1, 9), (2.0, 10, 1)] {
        let mut rig = Rig::new(Screen::Playing);
        for _ in 0..1000 / taps_a_frame {
            for _ in 0..taps_a_frame {
                rig.tap(KeyCode::KeyQ);
            }
            rig.wait(f64::from(frames_between) / frame_rate, frame_rate);
        }
        assert_eq!(rig.wait(1.0, frame_rate).count(PlayerEvent::Swat { source: Id::player() }), 1000, "{frame_rate}");
    }
}

#[test]
fn looking_away_pauses_and_lets_go_of_the_keys_and_the_key_that_resumes_does_not_jump() {
    let mut rig = Rig::new(Screen::Playing);
    assert_eq!(rig.focus(false).screen(), Screen::Playing, "it never had the focus");
    rig.focus(true).key(KeyCode::KeyW, ButtonState::Pressed).wait(0.5, 60.0).focus(false);
    rig.0.world_mut().write_message(KeyboardFocusLost);
    let ticks = rig.wait(0.2, 60.0).log().places.len();
    assert_eq!((rig.wait(1.0, 60.0).screen(), rig.log().places.len()), (Screen::Paused, ticks));

    rig.key(KeyCode::Space, ButtonState::Pressed).wait(1.0, 60.0);
    assert_eq!(
        (rig.screen(), rig.cat().state, rig.count(PlayerEvent::Jump { source: Id::player() })),
        (Screen::Playing, ThingState::IDLE, 0)
    );
}

#[test]
fn a_pad_alone_gets_from_the_title_to_running_about_and_pulling_it_out_pauses() {
    let mut rig = Rig::new(Screen::Title);
    let pad = rig.plug_in_pad();
    assert_eq!(rig.pad_tap(pad, GamepadButton::South).cat().state, ThingState::NAP);
    assert_eq!(rig.wait(10.0, 30.0).screen(), Screen::Naming);
    assert_eq!(rig.pad_tap(pad, GamepadButton::South).screen(), Screen::Editor);
    assert_eq!(rig.pad_tap(pad, GamepadButton::South).screen(), Screen::Playing);

    rig.0.world_mut().write_message(RawGamepadEvent::from(RawGamepadAxisChangedEvent::new(
        pad,
        GamepadAxis::LeftStickY,
        1.0,
    )));
    assert_eq!(rig.wait(0.3, 60.0).cat().state, ThingState::WALK);
    assert_eq!(rig.pad_tap(pad, GamepadButton::LeftThumb).wait(0.3, 60.0).cat().state, ThingState::RUN);
    assert_eq!(rig.pad_tap(pad, GamepadButton::DPadDown).count(PlayerEvent::Meow { source: Id::player() }), 1);

    assert_eq!(rig.connect(pad, GamepadConnection::Disconnected).screen(), Screen::Paused);
    assert_eq!(rig.tap(KeyCode::Escape).wait(1.0, 60.0).cat().state, ThingState::IDLE);
    assert_eq!(rig.ask(Request::Title).screen(), Screen::Title);
}

#[test]
fn prompts_follow_a_pad_that_is_plugged_in_late_and_go_back_to_keys_when_it_is_pulled_with_the_stick_held() {
    let mut rig = Rig::start(Screen::Playing, "{ kind = 'box', at = [0, 0, 0.5] }", None);
    let pad = rig.wait(2.0, 30.0).plug_in_pad();
    assert!(rig.shows("E") && !rig.shows("Y"));
    assert!(rig.pad_tap(pad, GamepadButton::DPadDown).shows("Y") && !rig.shows("E"));

    rig.tilt(pad, GamepadAxis::RightStickX, 1.0).wait(0.2, 60.0).connect(pad, GamepadConnection::Disconnected);
    assert_eq!((rig.screen(), rig.log().warnings.len()), (Screen::Paused, 1));
    let facing = rig.orbit().facing;
    assert!(rig.open(Screen::Playing).wait(0.5, 60.0).shows("E"));
    assert!(facing != 0.0 && rig.orbit().facing == facing);
}

#[test]
fn a_mouse_button_that_is_let_go_in_another_window_does_not_stay_down() {
    let mut rig = Rig::new(Screen::Playing);
    assert!(rig.focus(true).mouse(MouseButton::Right, ButtonState::Pressed).orbit().aiming);
    rig.0.world_mut().write_message(KeyboardFocusLost);
    assert_eq!(rig.focus(false).focus(true).keys(&[KeyCode::Escape]).screen(), Screen::Playing);
    assert!(!rig.orbit().aiming);
}

#[test]
fn a_pad_does_nothing_while_another_program_has_the_focus() {
    let mut rig = Rig::new(Screen::Title);
    let pad = rig.plug_in_pad();
    assert_eq!(rig.focus(false).pad_tap(pad, GamepadButton::South).screen(), Screen::Title);
    assert_eq!(rig.focus(true).pad_tap(pad, GamepadButton::South).screen(), Screen::Playing);
}

#[test]
fn pedals_at_rest_do_not_walk_the_cat_and_only_the_pad_that_was_used_last_does() {
    let mut rig = Rig::new(Screen::Playing);
    let [pedals, first, second] = [(); 3].map(|()| rig.plug_in_pad());
    let way = |rig: &mut Rig| (rig.wait(0.5, 60.0).cat().velocity.unwrap().normalize_or_zero().z).round();
    rig.report_axis(pedals, GamepadAxis::LeftStickY, -1.0).report_axis(pedals, GamepadAxis::LeftStickY, -0.9);
    assert_eq!(way(&mut rig), 0.0);
    assert_eq!(way(rig.tilt(first, GamepadAxis::LeftStickY, 1.0)), 1.0);
    assert_eq!(way(rig.tilt(second, GamepadAxis::LeftStickY, -1.0)), -1.0);
    assert_eq!(way(rig.tap(KeyCode::KeyW)), 0.0, "the keys have taken over");
}

#[test]
fn a_jolt_shakes_the_pad_in_hand_unless_rumble_is_off_or_the_keys_are_in_use() {
    let mut rig = Rig::new(Screen::Playing);
    let [_idle, held] = [(); 2].map(|()| rig.plug_in_pad());
    let shaken = |rig: &mut Rig| {
        rig.0.world_mut().write_message(Jolt(0.6));
        rig.frame(0.02);
        let mut requests = rig.0.world_mut().resource_mut::<Messages<GamepadRumbleRequest>>();
        requests.drain().map(|request| request.gamepad()).collect::<Vec<_>>()
    };
    assert_eq!(shaken(rig.pad_tap(held, GamepadButton::DPadDown)), [held]);
    assert_eq!(shaken(rig.keys(&[KeyCode::KeyG])), []);
    assert_eq!(shaken(rig.pad_tap(held, GamepadButton::DPadDown).set(|settings| settings.comfort.rumble = 0.0)), []);
}

#[test]
fn a_key_whose_letter_the_font_lacks_keeps_its_us_name_and_one_that_it_has_does_not() {
    for (letter, name, kept) in [("ק", "E", 0), ("ث", "E", 0), ("у", "У", 1)] {
        let mut rig = Rig::start(Screen::Playing, "{ kind = 'box', at = [0, 0, 0.5] }", None);
        let (logical_key, window) = (Key::Character(letter.into()), Entity::PLACEHOLDER);
        let (key_code, state) = (KeyCode::KeyE, ButtonState::Pressed);
        rig.open(Screen::Paused).0.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
        assert!(rig.wait(0.1, 30.0).open(Screen::Playing).wait(2.0, 30.0).shows(name), "{letter}");
        assert_eq!(rig.settings().layout.len(), kept);
    }
    let mut rig = Rig::start(Screen::Playing, "{ kind = 'box', at = [0, 0, 0.5] }", None);
    rig.set(|settings| settings.layout = [(KeyCode::KeyE, "ק".into()), (KeyCode::KeyW, "'".into())].into());
    assert!(rig.wait(2.0, 30.0).shows("E") && rig.settings().layout.is_empty());
}

#[test]
fn slow_frames_bring_an_offer_of_the_next_lower_preset_unless_they_are_the_players_own_cap() {
    for (frame_rate, cap, is_offered) in [(15.0, None, true), (60.0, None, false), (15.0, Some(15), false)] {
        let mut rig = Rig::with(Screen::Playing, "", None, |app| {
            app.insert_resource(Preset::High).add_plugins(crate::window::slow_frames::plugin);
        });
        rig.set(|settings| settings.picture.frame_cap = cap).wait(20.0, frame_rate).keys(&[KeyCode::Escape]);
        assert_eq!((rig.shows("Use lighter graphics"), rig.log().warnings.len()), (is_offered, is_offered.into()));
        if is_offered {
            assert_eq!(rig.click("Use lighter graphics").settings().preset, Some(Preset::Medium));
            assert!(!rig.keys(&[KeyCode::Escape]).shows("Use lighter graphics"));
        }
    }
}
