//! How a talk begins, goes on when what it waits for has come, and ends.

use std::collections::BTreeSet;

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use serde::Serialize;

use super::{Running, Scene, Talk, Waiting};
use crate::{
    engine::{Countdown, CurrentLevel, DT, Events, Id, Place, RandomStreams, ThingIndex, ThingState, all_in},
    features::{
        herding::BestTimes,
        machines::Switching,
        roaches::Fright,
        talk::{
            Purse, Speech, TalkEvent,
            actors::{Actor, Doing, STAGING},
            conversation::{Beat, Conversation},
            direction::Direction,
            groups::{is_kept, remove_group},
            stagecraft::{borrow, locate, release_all},
            yarn::{self, Facts, SharedFacts},
        },
    },
    mechanics::{Finishable, Hits, Sky, is_night},
    player::{Activity, Button, Choice, Controller, FACING_SPEED, Progress, player_in},
};

/// A talk that goes through more than this without waiting is going round in circles, and ends.
const MOST_BEATS_A_TICK: usize = 500;
/// So does one that holds the player for longer than this many seconds without a line.
const LONGEST_SILENCE: f32 = 120.0;

pub(crate) fn carry_on(world: &mut World) {
    let Talk { next, running, is_cut_short } = std::mem::take(&mut *world.resource_mut::<Talk>());
    let (mut running, goes_on) = match (running, next) {
        (Some(running), _) if is_cut_short || running.is_interrupted(world) => return running.abandon(world),
        (Some(mut running), _) => match running.wait(world) {
            Some(goes_on) => (running, goes_on),
            None => return running.abandon(world),
        },
        (None, next) => match next.and_then(|scene| Running::begin(scene, world)) {
            Some(running) => (running, true),
            None => return,
        },
    };
    if goes_on && !running.go_on(world) {
        return running.end(world);
    }
    running.hold_the_player(world);
    world.resource_mut::<Talk>().running = Some(running);
}

fn spelling_of(value: impl Serialize) -> Option<String> {
    Some(serde_json::to_value(value).ok()?.as_str()?.to_owned())
}

fn is_on(thing: EntityRef) -> bool {
    thing.get_components::<(&ThingState, Switching)>().is_ok_and(|(state, switch)| switch.is_on(*state))
}

impl Running {
    fn begin(mut scene: Scene, world: &mut World) -> Option<Self> {
        let (sky, progress) = (world.get_resource::<Sky>(), world.resource::<Progress>().clone());
        let night = is_night(sky, world.resource::<CurrentLevel>()).then(|| "night".to_owned());
        let of_the_sky = sky.into_iter().flat_map(|sky| [spelling_of(sky.now.season()), spelling_of(sky.weather)]);
        scene.blanks.push(("name", progress.cat_name().to_owned()));
        let facts = SharedFacts::new(Facts {
            progress,
            fields_solved: world.resource::<BestTimes>().fields_solved(),
            gags: world.get_resource::<Fright>().map_or(0, |fright| fright.gags),
            acorns: world.resource::<Purse>().acorns,
            circumstances: of_the_sky.chain([night, scene.temper.and_then(spelling_of)]).flatten().collect(),
            switched_on: BTreeSet::new(),
        });
        let random = world.resource_mut::<RandomStreams>().of("talk").fork();
        let program = yarn::program_of(&scene.node, world.resource::<CurrentLevel>())?;
        let conversation = Conversation::new(program, &scene.node, &facts, random, std::mem::take(&mut scene.blanks))?;
        let is_a_cat = world.resource::<CurrentLevel>().thing(scene.with.as_str()).is_none();
        if is_a_cat {
            borrow(world, scene.with.as_str());
        }
        Some(Self {
            scene,
            conversation,
            facts,
            waiting: Waiting::Time(Countdown::default()),
            began_at: player_in(world).get::<Place>()?.at,
            is_skipping: false,
            has_the_player: false,
            silence: 0.0,
            goal: None,
            shot: None,
            speaker: None,
            groups: BTreeSet::new(),
            weather: None,
        })
    }

