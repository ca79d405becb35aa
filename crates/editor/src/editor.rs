//! A level that is being edited: what is selected, and the changes that need no pointing.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;
use level::{FileError, KindName, Level, Loader, Pack, files};
use sim::Sim;
use toml_edit::{InlineTable, TableLike};

use crate::{
    Placed, Project, Remark, Saved, Target, Tool,
    additions::{new_item, new_speaker},
    catalogue::{self, Offer},
    draft::{Draft, copy_of, field, set_field},
    preview::{self, Models},
    tools::Hand,
    tutorial::Tutorial,
    values::{self, as_names, as_number},
    wiring,
};

/// Metres.
pub(crate) const THINNEST: f32 = 0.05;

pub struct LevelEditor {
    pub project: Project,
    /// `None` while the open level's text is no TOML.
    pub(crate) draft: Option<Draft>,
    /// These four are as of the last [`Self::preview`].
    pub level: Arc<Level>,
    pub placed: Vec<Placed>,
    pub remarks: Vec<Remark>,
    pub offers: Vec<Offer>,
    pub selected: Target,
    pub tool: Tool,
    pub(crate) hand: Hand,
    pub tutorial: Option<Tutorial>,
    models: Models,
    /// Of the files that the level has read, and that are not open as text.
    stamps: BTreeMap<String, Option<u128>>,
    is_stale: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Undo,
    Redo,
    Select(Target),
    /// These are for what is selected. A turn is in degrees, and is for what is about to be placed if there is that.
    Turn(f32),
    Lift(f32),
    Scale(f32),
    Copy,
    Delete,
    /// Makes a switch part of the level's goal, or no longer one.
    ToggleGoal,
    NewSpeaker,
    NewItem,
    /// Makes another level's file, and an exit that leads there.
    NewLevel(Vec3),
    OpenLevel(String),
}

impl LevelEditor {
    pub fn new(project: Project) -> (Self, Sim) {
        let mut models = Models::new();
        let (sim, remarks) = preview::load(&project, &mut models);
        let mut editor = Self {
            project,
            draft: None,
            level: sim.level().clone(),
            placed: Vec::new(),
            remarks,
            offers: Vec::new(),
            selected: Target::Head,
            tool: Tool::Select,
            hand: Hand::default(),
            tutorial: None,
            models,
            stamps: BTreeMap::new(),
            is_stale: false,
        };
        editor.read_draft();
        editor.take_stock();
        (editor, sim)
    }

    fn read_draft(&mut self) {
        self.draft = self.project.text(self.project.open_level()).and_then(|text| Draft::parse(text));
        // A slow frame may hold several changes, and each must see the last.
        self.placed = self.draft.iter().flat_map(|draft| Placed::all(draft, &self.level)).collect();
        if self.draft.as_ref().is_none_or(|draft| draft.table(&self.selected).is_none()) {
            self.selected = Target::Head;
        }
        self.is_stale = true;
    }

    fn take_stock(&mut self) {
        let store = &self.project.store;
        let named = self.draft.iter().flat_map(Draft::entries).flat_map(|(_, table)| as_names(field(table, "file")));
        let named = named.map(|name| files::beside(self.project.open_level(), &name));
        self.stamps =
            self.level.files.iter().cloned().chain(named).map(|path| (path.clone(), store.stamp(&path))).collect();
        self.stamps.retain(|path, _| self.project.text(path).is_none());
        self.placed = self.draft.iter().flat_map(|draft| Placed::all(draft, &self.level)).collect();
        let to_the_top = "../".repeat(self.project.open_level().matches('/').count());
        self.offers = catalogue::offers(
            &self.level,
            &store.list().into_iter().map(|name| to_the_top.clone() + &name).collect::<Vec<_>>(),
        );
        self.is_stale = false;
    }

    /// Whether something has changed since the last preview.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// The level as it now is, to be shown and never ticked.
    pub fn preview(&mut self) -> Sim {
        let sim;
        (sim, self.remarks) = preview::load(&self.project, &mut self.models);
        self.level = sim.level().clone();
        self.take_stock();
        sim
    }

