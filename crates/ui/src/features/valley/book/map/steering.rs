//! What the mouse, a finger, the keys and a pad do to the map.

use bevy::prelude::*;
use game::{
    Game, Screen,
    controls::{CONTROLS, Devices},
    input::axes,
};
use sim::{Button, Choice, Deed};

use super::{Land, MapView, SIDE};
use crate::{
    Request,
    features::valley::{atlas::off_map, markers::Mark},
    menus::{focus::FocusIsHeld, pointer::Surface},
};

/// Pixels a second.
const SPEED: f32 = 260.0;
const ZOOM_A_SECOND: f32 = 4.0;
/// The crosshair keeps this many pixels from the edge, as long as the land can move instead.
const BORDER: f32 = 110.0;

/// The keys or a pad take the map in hand, and then act on what their crosshair is over.
pub(super) fn take_up(mut commands: Commands, mut is_held: ResMut<FocusIsHeld>, mut view: ResMut<MapView>) {
    if std::mem::replace(&mut is_held.0, true) {
        commands.run_system_cached(act);
    } else {
        view.pointer = view.spots.first().copied().flatten().map(|cat| cat.clamp(Vec2::ZERO, Vec2::splat(SIDE)));
    }
}

/// Travels to the den that is pointed at, or takes the pin out, or else puts it there.
fn act(game: Res<Game>, view: Res<MapView>, mut requests: MessageWriter<Request>, mut next: ResMut<NextState<Screen>>) {
    let Some(ground) = view.pointer.and_then(|spot| off_map(game.level(), view.to_atlas(spot))) else { return };
    let marker = view.pointed().map(|index| &view.markers[index]);
    let deed = match marker.map(|it| (it.mark, it.den.clone())) {
        Some((_, Some(den))) => {
            next.set(Screen::Playing);
            Deed::Travel(den)
        }
        Some((Mark::Pin, _)) => Deed::Unpin,
        _ => Deed::Pin(marker.map_or(ground, |it| it.at.xz()).round().as_i16vec2().to_array()),
    };
    requests.write(Request::Choose(Choice::Do(deed)));
}

pub(in crate::features::valley::book) fn steer(
    mut commands: Commands,
    (time, devices, is_held): (Res<Time<Real>>, Devices, Res<FocusIsHeld>),
    surface: Single<&Surface, With<Land>>,
    mut view: ResMut<MapView>,
) {
    let pointed_before = view.pointed();
    view.pointer = surface.clicked.or(surface.hovered).map(|share| share * SIDE).or(view.pointer);
    view.shift(surface.dragged * SIDE, surface.zoom);
    view.pointer = view.pointer.filter(|_| surface.dragged == Vec2::ZERO);
    // A finger cannot hover, so its first tap on a marker only names it.
    let is_named = !devices.touch.is_in_use || view.pointed().is_none_or(|pointed| Some(pointed) == pointed_before);
    if surface.clicked.is_some() && is_named {
        commands.run_system_cached(act);
    }
    if is_held.0 {
        let seconds = time.delta_secs().min(0.1);
        let push = axes(&devices, CONTROLS.move_keys, devices.moving_stick())
            + axes(&devices, CONTROLS.look_keys, devices.pad().map_or(Vec2::ZERO, Gamepad::dpad));
        let [out, into] =
            [Button::Swat, Button::Interact].map(|button| f32::from(devices.is_down(CONTROLS.bindings(button))));
        let step = push.clamp_length_max(1.0) * vec2(1.0, -1.0) * SPEED * seconds;
        let at = view.pointer.unwrap_or(Vec2::splat(SIDE / 2.0)) + step;
        let (place, beyond) = (view.to_atlas(at), at - at.clamp(Vec2::splat(BORDER), Vec2::splat(SIDE - BORDER)));
        view.pointer = Some(at);
        view.shift(-beyond.clamp(-step.abs(), step.abs()), ZOOM_A_SECOND.powf((into - out) * seconds));
        view.pointer = Some(view.to_page(place).clamp(Vec2::ZERO, Vec2::splat(SIDE)));
    }
}
