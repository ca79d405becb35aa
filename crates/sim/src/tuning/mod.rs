//! The shape of `content/tuning.toml`, which gives the values and their units.

mod boss;
mod chimeras;
mod crowd;
mod fight;
mod life;
mod roach;
mod story;

use std::{collections::BTreeMap, sync::LazyLock};

pub use boss::{Amigo, Block, Dash, Ninja, Pillar, Snap, Stomp};
pub use chimeras::{Chimera, Owlwolf};
pub use crowd::{Crowd, Stray, Temptation, Whims};
pub use fight::{Fight, Hunt, Mettle, Presence, Strike};
use level::{
    Difficulty,
    kinds::{MountSpecies, Species},
};
pub use life::LIFE;
pub use roach::{Food, Fright, Light, Pace, Roach};
use serde::Deserialize;
pub use story::{Ending, Guide};

use crate::{DamageType, Effect};

pub static TUNING: LazyLock<Tuning> = LazyLock::new(|| level::content::parse("tuning.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub cat: Build,
    pub mouse: Build,
    pub feel: Feel,
    pub ground: Ground,
    pub laser: Laser,
    pub shockwave: Shockwave,
    pub charge: Charge,
    pub swat: Swat,
    pub life: Life,
    pub opening: Opening,
    pub things: Things,
    pub crowd: Crowd,
    pub stray: Stray,
    pub rat: Rat,
    pub fight: Fight,
    pub hunt: Hunt,
    pub roach: Roach,
    pub light: Light,
    pub food: Food,
    pub fright: Fright,
    pub block: Block,
    pub pillar: Pillar,
    pub ninja: Ninja,
    pub amigo: Amigo,
    pub owlwolf: Owlwolf,
    pub chimera: Chimera,
    pub ending: Ending,
    pub guide: Guide,
    pub dodge: Dodge,
    pub climb: Climb,
    pub flashlight: Flashlight,
    pub idle: Idle,
    pub effects: BTreeMap<Effect, Condition>,
    pub mounts: BTreeMap<MountSpecies, Steed>,
    pub difficulty: BTreeMap<Difficulty, Hardship>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hardship {
    pub taken: f32,
    pub dealt: f32,
    pub hunger: f32,
}

impl Tuning {
    pub fn build(&self, species: Species) -> &Build {
        match species {
            Species::Cat => &self.cat,
            Species::Mouse => &self.mouse,
        }
    }
}

/// What a playable creature's body can do.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub health: f32,
    pub radius: f32,
    pub height: f32,
    pub crouched_radius: f32,
    pub crouched_height: f32,
    pub walk_speed: f32,
    pub run_speed: f32,
    pub crouch_speed: f32,
    pub swim_speed: f32,
    pub jump_height: f32,
    pub tap_height: f32,
    pub double_jump_height: f32,
    pub seconds_to_apex: f32,
}

impl Build {
    pub fn gravity(&self) -> f32 {
        2.0 * self.jump_height / (self.seconds_to_apex * self.seconds_to_apex)
    }

    /// The upward speed that carries it `height` higher.
    pub fn speed_to_rise(&self, height: f32) -> f32 {
        (2.0 * self.gravity() * height).sqrt()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feel {
    pub seconds_to_top_speed: f32,
    pub air_control: f32,
    pub turn_speed: f32,
    pub ledge_grace: f32,
    pub jump_buffer: f32,
    pub fall_gravity_factor: f32,
    pub fastest_fall: f32,
    pub released_jump_share: f32,
    pub scramble_height: f32,
    pub swim_depth: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub step_height: f32,
    pub steepest_slope: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Laser {
    pub range: f32,
    pub damage: f32,
    pub backflip_distance: f32,
    pub backflip_push_seconds: f32,
    pub backflip_seconds: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shockwave {
    pub damage: f32,
    pub wet_radius: f32,
    pub swimming_radius: f32,
    pub arcs: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    pub full: f32,
    pub kneading_rate: f32,
    pub trickle_rate: f32,
    pub trickle_delay: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swat {
    pub wind_up: f32,
    pub reach: f32,
    pub damage: f32,
    pub knock_speed: f32,
    pub knock_lift: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Life {
    pub respawn_seconds: f32,
    pub checkpoint_radius: f32,
    pub bed_radius: f32,
    pub nap_healing_rate: f32,
    pub use_reach: f32,
    pub meow_radius: f32,
    pub abyss_depth: f32,
    pub stun_knockback: f32,
    pub dismount_height: f32,
    pub dismount_distance: f32,
    pub mount_call_distance: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub nap_seconds: f32,
    pub struck_seconds: f32,
    pub unnamed: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Things {
    pub crate_health: f32,
    pub dummy_health: f32,
    pub dummy_respawn_seconds: f32,
    pub platform_pause: f32,
    pub plate_mass: f32,
    pub cat_mass: f32,
    pub stray_prop_seconds: f32,
    pub pulse_warning: f32,
    pub drain_seconds: f32,
    pub treadle_radius: f32,
    pub flame_reach: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rat {
    pub health: f32,
    pub radius: f32,
    pub patrol_speed: f32,
    pub chase_speed: f32,
    pub sight_range: f32,
    pub sight_angle: f32,
    pub dark_sight_range: f32,
    pub smell_range: f32,
    pub walk_hearing: f32,
    pub run_hearing: f32,
    pub leash: f32,
    pub memory_seconds: f32,
    pub search_seconds: f32,
    pub pause_seconds: [f32; 2],
    pub stun_seconds: f32,
    pub knockback_speed: f32,
    pub bite_reach: f32,
    pub bite_wind_up: f32,
    pub bite_damage: f32,
    pub throw_range: [f32; 2],
    pub throw_wind_up: f32,
    pub throw_speed: f32,
    pub throw_damage: f32,
    pub throw_rest: [f32; 2],
    pub bite_rest: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dodge {
    pub distance: f32,
    pub seconds: f32,
    pub unhurt_seconds: f32,
    pub every: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Climb {
    pub speed: f32,
    pub sideways_share: f32,
    pub catch_distance: f32,
    pub recatch_seconds: f32,
    pub leap_distance: f32,
    pub heave_height: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flashlight {
    pub range: f32,
    pub cone: f32,
    pub neck_turn: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Idle {
    pub after_seconds: f32,
    pub interval: [f32; 2],
    pub first: String,
    pub animations: Vec<String>,
}

/// What an effect does.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    pub seconds: f32,
    pub hurt: Option<Hurt>,
    pub heals: f32,
    pub speed: Option<f32>,
    pub jump: Option<f32>,
    pub ends: Vec<Effect>,
    pub stuns: bool,
    pub shields: bool,
}

impl Condition {
    pub fn harms(&self) -> bool {
        self.hurt.is_some() || self.stuns
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hurt {
    pub name: String,
    pub damage_type: DamageType,
    pub amount: f32,
    pub every: Option<f32>,
}

/// What a mount's body can do.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Steed {
    pub radius: f32,
    pub height: f32,
    pub saddle: f32,
    pub mass: f32,
    pub walk_speed: f32,
    pub run_speed: f32,
    pub swim_speed: f32,
    pub air_speed: f32,
    #[serde(default)]
    pub climb_speed: f32,
    pub seconds_to_top_speed: f32,
    pub turn_speed: f32,
    pub draught: f32,
    pub gravity: f32,
    pub jump_height: f32,
    pub leap_height: f32,
    pub flaps: u8,
    pub glide_sink: Option<f32>,
    pub proof: Option<Effect>,
}
