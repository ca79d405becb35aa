//! Gives each creature of the simulation a skin and bones, and moves them.

use std::{collections::BTreeMap, sync::Arc};

use art::creature::{Animator, Body, Cue, Skin};
use bevy::{
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    light::NotShadowCaster,
    mesh::{
        VertexAttributeValues,
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
};
use level::{Kind, kinds::Species};
use sim::{Effect, Id, State, ThingState, tuning::TUNING};

use crate::{
    Crosshair, Game, Orbit, Posing, Show, Viewpoint,
    materials::{AmbienceBinding, Fur, FurLook, Lit},
    meshes::{Builder, to_mesh},
    rooms::{Rooms, visible_if},
};

/// Degrees by which the cat turns round to face the camera for its portrait.
const PORTRAIT_TURN: f32 = 205.0;
/// Nearer than this the player would fill the screen, and is not drawn.
const TOO_CLOSE: f32 = 0.5;
const FURTHEST: f32 = 45.0;
/// The seconds for which a beaten creature lies there, and then shrinks away.
const LIES_FOR: f32 = 2.2;
const SHRINKS_FOR: f32 = 0.2;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn_creatures.in_set(Show::Build));
    app.add_systems(Update, (animate, pose_bones, paint_fur).chain().in_set(Show::Animate));
}

#[derive(Component)]
pub(crate) struct Creature {
    pub id: Id,
    pub animator: Animator,
    /// Each from 1 down to 0: the white of a hit, and the light of a laser in its eyes.
    pub flash: f32,
    pub eye_glow: f32,
    wetness: f32,
    seconds_beaten: f32,
    bones: Vec<Entity>,
    /// Its coat and its outline.
    materials: [Handle<Lit<Fur>>; 2],
}

impl Creature {
    /// The left and the right eye, in the world.
    pub fn eyes(&self, placed: &Transform) -> [Vec3; 2] {
        let eye = self.animator.body().face.eye;
        [eye, eye.with_x(-eye.x)].map(|eye| placed.transform_point(self.animator.on_head(eye)))
    }

    pub fn eye_colour(&self) -> Vec3 {
        self.animator.body().coat.eyes.0
    }
}

#[derive(Clone)]
struct Mould {
    body: Arc<Body>,
    mesh: Handle<Mesh>,
    bind_poses: Handle<SkinnedMeshInverseBindposes>,
}

fn body_of(kind: &Kind) -> Option<&'static str> {
    match kind {
        Kind::Player(player) if player.species == Species::Mouse => Some("mouse"),
        Kind::Player(_) => Some("cat"),
        Kind::Rat(_) => Some("rat"),
        _ => None,
    }
}

fn spawn_creatures(
    mut builder: Builder,
    mut materials: ResMut<Assets<Lit<Fur>>>,
    mut bind_poses: ResMut<Assets<SkinnedMeshInverseBindposes>>,
    mut moulds: Local<BTreeMap<(&'static str, crate::Preset), Mould>>,
) {
    let (level, preset, extension) =
        (builder.scene.level.clone(), builder.scene.preset, AmbienceBinding::of(&builder.scene));
    for (thing, seed) in level.things.iter().zip(0..) {
        let Some(name) = body_of(&thing.kind) else { continue };
        let mould = moulds.entry((name, preset)).or_insert_with(|| {
            let body = Body::load(name);
            let Skin { mesh, joints, weights } = Skin::new(&body, preset.quality().creature_cell);
            let mesh = to_mesh(mesh)
                .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(joints))
                .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights);
            let poses: Vec<_> = body.rest().into_iter().map(|at| Mat4::from_translation(-at)).collect();
            Mould { body: Arc::new(body), mesh: builder.meshes.add(mesh), bind_poses: bind_poses.add(poses) }
        });
        let animator = Animator::new(mould.body.clone(), seed);
        let root = builder.group(Transform::from_translation(thing.at));
        let bones: Vec<_> = animator
            .bones()
            .iter()
            .map(|_| builder.commands.spawn((Transform::IDENTITY, ChildOf(root))).id())
            .collect();
        let materials = [false, true].map(|outline| {
            let material = materials.add(Lit { base: Fur { look: FurLook::default(), outline }, extension });
            let skinned = SkinnedMesh { inverse_bindposes: mould.bind_poses.clone(), joints: bones.clone() };
            // Wide enough for any pose.
            let bounds = (Aabb::from_min_max(vec3(-0.7, -0.4, -0.8), vec3(0.7, 1.3, 0.7)), NoAutoAabb);
            let parts = (Mesh3d(mould.mesh.clone()), MeshMaterial3d(material.clone()), skinned, bounds, ChildOf(root));
            builder.commands.spawn(parts).insert_if(NotShadowCaster, || outline);
            material
        });
        let id = thing.id.as_str().into();
        let creature =
            Creature { id, animator, bones, materials, flash: 0.0, eye_glow: 0.0, wetness: 0.0, seconds_beaten: 0.0 };
        builder.commands.entity(root).insert(creature);
    }
}

