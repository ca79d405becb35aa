//! The shapes of `content/reactions.toml` and `content/surfaces.toml`, which say what each field is.

use std::collections::BTreeMap;

use game::names::{BurstId, ClipId, SoundId};
use level::{
    Colour, Material,
    content::Reloadable,
    kinds::{Effect, MountSpecies},
};
use serde::Deserialize;
use sim::{DamageType, ThingState};

pub static REACTIONS: Reloadable<ReactionTable> = Reloadable::new(|| level::content::parse("reactions.toml"));
pub(crate) static SURFACES: Reloadable<BTreeMap<Material, Surface>> =
    Reloadable::new(|| level::content::parse("surfaces.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReactionTable {
    pub effects: BTreeMap<Effect, EffectLook>,
    pub(crate) damage: BTreeMap<DamageType, DamageLook>,
    pub(crate) cries: BTreeMap<String, SoundId>,
    pub(crate) flings: BTreeMap<String, BurstId>,
    pub(crate) jingles: BTreeMap<sim::valley::EntryKind, SoundId>,
    pub(crate) pastimes: BTreeMap<String, SoundId>,
    pub(crate) moods: BTreeMap<ThingState, Mood>,
    pub(crate) mounts: BTreeMap<MountSpecies, MountSounds>,
    pub(crate) owlwolf: MountSounds,
    pub(crate) chimera: MountSounds,
    pub(crate) treads: BTreeMap<String, Tread>,
}

/// How an effect shows.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectLook {
    pub title: String,
    pub icon: String,
    pub colour: Colour,
    pub(crate) sound: SoundId,
    pub(crate) gesture: Option<ClipId>,
    pub(crate) feeling: Option<ClipId>,
    pub(crate) aura: BurstId,
    pub(crate) rate: f32,
    #[serde(default)]
    pub(crate) tint: f32,
    pub(crate) field: FieldLook,
    pub(crate) noise: Option<SoundId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FieldLook {
    Rain,
    Flames,
    Fumes,
    Arcs,
    Motes,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DamageLook {
    pub sound: SoundId,
    pub gesture: ClipId,
    pub burst: BurstId,
}

/// How a stray's state shows.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mood {
    pub cry: Option<SoundId>,
    pub burst: Option<BurstId>,
    pub murmur: Option<SoundId>,
    pub murmurs: f32,
    pub aura: Option<BurstId>,
    pub rate: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MountSounds {
    pub voice: SoundId,
    pub leap: SoundId,
    pub burst: BurstId,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tread {
    pub sound: SoundId,
    pub burst: Option<BurstId>,
    #[serde(default)]
    pub jolt: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Surface {
    pub paw: SoundId,
    pub print: Option<Colour>,
    pub breaks: Option<(SoundId, BurstId)>,
}

/// The look of the effect that a kind of field gives.
pub(crate) fn of_field(kind: &level::Kind) -> Option<&'static EffectLook> {
    let effect = match kind {
        level::Kind::Fire(_) => Effect::Burning,
        level::Kind::Drip(_) => Effect::Wet,
        level::Kind::Zone(zone) => zone.effect,
        _ => return None,
    };
    Some(&REACTIONS.effects[&effect])
}
