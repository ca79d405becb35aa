//! `rerecast` cannot mesh a region with a hole, such as a floor round a pillar. A cut from each hole to the
//! region's outline makes the two into one contour, which it can.

use glam::I64Vec2;
use rerecast::Contour;

use super::polygon::edges;

pub(super) fn bridge(contours: &mut Vec<Contour>) {
    let mut holes: Vec<_> = contours.extract_if(.., |contour| twice_area(&ring(contour)) > 0).collect();
    // A hole that no cut can reach yet may be reached once its neighbours are part of the outline.
    while let Some((hole_index, outline_index, cut)) = next_cut(contours, &holes) {
        let hole = holes.remove(hole_index).vertices;
        let outline = &mut contours[outline_index].vertices;
        let detour = hole.iter().cycle().skip(cut.on_hole).take(hole.len() + 1).copied();
        let back = outline[cut.on_outline];
        outline.splice(cut.on_outline + 1..cut.on_outline + 1, detour.chain([back]));
    }
}

#[derive(Clone, Copy)]
struct Cut {
    on_outline: usize,
    on_hole: usize,
}

fn next_cut(outlines: &[Contour], holes: &[Contour]) -> Option<(usize, usize, Cut)> {
    holes.iter().enumerate().find_map(|(hole_index, hole)| {
        let outline_index = outlines.iter().position(|outline| outline.region == hole.region)?;
        let outline = ring(&outlines[outline_index]);
        let siblings = holes.iter().filter(|other| other.region == hole.region).map(ring);
        let walls: Vec<_> =
            siblings.chain([outline.clone()]).flat_map(|ring| edges(&ring).collect::<Vec<_>>()).collect();
        Some((hole_index, outline_index, shortest_cut(&outline, &ring(hole), &walls)?))
    })
}

fn shortest_cut(outline: &[I64Vec2], hole: &[I64Vec2], walls: &[[I64Vec2; 2]]) -> Option<Cut> {
    let mut cuts: Vec<_> = (0..outline.len())
        .flat_map(|on_outline| (0..hole.len()).map(move |on_hole| Cut { on_outline, on_hole }))
        .collect();
    cuts.sort_by_key(|cut| outline[cut.on_outline].distance_squared(hole[cut.on_hole]));
    cuts.into_iter().find(|cut| {
        let ends = [outline[cut.on_outline], hole[cut.on_hole]];
        opens_towards(outline, cut.on_outline, ends[1])
            && opens_towards(hole, cut.on_hole, ends[0])
            && !walls.iter().any(|wall| blocks(*wall, ends))
    })
}

fn ring(contour: &Contour) -> Vec<I64Vec2> {
    contour.vertices.iter().map(|(vertex, _)| I64Vec2::new(vertex.x.into(), vertex.z.into())).collect()
}

/// Negative for an outline and positive for a hole: the walkable side of every edge is the negative one.
fn twice_area(ring: &[I64Vec2]) -> i64 {
    edges(ring).map(|[from, to]| from.perp_dot(to)).sum()
}

fn side([from, to]: [I64Vec2; 2], point: I64Vec2) -> i64 {
    (to - from).perp_dot(point - from).signum()
}

/// Whether a line from a ring's corner to `point` sets out over walkable ground.
fn opens_towards(ring: &[I64Vec2], corner: usize, point: I64Vec2) -> bool {
    let [before, here, after] = [ring.len() - 1, 0, 1].map(|offset| ring[(corner + offset) % ring.len()]);
    let (inside_first, inside_second) = (side([before, here], point) < 0, side([here, after], point) < 0);
    if side([before, here], after) < 0 { inside_first && inside_second } else { inside_first || inside_second }
}

/// Whether a wall crosses or touches a cut anywhere but at the cut's own ends.
fn blocks(wall: [I64Vec2; 2], cut: [I64Vec2; 2]) -> bool {
    let lies_on_cut = |point: I64Vec2| side(cut, point) == 0 && (point - cut[0]).dot(point - cut[1]) < 0;
    let crosses = side(cut, wall[0]) * side(cut, wall[1]) < 0 && side(wall, cut[0]) * side(wall, cut[1]) < 0;
    crosses || wall.into_iter().any(lies_on_cut)
}
