//! glTF as its specification says. The `garden` models are one scene from Blender, and what gltfpack and Draco make of it.

use std::{path::Path, sync::Arc};

use glam::{Vec3, vec2, vec3};
use proptest::prelude::*;
use serde_json::{Value, json};
use whiskerwatt_level::{
    Kind, Level, Pack,
    scenery::{Model, Opacity, Texture, Wrap},
};

use crate::{assert_refused, seeded, spoilt};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models").join(name)).unwrap()
}

fn level_of(model: Vec<u8>, others: &str) -> Result<Level, String> {
    let text = format!("format = 1\nthings = [{{ kind = 'scenery', file = 'it.glb', at = [0, 0, 0] }}, {others}]");
    let files = [("level.toml".into(), text.into()), ("it.glb".into(), model)].into();
    Pack { name: "pack".into(), start: "level.toml".into(), files }.load().map_err(|fault| fault.to_string())
}

const PLAYER: &str = "{ kind = 'player', at = [0, 0, 0] }";

fn model(bytes: Vec<u8>) -> Arc<Model> {
    level_of(bytes, PLAYER).unwrap().models["it.glb"].clone()
}

fn address(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", data_encoding::BASE64.encode(bytes))
}

/// One triangle that faces up, to be changed.
struct Gltf(Value);

impl Gltf {
    fn new() -> Self {
        let mut gltf = Self(json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }, { "name": "Empty" }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 0 }, "material": 0 }] }],
            "materials": [{}], "accessors": [], "bufferViews": [], "buffers": [],
        }));
        gltf.floats("VEC3", &[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0]);
        let uvs = gltf.floats("VEC2", &[0.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
        gltf.set("/meshes/0/primitives/0/attributes", json!({ "TEXCOORD_0": uvs }))
    }

    /// Gives the index of a new accessor, which is also that of its view.
    fn bytes(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let index = self.0["buffers"].as_array().unwrap().len();
        for (list, entry) in [
            ("buffers", json!({ "byteLength": bytes.len(), "uri": address(bytes) })),
            ("bufferViews", json!({ "buffer": index, "byteLength": bytes.len() })),
            ("accessors", json!({ "bufferView": index, "componentType": component, "count": count, "type": shape })),
        ] {
            self.0[list].as_array_mut().unwrap().push(entry);
        }
        index
    }

    fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        let (width, bytes): (usize, Vec<_>) =
            (shape[3..].parse().unwrap(), numbers.iter().flat_map(|it| it.to_le_bytes()).collect());
        self.bytes(shape, 5126, numbers.len() / width, &bytes)
    }

    /// Adds fields to the object at a JSON pointer.
    fn set(mut self, pointer: &str, fields: Value) -> Self {
        self.0.pointer_mut(pointer).unwrap().as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        self
    }

    fn textured(self, image: &[u8], texture: Value, info: Value) -> Self {
        self.set("", json!({ "images": [{ "uri": address(image) }], "textures": [texture] }))
            .set("/materials/0", json!({ "pbrMetallicRoughness": { "baseColorTexture": info } }))
    }

    fn level(&self, others: &str) -> Result<Level, String> {
        level_of(self.0.to_string().into(), others)
    }

    fn model(&self) -> Arc<Model> {
        model(self.0.to_string().into())
    }

    fn points(&self) -> Vec<Vec3> {
        self.model().surfaces.iter().flat_map(|it| it.triangles.points.clone()).collect()
    }
}

/// 8 by 8.
fn red_over_blue() -> Vec<u8> {
    (0..64).flat_map(|at| if at < 32 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }).collect()
}

fn png() -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_raw(8, 8, red_over_blue()).unwrap().write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

fn webp() -> Vec<u8> {
    let mut webp = Vec::new();
    image_webp::WebPEncoder::new(&mut webp).encode(&red_over_blue(), 8, 8, image_webp::ColorType::Rgba8).unwrap();
    webp
}