/// The clip of `content/animations.toml` for each state.
fn clip(thing: &ThingState) -> &'static str {
    match thing.state {
        State::Walk | State::Run | State::Patrol => "moving",
        State::Crouch => "crouch",
        State::Jump => "jump",
        State::DoubleJump | State::Backflip => "tuck",
        State::Fall => "fall",
        State::Scramble => "scramble",
        State::Swim => "swim",
        State::Sit => "sit",
        State::Knead => "knead",
        State::Roll => "roll",
        State::Nap => "nap",
        State::Struck => "struck",
        State::Dazed => "dazed",
        State::Dead => "dead",
        State::Worship => "worship",
        State::Chase => "chase",
        State::Search => "search",
        State::Bite => "bite",
        State::Throw => "throw",
        State::Stunned => "stunned",
        _ => "idle",
    }
}

fn animate(
    time: Res<Time>,
    game: Res<Game>,
    rooms: Res<Rooms>,
    (orbit, viewpoint, crosshair, posing): (Res<Orbit>, Res<Viewpoint>, Res<Crosshair>, Res<Posing>),
    mut creatures: Query<(&mut Creature, &mut Transform, &mut Visibility)>,
) {
    let (seconds, player) = (time.delta_secs(), game.player());
    for (mut creature, mut transform, mut visibility) in &mut creatures {
        let Some(thing) = game.shown(creature.id.as_str()) else { continue };
        let is_player = creature.id.is_player();
        creature.seconds_beaten =
            if thing.state == State::Dead && !is_player { creature.seconds_beaten + seconds } else { 0.0 };
        let size = (1.0 - (creature.seconds_beaten - LIES_FOR) / SHRINKS_FOR).clamp(0.0, 1.0);
        let distance = viewpoint.eye.distance(thing.middle);
        let in_view = size > 0.0 && distance < FURTHEST && rooms.shows(thing.middle);
        visibility.set_if_neq(visible_if(in_view && distance > TOO_CLOSE));
        if !in_view {
            continue;
        }

        let portrait = if is_player { orbit.posing() } else { 0.0 };
        let look_at = match thing.state {
            State::Nap | State::Struck | State::Dead | State::Roll | State::Backflip | State::DoubleJump => None,
            State::Chase | State::Bite | State::Throw => Some(player.middle),
            _ if portrait > 0.5 => Some(viewpoint.eye),
            _ => (is_player && (orbit.aiming || crosshair.on_target)).then_some(crosshair.point),
        };
        let cue = Cue {
            at: thing.at,
            facing: thing.facing + PORTRAIT_TURN * level::noise::smoothstep(0.25, 0.9, portrait),
            velocity: thing.velocity.unwrap_or_default(),
            clip: if is_player && posing.0 { "sit" } else { clip(&thing) },
            on_ground: !is_player || thing.footing.is_some(),
            carried: thing.carried,
            content: matches!(thing.state, State::Sit | State::Knead) || posing.0,
            look_at,
        };
        creature.animator.update(seconds, &cue, |from, range| Some(game.sim().ray(from, Vec3::NEG_Y, range)?.point.y));
        *transform = Transform { translation: cue.at, rotation: level::turned(cue.facing), scale: Vec3::splat(size) };

        let wet = thing.seconds_of(Effect::Wet);
        creature.wetness = wet.map_or(0.0, |left| (left / TUNING.shockwave.wet_seconds * 3.0).min(1.0));
        creature.flash = (creature.flash - seconds * 7.0).max(0.0);
        creature.eye_glow = (creature.eye_glow - seconds * 4.0).max(0.0);
    }
}

fn pose_bones(creatures: Query<(&Creature, &Visibility)>, mut transforms: Query<&mut Transform>) {
    for (creature, _) in creatures.iter().filter(|(_, visibility)| **visibility != Visibility::Hidden) {
        for (entity, bone) in creature.bones.iter().zip(creature.animator.bones()) {
            if let Ok(mut transform) = transforms.get_mut(*entity) {
                *transform = Transform::from_translation(bone.position).with_rotation(bone.rotation);
            }
        }
    }
}

fn paint_fur(creatures: Query<&Creature>, mut materials: ResMut<Assets<Lit<Fur>>>) {
    for creature in &creatures {
        let mut look = FurLook::new(creature.animator.body(), creature.animator.expression());
        (look.flash, look.eye_glow, look.wetness) =
            (creature.flash.min(0.8), creature.eye_glow.min(1.0), creature.wetness);
        for handle in &creature.materials {
            if let Some(mut material) = materials.get_mut(handle).filter(|material| material.base.look != look) {
                material.base.look = look;
            }
        }
    }
}
