//! The kinds of thing in a level, each with its own fields. `docs/levels.md` describes them for level makers.

mod building;
mod chimeras;
mod creatures;
mod ending;
mod fields;
mod herding;
mod machines;
mod valley;
mod vermin;
mod zones;

pub use building::{Block, Curtain, Material, Prop, Room, Rope, Row, Scatter, Scenery};
pub use chimeras::{Chimera, Owlwolf};
pub use creatures::{Berth, Cat, Dummy, Mount, MountSpecies, Player, Rat, Species, Talker};
pub use ending::{LastLamp, Sleeper};
pub use fields::{Current, Effect, EffectZone, Emitter, Lamp, Power, Water};
use glam::Vec3;
pub use herding::{Catnip, Herd, Stray};
pub use machines::{Door, Loose, Pickup, Platform, Switch, Trigger};
use serde::Deserialize;
pub use valley::{Camp, Den, Find, Patch, Prey, Territory};
pub use vermin::{Food, Roach, Swarm};
pub use zones::{Area, Exit, Hint, Lesson, Scene, Zone};

use crate::terrain::Landform;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Player(Player),
    Block(Block),
    Scenery(Scenery),
    Water(Water),
    Dummy(Dummy),
    Crate(Plain),
    Button(Switch),
    Door(Door),
    Lever(Plain),
    Platform(Platform),
    Loose(Loose),
    #[serde(rename = "box")]
    Cardboard(Plain),
    Pickup(Pickup),
    Rat(Rat),
    Checkpoint(Plain),
    Exit(Exit),
    Hint(Hint),
    Scene(Scene),
    Room(Room),
    Opening(Zone),
    Prop(Prop),
    Terrain(Landform),
    Scatter(Scatter),
    Fire(Emitter),
    Drip(Emitter),
    Dryer(Emitter),
    Zone(EffectZone),
    Current(Current),
    Lamp(Lamp),
    Pit(Zone),
    Area(Area),
    Rope(Rope),
    Curtain(Curtain),
    Mount(Mount),
    Berth(Berth),
    Talker(Talker),
    Cat(Cat),
    Stray(Stray),
    Herd(Herd),
    Pen(Zone),
    Catnip(Catnip),
    Row(Row),
    Territory(Territory),
    Camp(Camp),
    Den(Den),
    Find(Find),
    Patch(Patch),
    Prey(Prey),
    Roach(Roach),
    Swarm(Swarm),
    Food(Food),
    Ninja(Plain),
    Amigo(Plain),
    Pillar(Plain),
    Owlwolf(Owlwolf),
    Chimera(Chimera),
    Bench(Plain),
    LastLamp(LastLamp),
    Sleeper(Sleeper),
}

impl Kind {
    /// The box of a kind that has one. Its `at` is the centre of that box.
    pub fn size(&self) -> Option<Vec3> {
        match self {
            Self::Block(Block { size, .. })
            | Self::Water(Water { size, .. })
            | Self::Fire(Emitter { size, .. })
            | Self::Drip(Emitter { size, .. })
            | Self::Dryer(Emitter { size, .. })
            | Self::Zone(EffectZone { size, .. })
            | Self::Current(Current { size, .. })
            | Self::Pit(Zone { size })
            | Self::Pen(Zone { size })
            | Self::Herd(Herd { size, .. })
            | Self::Area(Area { size, .. })
            | Self::Curtain(Curtain { size, .. })
            | Self::Opening(Zone { size })
            | Self::Door(Door { size, .. })
            | Self::Platform(Platform { size, .. })
            | Self::Exit(Exit { size, .. })
            | Self::Hint(Hint { size, .. })
            | Self::Scene(Scene { size, .. })
            | Self::Room(Room { size, .. })
            | Self::Terrain(Landform { size, .. })
            | Self::Scatter(Scatter { size, .. }) => Some(*size),
            _ => None,
        }
    }

    /// The ids of the buttons and levers that work it.
    pub fn worked_by(&self) -> &[String] {
        match self {
            Self::Door(door) => &door.opens_with,
            Self::Platform(platform) => &platform.moves_with,
            Self::Water(water) => &water.drains_with,
            _ => self.power().map_or(&[], |power| &power.with),
        }
    }

    /// Those, and the ids that turn it off.
    pub fn wired_to(&self) -> impl Iterator<Item = &String> {
        self.worked_by().iter().chain(self.power().into_iter().flat_map(|power| &power.unless))
    }

    pub fn power(&self) -> Option<&Power> {
        match self {
            Self::Fire(Emitter { power, .. })
            | Self::Drip(Emitter { power, .. })
            | Self::Dryer(Emitter { power, .. })
            | Self::Zone(EffectZone { power, .. })
            | Self::Current(Current { power, .. })
            | Self::Lamp(Lamp { power, .. }) => Some(power),
            _ => None,
        }
    }

    /// The name of a place on the map.
    pub fn title(&self) -> Option<&str> {
        match self {
            Self::Find(Find { name, .. }) | Self::Den(Den { name, .. }) | Self::Territory(Territory { name, .. }) => {
                Some(name)
            }
            _ => None,
        }
    }

    /// Whether the player can arrive and wake at it.
    pub(crate) fn is_bed(&self) -> bool {
        matches!(self, Self::Checkpoint(_) | Self::Den(_))
    }

    pub(crate) fn has_health(&self) -> bool {
        use Kind::*;
        matches!(self, Player(_) | Dummy(_) | Crate(_) | Rat(_) | Cat(_) | Stray(_) | Ninja(_) | Amigo(_))
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plain {}
