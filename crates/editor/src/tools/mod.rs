//! The tools that are used by pointing. Whatever takes two points can be dragged, or else clicked at each end.

mod aiming;
mod drawing;
mod moving;
mod placing;
mod terrain;

pub use aiming::Ray;
use glam::Vec3;
use level::{KindName, Volume};
pub(crate) use moving::{Grip, Handle};
use sim::Sim;
pub use terrain::Brush;
use toml_edit::InlineTable;

use crate::{Entry, LevelEditor, Placed, Target, catalogue::Offer, wiring};

#[derive(Debug, Clone, PartialEq)]
pub enum Tool {
    Select,
    Place(Offer),
    Wire,
    /// Draws a room or a block from corner to corner.
    Draw(KindName),
    Shape(Brush),
}

/// What is under way, and what would come of it.
#[derive(Default)]
pub(crate) struct Hand {
    /// That of what is placed next.
    pub facing: f32,
    pub ray: Option<Ray>,
    /// The ground that is pointed at, and the thing.
    pub spot: Option<Vec3>,
    pub hovered: Option<Entry>,
    pub held: Option<Held>,
    /// What would be placed, or what is being moved as it would be left.
    pub ghost: Option<(InlineTable, Placed)>,
    /// Changes to other files, which go with the next change to the level.
    pub other_texts: Vec<(String, String)>,
}

pub(crate) enum Held {
    Thing(Grip),
    /// From this switch.
    Cable(Entry),
    /// The first point of a box, a path or a hill.
    Anchor(Vec3),
}

impl Hand {
    /// False if it held nothing.
    pub fn let_go(&mut self) -> bool {
        self.ghost = None;
        self.held.take().is_some()
    }
}

impl LevelEditor {
    pub fn take_up(&mut self, tool: Tool) {
        self.hand.let_go();
        self.tool = tool;
    }

    /// Lets go of what is held, or else of the tool, or else of the selection.
    pub fn step_back(&mut self) {
        if !self.hand.let_go() && std::mem::replace(&mut self.tool, Tool::Select) == Tool::Select {
            self.selected = Target::Head;
        }
    }

    pub fn is_holding(&self) -> bool {
        self.hand.held.is_some()
    }

    /// The ground that is pointed at.
    pub fn spot(&self) -> Option<Vec3> {
        self.hand.spot
    }

    pub fn hovered(&self) -> Option<&Placed> {
        self.thing(self.hand.hovered?)
    }

    pub(crate) fn thing(&self, entry: Entry) -> Option<&Placed> {
        self.placed.binary_search_by_key(&entry, |placed| placed.entry).ok().map(|at| &self.placed[at])
    }

    /// `sim` is that of the last preview.
    pub fn point(&mut self, ray: Ray, sim: &Sim) {
        let carried = if let Some(Held::Thing(grip)) = &self.hand.held { self.thing(grip.entry) } else { None };
        let spot = aiming::ground(ray, sim, carried.map(|thing| thing.volume));
        let is_apt = |thing: &Placed| match (&self.tool, &self.hand.held) {
            (_, Some(Held::Cable(from))) => thing.entry != *from && thing.kind.and_then(wiring::socket_of).is_some(),
            (Tool::Wire, _) => thing.is_switch,
            _ => true,
        };
        let hovered = aiming::thing(ray, sim, &self.placed, is_apt);
        (self.hand.ray, self.hand.spot, self.hand.hovered) = (Some(ray), Some(spot), hovered);
        self.hand.ghost = match (&self.hand.held, &self.tool) {
            (Some(Held::Thing(grip)), _) => self.as_moved(grip, ray, spot),
            (Some(Held::Anchor(anchor)), Tool::Draw(kind)) => self.as_drawn(*kind, *anchor, ray),
            (_, Tool::Place(offer)) => Some(self.as_placed(offer, spot)),
            _ => None,
        };
    }

    /// Begins a drag where the pointer is. False if there is nothing to drag, so that the camera may be dragged.
    pub fn grab(&mut self) -> bool {
        let (Some(ray), Some(spot), None) = (self.hand.ray, self.hand.spot, &self.hand.held) else {
            return self.is_holding();
        };
        self.hand.held = match &self.tool {
            Tool::Select => self.selected_thing().and_then(|thing| self.grip(thing, ray)),
            Tool::Wire => self.hand.hovered.map(Held::Cable),
            Tool::Draw(_) | Tool::Shape(_) => Some(Held::Anchor(aiming::on_the_grid(spot, drawing::GRID))),
            Tool::Place(_) => None,
        };
        self.is_holding()
    }

    /// Ends a drag. False if nothing came of it.
    pub fn release(&mut self) -> bool {
        match (self.hand.held.take(), self.hand.ghost.take(), self.tool.clone()) {
            (Some(Held::Thing(grip)), Some((table, _)), _) => self.put_down(grip.entry, &table),
            (Some(Held::Cable(from)), ..) => self.plug_in(from),
            (Some(Held::Anchor(_)), Some((table, placed)), Tool::Draw(_)) => self.build(table, &placed),
            (Some(Held::Anchor(anchor)), _, Tool::Shape(brush)) => self.shape(brush, anchor),
            _ => false,
        }
    }

    /// False if nothing came of it.
    pub fn click(&mut self) -> bool {
        let hovered = self.hand.hovered.map_or(Target::Head, Target::Thing);
        match (self.tool.clone(), self.hand.spot) {
            _ if self.is_holding() => self.release(),
            (Tool::Place(_), _) => self.hand.ghost.take().is_some_and(|(table, placed)| self.place(table, &placed)),
            (Tool::Shape(brush), Some(spot)) if !brush.is_a_line() => self.shape(brush, spot),
            // A second click on what is selected, or one on a handle of it, picks that up.
            (Tool::Select, _) => self.grab() || std::mem::replace(&mut self.selected, hovered) != self.selected,
            _ => self.grab(),
        }
    }

    fn plug_in(&mut self, from: Entry) -> bool {
        let socket = self.hovered().and_then(|to| Some((Target::Thing(to.entry), wiring::socket_of(to.kind?)?)));
        let (Some(switch), Some((to, socket))) = (self.thing(from).cloned(), socket) else { return false };
        to != Target::Thing(from) && self.edit(|draft, _| wiring::toggle(draft, &switch, &to, socket))
    }

    /// The boxes of the level's rooms.
    fn rooms(&self) -> impl Iterator<Item = Volume> {
        self.placed.iter().filter(|thing| thing.kind == Some(KindName::Room)).map(|room| room.volume)
    }
}
