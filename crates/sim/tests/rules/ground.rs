//! Terrain is solid in patches, and props in hulls, which are made only when something comes near.

use glam::{IVec2, Vec3, Vec3Swizzles};
use level::terrain::grid;

use crate::play::*;

/// Its patches meet at -18, 14 and 46 along x, and at -3 and 29 along z.
const HILLS: &str = "{ kind = 'terrain', at = [0, 0, 0], size = [100, 6, 70] }";
const CAT_ON_HILLS: &str = "{ kind = 'player', at = [0, 0, 0], on_terrain = true }";

#[test]
fn rays_balls_and_points_find_the_terrain_up_to_its_edges_and_along_every_seam() {
    let play = Play::new(&[HILLS, CAT_ON_HILLS]);
    let terrain = play.sim.level().terrain.as_ref().unwrap();
    for point in grid(IVec2::ONE, terrain.cells * 2 - 1) {
        let ground = terrain.ground(terrain.origin + point.as_vec2() / 2.0);
        let hit = play.sim.ray(ground + Vec3::Y, Vec3::NEG_Y, 2.0);
        assert!(hit.is_some_and(|hit| hit.point.distance(ground) < 0.001), "{ground}");
        assert!((0.85..0.91).contains(&play.sim.sweep(ground + Vec3::Y, Vec3::NEG_Y, 2.0, 0.1)), "{ground}");
        assert!(play.sim.clearance(ground + Vec3::Y * 0.2, 1.0) < 0.201, "{ground}");
    }
    assert_eq!(play.sim.ray(Vec3::new(50.1, 20.0, 0.0), Vec3::NEG_Y, 40.0), None);
}

#[test]
fn a_loose_prop_that_falls_fast_onto_a_corner_of_four_patches_stays_on_top() {
    let mut play = Play::new(&[HILLS, CAT_ON_HILLS, "{ kind = 'loose', id = 'it', prop = 'sack', at = [14, 40, -3] }"]);
    let at = play.steps("{ seconds = 5 }").thing("it").at;
    assert_near(at.y, play.sim.level().terrain.as_ref().unwrap().height(at.xz()), 0.7);
}
