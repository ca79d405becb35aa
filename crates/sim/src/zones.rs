//! Boxes that notice the player: exits, hints, scenes and named rooms.

use bevy_ecs::prelude::*;
use level::{Button, Kind, Level, Volume, kinds::Lesson};

use crate::{
    Event, Progress, State,
    command::Input,
    event::Events,
    game::Stage,
    player::{Activity, Legs},
    things::{Bulk, Place},
};

/// Each zone's box, and its index in the level's things.
#[derive(Resource)]
pub(crate) struct Zones(Vec<(Volume, usize)>);

impl Zones {
    pub fn of(level: &Level) -> Self {
        let zones = level.things.iter().zip(0..).filter_map(|(thing, index)| match thing.kind {
            Kind::Exit(_) | Kind::Hint(_) | Kind::Scene(_) | Kind::Room(_) => Some((thing.volume(), index)),
            _ => None,
        });
        Self(zones.collect())
    }
}

#[derive(Resource, Default)]
pub(crate) struct Whereabouts {
    pub lesson: Option<Lesson>,
    room: Option<String>,
}

/// Present at the end of the tick in which the player took an exit.
#[derive(Resource)]
pub(crate) struct Departure {
    pub to: String,
    pub arrive: Option<String>,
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
    let around = zones.0.iter().filter(|(volume, _)| volume.contains(bulk.middle(place)));
    for thing in around.map(|(_, index)| &stage.0.things[*index]) {
        match &thing.kind {
            Kind::Exit(exit) if progress.meets(exit.needs.as_ref()) => {
                commands.insert_resource(Departure { to: exit.to.clone(), arrive: exit.arrive.clone() });
            }
            Kind::Hint(hint) if !progress.learned.contains(&hint.teach) => {
                whereabouts.lesson.get_or_insert(hint.teach);
            }
            Kind::Scene(scene) => {
                let due = progress.meets(scene.needs.as_ref());
                if due && progress.scenes.insert((stage.0.file.clone(), thing.id.clone())) {
                    events.push(Event::Scene { lines: scene.lines.clone() });
                }
            }
            Kind::Room(room) => {
                if let Some(name) = room.name.as_ref().filter(|_| room.name != whereabouts.room) {
                    whereabouts.room = Some(name.clone());
                    events.push(Event::Entered { name: name.clone() });
                }
            }
            _ => {}
        }
    }
}

/// A hint goes for good once its move has been used.
pub(crate) fn learn(
    input: Res<Input>,
    events: Res<Events>,
    state: Single<&State, With<Legs>>,
    mut progress: ResMut<Progress>,
) {
    let shown = match **state {
        State::Walk => Some(Lesson::Move),
        State::Run => Some(Lesson::Run),
        State::Crouch => Some(Lesson::Crouch),
        State::Knead | State::Roll => Some(Lesson::Knead),
        _ => None,
    };
    let done = events.0.iter().filter_map(|event| match event {
        Event::Jump => Some(Lesson::Jump),
        Event::DoubleJump => Some(Lesson::DoubleJump),
        Event::Swat => Some(Lesson::Swat),
        Event::Laser { .. } => Some(Lesson::Laser),
        Event::Meow => Some(Lesson::Meow),
        Event::Backflip => Some(Lesson::Backflip),
        _ => None,
    });
    progress.learned.extend(done.chain(shown).chain(input.held(Button::Zoom).then_some(Lesson::Aim)));
}
