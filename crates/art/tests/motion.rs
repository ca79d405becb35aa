//! Bodies bend, have weight and show what they feel.

use std::sync::Arc;

use glam::Vec3;
use whiskerwatt_art::{
    MeshData,
    creature::{AnimationInput, Animator, Body, Bone, Skin},
};

const STANDING: AnimationInput = AnimationInput {
    at: Vec3::ZERO,
    facing: 0.0,
    velocity: Vec3::ZERO,
    seat_velocity: Vec3::ZERO,
    clip: "moving",
    feeling: None,
    pace: None,
    on_ground: true,
    carried: false,
    is_long: false,
    content: false,
    look_at: None,
};

/// The bones in each frame of three seconds on level ground. `cue` is given the time, and its velocity moves the body.
fn film(body: &str, rate: f32, cue: impl Fn(f32) -> AnimationInput<'static>) -> Vec<Vec<Bone>> {
    let (mut animator, mut at) = (Animator::new(Arc::new(Body::load(body)), 0), Vec3::ZERO);
    let frame = |frame: u32| {
        let cue = cue(frame as f32 / rate);
        at += cue.velocity.with_y(0.0) / rate;
        animator.update(1.0 / rate, &AnimationInput { at, ..cue }, |_, _| Some(0.0));
        animator.bones().to_vec()
    };
    (0..(rate * 3.0) as u32).map(frame).collect()
}

/// How far a measure ranges over some frames.
fn range(frames: &[Vec<Bone>], measure: impl Fn(&[Bone]) -> f32) -> f32 {
    let all = || frames.iter().map(|bones| measure(bones));
    all().fold(f32::MIN, f32::max) - all().fold(f32::MAX, f32::min)
}

/// The first three bones are the spine's, from the hips to the chest.
fn hump(bones: &[Bone]) -> f32 {
    bones[0].rotation.angle_between(bones[2].rotation).to_degrees()
}

#[test]
fn the_back_of_a_cat_or_an_otter_humps_and_stretches_at_a_run_and_not_at_a_stroll() {
    for (body, run) in [("cat", 4.5), ("otter", 2.3)] {
        let [running, strolling] =
            [run, 0.4].map(|speed| film(body, 60.0, |_| AnimationInput { velocity: Vec3::Z * speed, ..STANDING }));
        let length = |bones: &[Bone]| bones[0].position.distance(bones[2].position);
        assert!(range(&running[120..], hump) > 20.0 && range(&running[120..], length) > 0.08, "{body}");
        assert!(range(&strolling[120..], hump) < 12.0 && range(&strolling[120..], length) < 0.01, "{body}");
    }
}

#[test]
fn a_cat_sinks_further_from_a_harder_landing_at_any_frame_rate_and_then_stands_again() {
    let sinking = |speed: f32, rate: f32| {
        let falling = AnimationInput { velocity: Vec3::NEG_Y * speed, on_ground: false, pace: Some(1.0), ..STANDING };
        let frames = film("cat", rate, |time| if time < 1.0 { falling } else { STANDING });
        let heights: Vec<_> = frames.iter().map(|bones| bones[1].position.y).collect();
        assert!((heights[0] - heights[heights.len() - 1]).abs() < 0.001);
        heights[0] - heights.iter().copied().fold(f32::MAX, f32::min)
    };
    assert!(sinking(6.0, 60.0) > 0.03 && sinking(6.0, 60.0) > sinking(2.0, 60.0) * 2.0 && sinking(0.0, 60.0) < 1e-4);
    assert!((sinking(6.0, 30.0) / sinking(6.0, 144.0) - 1.0).abs() < 0.2);
}

#[test]
fn a_rider_is_thrown_about_by_a_saddle_that_bounces_and_not_by_one_that_glides() {
    let nodding = |bounce: f32| {
        let seat = |time: f32| Vec3::new(0.0, (time * 14.0).sin() * bounce, 2.0);
        let frames =
            film("cat", 60.0, |time| AnimationInput { seat_velocity: seat(time), on_ground: false, ..STANDING });
        range(&frames[90..], |bones| bones[4].position.y)
    };
    assert!(nodding(0.6) > 0.015 && nodding(0.0) < 1e-4, "{} and {}", nodding(0.6), nodding(0.0));
}

#[test]
fn a_feeling_shows_in_the_face_and_goes_again() {
    let mut animator = Animator::new(Arc::new(Body::load("cat")), 0);
    let mut face_when = |feeling| {
        (0..60).for_each(|_| animator.update(1.0 / 60.0, &AnimationInput { feeling, ..STANDING }, |_, _| Some(0.0)));
        (animator.expression().frown, animator.expression().pupils)
    };
    let [cross, hurt, calm] = [Some("sodden"), Some("sore"), None].map(&mut face_when);
    assert!(cross.0 > 0.8 && hurt.0 < -0.8 && hurt.1 > 0.5 && calm == (0.0, 0.0));
}

#[test]
fn the_hindquarters_of_a_long_body_stay_above_a_bank() {
    let graft = Arc::new(Body::grafted(level::grafts::Graft::OWLWOLF));
    let clearance = |is_long: bool| {
        let (mut animator, bank) = (Animator::new(graft.clone(), 0), |at: Vec3| at.z * -0.7);
        let ground = |from: Vec3, range: f32| Some(bank(from).min(from.y)).filter(|height| from.y - height < range);
        (0..60).for_each(|_| animator.update(1.0 / 60.0, &AnimationInput { is_long, ..STANDING }, ground));
        let hips = animator.bones()[0].position;
        (hips.y - bank(hips)) / graft.rest()[0].y
    };
    assert!(
        clearance(true) > 0.8 && clearance(false) < clearance(true) - 0.2,
        "{}, {}",
        clearance(true),
        clearance(false)
    );
}

#[test]
fn thinning_takes_half_of_a_coat_and_leaves_its_outline_and_its_whiskers() {
    let body = Body::load("cat");
    let [whole, thinned] = [Skin::new(&body, 0.021), Skin::new(&body, 0.021).thinned(0.006)].map(|skin| skin.mesh);
    let used = |mesh: &MeshData| MeshData {
        vertices: mesh.indices.iter().map(|it| mesh.vertices[*it as usize]).collect(),
        indices: Vec::new(),
    };
    let whiskers = |mesh: &MeshData| used(mesh).vertices.iter().filter(|vertex| vertex.colour.w == 1.0).count();
    assert!(thinned.indices.len() * 2 < whole.indices.len(), "{} of {}", thinned.indices.len(), whole.indices.len());
    assert!(used(&thinned).bounds().1.abs_diff_eq(whole.bounds().1, 0.012));
    // Their ends have triangles of no area, which may go.
    assert!(whiskers(&thinned) * 4 >= whiskers(&whole) * 3);
}
