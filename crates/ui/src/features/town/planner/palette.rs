//! The cards round the edge of the screen: the store at the top, the tools at the right and the pieces at the bottom.

use bevy::prelude::*;
use game::{
    Game, Screen,
    names::{WordId, words},
};
use level::town::{self, Group, PieceKind};
use lucide_icons::Icon;
use sim::{Order, town::TownMenu};
use strum::VariantArray;

use super::{
    Palette, Tool,
    hand::Hand,
    status::{Offered, StatusLine, Stock},
};
use crate::{
    features::town::{Hall, order},
    menus::{
        focus::WayOut,
        handlers::{Handler, Turn, on_pick, on_turn, open_page, resume},
        pictures::{About, picture_or_shadow, prop, tile},
        pointer::Surface,
        widgets::{Page, item, small_entry, tabs},
    },
    placing::{Ground, camera_tools, confirm, tool_button},
    text::{TEXT, word},
    theme::*,
};

/// How many pieces the row has room for.
const A_PAGE: usize = 12;
const TILE: f32 = 70.0;

fn take_up(tool: Tool) -> Handler {
    on_pick(move |mut palette: ResMut<Palette>, mut hand: ResMut<Hand>| {
        hand.let_go();
        palette.tool = tool;
    })
}

/// Lets go of a line or a moved piece, or else of the tool, or else of the whole screen.
fn step_back() -> Handler {
    on_pick(|mut palette: ResMut<Palette>, mut hand: ResMut<Hand>, mut next: ResMut<NextState<Screen>>| {
        if hand.let_go() {
            return;
        }
        if palette.tool == Tool::Move { next.set(Screen::Playing) } else { palette.tool = Tool::Move }
    })
}

fn next_dye() -> Handler {
    on_pick(|game: Res<Game>, mut palette: ResMut<Palette>| {
        let known = town::dyes().keys().filter(|dye| game.sim().town().has_dye(dye)).cloned().map(Some);
        palette.dye = Turn { step: None }.among(&palette.dye, &[None].into_iter().chain(known).collect::<Vec<_>>());
        if !matches!(palette.tool, Tool::Place(_)) {
            palette.tool = Tool::Dye;
        }
    })
}

fn button(handler: Handler, symbol: Icon, about: WordId, is_on: bool) -> impl Bundle + use<> {
    tool_button(handler, symbol, about, is_on, 54.0)
}

fn list_tools(tools: &mut ChildSpawnerCommands, palette: &Palette) {
    let turn_piece = |notches: f32| on_pick(move |mut hand: ResMut<Hand>| hand.turn(notches)).repeating();
    let tool = |tool, symbol, about| button(take_up(tool), symbol, about, palette.tool == tool);
    tools.spawn(tool(Tool::Move, Icon::Hand, words::TOOL_MOVE));
    tools.spawn(tool(Tool::TakeBack, Icon::PackageMinus, words::TOOL_TAKE_BACK));
    tools.spawn(tool(Tool::Dye, Icon::Paintbrush, words::TOOL_DYE));
    let dye = palette.dye.as_ref().and_then(|dye| town::dyes().get(dye));
    let swatch = icon_on(dye.map_or(CREAM, |dye| paint(dye.colour)), Icon::Droplet, 20.0, 7.0);
    let layout = Node { justify_content: JustifyContent::Center, align_items: AlignItems::Center, ..sized(54.0, 50.0) };
    let about = About(dye.map_or(word(words::NO_DYE), |dye| &dye.title).into());
    tools.spawn((item(next_dye(), layout), about, children![swatch]));
    tools.spawn(button(turn_piece(3.0), Icon::RotateCcw, words::TOOL_TURN, false));
    tools.spawn(button(turn_piece(-3.0), Icon::RotateCw, words::TOOL_TURN, false));
    tools.spawn(button(order(Order::Undo), Icon::Undo2, words::UNDO, false));
    tools.spawn(button(order(Order::Redo), Icon::Redo2, words::REDO, false));
    camera_tools()
        .into_iter()
        .for_each(|(handler, symbol, about)| _ = tools.spawn(button(handler, symbol, about, false)));
    let toggle = on_pick(|mut palette: ResMut<Palette>| palette.shows_power ^= true);
    tools.spawn(button(toggle, Icon::Zap, words::TOOL_POWER, palette.shows_power));

    tools.spawn(button(confirm(), Icon::Check, words::TOOL_CONFIRM, false));
    tools.spawn((button(step_back(), Icon::X, words::TOOL_CANCEL, false), WayOut));
}

