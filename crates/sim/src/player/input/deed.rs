//! What the player can choose to do in the valley, from the bag, the map or a talk.

use glam::Vec3;
use level::{checked, grafts::Creation};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Order;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Hunting,
    Fighting,
    Swimming,
    Foraging,
}

/// Scripts write `do = "sleep"` or `do = { give = "vole" }`. One that is not on offer does nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Deed {
    // From the bag and the map
    Eat(String),
    Carry(String),
    Stow,
    Drop(String),
    Travel(String),
    /// Marks an x and a z on the map.
    Pin([i16; 2]),
    Unpin,
    /// Has the map point to the errand of this cat, or to this happening or notice.
    Track(String),
    /// Strikes a pose that has been learned.
    Pose(String),
    // At a skirmish
    Side(String),
    Watch,
    /// Names the first kitten that has no name.
    NameKitten(String),
    /// At a grafting bench.
    Graft(Creation),
    /// Anywhere, for the field guide.
    Photograph(Photograph),
    Town(Box<Order>),
    /// Takes on the notice with this number, at a board, or gives it up, anywhere.
    TakeErrand(u32),
    GiveUpErrand(u32),
    // To a cat
    /// Hears what its caper's next scene is, or at that scene's place, begins it.
    Caper,
    Give(String),
    Buy(String),
    Sell(String),
    /// Hears what its favour is. The next two take that on, and put it off.
    Hear,
    Favour,
    Later,
    Follow,
    Dismiss,
    Join,
    Recruit,
    /// Asks a friend to live in the town, or to go home again.
    MoveIn,
    MoveOut,
    Date,
    Propose,
    Wed,
    Litter,
    Adopt,
    /// Plays the festival's game.
    Play,
    // To a kitten
    Teach(Skill),
    CarryOn,
    // In a den
    Sleep,
    Nap,
    /// Rests until bedtime.
    Laze,
    Build,
    Store(String),
    Fetch(String),
    Found,
    /// Sends for one of the strays that have been herded for Pip.
    Strays,
    LeaveColony,
    // Each of these opens a list of the deeds above, and `Back` closes it.
    Gifts,
    Wares,
    Sales,
    Lessons,
    Stores,
    Larder,
    Heirs,
    Parting,
    Back,
}

/// Where a photo was taken from, and of what.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Photograph {
    #[serde(deserialize_with = "checked::point")]
    pub from: Vec3,
    /// A point in the middle of the picture.
    #[serde(deserialize_with = "checked::point")]
    pub towards: Vec3,
    /// Degrees across and up.
    pub field_of_view: [u8; 2],
    /// Its name in the album.
    #[serde(default)]
    pub file: String,
}

/// Its points are checked, so none is NaN.
impl Eq for Photograph {}

impl Deed {
    /// As scripts spell it, without what it is done to.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    pub fn item(&self) -> Option<&String> {
        use Deed::*;
        match self {
            Eat(item) | Carry(item) | Drop(item) | Give(item) | Buy(item) | Sell(item) | Store(item) | Fetch(item) => {
                Some(item)
            }
            _ => None,
        }
    }
}

impl From<Order> for super::Choice {
    fn from(order: Order) -> Self {
        Self::Do(Deed::Town(order.into()))
    }
}
