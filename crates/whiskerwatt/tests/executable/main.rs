//! The executable, as people and tools run it. The pictures and the window use the software Vulkan driver.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it runs only on a desktop")]

mod making;
#[cfg(target_os = "linux")]
mod window;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

const YARD: &str = "format = 1
things = [
    { kind = 'block', at = [0, -0.5, 0], size = [30, 1, 30], material = 'grass' },
    { kind = 'player', at = [0, 0, 0] },
    { kind = 'crate', id = 'box', at = [1, 0, 4] },
]";

/// An empty folder to run in, with a level in it.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("yard.toml", YARD);
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn script(&self, level: &str, steps: &str) -> &Self {
        self.write("script.toml", &format!("format = 1\nlevel = '{level}'\nsteps = [\n{steps}]"));
        self
    }

    /// With no display and no sound device.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_whiskerwatt"));
        command.args(arguments.split_whitespace()).args(["--data-dir", "data"]).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("ALSA_CONFIG_PATH", "/dev/null");
        command.env("WGPU_FORCE_FALLBACK_ADAPTER", "1");
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }
}

#[track_caller]
fn json(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn assert_fails(output: &Output, code: i32, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(code) && message.contains(cause) && !message.contains("panicked"),
        "{message}"
    );
}

#[test]
fn levels_lists_names_that_check_accepts() {
    let sandbox = Sandbox::new();
    let listing = String::from_utf8(sandbox.run("levels").stdout).unwrap();
    let names: Vec<_> = listing.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"valley") && names.contains(&"mill"));
    assert!(
        sandbox
            .script("yard.toml", "")
            .run(&format!("check yard.toml script.toml {}", names.join(" ")))
            .status
            .success()
    );
}

#[test]
fn a_bad_file_or_an_unmet_expectation_exits_1_and_bad_usage_exits_2() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", &YARD.replace("'crate'", "'carte'"));
    assert_fails(
        &sandbox.run("check yard.toml bad.toml"),
        1,
        "bad.toml:5: unknown kind `carte`; did you mean `crate`?",
    );
    assert_fails(&sandbox.run("play bad.toml"), 1, "bad.toml:5:");
    assert_fails(&sandbox.run("play yard.toml --record yard.toml"), 1, "will not be replaced");
    sandbox.script("yard.toml", "{ seconds = 1, expect = { id = 'box', state = 'broken' } }");
    assert_fails(
        &sandbox.run("run script.toml"),
        1,
        "script.toml:4: at tick 60, expected `box` to be `broken`, but it is `whole`",
    );
    for usage in ["run", "fly", "run script.toml --every 0", "run script.toml --size big"] {
        assert_fails(&sandbox.run(usage), 2, "error");
    }
}

#[test]
fn without_a_graphics_driver_a_run_works_and_drawing_says_what_to_install() {
    let sandbox = Sandbox::new();
    sandbox.script("yard.toml", "{ seconds = 1, shot = 'a' }");
    let run = |arguments| {
        sandbox.command(arguments).env("VK_ICD_FILENAMES", "/none").env("VK_DRIVER_FILES", "/none").output().unwrap()
    };
    let summary = json(&run("run script.toml --trace trace.jsonl"));
    assert_eq!((&summary["ticks"], &summary["won"]), (&60.into(), &false.into()));
    assert_eq!(fs::read_to_string(sandbox.path("trace.jsonl")).unwrap().lines().count(), 61);
    assert!(!sandbox.path("data").exists());
    assert_fails(&run("run script.toml --shots shots"), 1, "mesa-vulkan-drivers");
    assert_fails(&run(""), 1, "mesa-vulkan-drivers");
}

