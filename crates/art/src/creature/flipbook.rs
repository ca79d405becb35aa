//! A skin posed ahead of time, page by page, so that any number of creatures can share it and need no bones.

use std::sync::Arc;

use glam::Vec3;

use super::{AnimationInput, Animator, Body, Skin, gait::Gait};
use crate::{MeshData, Vertex};

/// The seconds for which the animator runs before the first page, and its steps a second.
const RUN_UP: f32 = 3.0;
const RATE: f32 = 60.0;

/// One cycle of a clip at a steady speed. Each page has the skin's vertices, in their order.
pub struct Flipbook {
    pub pages: Vec<MeshData>,
    pub seconds: f32,
}

impl Flipbook {
    pub fn new(body: &Arc<Body>, skin: &Skin, clip: &str, speed: f32, pages: usize) -> Self {
        let seconds = if speed > 0.0 { Gait::stride_of(body, speed) / speed } else { body.clip(clip).cycle() };
        let (mut animator, mut clock) = (Animator::new(body.clone(), 0), 0.0);
        let mut page_after = |seconds: f32| {
            let steps = (seconds * RATE).ceil();
            for _ in 0..steps as u32 {
                clock += seconds / steps;
                let velocity = Vec3::Z * speed;
                let cue = AnimationInput {
                    at: velocity * clock,
                    velocity,
                    clip,
                    on_ground: true,
                    ..AnimationInput::default()
                };
                animator.update(seconds / steps, &cue, |_, _| Some(0.0));
            }
            posed(skin, &animator)
        };
        page_after(RUN_UP);
        Self { pages: (0..pages).map(|_| page_after(seconds / pages as f32)).collect(), seconds }
    }
}

fn posed(skin: &Skin, animator: &Animator) -> MeshData {
    let (rest, bones) = (animator.body().rest(), animator.bones());
    let vertices =
        skin.mesh.vertices.iter().zip(skin.joints.iter().zip(&skin.weights)).map(|(vertex, (joints, weights))| {
            let (mut position, mut normal) = (Vec3::ZERO, Vec3::ZERO);
            for (joint, weight) in joints.map(usize::from).into_iter().zip(weights) {
                position += (bones[joint].position + bones[joint].rotation * (vertex.position - rest[joint])) * weight;
                normal += bones[joint].rotation * vertex.normal * weight;
            }
            Vertex { position, normal: normal.normalize_or(Vec3::Y), ..*vertex }
        });
    MeshData { vertices: vertices.collect(), indices: skin.mesh.indices.clone() }
}
