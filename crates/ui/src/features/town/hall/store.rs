//! All that the town and the bag hold, and the market.

use std::collections::BTreeSet;

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::{
    props,
    town::{ACORNS, Workshop},
};
use lucide_icons::Icon;
use sim::{
    Order,
    town::{Offer, Town},
};

use super::{Hall, page_of};
use crate::{
    features::town::{costs, order},
    menus::{
        handlers::on_pick,
        pictures::{About, picture, prop, tile},
        widgets::{item, wide},
    },
    text::{TEXT, formatted, phrase},
    theme::*,
};

const COLUMNS: u16 = 7;
const ROWS: usize = 5;

/// Returns how many pages there are.
pub(super) fn fill(body: &mut ChildSpawnerCommands, game: &Game, hall: &Hall) -> usize {
    let life = game.sim().life();
    let materials: Vec<_> = costs::currencies().into_iter().filter(|it| *it != ACORNS).collect();
    let others: BTreeSet<_> = life.larder.iter().chain(life.bag.iter()).map(|(item, _)| item.as_str()).collect();
    let others: Vec<_> = others.into_iter().filter(|item| !materials.contains(item)).collect();
    let all = [materials, others].concat();
    let chosen = hall.chosen.as_deref().or(all.first().copied()).unwrap_or_default();
    let (shown, pages) = page_of(&all, hall.page, usize::from(COLUMNS) * ROWS);
    body.spawn(Node { align_items: AlignItems::Start, ..row(20.0) }).with_children(|halves| {
        halves.spawn(grid(RepeatedGridTrack::px(COLUMNS, 80.0), 5.0)).with_children(|grid| {
            for name in shown {
                let (owned, thing) = (name.to_string(), &props::items()[*name]);
                let inspect = on_pick(move |mut hall: ResMut<Hall>| hall.chosen = Some(owned.clone()));
                let corner = Node { right: px(2), bottom: px(2), padding: UiRect::horizontal(px(5)), ..default() };
                let count = (
                    floating(Node { border_radius: BorderRadius::all(px(8)), ..corner }),
                    BackgroundColor(CREAM),
                    children![bold(
                        life.larder.count(name).saturating_add(life.bag.count(name)).to_string(),
                        16.0,
                        INK
                    )],
                );
                let about = About(formatted(formats::LABELLED, &[&thing.title, &thing.remark]));
                grid.spawn((tile(inspect, *name == chosen), about, children![picture(prop(name), 74.0), count]));
            }
        });
        halves.spawn(Node { flex_grow: 1.0, ..column(7.0) }).with_children(|half| offer(half, game, chosen));
    });
    pages
}

fn offer(half: &mut ChildSpawnerCommands, game: &Game, name: &str) {
    let (town, life) = (game.sim().town(), game.sim().life());
    let Some(thing) = props::items().get(name) else { return };
    let (stored, carried, has_market) =
        (life.larder.count(name), life.bag.count(name), town.has_workshop(Workshop::Market));
    half.spawn(costs::chip(ACORNS, formatted(formats::AMOUNT, &[&life.acorns, &costs::title_of(ACORNS)]), false));
    half.spawn((row(8.0), children![picture(prop(name), 84.0), heading(&thing.title)]));
    half.spawn(plain(phrase(words::STORED_AND_CARRIED, &[&stored, &carried]), 17.0));
    let trade =
        |label, offer: Option<Offer>| offer.filter(|_| has_market).map(|it| phrase(label, &[&it.count, &it.acorns]));
    let is_portable = thing.sort.goes_in_the_bag();
    let offers: [(fn(String) -> Order, _, _); 4] = [
        (Order::Buy, Icon::ShoppingBasket, trade(words::BUY_LOT, Town::price_to_buy(name))),
        (Order::Sell, Icon::Nut, trade(words::SELL_LOT, Town::price_to_sell(name))),
        (Order::Fetch, Icon::Backpack, is_portable.then(|| phrase(words::TAKE_ONE, &[]))),
        (Order::Store, Icon::Archive, is_portable.then(|| phrase(words::STORE_ONE, &[]))),
    ];
    for (make, symbol, label) in offers.into_iter().filter_map(|(make, symbol, label)| Some((make, symbol, label?))) {
        half.spawn((
            item(order(make(name.to_owned())), wide()),
            children![icon(symbol, 21.0, INK), bold(label, 19.0, INK)],
        ));
    }
    let market = match has_market {
        true => phrase(words::MARKET_PURSE, &[&town.market_purse()]),
        false => TEXT.workshops[&Workshop::Market].clone(),
    };
    half.spawn(paragraph(market, 16.0, 320.0));
}
