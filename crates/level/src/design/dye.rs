//! A colour in steps of hue, saturation and lightness, which the editor's sliders and a cat's code can both hold exactly.

use std::ops::{Index, IndexMut};

use glam::Vec3;
use serde::Deserialize;

use crate::Colour;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Hue,
    Saturation,
    Lightness,
}

impl Channel {
    pub const ALL: [Self; 3] = [Self::Hue, Self::Saturation, Self::Lightness];

    pub fn steps(self) -> u8 {
        if self == Self::Hue { 64 } else { 32 }
    }
}

/// Files write it as a [`Colour`], and get the nearest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "Colour")]
pub struct Dye([u8; 3]);

impl Dye {
    /// From 0 to 1. Hue goes round, and stops a step short.
    pub fn share(self, channel: Channel) -> f32 {
        f32::from(self[channel]) / f32::from(channel.steps() - u8::from(channel != Channel::Hue))
    }

    #[must_use]
    pub fn with(mut self, channel: Channel, share: f32) -> Self {
        let (steps, is_hue) = (f32::from(channel.steps()), channel == Channel::Hue);
        let step =
            if is_hue { (share * steps).round().rem_euclid(steps) } else { share.clamp(0.0, 1.0) * (steps - 1.0) };
        self[channel] = step.round() as u8;
        self
    }

    pub fn colour(self) -> Colour {
        let [hue, saturation, lightness] = Channel::ALL.map(|channel| self.share(channel));
        let pure = (((Vec3::new(0.0, 4.0, 2.0) + hue * 6.0) % 6.0 - 3.0).abs() - 1.0).clamp(Vec3::ZERO, Vec3::ONE);
        Colour::from_srgb((pure - 0.5) * saturation * (1.0 - (2.0 * lightness - 1.0).abs()) + lightness)
    }

    pub(super) fn to_bits(self) -> u16 {
        let [hue, saturation, lightness] = self.0.map(u16::from);
        hue << 10 | saturation << 5 | lightness
    }

    pub(super) fn from_bits(bits: u16) -> Self {
        Self([bits >> 10, bits >> 5 & 31, bits & 31].map(|step| step as u8))
    }
}

impl From<Colour> for Dye {
    fn from(colour: Colour) -> Self {
        let srgb = colour.to_srgb();
        let (lightness, chroma) =
            (srgb.max_element().midpoint(srgb.min_element()), srgb.max_element() - srgb.min_element());
        let top = srgb.max_position();
        let hue = (srgb[(top + 1) % 3] - srgb[(top + 2) % 3]) / chroma.max(f32::EPSILON) + top as f32 * 2.0;
        let saturation = chroma / (1.0 - (2.0 * lightness - 1.0).abs()).max(f32::EPSILON);
        let shares = Channel::ALL.into_iter().zip([hue / 6.0, saturation, lightness]);
        shares.fold(Self([0; 3]), |dye, (channel, share)| dye.with(channel, share))
    }
}

impl Index<Channel> for Dye {
    type Output = u8;

    fn index(&self, channel: Channel) -> &u8 {
        &self.0[channel as usize]
    }
}

impl IndexMut<Channel> for Dye {
    fn index_mut(&mut self, channel: Channel) -> &mut u8 {
        &mut self.0[channel as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_has_a_dye_that_is_close_to_it() {
        for srgb in (0..0xff_ffff).step_by(9973) {
            let (asked, got) = (Colour::hex(srgb), Dye::from(Colour::hex(srgb)).colour());
            assert!((asked.to_srgb() - got.to_srgb()).abs().max_element() < 0.075, "{srgb:06x}");
        }
        assert_ne!(Dye::from(Colour::hex(0xf99a35)), Dye::from(Colour::hex(0xf2862a)));
    }
}
