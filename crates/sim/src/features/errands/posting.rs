//! Who asks for what, each dawn.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{Kind, Moment, named_cats, props};

use super::{ERRANDS, ErrandKind, Errands, Notice, Subject, catalogue::voice_of};
use crate::{
    features::{
        challenges::Challenges,
        hunting::SPECIES,
        town::Town,
        valley::{Age, Neighbour, Valley},
    },
    mechanics::Sky,
};

/// Takes down what nobody took on, and pins up the kinds that have waited longest, each from a different cat.
pub(super) fn post(
    mut errands: ResMut<Errands>,
    (town, challenges, sky): (Res<Town>, Res<Challenges>, Res<Sky>),
    mut valley: Valley,
) {
    errands.notices.retain(|_, notice| notice.is_taken);
    let life = &*valley.life;
    let grown = life.neighbours.iter().enumerate().filter(|(_, cat)| cat.age(life.now) == Age::Grown);
    let askers: Vec<_> =
        named_cats::all().keys().cloned().chain(grown.map(|(index, _)| Neighbour::id(index))).collect();

    let is_timely = |kind: &ErrandKind| {
        kind.posted.holds(false, Some((sky.now, sky.weather)))
            && valley.progress.meets(kind.needs.as_ref())
            && (town.is_founded || !kind.in_town)
    };
    let mut kinds: Vec<_> = ERRANDS.kinds.iter().filter(|(_, kind)| is_timely(kind)).collect();
    let random = valley.streams.of("errands");
    kinds.sort_by_cached_key(|(name, _)| (errands.recent.iter().rposition(|(_, it)| it == *name), random.below(1000)));

    let mut posted = 0;
    for (name, kind) in kinds {
        let is_up = |notice: &Notice| notice.kind == *name;
        if posted == ERRANDS.a_day || errands.notices.values().any(is_up) {
            continue;
        }
        let is_willing = |cat: &&String| {
            voice_of(cat, &valley.life).is_some_and(|voice| voice.asks.contains_key(name))
                && (!kind.escorts || valley.life.bond(cat).is_some())
                && errands.notices.values().all(|notice| notice.asker != **cat)
        };
        // Neighbours of one temper have the same words.
        let voice = |cat: &str| voice_of(cat, &valley.life).map(std::ptr::from_ref);
        let last_asked =
            |cat: &String| errands.recent.iter().rposition(|(asker, it)| it == name && voice(asker) == voice(cat));
        let mut willing: Vec<_> = askers.iter().filter(is_willing).map(|cat| (last_asked(cat), cat)).collect();
        willing.sort_by_cached_key(|(last, _)| (*last, valley.streams.of("errands").below(1000)));
        let Some((asker, subject)) = willing.into_iter().find_map(|(_, cat)| {
            let subjects = subjects_for(kind.subject, cat, &valley, &challenges)?;
            Some((cat.clone(), valley.streams.of("errands").pick(&subjects)?.clone()))
        }) else {
            continue;
        };
        let times = kind
            .times
            .map_or(1, |[least, most]| least + valley.streams.of("errands").below((most - least + 1) as usize) as u32);
        errands.recent.push_back((asker.clone(), name.clone()));
        if errands.recent.len() > ERRANDS.remembered {
            errands.recent.pop_front();
        }
        let notice = Notice {
            kind: name.clone(),
            asker,
            subject,
            times,
            is_taken: false,
            tally: Vec::new(),
            seconds: 0.0,
            has_set_out: false,
        };
        let number = errands.last_number + 1;
        errands.notices.insert(number, notice);
        (errands.last_number, posted) = (number, posted + 1);
    }
}

fn home_of(cat: &str, valley: &Valley) -> Option<Vec3> {
    let camp = valley.life.colony_of(cat).and_then(|colony| valley.places.camp_of(colony));
    camp.or_else(|| Some(valley.level.thing(named_cats::all().get(cat)?.home.as_ref()?)?.at))
}

/// All that a cat's errand could be about today, near its home. `None` for a cat who is not in this level.
fn subjects_for(
    subject: Subject,
    asker: &str,
    valley: &Valley,
    challenges: &Challenges,
) -> Option<Vec<Option<String>>> {
    let (life, level, home) = (&*valley.life, &*valley.level.0, home_of(asker, valley)?);
    let near =
        level.things.iter().filter(|thing| thing.group.is_none() && thing.at.distance(home) < ERRANDS.subjects_within);
    let things =
        |fits: &dyn Fn(&level::Thing) -> bool| near.clone().filter(|it| fits(it)).map(|it| it.id.clone()).collect();
    // A place that takes a chimera to reach is no errand for a cat without one.
    let is_on_the_ground =
        |at: Vec3| level.terrain.as_ref().is_none_or(|terrain| (at.y - terrain.height(at.xz())).abs() < 1.0);
    let all: Vec<String> = match subject {
        Subject::Nothing => return Some(vec![None]),
        Subject::Asker => vec![asker.to_owned()],
        Subject::Herb => {
            let items = near.filter_map(|thing| Some(&thing.kind.get::<level::kinds::Pickup>()?.item));
            let grows =
                |item: &props::Item| item.sort == props::ItemSort::Herb && life.now.season().is_among(&item.seasons);
            items.filter(|item| grows(&props::items()[*item])).cloned().collect()
        }
        Subject::Prey => {
            let (region, noon) =
                (level.land.region_at(home.xz()).unwrap_or_default(), Moment::on(life.now.day(), 12.0));
            let about = SPECIES.iter().filter(|(_, species)| species.plenty >= 1.0 && species.is_about(region, noon));
            about.map(|(name, _)| name.clone()).collect()
        }
        Subject::Cat => {
            let is_near = |cat: &&String| {
                home_of(cat, valley).is_some_and(|theirs| theirs.distance(home) < ERRANDS.subjects_within)
            };
            named_cats::all().keys().filter(|cat| *cat != asker).filter(is_near).cloned().collect()
        }
        Subject::Place => {
            things(&|it| matches!(it.kind, Kind::Find(_)) && is_on_the_ground(it.at) && it.at.distance(home) > 25.0)
        }
        Subject::Toy => things(&|it| {
            let is_waiting =
                matches!(&it.kind, Kind::Find(find) if find.toy.is_some()) && !challenges.toys.contains(&it.id);
            let needs_a_chimera = |other: &level::Thing| {
                other.set == it.set && matches!(&other.kind, Kind::Sensor(sensor) if !sensor.cat.riding.is_empty())
            };
            is_waiting && !level.things.iter().any(needs_a_chimera)
        }),
        Subject::NapSpot => things(&|it| matches!(it.kind, Kind::NapSpot(_))),
        Subject::Border => {
            let (colony, all) = (life.colony_of(asker)?, &level.land.territories);
            let beside = life.colonies.held_by(colony, level).flat_map(|held| &all[held].neighbours);
            let foreign = beside.filter(|it| life.colonies.holder(**it, level).is_some_and(|holder| holder != colony));
            foreign.map(|it| all[*it].id.clone()).collect()
        }
    };
    Some(all.into_iter().map(Some).collect())
}
