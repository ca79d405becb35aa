//! Meshes each body once, and casts creatures from it.

use std::{collections::BTreeMap, sync::Arc};

use art::creature::{Animator, Body, Skin};
use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{NoAutoAabb, RenderLayers},
    },
    ecs::system::SystemParam,
    light::NotShadowCaster,
    mesh::{
        VertexAttributeValues,
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
};
use level::wardrobe::{Garment, Look};

use super::{Creature, coats::Dressable};
use crate::{
    Preset,
    materials::{AmbienceBinding, Fur, FurLook, Lit},
    meshes::{Builder, to_mesh},
};

/// The body that the wardrobe is made for.
pub(super) const DRESSED: &str = "cat";

#[derive(Clone)]
struct Mould {
    body: Arc<Body>,
    mesh: Handle<Mesh>,
    bind_poses: Handle<SkinnedMeshInverseBindposes>,
}

#[derive(Resource, Default)]
pub(super) struct Moulds(BTreeMap<(&'static str, Preset), Mould>);

#[derive(SystemParam)]
pub(super) struct Moulder<'w, 's> {
    pub builder: Builder<'w, 's>,
    materials: ResMut<'w, Assets<Lit<Fur>>>,
    bind_poses: ResMut<'w, Assets<SkinnedMeshInverseBindposes>>,
    moulds: ResMut<'w, Moulds>,
}

fn skinned(Skin { mesh, joints, weights }: Skin) -> Mesh {
    to_mesh(mesh)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(joints))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights)
}

impl Moulder<'_, '_> {
    fn mould(&mut self, name: &'static str) -> Mould {
        let preset = self.builder.scene.preset;
        let make = || {
            let body = Body::load(name);
            let mesh = self.builder.meshes.add(skinned(Skin::new(&body, preset.quality().creature_cell)));
            let poses: Vec<_> = body.rest().into_iter().map(|at| Mat4::from_translation(-at)).collect();
            Mould { body: Arc::new(body), mesh, bind_poses: self.bind_poses.add(poses) }
        };
        self.moulds.0.entry((name, preset)).or_insert_with(make).clone()
    }

    pub fn body(&mut self, name: &'static str) -> Arc<Body> {
        self.mould(name).body
    }

    pub fn fur(&mut self, look: FurLook, outline: bool, lighting: AmbienceBinding) -> Handle<Lit<Fur>> {
        self.materials.add(Lit { base: Fur { look, outline }, extension: lighting })
    }

    /// A cat that is given no look and size of its own wears the player's.
    pub fn cast(
        &mut self,
        body: &'static str,
        id: &str,
        seed: i32,
        own: Option<(&Look, f32)>,
        lighting: AmbienceBinding,
        layers: RenderLayers,
    ) -> Entity {
        let mould = self.mould(body);
        let root = self.builder.group(Transform::IDENTITY);
        let animator = Animator::new(mould.body.clone(), seed);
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
            size: own.map_or(1.0, |(_, size)| size),
            look: own.map(|(look, _)| look.clone()),
        };
        self.attach(root, &creature, &layers, &mould, &mould.mesh);
        for garment in own.into_iter().flat_map(|(look, _)| look.garments()) {
            self.put_on(root, &creature, &layers, garment);
        }
        self.builder
            .commands
            .entity(root)
            .insert((creature, layers))
            .insert_if(Dressable::default(), || body == DRESSED && own.is_none());
        root
    }

    /// Returns the garment and its outline.
    pub fn put_on(&mut self, root: Entity, cat: &Creature, layers: &RenderLayers, garment: &Garment) -> [Entity; 2] {
        let mould = self.mould(DRESSED);
        let mesh = self.builder.meshes.add(skinned(Skin::worn(&mould.body, &garment.id, garment.on)));
        self.attach(root, cat, layers, &mould, &mesh)
    }

    fn attach(
        &mut self,
        root: Entity,
        creature: &Creature,
        layers: &RenderLayers,
        mould: &Mould,
        mesh: &Handle<Mesh>,
    ) -> [Entity; 2] {
        [false, true].map(|outline| {
            let material = MeshMaterial3d(creature.materials[usize::from(outline)].clone());
            let skinned = SkinnedMesh { inverse_bindposes: mould.bind_poses.clone(), joints: creature.bones.clone() };
            // Wide enough for any pose.
            let bounds = (Aabb::from_min_max(vec3(-0.8, -0.5, -0.8), vec3(0.8, 1.3, 0.8)), NoAutoAabb);
            let parts = (Mesh3d(mesh.clone()), material, skinned, bounds, layers.clone(), ChildOf(root));
            self.builder.commands.spawn(parts).insert_if(NotShadowCaster, || outline).id()
        })
    }
}
