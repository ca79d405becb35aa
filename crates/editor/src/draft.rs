//! A level's text, as a document that can be changed without losing its comments, its order or its line ends.

use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

const THINGS: &str = "things";
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Where a thing is written: its place among the level's things, and then among a group's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub index: usize,
    pub member: Option<usize>,
}

/// A table whose fields can be set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Head,
    Thing(Entry),
    Character(String),
    Item(String),
}

#[derive(Clone)]
pub(crate) struct Draft {
    document: DocumentMut,
    has_a_mark: bool,
    has_windows_line_ends: bool,
}

/// The tables of a list, however it is written. Anything else in it is `None`, and keeps its place.
pub(crate) fn tables_of(list: Option<&Item>) -> Vec<Option<&dyn TableLike>> {
    match list {
        Some(Item::ArrayOfTables(tables)) => tables.iter().map(|table| Some(table as _)).collect(),
        Some(Item::Value(Value::Array(values))) => values.iter().map(|it| Some(it.as_inline_table()? as _)).collect(),
        _ => Vec::new(),
    }
}

fn table_at(list: &mut Item, index: usize) -> Option<&mut dyn TableLike> {
    match list {
        Item::ArrayOfTables(tables) => Some(tables.get_mut(index)?),
        _ => Some(list.as_array_mut()?.get_mut(index)?.as_inline_table_mut()?),
    }
}

/// `path` has dots between the names of tables within tables.
pub(crate) fn field<'a>(table: &'a dyn TableLike, path: &str) -> Option<&'a Value> {
    match path.split_once('.') {
        Some((outer, rest)) => field(table.get(outer)?.as_table_like()?, rest),
        None => table.get(path)?.as_value(),
    }
}

/// With `None` it removes the field, and then a table that this leaves empty.
pub(crate) fn set_field(table: &mut dyn TableLike, path: &str, value: Option<Value>) {
    match (path.split_once('.'), value) {
        (Some((outer, rest)), value) => {
            if table.get(outer).is_none_or(|inner| !inner.is_table_like()) {
                set_field(table, outer, Some(InlineTable::new().into()));
            }
            let Some(inner) = table.get_mut(outer).and_then(Item::as_table_like_mut) else { return };
            set_field(inner, rest, value);
            if inner.is_empty() {
                set_field(table, outer, None);
            }
        }
        (None, Some(mut value)) if let Some(old) = table.get_mut(path).and_then(Item::as_value_mut) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, value) => {
            // The space before a closing brace belongs to whichever value is last.
            let last = table.iter_mut().filter_map(|(_, item)| item.as_value_mut()).last().map(Value::decor_mut);
            last.filter(|decor| text_of(decor.suffix()) == " ").into_iter().for_each(Decor::clear);
            let _ = match value {
                Some(mut value) => {
                    value.decor_mut().clear();
                    table.insert(path, Item::Value(value))
                }
                None => table.remove(path),
            };
        }
    }
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The comments of some white space, with the line ends before them.
fn comments_in(space: &str) -> &str {
    if space.contains('#') { space.trim_end() } else { "" }
}

/// On a line of its own, if the list has one to a line or `wants_lines`.
pub(crate) fn push(list: &mut Array, mut value: Value, wants_lines: bool) {
    let before_last = list.iter().last().map(|last| text_of(last.decor().prefix()).to_owned());
    let indent = before_last.as_deref().and_then(|space| Some(space.rsplit_once('\n')?.1));
    let Some(indent) = indent.or((wants_lines && list.is_empty()).then_some("    ")) else { return list.push(value) };
    // Without a last comma, what follows the last value is that value's own.
    let after_last = list.iter_mut().last().map(|last| {
        let after = text_of(last.decor().suffix()).to_owned();
        last.decor_mut().set_suffix("");
        after
    });
    let end = after_last.unwrap_or_default() + text_of(Some(list.trailing()));
    *value.decor_mut() = Decor::new(format!("{}\n{indent}", comments_in(&end)), "");
    list.push_formatted(value);
    list.set_trailing(format!("\n{}", end.rsplit_once('\n').map_or("", |(_, indent)| indent)));
    list.set_trailing_comma(true);
}

