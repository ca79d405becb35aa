//! Who a new resident turns out to be, from `content/town/residents.toml`.

use std::collections::BTreeMap;

use level::{
    Moment,
    content::Reloadable,
    town::{self, Job, PieceKind, Use},
    wardrobe::WARDROBE,
};
use serde::Deserialize;

use crate::{
    engine::RandomStream,
    features::town::state::{Origin, Resident, Town},
};

pub static RESIDENTS: Reloadable<ResidentText> = Reloadable::new(|| level::content::parse("town/residents.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResidentText {
    pub names: Vec<String>,
    pub surnames: Vec<String>,
    pub kitten_lines: Vec<String>,
    pub bedless_lines: Vec<String>,
    pub sleepy_lines: Vec<String>,
    pub working_lines: BTreeMap<Job, Vec<String>>,
    pub quirks: BTreeMap<String, Quirk>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quirk {
    pub title: String,
    pub likes: Use,
    pub pace: f32,
    pub bedtime: f32,
    pub lines: Vec<String>,
}

pub(crate) fn any_coat(random: &mut RandomStream) -> String {
    WARDROBE.coats[random.below(WARDROBE.coats.len())].id.clone()
}

impl Town {
    /// Its favourite is something that its quirk likes, and at most one tier away.
    pub(crate) fn take_in(
        &mut self,
        number: u32,
        coat: String,
        origin: Origin,
        now: Moment,
        random: &mut RandomStream,
    ) {
        let quirks: Vec<_> = RESIDENTS.quirks.iter().collect();
        let (quirk, about) = quirks[random.below(quirks.len())];
        let pastimes = town::piece_types().values().filter(|it| !matches!(it.used_for, None | Some(Use::Work(_))));
        let liking =
            |it: &town::PieceType| match (it.used_for == Some(about.likes), it.residents <= self.next_tier_at()) {
                (true, true) => 1.0,
                (false, true) => 0.05,
                (_, false) => 0.0,
            };
        let weighed: Vec<_> = pastimes.map(|it| (PieceKind(it), liking(it))).collect();
        let favourite = *random.weighted(&weighed).expect("there are pieces to use");
        let (name, quirk) = (self.fresh_name(random), quirk.clone());
        let resident =
            Resident { name, coat, quirk, favourite, origin, since: now, bed: None, hat: None, follows: false };
        self.residents.insert(number, resident);
    }

    /// A surname comes with a name that is taken.
    fn fresh_name(&self, random: &mut RandomStream) -> String {
        let name = &RESIDENTS.names[random.below(RESIDENTS.names.len())];
        let surnames = RESIDENTS.surnames.iter().cycle().skip(random.below(RESIDENTS.surnames.len()));
        let in_full = surnames.take(RESIDENTS.surnames.len()).map(|surname| format!("{name} {surname}"));
        let is_free = |name: &String| self.residents.values().all(|resident| resident.name != *name);
        std::iter::once(name.clone()).chain(in_full).find(is_free).unwrap_or_else(|| name.clone())
    }
}
