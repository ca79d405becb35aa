//! Boxes that notice the player: exits, hints, scenes and named places.

use bevy_ecs::prelude::*;
use level::{
    Kind, Level, Volume,
    kinds::{self, Area, Lesson, Room},
};

use crate::{
    engine::{Bounds, CurrentLevel, Events, HitSphere, Phase, Place, Registry, SpatialIndex, declare_events},
    player::{Activity, Departure, Passage, Player, Progress, ProgressEvent},
};

declare_events! {
    pub enum ZoneEvent {
        Scene { lines: Vec<String> },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.fixed_kind::<kinds::Exit>()
        .fixed_kind::<kinds::Hint>()
        .fixed_kind::<kinds::Cutscene>()
        .fixed_kind::<Room>()
        .fixed_kind::<Area>();
    game.events(EVENTS)
        .resource_of_level(Zones::of)
        .resource::<CurrentHint>()
        .systems(Phase::Hints, notice_player)
        .summarise(|world| world.resource::<CurrentHint>().0);
}

/// Each box, and its index in the level's things.
#[derive(Resource)]
struct Zones(SpatialIndex<(Volume, usize)>);

impl Zones {
    pub fn of(level: &Level) -> Self {
        let zones = level.things.iter().zip(0..).filter_map(|(thing, index)| match thing.kind {
            Kind::Exit(_) | Kind::Hint(_) | Kind::Cutscene(_) | Kind::Room(_) | Kind::Area(_) => {
                Some((Bounds::from(thing.volume()), (thing.volume(), index)))
            }
            _ => None,
        });
        Self(zones.collect())
    }
}

/// The move that is being taught, until the player has used it. A snapshot has its [`Lesson`] as a part.
#[derive(Resource, Default)]
pub(crate) struct CurrentHint(pub Option<Lesson>);

fn notice_player(
    mut commands: Commands,
    level: Res<CurrentLevel>,
    zones: Res<Zones>,
    player: Single<(&Place, &HitSphere, &Activity), With<Player>>,
    mut current_hint: ResMut<CurrentHint>,
    mut room: Local<Option<String>>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    let (place, sphere, activity) = *player;
    current_hint.0 = None;
    if !activity.is_awake() {
        return;
    }
    let mut places = Vec::new();
    let around = zones.0.near(sphere.middle(place), 0.0).filter(|(volume, _)| volume.contains(sphere.middle(place)));
    for thing in around.map(|(_, index)| &level.things[*index]) {
        match &thing.kind {
            Kind::Exit(exit) if progress.meets(exit.needs.as_ref()) && progress.coils() >= exit.coils => {
                progress.way_back = exit.back.clone().or(progress.way_back.take());
                commands.insert_resource(Departure {
                    to: exit.to.clone(),
                    arrive: exit.arrive.clone(),
                    by: Passage::Exit,
                });
            }
            Kind::Hint(hint) if !progress.learned.contains(&hint.teach) => {
                current_hint.0.get_or_insert(hint.teach);
            }
            Kind::Cutscene(scene) => {
                let due = progress.meets(scene.needs.as_ref());
                if due && progress.scenes.insert(format!("{}/{}", level.key(), thing.id)) {
                    events.push(ZoneEvent::Scene { lines: scene.lines.clone() });
                }
            }
            Kind::Room(Room { name: Some(name), .. }) | Kind::Area(Area { name, .. }) => places.push(name),
            _ => {}
        }
    }
    // Where two places overlap, the player is still in the one that they were in.
    if let Some(name) = places.first().filter(|_| !places.iter().any(|name| Some(*name) == room.as_ref())) {
        *room = Some(name.to_string());
        events.push(ProgressEvent::Entered { name: name.to_string() });
    }
}
