//! The white on water: rings that spread, foam round what stands or floats in it, and the wake of what moves.

use art::Squares;
use bevy::{platform::collections::HashMap, prelude::*};
use game::Game;
use level::{Placement, Volume, noise::smoothstep};
use sim::{Id, LooseStatus, ThingSnapshot, hunting::PreyStatus};

use super::{Ink, SpriteShape, Sprites};
use crate::{Show, Viewpoint, materials::Ambience, rooms::Rooms, scene::BuiltScene, scenery::Waters};

/// Metres from the eye within which foam is drawn.
const REACH: f32 = 20.0;
const SECONDS: f32 = 1.7;
const MOST_TRACES: usize = 300;
/// Metres between the streaks of a wake, and metres a second at which its two arms part.
const SPACING: f32 = 0.14;
const PARTING: f32 = 0.4;
/// The radius of the largest thing that has a collar. The water's own edge foams round any that are larger.
const WIDEST: f32 = 1.5;
/// Metres above the surface.
const LIFT: f32 = 0.012;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Ripple>().add_systems(Update, find_piles.in_set(Show::Build));
    let draws = (spread_ripples, follow_swimmers, ring_piles, draw_traces).chain();
    app.add_systems(Update, draws.after(Show::Animate).before(Show::Draw).run_if(crate::scene::is_built));
}

#[derive(Message)]
pub(crate) struct Ripple {
    pub at: Vec3,
    /// How far the ring spreads.
    pub radius: f32,
}

#[derive(Resource)]
struct Foam {
    /// The place and radius of each prop that stands in water.
    piles: Squares<(Vec3, f32)>,
    /// Where each thing in the water last left a trace.
    swimmers: HashMap<Id, Vec3>,
    traces: Vec<Trace>,
}

struct Trace {
    at: Vec3,
    /// From 0 to 1.
    age: f32,
    shape: TraceShape,
}

enum TraceShape {
    Ring {
        radius: f32,
    },
    /// It drifts `aside`, and lies `along` the arm of its wake.
    Streak {
        aside: Vec3,
        along: Vec3,
    },
}

fn find_piles(mut commands: Commands, scene: Res<BuiltScene>) {
    let (level, mut piles) = (&scene.level, Squares::new(REACH / 2.0));
    for water in level.waters().filter(|_| level.terrain.is_some()) {
        let is_in_it = |it: &&Placement| it.at.y < water.top() + 1.0 && water.contains(it.at.with_y(water.centre.y));
        for placed in level.props.iter().filter(is_in_it).filter(|placed| placed.is_always_there()) {
            let in_the_world =
                |corners: &Vec<Vec3>| Volume::around(corners.iter().map(|it| placed.transform().transform_point3(*it)));
            let crosses = |it: &Volume| it.bottom() < water.top() && it.top() > water.top() + 0.05;
            let solids = placed.prop.hulls().iter().filter_map(in_the_world).filter(crosses);
            let circles = solids.map(|it| (it.centre, it.size.xz().element_sum() / 4.0));
            let reeds = (placed.at.y < water.top() && placed.prop.yields(placed.scale)).then_some((placed.at, 0.16));
            for (at, radius) in circles.chain(reeds).filter(|(_, radius)| *radius < WIDEST) {
                piles.add(at.xz(), (at.with_y(water.top() - 0.3), radius));
            }
        }
    }
    commands.insert_resource(Foam { piles, swimmers: default(), traces: default() });
}

fn white(ambience: &Ambience, opacity: f32) -> Ink {
    Ink::paint(ambience.light.lerp(ambience.shade, 0.2), opacity)
}

/// Two uneven rings that turn against each other, and swell and shrink.
fn collar(sprites: &mut Sprites, at: Vec3, radius: f32, ambience: &Ambience) {
    let (clock, shown) = (ambience.seconds + at.x.round(), smoothstep(REACH, REACH * 0.6, sprites.distance_to(at)));
    let swell = (clock * 0.45).fract();
    let ahead = level::heading(clock * 25.0) * (radius + 0.1 + 0.02 * (clock * 2.3).sin());
    sprites.flat(at + Vec3::Y * LIFT, ahead, SpriteShape::Foam, white(ambience, 0.6 * shown));
    let ahead = Vec3::X * (radius + 0.1 + 0.3 * swell);
    sprites.flat(at + Vec3::Y * LIFT, ahead, SpriteShape::Ring, white(ambience, 0.5 * shown * (1.0 - swell)));
}

