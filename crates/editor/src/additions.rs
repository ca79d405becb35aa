//! Gives a level a new speaker, item, talk or further level, each ready to be played as it is.

use glam::Vec3;
use level::{KindName, files};
use toml_edit::{InlineTable, Value};

use crate::{
    LevelEditor, Placed, Target,
    catalogue::{self, PALETTE},
    draft::{self, Draft, set_field},
    values::{self, as_names},
};

impl LevelEditor {
    /// Gives a new talker a speaker and a node of their own, in a Yarn file that is made if need be.
    pub(crate) fn give_a_voice(&mut self, draft: &mut Draft, talker: &mut InlineTable) {
        let (open, who) = (self.project.open_level().to_owned(), new_speaker(draft));
        let mut names = as_names(draft.get(&Target::Head, "dialogue"));
        let known =
            names.first().map(|name| files::beside(&open, name)).filter(|path| self.project.fetch(path).is_ok());
        let path = known.unwrap_or_else(|| {
            let path = self.project.create("talk", "yarn", "");
            names.insert(0, path.rsplit('/').next().unwrap_or_default().to_owned());
            draft.set(&Target::Head, "dialogue", values::names(&names));
            path
        });
        let text = self.project.text(&path).map(ToString::to_string).unwrap_or_default();
        let node = (1..).map(|number| format!("Talk{number}")).find(|title| !text.contains(title)).unwrap_or_default();
        let name = as_names(draft.get(&Target::Character(who.clone()), "name")).concat();
        let added = PALETTE.new_node.replace("NODE", &node).replace("NAME", &name);
        let gap = if text.trim().is_empty() { "" } else { "\n\n" };
        self.hand.other_texts.push((path, format!("{}{gap}{added}", text.trim_end())));
        set_field(talker, "who", Some(who.into()));
        set_field(talker, "node", Some(node.into()));
    }

    pub(crate) fn link_a_new_level(&mut self, draft: &mut Draft, at: Vec3) {
        let template = catalogue::templates().into_iter().next().and_then(|first| level::content::source(&first.path));
        let Some((template, exit)) = template.zip(catalogue::of_kind(KindName::Exit)) else { return };
        let (path, mut exit) = (self.project.create("beyond", "toml", template.text()), exit.table());
        set_field(&mut exit, "to", path.rsplit('/').next().map(Value::from));
        let placed = Placed::loose(&exit, &self.level);
        placed.move_to(&mut exit, placed.at + at, &self.level);
        self.add(draft, exit, None);
    }
}

/// Adds a table of these fields under `key`, and gives its name.
fn define(draft: &mut Draft, target: fn(String) -> Target, key: &str, stem: &str, fields: &str) -> String {
    let taken = draft.names_under(key);
    let (number, name) = (1..)
        .map(|number| (number, format!("{stem}_{number}")))
        .find(|(_, name)| !taken.contains(name))
        .unwrap_or_default();
    let fields = Draft::parse(&fields.replace('?', &number.to_string()));
    let fields = fields.as_ref().and_then(|it| it.table(&Target::Head)).map(draft::copy_of).unwrap_or_default();
    fields.into_iter().for_each(|(field, value)| draft.set(&target(name.clone()), &field, Some(value)));
    name
}

pub(crate) fn new_speaker(draft: &mut Draft) -> String {
    define(draft, Target::Character, "cast", "speaker", &PALETTE.new_speaker)
}

pub(crate) fn new_item(draft: &mut Draft) -> String {
    define(draft, Target::Item, "items", "item", &PALETTE.new_item)
}
