//! Levels of one's own: what counts as a switch, goals, linked files, marks from Blender, and doubts.

use std::path::Path;

use level::{Level, LevelName, Source};
use whiskerwatt_sim::{ProgressEvent, Sim, Start, ThingState, check_dialogue, script::Script};

use crate::play::*;

fn case(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/makers").join(name)
}

fn gate(switch: &str) -> String {
    format!("{{ kind = 'door', id = 'gate', at = [9, 1, 0], size = [2, 2, 0.3], opens_with = ['{switch}'] }}")
}

impl Play {
    fn is_open(&mut self) -> bool {
        self.steps("{ ticks = 5 }").thing("gate").state == ThingState::OPEN
    }

    fn zap(&mut self, id: &str) -> &mut Self {
        self.steps(&format!("{{ seconds = 1, aim = '{id}', press = ['laser'] }}"))
    }
}

const PEN: &str = "{ kind = 'pen', id = 'pen', at = [0, 0.5, 9], size = [3, 1, 3] }";
const STRAY: &str = "{ kind = 'stray', at = [0, 0, 5], home_radius = 0.05 }";
const HERD_IT: &str = "{ go_to = [0, 0, 6.5] }, { seconds = 1 }";

#[test]
fn a_pen_opens_a_door_once_it_has_its_strays_and_forces_no_round() {
    let far = "{ kind = 'stray', at = [-15, 0, -15] }";
    for (pen, other, opens) in
        [(PEN, "", true), (PEN, far, false), (&PEN.replace("size", "count = 1, size"), far, true)]
    {
        let mut play = Play::on_floor(&[pen, STRAY, other, &gate("pen")]);
        assert!(!play.is_open() && play.sim.round().is_none());
        assert_eq!((play.steps(HERD_IT).is_open(), play.sim.progress().won), (opens, false));
    }
}

#[test]
fn strays_and_a_pen_make_a_round_unless_the_level_says_otherwise() {
    for (head, has_one) in [
        ("", true),
        ("round = false", false),
        ("goal.with = ['pen']", false),
        ("round = true\ngoal.with = ['pen']", true),
    ] {
        assert_eq!(
            Sim::new(level_with(head, &[FLOOR, CAT, PEN, STRAY]), Start::default()).round().is_some(),
            has_one,
            "{head}"
        );
    }
}

#[test]
fn a_group_is_on_once_its_last_is_beaten_and_stays_on_when_they_recover() {
    for (kind, team) in [("'rat', group = 'crag'", "crag"), ("'cat', colony = 'crag'", "crag")] {
        let foe = |id, x| format!("{{ kind = {kind}, id = '{id}', at = [{x}, 0, 14], health = 1 }}");
        let mut play = Play::on_floor(&[&foe("a", -6), &foe("b", 6), &gate(team)]);
        assert!(!play.zap("a").is_open() && play.zap("b").is_open(), "{kind}");
        assert!(play.steps("{ seconds = 40 }").is_open());
    }
    for kind in ["crate", "dummy"] {
        let mut play =
            Play::on_floor(&[&format!("{{ kind = '{kind}', id = 'it', at = [0, 0, 3], health = 1 }}"), &gate("it")]);
        assert!(!play.is_open() && play.zap("it").is_open(), "{kind}");
    }
}

#[test]
fn a_talker_is_on_once_heard_to_the_end_and_not_when_walked_out_on() {
    let mut play = Play::on_floor(&[crate::talking::AMIGO, &gate("amigo")]);
    assert!(!play.steps("{ ticks = 2, press = ['interact'] }, { ticks = 2, choose = 'leave' }").is_open());
    play.talk(0);
    assert!(play.is_open());
}

#[test]
fn a_goal_wins_once_when_all_its_switches_are_on() {
    let target = |id, x| format!("{{ kind = 'button', id = '{id}', trigger = 'laser', at = [{x}, 0, 4] }}");
    let level = level_with("goal = { with = ['a', 'b'] }", &[FLOOR, CAT, &target("a", -2), &target("b", 2)]);
    let mut play = Play::of(Sim::new(level, Start::default()));
    assert!(!play.zap("a").sim.progress().won);
    assert_eq!(play.zap("b").count(|event| matches!(event, ProgressEvent::Won)), 1);
}

