//! In a corner: the land round the cat, with north up, and markers of what matters most.

use bevy::{
    ecs::spawn::SpawnIter,
    prelude::*,
    render::render_resource::{AsBindGroup, ShaderType},
    shader::{ShaderRef, load_shader_library},
};
use game::{Game, Screen, controls::touch::TouchState};
use view::Viewpoint;

use super::{
    atlas::{Atlas, on_map},
    markers::{Mark, first_free, markers, placed},
};
use crate::{
    ShowUi,
    hud::{
        in_control,
        toasts::{Floor, ToastSlot},
    },
    theme::*,
    touch::MakesWay,
};

const SIZE: f32 = 150.0;
/// The width of the ring round it.
const RING: f32 = 3.0;
/// The share of the whole map's width that it shows.
const SPAN: f32 = 0.22;

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "minimap.wgsl");
    app.init_resource::<Shown>()
        .add_plugins(UiMaterialPlugin::<Disc>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, (scroll, (restock.run_if(is_due), point).chain()).in_set(ShowUi));
}

#[derive(Component)]
struct Minimap;

/// Both of the atlas's pictures and the ring. As three nodes they would cost a software driver a twentieth of its frame.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
struct Disc {
    #[uniform(0)]
    layout: DiscLayout,
    #[texture(1)]
    #[sampler(2)]
    land: Handle<Image>,
    #[texture(3)]
    wash: Handle<Image>,
}

/// Mirrors the struct of the same name in `minimap.wgsl`.
#[derive(ShaderType, Clone, Default, PartialEq)]
struct DiscLayout {
    ink: Vec4,
    middle: Vec2,
    span: f32,
    inside: f32,
}

impl UiMaterial for Disc {
    fn fragment_shader() -> ShaderRef {
        "embedded://whiskerwatt_ui/features/valley/minimap.wgsl".into()
    }
}

/// Its children are the badges.
#[derive(Component)]
struct Badges;

fn spawn(mut commands: Commands, mut discs: ResMut<Assets<Disc>>) {
    let parts = children![
        (
            MaterialNode(discs.add(Disc::default())),
            floating(Node { left: px(-RING), right: px(-RING), top: px(-RING), bottom: px(-RING), ..default() })
        ),
        (Badges, floating(Node { left: percent(50), top: percent(50), ..default() }))
    ];
    let minimap = (Minimap, Node { display: Display::None, width: px(SIZE), height: px(SIZE), ..default() }, parts);
    commands.spawn((overlay(AlignItems::End, JustifyContent::End, 24.0), children![(minimap, MakesWay::to_the_top())]));
}

fn scroll(
    (game, screen, atlas): (Res<Game>, Res<State<Screen>>, Res<Atlas>),
    (touch, floor): (Res<TouchState>, Res<Floor>),
    mut minimap: Single<&mut Node, With<Minimap>>,
    disc: Single<&MaterialNode<Disc>>,
    mut discs: ResMut<Assets<Disc>>,
) {
    // On a touch screen it is at the top, where a banner goes.
    let is_in_the_way = touch.is_in_use && floor.0 == Some(ToastSlot::Banner);
    let middle = on_map(game.level(), game.player().at).filter(|_| in_control(**screen, &game) && !is_in_the_way);
    show(&mut minimap, middle.is_some());
    let Some(middle) = middle else { return };
    // A material that changes is bound afresh, so it moves in steps of a quarter of a pixel.
    let (step, inside) = (SPAN / SIZE / 4.0, SIZE / (SIZE + RING * 2.0));
    let middle = (middle / step).round() * step;
    let layout = DiscLayout { ink: INK.to_linear().to_vec4(), middle, span: SPAN / inside, inside };
    let now = Disc { layout, land: atlas.land.clone(), wash: atlas.wash.clone() };
    if let Some(mut disc) = discs.get_mut(&disc.0).filter(|disc| **disc != now || atlas.is_changed()) {
        *disc = now;
    }
}

/// The markers that have badges, with their places from the middle.
#[derive(Resource, Default)]
struct Shown(Vec<(Mark, Color, Vec2)>);