fn spread_ripples(mut ripples: MessageReader<Ripple>, game: Res<Game>, waters: Res<Waters>, mut foam: ResMut<Foam>) {
    for &Ripple { at, radius } in ripples.read() {
        let surface = waters.surface_over(at - Vec3::Y * 0.3, &game);
        foam.traces.extend(surface.map(|it| Trace { at: at.with_y(it), age: 0.0, shape: TraceShape::Ring { radius } }));
    }
}

fn follow_swimmers(
    (game, waters, rooms): (Res<Game>, Res<Waters>, Res<Rooms>),
    (viewpoint, ambience): (Res<Viewpoint>, Res<Ambience>),
    mut foam: ResMut<Foam>,
    mut sprites: ResMut<Sprites>,
) {
    let can_float = |thing: &&ThingSnapshot| {
        let is_a_fish = thing.part::<PreyStatus>().is_some_and(|prey| prey.is_fish);
        (thing.velocity.is_some() || thing.has::<LooseStatus>()) && !is_a_fish && !thing.state.is_gone()
    };
    let before = std::mem::take(&mut foam.swimmers);
    for thing in game.now().things.iter().filter(|it| it.at.distance(viewpoint.eye) < REACH).filter(can_float) {
        let radius = (thing.middle.y - thing.at.y).clamp(0.1, 0.6);
        let surface = waters.surface_over(thing.at - Vec3::Y * 0.03, &game).filter(|it| it - thing.at.y < radius * 3.0);
        let shown =
            surface.filter(|_| rooms.shows(thing.at)).and_then(|it| Some(game.shown(thing.id.as_str())?.at.with_y(it)));
        let Some(at) = shown else { continue };
        collar(&mut sprites, at, radius, &ambience);
        let mut last = before.get(&thing.id).copied().filter(|last| last.distance(at) < 2.0).unwrap_or(at);
        while last.distance(at) > SPACING {
            let ahead = (at - last).normalize();
            last += ahead * SPACING;
            foam.traces.extend([-1.0, 1.0].map(|side| {
                // Each streak drifts at its own speed, so that an arm breaks up.
                let aside =
                    ahead.cross(Vec3::Y) * side * (0.75 + 0.5 * level::noise::hash((last * 50.0 * side).as_ivec3()));
                Trace {
                    at: last + aside * radius * 0.8,
                    age: 0.0,
                    shape: TraceShape::Streak { aside, along: ahead - aside * 0.3 },
                }
            }));
        }
        foam.swimmers.insert(thing.id.clone(), last);
    }
}

fn ring_piles(
    (game, waters, foam): (Res<Game>, Res<Waters>, Res<Foam>),
    (viewpoint, ambience): (Res<Viewpoint>, Res<Ambience>),
    mut sprites: ResMut<Sprites>,
) {
    for &(at, radius) in foam.piles.near(viewpoint.eye.xz(), REACH).filter(|it| it.0.distance(viewpoint.eye) < REACH) {
        if let Some(surface) = waters.surface_over(at, &game) {
            collar(&mut sprites, at.with_y(surface), radius, &ambience);
        }
    }
}

fn draw_traces(time: Res<Time>, ambience: Res<Ambience>, mut foam: ResMut<Foam>, mut sprites: ResMut<Sprites>) {
    let surplus = foam.traces.len().saturating_sub(MOST_TRACES);
    foam.traces.drain(..surplus);
    foam.traces.retain_mut(|Trace { at, age, shape }| {
        let (at, ink) = (*at + Vec3::Y * LIFT, white(&ambience, 0.8 * (1.0 - *age)));
        match *shape {
            TraceShape::Ring { radius } => {
                sprites.flat(at, Vec3::X * (0.1 + age.sqrt() * radius), SpriteShape::Ring, ink)
            }
            TraceShape::Streak { aside, along } => {
                let (at, width) = (at + aside * PARTING * SECONDS * *age, 0.05 * (1.0 - *age * 0.7));
                sprites.quad(
                    at,
                    along.cross(Vec3::Y) * width,
                    along * SPACING * (0.7 - *age * 0.4),
                    SpriteShape::Disc,
                    ink,
                );
            }
        }
        *age += time.delta_secs() / SECONDS;
        *age < 1.0
    });
}