#[test]
fn linked_files_share_items_and_remember_what_was_done_in_each() {
    let exit = |to: &str| format!("{{ kind = 'exit', at = [0, 1, -3], size = [2, 2, 1], to = '{to}' }}");
    let head =
        "format = 1\nname = 'Yard'\nuses = ['shared.toml']\ngoal = { with = ['it'], next = 'below/cellar.toml' }";
    let key = "{ kind = 'pickup', item = 'key', at = [0, 0, 0.5] }, { kind = 'dummy', id = 'it', at = [0, 0, 4], health = 1 }";
    let yard = format!("{head}\nthings = [{FLOOR}, {CAT}, {key}, {}, {}]", gate("it"), exit("below/cellar.toml"));
    let way_up = exit("../level.toml").replace("to =", "needs = 'key', to =");
    let cellar = format!("format = 1\nname = 'Cellar'\nuses = ['../shared.toml']\nthings = [{FLOOR}, {CAT}, {way_up}]");
    let shared =
        "format = 1\nitems.key = { title = 'Key' }\nprops.key.parts = [{ box = [0.1, 0.2, 0.1], colour = 'ffcc00' }]";
    let level = level_among(&[("level.toml", &yard), ("below/cellar.toml", &cellar), ("shared.toml", shared)]).unwrap();
    for (take, ends_in) in [("{ ticks = 3, press = ['interact'] }", "Yard"), ("{ ticks = 3 }", "Cellar")] {
        let mut play = Play::of(Sim::new(level.clone(), Start::default()));
        assert_eq!(play.steps("{ ticks = 1 }").steps(take).zap("it").sim.level().name.as_deref(), Some("Cellar"));
        play.steps("{ seconds = 1.6, move = [0, -1] }, { seconds = 1 }");
        assert_eq!((play.sim.level().name.as_deref(), play.sim.progress().won), (Some(ends_in), false));
        assert!(ends_in == "Cellar" || play.is_open());
    }
}

#[test]
fn a_levels_own_prop_is_solid_and_can_be_loose() {
    let props = "props.slab.parts = [{ box = [4, 2, 0.4], at = [0, 1, 0], colour = '808080', solid = true }]
        props.oak = { mass = 0.5, parts = [{ limb = [[0, 0, 0, 0.1], [0.3, 0, 0, 0.1]], colour = '808080', solid = true }] }";
    let things = [
        FLOOR,
        CAT,
        "{ kind = 'prop', prop = 'slab', at = [0, 0, 2] }, { kind = 'loose', id = 'it', prop = 'oak', at = [3, 2, 0] }",
    ];
    let mut play = Play::of(Sim::new(level_with(props, &things), Start::default()));
    assert!(play.steps("{ seconds = 3, move = [0, 1] }").cat().at.z < 2.0 && play.thing("it").at.y < 0.2);
}

/// The cat, behind a pane of the window's model that has these custom properties and this alpha mode.
fn behind_a_pane(properties: &str, mode: &str) -> Play {
    let glb = std::fs::read(case("alpha_blend.glb")).unwrap();
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let json = String::from_utf8_lossy(&glb[20..20 + length]).replace("BLEND", mode);
    let mut json: serde_json::Value = serde_json::from_str(&json).unwrap();
    (json["nodes"][0]["extras"], json["buffers"][0]["uri"]) =
        (serde_json::from_str(properties).unwrap(), "pane.bin".into());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pane.bin"), &glb[28 + length..]).unwrap();
    std::fs::write(folder.path().join("pane.gltf"), json.to_string()).unwrap();
    let text = std::fs::read_to_string(case("window.toml")).unwrap().replace("alpha_blend.glb", "pane.gltf");
    Play::of(Sim::new(Level::from_source(&Source::new("window", text), folder.path()).unwrap(), Start::default()))
}

#[test]
fn the_flashlight_passes_what_is_see_through_or_marked_as_glass() {
    let script = Script::read(&case("window.run.toml")).unwrap();
    Play::of(Sim::for_script(&script).unwrap()).script(&script);
    for (properties, state) in [("{}", ThingState::OFF), (r#"{ "glass": 1 }"#, ThingState::ON)] {
        let mut play = behind_a_pane(properties, "OPAQUE");
        assert_eq!(play.steps("{ seconds = 2, aim = 'b', press = ['flashlight'] }").thing("b").state, state);
    }
}

#[test]
fn an_object_stops_the_cat_unless_it_is_marked_as_not_solid_or_as_climbable() {
    for (properties, passes, climbs) in
        [("{}", false, false), (r#"{ "solid": false }"#, true, false), (r#"{ "climbable": true }"#, false, true)]
    {
        let mut play = behind_a_pane(properties, "OPAQUE");
        let cat = play.steps("{ seconds = 1.6, move = [0, 1] }").cat();
        assert_eq!(
            (cat.at.z > 0.3, play.states_of("player").contains(&ThingState::CLIMB)),
            (passes, climbs),
            "{properties}"
        );
    }
}

#[test]
fn doubts_name_what_is_over_nothing_an_empty_pen_and_a_cutter_and_are_silent_on_the_games_own_levels() {
    let doubts = |name: &str| {
        let level = LevelName::resolve(name, &case("")).unwrap().load().unwrap();
        check_dialogue(&level).unwrap();
        Sim::new(level, Start::default())
            .doubts()
            .iter()
            .map(|it| format!("{}: {}\n", it.line.unwrap(), it.cause))
            .collect::<String>()
    };
    for (name, words) in [
        ("void.toml", "4: there is nothing under this player"),
        ("void.toml", "5: there is nothing under this stray"),
        ("pen.toml", "5: there are too few strays"),
        ("hidden.toml", "`Cutter`; if it is only a Boolean's cutter"),
    ] {
        assert!(doubts(name).contains(words), "{}", doubts(name));
    }
    for name in Level::built_in_names().iter().map(String::as_str).chain(["dialogue.toml", "window.toml"]) {
        assert_eq!(doubts(name), "", "{name}");
    }
}
