//! The page of saved cats.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use lucide_icons::Icon;
use sim::Save;

use super::{
    Action, chapters,
    focus::FirstFocus,
    pages::Question,
    widgets::{back, clear_page, is_stale, item, page, wide},
};
use crate::{
    Request, Screen, ShowUi,
    text::{formatted, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Saves>();
    app.add_systems(Update, (clear_page, open).chain().run_if(is_stale::<Saves>(Screen::Saves)).in_set(ShowUi));
}

/// What is on the disk, as the program last found it.
#[derive(Resource, Default)]
pub struct Saves {
    pub slots: Vec<SaveSlot>,
    /// The slot that Continue plays.
    pub latest: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum SaveSlot {
    Empty,
    Kept(Box<Save>),
    /// With the reason.
    Unreadable(String),
}

impl Saves {
    pub fn first_empty(&self) -> Option<usize> {
        self.slots.iter().position(|slot| *slot == SaveSlot::Empty)
    }
}

/// Its title, its second line and the colour of its cat.
fn describe(slot: &SaveSlot) -> (String, String, Color) {
    match slot {
        SaveSlot::Empty => (word("empty_slot").into(), word("empty_slot_blurb").into(), CREAM),
        SaveSlot::Unreadable(why) => (word("unreadable_slot").into(), requoted(why), CREAM),
        SaveSlot::Kept(save) => {
            let (progress, minutes) = (save.progress(), save.ticks_played / u64::from(level::TICK_RATE) / 60);
            let place = chapters::title_of(&save.place.level);
            let time = formatted("time_played", &[&(minutes / 60), &format!("{:02}", minutes % 60)]);
            let blurb =
                level::fill(word("slot_blurb"), &[("place", &place), ("coils", &progress.coils()), ("time", &time)]);
            (progress.cat_name().into(), blurb, paint(progress.look.coat().fur))
        }
    }
}

fn open(mut commands: Commands, saves: Res<Saves>) {
    let rows = saves.slots.iter().enumerate().map(|(index, slot)| {
        let (title, blurb, fur) = describe(slot);
        let symbol = match slot {
            SaveSlot::Empty => Icon::Plus,
            SaveSlot::Kept(_) => Icon::Cat,
            SaveSlot::Unreadable(_) => Icon::TriangleAlert,
        };
        let question = Question {
            text: level::fill(word("erase_question"), &[("name", &title)]),
            yes: Some(("erase", Request::Erase(index))),
        };
        let erase = (
            item(Action::Confirm(question), Node { padding: UiRect::all(px(14)), ..row(0.0) }),
            children![icon(Icon::Trash2, 23.0, INK)],
        );
        let badge = icon_on(fur, symbol, 32.0, 6.0);
        let words = (
            Node { width: px(420), overflow: Overflow::clip(), ..column(0.0) },
            children![bold(title, 22.0, INK), plain(blurb, 17.0)],
        );
        let play = (item(Action::Ask(Request::Play(index)), wide()), FirstFocus(index), children![badge, words]);
        (row(8.0), Children::spawn((Spawn(play), SpawnIter((*slot != SaveSlot::Empty).then_some(erase).into_iter()))))
    });
    commands.spawn(page(
        Screen::Saves,
        "saves",
        Children::spawn((SpawnIter(rows.collect::<Vec<_>>().into_iter()), Spawn(back()))),
    ));
}
