//! The sounds that go on: wind, rain, the Hum and purring, with now and then a bird or a creak.

use bevy::{audio::Volume, prelude::*};
use sim::State;

use super::{Library, Sound};
use crate::{
    Game, Viewpoint,
    camera::share,
    effects::{Chance, Storm},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (start_loops.run_if(resource_changed::<Library>), mix_loops, passing_sounds));
}

#[derive(Component)]
struct Loop {
    name: &'static str,
    volume: f32,
}

fn start_loops(mut commands: Commands, library: Res<Library>) {
    for (name, samples) in library.0.iter().filter(|(name, _)| art::sound::recipes()[**name].loops) {
        let silent = PlaybackSettings::LOOP.with_volume(Volume::SILENT);
        commands.spawn((Loop { name, volume: 0.0 }, AudioPlayer(samples.clone()), silent));
    }
}

fn mix_loops(
    time: Res<Time<Real>>,
    game: Res<Game>,
    storm: Res<Storm>,
    master: Res<GlobalVolume>,
    mut loops: Query<(&mut Loop, &mut AudioSink)>,
) {
    let indoors = game.level().indoors;
    for (mut playing, mut sink) in &mut loops {
        let wanted = match playing.name {
            "wind" if indoors => 0.15,
            "wind" => 1.0 + storm.gloom,
            "rain" => storm.gloom.powi(3),
            "hum" => f32::from(indoors && !game.sim().progress().won),
            "purr" => {
                f32::from(matches!(game.now().player().state, State::Knead | State::Roll | State::Sit | State::Nap))
            }
            _ => 0.0,
        };
        playing.volume = playing.volume.lerp(wanted, share(4.0, time.delta_secs()));
        sink.set_volume(Volume::Linear(playing.volume) * master.volume);
    }
}

fn passing_sounds(
    time: Res<Time>,
    game: Res<Game>,
    storm: Res<Storm>,
    viewpoint: Res<Viewpoint>,
    mut chance: Local<Chance>,
    mut sounds: MessageWriter<Sound>,
) {
    let level = game.level();
    let names: &[_] = match () {
        () if level.indoors => &["creak"],
        () if level.daylight > 0.4 && storm.gloom < 0.2 => &["finch", "thrush"],
        () => &[],
    };
    for name in names {
        if chance.happens(0.14, &time) {
            sounds.write(Sound::at(name, viewpoint.eye + level::heading(chance.roll() * 360.0) * 6.0));
        }
    }
}
