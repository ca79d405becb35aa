//! Gives each creature of the simulation a skin and bones, and moves them.

mod acting;
mod clips;
mod coats;
mod distant;
mod flipbooks;
mod guised;
mod moulds;
mod mouthful;
mod portrait;
mod throng;

use art::creature::Animator;
use bevy::prelude::*;
use level::{Kind, cast, kinds::Species, wardrobe::Look};
use moulds::Moulder;
pub use portrait::{Portrait, Sitter, Syllable};
use sim::Id;
pub(crate) use throng::Extra;

use crate::{
    Show,
    materials::{AmbienceBinding, Fur, Lit},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<moulds::Moulds>().add_plugins(portrait::plugin);
    app.add_systems(Update, (spawn_creatures, throng::gather, guised::prepare).in_set(Show::Build));
    let moves = (
        portrait::seat,
        guised::come_and_go,
        throng::cast_the_nearest,
        throng::turn_pages,
        distant::flush,
        coats::dress,
        acting::act,
        mouthful::carry,
        portrait::sit,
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

fn spawn_creatures(mut moulder: Moulder) {
    let (level, lighting) = (moulder.builder.scene.level.clone(), AmbienceBinding::of(&moulder.builder.scene));
    for (thing, seed) in level.things.iter().zip(0..).filter(|(thing, _)| !throng::includes(&thing.kind)) {
        let body = match &thing.kind {
            Kind::Talker(talker) => Some(cast::all()[&talker.who].body_for(moulder.builder.scene.squeamish.0)),
            kind => body_of(kind),
        };
        if let Some(body) = body {
            moulder.cast(body, &thing.id, seed, None, lighting, default());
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
