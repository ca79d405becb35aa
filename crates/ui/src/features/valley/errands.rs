//! What the player has promised the valley's cats: what it is, where to look, and what it earns.

use bevy::prelude::*;
use game::{
    Game,
    names::{WordId, words},
};
use level::{
    Kind,
    named_cats::{self, Role, Task},
    props,
};
use sim::valley::{FavourStatus, Life, VALLEY, VALLEY_TEXT};

use super::wording;
use crate::text::{TEXT, phrase, word};

pub(super) struct Errand {
    /// Who it is for.
    pub cat: &'static str,
    sort: Sort,
}

enum Sort {
    Favour(FavourStatus),
    /// With the id of the place.
    Date(&'static str),
    Litter,
}

impl Errand {
    pub fn all(life: &Life) -> Vec<Self> {
        let cats = || named_cats::all().keys().map(String::as_str);
        let dates =
            cats().filter_map(|cat| Some(Self { cat, sort: Sort::Date(life.bonds.get(cat)?.date_place(cat)?) }));
        let mate = life.family.mate.as_deref().filter(|_| life.family.due.is_some_and(|due| due <= life.now));
        let news = cats().filter(|cat| mate == Some(*cat)).map(|cat| Self { cat, sort: Sort::Litter });
        dates.chain(news).chain(life.favours().map(|it| Self { cat: it.cat, sort: Sort::Favour(it) })).collect()
    }

    /// A date comes before all else, and then the player's choice.
    pub fn followed(life: &Life) -> Option<Self> {
        let rank = |it: &Self| (!matches!(it.sort, Sort::Date(_)), life.tracked.as_deref() != Some(it.cat));
        Self::all(life).into_iter().min_by_key(rank)
    }

    pub fn text(&self, game: &Game) -> String {
        let (giver, place) = (&named_cats::all()[self.cat].name, |id| wording::place(game.level(), id));
        let FavourStatus { favour, done, needed, .. } = match self.sort {
            Sort::Favour(status) => status,
            Sort::Date(spot) => return phrase(words::ERRAND_DATE, &[giver, &place(spot)]),
            Sort::Litter => return phrase(words::ERRAND_LITTER, &[giver]),
        };
        let (key, subject) = match &favour.task {
            _ if done == needed => (words::ERRAND_DONE, String::new()),
            Task::Bring { bring, .. } => (words::ERRAND_BRING, VALLEY_TEXT.item(bring)),
            Task::Catch { catch, .. } => (words::ERRAND_CATCH, VALLEY_TEXT.item(catch)),
            Task::Visit { visit } => (words::ERRAND_VISIT, place(visit).to_owned()),
            Task::Tell { tell } => (words::ERRAND_TELL, named_cats::all()[tell].name.clone()),
            Task::Win { .. } => (words::ERRAND_WIN, String::new()),
        };
        phrase(key, &[giver, &subject, &done, &needed])
    }

    /// Where to go for it, and the clue that fits what is there.
    pub fn whereabouts(&self, game: &Game) -> Option<(Vec3, WordId)> {
        let (id, clue) = match self.sort {
            Sort::Date(spot) => (spot, words::CLUE_PLACE),
            Sort::Favour(FavourStatus { favour, done, needed, .. }) if done < needed => match &favour.task {
                Task::Bring { bring: item, .. } | Task::Catch { catch: item, .. } => return source_of(item, game),
                Task::Visit { visit } => (visit.as_str(), words::CLUE_PLACE),
                Task::Tell { tell } => (tell.as_str(), words::CLUE_CAT),
                Task::Win { .. } => {
                    (game.sim().life().colonies.skirmish.as_ref()?.territory.as_str(), words::CLUE_SKIRMISH)
                }
            },
            Sort::Favour(_) | Sort::Litter => (self.cat, words::CLUE_CAT),
        };
        Some((game.locate(id)?, clue))
    }

    pub fn clue(&self, game: &Game) -> String {
        let land = &game.level().land;
        let found =
            self.whereabouts(game).and_then(|(at, clue)| Some((&land.territories[land.territory_at(at.xz())?], clue)));
        let (Sort::Favour(FavourStatus { favour, .. }), None) = (&self.sort, found) else {
            return found.map_or(word(words::CLUE_VALLEY).to_owned(), |(land, clue)| phrase(clue, &[&land.about.name]));
        };
        match &favour.task {
            _ if game.now().sky().is_none() => word(words::CLUE_VALLEY).to_owned(),
            Task::Bring { bring: item, .. } | Task::Catch { catch: item, .. } if !is_in_season(item, game) => {
                phrase(words::CLUE_SEASON, &[&TEXT.seasons[&props::items()[item].seasons[0]]])
            }
            Task::Win { .. } => word(words::CLUE_NO_SKIRMISH).to_owned(),
            _ => word(words::CLUE_ASK_AROUND).to_owned(),
        }
    }

    pub fn reward(&self) -> String {
        let Sort::Favour(FavourStatus { favour, .. }) = self.sort else { return word(words::REWARD_LOVE).to_owned() };
        let acorns = (favour.acorns > 0).then(|| phrase(words::REWARD_ACORNS, &[&favour.acorns]));
        let all = acorns.into_iter().chain(favour.gift.iter().map(|gift| VALLEY_TEXT.item(gift)));
        all.chain([word(words::REWARD_FRIENDSHIP).to_owned()]).collect::<Vec<_>>().join(word(words::COMMA))
    }
}

fn is_in_season(item: &str, game: &Game) -> bool {
    game.sim().life().now.season().is_among(&props::items()[item].seasons)
}

/// The nearest place where an item grows, lives or lies hidden, or else a trader who has it.
fn source_of(item: &str, game: &Game) -> Option<(Vec3, WordId)> {
    let (life, cat) = (game.sim().life(), game.player().at);
    let in_the_wild = game.level().things.iter().filter_map(|thing| match &thing.kind {
        Kind::Pickup(it) if it.item == item && is_in_season(item, game) => {
            game.now().get(&thing.id).is_none_or(|it| !it.state.is_gone()).then_some((thing.at, words::CLUE_GROWS))
        }
        Kind::Prey(it) if it.species == item && is_in_season(item, game) => Some((thing.at, words::CLUE_LIVES)),
        Kind::Find(it) if it.gives.as_deref() == Some(item) && !life.found.contains(&thing.id) => {
            Some((thing.at, words::CLUE_HIDDEN))
        }
        _ => None,
    });
    let sells = |colony: &String| VALLEY.colonies[colony].wares.iter().any(|ware| ware == item);
    let trader =
        || named_cats::all().iter().find(|(_, it)| it.role == Role::Trader && it.colony.as_ref().is_some_and(sells));
    in_the_wild
        .min_by_key(|(at, _)| at.distance(cat) as u32)
        .or_else(|| Some((game.locate(trader()?.0)?, words::CLUE_SOLD)))
}
