//! Each setting applies at once, and is there at the next start.

use std::{fs, path::Path};

use bevy::{
    input::{ButtonState::Pressed, mouse::MouseMotion},
    prelude::{GamepadButton::*, KeyCode::*, *},
    window::WindowMode,
};
use game::{
    Happened, Preset, Screen, Settings,
    controls::{Binding, Control},
    names::sounds,
};
use sim::{Button, Difficulty, Rules, ThingState, zones::ZoneEvent};
use ui::Notice;
use view::{Comfort, Mix, Sound};

use super::{Rig, layout::FAMILY, pad::Player};
use crate::{platform::desktop::screen, window::settings};

impl Rig {
    /// With a window, and its settings in a folder.
    pub(super) fn keeping(folder: &Path) -> Self {
        Self::with(Screen::Playing, "", None, |app| {
            app.add_message::<Notice>().world_mut().spawn(Window::default());
            settings::install(app, &folder.join("settings.toml"), None, Preset::Lowest);
            app.add_plugins(screen::plugin);
        })
    }

    fn applied(&mut self) -> (Preset, Mix, Comfort, WindowMode, Rules, f32) {
        let mode = self.0.world_mut().query::<&Window>().single(self.0.world()).unwrap().mode;
        let (world, rules) = (self.0.world(), self.game().sim().rules());
        (
            *world.resource(),
            *world.resource(),
            *world.resource(),
            mode,
            rules,
            world.resource::<Time<Virtual>>().relative_speed(),
        )
    }
}