    /// Has the models and the other files read again if any has changed, or with `is_certain` in any case.
    pub fn look_at_files(&mut self, is_certain: bool) {
        if is_certain || self.stamps.iter().any(|(path, stamp)| self.project.store.stamp(path) != *stamp) {
            (self.models, self.is_stale) = (Models::new(), true);
        }
    }

    pub fn note(&mut self, outcome: &Saved) {
        if self.project.note(outcome) {
            self.hand = Hand::default();
            self.read_draft();
        }
    }

    /// The open level, if it has no fault.
    pub fn to_play(&self) -> Result<Level, FileError> {
        let fault = self.remarks.iter().find(|remark| remark.is_a_fault);
        fault.map_or_else(|| Ok(Level::clone(&self.level)), |fault| Err(fault.about.clone()))
    }

    pub fn to_pack(&self) -> Result<Pack, FileError> {
        let level = Loader::new(&self.project).load(&self.project.start)?;
        sim::check_dialogue(&level).and_then(|()| Pack::of(&level, &self.project))
    }

    /// Gives a file a new text. With `joins`, that is part of the last step.
    pub fn rewrite(&mut self, path: &str, text: &str, joins: bool) {
        if self.project.fetch(path).is_err() && self.project.store.stamp(path).is_none() {
            self.project.adopt(path, "");
        }
        if self.project.text(path).is_some() && self.project.change(vec![(path.to_owned(), text.to_owned())], joins) {
            self.read_draft();
        }
    }

    pub fn text_of(&mut self, path: &str) -> Result<String, String> {
        self.project.fetch(path).map(|()| self.project.text(path).map(ToString::to_string).unwrap_or_default())
    }

    /// Changes the open level as one step. False if that changes nothing.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Draft, &mut Self)) -> bool {
        let Some(mut draft) = self.draft.clone() else { return false };
        change(&mut draft, self);
        let mut texts = std::mem::take(&mut self.hand.other_texts);
        texts.push((self.project.open_level().to_owned(), draft.text()));
        let has_changed = self.project.change(texts, false);
        has_changed.then(|| self.read_draft()).is_some()
    }

    pub fn selected_thing(&self) -> Option<&Placed> {
        self.placed.iter().find(|placed| self.selected == Target::Thing(placed.entry))
    }

    pub fn is_part_of_the_goal(&self, thing: &Placed) -> bool {
        as_names(self.draft.as_ref().and_then(|draft| draft.get(&Target::Head, wiring::GOAL))).contains(&thing.id)
    }

    /// False if it could do nothing.
    pub fn act(&mut self, action: Action) -> bool {
        let thing = self.selected_thing().cloned();
        match (action, thing) {
            (Action::Undo, _) => self.go_back_or_on(Project::undo),
            (Action::Redo, _) => self.go_back_or_on(Project::redo),
            (Action::Select(target), _) => std::mem::replace(&mut self.selected, target) != self.selected,
            (Action::OpenLevel(path), _) => self.go_back_or_on(|project| project.turn_to(&path).is_ok()),
            (Action::Turn(degrees), _) if matches!(self.tool, Tool::Place(_)) => {
                self.hand.facing = (self.hand.facing + degrees).rem_euclid(360.0);
                true
            }
            (Action::NewSpeaker, _) => {
                self.edit(|draft, editor| editor.selected = Target::Character(new_speaker(draft)))
            }
            (Action::NewItem, _) => self.edit(|draft, editor| editor.selected = Target::Item(new_item(draft))),
            (Action::NewLevel(at), _) => self.edit(|draft, editor| editor.link_a_new_level(draft, at)),
            (Action::Delete, None) => self.edit(|draft, editor| _ = draft.remove(&editor.selected)),
            (_, None) => false,
            (Action::Delete | Action::Copy, Some(thing))
                if thing.kind == Some(KindName::Player) && self.count(KindName::Player) == 1 =>
            {
                false
            }
            (Action::Delete, Some(thing)) => self.edit(|draft, editor| {
                wiring::rename(draft, &thing.id, None);
                draft.remove(&std::mem::replace(&mut editor.selected, Target::Head));
            }),
            (Action::Copy, Some(thing)) => self.edit(|draft, editor| editor.copy(draft, &thing)),
            (Action::ToggleGoal, Some(thing)) => {
                thing.is_switch && self.edit(|draft, _| wiring::toggle(draft, &thing, &Target::Head, wiring::GOAL))
            }
            (Action::Lift(metres), Some(thing)) => self.edit(|draft, editor| {
                thing.change(draft, |table| thing.move_to(table, thing.at + Vec3::Y * metres, &editor.level))
            }),
            (Action::Turn(degrees), Some(thing)) => {
                self.edit(|draft, _| thing.change(draft, |table| turn(&thing, table, degrees)))
            }
            (Action::Scale(factor), Some(thing)) => {
                self.edit(|draft, editor| thing.change(draft, |table| scale(&thing, table, factor, &editor.level)))
            }
        }
    }

    pub(crate) fn count(&self, kind: KindName) -> usize {
        self.placed.iter().filter(|placed| placed.kind == Some(kind)).count()
    }

    fn go_back_or_on(&mut self, go: impl FnOnce(&mut Project) -> bool) -> bool {
        let (before, things) = (self.project.open_level().to_owned(), self.placed.len());
        if !go(&mut self.project) {
            return false;
        }
        self.hand.let_go();
        self.read_draft();
        // Its place in the list may now be another thing's.
        if self.project.open_level() != before || self.placed.len() != things {
            self.selected = Target::Head;
        }
        // What it would place may be the other level's own.
        if self.project.open_level() != before {
            self.tool = Tool::Select;
        }
        true
    }

    /// The copy stands beside it, and is selected.
    fn copy(&mut self, draft: &mut Draft, thing: &Placed) {
        let Some(mut copy) = draft.table(&Target::Thing(thing.entry)).map(copy_of) else { return };
        if let Some(id) = as_names(field(&copy, "id")).pop() {
            set_field(&mut copy, "id", Some(wiring::fresh_id(draft, &id).into()));
        }
        let aside = level::turned(thing.facing) * Vec3::X * (thing.volume.size.x + 2.0 * level::rooms::WALL_THICKNESS);
        thing.move_to(&mut copy, thing.at + aside, &self.level);
        self.add(draft, copy, thing.entry.member.map(|_| thing.entry.index));
    }

    pub(crate) fn add(&mut self, draft: &mut Draft, thing: InlineTable, group: Option<usize>) {
        self.selected = draft.add(thing, group).map_or(Target::Head, Target::Thing);
    }
}

