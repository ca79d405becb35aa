//! A level that has been loaded, and the ways of naming one.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{Vec3, Vec3Swizzles};

use crate::{
    Faults, FileError, Goal, Kind, Loader, Medals, Mood, Pack, Placement, Slab, Source, Thing, Volume,
    calendar::Calendar,
    cast::Character,
    content,
    files::{self, Folder},
    kinds::{Player, Species},
    land::Land,
    limits,
    loader::Parsed,
    own::Own,
    props::{self, Item, Prop},
    scenery::Model,
    spelling,
    terrain::Terrain,
};

/// How a command or a script names a level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LevelName {
    BuiltIn(String),
    /// A level, or a pack.
    File(PathBuf),
}

impl LevelName {
    /// The name of a built-in level, or else a path from `folder`.
    pub fn resolve(name: &str, folder: &Path) -> Result<Self, String> {
        let built_in = Level::built_in_names();
        let path = folder.join(name);
        if built_in.iter().any(|known| known == name) {
            Ok(Self::BuiltIn(name.to_owned()))
        } else if files::exists(&path) {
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
            Self::File(path) if files::has_ending(&path.to_string_lossy(), Pack::ENDING) => {
                let bytes = files::read(path, limits::PACK_BYTES)
                    .map_err(|cause| FileError::whole_file(path.display(), cause))?;
                Pack::from_bytes(&path.display().to_string(), &bytes)?.load()
            }
            Self::File(path) => Level::from_source(&Source::read(path)?, path.parent().unwrap_or(Path::new(""))),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Level {
    /// The file that it came from, as messages name it.
    pub file: String,
    /// Its place among the files that it was loaded from.
    pub path: String,
    /// Its name among the built-in levels, if it is one.
    pub built_in: Option<String>,
    pub name: Option<String>,
    pub goal: Option<Goal>,
    pub(crate) goal_line: usize,
    /// Whether strays and a pen, if it has both, are herded against the clock from a high camera.
    pub has_a_round: bool,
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
    /// The items of that sort that lie in it, which the HUD counts in every frame.
    pub keepsakes: Vec<String>,
    pub terrain: Option<Terrain>,
    /// The blocks, and the floors, walls and ceilings of the rooms.
    pub slabs: Vec<Slab>,
    /// The props that were placed, laid in rows or scattered.
    pub props: Vec<Placement>,
    /// The scenery files, by their `file`.
    pub models: BTreeMap<String, Arc<Model>>,
    pub own: Own,
    /// Its own Yarn files.
    pub dialogue: Arc<[Source]>,
    /// What is no fault, but may not be what its maker meant.
    pub doubts: Vec<FileError>,
    /// The paths of all that was read for it, and for the levels that it leads to.
    pub files: BTreeSet<String>,
    pub(crate) key: String,
    /// By their paths. Those in here have none themselves, so that nothing holds itself.
    pub(crate) linked: Arc<BTreeMap<String, Self>>,
    pub(crate) wired: BTreeSet<String>,
    pub(crate) index_of: BTreeMap<String, usize>,
}

impl Level {
    pub(crate) const FIRST_KEY: &str = "file";

    pub fn built_in_names() -> Vec<String> {
        content::names_in("levels")
    }

    /// The built-in level of a chapter, and the checkpoint there that follows a slash.
    pub fn of_chapter(chapter: &str) -> (&str, Option<&str>) {
        chapter.split_once('/').map_or((chapter, None), |(level, checkpoint)| (level, Some(checkpoint)))
    }

    /// Over or under this point. It is 0 in a level with no terrain.
    pub fn terrain_height(&self, at: Vec3) -> f32 {
        self.terrain.as_ref().map_or(0.0, |terrain| terrain.height(at.xz()))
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
        let path = Path::new(source.name()).file_name().unwrap_or_default().to_string_lossy();
        Loader::new(&Folder(folder.to_owned())).load_source(source, &path)
    }

    /// What the player's progress knows it by. The path of the first level from a file must not matter.
    pub fn key(&self) -> &str {
        self.built_in.as_deref().unwrap_or(&self.key)
    }

    /// These three are for the names that its things give, which have been checked.
    pub fn prop(&self, name: &str) -> &'static Prop {
        self.own.prop(name).unwrap_or_else(|| panic!("there is no prop `{name}`"))
    }

    pub fn item(&self, name: &str) -> &'static Item {
        self.own.item(name).unwrap_or_else(|| panic!("there is no item `{name}`"))
    }

    pub fn character(&self, id: &str) -> &'static Character {
        self.own.character(id).unwrap_or_else(|| panic!("there is no character `{id}`"))
    }

    /// Whether a thing or the goal names this id as a switch.
    pub fn is_wired(&self, id: &str) -> bool {
        self.wired.contains(id)
    }

    pub fn waters(&self) -> impl Iterator<Item = Volume> {
        self.things.iter().filter(|thing| matches!(thing.kind, Kind::Water(_))).map(Thing::volume)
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

    /// The same level, with the player starting elsewhere.
    #[must_use]
    pub fn starting_at(mut self, at: Vec3, facing: f32) -> Self {
        let player = &mut self.things[self.index_of[Thing::PLAYER_ID]];
        (player.at, player.facing) = (at, facing);
        self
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

    /// What a place is called. The valley's places are known in every level, since errands go with the cat.
    pub fn title_of(&self, id: &str) -> Option<&str> {
        self.thing(id).or_else(|| things_of_the_valley().iter().find(|thing| thing.id == id))?.kind.title()
    }

    /// As [`Self::title_of`], for words that need a name even if the place has none.
    pub fn title_or_id<'a>(&'a self, id: &'a str) -> &'a str {
        self.title_of(id).unwrap_or(id)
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

pub(crate) fn items_among(things: &[Thing], sort: props::ItemSort) -> impl Iterator<Item = &String> {
    things.iter().filter_map(move |thing| match &thing.kind {
        Kind::Pickup(pickup) if props::items().get(&pickup.item).is_some_and(|it| it.sort == sort) => {
            Some(&pickup.item)
        }
        _ => None,
    })
}

/// For the journal and the book, which speak of the valley in every level.
pub fn things_of_the_valley() -> &'static [Thing] {
    static THINGS: content::Reloadable<Vec<Thing>> =
        content::Reloadable::new(|| things_of_built_in("valley").unwrap_or_default());
    &THINGS
}

/// The things of a built-in level, without the cost of building it.
pub fn things_of_built_in(name: &str) -> Option<Vec<Thing>> {
    Some(Parsed::of(&content::source(&format!("levels/{name}.toml"))?, &mut Faults::default()).ok()?.0.things)
}
