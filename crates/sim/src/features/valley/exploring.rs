//! The map that fills in, the places that go on it, and journeys between dens.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::{IVec2, Vec2, Vec3Swizzles};
use level::{Kind, Thing, terrain::grid};
use serde::{Deserialize, Serialize};

use super::{Valley, clock::TimeSkip, journal::EntryKind, life::Life, tuning::VALLEY};
use crate::{
    engine::Place,
    features::{fighting::Danger, talk::Talk},
    player::{Activity, Choice, Controller, Deed, Player},
};

/// Rows of squares along z, each with a bit for each of 64 squares along x, which have the origin in their middle.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ExploredMap(BTreeMap<i32, u64>);

impl ExploredMap {
    /// Metres along a square's side.
    pub const SQUARE: f32 = 16.0;

    fn bit(square: IVec2) -> u64 {
        1 << (square.x + 32).clamp(0, 63)
    }

    pub fn shows(&self, at: Vec2) -> bool {
        let square = (at / Self::SQUARE).floor().as_ivec2();
        self.0.get(&square.y).is_some_and(|row| row & Self::bit(square) != 0)
    }

    pub(super) fn fill_in(&mut self, round: Vec2, radius: f32) {
        let corner = |offset: f32| ((round + offset) / Self::SQUARE).floor().as_ivec2();
        for square in grid(corner(-radius), corner(radius)) {
            if ((square.as_vec2() + 0.5) * Self::SQUARE).distance(round) < radius {
                *self.0.entry(square.y).or_default() |= Self::bit(square);
            }
        }
    }
}

impl Life {
    /// Whether this is a den that can be travelled to, when there is no danger.
    pub fn knows_way_to(&self, thing: &Thing) -> bool {
        matches!(thing.kind, Kind::Den(_)) && self.found.contains(&thing.id)
    }
}

/// Takes up the player's pin and the errand that they follow. A pin goes when it is reached.
pub(crate) fn mark_map(player: Single<(&Controller, &Place), With<Player>>, mut life: ResMut<Life>) {
    let (input, place) = *player;
    match &input.current.choice {
        Some(Choice::Do(Deed::Pin(at))) => life.pin = Some(*at),
        Some(Choice::Do(Deed::Unpin)) => life.pin = None,
        Some(Choice::Do(Deed::Track(id))) if life.bond(id).is_some() || life.stories.happenings.contains_key(id) => {
            life.tracked = Some(id.clone())
        }
        _ => _ = life.pin.take_if(|at| Vec2::from(at.map(f32::from)).distance(place.at.xz()) < VALLEY.bag.find_range),
    }
}

/// Fills in the map, finds places, tells of borders, and sets out for a den that the player has chosen.
pub(crate) fn explore(
    (danger, talk): (Danger, Res<Talk>),
    player: Single<(&Controller, &Place, &Activity), With<Player>>,
    mut territory: Local<Option<usize>>,
    mut valley: Valley,
) {
    let ((input, place, activity), level) = (*player, valley.level.0.clone());
    if !activity.is_awake() {
        return;
    }
    valley.life.explored_map.fill_in(place.at.xz(), VALLEY.bag.sight);
    // The news of a find, or of a border, would talk over a scene.
    let is_near = |it: &&Thing| it.at.distance(place.at) < VALLEY.bag.find_range && !talk.is_on();
    let near: Vec<_> = valley.places.sights.iter().filter(is_near).cloned().collect();
    near.iter().for_each(|sight| valley.come_upon(sight));

    // A cat must be well over a border, or one that walked along it would hear of nothing else.
    let here = level.land.territory_at(place.at.xz());
    let is_well_in = || {
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .iter()
            .all(|way| level.land.territory_at(place.at.xz() + way * 2.0) == here)
    };
    if let Some(index) = here.filter(|_| here != *territory && !talk.is_on() && is_well_in())
        && territory.replace(index).is_some()
    {
        let holder = valley.life.colonies.holder(index, &level).map(|colony| &VALLEY.colonies[colony].title);
        let what = if holder.is_some() { EntryKind::EnteredHeld } else { EntryKind::Entered };
        valley.announce(what, [&level.land.territories[index].about.name].into_iter().chain(holder));
    }

    if let Some(Choice::Do(Deed::Travel(id))) = &input.current.choice
        && let Some(den) = level.thing(id).filter(|it| valley.life.knows_way_to(it))
        && !danger.is_present()
    {
        let until = valley.life.now.after_hours(den.at.distance(place.at) / VALLEY.den.travel_speed);
        valley.commands.insert_resource(TimeSkip { until, den: id.as_str().into(), is_asleep: false });
    }
}

impl Valley<'_, '_> {
    fn come_upon(&mut self, sight: &Thing) {
        self.life.visit(&sight.id);
        if !self.life.found.insert(sight.id.clone()) {
            return;
        }
        if let Kind::Find(find) = &sight.kind {
            self.note(EntryKind::Found, [&find.name, &find.remark]);
            self.pay(VALLEY.bag.acorns_for_a_find.into());
            find.gives.iter().for_each(|item| self.gain(item, 1));
        } else {
            self.note(EntryKind::FoundDen, sight.kind.title());
        }
    }
}
