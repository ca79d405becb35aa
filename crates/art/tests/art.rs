//! All of the art's content makes sound meshes, motion and sounds.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;
use level::{
    Masonry, Material, Slab, Volume,
    design::{Design, Trait},
    props,
    wardrobe::WARDROBE,
};
use whiskerwatt_art::{
    Detail, MeshData,
    creature::{AnimationInput, Animator, Body, Flipbook, Sketch, Skin},
    occlusion::Surroundings,
    slabs::Mason,
    sound,
};

fn assert_sound(mesh: &MeshData, name: &str) {
    assert!(mesh.indices.iter().all(|index| (*index as usize) < mesh.vertices.len()), "{name}");
    assert!(
        mesh.vertices.iter().all(|it| it.position.is_finite() && it.normal.is_normalized() && it.colour.is_finite()),
        "{name}"
    );
}

#[test]
fn every_prop_has_a_mesh_that_is_lighter_from_afar() {
    for (name, prop) in props::all() {
        let [far, near] = [Detail::Far, Detail::Near].map(|detail| {
            let built = whiskerwatt_art::props::build(prop, detail);
            let layers = [built.opaque, built.foliage, built.sheer];
            layers.iter().for_each(|mesh| assert_sound(mesh, name));
            layers.iter().map(|mesh| mesh.indices.len()).sum::<usize>()
        });
        assert!(0 < far && far <= near, "{name}: {far} and {near}");
    }
    assert!(props::items().keys().all(|item| props::all().contains_key(item)));
}

#[test]
fn a_dressed_block_stays_within_its_box_whatever_its_size() {
    use Material::*;
    for material in [
        Stone, Wood, Grass, Carpet, Glass, Brick, Plaster, Metal, Moss, Straw, Cloth, Sand, Mud, Snow, Tile, Copper,
        Rock, Ash, Girder,
    ] {
        for size in [Vec3::new(0.1, 0.1, 3.0), Vec3::new(4000.0, 1.0, 4000.0)] {
            let volume = Volume::between(Vec3::ZERO, size);
            let mason = Mason { style: Masonry::Plain, cell: 0.3, surroundings: &Surroundings::default() };
            let meshes = mason.dress(&Slab { volume, material, seen_from: None });
            let mut mesh = meshes.patterned;
            mesh.append(meshes.painted);
            assert_sound(&mesh, &format!("{material:?}"));
            assert!(mesh.vertices.iter().all(|vertex| volume.distance_to(vertex.position) < 0.002));
            assert!((36..1_000_000).contains(&mesh.indices.len()), "{material:?}: {}", mesh.indices.len());
        }
    }
}

#[test]
fn every_body_has_a_closed_skin_that_is_wholly_bound_to_its_bones() {
    for name in Body::names() {
        let body = Body::load(&name);
        let skin = Skin::new(&body, 0.012);
        assert_sound(&skin.mesh, &name);
        assert!(skin.weights.iter().all(|weights| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-4), "{name}");
        assert!(skin.joints.iter().flatten().all(|joint| usize::from(*joint) < body.rest().len()), "{name}");

        // In a closed mesh, each edge is walked as often one way as the other.
        let mut balance = BTreeMap::<[u32; 2], i32>::new();
        let flesh =
            skin.mesh.indices.as_chunks().0.iter().filter(|[a, _, _]| skin.mesh.vertices[*a as usize].colour.w == 0.0);
        for [from, to] in flesh.flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
            *balance.entry([from.min(to), from.max(to)]).or_default() += if from < to { 1 } else { -1 };
        }
        assert!(balance.len() > 3_000 && balance.values().all(|count| *count == 0), "{name}");
    }
}

/// Where each paw is in the world, frame by frame, while a body walks along +z on level ground.
fn paw_tracks(name: &str, speed: f32) -> Vec<Vec<Vec3>> {
    let body = Arc::new(Body::load(name));
    let paws: Vec<_> = body.rest().into_iter().enumerate().filter(|(_, at)| at.y < 0.035).collect();
    let mut animator = Animator::new(body, 0);
    let mut tracks = vec![Vec::new(); paws.len()];
    for frame in 0..480 {
        let at = Vec3::Z * speed * frame as f32 / 120.0;
        let cue = AnimationInput {
            at,
            velocity: Vec3::Z * speed,
            clip: "moving",
            on_ground: true,
            ..AnimationInput::default()
        };
        animator.update(1.0 / 120.0, &cue, |_, _| Some(0.0));
        for (track, (bone, rest)) in tracks.iter_mut().zip(&paws).filter(|_| frame > 120) {
            track.push(at + animator.bones()[*bone].position - Vec3::Y * rest.y);
        }
    }
    tracks
}

#[test]
fn paws_on_the_ground_do_not_slide_and_every_paw_steps() {
    for (name, speed) in
        [("cat", 0.8), ("cat", 1.6), ("cat", 3.0), ("cat", 4.5), ("rat", 0.9), ("rat", 2.7), ("mouse", 2.0)]
    {
        let tracks = paw_tracks(name, speed);
        assert_eq!(tracks.len(), 4);
        for track in tracks {
            let planted: Vec<_> =
                track.array_windows().filter(|pair: &&[Vec3; 2]| pair.iter().all(|paw| paw.y < 1e-4)).collect();
            assert!(
                planted.len() > track.len() / 20 && planted.len() < track.len() * 3 / 4,
                "{name} at {speed}: {}",
                planted.len()
            );
            assert!(planted.iter().all(|[before, after]| before.distance(*after) < 0.002), "{name} at {speed}");
        }
    }
    assert!(paw_tracks("cat", 0.0).iter().all(|track| track.iter().all(|paw| paw.distance(track[0]) < 1e-4)));
}

