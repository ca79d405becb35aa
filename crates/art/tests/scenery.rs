//! Light that is worked out ahead of time, what lies in the grass, and the shapes of trees, crags and barrels.

use std::{path::Path, sync::Arc};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use level::{Level, Masonry, Material, Source, props};
use whiskerwatt_art::{
    Detail, MeshData, Vertex,
    glows::{self, Glow},
    light_map::LightMap,
    masonry,
    meadow::{Litter, Meadow},
    occlusion::Surroundings,
    props::{Paintwork, build, build_with, sheds},
};

fn level(head: &str, things: &str) -> Level {
    let text = format!("format = 1\n{head}\nthings = [{{ kind = 'player', at = [0, 0.1, 0] }}, {things}]");
    Level::from_source(&Source::new("scenery", text), Path::new("")).unwrap()
}

const ROOM: &str = "{ kind = 'room', at = [0, 2, 0], size = [12, 4, 12] }";
const LAWN: &str = "{ kind = 'terrain', at = [0, 0, 0], size = [80, 0.01, 80] }";

#[test]
fn a_floor_is_darker_in_a_corner_and_beside_a_barrel_but_a_block_does_not_shade_its_own_top() {
    let things =
        "{ kind = 'prop', prop = 'barrel', at = [2, 0, 0] }, { kind = 'block', at = [-2, 0.5, 0], size = [1, 1, 1] }";
    let level = level("indoors = true", &format!("{ROOM}, {things}"));
    let (surroundings, room) = (Surroundings::of(&level), level.slabs.iter().find_map(|slab| slab.seen_from));
    let openness = |x, z| surroundings.at(Vec3::new(x, 0.0, z), Vec3::Y, room).w;
    assert_eq!(openness(0.0, 2.0), 1.0);
    assert!(openness(5.9, 5.9) < openness(5.9, 0.0) && openness(5.9, 0.0) < 0.7);
    assert!(openness(2.45, 0.0) < 0.7 && openness(-2.55, 0.0) < 0.7);
    assert_eq!(surroundings.at(Vec3::new(-2.0, 1.0, 0.0), Vec3::Y, None).w, 1.0);
}

#[test]
fn mushrooms_light_the_floor_of_their_own_room_unless_roaches_would_ignore_that_light() {
    let light = |more: &str, at: Vec3| {
        let next_door = "{ kind = 'room', at = [12.4, 2, 0], size = [12, 4, 12] }";
        let mushrooms = "{ kind = 'prop', prop = 'glowcaps', at = [5.6, 0, 0] }";
        let level = level("indoors = true", &format!("{ROOM}, {next_door}, {mushrooms}{more}"));
        let room = level.slabs.iter().filter_map(|slab| slab.seen_from).find(|room| room.contains(at + Vec3::Y));
        Surroundings::of(&level).at(at, Vec3::Y, room).truncate()
    };
    let near = light("", Vec3::X * 5.2);
    assert!(near.z > 0.1 && near.z > near.x * 2.0, "{near}");
    assert_eq!([light("", Vec3::ZERO), light("", Vec3::X * 6.45)], [Vec3::ZERO; 2]);
    assert_eq!(light(", { kind = 'roach', at = [1, 0, 1] }", Vec3::X * 5.2), Vec3::ZERO);
}

#[test]
fn a_lamp_and_a_mushroom_give_light_and_a_daisy_is_only_bright() {
    let glows = |name: &str| glows::of_prop(&props::all()[name]);
    assert!(matches!(glows("lantern")[..], [Glow { is_a_lamp: true, .. }]));
    assert!(matches!(glows("glowcaps")[..], [Glow { is_a_lamp: false, .. }]));
    assert!(glows("daisies").is_empty() && glows("oak").is_empty());
}

