//! The Chapters menu, from `content/chapters.toml`, with what has been found in each.

use std::sync::LazyLock;

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use level::{Level, props::ItemSort};
use lucide_icons::Icon;
use serde::Deserialize;
use sim::Choice;
use view::Game;

use super::{
    Action, farm,
    focus::FirstFocus,
    widgets::{back, item, page, wide},
};
use crate::{Screen, text::word, theme::*};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Chapters), open);
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contents {
    chapters: Vec<Chapter>,
    pub fields: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Chapter {
    pub level: String,
    pub title: String,
    pub blurb: String,
    pub icon: String,
}

impl Contents {
    fn all(&self) -> impl Iterator<Item = &Chapter> {
        self.chapters.iter().chain(&self.fields)
    }
}

pub(super) fn go_to(level: &str) -> Action {
    Action::choose(Choice::Chapter(level.to_owned()))
}

pub(super) static CONTENTS: LazyLock<Contents> = LazyLock::new(|| level::content::parse("chapters.toml"));

pub(super) fn title_of(level: &str) -> &str {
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
            icon(icon_named(&chapter.icon), 34.0, INK),
            (Node { width: px(305), ..column(0.0) }, words),
            (row(4.0), Children::spawn(SpawnIter(finds.collect::<Vec<_>>().into_iter()))),
        ];
        (
            item(if chapter.level == farm::YARD { Action::Open(Screen::Farm) } else { go_to(&chapter.level) }, wide()),
            FirstFocus(index),
            parts,
        )
    };
    let rows: Vec<_> = CONTENTS.chapters.iter().enumerate().map(row_of).collect();
    let list = (grid(RepeatedGridTrack::auto(2), 8.0), Children::spawn(SpawnIter(rows.into_iter())));
    commands.spawn(page(Screen::Chapters, "chapters", children![list, plain(word("chapters_note"), 17.0), back()]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_level_is_a_chapter_and_every_icon_exists() {
        let mut listed: Vec<_> = CONTENTS.all().map(|it| Level::of_chapter(&it.level).0).collect();
        listed.sort();
        listed.dedup();
        assert_eq!(listed, Level::built_in_names());
        let icons = CONTENTS.all().map(|it| &it.icon).chain(view::SYMPTOMS.effects.values().map(|it| &it.icon));
        icons.for_each(|name| assert!(Icon::try_from(name.as_str()).is_ok(), "{name}"));
    }
}
