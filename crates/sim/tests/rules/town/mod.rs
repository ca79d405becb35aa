//! The town, in a flat meadow.

mod building;
mod catalogue;
mod economy;
mod museum;
mod power;
mod residents;
mod upheaval;

use glam::Vec3;
use level::{
    Moment,
    town::{Piece, PieceKind},
};
use serde_json::{Value, json};
use whiskerwatt_sim::{
    Button, Deed, Order, Sim, Start,
    town::{Refusal, TOWN, Town, TownEvent, TownStatus},
};

use crate::bot::{Bot, saved_meadow};

/// The land is 40 m square round the origin, with an oak in its south-west. Strays turn up 15 m east of it.
const SITE: [&str; 6] = [
    "{ kind = 'player', at = [0, 0, 0] }",
    "{ kind = 'town_land', at = [0, 0, 0], size = [40, 1, 40] }",
    "{ kind = 'town_sign', id = 'sign', at = [0, 0, 1], facing = 180 }",
    "{ kind = 'den', id = 'home', at = [-15, 0, 15], name = 'Home', home = true }",
    "{ kind = 'territory', id = 'east', at = [35, 0, 0], name = 'East', region = 'woods' }",
    "{ kind = 'prop', prop = 'giant_oak', at = [-14, 0, -14] }",
];

/// A player in a town, which can be given a head start through its save.
pub struct Builder {
    pub bot: Bot,
}

pub fn piece(name: &str, at: [f32; 3]) -> Piece {
    Piece::new(PieceKind::named(name).unwrap(), at.into(), 0.0)
}

pub fn line(name: &str, from: [f32; 3], to: [f32; 3]) -> Piece {
    Piece { to: Some(to.into()), ..piece(name, from) }
}

impl Builder {
    fn arriving(calendar: &str, more: &[&str]) -> Self {
        Self { bot: Bot::of(Sim::new(saved_meadow(calendar, &[&SITE, more].concat()), Start::default())) }
    }

    fn founding(calendar: &str, more: &[&str]) -> Self {
        let mut builder = Self::arriving(calendar, more);
        builder.bot.wait(0.2);
        builder.bot.press(Button::Interact);
        assert!(builder.town().is_founded);
        builder
    }

    /// At this tier, with plenty of every material, and no strays.
    fn rich(tier: usize, calendar: &str, more: &[&str]) -> Self {
        let mut builder = Self::founding(calendar, more);
        builder.edit(|sections| {
            (sections["town"]["tier"], sections["town"]["strays"]) = (json!(tier), json!({}));
            sections["town"]["counted"] = json!(TOWN.tiers.get(tier + 1).map_or(2_000, |next| next.residents - 1));
            sections["life"]["acorns"] = json!(5_000);
            for material in ["sticks", "card", "wool", "stones", "scrap", "glass"] {
                sections["life"]["larder"][material] = json!(5_000);
            }
        });
        builder
    }

    fn edit(&mut self, change: impl FnOnce(&mut Value)) {
        self.bot.edit(change);
    }

    fn add_residents(&mut self, count: u64) {
        self.edit(|sections| {
            let first = sections["town"]["last_number"].as_u64().unwrap() + 1;
            let quirk = whiskerwatt_sim::town::RESIDENTS.quirks.keys().next();
            for number in first..first + count {
                sections["town"]["residents"][number.to_string()] = json!({
                    "name": "Tib", "coat": "ginger", "quirk": quirk, "favourite": "rug", "origin": "herded", "since": 0, "bed": null,
                });
            }
            sections["town"]["last_number"] = json!(first + count);
        });
    }

    fn town(&self) -> &Town {
        self.bot.sim.town()
    }

    fn status(&self) -> &TownStatus {
        self.bot.now.part().unwrap()
    }

    fn stored(&self, item: &str) -> u32 {
        whiskerwatt_sim::town::owned(self.bot.life(), item)
    }

    fn events(&self) -> impl Iterator<Item = &TownEvent> {
        self.bot.events.iter().filter_map(|event| event.get())
    }

    fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.bot.events.clear();
        self.bot.choose(order.into());
        self.events()
            .find_map(|it| if let TownEvent::Refused { reason } = it { Some(*reason) } else { None })
            .map_or(Ok(()), Err)
    }

    /// Returns its number.
    #[track_caller]
    fn place(&mut self, piece: Piece) -> u32 {
        self.order(Order::Place(piece)).unwrap();
        *self.town().pieces.keys().last().unwrap()
    }

    /// In the den, and then comes back to the sign.
    fn nap_until(&mut self, moment: Moment) {
        while self.bot.life().now < moment {
            self.bot.rest("home", Deed::Nap);
            self.bot.wait(0.1);
        }
        self.bot.go(|_| Vec3::ZERO, 0.5);
    }
}
