//! Small cards of icons and words, which are there only while they have something to say.

use bevy::prelude::*;
use game::{Game, Screen};
use lucide_icons::Icon;

use super::{gauges::News, in_control};
use crate::{ShowUi, theme::*};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, refresh.in_set(ShowUi));
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum CardPart {
    Symbol(char, Color),
    Words(String),
    /// Words that may take several lines.
    Paragraph(String),
}

/// Gives what a card says, if anything.
type Contents = fn(&Game) -> Option<Vec<CardPart>>;

#[derive(Component)]
struct InfoCard {
    contents: Contents,
    /// What it was last built from.
    shown: Vec<CardPart>,
    news: News<Vec<CardPart>>,
}

/// Has an [`info_card`] show only for a moment after it changes, or while this holds. It shows in talks too.
#[derive(Component)]
pub(crate) struct Fleeting(pub fn(&Game) -> bool);

pub(crate) fn info_card(contents: Contents) -> impl Bundle {
    (InfoCard { contents, shown: Vec::new(), news: default() }, card(Node { display: Display::None, ..row(6.0) }, 6.0))
}

pub(crate) fn symbol(icon: Icon, colour: Color) -> CardPart {
    CardPart::Symbol(icon.unicode(), colour)
}

/// Builds a card again when what it says has changed, and hides one that says nothing.
fn refresh(
    mut commands: Commands,
    (time, game, screen): (Res<Time>, Res<Game>, Res<State<Screen>>),
    mut cards: Query<(Entity, &mut InfoCard, &mut Node, Option<&Fleeting>)>,
) {
    for (entity, mut card, mut node, fleeting) in &mut cards {
        let is_wanted = in_control(**screen, &game) || **screen == Screen::Talking && fleeting.is_some();
        let parts = (card.contents)(&game).unwrap_or_default();
        let matters =
            fleeting.is_none_or(|stays| card.news.is_fresh(parts.clone(), time.delta_secs()) || stays.0(&game));
        show(&mut node, !parts.is_empty() && (is_wanted && matters || **screen == Screen::Paused));
        if parts != card.shown {
            card.shown.clone_from(&parts);
            commands.entity(entity).despawn_children().with_children(|card| {
                for part in parts {
                    match part {
                        CardPart::Symbol(glyph, colour) => {
                            card.spawn((glyph_of(glyph, 21.0, colour), TextLayout::no_wrap()))
                        }
                        CardPart::Words(words) => card.spawn((bold(words, 18.0, INK), TextLayout::no_wrap())),
                        CardPart::Paragraph(words) => card.spawn(paragraph(words, 16.0, 250.0)),
                    };
                }
            });
        }
    }
}
