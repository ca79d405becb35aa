//! The world as plain data, for traces and for the view.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::{Quat, Vec3};
use level::{Material, kinds::Lesson, turned};
use serde::{Serialize, Serializer};

use crate::{
    Bout, Courtship, Dish, Effect, Fray, Fright, Guise, Id, Perception, Resolve, Round, Score, Sky, Speech, Stalking,
    State, Tell, Verb,
    boss::Ninja,
    crowd::Walker,
    effects::Effects,
    fighting::Fighter,
    health::Health,
    hunting::{Prey, Stalker},
    interaction::InReach,
    life::{Brawl, Chat, Contest, Folk},
    loose::Loose,
    machines::{Powered, Switch},
    motion::Velocity,
    mounts::Mount,
    newcomers::Guised,
    player::{Activity, Care, Charge, Flashlight, Legs, Stamina},
    roaches::{Food, Roach},
    talk::Talk,
    things::{Bulk, KindName, Place, Roster},
    water::Wading,
    zones::Whereabouts,
};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Snapshot {
    pub tick: u64,
    /// Whatever can move or change, in order of id.
    pub things: Vec<ThingState>,
    /// What the use button would do now.
    #[serde(skip)]
    pub prompt: Option<Verb>,
    /// The move that this place teaches, until the player has used it.
    #[serde(skip)]
    pub lesson: Option<Lesson>,
    /// What is being said.
    #[serde(skip)]
    pub speech: Option<Speech>,
    /// How the herding goes, in a level that has any.
    #[serde(skip)]
    pub round: Option<Round>,
    /// In a level with a calendar.
    #[serde(skip)]
    pub sky: Option<Sky>,
    #[serde(skip)]
    pub stalking: Stalking,
    /// The fight between colonies that the player is near, and the festival's game that they are playing.
    #[serde(skip)]
    pub fray: Option<Fray>,
    #[serde(skip)]
    pub score: Option<Score>,
    #[serde(skip)]
    pub fright: Option<Fright>,
    #[serde(skip)]
    pub bout: Option<Bout>,
    #[serde(skip)]
    pub courtship: Option<Courtship>,
    #[serde(skip)]
    pub perception: Option<Perception>,
    /// Whether any cat is after the player, who then cannot travel.
    #[serde(skip)]
    pub is_in_danger: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ThingState {
    pub id: Id,
    #[serde(serialize_with = "as_text")]
    pub kind: Arc<str>,
    pub at: Vec3,
    pub facing: f32,
    pub up: Vec3,
    pub state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f32>,
    #[serde(serialize_with = "names_only")]
    pub effects: Vec<(Effect, f32)>,
    /// In shots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charge: Option<f32>,
    /// By its own effort: a platform's motion is not part of its rider's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<Vec3>,
    /// The way that its eyes shine, while they do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flashlight: Option<Vec3>,
    /// The mount that it is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub riding: Option<Id>,
    /// Of two creatures that would collide, the one with less waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precedence: Option<u32>,
    /// Whom it is fighting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Id>,
    /// That of prey, from 0 to 1, at which it bolts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alertness: Option<f32>,
    /// A food's, of which a trace has the share that is `left`.
    #[serde(rename = "left", serialize_with = "share_left", skip_serializing_if = "Option::is_none")]
    pub dish: Option<Dish>,
    /// Ninja's `phase` and `energy`.
    #[serde(flatten)]
    pub resolve: Option<Resolve>,
    /// What the player has left to block with, from 0 to 1, while any is spent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stamina: Option<f32>,
    /// The share of a lick or a purr that it has had, while it wants one.
    #[serde(skip)]
    pub tended: Option<f32>,
    /// The metres that a roach has crawled.
    #[serde(skip)]
    pub crawled: Option<f32>,
    #[serde(skip)]
    pub burrow: Option<Vec3>,
    #[serde(skip)]
    pub is_tailless: bool,
    #[serde(skip)]
    pub tell: Option<Tell>,
    #[serde(skip)]
    pub guise: Option<Arc<Guise>>,
    /// Those that a flyer has left, and has at most.
    #[serde(skip)]
    pub flaps: Option<(u8, u8)>,
    /// The animation with which an idle cat passes the time.
    #[serde(skip)]
    pub pastime: Option<&'static str>,
    /// Whether it is off, and its pulse is about to turn it on.
    #[serde(skip)]
    pub stirring: bool,
    #[serde(skip)]
    pub rotation: Quat,
    #[serde(skip)]
    pub middle: Vec3,
    /// Where its laser comes from, or else its middle.
    #[serde(skip)]
    pub eyes: Vec3,
    /// What it stands on.
    #[serde(skip)]
    pub footing: Option<Material>,
    /// Whether it stands on a thing that can move.
    #[serde(skip)]
    pub carried: bool,
    #[serde(skip)]
    pub is_fish: bool,
    /// The height of the surface of the water that it is in.
    #[serde(skip)]
    pub water_level: Option<f32>,
    /// The share of a timed button's time that is left.
    #[serde(skip)]
    pub time_left: Option<f32>,
}

impl Snapshot {
    pub(crate) fn of(world: &World, tick: u64) -> Self {
        let roster = || world.resource::<Roster>().0.values().copied();
        let player = world.entity(world.resource::<Roster>().0[level::Thing::PLAYER_ID]);
        Self {
            tick,
            things: roster().filter_map(|entity| ThingState::of(world, entity)).collect(),
            is_in_danger: roster()
                .any(|entity| world.get::<Fighter>(entity).is_some_and(|it| it.target == Some(player.id()))),
            prompt: world.resource::<InReach>().verb,
            lesson: world.resource::<Whereabouts>().lesson,
            speech: world.resource::<Talk>().speech().or(world.resource::<Chat>().speech()).cloned(),
            round: world.get_resource().copied(),
            sky: world.get_resource().copied(),
            stalking: player.get::<Stalker>().map(|it| it.describe(world)).unwrap_or_default(),
            fray: world.get_resource::<Brawl>().map(|brawl| brawl.describe(world)),
            fright: world.get_resource().copied(),
            bout: Bout::of(world),
            courtship: player.get::<Place>().and_then(|place| Courtship::of(world, place.at)),
            perception: Perception::of(world, player),
            score: world.get_resource().map(Contest::score),
        }
    }

    pub fn get(&self, id: &str) -> Option<&ThingState> {
        self.things.binary_search_by(|thing| thing.id.as_str().cmp(id)).ok().map(|index| &self.things[index])
    }

    pub fn player(&self) -> &ThingState {
        self.get(level::Thing::PLAYER_ID).expect("a level without a player does not load")
    }
}

impl ThingState {
    /// What it is made of, if it is an Owlwolf or a chimera.
    pub fn graft(&self) -> Option<level::grafts::Graft> {
        self.guise.as_ref()?.graft
    }

    /// The seconds that an effect still lasts, if the thing has it.
    pub fn seconds_of(&self, effect: Effect) -> Option<f32> {
        self.effects.iter().find(|(had, _)| *had == effect).map(|(_, seconds)| *seconds)
    }

    pub(crate) fn of(world: &World, entity: Entity) -> Option<Self> {
        let thing = world.entity(entity);
        let (activity, mount) = (thing.get::<Activity>(), thing.get::<Mount>());
        let ground = thing.get::<Legs>().and_then(|legs| legs.ground).or(mount.and_then(|mount| mount.ground));
        let (fighter, prey) = (thing.get::<Fighter>(), thing.get::<Prey>());
        let place = thing.get::<Place>()?;
        let middle = thing.get::<Bulk>()?.middle(place);
        let (roach, ninja) = (thing.get::<Roach>(), thing.get::<Ninja>());
        let target = fighter.and_then(|fighter| fighter.target).or(ninja.and_then(|ninja| ninja.target));
        let tilted = thing.get::<Loose>().map(|loose| loose.rotation).or(roach.map(|roach| roach.rotation));
        Some(Self {
            id: thing.get::<Id>()?.clone(),
            kind: thing.get::<KindName>()?.0.clone(),
            at: place.at,
            facing: place.facing,
            up: tilted.map_or(Vec3::Y, |rotation| rotation * Vec3::Y),
            state: *thing.get()?,
            health: thing.get::<Health>().map(|health| health.points),
            effects: thing.get::<Effects>().map(Effects::seconds_left).unwrap_or_default(),
            charge: thing.get::<Charge>().map(|charge| charge.shots),
            velocity: thing.get::<Velocity>().map(|velocity| velocity.0),
            flashlight: thing.get::<Flashlight>().and_then(|light| Some(light.beam?.1)),
            riding: if let Some(Activity::Riding(mount)) = activity { world.get(*mount).cloned() } else { None },
            precedence: thing.get::<Walker>().map(Walker::precedence),
            flaps: mount.map(|mount| (mount.flaps, mount.steed.flaps)).filter(|(_, most)| *most > 1),
            target: target.and_then(|target| world.get(target).cloned()),
            resolve: ninja.map(|ninja| ninja.resolve),
            stamina: thing.get::<Stamina>().map(|stamina| stamina.left).filter(|left| *left < 1.0),
            tended: thing.get::<Care>().map(|care| care.given),
            alertness: prey.map(|prey| prey.alertness),
            dish: thing.get::<Food>().map(|food| food.dish),
            crawled: roach.map(|roach| roach.crawled),
            burrow: prey.and_then(Prey::burrow),
            is_tailless: prey.is_some_and(Prey::has_shed),
            tell: fighter.and_then(Fighter::tell),
            guise: thing.get::<Guised>().map(|guised| guised.0.clone()),
            pastime: activity.and_then(|activity| activity.pastime()).or_else(|| thing.get::<Folk>()?.pastime),
            stirring: thing.get::<Powered>().is_some_and(|powered| powered.stirring),
            rotation: tilted.unwrap_or_else(|| turned(place.facing)),
            middle,
            eyes: thing.get::<Legs>().map_or(middle, |legs| legs.eyes(place)),
            footing: ground.map(|ground| ground.material),
            carried: ground.is_some_and(|ground| ground.owner.is_some()),
            is_fish: prey.is_some_and(Prey::is_fish),
            water_level: thing.get::<Wading>().and_then(|wading| wading.surface),
            time_left: thing.get::<Switch>().and_then(Switch::time_left),
        })
    }
}

fn as_text<S: Serializer>(text: &str, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(text)
}

fn names_only<S: Serializer>(effects: &[(Effect, f32)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(effects.iter().map(|(effect, _)| effect))
}

fn share_left<S: Serializer>(dish: &Option<Dish>, out: S) -> Result<S::Ok, S::Error> {
    dish.map(|dish| dish.left).serialize(out)
}
