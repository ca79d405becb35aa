//! Gives each piece of the town an entity and its solids.

use std::collections::BTreeMap;

use bevy_ecs::{entity_disabling::Disabled, prelude::*, system::SystemParam};
use glam::Vec3;
use level::town::{Piece, Workshop};

use super::{power::Grid, state::Town};
use crate::{
    engine::{Collider, CurrentLevel, HitSphere, Physics, Place, Spawner, ThingKind, ThingSnapshot, ThingState},
    mechanics::{Pokable, Usable, Verb},
    player::{Activity, Climbables, Player},
};

/// A piece's entity, with its number.
#[derive(Component)]
pub(crate) struct Built(pub u32);

/// The player can use or zap it, so it is awake while the town is. Any other piece is only ever in traces.
#[derive(Component)]
pub(super) struct Interactive;

#[derive(Resource, Default)]
pub(crate) struct Layout {
    standing: BTreeMap<u32, (Entity, Vec<Collider>)>,
    numbers: BTreeMap<Entity, u32>,
    /// It goes up with each change.
    pub edition: u32,
    have_climbs_changed: bool,
}

impl Layout {
    /// That of the piece that owns a solid.
    pub fn number_of(&self, owner: Entity) -> Option<u32> {
        self.numbers.get(&owner).copied()
    }
}

#[derive(SystemParam)]
pub(crate) struct Builder<'w, 's> {
    pub town: ResMut<'w, Town>,
    pub layout: ResMut<'w, Layout>,
    pub physics: ResMut<'w, Physics>,
    level: Res<'w, CurrentLevel>,
    spawner: Spawner<'w, 's>,
}

impl Builder<'_, '_> {
    /// Puts a piece up, takes it down or replaces it. One that stays keeps its charge and its crop.
    pub fn set(&mut self, number: u32, piece: Option<Piece>) {
        if let Some((entity, colliders)) = self.layout.standing.remove(&number) {
            colliders.into_iter().for_each(|collider| self.physics.remove(collider));
            self.layout.numbers.remove(&entity);
            self.spawner.remove(&Town::piece_id(number));
        }
        let old = self.town.pieces.remove(&number);
        self.layout.have_climbs_changed |= old.is_some_and(|old| !old.kind.prop().climbs.is_empty());
        self.layout.edition += 1;
        if let Some(piece) = piece {
            self.raise(number, &piece);
            self.layout.standing[&number].1.iter().for_each(|collider| self.physics.set_solid(*collider, true));
            self.town.pieces.insert(number, piece);
        } else {
            self.town.charges.remove(&number);
            self.town.plantings.remove(&number);
        }
    }

    fn raise(&mut self, number: u32, piece: &Piece) {
        let (kind, volume, level) = (piece.kind, piece.volume(), &self.level.0);
        let verb = match kind.workshop {
            Some(Workshop::Market) => Some(Verb::Trade),
            Some(Workshop::Museum) => Some(Verb::Visit),
            Some(_) => Some(Verb::Make),
            None if kind.car_count() > 0 => Some(Verb::GetOn),
            None => kind.plot.then_some(Verb::Sow),
        };
        let place = Place { at: piece.at, facing: piece.facing };
        let mut entity = self.spawner.add(Town::piece_id(number), ThingKind::PIECE, place, ThingState::WHOLE);
        entity
            .insert((Built(number), HitSphere { lift: volume.size.y / 2.0, radius: volume.size.min_element() / 2.0 }));
        verb.into_iter().for_each(|verb| _ = entity.insert(Usable::within(verb, volume)));
        entity.insert_if(Pokable, || kind.stores > 0);
        if verb.is_some() || kind.stores > 0 {
            entity.insert(Interactive)
        } else {
            entity.insert(Disabled)
        };

        let (owner, models) = (entity.id(), level.terrain.iter().flat_map(|terrain| piece.models(terrain)));
        let solids = models.flat_map(|(prop, transform)| prop.solids(transform, Vec3::ONE));
        let colliders = solids.filter_map(|solid| self.physics.add_solid(level, solid, Some(owner))).collect();
        self.layout.standing.insert(number, (owner, colliders));
        self.layout.numbers.insert(owner, number);
        self.layout.have_climbs_changed |= !kind.prop().climbs.is_empty();
    }
}

pub(super) fn raise_all(mut builder: Builder) {
    builder.town.pieces.clone().iter().for_each(|(number, piece)| builder.raise(*number, piece));
    builder.layout.edition += 1;
}

pub(super) fn list_climbs(
    town: Res<Town>,
    mut layout: ResMut<Layout>,
    mut climbables: ResMut<Climbables>,
    mut activity: Single<&mut Activity, With<Player>>,
) {
    if !std::mem::take(&mut layout.have_climbs_changed) {
        return;
    }
    let upright = town.pieces.values().filter(|piece| piece.to.is_none());
    climbables.set_built(upright.flat_map(|it| it.kind.prop().climbs.iter().map(|climb| (climb, it.transform()))));
    if matches!(**activity, Activity::Climbing(_)) {
        **activity = Activity::Free;
    }
}

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
struct PieceStatus {
    piece: &'static str,
}

pub(super) fn describe(Built(number): &Built, thing: &mut ThingSnapshot, world: &World) {
    let town = world.resource::<Town>();
    let Some(kind) = town.pieces.get(number).map(|piece| piece.kind.0) else { return };
    thing.add_traced(PieceStatus { piece: &kind.name });
    if kind.is_electric() {
        let is_on = world.resource::<Grid>().status.working.contains(number);
        thing.state = if is_on { ThingState::ON } else { ThingState::OFF };
    }
}
