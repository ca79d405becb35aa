//! The packs that the player has, each with its picture, its author and their best time.

use bevy::prelude::*;
use game::{Screen, names::words};
use lucide_icons::Icon;

use super::{Making, ask, cut};
use crate::{
    Request,
    features::clock,
    menus::{
        MenuSystems,
        focus::{FirstFocus, WayOut},
        handlers::{ScreenHistory, go_back, on_pick, open_page},
        pages::{Question, ask_first},
        pictures::{About, about_line, label, picture, prop},
        widgets::{clear_page, is_stale, item, page, small_entry},
    },
    placing::tool_button,
    text::{phrase, word},
    theme::*,
};

const COLUMNS: u16 = 3;
const A_PAGE: usize = 6;
const PICTURE: Vec2 = vec2(272.0, 153.0);

pub(super) fn plugin(app: &mut App) {
    let rebuild = (clear_page, open).chain().run_if(is_stale::<Workshop>(Screen::Workshop));
    app.add_systems(OnEnter(Screen::Workshop), |mut history: ResMut<ScreenHistory>| history.begin_at_the_title());
    app.init_resource::<Workshop>().add_systems(Update, rebuild.in_set(MenuSystems));
}

/// The program lists them: the player's own with the newest first, and then the game's.
#[derive(Resource, Default)]
pub struct Workshop {
    pub packs: Vec<PackCard>,
    pub page: usize,
}

#[derive(Clone, Default)]
pub struct PackCard {
    pub title: String,
    pub author: Option<String>,
    /// For one that cannot be read, why.
    pub about: String,
    pub picture: Option<Handle<Image>>,
    /// In ticks.
    pub best: Option<u64>,
    pub is_built_in: bool,
}

fn show_pack(cell: &mut ChildSpawnerCommands, pack: &PackCard, index: usize) {
    let title = cut(&pack.title, 24);
    let layout = Node { padding: UiRect::all(px(4)), ..column(1.0) };
    cell.spawn((item(ask(Making::Play(index)), layout), FirstFocus(index), About(cut(&requoted(&pack.about), 200))))
        .with_children(|tile| {
            let frame = Node {
                border_radius: BorderRadius::all(px(10)),
                justify_content: JustifyContent::Center,
                align_items: AlignItems::Center,
                ..sized(PICTURE.x, PICTURE.y)
            };
            match &pack.picture {
                Some(image) => tile.spawn((frame, ImageNode::new(image.clone()).with_mode(NodeImageMode::Stretch))),
                None => tile.spawn((frame, BackgroundColor(SKY), children![picture(prop("box"), 130.0)])),
            };
            let time = pack.best.map_or_else(|| word(words::NOT_YET_WON).to_owned(), clock);
            let best = (row(3.0), children![icon(Icon::Timer, 15.0, WINE), label(&time, 15.0)]);
            let author =
                pack.author.as_ref().map(|author| phrase(words::BY_AUTHOR, &[&cut(author, 18)])).unwrap_or_default();
            let spread = Node {
                justify_content: JustifyContent::SpaceBetween,
                width: px(PICTURE.x),
                overflow: Overflow::clip(),
                ..row(4.0)
            };
            tile.spawn((spread.clone(), children![label(&title, 20.0)]));
            tile.spawn((spread, children![(plain(author, 15.0), TextLayout::no_wrap()), best]));
        });
    cell.spawn(column(3.0)).with_children(|tools| {
        tools.spawn(tool_button(ask(Making::Remix(index)), Icon::PencilRuler, words::REMIX_PACK, false, 40.0));
        tools.spawn(tool_button(ask(Making::Share(index)), Icon::Download, words::SHARE_PACK, false, 40.0));
        if !pack.is_built_in {
            let yes = Some((words::DELETE, Request::Making(Making::Remove(index))));
            let remove = ask_first(Question { text: phrase(words::REMOVE_PACK, &[&title]), yes });
            tools.spawn(tool_button(remove, Icon::Trash2, words::DELETE, false, 40.0));
        }
    });
}

fn open(mut commands: Commands, workshop: Res<Workshop>) {
    let pages = workshop.packs.len().div_ceil(A_PAGE).max(1);
    let mut body = commands.spawn(column(5.0));
    body.with_children(|body| {
        body.spawn(grid(RepeatedGridTrack::auto(COLUMNS), 7.0)).with_children(|grid| {
            for (index, pack) in workshop.packs.iter().enumerate().skip(workshop.page % pages * A_PAGE).take(A_PAGE) {
                grid.spawn(Node { align_items: AlignItems::Start, ..row(3.0) })
                    .with_children(|cell| show_pack(cell, pack, index));
            }
        });
        body.spawn(about_line(16.0, 2));
        body.spawn(Node { justify_content: JustifyContent::Center, ..row(8.0) }).with_children(|tools| {
            tools.spawn((
                small_entry(ask(Making::AddPack), Icon::Upload, words::ADD_PACK),
                About(word(words::ADD_PACK_ABOUT).into()),
            ));
            tools.spawn(small_entry(open_page(Screen::Projects), Icon::PencilRuler, words::MAKE_A_LEVEL));
            if pages > 1 {
                tools.spawn(small_entry(
                    on_pick(|mut workshop: ResMut<Workshop>| workshop.page += 1),
                    Icon::ChevronsRight,
                    words::MORE_LEVELS,
                ));
            }
            tools.spawn((small_entry(go_back(), Icon::ArrowLeft, words::BACK), WayOut));
        });
    });
    let body = body.id();
    commands.spawn(page(Screen::Workshop, words::WORKSHOP, Children::spawn(WithOneRelated(body))));
}