#[test]
fn the_tail_lags_behind_a_start_and_then_settles() {
    let body = Arc::new(Body::load("cat"));
    let tip = body.rest().iter().position(|at| at.z < -0.34).unwrap();
    let [mut still, mut started] = [0, 1].map(|_| Animator::new(body.clone(), 0));
    let gaps: Vec<_> = (0..240)
        .map(|frame| {
            still.update(1.0 / 60.0, &AnimationInput { clip: "idle", ..AnimationInput::default() }, |_, _| None);
            let velocity = Vec3::X * (frame as f32 * 0.5).min(4.0);
            started.update(
                1.0 / 60.0,
                &AnimationInput { clip: "idle", velocity, ..AnimationInput::default() },
                |_, _| None,
            );
            still.bones()[tip].position.distance(started.bones()[tip].position)
        })
        .collect();
    assert!(gaps[..40].iter().any(|gap| *gap > 0.02) && gaps[239] < 0.002);
}

#[test]
fn every_sound_is_audible_unclipped_and_free_of_clicks_at_its_ends() {
    for (name, recipe) in sound::recipes() {
        let samples = recipe.render();
        let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!(
            samples.iter().all(|sample| sample.is_finite()) && (0.05..=sound::LOUDEST + 1e-4).contains(&peak),
            "{name}"
        );
        let (first, last) = (samples[0], samples[samples.len() - 1]);
        let largest_step = samples.array_windows().map(|[a, b]| (a - b).abs()).fold(0.0, f32::max);
        assert!(
            if recipe.loops { (first - last).abs() <= largest_step } else { first.abs().max(last.abs()) < 0.01 },
            "{name}"
        );
    }
}

#[test]
fn a_sketch_is_light_and_faces_outwards() {
    let body = Body::load("cat");
    for (sketch, most) in Sketch::ALL.into_iter().zip([700, 160, 40]) {
        let mesh = Skin::sketched(&body, sketch).mesh;
        assert_sound(&mesh, "sketch");
        assert!(mesh.indices.len() / 3 < most, "{}", mesh.indices.len() / 3);
        for corners in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize]);
            assert!((b.position - a.position).cross(c.position - a.position).dot(a.normal + b.normal + c.normal) > 0.0);
        }
    }
}

#[test]
fn a_flipbook_moves_and_its_last_page_leads_into_its_first() {
    let body = Arc::new(Body::load("cat"));
    let skin = Skin::sketched(&body, Sketch::Rounded);
    let pages = Flipbook::new(&body, &skin, "bolt", 3.2, 12).pages;
    let change = |from: usize, to: usize| {
        pages[from].vertices.iter().zip(&pages[to].vertices).map(|(a, b)| a.position.distance(b.position)).sum::<f32>()
    };
    let largest = (0..11).map(|page| change(page, page + 1)).fold(0.0, f32::max);
    assert!(change(11, 0) < largest * 1.3 && change(0, 6) > largest * 1.3, "{largest}, {}", change(11, 0));
}

/// Whether a hat touches the crown of a head, shows above it, and leaves its eyes clear.
fn fits(hat: &MeshData, body: &Body, skin: &MeshData) -> bool {
    let between_the_ears =
        |at: &Vec3| at.x.abs() < body.face.eye.x && at.y > body.face.eye.y && at.z > body.face.eye.z - 0.2;
    let crown: Vec<_> = skin.vertices.iter().map(|it| it.position).filter(between_the_ears).collect();
    let (top, (least, most)) = (crown.iter().map(|at| at.y).fold(0.0, f32::max), hat.bounds());
    least.y < top && most.y > top + 0.01 && least.y > body.face.eye.y && least.x < 0.0 && most.x > 0.0
}

#[test]
fn every_hat_fits_every_face_in_every_length_of_fur_on_a_cat_and_on_a_kitten() {
    let heads = (0..Trait::Face.options().len())
        .flat_map(|face| (0..Trait::Length.options().len()).map(move |fur| (face, fur)));
    let mut misfits = Vec::new();
    for (index, (face, fur)) in heads.enumerate() {
        let mut design = Design::default();
        for (of, option) in [
            (Trait::Face, face),
            (Trait::Length, fur),
            (Trait::Legs, index),
            (Trait::Build, face + fur),
            (Trait::Ears, index),
        ] {
            design[of] = (option % of.options().len()) as u8;
        }
        for name in ["cat", "kitten"] {
            let body = Body::shaped(name, design.shape());
            let skin = Skin::new(&body, 0.025).mesh;
            let unfit = WARDROBE.hats().filter(|hat| !fits(&Skin::worn(&body, hat).mesh, &body, &skin));
            misfits.extend(unfit.map(|hat| format!("{} on a {name} with face {face} and fur {fur}", hat.id)));
        }
    }
    assert!(misfits.is_empty(), "{misfits:#?}");

    let [tall, short] = [1, 2].map(|legs| {
        let mut design = Design::default();
        design[Trait::Legs] = legs;
        Body::shaped("cat", design.shape())
    });
    assert!(!fits(&Skin::worn(&tall, &WARDROBE.garments[0]).mesh, &short, &Skin::new(&short, 0.025).mesh));
}

#[test]
fn no_face_of_a_garment_would_be_covered_by_its_own_ink() {
    let cat = Body::load("cat");
    for garment in &WARDROBE.garments {
        assert_eq!(Skin::worn(&cat, garment).mesh.backlit(), [0; 0], "{}", garment.id);
    }
    let unworn = whiskerwatt_art::props::build(&props::all()["sunflower_hat"], Detail::Near).opaque;
    assert!(!unworn.backlit().is_empty());
}
