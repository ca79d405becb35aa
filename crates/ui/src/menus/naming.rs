//! The card on which the cat is named, by typing or from a grid of letters.

use bevy::{
    ecs::spawn::SpawnIter,
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use level::limits::NAME_LETTERS;
use lucide_icons::Icon;
use sim::{Choice, tidy_name};
use view::Game;

use super::{
    Action, Answer, Picked, Trail,
    focus::{FirstFocus, Focus},
    widgets::{back, entry, item},
};
use crate::{
    Request, Screen,
    text::{TEXT, word},
    theme::*,
};

const GRID_WIDTH: u16 = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Draft>()
        .add_systems(OnEnter(Screen::Naming), open)
        .add_systems(OnEnter(Screen::Renaming), open);
    app.add_systems(Update, (edit, show_draft).chain().in_set(Answer));
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Edit {
    /// From the grid, which has no shift key: it capitalises the first letter of each word.
    Letter(char),
    Typed(String),
    Erase,
    Suggest,
    Done,
}

#[derive(Resource, Default)]
struct Draft {
    /// Until something is typed, a suggestion stands in for it.
    typed: Option<String>,
    suggestion: usize,
}

impl Draft {
    fn name(&self) -> &str {
        self.typed.as_deref().unwrap_or(&TEXT.names[self.suggestion % TEXT.names.len()])
    }

    fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Letter(letter) => {
                let starts_word =
                    self.typed.as_ref().is_none_or(|typed| typed.is_empty() || typed.ends_with([' ', '-']));
                self.apply(&Edit::Typed(if starts_word {
                    letter.to_string()
                } else {
                    letter.to_lowercase().to_string()
                }));
            }
            // A jump that was pressed to skip the scene must not wipe the suggestion.
            Edit::Typed(text) if text == " " && self.typed.is_none() => {}
            Edit::Typed(text) => {
                let typed = self.typed.get_or_insert_default();
                let room = NAME_LETTERS.saturating_sub(typed.chars().count());
                typed.extend(text.chars().take(room));
            }
            Edit::Erase => {
                self.typed.get_or_insert_default().pop();
            }
            Edit::Suggest => *self = Self { typed: None, suggestion: self.suggestion + 1 },
            Edit::Done => {}
        }
    }
}

#[derive(Component)]
struct DraftText;

fn open(mut commands: Commands, game: Res<Game>, screen: Res<State<Screen>>, mut draft: ResMut<Draft>) {
    let renaming = **screen == Screen::Renaming;
    *draft = Draft { typed: renaming.then(|| game.sim().progress().name.clone()), suggestion: 0 };
    let square = || Node { height: px(40), justify_content: JustifyContent::Center, ..row(0.0) };
    let letters = ('A'..='Z').chain(['-', '\'', '.']);
    let letters =
        letters.map(move |it| (item(Action::Name(Edit::Letter(it)), square()), children![bold(it, 20.0, INK)]));
    let tools = [(Edit::Letter(' '), Icon::Space), (Edit::Erase, Icon::Delete), (Edit::Suggest, Icon::Dices)];
    let tools = tools.map(|(edit, symbol)| (item(Action::Name(edit), square()), children![icon(symbol, 22.0, INK)]));
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::px(GRID_WIDTH, 46.0),
        row_gap: px(5),
        column_gap: px(5),
        ..default()
    };
    let field = Node {
        height: px(54),
        width: px(403),
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        ..row(2.0)
    };
    let caret = pill(Node { width: px(3), height: px(32), ..default() }, SPARK);
    let contents = children![
        bold(word(if renaming { "renaming" } else { "naming" }), 30.0, INK),
        plain(word("naming_question"), 20.0),
        (pill(field, Color::WHITE), children![(bold("", 28.0, INK), TextLayout::no_wrap(), DraftText), caret]),
        (grid, Children::spawn((SpawnIter(letters), SpawnIter(tools.into_iter())))),
        (
            column(8.0),
            Children::spawn((
                Spawn((entry(Action::Name(Edit::Done), Icon::Check, "done"), FirstFocus(0))),
                SpawnIter(renaming.then(back).into_iter())
            ))
        ),
    ];
    let layout = overlay(AlignItems::Start, JustifyContent::Center, 50.0);
    commands.spawn((DespawnOnExit(**screen), layout, children![(card(column(10.0), 18.0), contents)]));
}

fn edit(
    screen: Res<State<Screen>>,
    mut keys: MessageReader<KeyboardInput>,
    mut picks: MessageReader<Picked>,
    done: Query<Entity, With<FirstFocus>>,
    mut focus: ResMut<Focus>,
    mut draft: ResMut<Draft>,
    (mut trail, mut next): (ResMut<Trail>, ResMut<NextState<Screen>>),
    mut requests: MessageWriter<Request>,
) {
    let typed =
        keys.read().filter(|key| key.state.is_pressed()).filter_map(|key| match (&key.logical_key, &key.text) {
            (Key::Backspace, _) => Some(Edit::Erase),
            // A key that is still held from before the card opened repeats, and is not typing.
            (_, Some(text)) if !key.repeat && !text.contains(char::is_control) => Some(Edit::Typed(text.to_string())),
            _ => None,
        });
    let mut edits: Vec<_> = typed.collect();
    if !matches!(**screen, Screen::Naming | Screen::Renaming) {
        return;
    }
    if !edits.is_empty() {
        // So that Enter, after typing, means that the name is finished.
        focus.0 = done.iter().next();
    }
    edits.extend(picks.read().filter_map(|pick| match &pick.action {
        Action::Name(edit) => Some(edit.clone()),
        _ => None,
    }));
    for edit in edits {
        match (edit, tidy_name(draft.name())) {
            (Edit::Done, name) if name.is_empty() => draft.apply(&Edit::Suggest),
            (Edit::Done, name) => {
                requests.write(Request::Choose(Choice::Name(name)));
                if **screen == Screen::Renaming {
                    next.set(trail.back());
                }
            }
            (edit, _) => draft.apply(&edit),
        }
    }
}

fn show_draft(draft: Res<Draft>, mut text: Single<&mut Text, With<DraftText>>) {
    write(&mut text, draft.name());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(edits: impl IntoIterator<Item = Edit>) -> String {
        let mut draft = Draft::default();
        edits.into_iter().for_each(|edit| draft.apply(&edit));
        draft.name().to_owned()
    }

    #[test]
    fn typing_replaces_the_suggestion_and_a_stray_space_does_not() {
        assert_eq!(after([Edit::Typed("Zoë".into()), Edit::Erase]), "Zo");
        assert_eq!(after([Edit::Typed(" ".into())]), TEXT.names[0]);
    }

    #[test]
    fn the_grid_capitalises_each_word_and_stops_at_the_limit() {
        assert_eq!(after("MR TIBS".chars().map(Edit::Letter)), "Mr Tibs");
        assert_eq!(after(std::iter::repeat_n(Edit::Letter('A'), 200)).len(), NAME_LETTERS);
    }
}
