//! The characters who stand in a level, and talk when they are used.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading, kinds};

use super::{Actor, Scene, Talk, TalkEvent};
use crate::{
    engine::{Events, HitSphere, Id, OrderedQuery, POST_HEIGHT, Physics, Place, ThingBuilder, ThingState},
    mechanics::{InReach, Side, Usable, Verb},
    player::{Activity, FACING_SPEED, Legs, Player, Progress},
};

#[derive(Component)]
pub(super) struct Talker(pub kinds::Talker);

pub(super) fn spawn(builder: &mut ThingBuilder, talker: &kinds::Talker) {
    let state =
        if builder.resource::<Progress>().meets(talker.needs.as_ref()) { ThingState::IDLE } else { ThingState::AWAY };
    let earshot = HitSphere { lift: POST_HEIGHT / 2.0, radius: POST_HEIGHT };
    builder.insert((Talker(talker.clone()), earshot, Side::Player, Usable::point(Verb::Talk), state)).finishable();
}

pub(super) fn begin_talk(in_reach: Res<InReach>, talkers: OrderedQuery<(&Id, &Talker)>, mut talk: ResMut<Talk>) {
    if let Some((id, Talker(talker))) = in_reach.used.and_then(|used| talkers.get(used.thing).ok()) {
        talk.begin(Scene { is_a_story: false, ..Scene::new(&talker.node, id.clone()) });
    }
}

/// A player who begins a talk on top of somebody steps back, if there is ground to step on.
pub(super) fn keep_distance(
    physics: Res<Physics>,
    player: Single<(&Activity, &Place, &mut Legs), With<Player>>,
    others: OrderedQuery<(&Place, &ThingState), Without<Player>>,
) {
    /// Metres between the two, and of one step.
    const POLITE: f32 = 0.7;
    const STEP: f32 = 0.1;
    let (Activity::Talking, place, mut legs) = player.into_inner() else { return };
    let partner =
        others.iter().find(|(theirs, state)| **state == ThingState::TALK && theirs.at.distance(place.at) < POLITE);
    let Some((theirs, _)) = partner else { return };
    let back = (place.at - theirs.at).with_y(0.0).normalize_or(-heading(place.facing));
    let behind = place.at + back * STEP * 3.0;
    if !physics.in_sight(behind + Vec3::Y * 0.2, behind - Vec3::Y * 0.6, None) {
        legs.jumps.shove(back * STEP);
    }
}

/// A talker is away until the player has what they came to talk about, and turns to whoever talks to them.
pub(super) fn appear_and_face_player(
    talk: Res<Talk>,
    progress: Res<Progress>,
    mut player: Single<&mut Place, With<Player>>,
    mut talkers: OrderedQuery<(&Id, &Talker, &mut Place, &mut ThingState), (Without<Player>, Without<Actor>)>,
    mut events: ResMut<Events>,
) {
    let turn = |place: &mut Place, to: Place| place.turn_towards(facing_of(to.at - place.at), FACING_SPEED);
    for (id, talker, mut place, mut state) in &mut talkers {
        let here = progress.meets(talker.0.needs.as_ref());
        if here && *state == ThingState::AWAY {
            events.push(TalkEvent::Appeared { target: id.clone() });
        }
        *state = if here { ThingState::IDLE } else { ThingState::AWAY };
        if talk.is_listening_to(id) {
            *state = ThingState::TALK;
            turn(&mut place, **player);
            turn(&mut player, *place);
        }
    }
}
