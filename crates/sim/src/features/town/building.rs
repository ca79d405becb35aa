//! Carries out the orders to place, change and take back, and undoes them.

use bevy_ecs::prelude::*;
use level::town::Piece;

use super::{TownEvent, land::Land, layout::Builder, refusal::Refusal, site::Site, state::Town, tuning::TOWN};
use crate::{
    engine::Place,
    features::valley::Valley,
    player::{Controller, Order, Player},
};

/// What the piece of a number is to become.
struct Step {
    number: u32,
    piece: Option<Piece>,
}

/// The steps that would undo and redo, the next last. A save forgets them.
#[derive(Resource, Default)]
pub(crate) struct History {
    back: Vec<Step>,
    forward: Vec<Step>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.back.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.forward.is_empty()
    }
}

pub(super) fn obey(
    player: Single<(&Controller, &Place), With<Player>>,
    (land, history): (Res<Land>, ResMut<History>),
    mut builder: Builder,
    mut valley: Valley,
) {
    let ((input, place), level) = (*player, valley.level.0.clone());
    let (Some(order), Some(terrain), history) = (input.order(), &level.terrain, history.into_inner()) else { return };
    let site = Site {
        town: &builder.town,
        land: &land,
        layout: &builder.layout,
        physics: &builder.physics,
        terrain,
        life: &valley.life,
        progress: &valley.progress,
        player: place.at,
    };
    let again = |steps: &[Step]| steps.last().map(|step| (Some(step.number), step.piece.clone()));
    let wanted = match order {
        Order::Place(piece) => Some((None, Some(site.settle(piece, None)))),
        Order::Change { number, to } => site.town.pieces.get(number).map(|old| {
            let is_dyeing = *old == Piece { dye: old.dye.clone(), ..to.clone() };
            (Some(*number), Some(if is_dyeing { to.clone() } else { site.settle(to, Some(*number)) }))
        }),
        Order::TakeBack(number) => Some((Some(*number), None)),
        Order::Undo => again(&history.back),
        Order::Redo => again(&history.forward),
        _ => return,
    };
    let checked = wanted.ok_or(Refusal::Nothing).and_then(|it| site.check(it.0, it.1.as_ref()).map(|()| it));
    let (number, piece) = match checked {
        Ok(allowed) => allowed,
        Err(reason) => return valley.events.report(Err(reason)),
    };
    let number = number.unwrap_or_else(|| builder.town.fresh_number());
    let reverse = take(Step { number, piece }, &mut builder, &mut valley);
    match order {
        Order::Undo => {
            history.back.pop();
            history.forward.push(reverse);
        }
        Order::Redo => {
            history.forward.pop();
            history.back.push(reverse);
        }
        _ => {
            history.forward.clear();
            history.back.push(reverse);
            history.back.drain(..history.back.len().saturating_sub(TOWN.building.undo_steps));
        }
    }
}

/// Refunds the old piece in full, and pays for the new. Returns the step that would undo that.
fn take(Step { number, piece }: Step, builder: &mut Builder, valley: &mut Valley) -> Step {
    let (old, target) = (builder.town.pieces.get(&number).cloned(), Town::piece_id(number));
    old.iter().for_each(|old| valley.refund(&old.cost()));
    piece.iter().for_each(|new| valley.spend(&new.cost()));
    valley.events.extend(match (&old, &piece) {
        (_, Some(new)) => Some(TownEvent::Placed { target, piece: new.kind.name.clone(), at: new.middle() }),
        (Some(old), None) => Some(TownEvent::TookBack { target, piece: old.kind.name.clone(), at: old.middle() }),
        (None, None) => None,
    });
    let kind = piece.as_ref().or(old.as_ref()).map(|piece| piece.kind);
    builder.set(number, piece);
    kind.into_iter().for_each(|kind| valley.follow_upgrade(kind, &builder.town));
    Step { number, piece: old }
}
