//! What the store holds, and two lines about the piece in hand: what it is and costs, and what to do or what is wrong.

use bevy::prelude::*;
use game::{
    Game,
    names::{WordId, words},
};
use level::{
    flags,
    town::{Cost, PieceKind},
};
use lucide_icons::Icon;
use sim::town::{Refusal, owned};
use view::Blueprint;

use super::{Palette, Tool, hand::Hand};
use crate::{
    Labels,
    features::town::{costs, status},
    hud::spell_out,
    menus::{
        focus::Focus,
        pictures::{About, label},
    },
    text::{TEXT, phrase, word},
    theme::*,
};

/// On a piece's tile.
#[derive(Component)]
pub(super) struct Offered(pub PieceKind);

/// Each holds what it was last built from.
#[derive(Component, Default)]
pub(super) struct Stock(Vec<usize>);

#[derive(Component, Default)]
pub(super) struct StatusLine(Option<Status>);

#[derive(Clone, Default, PartialEq)]
struct Status {
    title: String,
    remark: String,
    cost: Cost,
    /// In place of the help.
    trouble: Option<String>,
    help: &'static str,
}

fn why_locked(kind: PieceKind, game: &Game) -> Option<String> {
    let (town, progress) = (game.sim().town(), game.sim().progress());
    let missing = kind.needs.as_deref().filter(|item| !progress.has(item)).and_then(flags::words_of);
    (!town.can_build(kind, progress)).then(|| match missing {
        _ if kind.residents > town.counted => phrase(words::AT_RESIDENTS, &[&kind.residents]),
        Some([title, _]) => phrase(words::NEEDS_ITEM, &[&title]),
        None => word(words::NEEDS_RECIPE).into(),
    })
}

fn help(palette: &Palette, hand: &Hand, is_touch: bool) -> WordId {
    match palette.tool {
        Tool::Place(kind) if kind.line.is_some() && hand.is_drawing() => words::HELP_LINE_END,
        Tool::Place(kind) if kind.line.is_some() => words::HELP_LINE_START,
        _ if is_touch && (hand.is_carrying() || matches!(palette.tool, Tool::Place(_))) => words::HELP_TAP,
        Tool::Place(_) => words::HELP_PLACE,
        _ if hand.is_carrying() => words::HELP_PLACE,
        Tool::Move if is_touch => words::HELP_TAP_TO_MOVE,
        Tool::Move => words::HELP_MOVE,
        Tool::Dye => words::HELP_DYE,
        Tool::TakeBack => words::HELP_TAKE_BACK,
    }
}

pub(super) fn refresh(
    mut commands: Commands,
    (game, labels, focus): (Res<Game>, Res<Labels>, Res<Focus>),
    (palette, hand, blueprint): (Res<Palette>, Res<Hand>, Res<Blueprint>),
    items: Query<(Option<&Offered>, Option<&About>, &Interaction)>,
    (stock, line): (Single<(Entity, &mut Stock)>, Single<(Entity, &mut StatusLine)>),
    mut last: Local<(Option<Entity>, Option<Vec3>, bool)>,
) {
    let (life, town) = (game.sim().life(), game.sim().town());
    let beds = status(&game).map_or(0, |status| status.census.beds);
    let counts =
        costs::currencies().into_iter().map(|item| owned(life, item) as usize).chain([town.residents.len(), beds]);
    let (counts, (card, mut shown)) = (counts.collect::<Vec<_>>(), stock.into_inner());
    let has_stock_changed = std::mem::replace(&mut shown.0, counts) != shown.0;
    if has_stock_changed {
        commands.entity(card).despawn_children().with_children(|card| {
            costs::currencies().into_iter().for_each(|it| _ = card.spawn(costs::stock(it, life)));
            let housed = phrase(words::CATS_AND_BEDS, &[&town.residents.len(), &beds]);
            card.spawn((row(4.0), children![icon(Icon::Cat, 19.0, WINE), label(&housed, 16.0)]));
        });
    }

    // An item of the cards is described from when it gets the focus until the cursor next moves.
    let (last_focus, last_cursor, is_browsing) = &mut *last;
    let has_moved = std::mem::replace(last_cursor, blueprint.cursor)
        .zip(blueprint.cursor)
        .is_some_and(|(a, b)| a.distance(b) > 0.05);
    *is_browsing = std::mem::replace(last_focus, focus.0) != focus.0 || *is_browsing && !has_moved;
    let browsed = focus
        .0
        .and_then(|it| items.get(it).ok())
        .filter(|it| *is_browsing || *it.2 == Interaction::Hovered && !labels.is_touch);
    let in_hand =
        blueprint.preview.as_ref().map(|(piece, _)| piece).or(blueprint.pointed_at.and_then(|it| town.pieces.get(&it)));
    let of_kind = |kind: PieceKind, cost: Cost| Status {
        title: kind.title.clone(),
        remark: kind.remark.clone(),
        cost,
        trouble: why_locked(kind, &game),
        ..default()
    };
    let mut status = match (browsed, in_hand, palette.tool) {
        (Some((Some(Offered(kind)), ..)), ..) => of_kind(*kind, kind.cost.clone()),
        (Some((_, Some(About(about)), _)), ..) => Status { title: about.clone(), ..default() },
        (_, Some(piece), Tool::Place(_)) => of_kind(piece.kind, piece.cost()),
        (_, Some(piece), _) => Status { trouble: None, ..of_kind(piece.kind, Cost::new()) },
        (_, None, Tool::Place(kind)) => of_kind(kind, kind.cost.clone()),
        (_, None, _) => Status { title: word(words::PICK_A_PIECE).into(), ..default() },
    };
    let refusal = hand.refusal.filter(|reason| browsed.is_none() && *reason != Refusal::TooShort);
    status.trouble = status.trouble.or(refusal.map(|reason| TEXT.refusals[&reason].clone()));
    status.help = word(help(&palette, &hand, labels.is_touch));

    let (card, mut shown) = line.into_inner();
    if shown.0.as_ref() == Some(&status) && !has_stock_changed && !labels.is_changed() {
        return;
    }
    commands.entity(card).despawn_children().with_children(|card| {
        let remark = (plain(&status.remark, 16.0), TextLayout::no_wrap());
        card.spawn((row(10.0), children![(bold(&status.title, 19.0, WINE), TextLayout::no_wrap()), remark]));
        card.spawn(Node { justify_content: JustifyContent::SpaceBetween, ..row(10.0) }).with_children(|second| {
            second.spawn(costs::price(&status.cost, life));
            match &status.trouble {
                Some(trouble) => {
                    _ = second.spawn((row(6.0), children![icon(Icon::Ban, 18.0, WINE), bold(trouble, 17.0, WINE)]))
                }
                None => spell_out(second.spawn(row(6.0)), status.help, &labels, 16.0),
            }
        });
    });
    shown.0 = Some(status);
}
