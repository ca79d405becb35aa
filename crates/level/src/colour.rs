use glam::Vec3;
use serde::Deserialize;

/// Linear red, green and blue. Files write it as six sRGB hex digits, such as `"fff5e3"`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub Vec3);

impl Colour {
    pub fn hex(srgb: u32) -> Self {
        let linear = |byte: u8| match f32::from(byte) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            light => libm::powf((light + 0.055) / 1.055, 2.4),
        };
        let [_, red, green, blue] = srgb.to_be_bytes();
        Self(Vec3::new(linear(red), linear(green), linear(blue)))
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(digits: String) -> Result<Self, String> {
        match u32::from_str_radix(&digits, 16) {
            Ok(srgb) if digits.len() == 6 => Ok(Self::hex(srgb)),
            _ => Err(format!("\"{digits}\" is not a colour; write six hex digits, such as \"fff5e3\"")),
        }
    }
}
