//! Bars and texts that keep themselves up to date, each from a function of the game.

use super::in_control;
use crate::{ShowUi, text::word, theme::*};
use bevy::prelude::*;
use game::{Game, Screen, names::WordId};
use lucide_icons::Icon;

pub(crate) const BAR_WIDTH: f32 = 177.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (fill_gauges, write_readouts, hide_empty_holders).chain().in_set(ShowUi));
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
pub(crate) struct Readout {
    words: Box<dyn Fn(&Game) -> Option<String> + Send + Sync>,
    /// While this does not hold, it shows only for a moment after its words change.
    stays: Box<dyn Fn(&Game) -> bool + Send + Sync>,
    news: News<Option<String>>,
}

impl Readout {
    pub fn new(words: impl Fn(&Game) -> Option<String> + Send + Sync + 'static) -> Self {
        Self { words: Box::new(words), stays: Box::new(|_| true), news: default() }
    }

    pub fn shown_if(is_shown: fn(&Game) -> bool) -> Self {
        Self::new(move |game| is_shown(game).then(String::new))
    }

    /// For a bar, which goes away soon after its share has come back to 1.
    pub fn unless_full(share: fn(&Game) -> Option<f32>) -> Self {
        let is_short = move |game: &Game| share(game).is_some_and(|share| share < 0.995);
        Self::new(move |game| share(game).map(|_| is_short(game).to_string())).fleeting_unless(is_short)
    }

    pub fn fleeting_unless(self, stays: impl Fn(&Game) -> bool + Send + Sync + 'static) -> Self {
        Self { stays: Box::new(stays), ..self }
    }
}

/// Keeps track of whether a value has changed lately.
#[derive(Default)]
pub(crate) struct News<T> {
    last: Option<T>,
    seconds_left: f32,
}

impl<T: PartialEq> News<T> {
    /// `passed` is the seconds for which the player could have seen it since this was last asked.
    pub fn is_fresh(&mut self, value: T, passed: f32) -> bool {
        const FRESH_FOR: f32 = 4.0;
        let has_changed = self.last.as_ref().is_some_and(|last| *last != value);
        (self.last, self.seconds_left) =
            (Some(value), if has_changed { FRESH_FOR } else { self.seconds_left - passed });
        self.seconds_left > 0.0
    }
}

/// A card that is there only while one of its children is.
#[derive(Component)]
pub(super) struct Holder;

/// `gauge` goes on the filled part.
pub(crate) fn bar(gauge: impl Bundle, width: Val, colour: Color) -> impl Bundle {
    let track = Node { width, height: px(14), ..default() };
    (pill(track, OAT), children![(gauge, pill(Node { height: percent(100), ..default() }, colour))])
}

/// An icon, a bar and its name in a row, as on the player's card.
pub(crate) fn bar_row(symbol: Icon, name: WordId, gauge: Gauge, colour: Color) -> impl Bundle {
    let parts =
        children![icon(symbol, 19.0, colour.darker(0.08)), bar(gauge, px(BAR_WIDTH), colour), name_of_bar(name)];
    (row(7.0), parts)
}

/// It is there for a new player, and behind the pause menu.
pub(crate) fn name_of_bar(name: WordId) -> impl Bundle {
    const NEW_FOR: u64 = 20 * 60 * level::TICK_RATE as u64;
    let words = Readout::new(move |_| Some(word(name).into()));
    (words.fleeting_unless(|game| game.sim().ticks_played() < NEW_FOR), bold("", 15.0, INK), TextLayout::no_wrap())
}

pub(crate) fn fill_bar(node: Mut<Node>, share: f32) {
    node.map_unchanged(|node| &mut node.width).set_if_neq(percent((share.clamp(0.0, 1.0) * 100.0).round()));
}

fn fill_gauges(game: Res<Game>, mut gauges: Query<(&Gauge, &mut Node)>) {
    gauges.iter_mut().for_each(|(Gauge(share), node)| fill_bar(node, share(&game)));
}

/// The pause menu has them all behind it.
fn write_readouts(
    (time, game, screen): (Res<Time>, Res<Game>, Res<State<Screen>>),
    mut readouts: Query<(&mut Readout, &mut Node, Option<&mut Text>)>,
) {
    let (is_playing, is_paused) = (in_control(**screen, &game), **screen == Screen::Paused);
    for (mut readout, mut node, text) in &mut readouts {
        let words = (readout.words)(&game);
        let is_fresh = readout.news.is_fresh(words.clone(), time.delta_secs());
        let words = words.filter(|_| is_paused || is_playing && (is_fresh || (readout.stays)(&game)));
        show(&mut node, words.is_some());
        if let (Some(mut text), Some(words)) = (text, words) {
            write(&mut text, &words);
        }
    }
}

fn hide_empty_holders(mut holders: Query<(&mut Node, &Children), With<Holder>>, held: Query<&Node, Without<Holder>>) {
    for (mut node, children) in &mut holders {
        show(&mut node, held.iter_many(children).any(|child| child.display != Display::None));
    }
}
