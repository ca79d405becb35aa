//! How a living level looks at this moment, by its hour, season and weather and the region that the cat is in.

use std::collections::BTreeMap;

use art::{
    Blend,
    climate::{CLIMATE, Conditions, Growth, Tones},
    regions::{self, Air, Soil},
    specks::Specks,
};
use bevy::prelude::*;
use game::Game;
use level::{Level, Moment, Weather, calendar::TICKS_AN_HOUR};

use crate::{Show, camera::share, scene::BuiltScene};

/// More than this many ticks or metres in a frame is a sleep or a journey, and nothing is eased across it.
const LONG_GAP: u64 = TICKS_AN_HOUR / 6;
const LONG_WAY: f32 = 20.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<CurrentEnvironment>()
        .init_resource::<Storm>()
        .add_systems(Update, blend_environment.in_set(Show::React));
}

/// Whether the hours and the seasons show in a level.
pub(crate) fn is_living(level: &Level) -> bool {
    level.calendar.is_some() && !level.indoors
}

/// `None` in a level that does not live.
#[derive(Resource, Default, Deref)]
pub(crate) struct CurrentEnvironment(Option<Environment>);

impl CurrentEnvironment {
    /// Whether trees are bare.
    pub fn is_winter(&self) -> bool {
        self.0.as_ref().is_some_and(|outdoors| outdoors.growth.snow > 0.5)
    }
}

pub(crate) struct Environment {
    pub now: Moment,
    /// With the weather, the season and the region in them.
    pub tones: Tones,
    pub growth: Growth,
    pub weather: Conditions,
    pub air: Air,
    /// The colour of the region's paths.
    pub path: Vec3,
    /// Each with the share of it that is out.
    pub specks: Vec<(&'static Specks, f32)>,
}

impl Environment {
    /// From 0 to 1: how fine a day it is to be on the wing.
    pub fn fairness(&self) -> f32 {
        (1.0 - self.tones.night) * (1.0 - self.weather.veil * 2.0).max(0.0)
    }

    /// From 0 to 1: how brightly lamps shine.
    pub fn gloom(&self) -> f32 {
        (self.tones.night * 1.8).min(1.0).max(self.air.dusk).max(self.weather.overcast * 0.4)
    }

    pub fn wind(&self) -> f32 {
        (self.weather.wind * self.air.wind).min(2.2)
    }
}

/// The shares of whatever is fading in and out.
struct Crossfade<K>(BTreeMap<K, f32>);

impl<K> Default for Crossfade<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Copy> Crossfade<K> {
    fn ease_to(&mut self, wanted: Option<K>, step: f32) {
        self.0.values_mut().for_each(|share| *share *= 1.0 - step);
        if let Some(wanted) = wanted {
            *self.0.entry(wanted).or_default() += step;
        }
        self.0.retain(|key, share| Some(*key) == wanted || *share > 0.002);
    }

    fn shares(&self) -> impl Iterator<Item = (K, f32)> + Clone {
        self.0.iter().map(|(key, share)| (*key, *share))
    }
}

fn blend_environment(
    time: Res<Time>,
    game: Res<Game>,
    scene: Res<BuiltScene>,
    mut environment: ResMut<CurrentEnvironment>,
    mut weather: Local<Crossfade<Weather>>,
    mut region: Local<Crossfade<&'static str>>,
    mut last: Local<(Moment, Vec3)>,
) {
    let Some(sky) = game.now().sky().filter(|_| is_living(&scene.level)) else {
        environment.0 = None;
        return;
    };
    let at = game.now().player().at;
    let (then, there) = std::mem::replace(&mut *last, (sky.now, at));
    let is_cut = scene.is_changed() || sky.now.0.abs_diff(then.0) > LONG_GAP || at.distance(there) > LONG_WAY;
    let step = |rate| if is_cut { 1.0 } else { share(rate, time.delta_secs()) };
    let here = scene.level.land.region_at(at.xz()).and_then(|name| regions::all().get_key_value(name));
    weather.ease_to(Some(sky.weather), step(CLIMATE.weather_rate));
    region.ease_to(here.map(|(name, _)| name.as_str()), step(CLIMATE.region_rate));

    let seasons = CLIMATE.turning(sky.now).map(|(season, share)| (&CLIMATE.seasons[&season], share));
    let spells = weather.shares().map(|(weather, share)| (&CLIMATE.weather[&weather], share));
    let lands = region.shares().map(|(name, share)| (&regions::all()[name], share));
    let growth = seasons[0].0.look.blend(seasons[1].0.look, seasons[1].1);
    let weather = Conditions::mean(spells.clone().map(|(spell, share)| (spell.look, share)));
    let weather = weather.unwrap_or(CLIMATE.weather[&sky.weather].look);
    let air = Air::mean(lands.clone().map(|(land, share)| (land.air, share))).unwrap_or_default();
    let path = Vec3::mean(lands.clone().map(|(land, share)| (land.soil.path.0, share)));
    let path = path.unwrap_or_else(|| Soil::default().path.0);
    // Thick weather is much the same colour everywhere.
    let mut tones =
        CLIMATE.tones(sky.now.hour()).under(&weather).within(&air.blend(Air::default(), weather.veil * 0.7));
    tones.light *= growth.light;

    // Rain washes the air clean of all but its own.
    let lists = seasons.into_iter().map(|(season, share)| (&season.specks, share));
    let lists = lists.chain(lands.map(|(land, share)| (&land.specks, share)));
    let lists = lists.map(|(list, share)| (list, share * (1.0 - weather.rain)));
    let lists = lists.chain(spells.map(|(spell, share)| (&spell.specks, share)));
    let specks = lists.flat_map(|(list, share)| list.iter().map(move |it| (it, share * it.turnout(sky.now)))).collect();
    environment.0 = Some(Environment { now: sky.now, tones, growth, weather, air, path, specks });
}

/// The gloom of the opening's storm, and the flash of its lightning, each from 0 to 1.
#[derive(Resource, Default)]
pub(crate) struct Storm {
    pub gloom: f32,
    pub flash: f32,
}
