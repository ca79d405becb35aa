//! The rings of races, and the camera's slow look at the view from a nap spot.

use std::f32::consts::TAU;

use bevy::prelude::*;
use game::{
    Game,
    names::{bursts, sounds},
};
use level::{KindName, turn_between};
use sim::{
    ThingState,
    challenges::{ChallengeEvent, NapView, RaceStatus},
};

use crate::{
    Orbit, Show,
    camera::share,
    effects::{SpriteShape, Sprites},
    reactions::{AddReaction, Feedback},
    signs::{CREAM, GOLD, PINK, paint},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_systems(Update, (draw_rings.in_set(Show::Signs), admire_view.in_set(Show::React)));
}

fn react(event: &ChallengeEvent, show: &mut Feedback) {
    match event {
        ChallengeEvent::Ring { ring: 0, .. } => show.everywhere(sounds::HORN),
        ChallengeEvent::Ring { .. } => show.on_player().everywhere(sounds::SCORE).burst(bursts::TWINKLE),
        ChallengeEvent::RaceEnded { ticks: Some(_), .. } => {
            show.on_player().everywhere(sounds::VICTORY).burst(bursts::CONFETTI)
        }
        ChallengeEvent::RaceEnded { ticks: None, .. } => show.everywhere(sounds::DEFEAT),
        ChallengeEvent::Mischief { .. } | ChallengeEvent::Napped { .. } => show.on_player().burst(bursts::TWINKLE),
    };
}

/// A start is always there to see. In a race the next ring is gold, under a column of light, and the one after is pale.
fn draw_rings(time: Res<Time>, game: Res<Game>, mut sprites: ResMut<Sprites>) {
    const BEADS: f32 = 22.0;
    const SEEN_WITHIN: f32 = 60.0;
    let mut ring = |middle: Vec3, colour: u32, bead: f32| {
        for index in 0..BEADS as u32 {
            let way = Vec2::from_angle(index as f32 / BEADS * TAU + time.elapsed_secs_wrapped() * 0.6);
            let at = middle + sprites.across(way * RaceStatus::RING_RADIUS * 0.8);
            sprites.facing(at, bead, SpriteShape::Disc, paint(colour, 1.0));
        }
    };
    let Some(race) = game.now().part::<RaceStatus>() else {
        let starts = game.now().of_kind(KindName::Race).filter(|it| it.at.distance(game.player().at) < SEEN_WITHIN);
        return starts.filter(|start| start.state == ThingState::OFF).for_each(|start| ring(start.at, PINK, 0.09));
    };
    race.rings
        .iter()
        .zip([(GOLD, 0.15), (CREAM, 0.08)])
        .for_each(|(middle, (colour, bead))| ring(*middle, colour, bead));
    if let Some(next) = race.rings.first() {
        sprites.line(next + Vec3::Y * RaceStatus::RING_RADIUS, next + Vec3::Y * 22.0, 0.35, paint(GOLD, 0.55));
    }
}

/// For the first seconds of a nap. After that the camera is the player's again.
fn admire_view(time: Res<Time>, game: Res<Game>, mut orbit: ResMut<Orbit>, mut seconds: Local<f32>) {
    const LINGERS: f32 = 3.0;
    const PITCH: f32 = 8.0;
    let view = game.now().part::<NapView>();
    *seconds = view.map_or(0.0, |_| *seconds + time.delta_secs());
    if let Some(view) = view.filter(|_| *seconds < LINGERS && !orbit.comfort.reduced_motion) {
        let turn = vec2(-turn_between(orbit.facing, view.facing + 12.0), PITCH - orbit.pitch);
        orbit.turn(turn * share(1.4, time.delta_secs()));
    }
}
