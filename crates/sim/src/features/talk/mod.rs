//! Talking. A talk goes on only when the player says so, and what it sets is remembered.

mod conversation;
mod yarn;

use bevy_ecs::prelude::*;
pub use conversation::Speech;
use conversation::{Conversation, YarnCommand};
use glam::Vec3;
use level::{facing_of, heading, kinds};
use yarn::Facts;
pub use yarn::check_yarn;

use crate::{
    engine::{
        Events, HitSphere, Id, POST_HEIGHT, Phase, Physics, Place, RandomStreams, Registry, Snapshot, ThingBuilder,
        ThingState, declare_events,
    },
    features::{herding::BestTimes, roaches::Fright},
    mechanics::{Hits, InReach, Side, Usable, Verb},
    player::{Activity, Button, Choice, Controller, FACING_SPEED, Legs, Player, Progress},
};

declare_events! {
    pub enum TalkEvent {
        /// A talker has turned up.
        Appeared { target: Id },
        Said { #[serde(flatten)] speech: Speech },
        Gesture { target: Id, name: String },
        TalkEnded { target: Id },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS)
        .kind(spawn)
        .resource::<Talk>()
        .systems(Phase::Conversations, (converse, appear_and_face_player, keep_distance))
        .summarise(|world| world.resource::<Talk>().speech().cloned());
}

fn spawn(builder: &mut ThingBuilder, talker: &kinds::Talker) {
    let state =
        if builder.resource::<Progress>().meets(talker.needs.as_ref()) { ThingState::IDLE } else { ThingState::AWAY };
    let earshot = HitSphere { lift: POST_HEIGHT / 2.0, radius: POST_HEIGHT };
    builder.insert((Talker(talker.clone()), earshot, Side::Player, Usable::point(Verb::Talk), state));
}

impl Snapshot {
    /// What is being said.
    pub fn speech(&self) -> Option<&Speech> {
        self.part()
    }
}

#[derive(Component)]
pub(crate) struct Talker(pub kinds::Talker);

/// The talk that is going on, and with whom.
#[derive(Resource, Default)]
pub(crate) struct Talk(Option<(Entity, Conversation)>);

impl Talk {
    pub fn speech(&self) -> Option<&Speech> {
        self.0.as_ref().and_then(|(_, conversation)| conversation.speech.as_ref())
    }
}

/// Begins a talk at the use button, and takes it on by the player's choices.
fn converse(
    (in_reach, hits, fright, best_times): (Res<InReach>, Res<Hits>, Option<Res<Fright>>, Res<BestTimes>),
    talkers: Query<(&Id, &Talker)>,
    player: Single<(Entity, &Id, &Controller, &mut Activity), With<Player>>,
    (mut talk, mut progress, mut streams): (ResMut<Talk>, ResMut<Progress>, ResMut<RandomStreams>),
    mut events: ResMut<Events>,
) {
    let random = streams.of("talk");
    let (player, source, input, mut activity) = player.into_inner();
    let choice = input.current.choice.as_ref();
    let yarn_commands = if let Some((_, conversation)) = &mut talk.0 {
        let interrupted = *activity != Activity::Talking || hits.0.iter().any(|hit| hit.target == player);
        match choice {
            _ if interrupted || choice == Some(&Choice::Leave) => conversation.leave(),
            Some(Choice::Answer(index)) => conversation.answer(*index),
            _ if choice == Some(&Choice::Continue) || input.pressed(Button::Interact) => conversation.go_on(),
            _ => None,
        }
    } else if let Some(used) = in_reach.used
        && let Ok((_, talker)) = talkers.get(used.thing)
    {
        *activity = Activity::Talking;
        let facts = Facts {
            progress: &progress,
            fields_solved: best_times.fields_solved(),
            gags: fright.map_or(0, |it| it.gags),
        };
        talk.0.insert((used.thing, Conversation::new(&talker.0.node, &facts, random.fork()))).1.go_on()
    } else {
        None
    };
    let (Some(yarn_commands), Some((with, conversation))) = (yarn_commands, &talk.0) else { return };
    let Ok((id, _)) = talkers.get(*with) else { return };

    for deed in yarn_commands {
        match deed {
            YarnCommand::Give(item) if progress.grant(&item) => progress.announce(&item, source, id, &mut events),
            YarnCommand::Give(_) => {}
            YarnCommand::Gesture(name) => events.push(TalkEvent::Gesture { target: id.clone(), name }),
        }
    }
    if let Some(speech) = &conversation.speech {
        return events.push(TalkEvent::Said { speech: speech.clone() });
    }
    progress.memory.extend(conversation.memory());
    events.push(TalkEvent::TalkEnded { target: id.clone() });
    talk.0 = None;
    if *activity == Activity::Talking {
        *activity = Activity::Free;
    }
}

/// A player who begins a talk on top of somebody steps back, if there is ground to step on.
fn keep_distance(
    physics: Res<Physics>,
    player: Single<(&Activity, &Place, &mut Legs), With<Player>>,
    others: Query<(&Place, &ThingState), Without<Player>>,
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
fn appear_and_face_player(
    talk: Res<Talk>,
    progress: Res<Progress>,
    mut player: Single<&mut Place, With<Player>>,
    mut talkers: Query<(Entity, &Id, &Talker, &mut Place, &mut ThingState), Without<Player>>,
    mut events: ResMut<Events>,
) {
    let turn = |place: &mut Place, to: Place| place.turn_towards(facing_of(to.at - place.at), FACING_SPEED);
    for (entity, id, talker, mut place, mut state) in &mut talkers {
        let here = progress.meets(talker.0.needs.as_ref());
        if here && *state == ThingState::AWAY {
            events.push(TalkEvent::Appeared { target: id.clone() });
        }
        *state = if here { ThingState::IDLE } else { ThingState::AWAY };
        if talk.0.as_ref().is_some_and(|(with, _)| *with == entity) {
            *state = ThingState::TALK;
            turn(&mut place, **player);
            turn(&mut player, *place);
        }
    }
}
