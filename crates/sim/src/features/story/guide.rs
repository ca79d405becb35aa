//! The field guide, which is filled by photos of the creatures and behaviours of `content/guide.toml`.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3};
use level::{Kind, Level, content::Reloadable, kinds::Species};
use serde::{Deserialize, Serialize};

use super::{StoryEvent, tuning::STORY};
use crate::{
    engine::{CurrentLevel, Events, Physics, Section, Snapshot, ThingIndex, ThingSnapshot, ThingState},
    player::{Choice, Controller, Deed, Photograph, player_in},
};

pub static GUIDE: Reloadable<Vec<Subject>> = Reloadable::new(|| {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        subjects: Vec<Subject>,
    }
    level::content::parse::<File>("guide.toml").subjects
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    pub id: String,
    pub title: String,
    pub icon: String,
    /// Where to look for it, and what is written of it once it has been seen.
    pub whereabouts: String,
    pub note: String,
    pub behaviours: Vec<Behaviour>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Behaviour {
    pub title: String,
    /// The first is its name in saves.
    pub states: Vec<ThingState>,
}

/// The file of the first photo of each behaviour, by subject.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Guide(BTreeMap<String, BTreeMap<String, String>>);

impl Section for Guide {
    const NAME: &str = "guide";
}

impl Guide {
    pub fn photo(&self, subject: &Subject, behaviour: &Behaviour) -> Option<&str> {
        self.0.get(&subject.id)?.get(behaviour.states[0].name()).map(String::as_str)
    }

    /// How many of its behaviours have been photographed.
    pub fn count(&self, subject: &Subject) -> usize {
        subject.behaviours.iter().filter(|behaviour| self.photo(subject, behaviour).is_some()).count()
    }

    /// From 0, empty, to 1.
    pub fn share(&self) -> f32 {
        let [seen, all] =
            [GUIDE.iter().map(|it| self.count(it)).sum::<usize>(), GUIDE.iter().map(|it| it.behaviours.len()).sum()];
        seen as f32 / all as f32
    }
}

/// The id of the subject that a thing is, if it is any.
fn subject_of<'a>(thing: &'a ThingSnapshot, level: &'a Level) -> &'a str {
    match (level.thing(thing.id.as_str()).map(|it| &it.kind), thing.appearance()) {
        (Some(Kind::Player(player)), _) if player.species == Species::Mouse => "pip",
        (Some(Kind::Talker(talker)), _) => &talker.who,
        (Some(Kind::Mount(mount)), _) => mount.species.name(),
        (_, Some(appearance)) if appearance.graft.is_none() => appearance.body,
        _ => thing.kind.name(),
    }
}

/// In the frame, large enough to make out, and with nothing in the way.
fn is_shown(photo: &Photograph, thing: &ThingSnapshot, world: &World) -> bool {
    let ahead = (photo.towards - photo.from).normalize_or(Vec3::Z);
    let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
    let offset = thing.middle - photo.from;
    let half = Vec2::from(photo.field_of_view.map(|degrees| libm::tanf(f32::from(degrees).to_radians() / 2.0)))
        * offset.dot(ahead);
    let size = thing.middle.distance(thing.at).max(STORY.guide.least_radius);
    let entity = world.resource::<ThingIndex>().0.get(thing.id.as_str()).copied();
    Vec2::new(offset.dot(right), offset.dot(right.cross(ahead))).abs().cmplt(half).all()
        && size / half.y >= STORY.guide.least_share
        && world.resource::<Physics>().in_sight(photo.from, thing.middle, entity)
}

/// Enters whatever new behaviour a photo shows.
pub(super) fn add_photo(world: &mut World) {
    let choice = player_in(world).get::<Controller>().and_then(|input| input.current.choice.clone());
    let Some(Choice::Do(Deed::Photograph(photo))) = choice else { return };
    let (now, level) = (Snapshot::of(world, 0), world.resource::<CurrentLevel>().0.clone());
    let sighting = |thing: &ThingSnapshot| {
        let subject = GUIDE.iter().find(|subject| subject.id == subject_of(thing, &level))?;
        let behaviour = subject.behaviours.iter().find(|behaviour| behaviour.states.contains(&thing.state))?;
        is_shown(&photo, thing, world).then_some((subject, behaviour))
    };
    for (subject, behaviour) in now.things.iter().filter_map(sighting).collect::<Vec<_>>() {
        let guide = world.resource_mut::<Guide>().into_inner();
        if guide.photo(subject, behaviour).is_none() {
            guide
                .0
                .entry(subject.id.clone())
                .or_default()
                .insert(behaviour.states[0].name().into(), photo.file.clone());
            world
                .resource_mut::<Events>()
                .push(StoryEvent::Sighted { subject: &subject.title, behaviour: &behaviour.title });
        }
    }
}
