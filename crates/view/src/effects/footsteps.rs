//! What creatures leave on the ground as they go: paw sounds, prints, dust, ripples and shadows.

use std::collections::VecDeque;

use bevy::prelude::*;
use game::{
    Game,
    names::{bursts, sounds},
};
use level::{Colour, Material, kinds::Effect};
use sim::{ThingSnapshot, ThingState};

use super::{Burst, Ink, Ripple, SpriteShape, Sprites};
use crate::{
    Orbit, Show, Sound,
    creatures::{Creature, CrowdCat},
    environment::CurrentEnvironment,
    materials::Ambience,
    reactions::table::{REACTIONS, SURFACES},
    scene::BuiltScene,
};

/// Metres. Further off, the paws of a crowd would be one hiss.
const CATS_HEARD_WITHIN: f32 = 3.0;
/// Metres within which a heavy tread is felt in full.
const FELT_WITHIN: f32 = 4.0;
const MOST_PRINTS: usize = 240;
/// How long a print lasts in what is soft, and how long a wet one takes to dry.
const PRESSED_SECONDS: f32 = 25.0;
const WET_SECONDS: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Prints>()
        .add_systems(Update, (|mut prints: ResMut<Prints>| prints.0.clear()).in_set(Show::Build));
    app.add_systems(Update, (footfalls, draw_prints, shadows).chain().after(Show::Animate).before(Show::Draw));
}

#[derive(Resource, Default)]
struct Prints(VecDeque<Print>);

struct Print {
    at: Vec3,
    /// From its middle to its right edge, and to its toes.
    right: Vec3,
    ahead: Vec3,
    colour: Vec3,
    seconds_left: f32,
}

/// The terrain is grass to the rules, but its paths are sand to a paw, and in winter it is all snow.
fn underfoot(game: &Game, environment: &CurrentEnvironment, at: Vec3, material: Material) -> Material {
    if material == Material::Grass && environment.iter().any(|outdoors| outdoors.growth.snow > 0.5) {
        return Material::Snow;
    }
    let on_path = game.level().terrain.as_ref().is_some_and(|terrain| terrain.path_distance(at.xz()) < 0.0);
    if material == Material::Grass && on_path { Material::Sand } else { material }
}

fn print(game: &Game, environment: &CurrentEnvironment, thing: &ThingSnapshot, paw: Vec3, size: f32) -> Option<Print> {
    let ground = game.sim().ray(paw + Vec3::Y * 0.1, Vec3::NEG_Y, 0.2).filter(|_| !thing.carried)?;
    let pressed =
        SURFACES[&underfoot(game, environment, paw, ground.material)].print.map(|colour| (colour, PRESSED_SECONDS));
    let (colour, seconds_left) =
        pressed.or(thing.seconds_of(Effect::Wet).map(|_| (Colour::hex(0x24466a), WET_SECONDS)))?;
    let ahead = level::heading(thing.facing).reject_from(ground.normal).normalize_or_zero() * size;
    Some(Print {
        at: ground.point + ground.normal * 0.006,
        right: ahead.cross(ground.normal),
        ahead,
        colour: colour.0,
        seconds_left,
    })
}

fn footfalls(
    game: Res<Game>,
    environment: Res<CurrentEnvironment>,
    creatures: Query<(&Creature, &Visibility)>,
    (mut prints, mut orbit): (ResMut<Prints>, ResMut<Orbit>),
    mut sounds: MessageWriter<Sound>,
    mut bursts: MessageWriter<Burst>,
    mut ripples: MessageWriter<Ripple>,
) {
    for (creature, _) in creatures.iter().filter(|(_, visibility)| **visibility != Visibility::Hidden) {
        let paws = creature.animator.footfalls();
        // Paws that land together make one sound.
        let (Some(thing), Some(&at)) = (game.now().get(creature.id.as_str()), paws.first()) else { continue };
        let is_one_of_many = !thing.id.is_player() && creature.is_cat();
        if is_one_of_many && thing.at.distance(game.now().player().at) > CATS_HEARD_WITHIN {
            continue;
        }
        let volume = creature.animator.body().scale.min(1.0)
            * (0.35 + thing.velocity.unwrap_or_default().length() * 0.15).min(1.0);
        if let Some(surface) = thing.water_level {
            sounds.write(Sound::at(sounds::PAW_WATER, at).with_volume(volume));
            ripples.write(Ripple { at: at.with_y(surface), radius: 0.5 });
            continue;
        }
        let material = underfoot(&game, &environment, at, thing.footing.unwrap_or(Material::Cloth));
        if let Some(tread) = REACTIONS.treads.get(thing.kind.name()) {
            sounds.write(Sound::at(tread.sound, at));
            bursts.write_batch(tread.burst.map(|name| Burst { name, at }));
            orbit.jolt(tread.jolt / (at.distance(game.now().player().at) / FELT_WITHIN).max(1.0));
        } else {
            sounds.write(Sound::at(SURFACES[&material].paw, at).with_volume(volume));
        }
        bursts.write_batch((thing.state == ThingState::RUN).then_some(Burst { name: bursts::STEP, at }));
        prints.0.extend(
            paws.iter()
                .filter(|_| creature.is_cat())
                .filter_map(|paw| print(&game, &environment, thing, *paw, 0.045 * creature.animator.body().scale)),
        );
    }
    let surplus = prints.0.len().saturating_sub(MOST_PRINTS);
    prints.0.drain(..surplus);
}

fn draw_prints(time: Res<Time>, ambience: Res<Ambience>, mut prints: ResMut<Prints>, mut sprites: ResMut<Sprites>) {
    prints.0.retain_mut(|print| {
        let ink =
            Ink::paint(print.colour * ambience.shade.midpoint(ambience.light), (print.seconds_left * 0.25).min(0.7));
        sprites.quad(print.at, print.right, print.ahead, SpriteShape::Paw, ink);
        print.seconds_left -= time.delta_secs();
        print.seconds_left > 0.0
    });
}

/// Seats each creature on the ground with a disc, but the player, who has one of their own. Where the sun casts shadows it
/// is faint and soft, and matters only in the shade.
fn shadows(
    scene: Res<BuiltScene>,
    creatures: Query<(&Creature, &Transform, &Visibility)>,
    extras: Query<(&CrowdCat, &Transform)>,
    mut sprites: ResMut<Sprites>,
) {
    let (shape, size) =
        if scene.quality().shadows.is_some() { (SpriteShape::Glow, 1.5) } else { (SpriteShape::Disc, 1.0) };
    let stands = |creature: &Creature| !creature.id.is_player() && creature.animator.is_on_ground();
    let others =
        creatures.iter().filter(|(creature, _, visibility)| **visibility != Visibility::Hidden && stands(creature));
    let others = others.map(|(creature, placed, _)| (placed, creature.animator.body().scale));
    let extras = extras.iter().filter(|(extra, _)| extra.wants_a_shadow()).map(|(_, placed)| (placed, 1.0));
    for (placed, scale) in others.chain(extras) {
        let (across, along) =
            (placed.right() * 0.26 * scale * placed.scale, placed.back() * 0.42 * scale * placed.scale);
        let ink = Ink::paint(vec3(0.04, 0.015, 0.05), 0.4 * size);
        sprites.quad(placed.translation + Vec3::Y * 0.015, across * size, along * size, shape, ink);
    }
}
