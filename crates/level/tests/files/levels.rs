//! Levels as people write and save them.

use std::{fs, path::Path};

use glam::Vec3;
use proptest::prelude::*;
use whiskerwatt_level::{Level, LevelName, Medal, Source, limits};

use crate::{assert_refused, seeded};

const FLOOR: &str = r#"format = 1

[[things]]
kind = "block"
at = [0, -0.5, 0]
size = [40, 1, 40]

[[things]]
kind = "player"
at = [0, 0, 0]

[[things]]
kind = "button"
id = "knöpfchen"
at = [2, 0, 0]
trigger = "laser"

[[things]]
kind = "door"
at = [0, 1, 5]
size = [2, 2, 0.3]
opens_with = ["knöpfchen"]
"#;

/// One triangle, as an exporter writes it.
const TRIANGLE: &str = r#"{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
"nodes":[{"mesh":0,"translation":[0,2,0]}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[1,0,1]}],
"bufferViews":[{"buffer":0,"byteLength":36}],
"buffers":[{"byteLength":36,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/"}]}"#;

fn load(text: &str) -> Result<Level, String> {
    Level::from_source(&Source::new("my.toml", text), Path::new("")).map_err(|fault| fault.to_string())
}

fn with(things: &str) -> Result<Level, String> {
    load(&format!("format = 1\nthings = [\n{{ kind = 'player', at = [0, 0, 0] }},\n{things}]"))
}

#[test]
fn a_herd_becomes_strays_that_stand_apart_in_its_box() {
    for (count, [x, z]) in [(1, [0.1, 0.1]), (7, [17.0, 2.0]), (36, [3.0, 3.0]), (30, [0.5, 15.0]), (35, [3.9, 2.6])] {
        let level =
            with(&format!("{{ kind = 'herd', id = 'h', at = [5, 2, 0], size = [{x}, 2, {z}], count = {count} }}"))
                .unwrap();
        let strays = &level.things[1..];
        assert_eq!((strays.len(), strays[0].id.as_str(), strays[0].kind.name().as_str()), (count, "h.1", "stray"));
        for (index, stray) in strays.iter().enumerate() {
            assert!((stray.at - Vec3::new(5.0, 1.0, 0.0)).abs().cmple(Vec3::new(x, 0.0, z) / 2.0).all());
            assert!(strays[..index].iter().all(|other| other.at.distance(stray.at) > 0.49));
        }
    }
}

#[test]
fn a_row_is_laid_end_to_end_round_its_corners() {
    let level = with("{ kind = 'row', prop = 'rails', at = [0, 1, 0], to = [[5, 0], [5, 0], [5, 2]] }").unwrap();
    let ends: Vec<_> =
        level.props.iter().map(|it| [-1.0, 1.0].map(|x| it.transform().transform_point3(Vec3::X * x))).collect();
    assert_eq!(ends.len(), 4);
    assert!(ends[0][0].distance(Vec3::Y) < 1e-5 && ends[3][1].distance(Vec3::new(5.0, 1.0, 2.0)) < 1e-5);
    assert!(ends.array_windows().all(|[before, after]| before[1].distance(after[0]) < 1e-5));
}

#[test]
fn a_stream_digs_its_bed_and_nothing_else() {
    let terrain = "{ kind = 'terrain', at = [0, 0, 0], size = [20, 1, 20], flats = [{ at = [0, 0], radius = 20, height = 0 }], \
        streams = [{ width = 2, depth = 0.9, points = [[-9, 0], [0, 0], [9, 0]] }] }";
    let terrain = with(terrain).unwrap().terrain.unwrap();
    assert_eq!([0.0, 1.0, 3.0].map(|z| terrain.height(glam::vec2(0.0, z))), [-0.9, -0.9, 0.0]);
}

#[test]
fn a_wrong_field_of_the_farm_gets_its_line_and_cause() {
    for (wrong, cause) in [
        ("'stray', home_radius = 0", "`home_radius`: must be above zero"),
        ("'pen'", "missing field `size`"),
        ("'cat', goal = [1, 2]", "`goal`: needs 3 numbers"),
        ("'herd', size = [2, 1, 2], count = 17", "room for 16 strays"),
        ("'herd', size = [2, 1, 2], count = -1", "`count`"),
        ("'herd', size = [999, 1, 999], count = 4000000000", "limit of 50000 things"),
        ("'row', prop = 'rail', to = [[1, 1]]", "did you mean `rails`"),
        ("'row', prop = 'rails', to = []", "`to` names no point"),
        ("'row', prop = 'rails', to = [[4000, 0]], length = 0.0001", "limit of 20000 props"),
    ] {
        assert_refused(with(&format!("{{ at = [0, 0, 0], kind = {wrong} }}")), &["my.toml:4:", cause]);
    }
}

#[test]
fn medals_are_earned_to_the_tick_and_must_be_in_order() {
    let medals = |times: &str| load(&FLOOR.replace("format = 1", &format!("format = 1\nmedals = {{ {times} }}")));
    let good = medals("gold = 10, silver = 20, bronze = 30.5").unwrap().medals.unwrap();
    assert_eq!(
        [600, 601, 1830, 1831].map(|ticks| good.earned_by(ticks)),
        [Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Bronze), None]
    );
    assert_refused(medals("gold = 30, silver = 20, bronze = 10"), &["my.toml:2:", "`gold` must be the shortest"]);
}

#[test]
fn a_wrong_level_gets_its_name_line_and_cause() {
    assert_eq!(load(FLOOR).unwrap().things.len(), 4);
    for (right, wrong, pieces) in [
        ("\"block\"", "\"blok\"", &["my.toml:4:", "kind `blok`", "did you mean `block`"][..]),
        ("\"block\"", "\"Block\"", &["my.toml:4:", "did you mean `block`"]),
        ("size = [40", "sise = [40", &["my.toml:6:", "field `sise`", "did you mean `size`"]),
        ("kind = \"block\"", "knid = \"block\"", &["my.toml:4:", "field `knid`", "did you mean `kind`"]),
        ("at = [2", "att = [2", &["my.toml:15:", "did you mean `at`"]),
        ("\"laser\"", "\"lazer\"", &["my.toml:16:", "trigger `lazer`", "did you mean `laser`"]),
        ("[0, -0.5, 0]", "[0, nan, 0]", &["my.toml:5:", "`at`", "nan"]),
        ("[0, -0.5, 0]", "[0, 1e300, 0]", &["my.toml:5:", "`at`", "finite"]),
        ("[0, -0.5, 0]", "[0, 6000, 0]", &["my.toml:5:", "limit of 5000"]),
        ("[0, -0.5, 0]", "[0, -0,5, 0]", &["my.toml:5:", "needs 3 numbers, not 4"]),
        ("[40, 1, 40]", "[40, -1, 40]", &["my.toml:6:", "`size`", "above zero"]),
        ("[40, 1, 40]", "[40, 0, 40]", &["my.toml:6:", "`size`", "above zero"]),
        ("size = [40, 1, 40]", "", &["my.toml:3:", "missing field `size`"]),
        (
            "kind = \"door\"",
            "kind = \"door\"\nid = \"knöpfchen\"",
            &["my.toml:20:", "`knöpfchen` is already used on line 14"],
        ),
        ("[\"knöpfchen\"]", "[\"knopfchen\"]", &["my.toml:22:", "button id `knopfchen`", "did you mean `knöpfchen`"]),
        ("[\"knöpfchen\"]", "[\"player\"]", &["my.toml:22:", "`player` is a player and no button"]),
        ("\"player\"", "\"dummy\"", &["my.toml:1:", "no player"]),
        (
            "\"player\"",
            "\"prop\"\nprop = \"oke\"\nat = [0, 0, 0]\n[[things]]\nkind = \"player\"",
            &["my.toml:10:", "prop `oke`"],
        ),
        ("format = 1", "format = 2\nweather = 3", &["my.toml:1:", "`format` 2 is newer"]),
        ("format = 1", "", &["my.toml:1:", "`format` is missing"]),
        ("format = 1", "format = 1\ndaylight = 3", &["my.toml:2:", "`daylight`", "from 0 to 1"]),
        ("format = 1", "format = 1\nname = “Puddle”", &["my.toml:2:", "“Puddle”"]),
    ] {
        assert_refused(load(&FLOOR.replacen(right, wrong, 1)), pieces);
    }
}

#[test]
fn a_wrong_field_mount_or_talker_gets_its_line_and_cause() {
    for (fields, right, wrong, cause) in [
        ("kind = 'zone'; size = [1, 1, 1]; effect = '?'", "zoomies", "zomies", "did you mean `zoomies`"),
        ("kind = 'fire'; size = [1, 1, 1]; power = { with = ['?'] }", "knöpfchen", "knopf", "button id `knopf`"),
        ("kind = 'drip'; size = [1, 1, 1]; power = { pulse = [1, ?] }", "2", "-2", "above zero"),
        ("kind = 'current'; size = [1, 1, 1]; push = [0, ?, 0]", "3", "nan", "nan"),
        ("kind = 'water'; size = [1, 1, 1]; drains_with = ['?']", "knöpfchen", "player", "no button"),
        ("kind = 'rope'; length = ?", "3", "0", "above zero"),
        ("kind = 'mount'; species = '?'", "otter", "oter", "did you mean `otter`"),
        ("kind = 'talker'; node = 'Amigo'; who = '?'", "amigo", "Amigo", "did you mean `amigo`"),
        ("kind = 'talker'; who = 'amigo'; node = '?'", "AmigoMine", "AmigoMien", "did you mean `AmigoMine`"),
        ("kind = 'prop'; prop = 'mast_rotor'; spins_with = '?'", "knöpfchen", "player", "no button"),
        ("kind = 'prop'; prop = 'mast_rotor'; spins_until = '?'", "mill_coil", "mil_coil", "item `mil_coil`"),
    ] {
        let text =
            |value| format!("{FLOOR}[[things]]\nat = [0, 0, 0]\n{}", fields.replace("; ", "\n").replace('?', value));
        load(&text(right)).unwrap();
        assert_refused(load(&text(wrong)), &[&format!("my.toml:{}:", text(wrong).lines().count()), cause]);
    }
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let windows = format!("\u{feff}{}", FLOOR.replace('\n', "\r\n"));
    assert_eq!(load(&windows).unwrap().things, load(FLOOR).unwrap().things);
    assert_refused(load(&windows.replace("\"door\"", "\"dor\"")), &["my.toml:19:"]);
}

#[test]
fn a_file_that_is_missing_huge_or_not_utf8_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("уровень.toml");
    let read = || LevelName::File(path.clone()).load().map_err(|fault| fault.to_string());
    assert_refused(read(), &["уровень.toml", "cannot be read"]);
    fs::write(&path, FLOOR).unwrap();
    assert!(read().is_ok());
    fs::write(&path, [0xff, 0xfe, b'f', 0]).unwrap();
    assert_refused(read(), &["уровень.toml", "UTF-8"]);
    fs::File::create(&path).unwrap().set_len(limits::TEXT_BYTES + 1).unwrap();
    assert_refused(read(), &["larger than the limit of 32 MiB"]);
}

