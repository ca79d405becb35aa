//! What a cat near the player does from tick to tick, when it is not fighting.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading};

use super::{CatRole, Diversion, ValleyCat};
use crate::{
    engine::{Distant, Events, Ground, Id, OrderedQuery, Place, ThingState, Walker},
    features::{
        fighting::Fighter,
        herding::STRAYS,
        hunting::{Grabs, HUNTING, Prey},
        talk::Actor,
        valley::{ValleyEvent, chat::Chat, tuning::VALLEY},
    },
    player::{Dot, Legs, PLAYER, Player},
};

/// Metres within which a cat on its way stops for a player who stands before it.
const GREETING: f32 = 1.6;
/// The metres to which it backs off in a talk, so that two big heads do not meet, and its speed in that.
const ELBOW_ROOM: f32 = 0.85;
const BACKING: f32 = 0.9;

pub(crate) fn steer_nearby_cats(
    (chat, dot, ground): (Res<Chat>, Res<Dot>, Ground),
    player: Single<(&Place, &Legs), With<Player>>,
    prey: OrderedQuery<(Entity, &Prey, &Place, &ThingState), Without<ValleyCat>>,
    mut all: OrderedQuery<
        (Entity, &Id, &ValleyCat, &mut Walker, &mut Place, &mut ThingState, &mut Diversion, Option<&Fighter>),
        (Without<Distant>, Without<Player>, Without<Actor>),
    >,
    (mut grabs, mut events): (ResMut<Grabs>, ResMut<Events>),
) {
    let ((player, legs), tuning) = (*player, &VALLEY.company);
    let (mut meowed, mut companions) = (events.has_meow(), 0);
    let meetings: Vec<_> = all.iter().filter_map(|cat| Some((cat.0, cat.6.partner()?, cat.4.at))).collect();
    for (entity, id, valley_cat, mut walker, mut place, mut state, mut diversion, fighter) in &mut all {
        let is_taken_up = state.is_gone() || fighter.is_some_and(Fighter::is_busy);
        let partner = meetings.iter().find(|(theirs, with, _)| *with == entity && diversion.partner() == Some(*theirs));
        if is_taken_up || chat.is_with(entity) || diversion.partner().is_some() && partner.is_none() {
            diversion.end();
        }
        if is_taken_up {
            continue;
        }
        let (to_player, distance) = (facing_of(player.at - place.at), place.at.distance(player.at));
        let is_awake = *state != ThingState::DOZE;
        if meowed && is_awake && distance < PLAYER.life.meow_radius {
            meowed = false;
            events.push(ValleyEvent::Answered { source: id.clone() });
        }
        let is_in_reach = |at: Vec3, range: f32| at.distance(place.at) < range;
        let running = prey.iter().filter(|(_, prey, _, state)| {
            valley_cat.follows && valley_cat.hunts && prey.is_on_the_run() && !state.is_gone()
        });
        let quarry = running
            .map(|(entity, _, theirs, _)| (entity, theirs.at))
            .find(|(_, at)| is_in_reach(*at, tuning.chase_range));
        // Kittens cannot leave the dot alone, and grown cats only pretend that they can.
        let dot_range =
            if matches!(valley_cat.who, CatRole::Kitten(_)) { tuning.dot_range } else { tuning.dot_range / 2.0 };

        *state = if chat.is_with(entity) {
            walker.stand(Some(to_player));
            if distance < ELBOW_ROOM {
                walker.shove(-heading(to_player) * BACKING);
            }
            ThingState::TALK
        } else if let Some(state) = diversion.steer(place.at, partner.map_or(player.at, |(.., at)| *at), &mut walker) {
            state
        } else if let Some((prey, at)) = quarry {
            walker.bolt((at - place.at).with_y(0.0).normalize_or_zero() * tuning.chase_speed);
            grabs.0.extend(is_in_reach(at, HUNTING.catch_radius + 0.15).then(|| (prey, id.clone())));
            ThingState::RUN
        } else if let Some(dot) = dot.nearest_to(place.at).filter(|dot| is_awake && is_in_reach(*dot, dot_range)) {
            walker.head_for(dot, STRAYS.dot_speed);
            walker.look(facing_of(dot - place.at));
            ThingState::CHASE
        } else if valley_cat.follows {
            companions += 1;
            let heel = player.at
                + heading(to_player + 180.0 + [-25.0, 25.0][companions % 2])
                    * tuning.heel
                    * (1.0 + 0.3 * companions as f32);
            if distance > tuning.lost_beyond {
                walker.put(player.at - heading(player.facing) * 6.0, &mut place, &ground);
            }
            follow(heel, distance, to_player, legs.crouched, &mut walker)
        } else if distance < GREETING && is_awake && *state != ThingState::SIT {
            walker.stand(Some(to_player));
            ThingState::IDLE
        } else {
            valley_cat.state(valley_cat.make_way(place.at, &mut walker))
        };
    }
}

/// It hangs back from a player who is stalking.
fn follow(heel: Vec3, distance: f32, to_player: f32, is_stalking: bool, walker: &mut Walker) -> ThingState {
    let tuning = &VALLEY.company;
    if distance < tuning.heel * if is_stalking { 3.0 } else { 1.8 } {
        walker.stand(Some(to_player));
    } else {
        walker.head_for(
            heel,
            if is_stalking { PLAYER.cat.crouch_speed } else { (distance * 1.1 - 1.6).min(tuning.chase_speed) },
        );
    }
    if is_stalking { ThingState::CROUCH } else { ThingState::FOLLOW }
}
