//! What there is to do in a den: sleep in any, and keep house in one's own.

use level::{Deed, kinds::Den, props};

use super::Scene;
use crate::{
    life::{Happening, Skip},
    tuning::LIFE,
};

impl Scene<'_, '_, '_> {
    pub(super) fn enter(&mut self, den: &Den) {
        let is_loner = self.affairs.life().domains.colony.is_none();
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
        LIFE.den.upgrades.iter().find(|(item, _)| !self.affairs.progress.items.contains(item))
    }

    pub(super) fn offers_of_den(&self) -> Vec<Deed> {
        let (progress, life) = (&self.affairs.progress, &self.affairs.progress.life);
        let is_home = self.affairs.places.home.as_ref().is_some_and(|home| home.id == self.talk.id.as_str());
        let (has_larder, colony) = (progress.items.contains(&LIFE.den.larder), life.domains.colony.as_deref());
        let friends = life.bonds.values().filter(|bond| bond.level() >= LIFE.friends.friend_at).count();
        let at_home = [
            (Deed::Build, self.next_upgrade().is_some()),
            (Deed::Stores, has_larder && life.bag.iter().next().is_some()),
            (Deed::Larder, has_larder && life.larder.iter().next().is_some()),
            (Deed::Found, colony.is_none() && friends >= LIFE.domains.friends_to_found),
            (Deed::Strays, life.domains.is_founder() && life.domains.strays < progress.best_times.fields_solved()),
            (Deed::Parting, colony.is_some()),
        ];
        let at_home = at_home.into_iter().filter(|(_, is_offered)| is_home && *is_offered).map(|(deed, _)| deed);
        let sleep = life.now.is_between([LIFE.den.bedtime, LIFE.den.wakes_at]).then_some(Deed::Sleep);
        sleep.into_iter().chain([Deed::Nap]).chain(at_home).collect()
    }

    pub(super) fn keep_house(&mut self, deed: &Deed) {
        let life = self.affairs.life();
        match deed {
            Deed::Sleep | Deed::Nap => {
                let until = if *deed == Deed::Sleep {
                    life.now.next(LIFE.den.wakes_at)
                } else {
                    life.now.after_hours(LIFE.den.nap_hours)
                };
                self.affairs.commands.insert_resource(Skip { until, den: self.talk.id.clone(), is_asleep: true });
                self.talk.is_ending = true;
            }
            Deed::Store(item) if life.spend(item, 1) => life.larder.add(item, 1),
            Deed::Fetch(item) if !life.bag.has_room_for(item) => self.narrate("bag_full", &[]),
            Deed::Fetch(item) if life.larder.take(item, 1) => life.bag.add(item, 1),
            Deed::Build => self.build(),
            Deed::Found => {
                self.affairs.found_colony();
                self.narrate("founded", &[]);
            }
            Deed::Strays => {
                life.domains.strays += 1;
                self.narrate("strays_come", &[]);
            }
            Deed::Parting => {
                let is_founder = life.domains.is_founder();
                self.talk.list = Some(Deed::Parting);
                self.narrate(if is_founder { "disbanding" } else { "parting" }, &[]);
            }
            Deed::LeaveColony => {
                self.talk.list = None;
                self.affairs.leave_colony();
                self.narrate("left", &[]);
            }
            _ => {}
        }
    }

    fn build(&mut self) {
        let Some((name, _)) = self.next_upgrade().filter(|_| self.try_paying(&Deed::Build)) else { return };
        let item = &props::items()[name];
        self.affairs.progress.items.insert(name.clone());
        if let Some(home) = self.affairs.places.doorstep().filter(|_| *name == LIFE.den.lookout) {
            self.affairs.life().chart.fill_in(glam::Vec2::new(home.x, home.z), LIFE.den.lookout_sight);
        }
        self.affairs.note(Happening::Built, [super::WORDS.item(name)]);
        self.narrate("built", &[&item.title, &item.remark]);
    }
}
