//! Which item has the focus, and how keys, pad, mouse and fingers move and use it.

use std::any::TypeId;

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use game::{
    Loading, Screen,
    controls::{
        CONTROLS, Devices, Presses,
        menu::{DIRECTIONS, Intent, intent},
    },
    names::sounds,
};
use view::Sound;

use super::{
    MenuSystems, SinceOpened,
    handlers::{Handler, Turn},
    pointer::Surface,
    rebinding::Capture,
    widgets::Page,
};
use crate::{
    ShowUi,
    theme::{GINGER, INK, OAT, SKY, SPARK, TOAST},
    touch::gap_to,
};

/// A page that breaks into play ignores presses for this many seconds, since they were meant for the fight.
const GRACE: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>().init_resource::<FocusIsHeld>();
    app.add_systems(Update, (steer, highlight.after(MenuSystems)).in_set(ShowUi));
}

#[derive(Resource, Default)]
pub(crate) struct Focus(pub Option<Entity>);

/// Whether the focused item has taken the directions for itself, as the map does. The way back frees them.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct FocusIsHeld(pub bool);

/// Marks the item that is in force among its fellows, such as the hat that is worn.
#[derive(Component)]
pub(crate) struct Chosen(pub bool);

/// Is picked by Escape, or a pad's way back.
#[derive(Component)]
pub(crate) struct WayOut;

/// An arrow on a dial, which a click turns it by.
#[derive(Component)]
pub(crate) struct Nudge(pub i32);

/// Has the focus when its page opens. Of several, the one with the lowest number does.
#[derive(Component)]
pub(crate) struct FirstFocus(pub usize);

/// Moves the focus by this frame's presses, in their order, and runs the handler of each item that they pick.
pub(super) fn steer(
    screen: Res<State<Screen>>,
    (mut presses, capture, loading): (Presses, Res<Capture>, Res<Loading>),
    (devices, mouse): (Devices, Res<AccumulatedMouseMotion>),
    (ways_out, nudges): (
        Query<&Handler, With<WayOut>>,
        Query<(&Nudge, &Interaction, &ComputedNode, &UiGlobalTransform)>,
    ),
    items: Query<(Entity, &Handler, (&UiGlobalTransform, &ComputedNode), Ref<Interaction>, Option<&FirstFocus>)>,
    (mut stick_before, mut focus_before): (Local<Option<Vec2>>, Local<Option<(Screen, TypeId, usize)>>),
    (pages, family): (Query<Entity, With<Page>>, Query<&Children>),
    (since_opened, surfaces): (Res<SinceOpened>, Query<(), With<Surface>>),
    (mut focus, mut is_held): (ResMut<Focus>, ResMut<FocusIsHeld>),
    mut commands: Commands,
    mut sounds: MessageWriter<Sound>,
) {
    if screen.is_changed() {
        (*focus_before, is_held.0) = (None, false);
    }
    let flying = **screen == Screen::Photo;
    let meant = |press| intent(press, **screen, &devices.settings.bindings);
    let mut intents: Vec<_> = presses.read().into_iter().filter_map(meant).collect();
    let unpauses = **screen == Screen::Paused && intents.is_empty() && devices.just_pressed(&CONTROLS.pause);
    intents.extend(unpauses.then_some(Intent::Back));
    let uses = matches!(**screen, Screen::Talking | Screen::Ceremony)
        && devices.just_pressed(CONTROLS.bindings(sim::Button::Interact));
    intents.extend(uses.then_some(Intent::Choose));
    // A stick moves the focus once for each push.
    let tilt = devices.pad().map_or(Vec2::ZERO, Gamepad::left_stick) * vec2(1.0, -1.0);
    let stick = DIRECTIONS.into_iter().find(|way| way.dot(tilt) > 0.7);
    intents.extend(stick.filter(|_| stick != *stick_before && !screen.has_free_camera()).map(Intent::Go));
    *stick_before = stick;
    if capture.is_waiting() || loading.is_under_way() {
        return;
    }

    // In the order of the page, since its items have no places until it has been laid out.
    let of_sort = |sort| {
        let all = pages.iter().flat_map(|page| family.iter_descendants_depth_first(page));
        items.iter_many(all).filter(move |(_, handler, ..)| handler.sort == sort).map(|(entity, ..)| entity)
    };
    if focus.0.is_none_or(|focused| !items.contains(focused)) {
        // A page that was built again keeps the focus on the same item, or else on one of its sort.
        let kept = focus_before.filter(|(on, ..)| *on == **screen && *on != Screen::Talking);
        let rank = |handler: &Handler, first: Option<&FirstFocus>| {
            (kept.is_none_or(|(_, sort, _)| sort != handler.sort), first.map_or(usize::MAX, |it| it.0))
        };
        let first = items.iter().min_by_key(|(_, handler, .., first)| rank(handler, *first)).map(|(entity, ..)| entity);
        focus.0 = kept.and_then(|(_, sort, index)| of_sort(sort).nth(index)).or(first);
        // The press that opened a page does nothing on it, but one that follows a rebuilding must not be lost.
        if kept.is_none() {
            return;
        }
    }
    if matches!(**screen, Screen::Sides | Screen::Entrance | Screen::Ceremony) && since_opened.0 < GRACE {
        return;
    }
    let before = focus.0;
    let by_arrow =
        |arrow: Option<&Nudge>| arrow.map_or(Intent::Choose, |Nudge(step)| Intent::Go(Vec2::X * *step as f32));
    if let Some((item, at)) = devices.touch.tap.filter(|(item, _)| items.contains(*item)) {
        focus.0 = Some(item);
        let is_dial = items.get(item).is_ok_and(|(_, handler, ..)| handler.is_dial);
        let near = nudges.iter().filter_map(|(arrow, _, node, place)| Some((arrow, gap_to(at, node, place)?)));
        let arrow = near.filter(|_| is_dial).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(arrow, _)| arrow);
        intents.extend((!surfaces.contains(item)).then(|| by_arrow(arrow)));
    }
    // Bevy takes a finger for a pointer too, but misses a tap that is over within one frame.
    for (entity, _, _, interaction, _) in items.iter().filter(|_| !flying && !devices.touch.is_in_use) {
        // A pointer that merely lies where a page has opened does not take the focus.
        let clicked = interaction.is_changed() && *interaction == Interaction::Pressed;
        if clicked || (*interaction == Interaction::Hovered && mouse.delta != Vec2::ZERO) {
            focus.0 = Some(entity);
            let arrow = nudges.iter().find(|(_, interaction, ..)| **interaction == Interaction::Pressed);
            intents.extend((clicked && !surfaces.contains(entity)).then(|| by_arrow(arrow.map(|(arrow, ..)| arrow))));
        }
    }
    is_held.0 &= focus.0 == before;
    for intent in intents {
        let Some((_, handler, place, ..)) = focus.0.and_then(|focused| items.get(focused).ok()) else { continue };
        let mut pick = |handler: &Handler, step| {
            handler.queue(&mut commands, Turn { step });
            sounds.write(Sound::here(sounds::MENU_PICK));
        };
        match intent {
            Intent::Choose => pick(handler, None),
            Intent::Go(_) if is_held.0 => {}
            Intent::Back if is_held.0 => is_held.0 = false,
            Intent::Go(way) if way.y == 0.0 && handler.is_dial => pick(handler, Some(way.x as i32)),
            Intent::Go(way) => {
                let bounds = |(place, node): (&UiGlobalTransform, &ComputedNode)| {
                    Rect::from_center_size(place.translation, node.size)
                };
                let others = items.iter().map(|(entity, _, other, ..)| (entity, bounds(other)));
                focus.0 = next_along(way, bounds(place), others).or(focus.0);
            }
            Intent::Back => ways_out.iter().for_each(|handler| pick(handler, None)),
        }
        // A slow frame's later presses were meant for the page that this one opens.
        if matches!((intent, handler.repeats), (Intent::Back, _) | (Intent::Choose, false)) {
            break;
        }
    }
    let sort = focus.0.and_then(|focused| items.get(focused).ok()).map(|(_, handler, ..)| handler.sort);
    *focus_before = sort.and_then(|sort| Some((**screen, sort, of_sort(sort).position(|item| Some(item) == focus.0)?)));
    if focus.0 != before {
        sounds.write(Sound::here(sounds::MENU_MOVE));
    }
}

