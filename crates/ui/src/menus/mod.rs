//! The menus. Each works with the keyboard or a pad alone, and all but photo mode's panel with the mouse alone.

mod album;
mod bench;
mod book;
mod chapters;
mod credits;
mod farm;
mod focus;
mod herded;
mod listening;
mod naming;
mod pages;
mod pausing;
mod photo;
mod rebinding;
mod recovery;
mod saves;
mod scaling;
mod settings;
mod talking;
mod wardrobe;
mod widgets;

pub use album::{Album, Photo, Picture};
use bevy::prelude::*;
pub use book::Book;
use game::{
    Screen,
    controls::{Control, Device},
};
pub use pages::LighterPreset;
pub(crate) use photo::Shutter;
pub use saves::{KeptSave, LostCat, SaveSlot, Saves};

use crate::{Request, ShowUi};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Picked>().init_resource::<ScreenHistory>().init_resource::<pages::Question>();
    app.add_plugins((focus::plugin, pages::plugin, naming::plugin, pausing::plugin, settings::plugin, saves::plugin));
    app.add_plugins((
        chapters::plugin,
        farm::plugin,
        herded::plugin,
        wardrobe::plugin,
        talking::plugin,
        photo::plugin,
        album::plugin,
        book::plugin,
        bench::plugin,
        credits::plugin,
        listening::plugin,
    ));
    app.add_plugins((scaling::plugin, rebinding::plugin, recovery::plugin));
    app.configure_sets(Update, MenuSystems.in_set(ShowUi).after(focus::steer))
        .add_systems(Update, act.in_set(MenuSystems));
    for start in [Screen::Title, Screen::Playing] {
        app.add_systems(OnEnter(start), |mut history: ResMut<ScreenHistory>| history.0.clear());
    }
}

/// The systems that answer what was [`Picked`].
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct MenuSystems;

/// What a menu item does.
#[derive(Component, Debug, Clone, PartialEq)]
enum Action {
    Ask(Request),
    /// Asks, and goes back a page.
    Conclude(Request),
    /// Asks, and goes back to play.
    Resume(Option<Request>),
    Confirm(pages::Question),
    Open(Screen),
    Back,
    Name(naming::Edit),
    GoOn,
    Shoot,
    Calibrate,
    Rebind(Control, Device),
    ResetBindings,
    /// Takes up the offer of lighter graphics, and goes back to play.
    UsePreset(game::Preset),
    /// Lists the earlier states of the cat in a slot.
    OpenHistory(usize),
    /// Asks how to play a level that was left changed.
    OpenChapter(String),
    Work(bench::Job),
    Turn(Dial),
    /// Turns to a page of the book, or to an item or a cat on one.
    Leaf(level::script::Page),
    Inspect(String),
}

impl Action {
    /// Makes a choice in the game, and goes back to it.
    fn choose(choice: sim::Choice) -> Self {
        Self::Resume(Some(Request::Choose(choice)))
    }
}

/// An item with a value, which left and right change.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Dial {
    /// The row of tabs at the top of a page.
    Tab,
    Set(settings::Setting),
    Microphone,
    Dress(wardrobe::Rail),
    Part(level::grafts::Slot),
    Lens(photo::Knob),
    Leaf,
    Journal,
    SavesPage,
}

/// An item was chosen, or nudged by `step` to the left (-1) or the right (1).
#[derive(Message)]
struct Picked {
    action: Action,
    step: Option<i32>,
}

impl Picked {
    fn dial(&self) -> Option<Dial> {
        if let Action::Turn(dial) = self.action { Some(dial) } else { None }
    }

    /// The next of `count` values on a scale. An arrow stops at its end, and a click goes round.
    fn along(&self, from: i32, count: i32) -> i32 {
        self.step.map_or((from + 1) % count, |step| (from + step).clamp(0, count - 1))
    }

    /// The next of some choices that go round.
    fn among<T: PartialEq + Clone>(&self, from: &T, all: &[T]) -> T {
        let at = all.iter().position(|choice| choice == from).unwrap_or(0);
        all[self.round(at, all.len())].clone()
    }

    /// The next of `count` places that go round.
    fn round(&self, from: usize, count: usize) -> usize {
        (from as i32 + self.step.unwrap_or(1)).rem_euclid(count as i32) as usize
    }
}

/// The screens that led to this one.
#[derive(Resource, Default)]
struct ScreenHistory(Vec<Screen>);

impl ScreenHistory {
    fn back(&mut self) -> Screen {
        self.0.pop().unwrap_or(Screen::Playing)
    }
}

fn act(
    mut picks: MessageReader<Picked>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut history: ResMut<ScreenHistory>,
    mut question: ResMut<pages::Question>,
    mut requests: MessageWriter<Request>,
) {
    for Picked { action, .. } in picks.read() {
        if let Action::Ask(request) | Action::Conclude(request) | Action::Resume(Some(request)) = action {
            requests.write(request.clone());
        }
        let mut open = |page| {
            history.0.push(**screen);
            next.set(page);
        };
        match action {
            Action::Open(page) => open(*page),
            Action::OpenHistory(_) => open(Screen::History),
            Action::OpenChapter(_) => open(Screen::Chapter),
            Action::Confirm(asked) => {
                question.clone_from(asked);
                open(Screen::Confirm);
            }
            Action::Back | Action::Conclude(_) => next.set(history.back()),
            Action::Resume(_) | Action::UsePreset(_) => next.set(Screen::Playing),
            _ => {}
        }
    }
}

/// For as long as a portrait has a subject, it is drawn.
fn clear_portrait(mut portrait: ResMut<view::Portrait>) {
    portrait.subject = None;
}
