//! Gives each creature of the simulation a skin and bones, and moves them.

mod animation;
mod bodies;
mod carried;
mod coats;
mod crowd;
mod distant;
mod flipbooks;
mod portrait;
mod spawner;
mod state_clips;
mod streaming;

use art::creature::Animator;
use bevy::prelude::*;
pub(crate) use crowd::CrowdCat;
use level::{Kind, cast, kinds::Species, wardrobe::Look};
pub use portrait::{Portrait, PortraitSubject, Syllable};
use sim::Id;
use spawner::CreatureSpawner;

use crate::{
    Show,
    materials::{AmbienceBinding, Fur, Lit},
    scene,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<bodies::BodyMeshes>().add_plugins(portrait::plugin);
    app.add_systems(Update, scene::forget_on_reload::<bodies::BodyMeshes>.in_set(Show::Clear));
    app.add_systems(Update, bodies::prepare.in_set(Show::Prepare));
    app.add_systems(Update, (spawn_creatures, crowd::spawn).in_set(Show::Build));
    let moves = (
        portrait::spawn_subject,
        streaming::stream_bodies,
        crowd::assign_detail,
        crowd::animate_flipbooks,
        distant::flush,
        coats::dress,
        animation::animate,
        carried::carry,
        portrait::animate_subject,
        pose_bones,
        coats::paint,
    );
    app.add_systems(Update, moves.chain().in_set(Show::Animate));
}

#[derive(Component)]
pub(crate) struct Creature {
    pub id: Id,
    pub animator: Animator,
    /// Each from 1 down to 0: the white of a hit, and the light of a laser in its eyes.
    pub flash: f32,
    pub eye_glow: f32,
    /// Beside that of its body.
    size: f32,
    seconds_beaten: f32,
    is_tailless: bool,
    bones: Vec<Entity>,
    /// Its coat and its outline.
    materials: [Handle<Lit<Fur>>; 2],
    /// Its coat and eyes, if it is a cat.
    look: Option<Look>,
}

impl Creature {
    /// The left and the right eye, in the world.
    pub fn eyes(&self, placed: &Transform) -> [Vec3; 2] {
        let eye = self.animator.body().face.eye;
        [eye, eye.with_x(-eye.x)].map(|eye| placed.transform_point(self.animator.on_head(eye)))
    }

    pub fn is_cat(&self) -> bool {
        self.look.is_some()
    }

    pub fn eye_colour(&self) -> Vec3 {
        self.look.as_ref().map_or(self.animator.body().coat.eyes, |look| look.eyes().colour).0
    }
}

/// The file of `content/bodies/` that a kind wears, if it is a creature.
pub(crate) fn body_of(kind: &Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Player(player) if player.species == Species::Mouse => "mouse",
        Kind::Player(_) | Kind::Cat(_) | Kind::Stray(_) => "cat",
        Kind::Rat(_) => "rat",
        Kind::Ninja(_) => "ninja",
        Kind::Amigo(_) => "ferret",
        Kind::Mount(mount) => mount.species.name(),
        Kind::Talker(talker) => &cast::all()[&talker.who].body,
        _ => return None,
    })
}

/// The same, for a player who may have asked to see no roaches.
fn body_in(scene: &scene::BuiltScene, kind: &Kind) -> Option<&'static str> {
    match kind {
        Kind::Talker(talker) => Some(cast::all()[&talker.who].body_for(scene.dust_bunnies.0)),
        kind => body_of(kind),
    }
}

fn spawn_creatures(mut spawner: CreatureSpawner) {
    let (level, lighting) = (spawner.builder.scene.level.clone(), AmbienceBinding::of(&spawner.builder.scene));
    for (thing, seed) in level.things.iter().zip(0..).filter(|(thing, _)| !crowd::includes(&thing.kind)) {
        if let Some(body) = body_in(&spawner.builder.scene, &thing.kind) {
            spawner.spawn(body, &thing.id, seed, None, lighting, default());
        }
    }
}

fn pose_bones(creatures: Query<(&Creature, &Visibility)>, mut transforms: Query<&mut Transform>) {
    for (creature, _) in creatures.iter().filter(|(_, visibility)| **visibility != Visibility::Hidden) {
        let bones = creature.animator.bones();
        let shed = if creature.is_tailless { creature.animator.body().tail_bones() } else { 0..0 };
        for (index, (entity, bone)) in creature.bones.iter().zip(bones).enumerate() {
            // A shed tail is drawn into its root, which leaves a stump.
            let (bone, size) = if shed.contains(&index) { (&bones[shed.start], 0.7) } else { (bone, 1.0) };
            if let Ok(mut transform) = transforms.get_mut(*entity) {
                *transform =
                    Transform { translation: bone.position, rotation: bone.rotation, scale: Vec3::splat(size) };
            }
        }
    }
}
