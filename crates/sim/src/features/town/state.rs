//! All that is remembered of the town.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Moment,
    calendar::TICKS_A_DAY,
    checked, limits, spelling,
    town::{self, Job, Piece, PieceKind},
    wardrobe::WARDROBE,
};
use serde::{Deserialize, Serialize};

use super::{raids::Raid, residents::RESIDENTS, tuning::TOWN};
use crate::{
    engine::{Id, Section},
    player::tidy_name,
};

/// Pieces, residents and strays are each known by a number that nothing else has had.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Town {
    pub is_founded: bool,
    pub tier: usize,
    /// The number of residents when the player last saw them, which is what unlocks things.
    pub counted: usize,
    last_number: u32,
    pub pieces: BTreeMap<u32, Piece>,
    /// What each jar holds, in what a spark an hour comes to in a second.
    pub(super) charges: BTreeMap<u32, u32>,
    pub plantings: BTreeMap<u32, Planting>,
    pub residents: BTreeMap<u32, Resident>,
    pub strays: BTreeMap<u32, Stray>,
    /// A job that is not here takes all the cats that it has room for.
    pub job_limits: BTreeMap<Job, usize>,
    /// The recipes that have been made.
    pub made: BTreeSet<String>,
    /// What the museum has been given.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub exhibits: BTreeSet<String>,
    /// The acorns that the market has paid today.
    pub(super) sold: u32,
    /// There has been a feast since dawn.
    pub(super) has_feasted: bool,
    pub(super) raid: Option<Raid>,
}

/// A piece's number, and the place of one of its seats among them.
pub type SeatId = (u32, usize);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resident {
    pub name: String,
    pub coat: String,
    pub quirk: String,
    pub favourite: PieceKind,
    pub origin: Origin,
    pub since: Moment,
    pub bed: Option<SeatId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hat: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Herded,
    Born,
    /// It found its own way, by a beacon.
    Called,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stray {
    /// The number of the first of those that it turned up with.
    pub drove: u32,
    pub since: Moment,
    #[serde(deserialize_with = "checked::point")]
    pub at: Vec3,
    pub coat: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planting {
    pub crop: String,
    pub(super) hours_grown: u32,
}

/// How a resident or a stray looks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TownCat<'a> {
    pub number: u32,
    pub coat: &'a str,
    pub hat: Option<&'a String>,
    pub size: f32,
}

impl Resident {
    pub fn id(number: u32) -> Id {
        format!("resident#{number}").as_str().into()
    }

    pub fn is_a_kitten(&self, now: Moment) -> bool {
        self.origin == Origin::Born && now.0.saturating_sub(self.since.0) < TOWN.residents.kitten_days * TICKS_A_DAY
    }
}

impl Stray {
    pub fn id(number: u32) -> Id {
        format!("stray#lost{number}").as_str().into()
    }
}

impl Town {
    pub fn piece_id(number: u32) -> Id {
        format!("piece#{number}").as_str().into()
    }

    /// The number of residents that brings the next tier.
    pub fn next_tier_at(&self) -> usize {
        TOWN.tiers.get(self.tier + 1).map_or(usize::MAX, |tier| tier.residents)
    }

    pub(super) fn fresh_number(&mut self) -> u32 {
        self.last_number += 1;
        self.last_number
    }

    /// The resident or the stray with an id.
    pub fn cat(&self, id: &Id, now: Moment) -> Option<TownCat<'_>> {
        let number = id.as_str().strip_prefix("resident#").or(id.as_str().strip_prefix("stray#lost"))?.parse().ok()?;
        let resident = self.residents.get(&number);
        Some(TownCat {
            number,
            coat: resident.map(|it| &it.coat).or(self.strays.get(&number).map(|it| &it.coat))?,
            hat: resident.and_then(|it| it.hat.as_ref()),
            size: if resident.is_some_and(|it| it.is_a_kitten(now)) { TOWN.residents.kitten_size } else { 1.0 },
        })
    }

    /// Where each drove of strays is, and how many are in it.
    pub fn droves(&self) -> Vec<(Vec3, usize)> {
        let mut droves = BTreeMap::new();
        self.strays.values().for_each(|stray| droves.entry(stray.drove).or_insert((stray.at, 0)).1 += 1);
        droves.into_values().collect()
    }

    /// The first piece whose box a ray meets, or of several that overlap there, the smallest. A path comes last, since
    /// things stand on it.
    pub fn piece_along(&self, from: Vec3, direction: Vec3) -> Option<u32> {
        let entry = |piece: &Piece| {
            let volume = piece.handle();
            volume.crossing(from, direction).map(|[enters, leaves]| (enters, leaves, volume.size.element_product()))
        };
        let met: Vec<_> = self.pieces.iter().filter_map(|(number, piece)| Some((*number, entry(piece)?))).collect();
        let (_, (_, leaves, _)) = met.iter().min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        let within = met.iter().filter(|(_, (enters, ..))| enters <= leaves);
        let is_a_path = |number: u32| self.pieces[&number].kind.line.as_ref().is_some_and(|line| line.sag.is_none());
        within
            .min_by(|a, b| is_a_path(a.0).cmp(&is_a_path(b.0)).then(a.1.2.total_cmp(&b.1.2)))
            .map(|(number, _)| *number)
    }
}

impl Section for Town {
    const NAME: &str = "town";

    /// A coat, a hat, a dye, a quirk or a crop that the game no longer has gives way to a plain one, or to none.
    fn accept(&mut self) -> Result<(), String> {
        if self.pieces.len() > limits::PIECES || self.residents.len() + self.strays.len() > limits::RESIDENTS {
            return Err(format!("a town has at most {} pieces and {} cats", limits::PIECES, limits::RESIDENTS));
        }
        let numbers = self.pieces.keys().chain(self.residents.keys()).chain(self.strays.keys());
        let are_fresh = numbers.max().is_none_or(|highest| *highest <= self.last_number) && self.last_number < 1 << 30;
        if self.tier >= TOWN.tiers.len() || !are_fresh {
            return Err("its town's tier or numbers are out of range".into());
        }
        for piece in self.pieces.values_mut() {
            piece.dye.take_if(|dye| spelling::known("dye", dye, town::dyes()).is_err());
        }
        for resident in self.residents.values_mut() {
            resident.name = tidy_name(&resident.name);
            resident.hat.take_if(|hat| WARDROBE.garment(hat).is_none());
            if !RESIDENTS.quirks.contains_key(&resident.quirk) {
                resident.quirk = RESIDENTS.quirks.keys().next().cloned().unwrap_or_default();
            }
        }
        self.exhibits = self.exhibits.iter().filter_map(|item| level::props::current_name(item)).cloned().collect();
        let pieces = &self.pieces;
        self.plantings.retain(|plot, it| pieces.contains_key(plot) && town::crops().contains_key(&it.crop));
        self.charges.retain(|jar, _| pieces.contains_key(jar));
        Ok(())
    }
}
