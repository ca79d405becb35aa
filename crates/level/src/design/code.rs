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