#[test]
fn a_pool_of_light_stays_where_it_is_when_the_map_moves() {
    let brightest = |middle: Vec2| {
        let mut map = LightMap::new(middle, 100.0, 200);
        map.shine(&Glow::of_lamp(Vec3::new(10.2, 1.0, -5.3), 4.0, Vec3::X), 0.0);
        // One that is off the map does no harm.
        map.shine(&Glow::of_lamp(Vec3::X * 500.0, 4.0, Vec3::Y), 0.0);
        let bytes = map.bytes();
        assert!(bytes.iter().all(|[_, green, ..]| *green == 0) && bytes[0] == [0; 4]);
        let (index, [red, ..]) = (0..).zip(bytes).max_by_key(|(_, texel)| texel[0]).unwrap();
        (map.origin + IVec2::new(index % 200, index / 200).as_vec2() * 0.5, red)
    };
    let (at, red) = brightest(Vec2::ZERO);
    assert!(at.distance(Vec2::new(10.2, -5.3)) < 0.5 && red > 150);
    assert_eq!(brightest(Vec2::new(7.13, -3.9)), (at, red));
}

/// How many vertices of the square at the origin's corner pass a test.
fn count_in_grass(things: &str, litter: Litter, test: impl Fn(&Vertex) -> bool) -> usize {
    let meadow = Meadow::new(Arc::new(level("", things)), 0.0);
    meadow.grass(IVec2::ZERO, 100.0, litter).vertices.iter().filter(|vertex| test(vertex)).count()
}

const NOTHING: Litter = Litter { flowers: 0.0, petals: 0.0, leaves: 0.0, snow: 0.0 };

#[test]
fn leaves_and_petals_lie_under_the_trees_that_drop_them() {
    let under = |tree: &str, litter| {
        let things = format!("{LAWN}, {{ kind = 'prop', prop = '{tree}', at = [2, 0, 2] }}");
        count_in_grass(&things, litter, |vertex| vertex.colour.x > vertex.colour.y * 1.3)
    };
    let (autumn, spring) = (Litter { leaves: 0.6, ..NOTHING }, Litter { petals: 1.0, ..NOTHING });
    assert!(under("oak", autumn) > 100 && under("maple", spring) > 100);
    assert_eq!([under("pine", autumn), under("oak", spring), under("oak", NOTHING)], [0; 3]);
}

#[test]
fn a_path_has_pebbles_and_tufts_that_hang_over_it_and_no_grass_grows_on_it() {
    let path = "{ kind = 'terrain', at = [0, 0, 0], size = [80, 0.01, 80], paths = [{ width = 2, points = [[2, -20], [2, 20]] }] }";
    let on_path = |litter, test: &dyn Fn(&Vertex, f32) -> bool| {
        count_in_grass(path, litter, |vertex| test(vertex, 1.0 - (vertex.position.x - 2.0).abs()))
    };
    let (is_a_tip, is_green) = (|it: &Vertex| it.extra.x > 0.0, |it: &Vertex| it.colour.y > it.colour.x * 1.3);
    assert!(on_path(NOTHING, &|it, depth| depth > 0.0 && is_a_tip(it)) > 20);
    assert_eq!(on_path(NOTHING, &|it, depth| depth > 0.5 && is_green(it)), 0);
    assert!(on_path(NOTHING, &|_, depth| depth > 0.5) > 10);
    assert_eq!(on_path(Litter { snow: 1.0, ..NOTHING }, &|_, depth| depth > 0.5), 0);
}

#[test]
fn no_grass_comes_through_a_rug() {
    let rug = &props::all()["lamp_outdoors"];
    assert_eq!(rug.bare, 0.0, "it does not ask for bare ground");
    let things = format!("{LAWN}, {{ kind = 'prop', prop = 'lamp_outdoors', at = [2, 0, -0.2] }}");
    let in_the_middle = |vertex: &Vertex| vertex.position.xz().distance(Vec2::splat(2.0)) < 1.5;
    assert!(count_in_grass(&things, NOTHING, in_the_middle) == 0 && count_in_grass(LAWN, NOTHING, in_the_middle) > 100);
}

