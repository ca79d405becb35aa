//! What this cat has done, the latest first, beside what it might do next, what it has promised, and its family.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::Moment;
use lucide_icons::Icon;
use sim::valley::VALLEY_TEXT;

use super::{Book, heading};
use crate::{
    features::valley::wording,
    menus::{
        focus::FirstFocus,
        handlers::{Turn, on_turn},
        widgets::dial_showing,
    },
    text::{formatted, phrase, word},
    theme::*,
};

const ENTRIES_A_PAGE: usize = 18;
const MOST_LEADS: usize = 4;
const MOST_TO_DOS: usize = 6;

fn turn_page(In(turn): In<Turn>, game: Res<Game>, mut book: ResMut<Book>) {
    book.turned = turn.along(book.turned as i32, pages(&game) as i32) as usize;
}

fn pages(game: &Game) -> usize {
    game.sim().life().journal.len().div_ceil(ENTRIES_A_PAGE).max(1)
}

pub(super) fn fill(page: &mut ChildSpawnerCommands, game: &Game, turned: usize) {
    let life = game.sim().life();
    let line =
        |symbol, colour, text: String| (row(7.0), children![icon(symbol, 17.0, colour), paragraph(text, 16.0, 320.0)]);
    page.spawn(Node { width: px(350), overflow: Overflow::clip(), ..column(5.0) }).with_children(|left| {
        let (to_dos, family) = (wording::to_dos(life, game.level()), &life.family);
        left.spawn(heading(word(words::LEADS)));
        for lead in game.sim().leads().into_iter().take(MOST_LEADS) {
            left.spawn(line(Icon::Zap, SPARK.darker(0.1), lead.text.clone()));
        }
        left.spawn((heading(word(words::ERRANDS)), Node { margin: UiRect::top(px(8)), ..default() }));
        if to_dos.is_empty() {
            left.spawn(plain(word(words::NO_ERRANDS), 16.0));
        }
        to_dos
            .into_iter()
            .take(MOST_TO_DOS)
            .for_each(|it| _ = left.spawn(line(Icon::Star, GINGER.darker(0.2), it.text)));
        let parent = family.ancestors.last().map(|parent| phrase(words::CHILD_OF, &[&parent.name]));
        let mate = family
            .mate
            .iter()
            .map(|mate| phrase(words::KITTEN_IS, &[&level::residents::all()[mate].name, &word(words::YOUR_MATE)]));
        let kittens =
            family.kittens.iter().map(|it| phrase(words::KITTEN_IS, &[&it.name, &VALLEY_TEXT.ages[&it.age(life.now)]]));
        for (index, member) in parent.into_iter().chain(mate).chain(kittens).enumerate() {
            if index == 0 {
                left.spawn((heading(word(words::FAMILY)), Node { margin: UiRect::top(px(8)), ..default() }));
            }
            left.spawn(line(Icon::Heart, BERRY, member));
        }
    });
    page.spawn(pill(
        Node { flex_grow: 1.0, padding: UiRect::all(px(14)), overflow: Overflow::clip(), ..column(5.0) },
        Color::WHITE,
    ))
    .with_children(|right| {
        if life.journal.is_empty() {
            right.spawn(plain(word(words::JOURNAL_EMPTY), 18.0));
        }
        let mut last_day = None;
        for entry in life.journal.iter().rev().skip(turned * ENTRIES_A_PAGE).take(ENTRIES_A_PAGE) {
            let day = if last_day.replace(entry.day) == Some(entry.day) {
                String::new()
            } else {
                wording::date(Moment::on(entry.day, 0.0))
            };
            let day = (
                bold(day, 15.0, BERRY.darker(0.12)),
                TextLayout::no_wrap(),
                Node { min_width: px(84), flex_shrink: 0.0, ..default() },
            );
            right.spawn((
                row(10.0),
                children![
                    day,
                    (plain(wording::entry(entry).lines().next().unwrap_or_default(), 17.0), TextLayout::no_wrap())
                ],
            ));
        }
        if pages(game) > 1 {
            let number = formatted(formats::OUT_OF, &[&(turned + 1), &pages(game)]);
            let foot = Node {
                flex_grow: 1.0,
                align_items: AlignItems::End,
                justify_content: JustifyContent::Center,
                ..default()
            };
            right.spawn((
                foot,
                children![(
                    dial_showing(on_turn(turn_page), Icon::BookOpen, words::JOURNAL_PAGE, 17.0, number),
                    FirstFocus(3)
                )],
            ));
        }
    });
}
