//! Keeps a living level's light map painted round the camera.

use art::{Squares, forest::is_tree, glows::Glow, light_map::LightMap};
use bevy::prelude::*;
use game::{Game, Holiday};
use level::calendar::TICKS_AN_HOUR;

use super::lamps::PropGlows;
use crate::{
    Show, Viewpoint,
    environment::CurrentEnvironment,
    materials::{Ambience, LIGHT_MAP_SIDE, Texels},
    scene::BuiltScene,
    scenery::is_present,
};

/// Its width, and how far the camera goes before it is painted again, in metres.
const SPAN: f32 = 100.0;
const STEP: f32 = 4.0;
/// The ticks after which it is painted again anyway, since the sun has moved and props may have come or gone.
const STALE: u64 = TICKS_AN_HOUR / 12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BuiltLamps>();
    app.add_systems(Update, (find_trees.in_set(Show::Build), repaint.in_set(Show::Draw)));
}

/// Those that the player has put up, and that have power.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct BuiltLamps(pub Vec<Glow>);

#[derive(Resource)]
struct Painter {
    /// The root, the height and the radius of each crown. Without shadow maps there are none.
    crowns: Squares<(Vec3, f32, f32)>,
    /// Where the camera was, and the step of time, when it was last painted.
    painted: Option<(Vec2, u64)>,
}

fn find_trees(mut commands: Commands, scene: Res<BuiltScene>) {
    let mut crowns = Squares::new(SPAN / 4.0);
    let props = scene.level.props.iter().filter(|_| scene.quality().shadows.is_some());
    for placed in props.filter(|placed| is_tree(placed.prop)) {
        let size = placed.prop.size() * placed.scale;
        crowns.add(placed.at.xz(), (placed.at, size.y * 0.65, size.x / 2.0));
    }
    commands.insert_resource(Painter { crowns, painted: None });
}

fn repaint(
    (game, scene, holiday): (Res<Game>, Res<BuiltScene>, Res<Holiday>),
    (environment, viewpoint): (Res<CurrentEnvironment>, Res<Viewpoint>),
    (of_props, built): (Res<PropGlows>, Res<BuiltLamps>),
    (mut painter, mut ambience, mut texels): (ResMut<Painter>, ResMut<Ambience>, ResMut<Texels>),
) {
    let (Some(outdoors), level) = (&**environment, game.level()) else { return };
    let (eye, step) = (viewpoint.eye.xz(), outdoors.now.0 / STALE);
    if painter.painted.is_some_and(|(at, then)| at.distance(eye) < STEP && then == step) && !built.is_changed() {
        return;
    }
    painter.painted = Some((eye, step));
    let mut map = LightMap::new(eye, SPAN, scene.quality().light_map.clamp(1, LIGHT_MAP_SIDE));
    let is_there = |index: usize| is_present(&level.props[index], &game, &holiday);
    let glows = of_props.near(eye, SPAN / 2.0).filter(|(index, _)| is_there(*index)).map(|(_, glow)| glow);
    for glow in glows.chain(&built.0).filter(|_| outdoors.gloom() > 0.0) {
        map.shine(glow, level.terrain_height(glow.at));
    }
    for &(root, height, radius) in painter.crowns.near(eye, SPAN / 2.0) {
        map.shade(root, height, radius, outdoors.now.sun());
    }
    ambience.light_map = map.origin.extend(map.span).extend(map.side as f32 / LIGHT_MAP_SIDE as f32);
    texels.light_map = map.bytes();
}
