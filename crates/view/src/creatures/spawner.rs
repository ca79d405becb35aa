//! Spawns creatures.

use std::sync::Arc;

use art::creature::{Animator, Body, Skin};
use bevy::{
    camera::visibility::{NoAutoAabb, RenderLayers},
    ecs::system::SystemParam,
    light::NotShadowCaster,
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
    tasks::block_on,
};
use game::Background;
use level::{
    grafts::Graft,
    wardrobe::{Garment, Look},
};

use super::{
    Creature,
    bodies::{BodyMesh, BodyMeshes, Figure, Sculpted, skinned},
    coats::Dressable,
};
use crate::{
    materials::{AmbienceBinding, Fur, FurLook, Lit},
    meshes::SceneBuilder,
};

/// The body that the wardrobe is made for.
pub(super) const DRESSED: &str = "cat";

#[derive(SystemParam)]
pub(super) struct CreatureSpawner<'w, 's> {
    pub builder: SceneBuilder<'w, 's>,
    materials: ResMut<'w, Assets<Lit<Fur>>>,
    bind_poses: ResMut<'w, Assets<SkinnedMeshInverseBindposes>>,
    meshed: ResMut<'w, BodyMeshes>,
    background: Res<'w, Background>,
}

impl CreatureSpawner<'_, '_> {
    fn body_mesh(&mut self, figure: impl Into<Figure>) -> BodyMesh {
        let key = (figure.into(), self.builder.scene.preset);
        if !self.meshed.has(key) {
            self.meshed.keep(block_on(Sculpted::new(key)), &mut self.builder.meshes, &mut self.bind_poses);
        }
        self.meshed.get(key).clone()
    }

    /// Whether a creature can be spawned without holding up the frame. If not, its body is put in hand.
    pub fn is_ready(&mut self, figure: impl Into<Figure>) -> bool {
        let key = (figure.into(), self.builder.scene.preset);
        if let Some(sculpted) = self.meshed.work_towards(key, *self.background) {
            self.meshed.keep(sculpted, &mut self.builder.meshes, &mut self.bind_poses);
        }
        self.meshed.has(key)
    }

    pub fn body(&mut self, figure: impl Into<Figure>) -> Arc<Body> {
        self.body_mesh(figure).body
    }

    /// Thousands can be tried at a bench, so only those that are wanted keep their meshes.
    pub fn forget_grafts(&mut self, is_wanted: impl Fn(Graft) -> bool) {
        self.meshed.forget_grafts(is_wanted);
    }

    pub fn fur(&mut self, look: FurLook, outline: bool, lighting: AmbienceBinding) -> Handle<Lit<Fur>> {
        self.materials.add(Lit { base: Fur { look, outline }, extension: lighting })
    }

    /// A cat that is given no look and size of its own wears the player's.
    pub fn spawn(
        &mut self,
        figure: impl Into<Figure>,
        id: &str,
        seed: i32,
        own: Option<(&Look, f32)>,
        lighting: AmbienceBinding,
        layers: RenderLayers,
    ) -> Entity {
        let figure = figure.into();
        let body_mesh = self.body_mesh(figure);
        let root = self.builder.group(Transform::IDENTITY);
        let animator = Animator::new(body_mesh.body.clone(), seed);
        let bones = animator
            .bones()
            .iter()
            .map(|_| self.builder.commands.spawn((Transform::IDENTITY, ChildOf(root))).id())
            .collect();
        let materials = [false, true].map(|outline| self.fur(FurLook::default(), outline, lighting));
        let creature = Creature {
            id: id.into(),
            animator,
            bones,
            materials,
            flash: 0.0,
            eye_glow: 0.0,
            seconds_beaten: 0.0,
            is_tailless: false,
            size: own.map_or(1.0, |(_, size)| size),
            look: own.map(|(look, _)| look.clone()),
        };
        self.attach(root, &creature, &layers, &body_mesh, &body_mesh.mesh);
        for garment in own.into_iter().flat_map(|(look, _)| look.garments()) {
            self.put_on(root, &creature, &layers, garment);
        }
        self.builder
            .commands
            .entity(root)
            .insert((creature, layers))
            .insert_if(Dressable::default(), || figure == DRESSED.into() && own.is_none());
        root
    }

    /// Returns the garment and its outline.
    pub fn put_on(&mut self, root: Entity, cat: &Creature, layers: &RenderLayers, garment: &Garment) -> [Entity; 2] {
        let body_mesh = self.body_mesh(DRESSED);
        let mesh = self.builder.meshes.add(skinned(Skin::worn(&body_mesh.body, &garment.id, garment.on)));
        self.attach(root, cat, layers, &body_mesh, &mesh)
    }

    fn attach(
        &mut self,
        root: Entity,
        creature: &Creature,
        layers: &RenderLayers,
        body_mesh: &BodyMesh,
        mesh: &Handle<Mesh>,
    ) -> [Entity; 2] {
        [false, true].map(|outline| {
            let material = MeshMaterial3d(creature.materials[usize::from(outline)].clone());
            let skinned =
                SkinnedMesh { inverse_bindposes: body_mesh.bind_poses.clone(), joints: creature.bones.clone() };
            let bounds = (body_mesh.bounds, NoAutoAabb);
            let parts = (Mesh3d(mesh.clone()), material, skinned, bounds, layers.clone(), ChildOf(root));
            self.builder.commands.spawn(parts).insert_if(NotShadowCaster, || outline).id()
        })
    }
}
