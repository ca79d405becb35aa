//! Every name that one content file asks of another is defined. The names that code asks for are checked by the compiler.

use std::collections::BTreeMap;

use level::{cast, content, named_cats, props, wardrobe::WARDROBE};
use serde::de::IgnoredAny;

type Names = BTreeMap<String, IgnoredAny>;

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
    let (items, pieces) = (keys("items.toml"), content::names_in("music"));
    let clips: Vec<_> = cast::gestures().map(String::from).collect();
    for (file, fields, defined) in [
        ("reactions.toml", &["sound", "noise", "voice", "leap", "pastimes", "cry", "murmur"][..], &sounds),
        ("reactions.toml", &["cries", "jingles"], &sounds),
        ("reactions.toml", &["burst", "aura"], &bursts),
        ("reactions.toml", &["gesture"], &clips),
        ("surfaces.toml", &["paw"], &sounds),
        ("soundscape.toml", &["sound"], &sounds),
        ("soundscape.toml", &["title", "credits", "levels", "boss", "roaches", "herding"], &pieces),
        ("soundscape.toml", &["indoors", "outdoors", "day", "night"], &pieces),
        ("cast.toml", &["voice"], &sounds),
        ("cast.toml", &["body", "harmless_body"], &content::names_in("bodies")),
        ("tuning/player.toml", &["idle"], &clips),
        ("tuning/valley.toml", &["pastimes"], &clips),
        ("tuning/valley.toml", &["coats"], &WARDROBE.coats.iter().map(|coat| coat.id.clone()).collect()),
        ("tuning/valley.toml", &["wares", "prize"], &items),
        ("tuning/valley.toml", &["upgrades", "bed", "larder", "garden", "nursery", "lookout"], &keys("flags.toml")),
        ("tuning/story.toml", &["spent", "regained"], &keys("flags.toml")),
        (
            "wardrobe.toml",
            &["needs"],
            &items.iter().cloned().chain(level::flags::prizes().map(|(id, _)| id.to_owned())).collect(),
        ),
    ] {
        let entries: Entry = content::parse(file);
        let asked = entries.names(fields, false);
        assert!(!asked.is_empty(), "{file} no longer has {fields:?}");
        asked.iter().for_each(|name| assert!(defined.iter().any(|it| it == name), "{file}: `{name}` is not defined"));
    }
    let clip_fields = content::names_in("clips").into_iter().map(|file| (format!("clips/{file}.toml"), "on"));
    for (file, field) in
        clip_fields.chain(content::names_in("bodies").iter().map(|it| (format!("bodies/{it}.toml"), "clips")))
    {
        let entries: Entry = content::parse(&file);
        entries
            .names(&[field], false)
            .iter()
            .for_each(|name| assert!(clips.iter().any(|it| it == name), "{file}: `{name}` is not defined"));
    }
    named_cats::all().values().for_each(|cat| assert!(sounds.contains(&cat.voice), "{}", cat.name));
    WARDROBE.garments.iter().for_each(|garment| assert!(props::all().contains_key(&garment.id), "{}", garment.id));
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
