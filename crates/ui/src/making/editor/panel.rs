//! The card at the right: the fields of what is selected, the level's files and cast, or its faults.

use bevy::prelude::*;
use editor::{Action, Remark, Target, catalogue, panel::Row};
use game::names::{WordId, formats, words};
use level::fields::Form;
use lucide_icons::Icon;
use view::PlanMode;

use super::{Cards, Editing, act, palette::picture_of, typing::Typing};
use crate::{
    making::{Making, ask, cut},
    menus::{
        focus::Chosen,
        handlers::{Handler, on_pick},
        pictures::{About, label},
        widgets::item,
    },
    placing::tool_button,
    text::{formatted, phrase, word},
    theme::*,
};

pub(super) const WIDTH: f32 = 312.0;
const BUTTON: f32 = 34.0;
/// The lines that it has room for, below its heading.
const LINES: usize = 11;
/// Metres, and a factor.
pub(super) const LIFT: f32 = 0.25;
pub(super) const GROWTH: f32 = 1.25;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    Files,
    Remarks,
}

/// One line of a list.
struct Line {
    handler: Handler,
    symbol: Option<(Icon, Color)>,
    name: String,
    value: String,
    about: String,
}

impl Line {
    fn entry(handler: Handler, symbol: Icon, name: &str, about: WordId) -> Self {
        Self {
            handler,
            symbol: Some((symbol, INK)),
            name: name.into(),
            value: String::new(),
            about: word(about).into(),
        }
    }
}

fn open(list: Option<List>) -> Handler {
    on_pick(move |mut cards: ResMut<Cards>| (cards.list, cards.panel_page) = (list, 0))
}

fn select(target: Target) -> Handler {
    let select = move |mut editing: ResMut<Editing>| _ = editing.act(Action::Select(target.clone()));
    on_pick(select).and(open(None))
}

pub(super) fn symbol_of(remark: &Remark) -> (Icon, Color) {
    if remark.is_a_fault { (Icon::OctagonAlert, BERRY) } else { (Icon::TriangleAlert, GINGER.darker(0.2)) }
}

fn field_line(row: Row) -> Line {
    let name = catalogue::as_words(&row.path.replace('.', ": "));
    let (value, about) = (row.value.clone(), formatted(formats::LABELLED, &[&name, &row.help]));
    let flip = |row: Row| {
        let next = match row.value.as_str() {
            "" => "true",
            "true" => "false",
            _ => "",
        };
        on_pick(move |mut editing: ResMut<Editing>| _ = editing.set_field(&row, next))
    };
    Line {
        handler: if row.form == Form::Flag { flip(row) } else { Typing::field(row) },
        symbol: None,
        name,
        value,
        about,
    }
}

fn file_lines(editing: &Editing) -> Vec<Line> {
    let open_level = editing.project.open_level();
    let levels = editing.level_files().into_iter().filter(|path| path != open_level);
    let levels = levels.map(|path| {
        Line::entry(act(Action::OpenLevel(path.clone())).and(open(None)), Icon::Map, &path, words::OPEN_LEVEL)
    });
    let texts = [open_level.to_owned()].into_iter().chain(editing.yarn_files());
    let texts = texts.map(|path| Line::entry(Typing::file(path.clone(), 1), Icon::FileText, &path, words::OPEN_TEXT));
    let definitions = editing.definitions().into_iter().filter_map(|target| match &target {
        Target::Character(id) => Some(Line::entry(select(target.clone()), Icon::Cat, id, words::OPEN_SPEAKER)),
        Target::Item(id) => Some(Line::entry(select(target.clone()), Icon::Gift, id, words::OPEN_ITEM)),
        _ => None,
    });
    let new_level = on_pick(|mut editing: ResMut<Editing>, plan: Res<PlanMode>| {
        plan.0.iter().for_each(|camera| _ = editing.act(Action::NewLevel(camera.ground().round())));
    });
    let new = [
        (act(Action::NewSpeaker).and(open(None)), Icon::Plus, words::NEW_SPEAKER, words::NEW_SPEAKER_ABOUT),
        (act(Action::NewItem).and(open(None)), Icon::Plus, words::NEW_ITEM, words::NEW_ITEM_ABOUT),
        (new_level.and(open(None)), Icon::Plus, words::NEW_LEVEL, words::NEW_LEVEL_ABOUT),
        (ask(Making::AddFile), Icon::Upload, words::ADD_FILE, words::ADD_FILE_ABOUT),
        (ask(Making::TakePicture), Icon::Camera, words::TAKE_PICTURE, words::TAKE_PICTURE_ABOUT),
    ];
    let new = new.map(|(handler, symbol, name, about)| Line::entry(handler, symbol, word(name), about));
    texts.chain(levels).chain(definitions).chain(new).collect()
}

