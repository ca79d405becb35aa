//! Holds the makers' reference pages to the code.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use level::{Kind, KindName, Level, Source};
use strum::VariantArray;
use whiskerwatt_sim::{check_dialogue, reference};

use crate::play::level_among;

const KINDS: &str = include_str!("../../../../docs/making/kinds.md");
const TRACES: &str = include_str!("../../../../docs/making/traces.md");

fn quoted(text: &str) -> BTreeSet<&str> {
    text.split('`').skip(1).step_by(2).collect()
}

/// The cells of each row that begins with a name.
fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').skip(1).collect())
}

fn chapter(heading: &str) -> &'static str {
    TRACES.split("\n## ").find(|chapter| chapter.starts_with(heading)).unwrap()
}

/// What each kind's heading has under it.
fn kinds_in_the_manual() -> BTreeMap<&'static str, &'static str> {
    let sections = KINDS.split("\n### `").skip(1).map(|section| section.split("\n## ").next().unwrap());
    sections.map(|section| section.split_once('`').unwrap()).collect()
}

#[test]
fn every_kind_has_a_spawner_or_is_said_to_need_none() {
    let registered = reference();
    for kind in KindName::VARIANTS {
        assert_ne!(registered.changing_kinds.contains(kind), registered.fixed_kinds.contains(kind), "{kind:?}");
    }
}

#[test]
fn every_kind_and_field_is_in_the_manual_and_no_other_is() {
    let manual = kinds_in_the_manual();
    assert_eq!(
        BTreeSet::from_iter(manual.keys().copied()),
        KindName::VARIANTS.iter().map(|kind| kind.as_str()).collect()
    );
    for (kind, section) in manual {
        // The refusal of an unknown field lists the known ones.
        let refusal = toml::from_str::<Kind>(&format!("{kind}.'?' = 0")).unwrap_err();
        let fields = &quoted(refusal.message()) - &BTreeSet::from(["?"]);
        assert_eq!(rows(section).flat_map(|cells| quoted(cells[0])).collect::<BTreeSet<_>>(), fields, "{kind}");
    }
}

#[test]
fn the_example_of_each_kind_loads() {
    const NAMED: &str = "{ kind = 'button', id = 'target', at = [0, 0, 0] }, { kind = 'lever', id = 'valve', at = [0, 0, 0] },
        { kind = 'button', id = 'pan', trigger = 'weight', at = [0, 0, 0] }, { kind = 'checkpoint', id = 'porch', at = [0, 0, 0] },
        { kind = 'mount', id = 'snail', species = 'snail', at = [0, 0, 0] }, { kind = 'player', at = [0, 0, 0] },
        { kind = 'terrain', at = [0, 0, 0], size = [40, 10, 40] }";
    // Scenery would need its file.
    for (kind, section) in kinds_in_the_manual().into_iter().filter(|(kind, _)| *kind != "scenery") {
        let example = section
            .split("```toml")
            .nth(1)
            .and_then(|rest| rest.split("```").next())
            .unwrap()
            .trim()
            .trim_end_matches(',');
        let is_repeated = |thing: &str| match thing.split('\'').collect::<Vec<_>>()[..] {
            [_, "player" | "terrain", ..] => thing.contains(kind),
            [_, _, _, id, ..] => example.contains(&format!("id = \"{id}\"")),
            _ => false,
        };
        let others: String = NAMED.split_inclusive("},").filter(|thing| !is_repeated(thing)).collect();
        let text = format!("format = 1\nthings = [{example},\n{others}]");
        let level = Level::from_source(&Source::new(kind, text), Path::new(""));
        assert!(level.is_ok() && example.contains(&format!("kind = \"{kind}\"")), "{:?}", level.err());
    }
}

#[test]
fn every_state_is_in_the_manual_once_declared_and_no_other_is() {
    let states = reference().states;
    let names: BTreeSet<_> = states.iter().map(|state| state.name()).collect();
    assert_eq!(names.len(), states.len(), "two features declare one state");
    assert_eq!(rows(chapter("States")).flat_map(|cells| quoted(cells[1])).collect::<BTreeSet<_>>(), names);
}

#[test]
fn every_event_and_its_fields_are_in_the_manual_and_no_others_are() {
    let as_traced = |field: &&'static str| match *field {
        "damage_type" => vec!["type"],
        "speech" => vec!["speaker", "text", "answers", "deeds"],
        "entry" => vec!["day", "what", "names"],
        field => vec![field],
    };
    let mut manual: BTreeMap<_, _> =
        rows(chapter("Events")).map(|cells| (cells[0].replace(['`', '_', ' '], ""), quoted(cells[1]))).collect();
    for event in reference().events {
        let fields: BTreeSet<_> = event.fields.iter().flat_map(as_traced).collect();
        assert_eq!(manual.remove(&event.variant.to_lowercase()), Some(fields), "{}", event.variant);
    }
    assert!(manual.is_empty(), "{manual:?}");
}

#[test]
fn the_garden_of_the_page_on_own_levels_loads() {
    let blocks: Vec<_> = include_str!("../../../../docs/making/own.md").split("```").collect();
    let level =
        level_among(&[("level.toml", blocks[1].trim_start_matches("toml")), ("gardener.yarn", blocks[3])]).unwrap();
    assert_eq!(check_dialogue(&level), Ok(()));
}
