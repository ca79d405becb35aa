//! Buying and selling, for acorns.

use level::{
    named_cats::{self, Reply},
    props,
};

use super::{ChatTurn, words::VALLEY_TEXT};
use crate::{
    features::valley::{cats::CatRole, tuning::VALLEY},
    player::Deed,
};

impl ChatTurn<'_, '_, '_> {
    fn colony(&self) -> Option<&'static String> {
        let Some(CatRole::Named(cat)) = self.talk.who else { return None };
        named_cats::all()[cat].colony.as_ref()
    }

    pub(super) fn wares(&self) -> &'static [String] {
        self.colony().map_or(&[], |colony| &VALLEY.colonies[colony].wares)
    }

    /// The acorns that a deed costs, or earns.
    pub(super) fn price(&self, deed: &Deed) -> u32 {
        match deed {
            Deed::Sell(item) => props::items()[item].price,
            Deed::Buy(item) => {
                let reputation = self.colony().map_or(0, |colony| self.valley.life.colonies.reputation(colony));
                let [dearest, cheapest] = VALLEY.friends.markup;
                (props::items()[item].price as f32 * (dearest + (cheapest - dearest) * reputation as f32 / 100.0))
                    .ceil() as u32
            }
            Deed::Build => self.next_upgrade().map_or(0, |(_, acorns)| *acorns),
            Deed::Favour => match self.talk.who {
                Some(CatRole::Named(cat)) => self.next_favour(cat).map_or(0, |favour| favour.acorns),
                _ => 0,
            },
            _ => 0,
        }
    }

    /// If the player has too few, says so.
    pub(super) fn try_paying(&mut self, deed: &Deed) -> bool {
        let (price, purse) = (self.price(deed), self.valley.life.acorns);
        if price <= purse {
            self.valley.pay(-i64::from(price));
        } else {
            self.narrate("too_dear", &[&price.to_string(), &purse.to_string()]);
        }
        price <= purse
    }

    pub(super) fn trade(&mut self, trader: &str, deed: Deed) {
        match &deed {
            Deed::Buy(item) if !self.valley.life.has_room_for(item) => return self.narrate("bag_full", &[]),
            Deed::Buy(_) if !self.try_paying(&deed) => return,
            Deed::Buy(item) => self.valley.gain(item, 1),
            Deed::Sell(item) => {
                self.valley.life.spend(item, 1);
                self.valley.pay(self.price(&deed).into());
            }
            _ => {
                self.talk.list = Some(deed);
                return self.reply(trader, Reply::Shop);
            }
        }
        let item = deed.item().map(|item| VALLEY_TEXT.item(item)).unwrap_or_default();
        self.narrate(deed.name(), &[&named_cats::all()[trader].name, &item]);
    }
}
