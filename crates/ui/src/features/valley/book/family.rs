//! The family tree, a generation at a time, beside the cats who have come to the valley.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::{named_cats, wardrobe::Look};
use lucide_icons::Icon;
use sim::valley::{Kitten, Life, VALLEY, VALLEY_TEXT};

use super::{binding::PAGE, cats::hearts, journal::number_pages};
use crate::{
    menus::pictures::{head, label, nothing_yet, picture, prop},
    text::{formatted, phrase, word},
    theme::*,
};

const NEIGHBOURS_A_PAGE: usize = 8;

struct Relative {
    name: String,
    look: Look,
    notes: Vec<String>,
}

impl Relative {
    fn new(name: &str, look: &Look) -> Self {
        Self { name: name.to_owned(), look: look.clone(), notes: Vec::new() }
    }

    fn named_cat(id: &String) -> Option<Self> {
        named_cats::all().get(id).map(|cat| Self::new(&cat.name, &cat.look()))
    }

    fn kitten(kitten: &Kitten, life: &Life) -> Self {
        let age = VALLEY_TEXT.ages[&kitten.age(life.now)].split(',').next().unwrap_or_default().to_owned();
        let spark = kitten.spark.map(|spark| VALLEY_TEXT.sparks[&spark][0].clone());
        let nature = [VALLEY_TEXT.tempers[&kitten.temper()].clone()].into_iter().chain(spark).collect::<Vec<_>>();
        Self { notes: vec![age, nature.join(word(words::COMMA))], ..Self::new(&kitten.name, &kitten.look()) }
    }

    fn draw(&self, row: &mut ChildSpawnerCommands, size: f32) {
        row.spawn(Node { width: px(PAGE.x / 4.0), overflow: Overflow::clip(), ..centred(0.0) }).with_children(|cell| {
            cell.spawn((pill(Node::default(), SKY), children![picture(head(self.look.clone()), size)]));
            cell.spawn(label(&self.name, 15.0));
            self.notes.iter().for_each(|note| _ = cell.spawn((plain(note, 12.0), TextLayout::no_wrap())));
        });
    }
}

/// The player's own generation, or one so many before it: the couple, and their kittens.
fn generation(game: &Game, back: usize) -> (Vec<Relative>, Vec<Relative>) {
    let (life, progress) = (game.sim().life(), game.sim().progress());
    let family = &life.family;
    let line = |back: usize| match back.checked_sub(1).and_then(|back| family.ancestors.iter().nth_back(back)) {
        Some(ancestor) => Relative::new(&ancestor.name, &ancestor.look),
        None => Relative::new(progress.cat_name(), &progress.look),
    };
    let (mate, kittens): (_, Vec<_>) = match back.checked_sub(1).and_then(|back| family.ancestors.iter().nth_back(back))
    {
        Some(ancestor) => {
            let heir = Relative { notes: vec![word(words::HEIR).to_owned()], ..line(back - 1) };
            (
                &ancestor.mate,
                [heir]
                    .into_iter()
                    .chain(ancestor.kittens.iter().map(|(name, look)| Relative::new(name, look)))
                    .collect(),
            )
        }
        None => (&family.mate, family.kittens.iter().map(|kitten| Relative::kitten(kitten, life)).collect()),
    };
    ([line(back)].into_iter().chain(mate.iter().filter_map(Relative::named_cat)).collect(), kittens)
}

pub(super) fn draw_tree(page: &mut ChildSpawnerCommands, game: &Game, back: usize) {
    let family = &game.sim().life().family;
    let (generations, across) =
        (family.ancestors.len() + 1, || Node { justify_content: JustifyContent::Center, ..row(0.0) });
    let back = back.min(generations - 1);
    let branch = |width, height| {
        (Node { align_self: AlignSelf::Center, flex_shrink: 0.0, ..sized(width, height) }, BackgroundColor(TOAST))
    };
    let (couple, kittens) = generation(game, back);
    page.spawn(heading(phrase(words::GENERATION, &[&(generations - back)])));
    if back + 1 < generations {
        page.spawn(across()).with_children(|row| generation(game, back + 1).0.iter().for_each(|it| it.draw(row, 44.0)));
        page.spawn(branch(3.0, 12.0));
    }
    page.spawn(across()).with_children(|row| {
        for (index, parent) in couple.iter().enumerate() {
            if index > 0 {
                row.spawn(icon(Icon::Heart, 24.0, BERRY));
            }
            parent.draw(row, 76.0);
        }
    });
    for litter in kittens.chunks(4) {
        let stem = Node { align_items: AlignItems::Center, ..column(0.0) };
        page.spawn((stem, children![branch(3.0, 8.0), branch(PAGE.x / 4.0 * (litter.len() as f32 - 1.0) + 3.0, 3.0)]));
        page.spawn(across()).with_children(|row| litter.iter().for_each(|it| it.draw(row, 48.0)));
    }
    if kittens.is_empty() {
        let next = if family.mate.is_some() { words::NO_KITTENS } else { words::NO_MATE };
        page.spawn(paragraph(word(next).to_owned(), 17.0, PAGE.x));
    }
    if let Some([title, does]) = family.spark.filter(|_| back == 0).map(|spark| &VALLEY_TEXT.sparks[&spark]) {
        page.spawn(paragraph(formatted(formats::LABELLED, &[title, does]), 14.0, PAGE.x));
    }
    number_pages(page, back, generations, |book| &mut book.left_turned);
}

pub(super) fn list_neighbours(page: &mut ChildSpawnerCommands, game: &Game, turned: usize) {
    let all = &game.sim().life().neighbours;
    page.spawn(heading(word(words::NEIGHBOURS)));
    if all.is_empty() {
        page.spawn(nothing_yet(prop("cat_basket"), words::NO_NEIGHBOURS));
    }
    for cat in all.iter().rev().skip(turned * NEIGHBOURS_A_PAGE).take(NEIGHBOURS_A_PAGE) {
        let colony = &VALLEY.colonies[&cat.colony].title;
        let origin = match &cat.parents[..] {
            [one, other] => phrase(words::BORN_TO, &[colony, one, other]),
            _ => phrase(words::NEWCOMER, &[colony]),
        };
        let title = (row(8.0), children![label(&cat.name, 17.0), hearts(cat.bond.level(), 14.0)]);
        let words = (column(0.0), children![title, paragraph(origin, 14.0, PAGE.x - 64.0)]);
        page.spawn((row(6.0), children![picture(head(cat.look.clone()), 52.0), words]));
    }
    number_pages(page, turned, all.len().div_ceil(NEIGHBOURS_A_PAGE), |book| &mut book.turned);
}
