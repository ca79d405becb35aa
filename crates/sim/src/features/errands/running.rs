//! Taking an errand on, giving it up, and noticing that it has been done.

use bevy_ecs::prelude::*;

use super::{Board, ERRANDS, ErrandEvent, Errands, Notice, catalogue::voice_of};
use crate::{
    engine::{DT, OrderedQuery, Place, ThingIndex},
    features::{
        challenges::{has_fields, subject_of},
        toys::Cat,
        valley::{EntryKind, VALLEY, Valley},
    },
    mechanics::InReach,
    player::{Choice, Controller, Deed, Flashlight, Player},
};

/// Metres from the player: to a board that is being read, to a cat that is handed something, and to one that is escorted.
const READS_WITHIN: f32 = 4.0;
const HANDS_OVER_WITHIN: f32 = 2.5;
const ESCORTS_WITHIN: f32 = 8.0;

pub(super) fn take_or_give_up(
    (player, in_reach): (Single<(&Controller, &Place), With<Player>>, Res<InReach>),
    boards: OrderedQuery<&Place, With<Board>>,
    mut errands: ResMut<Errands>,
    mut valley: Valley,
) {
    let (input, place) = *player;
    valley.events.extend(in_reach.used.filter(|used| boards.contains(used.thing)).map(|_| ErrandEvent::ReadNotices));
    match input.current.choice {
        Some(Choice::Do(Deed::TakeErrand(number))) => {
            let may_take = errands.has_room() && boards.iter().any(|board| board.at.distance(place.at) < READS_WITHIN);
            let Some(notice) = errands.notices.get_mut(&number).filter(|it| may_take && !it.is_taken) else { return };
            (notice.is_taken, valley.life.tracked) = (true, Some(Notice::key(number)));
            valley.events.push(ErrandEvent::ErrandTaken { number });
        }
        Some(Choice::Do(Deed::Track(ref key))) if errands.taken().any(|(number, _)| Notice::key(number) == *key) => {
            valley.life.tracked = Some(key.clone())
        }
        Some(Choice::Do(Deed::GiveUpErrand(number))) => {
            errands.notices.remove(&number).into_iter().for_each(|notice| valley.end_escort(&notice));
        }
        _ => {}
    }
}

pub(super) fn watch(
    (cat, player): (Cat, Single<(&Controller, Option<&Flashlight>), With<Player>>),
    (index, places): (Res<ThingIndex>, OrderedQuery<&Place>),
    mut errands: ResMut<Errands>,
    mut valley: Valley,
) {
    let taken: Vec<_> = errands.taken().map(|(number, _)| number).collect();
    if taken.is_empty() {
        return;
    }
    let ((input, flashlight), level) = (*player, valley.level.0.clone());
    let events = valley.events.as_traced();
    let is_within = |id: &str, metres| {
        let at = places.iter_many(index.get(id)).next().map(|place| place.at).or(level.thing(id).map(|thing| thing.at));
        at.is_some_and(|at| at.distance(cat.at()) < metres)
    };
    for number in taken {
        let Some(notice) = errands.notices.get_mut(&number) else { continue };
        let (kind, subject) = (notice.about(), notice.subject.clone().unwrap_or_default());
        // The asker comes along once it has been fetched.
        let has_met = valley.life.bond(&notice.asker).is_some();
        if kind.escorts && has_met && !notice.has_set_out && is_within(&notice.asker, HANDS_OVER_WITHIN) {
            (valley.bond(&notice.asker).follows, notice.has_set_out) = (true, true);
        }
        let holds = kind.near.is_none_or(|metres| is_within(&subject, metres))
            && cat.meets(&kind.cat)
            && cat.is_under(&kind.sky)
            && (!kind.escorts || is_within(&notice.asker, ESCORTS_WITHIN))
            && (!kind.lit || flashlight.is_some_and(|light| light.beam.is_some()))
            && (!kind.in_a_hat || valley.progress.look.hat.is_some())
            && (!kind.photographs || matches!(input.current.choice, Some(Choice::Do(Deed::Photograph(_)))));
        let before = notice.tally.len();
        if kind.brings {
            let is_handed_over =
                is_within(&notice.asker, HANDS_OVER_WITHIN) && valley.life.spend(&subject, notice.times);
            notice.tally.resize(notice.times as usize * usize::from(is_handed_over), subject);
        } else if kind.on.is_empty() {
            notice.seconds += DT * f32::from(holds);
            notice.tally.extend((holds && notice.seconds >= kind.seconds).then_some(subject));
        } else {
            for event in events.iter().filter(|event| holds && has_fields(event, &kind.on)) {
                let (to, is_about_it) =
                    (subject_of(event), ["target", "source", "item"].iter().any(|it| event[it] == *subject));
                if (is_about_it || !kind.to_subject) && !(kind.different && notice.tally.iter().any(|had| had == to)) {
                    notice.tally.push(to.to_owned());
                }
            }
        }
        if notice.tally.len() >= notice.times as usize {
            let notice = notice.clone();
            errands.notices.remove(&number);
            let done = errands.done.entry(notice.kind.clone()).or_default();
            *done = done.saturating_add(1);
            valley.reward(number, &notice);
        } else if notice.tally.len() > before {
            valley.events.push(ErrandEvent::ErrandAdvanced { number });
        }
    }
}

impl Valley<'_, '_> {
    fn end_escort(&mut self, notice: &Notice) {
        if notice.is_taken && notice.about().escorts && self.life.bond(&notice.asker).is_some() {
            self.bond(&notice.asker).follows = false;
        }
    }

    fn reward(&mut self, number: u32, notice: &Notice) {
        self.end_escort(notice);
        self.pay(notice.about().acorns.into());
        let Some(name) = self.life.profile(&notice.asker).map(|cat| cat.name.to_owned()) else { return };
        let thanks =
            voice_of(&notice.asker, &self.life).and_then(|voice| self.streams.of("errands").pick(&voice.thanks));
        let text = level::fill_marked(thanks.map_or("", String::as_str), &[("name", self.progress.cat_name())]);
        self.events.push(ErrandEvent::ErrandDone { source: notice.asker.as_str().into(), number, text });
        self.note(EntryKind::RanErrand, [name, notice.task(&self.life, &self.level)]);
        self.impress_colony_of(&notice.asker, VALLEY.territory.for_a_gift);
        // A cat that the player has yet to meet still says its hello.
        if self.life.bond(&notice.asker).is_some() {
            self.change_friendship(&notice.asker, ERRANDS.friendship);
        }
    }
}
