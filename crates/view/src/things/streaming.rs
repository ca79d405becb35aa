//! Loose props, movers, herbs and nap spots. A valley has over a thousand, so each has a model only while it is near.

use bevy::{platform::collections::HashMap, prelude::*};
use game::Game;
use level::{Kind, KindName, Level, Thing};

use super::{AnimatedPart, PartMotion, ThingModel};
use crate::{Viewpoint, environment::is_living, meshes::SceneBuilder};

/// They are looked over again when the camera has gone this many metres.
const STEP: f32 = 2.0;
/// The metres from which a prop is seen for each of its own, and the least and the most for any.
const REACH: f32 = 45.0;
const REACHES: [f32; 2] = [24.0, 140.0];

/// Each is known by its index among the level's things.
#[derive(Resource, Default)]
pub(super) struct Streamed {
    shown: HashMap<usize, Entity>,
    looked_from: Option<Vec3>,
    /// That of the groups, when they were last looked over.
    edition: u32,
}

pub(super) fn begin(mut commands: Commands) {
    commands.insert_resource(Streamed::default());
}

fn model_of<'a>(thing: &'a Thing, level: &Level) -> Option<(&'a str, Vec3)> {
    match &thing.kind {
        Kind::Loose(loose) => Some((&loose.prop, Vec3::ONE)),
        Kind::Mover(mover) => Some((&mover.prop, mover.scale)),
        Kind::NapSpot(_) => Some(("nap_spot", Vec3::ONE)),
        Kind::Pickup(pickup) => {
            let item = level.item(&pickup.item);
            item.sort.stacks().then(|| (item.prop.as_deref().unwrap_or(&pickup.item), Vec3::ONE))
        }
        _ => None,
    }
}

pub(super) fn stream_things(
    mut builder: SceneBuilder,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    mut streamed: ResMut<Streamed>,
) {
    let groups = game.sim().groups();
    let has_changed = std::mem::replace(&mut streamed.edition, groups.edition) != groups.edition;
    if !has_changed && streamed.looked_from.is_some_and(|before| before.distance(viewpoint.eye) < STEP) {
        return;
    }
    streamed.looked_from = Some(viewpoint.eye);
    let furthest = builder.scene.quality().furthest.clamp(REACHES[0], REACHES[1]);
    let awake = game.now().things.iter();
    let moved: HashMap<_, _> = awake.filter_map(|it| Some((game.level().index_of(it.id.as_str())?, it.at))).collect();
    for (index, thing) in game.level().things.iter().enumerate() {
        let Some((prop, scale)) = model_of(thing, game.level()) else { continue };
        let distance = moved.get(&index).unwrap_or(&thing.at).distance(viewpoint.eye);
        let reach = || (game.level().prop(prop).size() * scale * REACH).max_element().clamp(REACHES[0], furthest);
        let has_a_model = streamed.shown.contains_key(&index);
        let is_near = !is_living(game.level())
            || distance < furthest + STEP && distance < reach() + STEP * f32::from(has_a_model);
        match (has_a_model, is_near && thing.group.as_ref().is_none_or(|group| groups.has(group))) {
            (true, false) => {
                streamed.shown.remove(&index).into_iter().for_each(|model| builder.commands.entity(model).despawn())
            }
            (false, true) if builder.budget.is_spent() => streamed.looked_from = None,
            (false, true) => {
                let Some(state) = game.sim().describe(&thing.id) else { continue };
                let (root, part) = (
                    builder.group(super::motion::pose(&state, 1.0)),
                    builder.fine_prop(prop, Transform::from_scale(scale)),
                );
                if state.is(KindName::Pickup) {
                    let glints = AnimatedPart { id: state.id.clone(), kind: PartMotion::Glints, progress: 0.0 };
                    builder.commands.entity(part).insert(glints);
                }
                let model = (
                    ThingModel { id: state.id.clone(), wobble: 0.0 },
                    crate::rooms::visible_if(!state.state.is_gone()),
                );
                builder.commands.entity(root).insert(model).add_child(part);
                streamed.shown.insert(index, root);
            }
            _ => {}
        }
    }
}
