//! Questions that the camera, the crosshair, the menus and the debug overlay may ask of the world. None changes it.

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3};
use level::town::Piece;

use crate::{
    engine::{
        Against, Creature, HitSphere, Id, NavMesh, Physics, Place, RayHit, Search, ThingIndex, ThingState, awake_things,
    },
    features::{
        animals::Animal,
        boss::{TreeNode, thoughts_of},
        herding::Round,
        hunting::Prey,
        machines::Switch,
        roaches::Roach,
        story::{Lead, open_leads},
        talk::{SpawnedGroups, Talk, TalkStage},
        town::{Built, Refusal, Site, Town},
        toys::Sensor,
        valley::Life,
    },
    game::Sim,
    mechanics::{Health, InReach, Loose, Probes, Side, WaterIndex, trace_beam},
    player::PLAYER,
};

/// Something that the player's laser could hit and affect.
#[derive(Debug, Clone, PartialEq)]
pub struct Sighting {
    pub id: Id,
    pub middle: Vec3,
    /// Nothing is won by hitting it: it is an animal, or a loose prop.
    pub is_trifle: bool,
    /// It is an enemy, and near enough to bite.
    pub is_upon_the_cat: bool,
}

impl Sim {
    fn physics(&self) -> &Physics {
        self.world.resource()
    }

