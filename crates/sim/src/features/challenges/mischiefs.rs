//! The mischiefs of `content/mischiefs.toml`, which says what each field is. Each waits for an event of the trace.

use bevy_ecs::prelude::*;
use level::{
    conditions::{CatCondition, SkyCondition},
    content::Reloadable,
};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{ChallengeEvent, Challenges};
use crate::{
    engine::{Id, OrderedQuery, Place, ThingIndex},
    features::{
        toys::Cat,
        valley::{EntryKind, Valley},
    },
    mechanics::Sort,
};

pub static MISCHIEFS: Reloadable<Vec<Mischief>> = Reloadable::new(|| {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        mischiefs: Vec<Mischief>,
    }
    level::content::parse::<File>("mischiefs.toml").mischiefs
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mischief {
    pub id: String,
    pub title: String,
    pub clue: String,
    #[serde(default)]
    pub secret: bool,
    pub on: Map<String, Value>,
    #[serde(default)]
    pub to: Vec<String>,
    #[serde(default = "once")]
    pub times: usize,
    #[serde(default)]
    different: bool,
    #[serde(default)]
    pub cat: CatCondition,
    #[serde(default)]
    sky: SkyCondition,
    pub near: Option<(String, f32)>,
    within: Option<f32>,
    pub prize: Option<String>,
}

fn once() -> usize {
    1
}

/// Whether an event, as a trace would show it, has all of some fields. A number among those is a least value.
pub(crate) fn has_fields(event: &Value, wanted: &Map<String, Value>) -> bool {
    wanted.iter().all(|(field, wanted)| match (wanted.as_f64(), event[field].as_f64()) {
        (Some(least), Some(value)) => value >= least,
        _ => event[field] == *wanted,
    })
}

/// What an event happened to, which is whichever of the things that it names is not the cat.
pub(crate) fn subject_of(event: &Value) -> &str {
    let ids = ["target", "source", "name", "item"].into_iter().filter_map(|field| event[field].as_str());
    ids.min_by_key(|id| *id == level::Thing::PLAYER_ID).unwrap_or_default()
}

pub(super) fn watch(
    cat: Cat,
    (index, sorts, places): (Res<ThingIndex>, OrderedQuery<&Sort>, OrderedQuery<&Place>),
    mut challenges: ResMut<Challenges>,
    mut valley: Valley,
) {
    for event in &valley.events.as_traced() {
        let id = subject_of(event);
        let sort = sorts.iter_many(index.get(id)).next().map_or(id, |sort| sort.0);
        for mischief in MISCHIEFS.iter().filter(|mischief| has_fields(event, &mischief.on)) {
            let is_near = |(id, metres): &(String, f32)| {
                valley.level.thing(id).is_some_and(|it| it.at.distance(cat.at()) < *metres)
            };
            let is_within = |metres| places.iter_many(index.get(id)).any(|it| it.at.distance(cat.at()) < metres);
            let counts = !challenges.mischiefs.contains(&mischief.id)
                && (mischief.to.is_empty() || mischief.to.iter().any(|name| name == id || name == sort))
                && mischief.near.as_ref().is_none_or(is_near)
                && mischief.within.is_none_or(is_within)
                && cat.meets(&mischief.cat)
                && cat.is_under(&mischief.sky);
            if !counts {
                continue;
            }
            let tally = challenges.tallies.entry(mischief.id.clone()).or_default();
            if !mischief.different || !tally.iter().any(|had| had == sort) {
                tally.push(sort.to_owned());
            }
            if tally.len() >= mischief.times {
                challenges.tallies.remove(&mischief.id);
                challenges.mischiefs.insert(mischief.id.clone());
                valley.events.push(ChallengeEvent::Mischief { name: &mischief.id });
                valley.note(EntryKind::Misbehaved, [&mischief.title, &mischief.clue]);
                mischief.prize.iter().for_each(|prize| valley.award(prize, &Id::player()));
            }
        }
    }
}
