//! Loads a level: reads it and the files that it names, checks them, and works out the geometry that they imply.
//!
//! A thing with a fault is left out and the rest go on, so that every fault is found in one go.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec3Swizzles;

use crate::{
    Faults, FileError, Head, Kind, Level, Placement, Slab, Source, Table, Thing, clusters,
    files::{self, Files},
    groups, held, herds,
    kinds::Cat,
    land::Land,
    level::items_among,
    limits::{self, Budget},
    links::{self, Names},
    own::{self, Own},
    props::ItemSort,
    rooms, rows, scatter,
    scenery::Model,
    sets, teams,
    terrain::Terrain,
};

pub struct Loader<'a> {
    files: &'a dyn Files,
    budget: Budget,
    /// By their paths. An editor keeps these from one loader to the next.
    pub models: BTreeMap<String, Arc<Model>>,
    pub faults: Faults,
    /// The paths of all that has been read.
    pub(crate) used: BTreeSet<String>,
}

/// A level's file, before anything else that it names is read.
pub(crate) struct Parsed {
    head: Head,
    /// The line of each field of the head.
    lines: BTreeMap<String, usize>,
    pub things: Vec<Thing>,
    /// The ids of the things that have been left out.
    lost: BTreeSet<String>,
}

impl Parsed {
    /// It also gives the tables of the level's own props, items and cast.
    pub fn of<'s>(source: &'s Source, faults: &mut Faults) -> Result<(Self, Table<'s>), FileError> {
        if source.bytes() > limits::LEVEL_BYTES {
            let cause = format!("is larger than a level's limit of {} MiB", limits::LEVEL_BYTES / limits::MIB);
            return Err(FileError::whole_file(source.name(), cause));
        }
        let mut root = source.versioned_table()?;
        let tables = source.take_tables(&mut root, "things")?;
        if let Some(extra) = tables.get(limits::THINGS) {
            let cause = format!("{} things are more than the limit of {}", tables.len(), limits::THINGS);
            return Err(source.error(source.line_of(extra.span()), cause));
        }
        let lines = root.get_ref().keys().map(|key| (key.get_ref().to_string(), source.line_of(key.span()))).collect();
        let definitions = own::TABLES.iter().filter_map(|key| root.get_mut().remove_entry(*key)).collect();
        let (definitions, mut lost) = (Table::new(0..0, definitions), BTreeSet::new());
        let head = source.salvage(root, &Head::APART, faults).unwrap_or_default();
        let things = groups::read_things(source, tables, &mut lost, faults);
        Ok((Self { head, lines, things: unfold(things, faults), lost }, definitions))
    }
}

