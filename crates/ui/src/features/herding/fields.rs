//! The fields of the farm, each with its medal and its best times.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, Screen, names::words};
use level::{Head, kinds::Species};
use lucide_icons::Icon;
use sim::herding::BestTimes;

use super::medals;
use crate::{
    menus::{
        chapters::{CONTENTS, Chapter, YARD, go_to},
        focus::FirstFocus,
        pictures::{picture, prop},
        widgets::{back, entry, item, page, wide},
    },
    text::word,
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Farm), open);
}

/// The field after this one. After the last comes the yard.
pub(super) fn after(level: &str) -> Option<&'static str> {
    let index = CONTENTS.fields.iter().position(|field| field.level == level)?;
    Some(CONTENTS.fields.get(index + 1).map_or(YARD, |next| &next.level))
}

fn line(index: usize, field: &Chapter, times: &BestTimes) -> impl Bundle + use<> {
    let best = |species| times.of(&field.level, species);
    let medals = best(Species::Mouse).or(best(Species::Cat)).and_then(|_| Head::of_built_in(&field.level)?.medals);
    let record = |(species, symbol)| {
        let ticks = best(species)?;
        let medal = medals.and_then(|medals| medals.earned_by(ticks));
        Some((
            row(5.0),
            children![
                icon(symbol, 19.0, INK),
                (bold(medals::clock(ticks), 18.0, INK), TextLayout::no_wrap()),
                medals::badge(medal, 29.0)
            ],
        ))
    };
    let records: Vec<_> =
        [(Species::Mouse, Icon::Rat), (Species::Cat, Icon::Cat)].into_iter().filter_map(record).collect();
    // The focus starts on the first field that is still to do.
    let rank = if records.is_empty() { 1 + index } else { 1 + index + CONTENTS.fields.len() };
    let unsolved = records.is_empty().then(|| plain(word(words::UNSOLVED), 17.0));
    let parts = children![
        picture(prop(&field.picture), 46.0),
        (Node { width: px(240), ..column(0.0) }, children![bold(&field.title, 20.0, INK), plain(&field.blurb, 15.0)]),
        (
            Node { width: px(275), ..row(16.0) },
            Children::spawn((SpawnIter(records.into_iter()), SpawnIter(unsolved.into_iter())))
        ),
    ];
    (item(go_to(&field.level), Node { padding: UiRect::axes(px(16), px(1)), ..wide() }), FirstFocus(rank), parts)
}

fn open(mut commands: Commands, game: Res<Game>) {
    let times = game.sim().saved::<BestTimes>();
    let lines: Vec<_> = CONTENTS.fields.iter().enumerate().map(|(index, field)| line(index, field, times)).collect();
    // A cat that has not been here meets Pip first.
    let has_been = times.fields_solved() > 0 || game.level().built_in.as_deref() == Some(YARD);
    let yard =
        (entry(go_to(YARD), Icon::Warehouse, words::FARMYARD), FirstFocus(if has_been { usize::MAX } else { 0 }));
    let contents = (Spawn(yard), SpawnIter(lines.into_iter()), Spawn(back()));
    commands.spawn(page(Screen::Farm, words::FARM, Children::spawn(contents)));
}
