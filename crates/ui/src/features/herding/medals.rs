//! How times and medals are shown. A medal has a name and a shape as well as a colour.

use bevy::prelude::*;
use game::names::formats;
use level::{Medal, TICK_RATE};
use lucide_icons::Icon;

use crate::{text::formatted, theme::*};

/// As 1:07.3, rounded up so that a time that misses a medal never reads as that medal's.
pub(crate) fn clock(ticks: u64) -> String {
    let tenths = (ticks * 10).div_ceil(TICK_RATE.into());
    formatted(formats::STOPWATCH, &[&(tenths / 600), &format!("{:02}", tenths / 10 % 60), &(tenths % 10)])
}

/// Without a medal, it is a plain tick for a field that was solved all the same.
pub(crate) fn badge(medal: Option<Medal>, size: f32) -> impl Bundle {
    let (symbol, colour) = match medal {
        Some(Medal::Gold) => (Icon::Crown, Color::srgb_u8(0xff, 0xcf, 0x33)),
        Some(Medal::Silver) => (Icon::Star, Color::srgb_u8(0xd3, 0xdb, 0xe8)),
        Some(Medal::Bronze) => (Icon::Fish, Color::srgb_u8(0xe0, 0x96, 0x5c)),
        None => (Icon::Check, CREAM),
    };
    let disc = Node {
        width: px(size),
        height: px(size),
        flex_shrink: 0.0,
        border: UiRect::all(px(1.5 + size / 30.0)),
        border_radius: BorderRadius::MAX,
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    (disc, BackgroundColor(colour), BorderColor::all(INK), children![icon(symbol, size * 0.56, INK)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_one_tick_over_a_minute_does_not_read_as_a_minute() {
        assert_eq!([0, 3600, 3601, 36_438].map(clock), ["0:00.0", "1:00.0", "1:00.1", "10:07.3"]);
    }
}
