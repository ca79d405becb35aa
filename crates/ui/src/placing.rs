//! Moves the camera, and finds what the mouse, a finger or the middle of the screen points at.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use game::{
    Game,
    controls::{CONTROLS, Device, Devices},
    input::{axes, past_dead_zone},
};
use sim::Button;
use view::{Canvas, PlanMode, Viewpoint};

use super::hand::Hand;
use crate::{Labels, menus::pointer::Surface};

/// The part of the screen that no card covers.
#[derive(Component)]
pub(super) struct Ground;

/// A tap within this share of the screen's height of the last one confirms it.
const SAME_TAP: f32 = 0.07;

pub(super) fn move_camera(
    (time, game, canvas): (Res<Time<Real>>, Res<Game>, Res<Canvas>),
    (devices, mouse): (Devices, Res<AccumulatedMouseMotion>),
    ground: Single<(&Surface, &ComputedNode), With<Ground>>,
    mut plan: ResMut<PlanMode>,
) {
    /// How many times nearer a second a stick brings the camera.
    const ZOOM_SPEED: f32 = 4.0;
    let ((surface, node), Some(camera)) = (*ground, &mut plan.0) else { return };
    let (seconds, stick) = (time.delta_secs().min(0.25), past_dead_zone(devices.looking_stick()));
    camera.steer(axes(&devices, CONTROLS.move_keys, devices.moving_stick()), seconds, game.level());
    camera.pan(surface.dragged * node.size / canvas.size.y as f32 * vec2(-1.0, 1.25), game.level());
    camera.zoom(surface.zoom * ZOOM_SPEED.powf(stick.y * seconds));
    let by_mouse =
        mouse.delta.x * CONTROLS.mouse_speed * 2.0 * f32::from(devices.is_down(CONTROLS.bindings(Button::Zoom)));
    camera.turn(by_mouse + stick.x * CONTROLS.look_speed.x * seconds);
}

pub(super) fn point(
    (viewpoint, canvas, labels): (Res<Viewpoint>, Res<Canvas>, Res<Labels>),
    ground: Single<(&Surface, &ComputedNode, &UiGlobalTransform), With<Ground>>,
    mut hand: ResMut<Hand>,
) {
    let (surface, node, place) = *ground;
    let on_screen = |share: Vec2| (place.translation + (share - 0.5) * node.size) / canvas.size.as_vec2();
    let ray = |place: Vec2| (viewpoint.eye, viewpoint.through(place, canvas.size));
    let clicked = surface.clicked.map(on_screen);
    if labels.is_touch {
        // A finger hides what it points at, so the first tap only shows what would happen.
        let last = hand.pointed.and_then(|at| viewpoint.on_screen(at, canvas.size));
        let gap = |a: Vec2, b: Vec2| ((a - b) * canvas.size.as_vec2()).length() / canvas.size.y as f32;
        match clicked {
            Some(tap) if last.is_some_and(|last| gap(last, tap) < SAME_TAP) => hand.is_pressed = true,
            Some(tap) => hand.ray = Some(ray(tap)),
            None => {}
        }
    } else {
        hand.mouse = clicked.or(surface.hovered.map(on_screen)).or(hand.mouse).filter(|_| labels.device != Device::Pad);
        hand.ray = Some(ray(hand.mouse.unwrap_or(vec2(0.5, 0.45))));
        hand.is_pressed |= clicked.is_some();
    }
}
