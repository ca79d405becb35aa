//! Loads the open level for the editor's picture, and finds which thing each fault and doubt is about.

use std::{collections::BTreeMap, sync::Arc};

use level::{FileError, Level, Loader, Source, scenery::Model};
use sim::{Sim, Start};
use toml_edit::{Document, Item, Value};

use crate::{Entry, Project};

/// Stands in for a text that is no level at all.
const NOTHING: &str = "format = 1\nthings = [{ kind = 'player', at = [0, 0, 0] }]";

/// A fault or a doubt.
#[derive(Debug, Clone, PartialEq)]
pub struct Remark {
    pub is_a_fault: bool,
    pub about: FileError,
    /// The thing that has it, if that is in the open level.
    pub entry: Option<Entry>,
}

pub(crate) type Models = BTreeMap<String, Arc<Model>>;

/// With whatever is sound of the level. `models` are those that need not be read again.
pub(crate) fn load(project: &Project, models: &mut Models) -> (Sim, Vec<Remark>) {
    let path = project.open_level();
    let source = Source::new(path, project.text(path).map_or("", |text| text));
    let mut loader = Loader::new(project);
    loader.models = std::mem::take(models);
    let level = loader.salvage_all(&source, path);
    let level: Level = level.or_else(|| loader.salvage(&Source::new(path, NOTHING), path)).expect("it has no fault");
    loader.faults.note(sim::check_dialogue(&level));
    *models = loader.models;
    models.retain(|path, _| level.files.contains(path));

    let mut sim = Sim::new(level, Start::default());
    let (faults, doubts) = (loader.faults.into_list(), sim.doubts());
    sim.show_every_group();
    let lines = if faults.is_empty() && doubts.is_empty() { Vec::new() } else { lines_of_things(&source) };
    let remark = |(about, is_a_fault): (FileError, bool)| {
        let line = about.line.filter(|_| about.file == path);
        let entry = lines.iter().rfind(|(_, first, last)| line.is_some_and(|line| (*first..=*last).contains(&line)));
        Remark { is_a_fault, entry: entry.map(|(entry, ..)| *entry), about }
    };
    let all = faults.into_iter().map(|it| (it, true)).chain(doubts.into_iter().map(|it| (it, false)));
    (sim, all.map(remark).collect())
}

/// The first and the last line of each thing. A group comes before its members.
fn lines_of_things(source: &Source) -> Vec<(Entry, usize, usize)> {
    let Ok(document) = Document::parse(source.text()) else { return Vec::new() };
    let mut all = Vec::new();
    for (index, (span, members)) in listed(document.get("things")).into_iter().enumerate() {
        let members = listed(members).into_iter().enumerate().map(|(member, (span, _))| (Some(member), span));
        let lines = |(member, [start, end]): (_, [usize; 2])| {
            (Entry { index, member }, source.line_of(start..start), source.line_of(end..end))
        };
        all.extend([(None, span)].into_iter().chain(members).map(lines));
    }
    all
}

/// Where each thing of a list starts and ends, and its own list of things.
fn listed(list: Option<&Item>) -> Vec<([usize; 2], Option<&Item>)> {
    let ends = |span: Option<std::ops::Range<usize>>| span.map_or([0; 2], |span| [span.start, span.end]);
    match list {
        Some(Item::ArrayOfTables(tables)) => {
            let last = |table: &toml_edit::Table| table.iter().map(|(_, item)| ends(item.span())[1]).max().unwrap_or(0);
            tables
                .iter()
                .map(|table| ([ends(table.span())[0], last(table).max(ends(table.span())[1])], table.get("things")))
                .collect()
        }
        Some(Item::Value(Value::Array(values))) => {
            let things = |value| toml_edit::TableLike::get(Value::as_inline_table(value)?, "things");
            values.iter().map(|value| (ends(value.span()), things(value))).collect()
        }
        _ => Vec::new(),
    }
}
