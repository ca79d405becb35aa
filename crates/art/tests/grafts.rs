//! Any parts make one whole creature, which walks.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use glam::{IVec3, Vec3};
use level::{
    grafts::{self, Graft, Slot},
    noise,
};
use whiskerwatt_art::creature::{AnimationInput, Animator, Body, Skin};

/// The `creature_cell` of the lowest preset, at which thin parts are likeliest to break.
const COARSEST: f32 = 0.021;
/// Those of the others, which thicken thin parts less, and so may open a gap that the coarsest closes.
const FINER: [f32; 3] = [0.014, 0.011, 0.008];

fn on_every_body(slots: &[Slot]) -> BTreeSet<Graft> {
    let parts = || grafts::parts().iter().filter(|part| slots.contains(&part.slot));
    Slot::Body.parts().flat_map(|body| parts().map(|part| Graft::OWLWOLF.with(body).with(part))).collect()
}

fn mix(seed: i32) -> Graft {
    Slot::ALL.into_iter().fold(Graft::OWLWOLF, |graft, slot| {
        let roll = noise::hash(IVec3::new(seed, slot as i32, 0));
        graft.with(slot.parts().nth((roll * 1000.0) as usize % slot.parts().count()).unwrap())
    })
}

fn name(graft: Graft) -> String {
    Vec::from(graft).join(" ")
}

fn check(Skin { mesh, joints, weights }: &Skin, bones: usize) -> Result<(), &'static str> {
    // In a closed mesh, each edge is walked as often one way as the other.
    let mut balance = HashMap::<[u32; 2], i32>::new();
    for [from, to] in mesh.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
        *balance.entry([from.min(to), from.max(to)]).or_default() += if from < to { 1 } else { -1 };
    }
    let is_whole = |weights: &[f32; 4]| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-4;
    let faults = [
        ("empty", mesh.vertices.len() < 1000),
        ("open", balance.values().any(|count| *count != 0)),
        ("split", mesh.islands().iter().any(|first| *first != 0)),
        ("unsound", !mesh.vertices.iter().all(|it| it.position.is_finite() && it.normal.is_normalized())),
        ("unpainted", !mesh.vertices.iter().all(|it| it.colour.is_finite() && it.extra.is_finite())),
        ("loose", weights.len() != mesh.vertices.len() || !weights.iter().all(is_whole)),
        ("boneless", joints.len() != weights.len() || joints.iter().flatten().any(|bone| usize::from(*bone) >= bones)),
    ];
    faults.into_iter().find(|(_, found)| *found).map_or(Ok(()), |(fault, _)| Err(fault))
}

fn assert_whole(grafts: impl IntoIterator<Item = Graft>, cell: f32) {
    for graft in grafts {
        let body = Body::grafted(graft);
        let skin = Skin::new(&body, cell);
        assert_eq!(check(&skin, body.rest().len()), Ok(()), "{}", name(graft));
        let (min, max) = skin.mesh.bounds();
        assert!(min.y.abs() < 0.025 && max.z - min.z > 1.0, "{}: {min} to {max}", name(graft));

        let seat = body.seat();
        let is_under = |at: &Vec3| (*at - seat).with_y(0.0).length() < 0.04;
        let back = skin.mesh.vertices.iter().map(|it| it.position).filter(is_under).map(|at| at.y).fold(0.0, f32::max);
        assert!((0.65..=0.8).contains(&seat.y) && (-0.02..0.07).contains(&(seat.y - back)), "{}: {back}", name(graft));
    }
}

#[test]
fn every_part_on_every_body_is_one_closed_skin() {
    assert_whole(on_every_body(&Slot::ALL), COARSEST);
}

#[test]
fn every_part_stays_whole_on_the_finer_presets() {
    let nth_of_each = |n| {
        let parts = Slot::ALL.into_iter().filter_map(|slot| slot.parts().nth(n));
        parts.fold(Graft::OWLWOLF, Graft::with)
    };
    let most = Slot::ALL.into_iter().map(|slot| slot.parts().count()).max().unwrap();
    for cell in FINER {
        assert_whole((0..most).map(nth_of_each), cell);
    }
}

#[test]
fn two_hundred_mixes_are_each_one_closed_skin() {
    let mut mixes = BTreeSet::new();
    (0..).map(mix).find(|graft| mixes.insert(*graft) && mixes.len() == 200);
    assert!(grafts::parts().iter().all(|part| mixes.iter().any(|graft| graft.part(part.slot) == part)));
    assert_whole(mixes, COARSEST);
}