#[test]
fn too_many_things_are_refused() {
    let crates = |count| format!("{FLOOR}{}", "[[things]]\nkind = \"crate\"\nat = [0, 0, 0]\n".repeat(count));
    assert!(load(&crates(100)).is_ok());
    assert_refused(load(&crates(limits::THINGS)), &["limit of 50000"]);
    assert_refused(load(&crates(5 * limits::THINGS)), &["limit of 8 MiB"]);
}

fn with_scenery(gltf: Option<&str>) -> Result<Level, String> {
    let folder = tempfile::tempdir().unwrap();
    gltf.into_iter().for_each(|gltf| fs::write(folder.path().join("小屋.gltf"), gltf).unwrap());
    let text = format!("{FLOOR}\n[[things]]\nkind = \"scenery\"\nat = [0, 0, 0]\nfile = \"小屋.gltf\"\nscale = 2\n");
    Level::from_source(&Source::new("my.toml", text), folder.path()).map_err(|fault| fault.to_string())
}

#[test]
fn scenery_is_placed_by_its_nodes_and_its_scale() {
    let level = with_scenery(Some(TRIANGLE)).unwrap();
    let Some(whiskerwatt_level::SolidShape::Mesh(mesh)) = level.solids().last().map(|solid| solid.shape) else {
        panic!("no mesh")
    };
    assert_eq!(mesh.points, [Vec3::new(0.0, 4.0, 0.0), Vec3::new(2.0, 4.0, 0.0), Vec3::new(0.0, 4.0, 2.0)]);
}

