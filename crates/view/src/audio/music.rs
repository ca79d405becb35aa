//! Picks the piece and its layers.

use art::{
    music::{Conductor, Cue, Danger, MusicRequest, Performance},
    soundscape::SOUNDSCAPE,
};
use bevy::prelude::*;
use game::{Game, OnTitle, RollingCredits};
use sim::{town::TownStatus, valley::VALLEY};

use super::{
    Bus, Lifetime, Sounding, VoiceSystems, danger_in,
    frame::{Voice, VoiceSource},
};
use crate::environment::is_living;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, conduct.in_set(VoiceSystems));
}

/// The piece that is on, and not fading away.
#[derive(Component)]
struct Playing;

fn request(game: &Game, on_title: &OnTitle, credits: &RollingCredits) -> MusicRequest {
    let (level, now, music) = (game.level(), game.now(), &SOUNDSCAPE.music);
    if credits.0 || on_title.0 {
        let piece = if credits.0 { &music.credits } else { &music.title };
        return MusicRequest { piece, danger: Danger::Calm, is_roaming: false };
    }
    let is_night = now.sky().is_some_and(|sky| sky.now.is_night());
    let region = level.land.region_at(now.player().at.xz());
    let from_the_green =
        level.thing(&VALLEY.festivals.green).map_or(f32::MAX, |green| green.at.distance(now.player().at));
    let of_the_day =
        now.sky().zip(region).and_then(|(sky, region)| SOUNDSCAPE.piece_of_the_day(sky.now, region, from_the_green));
    let piece = of_the_day.map_or_else(|| SOUNDSCAPE.piece_for(level, region, is_night), String::as_str);
    let is_in_town = game.sim().town().is_founded && now.part::<TownStatus>().is_some_and(|town| town.is_here);
    let piece = if is_in_town { &music.town } else { piece };
    MusicRequest { piece, danger: danger_in(now), is_roaming: is_living(level) }
}

/// Tells the playing piece how much danger there is, or fades it out for another.
fn conduct(
    mut commands: Commands,
    time: Res<Time<Real>>,
    (game, on_title, credits): (Res<Game>, Res<OnTitle>, Res<RollingCredits>),
    mut playing: Option<Single<(Entity, &mut Sounding), With<Playing>>>,
    mut conductor: Local<Conductor>,
) {
    let MusicRequest { piece: name, danger, is_roaming } =
        conductor.follow(request(&game, &on_title, &credits), time.delta_secs());
    let rest = if is_roaming { SOUNDSCAPE.music.rest } else { 0.0 };
    let cue = Cue { danger, tier: game.sim().town().tier, rest, is_leaving: false };
    if let Some((entity, sounding)) = playing.as_deref_mut()
        && let VoiceSource::Music { piece, cue: present, .. } = &mut sounding.voice.source
    {
        if piece == name {
            *present = cue;
            return;
        }
        present.is_leaving = true;
        commands.entity(*entity).remove::<Playing>().insert(Lifetime::of(Performance::FADE));
    }
    let source = VoiceSource::Music { piece: name.into(), cue, fades_in: playing.is_some() };
    commands.spawn((Playing, Sounding { voice: Voice { source, volume: 1.0 }, bus: Bus::Music }));
}
