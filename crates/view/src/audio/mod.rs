//! Plays the synthesised sounds and the music.

mod ambience;
mod danger;
mod music;
mod samples;

use std::collections::BTreeMap;

use art::sound;
use bevy::{
    audio::{AddAudioSource, SpatialScale, Volume},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
pub use danger::danger_in;
use samples::Samples;

use crate::{Game, Show, Viewpoint, effects::Chance};

/// A sound is at its loudest within this many metres of the camera, and falls off with the square of the distance beyond.
const FULL_VOLUME_WITHIN: f32 = 5.5;

/// Everything that is heard. Without a sound device it runs all the same, in silence.
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        app.add_audio_source::<Samples>()
            .init_resource::<Library>()
            .init_resource::<Mix>()
            .add_plugins((ambience::plugin, music::plugin));
        app.add_systems(Startup, start_synthesis)
            .add_systems(Update, (collect, play, remix, expire).chain().after(Show::Draw));
    }
}

/// How loud each kind of sound is, as a factor on top of the master volume.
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
    pub name: &'static str,
    pub at: Option<Vec3>,
    volume: f32,
    bus: Bus,
}

impl Sound {
    /// From nowhere in particular.
    pub fn here(name: &'static str) -> Self {
        Self { name, at: None, volume: 1.0, bus: Bus::Effects }
    }

    pub(crate) fn at(name: &'static str, at: Vec3) -> Self {
        Self { at: Some(at), ..Self::here(name) }
    }

    pub(crate) fn with_volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }
}

/// Empty for the moment that synthesis takes, which does not hold up the title.
#[derive(Resource, Default)]
struct Library(BTreeMap<&'static str, Handle<Samples>>);

#[derive(Component)]
struct Synthesis(Task<Vec<(&'static str, Samples)>>);

/// Bevy removes a finished sound only when there is a device to finish it on.
#[derive(Component)]
struct Lifetime(Timer);

impl Lifetime {
    /// With some to spare, since the device runs behind the game.
    fn of(seconds: f32) -> Self {
        Self(Timer::from_seconds(seconds + 0.5, TimerMode::Once))
    }
}

#[derive(Component)]
struct Sounding(Sound);

fn start_synthesis(mut commands: Commands) {
    let render_all =
        async { sound::recipes().iter().map(|(name, recipe)| (name.as_str(), recipe.render().into())).collect() };
    commands.spawn(Synthesis(AsyncComputeTaskPool::get().spawn(render_all)));
}

fn collect(
    mut commands: Commands,
    synthesis: Single<(Entity, &mut Synthesis)>,
    mut assets: ResMut<Assets<Samples>>,
    mut library: ResMut<Library>,
) {
    let (entity, mut synthesis) = synthesis.into_inner();
    if let Some(sounds) = check_ready(&mut synthesis.0) {
        library.0 = sounds.into_iter().map(|(name, samples)| (name, assets.add(samples))).collect();
        commands.entity(entity).despawn();
    }
}

fn play(
    mut commands: Commands,
    (library, mix): (Res<Library>, Res<Mix>),
    mut sounds: MessageReader<Sound>,
    mut chance: Local<Chance>,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
) {
    // A camera that is high over a field would hear too little, so sounds are brought up to it.
    let ears = game.now().player().middle.move_towards(viewpoint.eye, FULL_VOLUME_WITHIN / 2.0);
    let lift = if game.now().round.is_some() { viewpoint.eye - ears } else { Vec3::ZERO };
    for sound in sounds.read() {
        let recipe = &sound::recipes()[sound.name];
        let Some(samples) = library.0.get(sound.name) else { continue };
        let speed = 1.0 + recipe.vary * (chance.roll() * 2.0 - 1.0);
        let settings = PlaybackSettings::ONCE
            .with_speed(speed)
            .with_volume(Volume::Linear(sound.volume * mix.of(sound.bus)))
            .with_spatial(sound.at.is_some())
            .with_spatial_scale(SpatialScale::new(1.0 / FULL_VOLUME_WITHIN));
        commands.spawn((
            AudioPlayer(samples.clone()),
            settings,
            Transform::from_translation(sound.at.unwrap_or_default() + lift),
            Lifetime::of(recipe.seconds / speed),
            Sounding(*sound),
        ));
    }
}

/// A slider is heard in the sounds that have already begun.
fn remix(
    mix: Res<Mix>,
    master: Res<GlobalVolume>,
    mut flat: Query<(&Sounding, &mut AudioSink)>,
    mut placed: Query<(&Sounding, &mut SpatialAudioSink)>,
) {
    let volume = |Sounding(sound): &Sounding| Volume::Linear(sound.volume * mix.of(sound.bus)) * master.volume;
    flat.iter_mut().for_each(|(sounding, mut sink)| sink.set_volume(volume(sounding)));
    placed.iter_mut().for_each(|(sounding, mut sink)| sink.set_volume(volume(sounding)));
}

fn expire(mut commands: Commands, time: Res<Time<Real>>, mut sounds: Query<(Entity, &mut Lifetime)>) {
    for (entity, mut lifetime) in &mut sounds {
        if lifetime.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
