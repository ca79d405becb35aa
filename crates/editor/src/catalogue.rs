//! What the palette offers, and the levels that a new one can begin from. Both are in `content/editor/`.

use std::collections::{BTreeMap, BTreeSet};

use level::{
    Head, KindName, Level, animals,
    content::{self, Reloadable},
    files,
    props::{self, ItemSort},
};
use serde::Deserialize;
use toml_edit::{InlineTable, TableLike, Value};

use crate::draft::field;

pub(crate) static PALETTE: Reloadable<Palette> = Reloadable::new(|| content::parse("editor/palette.toml"));

/// The shape of `palette.toml`, which describes the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Palette {
    tabs: Vec<String>,
    unseen: Vec<String>,
    first_props: Vec<String>,
    keywords: BTreeMap<String, Vec<String>>,
    things: Vec<Offer>,
    families: Families,
    pub new_speaker: String,
    pub new_item: String,
    pub new_node: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Families {
    props: Family,
    loose: Family,
    items: Family,
    animals: Family,
    prey: Family,
    sets: Family,
    models: Family,
}

/// Offers that differ only in one name, which takes the place of each `?`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Family {
    tab: String,
    about: String,
    thing: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub tab: String,
    pub title: String,
    pub about: String,
    pub picture: Picture,
    /// The fields of its inline table, as it would stand at the origin.
    thing: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Picture {
    Prop(String),
    Body(String),
    /// One of Lucide's.
    Icon(String),
}

impl Offer {
    pub(crate) fn table(&self) -> InlineTable {
        let parsed = format!("{{ {} }}", self.thing).parse::<Value>();
        let mut table = parsed
            .ok()
            .and_then(|it| it.as_inline_table().cloned())
            .expect("an offer is the fields of an inline table");
        // The game's own files have double quotes.
        table
            .iter_mut()
            .for_each(|(_, value)| value.as_str().map(Value::from).into_iter().for_each(|text| *value = text));
        table.fmt();
        table
    }

    pub fn kind(&self) -> Option<KindName> {
        KindName::named(self.thing.strip_prefix("kind = ")?.split(['"', '\'']).nth(1)?)
    }

    /// Whether each word of a search begins a word of its title, its kind, its line or its keywords.
    pub fn matches(&self, search: &str) -> bool {
        let has = |props: &[String]| matches!(&self.picture, Picture::Prop(name) if props.contains(name));
        let keywords = PALETTE.keywords.iter().filter(|(_, props)| has(props)).map(|(keyword, _)| keyword.as_str());
        let texts =
            [self.title.as_str(), self.kind().map_or("", KindName::as_str), &self.about].into_iter().chain(keywords);
        let words: Vec<_> = texts.flat_map(words_in).collect();
        words_in(search).all(|wanted| words.iter().any(|word| word.starts_with(&wanted)))
    }
}

fn words_in(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// What the palette calls a kind, if it offers that in only one form.
pub fn title_of(kind: KindName) -> String {
    let mut offers = PALETTE.things.iter().filter(|offer| offer.kind() == Some(kind));
    offers.next().filter(|_| offers.next().is_none()).map_or_else(|| as_words(kind.as_str()), |it| it.title.clone())
}

pub fn tabs() -> &'static [String] {
    &PALETTE.tabs
}

/// The first offer of a kind.
pub fn of_kind(kind: KindName) -> Option<&'static Offer> {
    PALETTE.things.iter().find(|offer| offer.kind() == Some(kind))
}

pub(crate) fn is_unseen(kind: KindName) -> bool {
    PALETTE.unseen.iter().any(|name| name == kind.as_str())
}

/// The prop that a kind is drawn as, if it has no box and is drawn as one prop.
pub(crate) fn model_of(table: &dyn TableLike) -> Option<&'static str> {
    let kind = field(table, "kind")?.as_str()?;
    let name = match kind {
        "button" => format!("button_{}", field(table, "trigger").and_then(Value::as_str).unwrap_or("press")),
        "crate" | "dummy" | "lever" | "box" | "checkpoint" | "lamp" | "pillar" | "nap_spot" | "town_sign"
        | "notice_board" => kind.into(),
        _ => return None,
    };
    props::all().get(&name).map(|prop| prop.name.as_str())
}

pub(crate) fn is_a_model(path: &str) -> bool {
    files::has_ending(path, "glb") || files::has_ending(path, "gltf")
}

/// A name as words: `wash_bucket` as "Wash bucket".
pub fn as_words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// All that can be placed in a level, beside which these files lie.
pub(crate) fn offers(level: &Level, files: &[String]) -> Vec<Offer> {
    let (Palette { families, first_props, things, .. }, own) = (&*PALETTE, &level.own);
    let mut offers = things.clone();
    let mut add = |family: &Family, name: &str, title: &str, picture| {
        let (tab, about, thing) =
            (family.tab.clone(), family.about.clone(), family.thing.replace('?', &Value::from(name).to_string()));
        offers.push(Offer { tab, title: as_words(title), about, picture, thing });
    };
    for file in files.iter().filter(|file| is_a_model(file)) {
        add(&families.models, file, file, Picture::Icon("shapes".into()));
    }
    let rank = |name: &&str| {
        (!own.props.contains_key(*name), first_props.iter().position(|it| it == name).unwrap_or(usize::MAX))
    };
    let mut names: Vec<_> = own.prop_names().collect::<BTreeSet<_>>().into_iter().collect();
    names.sort_by_cached_key(rank);
    for name in names {
        add(&families.props, name, name, Picture::Prop(name.into()));
        level.prop(name).mass.into_iter().for_each(|_| add(&families.loose, name, name, Picture::Prop(name.into())));
    }
    for (name, item) in own.item_names().map(|name| (name, level.item(name))) {
        let picture = Picture::Prop(item.prop.clone().unwrap_or_else(|| name.into()));
        add(if item.sort == ItemSort::Prey { &families.prey } else { &families.items }, name, &item.title, picture);
    }
    for (name, species) in animals::all() {
        add(&families.animals, name, name, Picture::Body(species.body.clone()));
    }
    for name in content::names_in("sets") {
        add(&families.sets, &name, name.rsplit('/').next().unwrap_or_default(), Picture::Icon("boxes".into()));
    }
    offers
}

/// A level to begin from.
#[derive(Debug, Clone, PartialEq)]
pub struct Template {
    /// In `content/`.
    pub path: String,
    pub title: String,
    pub about: String,
    /// A prop.
    pub picture: String,
}

pub fn templates() -> Vec<Template> {
    #[derive(Deserialize)]
    struct Listed {
        templates: Vec<Entry>,
    }
    #[derive(Deserialize)]
    struct Entry {
        name: String,
        picture: String,
        about: String,
    }
    let template = |Entry { name, picture, about }| {
        let path = format!("editor/templates/{name}.toml");
        let title = Head::of(&content::source(&path)?).ok()?.name?;
        Some(Template { path, title, about, picture })
    };
    content::parse::<Listed>("editor/templates.toml").templates.into_iter().filter_map(template).collect()
}
