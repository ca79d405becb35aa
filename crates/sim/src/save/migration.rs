//! Turns the JSON of formats 1 to 4 into today's.
//!
//! They differ among themselves only in lacking later sections: `best_times` came with 2, `life` with 3, and `chimeras`
//! and `guide` with 4.

use level::flags;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::{Save, identity::Identity};
use crate::features::herding::BestTimes;

#[derive(Deserialize)]
struct OldSave {
    ticks_played: u64,
    cat: OldCat,
    place: OldPlace,
    story: Map<String, Json>,
    #[serde(flatten)]
    sections: Map<String, Json>,
}

#[derive(Deserialize)]
struct OldCat {
    name: String,
    look: Json,
    #[serde(flatten)]
    vitals: Json,
}

#[derive(Deserialize)]
struct OldPlace {
    level: String,
    #[serde(flatten)]
    visit: Json,
}

pub(super) fn migrate(old: Json) -> serde_json::Result<Save> {
    let OldSave { ticks_played, cat, place, story: mut progress, mut sections } = serde_json::from_value(old)?;
    sections.remove("format");
    let mut take_from_life = |field| sections.get_mut("life").and_then(|life| life.as_object_mut()?.remove(field));
    let (spot, way_back) = (take_from_life("spot").filter(|spot| !spot.is_null()), take_from_life("way_back"));
    sections.extend(spot.map(|spot| ("spot".into(), json!({ "at": spot[0], "facing": spot[1] }))));

    if let Some(life) = sections.get_mut("life") {
        rename(
            life,
            &[("domains", "colonies"), ("chart", "explored_map"), ("stock", "prey_stock"), ("tally", "statistics")],
        );
        life.get_mut("statistics").into_iter().for_each(|it| rename(it, &[("feats", "counts")]));
        life.get_mut("family").into_iter().for_each(|it| rename(it, &[("forebears", "ancestors")]));
    }

    // Flags were among the items. Reading the section sorts them out.
    let added = [
        ("name", json!(cat.name)),
        ("look", cat.look),
        ("way_back", json!(way_back)),
        ("flags", json!([])),
        ("won", json!(false)),
    ];
    progress.extend(added.map(|(field, value)| (field.into(), value)));
    let visits = json!({ &place.level: place.visit });
    sections.extend(
        [("progress", progress.into()), ("vitals", cat.vitals), ("visits", visits)].map(|(name, it)| (name.into(), it)),
    );
    let sections = serde_json::from_value(sections.into())?;
    let mut save = Save {
        format: Save::FORMAT,
        identity: Identity::default(),
        saved_at: None,
        is_migrated: true,
        ticks_played,
        level: place.level,
        sections,
    };

    let has_solved_a_field = save.get::<BestTimes>().is_some_and(|times| times.fields_solved() > 0);
    let progress = save.progress_mut();
    let has_a_prize = progress.items.iter().chain(&progress.flags).any(|name| flags::wins(name));
    progress.won = has_solved_a_field || has_a_prize || progress.coils() > 0;
    Ok(save)
}

fn rename(object: &mut Json, fields: &[(&str, &str)]) {
    let Some(object) = object.as_object_mut() else { return };
    for (old, new) in fields {
        object.remove(*old).into_iter().for_each(|value| _ = object.insert((*new).into(), value));
    }
}
