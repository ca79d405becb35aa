//! The sounds that go on: wind, rain, water, crickets, a region's beds, the Hum, purring, a stampede and the nearest
//! fields, with now and then a bird or a creak.

use art::soundscape::{SOUNDSCAPE, Surroundings, When};
use bevy::prelude::*;
use game::{
    ContentReloaded, Game, OnTitle, RollingCredits,
    names::{SoundId, sounds},
};
use level::{Air, Kind, KindName, Level, props::ItemSort};
use sim::{ThingState, chimeras::TamingStatus};

use super::{
    Bus, Sound, Sounding, VoiceSystems,
    frame::{Voice, VoiceSource},
};
use crate::{
    Show, Viewpoint,
    effects::VisualRng,
    environment::{CurrentEnvironment, Environment, Storm},
    reactions::table,
    scenery::Waters,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sources>().add_systems(Update, find_sources.in_set(Show::Build));
    app.add_systems(Startup, start_loops).add_systems(Update, start_loops.run_if(on_message::<ContentReloaded>));
    app.add_systems(Update, (mix_loops, passing_sounds).run_if(crate::scene::is_built).in_set(VoiceSystems));
}

#[derive(Component)]
struct Loop {
    name: SoundId,
    volume: f32,
    /// As one of a region's beds, which fade more slowly.
    bed: f32,
}

fn start_loops(mut commands: Commands, old: Query<Entity, With<Loop>>) {
    old.iter().for_each(|old| commands.entity(old).despawn());
    let loops = art::sound::recipes().iter().filter(|(_, recipe)| recipe.loops);
    for name in loops.filter_map(|(name, _)| SoundId::named(name)) {
        let is_bed = SOUNDSCAPE.regions.values().flat_map(|region| &region.beds).any(|bed| bed.sound == name.name());
        let is_ambient =
            is_bed || matches!(name, sounds::WIND | sounds::RAIN | sounds::RIVER | sounds::CRICKETS | sounds::HUM);
        let bus = if is_ambient { Bus::Ambience } else { Bus::Effects };
        let voice =
            Voice { source: VoiceSource::Sound { name: name.name().into(), speed: 1.0, at: None }, volume: 0.0 };
        commands.spawn((Loop { name, volume: 0.0, bed: 0.0 }, Sounding { voice, bus }));
    }
}

/// What can be heard in the level, picked out once from all of its things.
#[derive(Resource, Default)]
struct Sources {
    /// The index of each field that makes a noise, with that noise.
    fields: Vec<(usize, SoundId)>,
    coils: Vec<String>,
}

fn find_sources(game: Res<Game>, mut sources: ResMut<Sources>) {
    let noise_of = |kind: &Kind| match kind {
        Kind::Dryer(_) => Some(sounds::BLOWER),
        Kind::Current(_) => Some(sounds::GUST),
        _ => table::of_field(kind)?.noise,
    };
    let fields = game.level().things.iter().enumerate().filter_map(|(index, it)| Some((index, noise_of(&it.kind)?)));
    *sources = Sources { fields: fields.collect(), coils: game.level().items(ItemSort::Coil).cloned().collect() };
}

/// The noise of each field that is on, and how near that is: from 0, out of earshot, to 1 inside it.
fn field_noises(game: &Game, sources: &Sources) -> Vec<(SoundId, f32)> {
    const EARSHOT: f32 = 9.0;
    let heard = sources.fields.iter().filter_map(|(index, noise)| {
        let thing = &game.level().things[*index];
        game.now().get(&thing.id).filter(|now| now.state == ThingState::ON)?;
        let distance = thing.volume().distance_to(game.now().player().middle).min(EARSHOT);
        Some((*noise, (1.0 - distance / EARSHOT).powi(2)))
    });
    heard.collect()
}

/// From 0 to 1, by how much of the ground round the player is under water. It is felt for along a spiral.
fn water_nearby(game: &Game, waters: &Waters) -> f32 {
    const PROBES: u8 = 24;
    const EARSHOT: f32 = 18.0;
    let Some(terrain) = &game.level().terrain else { return 0.0 };
    let probe = |index: u8| level::heading(f32::from(index) * 137.5) * EARSHOT * f32::from(index) / f32::from(PROBES);
    let beds = (0..PROBES).map(|index| terrain.ground((game.now().player().at + probe(index)).xz()));
    let wet = beds.filter(|bed| waters.surface_over(*bed, game).is_some()).count();
    (wet as f32 * 2.5 / f32::from(PROBES)).min(1.0)
}

fn surroundings(game: &Game) -> Option<&'static Surroundings> {
    SOUNDSCAPE.regions.get(game.level().land.region_at(game.now().player().at.xz())?)
}

/// From 0 to 1. A level in which no time passes has the day's sounds.
fn turnout(when: When, environment: &CurrentEnvironment) -> f32 {
    match (when, &**environment) {
        (When::Always, _) | (When::Day, None) => 1.0,
        (When::Night, None) => 0.0,
        (When::Day, Some(it)) => it.fairness() * (1.0 - it.weather.rain) * it.growth.birds,
        (When::Night, Some(it)) => it.tones.night * (1.0 - it.weather.rain) * it.growth.crickets.sqrt(),
    }
}

