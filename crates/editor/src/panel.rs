//! The fields of whatever is selected: their values, what may be typed in them, and the setting of them.

use std::collections::BTreeMap;

use level::{
    KindName, Level, cast,
    content::{self, Reloadable},
    fields::{self, Field, Form},
    files, named_cats,
    wardrobe::WARDROBE,
};
use serde::Deserialize;
use toml_edit::Value;

use crate::{
    LevelEditor, Target, catalogue,
    draft::Draft,
    values::{self, as_names},
    wiring,
};

static NOTES: Reloadable<BTreeMap<String, Note>> = Reloadable::new(|| content::parse("editor/fields.toml"));

/// An entry of `fields.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    help: String,
    names: Option<Names>,
}

/// What a field holds the names of.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Names {
    Props,
    Items,
    Switches,
    Things,
    Checkpoints,
    Cast,
    Nodes,
    Bodies,
    Animals,
    Clips,
    Sounds,
    Bursts,
    Colonies,
    Coats,
    Eyes,
    Hats,
    Accessories,
    Levels,
    Models,
    Yarn,
    Sets,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// With dots, for a field within a table.
    pub path: String,
    pub form: Form,
    /// As it can be typed. Empty if the text gives none.
    pub value: String,
    pub help: &'static str,
}

impl Row {
    /// Whether it is typed one to a line.
    pub fn has_lines(&self) -> bool {
        self.path == "lines"
    }

    fn between(&self) -> &'static str {
        if self.has_lines() { "\n" } else { ", " }
    }
}

fn flatten(fields: Vec<Field>, within: &str) -> Vec<(String, Form)> {
    let rows = fields.into_iter().flat_map(|Field { name, form }| match form {
        Form::Table(inner) => flatten(inner, &format!("{within}{name}.")),
        form => vec![(format!("{within}{name}"), form)],
    });
    rows.collect()
}

/// The note for a field of this owner, or else for any field of its path, or else of its name.
fn note_on(owner: &str, path: &str) -> Option<&'static Note> {
    [&format!("{owner}.{path}"), path, path.rsplit('.').next()?].into_iter().find_map(|key| NOTES.get(key))
}