/// A click goes to the thing, or else to the line.
fn remark_line(remark: &Remark) -> Line {
    let look = |entry| {
        on_pick(move |editing: Res<Editing>, mut plan: ResMut<PlanMode>| {
            let thing = editing.placed.iter().find(|thing| thing.entry == entry);
            plan.0.iter_mut().zip(thing).for_each(|(camera, thing)| camera.look_at(thing.at, &editing.level));
        })
    };
    let handler = match remark.entry {
        Some(entry) => select(Target::Thing(entry)).and(look(entry)),
        None => Typing::file(remark.about.file.clone(), remark.about.line.unwrap_or(1)),
    };
    let (name, about) = (requoted(&remark.about.cause), requoted(&remark.about.to_string()));
    Line { handler, symbol: Some(symbol_of(remark)), name, value: String::new(), about }
}

fn show_tabs(row: &mut ChildSpawnerCommands, editing: &Editing, cards: &Cards) {
    let worst = editing.remarks.first().map_or((Icon::CircleCheck, SPARK.darker(0.1)), symbol_of);
    let faults = if editing.remarks.is_empty() {
        word(words::NO_FAULTS).into()
    } else {
        phrase(words::SOME_FAULTS, &[&editing.remarks.len()])
    };
    for (handler, (symbol, colour), title, is_open) in [
        (
            select(Target::Head),
            (Icon::Settings2, INK),
            word(words::LEVEL_FIELDS),
            cards.list.is_none() && editing.selected == Target::Head,
        ),
        (open(Some(List::Files)), (Icon::Folder, INK), word(words::LEVEL_FILES), cards.list == Some(List::Files)),
        (open(Some(List::Remarks)), worst, &faults, cards.list == Some(List::Remarks)),
    ] {
        let layout = Node { flex_grow: 1.0, justify_content: JustifyContent::Center, ..crate::theme::row(3.0) };
        row.spawn((item(handler, layout), Chosen(is_open), children![icon(symbol, 16.0, colour), label(title, 15.0)]));
    }
}