#[test]
fn missing_or_broken_scenery_is_refused_at_its_line() {
    assert_refused(with_scenery(None), &["my.toml:27:", "小屋.gltf", "cannot be read"]);
    for (right, wrong, cause) in [
        ("\"asset\"", "asset", "not a glTF"),
        ("\"count\":3", "\"count\":30", "outside its buffer"),
        ("\"count\":3", "\"count\":9000000", "limit of 2000000 triangles"),
        ("5126", "5121", "wrong type"),
        ("\"POSITION\":0", "\"POSITION\":7", "not a glTF"),
        ("\"mesh\":0", "\"mesh\":0,\"children\":[0]", "twice"),
        ("data:application/octet-stream;base64,", "caf%e9.bin#", "not UTF-8"),
        ("\"mesh\":0,", "", "no triangles"),
        ("data:application/octet-stream;base64,", "lost.bin#", ".bin file"),
    ] {
        assert_refused(with_scenery(Some(&TRIANGLE.replacen(right, wrong, 1))), &["my.toml:27:", cause]);
    }
}

#[test]
fn every_built_in_level_loads_and_a_misspelt_name_gets_the_nearest() {
    assert!(Level::built_in_names().contains(&"valley".to_owned()));
    Level::built_in_names().iter().for_each(|name| drop(Level::built_in(name).unwrap()));
    assert_refused(LevelName::resolve("vally", Path::new("")), &["did you mean `valley`"]);
}

