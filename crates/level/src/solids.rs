//! Everything in a level that is solid and never moves.

use glam::{Affine3A, IVec2, Vec3};

use crate::{
    Kind, Level, Material, Moment, Own, Season, Thing, Triangles, Volume,
    props::{Climb, Prop},
    scenery::Model,
    terrain::grid,
    turned,
};

/// The cells along the side of a patch of solid terrain.
const PATCH: i32 = 32;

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
#[derive(Debug, Clone)]
pub struct Placement {
    pub prop: &'static Prop,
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
    pub(crate) fn plain(prop: &'static Prop, at: Vec3, facing: f32, scale: Vec3) -> Self {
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

    pub(crate) fn of(thing: &Thing, own: &Own) -> Option<Self> {
        let Kind::Prop(placed) = &thing.kind else { return None };
        let crate::kinds::Prop { prop, scale, spins_until, spins_with, clears_with, needs, festival, festive } =
            placed.clone();
        Some(Self {
            prop: own.prop(&prop)?,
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

    pub fn is_always_there(&self) -> bool {
        let is_earned = self.needs.is_some() || self.clears_with.is_some();
        !is_earned && !self.festive && self.festival.is_none() && self.prop.seasons.is_empty()
    }

    /// Whether the date allows it, and the items and flags that the player `has`.
    pub fn is_there(&self, now: Option<Moment>, is_holiday: bool, has: impl Fn(&str) -> bool) -> bool {
        (is_holiday || !self.festive)
            && self.clears_with.as_deref().is_none_or(|name| !has(name))
            && self.needs.as_deref().is_none_or(&has)
            && (self.festival.is_none() || self.festival == now.and_then(Moment::festival))
            && now.is_none_or(|now| now.season().is_among(&self.prop.seasons))
    }

    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        self.prop.solids(self.transform(), self.scale)
    }

    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, turned(self.facing), self.at)
    }
}

impl Prop {
    /// `scale` is that of `transform`.
    pub fn solids(&'static self, transform: Affine3A, scale: Vec3) -> impl Iterator<Item = Solid> {
        let is_slight = self.is_slight(scale);
        self.hulls().iter().map(move |corners| Solid {
            shape: SolidShape::Hull(Hull { corners, transform }),
            material: self.material,
            is_slight,
            is_floor: self.floor,
        })
    }
}

#[derive(Debug, Clone)]
pub struct Solid {
    pub shape: SolidShape,
    pub material: Material,
    /// It is part of a prop that [is slight](Prop::is_slight).
    pub is_slight: bool,
    /// The cats of a living level find their way over it.
    pub is_floor: bool,
}

#[derive(Debug, Clone)]
pub enum SolidShape {
    Box(Volume),
    Hull(Hull),
    /// The terrain between two points of its grid.
    Ground(IVec2, IVec2),
    /// Solid from both sides.
    Mesh(Triangles),
}

/// The convex hull of one part of a placed prop.
#[derive(Debug, Clone)]
pub struct Hull {
    corners: &'static [Vec3],
    transform: Affine3A,
}

impl Hull {
    pub fn origin(&self) -> Vec3 {
        self.transform.translation.into()
    }

    /// From its origin.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.corners.iter().map(|corner| self.transform.transform_vector3(*corner))
    }
}

impl Level {
    /// But for those of the props that come and go.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        let slabs = self.slabs.iter().map(|slab| Solid {
            shape: SolidShape::Box(slab.volume),
            material: slab.material,
            is_slight: false,
            is_floor: true,
        });
        let ground = self.terrain.iter().flat_map(|terrain| {
            grid(IVec2::ZERO, (terrain.cells - 1) / PATCH).map(|patch| Solid {
                shape: SolidShape::Ground(patch * PATCH, ((patch + 1) * PATCH).min(terrain.cells)),
                material: Material::Grass,
                is_slight: false,
                is_floor: false,
            })
        });
        let props = self.props.iter().filter(|placed| placed.is_always_there()).flat_map(Placement::solids);
        let scenery = self.scenery().flat_map(|(model, placing)| model.solids(placing));
        let scenery = scenery.map(|(material, mesh)| Solid {
            shape: SolidShape::Mesh(mesh),
            material,
            is_slight: false,
            is_floor: true,
        });
        slabs.chain(ground).chain(props).chain(scenery)
    }

    /// Each copy of a model, and where it is.
    fn scenery(&self) -> impl Iterator<Item = (&Model, Affine3A)> {
        self.things.iter().filter_map(|thing| {
            let Kind::Scenery(scenery) = &thing.kind else { return None };
            Some((&**self.models.get(&scenery.file)?, scenery.placing(thing)))
        })
    }

    /// The ways up the objects of its scenery that are marked as climbable.
    pub fn scenery_climbs(&self) -> impl Iterator<Item = (&Climb, Affine3A)> {
        self.scenery().flat_map(|(model, placing)| model.climbs.iter().map(move |climb| (climb, placing)))
    }
}
