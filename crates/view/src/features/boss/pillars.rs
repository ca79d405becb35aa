//! A broken pillar falls as the drums that it was built of, and leaves a stump.

use bevy::prelude::*;
use game::{Game, Happened, names::bursts};
use level::Kind;
use sim::{
    HealthEvent, Id, ThingState,
    boss::{BOSS, BossFight},
};

use crate::{
    effects::{Burst, VisualRng},
    meshes::SceneBuilder,
    rooms::visible_if,
};

const DRUMS: u8 = 5;
const GRAVITY: f32 = 14.0;
/// Seconds for which the lowest drum lies in the way, and in which it then crumbles.
const LASTS: f32 = 1.3;
const CRUMBLES_IN: f32 = 0.3;

#[derive(Component)]
pub(super) struct Stump(Id);

#[derive(Component)]
pub(super) struct Drum {
    velocity: Vec3,
    /// Radians a second, about its own direction.
    spin: Vec3,
    floor: f32,
    seconds_left: f32,
}

pub(super) fn lay_stumps(mut builder: SceneBuilder, game: Res<Game>) {
    for pillar in game.level().things.iter().filter(|thing| matches!(thing.kind, Kind::Pillar(_))) {
        let stump = builder.fine_prop("pillar_stump", Transform::from_translation(pillar.at));
        builder.commands.entity(stump).insert(Stump(pillar.id.as_str().into()));
    }
}

pub(super) fn bare_stumps(game: Res<Game>, mut stumps: Query<(&Stump, &mut Visibility)>) {
    for (Stump(id), mut visibility) in &mut stumps {
        visibility.set_if_neq(visible_if(game.now().get(id.as_str()).is_some_and(|it| it.state == ThingState::BROKEN)));
    }
}

/// The higher a drum, the further it is thrown from the Charge.
pub(super) fn topple(
    mut builder: SceneBuilder,
    game: Res<Game>,
    mut happened: MessageReader<Happened>,
    mut rng: Local<VisualRng>,
) {
    for event in happened.read() {
        let (Some(HealthEvent::Broke { target }), Some(fight)) = (event.get(), game.now().part::<BossFight>()) else {
            continue;
        };
        let Some(pillar) = game.level().thing(target.as_str()).filter(|it| matches!(it.kind, Kind::Pillar(_))) else {
            continue;
        };
        let away = game.now().get(fight.ninja.as_str()).map_or(Vec3::Z, |ninja| level::heading(ninja.facing));
        for height in (0..DRUMS).map(|drum| (f32::from(drum) + 0.5) / f32::from(DRUMS)) {
            let at = pillar.at + Vec3::Y * height * BOSS.pillar.height;
            let drum = Drum {
                velocity: away * (0.8 + height * 3.5) + rng.scatter().with_y(height * 1.5) * 1.8,
                spin: Vec3::Y.cross(away) * height * 4.5 + rng.scatter() * height,
                floor: pillar.at.y,
                seconds_left: LASTS + height,
            };
            let piece = builder.fine_prop("pillar_drum", Transform::from_translation(at));
            builder.commands.entity(piece).insert(drum);
        }
    }
}

pub(super) fn tumble(
    mut commands: Commands,
    time: Res<Time>,
    mut drums: Query<(Entity, &mut Drum, &mut Transform)>,
    mut bursts: MessageWriter<Burst>,
) {
    let (seconds, tuning) = (time.delta_secs(), &BOSS.pillar);
    for (entity, mut drum, mut placed) in &mut drums {
        drum.velocity.y -= GRAVITY * seconds;
        placed.translation += drum.velocity * seconds;
        placed.rotation = Quat::from_scaled_axis(drum.spin * seconds) * placed.rotation;
        let upright = placed.up().y.abs().min(1.0);
        let lowest =
            upright * tuning.height / f32::from(DRUMS) / 2.0 + (1.0 - upright * upright).sqrt() * tuning.radius;
        let rests_at = drum.floor + lowest * placed.scale.y;
        if placed.translation.y < rests_at {
            bursts.write_batch(
                (drum.velocity.y < -3.0)
                    .then(|| Burst { name: bursts::QUAKE_DUST, at: placed.translation.with_y(drum.floor) }),
            );
            placed.translation.y = rests_at;
            let slowing = (-9.0 * seconds).exp();
            drum.velocity = (drum.velocity * slowing).with_y(drum.velocity.y.abs() * 0.25);
            drum.spin *= slowing;
        }
        let was_whole = drum.seconds_left > CRUMBLES_IN;
        drum.seconds_left -= seconds;
        if was_whole && drum.seconds_left <= CRUMBLES_IN {
            bursts.write(Burst { name: bursts::RUBBLE, at: placed.translation });
        }
        placed.scale = Vec3::splat((drum.seconds_left / CRUMBLES_IN).clamp(0.001, 1.0));
        if drum.seconds_left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
