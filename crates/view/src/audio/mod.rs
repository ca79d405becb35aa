//! Decides what should be heard, as a [`SoundFrame`]. The program hands each of those to a [`SoundMixer`].

mod ambience;
mod blocks;
mod danger;
mod frame;
mod mixer;
mod music;
mod output;
mod samples;

use art::sound;
use bevy::prelude::*;
pub use danger::danger_in;
pub use frame::SoundFrame;
use frame::{Voice, VoiceSource};
use game::{ContentReloaded, Game, names::SoundId};
use level::content;
pub use mixer::SoundMixer;
pub use output::SoundOutput;
use sim::herding::Round;

use crate::{Show, Viewpoint, effects::VisualRng};

/// A voice below this volume is left out, so that a loop that nobody hears is never made.
const INAUDIBLE: f32 = 1e-4;
/// A sound is at its loudest within this many metres of the camera, and falls off with the square of the distance beyond.
const FULL_VOLUME_WITHIN: f32 = 5.5;

pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<SoundFrame>().init_resource::<Mix>().add_plugins((ambience::plugin, music::plugin));
        app.configure_sets(Update, VoiceSystems.after(Show::Draw));
        app.add_systems(Update, (play.in_set(VoiceSystems), (fill_frame, expire).chain().after(VoiceSystems)));
    }
}

/// The systems that begin voices and change them.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct VoiceSystems;

/// How loud each kind of sound is, as a factor.
#[derive(Resource, Debug, Clone, Copy, PartialEq)]
pub struct Mix {
    pub music: f32,
    pub effects: f32,
    pub ambience: f32,
}

impl Default for Mix {
    fn default() -> Self {
        Self { music: 1.0, effects: 1.0, ambience: 1.0 }
    }
}

impl Mix {
    fn of(&self, bus: Bus) -> f32 {
        match bus {
            Bus::Music => self.music,
            Bus::Effects => self.effects,
            Bus::Ambience => self.ambience,
        }
    }
}

/// Which part of the [`Mix`] a sound obeys.
#[derive(Debug, Clone, Copy)]
enum Bus {
    Music,
    Effects,
    Ambience,
}

/// Plays a sound of `content/sounds/` once.
#[derive(Message, Debug, Clone, Copy)]
pub struct Sound {
    pub name: SoundId,
    pub at: Option<Vec3>,
    volume: f32,
    semitones: f32,
    bus: Bus,
}

impl Sound {
    /// From nowhere in particular.
    pub fn here(name: SoundId) -> Self {
        Self { name, at: None, volume: 1.0, semitones: 0.0, bus: Bus::Effects }
    }

    pub(crate) fn at(name: SoundId, at: Vec3) -> Self {
        Self { at: Some(at), ..Self::here(name) }
    }

    pub(crate) fn transposed(self, semitones: f32) -> Self {
        Self { semitones, ..self }
    }

    pub(crate) fn with_volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }
}

/// A voice, before the [`Mix`] is applied. It stops when its entity is despawned.
#[derive(Component)]
struct Sounding {
    voice: Voice,
    bus: Bus,
}

/// A voice is removed by the clock, since its device may go before it ends.
#[derive(Component)]
struct Lifetime(Timer);

impl Lifetime {
    /// With some to spare, since the device runs behind the game.
    fn of(seconds: f32) -> Self {
        Self(Timer::from_seconds(seconds + 0.5, TimerMode::Once))
    }
}

/// The mixer's unit of distance is that within which a sound is at its loudest.
fn for_mixer(at: Vec3) -> [f32; 3] {
    (at / FULL_VOLUME_WITHIN).into()
}

/// The mixer pans a sound towards the ear that is further from it, so the left ear is put on the right.
fn ears(viewpoint: &Viewpoint) -> [[f32; 3]; 2] {
    [0.1, -0.1].map(|right| for_mixer(viewpoint.eye + viewpoint.rotation * Vec3::X * right))
}

fn play(
    mut commands: Commands,
    mut sounds: MessageReader<Sound>,
    mut rng: Local<VisualRng>,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
) {
    // A camera that is high over a field would hear too little, so sounds are brought up to it.
    let head = game.now().player().middle.move_towards(viewpoint.eye, FULL_VOLUME_WITHIN / 2.0);
    let lift = if game.now().has::<Round>() { viewpoint.eye - head } else { Vec3::ZERO };
    for sound in sounds.read() {
        let Some((_, recipe)) = content::look_up(sound::recipes(), "sound", sound.name.name()) else { continue };
        let (name, speed) = (
            sound.name.name().into(),
            (1.0 + recipe.vary * (rng.roll() * 2.0 - 1.0)) * (sound.semitones / 12.0).exp2(),
        );
        let source = VoiceSource::Sound { name, speed, at: sound.at.map(|at| for_mixer(at + lift)) };
        let sounding = Sounding { voice: Voice { source, volume: sound.volume }, bus: sound.bus };
        commands.spawn((sounding, Lifetime::of(recipe.seconds / speed)));
    }
}

fn fill_frame(
    (mix, viewpoint): (Res<Mix>, Res<Viewpoint>),
    mut reloads: MessageReader<ContentReloaded>,
    all: Query<(Entity, &Sounding)>,
    mut frame: ResMut<SoundFrame>,
) {
    let audible = all.iter().filter_map(|(entity, Sounding { voice, bus })| {
        let volume = voice.volume * mix.of(*bus);
        (volume > INAUDIBLE).then(|| (entity.to_bits(), Voice { volume, ..voice.clone() }))
    });
    let edition = frame.edition + reloads.read().count() as u32;
    *frame = SoundFrame { voices: audible.collect(), ears: ears(&viewpoint), edition };
}

fn expire(mut commands: Commands, time: Res<Time<Real>>, mut sounds: Query<(Entity, &mut Lifetime)>) {
    for (entity, mut lifetime) in &mut sounds {
        // The frame that has just passed was before the voice began.
        if !lifetime.is_added() && lifetime.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
