//! Shows the editor's marks in the world, and a tag on each thing that is unseen or has a fault.

use bevy::prelude::*;
use editor::{
    Mark, Tint,
    catalogue::{self, Picture},
};
use lucide_icons::Icon;
use view::{Canvas, PlanMode, Sketch, Stroke, Viewpoint};

use super::Editing;
use crate::theme::*;

/// The nearest so many have tags.
const MOST_TAGS: usize = 40;
const TAG: f32 = 26.0;
/// The pairs of a box's corners that have an edge between them.
const EDGES: [[usize; 2]; 12] =
    [[0, 1], [2, 3], [4, 5], [6, 7], [0, 2], [1, 3], [4, 6], [5, 7], [0, 4], [1, 5], [2, 6], [3, 7]];

fn colour_of(tint: Tint) -> Color {
    match tint {
        Tint::Unseen => LILAC,
        Tint::Land => CREAM.with_alpha(0.55),
        Tint::Hovered => CREAM,
        Tint::Selected => GINGER,
        Tint::New => Color::WHITE,
        Tint::Cable => SPARK.lighter(0.15),
        Tint::Doubt => Color::srgb_u8(0xff, 0xe0, 0x33),
        Tint::Fault => BERRY,
    }
}

pub(super) fn sketch(editing: Res<Editing>, plan: Res<PlanMode>, mut sketch: ResMut<Sketch>) {
    *sketch = default();
    let Some(marks) = plan.0.as_ref().filter(|_| !editing.is_posing).map(|camera| editing.marks(camera.focus())) else {
        return;
    };
    sketch.prop = marks.ghost.map(|(prop, placing)| (prop, Transform::from_matrix(placing.into())));
    for (mark, tint) in marks.all {
        let (colour, is_faint) = (colour_of(tint), matches!(tint, Tint::Unseen | Tint::Land | Tint::Hovered));
        let stroke = |ends| Stroke {
            ends,
            width: if is_faint { 0.003 } else { 0.0045 },
            colour,
            is_on_top: !matches!(tint, Tint::Unseen | Tint::Land),
        };
        match mark {
            Mark::Outline(volume) => {
                sketch.strokes.extend(EDGES.map(|edge| stroke(edge.map(|corner| volume.corners()[corner]))))
            }
            Mark::Line(points) => sketch.strokes.extend(points.array_windows().copied().map(stroke)),
            Mark::Handle(at, is_caught) => sketch.dots.push((at, if is_caught { 0.016 } else { 0.01 }, colour)),
        }
    }
}

/// Holds the tags, and the symbol and the colour that each was built with.
#[derive(Component, Default)]
pub(super) struct Tags(Vec<(char, Color)>);

pub(super) fn tag(
    mut commands: Commands,
    (editing, plan): (Res<Editing>, Res<PlanMode>),
    (viewpoint, canvas): (Res<Viewpoint>, Res<Canvas>),
    holder: Single<(Entity, &mut Tags, Option<&Children>)>,
    mut nodes: Query<&mut Node>,
) {
    let ((holder, mut shown, children), Some(camera)) = (holder.into_inner(), &plan.0) else { return };
    let tag_of = |thing: &editor::Placed| {
        let (symbol, tint) =
            match (editing.trouble_of(thing), thing.kind.and_then(catalogue::of_kind).map(|offer| &offer.picture)) {
                (Some(Tint::Fault), _) => (Icon::OctagonAlert, Tint::Fault),
                (Some(tint), _) => (Icon::TriangleAlert, tint),
                _ if !thing.is_unseen() => return None,
                (_, Some(Picture::Icon(name))) => (icon_named(name), Tint::Unseen),
                _ => (Icon::SquareDashed, Tint::Unseen),
            };
        Some((
            thing.at.distance(camera.focus()),
            viewpoint.on_screen(thing.tag(), canvas.size)?,
            (symbol.unicode(), colour_of(tint)),
        ))
    };
    let mut tags: Vec<_> = editing.near(camera.focus()).filter_map(tag_of).collect();
    if tags.len() > MOST_TAGS {
        tags.sort_by(|a, b| a.0.total_cmp(&b.0));
        tags.truncate(MOST_TAGS);
    }
    let placed = |at: Vec2| Node {
        left: percent(at.x * 100.0),
        top: percent(at.y * 100.0),
        margin: UiRect::all(px(-TAG / 2.0)),
        ..disc(TAG, 2.0)
    };
    if shown.0.iter().eq(tags.iter().map(|(.., look)| look)) {
        for (child, (_, at, _)) in children.into_iter().flatten().zip(&tags) {
            nodes.get_mut(*child).into_iter().for_each(|mut node| _ = node.set_if_neq(placed(*at)));
        }
        return;
    }
    shown.0 = tags.iter().map(|(.., look)| *look).collect();
    commands.entity(holder).despawn_children().with_children(|holder| {
        for (_, at, (symbol, colour)) in tags {
            holder.spawn((
                placed(at),
                BackgroundColor(colour),
                BorderColor::all(INK),
                children![glyph_of(symbol, 15.0, INK)],
            ));
        }
    });
}
