//! What the player's fingers are doing. The UI draws the touch controls, and keeps this up to date.

use bevy::prelude::*;
use serde::{
    Deserialize,
    de::value::{Error, StrDeserializer},
};
use sim::{Button, Buttons};

use super::{Binding, CONTROLS};

#[derive(Resource, Default)]
pub struct TouchState {
    /// Whether the screen was touched more lately than any key or button was pressed.
    pub is_in_use: bool,
    /// Right and ahead, at most 1 long.
    pub stick: Vec2,
    /// How far fingers have dragged the view in this frame, in heights of the screen.
    pub drag: Vec2,
    /// The buttons on the screen that are held, and those that were pressed in this frame.
    pub held: Vec<Action>,
    pub pressed: Vec<Action>,
    /// The menu's item that was tapped in this frame, and where, in the screen's pixels.
    pub tap: Option<(Entity, Vec2)>,
}

/// What a button on the screen does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Pause,
    Book,
    Photo,
    Distance,
    Rise,
    Sink,
    /// Shows the buttons that the moment has no need of.
    More,
    #[serde(untagged)]
    Button(Button),
}

impl Action {
    /// As prompts and `controls.toml` spell it.
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }

    pub fn usual_bindings(self) -> &'static [Binding] {
        match self {
            Self::Pause => &CONTROLS.pause,
            Self::Book => &CONTROLS.book,
            Self::Photo => &CONTROLS.photo,
            Self::Distance => &CONTROLS.camera_distance,
            Self::Rise => &CONTROLS.rise,
            Self::Sink => &CONTROLS.sink,
            Self::More => &[],
            Self::Button(button) => CONTROLS.bindings(button),
        }
    }
}

/// The table `touch` of `content/controls.toml`, which describes the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TouchLayout {
    pub look_speed: f32,
    pub stick_radius: f32,
    pub run_beyond: f32,
    pub toggles: Buttons,
    pub buttons: Vec<TouchButton>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TouchButton {
    pub action: Action,
    pub title: String,
    pub icon: String,
    pub at: Vec2,
    pub size: f32,
    pub shown: Moment,
}

/// When a button is on the screen. One that a prompt names is shown too.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    Always,
    /// There is something to use.
    Offer,
    /// The player has a laser.
    Armed,
    Fight,
    Dark,
    Roaches,
    Herding,
    Photo,
    /// Only among the others that [`Action::More`] shows.
    Asked,
}
