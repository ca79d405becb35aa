//! A cat by chance. Most have a coat that a real cat could, and a few have been at the paints.

use strum::VariantArray;

use super::{Channel, Design, Part, Trait};
use crate::wardrobe::WARDROBE;

impl Design {
    /// `below` gives a random number that is less than its argument.
    pub fn random(mut below: impl FnMut(usize) -> usize) -> Self {
        let mut cat = WARDROBE.coats[below(WARDROBE.coats.len())].design();
        for of in Trait::VARIANTS.iter().copied() {
            // A marking that the coat has keeps its place, and only changes its kind.
            let is_marking = matches!(of, Trait::Pattern | Trait::Patches | Trait::Points);
            let varies = match of {
                _ if is_marking => cat.has(of),
                _ if Trait::WHITES.contains(&of) => cat.has_white(),
                Trait::FaceMarks | Trait::Legs | Trait::Tail => below(3) == 0,
                _ => below(4) > 0,
            };
            if varies {
                let first = usize::from(is_marking);
                cat[of] = (first + below(of.options().len() - first)) as u8;
            }
        }
        if !cat.has(Trait::Pattern) {
            cat[Part::Markings] =
                cat[Part::Fur].with(Channel::Lightness, (cat[Part::Fur].share(Channel::Lightness) + 0.5) % 1.0);
        }
        cat[Part::LeftEye] = WARDROBE.eyes[below(WARDROBE.eyes.len())].colour;
        let has_odd_eyes = below(8) == 0;
        cat[Part::RightEye] =
            if has_odd_eyes { WARDROBE.eyes[below(WARDROBE.eyes.len())].colour } else { cat[Part::LeftEye] };
        if below(5) == 0 {
            let turn = below(100) as f32 / 100.0;
            for part in [Part::Fur, Part::Markings, Part::Patch, Part::SecondPatch, Part::Point] {
                let [hue, saturation] = [Channel::Hue, Channel::Saturation].map(|it| cat[part].share(it));
                cat[part] =
                    cat[part].with(Channel::Hue, hue + turn).with(Channel::Saturation, saturation.clamp(0.4, 0.7));
            }
        }
        cat.tidied()
    }
}
