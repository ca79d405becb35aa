//! A TOML file's text, and the way from any fault in it to a line and a cause.

use std::{borrow::Cow, ops::Range, path::Path, sync::Arc};

use serde::{Deserialize, de::DeserializeOwned};
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use crate::{
    Faults, FileError,
    files::{self, Files},
    limits, spelling, toml_size,
};

pub(crate) type Value<'a> = Spanned<DeValue<'a>>;
pub type Table<'a> = Spanned<DeTable<'a>>;

/// The text of a level, script or settings file.
#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    name: Arc<str>,
    text: String,
    line_starts: Vec<u32>,
    /// For a piece of a script: the offset at which lines of the file were left out, and how many.
    left_out: Option<(usize, usize)>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect();
        Self { name: name.into().into(), text, line_starts, left_out: None }
    }

    /// `before` and `after` as one text, whose lines are numbered as if `left_out` of this one still lay between them.
    pub fn piece(&self, before: &str, left_out: Range<usize>, after: &str) -> Self {
        let lines = self.line_at(left_out.end) - self.line_at(left_out.start);
        Self { left_out: Some((before.len(), lines)), ..Self::new(self.name(), [before, after].concat()) }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::read_at_most(path, limits::TEXT_BYTES)
    }

    pub fn read_at_most(path: &Path, bytes: u64) -> Result<Self, FileError> {
        let contents = files::read(path, bytes).map_err(|cause| FileError::whole_file(path.display(), cause))?;
        Self::from_bytes(&path.display().to_string(), contents, bytes)
    }

    /// One of a level's files.
    pub fn of(files: &dyn Files, path: &str, most_bytes: u64) -> Result<Self, FileError> {
        let name = files.name_of(path);
        Self::from_bytes(
            &name,
            files.read(path, most_bytes).map_err(|cause| FileError::whole_file(&name, cause))?,
            most_bytes,
        )
    }

    pub fn from_bytes(name: &str, bytes: Vec<u8>, most_bytes: u64) -> Result<Self, FileError> {
        files::check_length(bytes.len() as u64, most_bytes).map_err(|cause| FileError::whole_file(name, cause))?;
        let text =
            String::from_utf8(bytes).map_err(|_| FileError::whole_file(name, "is not UTF-8 text; save it as UTF-8"))?;
        Ok(Self::new(name, text))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn shared_name(&self) -> Arc<str> {
        self.name.clone()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The whole of a file that begins with `format`, less that field.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        self.decode(self.versioned_table()?, &["format"])
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.text.len() as u64
    }

    pub fn table(&self) -> Result<Table<'_>, FileError> {
        // A piece of a script is parsed while the steps before it fill the memory.
        let most_tokens = self.left_out.map_or(limits::LEVEL_BYTES as usize, |_| limits::SCRIPT_PIECE_TOKENS);
        toml_size::check(&self.text, most_tokens).map_err(|(at, cause)| self.error(self.line_of(at..at), cause))?;
        DeTable::parse(&self.text).map_err(|first| self.syntax_faults(&first))
    }

    /// One slip can spoil all that follows it, so each further line is blamed only if it is wrong by itself too.
    fn syntax_faults(&self, first: &toml::de::Error) -> FileError {
        let fault = |line: usize, message: &str| {
            let text = self.text.lines().nth(line - 1).unwrap_or_default();
            let start = self.line_starts[line - 1] as usize;
            let shown = text.trim().chars().take(60).collect::<String>().replace(char::is_control, " ");
            self.error(
                self.line_of(start..start),
                format!("{}, in `{shown}`", unseen_sign(text).as_deref().unwrap_or(message)),
            )
        };
        let line = self.line_at(first.span().unwrap_or_default().start);
        let later = self.text.lines().zip(1..).skip(line).filter_map(|(text, line)| Some((line, slip_in(text)?)));
        let later =
            later.take(if self.text.contains("\"\"\"") || self.text.contains("'''") { 0 } else { limits::FAULTS - 1 });
        FileError {
            others: later.map(|(line, message)| fault(line, &message)).collect(),
            ..fault(line, first.message())
        }
    }

    /// Checks `format` before all else, since a newer file may hold anything.
    pub fn versioned_table(&self) -> Result<Table<'_>, FileError> {
        let mut table = self.table()?;
        let Some(format) = table.get_mut().remove("format") else {
            return Err(
                self.error(1, format!("`format` is missing; begin the file with `format = {}`", limits::FORMAT))
            );
        };
        let line = self.line_of(format.span());
        match i64::deserialize(ValueDeserializer::from(format)) {
            Ok(1..=limits::FORMAT) => Ok(table),
            Ok(newer) if newer > limits::FORMAT => Err(self.error(
                line,
                format!("`format` {newer} is newer than this release reads ({}); update Whiskerwatt", limits::FORMAT),
            )),
            _ => Err(self.error(line, format!("`format` must be the whole number {}, without quotes", limits::FORMAT))),
        }
    }

    /// Removes the list of tables under `key`, so that each can be decoded with its own line.
    pub fn take_tables<'a>(&self, from: &mut Table<'a>, key: &str) -> Result<Vec<Table<'a>>, FileError> {
        let Some(list) = from.get_mut().remove(key) else { return Ok(Vec::new()) };
        let misshapen = |span| self.error(self.line_of(span), format!("write each of the `{key}` under `[[{key}]]`"));
        let span = list.span();
        let DeValue::Array(items) = list.into_inner() else { return Err(misshapen(span)) };
        let as_table = |item: Value<'a>| match (item.span(), item.into_inner()) {
            (span, DeValue::Table(table)) => Ok(Spanned::new(span, table)),
            (span, _) => Err(misshapen(span)),
        };
        items.into_iter().map(as_table).collect()
    }

    /// `taken` names the fields that were removed from the table earlier, which a misspelling may also mean.
    pub fn decode<T: DeserializeOwned>(&self, table: Table<'_>, taken: &[&str]) -> Result<T, FileError> {
        self.try_decode(table, taken).map_err(|(fault, _)| fault)
    }

    /// The same, but it notes the fault of each field, and goes on without that field.
    pub(crate) fn salvage<T: DeserializeOwned>(
        &self,
        mut table: Table<'_>,
        taken: &[&str],
        faults: &mut Faults,
    ) -> Option<T> {
        let mut has_dropped_one = false;
        loop {
            let (fault, at) = match self.try_decode(table.clone(), taken) {
                Ok(value) => return Some(value),
                Err(failure) => failure,
            };
            // A field that is missing now may be one that was misspelt, or has just been dropped.
            let is_missing = fault.cause.contains("missing field");
            if !(is_missing && has_dropped_one) {
                faults.add(fault);
            }
            has_dropped_one = !is_missing && drop_field_at(table.get_mut(), at);
            if !has_dropped_one || table.get_ref().is_empty() || faults.is_full() {
                return None;
            }
        }
    }

    /// An error has the offset of what is wrong too.
    fn try_decode<T: DeserializeOwned>(&self, table: Table<'_>, taken: &[&str]) -> Result<T, (FileError, usize)> {
        let value = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        let (whole, mut fields) = (value.span(), Vec::new());
        list_fields(&value, &mut fields);
        T::deserialize(ValueDeserializer::from(value)).map_err(|error| {
            let span = error.span().unwrap_or(whole);
            let field = fields.iter().find(|(_, value)| value.contains(&span.start)).map(|(name, _)| name.as_ref());
            (self.error(self.line_of(span.clone()), explain(error.message(), field, taken)), span.start)
        })
    }

    /// In this text, counted from 1.
    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start as usize <= offset)
    }

    /// In the file, counted from 1.
    pub fn line_of(&self, span: Range<usize>) -> usize {
        self.line_at(span.start) + self.left_out.filter(|(at, _)| *at <= span.start).map_or(0, |(_, lines)| lines)
    }

    pub fn error(&self, line: usize, cause: impl std::fmt::Display) -> FileError {
        FileError::at_line(&self.name, line, cause)
    }
}

