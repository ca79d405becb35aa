//! Talking. A talk goes on only when the player says so, and what it sets is remembered.

mod conversation;
mod yarn;

use bevy_ecs::prelude::*;
pub use conversation::Speech;
use conversation::{Conversation, Deed};
use level::{Button, facing_of, kinds};
pub use yarn::check_yarn;

use crate::{
    Choice, Event, Fright, Id, Progress, State, command::Input, event::Events, game::Dice, health::Hits,
    interaction::InReach, player::Activity, things::Place,
};

/// Degrees a second at which the two turn to each other.
pub(crate) const TURN_SPEED: f32 = 300.0;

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

pub(crate) fn converse(
    (input, in_reach, hits, fright): (Res<Input>, Res<InReach>, Res<Hits>, Option<Res<Fright>>),
    talkers: Query<(&Id, &Talker)>,
    player: Single<(Entity, &mut Activity)>,
    (mut talk, mut progress, mut dice): (ResMut<Talk>, ResMut<Progress>, ResMut<Dice>),
    mut events: ResMut<Events>,
) {
    let (player, mut activity) = player.into_inner();
    let choice = input.command.choice.as_ref();
    let deeds = if let Some((_, conversation)) = &mut talk.0 {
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
        let gags = fright.map_or(0, |fright| fright.gags);
        talk.0.insert((used.thing, Conversation::new(&talker.0.node, &progress, gags, dice.fork()))).1.go_on()
    } else {
        None
    };
    let (Some(deeds), Some((with, conversation))) = (deeds, &talk.0) else { return };
    let Ok((id, _)) = talkers.get(*with) else { return };

    for deed in deeds {
        match deed {
            Deed::Give(item) if progress.items.insert(item.clone()) => {
                let wins = level::props::items()[&item].wins;
                progress.won |= wins;
                events.push(Event::Took { target: id.clone(), item });
                events.0.extend(wins.then_some(Event::Won));
            }
            Deed::Give(_) => {}
            Deed::Gesture(name) => events.push(Event::Gesture { target: id.clone(), name }),
        }
    }
    if let Some(speech) = &conversation.speech {
        return events.push(Event::Said(speech.clone()));
    }
    progress.memory.extend(conversation.memory());
    events.push(Event::TalkEnded { target: id.clone() });
    talk.0 = None;
    if *activity == Activity::Talking {
        *activity = Activity::Free;
    }
}

/// A talker is away until the player has what they came to talk about, and turns to whoever talks to them.
pub(crate) fn attend(
    talk: Res<Talk>,
    progress: Res<Progress>,
    mut player: Single<&mut Place, With<Activity>>,
    mut talkers: Query<(Entity, &Id, &Talker, &mut Place, &mut State), Without<Activity>>,
    mut events: ResMut<Events>,
) {
    let turn = |place: &mut Place, to: Place| place.turn_towards(facing_of(to.at - place.at), TURN_SPEED);
    for (entity, id, talker, mut place, mut state) in &mut talkers {
        let here = progress.meets(talker.0.needs.as_ref());
        if here && *state == State::Away {
            events.push(Event::Appeared { target: id.clone() });
        }
        *state = if here { State::Idle } else { State::Away };
        if talk.0.as_ref().is_some_and(|(with, _)| *with == entity) {
            *state = State::Talk;
            turn(&mut place, **player);
            turn(&mut player, *place);
        }
    }
}
