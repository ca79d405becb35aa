//! The player's health and charge, and what they have found.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, names::words};
use lucide_icons::Icon;
use sim::PLAYER;

use crate::{
    hud::{
        gauges::{Gauge, Readout, bar, bar_row, name_of_bar},
        layout::{AddToHud, Region},
    },
    text::phrase,
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::Vitals, 20, health).add_to_hud(Region::Vitals, 40, charge);
    app.add_to_hud(Region::TopRight, 70, || statistics(coils, Icon::BatteryCharging, SPARK));
    app.add_to_hud(Region::TopRight, 80, || statistics(keepsakes, Icon::Sparkles, BERRY));
}

fn health() -> impl Bundle {
    let share = |game: &Game| game.now().player().health_share;
    (
        Readout::unless_full(share),
        bar_row(Icon::Heart, words::BAR_HEALTH, Gauge::new(move |game| share(game).unwrap_or(0.0)), BERRY),
    )
}

/// A short bar for each shot.
fn charge() -> impl Bundle {
    let gauge = |shot| Gauge::new(move |game| game.now().player().charge().unwrap_or(0.0) - f32::from(shot));
    let shots = (0..PLAYER.charge.full as u8).map(move |shot: u8| bar(gauge(shot), px(15), SPARK));
    let parts = children![
        icon(Icon::Zap, 19.0, SPARK),
        (row(3.0), Children::spawn(SpawnIter(shots))),
        name_of_bar(words::BAR_LASER)
    ];
    (Readout::unless_full(|game| Some(game.now().player().charge()? / PLAYER.charge.full)), row(7.0), parts)
}

fn statistics(count: fn(&Game) -> Option<String>, symbol: Icon, colour: Color) -> impl Bundle {
    let parts = children![icon(symbol, 21.0, colour), (Readout::new(count), bold("", 18.0, INK))];
    (Readout::new(count).fleeting_unless(|_| false), card(row(7.0), 6.0), parts)
}

fn coils(game: &Game) -> Option<String> {
    let coils = game.sim().progress().coils();
    (coils > 0).then(|| phrase(words::COILS_HELD, &[&coils]))
}

fn keepsakes(game: &Game) -> Option<String> {
    let all = || game.level().keepsakes.iter();
    let (found, hidden) = (all().filter(|item| game.sim().progress().has(item)).count(), all().count());
    (hidden > 0).then(|| phrase(words::KEEPSAKES_FOUND, &[&found, &hidden]))
}