    pub(super) fn leaves_the_player_free(&self) -> bool {
        matches!(self.waiting, Waiting::Switches(_))
    }

    fn is_interrupted(&self, world: &World) -> bool {
        let player = player_in(world);
        let Ok((activity, place)) = player.get_components::<(&Activity, &Place)>() else { return true };
        let is_disturbed =
            || *activity != Activity::Talking || world.resource::<Hits>().0.iter().any(|hit| hit.target == player.id());
        !activity.is_awake()
            || self.silence > LONGEST_SILENCE
            || place.at.distance(self.began_at) > STAGING.abandoned_beyond
            || self.has_the_player && !self.scene.is_a_story && is_disturbed()
    }

    /// Whether what it waits for has come. `None` if the player has walked out.
    fn wait(&mut self, world: &mut World) -> Option<bool> {
        self.conversation.rest(DT);
        self.silence =
            if matches!(self.waiting, Waiting::Time(_) | Waiting::Actors(..)) { self.silence + DT } else { 0.0 };
        let input = player_in(world).get::<Controller>()?;
        let (choice, index) = (input.current.choice.as_ref(), world.resource::<ThingIndex>());
        Some(match &mut self.waiting {
            Waiting::Speech(speech) => match choice {
                Some(Choice::Leave) if !speech.can_skip => return None,
                Some(Choice::Leave) => {
                    self.is_skipping = true;
                    true
                }
                Some(Choice::Answer(index)) => self.conversation.answer(*index),
                _ => {
                    speech.answers.is_empty() && (choice == Some(&Choice::Continue) || input.pressed(Button::Interact))
                }
            },
            Waiting::Time(left) => {
                self.is_skipping |= choice == Some(&Choice::Leave);
                !left.is_running() || left.tick()
            }
            Waiting::Actors(ids, patience) => {
                self.is_skipping |= choice == Some(&Choice::Leave);
                let is_going = |id: &Id| {
                    index
                        .get(id.as_str())
                        .and_then(|it| world.get::<Actor>(it))
                        .is_some_and(|it| matches!(it.doing, Doing::Go { .. }))
                };
                patience.tick() || !ids.iter().any(is_going)
            }
            // One that is not in play would never come on.
            Waiting::Switches(ids) if ids.iter().all(|id| index.get(id.as_str()).is_none()) => return None,
            Waiting::Switches(ids) => {
                ids.iter().filter_map(|id| index.get(id.as_str())).any(|it| is_on(world.entity(it)))
            }
        })
    }

    /// Runs to the next thing that it must wait for. False at the end.
    fn go_on(&mut self, world: &mut World) -> bool {
        if !matches!(self.waiting, Waiting::Speech(_)) {
            let switches = all_in::<(&Id, Switching, &ThingState), Allow<Disabled>>(world);
            let on = switches.into_iter().filter(|(_, switch, state)| switch.is_on(**state));
            self.facts.get().switched_on = on.map(|(id, ..)| id.to_string()).collect();
        }
        let level = world.resource::<CurrentLevel>().0.clone();
        for _ in 0..MOST_BEATS_A_TICK {
            let waiting = match self.conversation.next_beat(&level.own) {
                Beat::End => {
                    self.finish_talker(world);
                    return false;
                }
                Beat::Nothing => None,
                // An id that was worked out in play has not been checked.
                Beat::Direction(direction) if level.built_in.is_none() && direction.check(&level).is_err() => None,
                Beat::Direction(direction) => self.obey(direction, world),
                Beat::Speech(speech) if self.is_skipping && speech.answers.is_empty() => None,
                Beat::Speech(speech) => Some(self.say(speech, world)),
                Beat::Aside(Speech { speaker, text, .. }) => {
                    let speaker = speaker.map(|speaker| self.scene.id(&speaker).to_string());
                    world.resource_mut::<Events>().push(TalkEvent::Aside { speaker, text });
                    None
                }
                Beat::Goal(goal) => {
                    self.goal = Some(goal);
                    None
                }
            };
            if let Some(waiting) = waiting {
                self.is_skipping &= matches!(waiting, Waiting::Time(_) | Waiting::Actors(..));
                self.waiting = waiting;
                return true;
            }
        }
        false
    }