#[test]
fn a_pad_turns_every_dial_and_the_next_start_has_them_all_in_force() {
    let mut player = Player::new(Rig::laid_out(Screen::Settings, "", None));
    let mut seen = vec![Settings::default()];
    for dials in [5; 6] {
        for _ in 0..dials {
            let now = player.press(DPadDown).press(South).0.settings();
            assert!(!seen.contains(now), "dial {} changes nothing", seen.len());
            seen.push(now.clone());
        }
        player.go_to("Game").press(DPadRight);
    }
    assert_eq!(*player.0.0.world().resource::<Preset>(), Preset::Low);
    let mut turned = seen.pop().unwrap();
    (turned.volume, turned.mix.effects) = (0.5, 0.5);
    turned.bindings.rebind(Control::Ahead, Binding::Mouse(MouseButton::Other(9)));
    turned.bindings.rebind(Control::Jump, Binding::Pad(East));
    let wanted = (
        Preset::Low,
        Mix { music: 0.0, effects: 0.0625, ambience: 0.0 },
        Comfort { widening: 3.0, render_scale: Some(0.25), reduced_motion: true, reduced_flashes: true },
        WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        Rules { difficulty: Difficulty::Hard, no_hunger: true, no_damage: true, ..Rules::default() },
        0.5,
    );

    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::keeping(folder.path());
    let usual = Mix { music: 0.8 * 0.8, effects: 0.8 * 0.8, ambience: 0.8 * 0.8 };
    assert_eq!(rig.applied(), (Preset::Lowest, usual, default(), WindowMode::Windowed, default(), 1.0));
    rig.0.insert_resource(Preset::Low);
    assert_eq!(rig.set(|settings| *settings = turned.clone()).wait(0.2, 30.0).applied(), wanted);
    let mut next = Rig::keeping(folder.path());
    assert_eq!((next.wait(0.2, 30.0).applied(), next.settings()), (wanted, &turned));
    assert_eq!(next.load(FAMILY).game().sim().rules(), turned.rules);
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_left_as_it_is() {
    for (fields, cause) in [
        ("[comfort]\ngame_speed = 0", "`game_speed`: must be from 0.25 to 1, not 0"),
        ("[comfort]\ntext_size = nan", "must be from 1 to 1.3"),
        ("[picture]\nframe_cap = 0", "must be from 10 to 1000"),
        ("[picture]\nfeild_of_view = 60", "field_of_view"),
        ("[mix]\nmusic = 2", "must be from 0 to 1"),
        ("[rules]\ndifficulty = 'herd'", "hard"),
        ("[handling]\ntoggles = ['jump']", "can be toggled"),
        ("[bindings.keyboard]\njump = { key = 'ArrowUp' }", "`look_up` and `jump` have the same binding"),
        ("[bindings.keyboard]\njump = { pad = 'South' }", "`jump` has a pad's button"),
        ("[bindings.pad]\nahead = 'Mode'", "`ahead` is on a stick"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (path, text) = (folder.path().join("settings.toml"), format!("format = 1\n{fields}"));
        fs::write(&path, &text).unwrap();
        let mut rig = Rig::keeping(folder.path());
        assert_eq!(rig.settings(), &default());
        let told = rig.set(|settings| settings.volume = 0.0).log().warnings.concat();
        assert!(told.contains("settings.toml") && told.contains(cause), "{told}");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn sensitivity_and_inversion_change_the_turn_of_their_own_device_and_axis_and_a_slower_game_does_not() {
    let turns = |change: fn(&mut Settings)| {
        let mut rig = Rig::new(Screen::Playing);
        let pitch = rig.set(change).orbit().pitch;
        rig.0.world_mut().write_message(MouseMotion { delta: vec2(0.0, 100.0) });
        rig.key(ArrowLeft, Pressed).wait(0.2, 60.0);
        [rig.orbit().facing.round(), (rig.orbit().pitch - pitch).round()]
    };
    assert_eq!(turns(|_| {}), [34.0, 14.0]);
    assert_eq!(turns(|it| it.handling.mouse_sensitivity = 2.0), [34.0, 28.0]);
    assert_eq!(turns(|it| it.handling.stick_sensitivity = 0.5), [17.0, 14.0]);
    assert_eq!(turns(|it| it.handling.invert_x = true), [-34.0, 14.0]);
    assert_eq!(turns(|it| it.handling.invert_y = true), [34.0, -14.0]);
    assert_eq!(turns(|it| it.comfort.game_speed = 0.5), [34.0, 14.0]);
}

#[test]
fn a_slower_game_has_fewer_ticks_in_a_second() {
    for (speed, ticks) in [(1.0, 120), (0.5, 60)] {
        let mut rig = Rig::new(Screen::Playing);
        let before = rig.set(|settings| settings.comfort.game_speed = speed).game().sim().tick();
        assert!((rig.wait(2.0, 30.0).game().sim().tick() - before).abs_diff(ticks) <= 1);
    }
}

#[test]
fn a_toggled_button_stays_down_from_one_tap_to_the_next_and_a_held_one_does_not() {
    for (toggles, between) in [(Button::Crouch, ThingState::CROUCH), (Button::Run, ThingState::IDLE)] {
        let mut rig = Rig::new(Screen::Playing);
        rig.set(|settings| settings.handling.toggles = toggles.into());
        assert_eq!([(); 2].map(|()| rig.keys(&[KeyC]).wait(0.3, 60.0).cat().state), [between, ThingState::IDLE]);
    }
}

#[test]
fn toggled_kneading_goes_on_after_a_tap_until_the_cat_walks() {
    let carpet = "{ kind = 'block', at = [0, -0.04, 0], size = [9, 0.1, 9], material = 'carpet' }";
    for (toggles, kneads) in [(Button::Interact, true), (Button::Run, false)] {
        let mut rig = Rig::start(Screen::Playing, carpet, None);
        rig.set(|settings| {
            settings.handling.toggles = toggles.into();
            settings.bindings.rebind(Control::Laser, Binding::Key(KeyL));
        });
        (0..7).for_each(|_| _ = rig.keys(&[KeyL]).wait(0.3, 30.0));
        assert_eq!(rig.keys(&[KeyE]).cat().state == ThingState::KNEAD, kneads);
        assert_ne!(rig.keys(&[KeyW]).cat().state, ThingState::KNEAD);
    }
}

#[test]
fn a_sound_that_matters_is_captioned_if_that_is_asked_for_and_it_is_near_and_not_the_cats_own() {
    let captioned = |is_on, name, offset| {
        let mut rig = Rig::new(Screen::Playing);
        let mut sound = Sound::here(name);
        sound.at = Some(rig.set(|settings| settings.comfort.captions = is_on).cat().middle + Vec3::X * offset);
        rig.0.world_mut().write_message(sound);
        (rig.wait(0.2, 30.0).shows("A cat growls"), rig.wait(3.0, 30.0).shows("A cat growls"))
    };
    assert_eq!(captioned(true, sounds::GROWL, 4.0), (true, false));
    for (is_on, name, offset) in [
        (false, sounds::GROWL, 4.0),
        (true, sounds::JUMP, 4.0),
        (true, sounds::GROWL, 60.0),
        (true, sounds::GROWL, 0.0),
    ] {
        assert_eq!(captioned(is_on, name, offset), (false, false));
    }
}

#[test]
fn a_longer_reading_time_holds_a_line_of_a_scene() {
    for (reading_time, shown) in [(1.0, "Second"), (2.0, "First")] {
        let mut rig = Rig::new(Screen::Playing);
        rig.set(|settings| settings.comfort.reading_time = reading_time);
        rig.0
            .world_mut()
            .write_message(Happened(ZoneEvent::Scene { lines: vec!["First".into(), "Second".into()] }.into()));
        assert!(rig.wait(3.0, 30.0).shows(shown));
    }
}
