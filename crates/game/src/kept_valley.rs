//! Keeps the valley's level while the cat is elsewhere, so that it need not be read and sown again.

use std::sync::Arc;

use bevy::prelude::*;
use level::Level;

use crate::{ContentReloaded, Game};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<KeptValley>().add_systems(First, keep);
}

#[derive(Resource, Default)]
pub struct KeptValley(pub Option<Arc<Level>>);

fn keep(game: Res<Game>, mut reloads: MessageReader<ContentReloaded>, mut kept: ResMut<KeptValley>) {
    if reloads.read().count() > 0 {
        kept.0 = None;
    }
    if game.level().calendar.is_some() {
        kept.0 = Some(game.level().clone());
    }
}
