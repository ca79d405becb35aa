//! A roach's body in motion.

use glam::Vec3;
use whiskerwatt_art::{
    Detail,
    roach::{Roach, Stance, footfall},
};

#[test]
fn it_always_stands_on_a_tripod_whose_feet_do_not_slide() {
    const STEP: f32 = 0.0005;
    let tripods = [[(0, true), (1, false), (2, true)], [(0, false), (1, true), (2, false)]];
    let mut turns = [0; 2];
    for crawled in (0..1000).map(|step| (step as f32 + 0.3) * STEP) {
        let is_down = |crawled, (leg, is_left)| footfall(crawled, leg, is_left).y == 0.0;
        let down = tripods.map(|feet| feet.into_iter().filter(|foot| is_down(crawled, *foot)).count());
        assert!(down == [3, 0] || down == [0, 3], "{down:?} after {crawled} m");
        turns[down[1] / 3] += 1;
        let (leg, is_left) = tripods[down[1] / 3][0];
        if is_down(crawled + STEP, (leg, is_left)) {
            let drawn_back = (footfall(crawled, leg, is_left) - footfall(crawled + STEP, leg, is_left)) * Roach::SCALE;
            assert!(drawn_back.distance(Vec3::Z * STEP) < STEP / 50.0);
        }
    }
    assert!(turns[0] > 400 && turns[1] > 400);
}

#[test]
fn its_wings_spread_and_its_feelers_sweep_and_a_dust_bunny_has_neither() {
    for (model, has_limbs) in [(Roach::new(Detail::Near), true), (Roach::dust_bunny(Detail::Near), false)] {
        let places = |stance| model.posed(stance).vertices.iter().map(|it| it.position).collect::<Vec<_>>();
        let at_rest = places(Stance::default());
        assert!(at_rest.iter().all(|at| at.y > -0.006 && at.length() < 0.2));
        assert_eq!(places(Stance { clock: 0.3, ..Stance::default() }) != at_rest, has_limbs);
        assert_eq!(places(Stance { wings: 1.0, ..Stance::default() }).len() > at_rest.len(), has_limbs);
    }
}
