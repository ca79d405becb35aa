//! What is under the crosshair.

use bevy::prelude::*;
use game::Game;
use sim::{PLAYER, Sighting};

use super::{Orbit, Viewpoint};

/// Degrees above the middle of the screen at which the laser fires from the hip, since the middle is the ground.
const HIP_LIFT: f32 = 14.0;
/// Degrees, sideways and up, within which a target draws the aim to itself.
const HIP_ASSIST: Vec2 = Vec2::new(13.0, 24.0);
const AIMED_ASSIST: Vec2 = Vec2::new(2.0, 2.0);
/// Trifles lie everywhere, so one draws the aim only if it is this many degrees from straight ahead, and metres away.
const TRIFLE_ASSIST: Vec2 = Vec2::new(5.0, 22.0);
const TRIFLE_RANGE: f32 = 12.0;

#[derive(Resource, Debug, Clone, Copy, Default)]
pub struct Crosshair {
    pub point: Vec3,
    /// Whether it has settled on something that the laser would affect, and that is no trifle.
    pub on_target: bool,
    /// A script's aim, which takes the place of the camera's.
    pub scripted: Option<Vec3>,
}

pub(super) fn find_target(
    game: Res<Game>,
    orbit: Res<Orbit>,
    viewpoint: Res<Viewpoint>,
    mut crosshair: ResMut<Crosshair>,
) {
    let (sim, player) = (game.sim(), game.player());
    let is_aiming = orbit.aiming && !orbit.is_overhead();
    let sight = orbit.sight() * Quat::from_rotation_x(if is_aiming { 0.0 } else { HIP_LIFT.to_radians() });
    let (ahead, eyes) = (sight * Vec3::NEG_Z, player.eyes);
    // The dot and the flashlight follow the aim too, and must go where they are pointed.
    let is_pointing = is_aiming || player.flashlight().is_some();
    let trifle_range = if is_pointing { 0.0 } else { TRIFLE_RANGE };
    let seen: Vec<_> = sim.sightings(eyes, trifle_range).collect();
    let attackers = seen.iter().filter(|it| it.is_upon_the_cat && !is_pointing).map(|it| it.middle);
    let attacker = attackers.min_by(|a, b| a.distance(eyes).total_cmp(&b.distance(eyes)));
    let best = |assist: Vec2, is_wanted: &dyn Fn(&Sighting) -> bool| {
        let miss = |point: Vec3| {
            let local = sight.inverse() * (point - viewpoint.eye);
            (Vec2::new(local.x.atan2(-local.z), local.y.atan2(-local.z)).map(f32::to_degrees) / assist).length()
        };
        let candidates =
            seen.iter().filter(|it| is_wanted(it) && (it.middle - eyes).dot(ahead) > 0.0).map(|it| it.middle);
        candidates.filter(|middle| miss(*middle) < 1.0).min_by(|a, b| miss(*a).total_cmp(&miss(*b)))
    };
    let target = attacker.or_else(|| best(if is_aiming { AIMED_ASSIST } else { HIP_ASSIST }, &|it| !it.is_trifle));
    let drawn_to = target.or_else(|| best(TRIFLE_ASSIST, &|it| it.is_trifle));

    // Nothing between the camera and the cat can be aimed at.
    let start = viewpoint.eye + ahead * ((eyes - viewpoint.eye).dot(ahead) + 0.3);
    crosshair.on_target = target.is_some() && crosshair.scripted.is_none();
    crosshair.point = crosshair.scripted.or(drawn_to).unwrap_or_else(|| sim.beam_end(start, ahead, PLAYER.laser.range));
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use level::{Level, Source};

    use super::*;

    /// Where the crosshair settles, with one rat far ahead and another at this distance behind.
    fn aim_with_a_rat_behind(metres: f32) -> Vec3 {
        let things = format!(
            "format = 1
            things = [{{ kind = 'block', at = [0, -0.5, 0], size = [40, 1, 40] }}, {{ kind = 'player', at = [0, 0, 0] }},
                {{ kind = 'rat', at = [0, 0, 8] }}, {{ kind = 'rat', at = [0.5, 0, -{metres}] }}]"
        );
        let sim = sim::Sim::new(Level::from_source(&Source::new("rats", things), "".as_ref()).unwrap(), default());
        let (mut world, mut orbit) = (World::new(), Orbit::default());
        world.insert_resource(orbit.follow(sim::DT, sim.snapshot().player(), &sim, false));
        world.insert_resource(orbit);
        world.insert_resource(Game::new(sim));
        world.init_resource::<Crosshair>();
        world.run_system_once(find_target).unwrap();
        world.resource::<Crosshair>().point
    }

    #[test]
    fn a_rat_at_the_cats_tail_draws_the_aim_from_one_ahead_and_a_further_one_does_not() {
        assert_eq!([1.0, 3.0].map(|metres| aim_with_a_rat_behind(metres).z.round()), [-1.0, 8.0]);
    }
}
