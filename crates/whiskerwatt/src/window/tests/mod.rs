//! The game with its devices, menus and saves, and without a window.

mod changed;
mod devices;
mod editor;
mod friends;
mod grafting;
mod herding;
mod hud;
mod keeping;
mod layout;
mod listening;
mod loading;
mod making;
mod map;
mod menus;
mod pad;
mod random;
mod rebinding;
mod reloading;
mod saving;
mod scenes;
mod settings;
mod story;
mod touch;
mod town;
mod transfer;
mod valley;

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState, InputPlugin,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
            RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
    window::{WindowCloseRequested, WindowFocused},
};
use game::{Game, GamePlugin, Happened, PlayPlugin, Preset, Screen, Settings};
use level::{Level, Source};
use sim::{GameEvent, Start};
use ui::{Notice, Request, UiPlugin};
use view::{Crosshair, Orbit, PhotoMode, Portrait, Sound, Staging, Syllable, Viewpoint};

use super::{FIRST_LEVEL, FirstScene};
use crate::{
    input,
    platform::desktop::Crashes,
    store::{Folders, SaveStore},
};

#[derive(Resource, Default)]
struct Log {
    events: Vec<GameEvent>,
    /// The cat's, after every tick.
    places: Vec<Vec3>,
    /// What the player has been warned of.
    warnings: Vec<String>,
    /// A line for each screen and size at which something was cut off.
    misfits: String,
}

fn keep_log(game: Res<Game>, mut happened: MessageReader<Happened>, mut log: ResMut<Log>) {
    log.events.extend(happened.read().map(|event| event.0.clone()));
    log.places.push(game.now().player().at);
}

fn keep_warnings(mut notices: MessageReader<Notice>, mut log: ResMut<Log>) {
    let warnings = notices.read().filter_map(|it| if let Notice::Passing(text) = it { Some(text) } else { None });
    log.warnings.extend(warnings.cloned());
}

struct Rig(App);

impl Rig {
    fn new(first_screen: Screen) -> Self {
        Self::start(first_screen, "", None)
    }

    /// It begins on a floor, among `things`, or with `saves` in the glade.
    fn start(first_screen: Screen, things: &str, saves: Option<&Path>) -> Self {
        Self::with(first_screen, things, saves, |_| {})
    }

