//! Whatever prop of a maker's the loader lets through can be meshed.

use std::path::Path;

use glam::IVec3;
use level::{Level, Source, noise};
use whiskerwatt_art::{Detail, props};

#[test]
fn any_prop_that_is_accepted_is_meshed_with_a_bounded_number_of_sound_triangles() {
    const NUMBERS: [&str; 9] = ["0", "-1", "0.002", "0.1", "0.1", "1", "1", "3", "360"];
    const SHAPES: [&str; 11] = [
        "box = [?, ?, ?]",
        "ball = [?, ?, ?]",
        "lathe = [[?, ?], [?, ?], [?, ?]]",
        "tier = [[?, ?], [?, ?]]",
        "limb = [[?, ?, ?, ?], [?, ?, ?, ?]]",
        "limb = [[?, ?, ?, ?]]",
        "lumps = [[?, ?, ?, ?], [0, 0, 0, ?]], foliage = true",
        "prism = { outline = [[?, ?], [?, ?], [?, ?]], depth = ? }",
        "flower = { radius = ?, petals = ? }",
        "frond = { bend = [?, ?], tip = [?, ?], width = ? }",
        "rock = { radii = [?, ?, ?], seed = 1 }",
    ];
    let mut accepted = 0;
    for (seed, shape) in (0..1_100).zip(SHAPES.iter().cycle()) {
        let number = |blank| NUMBERS[(noise::hash(IVec3::new(seed, blank, 0)) * NUMBERS.len() as f32) as usize];
        let part: String =
            shape.split_inclusive('?').zip(0..).map(|(piece, blank)| piece.replace('?', number(blank))).collect();
        let text = format!(
            "format = 1\nprops.it.parts = [{{ colour = '808080', {part} }}]\nthings = [{{ kind = 'player', at = [0, 0, 0] }}]"
        );
        let Ok(level) = Level::from_source(&Source::new("own", text), Path::new("")) else { continue };
        accepted += 1;
        for detail in [Detail::Far, Detail::Middle, Detail::Near] {
            let meshes = props::build(level.prop("it"), detail);
            for mesh in [meshes.opaque, meshes.foliage] {
                assert!(
                    mesh.indices.len() < 300_000 && mesh.vertices.iter().all(|it| it.position.is_finite()),
                    "{part}"
                );
            }
        }
    }
    assert!((200..900).contains(&accepted), "{accepted}");
}
