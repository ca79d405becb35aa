//! Keeps models in step with the simulation.

use std::f32::consts::TAU;

use art::glows::Glow;
use bevy::prelude::*;
use game::Game;
use level::{Colour, Kind, KindName, kinds::Trigger, props};
use sim::{LooseStatus, ThingSnapshot, ThingState, roaches::FoodStatus, toys::MoverStatus, valley::FestivalToken};

use super::{AnimatedPart, LitBy, PartMotion, ThingModel, spawn::button_prop};
use crate::{
    Staging, Viewpoint,
    effects::{Ink, SpriteShape, Sprites, flame},
    environment::CurrentEnvironment,
    lighting::Lamps,
    rooms::{Rooms, visible_if},
};

/// Metres.
const PICKUPS_SEEN_WITHIN: f32 = 45.0;

/// Places each model where its thing is, squashes it after a knock, and removes it with its thing.
pub(super) fn follow(
    mut commands: Commands,
    time: Res<Time>,
    game: Res<Game>,
    (rooms, viewpoint): (Res<Rooms>, Res<Viewpoint>),
    mut models: Query<(Entity, &mut ThingModel, &mut Transform, &mut Visibility)>,
) {
    for (entity, mut model, mut transform, mut visibility) in &mut models {
        let Some(thing) = game.shown(model.id.as_str()) else {
            // A thing of the level is only asleep.
            if game.kind_of(model.id.as_str()).is_none() {
                commands.entity(entity).despawn();
            }
            continue;
        };
        model.wobble = (model.wobble - time.delta_secs() * 3.0).max(0.0);
        let squash = 1.0 - (model.wobble * TAU * 1.75).sin() * model.wobble * 0.2;
        transform.set_if_neq(pose(&thing, squash));
        let is_a_speck = thing.is(KindName::Pickup) && thing.at.distance(viewpoint.eye) > PICKUPS_SEEN_WITHIN;
        let in_play = !is_a_speck
            && !matches!(thing.state, ThingState::BROKEN | ThingState::TAKEN | ThingState::AWAY | ThingState::CARRIED);
        visibility.set_if_neq(visible_if(in_play && rooms.shows(thing.middle)));
    }
}

pub(super) fn pose(thing: &ThingSnapshot, squash: f32) -> Transform {
    let pivot = thing.part::<LooseStatus>().map_or(Vec3::ZERO, |loose| loose.pivot);
    let size = thing.part::<MoverStatus>().map_or(1.0, |mover| mover.size.max(0.001));
    let scale = Vec3::splat(squash.powf(-0.5)).with_y(squash) * size;
    Transform { translation: thing.at + pivot - thing.rotation * pivot, rotation: thing.rotation, scale }
}

/// A den's lamp is lit for whoever sleeps there, too.
fn is_lit(thing: &ThingSnapshot, staging: &Staging) -> bool {
    thing.state == ThingState::ON || thing.is(KindName::Den) && staging.is_about_sleep()
}

pub(super) fn light_up(game: Res<Game>, staging: Res<Staging>, mut lights: Query<(&LitBy, &mut Visibility)>) {
    for (LitBy(id), mut visibility) in &mut lights {
        visibility.set_if_neq(visible_if(game.now().get(id.as_str()).is_some_and(|thing| is_lit(thing, &staging))));
    }
}

