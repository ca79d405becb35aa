//! The game in a real window, with real keys and a real capture device.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Lines, Read, Write},
    process::{Child, ChildStderr, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use serde_json::Value;
use whiskerwatt::store::Contents;

use super::{Sandbox, YARD, assert_fails, json};

/// A process that does not outlive a failed test.
struct Running(Option<Child>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and(child.wait());
        }
    }
}

/// The sandbox's level, played and recorded on a display of its own.
struct Window<'a> {
    sandbox: &'a Sandbox,
    level: String,
    game: Running,
    complaints: Lines<BufReader<ChildStderr>>,
    display: String,
    _server: Running,
}

impl<'a> Window<'a> {
    fn open(sandbox: &'a Sandbox, level: &str, alsa: &str) -> Self {
        Self::run(sandbox, "play yard.toml --record played.toml --timings", level, alsa)
    }

    fn run(sandbox: &'a Sandbox, arguments: &str, level: &str, alsa: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-noreset", "-displayfd", "1", "-screen", "0", "320x180x24"]).stdout(Stdio::piped());
        let mut server = Running(Some(server.spawn().unwrap()));
        let number = BufReader::new(server.0.as_mut().unwrap().stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());

        sandbox.write("yard.toml", level);
        sandbox.write("alsa.conf", alsa);
        let mut game = sandbox.command(&format!("{arguments} --size 320x180"));
        game.env("DISPLAY", &display).env("ALSA_CONFIG_PATH", sandbox.path("alsa.conf"));
        let mut game = Running(Some(game.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()));
        let complaints = BufReader::new(game.0.as_mut().unwrap().stderr.take().unwrap()).lines();
        let window = Self { sandbox, level: level.into(), game, complaints, display, _server: server };
        window.xdotool("search --sync --onlyvisible --name ^Whiskerwatt$ windowfocus --sync");
        window
    }

    fn xdotool(&self, script: &str) {
        let mut command = Command::new("timeout");
        command.args(["120", "xdotool"]).args(script.split(' ')).env("DISPLAY", &self.display);
        assert!(command.output().unwrap().status.success(), "xdotool {script}");
    }

    fn complains(&mut self, words: &str) {
        assert!(self.complaints.any(|line| line.unwrap().contains(words)));
    }

    /// Saves the level with a fault. The complaint shows that frames are running, however slow the machine.
    fn misspell(&mut self, field: &str) {
        self.sandbox.write("yard.toml", &self.level.replace("size", field));
        self.complains(&format!("yard.toml:3: unknown field `{field}`"));
    }

