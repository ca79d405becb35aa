//! When play gives way to a menu, and what that does to the clock.

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*};
use game::{
    Game, Loading, OnTitle, Screen,
    controls::{CONTROLS, Devices, HasFocus},
    names::words,
};
use sim::ThingState;

use super::photo::PhotoOptions;
use crate::{Notice, ShowUi, text::word};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (pause_on_request_or_loss, follow_game, pause_clock).in_set(ShowUi));
}

fn pause_on_request_or_loss(
    screen: Res<State<Screen>>,
    devices: Devices,
    focus: Res<HasFocus>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    mut had_focus: Local<bool>,
    mut next: ResMut<NextState<Screen>>,
    mut notices: MessageWriter<Notice>,
) {
    // A window that opens without the focus has not lost it.
    let looked_away = std::mem::replace(&mut *had_focus, focus.0) && !focus.0;
    let pad_lost = connections.read().filter(|change| change.disconnected()).count() > 0;
    let playing = **screen == Screen::Playing;
    if playing && devices.just_pressed(&CONTROLS.photo) {
        next.set(Screen::Photo);
    } else if playing && devices.just_pressed(&CONTROLS.pause)
        || (playing || screen.has_free_camera() && !screen.is_editing()) && (looked_away || pad_lost)
    {
        next.set(Screen::Paused);
        notices.write_batch(pad_lost.then(|| Notice::Passing(word(words::PAD_LOST).into())));
    }
}

/// The naming card is up for exactly as long as the cat waits for a name, and a talk's for as long as the talk lasts.
fn follow_game(game: Res<Game>, screen: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>) {
    let wanted = match () {
        () if game.now().player().state == ThingState::DAZED => Screen::Naming,
        () if game.now().speech().is_some() => Screen::Talking,
        () if game.sim().life().family.unnamed().is_some() && game.now().sky().is_some() => Screen::NamingKitten,
        () => Screen::Playing,
    };
    if **screen != wanted
        && matches!(**screen, Screen::Playing | Screen::Naming | Screen::Talking | Screen::NamingKitten)
    {
        next.set(wanted);
    }
}

/// The glade behind the title lives on; a paused game does not.
fn pause_clock(
    screen: Res<State<Screen>>,
    (on_title, loading): (Res<OnTitle>, Res<Loading>),
    options: Res<PhotoOptions>,
    mut time: ResMut<Time<Virtual>>,
) {
    let runs = screen.is_live() && !options.frozen || screen.is_staged() || screen.is_editing() || on_title.0;
    if runs && (!loading.is_under_way() || screen.is_editing()) { time.unpause() } else { time.pause() }
}