/// Its area, the sum of its triangles' places, colours and normals weighted by that, and its area in texture space.
fn measures(model: &Model) -> [f32; 11] {
    let mut sums = [0.0; 11];
    for surface in &model.surfaces {
        for triangle in &surface.triangles.indices {
            let ([a, b, c], at) = (surface.triangles.corners(*triangle), triangle.map(|it| it as usize));
            let (facing, area) = (b - a).cross(c - a).normalize_and_length();
            let [u, v, w] = at.map(|at| surface.uvs[at]);
            let tiles = surface.paint.texture.map_or(0.0, |_| (v - u).perp_dot(w - u).abs());
            let mean = |of: &dyn Fn(usize) -> Vec3| (at.map(of).iter().sum::<Vec3>() / 3.0 * area).to_array();
            let colour = mean(&|at| surface.colours[at].truncate());
            let agreement = mean(&|at| Vec3::splat(surface.normals[at].dot(facing)));
            let all =
                [&[area, tiles][..], &mean(&|at| surface.triangles.points[at] + 50.0), &colour, &agreement].concat();
            sums.iter_mut().zip(all).for_each(|(sum, part)| *sum += part);
        }
    }
    sums
}

#[test]
fn a_quantized_instanced_meshopt_or_draco_model_is_the_same_as_the_plain_one() {
    let plain = measures(&model(sample("garden.glb")));
    assert!(plain[8] > plain[0] * 0.95, "a mirrored object faces outwards");
    for name in ["garden_quantized.glb", "garden_meshopt.glb", "garden_draco.glb"] {
        let packed = measures(&model(sample(name)));
        assert!(
            plain.iter().zip(packed).all(|(plain, packed)| (packed / plain - 1.0).abs() < 0.02),
            "{name}: {packed:?}, {plain:?}"
        );
    }
}

#[test]
fn blenders_samples_are_tiled_sharp_clear_or_rightly_refused() {
    let tiled = model(sample("tex_transform.glb"));
    assert!(
        tiled.surfaces[0].uvs.contains(&vec2(4.0, -3.0)) && tiled.surfaces[0].paint.texture.unwrap().1.is_smooth[0]
    );
    assert_eq!(model(sample("nearest.glb")).surfaces[0].paint.texture.unwrap().1.is_smooth, [false; 2]);
    let opacity = |name| model(sample(name)).surfaces[0].paint.opacity;
    assert_eq!(["transmission.glb", "attribute.glb"].map(opacity), [Opacity::SeeThrough, Opacity::Opaque]);
    assert_refused(level_of(sample("far.glb"), PLAYER), &["lies 20000 m from its own origin"]);
    assert_refused(
        Gltf::new().set("/nodes/0", json!({ "scale": [20000, 1, 1] })).level(PLAYER),
        &["lower its `scale`"],
    );
}

