//! The cards round the edge of the screen: the tools at the left, the panel at the right and the palette at the bottom.

use bevy::prelude::*;
use editor::{Action, Brush, Tool};
use game::{
    Screen,
    names::{formats, words},
};
use level::KindName;
use lucide_icons::Icon;

use super::{
    Cards, Editing, act,
    marks::Tags,
    palette, panel,
    status::{SavedLine, StatusLine},
    take_up,
};
use crate::{
    making::{Making, ask, cut},
    menus::{
        focus::WayOut,
        handlers::on_pick,
        pictures::{About, label},
        pointer::Surface,
        widgets::{Page, small_entry},
    },
    placing::{Ground, NOTCH, camera_tools, confirm, tool_button},
    text::{formatted, word},
    theme::*,
};

const BUTTON: f32 = 44.0;

fn list_tools(grid: &mut ChildSpawnerCommands, in_hand: &Tool) {
    for (tool, symbol, about) in [
        (Tool::Select, Icon::MousePointer2, words::EDIT_SELECT),
        (Tool::Wire, Icon::Cable, words::EDIT_WIRE),
        (Tool::Draw(KindName::Room), Icon::House, words::EDIT_ROOM),
        (Tool::Draw(KindName::Block), Icon::Box, words::EDIT_BLOCK),
        (Tool::Shape(Brush::Raise), Icon::Mountain, words::EDIT_RAISE),
        (Tool::Shape(Brush::Lower), Icon::Shovel, words::EDIT_LOWER),
        (Tool::Shape(Brush::Flatten), Icon::FoldVertical, words::EDIT_FLATTEN),
        (Tool::Shape(Brush::Path), Icon::Route, words::EDIT_PATH),
        (Tool::Shape(Brush::Stream), Icon::Waves, words::EDIT_STREAM),
    ] {
        grid.spawn(tool_button(take_up(tool.clone()), symbol, about, tool == *in_hand, BUTTON));
    }
    let [closer, further, round] = camera_tools();
    for (handler, symbol, about) in [
        round,
        closer,
        further,
        (act(Action::Turn(3.0 * NOTCH)), Icon::RotateCcw, words::EDIT_TURN),
        (act(Action::Turn(-3.0 * NOTCH)), Icon::RotateCw, words::EDIT_TURN),
        (act(Action::Undo), Icon::Undo2, words::UNDO),
        (act(Action::Redo), Icon::Redo2, words::REDO),
        (confirm(), Icon::Check, words::TOOL_CONFIRM),
    ] {
        grid.spawn(tool_button(handler, symbol, about, false, BUTTON));
    }
    let step_back = on_pick(|mut editing: ResMut<Editing>| editing.step_back());
    grid.spawn((tool_button(step_back, Icon::X, words::TOOL_CANCEL, false, BUTTON), WayOut));
}

fn top_bar(top: &mut ChildSpawnerCommands, editing: &Editing) {
    let name = cut(editing.level.name.as_deref().unwrap_or(editing.project.open_level()), 28);
    top.spawn((
        card(row(10.0), 6.0),
        children![label(&name, 20.0), (SavedLine, plain("", 15.0), TextLayout::no_wrap())],
    ));
    let buttons = [
        (Making::Try(None), Icon::Play, words::TRY_LEVEL, words::TRY_LEVEL_ABOUT),
        (Making::Export, Icon::Package, words::EXPORT_PACK, words::EXPORT_PACK_ABOUT),
        (Making::CloseEditor, Icon::LogOut, words::DONE_BUILDING, words::CLOSE_EDITOR_ABOUT),
    ];
    top.spawn(card(row(6.0), 4.0)).with_children(|card| {
        for (making, symbol, label, about) in buttons {
            card.spawn((small_entry(ask(making), symbol, label), About(word(about).into())));
        }
    });
}

pub(super) fn open(mut commands: Commands, editing: Res<Editing>, mut cards: ResMut<Cards>) {
    if editing.is_posing {
        return;
    }
    let cards = cards.bypass_change_detection();
    let layout = Node { row_gap: px(5), ..overlay(AlignItems::Stretch, JustifyContent::Start, 8.0) };
    commands.spawn((Page, DespawnOnExit(Screen::LevelEditor), layout)).with_children(|page| {
        page.spawn((
            Tags::default(),
            floating(Node { left: px(0), top: px(0), width: percent(100), height: percent(100), ..default() }),
        ));
        page.spawn(Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) })
            .with_children(|top| top_bar(top, &editing));
        page.spawn(Node { flex_grow: 1.0, min_height: px(0), align_items: AlignItems::Stretch, ..row(0.0) })
            .with_children(|middle| {
                let tools = Node { align_self: AlignSelf::Start, ..grid(RepeatedGridTrack::auto(2), 3.0) };
                middle.spawn(card(tools, 4.0)).with_children(|tools| list_tools(tools, &editing.tool));
                let mut ground = middle.spawn((
                    Ground,
                    Surface::default(),
                    Node { flex_grow: 1.0, justify_content: JustifyContent::Center, ..default() },
                ));
                if let Some((number, count, text)) = editing.tutorial.and_then(|tutorial| tutorial.step()) {
                    let step =
                        (bold(formatted(formats::OUT_OF, &[&number, &count]), 19.0, WINE), TextLayout::no_wrap());
                    let note = card(Node { align_self: AlignSelf::Start, ..row(10.0) }, 6.0);
                    ground.with_child((note, children![step, paragraph(text.to_owned(), 17.0, 480.0)]));
                }
                let side =
                    Node { align_self: AlignSelf::Start, width: px(panel::WIDTH), flex_shrink: 0.0, ..column(3.0) };
                middle.spawn(card(side, 6.0)).with_children(|card| panel::show(card, &editing, cards));
            });
        page.spawn(card(Node { align_self: AlignSelf::Center, width: px(1080), ..column(3.0) }, 5.0)).with_children(
            |card| {
                card.spawn((StatusLine::default(), Node { height: px(28), overflow: Overflow::clip(), ..row(8.0) }));
                palette::show(card, &editing, cards);
            },
        );
    });
}
