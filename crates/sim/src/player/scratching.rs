//! Scratching a post, which charges the cat as kneading does.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, kinds};

use super::{Player, PlayerEvent, activity::Activity, input::Controller, tuning::PLAYER};
use crate::{
    engine::{Countdown, Events, Id, OrderedQuery, Place, ThingBuilder, ThingState},
    mechanics::{InReach, Usable, Verb},
};

#[derive(Component)]
pub(super) struct Scratcher;

pub(super) fn spawn(builder: &mut ThingBuilder, _: &kinds::Scratcher) {
    builder.insert((Scratcher, Usable::point(Verb::Scratch), ThingState::RESTING)).sleeps();
}

pub(super) fn scratch(
    in_reach: Res<InReach>,
    cat: Single<(&Id, &Controller, &mut Place, &mut Activity), With<Player>>,
    posts: OrderedQuery<(&Id, &Place), (With<Scratcher>, Without<Player>)>,
    mut events: ResMut<Events>,
) {
    let (id, input, mut place, mut activity) = cat.into_inner();
    if let Some((target, post)) = in_reach.used.and_then(|used| posts.get(used.thing).ok()) {
        (place.facing, *activity) =
            (facing_of(post.at - place.at), Activity::Scratching(Countdown(PLAYER.life.scratch_seconds)));
        events.push(PlayerEvent::Scratched { source: id.clone(), target: target.clone() });
    } else if let Activity::Scratching(left) = &mut *activity
        && (left.tick() || input.stick() != Vec3::ZERO)
    {
        *activity = Activity::Free;
    }
}
