//! What creatures leave behind as they go: paw sounds and dust, ripples, drips, static and dizzy stars.

use bevy::prelude::*;
use level::Material;
use sim::{Effect, State, ThingState, tuning::TUNING};

use super::{Burst, Chance, Ink, Outline, Sprites};
use crate::{Game, Show, Sound, creatures::Creature, game::Scene, scenery::Ripple};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (footfalls, auras, shake_dry, shadows).after(Show::Animate).before(Show::Draw));
}

fn paw_sound(thing: &ThingState) -> &'static str {
    match thing.footing {
        _ if thing.water_level.is_some() => "paw_water",
        Some(Material::Grass | Material::Straw) => "paw_grass",
        Some(Material::Wood) => "paw_wood",
        Some(Material::Stone | Material::Brick | Material::Plaster | Material::Metal | Material::Glass) => "paw_stone",
        _ => "paw_soft",
    }
}

fn footfalls(
    game: Res<Game>,
    creatures: Query<(&Creature, &Visibility)>,
    mut sounds: MessageWriter<Sound>,
    mut bursts: MessageWriter<Burst>,
    mut ripples: MessageWriter<Ripple>,
) {
    for (creature, _) in creatures.iter().filter(|(_, visibility)| **visibility != Visibility::Hidden) {
        // Paws that land together make one sound.
        let (Some(thing), Some(&at)) = (game.now().get(creature.id.as_str()), creature.animator.footfalls().first())
        else {
            continue;
        };
        let speed = thing.velocity.unwrap_or_default().length();
        sounds.write(Sound::at(paw_sound(thing), at).with_volume((0.35 + speed * 0.15).min(1.0)));
        if let Some(surface) = thing.water_level {
            ripples.write(Ripple { at: at.with_y(surface), radius: 0.5 });
        } else if thing.state == State::Run {
            bursts.write(Burst { name: "step", at });
        }
    }
}

fn auras(
    time: Res<Time>,
    game: Res<Game>,
    creatures: Query<(&Creature, &Transform, &Visibility)>,
    mut chance: Local<Chance>,
    mut sounds: MessageWriter<Sound>,
    mut bursts: MessageWriter<Burst>,
    mut ripples: MessageWriter<Ripple>,
) {
    for (creature, placed, _) in creatures.iter().filter(|(.., visibility)| **visibility != Visibility::Hidden) {
        let Some(thing) = game.shown(creature.id.as_str()) else { continue };
        let mut sometimes = |rate: f32| chance.happens(rate, &time);
        let above_head = creature.eyes(placed)[0] + Vec3::Y * 0.15;
        let crackling = match thing.state {
            State::Knead | State::Roll | State::Struck => 22.0,
            State::Dazed => 7.0,
            State::Nap | State::Dead => 0.0,
            _ => thing.charge.unwrap_or(0.0) / TUNING.charge.full * 0.8,
        };
        if sometimes(crackling) {
            bursts.write(Burst { name: "static", at: thing.middle });
        }
        if crackling > 1.0 && sometimes(crackling / 4.0) {
            sounds.write(Sound::at("crackle", thing.middle));
        }
        if matches!(thing.state, State::Stunned | State::Dead) && sometimes(9.0) {
            bursts.write(Burst { name: "dizzy", at: above_head });
        }
        if thing.state == State::Sit && sometimes(2.5) {
            bursts.write(Burst { name: "hearts", at: above_head });
        }
        if thing.water_level.is_none() && is_wet(&thing) && sometimes(12.0) {
            bursts.write(Burst { name: "drip", at: thing.middle });
        }
        if thing.state == State::Swim && sometimes(3.0) {
            ripples.write(Ripple { at: thing.at, radius: 0.9 });
            sounds.write(Sound::at("paw_water", thing.middle).with_volume(0.6));
        }
    }
}

fn is_wet(thing: &ThingState) -> bool {
    thing.seconds_of(Effect::Wet).is_some()
}

/// The player shakes off the last of the water, which tells that the laser is back.
fn shake_dry(
    game: Res<Game>,
    mut creatures: Query<&mut Creature>,
    mut was_wet: Local<bool>,
    mut bursts: MessageWriter<Burst>,
) {
    let player = game.now().player();
    if std::mem::replace(&mut *was_wet, is_wet(player)) && !*was_wet {
        bursts.write(Burst { name: "splash", at: player.middle });
        creatures
            .iter_mut()
            .filter(|creature| creature.id.is_player())
            .for_each(|mut cat| cat.animator.gesture("shake"));
    }
}

/// Where the sun casts no shadows, a disc stands in for that of each creature but the player, who always has one.
fn shadows(scene: Res<Scene>, creatures: Query<(&Creature, &Transform, &Visibility)>, mut sprites: ResMut<Sprites>) {
    let others = creatures
        .iter()
        .filter(|(creature, _, visibility)| !creature.id.is_player() && **visibility != Visibility::Hidden);
    for (_, placed, _) in others.filter(|_| scene.preset.quality().shadows.is_none()) {
        let (across, along) = (placed.right() * 0.16 * placed.scale, placed.back() * 0.26 * placed.scale);
        sprites.quad(
            placed.translation + Vec3::Y * 0.015,
            across,
            along,
            Outline::Disc,
            Ink::paint(vec3(0.03, 0.02, 0.08), 0.4),
        );
    }
}
