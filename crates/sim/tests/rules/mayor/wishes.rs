//! What the bot builds, sows, makes and buys, and in what order.

use std::collections::BTreeSet;

use glam::Vec3Swizzles;
use level::{
    props::{self, ItemSort},
    town::{self, ACORNS, Cost, Group, Job, Piece, PieceKind, Stands, Use, Workshop},
};
use whiskerwatt_sim::{
    Order,
    town::{TOWN, owned},
};

use super::{
    Mayor,
    plan::{self, Plan},
};

/// A player takes a moment over each choice.
const THOUGHT: f32 = 0.7;

fn kind(name: &str) -> PieceKind {
    PieceKind::named(name).unwrap()
}

impl Mayor {
    fn order(&mut self, order: Order) {
        let acorns = self.bot.life().acorns;
        self.bot.choose(order.into());
        self.day.acorns_spent += acorns.saturating_sub(self.bot.life().acorns);
        self.bot.wait(THOUGHT);
    }

    fn count(&self, kind: PieceKind) -> usize {
        self.town().pieces.values().filter(|piece| piece.kind == kind).count()
    }

    fn open_kinds(&self) -> Vec<PieceKind> {
        let all = town::piece_types().values().map(PieceKind);
        all.filter(|kind| self.town().can_build(*kind, self.bot.sim.progress())).collect()
    }

    /// It buys what is lacking if it can, and leaves `reserve` of each material.
    fn can_pay(&mut self, cost: &Cost, reserve: u32) -> bool {
        let lack = |mayor: &Self, item: &str| {
            (cost[item] + reserve * u32::from(item != ACORNS)).saturating_sub(owned(mayor.bot.life(), item))
        };
        let lots = |mayor: &Self, item: &str| lack(mayor, item).div_ceil(TOWN.market.lot);
        let price = |item: &str| {
            props::items().get(item).filter(|it| it.sort == ItemSort::Material).map(|it| it.price * TOWN.market.lot)
        };
        let bill: u32 = cost.keys().filter_map(|item| Some(lots(self, item) * price(item)?)).sum();
        let purse = self.bot.life().acorns.saturating_sub(cost.get(ACORNS).copied().unwrap_or(0) + reserve * 2);
        if self.town().has_workshop(Workshop::Market) && bill <= purse {
            for item in cost.keys().filter(|item| price(item).is_some()) {
                (0..lots(self, item)).for_each(|_| self.order(Order::Buy(item.clone())));
            }
        }
        cost.keys().all(|item| lack(self, item) == 0)
    }

    fn put_up(&mut self, kind: PieceKind, reserve: u32) -> bool {
        let roll = self.town().pieces.len();
        if self.day.without_room.contains(&kind) || !self.can_pay(&kind.cost, reserve) {
            return false;
        }
        let site = self.plan.site_for(kind, roll, &self.bot.sim);
        self.day.without_room.extend(site.is_none().then_some(kind));
        let dyes: Vec<_> = town::dyes().keys().filter(|dye| self.town().has_dye(dye)).collect();
        let dye = dyes.get(roll % (dyes.len() * 2)).map(|dye| (*dye).clone());
        site.into_iter().for_each(|piece| self.order(Order::Place(Piece { dye: dye.clone(), ..piece })));
        self.town().pieces.len() > roll
    }

    /// It keeps beds in hand for the strays at large and for kittens, of whichever fitting sort it has least.
    fn make_beds(&mut self) -> bool {
        let cats = self.town().residents.len();
        let wanted = cats + self.town().strays.len() + 1 + cats / 22;
        while self.status().census.beds < wanted {
            let mut kinds = self.open_kinds();
            kinds.retain(|kind| (1..=4 + cats / 4).contains(&kind.beds()));
            let is_a_last_resort = |kind: &PieceKind| kind.beds() <= cats / 45 && kind.name != "box_flat";
            let share = |kind: &PieceKind| {
                self.count(*kind) * if kind.name == "box_flat" { 2 } else { kind.beds().min(20) + 4 }
            };
            kinds.sort_by_cached_key(|kind| (is_a_last_resort(kind), share(kind), usize::MAX - kind.beds()));
            let is_out_of_land = self.day.without_room.contains(&kind("box_flat"));
            let before = self.status().census.beds;
            // A bed that goes back on the roof that was just cleared of it is no gain, and would be cleared again.
            let has_gained = is_out_of_land && self.clear_a_roof()
                || kinds.into_iter().any(|kind| self.put_up(kind, 0)) && self.status().census.beds > before;
            if !has_gained {
                return false;
            }
        }
        true
    }

    /// Takes back what stands on the lowest roof that has anything on it, so that flats can go there.
    fn clear_a_roof(&mut self) -> bool {
        let pieces = &self.town().pieces;
        let is_on_a_flat = |it: &Piece| {
            let bears =
                |flat: &Piece| flat.at.xz().distance(it.at.xz()) < 1.0 && (1.0..2.0).contains(&(it.at.y - flat.at.y));
            it.kind.name != "box_flat" && pieces.values().any(|flat| flat.kind.name == "box_flat" && bears(flat))
        };
        let lowest = pieces.values().filter(|it| is_on_a_flat(it)).min_by(|a, b| a.at.y.total_cmp(&b.at.y));
        let is_with_it = |it: &Piece| lowest.is_some_and(|lowest| lowest.at.distance(it.at) < 1.6) && is_on_a_flat(it);
        let numbers: Vec<_> = pieces.iter().filter(|(_, it)| is_with_it(it)).map(|(number, _)| *number).collect();
        numbers.iter().for_each(|number| self.order(Order::TakeBack(*number)));
        (self.plan, self.day.without_room) = (Plan::of(&self.bot.sim), Vec::new());
        self.put_up(kind("box_flat"), 0)
    }

