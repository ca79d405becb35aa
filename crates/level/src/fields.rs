//! The fields of each kind and of a level's head, and what sort of value each takes.
//!
//! They are learnt from the readers themselves, by how each refuses a value that is wrong for everything. So the editor
//! knows of a new kind or field as soon as the loader does.

use serde::de::DeserializeOwned;
use strum::VariantArray;

use crate::{Kind, KindName, head::Head, own, source, thing::Common};

#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub name: String,
    pub form: Form,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    Flag,
    Number,
    Whole,
    Text,
    Colour,
    Choice(Vec<String>),
    List,
    Table(Vec<Field>),
}

type Refusal = fn(&str) -> String;

fn refusal<T: DeserializeOwned>(text: &str) -> String {
    source::refusal_of::<T>(text).unwrap_or_default()
}

/// The names that a refusal offers in place of the wrong one.
fn offered(refusal: &str) -> impl Iterator<Item = String> {
    refusal.split('`').skip(3).step_by(2).map(str::to_owned)
}

/// `path` is that of a table, with a dot after each of its keys.
fn fields_under(path: &str, refusal: Refusal) -> Vec<Field> {
    let field = |name: String| Field { form: form_of(&format!("{path}{name}"), refusal), name };
    let unknown = refusal(&format!("{path}'?' = 0"));
    offered(&unknown).filter(|_| unknown.starts_with("unknown field")).map(field).collect()
}

fn form_of(path: &str, refusal: Refusal) -> Form {
    let message = refusal(&format!("{path} = '?'"));
    match message.rsplit_once("expected ").map_or("", |(_, expected)| expected) {
        _ if message.starts_with("unknown variant") => Form::Choice(offered(&message).collect()),
        _ if message.contains("not a colour") => Form::Colour,
        "a boolean" => Form::Flag,
        "f32" => Form::Number,
        "u8" | "u16" | "u32" | "u64" | "usize" | "a nonzero u16" => Form::Whole,
        expected if expected.starts_with("a sequence") => Form::List,
        expected if expected.starts_with("struct") => Form::Table(fields_under(&format!("{path}."), refusal)),
        _ => Form::Text,
    }
}

impl KindName {
    pub fn named(name: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|kind| kind.as_str() == name)
    }

    /// Those that every kind has, and then its own.
    pub fn fields(self) -> Vec<Field> {
        let mut fields = fields_under("", refusal::<Common>);
        fields.extend(fields_under(&format!("{}.", self.as_str()), refusal::<Kind>));
        fields
    }

    pub(crate) fn needs_a_size(self) -> bool {
        refusal::<Kind>(&format!("{} = {{}}", self.as_str())).contains("missing field `size`")
    }
}

pub fn of_a_head() -> Vec<Field> {
    fields_under("", refusal::<Head>)
}

/// Those of one of a level's own `cast`, and of one of its own `items`.
pub fn of_a_character() -> Vec<Field> {
    fields_under("", refusal::<own::OwnCharacter>)
}

pub fn of_an_item() -> Vec<Field> {
    fields_under("", refusal::<own::OwnItem>)
}
