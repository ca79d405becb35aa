//! The town's one store, which is the den's larder: what it can pay for, make, buy and sell.

use bevy_ecs::prelude::*;
use level::{
    props::{self, ItemSort},
    town::{self, ACORNS, Cost, PieceKind, Product, Recipe, Workshop},
};

use super::{TownEvent, land::Land, refusal::Refusal, state::Town, tuning::TOWN};
use crate::{
    engine::{Id, Place},
    features::valley::{Life, Valley},
    player::{Controller, Order, Player, Progress},
};

/// How many of an item the store has, or how many acorns the player has.
pub fn owned(life: &Life, item: &str) -> u32 {
    if item == ACORNS { life.acorns } else { life.larder.count(item) }
}

pub(super) fn can_afford(life: &Life, cost: &Cost, refund: &Cost) -> bool {
    cost.iter().all(|(item, count)| owned(life, item).saturating_add(refund.get(item).copied().unwrap_or(0)) >= *count)
}

/// So many of an item, for so many acorns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Offer {
    pub count: u32,
    pub acorns: u32,
}

impl Valley<'_, '_> {
    /// It must be affordable.
    pub(super) fn spend(&mut self, cost: &Cost) {
        for (item, count) in cost {
            if item == ACORNS { self.life.acorns -= count } else { _ = self.life.larder.take(item, *count) }
        }
    }

    pub(super) fn refund(&mut self, cost: &Cost) {
        let life = &mut *self.life;
        for (item, count) in cost {
            if item == ACORNS {
                life.acorns = life.acorns.saturating_add(*count)
            } else {
                life.larder.add(item, *count)
            }
        }
    }

    /// How much plain food the store has. Meals are the player's own.
    pub(super) fn food(&self) -> u32 {
        food_in(&self.life)
    }

    /// Of whatever there is most of.
    pub(super) fn take_food(&mut self, count: u32) {
        for _ in 0..count {
            let most = self.life.larder.iter().filter(|(item, _)| is_plain_food(item)).max_by_key(|(_, count)| *count);
            most.map(|(item, _)| item.clone()).into_iter().for_each(|item| _ = self.life.larder.take(&item, 1));
        }
    }
}

/// What a feast, a kitten or a raid can take from the store.
pub fn food_in(life: &Life) -> u32 {
    life.larder.iter().filter(|(item, _)| is_plain_food(item)).fold(0, |sum, it| sum.saturating_add(it.1))
}

fn is_plain_food(item: &str) -> bool {
    let item = &props::items()[item];
    item.feeds > 0.0 && item.sort != ItemSort::Meal
}

impl Town {
    /// Whether no recipe makes it, or the one that does has been made.
    fn has_learnt(&self, product: &Product) -> bool {
        town::recipes().iter().all(|(name, recipe)| recipe.makes != *product || self.made.contains(name))
    }

    pub fn can_build(&self, kind: PieceKind, progress: &Progress) -> bool {
        kind.residents <= self.counted
            && progress.meets(kind.needs.as_ref())
            && self.has_learnt(&Product::Piece(kind.name.clone()))
    }

    pub fn has_dye(&self, dye: &str) -> bool {
        town::dyes().contains_key(dye) && self.has_learnt(&Product::Dye(dye.to_owned()))
    }

    pub fn has_workshop(&self, workshop: Workshop) -> bool {
        self.pieces.values().any(|piece| piece.kind.workshop == Some(workshop))
    }

    /// Whether a recipe is of the sort that is made once, and has been.
    pub fn is_done_with(&self, name: &str, recipe: &Recipe) -> bool {
        self.made.contains(name) && !matches!(recipe.makes, Product::Item(_))
    }

