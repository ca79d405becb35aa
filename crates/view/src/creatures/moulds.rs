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
use level::{
    grafts::Graft,
    wardrobe::{Garment, Look},
};

use super::{Creature, coats::Dressable};
use crate::{
    Preset,
    materials::{AmbienceBinding, Fur, FurLook, Lit},
    meshes::{Builder, to_mesh},
};

/// The body that the wardrobe is made for.
pub(super) const DRESSED: &str = "cat";

/// Which body a creature has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Figure {
    /// One of `content/bodies/`.
    Named(&'static str),
    Grafted(Graft),
}

impl From<&'static str> for Figure {
    fn from(name: &'static str) -> Self {
        Self::Named(name)
    }
}

impl From<&sim::Guise> for Figure {
    fn from(guise: &sim::Guise) -> Self {
        guise.graft.map_or(Self::Named(guise.body), Self::Grafted)
    }
}

#[derive(Clone)]
struct Mould {
    body: Arc<Body>,
    /// Wide enough for any pose.
    bounds: Aabb,
    mesh: Handle<Mesh>,
    bind_poses: Handle<SkinnedMeshInverseBindposes>,
}

#[derive(Resource, Default)]
pub(super) struct Moulds(BTreeMap<(Figure, Preset), Mould>);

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
    fn mould(&mut self, figure: impl Into<Figure>) -> Mould {
        let (figure, preset) = (figure.into(), self.builder.scene.preset);
        let make = || {
            let body = match figure {
                Figure::Named(name) => Body::load(name),
                Figure::Grafted(graft) => Body::grafted(graft),
            };
            let (least, most) = body.bounds();
            let mesh = self.builder.meshes.add(skinned(Skin::new(&body, preset.quality().creature_cell)));
            let poses: Vec<_> = body.rest().into_iter().map(|at| Mat4::from_translation(-at)).collect();
            let bounds = Aabb::from_min_max(least, most);
            Mould { body: Arc::new(body), bounds, mesh, bind_poses: self.bind_poses.add(poses) }
        };
        self.moulds.0.entry((figure, preset)).or_insert_with(make).clone()
    }

    pub fn body(&mut self, figure: impl Into<Figure>) -> Arc<Body> {
        self.mould(figure).body
    }

    /// Thousands can be tried at a bench, so only those that are wanted keep their moulds.
    pub fn melt_grafts(&mut self, is_wanted: impl Fn(Graft) -> bool) {
        self.moulds.0.retain(|(figure, _), _| !matches!(figure, Figure::Grafted(graft) if !is_wanted(*graft)));
    }

    pub fn fur(&mut self, look: FurLook, outline: bool, lighting: AmbienceBinding) -> Handle<Lit<Fur>> {
        self.materials.add(Lit { base: Fur { look, outline }, extension: lighting })
    }

    /// A cat that is given no look and size of its own wears the player's.
    pub fn cast(
        &mut self,
        figure: impl Into<Figure>,
        id: &str,
        seed: i32,
        own: Option<(&Look, f32)>,
        lighting: AmbienceBinding,
        layers: RenderLayers,
    ) -> Entity {
        let figure = figure.into();
        let mould = self.mould(figure);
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
            is_tailless: false,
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
            .insert_if(Dressable::default(), || figure == DRESSED.into() && own.is_none());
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
            let bounds = (mould.bounds, NoAutoAabb);
            let parts = (Mesh3d(mesh.clone()), material, skinned, bounds, layers.clone(), ChildOf(root));
            self.builder.commands.spawn(parts).insert_if(NotShadowCaster, || outline).id()
        })
    }
}
