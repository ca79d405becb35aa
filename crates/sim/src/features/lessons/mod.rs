//! Which move to teach where no hint is placed, and when one has been learned.

use bevy_ecs::prelude::*;
use level::kinds::Lesson;

use crate::{
    engine::{Events, Phase, Place, Registry, ThingState},
    features::{
        boss::BossEvent,
        fighting::{Danger, FightEvent},
        hunting::{HuntEvent, Prey, Stalker},
        mounts::MountEvent,
        roaches::RoachEvent,
        valley::{Life, Statistic},
        zones::CurrentHint,
    },
    mechanics::ThingEvent,
    player::{Button, Controller, Player, PlayerEvent, Progress},
};

pub(super) fn register(game: &mut Registry) {
    game.systems(Phase::Hints, (hint_at_prey_and_foes, learn));
}

/// Prey and foes turn up anywhere, so their lessons cannot be placed.
fn hint_at_prey_and_foes(
    (progress, life): (Res<Progress>, Res<Life>),
    player: Single<(&Place, &Stalker), With<Player>>,
    prey: Query<(&Place, &ThingState), With<Prey>>,
    danger: Danger,
    mut hint: ResMut<CurrentHint>,
) {
    const NEAR: f32 = 11.0;
    let (place, stalker) = *player;
    let is_new_to_hunting = life.statistics.of(Statistic::Catches) < 2;
    let has_prey_near = || prey.iter().any(|(theirs, state)| !state.is_gone() && theirs.at.distance(place.at) < NEAR);
    hint.0 = match () {
        () if !progress.learned.contains(&Lesson::Riposte) && danger.is_present() => Some(Lesson::Riposte),
        () if is_new_to_hunting && stalker.has_a_mark() => Some(Lesson::Pounce),
        () => hint.0.or((is_new_to_hunting && has_prey_near()).then_some(Lesson::Stalk)),
    };
}

/// A hint goes for good once its move has been used.
fn learn(
    events: Res<Events>,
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
        PlayerEvent::Swat { .. } => Some(Lesson::Swat),
        PlayerEvent::Laser { .. } => Some(Lesson::Laser),
        PlayerEvent::Meow { .. } => Some(Lesson::Meow),
        PlayerEvent::Shockwave { .. } => Some(Lesson::Shockwave),
        PlayerEvent::Flashlight { .. } => Some(Lesson::Flashlight),
        PlayerEvent::Guarded { ability: "charge", .. } => Some(Lesson::Block),
        _ => None,
    }));
    let has_called_a_mount =
        |event: &ThingEvent| matches!(event, ThingEvent::Returned { target } if !target.is_player());
    let shown_elsewhere = [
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
        (Lesson::Stalk, events.of().any(|event| matches!(event, HuntEvent::Caught { .. }))),
    ];
    learned.extend(shown_elsewhere.into_iter().filter(|(_, is_shown)| *is_shown).map(|(lesson, _)| lesson));
    progress.learned.extend(learned);
}
