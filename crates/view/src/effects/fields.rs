//! Fires, drips, fumes, sparks, dryers and currents, each drawn to fill its box. They are functions of the time.

use bevy::prelude::*;
use game::Game;
use level::{Kind, Volume, noise};
use sim::{ThingState, machines::AboutToPulse};

use super::{Ink, SpriteShape, Sprites};
use crate::{
    Show, Viewpoint,
    lighting::Lamps,
    reactions::table::{self, FieldLook},
    rooms::Rooms,
    scenery::Waters,
};

const FURTHEST: f32 = 32.0;
/// How large a field is drawn while it stirs, as a warning.
const STIRRING: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (list_fields.in_set(Show::Build), draw_fields.in_set(Show::Animate)));
}

/// Each one's index among the level's things, and its box.
#[derive(Resource)]
struct Fields(Vec<(usize, Volume)>);

fn list_fields(mut commands: Commands, game: Res<Game>) {
    let is_drawn = |kind: &Kind| matches!(kind, Kind::Dryer(_) | Kind::Current(_)) || table::of_field(kind).is_some();
    let things = game.level().things.iter().enumerate();
    let fields = things.filter(|(_, thing)| thing.kind.power().is_some() && is_drawn(&thing.kind));
    commands.insert_resource(Fields(fields.map(|(index, thing)| (index, thing.volume())).collect()));
}

fn draw_fields(
    time: Res<Time>,
    game: Res<Game>,
    (fields, rooms, waters): (Res<Fields>, Res<Rooms>, Res<Waters>),
    viewpoint: Res<Viewpoint>,
    mut lamps: ResMut<Lamps>,
    mut sprites: ResMut<Sprites>,
) {
    for &(index, volume) in fields.0.iter().filter(|(_, volume)| volume.distance_to(viewpoint.eye) < FURTHEST) {
        let (thing, seed) = (&game.level().things[index], index as i32);
        let Some(now) = game.now().get(&thing.id).filter(|_| rooms.shows(thing.at)) else { continue };
        let strength = if now.state == ThingState::ON { 1.0 } else { STIRRING * f32::from(now.has::<AboutToPulse>()) };
        let mut field = Field { volume, seed, strength, clock: time.elapsed_secs_wrapped(), sprites: &mut sprites };
        match (&thing.kind, table::of_field(&thing.kind)) {
            (Kind::Dryer(_), _) => field.heat(),
            (Kind::Current(current), _) => {
                let water = waters.when_full().find(|water| water.grown(0.3).contains(thing.at));
                field.streaks(current.push, water.map(|water| water.top()));
            }
            (_, Some(effect_look)) => match effect_look.field {
                FieldLook::Rain => field.rain(),
                FieldLook::Flames => field.flames(&mut lamps, game.player().at),
                FieldLook::Fumes => field.fumes(effect_look.colour.0),
                FieldLook::Arcs => field.arcs(effect_look.colour.0),
                FieldLook::Motes => field.motes(effect_look.colour.0),
            },
            _ => {}
        }
    }
}

/// One tongue of fire, which swells and dies away as `phase` goes through each whole number.
pub(crate) fn flame(sprites: &mut Sprites, foot: Vec3, height: f32, phase: f32) {
    let height = height * sprites.near_fade(foot + Vec3::Y * height / 2.0).max(0.15);
    let swell = (phase.fract() * std::f32::consts::PI).sin();
    let (foot, size) =
        (foot + Vec3::Y * height * 0.25 * phase.fract(), vec2(0.8 * swell.sqrt(), 0.25 + 0.75 * swell) * height);
    sprites.upright(foot, size, SpriteShape::Flame, Ink::paint(vec3(1.0, 0.17, 0.02), 0.92));
    sprites.upright(foot, size * 0.62, SpriteShape::Flame, Ink::paint(vec3(1.0, 0.72, 0.1), 1.0));
}

struct Field<'a> {
    volume: Volume,
    seed: i32,
    /// 1 while it is on.
    strength: f32,
    clock: f32,
    sprites: &'a mut Sprites,
}

