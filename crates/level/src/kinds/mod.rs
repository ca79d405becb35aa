//! The kinds of thing in a level, each with its own fields. `docs/levels.md` describes them for level makers.

mod company;
mod fields;

pub use company::{Berth, Mount, MountSpecies, Talker};
pub use fields::{Current, Effect, EffectZone, Emitter, Lamp, Power, Water};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Colour, checked, terrain::Landform};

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

    pub(crate) fn has_health(&self) -> bool {
        matches!(self, Self::Player(_) | Self::Dummy(_) | Self::Crate(_) | Self::Rat(_))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    #[default]
    Stone,
    Wood,
    Grass,
    Carpet,
    Glass,
    Brick,
    Plaster,
    Metal,
    Moss,
    Straw,
    Cloth,
    Sand,
    Mud,
    Snow,
    Tile,
    Copper,
    Rock,
    Ash,
    Girder,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plain {}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    #[serde(default)]
    pub species: Species,
    pub colony: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Species {
    #[default]
    Cat,
    Mouse,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    #[serde(default)]
    pub material: Material,
    /// Degrees by which it rises along its facing.
    #[serde(default, deserialize_with = "checked::number")]
    pub tilt: f32,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    pub file: String,
    #[serde(default = "unscaled", deserialize_with = "checked::scale")]
    pub scale: Vec3,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dummy {
    #[serde(default = "yes")]
    pub shockable: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    #[serde(default)]
    pub trigger: Trigger,
    /// How long it stays on. Without this, for good.
    #[serde(default, deserialize_with = "checked::positive")]
    pub seconds: Option<f32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    #[default]
    Press,
    Laser,
    Shock,
    Weight,
    /// The flashlight.
    Light,
    /// The touch of a burning creature.
    Flame,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    /// With none, the door opens by paw.
    #[serde(default)]
    pub opens_with: Vec<String>,
    #[serde(default)]
    pub in_order: bool,
    #[serde(default)]
    pub stays_open: bool,
    #[serde(default = "wood")]
    pub material: Material,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Platform {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    #[serde(deserialize_with = "checked::point")]
    pub to: Vec3,
    /// For one way.
    #[serde(deserialize_with = "checked::positive")]
    pub seconds: f32,
    /// With none, it always moves.
    #[serde(default)]
    pub moves_with: Vec<String>,
    #[serde(default = "wood")]
    pub material: Material,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loose {
    pub prop: String,
    /// The weight button that it is meant for. If it comes to rest elsewhere, it goes back to its start.
    pub belongs_on: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pickup {
    pub item: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rat {
    /// With none, it stays where it is and worships.
    #[serde(default, deserialize_with = "checked::points")]
    pub patrol: Vec<Vec3>,
    pub group: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exit {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    /// A built-in level.
    pub to: String,
    /// The checkpoint there at which the player arrives. Without this, at its start.
    pub arrive: Option<String>,
    /// An item without which the player does not leave.
    pub needs: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub teach: Lesson,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lesson {
    Move,
    Run,
    Jump,
    DoubleJump,
    Crouch,
    Swat,
    Aim,
    Laser,
    Knead,
    Meow,
    Backflip,
    Shockwave,
    Flashlight,
    Dodge,
    Climb,
    Flap,
    CallMount,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub lines: Vec<String>,
    /// An item without which the scene does not play.
    pub needs: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    /// Inside. The floor, walls and ceiling stand around it.
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub name: Option<String>,
    #[serde(default)]
    pub floor: Material,
    #[serde(default)]
    pub walls: Material,
    #[serde(default = "wood")]
    pub ceiling: Material,
}

/// A named place without walls.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub name: String,
}

/// Its `at` is its lower end.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rope {
    #[serde(deserialize_with = "checked::positive")]
    pub length: f32,
}

/// It hangs across its facing.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curtain {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub colour: Option<Colour>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub prop: String,
    #[serde(default = "unscaled", deserialize_with = "checked::scale")]
    pub scale: Vec3,
    /// An item whose taking stops the prop's spin.
    pub spins_until: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// Props fill the ellipse within this box.
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub props: Vec<String>,
    /// The mean distance between neighbours.
    #[serde(deserialize_with = "checked::positive")]
    pub spacing: f32,
    /// The share of the radius that is left empty in the middle.
    #[serde(default, deserialize_with = "checked::fraction")]
    pub hollow: f32,
    /// Sows the steep ground, which other scatters leave bare, and no other.
    #[serde(default)]
    pub cliffs: bool,
}

fn unscaled() -> Vec3 {
    Vec3::ONE
}

fn wood() -> Material {
    Material::Wood
}

fn yes() -> bool {
    true
}
