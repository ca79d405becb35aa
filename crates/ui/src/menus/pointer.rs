//! Parts of a page that the mouse or a finger drags, points at and zooms, such as the map and the sliders.

use std::collections::BTreeMap;

use bevy::{
    input::{mouse::MouseScrollUnit, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};

use super::focus::steer;
use crate::ShowUi;

/// A pointer that strays further than this many of the UI's pixels has dragged, and not clicked.
const LONGEST_CLICK: f32 = 9.0;
const ZOOM_A_NOTCH: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>().add_systems(Update, read.before(steer).in_set(ShowUi));
}

/// What was done to its node in this frame. Places and lengths are shares of the node, from its top left.
#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct Surface {
    /// Where the mouse has moved to over it.
    pub hovered: Option<Vec2>,
    /// Where a pointer that came down on it is. That may be outside.
    pub held: Option<Vec2>,
    pub clicked: Option<Vec2>,
    pub dragged: Vec2,
    /// Where a drag that has just begun came down, and where one has just ended.
    pub grabbed: Option<Vec2>,
    pub released: Option<Vec2>,
    /// By the wheel or a pinch. It is 1 for no change.
    pub zoom: f32,
}

impl Default for Surface {
    fn default() -> Self {
        Self { hovered: None, held: None, clicked: None, dragged: Vec2::ZERO, grabbed: None, released: None, zoom: 1.0 }
    }
}

/// A pointer that is down on a surface. Places are in the screen's pixels.
struct Grip {
    on: Entity,
    from: Vec2,
    at: Vec2,
    has_dragged: bool,
}

/// The window's own stream is read, since a slow frame may hold a move, a click and another move.
fn read(
    mut events: MessageReader<WindowEvent>,
    window: Option<Single<&Window>>,
    mut surfaces: Query<(Entity, &mut Surface, &ComputedNode, &UiGlobalTransform)>,
    (mut mouse, mut grips): (Local<Vec2>, Local<BTreeMap<Option<u64>, Grip>>),
) {
    surfaces.iter_mut().for_each(|(_, mut surface, ..)| _ = surface.set_if_neq(default()));
    let density = window.map_or(1.0, |window| window.scale_factor());
    for event in events.read() {
        let (finger, phase, at, notches) = match event {
            WindowEvent::TouchInput(touch) => (Some(touch.id), touch.phase, touch.position * density, 0.0),
            WindowEvent::CursorMoved(moved) => (None, TouchPhase::Moved, moved.position * density, 0.0),
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => {
                (None, if click.state.is_pressed() { TouchPhase::Started } else { TouchPhase::Ended }, *mouse, 0.0)
            }
            WindowEvent::MouseWheel(wheel) => {
                let notch = if wheel.unit == MouseScrollUnit::Line {
                    1.0
                } else {
                    MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
                };
                (None, TouchPhase::Moved, *mouse, wheel.y / notch)
            }
            _ => continue,
        };
        *mouse = if finger.is_none() { at } else { *mouse };
        let gripped = grips.get(&finger).map(|grip| grip.on).filter(|_| phase != TouchPhase::Started);
        let mut all = surfaces.iter_mut();
        let under =
            all.find(|(entity, _, node, place)| gripped.map_or(node.contains_point(**place, at), |it| it == *entity));
        let Some((on, mut surface, node, place)) = under else {
            grips.remove(&finger);
            continue;
        };
        let share = (at - place.translation) / node.size + 0.5;
        surface.zoom *= ZOOM_A_NOTCH.powf(notches);
        if phase == TouchPhase::Started {
            grips.insert(finger, Grip { on, from: at, at, has_dragged: false });
        }
        let other = grips.iter().find(|(its, grip)| **its != finger && grip.on == on).map(|(_, grip)| grip.at);
        let Some(grip) = grips.get_mut(&finger) else {
            surface.hovered = Some(share).filter(|_| finger.is_none());
            continue;
        };
        let has_strayed = at.distance(grip.from) * node.inverse_scale_factor > LONGEST_CLICK;
        if has_strayed && !grip.has_dragged {
            surface.grabbed = Some((grip.from - place.translation) / node.size + 0.5);
        }
        grip.has_dragged |= other.is_some() || has_strayed;
        match phase {
            TouchPhase::Moved if grip.has_dragged => {
                let before = std::mem::replace(&mut grip.at, at);
                surface.dragged += (at - before) / node.size / if other.is_some() { 2.0 } else { 1.0 };
                surface.zoom *=
                    other.map_or(1.0, |other| at.distance(other).max(1.0) / before.distance(other).max(1.0));
            }
            TouchPhase::Ended if !grip.has_dragged => surface.clicked = Some(share),
            TouchPhase::Ended => surface.released = Some(share),
            _ => {}
        }
        match phase {
            TouchPhase::Started | TouchPhase::Moved => surface.held = Some(share),
            TouchPhase::Ended | TouchPhase::Canceled => _ = grips.remove(&finger),
        }
        // The finger that stayed still in a pinch has not tapped.
        grips.values_mut().for_each(|grip| grip.has_dragged |= other.is_some());
    }
}
