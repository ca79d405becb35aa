//! The kinds of thing in a level. Each feature's file has the fields of its kinds, and says what they mean to the loader.
//!
//! `docs/making/kinds.md` describes them for level makers, and a test holds it to this list.

mod animals;
mod boss;
mod building;
mod cats;
mod chimeras;
mod errands;
mod fields;
mod herding;
mod hunting;
mod machines;
mod mounts;
mod pickups;
mod player;
mod rats;
mod roaches;
mod story;
mod talk;
mod targets;
mod town;
mod toys;
mod valley;
mod zones;

use std::{
    any::{Any, TypeId},
    ops::Deref,
};

use glam::Vec3;
use serde::Deserialize;
use strum::{EnumDiscriminants, IntoStaticStr, VariantArray};

use crate::{Fault, Names};

/// Makes [`Kind`], with a variant for each type that is listed.
macro_rules! declare_kinds {
    ($($feature:ident: $($(#[$spelling:meta])* $kind:ident),+;)+) => {
        $(pub use $feature::*;)+

        #[derive(Debug, Clone, PartialEq, Deserialize, EnumDiscriminants)]
        #[serde(rename_all = "snake_case")]
        #[strum_discriminants(name(KindName), derive(IntoStaticStr, VariantArray), strum(serialize_all = "snake_case"))]
        pub enum Kind {
            $($($(#[$spelling])* $kind($kind),)+)+
        }

        impl Deref for Kind {
            type Target = dyn Fields;

            fn deref(&self) -> &dyn Fields {
                match self {
                    $($(Self::$kind(fields) => fields,)+)+
                }
            }
        }

        impl KindName {
            /// The type that holds this kind's fields.
            pub fn fields_type(self) -> TypeId {
                match self {
                    $($(Self::$kind => TypeId::of::<$kind>(),)+)+
                }
            }
        }
    };
}

declare_kinds! {
    animals: Animal;
    boss: Ninja, Amigo, Pillar;
    building: Block, Scenery, Room, Opening, Prop, Row, Scatter, Clearing, Set, Terrain;
    cats: Cat;
    chimeras: Owlwolf, Chimera, Bench;
    errands: NoticeBoard;
    fields: Water, Fire, Drip, Dryer, Zone, Current, Lamp;
    herding: Stray, Herd, Pen, Catnip;
    hunting: Prey;
    machines: Button, Lever, Door, Platform, Loose;
    mounts: Mount, Berth;
    pickups: Pickup, Patch;
    player: Player, Checkpoint, Rope, Curtain, Line, Scratcher,
        #[serde(rename = "box")] #[strum_discriminants(strum(serialize = "box"))] Cardboard;
    rats: Rat;
    roaches: Roach, Swarm, Food;
    story: LastLamp, Sleeper;
    talk: Talker, Group, Mark, Cue, Extra;
    targets: Dummy, Crate;
    town: TownLand, TownSign;
    toys: Sensor, Mover, Spring, Race, NapSpot;
    valley: Territory, Camp, Den, Find;
    zones: Exit, Hint, Area, Pit,
        #[serde(rename = "scene")] #[strum_discriminants(strum(serialize = "scene"))] Cutscene;
}

/// What the loader asks of a kind. A kind answers only the questions that apply to it.
pub trait Fields: Any {
    /// The box of a kind that has one. Its `at` is the centre of that box.
    fn size(&self) -> Option<Vec3> {
        None
    }

    /// Whether it takes `health` and `invulnerable`.
    fn has_health(&self) -> bool {
        false
    }

    /// Whether the player can arrive and wake at it.
    fn is_checkpoint(&self) -> bool {
        false
    }

    /// Whether machines can be wired to it.
    fn is_switch(&self) -> bool {
        false
    }

    fn power(&self) -> Option<&Power> {
        None
    }

    /// The ids of the switches that work it.
    fn worked_by(&self) -> &[String] {
        self.power().map_or(&[], |power| &power.with)
    }

    /// The ids of the switches that it heeds in some other way.
    fn also_heeds(&self) -> Vec<&String> {
        Vec::new()
    }

    /// The name of those with whom it fights, which is a switch once they are all beaten.
    fn team(&self) -> Option<&str> {
        None
    }

    /// The name of a place on the map.
    fn title(&self) -> Option<&str> {
        None
    }

    /// Refuses a name that leads nowhere, or fields that do not go together.
    fn check(&self, _: &Names) -> Result<(), Fault> {
        Ok(())
    }
}

impl Kind {
    pub fn name(&self) -> KindName {
        self.into()
    }

    /// Its fields, if they are of this type.
    pub fn get<T: Fields>(&self) -> Option<&T> {
        (&**self as &dyn Any).downcast_ref()
    }

    /// The ids of all the switches that it names.
    pub fn switches(&self) -> impl Iterator<Item = &String> {
        self.wired_to().chain(self.also_heeds())
    }

    /// The ids of the switches that work it, or turn it off.
    pub fn wired_to(&self) -> impl Iterator<Item = &String> {
        self.worked_by().iter().chain(self.power().into_iter().flat_map(|power| &power.unless))
    }
}

impl KindName {
    /// As files and traces spell it.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}
