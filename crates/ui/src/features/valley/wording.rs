//! Puts the valley's dates, news and places into words.

use game::names::{formats, words};
use level::{Level, Moment};
use sim::valley::JournalEntry;

use crate::text::{TEXT, formatted, phrase};

pub(crate) fn date(moment: Moment) -> String {
    let key = if moment.year() == 0 { words::DATE } else { words::DATE_AND_YEAR };
    phrase(key, &[&TEXT.seasons[&moment.season()], &(moment.day_of_season() + 1), &(moment.year() + 1)])
}

/// To ten minutes, which pass in five seconds.
pub(crate) fn time(hour: f32) -> String {
    formatted(formats::TIME_OF_DAY, &[&(hour as u32), &format!("{:02}", (hour.fract() * 6.0) as u32 * 10)])
}

pub(crate) fn entry(entry: &JournalEntry) -> String {
    level::fill_in_order(&TEXT.happenings[&entry.what], &entry.names)
}

/// Without what is said of it as it happens.
pub(crate) fn headline(entry: &JournalEntry) -> String {
    self::entry(entry).lines().next().unwrap_or_default().to_owned()
}

pub(crate) fn place<'a>(level: &'a Level, id: &'a str) -> &'a str {
    level.title_of(id).unwrap_or(id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_that_a_named_cat_speaks_of_has_its_name_in_the_mill_too() {
        use level::named_cats::{self, Task};
        let [valley, mill] = ["valley", "mill"].map(|name| Level::built_in(name).unwrap());
        for cat in named_cats::all().values() {
            let visits = cat
                .favours
                .iter()
                .filter_map(|it| if let Task::Visit { visit } = &it.task { Some(visit) } else { None });
            for id in visits.chain(cat.round.iter().map(|(_, id)| id)) {
                assert!(place(&mill, id) == place(&valley, id) && place(&mill, id) != id, "{id}");
            }
        }
        assert_eq!(mill.title_of("nowhere"), None);
    }

    #[test]
    fn a_name_with_braces_stays_as_it_was_typed() {
        let names = vec!["{1}".to_owned(), "0".to_owned()];
        assert_eq!(
            entry(&JournalEntry { day: 0, what: sim::valley::EntryKind::CarriedOn, names }),
            "{1} took up the spark from 0"
        );
    }
}
