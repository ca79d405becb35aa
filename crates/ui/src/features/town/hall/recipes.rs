//! What can be made: those that are unlocked come first.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::{
    props,
    town::{self, Product, Recipe},
    wardrobe::Look,
};
use lucide_icons::Icon;
use sim::{
    Order,
    town::{Refusal, owned},
    valley::Life,
};
use view::Thumbnail;

use super::page_of;
use crate::{
    features::town::{costs, order},
    menus::{
        pictures::{About, head, label, picture_or_shadow, prop},
        wares::effects_of,
        widgets::item,
    },
    text::{TEXT, formatted, phrase, word},
    theme::*,
};

const A_PAGE: usize = 12;

/// What it is for, and its picture, which a dye has not.
fn product_of(recipe: &Recipe) -> (String, Option<Thumbnail>) {
    match &recipe.makes {
        Product::Item(name) => (effects_of(&props::items()[name]), Some(prop(name))),
        Product::Dye(_) => (word(words::DYE_ABOUT).into(), None),
        Product::Garment(id) => {
            (word(words::HAT_ABOUT).into(), Some(head(Look { hat: Some(id.clone()), ..default() })))
        }
        Product::Piece(name) => (word(words::PIECE_ABOUT).into(), Some(prop(&town::piece_types()[name].prop().name))),
    }
}

/// Its count going up shows that one has been made.
fn stock_of(recipe: &Recipe, life: &Life) -> String {
    let count = if let Product::Item(name) = &recipe.makes { owned(life, name) } else { 0 };
    if count > 0 { phrase(words::YOU_HAVE, &[&count]) } else { String::new() }
}

/// Returns how many pages there are.
pub(super) fn fill(body: &mut ChildSpawnerCommands, game: &Game, page: usize) -> usize {
    let (town, life) = (game.sim().town(), game.sim().life());
    let mut all: Vec<_> = town::recipes().iter().collect();
    // The order must not change as things are made, or a second pick would make another.
    all.sort_by_key(|(_, recipe)| {
        (recipe.residents > town.counted || !town.has_workshop(recipe.at), recipe.residents, recipe.at)
    });
    let (shown, pages) = page_of(&all, page, A_PAGE);
    body.spawn(grid(RepeatedGridTrack::flex(2, 1.0), 6.0)).with_children(|grid| {
        for &(name, recipe) in shown {
            let (title, (about, picture)) = (recipe.makes.title(), product_of(recipe));
            let hindrance = match town.check_recipe(name, life) {
                Err(Refusal::Nothing) => Some((Icon::Check, word(words::MADE).into())),
                Err(Refusal::Locked) => Some((Icon::Lock, phrase(words::AT_RESIDENTS, &[&recipe.residents]))),
                Err(Refusal::NoWorkshop) => Some((Icon::Hammer, TEXT.workshops[&recipe.at].clone())),
                _ => None,
            };
            let about = phrase(words::RECIPE_ABOUT, &[&about, &costs::spelt_out(&recipe.cost)]);
            let layout = Node { padding: UiRect::horizontal(px(6)), height: px(69), ..row(8.0) };
            let mut line = grid.spawn(item(order(Order::Make(name.clone())), layout));
            line.insert(About(formatted(formats::LABELLED, &[&title, &about]))).with_children(|line| {
                match (picture, &recipe.makes) {
                    (Some(picture), _) => {
                        line.spawn(picture_or_shadow(picture, 58.0, recipe.residents <= town.counted))
                    }
                    (_, Product::Dye(dye)) => {
                        line.spawn(icon_on(paint(town::dyes()[dye].colour), Icon::Droplet, 30.0, 13.0))
                    }
                    (None, _) => line.spawn(sized(58.0, 58.0)),
                };
                line.spawn(column(2.0)).with_children(|words| {
                    words
                        .spawn(row(10.0))
                        .with_child(label(title, 18.0))
                        .with_child(plain(stock_of(recipe, life), 14.0));
                    match hindrance {
                        Some((symbol, why)) => {
                            words.spawn((row(5.0), children![icon(symbol, 16.0, INK), plain(why, 16.0)]))
                        }
                        None => words.spawn(costs::price(&recipe.cost, life)),
                    };
                });
            });
        }
    });
    pages
}
