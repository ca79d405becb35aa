//! Plays the synthesised sounds and the music.

mod ambience;
mod danger;
mod music;
mod output;
mod samples;

use std::collections::BTreeMap;

use art::sound;
use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
pub use danger::danger_in;
use game::{ContentReloaded, Game, names::SoundId};
use level::content;
pub use output::SoundOutput;
use rodio::{Player, Source, SpatialPlayer};
use samples::Samples;
use sim::herding::Round;

use crate::{Show, Viewpoint, effects::VisualRng};

/// A sound is at its loudest within this many metres of the camera, and falls off with the square of the distance beyond.
const FULL_VOLUME_WITHIN: f32 = 5.5;

/// Everything that is heard. Until a device listens to the [`SoundOutput`], it runs in silence.
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<SoundOutput>()
            .init_resource::<SoundLibrary>()
            .init_resource::<Mix>()
            .add_plugins((ambience::plugin, music::plugin));
        app.add_systems(Startup, start_synthesis)
            .add_systems(Update, start_synthesis.run_if(on_message::<ContentReloaded>).before(collect))
            .add_systems(Update, (collect, play, remix, expire).chain().after(Show::Draw));
    }
}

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
            Bus::Effects => self.effects,
            Bus::Ambience => self.ambience,
        }
    }
}

/// Which part of the [`Mix`] a sound obeys.
#[derive(Debug, Clone, Copy)]
enum Bus {
    Effects,
    Ambience,
}

/// Plays a sound of `content/sounds/` once.
#[derive(Message, Debug, Clone, Copy)]
pub struct Sound {
    pub name: SoundId,
    pub at: Option<Vec3>,
    volume: f32,
    bus: Bus,
}

impl Sound {
    /// From nowhere in particular.
    pub fn here(name: SoundId) -> Self {
        Self { name, at: None, volume: 1.0, bus: Bus::Effects }
    }

    pub(crate) fn at(name: SoundId, at: Vec3) -> Self {
        Self { at: Some(at), ..Self::here(name) }
    }

    pub(crate) fn with_volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }
}

/// Empty for the moment that synthesis takes, which does not hold up the title.
#[derive(Resource, Default)]
struct SoundLibrary(BTreeMap<&'static str, Samples>);

#[derive(Component)]
struct Synthesis(Task<Vec<(&'static str, Samples)>>);

/// A voice is removed by the clock, since its device may go before it ends.
#[derive(Component)]
struct Lifetime(Timer);

impl Lifetime {
    /// With some to spare, since the device runs behind the game.
    fn of(seconds: f32) -> Self {
        Self(Timer::from_seconds(seconds + 0.5, TimerMode::Once))
    }
}

#[derive(Component)]
enum Voice {
    Flat(Sound, Player),
    Placed(Sound, SpatialPlayer),
}

impl Voice {
    fn set_volume(&self, mix: &Mix) {
        match self {
            Self::Flat(sound, player) => player.set_volume(sound.volume * mix.of(sound.bus)),
            Self::Placed(sound, player) => player.set_volume(sound.volume * mix.of(sound.bus)),
        }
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

fn start_synthesis(mut commands: Commands, unfinished: Query<Entity, With<Synthesis>>) {
    unfinished.iter().for_each(|old| commands.entity(old).despawn());
    let render_all =
        async { sound::recipes().iter().map(|(name, recipe)| (name.as_str(), recipe.render().into())).collect() };
    commands.spawn(Synthesis(AsyncComputeTaskPool::get().spawn(render_all)));
}

/// Puts the sounds in the library once they have been synthesised.
fn collect(mut commands: Commands, synthesis: Single<(Entity, &mut Synthesis)>, mut library: ResMut<SoundLibrary>) {
    let (entity, mut synthesis) = synthesis.into_inner();
    if let Some(sounds) = check_ready(&mut synthesis.0) {
        library.0 = sounds.into_iter().collect();
        commands.entity(entity).despawn();
    }
}

fn play(
    mut commands: Commands,
    (library, mix, output): (Res<SoundLibrary>, Res<Mix>, Res<SoundOutput>),
    mut sounds: MessageReader<Sound>,
    mut rng: Local<VisualRng>,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
) {
    // A camera that is high over a field would hear too little, so sounds are brought up to it.
    let head = game.now().player().middle.move_towards(viewpoint.eye, FULL_VOLUME_WITHIN / 2.0);
    let lift = if game.now().has::<Round>() { viewpoint.eye - head } else { Vec3::ZERO };
    for sound in sounds.read().filter(|_| output.is_heard()) {
        let Some((_, recipe)) = content::look_up(sound::recipes(), "sound", sound.name.name()) else { continue };
        let Some(samples) = library.0.get(sound.name.name()) else { continue };
        let speed = 1.0 + recipe.vary * (rng.roll() * 2.0 - 1.0);
        let ([left, right], samples) = (ears(&viewpoint), samples.once().speed(speed));
        let voice = match sound.at {
            Some(at) => {
                Voice::Placed(*sound, SpatialPlayer::connect_new(&output.mixer, for_mixer(at + lift), left, right))
            }
            None => Voice::Flat(*sound, Player::connect_new(&output.mixer)),
        };
        voice.set_volume(&mix);
        match &voice {
            Voice::Flat(_, player) => player.append(samples),
            Voice::Placed(_, player) => player.append(samples),
        }
        commands.spawn((voice, Lifetime::of(recipe.seconds / speed)));
    }
}

/// A slider, or a turn of the camera, is heard in the sounds that have already begun.
fn remix(mix: Res<Mix>, viewpoint: Res<Viewpoint>, all: Query<&Voice>) {
    let [left, right] = ears(&viewpoint);
    for voice in &all {
        voice.set_volume(&mix);
        if let Voice::Placed(_, player) = voice {
            player.set_left_ear_position(left);
            player.set_right_ear_position(right);
        }
    }
}

fn expire(mut commands: Commands, time: Res<Time<Real>>, mut sounds: Query<(Entity, &mut Lifetime)>) {
    for (entity, mut lifetime) in &mut sounds {
        if lifetime.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
