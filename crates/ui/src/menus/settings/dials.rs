//! What each dial of the settings changes, by what steps, and how its value reads.

use bevy::prelude::Component;
use game::{
    Preset, Settings,
    names::{WordId, formats, words},
    settings::LARGEST_TEXT,
};
use serde::Deserialize;
use sim::{Button, Difficulty};
use strum::VariantArray;

use crate::{
    menus::handlers::Turn,
    text::{TEXT, formatted, phrase, word},
};

const VOLUMES: &[f32] = &[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];
const SENSITIVITIES: &[f32] = &[0.2, 0.3, 0.4, 0.55, 0.7, 0.85, 1.0, 1.2, 1.4, 1.7, 2.0, 2.5, 3.0];
const FIELDS_OF_VIEW: &[f32] = &[46.0, 49.0, 52.0, 55.0, 58.0, 61.0, 64.0, 67.0, 70.0, 73.0, 76.0];
const GAME_SPEEDS: &[f32] = &[0.5, 0.6, 0.7, 0.8, 0.9, 1.0];
const TEXT_SIZES: &[f32] = &[1.0, 1.1, 1.2, LARGEST_TEXT];
const READING_TIMES: &[f32] = &[1.0, 1.5, 2.0, 3.0, 5.0];
const RENDER_SCALES: &[Option<f32>] = &[None, Some(0.25), Some(0.33), Some(0.5), Some(0.67), Some(0.85), Some(1.0)];
const FRAME_CAPS: &[Option<u32>] = &[None, Some(30), Some(40), Some(60), Some(90), Some(120), Some(144), Some(240)];

/// It marks the text of its value.
#[derive(Component, Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Setting {
    Difficulty,
    GameSpeed,
    Hunger,
    Damage,
    Roaches,
    Raids,
    Window,
    Preset,
    RenderScale,
    FrameCap,
    FieldOfView,
    Volume,
    Music,
    Effects,
    Ambience,
    Captions,
    MouseSensitivity,
    StickSensitivity,
    InvertX,
    InvertY,
    Sticks,
    Toggle(Button),
    TextSize,
    ReadingTime,
    Motion,
    Flashes,
    Rumble,
}

