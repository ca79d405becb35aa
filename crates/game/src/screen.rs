//! Which screen is up, which decides what the devices do and whether the simulation ticks.

use bevy::prelude::*;

#[derive(States, Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    Title,
    Playing,
    Naming,
    Paused,
    Settings,
    Microphone,
    Controls,
    Talking,
    Chapters,
    /// The fields of the farm.
    Farm,
    /// The end of a round of herding.
    Herded,
    Saves,
    /// The earlier states of one cat.
    History,
    LostAndFound,
    /// Asks whether to play a level as it was left, or afresh.
    Chapter,
    Wardrobe,
    /// Where the player makes their cat.
    Editor,
    Renaming,
    Photo,
    Album,
    /// The map, the bag, the cats, the journal and the field guide.
    Book,
    NamingKitten,
    /// The grafting bench.
    Bench,
    NamingChimera,
    /// The cat curls up.
    Bedtime,
    /// What happened in the day that it has slept on.
    Diary,
    /// The errands on a notice board.
    Notices,
    /// Asks which side of a skirmish to take.
    Sides,
    /// The town is built, from a camera above it.
    Building,
    /// The town's jobs, residents, garden, recipes and store.
    Town,
    /// One of its residents.
    Resident,
    NamingResident,
    /// The town has reached a tier.
    Ceremony,
    /// Ninja wakes.
    Entrance,
    Credits,
    /// The levels that the player has made, and those that a new one can begin from.
    Projects,
    LevelEditor,
    /// A field or a file of that editor is being typed.
    Typing,
    /// The packs that the player has.
    Workshop,
    /// A maker's level has been won.
    Finished,
    /// Asks before something is thrown away.
    Confirm,
}

impl Screen {
    /// Whether letters spell a name.
    pub fn is_naming(self) -> bool {
        matches!(self, Self::Naming | Self::Renaming | Self::NamingKitten | Self::NamingChimera | Self::NamingResident)
    }

    /// Whether the mouse or a dragged finger turns the camera, rather than points at things.
    pub fn steers_camera(self) -> bool {
        matches!(self, Self::Playing | Self::Photo)
    }

    /// Whether the keys and the stick that walk move a camera of its own, rather than the focus.
    pub fn has_free_camera(self) -> bool {
        matches!(self, Self::Photo | Self::Building | Self::LevelEditor)
    }

    /// Whether things are placed from above, with cards round the edges.
    pub fn is_for_placing(self) -> bool {
        matches!(self, Self::Building | Self::LevelEditor)
    }

    /// Whether the level is the editor's, and may be made again at any moment.
    pub fn is_editing(self) -> bool {
        matches!(self, Self::LevelEditor | Self::Typing)
    }

    /// Whether the view acts out a scene while the simulation waits.
    pub fn is_staged(self) -> bool {
        matches!(self, Self::Bedtime | Self::Entrance)
    }

    /// Whether the simulation ticks.
    pub fn is_live(self) -> bool {
        use Screen::*;
        matches!(self, Playing | Naming | Talking | Photo | Herded | Credits | Building | Ceremony)
    }
}
