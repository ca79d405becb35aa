//! From devices to ticks, at any frame rate, without a window.

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState, InputPlugin,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
            RawGamepadEvent,
        },
        keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    },
    prelude::*,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
    window::WindowFocused,
};
use level::{Level, Source};
use sim::{Event, Sim, Start};
use ui::{Request, Screen, Settings, UiPlugin};
use view::{Crosshair, Game, Happened, Orbit, PhotoMode, Portrait, Posing, Preset, Sound, Syllable, Viewpoint};

use super::{clock, playing};
use crate::input;

/// Every event, and the cat's place after every tick.
#[derive(Resource, Default)]
struct Log {
    events: Vec<Event>,
    places: Vec<Vec3>,
}

fn keep_log(game: Res<Game>, mut happened: MessageReader<Happened>, mut log: ResMut<Log>) {
    log.events.extend(happened.read().map(|event| event.0.clone()));
    log.places.push(game.now().player().at);
}

struct Rig(App);

impl Rig {
    fn new(first_screen: Screen) -> Self {
        let text = "format = 1\nthings = [{ kind = 'block', at = [0, -0.5, 0], size = [90, 1, 90] }, { kind = 'player', at = [0, 0, 0] }]";
        let level = Level::from_source(&Source::new("floor", text), Path::new("")).unwrap();
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, InputPlugin, StatesPlugin, AssetPlugin::default()));
        app.init_asset::<Font>().add_message::<Happened>().add_message::<Sound>().add_message::<WindowFocused>();
        app.init_resource::<Orbit>()
            .init_resource::<Crosshair>()
            .init_resource::<Viewpoint>()
            .init_resource::<view::Screen>();
        app.init_resource::<PhotoMode>().init_resource::<Portrait>().add_message::<Syllable>();
        app.init_resource::<Posing>().init_resource::<Settings>().init_resource::<UiScale>().init_resource::<Log>();
        app.insert_resource(Preset::Lowest).insert_resource(Game::new(Sim::new(level, Start::default())));
        app.add_plugins((UiPlugin { first_screen }, input::plugin, clock::plugin));
        app.add_systems(FixedPostUpdate, keep_log);
        playing::install(&mut app, None);
        let mut rig = Self(app);
        rig.frame(0.0);
        rig
    }

    fn frame(&mut self, seconds: f64) {
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
        self.0.update();
    }

    fn wait(&mut self, seconds: f64, frame_rate: f64) -> &mut Self {
        (0..(seconds * frame_rate).round() as u32).for_each(|_| self.frame(1.0 / frame_rate));
        self
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) -> &mut Self {
        let window = Entity::PLACEHOLDER;
        self.0.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key: Key::Dead(None),
            state,
            text: None,
            repeat: false,
            window,
        });
        self
    }

    fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.key(key, ButtonState::Pressed).key(key, ButtonState::Released)
    }

    fn focus(&mut self, focused: bool) -> &mut Self {
        self.0.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused });
        self.wait(0.1, 60.0)
    }

    fn connect(&mut self, pad: Entity, connection: GamepadConnection) -> &mut Self {
        self.0.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
        self.wait(0.1, 60.0)
    }

    fn plug_in_pad(&mut self) -> Entity {
        let pad = self.0.world_mut().spawn_empty().id();
        self.connect(pad, GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None });
        pad
    }

    fn pad_tap(&mut self, pad: Entity, button: GamepadButton) -> &mut Self {
        for value in [1.0, 0.0] {
            self.0
                .world_mut()
                .write_message(RawGamepadEvent::from(RawGamepadButtonChangedEvent::new(pad, button, value)));
            self.wait(0.1, 60.0);
        }
        self
    }

    fn log(&self) -> &Log {
        self.0.world().resource()
    }

    fn count(&self, event: &Event) -> usize {
        self.log().events.iter().filter(|other| *other == event).count()
    }

    fn screen(&self) -> Screen {
        **self.0.world().resource::<State<Screen>>()
    }

    fn cat(&self) -> sim::ThingState {
        self.0.world().resource::<Game>().player()
    }
}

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
        assert_eq!(rig.count(&Event::Jump), 2);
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
        assert_eq!(rig.wait(1.0, frame_rate).count(&Event::Swat), 1000, "{frame_rate}");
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
    assert_eq!((rig.screen(), rig.cat().state, rig.count(&Event::Jump)), (Screen::Playing, sim::State::Idle, 0));
}

#[test]
fn a_pad_alone_gets_from_the_title_to_running_about_and_pulling_it_out_pauses() {
    let mut rig = Rig::new(Screen::Title);
    let pad = rig.plug_in_pad();
    assert_eq!(rig.pad_tap(pad, GamepadButton::South).cat().state, sim::State::Nap);
    assert_eq!(rig.wait(10.0, 30.0).screen(), Screen::Naming);
    assert_eq!(rig.pad_tap(pad, GamepadButton::South).screen(), Screen::Playing);

    rig.0.world_mut().write_message(RawGamepadEvent::from(RawGamepadAxisChangedEvent::new(
        pad,
        GamepadAxis::LeftStickY,
        1.0,
    )));
    assert_eq!(rig.wait(0.3, 60.0).cat().state, sim::State::Walk);
    assert_eq!(rig.pad_tap(pad, GamepadButton::LeftThumb).wait(0.3, 60.0).cat().state, sim::State::Run);
    assert_eq!(rig.pad_tap(pad, GamepadButton::DPadDown).count(&Event::Meow), 1);

    assert_eq!(rig.connect(pad, GamepadConnection::Disconnected).screen(), Screen::Paused);
    assert_eq!(rig.tap(KeyCode::Escape).wait(1.0, 60.0).cat().state, sim::State::Idle);
    rig.0.world_mut().write_message(Request::Title);
    assert_eq!(rig.wait(0.1, 60.0).screen(), Screen::Title);
}
