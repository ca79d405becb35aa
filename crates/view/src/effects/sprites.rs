//! Flat shapes that any system may draw for one frame.

use art::{MeshData, Vertex, glows::Glow};
use bevy::{camera::visibility::NoFrustumCulling, prelude::*};
use serde::Deserialize;

use crate::{
    Show, Viewpoint,
    materials::Finish,
    meshes::{SceneBuilder, blank, to_mesh},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sprites>();
    app.add_systems(
        Update,
        (spawn_sheets.in_set(Show::Build), face_camera.in_set(Show::React), flush.in_set(Show::Draw)),
    );
}

/// In the order of the cases of `sprite.wgsl`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SpriteShape {
    Disc,
    Glow,
    Ring,
    Star,
    Streak,
    Leaf,
    Chip,
    Paw,
    Flame,
    Bubble,
    Wisp,
    Heart,
    /// An exclamation mark.
    Alarm,
    Arrow,
    /// A broad, uneven ring.
    Foam,
}

impl SpriteShape {
    /// The index of the sheet that it is drawn on.
    fn sheet(self) -> usize {
        usize::from(!matches!(self, Self::Disc | Self::Glow | Self::Ring | Self::Streak | Self::Chip | Self::Foam))
    }
}

/// In the order in which they are drawn.
const SHEETS: [Finish; 2] = [Finish::SimpleSprite, Finish::Sprite];

/// A premultiplied colour.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ink(Vec4);

impl Ink {
    /// Covers what is behind it.
    pub fn paint(colour: Vec3, opacity: f32) -> Self {
        Self(colour.extend(1.0) * opacity)
    }

    /// Brightens what is behind it, and covers it a little so that it shows on white too.
    pub fn light(colour: Vec3, strength: f32) -> Self {
        Self(colour.extend(0.45) * strength)
    }
}

#[derive(Resource, Default)]
pub(crate) struct Sprites {
    sheets: [MeshData; 2],
    viewpoint: Viewpoint,
}

impl Sprites {
    /// A step to the right and up on screen, in the world.
    pub fn across(&self, step: Vec2) -> Vec3 {
        self.viewpoint.rotation * step.extend(0.0)
    }

    /// A point brought some metres towards the eye.
    pub fn nearer(&self, at: Vec3, metres: f32) -> Vec3 {
        at.move_towards(self.viewpoint.eye, metres)
    }

    pub fn distance_to(&self, at: Vec3) -> f32 {
        at.distance(self.viewpoint.eye)
    }

    /// From 0 at the eye to 1 at arm's length, for what would otherwise fill the screen.
    pub fn near_fade(&self, at: Vec3) -> f32 {
        level::noise::smoothstep(0.5, 1.5, at.distance(self.viewpoint.eye))
    }

    /// `right` and `up` run from its centre to its edges.
    pub fn quad(&mut self, centre: Vec3, right: Vec3, up: Vec3, outline: SpriteShape, ink: Ink) {
        self.sheets[outline.sheet()].fan([vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)].map(
            |corner| Vertex {
                position: centre + right * corner.x + up * corner.y,
                normal: Vec3::Y,
                colour: ink.0,
                extra: corner + Vec2::X * 4.0 * outline as u8 as f32,
            },
        ));
    }

    pub fn facing(&mut self, centre: Vec3, radius: f32, outline: SpriteShape, ink: Ink) {
        self.quad(centre, self.across(Vec2::X * radius), self.across(Vec2::Y * radius), outline, ink);
    }

    /// It is brought towards the eye, or the thing that glows would cut it in half.
    pub fn halo(&mut self, glow: &Glow, strength: f32) {
        let distance = self.distance_to(glow.at);
        let at = self.nearer(glow.at, (glow.halo * 0.6).min(distance / 2.0));
        // From inside, it would only be a film over the picture.
        let strength = strength * 0.55 * level::noise::smoothstep(glow.halo * 1.2, glow.halo * 3.0, distance);
        if strength > 0.01 {
            self.facing(at, glow.halo, SpriteShape::Glow, Ink(glow.colour.extend(0.12) * strength));
        }
    }

    /// Stands on `foot`, and turns only about the vertical to face the camera.
    pub fn upright(&mut self, foot: Vec3, size: Vec2, outline: SpriteShape, ink: Ink) {
        let up = (Vec3::Y * 0.7 + self.across(Vec2::Y) * 0.3) * size.y / 2.0;
        self.quad(foot + up, self.across(Vec2::X * size.x / 2.0), up, outline, ink);
    }

    /// Lies flat, with its top along `ahead`, which runs from its centre to its edge.
    pub fn flat(&mut self, centre: Vec3, ahead: Vec3, outline: SpriteShape, ink: Ink) {
        self.quad(centre, ahead.cross(Vec3::Y), ahead, outline, ink);
    }

    /// A convex shape of one colour.
    pub fn patch(&mut self, corners: [Vec3; 4], ink: Ink) {
        let extra = Vec2::X * 4.0 * SpriteShape::Chip as u8 as f32;
        let vertices = corners.map(|position| Vertex { position, normal: Vec3::Y, colour: ink.0, extra });
        self.sheets[SpriteShape::Chip.sheet()].fan(vertices);
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, width: f32, ink: Ink) {
        let side = (to - from).cross(self.viewpoint.eye - from).normalize_or_zero() * width / 2.0;
        self.quad(from.midpoint(to), (to - from) / 2.0, side, SpriteShape::Streak, ink);
    }
}

/// With its index.
#[derive(Component)]
struct Sheet(usize);

fn spawn_sheets(mut builder: SceneBuilder) {
    for (index, finish) in SHEETS.into_iter().enumerate() {
        builder.mesh(blank(), finish).insert((Sheet(index), NoFrustumCulling));
    }
}

fn face_camera(viewpoint: Res<Viewpoint>, mut sprites: ResMut<Sprites>) {
    *sprites = Sprites { sheets: [blank(), blank()], viewpoint: *viewpoint };
}

fn flush(mut sprites: ResMut<Sprites>, sheets: Query<(&Sheet, &Mesh3d)>, mut meshes: ResMut<Assets<Mesh>>) {
    for (Sheet(index), handle) in &sheets {
        if let Some(mut mesh) = meshes.get_mut(&handle.0) {
            *mesh = to_mesh(std::mem::take(&mut sprites.sheets[*index]));
        }
    }
}
