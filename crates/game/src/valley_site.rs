//! Keeps the valley loaded while the cat is elsewhere. It is slow to load, and loading it takes much memory for a moment.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use level::Level;
use sim::Site;

use crate::{ContentReloaded, Game};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ValleySite>().add_systems(First, keep);
}

#[derive(Resource, Default)]
pub struct ValleySite(pub Option<Site>);

fn keep(
    game: Res<Game>,
    mut reloads: MessageReader<ContentReloaded>,
    mut seen: Local<Weak<Level>>,
    mut kept: ResMut<ValleySite>,
) {
    if reloads.read().count() > 0 {
        kept.0 = None;
    }
    let level = Arc::downgrade(game.level());
    if !std::mem::replace(&mut *seen, level).ptr_eq(&seen) && game.level().calendar.is_some() {
        kept.0 = Some(game.sim().site());
    }
}