    pub fn check_recipe(&self, name: &str, life: &Life) -> Result<&'static Recipe, Refusal> {
        let recipe = town::recipes().get(name).filter(|it| !self.is_done_with(name, it)).ok_or(Refusal::Nothing)?;
        Refusal::Locked.unless(recipe.residents <= self.counted)?;
        Refusal::NoWorkshop.unless(self.has_workshop(recipe.at))?;
        Refusal::TooDear.unless(can_afford(life, &recipe.cost, &Cost::new())).map(|()| recipe)
    }

    /// The market sells only materials.
    pub fn price_to_buy(item: &str) -> Option<Offer> {
        let item = props::items().get(item).filter(|item| item.sort == ItemSort::Material)?;
        Some(Offer { count: TOWN.market.lot, acorns: TOWN.market.lot * item.price })
    }

    /// It buys materials by the lot at half their price, and anything else singly.
    pub fn price_to_sell(item: &str) -> Option<Offer> {
        let of_a_lot = Self::price_to_buy(item).map(|lot| Offer { acorns: lot.acorns / 2, ..lot });
        of_a_lot.or(props::items().get(item).map(|item| Offer { count: 1, acorns: item.price }))
    }

    /// The acorns that the market can still pay today.
    pub fn market_purse(&self) -> u32 {
        (TOWN.market.purse + self.residents.len() as u32 / TOWN.market.cats_for_an_acorn).saturating_sub(self.sold)
    }

    fn make(&mut self, name: &str, valley: &mut Valley) -> Result<(), Refusal> {
        let recipe = self.check_recipe(name, &valley.life)?;
        valley.spend(&recipe.cost);
        self.made.insert(name.to_owned());
        match &recipe.makes {
            Product::Item(item) if valley.life.has_room_for(item) => valley.gain(item, 1),
            Product::Item(item) => valley.life.larder.add(item, 1),
            Product::Garment(garment) => valley.award(garment, &Id::player()),
            Product::Dye(_) | Product::Piece(_) => {}
        }
        valley.events.push(TownEvent::Made { recipe: name.to_owned() });
        Ok(())
    }

    fn buy(&self, item: &str, valley: &mut Valley) -> Result<(), Refusal> {
        Refusal::NoWorkshop.unless(self.has_workshop(Workshop::Market))?;
        let Offer { count, acorns } = Self::price_to_buy(item).ok_or(Refusal::Nothing)?;
        Refusal::TooDear.unless(valley.life.acorns >= acorns)?;
        valley.pay(-i64::from(acorns));
        valley.gain(item, count);
        Ok(())
    }

    fn sell(&mut self, item: &str, valley: &mut Valley) -> Result<(), Refusal> {
        Refusal::NoWorkshop.unless(self.has_workshop(Workshop::Market))?;
        let Offer { count, acorns } = Self::price_to_sell(item).ok_or(Refusal::Nothing)?;
        Refusal::MarketSpent.unless(self.market_purse() >= acorns)?;
        Refusal::TooDear.unless(valley.life.larder.take(item, count))?;
        self.sold += acorns;
        valley.pay(acorns.into());
        Ok(())
    }
}

fn store(item: &str, life: &mut Life) -> Result<(), Refusal> {
    Refusal::Nothing.unless(life.spend(item, 1))?;
    life.larder.add(item, 1);
    Ok(())
}

fn fetch(item: &str, life: &mut Life) -> Result<(), Refusal> {
    Refusal::BagFull.unless(life.has_room_for(item))?;
    Refusal::Nothing.unless(life.larder.portable().any(|it| it == item) && life.larder.take(item, 1))?;
    life.bag.add(item, 1);
    Ok(())
}

pub(super) fn obey(
    player: Single<(&Controller, &Place), With<Player>>,
    land: Res<Land>,
    mut town: ResMut<Town>,
    mut valley: Valley,
) {
    let (input, place) = *player;
    let is_here = Refusal::NotInTown.unless(land.takes_orders_from(place.at));
    let outcome = match input.order() {
        Some(Order::Make(recipe)) => is_here.and_then(|()| town.make(recipe, &mut valley)),
        Some(Order::Buy(item)) => is_here.and_then(|()| town.buy(item, &mut valley)),
        Some(Order::Sell(item)) => is_here.and_then(|()| town.sell(item, &mut valley)),
        Some(Order::Exhibit(item)) => is_here.and_then(|()| town.exhibit(item, &mut valley)),
        Some(Order::Store(item)) => is_here.and_then(|()| store(item, &mut valley.life)),
        Some(Order::Fetch(item)) => is_here.and_then(|()| fetch(item, &mut valley.life)),
        _ => return,
    };
    valley.events.report(outcome);
}
