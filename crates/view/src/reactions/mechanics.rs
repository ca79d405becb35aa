//! The reactions to what may happen to any creature: damage, effects, water, missiles and pickups.

use bevy::prelude::*;
use game::names::{bursts, clips, sounds};
use level::{kinds::Effect, props::ItemSort};
use sim::{DamageType, EffectEvent, HealthEvent, ProgressEvent, ThingEvent};

use super::{
    AddReaction, Feedback,
    table::{REACTIONS, SURFACES},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(to_wounds).add_reaction(to_effects).add_reaction(to_things).add_reaction(to_takings);
}

fn to_wounds(event: &HealthEvent, show: &mut Feedback) {
    match event {
        HealthEvent::Damage { target, damage_type: lingering @ (DamageType::Fire | DamageType::Poison), .. } => {
            show.on(target).hurt(*lingering).jolt(0.15)
        }
        HealthEvent::Damage { target, damage_type, .. } if target.is_player() => {
            show.on_player().sound(sounds::YOWL).hurt(*damage_type).jolt(0.6)
        }
        HealthEvent::Damage { target, damage_type, .. } => show.on(target).hurt(*damage_type).jolt(0.2),
        HealthEvent::Blocked { target } => show.on(target).sound(sounds::PING).burst(bursts::TWINKLE),
        HealthEvent::Died { target } if target.is_player() => show.on_player().sound(sounds::FAINT),
        HealthEvent::Died { target } => show.on(target).sound(sounds::SQUEAL).burst(bursts::POOF),
        HealthEvent::Respawned { target } => show.on(target).sound(sounds::DOUBLE_JUMP).burst(bursts::POOF),
        HealthEvent::Broke { target } => {
            show.on(target).sound(sounds::SMASH).burst(bursts::SPLINTERS).burst(bursts::POOF).jolt(0.35)
        }
    };
}

fn to_effects(event: &EffectEvent, show: &mut Feedback) {
    match event {
        EffectEvent::EffectBegan { target, effect } => {
            let effect_look = &REACTIONS.effects[effect];
            show.on(target).sound(effect_look.sound).with(effect_look.gesture, Feedback::gesture)
        }
        // Shaking off the last of the water tells that the laser is back.
        EffectEvent::EffectEnded { target, effect: Effect::Wet } => {
            show.on(target).sound(sounds::SHAKE).gesture(clips::SHAKE).burst(bursts::SPLASH)
        }
        EffectEvent::EffectEnded { target, effect: Effect::Burning } => {
            show.on(target).sound(sounds::FIZZLE).burst(bursts::STEAM)
        }
        EffectEvent::EffectEnded { target, .. } => show.on(target).sound(sounds::WEAR_OFF),
    };
}

fn to_things(event: &ThingEvent, show: &mut Feedback) {
    match event {
        ThingEvent::Splash { at, .. } => show.at(*at).sound(sounds::SPLASH).burst(bursts::SPLASH).ripple(),
        ThingEvent::Regrew { target } => show.on(target).wobble().burst(bursts::DUST),
        ThingEvent::Returned { target } => show.on(target).sound(sounds::DOUBLE_JUMP).burst(bursts::POOF),
        ThingEvent::Used { source, target } => show.on(target).wobble().on(source).gesture(clips::REACH),
        ThingEvent::Clatter { target, .. }
            if let Some(sound) = show.loose_prop(target).and_then(|it| it.rings.as_ref()) =>
        {
            show.on(target).note(Some(sound), 0.0)
        }
        ThingEvent::Knocked { target, .. } => show.on(target).wobble(),
        ThingEvent::Smashed { target } => {
            let surface = show.loose_prop(target).map(|prop| &SURFACES[&prop.material]);
            let (sound, burst) =
                surface.and_then(|surface| surface.breaks).unwrap_or((sounds::SHATTER, bursts::SHARDS));
            show.on(target).sound(sound).burst(burst).jolt(0.12)
        }
        ThingEvent::Clatter { target, heavy: true } => show.on(target).sound(sounds::THUMP).underfoot(bursts::DUST),
        ThingEvent::Clatter { target, heavy: false } => show.on(target).sound(sounds::CLATTER),
        ThingEvent::Splat { at } => show.at(*at).sound(sounds::SPLAT).burst(bursts::CRUMBS),
    };
}

fn to_takings(event: &ProgressEvent, show: &mut Feedback) {
    let ProgressEvent::Took { source, target, item } = event else { return };
    show.on(target);
    // A flag has no sort.
    match show.game.level().own.item(item).map(|item| item.sort) {
        Some(ItemSort::Food) => show.sound(sounds::GULP).burst(bursts::TWINKLE),
        Some(
            ItemSort::Prey | ItemSort::Herb | ItemSort::Trinket | ItemSort::Meal | ItemSort::Material | ItemSort::Crop,
        ) => show.sound(sounds::RUSTLE).burst(bursts::LEAVES),
        _ if level::flags::wins(item) => show.everywhere(sounds::FANFARE).burst(bursts::CONFETTI),
        Some(ItemSort::Keepsake | ItemSort::Gift) | None => show.everywhere(sounds::KEEPSAKE).burst(bursts::TWINKLE),
        Some(ItemSort::Coil) => {
            show.everywhere(sounds::FANFARE).burst(bursts::CONFETTI).on(source).gesture(clips::SHOCKWAVE)
        }
    };
}
