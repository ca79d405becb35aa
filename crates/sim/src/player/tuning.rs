//! The shape of `content/tuning/player.toml`, which gives the values and their units.

use level::{content::Reloadable, kinds::Species};
use serde::Deserialize;

pub static PLAYER: Reloadable<PlayerTuning> = Reloadable::new(|| level::content::parse("tuning/player.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerTuning {
    pub cat: BodyStats,
    pub mouse: BodyStats,
    pub feel: FeelTuning,
    pub laser: LaserTuning,
    pub shockwave: ShockwaveTuning,
    pub sparks: SparksTuning,
    pub charge: ChargeTuning,
    pub swat: SwatTuning,
    pub dodge: DodgeTuning,
    pub block: BlockTuning,
    pub climb: ClimbTuning,
    pub balance: BalanceTuning,
    pub hop: HopTuning,
    pub carry: CarryTuning,
    pub flashlight: FlashlightTuning,
    pub life: PlayerLifeTuning,
    pub idle: IdleTuning,
    pub opening: OpeningTuning,
}

impl PlayerTuning {
    pub fn build(&self, species: Species) -> &BodyStats {
        match species {
            Species::Cat => &self.cat,
            Species::Mouse => &self.mouse,
        }
    }
}

/// What a playable creature's body can do.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodyStats {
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

impl BodyStats {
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
pub struct FeelTuning {
    pub seconds_to_top_speed: f32,
    pub air_control: f32,
    pub turn_speed: f32,
    pub ledge_grace: f32,
    pub jump_buffer: f32,
    pub fall_gravity_factor: f32,
    pub fastest_fall: f32,
    pub released_jump_share: f32,
    pub scramble_height: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LaserTuning {
    pub range: f32,
    pub point_blank: f32,
    pub damage: f32,
    pub backflip_distance: f32,
    pub backflip_push_seconds: f32,
    pub backflip_seconds: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShockwaveTuning {
    pub damage: f32,
    pub wet_radius: f32,
    pub swimming_radius: f32,
    pub arcs: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChargeTuning {
    pub full: f32,
    pub kneading_rate: f32,
    pub trickle_rate: f32,
    pub trickle_delay: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwatTuning {
    pub wind_up: f32,
    pub reach: f32,
    pub damage: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DodgeTuning {
    pub distance: f32,
    pub seconds: f32,
    pub unhurt_seconds: f32,
    pub every: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockTuning {
    pub shuffle_speed: f32,
    pub stops: f32,
    pub lets_through: f32,
    pub holding_seconds: f32,
    pub stamina_in_damage: f32,
    pub rest_seconds: f32,
    pub refill_seconds: f32,
    pub second_wind: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClimbTuning {
    pub speed: f32,
    pub sideways_share: f32,
    pub catch_distance: f32,
    pub recatch_seconds: f32,
    pub leap_distance: f32,
    pub heave_height: f32,
    pub branch_reach: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BalanceTuning {
    pub walk_speed: f32,
    pub run_speed: f32,
    pub settle_speed: f32,
    pub catch_distance: f32,
    pub fork_distance: f32,
    pub lean_seconds: f32,
    pub step_off_height: f32,
    pub recatch_seconds: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HopTuning {
    pub range: f32,
    pub highest: f32,
    pub arch: f32,
    pub snap: f32,
    pub lip: f32,
    pub miss: f32,
    pub fastest: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarryTuning {
    pub ahead: f32,
    pub lift: f32,
    pub toss_speed: f32,
    pub toss_lift: f32,
    pub reluctance: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlashlightTuning {
    pub range: f32,
    pub cone: f32,
    pub neck_turn: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerLifeTuning {
    pub respawn_seconds: f32,
    pub checkpoint_radius: f32,
    pub bed_radius: f32,
    pub nap_healing_rate: f32,
    pub use_reach: f32,
    pub meow_radius: f32,
    pub dot_radius: f32,
    pub scratch_seconds: f32,
    pub stun_knockback: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IdleTuning {
    pub after_seconds: f32,
    pub interval: [f32; 2],
    pub first: String,
    pub animations: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpeningTuning {
    pub nap_seconds: f32,
    pub struck_seconds: f32,
    pub unnamed: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SparksTuning {
    pub ricochet_bend: f32,
    pub chain_links: usize,
    pub chain_reach: f32,
    pub wide_wave: f32,
    pub second_dot_seconds: f32,
}
