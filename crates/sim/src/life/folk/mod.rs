//! The cats who live in the valley: the named ones, the player's family, and the strays of the player's colony.

mod company;
mod rounds;

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{residents, wardrobe::Look};

pub(crate) use company::go_about;
pub(crate) use rounds::{plan_rounds, stride};

use super::{Age, Kitten, Life, OWN_COLONY, Places};
use crate::{
    Guise, Id, Progress, State, Verb,
    crowd::Ground,
    fighting::Fighter,
    game::Stage,
    health::{Health, Revives, Shockable, Side},
    interaction::Usable,
    newcomers::{Guised, Newcomers},
    spawn,
    things::{Bulk, Place},
    tuning::{LIFE, TUNING},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Who {
    Resident(&'static str),
    /// By its index in the family.
    Kitten(usize),
    /// The cat that the player was last.
    Parent,
    Stray(usize),
}

/// A cat's day, as the last coarse tick planned it.
#[derive(Component)]
pub(crate) struct Folk {
    pub who: Who,
    bound_for: Vec3,
    /// The clip with which it passes the time there. Without one it sleeps.
    pub pastime: Option<&'static str>,
    pub follows: bool,
    hunts: bool,
    /// The side of the coming skirmish that it is on.
    pub fights_for: Option<usize>,
}

#[derive(SystemParam)]
pub(crate) struct Cats<'w, 's> {
    pub newcomers: Newcomers<'w, 's>,
    ground: Ground<'w>,
}

impl Cats<'_, '_> {
    pub fn add(&mut self, id: Id, mut place: Place, guise: Guise) -> EntityCommands<'_> {
        let mut walker = self.newcomers.walker();
        walker.put(place.at, &mut place, &self.ground);
        let body = (spawn::living(), Bulk::standing(TUNING.cat.height), Health::full(TUNING.cat.health), Shockable);
        let mut cat = self.newcomers.add(id, "cat", place, State::Idle);
        cat.insert((
            walker,
            body,
            Side::Player,
            Guised(Arc::new(guise)),
            Revives::after(TUNING.crowd.cat_revives_after),
        ));
        cat
    }
}

/// One of a colony's cats that has no name.
pub(crate) fn nameless(colony: &str, number: usize) -> Guise {
    let coats = &LIFE.colonies[colony].coats;
    let look = Look {
        coat: coats[number % coats.len()].clone(),
        eyes: "gold".into(),
        hat: None,
        accessory: Some(super::domains::kerchief(colony)),
    };
    Guise { body: "cat", look: Some(look), size: 1.0, colony: Some(colony.to_owned()), ..Guise::default() }
}

impl Who {
    fn all(life: &Life) -> impl Iterator<Item = Self> + use<> {
        let (kittens, strays) = (life.family.kittens.len().min(LIFE.family.most_kittens), life.domains.strays.min(12));
        let own = (0..kittens).map(Self::Kitten).chain((0..strays).map(Self::Stray));
        residents::all()
            .keys()
            .map(|id| Self::Resident(id))
            .chain(own)
            .chain(life.family.forebears.last().map(|_| Self::Parent))
    }

    fn id(self) -> Id {
        match self {
            Self::Resident(id) => id.into(),
            Self::Kitten(index) => Kitten::id(index).as_str().into(),
            Self::Parent => "cat#parent".into(),
            Self::Stray(index) => format!("cat#stray{index}").as_str().into(),
        }
    }

    /// `None` once the life has no such cat.
    fn guise(self, life: &Life) -> Option<Guise> {
        let named = |name: &String, look, size| Guise {
            body: "cat",
            graft: None,
            look: Some(look),
            size,
            name: Some(name.clone()),
            colony: None,
        };
        Some(match self {
            Self::Resident(id) => {
                let cat = &residents::all()[id];
                Guise { colony: life.colony_of(id).map(str::to_owned), ..named(&cat.name, cat.look(), cat.size) }
            }
            Self::Kitten(index) => {
                let kitten = life.family.kittens.get(index)?;
                let age = kitten.age(life.now);
                let body = if age == Age::Grown { "cat" } else { "kitten" };
                Guise { body, ..named(&kitten.name, kitten.look(), LIFE.family.sizes[age as usize]) }
            }
            Self::Parent => {
                life.family.forebears.last().map(|parent| named(&parent.name, parent.look.clone(), 1.05))?
            }
            Self::Stray(index) => (index < life.domains.strays).then(|| nameless(OWN_COLONY, index))?,
        })
    }
}

/// Brings the cats that walk about into line with the life. A cat whose home the level lacks is not there.
pub(crate) fn muster(
    (progress, stage, places): (Res<Progress>, Res<Stage>, Res<Places>),
    mut present: Query<(&Id, &Folk, &mut Guised)>,
    mut cats: Cats,
) {
    let life = &progress.life;
    for (id, folk, mut guised) in &mut present {
        match folk.who.guise(life) {
            Some(guise) if guise != *guised.0 => guised.0 = Arc::new(guise),
            Some(_) => {}
            None => cats.newcomers.remove(id),
        }
    }
    for who in Who::all(life) {
        if cats.newcomers.get(who.id().as_str()).is_some() {
            continue;
        }
        let Some((folk, guise)) = who.day(life, &stage.0, &places).zip(who.guise(life)) else { continue };
        let at = folk.bound_for;
        let mut cat = cats.add(who.id(), Place { at, facing: at.x * 40.0 % 180.0 }, guise);
        match who {
            Who::Resident(id) => _ = cat.insert(Fighter::new(at, residents::all()[id].temper)),
            Who::Stray(_) => _ = cat.insert(Fighter::new(at, residents::Temper::Gentle)),
            Who::Kitten(_) | Who::Parent => {}
        }
        cat.insert(folk).insert(Usable::from_afar(Verb::Talk));
    }
}
