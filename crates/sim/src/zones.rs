//! Boxes that notice the player: exits, pits, hints, scenes and named places.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Kind, Level, Thing, Volume,
    kinds::{Area, Lesson, Room},
};

use crate::{
    Event, Progress,
    event::Events,
    game::Stage,
    physics::Physics,
    player::{Activity, Legs},
    spatial::{Bounds, SpatialIndex},
    things::{Bulk, Place},
    tuning::TUNING,
};

#[derive(Resource)]
pub(crate) struct Zones {
    /// Each box, and its index in the level's things.
    boxes: SpatialIndex<(Volume, usize)>,
    pits: SpatialIndex<Volume>,
}

impl Zones {
    pub fn of(level: &Level) -> Self {
        let zones = level.things.iter().zip(0..).filter_map(|(thing, index)| match thing.kind {
            Kind::Exit(_) | Kind::Hint(_) | Kind::Scene(_) | Kind::Room(_) | Kind::Area(_) => {
                Some((Bounds::from(thing.volume()), (thing.volume(), index)))
            }
            _ => None,
        });
        let pits = level.things.iter().filter(|thing| matches!(thing.kind, Kind::Pit(_))).map(Thing::volume);
        Self { boxes: zones.collect(), pits: pits.map(|pit| (Bounds::from(pit), pit)).collect() }
    }

    pub fn is_pit(&self, at: Vec3) -> bool {
        self.pits.near(at, 0.0).any(|pit| pit.contains(at))
    }

    /// Whether a point is in a pit, or far below everything.
    pub fn is_abyss(&self, physics: &Physics, at: Vec3) -> bool {
        at.y < physics.lowest - TUNING.life.abyss_depth || self.is_pit(at)
    }
}

#[derive(Resource, Default)]
pub(crate) struct Whereabouts {
    pub lesson: Option<Lesson>,
    room: Option<String>,
}

/// Present at the end of the tick in which the player set out for another level.
#[derive(Resource)]
pub(crate) struct Departure {
    pub to: String,
    pub arrive: Option<String>,
    pub by: Passage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passage {
    Exit,
    /// By the menu, to a level as it was left.
    Resuming,
    /// By the menu, to a level as it was at first.
    Afresh,
}

pub(crate) fn visit(
    mut commands: Commands,
    stage: Res<Stage>,
    zones: Res<Zones>,
    player: Single<(&Place, &Bulk, &Activity), With<Legs>>,
    mut whereabouts: ResMut<Whereabouts>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    let (place, bulk, activity) = *player;
    whereabouts.lesson = None;
    if !activity.is_awake() {
        return;
    }
    let mut places = Vec::new();
    let around = zones.boxes.near(bulk.middle(place), 0.0).filter(|(volume, _)| volume.contains(bulk.middle(place)));
    for thing in around.map(|(_, index)| &stage.0.things[*index]) {
        match &thing.kind {
            Kind::Exit(exit) if progress.meets(exit.needs.as_ref()) && progress.coils() >= exit.coils => {
                progress.life.way_back = exit.back.clone().or(progress.life.way_back.take());
                commands.insert_resource(Departure {
                    to: exit.to.clone(),
                    arrive: exit.arrive.clone(),
                    by: Passage::Exit,
                });
            }
            Kind::Hint(hint) if !progress.learned.contains(&hint.teach) => {
                whereabouts.lesson.get_or_insert(hint.teach);
            }
            Kind::Scene(scene) => {
                let due = progress.meets(scene.needs.as_ref());
                if due && progress.scenes.insert(format!("{}/{}", stage.0.key(), thing.id)) {
                    events.push(Event::Scene { lines: scene.lines.clone() });
                }
            }
            Kind::Room(Room { name: Some(name), .. }) | Kind::Area(Area { name, .. }) => places.push(name),
            _ => {}
        }
    }
    // Where two places overlap, the player is still in the one that they were in.
    if let Some(name) = places.first().filter(|_| !places.iter().any(|name| Some(*name) == whereabouts.room.as_ref())) {
        whereabouts.room = Some(name.to_string());
        events.push(Event::Entered { name: name.to_string() });
    }
}
