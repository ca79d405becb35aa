//! Striking the poses that the cat has learned. A meow from a crouch strikes the next, and the book strikes any.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::poses;

use super::{
    Player, PlayerEvent, Progress,
    activity::Activity,
    input::{Button, Choice, Controller, Deed},
    legs::Legs,
};
use crate::engine::{Events, Id};

pub(super) fn strike_pose(
    progress: Res<Progress>,
    cat: Single<(&Id, &Controller, &Legs, &mut Activity), With<Player>>,
    mut struck: Local<usize>,
    mut events: ResMut<Events>,
) {
    let (id, input, legs, mut activity) = cat.into_inner();
    let is_posing = matches!(*activity, Activity::Posing(_));
    let is_poised = legs.ground.is_some() && input.stick() == Vec3::ZERO;
    let mut known = poses::all().iter().filter(|pose| progress.has(&pose.id));
    let wanted = match &input.current.choice {
        Some(Choice::Do(Deed::Pose(wanted))) => known.find(|pose| pose.id == *wanted),
        _ if input.pressed(Button::Meow) && (is_posing || input.held(Button::Crouch)) => known.cycle().nth(*struck),
        _ => None,
    };
    if let Some(pose) =
        wanted.filter(|_| is_poised && matches!(*activity, Activity::Free | Activity::Idling(_) | Activity::Posing(_)))
    {
        (*activity, *struck) = (Activity::Posing(&pose.id), *struck + 1);
        events.push(PlayerEvent::Posed { source: id.clone(), name: &pose.id });
    } else if is_posing && (!is_poised || !input.newly_down().without(Button::Crouch).is_empty()) {
        *activity = Activity::Free;
    }
}