/// Lamps, movers, the things of a festival, and the buttons that give light once they are lit.
pub(super) fn cast_light(
    (time, game, environment): (Res<Time>, Res<Game>, Res<CurrentEnvironment>),
    staging: Res<Staging>,
    mut lamps: ResMut<Lamps>,
    mut sprites: ResMut<Sprites>,
) {
    let may_shine = |thing: &&ThingSnapshot| thing.has::<MoverStatus>() || thing.has::<FestivalToken>();
    for thing in game.now().things.iter().filter(may_shine).filter(|thing| !thing.state.is_gone()) {
        let (prop, scale) = match game.kind_of(thing.id.as_str()) {
            Some(Kind::Mover(mover)) => (&*mover.prop, mover.scale),
            None if thing.has::<FestivalToken>() => (thing.kind.name(), Vec3::ONE),
            _ => continue,
        };
        let Some(light) = game.level().prop(prop).light else { continue };
        let (at, gloom) = (
            thing.at + thing.rotation * (light.at * scale),
            (**environment).as_ref().map_or(1.0, |outdoors| outdoors.gloom()),
        );
        sprites.halo(&Glow::of_lamp(at, light.range, light.colour.0), 0.8);
        if gloom > 0.01 {
            lamps.shine(at, light.range, light.colour.0 * gloom * 1.4);
        }
    }
    // Roaches do not feel a checkpoint's lamp, so among them it gives none that could be trusted.
    let is_dim =
        (**environment).as_ref().map_or(game.level().indoors && game.sim().probes().is_none(), |it| it.gloom() > 0.3);
    for thing in game.now().things.iter().filter(|thing| is_lit(thing, &staging)) {
        let lit = match game.kind_of(thing.id.as_str()) {
            Some(Kind::Lamp(lamp)) => {
                lamps.shine_fixed(thing.at, lamp.light(), game.level());
                continue;
            }
            Some(Kind::Button(button)) => {
                for tongue in (0..4).filter(|_| button.trigger == Trigger::Flame) {
                    let foot = thing.at + level::heading(tongue as f32 * 90.0) * 0.08 + Vec3::Y * 0.45;
                    flame(&mut sprites, foot, 0.6, time.elapsed_secs_wrapped() * 1.6 + tongue as f32 * 0.27);
                }
                let Some(light) = props::all()[&format!("{}_lit", button_prop(button.trigger))].light else { continue };
                light
            }
            Some(Kind::Checkpoint(_) | Kind::Den(_))
                if is_dim && let Some(light) = props::all()["checkpoint_lit"].light =>
            {
                light
            }
            Some(Kind::LastLamp(_)) if let Some(light) = props::all()["keepers_lamp_lit"].light => light,
            _ => continue,
        };
        let glow = Glow::of_lamp(thing.at + thing.rotation * lit.at, lit.range, lit.colour.0);
        lamps.shine(glow.at, glow.range, glow.colour);
        sprites.halo(&glow, 0.7);
    }
}

pub(super) fn move_parts(
    time: Res<Time>,
    game: Res<Game>,
    mut parts: Query<(&mut AnimatedPart, &mut Transform)>,
    mut sprites: ResMut<Sprites>,
) {
    let clock = time.elapsed_secs_wrapped();
    for (mut act, mut transform) in &mut parts {
        let Some(thing) = game.now().get(act.id.as_str()) else { continue };
        let active = matches!(act.kind, PartMotion::Sprouts)
            || matches!(thing.state, ThingState::OPEN | ThingState::ON | ThingState::DEAD | ThingState::SAVED);
        // A door is solid as soon as it is closed, so it drops faster than it rises.
        act.progress.smooth_nudge(&f32::from(active), if active { 7.0 } else { 20.0 }, time.delta_secs());
        match act.kind {
            PartMotion::RollsUp { height } => {
                transform.scale.y = 1.0 - act.progress * 0.96;
                transform.translation.y = height / 2.0 * (1.0 - transform.scale.y);
            }
            PartMotion::Swings { shut, by } => transform.rotation = level::turned(shut + by * act.progress),
            PartMotion::DrawsAside { width } => {
                transform.scale.x = 1.0 - act.progress * 0.85;
                transform.translation.x = width / 2.0 * (1.0 - transform.scale.x);
            }
            PartMotion::Dwindles => {
                transform.scale =
                    Vec3::splat(thing.part::<FoodStatus>().map_or(1.0, |dish| dish.left.powf(0.3)).max(0.001))
            }
            PartMotion::Covers => {
                transform.translation.y = (1.0 - act.progress) * 0.9;
                transform.scale = Vec3::splat((act.progress * 3.0).clamp(0.001, 1.0));
            }
            PartMotion::Lever => transform.rotation = Quat::from_rotation_x(act.progress * 1.4 - 0.7),
            PartMotion::Topples => transform.rotation = Quat::from_rotation_x(-act.progress * 1.3),
            PartMotion::Tumbles => transform.rotation = Quat::from_rotation_x(clock * 14.0),
            PartMotion::Whirls => transform.rotation = Quat::from_rotation_y(clock * 11.0),
            PartMotion::Sprouts => transform.scale = Vec3::splat(act.progress.max(0.01)),
            PartMotion::Glints => {
                let glint = (clock * 2.2 + thing.at.x).sin();
                if thing.state == ThingState::WHOLE && glint > 0.0 && thing.at.distance(game.now().player().at) < 20.0 {
                    sprites.facing(
                        thing.at + Vec3::Y * 0.55,
                        0.13 * glint,
                        SpriteShape::Star,
                        Ink::light(Colour::hex(0xfff0a8).0, 1.2),
                    );
                }
            }
            PartMotion::Hovers => {
                transform.translation.y = 0.3 + (clock * 2.4).sin() * 0.035;
                transform.rotation = Quat::from_rotation_y(clock * 1.5);
                if thing.state == ThingState::WHOLE {
                    sprites.facing(thing.middle, 0.5, SpriteShape::Glow, Ink::light(Colour::hex(0xfff0a8).0, 0.4));
                }
            }
        }
    }
}
