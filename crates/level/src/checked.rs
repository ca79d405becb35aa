//! Readers for `#[serde(deserialize_with)]` that refuse numbers no level could mean.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Deserializer, de::Error};

use crate::limits::{CURRENT_SPEED, WORLD_METRES};

/// A finite number no further from zero than the world is wide.
#[derive(Clone, Copy)]
struct Number(f32);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match f32::deserialize(input)? {
            value if value.is_nan() => Err(Error::custom("nan is not a finite number")),
            value if value.is_infinite() => Err(Error::custom("inf is not a finite number")),
            value if value.abs() > WORLD_METRES => {
                Err(Error::custom(format!("{value} is beyond the limit of {WORLD_METRES}")))
            }
            value => Ok(Self(value)),
        }
    }
}

/// Exactly `N` numbers. An array would let a longer list through.
struct Numbers<const N: usize>([f32; N]);

impl<'de, const N: usize> Deserialize<'de> for Numbers<N> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let list = Vec::<Number>::deserialize(input)?;
        let exact = <[Number; N]>::try_from(list)
            .map_err(|list| Error::custom(format!("needs {N} numbers, not {}", list.len())))?;
        Ok(Self(exact.map(|number| number.0)))
    }
}

fn require<T, V: From<T>, E: Error>(holds: bool, value: T, cause: impl FnOnce() -> String) -> Result<V, E> {
    if holds { Ok(value.into()) } else { Err(E::custom(cause())) }
}

// Each reader fills a plain field or an `Option` of it.

pub fn number<'de, D: Deserializer<'de>, V: From<f32>>(input: D) -> Result<V, D::Error> {
    Ok(Number::deserialize(input)?.0.into())
}

pub fn positive<'de, D: Deserializer<'de>, V: From<f32>>(input: D) -> Result<V, D::Error> {
    let value: f32 = number(input)?;
    require(value > 0.0, value, || format!("must be above zero, not {value}"))
}

pub fn fraction<'de, D: Deserializer<'de>, V: From<f32>>(input: D) -> Result<V, D::Error> {
    let value: f32 = number(input)?;
    require((0.0..=1.0).contains(&value), value, || format!("must be from 0 to 1, not {value}"))
}

pub fn pair<'de, D: Deserializer<'de>, V: From<Vec2>>(input: D) -> Result<V, D::Error> {
    Ok(Vec2::from(Numbers::deserialize(input)?.0).into())
}

pub fn pairs<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Vec2>, D::Error> {
    Ok(Vec::<Numbers<2>>::deserialize(input)?.into_iter().map(|pair| pair.0.into()).collect())
}

pub fn point<'de, D: Deserializer<'de>, V: From<Vec3>>(input: D) -> Result<V, D::Error> {
    Ok(Vec3::from(Numbers::deserialize(input)?.0).into())
}

pub fn points<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Vec3>, D::Error> {
    Ok(Vec::<Numbers<3>>::deserialize(input)?.into_iter().map(|point| point.0.into()).collect())
}

pub fn size<'de, D: Deserializer<'de>>(input: D) -> Result<Vec3, D::Error> {
    let size: Vec3 = point(input)?;
    require(size.min_element() > 0.0, size, || format!("every side must be above zero, not {size}"))
}

pub fn some_size<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec3>, D::Error> {
    size(input).map(Some)
}

pub fn semitones<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    let value: f32 = number(input)?;
    require(value.abs() <= 36.0, value, || format!("must be from -36 to 36, not {value}"))
}

pub fn direction<'de, D: Deserializer<'de>>(input: D) -> Result<Vec3, D::Error> {
    point::<D, Vec3>(input)?.try_normalize().ok_or_else(|| Error::custom("a direction cannot be all zeros"))
}

/// One factor, or one for each axis.
pub fn scale<'de, D: Deserializer<'de>>(input: D) -> Result<Vec3, D::Error> {
    match toml::Value::deserialize(input)? {
        axes @ toml::Value::Array(_) => size(axes),
        factor => positive(factor).map(Vec3::splat),
    }
    .map_err(|error| Error::custom(error.message()))
}

/// Seconds on and seconds off.
pub fn spells<'de, D: Deserializer<'de>, V: From<Vec2>>(input: D) -> Result<V, D::Error> {
    let spells: Vec2 = pair(input)?;
    require(spells.min_element() > 0.0, spells, || format!("both times must be above zero, not {spells}"))
}

/// A velocity that a creature can be carried at.
pub fn flow<'de, D: Deserializer<'de>>(input: D) -> Result<Vec3, D::Error> {
    let flow: Vec3 = point(input)?;
    require(flow.length() <= CURRENT_SPEED, flow, || format!("is faster than the limit of {CURRENT_SPEED} m/s"))
}

pub fn hour<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    let hour: f32 = number(input)?;
    require((0.0..24.0).contains(&hour), hour, || format!("must be from 0 to below 24, not {hour}"))
}
