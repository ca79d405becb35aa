//! Cables, which are the ids of switches in the fields of what they work.

use level::{KindName, fields::Form};
use toml_edit::{TableLike, Value};

use crate::{
    Entry, Placed, Target,
    draft::{Draft, field, set_field},
    values::{self, as_names},
};

/// The fields that a new cable may end in. A kind takes the first that it has.
const SOCKETS: [&str; 6] = ["opens_with", "drains_with", "power.with", "moves_with", "toy.with", "spins_with"];
/// Those that hold ids too.
const OTHERS: [&str; 9] = ["power.unless", "of", "reset_by", "belongs_on", "on", "mount", "checkpoint", "back", "hide"];
pub(crate) const GOAL: &str = "goal.with";

pub(crate) fn inputs_of(table: &dyn TableLike) -> Vec<String> {
    SOCKETS.iter().chain(&OTHERS[..4]).flat_map(|path| as_names(field(table, path))).collect()
}

pub(crate) fn socket_of(kind: KindName) -> Option<&'static str> {
    let fields = kind.fields();
    let has = |path: &&str| {
        let (outer, inner) = path.split_once('.').unzip();
        let field = fields.iter().find(|field| field.name == outer.unwrap_or(path));
        field.is_some_and(|field| inner.is_none() || matches!(field.form, Form::Table(_)))
    };
    SOCKETS.into_iter().find(has)
}

/// An id that begins so, and that no thing has.
pub(crate) fn fresh_id(draft: &Draft, stem: &str) -> String {
    let taken: Vec<_> = draft.entries().into_iter().flat_map(|(_, table)| as_names(field(table, "id"))).collect();
    let stem = stem.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('_');
    (1..).map(|number| format!("{stem}_{number}")).find(|id| !taken.contains(id)).unwrap_or_default()
}

/// Gives a thing an id if it has none.
fn id_of(draft: &mut Draft, thing: &Placed) -> String {
    let target = Target::Thing(thing.entry);
    let id = as_names(draft.get(&target, "id")).pop();
    let id = id.unwrap_or_else(|| fresh_id(draft, thing.kind.map_or("thing", KindName::as_str)));
    draft.set(&target, "id", Some(id.as_str().into()));
    id
}

/// Adds a cable from a switch to a field, or takes it away if it is there.
pub(crate) fn toggle(draft: &mut Draft, switch: &Placed, target: &Target, socket: &str) {
    let (id, mut ids) = (id_of(draft, switch), as_names(draft.get(target, socket)));
    if ids.extract_if(.., |other| *other == id).count() == 0 {
        ids.push(id);
    }
    draft.set(target, socket, if socket == "spins_with" { ids.pop().map(Value::from) } else { values::names(&ids) });
}

/// Has all that names a thing name it anew, or with `None` no longer.
pub(crate) fn rename(draft: &mut Draft, old: &str, new: Option<&str>) {
    let rename_in = |table: &mut dyn TableLike, path: &str| {
        let Some(value) = field(table, path).filter(|value| as_names(Some(value)).iter().any(|id| id == old)) else {
            return;
        };
        let ids = as_names(Some(value))
            .into_iter()
            .filter_map(|id| if id == old { new.map(str::to_owned) } else { Some(id) });
        let renamed = if value.is_str() { new.map(Value::from) } else { values::names(&ids.collect::<Vec<_>>()) };
        set_field(table, path, renamed);
    };
    for entry in draft.entries().into_iter().map(|(entry, _)| entry).collect::<Vec<Entry>>() {
        let Some(table) = draft.table_mut(&Target::Thing(entry)) else { continue };
        SOCKETS.iter().chain(&OTHERS).for_each(|path| rename_in(table, path));
    }
    draft.table_mut(&Target::Head).into_iter().for_each(|head| rename_in(head, GOAL));
}
