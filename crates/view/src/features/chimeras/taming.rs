//! How near the Owlwolf is to noticing the cat, and how far a purr or a lick has got.

use bevy::prelude::*;
use game::Game;
use sim::{
    CareGiven, ThingState,
    chimeras::{TamingStatus, Trust},
};

use crate::{
    Viewpoint,
    effects::{SpriteShape, Sprites},
    signs::{PINK, RED, eye, gauge, paint},
};

fn badge_size(at: Vec3, viewpoint: &Viewpoint) -> f32 {
    0.07 + at.distance(viewpoint.eye) * 0.014
}

pub(super) fn show_suspicion(game: Res<Game>, viewpoint: Res<Viewpoint>, mut sprites: ResMut<Sprites>) {
    let Some(taming) = game.now().part::<TamingStatus>().filter(|it| it.trust < Trust::Fed) else { return };
    let Some(owlwolf) = game.shown(taming.owlwolf.as_str()) else { return };
    let size = badge_size(owlwolf.at, &viewpoint);
    let at = owlwolf.at + Vec3::Y * (1.5 + size);
    match owlwolf.state {
        ThingState::DOZE => {}
        ThingState::WIND_UP | ThingState::SWOOP => sprites.facing(at, size * 1.6, SpriteShape::Alarm, paint(RED, 1.0)),
        _ => eye(&mut sprites, at, size, taming.suspicion, true),
    }
}

/// A heart over whoever wants care, in a gauge that fills as it is given.
pub(super) fn show_care(time: Res<Time>, game: Res<Game>, viewpoint: Res<Viewpoint>, mut sprites: ResMut<Sprites>) {
    for (patient, &CareGiven(given)) in game.now().things_with() {
        let size = badge_size(patient.at, &viewpoint);
        let at = patient.at.lerp(patient.middle, 2.0) + Vec3::Y * (0.15 + size);
        gauge(&mut sprites, at, size, given, PINK);
        let beat = 0.75 + (time.elapsed_secs_wrapped() * 7.0).sin() * 0.08;
        sprites.facing(at, size * beat, SpriteShape::Heart, paint(PINK, 1.0));
    }
}