/// Gives how many lines' room it has taken.
fn show_selection(card: &mut ChildSpawnerCommands, editing: &Editing) -> usize {
    let thing = editing.selected_thing();
    let (title, offer) = match &editing.selected {
        Target::Head => return 0,
        Target::Character(id) | Target::Item(id) => (id.clone(), None),
        Target::Thing(_) => {
            let kind = thing.and_then(|thing| thing.kind);
            (kind.map_or_else(|| "?".into(), catalogue::title_of), kind.and_then(catalogue::of_kind))
        }
    };
    card.spawn(Node { height: px(32), ..row(4.0) }).with_children(|top| {
        offer.into_iter().for_each(|offer| picture_of(top, &offer.picture, 30.0));
        top.spawn((heading(cut(&title, 14)), TextLayout::no_wrap(), Node { flex_grow: 1.0, ..default() }));
        let mut button = |handler, symbol, name: WordId, about: WordId, is_on| {
            let layout = Node { padding: UiRect::horizontal(px(5)), ..row(3.0) };
            top.spawn((
                item(handler, layout),
                Chosen(is_on),
                About(word(about).into()),
                children![icon(symbol, 15.0, INK), label(word(name), 15.0)],
            ));
        };
        if let Some((path, line)) = editing.words_of_the_talker() {
            button(Typing::file(path, line), Icon::MessageCircle, words::WORDS, words::WORDS_ABOUT, false);
        }
        if let Some(switch) = thing.filter(|thing| thing.is_switch) {
            button(
                act(Action::ToggleGoal),
                Icon::Flag,
                words::GOAL,
                words::GOAL_ABOUT,
                editing.is_part_of_the_goal(switch),
            );
        }
    });
    card.spawn(row(3.0)).with_children(|tools| {
        let of_things = [
            (act(Action::Lift(LIFT)), Icon::ArrowUp, words::EDIT_LIFT),
            (act(Action::Lift(-LIFT)), Icon::ArrowDown, words::EDIT_SINK),
            (act(Action::Scale(GROWTH)), Icon::Maximize2, words::EDIT_GROW),
            (act(Action::Scale(1.0 / GROWTH)), Icon::Minimize2, words::EDIT_SHRINK),
            (act(Action::Copy), Icon::Copy, words::EDIT_COPY),
        ];
        let speaker = editing.text_in("who").map(Target::Character).filter(|who| editing.definitions().contains(who));
        let speaker = speaker.map(|who| (select(who), Icon::Cat, words::OPEN_SPEAKER));
        let all = of_things.into_iter().filter(|_| thing.is_some()).chain(speaker).chain([(
            act(Action::Delete),
            Icon::Trash2,
            words::EDIT_DELETE,
        )]);
        all.for_each(|(handler, symbol, about)| _ = tools.spawn(tool_button(handler, symbol, about, false, BUTTON)));
    });
    let remark =
        editing.remarks.iter().find(|remark| remark.entry.is_some() && remark.entry == thing.map(|thing| thing.entry));
    if let Some(remark) = remark {
        let ((symbol, colour), cause) = (symbol_of(remark), cut(&requoted(&remark.about.cause), 110));
        card.spawn((row(4.0), children![icon(symbol, 20.0, colour), paragraph(cause, 14.0, WIDTH - 52.0)]));
    }
    if remark.is_some() { 4 } else { 2 }
}

pub(super) fn show(card: &mut ChildSpawnerCommands, editing: &Editing, cards: &mut Cards) {
    card.spawn(row(3.0)).with_children(|row| show_tabs(row, editing, cards));
    let (lines, room): (Vec<_>, _) = match cards.list {
        Some(List::Files) => (file_lines(editing), LINES),
        Some(List::Remarks) => (editing.remarks.iter().map(remark_line).collect(), LINES),
        None => (editing.rows().into_iter().map(field_line).collect(), LINES - show_selection(card, editing)),
    };
    let room = if lines.len() <= room + 1 { room + 1 } else { room };
    let pages = lines.len().div_ceil(room).max(1);
    cards.panel_page %= pages;
    for Line { handler, symbol, name, value, about } in lines.into_iter().skip(cards.panel_page * room).take(room) {
        let layout =
            Node { height: px(28), padding: UiRect::horizontal(px(6)), overflow: Overflow::clip(), ..row(5.0) };
        card.spawn((item(handler, layout), About(about), Name::new(name.clone()))).with_children(|line| {
            symbol.into_iter().for_each(|(symbol, colour)| _ = line.spawn(icon(symbol, 15.0, colour)));
            let name = cut(&name, 33);
            line.spawn((plain(&name, 14.0), TextLayout::no_wrap(), Node { flex_grow: 1.0, ..default() }));
            line.spawn(label(&cut(&value, 32_usize.saturating_sub(name.chars().count())), 14.0));
        });
    }
    if pages > 1 {
        let turn = |by: usize| on_pick(move |mut cards: ResMut<Cards>| cards.panel_page += by);
        card.spawn((
            Node { justify_content: JustifyContent::SpaceBetween, ..row(0.0) },
            children![
                tool_button(turn(pages - 1), Icon::ChevronLeft, words::EARLIER_FIELDS, false, BUTTON),
                label(&formatted(formats::OUT_OF, &[&(cards.panel_page + 1), &pages]), 15.0),
                tool_button(turn(1), Icon::ChevronRight, words::MORE_FIELDS, false, BUTTON),
            ],
        ));
    }
}
