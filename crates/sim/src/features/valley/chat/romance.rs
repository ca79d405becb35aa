//! Asking for a date, a proposal, the day of the wedding, and the question of kittens.

use level::named_cats;

use super::ChatTurn;
use crate::{
    features::valley::{friends::Bond, journal::EntryKind, tuning::VALLEY},
    player::Deed,
};

impl ChatTurn<'_, '_, '_> {
    /// Each deed, and whether it is on offer.
    pub(super) fn courtship(&self, cat: &str, bond: &Bond) -> [(Deed, bool); 5] {
        let (life, tuning) = (&*self.valley.life, &VALLEY.friends);
        let is_free = named_cats::all()[cat].romance.is_some()
            && life.family.is_single()
            && !life.family.is_kin(cat)
            && life.partner_of(cat).is_none();
        let (has_dated, is_out) = (life.next_outing(cat).is_none(), life.bonds.values().any(|bond| bond.is_on_a_date));
        let is_too_soon =
            bond.dated_on.is_some_and(|day| life.now.day() < day.saturating_add(VALLEY.courtship.days_between_dates));
        let is_broody =
            life.family.mate.as_deref() == Some(cat) && life.family.due.is_none() && life.family.has_room(life.now);
        [
            (Deed::Date, is_free && !has_dated && !is_out && !is_too_soon && bond.level() >= tuning.dates_at),
            (Deed::Propose, is_free && has_dated && bond.level() >= tuning.proposal_at),
            (Deed::Wed, life.family.engaged.as_deref() == Some(cat) && !is_out),
            (Deed::Litter, is_broody),
            (Deed::Adopt, is_broody),
        ]
    }

    /// The days until the two have been courting for long enough.
    fn days_to_wait(&mut self, cat: &str) -> u64 {
        let (today, bond) = (self.valley.life.now.day(), self.valley.bond(cat));
        let since = bond.courting_since.or(bond.dated_on).unwrap_or(0);
        since.saturating_add(VALLEY.courtship.least_days).saturating_sub(today)
    }

    pub(super) fn court(&mut self, cat: &'static str, deed: &Deed) {
        let (name, days) = (&named_cats::all()[cat].name, self.days_to_wait(cat));
        let Some(romance) = &named_cats::all()[cat].romance else { return };
        match deed {
            Deed::Date => {
                (self.valley.bond(cat).is_on_a_date, self.talk.is_ending) = (true, true);
                let date = romance.dates.get(self.valley.bond(cat).dates);
                self.say(cat, date.map(|date| &date.ask));
            }
            Deed::Propose if days > 0 => self.narrate("too_soon_to_propose", &[name, &days.to_string()]),
            Deed::Propose => {
                self.valley.life.family.engaged = Some(cat.to_owned());
                self.valley.life.bonds.values_mut().for_each(|bond| bond.is_on_a_date = false);
                self.valley.note(EntryKind::Proposed, [name]);
                self.gesture("nuzzle");
                self.say(cat, &romance.proposal);
            }
            Deed::Wed => {
                (self.valley.bond(cat).is_on_a_date, self.talk.is_ending) = (true, true);
                let place = self.valley.level.title_or_id(&VALLEY.courtship.wedding_place).to_owned();
                self.narrate("to_the_wedding", &[name, &place]);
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
