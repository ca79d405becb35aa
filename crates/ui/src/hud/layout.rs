//! The regions of the HUD, to which features add their cards.

use super::gauges::Holder;
use crate::theme::*;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HudParts>().add_systems(Startup, spawn);
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Region {
    /// The rows of the player's own card, which is at the top left.
    Vitals,
    TopLeft,
    TopCentre,
    TopRight,
}

/// Each with its region and its rank, sorted by rank.
#[derive(Resource, Default)]
pub(super) struct HudParts(Vec<(Region, u8, Box<dyn Fn(&mut ChildSpawnerCommands) + Send + Sync>)>);

impl HudParts {
    pub fn spawn(&self, region: Region, parent: &mut ChildSpawnerCommands) {
        self.0.iter().filter(|(its, ..)| *its == region).for_each(|(.., spawn)| spawn(parent));
    }
}

pub(crate) trait AddToHud {
    /// Parts with a lower `rank` are nearer to the top of their region.
    fn add_to_hud<B: Bundle>(
        &mut self,
        region: Region,
        rank: u8,
        part: impl Fn() -> B + Send + Sync + 'static,
    ) -> &mut Self;
}

impl AddToHud for App {
    fn add_to_hud<B: Bundle>(
        &mut self,
        region: Region,
        rank: u8,
        part: impl Fn() -> B + Send + Sync + 'static,
    ) -> &mut Self {
        let parts = &mut self.world_mut().get_resource_or_init::<HudParts>().into_inner().0;
        parts.push((region, rank, Box::new(move |parent| _ = parent.spawn(part()))));
        parts.sort_by_key(|(_, rank, _)| *rank);
        self
    }
}

fn spawn(mut commands: Commands, parts: Res<HudParts>) {
    commands.spawn(overlay(AlignItems::Start, JustifyContent::Start, 18.0)).with_children(|corner| {
        let vitals = (Holder, card(column(2.0), 8.0));
        corner.spawn(vitals).with_children(|vitals| parts.spawn(Region::Vitals, vitals));
        parts.spawn(Region::TopLeft, corner);
    });
    commands
        .spawn(overlay(AlignItems::End, JustifyContent::Start, 18.0))
        .with_children(|corner| parts.spawn(Region::TopRight, corner));
}
