//! What the player has set, in the shape of `settings.toml`. A table that is as usual is left out of the file.

use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive};

use bevy::prelude::*;
use level::checked::fraction;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use sim::{Button, Buttons, Rules};

use crate::{Calibration, Preset, controls::Bindings};

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Until the player picks one, it is chosen to suit the graphics adapter.
    pub preset: Option<Preset>,
    #[serde(deserialize_with = "fraction")]
    pub volume: f32,
    /// Whether the player has allowed it.
    #[serde(skip_serializing_if = "is_usual")]
    pub microphone: bool,
    pub calibration: Option<Calibration>,
    #[serde(skip_serializing_if = "is_usual")]
    pub dust_bunnies: bool,
    #[serde(skip_serializing_if = "is_usual")]
    pub rules: Rules,
    #[serde(skip_serializing_if = "is_usual")]
    pub picture: Picture,
    #[serde(skip_serializing_if = "is_usual")]
    pub mix: Volumes,
    #[serde(skip_serializing_if = "is_usual")]
    pub handling: Handling,
    #[serde(skip_serializing_if = "is_usual")]
    pub comfort: Comfort,
    #[serde(skip_serializing_if = "is_usual")]
    pub bindings: Bindings,
    /// What the layout prints on letter keys, where it has been seen to differ from their names.
    #[serde(skip_serializing_if = "is_usual")]
    pub layout: BTreeMap<KeyCode, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            preset: None,
            volume: 0.8,
            microphone: false,
            calibration: None,
            dust_bunnies: false,
            rules: default(),
            picture: default(),
            mix: default(),
            handling: default(),
            comfort: default(),
            bindings: default(),
            layout: default(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Picture {
    pub full_screen: bool,
    /// Without one, the preset decides.
    #[serde(deserialize_with = "share")]
    pub render_scale: Option<f32>,
    /// Frames a second. Without one, they keep time with the display.
    #[serde(deserialize_with = "frame_cap")]
    pub frame_cap: Option<u32>,
    /// Vertical, in degrees.
    #[serde(deserialize_with = "field_of_view")]
    pub field_of_view: f32,
}

impl Default for Picture {
    fn default() -> Self {
        Self { full_screen: false, render_scale: None, frame_cap: None, field_of_view: USUAL_FIELD_OF_VIEW }
    }
}

/// The places of the sliders.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    #[serde(deserialize_with = "fraction")]
    pub music: f32,
    #[serde(deserialize_with = "fraction")]
    pub effects: f32,
    #[serde(deserialize_with = "fraction")]
    pub ambience: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 1.0, effects: 1.0, ambience: 1.0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handling {
    /// Factors on the speeds of `content/controls.toml`.
    #[serde(deserialize_with = "sensitivity")]
    pub mouse_sensitivity: f32,
    #[serde(deserialize_with = "sensitivity")]
    pub stick_sensitivity: f32,
    pub invert_x: bool,
    pub invert_y: bool,
    /// The right stick moves, and the left one looks.
    pub swap_sticks: bool,
    /// The buttons that one press holds down, and the next lets go.
    #[serde(deserialize_with = "toggles")]
    pub toggles: Buttons,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            mouse_sensitivity: 1.0,
            stick_sensitivity: 1.0,
            invert_x: false,
            invert_y: false,
            swap_sticks: false,
            toggles: default(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Comfort {
    #[serde(deserialize_with = "share")]
    pub game_speed: f32,
    #[serde(deserialize_with = "text_size")]
    pub text_size: f32,
    /// A factor on how long passing words stay.
    #[serde(deserialize_with = "reading_time")]
    pub reading_time: f32,
    pub captions: bool,
    pub reduced_motion: bool,
    pub reduced_flashes: bool,
    /// How hard a pad shakes.
    #[serde(deserialize_with = "fraction")]
    pub rumble: f32,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            game_speed: 1.0,
            text_size: 1.0,
            reading_time: 1.0,
            captions: false,
            reduced_motion: false,
            reduced_flashes: false,
            rumble: 0.7,
        }
    }
}

/// That of `play` in `content/camera.toml`, in degrees. The setting widens the camera by its difference from this.
pub const USUAL_FIELD_OF_VIEW: f32 = 58.0;

/// The HUD's cards would meet on a screen of 4:3 beyond this.
pub const LARGEST_TEXT: f32 = 1.3;

pub(crate) fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn within<'de, D, T, V>(input: D, range: RangeInclusive<T>) -> Result<V, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + PartialOrd + Display,
    V: From<T>,
{
    match T::deserialize(input)? {
        value if range.contains(&value) => Ok(value.into()),
        value => Err(Error::custom(format!("must be from {} to {}, not {value}", range.start(), range.end()))),
    }
}

fn share<'de, D: Deserializer<'de>, V: From<f32>>(input: D) -> Result<V, D::Error> {
    within(input, 0.25_f32..=1.0)
}

fn frame_cap<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u32>, D::Error> {
    within(input, 10_u32..=1000)
}

/// Any wider, and the corners of an ultrawide picture would reach into walls.
fn field_of_view<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    within(input, 46.0_f32..=76.0)
}

fn sensitivity<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    within(input, 0.05_f32..=10.0)
}

fn text_size<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    within(input, 1.0..=LARGEST_TEXT)
}

fn reading_time<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    within(input, 1.0_f32..=10.0)
}

fn toggles<'de, D: Deserializer<'de>>(input: D) -> Result<Buttons, D::Error> {
    let held = Buttons::from_iter([Button::Run, Button::Crouch, Button::Zoom, Button::Block, Button::Interact]);
    match Buttons::deserialize(input)? {
        buttons if buttons.without(held).is_empty() => Ok(buttons),
        _ => Err(Error::custom("only run, crouch, zoom, block and interact can be toggled")),
    }
}
