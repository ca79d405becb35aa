//! The page of saved cats.

use std::path::PathBuf;

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Screen,
    names::{formats, words},
};
use level::wardrobe::Look;
use lucide_icons::Icon;
use sim::Save;

use super::{
    chapters,
    focus::FirstFocus,
    handlers::{Handler, send},
    pages::{Question, ask_first},
    pictures::{head, picture},
    recovery::{open_history, open_lost_and_found},
    widgets::{back, clear_page, entry, is_stale, item, page, wide},
};
use crate::{
    Request, ShowUi,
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
    pub lost: Vec<LostCat>,
    /// When they were found. Times are in seconds since 1970.
    pub now: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub enum SaveSlot {
    Empty,
    /// The states of its cat, newest first.
    Kept(Vec<KeptSave>),
    /// Another copy of the game is playing it.
    InUse,
    /// With the reason.
    Unreadable(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct KeptSave {
    pub save: Save,
    pub file: PathBuf,
    pub saved_at: u64,
}

/// A cat that has no slot.
#[derive(PartialEq)]
pub struct LostCat {
    pub newest: KeptSave,
    pub why: String,
}

impl Saves {
    pub fn first_empty(&self) -> Option<usize> {
        self.slots.iter().position(|slot| *slot == SaveSlot::Empty)
    }
}

/// What a row says of a slot or of a save.
pub(super) struct Label {
    pub title: String,
    pub blurb: String,
    symbol: Icon,
    /// Its cat's picture takes the place of the symbol.
    look: Option<Look>,
}

impl Label {
    pub fn of(save: &Save) -> Self {
        let (progress, minutes) = (save.progress(), save.ticks_played / u64::from(level::TICK_RATE) / 60);
        let place = chapters::title_of(&save.level);
        let time = formatted(formats::TIME_PLAYED, &[&(minutes / 60), &format!("{:02}", minutes % 60)]);
        let blurb =
            level::fill(word(words::SLOT_BLURB), &[("place", &place), ("coils", &progress.coils()), ("time", &time)]);
        Self { title: progress.cat_name().into(), blurb, symbol: Icon::Cat, look: Some(progress.look.clone()) }
    }

    fn of_slot(slot: &SaveSlot) -> Self {
        let (title, blurb, symbol) = match slot {
            SaveSlot::Kept(states) => return Self::of(&states[0].save),
            SaveSlot::Empty => (word(words::EMPTY_SLOT), word(words::EMPTY_SLOT_BLURB).into(), Icon::Plus),
            SaveSlot::InUse => (word(words::SLOT_IN_USE), word(words::SLOT_IN_USE_BLURB).into(), Icon::Lock),
            SaveSlot::Unreadable(why) => (word(words::UNREADABLE_SLOT), requoted(why), Icon::TriangleAlert),
        };
        Self { title: title.into(), blurb, symbol, look: None }
    }

    pub fn item(self, handler: Handler, rank: usize) -> impl Bundle {
        let words = (
            Node { width: px(420), overflow: Overflow::clip(), ..column(0.0) },
            children![bold(self.title, 22.0, INK), plain(self.blurb, 17.0)],
        );
        let symbol = self.look.is_none().then(|| icon(self.symbol, 32.0, INK));
        let face = Children::spawn((
            SpawnIter(symbol.into_iter()),
            SpawnIter(self.look.map(|look| picture(head(look), 56.0)).into_iter()),
        ));
        let mat = pill(Node { width: px(56), height: px(56), ..centred(0.0) }, CREAM);
        (
            item(handler, Node { padding: UiRect::axes(px(8), px(2)), ..wide() }),
            FirstFocus(rank),
            children![(mat, face), words],
        )
    }
}

fn open(mut commands: Commands, saves: Res<Saves>) {
    let rows = saves.slots.iter().enumerate().map(|(index, slot)| {
        let label = Label::of_slot(slot);
        let question = Question {
            text: level::fill(word(words::ERASE_QUESTION), &[("name", &label.title)]),
            yes: Some((words::ERASE, Request::Erase(index))),
        };
        let has_history = matches!(slot, SaveSlot::Kept(states) if states.len() > 1);
        let can_be_erased = matches!(slot, SaveSlot::Kept(_) | SaveSlot::Unreadable(_));
        let history = has_history.then_some((open_history(index), Icon::History, word(words::EARLIER)));
        let export = matches!(slot, SaveSlot::Kept(_)).then_some((
            send(Request::Export(index)),
            Icon::Download,
            word(words::EXPORT),
        ));
        let erase = can_be_erased.then_some((ask_first(question), Icon::Trash2, word(words::ERASE)));
        let tools = history.into_iter().chain(export).chain(erase).map(|(handler, symbol, name)| {
            let layout = Node {
                width: px(72),
                padding: UiRect::vertical(px(6)),
                align_items: AlignItems::Center,
                ..column(0.0)
            };
            (item(handler, layout), children![icon(symbol, 23.0, INK), plain(name, 15.0)])
        });
        (row(8.0), Children::spawn((Spawn(label.item(send(Request::Play(index)), index)), SpawnIter(tools))))
    });
    let lost =
        (!saves.lost.is_empty()).then(|| entry(open_lost_and_found(), Icon::ArchiveRestore, words::LOST_AND_FOUND));
    let import = entry(send(Request::Import), Icon::Upload, words::IMPORT);
    let contents =
        (SpawnIter(rows.collect::<Vec<_>>().into_iter()), SpawnIter(lost.into_iter().chain([import])), Spawn(back()));
    commands.spawn(page(Screen::Saves, words::SAVES, Children::spawn(contents)));
}