/// Where a setting is kept, and what sort it is.
enum Field<'a> {
    /// With the words for false and for true.
    Switch(&'a mut bool, [WordId; 2]),
    Slider(&'a mut f32, &'static [f32]),
    Toggle(&'a mut sim::Buttons, Button),
    Difficulty(&'a mut Difficulty),
    Preset(&'a mut Option<Preset>),
    RenderScale(&'a mut Option<f32>),
    FrameCap(&'a mut Option<u32>),
}

impl Setting {
    fn field(self, settings: &mut Settings) -> Field<'_> {
        let Settings { rules, picture, mix, handling, comfort, .. } = settings;
        match self {
            Self::Difficulty => Field::Difficulty(&mut rules.difficulty),
            Self::GameSpeed => Field::Slider(&mut comfort.game_speed, GAME_SPEEDS),
            Self::Raids => Field::Switch(&mut rules.no_raids, [words::ON, words::OFF]),
            Self::Hunger => Field::Switch(&mut rules.no_hunger, [words::ON, words::OFF]),
            Self::Damage => Field::Switch(&mut rules.no_damage, [words::ON, words::OFF]),
            Self::Roaches => Field::Switch(&mut settings.dust_bunnies, [words::AS_THEY_ARE, words::DUST_BUNNIES]),
            Self::Window => Field::Switch(&mut picture.full_screen, [words::WINDOWED, words::FULL_SCREEN]),
            Self::Preset => Field::Preset(&mut settings.preset),
            Self::RenderScale => Field::RenderScale(&mut picture.render_scale),
            Self::FrameCap => Field::FrameCap(&mut picture.frame_cap),
            Self::FieldOfView => Field::Slider(&mut picture.field_of_view, FIELDS_OF_VIEW),
            Self::Volume => Field::Slider(&mut settings.volume, VOLUMES),
            Self::Music => Field::Slider(&mut mix.music, VOLUMES),
            Self::Effects => Field::Slider(&mut mix.effects, VOLUMES),
            Self::Ambience => Field::Slider(&mut mix.ambience, VOLUMES),
            Self::Captions => Field::Switch(&mut comfort.captions, [words::OFF, words::ON]),
            Self::MouseSensitivity => Field::Slider(&mut handling.mouse_sensitivity, SENSITIVITIES),
            Self::StickSensitivity => Field::Slider(&mut handling.stick_sensitivity, SENSITIVITIES),
            Self::InvertX => Field::Switch(&mut handling.invert_x, [words::USUAL, words::INVERTED]),
            Self::InvertY => Field::Switch(&mut handling.invert_y, [words::USUAL, words::INVERTED]),
            Self::Sticks => Field::Switch(&mut handling.swap_sticks, [words::USUAL, words::SWAPPED]),
            Self::Toggle(button) => Field::Toggle(&mut handling.toggles, button),
            Self::TextSize => Field::Slider(&mut comfort.text_size, TEXT_SIZES),
            Self::ReadingTime => Field::Slider(&mut comfort.reading_time, READING_TIMES),
            Self::Motion => Field::Switch(&mut comfort.reduced_motion, [words::USUAL, words::REDUCED]),
            Self::Rumble => Field::Slider(&mut comfort.rumble, VOLUMES),
            Self::Flashes => Field::Switch(&mut comfort.reduced_flashes, [words::USUAL, words::REDUCED]),
        }
    }

    /// `shown` is the preset on screen, which the command line or the graphics adapter may have chosen.
    pub(super) fn turn(self, pick: Turn, settings: &mut Settings, shown: Preset) {
        let along = |from: usize, count: usize| pick.along(from as i32, count as i32) as usize;
        match self.field(settings) {
            Field::Switch(is, _) => *is ^= true,
            Field::Slider(value, notches) => *value = notches[along(nearest(*value, notches), notches.len())],
            Field::Toggle(all, button) => *all = if all.has(button) { all.without(button) } else { all.with(button) },
            Field::Difficulty(it) => *it = Difficulty::VARIANTS[along(*it as usize, Difficulty::VARIANTS.len())],
            Field::Preset(preset) => *preset = Some(Preset::VARIANTS[along(shown as usize, Preset::VARIANTS.len())]),
            Field::RenderScale(scale) => *scale = pick.among(scale, RENDER_SCALES),
            Field::FrameCap(cap) => *cap = pick.among(cap, FRAME_CAPS),
        }
    }

    pub(super) fn value(self, settings: &Settings, shown: Preset) -> String {
        let percentage = |share: f32| formatted(formats::PERCENT, &[&(share * 100.0).round()]);
        match self.field(&mut settings.clone()) {
            Field::Switch(is, words) => word(words[usize::from(*is)]).into(),
            Field::Slider(degrees, _) if self == Self::FieldOfView => formatted(formats::DEGREES, &[&degrees.round()]),
            Field::Slider(share, _) => percentage(*share),
            Field::Toggle(all, button) => word(if all.has(button) { words::TOGGLE } else { words::HOLD }).into(),
            Field::Difficulty(difficulty) => TEXT.difficulties[difficulty].clone(),
            Field::Preset(_) => TEXT.presets[&shown].clone(),
            Field::RenderScale(scale) => scale.map_or_else(|| word(words::BY_PRESET).into(), percentage),
            Field::FrameCap(cap) => {
                cap.map_or_else(|| word(words::BY_DISPLAY).into(), |cap| phrase(words::FRAME_RATE, &[&cap]))
            }
        }
    }

    /// How full its slider is, if it has one.
    pub(super) fn share(self, settings: &Settings) -> Option<f32> {
        match self.field(&mut settings.clone()) {
            Field::Slider(value, notches) => Some(nearest(*value, notches) as f32 / (notches.len() - 1) as f32),
            _ => None,
        }
    }
}

/// A file may hold a value between two notches.
fn nearest(value: f32, notches: &[f32]) -> usize {
    notches.array_windows().filter(|[below, above]| value > below.midpoint(*above)).count()
}
