//! Which move to teach where no hint is placed, and when one has been learned.

mod choosing;

use bevy_ecs::prelude::*;
use level::kinds::Lesson;

use crate::{
    engine::{Events, OrderedQuery, Phase, Registry, ThingState},
    features::{
        boss::BossEvent,
        fighting::{FightEvent, Fighter},
        hunting::HuntEvent,
        mounts::MountEvent,
        rats::Rat,
        roaches::RoachEvent,
        valley::ValleyEvent,
    },
    mechanics::{Attack, Hits, ThingEvent},
    player::{Button, Controller, Player, PlayerEvent, Progress},
};

pub(super) fn register(game: &mut Registry) {
    game.systems(Phase::Hints, (choosing::choose_hint, learn));
}

/// A hint goes for good once its move has been used.
fn learn(
    (events, hits): (Res<Events>, Res<Hits>),
    (fighters, rats): (OrderedQuery<(), With<Fighter>>, OrderedQuery<(), With<Rat>>),
    player: Single<(&Controller, &ThingState), With<Player>>,
    mut progress: ResMut<Progress>,
) {
    let (input, state) = *player;
    let mut learned = Vec::from_iter(input.held(Button::Zoom).then_some(Lesson::Aim));
    learned.extend(match *state {
        ThingState::WALK => Some(Lesson::Move),
        ThingState::RUN => Some(Lesson::Run),
        ThingState::CROUCH => Some(Lesson::Crouch),
        ThingState::CLIMB => Some(Lesson::Climb),
        ThingState::DODGE => Some(Lesson::Dodge),
        ThingState::KNEAD | ThingState::ROLL => Some(Lesson::Knead),
        _ => None,
    });
    learned.extend(events.of().filter_map(|event| match event {
        PlayerEvent::Jump { .. } => Some(Lesson::Jump),
        PlayerEvent::DoubleJump { .. } => Some(Lesson::DoubleJump),
        PlayerEvent::Backflip { .. } => Some(Lesson::Backflip),
        PlayerEvent::Hop { .. } => Some(Lesson::Hop),
        PlayerEvent::Posed { .. } => Some(Lesson::Pose),
        PlayerEvent::Swat { .. } => Some(Lesson::Swat),
        PlayerEvent::Laser { .. } => Some(Lesson::Laser),
        PlayerEvent::Meow { .. } => Some(Lesson::Meow),
        PlayerEvent::Shockwave { .. } => Some(Lesson::Shockwave),
        PlayerEvent::Flashlight { .. } => Some(Lesson::Flashlight),
        PlayerEvent::Guarded { ability: "charge", .. } => Some(Lesson::Block),
        PlayerEvent::Guarded { .. } => Some(Lesson::Guard),
        _ => None,
    }));
    let has_called_a_mount =
        |event: &ThingEvent| matches!(event, ThingEvent::Returned { target } if !target.is_player());
    let swatted = || hits.0.iter().filter(|hit| hit.attack == Attack::SWAT).map(|hit| hit.target);
    let shown_elsewhere = [
        (Lesson::Claws, swatted().any(|it| fighters.contains(it))),
        (Lesson::Interrupt, swatted().any(|it| rats.contains(it))),
        (Lesson::Eat, events.of().any(|event| matches!(event, ValleyEvent::Ate { .. }))),
        (Lesson::Scream, events.of().any(|event| matches!(event, RoachEvent::Scream { .. }))),
        (Lesson::Flap, events.of().any(|event| matches!(event, MountEvent::Leapt { .. }))),
        (Lesson::CallMount, events.has_meow() && events.of().any(has_called_a_mount)),
        (
            Lesson::Riposte,
            progress.learned.contains(&Lesson::Dodge)
                && events.of().any(|event| matches!(event, FightEvent::Beaten { .. })),
        ),
        (Lesson::Hiss, events.of().any(|event| matches!(event, BossEvent::Goaded { .. }))),
        (Lesson::Pounce, events.of().any(|event| matches!(event, HuntEvent::Pounce { .. }))),
        (Lesson::Hunt, events.of().any(|event| matches!(event, HuntEvent::Caught { .. }))),
        (Lesson::Stalk, events.of().any(|event| matches!(event, HuntEvent::Caught { .. }))),
    ];
    learned.extend(shown_elsewhere.into_iter().filter(|(_, is_shown)| *is_shown).map(|(lesson, _)| lesson));
    progress.learned.extend(learned);
}
