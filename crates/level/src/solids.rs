//! Everything in a level that is solid and never moves.

use glam::{Affine3A, IVec2, Vec3};

use crate::{Kind, Level, Material, Season, Thing, Triangles, Volume, props, turned};

/// A box of one material.
#[derive(Debug, Clone, PartialEq)]
pub struct Slab {
    pub volume: Volume,
    pub material: Material,
    /// The inside of the room that it encloses, if it is part of one.
    pub seen_from: Option<Volume>,
}

impl Slab {
    pub(crate) fn of(thing: &Thing) -> Option<Self> {
        let Kind::Block(block) = &thing.kind else { return None };
        Some(Self { volume: thing.volume(), material: block.material, seen_from: None })
    }
}

/// One copy of a prop in the world.
#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    pub prop: String,
    pub at: Vec3,
    pub facing: f32,
    pub scale: Vec3,
    pub spins_until: Option<String>,
    pub spins_with: Option<String>,
    pub clears_with: Option<String>,
    pub needs: Option<String>,
    pub festival: Option<Season>,
    /// It is there only on Cat Herding Day.
    pub festive: bool,
}

impl Placement {
    /// One that stands still, and is always there.
    pub(crate) fn plain(prop: &str, at: Vec3, facing: f32, scale: Vec3) -> Self {
        let prop = prop.to_owned();
        Self {
            prop,
            at,
            facing,
            scale,
            spins_until: None,
            spins_with: None,
            clears_with: None,
            needs: None,
            festival: None,
            festive: false,
        }
    }

    pub(crate) fn of(thing: &Thing) -> Option<Self> {
        let Kind::Prop(placed) = &thing.kind else { return None };
        let crate::kinds::Prop { prop, scale, spins_until, spins_with, clears_with, needs, festival, festive } =
            placed.clone();
        Some(Self {
            prop,
            at: thing.at,
            facing: thing.facing,
            scale,
            spins_until,
            spins_with,
            clears_with,
            needs,
            festival,
            festive,
        })
    }

    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, turned(self.facing), self.at)
    }
}

#[derive(Debug, Clone)]
pub struct Solid {
    pub shape: SolidShape,
    pub material: Material,
}

#[derive(Debug, Clone)]
pub enum SolidShape {
    Box(Volume),
    /// The convex hull of points that are given from `origin`.
    Hull {
        origin: Vec3,
        points: Vec<Vec3>,
    },
    /// Solid from both sides.
    Mesh(Triangles),
}

impl Level {
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        let slabs =
            self.slabs.iter().map(|slab| Solid { shape: SolidShape::Box(slab.volume), material: slab.material });
        let ground = self.terrain.iter().map(|terrain| Solid {
            shape: SolidShape::Mesh(terrain.triangles(IVec2::ZERO, terrain.cells, 1)),
            material: Material::Grass,
        });
        let props = self.props.iter().flat_map(|placement| {
            let prop = &props::all()[&placement.prop];
            let transform = placement.transform();
            prop.hulls().map(move |hull| {
                let points = hull.into_iter().map(|point| transform.transform_vector3(point)).collect();
                Solid { shape: SolidShape::Hull { origin: placement.at, points }, material: prop.material }
            })
        });
        let scenery = self.things.iter().filter_map(|thing| {
            let Kind::Scenery(scenery) = &thing.kind else { return None };
            let transform = Affine3A::from_scale_rotation_translation(scenery.scale, thing.rotation(), thing.at);
            Some(Solid {
                shape: SolidShape::Mesh(self.models[&scenery.file].merged(transform)),
                material: Material::Stone,
            })
        });
        slabs.chain(ground).chain(props).chain(scenery)
    }
}