fn turn(thing: &Placed, table: &mut dyn TableLike, degrees: f32) {
    let size = thing.volume.size;
    // These cannot be turned, but can have their sides swapped.
    if matches!(thing.kind, Some(KindName::Room | KindName::Opening | KindName::Terrain)) {
        return set_field(table, "size", Some(values::numbers([size.z, size.y, size.x])));
    }
    let facing = (field(table, "facing").and_then(as_number).unwrap_or(0.0) + degrees).rem_euclid(360.0);
    set_field(table, "facing", (facing != 0.0).then(|| values::number(facing)));
}

/// A box keeps its foot where it is. Anything else has the first of these fields that it can have multiplied.
fn scale(thing: &Placed, table: &mut dyn TableLike, factor: f32, level: &Level) {
    if thing.has_a_size {
        let size = (thing.volume.size * factor).max(Vec3::splat(THINNEST));
        set_field(table, "size", Some(values::point(size)));
        return thing.write_place(table, thing.at + Vec3::Y * (size.y - thing.volume.size.y) / 2.0, level);
    }
    let fields = thing.kind.map(KindName::fields).unwrap_or_default();
    let mut names = ["scale", "length", "radius", "range"].into_iter();
    let Some(name) = names.find(|name| fields.iter().any(|field| field.name == *name)) else { return };
    let old =
        field(table, name).and_then(values::as_point).unwrap_or(Vec3::splat(if name == "scale" { 1.0 } else { 4.0 }));
    let new = (old * factor).max(Vec3::splat(THINNEST));
    set_field(table, name, Some(if new == Vec3::splat(new.x) { values::number(new.x) } else { values::point(new) }));
}
