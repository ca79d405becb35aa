//! Hides the rooms that cannot be seen: all but the camera's own, and those beyond its open doorways.

use bevy::prelude::*;
use game::Game;
use level::{Kind, Thing, Volume, kinds::Room};
use sim::ThingState;

use crate::{Show, Viewpoint, scene::BuiltScene};

/// How many doorways deep the eye can see.
const DEPTH: usize = 2;
/// Walls, and what is set into them, belong to the room within this many metres.
const MARGIN: f32 = 0.3;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Rooms>();
    app.add_systems(Update, map_rooms.in_set(Show::Build));
    app.add_systems(Update, (look_through_doorways, hide_fixtures).chain().in_set(Show::React));
}

/// Something that stays at this point, and is hidden with the room there.
#[derive(Component)]
pub(crate) struct RoomFixture(pub Vec3);

struct Doorway {
    rooms: Vec<usize>,
    door: Option<String>,
}

#[derive(Resource, Default)]
pub(crate) struct Rooms {
    volumes: Vec<Volume>,
    rooms: Vec<Room>,
    doorways: Vec<Doorway>,
    seen: Vec<bool>,
}

impl Rooms {
    fn around(&self, point: Vec3) -> impl Iterator<Item = usize> {
        (0..self.volumes.len()).filter(move |room| self.volumes[*room].distance_to(point) <= MARGIN)
    }

    pub fn holding(&self, point: Vec3) -> Option<&Room> {
        self.around(point).next().map(|room| &self.rooms[room])
    }

    /// Whether anything at this point could be seen.
    pub fn shows(&self, point: Vec3) -> bool {
        self.around(point).map(|room| self.seen[room]).reduce(|a, b| a || b).unwrap_or(true)
    }
}

fn map_rooms(scene: Res<BuiltScene>, mut rooms: ResMut<Rooms>) {
    let of_kind = |fits: fn(&Kind) -> bool| scene.level.things.iter().filter(move |thing| fits(&thing.kind));
    let room_of =
        |thing: &Thing| if let Kind::Room(room) = &thing.kind { Some((thing.volume(), room.clone())) } else { None };
    let (volumes, all): (Vec<_>, _) = scene.level.things.iter().filter_map(room_of).unzip();
    *rooms = Rooms { seen: vec![true; volumes.len()], volumes, rooms: all, doorways: Vec::new() };
    for opening in of_kind(|kind| matches!(kind, Kind::Opening(_))) {
        let door = of_kind(|kind| matches!(kind, Kind::Door(_))).find(|door| opening.volume().contains(door.at));
        let doorway = Doorway { rooms: rooms.around(opening.at).collect(), door: door.map(|door| door.id.clone()) };
        rooms.doorways.push(doorway);
    }
}

fn look_through_doorways(game: Res<Game>, viewpoint: Res<Viewpoint>, mut rooms: ResMut<Rooms>) {
    let here: Vec<_> = rooms.around(viewpoint.eye).chain(rooms.around(game.player().middle)).collect();
    let outside = rooms.around(viewpoint.eye).next().is_none();
    let mut seen: Vec<_> = (0..rooms.volumes.len()).map(|room| outside || here.contains(&room)).collect();
    let is_shut = |door: &String| game.now().get(door).is_some_and(|door| door.state == ThingState::CLOSED);
    for _ in 0..DEPTH {
        let open = rooms.doorways.iter().filter(|doorway| !doorway.door.as_ref().is_some_and(is_shut));
        let beyond: Vec<_> =
            open.filter(|way| way.rooms.iter().any(|room| seen[*room])).flat_map(|way| &way.rooms).collect();
        beyond.into_iter().for_each(|room| seen[*room] = true);
    }
    if seen != rooms.seen {
        rooms.seen = seen;
    }
}

fn hide_fixtures(rooms: Res<Rooms>, mut fixtures: Query<(&RoomFixture, &mut Visibility)>) {
    if rooms.is_changed() {
        for (RoomFixture(at), mut visibility) in &mut fixtures {
            visibility.set_if_neq(visible_if(rooms.shows(*at)));
        }
    }
}

pub(crate) fn visible_if(shown: bool) -> Visibility {
    if shown { Visibility::Inherited } else { Visibility::Hidden }
}
