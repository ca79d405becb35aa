//! The player's name, health and charge, and what they have found.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game,
    names::{formats, words},
};
use level::props::ItemSort;
use lucide_icons::Icon;
use sim::PLAYER;

use crate::{
    hud::{
        gauges::{Gauge, Readout, bar, bar_row, has_status},
        layout::{AddToHud, Region},
    },
    text::{formatted, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::Vitals, 10, || (Readout::new(name), bold("", 19.0, INK), TextLayout::no_wrap()));
    app.add_to_hud(Region::Vitals, 20, health).add_to_hud(Region::Vitals, 40, charge);
    app.add_to_hud(Region::TopRight, 70, || statistics(coils, Icon::BatteryCharging, SPARK));
    app.add_to_hud(Region::TopRight, 80, || statistics(keepsakes, Icon::Sparkles, BERRY));
}

fn name(game: &Game) -> Option<String> {
    let is_the_cat = game.now().player().charge().is_some();
    has_status(game).then(|| if is_the_cat { game.sim().progress().cat_name() } else { word(words::PIP) }.to_owned())
}

fn health() -> impl Bundle {
    let gauge = Gauge::new(|game| game.now().player().health.unwrap_or(0.0) / PLAYER.cat.health);
    bar_row(Icon::Heart, BERRY, gauge, BERRY)
}

/// A short bar for each shot.
fn charge() -> impl Bundle {
    let gauge = |shot| Gauge::new(move |game| game.now().player().charge().unwrap_or(0.0) - f32::from(shot));
    let shots = (0..PLAYER.charge.full as u8).map(move |shot: u8| bar(gauge(shot), px(15), SPARK));
    let parts = children![icon(Icon::Zap, 19.0, SPARK), (row(3.0), Children::spawn(SpawnIter(shots)))];
    (Readout::shown_if(|game| game.now().player().charge().is_some()), row(7.0), parts)
}

fn statistics(count: fn(&Game) -> Option<String>, symbol: Icon, colour: Color) -> impl Bundle {
    let parts = children![icon(symbol, 21.0, colour), (Readout::new(count), bold("", 18.0, INK))];
    (Readout::new(count), card(row(7.0), 6.0), parts)
}

fn coils(game: &Game) -> Option<String> {
    let coils = game.sim().progress().coils();
    (coils > 0 && has_status(game)).then(|| coils.to_string())
}

fn keepsakes(game: &Game) -> Option<String> {
    let all = || game.level().items(ItemSort::Keepsake);
    let (found, hidden) = (all().filter(|item| game.sim().progress().has(item)).count(), all().count());
    (hidden > 0 && has_status(game)).then(|| formatted(formats::OUT_OF, &[&found, &hidden]))
}
