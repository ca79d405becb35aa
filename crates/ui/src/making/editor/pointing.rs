//! Hands the pointer and the keys to the editor.

use bevy::{input::keyboard::Key, prelude::*};
use editor::{Action, Ray, Target, Tool};
use game::{
    Game, Screen,
    controls::{CONTROLS, Devices},
    names::sounds,
};
use view::{PlanMode, Sound};

use super::{
    Cards, Editing,
    panel::{GROWTH, LIFT},
    typing::Typing,
};
use crate::{
    Request,
    making::{Making, PlayMode},
    placing::{History, NOTCH, Pointer, is_control_down},
};

pub(super) fn act(
    game: Res<Game>,
    (mut editing, mut pointer, mut cards): (ResMut<Editing>, ResMut<Pointer>, ResMut<Cards>),
    mut sounds: MessageWriter<Sound>,
    mut selected: Local<Option<Target>>,
) {
    let point =
        |editing: &mut Editing, (from, direction): (Vec3, Vec3)| editing.point(Ray { from, direction }, game.sim());
    if let Some(ray) = pointer.grabbed {
        point(&mut editing, ray);
        pointer.is_dragging = editing.grab();
    }
    pointer.ray.into_iter().for_each(|ray| point(&mut editing, ray));
    let is_placing = matches!(editing.tool, Tool::Place(_));
    (pointer.pointed, pointer.wants_a_second_tap) = (editing.spot(), is_placing);
    let outcome = match std::mem::take(&mut pointer.is_pressed) {
        true => Some(editing.click()).filter(|has_acted| *has_acted || editing.tool != Tool::Select),
        false => (pointer.is_released && pointer.is_dragging).then(|| editing.release()),
    };
    let sound = |has_acted: bool| {
        if !has_acted {
            sounds::WRONG
        } else if editing.is_stale() {
            sounds::THUMP
        } else {
            sounds::MENU_PICK
        }
    };
    sounds.write_batch(outcome.map(sound).map(Sound::here));
    if selected.replace(editing.selected.clone()).is_some_and(|before| before != editing.selected) {
        (cards.list, cards.panel_page) = (None, 0);
    }
}

pub(super) fn use_shortcuts(
    mut commands: Commands,
    (devices, signs, pointer): (Devices, Res<ButtonInput<Key>>, Res<Pointer>),
    (mut editing, mut plan): (ResMut<Editing>, ResMut<PlanMode>),
    (screen, mut requests): (Res<State<Screen>>, MessageWriter<Request>),
) {
    let (keys, Some(camera)) = (&devices.keys, &mut plan.0) else { return };
    let is_typed = |sign: &str| signs.just_pressed(Key::Character(sign.into())) && !is_control_down(keys);
    let has_control = |key| is_control_down(keys) && keys.just_pressed(key);
    let lift = f32::from(keys.just_pressed(KeyCode::PageUp)) - f32::from(keys.just_pressed(KeyCode::PageDown));
    if editing.selected_thing().is_none() {
        camera.rise(lift * 2.0);
    }
    let asked = [
        (pointer.history == Some(History::Undo), Action::Undo),
        (pointer.history == Some(History::Redo), Action::Redo),
        (pointer.notches != 0.0, Action::Turn(pointer.notches * NOTCH)),
        (lift != 0.0, Action::Lift(lift * LIFT)),
        (is_typed("+") || is_typed("="), Action::Scale(GROWTH)),
        (is_typed("-"), Action::Scale(1.0 / GROWTH)),
        (has_control(KeyCode::KeyD), Action::Copy),
        (keys.any_just_pressed([KeyCode::Delete, KeyCode::Backspace]), Action::Delete),
    ];
    // The keys that were typed into a field are not for the level.
    if screen.is_changed() {
        return;
    }
    asked.into_iter().filter(|(is_asked, _)| *is_asked).for_each(|(_, action)| _ = editing.act(action));
    if is_typed("/") || has_control(KeyCode::KeyF) {
        Typing::search().pick(&mut commands);
    }
    if devices.just_pressed(&CONTROLS.try_level) {
        requests.write(Request::Making(Making::Try(editing.spot().map(|at| (at, camera.facing())))));
    }
}

pub(super) fn come_back(
    (devices, mode, screen): (Devices, Res<PlayMode>, Res<State<Screen>>),
    mut requests: MessageWriter<Request>,
) {
    if *mode == PlayMode::Trial && !screen.is_editing() && devices.just_pressed(&CONTROLS.try_level) {
        requests.write(Request::Making(Making::Stop));
    }
}
