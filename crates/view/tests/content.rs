//! Sounds, bursts and gestures are named in code and defined in content, and a wrong name would panic in play.

use std::{collections::BTreeMap, fs, path::Path};

use serde::de::IgnoredAny;

type Names = BTreeMap<String, IgnoredAny>;

#[derive(serde::Deserialize)]
struct Animations {
    clips: Names,
}

fn sources_in(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { sources_in(path) } else { fs::read_to_string(path).unwrap() };
    folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_name_that_the_view_and_the_menus_ask_for_is_in_the_content() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let code = sources_in(&here.join("src")) + &sources_in(&here.join("../ui/src"));
    let sounds: (Names, &[&str]) =
        (level::content::parse("sounds.toml"), &["sound(", "everywhere(", "Sound::at(", "Sound::here("]);
    let bursts: (Names, &[&str]) = (level::content::parse("bursts.toml"), &["burst(", "underfoot(", "Burst { name: "]);
    let gestures: (Names, &[&str]) = (level::content::parse::<Animations>("animations.toml").clips, &["gesture("]);
    for (defined, calls) in [sounds, bursts, gestures] {
        let asked = calls.iter().flat_map(|call| code.split(call).skip(1));
        let asked: Vec<_> = asked.filter_map(|rest| rest.strip_prefix('"')?.split('"').next()).collect();
        assert!(asked.len() > 10, "{calls:?} are no longer how names are asked for");
        asked.iter().for_each(|name| assert!(defined.contains_key(*name), "`{name}` is not defined"));
    }
}
