//! The commands for makers.

use std::fs;

use crate::{Sandbox, YARD, assert_fails, json};

const TALK: &str = "title: Hello\n---\nPip: Good day.\n<<turn_on gate>>\n===\n";

fn with_a_talk(yarn: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let things = "{ kind = 'cue', id = 'gate', at = [0, 0, 0] },
    { kind = 'talker', who = 'pip', node = 'Hello', at = [2, 0, 0] },\n]";
    sandbox.write("yard.toml", &format!("dialogue = ['talk.yarn']\n{}{things}", YARD.trim_end_matches(']')));
    sandbox.write("talk.yarn", yarn);
    sandbox
}

#[test]
fn check_names_the_line_of_each_fault_of_a_level_and_its_yarn_at_once() {
    assert!(with_a_talk(TALK).run("check yard.toml talk.yarn").status.success());
    let sandbox = with_a_talk(&TALK.replace("turn_on", "turn_in"));
    assert_fails(&sandbox.run("check talk.yarn"), 1, "talk.yarn:4");
    let level = fs::read_to_string(sandbox.path("yard.toml")).unwrap();
    sandbox.write("yard.toml", &level.replace("'crate'", "'create'").replace("'grass'", "'gras'"));
    let output = sandbox.run("check yard.toml");
    ["yard.toml:4", "yard.toml:6", "talk.yarn:4"].iter().for_each(|place| assert_fails(&output, 1, place));
}

#[test]
fn a_doubt_is_a_warning_and_no_failure() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("check yard.toml").stderr.is_empty());
    sandbox.write("yard.toml", &YARD.replace("at = [0, 0, 0]", "at = [40, 0, 0]"));
    let output = sandbox.run("check yard.toml");
    assert!(output.status.success() && output.stderr.starts_with(b"warning: yard.toml:4"), "{output:?}");
}

#[test]
fn a_pack_plays_as_its_level_did_once_that_is_gone() {
    let sandbox = with_a_talk(TALK);
    let end_of = |level| json(&sandbox.script(level, "{ seconds = 1, move = [0, 1] }").run("run script.toml"));
    let loose = end_of("yard.toml");
    assert!(sandbox.run("pack yard.toml --out yard.wwpack").status.success());
    ["yard.toml", "talk.yarn"].iter().for_each(|name| fs::remove_file(sandbox.path(name)).unwrap());
    assert!(sandbox.run("check yard.wwpack").status.success());
    assert_eq!(end_of("yard.wwpack")["state_hash"], loose["state_hash"]);
    sandbox.write("yard.wwpack", "a letter");
    assert_fails(&sandbox.run("check yard.wwpack"), 1, "yard.wwpack");
}