    /// `equip` adds to the app before the UI does.
    fn with(first_screen: Screen, things: &str, saves: Option<&Path>, equip: impl FnOnce(&mut App)) -> Self {
        let floor = "{ kind = 'block', at = [0, -0.5, 0], size = [90, 1, 90] }, { kind = 'player', at = [0, 0, 0] }";
        let text = format!("format = 1\nthings = [{floor}, {things}]");
        let level = Level::from_source(&Source::new("floor", text), Path::new("")).unwrap();
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, InputPlugin, StatesPlugin, AssetPlugin::default()));
        app.init_asset::<Image>()
            .init_asset::<Font>()
            .add_message::<Sound>()
            .add_message::<view::Jolt>()
            .add_message::<WindowCloseRequested>()
            .add_message::<WindowFocused>();
        app.init_resource::<Orbit>()
            .init_resource::<Crosshair>()
            .init_resource::<Viewpoint>()
            .init_resource::<view::Canvas>();
        app.init_resource::<view::PlanMode>().init_resource::<view::Blueprint>();
        app.init_resource::<PhotoMode>().init_resource::<Portrait>().add_message::<Syllable>();
        app.init_resource::<Staging>().add_systems(PreUpdate, |time: Res<Time>, mut staging: ResMut<Staging>| {
            staging.seconds += time.delta_secs()
        });
        app.init_resource::<Settings>().init_resource::<UiScale>().init_resource::<Log>();
        app.insert_resource(Preset::Lowest);
        app.insert_resource(ui::CanQuit(true)).insert_resource(ui::HasTitle(saves.is_some()));
        app.init_asset::<Shader>();
        equip(&mut app);
        app.add_plugins((GamePlugin { first_screen }, PlayPlugin, UiPlugin, input::plugin));
        app.add_systems(FixedPostUpdate, keep_log).add_systems(Last, keep_warnings);
        match saves {
            Some(saves) => {
                let (valley, crashes) = (Level::built_in(FIRST_LEVEL).unwrap(), Crashes::new(saves.join("crashes")));
                FirstScene::title(valley, SaveStore(saves.to_owned()), crashes.news()).install(&mut app);
                let folders = Folders { saves: saves.into(), ..Folders::new(saves, saves) };
                super::transfer::install(&mut app, &folders);
                super::export_reminder::install(&mut app, &folders);
                super::making::install(&mut app, &folders);
            }
            None => FirstScene::level(level, Start::default()).install(&mut app),
        }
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

    /// Taps keys one by one, and gives each time to act.
    fn keys(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |rig, key| rig.tap(*key).wait(0.2, 60.0))
    }

    /// The texts that say these words, and the pictures and buttons of that name.
    fn labelled(&mut self, words: &str) -> Vec<Entity> {
        let world = self.0.world_mut();
        let is_it = |(text, name): (Option<&Text>, Option<&Name>)| {
            text.is_some_and(|text| text.0 == words) || name.is_some_and(|name| name.as_str() == words)
        };
        world
            .query::<(Entity, AnyOf<(&Text, &Name)>)>()
            .iter(world)
            .filter(|(_, label)| is_it(*label))
            .map(|it| it.0)
            .collect()
    }

    /// Clicks the menu's item that has these words on it.
    fn click(&mut self, words: &str) -> &mut Self {
        let labels = self.labelled(words);
        let world = self.0.world_mut();
        let parent = |entity: &Entity| world.get::<ChildOf>(*entity).map(ChildOf::parent);
        let mut holders = labels.into_iter().flat_map(|label| std::iter::successors(Some(label), parent));
        let item = holders.find(|entity| world.get::<Interaction>(*entity).is_some()).unwrap();
        world.entity_mut(item).insert(Interaction::Pressed);
        self.wait(0.2, 60.0)
    }

    fn ask(&mut self, request: Request) -> &mut Self {
        self.0.world_mut().write_message(request);
        self.wait(0.2, 60.0)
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
        let pad = self.focus(true).0.world_mut().spawn_empty().id();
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

    /// A real stick passes through the places on its way.
    fn tilt(&mut self, pad: Entity, axis: GamepadAxis, value: f32) -> &mut Self {
        self.report_axis(pad, axis, value * 0.2).report_axis(pad, axis, value)
    }

    fn report_axis(&mut self, pad: Entity, axis: GamepadAxis, value: f32) -> &mut Self {
        self.0.world_mut().write_message(RawGamepadEvent::from(RawGamepadAxisChangedEvent::new(pad, axis, value)));
        self
    }

    fn mouse(&mut self, button: MouseButton, state: ButtonState) -> &mut Self {
        self.0.world_mut().write_message(MouseButtonInput { button, state, window: Entity::PLACEHOLDER });
        self.wait(0.1, 60.0)
    }

    fn shows(&mut self, words: &str) -> bool {
        self.0.world_mut().query::<&Text>().iter(self.0.world()).any(|text| text.0 == words)
    }

    fn settings(&self) -> &Settings {
        self.0.world().resource()
    }

    fn set(&mut self, change: impl FnOnce(&mut Settings)) -> &mut Self {
        change(&mut self.0.world_mut().resource_mut());
        self.wait(0.1, 30.0)
    }

    fn open(&mut self, screen: Screen) -> &mut Self {
        self.0.world_mut().resource_mut::<NextState<Screen>>().set(screen);
        self.wait(0.2, 30.0)
    }

    fn log(&self) -> &Log {
        self.0.world().resource()
    }

    fn count(&self, event: impl Into<GameEvent>) -> usize {
        let event = &event.into();
        self.log().events.iter().filter(|other| *other == event).count()
    }

    fn screen(&self) -> Screen {
        **self.0.world().resource::<State<Screen>>()
    }

    fn game(&self) -> &Game {
        self.0.world().resource()
    }

    fn orbit(&self) -> &Orbit {
        self.0.world().resource()
    }

    fn cat(&self) -> sim::ThingSnapshot {
        self.game().player()
    }
}