    fn thing(&self, id: &str) -> Option<EntityRef<'_>> {
        Some(self.world.entity(self.world.resource::<ThingIndex>().get(id)?))
    }

    /// What the use button would act on.
    pub fn in_reach(&self) -> Option<&Id> {
        self.world.get(self.world.resource::<InReach>().thing?)
    }

    /// That of any thing which can change, even one that sleeps.
    pub fn state_of(&self, id: &str) -> Option<ThingState> {
        self.thing(id)?.get().copied()
    }

    pub fn life(&self) -> &Life {
        self.saved()
    }

    pub fn talk_stage(&self) -> TalkStage {
        self.world.resource::<Talk>().stage()
    }

    pub fn groups(&self) -> &SpawnedGroups {
        self.world.resource()
    }

    pub fn town(&self) -> &Town {
        self.saved()
    }

    /// Where a piece would come to stand, and why it may not. It may be one that is being `moved`.
    pub fn appraise(&self, wanted: &Piece, moved: Option<u32>) -> Option<(Piece, Option<Refusal>)> {
        let site = Site::of(&self.world)?;
        let piece = site.settle(wanted, moved);
        let refusal = site.check(moved, Some(&piece)).err();
        Some((piece, refusal))
    }

    /// The first point along a ray at which something could be built: on the ground, or on a piece that is not being `moved`.
    pub fn building_ray(&self, from: Vec3, direction: Vec3, moved: Option<u32>) -> Option<Vec3> {
        Site::of(&self.world)?.surface_along(from, direction, moved)
    }

    /// How the herding goes, in a level that has any.
    pub fn round(&self) -> Option<Round> {
        self.world.get_resource().copied()
    }

    /// What the player might do next, the most fitting first.
    pub fn leads(&self) -> Vec<&'static Lead> {
        open_leads(&self.world)
    }

    /// The light probes of a level with roaches.
    pub fn probes(&self) -> Option<Probes<'_>> {
        Probes::of(&self.world)
    }

    /// The behaviour tree of a Ninja or an Amigo, with what each leaf answered in the last tick.
    pub fn thoughts(&self, id: &str) -> Vec<TreeNode> {
        self.thing(id).map(thoughts_of).unwrap_or_default()
    }

    /// The corners of the rays with which a crawling roach last felt its way.
    pub fn feelers_of(&self, id: &str) -> Option<[Vec3; 5]> {
        self.thing(id)?.get::<Roach>()?.feelers()
    }

    /// Of every kind, in this level so far.
    pub fn rays_cast(&self) -> u64 {
        self.physics().rays_cast()
    }

    /// The corners of the way that another cat would walk between two points, or as near as it could get.
    pub fn way(&self, from: Vec3, to: Vec3) -> Vec<Vec2> {
        let (mesh, mut corners) = (self.world.resource::<NavMesh>(), Vec::new());
        mesh.locate(from).into_iter().for_each(|(from, _)| _ = Search::default().path(mesh, from, to, &mut corners));
        corners.iter().rev().map(|corner| corner.at).collect()
    }

    /// The first solid along a ray that a paw could stand on.
    pub fn ray(&self, from: Vec3, direction: Vec3, range: f32) -> Option<RayHit> {
        self.physics().ray(from, direction, range, Against::Heavy)
    }

    /// Whether no solid but a loose prop lies between two points.
    pub fn is_in_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.physics().in_sight(from, to, None)
    }

    /// How far light goes, up to `range`: the same that creatures and buttons sense.
    pub fn light_reach(&self, from: Vec3, direction: Vec3, range: f32) -> f32 {
        self.physics().light_ray(from, direction, range).map_or(range, |hit| hit.distance)
    }

    /// How far a ball can go before it meets a solid that is not a loose prop.
    pub fn sweep(&self, from: Vec3, direction: Vec3, range: f32, radius: f32) -> f32 {
        self.physics().sweep(from, direction, range, radius, Against::Fixed)
    }

    /// The same, for a camera that goes through slight props too.
    pub fn sweep_past_slight(&self, from: Vec3, direction: Vec3, range: f32, radius: f32) -> f32 {
        self.physics().sweep(from, direction, range, radius, Against::Bulky)
    }

    /// The distance to the nearest solid that is not a loose prop, up to `at_most`. It is 0 inside one.
    pub fn clearance(&self, at: Vec3, at_most: f32) -> f32 {
        self.physics().nearest(at, at_most, Against::Fixed).map_or(at_most, |touch| touch.point.distance(at))
    }

    /// The same, for a camera that goes through slight props too.
    pub fn clearance_past_slight(&self, at: Vec3, at_most: f32) -> f32 {
        self.physics().nearest(at, at_most, Against::Bulky).map_or(at_most, |touch| touch.point.distance(at))
    }

    /// The height of the surface of any water that is within `reach` of a point.
    pub fn water_level(&self, at: Vec3, reach: f32) -> Option<f32> {
        self.world.resource::<WaterIndex>().surface_near(at, reach, |entity| self.world.get(entity))
    }

    /// Where a beam would end, on a solid or on any creature but the player.
    pub fn beam_end(&self, from: Vec3, direction: Vec3, range: f32) -> Vec3 {
        let others = awake_things(&self.world)
            .filter(|thing| thing.contains::<Creature>() && thing.get() != Some(&Side::Player));
        let balls = others.filter_map(|thing| {
            let (place, sphere, state) = thing.get_components::<(&Place, &HitSphere, &ThingState)>().ok()?;
            (!state.is_gone()).then(|| (thing.id(), sphere.middle(place), sphere.radius))
        });
        trace_beam(self.physics(), from, direction, range, balls).point
    }

    /// The enemies, breakables, waiting targets and trifles that `eyes` can see within the laser's range, or for a trifle
    /// within `trifle_range`.
    pub fn sightings(&self, eyes: Vec3, trifle_range: f32) -> impl Iterator<Item = Sighting> {
        awake_things(&self.world).filter_map(move |thing| {
            let (id, place, sphere, state) = thing.get_components::<(&Id, &Place, &HitSphere, &ThingState)>().ok()?;
            let middle = sphere.middle(place);
            if eyes.distance(middle) >= PLAYER.laser.range || state.is_gone() {
                return None;
            }
            // The aim is not drawn to prey, which the laser would only spoil.
            let hurts = thing.contains::<Health>() && !thing.contains::<Prey>() && thing.get() != Some(&Side::Player);
            let sets = thing.get::<Switch>().is_some_and(|switch| switch.waits_for_the_laser(*state));
            let senses = thing.get::<Sensor>().is_some_and(|sensor| sensor.waits_for_the_laser(*state));
            let senses = senses || thing.get::<Built>().is_some_and(|built| self.town().has_room_for_sparks(built.0));
            let is_trifle = thing.contains::<Animal>() || thing.get::<Loose>().is_some_and(Loose::is_trifle);
            if is_trifle && eyes.distance(middle) >= trifle_range {
                return None;
            }
            // A sensor is often inside the prop that shows it.
            let front = if senses { middle.move_towards(eyes, sphere.radius) } else { middle };
            let is_upon_the_cat =
                thing.get() == Some(&Side::Hostile) && eyes.distance(middle) < PLAYER.laser.point_blank;
            ((hurts || sets || senses || is_trifle) && self.physics().in_sight(eyes, front, Some(thing.id())))
                .then(|| Sighting { id: id.clone(), middle, is_trifle, is_upon_the_cat })
        })
    }
}
