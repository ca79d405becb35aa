//! The buttons, alone and in sets.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// What the player can hold down, by its name in scripts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Run,
    Crouch,
    Jump,
    Swat,
    Laser,
    Flashlight,
    Interact,
    Zoom,
    Meow,
    Block,
    Dodge,
    Scream,
}

/// A set of buttons, which files write as a list of names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Button>", into = "Vec<Button>")]
pub struct Buttons(u16);

impl Buttons {
    pub fn has(self, button: Button) -> bool {
        self.0 & Self::from(button).0 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    #[must_use]
    pub fn with(self, others: impl Into<Self>) -> Self {
        Self(self.0 | others.into().0)
    }

    #[must_use]
    pub fn without(self, others: impl Into<Self>) -> Self {
        Self(self.0 & !others.into().0)
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self(1 << button as u16)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::default(), Self::with)
    }
}

impl From<Vec<Button>> for Buttons {
    fn from(list: Vec<Button>) -> Self {
        list.into_iter().collect()
    }
}

impl From<Buttons> for Vec<Button> {
    fn from(set: Buttons) -> Self {
        Button::VARIANTS.iter().copied().filter(|button| set.has(*button)).collect()
    }
}