fn list_pieces(card: &mut ChildSpawnerCommands, palette: &Palette, game: &Game) {
    let (town, open) = (game.sim().town(), palette.group as usize);
    let turn_tab = on_turn(move |In(turn): In<Turn>, mut palette: ResMut<Palette>| {
        (palette.group, palette.page) = (Group::VARIANTS[turn.round(open, Group::VARIANTS.len())], 0);
    });
    card.spawn(tabs(turn_tab, Group::VARIANTS.iter().map(|group| TEXT.piece_groups[group].as_str()), open));

    // Those that come by the next tier show as shadows, and later ones not at all.
    let kinds =
        town::piece_types().values().filter(|it| it.group == palette.group && it.residents <= town.next_tier_at());
    let mut kinds: Vec<_> = kinds.map(PieceKind).map(|it| (it, town.can_build(it, game.sim().progress()))).collect();
    kinds.sort_by_key(|(kind, is_open)| (!is_open, kind.residents, kind.cost.values().sum::<u32>()));
    let pages = kinds.len().div_ceil(A_PAGE);
    card.spawn(row(5.0)).with_children(|row| {
        for &(kind, is_open) in kinds.iter().skip(palette.page * A_PAGE).take(A_PAGE) {
            let picture = picture_or_shadow(prop(&kind.prop().name), TILE, is_open);
            row.spawn((
                tile(take_up(Tool::Place(kind)), palette.tool == Tool::Place(kind)),
                Offered(kind),
                Name::new(kind.title.clone()),
                children![picture],
            ));
        }
        if pages > 1 {
            let turn = on_pick(move |mut palette: ResMut<Palette>| palette.page = (palette.page + 1) % pages);
            row.spawn(button(turn, Icon::ChevronsRight, words::MORE_PIECES, false));
        }
    });
}

pub(super) fn open(mut commands: Commands, game: Res<Game>, palette: Res<Palette>) {
    let layout = Node { row_gap: px(6), ..overlay(AlignItems::Stretch, JustifyContent::Start, 10.0) };
    commands.spawn((Page, DespawnOnExit(Screen::Building), layout)).with_children(|page| {
        page.spawn(Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) }).with_children(|top| {
            top.spawn((Stock::default(), card(row(12.0), 6.0)));
            let first_tab = on_pick(|mut hall: ResMut<Hall>| *hall = Hall::at(TownMenu::Hall));
            let hall = small_entry(first_tab.and(open_page(Screen::Town)), Icon::Blocks, words::TOWN);
            top.spawn((card(row(6.0), 4.0), children![hall, small_entry(resume(), Icon::Cat, words::DONE_BUILDING)]));
        });
        page.spawn(Node { flex_grow: 1.0, align_items: AlignItems::Stretch, ..row(0.0) }).with_children(|middle| {
            middle.spawn((Ground, Surface::default(), Node { flex_grow: 1.0, ..default() }));
            let tools = Node { align_self: AlignSelf::Center, ..grid(RepeatedGridTrack::auto(2), 4.0) };
            middle.spawn(card(tools, 5.0)).with_children(|tools| list_tools(tools, &palette));
        });
        let bottom = Node { align_self: AlignSelf::Center, width: px(1060), ..column(4.0) };
        page.spawn(card(bottom, 7.0)).with_children(|card| {
            card.spawn((
                StatusLine::default(),
                Node { height: px(54), justify_content: JustifyContent::Center, ..column(1.0) },
            ));
            list_pieces(card, &palette, &game);
        });
    });
}
