//! The names of sounds, bursts, clips and texts, as constants that `build.rs` makes from `content/`.
//!
//! Code asks for `sounds::MEOW` or `words::BACK`, so a misspelt name does not compile. A field of a content file that
//! has one of these types is checked as the file is read.

use std::collections::BTreeMap;

use level::{
    content::{self, Reloadable},
    spelling,
};
use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny},
};

include!(concat!(env!("OUT_DIR"), "/names.rs"));

type Names = BTreeMap<String, IgnoredAny>;

macro_rules! id {
    ($(#[$doc:meta])* $id:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $id(&'static str);

        impl $id {
            /// As `content/` spells it.
            pub fn name(self) -> &'static str {
                self.0
            }
        }
    };
    // One that content and the simulation may name too.
    ($(#[$doc:meta])* $id:ident, $noun:literal, $read:expr) => {
        id!($(#[$doc])* $id);

        impl $id {
            fn defined() -> &'static Names {
                static NAMES: Reloadable<Names> = Reloadable::new($read);
                &NAMES
            }

            /// For a name that is known only as the game runs. One that is not defined is logged, once.
            pub fn named(name: &str) -> Option<Self> {
                content::look_up(Self::defined(), $noun, name).map(|(name, _)| Self(name))
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let (name, defined) = (String::deserialize(input)?, Self::defined());
                let unknown = || Error::custom(spelling::unknown($noun, &name, defined.keys().map(String::as_str)));
                defined.get_key_value(&name).map(|(name, _)| Self(name)).ok_or_else(unknown)
            }
        }
    };
}

id! {
    /// One of the [`sounds`].
    SoundId, "sound", || content::parse_folder("sounds")
}
id! {
    /// One of the [`bursts`] of particles.
    BurstId, "burst", || content::parse("bursts.toml")
}
id! {
    /// One of the animation [`clips`].
    ClipId, "clip", || content::parse_folder("clips")
}
id! {
    /// One of the [`words`] of the menus and the HUD.
    WordId
}
id! {
    /// One of the [`formats`] in which numbers and labels are put together.
    FormatId
}
id! {
    /// One of the program's [`notices`] to the player.
    NoticeId
}

#[cfg(test)]
mod tests {
    use serde::de::{IntoDeserializer, value};

    use super::*;

    #[test]
    fn the_constants_are_exactly_the_keys_of_the_content() {
        #[derive(Deserialize)]
        struct Text {
            words: Names,
            formats: Names,
            notices: Names,
        }
        let text: Text = content::parse("text.toml");
        for (constants, defined) in [
            (sounds::NAMES, SoundId::defined()),
            (bursts::NAMES, BurstId::defined()),
            (clips::NAMES, ClipId::defined()),
            (words::NAMES, &text.words),
            (formats::NAMES, &text.formats),
            (notices::NAMES, &text.notices),
        ] {
            assert_eq!(constants, defined.keys().map(String::as_str).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_misspelt_name_is_a_fault_in_a_file_and_is_skipped_in_play() {
        let read = |name: &str| -> Result<_, value::Error> { SoundId::deserialize(name.into_deserializer()) };
        assert_eq!((read("meow"), SoundId::named("meow")), (Ok(sounds::MEOW), Some(sounds::MEOW)));
        assert!(read("meoww").is_err_and(|fault| fault.to_string().contains("`meow`")));
        assert_eq!(SoundId::named("meoww"), None);
    }
}
