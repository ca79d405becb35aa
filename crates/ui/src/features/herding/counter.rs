//! Bottom right: a paw for each stray, lit once it is penned, with the count and the clock.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, Screen, names::formats};
use level::Medal;
use sim::herding::Round;

use super::medals;
use crate::{ShowUi, text::formatted, theme::*, touch::MakesWay};

/// More strays than the first number share the second number of paws.
const MOST_PAWS: usize = 30;
const SHARED_PAWS: usize = 20;
const PAWS_A_ROW: usize = 10;
/// The left, top, width and height of the pad and of each toe, as shares of the paw.
const PADS: [[f32; 4]; 5] = [
    [0.22, 0.48, 0.56, 0.46],
    [0.0, 0.27, 0.25, 0.3],
    [0.22, 0.02, 0.26, 0.34],
    [0.52, 0.02, 0.26, 0.34],
    [0.75, 0.27, 0.25, 0.3],
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (lay_out, light_paws, write_readouts).chain().in_set(ShowUi));
}

/// The card, and the strays and the medal that it was built for.
#[derive(Component, Default)]
struct Counter(Option<(usize, Option<Medal>)>);

/// A pad or a toe, and the count at which it is lit.
#[derive(Component)]
struct Pad(usize);

#[derive(Component)]
enum Readout {
    Count,
    Clock,
}

fn spawn(mut commands: Commands) {
    let hidden = Node { display: Display::None, ..column(5.0) };
    commands.spawn((
        overlay(AlignItems::End, JustifyContent::End, 18.0),
        children![(Counter::default(), MakesWay::to_the_top(), card(hidden, 8.0))],
    ));
}

fn paw_count(total: usize) -> usize {
    if total > MOST_PAWS { SHARED_PAWS } else { total }
}

/// A paw of one stray lights all at once. A shared one fills toe by toe, and the very last waits for the last stray.
fn lit_at(total: usize, paw: usize, pad: usize) -> usize {
    ((paw * PADS.len() + pad + 1) * total).div_ceil(paw_count(total) * PADS.len())
}

fn paw(total: usize, index: usize) -> impl Bundle {
    let size = if total > PAWS_A_ROW { 25.0 } else { 34.0 };
    let pad = move |(pad, [left, top, width, height]): (usize, [f32; 4])| {
        let [left, top, width, height] = [left, top, width, height].map(|share| px(share * size));
        let (border, border_radius) = (UiRect::all(px(1.5)), BorderRadius::MAX);
        let node = Node {
            position_type: PositionType::Absolute,
            left,
            top,
            width,
            height,
            border,
            border_radius,
            ..default()
        };
        (Pad(lit_at(total, index, pad)), node)
    };
    (
        Node { width: px(size), height: px(size), ..default() },
        Children::spawn(SpawnIter(PADS.into_iter().enumerate().map(pad))),
    )
}

/// Builds the card again when the number of strays or the medal in reach changes.
fn lay_out(
    mut commands: Commands,
    game: Res<Game>,
    screen: Res<State<Screen>>,
    card: Single<(Entity, &mut Counter, &mut Node)>,
) {
    let (entity, mut built, mut node) = card.into_inner();
    let round = game.now().part::<Round>().copied().filter(|_| matches!(**screen, Screen::Playing | Screen::Herded));
    show(&mut node, round.is_some());
    let Some(Round { total, ticks, .. }) = round else { return };
    // The best medal that can still be had.
    let medal = game.level().medals.and_then(|medals| medals.earned_by(ticks));
    if built.0.replace((total, medal)) == Some((total, medal)) {
        return;
    }
    commands.entity(entity).despawn_children().with_children(|card| {
        card.spawn(row(7.0)).with_children(|line| {
            line.spawn((
                Readout::Count,
                bold("", 20.0, INK),
                TextLayout::no_wrap(),
                Node { flex_grow: 1.0, margin: UiRect::right(px(14)), ..default() },
            ));
            if medal.is_some() {
                line.spawn(medals::badge(medal, 25.0));
            }
            line.spawn((Readout::Clock, bold("", 20.0, INK), TextLayout::no_wrap()));
        });
        for first in (0..paw_count(total)).step_by(PAWS_A_ROW) {
            let paws = (first..paw_count(total).min(first + PAWS_A_ROW)).map(move |index| paw(total, index));
            card.spawn((row(5.0), Children::spawn(SpawnIter(paws))));
        }
    });
}

fn light_paws(game: Res<Game>, mut pads: Query<(&Pad, &mut BackgroundColor, &mut BorderColor)>) {
    let penned = game.now().part::<Round>().copied().map_or(0, |round| round.penned);
    for (Pad(lit_at), mut fill, mut edge) in &mut pads {
        let (inside, line) = if penned >= *lit_at { (BERRY, INK) } else { (Color::NONE, INK.with_alpha(0.42)) };
        fill.set_if_neq(BackgroundColor(inside));
        edge.set_if_neq(BorderColor::all(line));
    }
}

fn write_readouts(game: Res<Game>, mut readouts: Query<(&Readout, &mut Text)>) {
    let Some(round) = game.now().part::<Round>().copied() else { return };
    for (readout, mut text) in &mut readouts {
        match readout {
            Readout::Count => write(&mut text, &formatted(formats::OUT_OF, &[&round.penned, &round.total])),
            Readout::Clock => write(&mut text, &medals::clock(round.ticks)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stray_lights_one_whole_paw_and_a_stampede_s_last_toe_waits_for_its_last_stray() {
        for total in 1..=MOST_PAWS {
            assert!((0..total).all(|paw| (0..PADS.len()).all(|pad| lit_at(total, paw, pad) == paw + 1)));
        }
        assert_eq!(
            [lit_at(1000, 0, 0), lit_at(1000, 0, 4), lit_at(1000, 19, 3), lit_at(1000, 19, 4)],
            [10, 50, 990, 1000]
        );
        assert_eq!(lit_at(31, SHARED_PAWS - 1, 4), 31);
    }
}
