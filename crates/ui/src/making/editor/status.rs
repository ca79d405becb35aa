//! One line on whatever is pointed at, or else on how the tool is used.

use bevy::prelude::*;
use editor::{Brush, Tool, catalogue};
use game::{
    controls::{CONTROLS, Device},
    names::{WordId, words},
};
use level::KindName;
use lucide_icons::Icon;

use super::{Editing, panel::symbol_of};
use crate::{
    Labels,
    hud::spell_out,
    making::cut,
    menus::{
        focus::Focus,
        pictures::{About, label},
    },
    text::word,
    theme::*,
};

#[derive(Component)]
pub(super) struct SavedLine;

/// It holds what it was last built from.
#[derive(Component, Default)]
pub(super) struct StatusLine(Option<Status>);

#[derive(Clone, PartialEq)]
enum Status {
    About(String),
    Remark(char, Color, String),
    Help(String, &'static str),
}

fn help(editing: &Editing, is_touch: bool) -> WordId {
    match (&editing.tool, editing.is_holding()) {
        (Tool::Shape(Brush::Path | Brush::Stream), _) => words::EDIT_HELP_LINE,
        (Tool::Wire, _) => words::EDIT_HELP_WIRE,
        (_, true) => words::EDIT_HELP_HOLDING,
        (Tool::Place(_), _) if is_touch => words::HELP_TAP,
        (Tool::Place(_), _) => words::HELP_PLACE,
        (Tool::Draw(_), _) => words::EDIT_HELP_DRAW,
        (Tool::Shape(_), _) => words::EDIT_HELP_SHAPE,
        (Tool::Select, _) if editing.selected_thing().is_some() => words::EDIT_HELP_SELECTED,
        (Tool::Select, _) if is_touch => words::EDIT_HELP_TOUCH,
        (Tool::Select, _) => words::EDIT_HELP_SELECT,
    }
}

pub(super) fn refresh(
    mut commands: Commands,
    (editing, labels, focus): (Res<Editing>, Res<Labels>, Res<Focus>),
    items: Query<(&About, &Interaction)>,
    line: Single<(Entity, &mut StatusLine)>,
    mut saved: Single<&mut Text, With<SavedLine>>,
) {
    write(&mut saved, word(if editing.is_unsaved { words::LEVEL_UNSAVED } else { words::LEVEL_SAVED }));
    let is_browsing =
        |(_, interaction): &(_, &Interaction)| labels.device == Device::Pad || **interaction != Interaction::None;
    let browsed = focus.0.and_then(|item| items.get(item).ok()).filter(is_browsing);
    let hovered = editing.hovered().filter(|_| matches!(editing.tool, Tool::Select | Tool::Wire));
    let remark = hovered.and_then(|thing| editing.remarks.iter().find(|remark| remark.entry == Some(thing.entry)));
    let status = match (browsed, remark.map(|remark| (symbol_of(remark), remark))) {
        (Some((About(about), _)), _) => Status::About(about.clone()),
        (_, Some(((symbol, colour), remark))) => {
            Status::Remark(symbol.unicode(), colour, requoted(&remark.about.cause))
        }
        _ => {
            let title = match &editing.tool {
                Tool::Place(offer) => offer.title.clone(),
                _ => catalogue::as_words(hovered.and_then(|thing| thing.kind).map_or("", KindName::as_str)),
            };
            Status::Help(title, word(help(&editing, labels.is_touch)))
        }
    };
    let (entity, mut shown) = line.into_inner();
    if shown.0.replace(status.clone()) == Some(status.clone()) && !labels.is_changed() {
        return;
    }
    let words = |text: &str| (plain(cut(text, 130), 16.0), TextLayout::no_wrap());
    commands.entity(entity).despawn_children().with_children(|line| match status {
        Status::About(about) => _ = line.spawn((row(6.0), children![icon(Icon::Info, 16.0, WINE), words(&about)])),
        Status::Remark(symbol, colour, cause) => {
            _ = line.spawn((row(6.0), children![glyph_of(symbol, 18.0, colour), words(&cause)]))
        }
        Status::Help(title, help) => {
            spell_out(line.spawn(row(6.0)), help, &labels, 15.0);
            line.spawn(Node { flex_grow: 1.0, ..default() });
            line.spawn((bold(cut(&title, 20), 17.0, WINE), TextLayout::no_wrap()));
            if !labels.is_touch && labels.device == Device::Keyboard {
                line.spawn(key_cap(labels.first(&CONTROLS.try_level, Device::Keyboard)));
                line.spawn(label(word(words::TRY_FROM_HERE), 15.0));
            }
        }
    });
}
