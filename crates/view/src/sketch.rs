//! Lines, dots and a prop that the UI asks to have drawn in the world, as the level editor's marks are.

use art::Detail;
use bevy::prelude::*;
use level::props::Prop;

use crate::{
    Show, Viewpoint,
    effects::{Ink, SpriteShape, Sprites},
    meshes::SceneBuilder,
    signs::{INK, paint},
};

/// What is drawn over everything is brought to this share of its distance from the eye.
const IN_FRONT: f32 = 0.08;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Sketch>().add_systems(Update, (draw, show_prop).in_set(Show::Signs));
}

/// Widths are shares of the distance from the eye, so that they look the same from any.
#[derive(Resource, Default)]
pub struct Sketch {
    pub strokes: Vec<Stroke>,
    /// Each with its radius.
    pub dots: Vec<(Vec3, f32, Color)>,
    pub prop: Option<(&'static Prop, Transform)>,
}

pub struct Stroke {
    pub ends: [Vec3; 2],
    pub width: f32,
    pub colour: Color,
    /// Whether it shows through what is in front of it.
    pub is_on_top: bool,
}

fn ink(colour: Color) -> Ink {
    Ink::paint(colour.to_linear().to_vec3(), colour.alpha())
}

fn draw(sketch: Res<Sketch>, viewpoint: Res<Viewpoint>, mut sprites: ResMut<Sprites>) {
    let eye = viewpoint.eye;
    for stroke in &sketch.strokes {
        let [from, to] = stroke.ends.map(|end| eye.lerp(end, if stroke.is_on_top { IN_FRONT } else { 0.99 }));
        let aside = (to - from).cross(eye - from).normalize_or_zero() * stroke.width / 2.0;
        let [near, far] = [from, to].map(|end| aside * end.distance(eye));
        sprites.patch([from - near, to - far, to + far, from + near], ink(stroke.colour));
    }
    for &(at, radius, colour) in &sketch.dots {
        let at = eye.lerp(at, IN_FRONT);
        sprites.facing(at, radius * 1.35 * at.distance(eye), SpriteShape::Disc, paint(INK, 1.0));
        sprites.facing(at, radius * at.distance(eye), SpriteShape::Disc, ink(colour));
    }
}

#[derive(Component)]
struct Sketched(&'static Prop);

fn show_prop(mut builder: SceneBuilder, sketch: Res<Sketch>, mut shown: Query<(Entity, &Sketched, &mut Transform)>) {
    match (shown.single_mut().ok(), sketch.prop) {
        (Some((_, Sketched(old), mut placed)), Some((prop, transform))) if std::ptr::eq(*old, prop) => {
            *placed = transform
        }
        (Some((old, ..)), _) => builder.commands.entity(old).despawn(),
        (None, Some((prop, transform))) => {
            let group = builder.group(transform);
            builder.dress(group, prop, Detail::Middle.into(), transform.scale, default(), ());
            builder.commands.entity(group).insert(Sketched(prop));
        }
        (None, None) => {}
    }
}
