//! A gift goes from the player's mouth to the other cat's paws, in full view.

use bevy::prelude::*;
use game::{Game, Happened};
use level::{heading, noise::smoothstep};
use sim::{Id, valley::ValleyEvent};

use crate::meshes::SceneBuilder;

/// The seconds after which it has been tossed across, and after which it has been tucked away.
const TOSS: f32 = 0.6;
const KEPT: f32 = 2.6;

#[derive(Component)]
pub(super) struct Gift {
    to: Id,
    seconds: f32,
}

pub(super) fn hand_over(
    mut builder: SceneBuilder,
    (time, game): (Res<Time>, Res<Game>),
    mut happened: MessageReader<Happened>,
    mut gifts: Query<(Entity, &mut Gift, &mut Transform)>,
) {
    for event in happened.read() {
        let Some(ValleyEvent::Gave { target, item }) = event.get() else { continue };
        let prop = builder.fine_prop(item, Transform::from_translation(game.player().eyes));
        builder.commands.entity(prop).insert(Gift { to: target.clone(), seconds: 0.0 });
    }
    for (entity, mut gift, mut placed) in &mut gifts {
        gift.seconds += time.delta_secs();
        let Some(cat) = game.shown(gift.to.as_str()).filter(|_| gift.seconds < KEPT) else {
            builder.commands.entity(entity).despawn();
            continue;
        };
        let share = (gift.seconds / TOSS).min(1.0);
        let held = cat.at + heading(cat.facing) * 0.42 + Vec3::Y * (0.16 + 0.02 * (gift.seconds * 6.0).sin());
        *placed = Transform {
            translation: game.player().eyes.lerp(held, share) + Vec3::Y * share * (1.0 - share) * 1.4,
            rotation: level::turned(gift.seconds * 160.0),
            scale: Vec3::splat(smoothstep(KEPT, KEPT - 0.3, gift.seconds)),
        };
    }
}