    /// Closes it, checks that the recording replays exactly, and returns the timings and the replay's trace.
    fn replay(mut self, signal: &str) -> (Value, String) {
        let game = self.game.0.take().unwrap();
        let kill = format!("kill -{signal} {}", game.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let played = json(&game.wait_with_output().unwrap());
        self.sandbox.write("yard.toml", &self.level);
        let replayed = json(&self.sandbox.run("run played.toml --trace trace.jsonl"));
        assert_eq!((&replayed["ticks"], &replayed["state_hash"]), (&played["ticks"], &played["state_hash"]));
        (played, fs::read_to_string(self.sandbox.path("trace.jsonl")).unwrap())
    }
}

#[test]
fn without_a_sound_device_it_takes_keys_outlives_a_broken_save_and_its_recording_replays() {
    let sandbox = Sandbox::new();
    let mut window = Window::open(&sandbox, YARD, "");
    window.misspell("sise");
    window.xdotool("sleep 1 keydown w sleep 0.5 key space sleep 0.5 key g sleep 1 keyup w");
    sandbox.write("yard.toml", "");
    window.complains("`format` is missing");
    let (played, trace) = window.replay("INT");
    assert!([r#""state":"walk""#, r#""event":"jump""#, r#""event":"meow""#].iter().all(|done| trace.contains(done)));
    assert_eq!(played["preset"], "lowest");
}

const INFESTED: &str = "format = 1
things = [
    { kind = 'block', at = [0, -0.5, 0], size = [30, 1, 30] },
    { kind = 'player', at = [0, 0, 0] },
    { kind = 'roach', at = [0, 0, 2.6], home_radius = 0.3 },
]
daylight = 0";

/// ALSA's file plugin, which captures whatever is written to the pipe `voice`.
const PIPED: &str = "pcm.default {
    type asym
    capture.pcm { type file slave.pcm { type null } file /dev/null infile voice }
}";

fn desk_with_the_microphone(is_allowed: bool) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write("data/settings.toml", &format!("format = 1\nmicrophone = {is_allowed}"));
    sandbox
}

/// In the format that `cpal` prefers: two channels of 48,000 floats a second. A full pipe waits for its reader.
/// The channels are opposed, since this device hands over one frame at a time.
fn hum(voice: &mut File, amplitude: f32) {
    let samples = (0..2 * 2400).map(|sample| if sample % 2 == 0 { amplitude } else { -amplitude });
    let twentieth: Vec<_> = samples.flat_map(f32::to_ne_bytes).collect();
    for _ in 0..40 {
        voice.write_all(&twentieth).unwrap();
        sleep(Duration::from_millis(50));
    }
}

#[test]
fn a_capture_device_that_is_fed_a_murmur_and_a_scream_brings_a_roach_only_at_the_scream_and_may_then_go_away() {
    let sandbox = desk_with_the_microphone(true);
    assert!(Command::new("mkfifo").arg(sandbox.path("voice")).status().unwrap().success());
    let mut voice = File::options().read(true).write(true).open(sandbox.path("voice")).unwrap();
    let mut window = Window::open(&sandbox, INFESTED, PIPED);
    window.misspell("sise");
    hum(&mut voice, 0.04);
    window.misspell("syze");
    window.xdotool("key g sleep 0.5");
    hum(&mut voice, 0.5);
    window.complains("The microphone has stopped");
    window.xdotool("sleep 3 key space sleep 1");

    let (_, trace) = window.replay("INT");
    let first = |words| trace.find(words).unwrap_or_else(|| panic!("no {words}"));
    let order = [r#""event":"meow""#, r#""cause":"microphone""#, r#""event":"gag""#, r#""event":"jump""#].map(first);
    assert!(order.is_sorted() && first("charge_mouth") > order[0]);
    let recording = fs::read_to_string(sandbox.path("played.toml")).unwrap();
    assert!(recording.contains("loudness = 0.2") && recording.contains("loudness = 1"), "{recording}");
}

#[test]
fn with_the_microphone_allowed_and_none_there_the_scream_button_still_works() {
    let sandbox = desk_with_the_microphone(true);
    let mut window = Window::open(&sandbox, INFESTED, "");
    window.complains("The microphone cannot be opened");
    window.misspell("sise");
    window.xdotool("sleep 1 key x sleep 1");
    window.misspell("syze");
    assert!(window.replay("TERM").1.contains("charge_mouth"));
}

#[test]
fn a_microphone_that_is_not_allowed_is_not_heard() {
    let sandbox = desk_with_the_microphone(false);
    let scream = [1.0f32, -1.0].repeat(1_000_000).into_iter().flat_map(f32::to_ne_bytes);
    fs::write(sandbox.path("voice"), scream.collect::<Vec<_>>()).unwrap();
    let mut window = Window::open(&sandbox, INFESTED, PIPED);
    window.misspell("sise");
    window.xdotool("sleep 1 key g sleep 1");
    let (_, trace) = window.replay("INT");
    assert!(trace.contains("meow") && !trace.contains("scream"));
    assert!(!fs::read_to_string(sandbox.path("played.toml")).unwrap().contains("loudness"));
}

/// The message box is a program that writes down what it is asked to show.
#[test]
fn a_failure_to_start_is_no_panic_and_shows_a_message_box_and_leaves_a_log_or_says_why_not() {
    let failures = [
        (("DISPLAY", "nonsense"), "no display answers at DISPLAY=nonsense"),
        (("WAYLAND_DISPLAY", "gone"), "no display answers at WAYLAND_DISPLAY=gone"),
        (("VK_ICD_FILENAMES", "/none"), "no graphics driver"),
    ];
    for (((variable, value), cause), is_blocked) in failures.into_iter().zip([false, true, false]) {
        let sandbox = Sandbox::new();
        fs::create_dir_all(sandbox.path("data")).unwrap();
        if is_blocked {
            sandbox.write("data/crashes", "where the folder should be");
        }
        let box_program = "printf '#!/bin/sh\\necho \"$@\" >> shown\\n' > zenity; chmod +x zenity";
        assert!(Command::new("sh").args(["-c", box_program]).current_dir(sandbox.path("")).status().unwrap().success());
        let output = sandbox.command("").env("PATH", sandbox.path("")).env(variable, value).output().unwrap();
        assert_fails(&output, 1, cause);
        let shown = fs::read_to_string(sandbox.path("shown")).unwrap();
        let news = if is_blocked { "No log could be written" } else { "The log is data/crashes/crash-0001.log" };
        assert!(shown.contains(cause) && shown.contains(news), "{shown}");
        let log = fs::read_to_string(sandbox.path("data/crashes/crash-0001.log"));
        assert_eq!(log.is_ok_and(|log| log.contains(cause)), !is_blocked);
    }
}

#[test]
fn a_logout_which_sends_two_signals_and_closes_the_terminal_saves_the_last_tick() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("data/saves/slot-1")).unwrap();
    sandbox.write("data/saves/slot-1/save-000001.json", include_str!("../../../sim/tests/saves/format-1.json"));
    let newest = || Contents::of(&sandbox.path("data/saves/slot-1")).newest().unwrap().save.ticks_played;
    let (before, mut window) = (newest(), Window::run(&sandbox, "--timings", "", ""));
    // Continue, and play until the game has saved by itself, which shows that it is running however slow the machine.
    let has_saved = (0..100).any(|_| {
        window.xdotool("key Return sleep 1 key Escape sleep 1");
        newest() > before
    });
    window.xdotool("key Return sleep 3");
    let (game, saved) = (window.game.0.take().unwrap(), newest());
    drop(window.complaints);
    let logout = format!("kill -TERM {0}; kill -HUP {0}", game.id());
    assert!(has_saved && Command::new("sh").args(["-c", &logout]).status().unwrap().success());
    let ticks = json(&game.wait_with_output().unwrap())["ticks"].as_u64().unwrap();
    assert!(newest() == before + ticks && newest() >= saved);
}

/// ALSA's file plugin, which plays into the pipe `speaker`. Its writes fail once the pipe's reader has gone.
const SPEAKER: &str = "pcm.default {
    type asym
    playback.pcm { type file slave.pcm { type null } file speaker }
}";

#[test]
fn sound_returns_when_its_device_does() {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("speaker")).status().unwrap().success());
    let mut window = Window::open(&sandbox, YARD, SPEAKER);
    // Each time round, a device is plugged in, gives sound, and is pulled out.
    for _ in 0..2 {
        let bytes = BufReader::new(File::open(sandbox.path("speaker")).unwrap()).bytes();
        assert!(bytes.take(1 << 30).any(|byte| byte.unwrap() != 0));
        window.complains("The sound stopped");
    }
    window.replay("INT");
}
