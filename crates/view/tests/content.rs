//! Sounds, bursts and gestures are named in code and in content, and a wrong name would panic in play.

use std::{collections::BTreeMap, fs, path::Path};

use level::{cast, content, props, residents, wardrobe::WARDROBE};
use serde::de::IgnoredAny;

type Names = BTreeMap<String, IgnoredAny>;

fn sources_in(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { sources_in(path) } else { fs::read_to_string(path).unwrap() };
    folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_name_that_the_view_and_the_menus_ask_for_is_in_the_content() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let code = sources_in(&here.join("src")) + &sources_in(&here.join("../ui/src"));
    let sounds: (Names, &[&str]) =
        (content::parse_folder("sounds"), &["sound(", "everywhere(", "Sound::at(", "Sound::here("]);
    let bursts: (Names, &[&str]) = (level::content::parse("bursts.toml"), &["burst(", "underfoot(", "Burst { name: "]);
    let gestures: (Names, &[&str]) = (cast::gestures().map(|name| (name.into(), IgnoredAny)).collect(), &["gesture("]);
    for (defined, calls) in [sounds, bursts, gestures] {
        let asked = calls.iter().flat_map(|call| code.split(call).skip(1));
        let asked: Vec<_> = asked.filter_map(|rest| rest.strip_prefix('"')?.split('"').next()).collect();
        assert!(asked.len() > 10, "{calls:?} are no longer how names are asked for");
        asked.iter().for_each(|name| assert!(defined.contains_key(*name), "`{name}` is not defined"));
    }
}

#[derive(serde::Deserialize)]
#[serde(untagged)]
enum Entry {
    Name(String),
    List(Vec<Entry>),
    Table(BTreeMap<String, Entry>),
    Other(IgnoredAny),
}

impl Entry {
    /// Every name in or under a field that is called one of `fields`.
    fn names(&self, fields: &[&str], is_wanted: bool) -> Vec<&str> {
        match self {
            Self::Name(name) if is_wanted => vec![name],
            Self::List(list) => list.iter().flat_map(|entry| entry.names(fields, is_wanted)).collect(),
            Self::Table(table) => table
                .iter()
                .flat_map(|(key, entry)| entry.names(fields, is_wanted || fields.contains(&&**key)))
                .collect(),
            _ => Vec::new(),
        }
    }
}

#[test]
fn every_name_that_the_content_asks_for_is_in_the_content() {
    let keys = |file| content::parse::<Names>(file).into_keys().collect::<Vec<_>>();
    let (sounds, bursts) =
        (content::parse_folder::<IgnoredAny>("sounds").into_keys().collect::<Vec<_>>(), keys("bursts.toml"));
    let items = keys("items.toml");
    let clips: Vec<_> = cast::gestures().map(String::from).collect();
    for (file, fields, defined) in [
        ("reactions.toml", &["sound", "noise", "voice", "leap", "pastimes", "cry", "murmur"][..], &sounds),
        ("reactions.toml", &["cries", "jingles"], &sounds),
        ("reactions.toml", &["burst", "aura"], &bursts),
        ("reactions.toml", &["gesture"], &clips),
        ("surfaces.toml", &["paw"], &sounds),
        ("cast.toml", &["voice"], &sounds),
        ("cast.toml", &["body", "harmless_body"], &content::names_in("bodies")),
        ("tuning.toml", &["idle"], &clips),
        ("life.toml", &["pastimes"], &clips),
        ("life.toml", &["coats"], &WARDROBE.coats.iter().map(|coat| coat.id.clone()).collect()),
        ("life.toml", &["wares", "prize", "upgrades"], &items),
        ("wardrobe.toml", &["needs"], &items),
    ] {
        let entries: Entry = content::parse(file);
        let asked = entries.names(fields, false);
        assert!(!asked.is_empty(), "{file} no longer has {fields:?}");
        asked.iter().for_each(|name| assert!(defined.iter().any(|it| it == name), "{file}: `{name}` is not defined"));
    }
    residents::all().values().for_each(|cat| assert!(sounds.contains(&cat.voice), "{}", cat.name));
    WARDROBE.garments.iter().for_each(|garment| assert!(props::all().contains_key(&garment.id), "{}", garment.id));
}

#[test]
fn every_word_and_notice_that_is_asked_for_is_in_the_text() {
    #[derive(serde::Deserialize)]
    struct Text {
        words: Names,
        notices: Names,
    }
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let code = sources_in(&crates.join("ui/src")) + &sources_in(&crates.join("whiskerwatt/src"));
    let Text { words, notices } = content::parse("text.toml");
    for (defined, call) in [(&words, "word(\""), (&words, "phrase(\""), (&notices, "wording(\"")] {
        let asked: Vec<_> = code.split(call).skip(1).filter_map(|rest| rest.split('"').next()).collect();
        assert!(asked.len() > 10, "{call} is no longer how words are asked for");
        asked.iter().for_each(|key| assert!(defined.contains_key(*key), "`{key}` is not defined"));
    }
}

#[test]
fn no_two_files_of_a_folder_define_one_name() {
    for folder in ["clips", "props", "sounds"] {
        let mut homes = BTreeMap::new();
        for file in content::names_in(folder) {
            for name in content::parse::<Names>(&format!("{folder}/{file}.toml")).into_keys() {
                assert_eq!(homes.insert(name.clone(), file.clone()), None, "`{name}` is in {folder}/{file}.toml too");
            }
        }
    }
}
