//! The den's five comforts are pieces, and each has a flag by which the rest of the valley knows of it.

use bevy_ecs::prelude::*;
use glam::Vec3Swizzles;
use level::town::{self, Piece, PieceKind};

use super::{layout::Builder, state::Town};
use crate::{
    engine::CurrentLevel,
    features::valley::{Places, Valley},
    player::Progress,
};

impl Valley<'_, '_> {
    /// Sets or clears the flag of a kind of piece, by whether any stands.
    pub(super) fn follow_upgrade(&mut self, kind: PieceKind, town: &Town) {
        let Some(upgrade) = &kind.upgrade else { return };
        if town.pieces.values().any(|piece| piece.kind == kind) {
            self.upgrade_den(&upgrade.flag);
        } else {
            self.progress.flags.remove(&upgrade.flag);
        }
    }
}

/// A comfort that was bought in the den, or before there were pieces, goes in its usual place.
pub(super) fn follow_flags(
    (progress, places, level): (Res<Progress>, Res<Places>, Res<CurrentLevel>),
    mut builder: Builder,
    mut flags_seen: Local<usize>,
) {
    let (Some(home), Some(terrain)) = (&places.home, &level.terrain) else { return };
    if std::mem::replace(&mut *flags_seen, progress.flags.len()) == progress.flags.len() {
        return;
    }
    for (kind, upgrade) in town::piece_types().values().filter_map(|it| Some((PieceKind(it), it.upgrade.as_ref()?))) {
        if progress.has(&upgrade.flag) && builder.town.pieces.values().all(|piece| piece.kind != kind) {
            let (number, at) = (builder.town.fresh_number(), terrain.ground(home.at.xz() + upgrade.usual_place));
            builder.set(number, Some(Piece::new(kind, at, upgrade.usual_facing)));
        }
    }
}
