//! Loading a level: read it, check it, and work out the geometry that it implies.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{Vec3, Vec3Swizzles};
use serde::Deserialize;

use crate::{
    FileError, Kind, Medals, Mood, Placement, Slab, Source, Thing, Volume,
    calendar::Calendar,
    checked, clusters, content, groups, held, herds,
    kinds::{Cat, Player, Species},
    land::Land,
    limits, links, props, rooms, rows, scatter,
    scenery::Model,
    sets, spelling,
    terrain::Terrain,
};

/// How a command or a script names a level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LevelName {
    BuiltIn(String),
    File(PathBuf),
}

impl LevelName {
    /// The name of a built-in level, or else a path from `folder`.
    pub fn resolve(name: &str, folder: &Path) -> Result<Self, String> {
        let built_in = Level::built_in_names();
        let path = folder.join(name);
        if built_in.iter().any(|known| known == name) {
            Ok(Self::BuiltIn(name.to_owned()))
        } else if crate::files::exists(&path) {
            Ok(Self::File(path))
        } else if path.extension().is_some() {
            Err(format!("there is no level file `{}`", path.display()))
        } else {
            Err(spelling::unknown("level", name, built_in.iter().map(String::as_str)))
        }
    }

    pub fn load(&self) -> Result<Level, FileError> {
        match self {
            Self::BuiltIn(name) => Level::built_in(name),
            Self::File(path) => Level::from_source(&Source::read(path)?, path.parent().unwrap_or(Path::new(""))),
        }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Header {
    name: Option<String>,
    #[serde(deserialize_with = "checked::direction")]
    sun: Vec3,
    #[serde(deserialize_with = "checked::fraction")]
    daylight: f32,
    indoors: bool,
    frightening: bool,
    mood: Mood,
    medals: Option<Medals>,
    calendar: Option<Calendar>,
    /// Whether it has the things of `content/stories/` too.
    stories: bool,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            name: None,
            sun: Vec3::new(-0.45, 0.8, -0.4).normalize(),
            daylight: 1.0,
            indoors: false,
            frightening: false,
            mood: Mood::default(),
            medals: None,
            calendar: None,
            stories: false,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Level {
    /// The file that it came from, as messages name it.
    pub file: String,
    /// Its name among the built-in levels, if it is one.
    pub built_in: Option<String>,
    pub name: Option<String>,
    /// The unit vector towards the sun.
    pub sun: Vec3,
    pub daylight: f32,
    pub indoors: bool,
    /// Whether roaches' touches fill a fright meter, and too many gags send the player back.
    pub frightening: bool,
    pub mood: Mood,
    pub medals: Option<Medals>,
    /// With one, time passes, and the level lives.
    pub calendar: Option<Calendar>,
    pub land: Land,
    pub things: Vec<Thing>,
    pub terrain: Option<Terrain>,
    /// The blocks, and the floors, walls and ceilings of the rooms.
    pub slabs: Vec<Slab>,
    /// The props that were placed, laid in rows or scattered.
    pub props: Vec<Placement>,
    /// The scenery files, by their `file`.
    pub models: BTreeMap<String, Arc<Model>>,
    pub(crate) index_of: BTreeMap<String, usize>,
}

impl Level {
    pub fn built_in_names() -> Vec<String> {
        content::names_in("levels")
    }

    /// The built-in level of a chapter, and the checkpoint there that follows a slash.
    pub fn of_chapter(chapter: &str) -> (&str, Option<&str>) {
        chapter.split_once('/').map_or((chapter, None), |(level, checkpoint)| (level, Some(checkpoint)))
    }

    pub fn built_in(name: &str) -> Result<Self, FileError> {
        let source = content::source(&format!("levels/{name}.toml"));
        let source = source.ok_or_else(|| FileError::whole_file(name, "is no built-in level"))?;
        Ok(Self { built_in: Some(name.to_owned()), ..Self::from_source(&source, Path::new(""))? })
    }

    /// The same, but a copy of the level at hand if that is the one, which is quicker.
    pub fn built_in_or_copy(name: &str, at_hand: Option<&Self>) -> Result<Self, FileError> {
        at_hand
            .filter(|level| level.built_in.as_deref() == Some(name))
            .cloned()
            .map_or_else(|| Self::built_in(name), Ok)
    }

    /// `folder` is where the paths in the file start.
    pub fn from_source(source: &Source, folder: &Path) -> Result<Self, FileError> {
        let (header, mut things) = read(source)?;
        let own = things.len();
        if header.stories {
            things.extend(groups::read_included("stories")?);
        }
        let mut index_of = links::check(source, &things)?;
        let terrain = lay_terrain(&mut things)?;
        let mut props: Vec<_> = things.iter().filter_map(Placement::of).collect();
        props.extend(rows::lay(&things, terrain.as_ref())?);
        let land = Land::of(&things, terrain.as_ref());
        scatter::sow(&things, terrain.as_ref(), &land, &mut props)?;
        props.iter_mut().for_each(|placed| placed.prop = placed.prop.as_fixed());
        // The stories come last, so that a new one changes no other thing's number, on which some luck depends.
        let stories = things.split_off(own);
        held::bring_to_life(&mut props, &mut things, &mut index_of);
        index_of.extend(stories.iter().zip(things.len()..).map(|(thing, index)| (thing.id.clone(), index)));
        things.extend(stories);
        Ok(Self {
            file: source.name().to_owned(),
            built_in: None,
            name: header.name,
            sun: header.sun,
            daylight: header.daylight,
            indoors: header.indoors,
            frightening: header.frightening,
            mood: header.mood,
            medals: header.medals,
            calendar: header.calendar,
            land,
            slabs: things.iter().filter_map(Slab::of).chain(rooms::shells(&things)?).collect(),
            models: load_models(&things, folder)?,
            things,
            terrain,
            props,
            index_of,
        })
    }

    /// What the player's progress knows it by. A play has at most one level from a file, whose path must not matter.
    pub fn key(&self) -> &str {
        self.built_in.as_deref().unwrap_or("file")
    }

    pub fn waters(&self) -> impl Iterator<Item = Volume> {
        self.things.iter().filter(|thing| matches!(thing.kind, Kind::Water(_))).map(Thing::volume)
    }

    /// The medals of a built-in level, without the cost of building it.
    pub fn medals_of_built_in(name: &str) -> Option<Medals> {
        let source = content::source(&format!("levels/{name}.toml"))?;
        let mut root = source.versioned_table().ok()?;
        root.get_mut().remove("things");
        source.decode::<Header>(root, &[]).ok()?.medals
    }

    pub fn player(&self) -> &Player {
        match &self.things[self.index_of[Thing::PLAYER_ID]].kind {
            Kind::Player(player) => player,
            _ => unreachable!("the player's id is checked on loading"),
        }
    }

    /// The same level, for a player of another species.
    #[must_use]
    pub fn played_as(&self, species: Species) -> Self {
        let mut level = self.clone();
        if let Kind::Player(player) = &mut level.things[self.index_of[Thing::PLAYER_ID]].kind {
            player.species = species;
        }
        level
    }

    /// Whether eyes need a light here.
    pub fn is_dark(&self) -> bool {
        self.daylight < 0.3
    }

    /// Whether the player can found a town here.
    pub fn has_a_town(&self) -> bool {
        self.calendar.is_some() && self.things.iter().any(|thing| matches!(thing.kind, Kind::TownSign(_)))
    }

    pub fn town_land(&self) -> impl Iterator<Item = Volume> {
        self.things.iter().filter(|thing| matches!(thing.kind, Kind::TownLand(_))).map(Thing::volume)
    }

    pub fn has_roaches(&self) -> bool {
        self.things.iter().any(|thing| matches!(thing.kind, Kind::Roach(_)))
    }

    /// The items of one sort that lie in it.
    pub fn items(&self, sort: props::ItemSort) -> impl Iterator<Item = &String> {
        items_among(&self.things, sort)
    }

    /// The same for each of some sorts, without the cost of building the level.
    pub fn items_of_built_in<const N: usize>(name: &str, sorts: [props::ItemSort; N]) -> [Vec<String>; N] {
        let things = things_of_built_in(name).unwrap_or_default();
        sorts.map(|sort| items_among(&things, sort).cloned().collect())
    }

    pub fn thing(&self, id: &str) -> Option<&Thing> {
        Some(&self.things[self.index_of(id)?])
    }

    /// The things that come and go with a group.
    pub fn members_of<'a>(&'a self, group: &'a str) -> impl Iterator<Item = &'a Thing> {
        let after = self.index_of(group).map_or(self.things.len(), |index| index + 1);
        self.things[after..].iter().take_while(move |thing| thing.group.as_deref() == Some(group))
    }

    /// Where the thing with this id is in `things`.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.index_of.get(id).copied()
    }
}

fn items_among(things: &[Thing], sort: props::ItemSort) -> impl Iterator<Item = &String> {
    things.iter().filter_map(move |thing| match &thing.kind {
        Kind::Pickup(pickup) if props::items()[&pickup.item].sort == sort => Some(&pickup.item),
        _ => None,
    })
}

/// The things of a built-in level, without the cost of building it.
pub fn things_of_built_in(name: &str) -> Option<Vec<Thing>> {
    Some(read(&content::source(&format!("levels/{name}.toml"))?).ok()?.1)
}

fn read(source: &Source) -> Result<(Header, Vec<Thing>), FileError> {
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
    let header = source.decode(root, &["format", "things"])?;
    let mut things = clusters::spread(herds::disband(groups::read_things(source, tables)?)?)?;
    sets::unpack(&mut things)?;
    Ok((header, things))
}

/// Builds the terrain, if there is one, and lifts the things that stand on it.
fn lay_terrain(things: &mut [Thing]) -> Result<Option<Terrain>, FileError> {
    let mut terrain = None;
    for thing in things.iter() {
        let Kind::Terrain(landform) = &thing.kind else { continue };
        if terrain.is_some() {
            return Err(thing.fault(&[], "a level has at most one `terrain`"));
        }
        terrain = Some(Terrain::new(landform, thing.at).map_err(|cause| thing.fault(&[], cause))?);
    }
    for thing in things.iter_mut() {
        let Some(spot) = thing.measured_from else { continue };
        let terrain = terrain.as_ref().ok_or_else(|| thing.fault(&[], "`on_terrain` needs a `terrain`"))?;
        thing.at.y += terrain.height(spot);
        if let Kind::Cat(Cat { goal: Some(goal), .. }) = &mut thing.kind {
            goal.y += terrain.height(goal.xz());
        }
    }
    Ok(terrain)
}

fn load_models(things: &[Thing], folder: &Path) -> Result<BTreeMap<String, Arc<Model>>, FileError> {
    let mut models = BTreeMap::<String, Arc<Model>>::new();
    let (mut triangles_left, mut pixels_left) = (limits::TRIANGLES, limits::TEXTURE_PIXELS);
    for thing in things {
        let Kind::Scenery(scenery) = &thing.kind else { continue };
        let refuse = |cause| thing.fault(&["file"], format!("scenery `{}` {cause}", scenery.file));
        if !models.contains_key(&scenery.file) {
            // A level written on Windows may part its folders with backslashes.
            let model = Model::load(&folder.join(scenery.file.replace('\\', "/")), &mut pixels_left).map_err(refuse)?;
            models.insert(scenery.file.clone(), Arc::new(model));
        }
        let model = &models[&scenery.file];
        triangles_left = triangles_left
            .checked_sub(model.triangle_count())
            .ok_or_else(|| refuse(format!("takes the level past the limit of {} triangles", limits::TRIANGLES)))?;
        if model.reach * scenery.scale.max_element() > limits::WORLD_METRES {
            return Err(refuse(format!("reaches beyond the limit of {} m; lower its `scale`", limits::WORLD_METRES)));
        }
    }
    Ok(models)
}
