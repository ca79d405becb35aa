//! The props, items and speakers that a level brings with it. A name of its own hides a built-in one.

mod shapes;

use std::{
    any::Any,
    collections::BTreeMap,
    fmt::Debug,
    sync::{Mutex, PoisonError},
};

use serde::Deserialize;
use toml::{Spanned, de::DeValue};

use crate::{
    Colour, Faults, Source, Table,
    cast::{self, CATS_HEAD, Character},
    checked, content, flags,
    kinds::Effect,
    known_sound, limits,
    props::{self, Item, ItemSort, Prop},
    spelling::known_among,
    wardrobe::Look,
};

/// In the order in which they are read, since an item names a prop.
pub(crate) const TABLES: [&str; 3] = ["props", "items", "cast"];

#[derive(Debug, Clone, Default)]
pub struct Own {
    pub props: BTreeMap<String, &'static Prop>,
    pub items: BTreeMap<String, &'static Item>,
    pub cast: BTreeMap<String, &'static Character>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OwnItem {
    title: String,
    #[serde(default)]
    remark: String,
    /// What it looks like. Without this, the prop of its own name.
    prop: Option<String>,
    /// It is eaten on the spot, and not kept.
    #[serde(default)]
    food: bool,
    #[serde(default, deserialize_with = "checked::positive")]
    heals: f32,
    gives: Option<Effect>,
    #[serde(default, deserialize_with = "checked::positive")]
    regrows: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OwnCharacter {
    name: String,
    body: Option<String>,
    look: Option<Look>,
    voice: Option<String>,
    colour: Option<Colour>,
}

/// Content lives for ever, so that references into it can be `&'static`. An editor reads a level again at each change, so
/// equal definitions share one copy.
fn intern<T: Any + Debug + Send + Sync>(value: T) -> &'static T {
    static KEPT: Mutex<BTreeMap<String, &'static (dyn Any + Send + Sync)>> = Mutex::new(BTreeMap::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let copy = *kept.entry(format!("{value:?}")).or_insert_with(|| Box::leak(Box::new(value)));
    copy.downcast_ref().expect("a definition is written with the name of its type")
}

impl Own {
    /// Takes the three tables out of a file, and adds what is sound in them.
    pub(crate) fn read(&mut self, source: &Source, root: &mut Table, faults: &mut Faults) {
        for key in TABLES {
            let Some(all) = root.get_mut().remove(key) else { continue };
            let misshapen =
                |span| source.error(source.line_of(span), format!("write each of the `{key}` under `[{key}.NAME]`"));
            let span = all.span();
            let DeValue::Table(all) = all.into_inner() else {
                faults.add(misshapen(span));
                continue;
            };
            if all.len() > limits::OWN_DEFINITIONS {
                let cause = format!("there are more `{key}` than the limit of {}", limits::OWN_DEFINITIONS);
                faults.add(source.error(source.line_of(span), cause));
                continue;
            }
            for (name, fields) in all {
                let (span, name) = (name.span(), name.into_inner().into_owned());
                let refuse =
                    |cause: String| source.error(source.line_of(span.clone()), format!("`{key}.{name}`: {cause}"));
                let sane = shapes::check_numbers(fields.get_ref()).map_err(refuse);
                let (whole, DeValue::Table(fields)) = (fields.span(), fields.into_inner()) else {
                    faults.add(misshapen(span));
                    continue;
                };
                let fields = Spanned::new(whole, fields);
                faults.note(match key {
                    "props" => {
                        sane.and(source.decode(fields, &[])).and_then(|it| self.add_prop(&name, it).map_err(refuse))
                    }
                    "items" => source.decode(fields, &[]).and_then(|it| self.add_item(&name, it).map_err(refuse)),
                    _ => source.decode(fields, &[]).and_then(|it| self.add_character(&name, it).map_err(refuse)),
                });
            }
        }
    }