/// Removes the innermost field whose name or value is at an offset. False if there is none.
fn drop_field_at(table: &mut DeTable, at: usize) -> bool {
    for (_, value) in table.iter_mut() {
        if let DeValue::Table(inner) = value.get_mut()
            && drop_field_at(inner, at)
        {
            return true;
        }
    }
    let field = table.iter().find(|(key, value)| key.span().contains(&at) || value.span().contains(&at));
    field.map(|(key, _)| key.clone()).is_some_and(|key| table.remove(&key).is_some())
}

/// What is wrong with a line that is a whole field or a whole inline table, if anything is.
fn slip_in(line: &str) -> Option<String> {
    let line = line.trim_matches([' ', '\t']);
    let is_whole = line.contains('=') && line.matches(['[', '{']).count() == line.matches([']', '}']).count();
    let refusal = |text: String| DeTable::parse(&text).err().map(|error| error.message().to_owned());
    let as_part_of = |open: &str, close: &str| refusal(format!("_ = {open}\n{line}\n{close}"));
    is_whole.then(|| as_part_of("[", "]").and(as_part_of("{", "}")).and(refusal(line.to_owned())))?
}

/// Names a sign outside quotes that looks like a space or like nothing, as pasting from a web page leaves.
fn unseen_sign(line: &str) -> Option<String> {
    let is_unseen =
        |sign: &char| !sign.is_ascii() && sign.is_whitespace() || matches!(sign, '\u{200b}'..='\u{200f}' | '\u{2060}');
    let sign = line.split('#').next()?.split(['"', '\'']).step_by(2).flat_map(str::chars).find(is_unseen)?;
    let name = if matches!(sign, '\u{a0}' | '\u{202f}') { "a no-break space" } else { "an invisible sign" };
    Some(format!("there is {name} (U+{:04X}); type an ordinary space in its place", u32::from(sign)))
}

