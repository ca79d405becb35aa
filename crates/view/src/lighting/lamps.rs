//! Chooses the few lamps that light this frame.

use art::Squares;
use bevy::prelude::*;
use game::{Game, Holiday};
use level::{noise::smoothstep, props};

use crate::{
    Show,
    effects::{Ink, SpriteShape, Sprites},
    environment::CurrentEnvironment,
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
    /// It is one that roaches feel, and that the probes therefore hold.
    is_fixed: bool,
}

/// Those that want to shine in this frame.
#[derive(Resource, Default)]
pub(crate) struct Lamps(Vec<Lamp>);

impl Lamps {
    /// Lights a lamp for one frame.
    pub fn shine(&mut self, at: Vec3, range: f32, colour: Vec3) {
        self.0.push(Lamp { at, range, colour, is_fixed: false });
    }

    /// The same, for a `lamp` of the level.
    pub fn shine_fixed(&mut self, at: Vec3, light: props::Light) {
        self.0.push(Lamp { at: at + light.at, range: light.range, colour: light.colour.0, is_fixed: true });
    }
}

/// Each with the index of its prop.
#[derive(Resource)]
struct PropLamps(Squares<(usize, Lamp)>);

fn find_lamps(mut commands: Commands, scene: Res<BuiltScene>) {
    let mut lamps = Squares::new(REACH / 2.0);
    for (index, placed) in scene.level.props.iter().enumerate() {
        let Some(light) = placed.prop.light else { continue };
        let at = placed.transform().transform_point3(light.at);
        lamps.add(at.xz(), (index, Lamp { at, range: light.range, colour: light.colour.0, is_fixed: true }));
    }
    commands.insert_resource(PropLamps(lamps));
}

/// Under an open sky they come on as it grows dark, each in a halo.
fn light_props(
    game: Res<Game>,
    environment: Res<CurrentEnvironment>,
    holiday: Res<Holiday>,
    of_props: Res<PropLamps>,
    mut lamps: ResMut<Lamps>,
    mut sprites: ResMut<Sprites>,
) {
    let Some(outdoors) = &**environment else {
        lamps.0.extend(of_props.0.groups().flatten().map(|(_, lamp)| *lamp));
        return;
    };
    let player = game.player().middle;
    for (index, lamp) in of_props.0.near(player.xz(), REACH) {
        let strength = outdoors.gloom() * smoothstep(REACH, REACH * 0.7, lamp.at.distance(player));
        if strength > 0.01 && is_present(&game.level().props[*index], &game, &holiday) {
            lamps.shine(lamp.at, lamp.range, lamp.colour * strength * 1.4);
            let ink = Ink::light(lamp.colour, 0.4 * strength * sprites.near_fade(lamp.at));
            sprites.facing(lamp.at, (lamp.range * 0.12).min(0.9), SpriteShape::Glow, ink);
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
    (ambience.lamp_places, ambience.lamp_colours) = ([UNLIT; _], [Vec4::ZERO; _]);
    for (slot, (distance, lamp)) in nearest.into_iter().take(count).enumerate() {
        ambience.lamp_places[slot] = lamp.at.extend(lamp.range);
        ambience.lamp_colours[slot] =
            (lamp.colour * ((first_left_out - distance) / HANDOVER).min(1.0)).extend(f32::from(lamp.is_fixed));
    }
}
