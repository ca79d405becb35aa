//! Dates, a proposal, and the question of kittens.

use glam::Vec3;
use level::named_cats::{self, Date};

use super::ChatTurn;
use crate::{
    features::valley::{Valley, friends::Bond, journal::EntryKind, places::title_of, tuning::VALLEY},
    player::Deed,
};

/// Metres from the place, and from each other, at which a date begins.
pub(super) const TOGETHER: f32 = 5.0;

fn next_date(cat: &str, bond: &Bond) -> Option<&'static Date> {
    named_cats::all()[cat].romance.as_ref()?.dates.get(bond.dates)
}

impl Bond {
    /// The id of the place that the two are on their way to.
    pub fn date_place(&self, cat: &str) -> Option<&'static str> {
        next_date(cat, self).filter(|_| self.is_on_a_date).map(|date| date.place.as_str())
    }
}

impl Valley<'_, '_> {
    /// The cat whose date is at this point.
    pub(super) fn date_at(&self, at: Vec3) -> Option<&'static str> {
        let is_here = |place: &str| self.level.thing(place).is_some_and(|place| place.at.distance(at) < TOGETHER);
        let (cat, _) = self.life.bonds.iter().find(|(cat, bond)| bond.date_place(cat).is_some_and(is_here))?;
        named_cats::all().get_key_value(cat).map(|(cat, _)| cat.as_str())
    }
}

impl ChatTurn<'_, '_, '_> {
    /// Each deed, and whether it is on offer.
    pub(super) fn courtship(&self, cat: &str, bond: &Bond) -> [(Deed, bool); 4] {
        let (life, tuning) = (&*self.valley.life, &VALLEY.friends);
        let is_free =
            named_cats::all()[cat].romance.is_some() && life.family.mate.is_none() && !life.family.is_kin(cat);
        let has_dated = next_date(cat, bond).is_none();
        let is_out = bond.dated_on == Some(life.now.day()) || life.bonds.values().any(|bond| bond.is_on_a_date);
        let is_broody =
            life.family.mate.as_deref() == Some(cat) && life.family.due.is_none() && life.family.has_room(life.now);
        [
            (Deed::Date, is_free && !has_dated && !is_out && bond.level() >= tuning.dates_at),
            (Deed::Propose, is_free && has_dated && bond.level() >= tuning.proposal_at),
            (Deed::Litter, is_broody),
            (Deed::Adopt, is_broody),
        ]
    }

    pub(super) fn court(&mut self, cat: &'static str, deed: &Deed) {
        let Some(romance) = &named_cats::all()[cat].romance else { return };
        match deed {
            Deed::Date => {
                (self.valley.bond(cat).is_on_a_date, self.talk.is_ending) = (true, true);
                let date = next_date(cat, self.valley.bond(cat));
                self.say(cat, date.map(|date| &date.ask));
            }
            Deed::Propose => {
                self.valley.life.family.mate = Some(cat.to_owned());
                self.valley.life.bonds.values_mut().for_each(|bond| bond.is_on_a_date = false);
                self.valley.note(EntryKind::Proposed, [&named_cats::all()[cat].name]);
                self.gesture("nuzzle");
                self.say(cat, &romance.proposal);
            }
            _ if !self.valley.progress.has(&VALLEY.den.nursery) => self.narrate("no_nursery", &[]),
            Deed::Adopt => {
                self.valley.add_litter(cat, true);
                self.talk.is_ending = true;
                self.say(cat, &romance.adopted);
            }
            _ => {
                self.valley.life.family.due = Some(self.valley.life.now.next(VALLEY.den.wakes_at));
                self.narrate("expecting", &[]);
            }
        }
    }

    pub(super) fn enjoy_date(&mut self, cat: &'static str) {
        let today = self.valley.life.now.day();
        let bond = self.valley.bond(cat);
        let Some(date) = next_date(cat, bond) else { return };
        (bond.is_on_a_date, bond.dates, bond.dated_on, self.talk.is_ending) =
            (false, bond.dates + 1, Some(today), true);
        let place = title_of(&self.valley.level, &date.place);
        self.valley.note(EntryKind::Dated, [&named_cats::all()[cat].name, &place]);
        self.valley.change_friendship(cat, VALLEY.friends.for_a_date);
        self.gesture("nuzzle");
        self.say(cat, &date.scene);
    }

    /// A litter that is due waits for the player to come and see it.
    pub(super) fn show_litter(&mut self, cat: &'static str) {
        let life = &mut *self.valley.life;
        if life.family.mate.as_deref() == Some(cat) && life.family.due.take_if(|due| *due <= life.now).is_some() {
            self.valley.add_litter(cat, false);
            self.talk.is_ending = true;
            self.say(cat, named_cats::all()[cat].romance.iter().flat_map(|romance| &romance.born));
        }
    }
}
