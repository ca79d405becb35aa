//! A design as a short code: three bits for each trait, the colours that show, and a check, in Crockford's base 32.

use std::{fmt, str::FromStr, sync::LazyLock};

use data_encoding::{Encoding, Specification};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use strum::VariantArray;

use super::{Design, Dye, Part, Trait};

/// Its digit is the format's version.
const PREFIX: &str = "CAT1";
const BITS_A_TRAIT: usize = 3;
/// Among the traits' bits. It says that the right eye has a colour of its own.
const ODD_EYES: u64 = 1 << 63;
/// Bytes of text. Anything longer is not looked into.
const LONGEST: usize = 400;

/// It reads letters of either case, and those that look like digits as the digits.
static DIGITS: LazyLock<Encoding> = LazyLock::new(|| {
    let mut digits = Specification::new();
    digits.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    digits.translate.from.push_str("ILO");
    digits.translate.to.push_str("110");
    digits.encoding().expect("there are 32 symbols")
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CodeError {
    NotACode,
    Damaged,
    TooNew,
}

impl fmt::Display for CodeError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotACode => write!(out, "this is not a cat's code, which begins with {PREFIX}"),
            Self::Damaged => write!(out, "this cat's code is cut short, or has a wrong letter"),
            Self::TooNew => write!(out, "this cat's code is from a newer version of the game"),
        }
    }
}

fn check_of(bytes: &[u8]) -> [u8; 2] {
    (crc32fast::hash(bytes) as u16).to_be_bytes()
}

impl Design {
    fn coded_parts(self, has_odd_eyes: bool) -> impl Iterator<Item = Part> {
        Part::VARIANTS
            .iter()
            .copied()
            .filter(move |part| self.shows(*part) && (*part != Part::RightEye || has_odd_eyes))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, CodeError> {
        let checked = bytes.split_last_chunk().filter(|(body, check)| check_of(body) == **check);
        let (traits, colours) = checked.and_then(|(body, _)| body.split_first_chunk()).ok_or(CodeError::Damaged)?;
        let (traits, mut design) = (u64::from_le_bytes(*traits), Self::default());
        for of in Trait::VARIANTS.iter().copied() {
            design[of] = (traits >> (of as usize * BITS_A_TRAIT)) as u8 % (1 << BITS_A_TRAIT);
            if usize::from(design[of]) >= of.options().len() {
                return Err(CodeError::TooNew);
            }
        }
        let parts: Vec<_> = design.coded_parts(traits & ODD_EYES != 0).collect();
        if colours.len() != parts.len() * 2 {
            return Err(CodeError::Damaged);
        }
        for (part, bits) in parts.into_iter().zip(colours.as_chunks().0) {
            design[part] = Dye::from_bits(u16::from_be_bytes(*bits));
            if part == Part::LeftEye {
                design[Part::RightEye] = design[part];
            }
        }
        Ok(design)
    }
}

impl fmt::Display for Design {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let has_odd_eyes = self[Part::LeftEye] != self[Part::RightEye];
        let traits = Trait::VARIANTS.iter().map(|of| u64::from(self[*of]) << (*of as usize * BITS_A_TRAIT));
        let mut bytes = (traits.sum::<u64>() | (ODD_EYES * u64::from(has_odd_eyes))).to_le_bytes().to_vec();
        bytes.extend(self.coded_parts(has_odd_eyes).flat_map(|part| self[part].to_bits().to_be_bytes()));
        bytes.extend(check_of(&bytes));
        write!(out, "{PREFIX}-{}", DIGITS.encode(&bytes))
    }
}

