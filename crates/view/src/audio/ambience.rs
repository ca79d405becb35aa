//! The sounds that go on: wind, rain, the Hum, purring, a stampede and the nearest fields, with now and then a bird or a creak.

use bevy::{audio::Volume, prelude::*};
use level::{Air, Kind, props::ItemSort};
use sim::State;

use super::{Library, Sound};
use crate::{
    Game, Viewpoint,
    camera::share,
    effects::{Chance, Storm},
    herding, symptoms,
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

/// The noise of each field that is on, and how near that is: from 0, out of earshot, to 1 inside it.
fn field_noises(game: &Game) -> Vec<(&'static str, f32)> {
    const EARSHOT: f32 = 9.0;
    let noise_of = |kind: &Kind| match kind {
        Kind::Dryer(_) => Some("blower"),
        Kind::Current(_) => Some("gust"),
        _ => symptoms::of_field(kind)?.noise.as_deref(),
    };
    let heard = game.level().things.iter().filter_map(|thing| {
        let noise = noise_of(&thing.kind)?;
        game.now().get(&thing.id).filter(|now| now.state == State::On)?;
        let distance = thing.volume().distance_to(game.now().player().middle).min(EARSHOT);
        Some((noise, (1.0 - distance / EARSHOT).powi(2)))
    });
    heard.collect()
}

fn mix_loops(
    time: Res<Time<Real>>,
    game: Res<Game>,
    storm: Res<Storm>,
    master: Res<GlobalVolume>,
    mut loops: Query<(&mut Loop, &mut AudioSink)>,
) {
    let (level, indoors) = (game.level(), game.level().indoors);
    let humming = level.items(ItemSort::Coil).any(|coil| !game.sim().progress().items.contains(coil));
    let (noises, player) = (field_noises(&game), game.now().player());
    let strays_near = |state, within| {
        herding::strays(game.now())
            .filter(|stray| stray.state == state && stray.at.distance(player.at) < within)
            .count() as f32
    };
    for (mut playing, mut sink) in &mut loops {
        let wanted = match playing.name {
            "wind" if indoors => 0.15,
            "wind" => 1.0 + storm.gloom + f32::from(level.mood.air == Air::Gale) * 0.6,
            "rain" => storm.gloom.powi(3),
            "hum" => f32::from(humming),
            "purr" if matches!(player.state, State::Knead | State::Roll | State::Sit | State::Doze | State::Nap) => 1.0,
            "purr" => (strays_near(State::Penned, 8.0) / 4.0).min(0.8),
            "stampede" => (strays_near(State::Flee, 30.0) / 150.0).sqrt().min(1.0),
            _ => 0.0,
        };
        let wanted =
            noises.iter().filter(|(name, _)| *name == playing.name).map(|(_, near)| *near).fold(wanted, f32::max);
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
        () if level.mood.air == Air::Damp => &["plink", "plink"],
        () if level.mood.air == Air::Embers => &["rumble"],
        () if level.indoors || level.mood.air == Air::Gale => &["creak"],
        () if level.daylight > 0.4 && storm.gloom < 0.2 => &["finch", "thrush"],
        () => &[],
    };
    for name in names {
        if chance.happens(0.14, &time) {
            sounds.write(Sound::at(name, viewpoint.eye + level::heading(chance.roll() * 360.0) * 6.0));
        }
    }
}
