//! Shows what is being typed, its choices or its faults, and letters for a pad or a finger.

use bevy::prelude::*;
use editor::{Keystroke, catalogue};
use game::{
    Screen,
    controls::Device,
    names::{formats, words},
};
use level::fields::Form;
use lucide_icons::Icon;

use super::{Stroke, Subject, Typing};
use crate::{
    Labels,
    making::{
        cut,
        editor::{Editing, panel::symbol_of},
    },
    menus::{
        focus::{Chosen, FirstFocus, WayOut},
        handlers::send,
        pictures::label,
        pointer::Surface,
        widgets::{dimmed, item, small_entry},
    },
    text::{TEXT, formatted, word},
    theme::*,
};

/// How many of each are shown at once.
pub(super) const ROWS: usize = 18;
const ROWS_WITH_LETTERS: usize = 9;
pub(super) const CHOICES: usize = 25;
const WIDTH: f32 = 900.0;
const ROW_HEIGHT: f32 = 24.0;

/// A text leaves out the spaces at its ends.
fn words(text: &str) -> impl Bundle + use<> {
    (plain(text.replace(' ', "\u{a0}"), 18.0), TextLayout::no_wrap())
}

fn show_text(sheet: &mut ChildSpawnerCommands, typing: &Typing, room: usize, faulty: &[usize]) {
    let (rows, (caret_row, offset)) = (typing.text.rows(), typing.text.caret());
    let first = (caret_row / (room / 2).max(1)).saturating_sub(1) * (room / 2).max(1);
    for (index, (_, text, number)) in rows.into_iter().enumerate().skip(first).take(room) {
        sheet.spawn((Row(index), Surface::default(), Node { height: px(ROW_HEIGHT), ..row(0.0) })).with_children(
            |line| {
                if typing.has_lines() {
                    let colour = if number.is_some_and(|number| faulty.contains(&number)) { BERRY } else { TOAST };
                    line.spawn((
                        sized(42.0, 19.0),
                        children![bold(number.map(|it| it.to_string()).unwrap_or_default(), 14.0, colour)],
                    ));
                }
                let (before, after) = text.split_at(if index == caret_row { offset } else { text.len() });
                line.spawn(words(before)).insert_if(BackgroundColor(SKY), || typing.text.is_all_selected);
                (index == caret_row).then(|| line.spawn(pill(sized(2.0, 20.0), SPARK)));
                line.spawn(words(after)).insert_if(BackgroundColor(SKY), || typing.text.is_all_selected);
            },
        );
    }
}

/// Its index. A click puts the caret at its end.
#[derive(Component)]
pub(super) struct Row(usize);

pub(super) fn follow_clicks(rows: Query<(&Row, &Surface)>, mut strokes: MessageWriter<Stroke>) {
    for (Row(index), surface) in &rows {
        strokes.write_batch(surface.clicked.map(|_| Stroke::Key(Keystroke::ToRow(*index))));
        strokes.write_batch((surface.zoom != 1.0).then_some(Stroke::Key(Keystroke::Down(if surface.zoom > 1.0 {
            -3
        } else {
            3
        }))));
    }
}

fn show_letters(grid: &mut ChildSpawnerCommands, typing: &Typing) {
    let square = || Node { height: px(40), justify_content: JustifyContent::Center, ..row(0.0) };
    for letter in TEXT
        .typing_signs
        .chars()
        .map(|it| if typing.is_shifted { it.to_uppercase().to_string() } else { it.to_string() })
    {
        grid.spawn((
            item(send(Stroke::Key(Keystroke::Text(letter.clone()))).repeating(), square()),
            children![bold(letter, 20.0, INK)],
        ));
    }
    let others = [
        (Stroke::Shift, Icon::ArrowBigUp),
        (Stroke::Key(Keystroke::Text(" ".into())), Icon::Space),
        (Stroke::Key(Keystroke::Backspace), Icon::Delete),
        (Stroke::Key(Keystroke::Across(-1)), Icon::ChevronLeft),
        (Stroke::Key(Keystroke::Across(1)), Icon::ChevronRight),
    ];
    let of_lines = [
        (Stroke::Key(Keystroke::Down(-1)), Icon::ChevronUp),
        (Stroke::Key(Keystroke::Down(1)), Icon::ChevronDown),
        (Stroke::Key(Keystroke::Indent), Icon::ArrowRightToLine),
        (Stroke::Key(Keystroke::NewLine), Icon::CornerDownLeft),
    ];
    for (stroke, symbol) in others.into_iter().chain(of_lines.into_iter().filter(|_| typing.has_lines())) {
        grid.spawn((item(send(stroke).repeating(), square()), children![icon(symbol, 21.0, INK)]));
    }
}

