//! Trees, rocks and furniture, and the turning of sails and gears.

use bevy::prelude::*;

use crate::{Game, Show, meshes::Builder, rooms::Fixture};

/// The seconds in which machinery loses most of its speed, once its power has gone.
const RUN_DOWN: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place_props.in_set(Show::Build)).add_systems(Update, spin.in_set(Show::Animate));
}

#[derive(Component)]
struct Spin {
    /// Radians a second about its own axes.
    rate: Vec3,
    until: Option<String>,
}

impl Spin {
    fn has_stopped(&self, game: &Game) -> bool {
        self.until.as_ref().is_some_and(|item| game.sim().progress().items.contains(item))
    }
}

fn place_props(mut builder: Builder, game: Res<Game>) {
    let level = builder.scene.level.clone();
    builder.prepare(level.props.iter().map(|placed| placed.prop.as_str()));
    for placed in &level.props {
        let transform =
            Transform { translation: placed.at, rotation: level::turned(placed.facing), scale: placed.scale };
        let prop = builder.prop(&placed.prop, transform);
        let spin = Spin {
            rate: level::props::all()[&placed.prop].spin.map(f32::to_radians),
            until: placed.spins_until.clone(),
        };
        let turns = spin.rate != Vec3::ZERO && !spin.has_stopped(&game);
        builder.commands.entity(prop).insert(Fixture(placed.at)).insert_if(spin, || turns);
    }
}

fn spin(time: Res<Time>, game: Res<Game>, mut props: Query<(&mut Spin, &mut Transform)>) {
    for (mut spin, mut transform) in &mut props {
        if spin.has_stopped(&game) {
            spin.rate *= (-time.delta_secs() / RUN_DOWN).exp();
        }
        transform.rotation = (transform.rotation * Quat::from_scaled_axis(spin.rate * time.delta_secs())).normalize();
    }
}
