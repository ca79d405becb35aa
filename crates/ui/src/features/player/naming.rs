//! The card on which the cat, a kitten, a resident or a chimera is named, by typing or from a grid of letters.

use bevy::{
    ecs::spawn::SpawnIter,
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use game::{Game, Screen, names::words};
use level::limits::NAME_LETTERS;
use lucide_icons::Icon;
use sim::{Choice, Order, tidy_name};
use view::{Portrait, PortraitSubject};

use crate::{
    Request,
    features::{chimeras::bench::GraftDraft, town::Met},
    menus::{
        MenuSystems,
        focus::{FirstFocus, Focus},
        handlers::{ScreenHistory, send},
        pictures::clear_portrait,
        widgets::{Page, back, clear_page, eared, entry, item},
    },
    text::{TEXT, phrase, word},
    theme::*,
};

const GRID_WIDTH: u16 = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Draft>().add_message::<Edit>();
    for screen in [Screen::Naming, Screen::Renaming, Screen::NamingChimera, Screen::NamingResident] {
        app.add_systems(OnEnter(screen), open);
    }
    for screen in [Screen::NamingKitten, Screen::NamingChimera] {
        app.add_systems(OnExit(screen), clear_portrait);
    }
    app.add_systems(Update, (clear_page, open).chain().run_if(has_another_kitten).before(edit).in_set(MenuSystems));
    app.add_systems(Update, (edit, show_draft).chain().in_set(MenuSystems));
}

#[derive(Message, Debug, Clone, PartialEq)]
enum Edit {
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
    target: NameTarget,
}

/// Who the name is for.
#[derive(Clone, Copy, Default, PartialEq)]
enum NameTarget {
    #[default]
    Cat,
    /// By its index in the family.
    Kitten(usize),
    Chimera,
    /// By its number.
    Resident(u32),
}

impl Draft {
    fn name(&self) -> &str {
        let names = match self.target {
            NameTarget::Cat => &TEXT.names,
            NameTarget::Kitten(_) | NameTarget::Resident(_) => &TEXT.kitten_names,
            NameTarget::Chimera => &TEXT.chimera_names,
        };
        self.typed.as_deref().unwrap_or(&names[self.suggestion % names.len()])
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
            Edit::Suggest => (self.typed, self.suggestion) = (None, self.suggestion + 1),
            Edit::Done => {}
        }
    }
}

#[derive(Component)]
struct DraftText;

fn has_another_kitten(game: Res<Game>, screen: Res<State<Screen>>, draft: Res<Draft>) -> bool {
    let unnamed = game.sim().life().family.unnamed();
    **screen == Screen::NamingKitten
        && unnamed.is_some_and(|it| screen.is_changed() || draft.target != NameTarget::Kitten(it))
}

