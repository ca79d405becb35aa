//! The pages that get a cat back: its earlier states, and the lost and found.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Screen,
    names::{WordId, formats, words},
};
use lucide_icons::Icon;

use super::{
    SaveSlot, Saves,
    handlers::{Handler, Turn, go_back, on_pick, on_turn, open_page, send},
    saves::Label,
    widgets::{back, clear_page, dial_showing, is_stale, page},
};
use crate::{
    Request, ShowUi,
    text::{formatted, phrase, word},
    theme::*,
};

const WIDTH: f32 = 510.0;
const ROWS: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shown>();
    let is_due = |screen| is_stale::<Shown>(screen).or_else(is_stale::<Saves>(screen));
    app.add_systems(Update, (clear_page, history).chain().run_if(is_due(Screen::History)).in_set(ShowUi));
    app.add_systems(Update, (clear_page, lost_and_found).chain().run_if(is_due(Screen::LostAndFound)).in_set(ShowUi));
}

#[derive(Resource, Default)]
struct Shown {
    /// The one whose history is listed.
    slot: usize,
    page: usize,
    pages: usize,
}

/// Lists the earlier states of the cat in a slot.
pub(super) fn open_history(slot: usize) -> Handler {
    on_pick(move |mut shown: ResMut<Shown>| *shown = Shown { slot, ..default() }).and(open_page(Screen::History))
}

pub(super) fn open_lost_and_found() -> Handler {
    on_pick(|mut shown: ResMut<Shown>| shown.page = 0).and(open_page(Screen::LostAndFound))
}

fn turn_page(In(turn): In<Turn>, mut shown: ResMut<Shown>) {
    shown.page = turn.round(shown.page, shown.pages);
}

/// In the largest unit of which there are at least two.
fn ago(seconds: u64) -> String {
    let units = [(86_400, words::DAYS_AGO), (3_600, words::HOURS_AGO), (60, words::MINUTES_AGO)];
    let largest = units.into_iter().find(|(unit, _)| seconds >= 2 * unit);
    largest.map_or_else(|| word(words::MOMENTS_AGO).into(), |(unit, words)| phrase(words, &[&(seconds / unit)]))
}

fn list(
    screen: Screen,
    [heading, note]: [WordId; 2],
    rows: Vec<(Label, Request)>,
    shown: &mut Shown,
) -> impl Bundle + use<> {
    shown.pages = rows.len().div_ceil(ROWS).max(1);
    shown.page = shown.page.min(shown.pages - 1);
    let rows = rows.into_iter().skip(shown.page * ROWS).take(ROWS).zip(0..);
    let rows = rows.map(|((label, request), rank)| label.item(send(request).and(go_back()), rank));
    let number = formatted(formats::OUT_OF, &[&(shown.page + 1), &shown.pages]);
    let pages =
        (shown.pages > 1).then(|| dial_showing(on_turn(turn_page), Icon::BookOpen, words::JOURNAL_PAGE, 20.0, number));
    let note = paragraph(word(note).into(), 17.0, WIDTH);
    page(screen, heading, Children::spawn((Spawn(note), SpawnIter(rows), SpawnIter(pages.into_iter()), Spawn(back()))))
}

fn history(mut commands: Commands, saves: Res<Saves>, mut shown: ResMut<Shown>) {
    let (slot, shown) = (shown.slot, shown.bypass_change_detection());
    let states = if let Some(SaveSlot::Kept(states)) = saves.slots.get(slot) { &states[1..] } else { &[] };
    let rows = states.iter().map(|state| {
        let mut label = Label::of(&state.save);
        label.title = formatted(formats::PAIR, &[&label.title, &ago(saves.now.saturating_sub(state.saved_at))]);
        (label, Request::GoBack(slot, state.file.clone()))
    });
    commands.spawn(list(Screen::History, [words::HISTORY, words::HISTORY_NOTE], rows.collect(), shown));
}

fn lost_and_found(mut commands: Commands, saves: Res<Saves>, mut shown: ResMut<Shown>) {
    let rows = saves.lost.iter().map(|cat| {
        let mut label = Label::of(&cat.newest.save);
        label.blurb =
            phrase(words::LOST_BLURB, &[&label.blurb, &cat.why, &ago(saves.now.saturating_sub(cat.newest.saved_at))]);
        (label, Request::BringBack(cat.newest.file.clone()))
    });
    let words = [words::LOST_AND_FOUND, words::LOST_AND_FOUND_NOTE];
    commands.spawn(list(Screen::LostAndFound, words, rows.collect(), shown.bypass_change_detection()));
}
