//! Puffs, sparks and splinters, thrown as `content/bursts.toml` describes.

use std::collections::BTreeMap;

use bevy::prelude::*;
use game::names::BurstId;
use level::{Colour, content::Reloadable};
use serde::Deserialize;

use super::{Ink, SpriteShape, Sprites, VisualRng};
use crate::Show;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Burst>().add_systems(Update, update_particles.in_set(Show::Animate));
}

#[derive(Message)]
pub(crate) struct Burst {
    pub name: BurstId,
    pub at: Vec3,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    count: u32,
    outline: SpriteShape,
    colours: [Colour; 2],
    radius: f32,
    seconds: f32,
    #[serde(default)]
    spread: Vec3,
    speed: Vec3,
    #[serde(default)]
    lift: f32,
    #[serde(default)]
    gravity: f32,
    #[serde(default)]
    drag: f32,
    #[serde(default)]
    shines: bool,
}

static RECIPES: Reloadable<BTreeMap<String, Recipe>> = Reloadable::new(|| level::content::parse("bursts.toml"));

struct Particle {
    recipe: &'static Recipe,
    at: Vec3,
    velocity: Vec3,
    /// From 0 to 1. It picks the colour, the size, the life and the spin.
    roll: f32,
    age: f32,
}

/// Throws the particles of this frame's bursts, and moves and draws all that are alive.
fn update_particles(
    time: Res<Time>,
    mut bursts: MessageReader<Burst>,
    mut particles: Local<Vec<Particle>>,
    mut rng: Local<VisualRng>,
    mut sprites: ResMut<Sprites>,
) {
    for Burst { name, at } in bursts.read() {
        let Some((_, recipe)) = level::content::look_up(&RECIPES, "burst", name.name()) else { continue };
        particles.extend((0..recipe.count).map(|_| {
            let way = rng.scatter().normalize_or_zero();
            let velocity = way * recipe.speed * (0.5 + rng.roll() * 0.5) + Vec3::Y * recipe.lift;
            Particle { recipe, at: at + way * recipe.spread, velocity, roll: rng.roll(), age: 0.0 }
        }));
    }
    let seconds = time.delta_secs();
    particles.retain_mut(|particle| {
        let Particle { recipe, roll, .. } = *particle;
        particle.velocity = (particle.velocity - Vec3::Y * recipe.gravity * seconds) * (-recipe.drag * seconds).exp();
        particle.at += particle.velocity * seconds;
        particle.age += seconds;
        let spent = (particle.age / (recipe.seconds * (0.7 + 0.6 * roll))).min(1.0);

        // It pops in and shrinks away, which suits flat colours better than fading.
        let radius = recipe.radius * (0.7 + 0.6 * roll) * (0.4 + spent * 6.0).min(1.0) * (1.0 - spent * spent);
        let colour = recipe.colours[0].0.lerp(recipe.colours[1].0, (roll * 7.0).fract());
        let ink = if recipe.shines { Ink::light(colour, 1.2) } else { Ink::paint(colour, 0.9) };
        let stays_upright =
            matches!(recipe.outline, SpriteShape::Bubble | SpriteShape::Wisp | SpriteShape::Heart | SpriteShape::Alarm);
        let right = Vec2::from_angle(if stays_upright { 0.0 } else { roll * 40.0 + particle.age * (roll - 0.5) * 9.0 })
            * radius;
        let (right, up) = (sprites.across(right), sprites.across(right.perp()));
        let thinness = if matches!(recipe.outline, SpriteShape::Chip | SpriteShape::Leaf) { 0.4 } else { 1.0 };
        sprites.quad(particle.at, right, up * thinness, recipe.outline, ink);
        spent < 1.0
    });
}