impl LevelEditor {
    fn owner(&self) -> &'static str {
        match self.selected {
            Target::Head => "level",
            Target::Thing(_) => self.selected_thing().and_then(|thing| thing.kind).map_or("", KindName::as_str),
            Target::Character(_) => "cast",
            Target::Item(_) => "items",
        }
    }

    /// A thing's own fields come before those that all have. One that it should not have is listed too, to be emptied.
    pub fn rows(&self) -> Vec<Row> {
        let Some((draft, table)) = self.draft.as_ref().and_then(|draft| Some((draft, draft.table(&self.selected)?)))
        else {
            return Vec::new();
        };
        let thing = self.selected_thing();
        let mut fields = match &self.selected {
            Target::Head => fields::of_a_head(),
            Target::Character(_) => fields::of_a_character(),
            Target::Item(_) => fields::of_an_item(),
            Target::Thing(_) => thing.and_then(|it| it.kind).map(KindName::fields).unwrap_or_default(),
        };
        let common = fields.iter().position(|field| field.name == "on_terrain").map_or(0, |last| last + 1);
        fields.rotate_left(common);
        let has_health = thing.and_then(|it| self.level.thing(&it.id)).is_some_and(|it| it.kind.has_health());
        fields.retain(|field| match field.name.as_str() {
            "health" | "invulnerable" => has_health,
            "on_terrain" => self.level.terrain.is_some(),
            name => !["kind", "things"].contains(&name),
        });
        let is_apart = |key: &str| {
            ["format", "things", "props", "items", "cast"].contains(&key) && thing.is_none() || key == "things"
        };
        let strays = table
            .iter()
            .map(|(key, _)| key)
            .filter(|key| !is_apart(key) && fields.iter().all(|field| field.name != *key));
        let strays = strays.filter(|key| *key != "kind" || thing.is_some_and(|it| it.kind.is_none()));
        let strays: Vec<_> = strays.map(|key| (key.to_owned(), Form::Text)).collect();
        let row = |(path, form): (String, Form)| {
            let help = note_on(self.owner(), &path).map_or("", |note| &note.help);
            let row = Row { path, form, value: String::new(), help };
            Row {
                value: draft
                    .get(&self.selected, &row.path)
                    .map(|it| values::shown(it, row.between()))
                    .unwrap_or_default(),
                ..row
            }
        };
        strays.into_iter().chain(flatten(fields, "")).filter(|(path, _)| path != "look.design").map(row).collect()
    }

    /// An empty text removes the field. False if the text is no value of its form.
    pub fn set_field(&mut self, row: &Row, text: &str) -> bool {
        let text = text.trim();
        let Some(value) = (!text.is_empty())
            .then(|| values::typed(text, &row.form, row.between()))
            .map_or(Some(None), |it| it.map(Some))
        else {
            return false;
        };
        self.edit(|draft, editor| {
            let old = as_names(draft.get(&editor.selected, &row.path)).pop();
            match (&editor.selected, row.path.as_str(), old) {
                (Target::Thing(_), "id", Some(old)) => {
                    wiring::rename(draft, &old, value.as_ref().and_then(Value::as_str))
                }
                (Target::Character(_), "name", Some(old)) if !text.is_empty() => editor.rename_speaker(&old, text),
                _ => {}
            }
            // It stays where it is, though its height is now measured from elsewhere.
            let thing = editor.selected_thing().filter(|_| row.path == "on_terrain");
            draft.set(&editor.selected, &row.path, value);
            if let Some(thing) = thing {
                let now = crate::Placed::all(draft, &editor.level).into_iter().find(|it| it.entry == thing.entry);
                now.into_iter()
                    .for_each(|now| now.change(draft, |table| now.write_place(table, thing.at, &editor.level)));
            }
        });
        true
    }

    /// Their lines begin with their name.
    fn rename_speaker(&mut self, old: &str, new: &str) {
        for path in self.yarn_files() {
            let Ok(text) = self.text_of(&path) else { continue };
            let start = format!("{old}:");
            let line = |line: &str| {
                if line.trim_start().starts_with(&start) { line.replacen(old, new, 1) } else { line.to_owned() }
            };
            self.hand.other_texts.push((path, text.split_inclusive('\n').map(line).collect()));
        }
    }

    pub fn yarn_files(&self) -> Vec<String> {
        let names = as_names(self.draft.as_ref().and_then(|draft| draft.get(&Target::Head, "dialogue")));
        names.iter().map(|name| files::beside(self.project.open_level(), name)).collect()
    }

    /// The first, and those that the open one leads to.
    pub fn level_files(&self) -> Vec<String> {
        let linked =
            self.level.with_linked().map(|level| level.path.clone()).filter(|path| *path != self.project.start);
        [self.project.start.clone()].into_iter().chain(linked).collect()
    }

    /// The level's own cast, and then its own items.
    pub fn definitions(&self) -> Vec<Target> {
        let under =
            |key| self.draft.as_ref().map(|draft: &Draft| draft.names_under(key)).unwrap_or_default().into_iter();
        under("cast").map(Target::Character).chain(under("items").map(Target::Item)).collect()
    }

    /// What a field of the selection holds, if that is a text.
    pub fn text_in(&self, path: &str) -> Option<String> {
        as_names(self.draft.as_ref()?.get(&self.selected, path)).pop()
    }

    /// The Yarn file and the line at which the selected talker's words begin.
    pub fn words_of_the_talker(&self) -> Option<(String, usize)> {
        let title = format!("title: {}", self.text_in("node")?);
        let line_in = |file: &level::Source| {
            Some((file.name().to_owned(), file.text().lines().position(|line| line.trim() == title)? + 3))
        };
        self.level.dialogue.iter().find_map(line_in)
    }

    /// The values that a field could be given, where there are only so many.
    pub fn choices(&self, row: &Row) -> Vec<String> {
        let names = match (&row.form, note_on(self.owner(), &row.path).and_then(|note| note.names)) {
            (Form::Choice(all), _) => return all.clone(),
            (Form::Text | Form::List, Some(names)) => names,
            _ => return Vec::new(),
        };
        let (level, own) = (&*self.level, &self.level.own);
        let owned = |names: &mut dyn Iterator<Item = &str>| names.map(str::to_owned).collect();
        let ids = |fits: fn(&level::Kind) -> bool| {
            owned(&mut level.things.iter().filter(|it| it.is_named() && fits(&it.kind)).map(|it| it.id.as_str()))
        };
        let beside = |fits: &dyn Fn(&str) -> bool| {
            self.project.store.list().into_iter().filter(|name| fits(name)).collect::<Vec<_>>()
        };
        match names {
            Names::Props => owned(&mut own.prop_names()),
            Names::Items => owned(&mut own.item_names()),
            Names::Switches => {
                let teams =
                    level.things.iter().filter_map(|it| it.kind.team()).collect::<std::collections::BTreeSet<_>>();
                [ids(|kind| kind.is_switch()), owned(&mut teams.into_iter())].concat()
            }
            Names::Things => ids(|_| true),
            Names::Checkpoints => ids(|kind| kind.is_checkpoint()),
            Names::Cast => owned(&mut own.characters().map(|(id, _)| id)),
            Names::Nodes => owned(&mut cast::nodes(&level.dialogue).chain(cast::nodes(&cast::yarn()))),
            Names::Bodies => content::names_in("bodies"),
            Names::Animals => level::animals::all().keys().cloned().collect(),
            Names::Clips => owned(&mut cast::gestures().map(|clip| -> &str { clip })),
            Names::Sounds => level::sound_names().map(str::to_owned).collect(),
            Names::Bursts => level::burst_names().map(str::to_owned).collect(),
            Names::Colonies => named_cats::RIVALS.map(str::to_owned).into(),
            Names::Coats => WARDROBE.coats.iter().map(|coat| coat.id.clone()).collect(),
            Names::Eyes => WARDROBE.eyes.iter().map(|eyes| eyes.id.clone()).collect(),
            Names::Hats => WARDROBE.hats().map(|hat| hat.id.clone()).collect(),
            Names::Accessories => WARDROBE.accessories().map(|it| it.id.clone()).collect(),
            Names::Levels => [beside(&|name| files::has_ending(name, "toml")), Level::built_in_names()].concat(),
            Names::Models => beside(&catalogue::is_a_model),
            Names::Yarn => beside(&|name| files::has_ending(name, "yarn")),
            Names::Sets => content::names_in("sets"),
        }
    }
}
