//! The touch controls take the bottom right corner, so what the HUD has there moves away while they are in use.

use bevy::prelude::*;
use game::controls::touch::TouchState;

use crate::ShowUi;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, make_way.in_set(ShowUi));
}

#[derive(Component)]
pub(crate) struct MakesWay {
    /// Its node's position type, left and top, for the place that it is not in.
    other_place: (PositionType, Val, Val),
    has_moved: bool,
}

impl MakesWay {
    /// To the top of the screen, past the player's card.
    pub fn to_the_top() -> Self {
        Self::to(vec2(330.0, 22.0))
    }

    /// From its parent's top left corner.
    pub fn to(place: Vec2) -> Self {
        Self { other_place: (PositionType::Absolute, px(place.x), px(place.y)), has_moved: false }
    }
}

fn make_way(touch: Res<TouchState>, mut parts: Query<(&mut MakesWay, &mut Node)>) {
    for (mut part, mut node) in parts.iter_mut().filter(|(part, _)| part.has_moved != touch.is_in_use) {
        let before = (node.position_type, node.left, node.top);
        (node.position_type, node.left, node.top) = std::mem::replace(&mut part.other_place, before);
        part.has_moved = touch.is_in_use;
    }
}
