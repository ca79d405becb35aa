//! Hands presses to ticks. A frame may run no tick or several, and no press may be lost or doubled.

use sim::{Button, Buttons};
use strum::VariantArray;

#[derive(Debug, Default)]
pub struct Latch {
    /// Presses that no tick has seen yet, oldest first.
    waiting: Vec<Button>,
    /// What the last tick was told was down.
    told: Buttons,
}

impl Latch {
    pub fn press(&mut self, button: Button) {
        self.waiting.push(button);
    }

    /// The buttons for one tick, given those that are physically down now.
    pub fn take(&mut self, down: Buttons) -> Buttons {
        let mut tell = Buttons::default();
        for &button in Button::VARIANTS {
            let is_down = match self.waiting.iter().position(|waiting| *waiting == button) {
                // A press is a change from up to down, so a tick must see the button up first.
                Some(_) if self.told.has(button) => false,
                Some(index) => self.waiting.remove(index) == button,
                None => down.has(button) && self.told.has(button),
            };
            tell = if is_down { tell.with(button) } else { tell };
        }
        self.told = tell;
        tell
    }
}
