//! What the town's planner and the level editor share: the camera from above, the pointer, and their common tools.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use game::{
    Game, Screen,
    controls::{CONTROLS, Device, Devices},
    input::{axes, past_dead_zone},
    names::{WordId, words},
};
use lucide_icons::Icon;
use sim::Button;
use view::{Canvas, PlanMode, Viewpoint};

use crate::{
    Labels,
    menus::{
        MenuSystems,
        focus::Chosen,
        handlers::{Handler, on_pick},
        pictures::About,
        pointer::Surface,
        widgets::item,
    },
    text::word,
    theme::*,
};

/// The degrees of one turn.
pub(crate) const NOTCH: f32 = 15.0;
/// A tap within this share of the screen's height of the last one confirms it.
const SAME_TAP: f32 = 0.07;
/// Where a pad points.
const MIDDLE: Vec2 = vec2(0.5, 0.45);

pub(crate) fn plugin(app: &mut App) {
    let is_placing = |screen: Res<State<Screen>>| screen.is_for_placing();
    app.init_resource::<Pointer>().configure_sets(Update, UsePointer.run_if(is_placing).in_set(MenuSystems));
    let systems = (point.before(UsePointer), move_camera.after(UsePointer));
    app.add_systems(Update, systems.run_if(is_placing).in_set(MenuSystems));
}

/// The systems that read the [`Pointer`].
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct UsePointer;

/// The part of the screen that no card covers.
#[derive(Component)]
pub(crate) struct Ground;

/// What the mouse, a finger or the middle of the screen points at. Each ray is from where, and along what.
#[derive(Resource, Default)]
pub(crate) struct Pointer {
    /// Its last place on the screen, from 0 at the top left to 1.
    mouse: Option<Vec2>,
    pub ray: Option<(Vec3, Vec3)>,
    /// Whether the player has asked for the tool to act. Whoever acts clears it.
    pub is_pressed: bool,
    /// These four are of this frame. A drag begins from a ray of its own.
    pub grabbed: Option<(Vec3, Vec3)>,
    pub is_released: bool,
    pub notches: f32,
    pub history: Option<History>,
    /// The point that the tool is at. A finger hides that, so with `wants_a_second_tap` the first only moves it.
    pub pointed: Option<Vec3>,
    pub wants_a_second_tap: bool,
    /// The tool has the drag, and the camera does not.
    pub is_dragging: bool,
}