    fn add_prop(&mut self, name: &str, mut prop: Prop) -> Result<(), String> {
        shapes::check(&prop, self.props.values().map(|prop| prop.parts.len()).sum())?;
        prop.name = name.to_owned();
        self.props.insert(name.to_owned(), intern(prop));
        Ok(())
    }

    fn add_item(&mut self, name: &str, item: OwnItem) -> Result<(), String> {
        let OwnItem { title, remark, prop, food, heals, gives, regrows } = item;
        self.known_prop(prop.as_deref().unwrap_or(name))
            .map_err(|cause| format!("give it a `prop` to look like ({cause})"))?;
        let sort = if food { ItemSort::Food } else { ItemSort::Gift };
        let item = Item { title, remark, sort, prop, heals, gives, regrows, ..Item::default() };
        self.items.insert(name.to_owned(), intern(item));
        Ok(())
    }

    fn add_character(&mut self, id: &str, character: OwnCharacter) -> Result<(), String> {
        let OwnCharacter { name, body, look, voice, colour } = character;
        if name.trim() != name || name.is_empty() || name.contains([':', '#', '{', '[', '<', '\\']) {
            return Err("its `name` begins its lines, so must be plain words".into());
        }
        let (body, bodies) = (body.unwrap_or_else(|| "cat".into()), content::names_in("bodies"));
        known_among("body", &body, bodies.iter().map(String::as_str))?;
        voice.iter().try_for_each(|voice| known_sound(voice))?;
        look.iter().try_for_each(Look::check)?;
        // What it leaves out is as for a built-in speaker of that body, or else for a cat.
        let of_body = |body: &str| cast::all().values().find(|other| other.body == body);
        let like = of_body(&body).or_else(|| of_body("cat")).expect("the valley has cats");
        let character = Character {
            name,
            look: matches!(body.as_str(), "cat" | "kitten").then(|| look.unwrap_or_default()),
            harmless_body: like.harmless_body.clone(),
            voice: voice.unwrap_or_else(|| like.voice.clone()),
            colour: colour.unwrap_or(like.colour),
            head: if like.look.is_some() { CATS_HEAD } else { like.head },
            body,
        };
        self.cast.insert(id.to_owned(), intern(character));
        Ok(())
    }

    pub fn prop(&self, name: &str) -> Option<&'static Prop> {
        self.props.get(name).copied().or_else(|| props::all().get(name))
    }

    pub fn item(&self, name: &str) -> Option<&'static Item> {
        self.items.get(name).copied().or_else(|| props::items().get(name))
    }

    pub fn character(&self, id: &str) -> Option<&'static Character> {
        self.cast.get(id).copied().or_else(|| cast::all().get(id))
    }

    /// Each list has the level's own first.
    pub fn prop_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.props.keys().chain(props::all().keys()).map(String::as_str)
    }

    pub fn item_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.items.keys().chain(props::items().keys()).map(String::as_str)
    }

    pub fn characters(&self) -> impl Iterator<Item = (&str, &Character)> + Clone {
        let own = self.cast.iter().map(|(id, character)| (id, *character));
        own.chain(cast::all()).map(|(id, character)| (id.as_str(), character))
    }

    pub(crate) fn known_prop(&self, name: &str) -> Result<(), String> {
        self.prop(name).map_or_else(|| known_among("prop", name, self.prop_names()), |_| Ok(()))
    }

    pub(crate) fn known_character(&self, id: &str) -> Result<(), String> {
        known_among("character", id, self.characters().map(|(id, _)| id))
    }

    /// For `needs`, `has` and their like, which take an item, a flag or a prize.
    pub fn known_item_or_flag(&self, name: &str) -> Result<(), String> {
        let flags = flags::all().keys().map(String::as_str).chain(flags::prizes().map(|(id, _)| id));
        known_among("item", name, self.item_names().chain(flags))
    }

    /// The title and the remark of an item, a flag or a prize.
    pub fn words_of(&self, name: &str) -> Option<[&'static str; 2]> {
        self.items.get(name).map(|item| [item.title.as_str(), &item.remark]).or_else(|| flags::words_of(name))
    }
}
