//! The page from which the editor is opened: the tutorial, the levels to begin from, and the player's own.

use std::path::PathBuf;

use bevy::prelude::*;
use editor::catalogue;
use game::{Screen, names::words};
use lucide_icons::Icon;

use super::{Making, ask, cut};
use crate::{
    Request,
    menus::{
        MenuSystems,
        chapters::CONTENTS,
        focus::FirstFocus,
        handlers::on_pick,
        pages::{Question, ask_first},
        pictures::{About, about_line, label, picture, prop},
        widgets::{back, clear_page, is_stale, item, page, small_entry},
    },
    placing::tool_button,
    text::{phrase, word},
    theme::*,
};

const A_PAGE: usize = 6;

pub(super) fn plugin(app: &mut App) {
    let rebuild = (clear_page, open).chain().run_if(is_stale::<Projects>(Screen::Projects));
    app.init_resource::<Projects>().add_systems(Update, rebuild.in_set(MenuSystems));
}

/// The program lists them, with the last that was changed first.
#[derive(Resource, Default)]
pub struct Projects {
    pub all: Vec<ProjectCard>,
    page: usize,
}

pub struct ProjectCard {
    pub folder: PathBuf,
    pub title: String,
}

fn begin(from: String, is_the_tutorial: bool) -> crate::menus::handlers::Handler {
    ask(Making::Begin { from, is_the_tutorial })
}

fn list_templates(row: &mut ChildSpawnerCommands) {
    let tile = |row: &mut ChildSpawnerCommands, handler, title: &str, about: &str, model: &str, rank| {
        let layout = Node { width: px(160), padding: UiRect::vertical(px(3)), ..centred(0.0) };
        row.spawn((
            item(handler, layout),
            FirstFocus(rank),
            About(about.into()),
            children![picture(prop(model), 84.0), label(title, 19.0)],
        ));
    };
    let templates = catalogue::templates();
    for first in templates.iter().take(1) {
        tile(
            row,
            begin(first.path.clone(), true),
            word(words::TUTORIAL),
            word(words::TUTORIAL_ABOUT),
            "mortarboard",
            1,
        );
    }
    templates.iter().for_each(|it| tile(row, begin(it.path.clone(), false), &it.title, &it.about, &it.picture, 2));
}

fn list_built_in(grid: &mut ChildSpawnerCommands) {
    for chapter in CONTENTS.all().filter(|chapter| !chapter.level.contains('/')) {
        let layout = Node { padding: UiRect::horizontal(px(4)), ..row(2.0) };
        let parts = children![picture(prop(&chapter.picture), 32.0), label(&chapter.title, 15.0)];
        grid.spawn((
            item(begin(format!("levels/{}.toml", chapter.level), false), layout),
            About(chapter.blurb.clone()),
            parts,
        ));
    }
}

fn list_own(grid: &mut ChildSpawnerCommands, projects: &Projects) {
    let pages = projects.all.len().div_ceil(A_PAGE);
    for (index, project) in projects.all.iter().skip(projects.page % pages * A_PAGE).take(A_PAGE).enumerate() {
        let (title, folder) = (cut(&project.title, 18), &project.folder);
        let yes = Some((words::DELETE, Request::Making(Making::Discard(folder.clone()))));
        let discard = ask_first(Question { text: phrase(words::DISCARD_LEVEL, &[&title]), yes });
        let layout = Node { flex_grow: 1.0, height: px(36), padding: UiRect::horizontal(px(8)), ..row(6.0) };
        let about = About(folder.display().to_string());
        let edit = (
            item(ask(Making::Edit(folder.clone())), layout),
            FirstFocus(if index == 0 { 0 } else { 3 }),
            about,
            children![icon(Icon::PencilRuler, 18.0, INK), label(&title, 17.0)],
        );
        grid.spawn((row(3.0), children![edit, tool_button(discard, Icon::Trash2, words::DELETE, false, 40.0)]));
    }
    if pages > 1 {
        grid.spawn(small_entry(
            on_pick(|mut projects: ResMut<Projects>| projects.page += 1),
            Icon::ChevronsRight,
            words::MORE_LEVELS,
        ));
    }
}

fn open(mut commands: Commands, projects: Res<Projects>) {
    let mut body = commands.spawn(column(5.0));
    body.with_children(|body| {
        if !projects.all.is_empty() {
            body.spawn(heading(word(words::YOUR_LEVELS)));
            body.spawn(grid(RepeatedGridTrack::flex(3, 1.0), 5.0)).with_children(|grid| list_own(grid, &projects));
        }
        body.spawn(heading(word(words::BEGIN_FROM)));
        body.spawn(row(6.0)).with_children(list_templates);
        body.spawn(heading(word(words::COPY_A_LEVEL)));
        body.spawn(grid(RepeatedGridTrack::auto(5), 4.0)).with_children(list_built_in);
        body.spawn(about_line(16.0, 1));
        body.spawn(back());
    });
    let body = body.id();
    commands.spawn(page(Screen::Projects, words::MAKE_A_LEVEL, Children::spawn(WithOneRelated(body))));
}