/// Replaces a few bytes of a text with one of the pieces that TOML and JSON are made of.
fn damaged(text: &'static str) -> impl Strategy<Value = String> {
    let piece =
        prop::sample::select(vec!["", "0", "9", "-", "\"", "[", "]", "{", "}", ",", "\n", "=", "e99", "%ff", "nan"]);
    (0..text.len(), 0..4_usize, piece).prop_map(|(at, cut, piece)| {
        format!("{}{piece}{}", &text[..text.floor_char_boundary(at)], &text[text.ceil_char_boundary(at + cut)..])
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_level_loads_or_is_refused_with_a_line(text in damaged(FLOOR)) {
        let outcome = Level::from_source(&Source::new("my.toml", text), Path::new(""));
        prop_assert!(outcome.err().is_none_or(|fault| fault.line.is_some()));
    }

    #[test]
    fn damaged_scenery_loads_or_is_refused_by_name(gltf in damaged(TRIANGLE)) {
        prop_assert!(with_scenery(Some(&gltf)).err().is_none_or(|message| message.contains("小屋.gltf")));
    }
}

#[test]
fn a_field_that_would_do_nothing_is_refused() {
    let with = |thing: &str| {
        Level::from_source(
            &Source::new("my.toml", format!("{FLOOR}\n[[things]]\nat = [0, 0, 0]\n{thing}")),
            Path::new(""),
        )
    };
    let water = "kind = 'water'\nsize = [1, 1, 1]\nclears_with = 'mill_coil'";
    assert!(with(water).is_ok() && with("kind = 'rat'\nhealth = 5").is_ok());
    assert!(with(&format!("{water}\ndrains_with = ['knöpfchen']")).unwrap_err().cause.contains("not both"));
    assert!(with("kind = 'roach'\nhealth = 5").unwrap_err().cause.contains("has no `health`"));
}

#[test]
fn an_arena_has_at_most_two_hundred_things() {
    let with = |count| {
        let pillars = "[[things]]\nkind = 'pillar'\nat = [0, 0, 9]\n".repeat(count);
        Level::from_source(&Source::new("my.toml", format!("{FLOOR}\n{pillars}")), Path::new(""))
    };
    assert!(with(200).is_ok() && with(201).unwrap_err().cause.contains("limit of 200"));
}

#[test]
fn every_fault_of_a_file_is_told_at_once_and_none_that_follows_from_another() {
    let text = "format = 1\ndaylight = 3\nnmae = 'x'\nthings = [
        { kind = 'button', id = 'b', at = [0, 0], trigger = 'lazer' },
        { kind = 'door', at = [0, 0, 0], size = [1, 1, 1], opens_with = ['b', 'c', 'd'] },
        { kind = 'block', at = [0, 0, 0], sise = [1, 1, 1] },
        { kind = 'scenery', at = [0, 0, 0], file = 'lost.glb' },
        { kind = 'player', at = [0, 0, 0], species = 'dog' }]";
    let faults = load(text).unwrap_err();
    let lines: Vec<_> = faults.lines().map(|fault| fault.split(':').nth(1).unwrap()).collect();
    assert_eq!(lines, ["2", "3", "5", "5", "6", "6", "7", "8", "9"], "{faults}");
    let slips = load(&FLOOR.replace("\"block\"", "block").replace("\"laser\"", "laser")).unwrap_err();
    assert!(slips.lines().count() == 2 && slips.contains("my.toml:16:"), "{slips}");
    assert_eq!(
        with(&"{ kind = 'blok', at = [0, 0, 0] },\n".repeat(5_000)).unwrap_err().lines().count(),
        limits::FAULTS
    );
}

#[test]
fn a_no_break_space_is_named_unless_it_is_in_quotes() {
    for pasted in ["at =\u{a0}[2", "at\u{a0}= [2", "\u{a0}at = [2"] {
        assert_refused(load(&FLOOR.replace("at = [2", pasted)), &["my.toml:15:", "no-break space"]);
    }
    assert!(load(&FLOOR.replace("format = 1", "format = 1\nname = 'A\u{a0}B'")).is_ok());
}

#[test]
fn a_wrong_definition_goal_or_link_gets_its_line_and_cause() {
    let with_head = |head: &str| load(&FLOOR.replace("format = 1", &format!("format = 1\n{head}")));
    let prop = |part: &str| format!("props.it.parts = [{{ colour = 'ffffff', {part} }}]");
    assert!(with_head(&prop("box = [1, 1, 1]")).is_ok());
    for (head, cause) in [
        (prop("box = [1, 0, 1]"), "part 1 needs every side above zero"),
        (prop("ball = [1, nan, 1]"), "beyond the limit"),
        (prop("box = [1, 1, 1], repeat = { count = 300 }"), "limit of 200 parts"),
        (prop("lumps = [[0, 0, 0, 0.01], [300, 0, 0, 0.01]]"), "close together"),
        (prop("box = [1, 1, 1]") + "\nprops.it.mass = 1", "needs a `solid` part"),
        ("items.key = { title = 'Key' }".into(), "give it a `prop`"),
        ("cast.fern = { name = 'Fern', body = 'kiten' }".into(), "`kitten`"),
        ("cast.fern = { name = 'Fern', look = { coat = 'gingre' } }".into(), "`ginger`"),
        ("goal = { with = ['knopf'] }".into(), "`knöpfchen`"),
        ("goal = { with = ['knöpfchen'], next = 'lost.toml' }".into(), "the level `lost.toml` cannot be read"),
        ("dialogue = ['lost.yarn']".into(), "dialogue `lost.yarn` cannot be read"),
    ] {
        assert_refused(with_head(&head), &["my.toml:2:", cause]);
    }
}

#[test]
fn the_form_of_each_field_is_learnt_from_its_reader() {
    use whiskerwatt_level::{KindName, fields::Form};
    let form = |kind: KindName, name: &str| kind.fields().into_iter().find(|it| it.name == name).map(|it| it.form);
    let forms = ["in_order", "facing", "opens_with", "id", "range"].map(|name| form(KindName::Door, name));
    assert_eq!(forms, [Some(Form::Flag), Some(Form::Number), Some(Form::List), Some(Form::Text), None]);
    assert_eq!([form(KindName::Lamp, "colour"), form(KindName::Pen, "count")], [Some(Form::Colour), Some(Form::Whole)]);
    assert!(matches!(form(KindName::Button, "trigger"), Some(Form::Choice(all)) if all.contains(&"laser".into())));
    assert!(matches!(form(KindName::Lamp, "power"), Some(Form::Table(all)) if all[0].name == "with"));
}

#[test]
fn every_place_that_a_named_cat_speaks_of_has_its_name_in_the_mill_too() {
    use whiskerwatt_level::named_cats::{self, Task};
    let [valley, mill] = ["valley", "mill"].map(|name| Level::built_in(name).unwrap());
    for cat in named_cats::all().values() {
        let visits =
            cat.favours.iter().filter_map(|it| if let Task::Visit { visit } = &it.task { Some(visit) } else { None });
        for id in visits.chain(cat.round.iter().map(|(_, id)| id)) {
            assert!(mill.title_or_id(id) == valley.title_or_id(id) && mill.title_or_id(id) != id, "{id}");
        }
    }
    assert_eq!(mill.title_of("nowhere"), None);
}
