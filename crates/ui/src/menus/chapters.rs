//! The Chapters menu, from `content/chapters.toml`, with what has been found in each.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, Screen, names::words};
use level::{Level, content::Reloadable, props::ItemSort};
use lucide_icons::Icon;
use serde::Deserialize;
use sim::Choice;

use super::{
    focus::FirstFocus,
    handlers::{Handler, choose, on_pick, open_page},
    pictures::{picture, prop},
    widgets::{back, entry, item, page},
};
use crate::{text::word, theme::*};

/// The chapter that opens the page of fields.
pub(crate) const YARD: &str = "farm";
/// It cannot be played afresh.
const VALLEY: &str = "valley";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Asked>();
    app.add_systems(OnEnter(Screen::Chapters), open).add_systems(OnEnter(Screen::Chapter), ask_how);
}

/// The chapter that the player is being asked about.
#[derive(Resource, Default)]
struct Asked(String);

fn ask_how(mut commands: Commands, asked: Res<Asked>) {
    let choices = children![
        paragraph(level::fill(word(words::CHAPTER_QUESTION), &[("place", &title_of(&asked.0))]), 19.0, 420.0),
        (entry(choose(Choice::Resume(asked.0.clone())), Icon::Play, words::RESUME_CHAPTER), FirstFocus(0)),
        entry(go_to(&asked.0), Icon::RotateCcw, words::CHAPTER_AFRESH),
        back(),
    ];
    commands.spawn(page(Screen::Chapter, words::CHAPTER, choices));
}

/// What picking a chapter does.
fn handler_for(chapter: &str, game: &Game) -> Handler {
    match Level::of_chapter(chapter) {
        (YARD, _) => open_page(Screen::Farm),
        (level, None) if level != VALLEY && game.sim().visit_to(level).is_some() => {
            let level = level.to_owned();
            on_pick(move |mut asked: ResMut<Asked>| asked.0.clone_from(&level)).and(open_page(Screen::Chapter))
        }
        _ => go_to(chapter),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contents {
    chapters: Vec<Chapter>,
    pub fields: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chapter {
    pub level: String,
    pub title: String,
    pub blurb: String,
    /// A prop.
    pub picture: String,
}

impl Contents {
    pub fn all(&self) -> impl Iterator<Item = &Chapter> {
        self.chapters.iter().chain(&self.fields)
    }
}

pub(crate) fn go_to(level: &str) -> Handler {
    choose(Choice::Chapter(level.to_owned()))
}

pub(crate) static CONTENTS: Reloadable<Contents> = Reloadable::new(|| level::content::parse("chapters.toml"));

pub(crate) fn title_of(level: &str) -> &str {
    CONTENTS.all().find(|chapter| chapter.level == level).map_or(level, |chapter| &chapter.title)
}

fn open(mut commands: Commands, game: Res<Game>) {
    let owned = &game.sim().progress().items;
    let row_of = |(index, chapter): (usize, &Chapter)| {
        let [keepsakes, coils] = match Level::of_chapter(&chapter.level) {
            (level, None) => Level::items_of_built_in(level, [ItemSort::Keepsake, ItemSort::Coil]),
            (_, Some(_)) => default(),
        };
        let finds = [(keepsakes, Icon::Sparkles, BERRY), (coils, Icon::BatteryCharging, SPARK)];
        let finds = finds.into_iter().flat_map(|(items, symbol, colour)| {
            let mark = move |item| {
                if owned.contains(&item) {
                    icon(symbol, 23.0, colour.darker(0.08))
                } else {
                    icon(Icon::CircleDashed, 23.0, INK.with_alpha(0.35))
                }
            };
            items.into_iter().map(mark)
        });
        let words = children![bold(&chapter.title, 22.0, INK), plain(&chapter.blurb, 17.0)];
        let parts = children![
            picture(prop(&chapter.picture), 74.0),
            (Node { width: px(305), ..column(0.0) }, words),
            (row(4.0), Children::spawn(SpawnIter(finds.collect::<Vec<_>>().into_iter()))),
        ];
        (
            item(handler_for(&chapter.level, &game), Node { padding: UiRect::horizontal(px(8)), ..row(8.0) }),
            FirstFocus(index),
            parts,
        )
    };
    let rows: Vec<_> = CONTENTS.chapters.iter().enumerate().map(row_of).collect();
    let list = (grid(RepeatedGridTrack::auto(2), 8.0), Children::spawn(SpawnIter(rows.into_iter())));
    commands.spawn(page(
        Screen::Chapters,
        words::CHAPTERS,
        children![list, plain(word(words::CHAPTERS_NOTE), 17.0), back()],
    ));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_level_is_a_chapter_and_every_picture_and_icon_exists() {
        let mut listed: Vec<_> = CONTENTS.all().map(|it| Level::of_chapter(&it.level).0).collect();
        listed.sort();
        listed.dedup();
        assert_eq!(listed, Level::built_in_names());
        CONTENTS.all().for_each(|it| assert!(level::props::all().contains_key(&it.picture), "{}", it.picture));
        let icons = view::REACTIONS.effects.values().map(|it| &it.icon);
        icons.for_each(|name| assert!(Icon::try_from(name.as_str()).is_ok(), "{name}"));
    }
}
