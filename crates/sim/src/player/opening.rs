//! A new game's first scene: a nap, a bolt of lightning, and a name.

use bevy_ecs::prelude::*;

use super::Activity;
use crate::{
    Choice, Event, Progress, State, command::Input, event::Events, things::Countdown, tidy_name, tuning::TUNING,
};

pub(crate) fn begin_opening(world: &mut World) {
    for (mut activity, mut state) in world.query::<(&mut Activity, &mut State)>().iter_mut(world) {
        *activity = Activity::Napping(Countdown(TUNING.opening.nap_seconds));
        *state = State::Nap;
    }
}

pub(crate) fn run_opening(
    input: Res<Input>,
    mut activity: Single<&mut Activity>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    let skipped = !input.newly_down().is_empty();
    if let Activity::Napping(left) = &mut **activity
        && (left.tick() || skipped)
    {
        **activity = Activity::Struck(Countdown(TUNING.opening.struck_seconds));
        events.push(Event::Lightning);
    } else if let Activity::Struck(left) = &mut **activity
        && (left.tick() || skipped)
    {
        **activity = Activity::AwaitingName;
    }

    let Some(Choice::Name(typed)) = &input.command.choice else { return };
    let name = tidy_name(typed);
    if !name.is_empty() {
        progress.name.clone_from(&name);
        events.push(Event::Named { name });
        if **activity == Activity::AwaitingName {
            **activity = Activity::Free;
        }
    }
}
