//! The pages of controls, on which each can be given another key or button.

use bevy::{ecs::spawn::SpawnIter, input::touch::TouchPhase, prelude::*};
use game::{
    Screen, Settings,
    controls::{Binding, Control, Device, Presses},
    names::words,
};
use lucide_icons::Icon;

use super::{
    MenuSystems,
    focus::{WayOut, steer},
    handlers::{Handler, Turn, go_back, on_pick, on_turn},
    settings::{OPTIONS, WIDTH},
    widgets::{clear_page, is_stale, item, page, small_entry, tabs},
};
use crate::{
    Labels, ShowUi,
    text::{phrase, word},
    theme::*,
};

const CELL: f32 = 230.0;

pub(super) fn plugin(app: &mut App) {
    let build = (clear_page, open).chain().run_if(is_stale::<OpenTab>(Screen::Controls));
    app.init_resource::<OpenTab>().init_resource::<Capture>().add_systems(Update, build.before(steer).in_set(ShowUi));
    app.add_systems(Update, (listen, show_bindings).chain().in_set(MenuSystems));
    app.add_systems(OnExit(Screen::Controls), |mut capture: ResMut<Capture>| *capture = Capture::Idle);
}

#[derive(Resource, Default)]
struct OpenTab(usize);

#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Capture {
    #[default]
    Idle,
    /// The next press is a binding, and means nothing to the menu.
    Waiting(Control, Device),
    /// This control had the binding that was pressed, and has another now.
    Displaced(Control, Device),
    /// A reset must be asked for twice.
    AboutToReset,
    WasReset,
}

impl Capture {
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Waiting(..))
    }
}

#[derive(Component)]
enum Readout {
    Binding(Control, Device),
    Advice,
}

fn title(control: Control) -> &'static str {
    let mut lines = OPTIONS.controls.iter().flat_map(|tab| &tab.lines);
    lines.find(|(listed, _)| *listed == control).map_or("", |(_, title)| title)
}

fn open(mut commands: Commands, open: Res<OpenTab>) {
    let centred = || Node { width: px(CELL), justify_content: JustifyContent::Center, ..default() };
    let wide = || Node { flex_grow: 1.0, margin: UiRect::left(px(12)), ..default() };
    let line = move |(control, title): &(Control, String)| {
        let [keyboard, pad] = Device::ALL.map(|device| {
            let name = (Readout::Binding(*control, device), bold("", 18.0, INK), TextLayout::no_wrap());
            (item(rebind(*control, device), centred()), children![name])
        });
        (row(8.0), children![(bold(title, 19.0, INK), wide()), keyboard, pad])
    };
    let [keyboard, pad] =
        [word(words::KEYBOARD), word(words::PAD)].map(|heading| (centred(), children![plain(heading, 17.0)]));
    let headings = (row(8.0), children![wide(), keyboard, pad]);
    let lines = Children::spawn((Spawn(headings), SpawnIter(OPTIONS.controls[open.0].lines.iter().map(line))));
    let ways_on = children![
        (small_entry(go_back(), Icon::ArrowLeft, words::BACK), WayOut),
        small_entry(on_pick(reset), Icon::RotateCcw, words::RESET_BINDINGS),
    ];
    let contents = children![
        tabs(on_turn(turn_tab), OPTIONS.controls.iter().map(|tab| tab.title.as_str()), open.0),
        (Node { width: px(WIDTH), ..column(3.0) }, lines),
        (
            Readout::Advice,
            plain("", 18.0),
            TextLayout::justify(Justify::Center),
            Node { width: px(WIDTH), ..default() }
        ),
        (grid(RepeatedGridTrack::flex(2, 1.0), 8.0), ways_on),
    ];
    commands.spawn(page(Screen::Controls, words::CONTROLS, contents));
}

/// Takes the next press as the binding that is being waited for.
fn listen(
    (mut presses, mut touches): (Presses, MessageReader<TouchInput>),
    mut capture: ResMut<Capture>,
    mut settings: ResMut<Settings>,
) {
    // On a phone, a touch is the only way out.
    let is_touched = touches.read().filter(|touch| touch.phase == TouchPhase::Started).count() > 0;
    if is_touched && capture.is_waiting() && !capture.is_changed() {
        *capture = Capture::Idle;
    }
    let has_a_name = |press: &Binding| !matches!(press, Binding::Key(KeyCode::Unidentified(_)));
    let press = presses.read().into_iter().find(has_a_name);
    // The press that began the wait is no binding.
    let press = press.filter(|_| !capture.is_changed());
    let (Capture::Waiting(control, device), Some(press)) = (*capture, press) else { return };
    // Any press on the other device cancels too, since the player may not have this one.
    let cancels = press.device() != device || control != Control::Pause && Control::Pause.usual(device) == Some(press);
    let displaced = if cancels { None } else { settings.bindings.rebind(control, press) };
    *capture = displaced.map_or(Capture::Idle, |other| Capture::Displaced(other, device));
}

fn turn_tab(In(turn): In<Turn>, mut open: ResMut<OpenTab>, mut capture: ResMut<Capture>) {
    (open.0, *capture) = (turn.round(open.0, OPTIONS.controls.len()), Capture::Idle);
}

/// A control that is on a stick has only the other stick to go to.
fn rebind(control: Control, device: Device) -> Handler {
    on_pick(move |mut capture: ResMut<Capture>, mut settings: ResMut<Settings>| {
        if control.usual(device).is_some() {
            *capture = Capture::Waiting(control, device);
        } else {
            settings.handling.swap_sticks ^= true;
            *capture = Capture::Idle;
        }
    })
}

fn reset(mut capture: ResMut<Capture>, mut settings: ResMut<Settings>) {
    if *capture == Capture::AboutToReset {
        (settings.bindings, settings.handling.swap_sticks) = default();
        *capture = Capture::WasReset;
    } else {
        *capture = Capture::AboutToReset;
    }
}

fn show_bindings(labels: Res<Labels>, capture: Res<Capture>, mut readouts: Query<(&Readout, &mut Text)>) {
    for (readout, mut text) in &mut readouts {
        let words = match (readout, *capture) {
            (&Readout::Binding(control, device), now) if now == Capture::Waiting(control, device) => {
                word(words::AWAITING_PRESS).into()
            }
            (&Readout::Binding(control, device), _) => labels.of_control(control, device),
            (Readout::Advice, Capture::Idle) => word(words::REBIND_HOW).into(),
            (Readout::Advice, Capture::Waiting(Control::Pause, _)) => word(words::REBIND_PAUSE).into(),
            (Readout::Advice, Capture::Waiting(control, Device::Keyboard)) => {
                phrase(words::REBIND_KEY, &[&title(control)])
            }
            (Readout::Advice, Capture::Waiting(control, Device::Pad)) => {
                phrase(words::REBIND_BUTTON, &[&title(control)])
            }
            (Readout::Advice, Capture::Displaced(other, device)) => {
                phrase(words::REBIND_SWAPPED, &[&title(other), &labels.of_control(other, device)])
            }
            (Readout::Advice, Capture::AboutToReset) => word(words::RESET_QUESTION).into(),
            (Readout::Advice, Capture::WasReset) => word(words::RESET_DONE).into(),
        };
        write(&mut text, &words);
    }
}
