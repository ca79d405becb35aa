//! Puts the valley's dates, news and errands into words.

use game::names::{formats, words};
use level::{
    Level, Moment,
    residents::{self, Task},
};
use sim::valley::{FavourStatus, JournalEntry, Life, VALLEY_TEXT};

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

pub(crate) fn place<'a>(level: &'a Level, id: &'a str) -> &'a str {
    level.thing(id).and_then(|thing| thing.kind.title()).unwrap_or(id)
}

/// Something to do, and the id of the place or the cat to go to for it.
pub(crate) struct ToDo {
    pub text: String,
    pub go_to: Option<&'static str>,
}

pub(crate) fn to_dos(life: &Life, level: &Level) -> Vec<ToDo> {
    let name = |cat: &str| &residents::all()[cat].name;
    let errand = |FavourStatus { cat, task, done, needed }| {
        let (key, subject, go_to) = match task {
            _ if done == needed => (words::ERRAND_DONE, String::new(), Some(cat)),
            Task::Bring { bring, .. } => (words::ERRAND_BRING, VALLEY_TEXT.item(bring), None),
            Task::Catch { catch, .. } => (words::ERRAND_CATCH, VALLEY_TEXT.item(catch), None),
            Task::Visit { visit } => (words::ERRAND_VISIT, place(level, visit).to_owned(), Some(visit.as_str())),
            Task::Tell { tell } => (words::ERRAND_TELL, name(tell).clone(), Some(tell.as_str())),
            Task::Win { .. } => (words::ERRAND_WIN, String::new(), None),
        };
        ToDo { text: phrase(key, &[name(cat), &subject, &done, &needed]), go_to }
    };
    let dates = life.bonds.iter().filter_map(|(cat, bond)| {
        let spot = bond.date_place(cat)?;
        Some(ToDo { text: phrase(words::ERRAND_DATE, &[name(cat), &place(level, spot)]), go_to: Some(spot) })
    });
    let mate = life.family.mate.as_ref().filter(|_| life.family.due.is_some_and(|due| due <= life.now));
    let news = mate.and_then(|mate| residents::all().get_key_value(mate));
    let news = news.map(|(id, cat)| ToDo { text: phrase(words::ERRAND_LITTER, &[&cat.name]), go_to: Some(id) });
    dates.chain(news).chain(life.favours().map(errand)).collect()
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
