//! Trees, rocks and furniture. Each has entities only while it can be seen, and only for the detail that its distance earns.

use art::Detail;
use bevy::prelude::*;
use level::Placement;

use crate::{Game, Holiday, Show, Viewpoint, meshes::Builder, rooms::Rooms};

/// The seconds in which machinery gains or loses most of its speed.
const RUN_DOWN: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_props.in_set(Show::Build));
    app.add_systems(Update, (stream_props, spin).chain().in_set(Show::Animate));
}

/// One for each of the level's props, in their order.
#[derive(Resource)]
struct Sites(Vec<Site>);

struct Site {
    reaches: Vec<(Detail, f32)>,
    /// Radians a second about its own axes at full speed, and the share of that speed that it has.
    spin: Vec3,
    speed: f32,
    rotation: Quat,
    shown: Option<(Detail, Entity)>,
}

fn is_taken(item: &Option<String>, game: &Game) -> bool {
    item.as_ref().is_some_and(|item| game.sim().progress().items.contains(item))
}

/// 1 while the prop is driven, and 0 while it is not.
fn power(placed: &Placement, game: &Game) -> f32 {
    let is_on = |id: &String| game.now().get(id).is_some_and(|it| it.state.is_on());
    f32::from(placed.spins_with.iter().all(is_on) && !is_taken(&placed.spins_until, game))
}

fn list_props(mut builder: Builder, game: Res<Game>) {
    let props = &game.level().props;
    builder.prepare(props.iter().map(|placed| placed.prop.as_str()));
    let site = |placed: &Placement| Site {
        reaches: builder.reaches(&placed.prop, placed.scale.max_element()),
        spin: level::props::all()[&placed.prop].spin.map(f32::to_radians),
        speed: power(placed, &game),
        rotation: level::turned(placed.facing),
        shown: None,
    };
    let sites = Sites(props.iter().map(site).collect());
    builder.commands.insert_resource(sites);
}

fn stream_props(
    mut builder: Builder,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    rooms: Res<Rooms>,
    holiday: Res<Holiday>,
    mut sites: ResMut<Sites>,
) {
    let level = builder.scene.level.clone();
    for (site, placed) in sites.0.iter_mut().zip(&level.props) {
        let distance = placed.at.distance(viewpoint.eye);
        let earned = site.reaches.iter().find(|(_, reach)| distance < *reach).map(|(detail, _)| *detail);
        let in_season = holiday.0 || !placed.festive;
        let wanted = earned.filter(|_| in_season && rooms.shows(placed.at) && !is_taken(&placed.clears_with, &game));
        if wanted == site.shown.map(|(detail, _)| detail) {
            continue;
        }
        site.shown.into_iter().for_each(|(_, old)| builder.commands.entity(old).despawn());
        site.shown = wanted.map(|detail| {
            let group =
                builder.group(Transform { translation: placed.at, rotation: site.rotation, scale: placed.scale });
            builder.dress(group, &placed.prop, detail);
            (detail, group)
        });
    }
}

fn spin(time: Res<Time>, game: Res<Game>, mut sites: ResMut<Sites>, mut transforms: Query<&mut Transform>) {
    for (site, placed) in sites.0.iter_mut().zip(&game.level().props).filter(|(site, _)| site.spin != Vec3::ZERO) {
        site.speed.smooth_nudge(&power(placed, &game), 1.0 / RUN_DOWN, time.delta_secs());
        site.rotation =
            (site.rotation * Quat::from_scaled_axis(site.spin * site.speed * time.delta_secs())).normalize();
        if let Some(mut transform) = site.shown.and_then(|(_, group)| transforms.get_mut(group).ok()) {
            transform.rotation = site.rotation;
        }
    }
}
