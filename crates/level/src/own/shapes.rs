//! Refuses a maker's prop that could not be meshed or collided with, or would take too long to be.

use glam::{Vec2, Vec3, Vec4Swizzles};
use toml::de::DeValue;

use crate::{
    Volume, known_sound, limits,
    props::{Prop, Shape},
};

/// Metres.
const THINNEST: f32 = 0.002;
/// Of any number in a prop, which allows a whole turn.
const GREATEST: f64 = 360.0;
const LONGEST_LIST: usize = 64;
const MOST_LUMPS: usize = 16;
/// How many times as long as it is thick a cluster of lumps or a frond may be. Its triangles grow with that.
const SLENDERNESS: f32 = 16.0;

pub(super) fn check_numbers(value: &DeValue) -> Result<(), String> {
    let within = |digits: &str| match digits.parse::<f64>().is_ok_and(|number| number.abs() <= GREATEST) {
        true => Ok(()),
        false => Err(format!("{digits:.20} is beyond the limit of {GREATEST}")),
    };
    match value {
        DeValue::Integer(number) => within(&number.to_string()),
        DeValue::Float(number) => within(number.as_str()),
        DeValue::Array(list) if list.len() > LONGEST_LIST => {
            Err(format!("a list is longer than the limit of {LONGEST_LIST}"))
        }
        DeValue::Array(list) => list.iter().try_for_each(|item| check_numbers(item.get_ref())),
        DeValue::Table(table) => table.values().try_for_each(|item| check_numbers(item.get_ref())),
        _ => Ok(()),
    }
}

/// `parts_so_far` are those of the level's other props.
pub(super) fn check(prop: &Prop, parts_so_far: usize) -> Result<(), String> {
    let copies: usize = prop.parts.iter().map(|part| part.copies().count()).sum();
    let is_solid = prop.parts.iter().any(|part| part.solid && part.copies().next().is_some());
    let rules = [
        (prop.parts.iter().any(|it| !it.hidden && it.copies().next().is_some()), "it has no `parts` to be seen".into()),
        (
            copies <= limits::COPIES_IN_A_PROP,
            format!("it has more than the limit of {} parts", limits::COPIES_IN_A_PROP),
        ),
        (
            parts_so_far + prop.parts.len() <= limits::OWN_PARTS,
            format!("it takes the level past the limit of {} parts", limits::OWN_PARTS),
        ),
        (
            prop.mass.is_none_or(|mass| mass >= 0.01 && is_solid),
            "a `mass` is at least 0.01, and needs a `solid` part".into(),
        ),
        (prop.bounce.is_none_or(|share| (0.0..=1.0).contains(&share)), "`bounce` is from 0 to 1".into()),
        (
            prop.room >= 0.0 && prop.light.is_none_or(|it| it.range > 0.0),
            "`room` and a light's `range` are above zero".into(),
        ),
        (prop.climbs.iter().all(|climb| climb.to.y > climb.from.y), "each of its `climbs` must rise".into()),
        (!prop.brings_others(), "`holds`, `replaced` and `when_fixed` are only for the game's own props".into()),
    ];
    rules.into_iter().try_for_each(|(holds, cause): (_, String)| holds.then_some(()).ok_or(cause))?;
    prop.rings.iter().try_for_each(|sound| known_sound(sound))?;
    let mut parts = prop.parts.iter().zip(1..);
    parts
        .try_for_each(|(part, number)| check_shape(&part.shape).map_err(|needs| format!("part {number} needs {needs}")))
}

fn check_shape(shape: &Shape) -> Result<(), &'static str> {
    let extent =
        |points: &[Vec2]| Volume::around(points.iter().map(|it| it.extend(0.0))).map_or(Vec3::ZERO, |it| it.size);
    let (holds, needs) = match shape {
        Shape::Box(size) | Shape::Ball(size) | Shape::Rock { radii: size, .. } => {
            (size.min_element() >= THINNEST, "every side above zero")
        }
        Shape::Lathe(profile) | Shape::Tier(profile) => (
            profile.iter().all(|it| it.x >= 0.0)
                && profile.iter().any(|it| it.x >= THINNEST)
                && extent(profile).y >= THINNEST,
            "a radius above zero, none below it, and points at two heights",
        ),
        Shape::Limb(joints) => (
            joints.len() >= 2 && joints.iter().all(|it| it.w >= THINNEST),
            "two points or more, each with a radius above zero",
        ),
        Shape::Lumps(balls) => {
            let (largest, spread) =
                (balls.iter().map(|it| it.w).fold(0.0, f32::max), Volume::around(balls.iter().map(|it| it.xyz())));
            let is_compact = spread.is_some_and(|it| it.size.max_element() <= largest * SLENDERNESS);
            let are_sound = balls.len() <= MOST_LUMPS && balls.iter().all(|it| it.w >= THINNEST);
            (is_compact && are_sound, "from 1 to 16 balls that lie close together, each with a radius above zero")
        }
        Shape::Prism { outline, depth } => (
            outline.len() >= 3 && extent(outline).with_z(*depth).min_element() >= THINNEST,
            "three corners or more, and a depth",
        ),
        Shape::Flower { radius, petals } => {
            (*radius >= THINNEST && (2..=32).contains(petals), "a radius, and from 2 to 32 petals")
        }
        Shape::Frond { bend, tip, width } => (
            *width >= THINNEST
                && (THINNEST..=width * SLENDERNESS * 4.0).contains(&(bend.length() + bend.distance(*tip))),
            "a width of at least a sixtieth of its length",
        ),
    };
    holds.then_some(()).ok_or(needs)
}
