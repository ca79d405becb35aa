//! The images of a glTF file, and how they are sampled.

use std::{error::Error, io::Cursor};

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use gltf::json::{
    texture::{MagFilter, MinFilter, Sampler, WrappingMode},
    validation::Checked::{self, Valid},
};
use image::{DynamicImage, ImageDecoder, ImageReader};
use serde::Deserialize;

use super::document::{Document, entry, extension};
use crate::limits::{self, Budget};

#[derive(Debug, Clone)]
pub struct Texture {
    pub width: u32,
    pub height: u32,
    pub srgba: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sampling {
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Whether it blends between pixels from near by, and from afar.
    pub is_smooth: [bool; 2],
    /// Whether it blends between mipmaps. `None` if it uses none.
    pub mipmaps: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

impl Sampling {
    fn of(sampler: &Sampler) -> Self {
        let wrap = |mode: Checked<WrappingMode>| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let (from_afar, mipmaps) = match sampler.min_filter {
            Some(Valid(MinFilter::Nearest)) => (false, None),
            Some(Valid(MinFilter::Linear)) => (true, None),
            Some(Valid(MinFilter::NearestMipmapNearest)) => (false, Some(false)),
            Some(Valid(MinFilter::LinearMipmapNearest)) => (true, Some(false)),
            Some(Valid(MinFilter::NearestMipmapLinear)) => (false, Some(true)),
            _ => (true, Some(true)),
        };
        let from_near_by = sampler.mag_filter != Some(Valid(MagFilter::Nearest));
        Self { wrap: [sampler.wrap_s, sampler.wrap_t].map(wrap), is_smooth: [from_near_by, from_afar], mipmaps }
    }
}

/// The index of a texture's image, if it has one that can be read, and its sampler.
pub(super) fn source_of(document: &Document, index: usize) -> Result<Option<(usize, Sampling)>, String> {
    #[derive(Deserialize)]
    struct Other {
        source: usize,
    }
    let (texture, usual) = (entry(&document.root.textures, index, "texture")?, Sampler::default());
    let all = texture.extensions.as_ref().map(|it| &it.others);
    let other: Option<Other> = extension(all, "EXT_texture_webp")?.or(extension(all, "KHR_texture_basisu")?);
    // The library marks a missing source so.
    let own = Some(texture.source.value()).filter(|source| *source != u32::MAX as usize);
    let sampler = texture.sampler.map_or(Ok(&usual), |it| entry(&document.root.samplers, it.value(), "sampler"))?;
    Ok(other.map(|it| it.source).or(own).map(|image| (image, Sampling::of(sampler))))
}

pub(super) fn read(document: &Document, index: usize, budget: &mut Budget) -> Result<Texture, String> {
    let image = entry(&document.root.images, index, "image")?;
    let file = image.uri.as_deref().filter(|uri| !uri.starts_with("data:")).or(image.name.as_deref());
    let name = file.map_or_else(|| format!("number {index}"), |file| format!("`{file:.60}`"));
    let bytes = match (&image.uri, image.buffer_view) {
        (Some(uri), _) => document.fetch(uri),
        (None, Some(view)) => Ok(document.view(view.value())?.to_vec()),
        (None, None) => Err("has no data".into()),
    };
    let texture = bytes.and_then(|bytes| Texture::decode(&bytes, &mut budget.pixels));
    texture.map_err(|cause| format!("needs texture {name}, which {cause}"))
}

impl Texture {
    /// From PNG, JPEG, WebP or KTX2. Its size is checked first, and is taken from `pixels_left`.
    pub fn decode(bytes: &[u8], pixels_left: &mut usize) -> Result<Self, String> {
        let unreadable = |cause: &dyn Error| format!("cannot be read ({cause}); save it as PNG or JPEG");
        let mut admit = |(width, height): (u32, u32)| {
            if !(1..=limits::TEXTURE_PIXELS_A_SIDE).contains(&width.max(height)) || width.min(height) == 0 {
                return Err(format!("is beyond the limit of {} pixels a side", limits::TEXTURE_PIXELS_A_SIDE));
            }
            let left = pixels_left.checked_sub(width as usize * height as usize);
            *pixels_left = left.ok_or("takes the level past the limit of pixels in all of its textures")?;
            Ok((width, height))
        };
        let ((width, height), srgba) = if bytes.starts_with(b"RIFF") {
            let mut webp = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(|cause| unreadable(&cause))?;
            let (size, has_alpha) = (admit(webp.dimensions())?, webp.has_alpha());
            let mut pixels = vec![0; webp.output_buffer_size().unwrap_or_default()];
            webp.read_image(&mut pixels).map_err(|cause| unreadable(&cause))?;
            let opaque =
                |rgb: &[[u8; 3]]| rgb.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
            (size, if has_alpha { pixels } else { opaque(pixels.as_chunks().0) })
        } else if bytes.starts_with(b"\xabKTX") {
            let damaged = |_| "is no Basis Universal texture that can be read; save it as PNG or JPEG".to_owned();
            let ktx = Transcoder::new(bytes).map_err(damaged)?;
            let size = admit(ktx.image_level_info(0).map(|level| (level.width, level.height)).map_err(damaged)?)?;
            // The library would set aside as much memory as the first level says that it unpacks to.
            let stated =
                bytes.get(96..).and_then(|rest| rest.first_chunk()).map_or(0, |length| u64::from_le_bytes(*length));
            if stated > u64::from(size.0 + 3) * u64::from(size.1 + 3) * 8 {
                return Err("is damaged".into());
            }
            (size, ktx.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(damaged)?)
        } else {
            let reader =
                ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|cause| unreadable(&cause))?;
            let decoder = reader.into_decoder().map_err(|cause| unreadable(&cause))?;
            let size = admit(decoder.dimensions())?;
            (size, DynamicImage::from_decoder(decoder).map_err(|cause| unreadable(&cause))?.into_rgba8().into_raw())
        };
        let is_whole = srgba.len() == 4 * width as usize * height as usize;
        is_whole.then_some(Self { width, height, srgba }).ok_or_else(|| "is damaged".into())
    }

    /// The next mipmap, down to one pixel.
    pub fn halved(&self) -> Option<Self> {
        let (width, height, pixels) =
            ((self.width / 2).max(1), (self.height / 2).max(1), self.srgba.as_chunks::<4>().0);
        let blend = |at: u32| {
            let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
                let (x, y) =
                    ((at % width * 2 + right).min(self.width - 1), (at / width * 2 + down).min(self.height - 1));
                pixels[(y * self.width + x) as usize].map(f32::from)
            });
            // Squares are near enough to light, and a clear pixel must not darken the edge of a leaf.
            let weights = four.map(|pixel| pixel[3] + 1.0);
            let light =
                |channel: usize| four.iter().zip(weights).map(|(it, weight)| it[channel].powi(2) * weight).sum::<f32>();
            let total: f32 = weights.iter().sum();
            let [red, green, blue] = [0, 1, 2].map(|channel| (light(channel) / total).sqrt());
            [red, green, blue, total / 4.0 - 1.0].map(|value| value.round() as u8)
        };
        (pixels.len() > 1).then(|| Self { width, height, srgba: (0..width * height).flat_map(blend).collect() })
    }
}
