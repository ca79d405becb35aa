//! Dummies and crates, which are there only to be hit.

mod tuning;

use glam::Vec3;
use level::{Material, kinds};
use tuning::TARGETS;

use crate::{
    engine::{Gate, POST, POST_HEIGHT, Registry, ThingBuilder, ThingState},
    mechanics::{Breakable, Effects, Health, Revives, Shockable, Wading},
};

pub(super) fn register(game: &mut Registry) {
    game.kind(spawn_dummy).kind(spawn_crate);
}

fn spawn_dummy(builder: &mut ThingBuilder, dummy: &kinds::Dummy) {
    let (health, revives) =
        (Health::of(builder.thing, TARGETS.dummy_health), Revives::after(TARGETS.dummy_respawn_seconds));
    builder.solid(builder.standing(POST), Material::Straw);
    builder.insert((health, revives, Effects::default(), Wading::default(), ThingState::IDLE));
    if dummy.shockable {
        builder.insert(Shockable);
    }
}

fn spawn_crate(builder: &mut ThingBuilder, _: &kinds::Crate) {
    let (volume, health) =
        (builder.standing(Vec3::splat(POST_HEIGHT)), Health::of(builder.thing, TARGETS.crate_health));
    builder
        .solid(volume, Material::Wood)
        .insert((health, Breakable, Gate(volume), ThingState::WHOLE))
        .lasting(ThingState::BROKEN);
}