/// The nearest item that lies along `way`, or else the furthest that lies against it, so that lists wrap round.
fn next_along(way: Vec2, from: Rect, others: impl Iterator<Item = (Entity, Rect)>) -> Option<Entity> {
    const WRAP: f32 = 1e5;
    let cost = |other: Rect| {
        let offset = other.center() - from.center();
        // By the gaps between their edges, so that a large item is next to all that face it.
        let gap = offset.abs() - other.half_size() - from.half_size();
        let (along, aside) =
            (gap.dot(way.abs()), gap.dot(way.perp().abs()).max(0.0) * 3.0 + way.perp_dot(offset).abs() * 0.1);
        let is_beside = along < -way.abs().dot(other.half_size().min(from.half_size()));
        (!is_beside && way.dot(offset).abs() > 1.0)
            .then(|| aside + if way.dot(offset) < 0.0 { WRAP - along } else { along })
    };
    others
        .filter_map(|(entity, other)| Some((entity, cost(other)?)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(entity, _)| entity)
}

/// The focused item and the chosen one each have an outline as well as a colour.
fn highlight(
    focus: Res<Focus>,
    mut items: Query<(Entity, Option<&Chosen>, &mut BackgroundColor, &mut BorderColor), With<Handler>>,
) {
    for (entity, chosen, mut background, mut border) in &mut items {
        let (fill, edge) = match (focus.0 == Some(entity), chosen) {
            (true, _) => (GINGER, BorderColor::all(INK)),
            (false, Some(Chosen(true))) => (SKY, BorderColor::all(SPARK)),
            (false, _) => (OAT, BorderColor { bottom: TOAST, ..BorderColor::all(OAT) }),
        };
        background.set_if_neq(BackgroundColor(fill));
        border.set_if_neq(edge);
    }
}
