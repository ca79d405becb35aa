//! A level's own goal, and the switches that come on when a foe is beaten or a race is won.

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use level::kinds;

use crate::{
    engine::{CurrentLevel, Events, OrderedQuery, Phase, Registry, ThingIndex},
    features::{challenges::ChallengeEvent, machines::Switches},
    mechanics::{Finishable, Health},
    player::{Departure, Passage, Progress, ProgressEvent},
};

pub(super) fn register(game: &mut Registry) {
    game.kind(|builder, _: &kinds::Rat| _ = builder.finishable())
        .kind(|builder, _: &kinds::Cat| _ = builder.finishable())
        .kind(|builder, _: &kinds::Dummy| _ = builder.finishable())
        .kind(|builder, _: &kinds::Crate| _ = builder.finishable())
        .kind(|builder, _: &kinds::Race| _ = builder.finishable())
        .resource::<GoalStatus>()
        .systems(Phase::Results, (finish, pursue))
        .summarise(|world| world.resource::<CurrentLevel>().goal.as_ref().map(|_| *world.resource::<GoalStatus>()));
}

/// The part of a snapshot that says how near the level's goal is.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub struct GoalStatus {
    /// How many of its switches are on.
    pub on: usize,
    pub is_reached: bool,
}

fn finish(
    (events, index): (Res<Events>, Res<ThingIndex>),
    mut things: OrderedQuery<(&mut Finishable, Option<&Health>), Allow<Disabled>>,
) {
    for (mut thing, _) in things.iter_mut().filter(|(_, health)| health.is_some_and(|it| it.points <= 0.0)) {
        thing.is_finished = true;
    }
    for event in events.of() {
        if let ChallengeEvent::RaceEnded { target, ticks: Some(_) } = event
            && let Some((mut race, _)) = index.get(target.as_str()).and_then(|race| things.get_mut(race).ok())
        {
            race.is_finished = true;
        }
    }
}

fn pursue(
    mut commands: Commands,
    (level, index, switches): (Res<CurrentLevel>, Res<ThingIndex>, Switches),
    (mut status, mut progress): (ResMut<GoalStatus>, ResMut<Progress>),
    mut events: ResMut<Events>,
    mut has_begun: Local<bool>,
) {
    let Some(goal) = level.goal.as_ref().filter(|_| !status.is_reached) else { return };
    status.on = goal.with.iter().filter_map(|id| index.get(id)).filter(|switch| switches.is_on(*switch)).count();
    status.is_reached = status.on == goal.with.len();
    // A player who comes back to a level that is done must not be sent on again.
    if !std::mem::replace(&mut *has_begun, true) || !status.is_reached {
        return;
    }
    match &goal.next {
        Some(next) => commands.insert_resource(Departure { to: next.clone(), arrive: None, by: Passage::Exit }),
        None => {
            progress.won = true;
            events.push(ProgressEvent::Won);
        }
    }
}