impl Draft {
    /// `None` if it is no TOML.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self {
            document: text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").parse().ok()?,
            has_a_mark: text.starts_with(BYTE_ORDER_MARK),
            has_windows_line_ends: text.contains("\r\n"),
        })
    }

    pub fn text(&self) -> String {
        let text = [if self.has_a_mark { BYTE_ORDER_MARK } else { "" }, &self.document.to_string()].concat();
        if self.has_windows_line_ends { text.replace('\n', "\r\n") } else { text }
    }

    /// Each group is followed by its members.
    pub fn entries(&self) -> Vec<(Entry, &dyn TableLike)> {
        let mut entries = Vec::new();
        for (index, table) in tables_of(self.document.get(THINGS)).into_iter().enumerate() {
            let members = tables_of(table.and_then(|table| table.get(THINGS))).into_iter().enumerate();
            let members = members.filter_map(|(member, table)| Some((Entry { index, member: Some(member) }, table?)));
            entries.extend(table.map(|table| (Entry { index, member: None }, table)).into_iter().chain(members));
        }
        entries
    }

    /// The names under `cast` or `items`.
    pub fn names_under(&self, key: &str) -> Vec<String> {
        let table = self.document.get(key).and_then(Item::as_table_like);
        table.into_iter().flat_map(TableLike::iter).map(|(name, _)| name.to_owned()).collect()
    }

    pub fn table(&self, target: &Target) -> Option<&dyn TableLike> {
        match target {
            Target::Head => Some(self.document.as_table()),
            Target::Thing(Entry { index, member }) => {
                let thing = (*tables_of(self.document.get(THINGS)).get(*index)?)?;
                member.map_or(Some(thing), |member| *tables_of(thing.get(THINGS)).get(member)?)
            }
            Target::Character(name) => self.document.get("cast")?.get(name)?.as_table_like(),
            Target::Item(name) => self.document.get("items")?.get(name)?.as_table_like(),
        }
    }

    /// A character or an item is made if it is not there.
    pub fn table_mut(&mut self, target: &Target) -> Option<&mut dyn TableLike> {
        let (key, name) = match target {
            Target::Head => return Some(self.document.as_table_mut()),
            Target::Thing(Entry { index, member }) => {
                let thing = table_at(self.document.as_table_mut().get_mut(THINGS)?, *index)?;
                return match member {
                    Some(member) => table_at(thing.get_mut(THINGS)?, *member),
                    None => Some(thing),
                };
            }
            Target::Character(name) => ("cast", name),
            Target::Item(name) => ("items", name),
        };
        let mut unwritten = Table::new();
        unwritten.set_implicit(true);
        let all = self.document.entry(key).or_insert(unwritten.into());
        let empty = if all.is_table() { toml_edit::table() } else { toml_edit::value(InlineTable::new()) };
        all.as_table_like_mut()?.entry(name).or_insert(empty).as_table_like_mut()
    }

    pub fn get(&self, target: &Target, path: &str) -> Option<&Value> {
        field(self.table(target)?, path)
    }

    pub fn set(&mut self, target: &Target, path: &str, value: Option<Value>) {
        let ends_in_things =
            self.document.iter().filter(|(_, item)| item.is_value()).last().is_some_and(|(key, _)| key == THINGS);
        self.table_mut(target).into_iter().for_each(|table| set_field(table, path, value.clone()));
        // A new field of the head goes above the long list.
        if let Some((key, things)) = ends_in_things.then(|| self.document.remove_entry(THINGS)).flatten() {
            self.document.insert_formatted(&key, things);
        }
    }

    /// At the end of the level's things, or of those of the group with this index.
    pub fn add(&mut self, thing: InlineTable, group: Option<usize>) -> Option<Entry> {
        let owner =
            self.table_mut(&group.map_or(Target::Head, |index| Target::Thing(Entry { index, member: None })))?;
        let empty = if group.is_some() { toml_edit::value(Array::new()) } else { ArrayOfTables::new().into() };
        let last = match owner.entry(THINGS).or_insert(empty) {
            Item::ArrayOfTables(tables) => {
                tables.push(thing.into_table());
                tables.len() - 1
            }
            list => {
                let list = list.as_array_mut()?;
                push(list, thing.into(), true);
                list.len() - 1
            }
        };
        Some(Entry { index: group.unwrap_or(last), member: group.map(|_| last) })
    }

    /// The comments above it stay, since they may be about its neighbours too.
    pub fn remove(&mut self, target: &Target) -> Option<()> {
        let (owner, at) = match target {
            Target::Head => return None,
            Target::Character(name) => {
                return self.document.get_mut("cast")?.as_table_like_mut()?.remove(name).map(drop);
            }
            Target::Item(name) => return self.document.get_mut("items")?.as_table_like_mut()?.remove(name).map(drop),
            Target::Thing(Entry { index, member: None }) => (Target::Head, *index),
            Target::Thing(Entry { index, member: Some(member) }) => {
                (Target::Thing(Entry { index: *index, member: None }), *member)
            }
        };
        let joined = |comments: &str, space: Option<&RawString>| match text_of(space) {
            space if comments.is_empty() || space.starts_with('\n') => format!("{comments}{space}"),
            space => format!("{comments}\n{space}"),
        };
        match self.table_mut(&owner)?.get_mut(THINGS)? {
            Item::ArrayOfTables(tables) => {
                let comments = comments_in(text_of(tables.get(at)?.decor().prefix())).to_owned();
                tables.remove(at);
                match tables.get_mut(at).map(Table::decor_mut) {
                    _ if comments.is_empty() => {}
                    Some(next) => next.set_prefix(joined(&comments, next.prefix())),
                    None => self.document.set_trailing(joined(&comments, Some(&self.document.trailing().clone()))),
                }
            }
            list => {
                let list = list.as_array_mut()?;
                let comments = comments_in(text_of(list.get(at)?.decor().prefix())).to_owned();
                list.remove(at);
                match list.get_mut(at).map(Value::decor_mut) {
                    Some(next) => next.set_prefix(joined(&comments, next.prefix())),
                    None => list.set_trailing(joined(&comments, Some(list.trailing()))),
                }
            }
        }
        Some(())
    }
}

/// A copy of a thing, to be written on one line.
pub(crate) fn copy_of(table: &dyn TableLike) -> InlineTable {
    let mut copy: InlineTable =
        table.iter().filter_map(|(key, item)| Some((key, item.clone().into_value().ok()?))).collect();
    copy.fmt();
    copy
}
