//! What the player has promised the valley's cats, and what is waiting to be played: what it is, where to look, and what it earns.

use bevy::prelude::*;
use game::{
    Game,
    names::{WordId, words},
};
use level::{
    Kind,
    named_cats::{self, Role, Task},
    props,
    stories::{Happening, Scene},
};
use sim::{
    Deed,
    errands::{Errands, Notice, Subject},
    valley::{FavourStatus, Outing, Profile, VALLEY, VALLEY_TEXT},
};

use crate::{
    features::errands::task_of,
    text::{TEXT, phrase, word},
};

pub(super) struct Errand<'a> {
    /// What a script or the journal tracks it by.
    pub key: String,
    /// Who it is for, unless it is a happening.
    pub cat: Option<Profile<'a>>,
    sort: Sort<'a>,
}

enum Sort<'a> {
    Favour(FavourStatus),
    Outing(Outing),
    Litter(&'a str),
    Caper(&'static Scene),
    Happening(&'static Happening),
    /// With its number.
    Notice(u32, &'a Notice),
}

impl<'a> Errand<'a> {
    /// A date comes first.
    pub fn all(game: &'a Game) -> Vec<Self> {
        let (life, cats) = (game.sim().life(), || named_cats::all().keys().map(String::as_str));
        let of = |cat: &str, sort| Self { key: cat.to_owned(), cat: life.profile(cat), sort };
        let outings = cats().filter_map(|cat| Some(of(cat, Sort::Outing(life.outing_with(cat)?))));
        let mate = life.family.mate.as_deref().filter(|_| life.family.due.is_some_and(|due| due <= life.now));
        let capers = cats().filter_map(|cat| Some(of(cat, Sort::Caper(life.arranged_scene(cat, game.level())?))));
        let happenings =
            life.happenings().map(|(id, it)| Self { key: id.to_owned(), cat: None, sort: Sort::Happening(it) });
        let notices = game.sim().saved::<Errands>().taken();
        let notices =
            notices.map(|(number, it)| Self { key: Notice::key(number), ..of(&it.asker, Sort::Notice(number, it)) });
        let favours = life.favours().map(|it| of(it.cat, Sort::Favour(it)));
        outings
            .chain(mate.map(|cat| of(cat, Sort::Litter(cat))))
            .chain(capers)
            .chain(happenings)
            .chain(notices)
            .chain(favours)
            .collect()
    }

    /// A date comes before all else, and then the player's choice.
    pub fn followed(game: &'a Game) -> Option<Self> {
        let rank =
            |it: &Self| (!matches!(it.sort, Sort::Outing(_)), game.sim().life().tracked.as_ref() != Some(&it.key));
        Self::all(game).into_iter().min_by_key(rank)
    }

    /// The deed that gives it up, if there is one.
    pub fn way_out(&self) -> Option<Deed> {
        if let Sort::Notice(number, _) = self.sort { Some(Deed::GiveUpErrand(number)) } else { None }
    }

    pub fn text(&self, game: &Game) -> String {
        let (giver, place) = (self.cat.as_ref().map_or("", |cat| cat.name), |id| game.level().title_or_id(id));
        let FavourStatus { favour, done, needed, .. } = match self.sort {
            Sort::Favour(status) => status,
            Sort::Outing(outing) => return phrase(words::ERRAND_DATE, &[&giver, &place(outing.place)]),
            Sort::Litter(_) => return phrase(words::ERRAND_LITTER, &[&giver]),
            Sort::Caper(scene) => {
                let key = if scene.night == Some(true) { words::ERRAND_CAPER_BY_NIGHT } else { words::ERRAND_CAPER };
                return phrase(key, &[&giver, &place(&scene.at)]);
            }
            Sort::Happening(happening) => return happening.title.clone(),
            Sort::Notice(_, notice) => return task_of(notice, game),
        };
        let (key, subject) = match &favour.task {
            _ if done == needed => (words::ERRAND_DONE, String::new()),
            Task::Bring { bring, .. } => (words::ERRAND_BRING, VALLEY_TEXT.item(bring)),
            Task::Catch { catch, .. } => (words::ERRAND_CATCH, VALLEY_TEXT.item(catch)),
            Task::Visit { visit } => (words::ERRAND_VISIT, place(visit).to_owned()),
            Task::Tell { tell } => (words::ERRAND_TELL, named_cats::all()[tell].name.clone()),
            Task::Win { .. } => (words::ERRAND_WIN, String::new()),
        };
        phrase(key, &[&giver, &subject, &done, &needed])
    }

    /// Where to go for it, and the clue that fits what is there.
    pub fn whereabouts(&self, game: &Game) -> Option<(Vec3, WordId)> {
        let (id, clue) = match self.sort {
            Sort::Outing(outing) => (outing.place, words::CLUE_PLACE),
            Sort::Caper(scene) => (scene.at.as_str(), words::CLUE_PLACE),
            Sort::Happening(happening) => (happening.group.as_str(), words::CLUE_PLACE),
            Sort::Notice(_, notice) => return place_of(notice, game),
            Sort::Favour(FavourStatus { favour, done, needed, .. }) if done < needed => match &favour.task {
                Task::Bring { bring: item, .. } | Task::Catch { catch: item, .. } => return source_of(item, game),
                Task::Visit { visit } => (visit.as_str(), words::CLUE_PLACE),
                Task::Tell { tell } => (tell.as_str(), words::CLUE_CAT),
                Task::Win { .. } => {
                    (game.sim().life().colonies.skirmish.as_ref()?.territory.as_str(), words::CLUE_SKIRMISH)
                }
            },
            Sort::Favour(FavourStatus { cat, .. }) => (cat, words::CLUE_CAT),
            Sort::Litter(cat) => (cat, words::CLUE_CAT),
        };
        Some((game.locate(id)?, clue))
    }

    pub fn clue(&self, game: &Game) -> String {
        let land = &game.level().land;
        let found =
            self.whereabouts(game).and_then(|(at, clue)| Some((&land.territories[land.territory_at(at.xz())?], clue)));
        let anywhere = if self.way_out().is_some() { words::CLUE_ANYWHERE } else { words::CLUE_VALLEY };
        let (Sort::Favour(FavourStatus { favour, .. }), None) = (&self.sort, found) else {
            return found.map_or(word(anywhere).to_owned(), |(land, clue)| phrase(clue, &[&land.about.name]));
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
        let (acorns, gift) = match self.sort {
            Sort::Favour(FavourStatus { favour, .. }) => (favour.acorns, favour.gift.as_ref()),
            Sort::Notice(_, notice) => (notice.about().acorns, None),
            Sort::Caper(_) | Sort::Happening(_) => (VALLEY.stories.acorns_for_a_scene, None),
            Sort::Outing(_) | Sort::Litter(_) => return word(words::REWARD_LOVE).to_owned(),
        };
        let all = (acorns > 0)
            .then(|| phrase(words::REWARD_ACORNS, &[&acorns]))
            .into_iter()
            .chain(gift.map(|gift| VALLEY_TEXT.item(gift)));
        all.chain(self.cat.as_ref().map(|_| word(words::REWARD_FRIENDSHIP).to_owned()))
            .collect::<Vec<_>>()
            .join(word(words::COMMA))
    }
}

fn place_of(notice: &Notice, game: &Game) -> Option<(Vec3, WordId)> {
    let (life, kind, subject) = (game.sim().life(), notice.about(), notice.subject.as_ref()?);
    let is_to_be_fetched = kind.escorts && !life.bond(&notice.asker).is_some_and(|bond| bond.follows);
    match kind.subject {
        _ if is_to_be_fetched || kind.brings && notice.progress(life) == notice.times => {
            Some((game.locate(&notice.asker)?, words::CLUE_CAT))
        }
        Subject::Herb | Subject::Prey => source_of(subject, game),
        Subject::Asker | Subject::Cat => Some((game.locate(subject)?, words::CLUE_CAT)),
        _ => Some((game.locate(subject)?, words::CLUE_PLACE)),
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
            game.sim().state_of(&thing.id).is_none_or(|state| !state.is_gone()).then_some((thing.at, words::CLUE_GROWS))
        }
        Kind::Prey(it) if it.species == item && is_in_season(item, game) => Some((thing.at, words::CLUE_LIVES)),
        Kind::Find(it) if it.gives.as_deref() == Some(item) && !life.found.contains(&thing.id) => {
            Some((thing.at, words::CLUE_HIDDEN))
        }
        Kind::Territory(it) if sim::hunting::roams(item, &it.region) && is_in_season(item, game) => {
            Some((thing.at, words::CLUE_LIVES))
        }
        _ => None,
    });
    let sells = |colony: &String| VALLEY.colonies[colony].wares.iter().any(|ware| ware == item);
    let trader =
        || named_cats::all().iter().find(|(_, it)| it.role == Role::Trader && it.colony.as_ref().is_some_and(sells));
    // A trinket's clue names a place, so it must not change as the cat walks.
    let from = |clue| if clue == words::CLUE_HIDDEN { Vec3::ZERO } else { cat };
    in_the_wild
        .min_by_key(|(at, clue)| at.distance(from(*clue)) as u32)
        .or_else(|| Some((game.locate(trader()?.0)?, words::CLUE_SOLD)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prey_that_roams_has_a_clue_to_where_it_lives_and_a_thimble_has_another() {
        let game = Game::new(sim::Sim::new(level::Level::built_in("valley").unwrap(), default()));
        let clues = ["vole", "thimble"].map(|item| source_of(item, &game).map(|(_, clue)| word(clue)));
        assert_eq!(clues, [words::CLUE_LIVES, words::CLUE_HIDDEN].map(|clue| Some(word(clue))));
    }
}
