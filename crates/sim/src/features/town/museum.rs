//! The museum, which takes one of each kind of prey and of each thing to collect.

use level::{
    props::{self, ItemSort},
    town::Workshop,
};

use super::{refusal::Refusal, state::Town, tuning::TOWN};
use crate::features::valley::{EntryKind, Life, VALLEY_TEXT, Valley};

/// All that it has a place for: the prey, and then the rest.
pub fn exhibits() -> impl Iterator<Item = &'static String> {
    props::items_of(ItemSort::Prey).chain(props::items_of(ItemSort::Trinket))
}

impl Town {
    pub fn check_exhibit(&self, item: &str, life: &Life) -> Result<(), Refusal> {
        Refusal::NoWorkshop.unless(self.has_workshop(Workshop::Museum))?;
        let is_wanted = exhibits().any(|it| it == item) && !self.exhibits.contains(item);
        Refusal::Nothing.unless(is_wanted && life.bag.count(item).max(life.larder.count(item)) > 0)
    }

    pub(super) fn exhibit(&mut self, item: &str, valley: &mut Valley) -> Result<(), Refusal> {
        self.check_exhibit(item, &valley.life)?;
        let _ = valley.life.larder.take(item, 1) || valley.life.spend(item, 1);
        self.exhibits.insert(item.to_owned());
        valley.note(EntryKind::Exhibited, [VALLEY_TEXT.item(item)]);
        valley.pay((props::items()[item].price + TOWN.market.for_an_exhibit).into());
        Ok(())
    }
}