#[test]
fn the_check_rejects_a_skin_that_is_open_or_split_or_badly_bound() {
    let body = Body::grafted(Graft::OWLWOLF);
    let spoilt = |spoil: &dyn Fn(&mut Skin)| {
        let mut skin = Skin::new(&body, COARSEST);
        spoil(&mut skin);
        check(&skin, body.rest().len())
    };
    assert_eq!(spoilt(&|skin| drop(skin.mesh.indices.drain(..3))), Err("open"));
    assert_eq!(spoilt(&|skin| skin.append(Skin::new(&body, COARSEST))), Err("split"));
    assert_eq!(spoilt(&|skin| skin.weights[9][3] += 0.1), Err("loose"));
    assert_eq!(spoilt(&|skin| skin.joints[9][0] = body.rest().len() as u16), Err("boneless"));
}

/// Plays a clip for three seconds along +z on level ground, and shows each frame to `see` with the place reached.
fn play(body: &Arc<Body>, clip: &str, speed: f32, mut see: impl FnMut(usize, Vec3, &Animator)) {
    let mut animator = Animator::new(body.clone(), 0);
    for frame in 0..360 {
        let at = Vec3::Z * speed * frame as f32 / 120.0;
        let cue = AnimationInput { at, velocity: Vec3::Z * speed, clip, on_ground: true, ..AnimationInput::default() };
        animator.update(1.0 / 120.0, &cue, |_, _| Some(0.0));
        see(frame, at, &animator);
    }
}

#[test]
fn every_leg_on_every_body_steps_and_is_planted_without_sliding() {
    for graft in on_every_body(&[Slot::Forelimbs, Slot::HindLimbs]) {
        let body = Arc::new(Body::grafted(graft));
        let (rest, paws) = (body.rest(), body.paw_bones().collect::<Vec<_>>());
        assert_eq!(paws.len(), if graft.part(Slot::Body).id == "roach_body" { 6 } else { 4 });
        for (clip, speed) in [("stalk_low", 0.9), ("prowl", 1.2), ("moving", 1.5), ("moving", 4.0), ("moving", 7.0)] {
            let mut tracks = vec![Vec::new(); paws.len()];
            play(&body, clip, speed, |frame, at, animator| {
                for (track, paw) in tracks.iter_mut().zip(&paws).filter(|_| frame > 120) {
                    track.push(at + animator.bones()[*paw].position - Vec3::Y * rest[*paw].y);
                }
            });
            for track in tracks {
                let is_planted = |pair: &&[Vec3; 2]| pair.iter().all(|paw| paw.y < 1e-4);
                let planted: Vec<_> = track.array_windows().filter(is_planted).collect();
                let case = format!("{}: {clip} at {speed}, down for {}", name(graft), planted.len());
                assert!((track.len() / 8..track.len() * 3 / 4).contains(&planted.len()), "{case}");
                assert!(planted.iter().all(|[before, after]| before.distance(*after) < 0.002), "{case}");
            }
        }
    }
}

#[test]
fn every_clip_keeps_a_body_within_its_bounds() {
    let own = "roost prowl stalk_low hoot mantle swoop devour great_yawn drowse wingbeat scale_wall";
    let ordinary = "idle moving jump fall fly swim flap struck dead";
    let grafted = (0..5).map(mix).chain([Graft::OWLWOLF]).map(|graft| (name(graft), Body::grafted(graft)));
    for (name, body) in grafted.chain(Body::names().into_iter().map(|name| (name.clone(), Body::load(&name)))) {
        let (skin, rest, (min, max)) = (Skin::new(&body, COARSEST), body.rest(), body.bounds());
        let body = Arc::new(body);
        for clip in own.split(' ').filter(|_| body.has_hides()).chain(ordinary.split(' ')) {
            play(&body, clip, 0.0, |frame, _, animator| {
                for (vertex, joints) in skin.mesh.vertices.iter().zip(&skin.joints).take_while(|_| frame % 40 == 0) {
                    let (bone, from) = (animator.bones()[usize::from(joints[0])], rest[usize::from(joints[0])]);
                    let at = bone.position + bone.rotation * (vertex.position - from);
                    assert!(at.cmpge(min).all() && at.cmple(max).all(), "{name}: {clip} reaches {at}");
                }
            });
        }
    }
}