#[test]
fn in_winter_a_broad_tree_has_twigs_where_its_crown_was_and_a_pine_or_a_bush_is_as_before() {
    let in_winter = |name: &str| {
        build_with(&props::all()[name], Detail::Middle, Paintwork { is_bare: true, ..Paintwork::default() })
    };
    for name in ["oak", "maple", "birch", "willow", "giant_oak", "cherry", "poplar"] {
        let (summer, winter) = (build(&props::all()[name], Detail::Middle), in_winter(name));
        let (crown, twigs) = (summer.foliage.bounds().1.y, winter.opaque.bounds().1.y);
        assert!(winter.foliage.is_empty() && (twigs / crown - 1.0).abs() < 0.15, "{name}: {twigs} and {crown}");
    }
    for name in ["pine", "bush", "bramble_hut", "hedgerow"] {
        assert!(!sheds(&props::all()[name]) && !in_winter(name).foliage.is_empty(), "{name}");
    }
}

#[test]
fn a_crag_has_ledges_on_its_steep_sides_and_a_boulder_has_none() {
    let ledges = |name: &str| {
        let mesh = build(&props::all()[name], Detail::Near).opaque;
        let (min, max) = mesh.bounds();
        let is_halfway_up = |at: Vec3| (0.45..0.7).contains(&((at.y - min.y) / (max.y - min.y)));
        mesh.vertices.iter().filter(|vertex| is_halfway_up(vertex.position) && vertex.normal.y > 0.85).count()
    };
    assert!(ledges("cliff") > 20 && ledges("boulder") == 0);
}

/// Metres from a point to the nearest edge of any triangle.
fn to_an_edge(mesh: &MeshData, point: Vec3) -> f32 {
    let corners =
        mesh.indices.as_chunks::<3>().0.iter().map(|it| it.map(|index| mesh.vertices[index as usize].position));
    let edges = corners.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).filter(|[a, b]| a != b);
    let distance =
        |[a, b]: [Vec3; 2]| point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)));
    edges.map(distance).fold(f32::MAX, f32::min)
}

#[test]
fn the_seams_of_a_barrel_lie_on_its_staves_or_are_left_out() {
    let seam = props::all()["barrel"].parts.last().unwrap().colour.0;
    let is_a_seam = |vertex: &Vertex| vertex.colour.truncate().normalize().distance(seam.normalize()) < 0.001;
    for detail in [Detail::Middle, Detail::Near] {
        let mesh = build(&props::all()["barrel"], detail).opaque;
        let of_staves =
            mesh.indices.as_chunks::<3>().0.iter().filter(|[it, ..]| !is_a_seam(&mesh.vertices[*it as usize]));
        let staves = MeshData { indices: of_staves.flatten().copied().collect(), vertices: mesh.vertices.clone() };
        let gaps: Vec<_> =
            mesh.vertices.iter().filter(|it| is_a_seam(it)).map(|it| to_an_edge(&staves, it.position)).collect();
        assert!(gaps.len() > 50 && gaps.iter().all(|gap| *gap < 0.014), "{detail:?}");
    }
    assert!(!build(&props::all()["barrel"], Detail::Far).opaque.vertices.iter().any(is_a_seam));
}

#[test]
fn each_work_lays_its_stone_in_its_own_way_and_falls_back_on_the_plain_for_the_rest() {
    let works =
        ["mill", "pumphouse", "mine", "farmhouse", "ruin"].map(|name| Level::built_in(name).unwrap().mood.masonry);
    let tiles = works.map(|style| masonry::look(Material::Stone, style).pattern.as_ref().unwrap().floor_tile);
    assert!((0..5).all(|one| (0..one).all(|other| tiles[one] != tiles[other])));
    assert!(std::ptr::eq(masonry::look(Material::Glass, works[0]), masonry::look(Material::Glass, Masonry::Plain)));
}

#[test]
fn welding_keeps_the_shape_of_a_ball_and_drops_what_has_no_area() {
    let ball = whiskerwatt_art::shapes::mesh(&props::Shape::Ball(Vec3::ONE), Detail::Middle);
    let welded = ball.clone().welded();
    assert!(welded.indices.len() < ball.indices.len() && welded.vertices.len() < ball.vertices.len());
    assert!(
        welded.bounds().0.abs_diff_eq(ball.bounds().0, 1e-4) && welded.bounds().1.abs_diff_eq(ball.bounds().1, 1e-4)
    );
    assert_eq!(welded.clone().welded(), welded);
}