/// Puts the things that a herd, a patch, a swarm or a set stands for in the list.
fn unfold(things: Vec<Thing>, faults: &mut Faults) -> Vec<Thing> {
    let mut things = clusters::spread(herds::disband(things, faults), faults);
    sets::unpack(&mut things, faults);
    things
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            budget: files.budget(),
            models: BTreeMap::new(),
            faults: Faults::default(),
            used: BTreeSet::new(),
        }
    }

    /// The level at a path, with every other that it leads to.
    pub fn load(self, path: &str) -> Result<Level, FileError> {
        let source = Source::of(self.files, path, limits::TEXT_BYTES)?;
        self.load_source(&source, path)
    }

    pub fn load_source(mut self, source: &Source, path: &str) -> Result<Level, FileError> {
        let level = self.salvage_all(source, path);
        self.faults.into_result().map(|()| level.expect("a level is given up only for a fault"))
    }

    /// The same, but with whatever is sound of them, whether or not there are [`Self::faults`].
    pub fn salvage_all(&mut self, source: &Source, path: &str) -> Option<Level> {
        let first = self.salvage(source, path)?;
        Some(self.follow_links(first))
    }

    pub(crate) fn text(&mut self, path: &str, most_bytes: u64) -> Result<Source, FileError> {
        self.used.insert(path.to_owned());
        Source::of(self.files, path, most_bytes)
    }

    /// One level, less its things that have faults. `None` if the file cannot be made sense of at all.
    pub fn salvage(&mut self, source: &Source, path: &str) -> Option<Level> {
        self.used.insert(path.to_owned());
        let parsed = Parsed::of(source, &mut self.faults);
        let (Parsed { mut head, lines, mut things, mut lost }, mut definitions) = self.faults.note(parsed)?;
        let of_head = |field: &str, cause: String| source.error(lines.get(field).copied().unwrap_or(1), cause);
        let mut own = self.read_definitions(&head.uses, path, &|cause| of_head("uses", cause));
        own.read(source, &mut definitions, &mut self.faults);
        let dialogue = self.read_dialogue(&head.dialogue, path, &|cause| of_head("dialogue", cause));
        let mut doubts = Vec::new();
        let models = self.read_scenery(&mut things, path, &mut doubts);
        let faults = &mut self.faults;
        let goal_names = head.goal.iter().flat_map(|goal| &goal.with);
        let wired: BTreeSet<_> = things.iter().flat_map(|it| it.kind.switches()).chain(goal_names).cloned().collect();
        teams::add_switches(&mut things, &wired, &dialogue);
        let stories = if head.stories { groups::read_included("stories", faults) } else { Vec::new() };
        let first_story = stories.first().map(|story| story.id.clone());
        things.extend(stories);

        let mut index_of = links::check(source, &mut things, (&own, &dialogue), &mut lost, faults);
        let names = Names::new(&things, &index_of, (&own, &dialogue), &lost);
        if let Some(cause) = head.goal.as_ref().and_then(|goal| names.check_goal(goal).err()) {
            faults.add(of_head("goal", format!("`goal`: {cause}")));
            head.goal = None;
        }
        let terrain = lay_terrain(&mut things, faults);
        let mut props: Vec<_> = things.iter().filter_map(|thing| Placement::of(thing, &own)).collect();
        props.extend(faults.note(rows::lay(&things, &own, terrain.as_ref())).unwrap_or_default());
        let land = Land::of(&things, terrain.as_ref());
        faults.note(scatter::sow(&things, &own, terrain.as_ref(), &land, &mut props));
        props.iter_mut().for_each(|placed| placed.prop = placed.prop.as_fixed());
        // The stories come last, so that a new one changes no other thing's number, on which some luck depends.
        let stories = things.split_off(first_story.and_then(|id| index_of.get(&id).copied()).unwrap_or(things.len()));
        held::bring_to_life(&mut props, &own, &mut things, &mut index_of);
        index_of.extend(stories.iter().zip(things.len()..).map(|(thing, index)| (thing.id.clone(), index)));
        things.extend(stories);
        let shells = faults.note(rooms::shells(&things)).unwrap_or_default();
        let is_a_pen = |id: &String| index_of.get(id).is_some_and(|at| matches!(things[*at].kind, Kind::Pen(_)));
        Some(Level {
            file: source.name().to_owned(),
            path: path.to_owned(),
            built_in: None,
            has_a_round: head.round.unwrap_or(head.goal.is_none() && !wired.iter().any(is_a_pen)),
            name: head.name,
            goal_line: lines.get("goal").copied().unwrap_or(1),
            goal: head.goal,
            sun: head.sun,
            daylight: head.daylight,
            indoors: head.indoors,
            frightening: head.frightening,
            mood: head.mood,
            medals: head.medals,
            calendar: head.calendar,
            slabs: things.iter().filter_map(Slab::of).chain(shells).collect(),
            keepsakes: items_among(&things, ItemSort::Keepsake).cloned().collect(),
            land,
            models,
            things,
            terrain,
            props,
            own,
            dialogue: dialogue.into(),
            doubts,
            files: self.used.clone(),
            key: Level::FIRST_KEY.into(),
            linked: Arc::default(),
            wired,
            index_of,
        })
    }

    /// Those of the files that a level `uses`.
    fn read_definitions(&mut self, names: &[String], path: &str, fault: &dyn Fn(String) -> FileError) -> Own {
        let mut own = Own::default();
        if names.len() > limits::LEVEL_FILES {
            self.faults.add(fault(format!("`uses` names more than the limit of {} files", limits::LEVEL_FILES)));
            return own;
        }
        for name in names {
            let source = self.text(&files::beside(path, name), limits::MIB);
            let Some(source) = self.faults.note(source.map_err(|it| fault(format!("`{name}` {}", it.cause)))) else {
                continue;
            };
            let Some(mut root) = self.faults.note(source.versioned_table()) else { continue };
            own.read(&source, &mut root, &mut self.faults);
        }
        own
    }

    fn read_dialogue(&mut self, names: &[String], path: &str, fault: &dyn Fn(String) -> FileError) -> Vec<Source> {
        let (mut dialogue, mut bytes) = (Vec::new(), 0);
        for path in BTreeSet::from_iter(names.iter().take(limits::FAULTS).map(|name| files::beside(path, name))) {
            let source = self.text(&path, limits::MIB).map_err(|it| fault(format!("dialogue `{path}` {}", it.cause)));
            let Some(source) = self.faults.note(source) else { continue };
            bytes += source.bytes();
            if bytes > limits::YARN_BYTES {
                self.faults
                    .add(fault(format!("its dialogue is larger than the limit of {} KiB", limits::YARN_BYTES >> 10)));
                break;
            }
            dialogue.push(source);
        }
        dialogue
    }

    /// Gives the models by their `file`, and adds the things that their nodes stand for.
    fn read_scenery(
        &mut self,
        things: &mut Vec<Thing>,
        path: &str,
        doubts: &mut Vec<FileError>,
    ) -> BTreeMap<String, Arc<Model>> {
        let (mut models, mut objects) = (BTreeMap::new(), Vec::new());
        let (ids, count): (BTreeSet<_>, _) = (things.iter().map(|thing| thing.id.clone()).collect(), things.len());
        things.retain(|thing| {
            let Kind::Scenery(scenery) = &thing.kind else { return true };
            let of_it = |cause: &str| thing.fault(&["file"], format!("scenery `{}` {cause}", scenery.file));
            if self.faults.is_full() {
                return false;
            }
            let model = self.model(&files::beside(path, &scenery.file), scenery.scale.max_element());
            let Some(model) = self.faults.note(model.map_err(|cause| of_it(&cause))) else { return false };
            if count + objects.len() + model.objects.len() > limits::THINGS {
                self.faults.add(of_it(&format!("takes the level past the limit of {} things", limits::THINGS)));
                return false;
            }
            for object in &model.objects {
                let made = object.to_thing(thing, scenery.placing(thing), count + objects.len() + 1);
                objects.extend(self.faults.note(made).filter(|made| !ids.contains(&made.id)));
                if self.faults.is_full() {
                    break;
                }
            }
            if models.insert(scenery.file.clone(), model.clone()).is_none() {
                doubts.extend(model.doubts.iter().take(limits::FAULTS).map(|doubt| of_it(doubt)));
            }
            true
        });
        things.extend(unfold(objects, &mut self.faults));
        models
    }

    fn model(&mut self, path: &str, scale: f32) -> Result<Arc<Model>, String> {
        if !self.models.contains_key(path) {
            self.models.insert(path.to_owned(), Model::load(self.files, path, &mut self.budget)?.into());
        }
        let model = &self.models[path];
        self.used.extend(model.files.iter().cloned());
        let too_many = || format!("takes the level past the limit of {} triangles", self.files.budget().triangles);
        self.budget.triangles = self.budget.triangles.checked_sub(model.triangle_count()).ok_or_else(too_many)?;
        let Some(bounds) = model.bounds else { return Ok(model.clone()) };
        let (half, limit) = (bounds.size.max_element() / 2.0 * scale, limits::WORLD_METRES);
        match (bounds.centre.abs() + bounds.size / 2.0).max_element() * scale {
            reach if reach <= limit => Ok(model.clone()),
            _ if half < limit => Err(format!(
                "lies {:.0} m from its own origin, beyond the limit of {limit} m; move it to the origin, and export it again",
                bounds.centre.length() * scale
            )),
            _ => Err(format!("reaches beyond the limit of {limit} m; lower its `scale`")),
        }
    }
}

/// Builds the terrain, if there is one, and lifts the things that stand on it.
fn lay_terrain(things: &mut [Thing], faults: &mut Faults) -> Option<Terrain> {
    let mut landforms = things.iter().filter_map(|thing| Some((thing, thing.kind.get::<crate::kinds::Terrain>()?)));
    let first = landforms
        .next()
        .map(|(thing, landform)| Terrain::new(landform, thing.at).map_err(|cause| thing.fault(&[], cause)));
    landforms
        .take(limits::FAULTS)
        .for_each(|(thing, _)| faults.add(thing.fault(&[], "a level has at most one `terrain`")));
    let Some(first) = first else {
        let lifted = things.iter().filter(|thing| thing.is_on_terrain()).take(limits::FAULTS);
        lifted.for_each(|thing| faults.add(thing.fault(&["on_terrain"], "`on_terrain` needs a `terrain`")));
        return None;
    };
    let terrain = faults.note(first)?;
    for thing in things {
        let Some(spot) = thing.measured_from else { continue };
        thing.at.y += terrain.height(spot);
        if let Kind::Cat(Cat { goal: Some(goal), .. }) = &mut thing.kind {
            goal.y += terrain.height(goal.xz());
        }
    }
    Some(terrain)
}
