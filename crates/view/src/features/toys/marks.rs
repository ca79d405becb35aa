//! Each waiting sensor near the cat wears a mark that says what it wants, and how far it has got. The loose props
//! that it wants twinkle, since a penny is soon lost in the grass.

use bevy::prelude::*;
use game::Game;
use level::{
    Kind,
    kinds::{Sense, Sensor},
    noise::smoothstep,
};
use sim::{LooseStatus, ThingState, toys::SensorStatus};

use crate::{
    effects::{SpriteShape, Sprites},
    signs::{CREAM, GOLD, INK, PINK, RED, gauge, paint},
};

/// Metres from the cat, for a mark that can be zapped and for any other.
const SEEN_WITHIN: [f32; 2] = [22.0, 11.0];
const SPARK: u32 = 0x7ff5e4;

pub(super) fn mark_sensors(time: Res<Time>, game: Res<Game>, mut sprites: ResMut<Sprites>) {
    let (cat, clock) = (game.player().at, time.elapsed_secs_wrapped());
    for (thing, status) in game.now().things_with::<SensorStatus>().filter(|(_, status)| status.is_waiting) {
        let Some(placed) = game.level().thing(thing.id.as_str()) else { continue };
        let (Kind::Sensor(sensor), size) = (&placed.kind, placed.volume().size) else { continue };
        let range = SEEN_WITHIN[usize::from(sensor.senses != Sense::Laser)];
        let shown = smoothstep(range, range * 0.75, thing.at.distance(cat)) * sprites.near_fade(thing.at);
        if sensor.unmarked || shown == 0.0 {
            continue;
        }
        let at = game.shown(thing.id.as_str()).map_or(thing.at, |shown| shown.at);
        let radius = (0.1 + 0.008 * thing.at.distance(cat)) * shown * (1.0 + 0.08 * (clock * 4.0).sin());
        let is_a_place = matches!(sensor.senses, Sense::Cat | Sense::Landing | Sense::Things | Sense::Meow);
        // What is aimed at is marked where it is, but before its own prop. A place is marked from above.
        let at = if is_a_place {
            sprites.nearer(at + Vec3::Y * (size.y / 2.0).min(0.5), 0.4)
        } else {
            sprites.nearer(at, size.max_element() / 2.0)
        };
        if let Some(next) = status.next.as_ref().and_then(|id| game.locate(id.as_str())) {
            let over = next + Vec3::Y * (0.75 + 0.06 * (clock * 6.0).sin());
            point_down(&mut sprites, over, 0.14, GOLD, shown);
        } else if status.progress > 0.0 {
            gauge(&mut sprites, at, radius * 1.25, status.progress, GOLD);
        }
        let Some((shape, colour)) = sign(sensor.senses) else { continue };
        sprites.facing(at, radius * 1.25, SpriteShape::Disc, paint(INK, 0.6));
        match shape {
            SpriteShape::Arrow => point_down(&mut sprites, at, radius, colour, 1.0),
            _ => sprites.facing(at, radius, shape, paint(colour, 1.0)),
        }
        if matches!(sensor.senses, Sense::Laser | Sense::Dot) {
            sprites.facing(at, radius * 0.3, SpriteShape::Disc, paint(RED, 1.0));
        }
    }
}

pub(super) fn mark_wanted_props(time: Res<Time>, game: Res<Game>, mut sprites: ResMut<Sprites>) {
    let (cat, clock) = (game.player().at, time.elapsed_secs_wrapped());
    let waiting = game.now().things_with::<SensorStatus>().filter(|(_, status)| status.is_waiting);
    let near = waiting.filter(|(thing, _)| thing.at.distance(cat) < SEEN_WITHIN[0]);
    for placed in near.filter_map(|(thing, _)| game.level().thing(thing.id.as_str())) {
        let Kind::Sensor(sensor @ Sensor { senses: Sense::Things, unmarked: false, .. }) = &placed.kind else {
            continue;
        };
        for (thing, loose) in game.now().things_with::<LooseStatus>() {
            let is_wanted = sensor.of.iter().any(|name| name == loose.prop || name == thing.id.as_str());
            if is_wanted && thing.state == ThingState::RESTING && !placed.volume().contains(thing.middle) {
                let shown = smoothstep(SEEN_WITHIN[1], SEEN_WITHIN[1] * 0.75, thing.at.distance(cat));
                let beat = (clock * 3.0 + thing.at.x).sin();
                let at = thing.middle + (thing.middle - thing.at) + Vec3::Y * (0.24 + 0.03 * beat);
                let radius = (0.17 + 0.012 * thing.at.distance(cat)) * (1.0 + 0.2 * beat) * shown;
                sprites.facing(at, radius * 1.3, SpriteShape::Glow, paint(GOLD, 0.7));
                sprites.facing(at, radius, SpriteShape::Star, paint(CREAM, 1.0));
            }
        }
    }
}

fn point_down(sprites: &mut Sprites, at: Vec3, radius: f32, colour: u32, opacity: f32) {
    let (right, down) = (sprites.across(Vec2::X * radius), sprites.across(Vec2::NEG_Y * radius));
    sprites.quad(at, right, down, SpriteShape::Arrow, paint(colour, opacity));
}

fn sign(sense: Sense) -> Option<(SpriteShape, u32)> {
    Some(match sense {
        Sense::Swat => (SpriteShape::Paw, PINK),
        Sense::Laser => (SpriteShape::Ring, RED),
        Sense::Dot => (SpriteShape::Ring, CREAM),
        Sense::Shock => (SpriteShape::Star, SPARK),
        Sense::Meow => (SpriteShape::Alarm, CREAM),
        Sense::Light => (SpriteShape::Flame, GOLD),
        Sense::Use | Sense::Cat | Sense::Landing => (SpriteShape::Paw, GOLD),
        Sense::Things => (SpriteShape::Arrow, CREAM),
        Sense::Power | Sense::Cleared | Sense::Switches | Sense::Sequence => return None,
    })
}
