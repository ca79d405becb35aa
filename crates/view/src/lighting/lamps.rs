//! Chooses the few lamps that light this frame, and gives whatever glows its halo.

use art::{Squares, glows::Glow};
use bevy::prelude::*;
use game::{Game, Holiday};
use level::{Level, noise::smoothstep, props};

use crate::{
    Show,
    effects::Sprites,
    environment::{CurrentEnvironment, is_living},
    materials::{Ambience, LAMPS},
    rooms::Rooms,
    scene::BuiltScene,
    scenery::is_present,
};

/// Metres over which a lamp dims as another comes to take its place.
const HANDOVER: f32 = 2.0;
/// Metres from the player beyond which a living level's lamps are out.
const REACH: f32 = 45.0;
/// The place and range of a lamp that is not in use. No vertex is there, to divide by its distance.
const UNLIT: Vec4 = vec4(0.0, -1e4, 0.0, 1.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lamps>().add_systems(Update, find_lamps.in_set(Show::Build));
    app.add_systems(Update, light_props.in_set(Show::Animate)).add_systems(Update, choose_lamps.in_set(Show::Draw));
}

#[derive(Clone, Copy)]
struct Lamp {
    at: Vec3,
    range: f32,
    colour: Vec3,
    /// The light map holds it too, or the probes, if it is one that roaches feel.
    is_baked: bool,
}

/// Those that want to shine in this frame.
#[derive(Resource, Default)]
pub(crate) struct Lamps(Vec<Lamp>);

impl Lamps {
    /// Lights a lamp for one frame.
    pub fn shine(&mut self, at: Vec3, range: f32, colour: Vec3) {
        self.0.push(Lamp { at, range, colour, is_baked: false });
    }

    /// The same, for a `lamp` of the level.
    pub fn shine_fixed(&mut self, at: Vec3, light: props::Light, level: &Level) {
        self.0.push(Lamp {
            at: at + light.at,
            range: light.range,
            colour: light.colour.0,
            is_baked: !is_living(level),
        });
    }
}

/// Each with the index of its prop.
#[derive(Resource, Deref)]
pub(super) struct PropGlows(Squares<(usize, Glow)>);

fn find_lamps(mut commands: Commands, scene: Res<BuiltScene>) {
    let mut glows = Squares::new(REACH / 3.0);
    art::glows::of_level(&scene.level).into_iter().for_each(|it| glows.add(it.1.at.xz(), it));
    commands.insert_resource(PropGlows(glows));
}

/// Under an open sky they come on as it grows dark.
fn light_props(
    (game, scene, rooms): (Res<Game>, Res<BuiltScene>, Res<Rooms>),
    (environment, holiday): (Res<CurrentEnvironment>, Res<Holiday>),
    of_props: Res<PropGlows>,
    mut lamps: ResMut<Lamps>,
    mut sprites: ResMut<Sprites>,
) {
    let (level, player, outdoors) = (game.level(), game.now().player().middle, (**environment).as_ref());
    let gloom = outdoors.map_or(if level.indoors { 0.7 } else { 1.0 - level.daylight }, |outdoors| outdoors.gloom());
    if outdoors.is_some() && gloom < 0.01 {
        return;
    }
    let halo_reach = scene.quality().halo_reach;
    for (index, glow) in of_props.near(player.xz(), REACH) {
        let distance = glow.at.distance(player);
        let has_a_halo = distance < halo_reach && gloom > 0.01;
        if !(glow.is_a_lamp || has_a_halo)
            || !is_present(&level.props[*index], &game, &holiday)
            || !rooms.shows(glow.at)
        {
            continue;
        }
        let strength = outdoors.map_or(1.0, |_| gloom * 1.4) * smoothstep(REACH, REACH * 0.7, distance);
        if glow.is_a_lamp && strength > 0.01 {
            lamps.0.push(Lamp { at: glow.at, range: glow.range, colour: glow.colour * strength, is_baked: true });
        }
        if has_a_halo {
            sprites.halo(glow, gloom * smoothstep(halo_reach, halo_reach * 0.7, distance));
        }
    }
}

/// Lights the nearest lamps. Each dims as the first that is left out comes close to taking its place.
fn choose_lamps(scene: Res<BuiltScene>, rooms: Res<Rooms>, mut lamps: ResMut<Lamps>, mut ambience: ResMut<Ambience>) {
    let player = ambience.player;
    let in_view = lamps.0.drain(..).filter(|lamp| rooms.shows(lamp.at));
    let mut nearest: Vec<_> = in_view.map(|lamp| (lamp.at.distance(player), lamp)).collect();
    nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
    let count = scene.quality().lamps.min(LAMPS).min(nearest.len());
    let first_left_out = nearest.get(count).map_or(f32::MAX, |(distance, _)| *distance);
    (ambience.lamp_places, ambience.lamp_colours, ambience.lamp_reach) = ([UNLIT; _], [Vec4::ZERO; _], 0.0);
    for (slot, (distance, lamp)) in nearest.into_iter().take(count).enumerate() {
        ambience.lamp_reach = ambience.lamp_reach.max((distance + lamp.range).powi(2));
        ambience.lamp_places[slot] = lamp.at.extend(lamp.range);
        ambience.lamp_colours[slot] =
            (lamp.colour * ((first_left_out - distance) / HANDOVER).min(1.0)).extend(f32::from(lamp.is_baked));
    }
}
