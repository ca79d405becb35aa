//! Scales the HUD and the menus to the screen, and then by the player's text size as far as the open page has room.

use bevy::{platform::collections::HashMap, prelude::*};
use game::{Screen, Settings, controls::touch::TouchState};

use super::widgets::Page;
use crate::ShowUi;

/// Everything fits in this at the usual text size.
const USUAL_ROOM: Vec2 = vec2(1100.0, 720.0);
/// In play, small screens keep their text a little larger than in proportion. A menu would not fit them so.
const SMALLEST_IN_PLAY: f32 = 0.58;
/// A menu is this much larger for a finger, as far as it has room.
const FOR_A_FINGER: f32 = 1.5;
/// A page that was squeezed measures just what it was given, so it is given more until it stops growing.
const SLACK: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PageSizes>().add_systems(Update, (measure, scale_ui).chain().in_set(ShowUi));
}

/// The most room that each screen's page has needed, unscaled. It never lessens, so that text keeps its size from leaf to leaf.
#[derive(Resource, Default)]
struct PageSizes(HashMap<Screen, Vec2>);

/// Notes how much room the open page needs.
fn measure(
    screen: Res<State<Screen>>,
    pages: Query<(&ComputedNode, &Children), With<Page>>,
    cards: Query<(&ComputedNode, &Node)>,
    (touch, mut was_touched): (Res<TouchState>, Local<bool>),
    mut needs: ResMut<PageSizes>,
) {
    // A page may be laid out differently for a finger.
    if std::mem::replace(&mut *was_touched, touch.is_in_use) != touch.is_in_use {
        return needs.0.clear();
    }
    for (page, children) in pages.iter().filter(|(page, _)| !page.is_empty()) {
        let stacked = cards.iter_many(children).filter(|(_, node)| node.position_type == PositionType::Relative);
        let stack = stacked.fold(Vec2::ZERO, |all, (card, _)| vec2(all.x.max(card.size.x), all.y + card.size.y));
        let need = (stack + page.padding.min_inset + page.padding.max_inset) * page.inverse_scale_factor;
        let most = needs.0.entry(**screen).or_default();
        *most = most.max(need);
    }
}

fn scale_ui(
    screen: Res<view::Canvas>,
    showing: Res<State<Screen>>,
    (settings, needs, touch): (Res<Settings>, Res<PageSizes>, Res<TouchState>),
    window: Option<Single<&Window>>,
    mut scale: ResMut<UiScale>,
) {
    let scale_for = |room: Vec2| (screen.size.as_vec2() / room).min_element();
    let is_in_play = matches!(**showing, Screen::Playing | Screen::Talking);
    let least = if is_in_play { SMALLEST_IN_PLAY } else { 0.0 };
    let usual = scale_for(USUAL_ROOM).max(least);
    let is_for_a_finger = touch.is_in_use && !is_in_play && !showing.is_for_placing();
    let wanted = usual * if is_for_a_finger { FOR_A_FINGER } else { settings.comfort.text_size };
    let fit = match needs.0.get(&**showing) {
        _ if **showing == Screen::Playing => wanted,
        // Its cards are round the edges, and leave no room to grow.
        _ if showing.is_for_placing() => usual,
        Some(need) => scale_for(*need + SLACK).clamp(usual, wanted),
        None => usual,
    };
    let fit = fit / window.map_or(1.0, |window| window.scale_factor());
    if scale.0 != fit {
        scale.0 = fit;
    }
}
