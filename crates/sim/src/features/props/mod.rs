//! What placed props do: their flames burn and their water wets, and those that come and go are solid only while there.

use bevy_ecs::prelude::*;
use level::{Placement, Volume, turned};

use crate::{
    engine::{Collider, CurrentLevel, Gate, Mover, OrderedQuery, Phase, Physics, Place, Registry, Setup, ThingState},
    mechanics::{Field, FieldAction},
    player::{Legs, Player, PropPresence},
};

pub(super) fn register(game: &mut Registry) {
    game.setup(Setup::Things, spawn)
        .setup(Setup::Indexes, come_and_go)
        .systems(Phase::MachinesMove, come_and_go)
        .systems(Phase::PlayerDecides, make_way);
}

/// A field or the solids of a prop that is not always there, by its index among the level's.
#[derive(Component)]
struct Passing {
    prop: usize,
    colliders: Vec<Collider>,
}

fn spawn(mut commands: Commands, level: Res<CurrentLevel>, mut physics: ResMut<Physics>) {
    for (prop, placed) in level.props.iter().enumerate() {
        for (volume, effect) in placed.prop.fields() {
            let field = Field { volume: in_the_world(*volume, placed), action: FieldAction::Gives(*effect) };
            let passing = Passing { prop, colliders: Vec::new() };
            commands.spawn((field, ThingState::ON)).insert_if(passing, || !placed.is_always_there());
        }
        if !placed.is_always_there()
            && let Some(bounds) = Volume::around(placed.prop.hulls().iter().flatten().copied())
        {
            let mut entity = commands.spawn((Gate(in_the_world(bounds, placed)), ThingState::ON));
            let colliders = placed.solids().filter_map(|solid| physics.add_solid(&level.0, solid, Some(entity.id())));
            let colliders = colliders.collect();
            entity.insert(Passing { prop, colliders });
        }
    }
}

fn in_the_world(volume: Volume, placed: &Placement) -> Volume {
    let centre = placed.transform().transform_point3(volume.centre);
    Volume { centre, size: volume.size * placed.scale, rotation: turned(placed.facing) }
}

fn come_and_go(
    (level, presence): (Res<CurrentLevel>, PropPresence),
    mut props: OrderedQuery<(&Passing, &mut ThingState)>,
    mut physics: ResMut<Physics>,
) {
    for (passing, mut state) in &mut props {
        let is_there = presence.has(&level.props[passing.prop]);
        if state.set_if_neq(if is_there { ThingState::ON } else { ThingState::BROKEN }) {
            passing.colliders.iter().for_each(|collider| physics.set_solid(*collider, is_there));
        }
    }
}

/// A prop may have come where the player stands.
fn make_way(
    physics: Res<Physics>,
    props: OrderedQuery<&Passing, Changed<ThingState>>,
    player: Single<(&mut Place, &Legs), With<Player>>,
) {
    let (mut place, legs) = player.into_inner();
    if props.iter().any(|passing| !passing.colliders.is_empty()) {
        place.at = Mover::new(&physics, legs.shape(), place.at).make_room(place.at);
    }
}
