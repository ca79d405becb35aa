//! Gives each finger a role by where it lands, and fills the [`TouchState`] from what the fingers then do.

use bevy::{input::touch::TouchPhase, platform::collections::HashMap, prelude::*};
use game::{
    Screen,
    controls::{
        CONTROLS, DeviceSystems, Presses,
        touch::{Action, TouchState},
    },
};
use sim::Button;
use view::Canvas;

use super::buttons::ScreenButton;
use crate::{hud::Prompt, menus::handlers::Handler};

/// A finger is blunt, so it takes a button that it lands within this many of the UI's pixels of.
const SLACK: f32 = 14.0;
/// A finger that strays further than this from where it landed has not tapped.
const LONGEST_TAP: f32 = 60.0;
/// The share of the screen's width, from the left, in which a thumb finds the stick.
const STICK_SIDE: f32 = 0.42;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fingers>().add_systems(PreUpdate, (notice_use, read).chain().in_set(DeviceSystems));
}

#[derive(Resource, Default)]
pub(super) struct Fingers(HashMap<u64, Finger>);

/// Places are in the screen's pixels.
struct Finger {
    role: Role,
    from: Vec2,
    at: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stick,
    Look,
    Hold(Action),
    /// On a menu's item.
    Tap(Entity),
}

impl Fingers {
    /// Where the thumb on the stick landed, and where it is.
    pub fn stick(&self) -> Option<[Vec2; 2]> {
        self.0.values().find(|finger| finger.role == Role::Stick).map(|finger| [finger.from, finger.at])
    }
}

fn notice_use(mut touches: MessageReader<TouchInput>, mut presses: Presses, mut state: ResMut<TouchState>) {
    let (is_touched, is_pressed) = (touches.read().count() > 0, !presses.read().is_empty());
    state.is_in_use = is_touched || state.is_in_use && !is_pressed;
}

/// The screen's pixels from a point to a node, which are 0 within it. `None` if that is too far, or it is not shown.
pub(crate) fn gap_to(point: Vec2, node: &ComputedNode, place: &UiGlobalTransform) -> Option<f32> {
    let gap = ((point - place.translation).abs() - node.size / 2.0).max(Vec2::ZERO).length();
    (!node.is_empty() && gap * node.inverse_scale_factor < SLACK).then_some(gap)
}

fn read(
    mut touches: MessageReader<TouchInput>,
    (screen, canvas, scale): (Res<State<Screen>>, Res<Canvas>, Res<UiScale>),
    window: Option<Single<&Window>>,
    targets: Query<
        (Entity, Option<&ScreenButton>, Option<&Prompt>, &ComputedNode, &UiGlobalTransform),
        Or<(With<ScreenButton>, With<Handler>, With<Prompt>)>,
    >,
    mut fingers: ResMut<Fingers>,
    mut state: ResMut<TouchState>,
) {
    let (density, size) = (window.map_or(1.0, |window| window.scale_factor()), canvas.size.as_vec2());
    let unit = density * scale.0;
    let role_at = |at: Vec2, fingers: &Fingers| {
        let near = targets.iter().filter_map(|(entity, button, prompt, node, place)| {
            let role = match (button, prompt) {
                (Some(button), _) => Role::Hold(button.action),
                (_, Some(prompt)) => Role::Hold(prompt.only_action()?),
                _ => Role::Tap(entity),
            };
            Some((role, gap_to(at, node, place)?, at.distance(place.translation)))
        });
        let nearest = near.min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2))).map(|(role, ..)| role);
        let finds_stick = at.x < size.x * STICK_SIDE && fingers.stick().is_none();
        nearest.or(screen.steers_camera().then_some(if finds_stick { Role::Stick } else { Role::Look }))
    };
    let was_held = std::mem::take(&mut state.held);
    *state = TouchState { is_in_use: state.is_in_use, ..default() };
    for touch in touches.read() {
        let at = touch.position * density;
        if touch.phase == TouchPhase::Started {
            let Some(role) = role_at(at, &fingers) else { continue };
            state.pressed.extend(if let Role::Hold(action) = role { Some(action) } else { None });
            fingers.0.insert(touch.id, Finger { role, from: at, at });
        }
        let Some(finger) = fingers.0.get_mut(&touch.id) else { continue };
        let moved = at - std::mem::replace(&mut finger.at, at);
        match finger.role {
            // A thumb that is firing can aim too. A browser puts a touch that it has cancelled in the corner.
            Role::Look | Role::Hold(Action::Button(Button::Laser)) if touch.phase == TouchPhase::Moved => {
                state.drag += moved / size.y
            }
            Role::Tap(item) if touch.phase == TouchPhase::Ended && at.distance(finger.from) < LONGEST_TAP * unit => {
                state.tap = Some((item, finger.from));
            }
            _ => {}
        }
        if matches!(touch.phase, TouchPhase::Ended | TouchPhase::Canceled) {
            fingers.0.remove(&touch.id);
        }
    }
    state
        .held
        .extend(fingers.0.values().filter_map(|it| if let Role::Hold(action) = it.role { Some(action) } else { None }));
    if let Some([from, at]) = fingers.stick() {
        let push = (at - from) * vec2(1.0, -1.0) / (CONTROLS.touch.stick_radius * unit);
        let run = (push.length() > CONTROLS.touch.run_beyond).then_some(Action::Button(Button::Run));
        state.stick = push.clamp_length_max(1.0);
        state.held.extend(run);
        state.pressed.extend(run.filter(|run| !was_held.contains(run)));
    }
}
