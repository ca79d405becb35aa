//! Spawns creatures.

use std::sync::Arc;

use art::creature::{Animator, Body, Skin};
use bevy::{
    camera::visibility::{NoAutoAabb, NoFrustumCulling, RenderLayers, VisibilityRange},
    ecs::system::SystemParam,
    light::NotShadowCaster,
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
    tasks::block_on,
};
use game::Background;
use level::{grafts::Graft, wardrobe::Look};

use super::{
    Creature,
    bodies::{BodyMesh, BodyMeshes, Figure, Sculpted, skinned},
    coats::Silhouette,
};
use crate::{
    camera::mirrored_layers,
    materials::{AmbienceBinding, Fur, FurLook, Lit, Pass},
    meshes::SceneBuilder,
};

/// Only the player has the last.
const PASSES: [Pass; 3] = [Pass::Coat, Pass::Outline, Pass::Silhouette];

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

    pub fn fur(&mut self, look: FurLook, pass: Pass, lighting: AmbienceBinding) -> Handle<Lit<Fur>> {
        self.materials.add(Lit { base: Fur { look, pass }, extension: lighting })
    }

    /// A cat has a look and a size of its `own`.
    pub fn spawn(
        &mut self,
        figure: impl Into<Figure>,
        id: &str,
        seed: i32,
        own: Option<(&Look, f32)>,
        lighting: AmbienceBinding,
        layers: RenderLayers,
    ) -> Entity {
        let body_mesh = self.body_mesh(figure);
        let root = self.builder.group(Transform::IDENTITY);
        let animator = Animator::new(body_mesh.body.clone(), seed);
        let bones = animator
            .bones()
            .iter()
            .map(|_| self.builder.commands.spawn((Transform::IDENTITY, ChildOf(root))).id())
            .collect();
        let passes = &PASSES[..if id == level::Thing::PLAYER_ID { 3 } else { 2 }];
        let materials = passes.iter().map(|pass| self.fur(FurLook::default(), *pass, lighting)).collect();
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
        let garments = own.into_iter().flat_map(|(look, _)| look.garments());
        let garments: Vec<_> =
            garments.map(|it| self.builder.meshes.add(skinned(Skin::worn(&body_mesh.body, it)))).collect();
        let skeleton = SkinnedMesh { inverse_bindposes: body_mesh.bind_poses, joints: creature.bones.clone() };
        let size = body_mesh.body.scale;
        for mesh in garments.into_iter().chain([body_mesh.mesh]) {
            let shared = (Mesh3d(mesh), skeleton.clone(), body_mesh.bounds, NoAutoAabb, layers.clone(), ChildOf(root));
            self.attach(&creature.materials, shared, (lighting != AmbienceBinding::STUDIO).then_some(size));
        }
        self.builder.commands.entity(root).insert((creature, layers));
        root
    }

    /// A prop in the creatures' ink and the studio's light, with its middle at the origin and scaled to a radius.
    pub fn spawn_prop(&mut self, name: &str, radius: f32, layers: RenderLayers) -> Entity {
        let skin = Skin::of_prop(self.builder.scene.level.own.prop(name).unwrap_or(&level::props::all()["box"]));
        let (least, most) = skin.mesh.bounds();
        let middle = least.midpoint(most);
        let scale =
            radius / skin.mesh.vertices.iter().map(|vertex| vertex.position.distance(middle)).fold(0.001, f32::max);
        let root = self.builder.group(Transform::from_translation(-middle * scale).with_scale(Vec3::splat(scale)));
        let skeleton = SkinnedMesh { inverse_bindposes: self.bind_poses.add(vec![Mat4::IDENTITY]), joints: vec![root] };
        let look = FurLook::new(&Body::load("cat"), default());
        let materials = [Pass::Coat, Pass::Outline].map(|pass| self.fur(look, pass, AmbienceBinding::STUDIO));
        let mesh = Mesh3d(self.builder.meshes.add(skinned(skin)));
        self.attach(&materials, (mesh, skeleton, NoFrustumCulling, layers, ChildOf(root)), None);
        root
    }

    /// One that is in the world, and not in a studio, has a `size` there.
    fn attach(&mut self, materials: &[Handle<Lit<Fur>>], shared: impl Bundle + Clone, size: Option<f32>) {
        let quality = self.builder.scene.quality();
        let is_mirrored = size.is_some() && quality.mirrors;
        // Further off, an outline is less than a pixel wide.
        let outlined =
            size.map(|size| VisibilityRange::abrupt(0.0, (quality.boned_reach * 2.0 * size.max(1.0)).ceil()));
        for (material, pass) in materials.iter().zip(PASSES) {
            let mut drawn = self.builder.commands.spawn((shared.clone(), MeshMaterial3d(material.clone())));
            drawn.insert_if(NotShadowCaster, || pass != Pass::Coat).insert_if(Silhouette, || pass == Pass::Silhouette);
            drawn.insert_if(mirrored_layers(), || is_mirrored && pass != Pass::Silhouette);
            if let Some(range) = outlined.clone().filter(|_| pass == Pass::Outline) {
                drawn.insert(range);
            }
        }
    }
}
