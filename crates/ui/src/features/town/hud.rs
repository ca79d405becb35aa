//! The town's count of cats and beds, what its strays are doing, and its news.

use bevy::prelude::*;
use game::{
    Game, Happened,
    names::{WordId, formats, words},
};
use lucide_icons::Icon;
use sim::{
    talk::TalkStage,
    town::{TOWN, TownEvent},
};

use super::status;
use crate::{
    Notice,
    hud::{
        cards::{CardPart, Fleeting, info_card, symbol},
        layout::{AddToHud, Region},
        toasts::{ToastSlot, ToastSystems, Toasts, timed},
    },
    text::{TEXT, formatted, phrase, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopRight, 30, || info_card(headcount))
        .add_to_hud(Region::TopLeft, 55, || (info_card(advice), Fleeting(is_advice_pressing)));
    app.add_systems(Update, announce.in_set(ToastSystems::Queue));
}

fn headcount(game: &Game) -> Option<Vec<CardPart>> {
    let (status, town) = (status(game).filter(|it| it.is_here || it.leading.following > 0)?, game.sim().town());
    let (cats, next) = (town.residents.len(), TOWN.tiers.get(town.tier + 1));
    let count = next.map_or(cats.to_string(), |next| formatted(formats::OUT_OF, &[&cats, &next.residents]));
    let free = phrase(words::BEDS_FREE, &[&status.census.beds.saturating_sub(cats)]);
    Some(vec![symbol(Icon::Cat, WINE), CardPart::Words(count), symbol(Icon::BedSingle, WINE), CardPart::Words(free)])
}

fn is_advice_pressing(game: &Game) -> bool {
    game.sim().town().residents.is_empty() || status(game).is_some_and(|status| status.leading.waiting > 0)
}

/// What most holds the town back.
fn advice(game: &Game) -> Option<Vec<CardPart>> {
    let (status, town) = (status(game)?, game.sim().town());
    let is_new = status.is_here && town.tier == 0 && status.leading.following == 0;
    let advice = match () {
        () if status.leading.waiting > 0 => words::STRAYS_NEED_BEDS,
        () if is_new && status.census.beds == 0 => words::BUILD_A_BED,
        () if is_new && status.census.beds <= town.residents.len() => words::BUILD_ANOTHER_BED,
        () if is_new && !town.strays.is_empty() => words::FIND_A_STRAY,
        () if is_new => words::WAIT_FOR_STRAYS,
        () => return None,
    };
    (game.sim().talk_stage() == TalkStage::Over && game.now().speech().is_none())
        .then(|| vec![symbol(Icon::Lightbulb, WINE), CardPart::Paragraph(word(advice).into())])
}

/// The prompt for the strays that are about, if they need one.
pub(crate) fn herding_hint(game: &Game) -> Option<WordId> {
    let (leading, is_new) = (status(game)?.leading, game.sim().town().tier < 2);
    match () {
        () if leading.lured > 0 => Some(words::STRAY_IS_LURED),
        () if leading.balking > 0 => Some(words::STRAY_BALKS),
        () if is_new && leading.near > 0 && leading.following == 0 => Some(words::LEAD_A_STRAY),
        () => None,
    }
}

fn announce(mut happened: MessageReader<Happened>, mut toasts: Toasts, mut notices: MessageWriter<Notice>) {
    const MOST_NAMED: usize = 4;
    let mut sighted = 0;
    for event in happened.read().filter_map(|event| event.get()) {
        let line = match event {
            TownEvent::Refused { reason } => {
                notices.write(Notice::Passing(TEXT.refusals[reason].clone()));
                continue;
            }
            TownEvent::StraysCame { count, .. } => {
                sighted += count;
                continue;
            }
            TownEvent::Settled { name, .. } => phrase(words::HAS_MOVED_IN, &[name]),
            TownEvent::Dawned { born: 0, came: 0, acorns } => phrase(words::TOWN_PAYS, &[acorns]),
            TownEvent::Dawned { born, came, acorns } => phrase(words::TOWN_GREW, &[born, came, acorns]),
            TownEvent::RaidBegan { .. } => word(words::RAID_BEGAN).into(),
            TownEvent::RaidEnded { count: 0 } => word(words::RAID_FAILED).into(),
            TownEvent::RaidEnded { count } => phrase(words::RAID_TOOK, &[count]),
            TownEvent::Unlocked { titles } => {
                let (named, rest) = titles.split_at(titles.len().min(MOST_NAMED));
                let wording = if rest.is_empty() { words::UNLOCKED } else { words::UNLOCKED_AND_MORE };
                phrase(wording, &[&named.join(word(words::COMMA)), &rest.len()])
            }
            TownEvent::FeastBegan => word(words::FEAST_BEGAN).into(),
            TownEvent::ParadeBegan => word(words::PARADE_BEGAN).into(),
            TownEvent::StampedeBegan => word(words::STAMPEDE_BEGAN).into(),
            _ => continue,
        };
        toasts.queue(ToastSlot::Corner, timed(line));
    }
    if sighted > 0 {
        toasts.queue(ToastSlot::Corner, timed(phrase(words::STRAYS_SIGHTED, &[&sighted])));
    }
}