#[test]
fn a_run_writes_a_save_that_another_begins_from_and_never_writes_over() {
    let sandbox = Sandbox::new();
    let steps = "{ ticks = 1, name = 'Zoë' }, { seconds = 2, move = [1, 0] }, { seconds = 1 }";
    json(&sandbox.script("valley", steps).run("run script.toml --save cat.json"));
    let first = fs::read_to_string(sandbox.path("cat.json")).unwrap();
    let spot = &serde_json::from_str::<Value>(&first).unwrap()["sections"]["spot"]["at"];
    let on = format!(
        "format = 1\nfrom = 'cat.json'\nsteps = [{{ ticks = 60, expect = {{ near = {spot}, within = 0.05 }} }}]"
    );
    sandbox.write("on.toml", &on);
    assert!(sandbox.run("check on.toml").status.success());
    let hashes = ["", "--save later.json", "--seed 1"]
        .map(|flags| json(&sandbox.run(&format!("run on.toml {flags}")))["state_hash"].clone());
    assert!(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
    let [before, after] = ["cat.json", "later.json"].map(|name| sim::Save::read(&sandbox.path(name)).unwrap());
    assert!(before.identity.leads_to(&after.identity) && after.ticks_played == 241 && after.progress().name == "Zoë");

    assert_fails(&sandbox.run("run on.toml --save ./cat.json"), 1, "never written");
    assert_fails(&sandbox.run("run on.toml --trace cat.json"), 1, "never written");
    assert_fails(&sandbox.run("run on.toml --save yard.toml"), 1, "is no save");
    assert_fails(&sandbox.script("yard.toml", "").run("run script.toml --save new.json"), 1, "nothing to save");
    assert_eq!(fs::read_to_string(sandbox.path("cat.json")).unwrap(), first);
    for (head, cause) in [
        ("from = 'yard.toml'", "yard.toml: is damaged"),
        ("from = 'no.json'", "on.toml:2: there is no save"),
        ("from = 'cat.json'\nlevel = 'mill'", "not both"),
    ] {
        sandbox.write("on.toml", &format!("format = 1\n{head}"));
        assert_fails(&sandbox.run("check on.toml"), 1, cause);
    }
}

#[test]
fn a_shot_shows_sky_grass_cat_and_hud_and_does_not_change_the_play() {
    let sandbox = Sandbox::new();
    sandbox.script(
        "valley",
        "{ seconds = 0.5, move = [1, 0] }, { seconds = 0.1, camera = { facing = 0 }, shot = 'glade' }",
    );
    let hash = json(&sandbox.run("run script.toml"))["state_hash"].clone();
    for preset in ["lowest", "high"] {
        let output = sandbox.run(&format!("run script.toml --shots shots --size 480x270 --preset {preset}"));
        assert_eq!(json(&output)["state_hash"], hash);
        assert!(!String::from_utf8_lossy(&output.stderr).contains("ERROR"), "{output:?}");

        let picture = image::open(sandbox.path("shots/glade.png")).unwrap().to_rgb8();
        assert_eq!(picture.dimensions(), (480, 270));
        let share = |[left, top, right, bottom]: [u32; 4], fits: fn([u8; 3]) -> bool| {
            let pixels = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
            pixels.filter(|(x, y)| fits(picture.get_pixel(*x, *y).0)).count() as u32 * 100
                / ((right - left) * (bottom - top))
        };
        let ginger = |[red, green, blue]: [u8; 3]| red > 170 && red - 50 > green && blue < 90;
        assert!(share([150, 0, 480, 30], |[red, _, blue]| blue > 200 && red < 190) > 15, "no sky on {preset}");
        assert!(
            share([0, 150, 100, 200], |[red, green, blue]| green > red && green > blue) > 40,
            "no grass on {preset}"
        );
        assert!(
            share([215, 140, 265, 190], ginger) > 10 && share([330, 150, 380, 190], ginger) < 3,
            "no cat on {preset}"
        );
        assert!(share([400, 12, 468, 32], |pixel| pixel == [0xff, 0xf5, 0xe3]) > 30, "no HUD on {preset}");
    }
}

#[test]
fn the_benchmark_times_a_route_and_the_baseline() {
    let sandbox = Sandbox::new();
    let figures = json(&sandbox.run("bench boss --frames 5 --size 160x90"));
    assert_eq!(figures["routes"].as_object().unwrap().len(), 1);
    for drawn in [&figures["baseline"], &figures["routes"]["boss"]] {
        assert!(drawn["frames"] == 5 && drawn["frame_ms_p99"].as_f64() >= drawn["frame_ms_median"].as_f64());
    }
    assert!(figures["routes"]["boss"]["peak_memory_mb"].as_u64() > Some(0));
    assert_fails(&sandbox.run("bench bos"), 1, "did you mean `boss`?");
}

#[test]
fn the_tour_draws_the_views_that_are_asked_for_and_a_strip_moves() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("tour tour ruin strip_cat_run --size 640x360 --preset lowest").status.success());
    assert_eq!(sandbox.path("tour").read_dir().unwrap().count(), 2);
    let strip = image::open(sandbox.path("tour/strip_cat_run.png")).unwrap();
    assert_ne!(strip.crop_imm(0, 0, 180, 180), strip.crop_imm(180, 0, 180, 180));
}

/// A shader that the software driver compiles again in every frame costs a megabyte or two each time.
#[test]
fn drawing_by_lamplight_leaks_no_memory() {
    let figures = json(&Sandbox::new().run("bench farmhouse boss --frames 100 --size 160x90"));
    for route in figures["routes"].as_object().unwrap().values() {
        assert!(route["memory_growth_mb"].as_i64().unwrap() < 20, "{route}");
    }
}