/// Finding the markers takes a look at every thing of the level, and in this many ticks none moves by a pixel.
fn is_due(game: Res<Game>, screen: Res<State<Screen>>, mut last: Local<Option<u64>>) -> bool {
    const TICKS: u64 = 8;
    last.replace(game.now().tick / TICKS) != *last || screen.is_changed()
}

/// What is off its edge is pinned to the edge, but a camp or a den is left out.
fn restock(mut commands: Commands, game: Res<Game>, badges: Single<Entity, With<Badges>>, mut shown: ResMut<Shown>) {
    let Some(middle) = on_map(game.level(), game.player().at) else { return };
    let offset = |at| (on_map(game.level(), at).unwrap_or_default() - middle) / SPAN * SIZE;
    let mut near = markers(&game, Mark::Den);
    let reach = |mark| match mark {
        Mark::Den => 0.5,
        Mark::Camp => 0.9,
        _ => f32::INFINITY,
    };
    near.retain(|it| offset(it.at).length() < SIZE * reach(it.mark));
    let spots = spread_on_bearings(near.iter().map(|it| (it.mark, offset(it.at))));
    let placed: Vec<_> = near.iter().zip(spots).filter_map(|(marker, spot)| Some((marker, spot?))).collect();
    if !placed.iter().map(|(it, _)| (it.mark, it.colour)).eq(shown.0.iter().map(|(mark, colour, _)| (*mark, *colour))) {
        let new: Vec<_> = placed.iter().map(|(it, _)| it.badge(it.mark.size() - 2.0)).collect();
        commands.entity(*badges).despawn_children().insert(Children::spawn(SpawnIter(new.into_iter())));
    }
    shown.0 = placed.into_iter().map(|(it, spot)| (it.mark, it.colour, spot)).collect();
}

/// A place on the disc for each marker at which it covers no other. It may move in or out, but it keeps its bearing,
/// since the player steers by that. One that finds no room is left out.
fn spread_on_bearings(wanted: impl Iterator<Item = (Mark, Vec2)>) -> Vec<Option<Vec2>> {
    /// Pixels between the places that it tries.
    const STEP: f32 = 4.0;
    let places = |at: Vec2| {
        let distance = at.length().min(SIZE / 2.0);
        let tries = (0..9u8).flat_map(move |step| [1.0, -1.0].map(|way| distance + way * f32::from(step) * STEP));
        tries.filter(|it| (0.0..=SIZE / 2.0).contains(it)).map(move |it| at.normalize_or(Vec2::NEG_Y) * it)
    };
    first_free(wanted.map(|(mark, at)| (mark, places(at))), 0.7)
}

/// The cat's arrow points the way that the camera looks.
fn point(
    shown: Res<Shown>,
    viewpoint: Res<Viewpoint>,
    badges: Single<&Children, With<Badges>>,
    mut places: Query<&mut UiTransform>,
) {
    for ((mark, _, spot), badge) in shown.0.iter().zip(*badges) {
        let facing = if *mark == Mark::You { level::facing_of(viewpoint.rotation * Vec3::NEG_Z) } else { 0.0 };
        places.get_mut(*badge).into_iter().for_each(|mut place| _ = place.set_if_neq(placed(*spot, facing)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_that_make_room_keep_their_bearings_and_stay_on_the_disc() {
        let wanted = [vec2(0.0, 0.0), vec2(-3.0, 4.0), vec2(900.0, 10.0), vec2(400.0, -20.0), vec2(0.0, -50.0)];
        let spots: Vec<_> =
            spread_on_bearings(wanted.into_iter().map(|at| (Mark::Strays, at))).into_iter().flatten().collect();
        assert_eq!([spots[0], spots[4]], [wanted[0], wanted[4]]);
        for (index, (spot, at)) in spots.iter().zip(wanted).enumerate().skip(1) {
            assert!(spot.angle_to(at).abs() < 0.01 && spot.length() <= SIZE / 2.0 + 0.01);
            assert!(spots[..index].iter().all(|other| other.distance(*spot) > 18.0));
        }
    }
}