impl Pointer {
    pub fn new(wants_a_second_tap: bool) -> Self {
        Self { wants_a_second_tap, ..default() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum History {
    Undo,
    Redo,
}

pub(crate) fn is_control_down(keys: &ButtonInput<KeyCode>) -> bool {
    // In a slow frame it may have come and gone.
    let all = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
    keys.any_pressed(all) || keys.any_just_pressed(all) || keys.any_just_released(all)
}

fn point(
    (viewpoint, canvas, labels): (Res<Viewpoint>, Res<Canvas>, Res<Labels>),
    (screen, devices): (Res<State<Screen>>, Devices),
    ground: Single<(&Surface, &ComputedNode, &UiGlobalTransform), With<Ground>>,
    mut pointer: ResMut<Pointer>,
) {
    let (surface, node, place) = *ground;
    let on_screen = |share: Vec2| (place.translation + (share - 0.5) * node.size) / canvas.size.as_vec2();
    let ray = |place: Vec2| (viewpoint.eye, viewpoint.through(place, canvas.size));
    let (clicked, dragged) = (surface.clicked.map(on_screen), surface.released.or(surface.held).map(on_screen));
    (pointer.grabbed, pointer.is_released) = (surface.grabbed.map(on_screen).map(ray), surface.released.is_some());
    if labels.is_touch {
        let last = pointer.pointed.and_then(|at| viewpoint.on_screen(at, canvas.size));
        let gap = |a: Vec2, b: Vec2| ((a - b) * canvas.size.as_vec2()).length() / canvas.size.y as f32;
        match clicked {
            Some(tap) if !pointer.wants_a_second_tap => (pointer.ray, pointer.is_pressed) = (Some(ray(tap)), true),
            Some(tap) if last.is_some_and(|last| gap(last, tap) < SAME_TAP) => pointer.is_pressed = true,
            Some(tap) => pointer.ray = Some(ray(tap)),
            None => {
                let is_for_the_tool = pointer.is_dragging || pointer.grabbed.is_some() && !pointer.wants_a_second_tap;
                pointer.ray = dragged.filter(|_| is_for_the_tool).map(ray).or(pointer.ray);
            }
        }
    } else {
        let now = clicked.or(dragged).or(surface.hovered.map(on_screen));
        pointer.mouse = now.or(pointer.mouse).filter(|_| labels.device != Device::Pad);
        pointer.ray = Some(ray(pointer.mouse.unwrap_or(MIDDLE)));
        pointer.is_pressed |= clicked.is_some();
    }

    let is_pressed = |button| devices.just_pressed(CONTROLS.bindings(button));
    // The press that opened the screen is not for it.
    pointer.is_pressed |= is_pressed(Button::Interact) && !screen.is_changed();
    pointer.notches = f32::from(is_pressed(Button::Block)) - f32::from(is_pressed(Button::Dodge));
    let mut asked = [(KeyCode::KeyZ, History::Undo), (KeyCode::KeyY, History::Redo)].into_iter();
    pointer.history =
        asked.find(|(key, _)| is_control_down(&devices.keys) && devices.keys.just_pressed(*key)).map(|it| it.1);
}

fn move_camera(
    (time, game, canvas): (Res<Time<Real>>, Res<Game>, Res<Canvas>),
    (devices, mouse): (Devices, Res<AccumulatedMouseMotion>),
    ground: Single<(&Surface, &ComputedNode), With<Ground>>,
    (mut plan, mut pointer): (ResMut<PlanMode>, ResMut<Pointer>),
) {
    /// How many times nearer a second a stick brings the camera.
    const ZOOM_SPEED: f32 = 4.0;
    let ((surface, node), Some(camera)) = (*ground, &mut plan.0) else { return };
    let (seconds, stick) = (time.delta_secs().min(0.25), past_dead_zone(devices.looking_stick()));
    if !is_control_down(&devices.keys) {
        camera.steer(axes(&devices, CONTROLS.move_keys, devices.moving_stick()), seconds, game.level());
    }
    if !pointer.is_dragging {
        camera.pan(surface.dragged * node.size / canvas.size.y as f32 * vec2(-1.0, 1.25), game.level());
    }
    pointer.is_dragging &= !pointer.is_released;
    camera.zoom(surface.zoom * ZOOM_SPEED.powf(stick.y * seconds));
    let by_mouse =
        mouse.delta * CONTROLS.mouse_speed * 2.0 * f32::from(devices.is_down(CONTROLS.bindings(Button::Zoom)));
    camera.turn(by_mouse.x + stick.x * CONTROLS.look_speed.x * seconds);
    camera.tilt(by_mouse.y);
}

/// A square one, `side` wide.
pub(crate) fn tool_button(
    handler: Handler,
    symbol: Icon,
    about: WordId,
    is_on: bool,
    side: f32,
) -> impl Bundle + use<> {
    let layout =
        Node { justify_content: JustifyContent::Center, align_items: AlignItems::Center, ..sized(side, side - 4.0) };
    let about = word(about);
    (
        item(handler, layout),
        Chosen(is_on),
        About(about.into()),
        Name::new(about),
        children![icon(symbol, side / 2.0, INK)],
    )
}

/// Closer, further, and from another side.
pub(crate) fn camera_tools() -> [(Handler, Icon, WordId); 3] {
    let move_camera = |degrees: f32, factor: f32| {
        let moves = move |mut plan: ResMut<PlanMode>| {
            plan.0.iter_mut().for_each(|camera| camera.turn(degrees));
            plan.0.iter_mut().for_each(|camera| camera.zoom(factor));
        };
        on_pick(moves).repeating()
    };
    [
        (move_camera(0.0, 1.5), Icon::ZoomIn, words::ZOOM_IN),
        (move_camera(0.0, 1.0 / 1.5), Icon::ZoomOut, words::ZOOM_OUT),
        (move_camera(45.0, 1.0), Icon::SwitchCamera, words::TOOL_ORBIT),
    ]
}

/// Acts where the pointer is, for a pad or a finger.
pub(crate) fn confirm() -> Handler {
    on_pick(|mut pointer: ResMut<Pointer>| pointer.is_pressed = true).repeating()
}
