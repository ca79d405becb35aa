//! Dates and the wedding. The cat comes along, and the scene begins when the two get there.

use bevy_ecs::prelude::*;
use level::{named_cats, stories::ROLES};

use super::Story;
use crate::{
    engine::Place,
    features::{
        fighting::Danger,
        talk::{Scene, Talk},
        valley::{EntryKind, Life, VALLEY, Valley},
    },
    player::{Activity, Player},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outing {
    /// An id.
    pub place: &'static str,
    node: &'static str,
    pub is_wedding: bool,
}

impl Life {
    /// What going out with a cat would be, next.
    pub(in crate::features::valley) fn next_outing(&self, cat: &str) -> Option<Outing> {
        if self.family.engaged.as_deref() == Some(cat) {
            let tuning = &VALLEY.courtship;
            return Some(Outing { place: &tuning.wedding_place, node: &tuning.wedding_node, is_wedding: true });
        }
        let date = named_cats::all().get(cat)?.romance.as_ref()?.dates.get(self.bonds.get(cat)?.dates)?;
        Some(Outing { place: &date.place, node: &date.node, is_wedding: false })
    }

    /// The one that the player and a cat are on their way to.
    pub fn outing_with(&self, cat: &str) -> Option<Outing> {
        self.bonds.get(cat).filter(|bond| bond.is_on_a_date).and_then(|_| self.next_outing(cat))
    }
}

pub(in crate::features::valley) fn begin_outing(
    (talk, danger): (Res<Talk>, Danger),
    player: Single<(&Place, &Activity), With<Player>>,
    mut valley: Valley,
) {
    let (place, activity) = *player;
    let out = valley.life.bonds.iter().find(|(_, bond)| bond.is_on_a_date);
    let Some((cat, about)) = out.and_then(|(cat, _)| named_cats::all().get_key_value(cat)) else { return };
    let is_here = |outing: &Outing| {
        valley.level.thing(outing.place).is_some_and(|it| it.at.distance(place.at) < VALLEY.stories.begins_within)
    };
    let Some(outing) = valley.life.outing_with(cat).filter(is_here) else { return };
    if talk.is_on() || danger.is_present() || !matches!(activity, Activity::Free | Activity::Idling(_)) {
        return;
    }
    let mut guests: Vec<_> = named_cats::all().keys().filter(|guest| *guest != cat).collect();
    guests.sort_by_key(|guest| std::cmp::Reverse(valley.life.bonds.get(*guest).map(|bond| bond.points)));
    let seats = ROLES.into_iter().filter(|role| role.starts_with("guest"));
    let vow = about.romance.as_ref().map(|romance| romance.vow.replace("%name%", valley.progress.cat_name()));
    let scene = Scene {
        roles: seats
            .zip(guests.iter().map(|guest| guest.as_str().into()))
            .chain([("mate", cat.as_str().into())])
            .collect(),
        blanks: vec![
            ("mate", about.name.clone()),
            ("vow", vow.unwrap_or_default()),
            ("best_friend", guests.first().map(|guest| named_cats::all()[*guest].name.clone()).unwrap_or_default()),
        ],
        temper: Some(about.temper),
        ..Scene::new(outing.node, cat.as_str().into())
    };
    valley.bond(cat).is_on_a_date = false;
    valley.stage(Story::Outing(cat), scene);
}

impl Valley<'_, '_> {
    pub(super) fn finish_outing(&mut self, cat: &'static str) {
        let (name, today) = (&named_cats::all()[cat].name, self.life.now.day());
        let Some(outing) = self.life.next_outing(cat) else { return };
        if outing.is_wedding {
            let family = &mut self.life.family;
            (family.mate, family.wed_on) = (family.engaged.take(), Some(today));
            return self.note(EntryKind::Wed, [name]);
        }
        let bond = self.bond(cat);
        bond.courting_since = bond.courting_since.or(bond.dated_on).or(Some(today));
        (bond.dates, bond.dated_on) = (bond.dates + 1, Some(today));
        let place = self.level.title_or_id(outing.place).to_owned();
        self.note(EntryKind::Dated, [name, &place]);
        self.change_friendship(cat, VALLEY.friends.for_a_date);
    }
}