fn mix_loops(
    time: Res<Time<Real>>,
    game: Res<Game>,
    storm: Res<Storm>,
    environment: Res<CurrentEnvironment>,
    sources: Res<Sources>,
    waters: Res<Waters>,
    (on_title, credits): (Res<OnTitle>, Res<RollingCredits>),
    mut loops: Query<(&mut Loop, &mut Sounding)>,
) {
    let (level, indoors) = (game.level(), game.level().indoors);
    let humming = sources.coils.iter().any(|coil| !game.sim().progress().has(coil));
    let living = |volume: &dyn Fn(&Environment) -> f32| (**environment).as_ref().map(volume);
    let (noises, player) = (field_noises(&game, &sources), game.now().player());
    let strays_near = |state, within| {
        game.now()
            .of_kind(KindName::Stray)
            .filter(|stray| stray.state == state && stray.at.distance(player.at) < within)
            .count() as f32
    };
    let beds = surroundings(&game).map_or(&[][..], |region| &region.beds);
    let backdrop = if on_title.0 || credits.0 { SOUNDSCAPE.music.backdrop } else { 1.0 };
    for (mut playing, mut sounding) in &mut loops {
        let wanted = match playing.name {
            sounds::WIND if indoors => 0.15,
            sounds::WIND => {
                living(&Environment::wind).unwrap_or(1.0) + storm.gloom + f32::from(level.mood.air == Air::Gale) * 0.6
            }
            sounds::RAIN => storm.gloom.powi(3).max(living(&|it| it.weather.rain).unwrap_or(0.0)),
            sounds::RIVER => living(&|_| water_nearby(&game, &waters)).unwrap_or(0.0),
            sounds::CRICKETS => {
                living(&|it| it.tones.night * it.growth.crickets * it.air.song.min(1.0) * (1.0 - it.weather.rain))
                    .unwrap_or(0.0)
            }
            sounds::HUM => f32::from(humming),
            sounds::PURR
                if matches!(
                    player.state,
                    ThingState::KNEAD | ThingState::ROLL | ThingState::SIT | ThingState::DOZE | ThingState::NAP
                ) =>
            {
                1.0
            }
            sounds::PURR if matches!(player.state, ThingState::PURR) => 1.6,
            sounds::PURR => (strays_near(ThingState::PENNED, 8.0) / 4.0).min(0.8),
            sounds::STAMPEDE => (strays_near(ThingState::FLEE, 30.0) / 150.0).sqrt().min(1.0),
            _ => 0.0,
        };
        let wanted =
            noises.iter().filter(|(name, _)| *name == playing.name).map(|(_, near)| *near).fold(wanted, f32::max);
        playing.volume.smooth_nudge(&(wanted * backdrop), 4.0, time.delta_secs());
        let bed = beds.iter().find(|bed| bed.sound == playing.name.name());
        let wanted = bed.map_or(0.0, |bed| bed.volume * turnout(bed.when, &environment));
        playing.bed.smooth_nudge(&(wanted * backdrop), 0.5, time.delta_secs());
        sounding.voice.volume = playing.volume.max(playing.bed);
    }
}

fn passing_sounds(
    time: Res<Time>,
    game: Res<Game>,
    storm: Res<Storm>,
    environment: Res<CurrentEnvironment>,
    viewpoint: Res<Viewpoint>,
    mut rng: Local<VisualRng>,
    mut sounds: MessageWriter<Sound>,
) {
    let level = game.level();
    let (names, keenness): (&[_], _) = match &**environment {
        Some(it) if it.now.is_night() => (&[sounds::OWL], 0.3 * (1.0 - it.weather.rain)),
        Some(it) => {
            (&[sounds::FINCH, sounds::THRUSH], it.growth.birds * it.air.song * it.fairness() * (1.0 - storm.gloom))
        }
        None => (usual_sounds(level, &storm), 1.0),
    };
    let yawny = game.now().part::<TamingStatus>().and_then(|taming| game.now().get(taming.owlwolf.as_str()));
    let murmurs = yawny.into_iter().chain([game.now().player()]).filter_map(|thing| match thing.state {
        ThingState::DOZE if !thing.id.is_player() => Some((Sound::at(sounds::YAWNY_SNORE, thing.middle), 0.3)),
        ThingState::STALK => Some((Sound::at(sounds::YAWNY_GROWL, thing.middle), 0.7)),
        ThingState::LICK => Some((Sound::at(sounds::REVIVE_LICK, thing.middle), 3.0)),
        _ => None,
    });
    sounds.write_batch(murmurs.filter(|(_, rate)| rng.happens(*rate, &time)).map(|(sound, _)| sound));
    let local = surroundings(&game).into_iter().flat_map(|region| &region.passing);
    let local = local.filter_map(|it| Some((SoundId::named(&it.sound)?, turnout(it.when, &environment) / it.every)));
    for (name, rate) in names.iter().map(|name| (*name, 0.14 * keenness)).chain(local) {
        if rng.happens(rate, &time) {
            let at = viewpoint.eye + level::heading(rng.roll() * 360.0) * 6.0;
            sounds.write(Sound { bus: Bus::Ambience, ..Sound::at(name, at) });
        }
    }
}

/// Those of a level in which no time passes.
fn usual_sounds(level: &Level, storm: &Storm) -> &'static [SoundId] {
    match () {
        () if level.mood.air == Air::Damp => &[sounds::PLINK, sounds::PLINK],
        () if level.mood.air == Air::Embers => &[sounds::RUMBLE],
        () if level.indoors || level.mood.air == Air::Gale => &[sounds::CREAK],
        () if level.daylight > 0.4 && storm.gloom < 0.2 => &[sounds::FINCH, sounds::THRUSH],
        () => &[],
    }
}
