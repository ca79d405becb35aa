//! Gives each creature of the simulation a skin and bones, and moves them.

mod animation;
mod bodies;
mod carried;
mod coats;
mod crowd;
mod distant;
mod feelings;
mod flipbooks;
mod portrait;
mod spawner;
mod state_clips;
mod streaming;
mod thumbnails;

use art::creature::Animator;
use bevy::prelude::*;
pub(crate) use crowd::CrowdCat;
pub use crowd::crowd_look;
use game::{
    Game,
    names::{SoundId, sounds},
};
use level::{
    Kind,
    design::{Design, Part, Trait},
    kinds::{Cat, Species, Talker},
    wardrobe::Look,
};
pub use portrait::{Portrait, PortraitSubject, Syllable};
use sim::Id;
use spawner::CreatureSpawner;
pub(crate) use thumbnails::Exposure;
pub use thumbnails::{Framing, Thumbnail, Thumbnails};

use crate::{
    Show,
    materials::{Fur, Lit},
    scene,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<bodies::BodyMeshes>().add_plugins((portrait::plugin, thumbnails::plugin));
    app.add_systems(Update, scene::forget_on_reload::<bodies::BodyMeshes>.in_set(Show::Clear));
    app.add_systems(Update, bodies::prepare.in_set(Show::Prepare));
    app.add_systems(Update, (spawn_creatures, crowd::spawn).in_set(Show::Build));
    let moves = (
        portrait::spawn_subject,
        streaming::stream_bodies,
        thumbnails::draw,
        crowd::follow_town,
        crowd::assign_detail,
        crowd::animate_flipbooks,
        distant::flush,
        coats::dress,
        animation::animate,
        carried::carry,
        portrait::animate_subject,
        pose_bones,
        coats::paint,
        coats::show_silhouette,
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
    /// One for each of its passes.
    materials: Vec<Handle<Lit<Fur>>>,
    /// If it is a cat.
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

    /// Those of the left and the right eye, as bright as light can be.
    pub fn eye_colours(&self) -> [Vec3; 2] {
        let colour = |eye: Part| {
            self.look.as_ref().map_or(self.animator.body().coat.eyes, |look| look.design()[eye].colour()).0 + 0.002
        };
        [Part::LeftEye, Part::RightEye].map(colour).map(|colour| colour / colour.max_element())
    }

    /// Takes on a look that differs from its own only in paint. False if that look needs other meshes.
    fn repaint(&mut self, look: &Look) -> bool {
        let meshes = |look: &Look| (look.design().shape(), look.hat.clone(), look.accessory.clone());
        let own = self.look.as_mut().filter(|own| *own == look || meshes(own) == meshes(look));
        own.map(|own| own.clone_from(look)).is_some()
    }
}

pub fn voice_of(design: &Design) -> SoundId {
    design.option(Trait::Voice).sound.as_deref().and_then(SoundId::named).unwrap_or(sounds::MEOW)
}

/// The file of `content/bodies/` that a kind wears, if it is a creature that is not of the cast.
fn body_of(kind: &Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Player(player) if player.species == Species::Mouse => "mouse",
        Kind::Player(_) | Kind::Cat(_) | Kind::Stray(_) => "cat",
        Kind::Rat(_) => "rat",
        Kind::Ninja(_) => "ninja",
        Kind::Amigo(_) => "ferret",
        Kind::Mount(mount) => mount.species.name(),

        _ => return None,
    })
}

/// The body and the look of a creature that is no part of a crowd. The player may have asked to see no roaches.
fn costume_of<'a>(kind: &Kind, scene: &scene::BuiltScene, game: &'a Game) -> Option<(&'static str, Option<&'a Look>)> {
    match kind {
        Kind::Talker(Talker { who, .. }) | Kind::Cat(Cat { who: Some(who), .. }) => {
            let character = scene.level.character(who);
            Some((character.body_for(scene.dust_bunnies.0), character.look.as_ref()))
        }
        Kind::Player(player) if player.species == Species::Cat => Some(("cat", Some(&game.sim().progress().look))),
        kind => body_of(kind).filter(|_| !crowd::includes(kind)).map(|body| (body, None)),
    }
}

fn spawn_creatures(mut spawner: CreatureSpawner, game: Res<Game>) {
    let (level, lighting) = (spawner.builder.scene.level.clone(), spawner.builder.scene.lighting);
    for (thing, seed) in level.things.iter().zip(0..) {
        if let Some((body, look)) = costume_of(&thing.kind, &spawner.builder.scene, &game) {
            spawner.spawn(bodies::Figure::of(body, look), &thing.id, seed, look.zip(Some(1.0)), lighting, default());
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
