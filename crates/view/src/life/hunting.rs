//! How alert prey is, and where a pounce would land.

use bevy::{platform::collections::HashMap, prelude::*};
use level::Skill;
use sim::{Id, State};

use crate::{
    Game, Happened, Viewpoint,
    effects::{Outline, Sprites},
    meshes::Builder,
    signs::{CREAM, GOLD, RED, dotted_ring, eye, paint},
};

/// Metres within which any cat sees how alert prey is, and within which a practised hunter does.
const NOTICED_WITHIN: [f32; 2] = [15.0, 34.0];

/// An eye over each: shut while it feeds and open while it watches, in a ring that fills as it takes alarm.
pub(super) fn show_alertness(game: Res<Game>, viewpoint: Res<Viewpoint>, mut sprites: ResMut<Sprites>) {
    let range = NOTICED_WITHIN[usize::from(game.sim().progress().life.skills.has_knack(Skill::Hunting))];
    let near =
        game.now().things.iter().filter(|it| it.alertness.is_some() && it.at.distance(game.now().player().at) < range);
    for prey in near.filter_map(|prey| game.shown(prey.id.as_str())) {
        let (alertness, distance) = (prey.alertness.unwrap_or(0.0), prey.at.distance(viewpoint.eye));
        let size = 0.055 + distance * 0.011;
        let at = prey.at + Vec3::Y * (0.5 + size);
        match prey.state {
            State::Graze | State::Wander | State::Wary => {
                eye(&mut sprites, at, size, alertness, prey.state == State::Wary)
            }
            State::Flee | State::Fly | State::Climb => sprites.facing(at, size * 1.3, Outline::Alarm, paint(RED, 1.0)),
            _ => {}
        }
    }
}

/// A ring round the mark closes as the cat wiggles, and turns solid gold once a pounce would reach.
pub(super) fn show_mark(game: Res<Game>, mut sprites: ResMut<Sprites>) {
    let stalking = &game.now().stalking;
    let Some(mark) = stalking.mark.as_ref().and_then(|mark| game.shown(mark.as_str())) else { return };
    let ring = (mark.at, 0.75 - 0.3 * stalking.wiggle);
    let (dot, ink) = if stalking.is_in_range { (0.034, paint(GOLD, 1.0)) } else { (0.02, paint(CREAM, 0.8)) };
    dotted_ring(&game, &mut sprites, ring, dot, ink);
    if stalking.is_in_range {
        let from = game.player().at;
        for share in (2..8).map(|step| step as f32 / 8.0) {
            let at = from.lerp(mark.at, share) + Vec3::Y * (0.2 + 1.4 * share * (1.0 - share));
            sprites.facing(at, 0.018 + 0.012 * stalking.wiggle, Outline::Disc, ink);
        }
    }
}

pub(super) fn dig_burrows(mut builder: Builder, game: Res<Game>, mut dug: Local<HashMap<Id, Entity>>) {
    if builder.scene.is_changed() {
        dug.clear();
    }
    for (_, hole) in dug.extract_if(|id, _| game.now().get(id.as_str()).is_none()) {
        builder.commands.entity(hole).despawn();
    }
    for (id, at) in game.now().things.iter().filter_map(|thing| Some((&thing.id, thing.burrow?))) {
        dug.entry(id.clone()).or_insert_with(|| builder.fine_prop("burrow", Transform::from_translation(at)));
    }
}

/// The seconds for which it still wriggles.
#[derive(Component)]
pub(super) struct ShedTail(f32);

pub(super) fn shed_tails(mut builder: Builder, game: Res<Game>, mut happened: MessageReader<Happened>) {
    for event in happened.read() {
        if let sim::Event::Shed { target } = &**event
            && let Some(at) = game.locate(target.as_str())
        {
            let tail = builder.fine_prop("lizard_tail", Transform::from_translation(at));
            builder.commands.entity(tail).insert(ShedTail(4.0));
        }
    }
}

pub(super) fn wriggle(
    mut commands: Commands,
    time: Res<Time>,
    mut tails: Query<(Entity, &mut ShedTail, &mut Transform)>,
) {
    for (entity, mut tail, mut placed) in &mut tails {
        tail.0 -= time.delta_secs();
        placed.rotation = level::turned(20.0 * tail.0 * (tail.0 * 16.0).sin());
        placed.scale = Vec3::splat((tail.0 * 3.0).clamp(0.0, 1.0));
        if tail.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