impl Field<'_> {
    /// A point of the box, from 0 to 1 along each side.
    fn point(&self, share: Vec3) -> Vec3 {
        self.volume.centre + self.volume.rotation * ((share - 0.5) * self.volume.size)
    }

    /// For each sprite, its place in the box and a number from 0 to 1. `density` is for a square metre of floor.
    fn scatter(&self, density: f32, most: f32) -> impl Iterator<Item = (Vec3, f32)> + use<> {
        let (size, seed) = (self.volume.size, self.seed);
        let count = (size.x.max(0.6) * size.z.max(0.6) * density).clamp(3.0, most) * self.strength.sqrt();
        (0..count.ceil() as i32).map(move |index| {
            // Steps of these sizes leave no gap and no clump.
            let even = (vec3(0.754_877_7, 0.618_034, 0.569_840_3) * (index + seed) as f32).fract();
            (even, noise::hash(IVec3::new(index, seed, 7)))
        })
    }

    /// Marks the floor, so that a field that is off is still seen to be one.
    fn footprint(&mut self, ink: Ink) {
        let (centre, half) = (self.point(vec3(0.5, 0.0, 0.5)) + Vec3::Y * 0.012, self.volume.size / 2.0);
        let [right, ahead] = [Vec3::X, Vec3::Z].map(|axis| self.volume.rotation * (axis * half));
        self.sprites.quad(centre, right, ahead, SpriteShape::Chip, ink);
    }

    fn flames(&mut self, lamps: &mut Lamps, player: Vec3) {
        self.footprint(Ink::paint(vec3(0.06, 0.01, 0.01).lerp(vec3(0.9, 0.13, 0.01), self.strength), 0.55));
        let height = self.volume.size.y.clamp(0.5, 1.1) * self.strength;
        let storeys = (self.volume.size.y / 1.1).max(1.0);
        for (place, roll) in self.scatter(6.0 * storeys, 260.0) {
            let foot = self.point(place.with_y(place.y * (1.0 - 1.0 / storeys) * self.strength));
            flame(self.sprites, foot, height * (0.6 + 0.5 * roll), self.clock * (1.1 + roll) + roll * 9.0);
        }
        if self.strength > 0.0 {
            // A long fire is lit from its part that is nearest to the player.
            let (min, max) = self.volume.bounds();
            let at = player.clamp(min, max).midpoint(self.volume.centre).with_y(min.y + 1.0);
            let flicker = 0.93 + 0.07 * (self.clock * 7.0 + self.seed as f32).sin();
            lamps.shine(
                at,
                5.0 + self.volume.size.xz().length() * 0.5,
                vec3(1.0, 0.45, 0.13) * self.strength * flicker,
            );
        }
    }

    fn rain(&mut self) {
        self.footprint(Ink::paint(vec3(0.05, 0.22, 0.36), 0.16 + 0.16 * self.strength));
        for (place, roll) in self.scatter(11.0 * self.volume.size.y.clamp(1.0, 4.0), 260.0) {
            let fallen = (roll + self.clock * 5.5 / self.volume.size.y).fract();
            let drop = self.point(place.with_y(1.0 - fallen));
            self.sprites.line(drop, drop + Vec3::Y * 0.26, 0.028, Ink::paint(vec3(0.55, 0.85, 1.0), 0.8));
            if roll < 0.3 {
                let spread = (roll * 7.0 + self.clock * 2.2).fract();
                let (at, radius) = (self.point(place.with_y(0.0)) + Vec3::Y * 0.02, 0.16 * spread);
                self.sprites.quad(
                    at,
                    Vec3::X * radius,
                    Vec3::Z * radius,
                    SpriteShape::Ring,
                    Ink::paint(Vec3::ONE, 1.0 - spread),
                );
            }
        }
    }

    /// Each sprite rises through the box over and over, and is given its place and how far it has faded in.
    fn rising(&mut self, density: f32, most: f32, speed: f32, draw: impl Fn(&mut Sprites, Vec3, f32, f32)) {
        for (place, roll) in self.scatter(density, most) {
            let risen = (place.y + self.clock * speed * (0.7 + 0.6 * roll) / self.volume.size.y).fract();
            let at = self.point(place.with_y(risen * risen.sqrt()));
            draw(self.sprites, at, (risen * std::f32::consts::PI).sin().sqrt() * self.strength, roll);
        }
    }

    fn fumes(&mut self, colour: Vec3) {
        self.footprint(Ink::paint(colour * 0.6, 0.1 + 0.25 * self.strength));
        self.rising(1.6, 60.0, 0.22, |sprites, at, shown, roll| {
            let ink = Ink::paint(colour * (0.7 + roll * 0.6), 0.55 * sprites.near_fade(at));
            sprites.facing(at, (0.6 + 0.5 * roll) * shown, SpriteShape::Glow, ink);
        });
        self.rising(2.0, 70.0, 0.5, |sprites, at, shown, roll| {
            let (outline, radius) = if roll < 0.5 { (SpriteShape::Bubble, 0.07) } else { (SpriteShape::Wisp, 0.22) };
            sprites.facing(at, radius * shown, outline, Ink::paint(colour.lerp(Vec3::ONE, 0.25), 0.9));
        });
    }

    fn motes(&mut self, colour: Vec3) {
        self.footprint(Ink::light(colour, 0.25 * self.strength));
        self.rising(8.0, 90.0, 0.5, |sprites, at, shown, _| {
            sprites.facing(at, 0.09 * shown, SpriteShape::Star, Ink::light(colour, 1.4))
        });
    }

    fn heat(&mut self) {
        self.rising(6.0, 110.0, 1.5, |sprites, at, shown, roll| {
            sprites.facing(
                at,
                0.26,
                SpriteShape::Wisp,
                Ink::paint(vec3(1.0, 0.5 + 0.3 * roll, 0.2 + 0.3 * roll), 0.6 * shown),
            );
        });
    }

    /// Lightning that writhes between terminals at the two ends of the box.
    fn arcs(&mut self, colour: Vec3) {
        let size = self.volume.size;
        let (along, across) = if size.x > size.z { (Vec3::X, Vec3::Z) } else { (Vec3::Z, Vec3::X) };
        let rows = (size.y / 0.45).clamp(1.0, 9.0) as i32;
        let ranks = (size.dot(across) / 0.9).clamp(1.0, 5.0) as i32;
        let kinks = (size.dot(along) / 0.3).clamp(4.0, 16.0) as i32;
        for strand in 0..rows * ranks {
            let start = Vec3::Y * ((strand % rows) as f32 + 0.5) / rows as f32
                + across * ((strand / rows) as f32 + 0.5) / ranks as f32;
            let joint = |kink: i32| {
                let writhe = |axis| noise::flat(vec2(self.clock * 9.0, (strand * 31 + kink * 3) as f32), axis);
                let slack = f32::from(kink % kinks != 0) * 0.2;
                self.point(start + along * kink as f32 / kinks as f32) + vec3(writhe(1), writhe(2), writhe(3)) * slack
            };
            let joints: Vec<_> = (0..=kinks).map(joint).collect();
            for terminal in [joints[0], joints[joints.len() - 1]] {
                self.sprites.facing(terminal, 0.06, SpriteShape::Disc, Ink::paint(colour * 0.7, 1.0));
                self.sprites.facing(
                    terminal,
                    0.3 * self.strength.sqrt(),
                    SpriteShape::Star,
                    Ink::light(Vec3::ONE, 1.0),
                );
            }
            for [from, to] in joints.array_windows().filter(|_| self.strength == 1.0) {
                self.sprites.line(*from, *to, 0.08, Ink::paint(colour, 0.9));
                self.sprites.line(*from, *to, 0.03, Ink::paint(Vec3::ONE, 1.0));
            }
        }
    }

    /// In the air, or on the `surface` of the water that it is in.
    fn streaks(&mut self, push: Vec3, surface: Option<f32>) {
        let drift = self.volume.rotation.inverse() * push / self.volume.size;
        let depth = if surface.is_some() { 2.5 } else { self.volume.size.y.max(2.0) * 0.7 };
        for (place, roll) in self.scatter(depth, 110.0) {
            let share = (place + drift * self.clock * (1.0 + roll * 0.5)).fract_gl();
            let at = self.point(share);
            let at = surface.map_or(at, |height| at.with_y(height + 0.02));
            let shown = noise::smoothstep(
                0.5,
                0.35,
                ((share - 0.5) * push.normalize_or_zero().abs().ceil()).abs().max_element(),
            );
            let tail = push.clamp_length(1.5, 5.0) * 0.2 * shown * self.strength;
            self.sprites.line(at - tail, at, 0.03 + 0.025 * roll, Ink::paint(Vec3::ONE, 0.7 * shown));
        }
    }
}
