//! The shapes of the mechanics' files in `content/tuning/`, which give the values and their units.

use std::collections::BTreeMap;

use level::{content::Reloadable, kinds::Effect};
use serde::Deserialize;

use super::{difficulty::Difficulty, health::DamageType};

pub static EFFECTS: Reloadable<BTreeMap<Effect, EffectTuning>> =
    Reloadable::new(|| level::content::parse("tuning/effects.toml"));
pub static DIFFICULTIES: Reloadable<BTreeMap<Difficulty, DifficultyTuning>> =
    Reloadable::new(|| level::content::parse("tuning/difficulty.toml"));
pub static LIGHT: Reloadable<LightTuning> = Reloadable::new(|| level::content::parse("tuning/light.toml"));
pub static LOOSE: Reloadable<LooseTuning> = Reloadable::new(|| level::content::parse("tuning/loose.toml"));

/// What an effect does.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct EffectTuning {
    pub seconds: f32,
    pub hurt: Option<Hurt>,
    pub heals: f32,
    pub speed: Option<f32>,
    pub jump: Option<f32>,
    pub ends: Vec<Effect>,
    pub stuns: bool,
    pub shields: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hurt {
    pub name: String,
    pub damage_type: DamageType,
    pub amount: f32,
    pub every: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DifficultyTuning {
    pub taken: f32,
    pub dealt: f32,
    pub hunger: f32,
}

impl EffectTuning {
    pub fn harms(&self) -> bool {
        self.hurt.is_some() || self.stuns
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LightTuning {
    pub threshold: f32,
    pub lamp_strength: f32,
    pub shade: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LooseTuning {
    pub cat_mass: f32,
    pub stray_prop_seconds: f32,
    pub knock_speed: f32,
    pub knock_lift: f32,
    pub mouthful: f32,
    pub bounce: f32,
    pub smash_speed: f32,
    pub mend_seconds: f32,
    pub tidy_hour: f32,
    pub buoyancy: f32,
    pub water_drag: f32,
    pub righting: f32,
}