    /// Lays stretches of a `length` along so many metres of street. Each gets whichever of the `kinds` is its turn, and
    /// an empty name leaves a gap.
    fn lay(&mut self, kinds: &[&str], (aside, length): (f32, usize), metres: usize, reserve: u32) {
        let key = |line: &Piece| (line.middle().xz() * 10.0).round().as_ivec2().to_array();
        let laid: BTreeSet<_> = self.town().pieces.values().filter(|it| it.to.is_some()).map(key).collect();
        let stretches = plan::streets(length as f32, &self.bot.sim).into_iter().take(metres / length);
        for ([from, to], name) in stretches.zip(kinds.iter().cycle()) {
            let Some(line) = PieceKind::named(name) else { continue };
            let shift = glam::Vec3::new(aside, 0.0, aside);
            let wanted = Piece { to: Some(to + shift), ..Piece::new(line, from + shift, 0.0) };
            if laid.contains(&key(&wanted)) {
                continue;
            }
            let (piece, refusal) = self.bot.sim.appraise(&wanted, None).unwrap();
            if refusal.is_none() && self.can_pay(&piece.cost(), reserve) {
                self.order(Order::Place(piece));
            }
        }
    }

    /// How many of a kind it would like, for the cats that it has.
    fn wanted(&self, kind: PieceKind) -> usize {
        let (cats, area) = (self.town().residents.len(), kind.prop().size().x * kind.prop().size().z);
        let one_for = match kind.used_for {
            _ if kind.line.is_some() || kind.beds() > 0 || kind.group == Group::Den => return 0,
            _ if kind.workshop.is_some() || kind.is_larder => return 1,
            Some(Use::Work(Job::Gathering)) => 90 + kind.seat_count() * 13,
            _ if kind.is_a_lamp() && area < 2.0 => 36,
            _ if kind.plot => 70,
            _ if kind.stands == Stands::Trunk || kind.stores > 0 => 50 + 30 * area as usize,
            _ if area < 0.8 => 14,
            _ if area < 2.2 => 32,
            _ if kind.name.ends_with("platform") => 110,
            _ if area < 7.0 => 400,
            _ => 2_000,
        };
        // At the end, it fills what gaps are left.
        1 + cats * if cats >= 1_000 && area < 2.2 { 3 } else { 1 } / one_for
    }

    pub(super) fn build(&mut self) {
        let has_beds = self.make_beds();
        let cats = self.town().residents.len();
        let reserve = if has_beds { 2 + cats as u32 / 25 } else { 8 + cats as u32 / 6 };
        let is_urgent = |kind: PieceKind| {
            kind.used_for == Some(Use::Work(Job::Gathering)) || kind.workshop == Some(Workshop::Market)
        };
        let streets = 12 + (cats as f32).sqrt() as usize * 18 + cats / 2;
        self.lay(&["cable"], (0.6, 6), streets, reserve / 2);
        self.lay(&[if self.town().tier < 2 { "path" } else { "cobbles" }], (0.0, 2), streets, reserve);
        let mut kinds = self.open_kinds();
        kinds.sort_by_cached_key(|kind| (!is_urgent(*kind), self.count(*kind) * 8 / self.wanted(*kind).max(1)));
        for kind in kinds {
            for _ in self.count(kind)..self.wanted(kind).min(self.count(kind) + 6) {
                if !self.put_up(kind, if is_urgent(kind) { reserve / 4 } else { reserve }) {
                    break;
                }
            }
        }
        self.lay(&["fairy_lights", "bunting", "fairy_lights"], (-0.6, 6), streets * self.town().tier / 5, reserve);
        self.lay(&["fence", "", "hedge", "", "fence", ""], (0.8, 2), cats.saturating_sub(850) * 6, reserve);
        self.keep_house(reserve);
    }

    /// Sows the empty plots, makes what it has not yet made, feasts now and then, and sells what it has far too much of.
    fn keep_house(&mut self, reserve: u32) {
        let season = self.bot.life().now.season();
        for _ in self.town().plantings.len()..self.town().pieces.values().filter(|piece| piece.kind.plot).count() {
            let town = self.town();
            let crops = town::crops()
                .keys()
                .filter(|crop| town.plot_for(crop, season).is_ok_and(|it| !town.plantings.contains_key(&it)));
            let rarest = crops.min_by_key(|crop| town.plantings.values().filter(|it| it.crop == **crop).count());
            rarest.into_iter().for_each(|crop| self.order(Order::Sow(crop.clone())));
        }
        for (name, recipe) in town::recipes() {
            let is_new = !self.town().made.contains(name) && self.town().check_recipe(name, self.bot.life()).is_ok();
            if is_new && self.can_pay(&recipe.cost, reserve.min(2)) {
                self.order(Order::Make(name.clone()));
            }
        }
        if self.bot.life().now.day().is_multiple_of(4)
            && self.town().check_summons(&Order::Feast, self.bot.life()).is_ok()
        {
            self.order(Order::Feast);
        }
        let surplus = |mayor: &Self| {
            let plenty = 40 + mayor.town().residents.len() as u32 / 2;
            let most =
                mayor.bot.life().larder.iter().filter(|(_, count)| *count > plenty).max_by_key(|(_, count)| *count);
            most.map(|(item, _)| item.clone())
                .filter(|_| mayor.town().has_workshop(Workshop::Market) && mayor.town().market_purse() > 20)
        };
        for _ in 0..12 {
            surplus(self).into_iter().for_each(|item| self.order(Order::Sell(item)));
        }
    }
}
