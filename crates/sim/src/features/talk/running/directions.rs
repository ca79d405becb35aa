//! What each direction in a talk does to the world.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Kind, Weather, kinds::Effect};

use super::{Running, Waiting};
use crate::{
    engine::{Countdown, CurrentLevel, Events, Id, ThingIndex, ThingState},
    features::talk::{
        Purse, SpawnedGroups, TalkEvent,
        actors::STAGING,
        direction::{Act, Direction},
        groups::{remove_group, set_kept, spawn_group, spawn_group_with},
        stagecraft::{direct, locate},
    },
    mechanics::Effects,
    player::{Progress, player_in},
};

impl Running {
    /// Returns what the talk must then wait for.
    pub(super) fn obey(&mut self, direction: Direction, world: &mut World) -> Option<Waiting> {
        let scene = &self.scene;
        let tell = |world: &mut World, event: TalkEvent| world.resource_mut::<Events>().push(event);
        match direction {
            Direction::Give(item) => world.resource_mut::<Purse>().gifts.push((item, scene.with.clone())),
            Direction::Acorns(acorns) => {
                let mut facts = self.facts.get();
                facts.acorns = (i64::from(facts.acorns) + acorns).clamp(0, u32::MAX.into()) as u32;
                world.resource_mut::<Purse>().earned += acorns;
            }
            Direction::Gesture { actor, clip } => {
                let target = actor.map_or_else(|| scene.with.clone(), |actor| scene.id(&actor));
                tell(world, TalkEvent::Gesture { target, name: clip.to_owned() });
            }
            Direction::Act { actor, mut act } => {
                if let Act::Go { to: id, .. } | Act::Place(id) | Act::Look(id) = &mut act {
                    *id = scene.id(id).to_string();
                }
                direct(world, &scene.id(&actor), act);
                self.has_the_player &= actor != level::Thing::PLAYER_ID;
            }
            Direction::Camera(ids) => {
                self.shot = match &ids[..] {
                    [one, other] => Some([scene.id(one), scene.id(other)]),
                    [one] => Some([Id::player(), scene.id(one)]),
                    _ => None,
                }
            }
            Direction::Spawn(group) => {
                spawn_group_with(world, &group, &scene.roles);
                self.groups.insert(group);
            }
            Direction::Keep(group) => {
                set_kept(world, &group, true);
                if !world.resource::<SpawnedGroups>().has(&group) {
                    spawn_group(world, &group);
                }
            }
            Direction::Remove(group) => {
                set_kept(world, &group, false);
                remove_group(world, &group);
            }
            Direction::Turn { cue, on } => {
                let cue = world.resource::<ThingIndex>().get(&cue)?;
                world.entity_mut(cue).insert(if on { ThingState::ON } else { ThingState::OFF });
            }
            Direction::Wait(seconds) => return Some(Waiting::Time(Countdown(seconds))),
            Direction::WaitFor(names) => {
                let ids: Vec<_> = names.iter().map(|name| scene.id(name)).collect();
                let is_a_switch = |id: &Id| {
                    let kind = world.resource::<CurrentLevel>().thing(id.as_str()).map(|it| &it.kind);
                    kind.is_some_and(|kind| kind.is_switch() && !matches!(kind, Kind::Talker(_)))
                };
                if !ids.iter().any(is_a_switch) {
                    return Some(Waiting::Actors(ids, Countdown(STAGING.longest_walk_seconds)));
                }
                (self.shot, self.speaker) = (None, None);
                return Some(Waiting::Switches(ids));
            }
            Direction::Sound(name) => tell(world, TalkEvent::Sounded { name }),
            Direction::Burst { name, at } => {
                let at = locate(world, scene.id(&at).as_str())?.at + Vec3::Y * 0.3;
                tell(world, TalkEvent::Burst { name, at });
            }
            Direction::Weather(weather) => {
                self.weather = Some(weather);
                // A scene that stops the rain wants a laser, and not a shockwave.
                let player = Some(player_in(world).id()).filter(|_| weather != Weather::Rain)?;
                world.get_mut::<Effects>(player)?.end(Effect::Wet);
            }
            Direction::Finish => {
                world.resource_mut::<Progress>().memory.extend(self.conversation.memory());
                tell(world, TalkEvent::SceneFinished { node: scene.node.clone() });
            }
        }
        None
    }
}
