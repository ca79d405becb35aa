//! What there is to do in a den: sleep in any, and keep house in one's own.

use level::{flags, kinds::Den};

use super::{ChatTurn, words::VALLEY_TEXT};
use crate::{
    features::valley::{Valley, clock::TimeSkip, journal::EntryKind, tuning::VALLEY},
    player::Deed,
};

impl Valley<'_, '_> {
    /// Sets the flag of one of the den's comforts.
    pub fn upgrade_den(&mut self, flag: &str) {
        self.progress.grant(flag);
        if let Some(home) = self.places.doorstep().filter(|_| flag == VALLEY.den.lookout) {
            self.life.explored_map.fill_in(glam::Vec2::new(home.x, home.z), VALLEY.den.lookout_sight);
        }
    }
}

impl ChatTurn<'_, '_, '_> {
    pub(super) fn enter(&mut self, den: &Den) {
        let is_loner = self.valley.life.colonies.colony.is_none();
        self.narrate(
            if !den.home {
                "wild_den"
            } else if is_loner {
                "home_loner"
            } else {
                "home"
            },
            &[&den.name],
        );
    }

    pub(super) fn next_upgrade(&self) -> Option<&'static (String, u32)> {
        VALLEY.den.upgrades.iter().find(|(item, _)| !self.valley.progress.has(item))
    }

    pub(super) fn offers_of_den(&self) -> Vec<Deed> {
        let (progress, life) = (&self.valley.progress, &self.valley.life);
        let is_home = self.valley.places.home.as_ref().is_some_and(|home| home.id == self.talk.id.as_str());
        let (has_larder, colony) = (progress.has(&VALLEY.den.larder), life.colonies.colony.as_deref());
        let friends = life.bonds.values().filter(|bond| bond.level() >= VALLEY.friends.friend_at).count();
        let at_home = [
            (Deed::Build, self.next_upgrade().is_some()),
            (Deed::Stores, has_larder && life.bag.iter().next().is_some()),
            (Deed::Larder, has_larder && life.larder.portable().next().is_some()),
            (Deed::Found, colony.is_none() && friends >= VALLEY.territory.friends_to_found),
            (Deed::Strays, life.colonies.is_founder() && life.colonies.strays < self.valley.best_times.fields_solved()),
            (Deed::Parting, colony.is_some()),
        ];
        let at_home = at_home.into_iter().filter(|(_, is_offered)| is_home && *is_offered).map(|(deed, _)| deed);
        let sleep = life.now.is_between([VALLEY.den.bedtime, VALLEY.den.wakes_at]).then_some(Deed::Sleep);
        let laze = life.now.is_between([VALLEY.den.wakes_at, VALLEY.den.bedtime - VALLEY.den.nap_hours]);
        // It comes last, since scripts may give an answer by its number.
        sleep.into_iter().chain([Deed::Nap]).chain(at_home).chain(laze.then_some(Deed::Laze)).collect()
    }

    pub(super) fn keep_house(&mut self, deed: &Deed) {
        let life = &mut *self.valley.life;
        match deed {
            Deed::Sleep | Deed::Nap | Deed::Laze => {
                let until = match deed {
                    Deed::Sleep => life.now.next(VALLEY.den.wakes_at),
                    Deed::Laze => life.now.next(VALLEY.den.bedtime),
                    _ => life.now.after_hours(VALLEY.den.nap_hours),
                };
                life.in_mouth = None;
                self.valley.commands.insert_resource(TimeSkip { until, den: self.talk.id.clone(), is_asleep: true });
                self.talk.is_ending = true;
            }
            Deed::Store(item) if life.spend(item, 1) => life.larder.add(item, 1),
            Deed::Fetch(item) if !life.has_room_for(item) => self.narrate("bag_full", &[]),
            Deed::Fetch(item) if life.larder.take(item, 1) => life.bag.add(item, 1),
            Deed::Build => self.build(),
            Deed::Found => {
                self.valley.found_colony();
                self.narrate("founded", &[]);
            }
            Deed::Strays => {
                life.colonies.strays += 1;
                self.narrate("strays_come", &[]);
            }
            Deed::Parting => {
                let is_founder = life.colonies.is_founder();
                self.talk.list = Some(Deed::Parting);
                self.narrate(if is_founder { "disbanding" } else { "parting" }, &[]);
            }
            Deed::LeaveColony => {
                self.talk.list = None;
                self.valley.leave_colony();
                self.narrate("left", &[]);
            }
            _ => {}
        }
    }

    fn build(&mut self) {
        let Some((name, _)) = self.next_upgrade().filter(|_| self.try_paying(&Deed::Build)) else { return };
        let flag = &flags::all()[name];
        self.valley.upgrade_den(name);
        self.valley.note(EntryKind::Built, [VALLEY_TEXT.item(name)]);
        self.narrate("built", &[&flag.title, &flag.remark]);
    }
}