#[test]
fn a_texture_is_turned_as_the_specification_turns_it_and_wraps_as_its_sampler_says() {
    let transform = json!({ "KHR_texture_transform": { "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.5] } });
    let gltf = Gltf::new().set("", json!({ "samplers": [{ "wrapS": 33071, "wrapT": 33648, "minFilter": 9729 }] }));
    let model = gltf
        .textured(&png(), json!({ "source": 0, "sampler": 0 }), json!({ "index": 0, "extensions": transform }))
        .model();
    let (uvs, (_, sampling)) = (&model.surfaces[0].uvs, model.surfaces[0].paint.texture.unwrap());
    assert!(uvs[1].distance(vec2(0.5, 1.0)) < 1e-5 && uvs[2].distance(vec2(0.0, 0.5)) < 1e-5, "{uvs:?}");
    assert_eq!((sampling.wrap, sampling.mipmaps), ([Wrap::Clamp, Wrap::Mirror], None));
}

#[test]
fn each_format_of_image_gives_the_same_picture_and_an_unknown_one_says_what_to_do() {
    let by = |extension: &str| json!({ "extensions": { extension: { "source": 0 } } });
    for (image, texture) in [
        (png(), json!({ "source": 0 })),
        (webp(), by("EXT_texture_webp")),
        (sample("red_over_blue_etc1s.ktx2"), by("KHR_texture_basisu")),
        (sample("red_over_blue_uastc.ktx2"), by("KHR_texture_basisu")),
    ] {
        let pixels = Gltf::new().textured(&image, texture, json!({ "index": 0 })).model().textures[&0].srgba.clone();
        assert!(
            pixels.len() == 256 && pixels.iter().zip(red_over_blue()).all(|(ours, right)| ours.abs_diff(right) < 16)
        );
    }
    assert_refused(
        Gltf::new().textured(b"GIF89a", json!({ "source": 0 }), json!({ "index": 0 })).level(PLAYER),
        &["PNG or JPEG"],
    );
}

#[test]
fn mipmaps_halve_to_one_pixel_and_a_clear_pixel_darkens_nothing() {
    let leaf = Texture { width: 2, height: 1, srgba: vec![0, 200, 0, 255, 0, 0, 0, 0] };
    assert_eq!(leaf.halved().unwrap().srgba, [0, 200, 0, 128]);
    let tall = Texture { width: 3, height: 8, srgba: vec![9; 96] };
    let sizes: Vec<_> = std::iter::successors(Some(tall), Texture::halved).map(|it| (it.width, it.height)).collect();
    assert_eq!(sizes, [(3, 8), (1, 4), (1, 2), (1, 1)]);
}

#[test]
fn alpha_is_kept_cut_or_blended_by_the_materials_mode() {
    let half_clear = json!({ "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0.4] } });
    for (mode, opacity, is_there) in [
        (json!({}), Opacity::Opaque, false),
        (json!({ "alphaMode": "MASK" }), Opacity::CutOut, false),
        (json!({ "alphaMode": "MASK", "alphaCutoff": 0.3 }), Opacity::CutOut, true),
        (json!({ "alphaMode": "BLEND" }), Opacity::SeeThrough, false),
    ] {
        let model = Gltf::new().set("/materials/0", half_clear.clone()).set("/materials/0", mode).model();
        assert_eq!((model.surfaces[0].paint.opacity, model.surfaces[0].colours[0].w >= 0.5), (opacity, is_there));
    }
    let glossy =
        json!({ "KHR_materials_pbrSpecularGlossiness": { "diffuseFactor": [1, 0, 0, 1] }, "KHR_materials_unlit": {} });
    let model = Gltf::new().set("/materials/0", json!({ "extensions": glossy })).model();
    assert!(
        model.surfaces[0].colours[0].y == 0.0
            && model.surfaces[0].paint.is_unlit
            && !model.surfaces[0].paint.is_double_sided
    );
}

#[test]
fn shape_keys_sparse_data_skins_and_instances_move_the_points() {
    let mut gltf = Gltf::new();
    let (places, lift) = (gltf.bytes("SCALAR", 5121, 1, &[2]), gltf.floats("VEC3", &[0.0, 4.0, 0.0]));
    let sparse = json!({ "count": 1, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": lift } });
    gltf.0["accessors"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse }));
    let gltf = gltf.set("/meshes/0/primitives/0", json!({ "targets": [{ "POSITION": 4 }] }));
    assert_eq!(gltf.points()[2], Vec3::X);
    let gltf = gltf.set("/meshes/0", json!({ "weights": [0.5] }));
    assert_eq!(gltf.points()[1..], [Vec3::Z, vec3(1.0, 2.0, 0.0)]);
    assert_eq!(gltf.set("/nodes/0", json!({ "weights": [1] })).points()[2].y, 4.0);

    let mut gltf = Gltf::new();
    let (joints, weights) =
        (gltf.bytes("VEC4", 5121, 3, &[0; 12]), gltf.floats("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(3)));
    let nodes = json!([{ "mesh": 0, "skin": 0, "translation": [9, 0, 0] }, { "translation": [0, 3, 0] }]);
    let gltf = gltf.set("", json!({ "nodes": nodes, "scenes": [{ "nodes": [0, 1] }], "skins": [{ "joints": [1] }] }));
    assert_eq!(
        gltf.set("/meshes/0/primitives/0/attributes", json!({ "JOINTS_0": joints, "WEIGHTS_0": weights })).points()[0],
        Vec3::Y * 3.0
    );

    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    let points = Gltf::new().set("/nodes/0", json!({ "extensions": instancing })).points();
    assert_eq!((points.len(), points[8]), (9, Vec3::X * 2.0));
}

#[test]
fn a_hidden_node_takes_its_children_with_it() {
    for (visible, surfaces) in [(true, 2), (false, 1)] {
        let nodes = json!([{ "mesh": 0 }, { "children": [2], "extensions": { "KHR_node_visibility": { "visible": visible } } }, { "mesh": 0 }]);
        assert_eq!(
            Gltf::new().set("", json!({ "nodes": nodes, "scenes": [{ "nodes": [0, 1] }] })).model().surfaces.len(),
            surfaces
        );
    }
}

#[test]
fn what_is_left_out_is_named_in_one_short_warning_or_refusal() {
    let (shiny, odd) = (json!(["KHR_materials_sheen"]), json!(["EXT_texture_avif", "KHR_lights_punctual"]));
    let with = |fields: Value| Gltf::new().set("", fields).level(PLAYER);
    assert!(with(json!({ "extensionsUsed": shiny, "extensionsRequired": shiny })).unwrap().doubts.is_empty());
    let doubts = with(json!({ "extensionsUsed": odd, "animations": [{}] })).unwrap().doubts;
    assert!(
        doubts.len() == 1
            && ["lights", "animations", "`EXT_texture_avif`"].iter().all(|it| doubts[0].cause.contains(it))
    );
    let refusal = with(json!({ "extensionsRequired": odd })).unwrap_err();
    assert!(
        refusal.len() < 160 && refusal.contains("`EXT_texture_avif`") && refusal.contains("export it again"),
        "{refusal}"
    );
}

#[test]
fn empties_are_things_at_their_places_unless_the_level_has_their_ids() {
    let level = level_of(sample("garden.glb"), "").unwrap();
    let places = ["player", "button", "coil"].map(|id| level.thing(id).unwrap().at);
    assert_eq!(places, [vec3(0.0, 0.0, -2.0), vec3(4.5, 0.0, 11.0), vec3(0.0, 0.0, 20.0)]);
    assert_eq!(level_of(sample("garden.glb"), PLAYER).unwrap().thing("player").unwrap().at, Vec3::ZERO);
}

#[test]
fn custom_properties_are_read_as_blender_writes_them_and_a_wrong_one_names_its_object() {
    let with = |properties: Value| {
        let turn = std::f32::consts::FRAC_1_SQRT_2;
        let gate = json!({ "name": "Gate", "extras": properties, "translation": [0, 1, 4], "rotation": [0, turn, 0, turn], "scale": [1, 1, 0.1] });
        let levers = "{ kind = 'lever', id = 'a', at = [0, 0, 0] }, { kind = 'lever', id = 'b', at = [1, 0, 0] }";
        Gltf::new().set("", json!({ "nodes": [gate] })).level(&format!("{PLAYER}, {levers}"))
    };
    let level =
        with(json!({ "kind": "door", "opens_with": "a, b", "stays_open": 1, "cycles": { "samples": 9 } })).unwrap();
    let (gate, Kind::Door(door)) = (level.thing("Gate").unwrap(), &level.thing("Gate").unwrap().kind) else {
        panic!("no door")
    };
    assert!(
        door.stays_open
            && door.opens_with == ["a", "b"]
            && door.size.distance(vec3(2.0, 2.0, 0.2)) < 1e-4
            && gate.facing == 90.0
    );
    assert_refused(with(json!({ "kind": "dor" })), &["level.toml:2:", "`Gate`", "did you mean `door`"]);
    assert_refused(
        with(json!({ "kind": "door", "opens_with": "['c']" })),
        &["level.toml:2:", "`Gate`", "button id `c`"],
    );
}

fn any_sample(names: &[&str]) -> impl Strategy<Value = Vec<u8>> + use<> {
    prop::strategy::Union::new(names.iter().map(|name| spoilt(sample(name))))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_model_loads_or_is_refused_briefly(bytes in any_sample(&["garden_meshopt.glb", "garden_draco.glb", "nearest.glb"])) {
        prop_assert!(level_of(bytes, PLAYER).err().is_none_or(|faults| faults.lines().all(|fault| fault.len() < 600)));
    }

    #[test]
    fn a_damaged_image_is_whole_or_is_refused(
        bytes in prop_oneof![spoilt(webp()), spoilt(png()), any_sample(&["red_over_blue_etc1s.ktx2", "red_over_blue_uastc.ktx2"])],
    ) {
        prop_assert!(Texture::decode(&bytes, &mut 10_000).ok().is_none_or(|it| it.srgba.len() as u32 == 4 * it.width * it.height));
    }
}
