//! The cats who live in the valley: the named ones, their neighbours, the player's family, and the strays of
//! the player's colony.

mod daily_routine;
pub(super) mod diversions;
mod nearby;

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::SystemParam};
pub(crate) use daily_routine::{move_distant_cats, plan_days};
use diversions::Diversion;
use glam::Vec3;
use level::{KindName, named_cats, wardrobe::Look};
pub(crate) use nearby::steer_nearby_cats;

use super::{
    colonies::{OWN_COLONY, kerchief},
    family::{Age, Kitten},
    life::Life,
    neighbours::Neighbour,
    places::Places,
    tuning::VALLEY,
};
use crate::{
    engine::{CurrentLevel, Ground, Id, OrderedQuery, Place, Spawner, ThingState},
    features::{cats::cat_body, fighting::Fighter},
    mechanics::{Appearance, Pokable, SharedAppearance, Shockable, Side, Usable, Verb},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CatRole {
    Named(&'static str),
    /// By its index in the family.
    Kitten(usize),
    /// The cat that the player was last.
    Parent,
    Stray(usize),
    /// By its index in the life's.
    Neighbour(usize),
}

/// A cat's day, as the last second of the clock planned it.
#[derive(Component)]
pub(crate) struct ValleyCat {
    pub who: CatRole,
    bound_for: Vec3,
    /// The clip with which it passes the time there. Without one it sleeps.
    pub pastime: Option<&'static str>,
    pub follows: bool,
    hunts: bool,
    /// The side of the coming skirmish that it is on.
    pub fights_for: Option<usize>,
}

#[derive(SystemParam)]
pub(crate) struct CatSpawner<'w, 's> {
    pub spawner: Spawner<'w, 's>,
    ground: Ground<'w>,
}

impl CatSpawner<'_, '_> {
    pub fn add(&mut self, id: Id, mut place: Place, appearance: Appearance) -> EntityCommands<'_> {
        let mut walker = self.spawner.walker();
        walker.put(place.at, &mut place, &self.ground);
        let mut cat = self.spawner.add(id, KindName::Cat, place, ThingState::IDLE);
        cat.insert((walker, cat_body(None), Shockable, Side::Player, SharedAppearance(Arc::new(appearance))));
        cat
    }
}

/// One of a colony's cats that has no name.
pub(crate) fn nameless(colony: &str, number: usize) -> Appearance {
    let coats = &VALLEY.colonies[colony].coats;
    let look = Look {
        coat: coats[number % coats.len()].clone(),
        eyes: "gold".into(),
        accessory: Some(kerchief(colony)),
        ..Look::default()
    };
    Appearance { body: "cat", look: Some(look), size: 1.0, colony: Some(colony.to_owned()), ..Appearance::default() }
}

impl CatRole {
    fn all(life: &Life) -> impl Iterator<Item = Self> + use<> {
        let (kittens, strays) =
            (life.family.kittens.len().min(VALLEY.family.most_kittens), life.colonies.strays.min(12));
        let own = (0..kittens).map(Self::Kitten).chain((0..strays).map(Self::Stray));
        named_cats::all()
            .keys()
            .map(|id| Self::Named(id))
            .chain(own)
            .chain((0..life.neighbours.len()).map(Self::Neighbour))
            .chain(life.family.ancestors.last().map(|_| Self::Parent))
    }

    fn temper(self, life: &Life) -> named_cats::Temper {
        let temper = match self {
            Self::Named(id) => Some(named_cats::all()[id].temper),
            Self::Kitten(index) => life.family.kittens.get(index).map(Kitten::temper),
            Self::Neighbour(index) => life.neighbours.get(index).map(|neighbour| neighbour.temper),
            Self::Parent | Self::Stray(_) => None,
        };
        temper.unwrap_or_default()
    }

    fn id(self) -> Id {
        match self {
            Self::Named(id) => id.into(),
            Self::Kitten(index) => Kitten::id(index).as_str().into(),
            Self::Neighbour(index) => Neighbour::id(index).as_str().into(),
            Self::Parent => "cat#parent".into(),
            Self::Stray(index) => format!("cat#stray{index}").as_str().into(),
        }
    }

    /// `None` once the life has no such cat.
    fn appearance(self, life: &Life) -> Option<Appearance> {
        let named = |name: &String, look, size| Appearance {
            body: "cat",
            graft: None,
            look: Some(look),
            size,
            name: Some(name.clone()),
            colony: None,
        };
        Some(match self {
            Self::Named(id) => {
                let cat = &named_cats::all()[id];
                Appearance { colony: life.colony_of(id).map(str::to_owned), ..named(&cat.name, cat.look(), cat.size) }
            }
            Self::Kitten(index) => {
                let kitten = life.family.kittens.get(index)?;
                let age = kitten.age(life.now);
                let body = if age == Age::Grown { "cat" } else { "kitten" };
                Appearance { body, ..named(&kitten.name, kitten.look(), VALLEY.family.sizes[age as usize]) }
            }
            Self::Neighbour(index) => {
                let (cat, id) = (life.neighbours.get(index)?, Neighbour::id(index));
                let (age, colony) = (cat.age(life.now), life.colony_of(&id).map(str::to_owned));
                let body = if age == Age::Grown { "cat" } else { "kitten" };
                Appearance { body, colony, ..named(&cat.name, cat.look.clone(), VALLEY.family.sizes[age as usize]) }
            }
            Self::Parent => {
                life.family.ancestors.last().map(|parent| named(&parent.name, parent.look.clone(), 1.05))?
            }
            Self::Stray(index) => (index < life.colonies.strays).then(|| nameless(OWN_COLONY, index))?,
        })
    }
}

/// Brings the cats that walk about into line with the life. A cat whose home the level lacks is not there.
pub(crate) fn sync_cats_with_life(
    (life, level, places): (Res<Life>, Res<CurrentLevel>, Res<Places>),
    mut present: OrderedQuery<(&Id, &ValleyCat, &mut SharedAppearance)>,
    mut cats: CatSpawner,
) {
    let life = &*life;
    for (id, valley_cat, mut shared) in &mut present {
        match valley_cat.who.appearance(life) {
            Some(appearance) if appearance != *shared.0 => shared.0 = Arc::new(appearance),
            Some(_) => {}
            None => cats.spawner.remove(id),
        }
    }
    for who in CatRole::all(life) {
        if cats.spawner.get(who.id().as_str()).is_some() {
            continue;
        }
        let Some((valley_cat, appearance)) = who.day(life, &level, &places).zip(who.appearance(life)) else { continue };
        let at = valley_cat.bound_for;
        let mut cat = cats.add(who.id(), Place { at, facing: at.x * 40.0 % 180.0 }, appearance);
        match who {
            CatRole::Named(id) => _ = cat.insert(Fighter::new(at, named_cats::all()[id].temper)),
            CatRole::Stray(_) => _ = cat.insert(Fighter::new(at, named_cats::Temper::Gentle)),
            CatRole::Kitten(_) | CatRole::Parent | CatRole::Neighbour(_) => {}
        }
        cat.insert(valley_cat).insert((Usable::from_afar(Verb::Talk), Pokable, Diversion::default()));
    }
}