    /// A talker who has been heard to the end is a switch that is on.
    fn finish_talker(&self, world: &mut World) {
        let talker = world.resource::<ThingIndex>().get(self.scene.with.as_str());
        talker
            .and_then(|talker| world.get_mut::<Finishable>(talker))
            .into_iter()
            .for_each(|mut it| it.is_finished = true);
    }

    fn say(&mut self, mut speech: Speech, world: &mut World) -> Waiting {
        speech.can_skip = self.scene.is_a_story && speech.answers.is_empty();
        speech.speaker = speech.speaker.map(|speaker| self.scene.id(&speaker).to_string());
        if let Some(speaker) = speech.speaker.as_deref() {
            let actors = all_in::<(&Id, &Actor, &Place), ()>(world);
            let here = player_in(world).get::<Place>().map_or(self.began_at, |place| place.at);
            let near = actors.into_iter().filter(|(.., place)| place.at.distance(here) < STAGING.filmed_within);
            let speaking =
                near.filter(|(id, actor, _)| id.as_str() == speaker || actor.who.as_deref() == Some(speaker));
            self.speaker = speaking.map(|(id, ..)| id.clone()).min();
        }
        world.resource_mut::<Events>().push(TalkEvent::Said { speech: speech.clone() });
        Waiting::Speech(speech)
    }

    /// A player who is riding, climbing or in the air carries on with that.
    fn hold_the_player(&mut self, world: &mut World) {
        use Activity::*;
        let (is_free, player) = (self.leaves_the_player_free(), player_in(world).id());
        let speaker = self.speaker.as_ref().and_then(|id| locate(world, id.as_str()));
        let mut cat = world.entity_mut(player);
        let Ok((mut activity, mut place)) = cat.get_components_mut::<(&mut Activity, &mut Place)>() else { return };
        *activity = match *activity {
            Talking if is_free => Free,
            Free | Idling(_) | Kneading | Rolling | Posing(_) | Blocking | Scratching(_) if !is_free => Talking,
            other => other,
        };
        self.has_the_player = *activity == Talking;
        if let Some(speaker) = speaker.filter(|_| self.has_the_player && matches!(self.waiting, Waiting::Speech(_))) {
            let facing = level::facing_of(speaker.at - place.at);
            place.turn_towards(facing, FACING_SPEED);
        }
    }

    /// Yarn may already have set a variable for a gift that is still to be given.
    fn abandon(mut self, world: &mut World) {
        if matches!(&self.waiting, Waiting::Speech(speech) if speech.answers.is_empty()) {
            let level = world.resource::<CurrentLevel>().0.clone();
            for _ in 0..MOST_BEATS_A_TICK {
                match self.conversation.next_beat(&level.own) {
                    Beat::Direction(direction) if direction.is_lasting() => _ = self.obey(direction, world),
                    Beat::Direction(Direction::Gesture { .. } | Direction::Sound(_) | Direction::Burst { .. }) => {}
                    // The player has heard the last line.
                    Beat::End => {
                        self.finish_talker(world);
                        break;
                    }
                    _ => break,
                }
            }
        }
        self.end(world);
    }

    fn end(self, world: &mut World) {
        world.resource_mut::<Progress>().memory.extend(self.conversation.memory());
        world.resource_mut::<Events>().push(TalkEvent::TalkEnded { target: self.scene.with });
        release_all(world);
        for group in &self.groups {
            if !is_kept(world, group) {
                remove_group(world, group);
            }
        }
        let player = player_in(world).id();
        let listening = world.get_mut::<Activity>(player).filter(|activity| **activity == Activity::Talking);
        listening.into_iter().for_each(|mut activity| *activity = Activity::Free);
    }
}