/// Why a reader refuses some TOML, in its own words.
pub(crate) fn refusal_of<T: DeserializeOwned>(text: &str) -> Option<String> {
    let table = DeTable::parse(text).ok()?;
    let value = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    T::deserialize(ValueDeserializer::from(value)).err().map(|error| error.message().to_owned())
}

/// The name of each field that is no table, and the span of its value. Inner ones come before those that hold them.
fn list_fields<'a>(value: &Value<'a>, fields: &mut Vec<(Cow<'a, str>, Range<usize>)>) {
    match value.get_ref() {
        DeValue::Table(table) => table.iter().for_each(|(key, inner)| {
            list_fields(inner, fields);
            fields.extend((!inner.get_ref().is_table()).then(|| (key.get_ref().clone(), inner.span())));
        }),
        DeValue::Array(items) => items.iter().for_each(|item| list_fields(item, fields)),
        _ => {}
    }
}

/// Puts serde's message into a level maker's words.
fn explain(message: &str, field: Option<&str>, taken: &[&str]) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown field") {
        let wrong = quoted.next().unwrap_or_default();
        return spelling::unknown("field", wrong, quoted.chain(taken.iter().copied()));
    }
    if message.starts_with("unknown variant") {
        let wrong = quoted.next().unwrap_or_default();
        return spelling::unknown(field.unwrap_or("kind"), wrong, quoted);
    }
    let message = message.replace("f32", "a number").replace("u32", "a whole number from 0");
    let message = message.replace("u64", "a whole number from 0").replace("a sequence", "a list in [brackets]");
    match field {
        Some(field) => format!("`{field}`: {message}"),
        None => message,
    }
}