/// Letter case, dashes, quotes and white space do not matter.
impl FromStr for Design {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        if text.len() > LONGEST {
            return Err(CodeError::NotACode);
        }
        let code = text.replace(|letter: char| !letter.is_alphanumeric(), "").to_uppercase();
        match code.strip_prefix(PREFIX) {
            Some(digits) => Self::from_bytes(&DIGITS.decode(digits.as_bytes()).or(Err(CodeError::Damaged))?),
            None if code.strip_prefix("CAT").is_some_and(|rest| rest.starts_with(char::is_numeric)) => {
                Err(CodeError::TooNew)
            }
            None => Err(CodeError::NotACode),
        }
    }
}

impl Serialize for Design {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Design {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{noise, wardrobe::WARDROBE};

    fn cats() -> impl Iterator<Item = Design> {
        let by_chance = (0..500).map(|cat| {
            let mut rolls = (0..).map(|roll| noise::hash(glam::ivec3(cat, roll, 0)));
            Design::random(|count| (rolls.next().unwrap() * count as f32) as usize % count)
        });
        WARDROBE.breeds.iter().map(|breed| breed.design().tidied()).chain(by_chance)
    }

    #[test]
    fn a_code_is_short_and_gives_its_cat_back_however_it_has_been_passed_on() {
        for cat in cats() {
            let code = cat.to_string();
            let (start, end) = code.split_at(14);
            assert!(code.len() <= 50, "{code}");
            for text in [
                &code,
                &code.to_lowercase(),
                &format!("\u{feff} “{code}”\r\n"),
                &format!("{start}\r\n{}", end.replace('0', "O")),
            ] {
                assert_eq!(text.parse(), Ok(cat), "{text}");
            }
        }
    }

    #[test]
    fn a_code_with_any_letter_wrong_or_missing_is_refused() {
        for code in cats().take(20).map(|cat| cat.to_string()) {
            for index in PREFIX.len() + 1..code.len() {
                let wrong = format!(
                    "{}{}{}",
                    &code[..index],
                    if &code[index..=index] == "7" { 'K' } else { '7' },
                    &code[index + 1..]
                );
                assert_eq!([wrong.parse::<Design>(), code[..index].parse()], [Err(CodeError::Damaged); 2], "{wrong}");
            }
        }
    }

    #[test]
    fn other_text_and_newer_codes_each_have_their_own_fault() {
        let mut newer = Design::default();
        newer[Trait::Legs] = 7;
        let faults = ["", "catnip", "кот", &"CAT1".repeat(200), "CAT2-ABCD", &newer.to_string()]
            .map(|it| it.parse::<Design>().unwrap_err());
        use CodeError::*;
        assert_eq!(faults, [NotACode, NotACode, NotACode, NotACode, TooNew, TooNew]);
    }

    /// Players keep codes, and saves hold them.
    #[test]
    fn a_released_code_is_still_the_same_cat() {
        let cat: Design = "CAT1-S4V4R64J800406AG1M3HXER66MQ70BG1".parse().unwrap();
        let options: Vec<_> = Trait::VARIANTS.iter().map(|of| cat.option(*of).id.as_str()).collect();
        assert_eq!(
            options.join(" "),
            "long sturdy square almond tufted long shaggy muzzle none shirt none toes toes toes none classic none first none none trill"
        );
        assert_eq!(cat[Part::Fur], Dye::from(crate::Colour::hex(0xa9835a)));
        assert!(Trait::VARIANTS.iter().all(|of| of.options().len() <= 1 << BITS_A_TRAIT));
    }

    #[test]
    fn no_two_breeds_and_no_two_named_cats_have_the_same_shape() {
        let breeds: Vec<_> = WARDROBE.breeds.iter().map(|it| it.design()).collect();
        let named: Vec<_> = crate::named_cats::all().values().map(|it| it.look().design()).collect();
        for cats in [breeds, named] {
            let body =
                |cat: &Design| Trait::VARIANTS[..Trait::Chin as usize].iter().map(|of| cat[*of]).collect::<Vec<_>>();
            assert_eq!(cats.iter().map(body).collect::<std::collections::BTreeSet<_>>().len(), cats.len());
        }
    }
}
