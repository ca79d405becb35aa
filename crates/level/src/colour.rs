use glam::Vec3;
use serde::Deserialize;

/// Linear red, green and blue. Files write it as six sRGB hex digits, such as `"fff5e3"`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub Vec3);

impl Colour {
    pub fn hex(srgb: u32) -> Self {
        let [_, red, green, blue] = srgb.to_be_bytes().map(f32::from);
        Self::from_srgb(Vec3::new(red, green, blue) / 255.0)
    }

    pub fn from_srgb(srgb: Vec3) -> Self {
        Self(srgb.map(|it| if it <= 0.04045 { it / 12.92 } else { libm::powf((it + 0.055) / 1.055, 2.4) }))
    }

    pub fn to_srgb(self) -> Vec3 {
        self.0.map(|it| if it <= 0.003_130_8 { it * 12.92 } else { 1.055 * libm::powf(it, 1.0 / 2.4) - 0.055 })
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