fn show_choices(grid: &mut ChildSpawnerCommands, typing: &Typing) {
    let chosen = typing.names().0;
    for (index, choice) in typing.choices().into_iter().enumerate().take(CHOICES) {
        let is_chosen = typing.marked.map_or(chosen.contains(choice), |marked| marked == index);
        let layout = Node { padding: UiRect::horizontal(px(8)), ..row(0.0) };
        grid.spawn((
            item(send(Stroke::Choose(choice.clone())), layout),
            Chosen(is_chosen),
            children![label(&cut(choice, 18), 16.0)],
        ));
    }
}

pub(super) fn open(mut commands: Commands, typing: Res<Typing>, editing: Res<Editing>, labels: Res<Labels>) {
    let (title, help, file) = match &typing.subject {
        Subject::Search => (word(words::SEARCH).to_owned(), word(words::SEARCH_ABOUT), None),
        Subject::Field(row) => (catalogue::as_words(&row.path.replace('.', ": ")), row.help, None),
        Subject::File(path) if level::files::has_ending(path, "yarn") => {
            (cut(path, 30), word(words::YARN_ABOUT), Some(path))
        }
        Subject::File(path) => (cut(path, 30), word(words::TOML_ABOUT), Some(path)),
    };
    let remarks: Vec<_> = editing.remarks.iter().filter(|remark| Some(&remark.about.file) == file).collect();
    let has_letters = labels.is_touch || labels.device == Device::Pad;
    let room = if !typing.has_lines() {
        3
    } else if has_letters {
        ROWS_WITH_LETTERS
    } else {
        ROWS
    };
    let layout = Node { width: px(WIDTH), ..column(6.0) };
    commands.spawn(dimmed(Screen::Typing)).with_children(|page| {
        page.spawn(card(layout, 10.0)).with_children(|card| {
            card.spawn((row(12.0), children![(heading(title), TextLayout::no_wrap()), plain(help, 16.0)]));
            let height = if typing.has_lines() { px(room as f32 * ROW_HEIGHT + 12.0) } else { auto() };
            let sheet = pill(
                Node { height, padding: UiRect::all(px(6)), overflow: Overflow::clip(), ..column(0.0) },
                Color::WHITE,
            );
            let faulty: Vec<_> = remarks.iter().filter_map(|remark| remark.about.line).collect();
            card.spawn(sheet).with_children(|sheet| show_text(sheet, &typing, room, &faulty));
            if let (Subject::Field(row), true) = (&typing.subject, typing.is_refused) {
                let wanted = match row.form {
                    Form::Whole => words::WANTS_A_WHOLE_NUMBER,
                    Form::Number => words::WANTS_A_NUMBER,
                    _ => words::WANTS_A_LIST,
                };
                card.spawn((
                    crate::theme::row(5.0),
                    children![icon(Icon::OctagonAlert, 18.0, BERRY), label(word(wanted), 16.0)],
                ));
            }
            card.spawn(Node { min_height: px(if file.is_some() { 44.0 } else { 0.0 }), ..column(0.0) }).with_children(
                |faults| {
                    for (remark, (symbol, colour)) in remarks.iter().take(2).map(|remark| (remark, symbol_of(remark))) {
                        let text = formatted(
                            formats::LABELLED,
                            &[&remark.about.line.unwrap_or(1), &requoted(&remark.about.cause)],
                        );
                        faults.spawn((
                            row(5.0),
                            children![
                                icon(symbol, 16.0, colour),
                                (plain(cut(&text, 110), 15.0), TextLayout::no_wrap())
                            ],
                        ));
                    }
                },
            );
            card.spawn(grid(RepeatedGridTrack::flex(5, 1.0), 3.0)).with_children(|grid| show_choices(grid, &typing));
            if has_letters {
                card.spawn(grid(RepeatedGridTrack::flex(18, 1.0), 3.0))
                    .with_children(|grid| show_letters(grid, &typing));
            }
            card.spawn(Node { justify_content: JustifyContent::End, ..row(8.0) }).with_children(|buttons| {
                if file.is_none() {
                    buttons.spawn((small_entry(send(Stroke::Cancel), Icon::X, words::BACK), WayOut));
                }
                buttons
                    .spawn((small_entry(send(Stroke::Done), Icon::Check, words::DONE_BUILDING), FirstFocus(0)))
                    .insert_if(WayOut, || file.is_some());
            });
        });
    });
}
