//! The scenes that are played in the valley: capers, dates, the wedding and happenings. This says when each is on, and
//! what comes of it. The scenes themselves are Yarn and level data, in `content/stories/`.

mod capers;
mod happenings;
mod outings;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
pub use capers::CaperProgress;
pub(super) use capers::set_stages;
pub use happenings::{HappeningProgress, Invitation};
pub(super) use happenings::{begin_happening, choose_happening, show_happenings};
pub use outings::Outing;
pub(super) use outings::begin_outing;
use serde::{Deserialize, Serialize};

use super::{Valley, clock::TimeSkip};
use crate::{
    engine::Id,
    features::talk::{Purse, Scene, Talk, TalkEvent},
};

/// How far each story has got. One that the game no longer has stays listed, and does nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stories {
    /// By cat.
    pub capers: BTreeMap<String, CaperProgress>,
    pub happenings: BTreeMap<String, HappeningProgress>,
    /// The day on which colonies may fight again.
    pub(super) truce_until: u64,
}

#[derive(Clone, Copy)]
enum Story {
    Caper(&'static str),
    Outing(&'static str),
    Happening(&'static str),
}

/// The story whose scene is on. It is not saved: a scene that a load has cut short can be begun again.
#[derive(Resource, Default)]
pub(crate) struct Playing(Option<Story>);

impl Valley<'_, '_> {
    fn stage(&mut self, story: Story, scene: Scene) {
        self.commands.queue(move |world: &mut World| {
            if !world.resource::<Talk>().is_on() {
                world.resource_mut::<Talk>().begin(scene);
                world.insert_resource(Playing(Some(story)));
            }
        });
    }
}

/// Puts away what a talk has handed over, and counts a scene that has come to its finish.
pub(super) fn follow_talk(
    (mut talk, mut purse, mut playing): (ResMut<Talk>, ResMut<Purse>, ResMut<Playing>),
    skip: Option<Res<TimeSkip>>,
    mut valley: Valley,
) {
    let gifts: Vec<(String, Id)> = std::mem::take(&mut purse.gifts);
    gifts.iter().for_each(|(gift, giver)| valley.award(gift, giver));
    valley.pay(std::mem::take(&mut purse.earned));
    purse.acorns = valley.life.acorns;

    let is_finished = valley.events.of().any(|event| matches!(event, TalkEvent::SceneFinished { .. }));
    match playing.0.take_if(|_| is_finished || !talk.is_on()).filter(|_| is_finished) {
        Some(Story::Caper(cat)) => valley.finish_caper_scene(cat),
        Some(Story::Outing(cat)) => valley.finish_outing(cat),
        Some(Story::Happening(id)) => valley.finish_happening(id),
        None => {}
    }
    if skip.is_some() && talk.is_on() {
        talk.cut_short();
    }
}