fn open(
    mut commands: Commands,
    game: Res<Game>,
    screen: Res<State<Screen>>,
    (graft, met): (Res<GraftDraft>, Res<Met>),
    mut draft: ResMut<Draft>,
    mut portrait: ResMut<Portrait>,
) {
    let progress = game.sim().progress();
    let (target, typed, suggestion) = match (**screen, game.sim().life().family.unnamed()) {
        (Screen::NamingKitten, Some(index)) => (NameTarget::Kitten(index), None, index),
        (Screen::NamingChimera, _) => (NameTarget::Chimera, Some(graft.0.name.clone()), 0),
        (Screen::NamingResident, _) => (
            NameTarget::Resident(met.number),
            game.sim().town().residents.get(&met.number).map(|it| it.name.clone()),
            0,
        ),
        (screen, _) => (NameTarget::Cat, (screen == Screen::Renaming).then(|| progress.name.clone()), 0),
    };
    let renaming = typed.is_some();
    *draft = Draft { typed, suggestion, target };
    let (heading, question, done, subject) = match target {
        NameTarget::Kitten(index) => {
            let kitten = &game.sim().life().family.kittens[index];
            let sex = word(if kitten.genes.is_tom() { words::A_TOM } else { words::A_QUEEN });
            let question = phrase(words::NAMING_KITTEN_QUESTION, &[&sex]);
            (words::NAMING_KITTEN, question, words::NAMED_KITTEN, Some(PortraitSubject::Kitten(kitten.look())))
        }
        NameTarget::Chimera => (
            words::RENAMING,
            word(words::NAMING_CHIMERA_QUESTION).to_owned(),
            words::NAMED_KITTEN,
            Some(PortraitSubject::Chimera(graft.0.parts)),
        ),
        NameTarget::Resident(_) => {
            (words::RENAMING, word(words::NAMING_RESIDENT_QUESTION).to_owned(), words::NAMED_KITTEN, None)
        }
        NameTarget::Cat => (
            if renaming { words::RENAMING } else { words::NAMING },
            word(words::NAMING_QUESTION).to_owned(),
            words::DONE,
            None,
        ),
    };
    let likeness = subject.map(|subject| {
        portrait.subject = Some(subject);
        (ImageNode::new(portrait.picture.clone()), Node { width: px(380), height: px(380), ..default() })
    });
    let square = || Node { height: px(40), justify_content: JustifyContent::Center, ..row(0.0) };
    let letters = TEXT.letters.chars();
    let letters =
        letters.map(move |it| (item(send(Edit::Letter(it)).repeating(), square()), children![bold(it, 20.0, INK)]));
    let tools = [(Edit::Letter(' '), Icon::Space), (Edit::Erase, Icon::Delete), (Edit::Suggest, Icon::Dices)];
    let tools =
        tools.map(|(edit, symbol)| (item(send(edit).repeating(), square()), children![icon(symbol, 22.0, INK)]));
    let field = Node {
        height: px(54),
        width: px(403),
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        ..row(2.0)
    };
    let caret = pill(Node { width: px(3), height: px(32), ..default() }, SPARK);
    let contents = children![
        bold(word(heading), 30.0, WINE),
        paragraph(question, 20.0, 403.0),
        (pill(field, Color::WHITE), children![(bold("", 28.0, INK), TextLayout::no_wrap(), DraftText), caret]),
        (
            grid(RepeatedGridTrack::px(GRID_WIDTH, 46.0), 5.0),
            Children::spawn((SpawnIter(letters), SpawnIter(tools.into_iter())))
        ),
        (
            column(8.0),
            Children::spawn((
                Spawn((entry(send(Edit::Done).repeating(), Icon::Check, done), FirstFocus(0))),
                SpawnIter(renaming.then(back).into_iter())
            ))
        ),
    ];
    let layout = overlay(AlignItems::Start, JustifyContent::Center, 50.0);
    let parts = Children::spawn((Spawn((column(10.0), contents)), SpawnIter(likeness.into_iter())));
    commands.spawn((Page, DespawnOnExit(**screen), layout, children![eared((card(row(10.0), 18.0), parts))]));
}

/// Applies what was typed and then what was picked, and hands on a name that is done.
fn edit(
    screen: Res<State<Screen>>,
    mut keys: MessageReader<KeyboardInput>,
    mut picks: MessageReader<Edit>,
    done: Query<Entity, With<FirstFocus>>,
    mut focus: ResMut<Focus>,
    (mut draft, mut graft): (ResMut<Draft>, ResMut<GraftDraft>),
    (mut history, mut next): (ResMut<ScreenHistory>, ResMut<NextState<Screen>>),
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
    if !screen.is_naming() {
        return;
    }
    if !edits.is_empty() {
        // So that Enter, after typing, means that the name is finished.
        focus.0 = done.iter().next();
    }
    edits.extend(picks.read().cloned());
    for edit in edits {
        match (edit, tidy_name(draft.name())) {
            (Edit::Done, name) if name.is_empty() => draft.apply(&Edit::Suggest),
            (Edit::Done, name) => {
                match draft.target {
                    NameTarget::Cat => _ = requests.write(Request::Choose(Choice::Name(name))),
                    NameTarget::Kitten(_) => {
                        _ = requests.write(Request::Choose(Choice::Do(sim::Deed::NameKitten(name))))
                    }
                    NameTarget::Resident(number) => {
                        _ = requests.write(Request::Choose(Order::Rename { number, name }.into()))
                    }
                    NameTarget::Chimera => graft.0.name = name,
                }
                match **screen {
                    Screen::Naming => next.set(Screen::Editor),
                    Screen::Renaming | Screen::NamingChimera | Screen::NamingResident => next.set(history.back()),
                    _ => {}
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
