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
    /// Asks which side of a skirmish to take.
    Sides,
    /// Ninja wakes.
    Entrance,
    Credits,
    /// Asks before something is thrown away.
    Confirm,
}

impl Screen {
    /// Whether letters spell a name.
    pub fn is_typing(self) -> bool {
        matches!(self, Self::Naming | Self::Renaming | Self::NamingKitten | Self::NamingChimera)
    }

    /// Whether the mouse or a dragged finger turns the camera, rather than points at things.
    pub fn steers_camera(self) -> bool {
        matches!(self, Self::Playing | Self::Photo)
    }

    /// Whether the view acts out a scene while the simulation waits.
    pub fn is_staged(self) -> bool {
        matches!(self, Self::Bedtime | Self::Entrance)
    }

    /// Whether the simulation ticks.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Playing | Self::Naming | Self::Talking | Self::Photo | Self::Herded | Self::Credits)
    }
}
