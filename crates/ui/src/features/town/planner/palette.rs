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
        focus::{Chosen, WayOut},
        handlers::{Handler, Turn, on_pick, on_turn, open_page, resume},
        pictures::{About, label, picture_or_shadow, prop, tile},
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

/// A tool, with a word under its symbol. `about` is what the status line says of it.
fn captioned<S: Bundle>(handler: Handler, symbol: S, caption: WordId, about: &str) -> impl Bundle + use<S> {
    let layout = Node { width: px(72), height: px(54), ..centred(0.0) };
    (item(handler, layout), About(about.into()), children![symbol, label(word(caption), 14.0)])
}

fn button(handler: Handler, symbol: Icon, caption: WordId, about: WordId) -> impl Bundle + use<> {
    captioned(handler, icon(symbol, 23.0, INK), caption, word(about))
}

fn list_tools(tools: &mut ChildSpawnerCommands, palette: &Palette) {
    let turn_piece = |notches: f32| on_pick(move |mut hand: ResMut<Hand>| hand.turn(notches)).repeating();
    let tool =
        |tool, symbol, caption, about| (button(take_up(tool), symbol, caption, about), Chosen(palette.tool == tool));
    tools.spawn(tool(Tool::Move, Icon::Hand, words::CAPTION_MOVE, words::TOOL_MOVE));
    tools.spawn(tool(Tool::TakeBack, Icon::PackageMinus, words::CAPTION_TAKE_BACK, words::TOOL_TAKE_BACK));
    tools.spawn(tool(Tool::Dye, Icon::Paintbrush, words::CAPTION_DYE, words::TOOL_DYE));
    let dye = palette.dye.as_ref().and_then(|dye| town::dyes().get(dye));
    let swatch = icon_on(dye.map_or(CREAM, |dye| paint(dye.colour)), Icon::Droplet, 17.0, 3.0);
    let about = dye.map_or(word(words::NO_DYE), |dye| &dye.title);
    tools.spawn(captioned(next_dye(), swatch, words::CAPTION_COLOUR, about));
    tools.spawn(button(turn_piece(3.0), Icon::RotateCcw, words::CAPTION_TURN, words::TOOL_TURN));
    tools.spawn(button(turn_piece(-3.0), Icon::RotateCw, words::CAPTION_TURN, words::TOOL_TURN));
    tools.spawn(button(order(Order::Undo), Icon::Undo2, words::UNDO, words::UNDO));
    tools.spawn(button(order(Order::Redo), Icon::Redo2, words::REDO, words::REDO));
    let captions = [words::ZOOM_IN, words::ZOOM_OUT, words::CAPTION_ORBIT];
    for ((handler, symbol, about), caption) in camera_tools().into_iter().zip(captions) {
        tools.spawn(button(handler, symbol, caption, about));
    }
    let toggle = on_pick(|mut palette: ResMut<Palette>| palette.shows_power ^= true);
    tools.spawn((button(toggle, Icon::Zap, words::CAPTION_POWER, words::TOOL_POWER), Chosen(palette.shows_power)));

    tools.spawn(button(confirm(), Icon::Check, words::CAPTION_CONFIRM, words::TOOL_CONFIRM));
    tools.spawn((button(step_back(), Icon::X, words::TOOL_CANCEL, words::TOOL_CANCEL), WayOut));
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
            row.spawn(tool_button(turn, Icon::ChevronsRight, words::MORE_PIECES, false, 54.0));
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
