//! What a script may say, and what is refused.

use std::fs;

use whiskerwatt_sim::script::Script;

const FLOOR: &str =
    "format = 1\nthings = [{ kind = 'player', at = [0, 0, 0] }, { kind = 'button', id = 'knöpfchen', at = [0, 0, 3] }]";

fn load_script(steps: &str) -> Result<Script, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("floor.toml"), FLOOR).unwrap();
    fs::write(folder.path().join("my.toml"), format!("format = 1\nlevel = \"floor.toml\"\n[[steps]]\n{steps}"))
        .unwrap();
    let level = level::LevelName::File(folder.path().join("floor.toml")).load().unwrap();
    let checked = |script: Script| script.check_names(&level).map(|()| script);
    Script::read(&folder.path().join("my.toml")).and_then(checked).map_err(|fault| fault.to_string())
}

#[test]
fn a_wrong_script_gets_its_name_line_and_cause() {
    let good = load_script("seconds = 0.51\nmove = [0.71, 0.71]\naim = \"knöpfchen\"\nhold = [\"run\"]").unwrap();
    assert_eq!(good.steps[0].duration_ticks(), 31);
    for (steps, pieces) in [
        ("secnds = 1", &["my.toml:4:", "did you mean `seconds`"][..]),
        ("ticks = 1\npress = [\"jmup\"]", &["my.toml:5:", "did you mean `jump`"]),
        ("ticks = 1\naim = \"nobody\"", &["my.toml:3:", "id `nobody`"]),
        ("ticks = 1\nmove = [1, 1]", &["my.toml:5:", "at most 1 long"]),
        ("ticks = -1", &["my.toml:4:", "`ticks`"]),
        ("seconds = nan", &["my.toml:3:", "nan"]),
        ("seconds = 1\nticks = 60", &["not both"]),
        ("press = [\"jump\"]", &["lasts no tick"]),
        ("seconds = 1e12", &["24 hours"]),
        ("expect = { has = 'lit_lmap' }", &["did you mean `lit_lamp`"]),
        ("ticks = 1\ndo = { eat = 'lit_lamp' }", &["unknown item"]),
        ("shot = \"../x\"", &["plain file name"]),
    ] {
        let message = load_script(steps).unwrap_err();
        assert!(pieces.iter().all(|piece| message.contains(piece)), "{message}");
    }
}
