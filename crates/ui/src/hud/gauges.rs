//! Bars and texts that keep themselves up to date, each from a function of the game.

use super::in_control;
use crate::{ShowUi, theme::*};
use bevy::prelude::*;
use game::{Game, Screen};
use lucide_icons::Icon;
use sim::{PLAYER, herding::Round};

pub(crate) const BAR_WIDTH: f32 = 177.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (fill_gauges, write_readouts).in_set(ShowUi));
}

/// Fills a [`bar`] to a share, from 0 to 1.
#[derive(Component)]
pub(crate) struct Gauge(Box<dyn Fn(&Game) -> f32 + Send + Sync>);

impl Gauge {
    pub fn new(share: impl Fn(&Game) -> f32 + Send + Sync + 'static) -> Self {
        Self(Box::new(share))
    }
}

/// A text, or the panel round it, which is there only while there is something to say.
#[derive(Component)]
pub(crate) struct Readout(Box<dyn Fn(&Game) -> Option<String> + Send + Sync>);

impl Readout {
    pub fn new(words: fn(&Game) -> Option<String>) -> Self {
        Self(Box::new(words))
    }

    pub fn shown_if(is_shown: fn(&Game) -> bool) -> Self {
        Self(Box::new(move |game| is_shown(game).then(String::new)))
    }
}

/// Nothing in a field hurts Pip, and the finds are the cat's, so there he has no status until he is hurt.
pub(crate) fn has_status(game: &Game) -> bool {
    let player = game.now().player();
    !game.now().has::<Round>() || player.charge().is_some() || player.health != Some(PLAYER.mouse.health)
}

/// `gauge` goes on the filled part.
pub(crate) fn bar(gauge: impl Bundle, width: Val, colour: Color) -> impl Bundle {
    let track = Node { width, height: px(14), ..default() };
    (pill(track, OAT), children![(gauge, pill(Node { height: percent(100), ..default() }, colour))])
}

/// An icon and a bar in a row, as on the player's card.
pub(crate) fn bar_row(symbol: Icon, symbol_colour: Color, gauge: Gauge, colour: Color) -> impl Bundle {
    (row(7.0), children![icon(symbol, 19.0, symbol_colour), bar(gauge, px(BAR_WIDTH), colour)])
}

pub(crate) fn fill_bar(node: Mut<Node>, share: f32) {
    node.map_unchanged(|node| &mut node.width).set_if_neq(percent((share.clamp(0.0, 1.0) * 100.0).round()));
}

fn fill_gauges(game: Res<Game>, mut gauges: Query<(&Gauge, &mut Node)>) {
    gauges.iter_mut().for_each(|(Gauge(share), node)| fill_bar(node, share(&game)));
}

fn write_readouts(
    game: Res<Game>,
    screen: Res<State<Screen>>,
    mut readouts: Query<(&Readout, &mut Node, Option<&mut Text>)>,
) {
    for (Readout(words), mut node, text) in &mut readouts {
        let words = words(&game).filter(|_| in_control(**screen, &game));
        show(&mut node, words.is_some());
        if let (Some(mut text), Some(words)) = (text, words) {
            write(&mut text, &words);
        }
    }
}
