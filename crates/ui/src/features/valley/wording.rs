//! Puts the valley's dates and news into words.

use game::names::{formats, words};
use level::Moment;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_with_braces_stays_as_it_was_typed() {
        let names = vec!["{1}".to_owned(), "0".to_owned()];
        assert_eq!(
            entry(&JournalEntry { day: 0, what: sim::valley::EntryKind::CarriedOn, names }),
            "{1} took up the spark from 0"
        );
    }
}
