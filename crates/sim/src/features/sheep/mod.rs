//! Sheep graze near their home, and scatter from anything loud or fast.

mod tuning;

use std::{cell::LazyCell, sync::Arc};

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{facing_of, heading, kinds};
use tuning::SHEEP;

use crate::{
    engine::{
        Bounds, Countdown, Events, HitSphere, Id, Phase, Place, RandomStream, RandomStreams, Registry, SpatialIndex,
        ThingBuilder, ThingState, Velocity, Walker, declare_events,
    },
    mechanics::{Appearance, SharedAppearance, living},
    player::{Player, PlayerEvent},
};

declare_events! {
    pub enum SheepEvent {
        Bleated { source: Id },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS).kind(spawn).systems(Phase::CreaturesThink, (take_fright, graze_or_flee));
}

#[derive(Component)]
struct Sheep {
    home: Vec3,
    home_radius: f32,
    plan: Plan,
    /// The time that the plan has left.
    left: Countdown,
}

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Graze,
    Wander { to: Vec3, speed: f32 },
    Flee { towards: Vec3 },
}

fn spawn(builder: &mut ThingBuilder, sheep: &kinds::Sheep) {
    let (home, home_radius) = (builder.thing.at, sheep.home_radius.unwrap_or(SHEEP.home_radius));
    let appearance = SharedAppearance(Arc::new(Appearance { body: "sheep", size: 1.0, ..Appearance::default() }));
    let sheep = Sheep { home, home_radius, plan: Plan::Graze, left: Countdown(SHEEP.graze_seconds[0]) };
    builder.insert((sheep, appearance, living(), HitSphere::standing(SHEEP.height), ThingState::GRAZE));
    builder.walker(&[], home_radius + SHEEP.furthest_flight);
}

/// A loud or running cat sets off every sheep in range, each its own way. One that only walks up is given room.
fn take_fright(
    cat: Single<(&Place, &Velocity), With<Player>>,
    mut flock: Query<(&Id, &mut Sheep, &Place)>,
    mut streams: ResMut<RandomStreams>,
    mut events: ResMut<Events>,
) {
    let (cat, Velocity(velocity)) = *cat;
    let has_swatted = events.of().any(|event| matches!(event, PlayerEvent::Swat { .. }));
    let range = match () {
        () if events.has_loud_noise() => SHEEP.hearing,
        () if has_swatted || velocity.xz().length() > SHEEP.alarming_speed => SHEEP.startled_within,
        () => 0.0,
    };
    for (id, mut sheep, place) in flock.iter_mut().filter(|(_, sheep, _)| !matches!(sheep.plan, Plan::Flee { .. })) {
        let (away, distance) = (facing_of(place.at - cat.at), place.at.distance(cat.at));
        if distance < range {
            let random = streams.of("sheep");
            let towards = heading(away + random.between([-SHEEP.scatter_angle, SHEEP.scatter_angle]));
            (sheep.plan, sheep.left) = (Plan::Flee { towards }, Countdown(random.between(SHEEP.flee_seconds)));
            events.push(SheepEvent::Bleated { source: id.clone() });
        } else if distance < SHEEP.personal_space {
            sheep.wander(place.at + heading(away) * SHEEP.personal_space, SHEEP.trot_speed);
        }
    }
}

fn graze_or_flee(
    cat: Single<&Place, With<Player>>,
    places: Query<&Place, With<Sheep>>,
    mut flock: Query<(&Id, &mut Sheep, &mut Walker, &Place, &mut ThingState)>,
    mut streams: ResMut<RandomStreams>,
    mut events: ResMut<Events>,
) {
    let others = LazyCell::new(|| SpatialIndex::from_iter(places.iter().map(|it| (Bounds::point(it.at), it.at))));
    for (id, mut sheep, mut walker, place, mut state) in &mut flock {
        let has_arrived;
        (*state, has_arrived) = match sheep.plan {
            Plan::Graze => {
                walker.stand(None);
                (ThingState::GRAZE, false)
            }
            Plan::Wander { to, speed } => (ThingState::WANDER, walker.head_for(to, speed)),
            Plan::Flee { towards } => {
                walker.bolt(towards * SHEEP.flee_speed);
                (ThingState::FLEE, false)
            }
        };
        if !sheep.left.tick() && !has_arrived {
            continue;
        }
        let random = streams.of("sheep");
        if let Plan::Wander { .. } = sheep.plan {
            (sheep.plan, sheep.left) = (Plan::Graze, Countdown(random.between(SHEEP.graze_seconds)));
            let bleats = place.at.distance(cat.at) < SHEEP.hearing && random.between([0.0, 1.0]) < SHEEP.bleat_chance;
            events.extend(bleats.then(|| SheepEvent::Bleated { source: id.clone() }));
        } else {
            let pastures = [(); 3].map(|()| sheep.any_pasture(random));
            let is_free = |at: &Vec3| others.near(*at, SHEEP.personal_space).next().is_none();
            sheep.wander(pastures.into_iter().find(is_free).unwrap_or(pastures[0]), SHEEP.walk_speed);
        }
    }
}

impl Sheep {
    fn wander(&mut self, to: Vec3, speed: f32) {
        (self.plan, self.left) = (Plan::Wander { to, speed }, Countdown(SHEEP.longest_walk_seconds));
    }

    fn any_pasture(&self, random: &mut RandomStream) -> Vec3 {
        self.home + heading(random.between([0.0, 360.0])) * self.home_radius * random.between([0.0, 1.0]).sqrt()
    }
}
