//! Which move to teach where no hint is placed, and when one has been learned.

use bevy_ecs::prelude::*;
use level::{Button, kinds::Lesson};

use crate::{
    Event, Feat, Progress, State,
    command::Input,
    event::Events,
    fighting::Danger,
    hunting::{Prey, Stalker},
    player::Legs,
    things::Place,
    zones::Whereabouts,
};

/// Prey and foes turn up anywhere, so their lessons cannot be placed.
pub(crate) fn coach(
    progress: Res<Progress>,
    player: Single<(&Place, &Stalker)>,
    prey: Query<(&Place, &State), With<Prey>>,
    danger: Danger,
    mut whereabouts: ResMut<Whereabouts>,
) {
    const NEAR: f32 = 11.0;
    let (place, stalker) = *player;
    let is_new_to_hunting = progress.life.tally.of(Feat::Catches) < 2;
    let has_prey_near = || prey.iter().any(|(theirs, state)| !state.is_gone() && theirs.at.distance(place.at) < NEAR);
    whereabouts.lesson = match () {
        () if !progress.learned.contains(&Lesson::Riposte) && danger.is_present() => Some(Lesson::Riposte),
        () if is_new_to_hunting && stalker.has_a_mark() => Some(Lesson::Pounce),
        () => whereabouts.lesson.or((is_new_to_hunting && has_prey_near()).then_some(Lesson::Stalk)),
    };
}

/// A hint goes for good once its move has been used.
pub(crate) fn learn(
    input: Res<Input>,
    events: Res<Events>,
    state: Single<&State, With<Legs>>,
    mut progress: ResMut<Progress>,
) {
    let shown = match **state {
        State::Walk => Some(Lesson::Move),
        State::Run => Some(Lesson::Run),
        State::Crouch => Some(Lesson::Crouch),
        State::Climb => Some(Lesson::Climb),
        State::Dodge => Some(Lesson::Dodge),
        State::Knead | State::Roll => Some(Lesson::Knead),
        _ => None,
    };
    let done = events.0.iter().filter_map(|event| match event {
        Event::Jump => Some(Lesson::Jump),
        Event::DoubleJump => Some(Lesson::DoubleJump),
        Event::Swat => Some(Lesson::Swat),
        Event::Laser { .. } => Some(Lesson::Laser),
        Event::Meow => Some(Lesson::Meow),
        Event::Scream { .. } => Some(Lesson::Scream),
        Event::Shockwave { .. } => Some(Lesson::Shockwave),
        Event::Flashlight { .. } => Some(Lesson::Flashlight),
        Event::Leapt { .. } => Some(Lesson::Flap),
        Event::Returned { target } if !target.is_player() && events.0.contains(&Event::Meow) => Some(Lesson::CallMount),
        Event::Beaten { .. } if progress.learned.contains(&Lesson::Dodge) => Some(Lesson::Riposte),
        Event::Guarded { ability: "charge" } => Some(Lesson::Block),
        Event::Goaded { .. } => Some(Lesson::Hiss),
        Event::Pounce => Some(Lesson::Pounce),
        Event::Caught { .. } => Some(Lesson::Stalk),
        Event::Backflip => Some(Lesson::Backflip),
        _ => None,
    });
    let learned: Vec<_> = done.chain(shown).chain(input.held(Button::Zoom).then_some(Lesson::Aim)).collect();
    progress.learned.extend(learned);
}
