//! What hangs about a creature: static, dizzy stars, and the sign of each effect that it has.

use bevy::prelude::*;
use game::{
    Game,
    names::{BurstId, bursts, sounds},
};
use level::{KindName, kinds::Effect};
use sim::{PLAYER, ThingSnapshot, ThingState};

use super::{Burst, Ink, Ripple, SpriteShape, Sprites, VisualRng, fields::flame};
use crate::{Show, Sound, creatures::Creature, lighting::Lamps, reactions::table::REACTIONS};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (moods, effects).after(Show::Animate).before(Show::Draw));
}

type Creatures<'w, 's> = Query<'w, 's, (&'static Creature, &'static Transform, &'static Visibility)>;

/// Each creature in sight, and the point above its head.
fn in_sight(game: &Game, creatures: &Creatures) -> impl Iterator<Item = (ThingSnapshot, Vec3)> {
    let shown = creatures.iter().filter(|(.., visibility)| **visibility != Visibility::Hidden);
    shown.filter_map(|(creature, placed, _)| {
        Some((game.shown(creature.id.as_str())?, creature.eyes(placed)[0] + Vec3::Y * 0.15))
    })
}

/// What a body throws up as it flees.
fn flung_by(thing: &ThingSnapshot) -> Option<BurstId> {
    REACTIONS.flings.get(thing.appearance()?.body).copied()
}

/// Static, stars, hearts and the like, by each creature's state.
fn moods(
    time: Res<Time>,
    game: Res<Game>,
    creatures: Creatures,
    mut rng: Local<VisualRng>,
    mut sounds: MessageWriter<Sound>,
    mut bursts: MessageWriter<Burst>,
    mut ripples: MessageWriter<Ripple>,
) {
    // Strays have moods of their own.
    for (thing, above_head) in in_sight(&game, &creatures).filter(|(thing, _)| !thing.is(KindName::Stray)) {
        let mut sometimes = |rate: f32| rng.happens(rate, &time);
        let crackling = match thing.state {
            ThingState::KNEAD | ThingState::ROLL | ThingState::STRUCK => 22.0,
            ThingState::DAZED => 7.0,
            ThingState::NAP | ThingState::DEAD => 0.0,
            _ => thing.charge().unwrap_or(0.0) / PLAYER.charge.full * 0.8,
        };
        if sometimes(crackling) {
            bursts.write(Burst { name: bursts::STATIC, at: thing.middle });
        }
        if crackling > 1.0 && sometimes(crackling / 4.0) {
            sounds.write(Sound::at(sounds::CRACKLE, thing.middle));
        }
        match thing.state {
            ThingState::STUNNED | ThingState::DEAD if sometimes(9.0) => {
                bursts.write(Burst { name: bursts::DIZZY, at: above_head });
            }
            ThingState::SIT if thing.pastime.is_none() && sometimes(2.5) => {
                bursts.write(Burst { name: bursts::HEARTS, at: above_head });
            }
            ThingState::DOZE if sometimes(1.5) => {
                bursts.write(Burst { name: bursts::SNORE, at: above_head });
            }
            ThingState::FLEE
                if let Some(name) = flung_by(&thing)
                    && sometimes(30.0) =>
            {
                bursts.write(Burst { name, at: thing.at + level::heading(thing.facing) * 0.12 });
            }
            ThingState::SWIM if sometimes(3.0) => {
                // One that is under way has its wake.
                let is_treading = thing.velocity.unwrap_or_default().xz().length() < 0.4;
                ripples.write_batch(is_treading.then_some(Ripple { at: thing.at, radius: 0.9 }));
                sounds.write(Sound::at(sounds::PAW_WATER, thing.middle).with_volume(0.6));
            }
            ThingState::CLIMB if sometimes(thing.velocity.unwrap_or_default().length() * 4.0) => {
                sounds.write(Sound::at(sounds::PAW_WOOD, thing.middle).with_volume(0.6));
            }
            ThingState::WALK if thing.is(KindName::Mount) && sometimes(0.5) => {
                bursts.write(Burst { name: bursts::STEP, at: thing.at });
            }
            _ => {}
        }
    }
}

/// The particles, flames or bubble of each effect that a creature has.
fn effects(
    time: Res<Time>,
    game: Res<Game>,
    creatures: Creatures,
    mut rng: Local<VisualRng>,
    mut bursts: MessageWriter<Burst>,
    mut lamps: ResMut<Lamps>,
    mut sprites: ResMut<Sprites>,
) {
    let clock = time.elapsed_secs_wrapped();
    for (thing, _) in in_sight(&game, &creatures) {
        for (effect, seconds) in
            thing.effects.iter().filter(|(effect, _)| *effect != Effect::Wet || thing.water_level.is_none())
        {
            let (effect_look, fading) = (&REACTIONS.effects[effect], seconds.min(1.0));
            if rng.happens(effect_look.rate, &time) {
                bursts.write(Burst { name: effect_look.aura, at: thing.middle });
            }
            match effect {
                Effect::Burning => {
                    lamps.shine(thing.middle + Vec3::Y * 0.5, 4.5, vec3(1.0, 0.5, 0.16) * fading);
                    for (index, (back, up)) in
                        [(0.0, 0.04), (0.14, 0.04), (0.27, 0.14), (0.33, 0.3)].into_iter().enumerate()
                    {
                        let foot = thing.middle - level::heading(thing.facing) * back + Vec3::Y * up;
                        flame(&mut sprites, foot, 0.3 * fading, clock * 1.7 + index as f32 * 0.37);
                    }
                }
                Effect::Shielded => {
                    let radius = 0.5 + (clock * 4.0).sin() * 0.015;
                    let ink = Ink::light(effect_look.colour.0.lerp(Vec3::ONE, 0.4), 0.9 * fading);
                    sprites.facing(thing.middle + Vec3::Y * 0.08, radius, SpriteShape::Bubble, ink);
                }
                _ => {}
            }
        }
    }
}
