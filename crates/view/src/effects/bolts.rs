//! The laser, the shockwave, arcs, lightning, the claw marks of a swat, and the harmless dot.

use bevy::prelude::*;
use game::Game;
use sim::{PLAYER, SecondDot};

use super::{Ink, SpriteShape, Sprites, VisualRng};
use crate::{Comfort, Crosshair, Orbit, Show, Viewpoint, creatures::Creature, scene::InScene};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_bolts, draw_dot).after(Show::Animate).before(Show::Draw));
}

/// Something that flashes out from the player, in their eye colour.
#[derive(Component)]
#[require(InScene)]
pub(crate) struct Bolt {
    kind: BoltKind,
    age: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum BoltKind {
    Laser { to: Vec3 },
    Rebound { from: Vec3, to: Vec3 },
    Arc { to: Vec3 },
    Wave { centre: Vec3, radius: f32 },
    Lightning { from: Vec3 },
    Claws,
}

impl Bolt {
    pub fn new(kind: BoltKind) -> Self {
        Self { kind, age: 0.0 }
    }

    fn seconds(&self) -> f32 {
        match self.kind {
            BoltKind::Laser { .. } | BoltKind::Claws => 0.24,
            BoltKind::Rebound { .. } | BoltKind::Arc { .. } | BoltKind::Wave { .. } => 0.5,
            BoltKind::Lightning { .. } => 0.95,
        }
    }
}

fn draw_bolts(
    mut commands: Commands,
    (time, comfort): (Res<Time>, Res<Comfort>),
    creatures: Query<(&Creature, &Transform)>,
    mut bolts: Query<(Entity, &mut Bolt)>,
    mut rng: Local<VisualRng>,
    mut sprites: ResMut<Sprites>,
) {
    let Some((cat, placed)) = creatures.iter().find(|(creature, _)| creature.id.is_player()) else { return };
    let (eyes, colours @ [colour, _]) = (cat.eyes(placed), cat.eye_colours());
    let brow = eyes[0].midpoint(eyes[1]);
    for (entity, mut bolt) in &mut bolts {
        if comfort.reduced_flashes {
            // The same rolls in every frame give a bolt that fades without flickering.
            *rng = VisualRng::default();
        }
        let spent = bolt.age / bolt.seconds();
        let left = 1.0 - spent * spent;
        match bolt.kind {
            BoltKind::Laser { to } => {
                for (eye, colour) in eyes.into_iter().zip(colours) {
                    beam(&mut sprites, &[eye, to], 0.07 * left, colour);
                    sprites.facing(eye, 0.1 * left, SpriteShape::Star, Ink::light(Vec3::ONE, 1.0));
                }
                sprites.facing(to, 0.55 * left, SpriteShape::Glow, Ink::light(colour, 1.6));
            }
            BoltKind::Rebound { from, to } => beam(&mut sprites, &[from, to], 0.07 * left, colour),
            BoltKind::Arc { to } => beam(&mut sprites, &zigzag(brow, to, &mut rng), 0.09 * left, colour),
            BoltKind::Lightning { from } => {
                beam(&mut sprites, &zigzag(from, brow, &mut rng), 0.3 * left, colour.lerp(Vec3::ONE, 0.3));
                beam(&mut sprites, &zigzag(from, brow, &mut rng), 0.09 * left, vec3(1.0, 0.9, 0.3));
                sprites.facing(brow, 1.3 * left, SpriteShape::Glow, Ink::light(colour, 0.9));
            }
            BoltKind::Wave { centre, radius } => {
                // It reaches its true radius at once, and lingers there.
                let radius = radius * (1.0 - (1.0 - (spent * 3.5 + 0.2).min(1.0)).powi(2));
                for ring in [radius, radius * spent.sqrt() * 0.7, radius * spent * 0.45] {
                    sprites.quad(
                        centre,
                        Vec3::X * ring,
                        Vec3::Z * ring,
                        SpriteShape::Ring,
                        Ink::light(colour, 1.8 * left),
                    );
                }
                for rib in 0..12 {
                    let out = level::heading(rib as f32 * 30.0);
                    let on_dome = |step: i32| {
                        centre + (out * (step as f32 * 0.26).cos() + Vec3::Y * (step as f32 * 0.26).sin()) * radius
                    };
                    let rib: Vec<_> = (0..=6).map(|step| on_dome(step) + rng.scatter() * radius * 0.03).collect();
                    beam(&mut sprites, &rib, 0.07 * left, colour);
                }
            }
            BoltKind::Claws => claws(&mut sprites, placed, spent),
        }
        bolt.age += time.delta_secs();
        if bolt.age >= bolt.seconds() {
            commands.entity(entity).despawn();
        }
    }
}

/// A white core in a coloured glow.
fn beam(sprites: &mut Sprites, points: &[Vec3], width: f32, colour: Vec3) {
    for [from, to] in points.array_windows() {
        sprites.line(*from, *to, width, Ink::paint(colour, 0.9));
        sprites.line(*from, *to, width * 0.35, Ink::paint(Vec3::ONE, 1.0));
    }
}

fn zigzag(from: Vec3, to: Vec3, rng: &mut VisualRng) -> Vec<Vec3> {
    const KINKS: i32 = 8;
    let stray = from.distance(to).min(3.0) * 0.08;
    let kinks = (1..KINKS).map(|kink| from.lerp(to, kink as f32 / KINKS as f32) + rng.scatter() * stray);
    std::iter::once(from).chain(kinks).chain([to]).collect()
}

/// Three streaks that sweep from the right paw across the front.
fn claws(sprites: &mut Sprites, placed: &Transform, spent: f32) {
    const STEPS: i32 = 6;
    let (tail, head) = ((spent * 2.0 - 1.0).max(0.0), ((spent - 0.2) * 3.0).clamp(0.0, 1.0));
    for claw in [0.0, 0.06, 0.12] {
        let point = |step: i32| {
            let along = tail.lerp(head, step as f32 / STEPS as f32);
            let out = level::heading(along * 130.0 - 65.0) * (PLAYER.swat.reach - 0.1 + claw * 0.5);
            placed.transform_point(out + Vec3::Y * (0.42 + claw - along * 0.28))
        };
        for step in 0..STEPS {
            sprites.line(point(step), point(step + 1), 0.008 + 0.006 * step as f32, Ink::paint(Vec3::ONE, 0.95));
        }
    }
}

fn draw_dot(
    game: Res<Game>,
    orbit: Res<Orbit>,
    viewpoint: Res<Viewpoint>,
    crosshair: Res<Crosshair>,
    mut sprites: ResMut<Sprites>,
) {
    let player = game.player();
    let way = (crosshair.point - player.eyes).normalize_or_zero();
    let aimed =
        (orbit.aiming && player.charge().is_some()).then(|| game.sim().beam_end(player.eyes, way, PLAYER.laser.range));
    for end in aimed.into_iter().chain(game.now().part().map(|SecondDot(at)| *at)) {
        let radius = 0.015 + viewpoint.eye.distance(end) * 0.005;
        // Drawn a little towards the camera, so that grass does not hide it.
        let dot = end.move_towards(viewpoint.eye, 0.5 + player.eyes.distance(end) * 0.15);
        sprites.facing(dot, radius * 3.5, SpriteShape::Glow, Ink::light(vec3(1.0, 0.05, 0.05), 1.0));
        sprites.facing(dot, radius, SpriteShape::Disc, Ink::paint(vec3(1.0, 0.1, 0.08), 1.0));
    }
}
