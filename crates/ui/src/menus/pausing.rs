//! When play gives way to a menu, and what that does to the clock and the cursor.

use bevy::{
    input::gamepad::GamepadConnectionEvent,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, WindowFocused},
};
use view::{Game, Posing};

use crate::{
    Notice, Screen, ShowUi,
    controls::{Binding, CONTROLS},
    text::word,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (interrupt, follow_naming).in_set(ShowUi));
    app.add_systems(Update, (hold_time, hold_cursor).run_if(state_changed::<Screen>).in_set(ShowUi));
}

fn interrupt(
    screen: Res<State<Screen>>,
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    mut has_focus: Local<bool>,
    mut next: ResMut<NextState<Screen>>,
    mut notices: MessageWriter<Notice>,
) {
    let asked = CONTROLS.pause.iter().any(|binding| match *binding {
        Binding::Key(key) => keys.just_pressed(key),
        Binding::Pad(button) => pads.iter().any(|pad| pad.just_pressed(button)),
        Binding::Mouse(_) => false,
    });
    // A window that opens without the focus has not lost it.
    let had_focus = *has_focus;
    *has_focus = focus_changes.read().last().map_or(had_focus, |change| change.focused);
    let looked_away = had_focus && !*has_focus;
    let pad_lost = connections.read().filter(|change| change.disconnected()).count() > 0;
    if **screen == Screen::Playing && (asked || looked_away || pad_lost) {
        next.set(Screen::Paused);
        notices.write_batch(pad_lost.then(|| Notice::Passing(word("pad_lost").into())));
    }
}

/// The naming card is up for exactly as long as the cat waits for a name.
fn follow_naming(game: Res<Game>, screen: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>) {
    match (**screen, game.now().player().state == sim::State::Dazed) {
        (Screen::Playing, true) => next.set(Screen::Naming),
        (Screen::Naming, false) => next.set(Screen::Playing),
        _ => {}
    }
}

/// The glade behind the title lives on; a paused game does not.
fn hold_time(screen: Res<State<Screen>>, posing: Res<Posing>, mut time: ResMut<Time<Virtual>>) {
    if screen.is_live() || posing.0 { time.unpause() } else { time.pause() }
}

fn hold_cursor(screen: Res<State<Screen>>, mut cursor: Single<&mut CursorOptions>) {
    let playing = **screen == Screen::Playing;
    cursor.visible = !playing;
    cursor.grab_mode = if playing { CursorGrabMode::Locked } else { CursorGrabMode::None };
}
