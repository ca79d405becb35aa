//! The card on which a field, a search or a whole file is typed.

mod card;
mod keys;

use bevy::prelude::*;
use editor::{Keystroke, TextBox, panel::Row};
use game::{Screen, names::sounds};
use level::fields::Form;
use view::Sound;

use super::{Cards, Editing};
use crate::{
    Labels, Notice,
    menus::{
        MenuSystems,
        handlers::{Handler, on_pick},
        widgets::{clear_page, is_stale},
    },
};

/// Seconds without a key, after which a file is checked.
const LULL: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    let rebuild =
        (clear_page, card::open).chain().run_if(is_stale::<Typing>(Screen::Typing).or_else(resource_changed::<Labels>));
    let systems = (card::follow_clicks, take_strokes, rebuild)
        .chain()
        .run_if(in_state(Screen::Typing).and_then(resource_exists::<Editing>));
    app.init_resource::<Typing>()
        .add_message::<Stroke>()
        .add_systems(Update, (keys::read, systems).chain().in_set(MenuSystems));
}

#[derive(Clone, Default)]
enum Subject {
    #[default]
    Search,
    Field(Row),
    /// By its path. What is typed goes into it at once, so that it is saved as anything else is.
    File(String),
}

#[derive(Message, Clone)]
enum Stroke {
    Key(Keystroke),
    /// Takes up one of the choices.
    Choose(String),
    /// Moves the mark among them.
    Mark(isize),
    Shift,
    Done,
    Cancel,
}

/// It counts as changed only when the card must be built again.
#[derive(Resource, Default)]
pub(super) struct Typing {
    subject: Subject,
    text: TextBox,
    all_choices: Vec<String>,
    /// The index among [`Self::choices`] of the one that Enter would take.
    marked: Option<usize>,
    is_refused: bool,
    is_shifted: bool,
    /// Whether its file has been changed, by what is then all one step to undo.
    has_written: bool,
    /// The seconds since the last key, until the file has been checked.
    lull: Option<f32>,
}

impl Typing {
    fn open(subject: Subject, line: Option<usize>) -> Handler {
        let open = move |(mut editing, cards): (ResMut<Editing>, Res<Cards>),
                         (mut typing, mut next): (ResMut<Typing>, ResMut<NextState<Screen>>),
                         mut notices: MessageWriter<Notice>| {
            let (text, all_choices) = match &subject {
                Subject::Search => (Ok(cards.search.clone()), Vec::new()),
                Subject::Field(row) => (Ok(row.value.clone()), editing.choices(row)),
                Subject::File(path) => (editing.text_of(path), Vec::new()),
            };
            let Ok(text) = text.map_err(|fault| notices.write(Notice::Passing(fault))) else { return };
            *typing = Self { subject: subject.clone(), text: TextBox::new(&text, line), all_choices, ..default() };
            next.set(Screen::Typing);
        };
        on_pick(open)
    }

    pub fn search() -> Handler {
        Self::open(Subject::Search, None)
    }

    pub fn field(row: Row) -> Handler {
        Self::open(Subject::Field(row), None)
    }

    pub fn file(path: String, line: usize) -> Handler {
        Self::open(Subject::File(path), Some(line))
    }

    fn has_lines(&self) -> bool {
        matches!(&self.subject, Subject::File(_)) || matches!(&self.subject, Subject::Field(row) if row.has_lines())
    }

    fn is_a_list(&self) -> bool {
        matches!(&self.subject, Subject::Field(row) if row.form == Form::List)
    }

    /// The names that are whole, and the one that is being typed.
    fn names(&self) -> (Vec<String>, String) {
        let text = self.text.text();
        let mut names: Vec<_> =
            text.split(|it| it == ',' && self.is_a_list()).map(|name| name.trim().to_owned()).collect();
        let is_whole = |name: &String| self.text.is_all_selected || self.is_a_list() && self.all_choices.contains(name);
        let begun = names.pop_if(|last| !is_whole(last)).unwrap_or_default();
        names.retain(|name| !name.is_empty());
        (names, begun)
    }

    /// Those that fit what is being typed, with those that begin so first.
    fn choices(&self) -> Vec<&String> {
        let begun = self.names().1.to_lowercase().replace(' ', "_");
        let mut choices: Vec<_> =
            self.all_choices.iter().filter(|choice| choice.to_lowercase().contains(&begun)).collect();
        choices.sort_by_key(|choice| (**choice != begun, !choice.starts_with(&begun)));
        choices
    }

    /// In a list, a choice is added or taken away, and more may follow. True if it is the whole of the field.
    fn choose(&mut self, choice: &str) -> bool {
        let mut names = if self.is_a_list() { self.names().0 } else { Vec::new() };
        if names.extract_if(.., |name| name == choice).count() == 0 {
            names.push(choice.to_owned());
        }
        (self.text, self.marked) = (TextBox::new(&names.join(", "), Some(1)), None);
        !self.is_a_list()
    }
}

fn take_strokes(
    mut strokes: MessageReader<Stroke>,
    (mut typing, mut editing, mut cards): (ResMut<Typing>, ResMut<Editing>, ResMut<Cards>),
    (time, mut next): (Res<Time<Real>>, ResMut<NextState<Screen>>),
    mut sounds: MessageWriter<Sound>,
) {
    // The file has been changed from outside.
    if let Subject::File(path) = &typing.subject
        && let Some(text) = editing.project.text(path).filter(|text| !typing.text.holds(text))
    {
        (typing.text, typing.has_written) = (TextBox::new(text, Some(typing.text.caret().0 + 1)), false);
    }
    for stroke in strokes.read() {
        let is_done = match stroke {
            Stroke::Key(key) => {
                typing.text.apply(key);
                (typing.marked, typing.is_refused, typing.is_shifted, typing.lull) = (None, false, false, Some(0.0));
                false
            }
            Stroke::Mark(by) => {
                let count = typing.choices().len().min(card::CHOICES) as isize;
                typing.marked =
                    (count > 0).then(|| typing.marked.map_or(0, |at| (at as isize + by).rem_euclid(count) as usize));
                false
            }
            Stroke::Shift => {
                typing.is_shifted ^= true;
                false
            }
            Stroke::Choose(choice) => typing.choose(choice),
            Stroke::Done => typing
                .marked
                .and_then(|at| typing.choices().get(at).copied().cloned())
                .is_none_or(|it| typing.choose(&it)),
            Stroke::Cancel => {
                editing.is_typing = false;
                return next.set(Screen::LevelEditor);
            }
        };
        let text = typing.text.text();
        match (typing.subject.clone(), is_done) {
            (Subject::File(path), _) if editing.project.text(&path).is_some_and(|old| !typing.text.holds(old)) => {
                editing.rewrite(&path, &text, std::mem::replace(&mut typing.has_written, true));
            }
            (Subject::Search, true) => (cards.search, cards.palette_page) = (text.trim().to_owned(), 0),
            (Subject::Field(row), true) if !editing.set_field(&row, &text) => {
                typing.is_refused = true;
                sounds.write(Sound::here(sounds::WRONG));
                continue;
            }
            _ => {}
        }
        if is_done {
            editing.is_typing = false;
            return next.set(Screen::LevelEditor);
        }
    }
    let lull = typing.lull.map(|seconds| seconds + time.delta_secs());
    editing.is_typing = lull.is_some_and(|seconds| seconds < LULL);
    typing.bypass_change_detection().lull = lull;
    // Its faults are shown once the editor has caught up.
    if lull.is_some() && !editing.is_typing && !editing.is_stale() {
        typing.lull = None;
    }
}
