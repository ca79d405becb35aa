//! Whoever a scene is directing: an extra, or a cat or a talker that it has borrowed.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::{IVec3, Vec3};
use level::{
    cast,
    content::{self, Reloadable},
    facing_of, heading,
    kinds::{self, Manner, Sensor},
    noise,
    wardrobe::{Look, WARDROBE},
};
use serde::Deserialize;

use super::Talk;
use crate::{
    engine::{
        Creature, DT, Ground, HitSphere, Id, OrderedQuery, Place, ThingBuilder, ThingSnapshot, ThingState, Velocity,
        Walker, hash_of, pick_by_hash,
    },
    mechanics::{Appearance, SharedAppearance, Side, Sort},
    player::{Dot, FACING_SPEED, Legs, PLAYER, Player},
};

pub(super) static STAGING: Reloadable<StagingTuning> = Reloadable::new(|| content::parse("tuning/staging.toml"));

/// The shape of `content/tuning/staging.toml`, which gives the values and their units.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StagingTuning {
    pub walk_speed: f32,
    pub run_speed: f32,
    chase_speed: f32,
    chases_within: f32,
    flee_speed: f32,
    flees_within: f32,
    heel: f32,
    wanders_within: f32,
    pub walks_from: f32,
    pub longest_walk_seconds: f32,
    pub abandoned_beyond: f32,
    pub filmed_within: f32,
}

#[derive(Component)]
pub(crate) struct Actor {
    pub(super) doing: Doing,
    /// Without one, it sits, or stands if it is no cat.
    pub(super) clip: Option<&'static str>,
    /// Without anything to look at, it looks at the player.
    pub(super) gaze: Option<Gaze>,
    /// The one of the cast whose lines it says.
    pub(super) who: Option<String>,
    is_a_cat: bool,
    seconds: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doing {
    /// With where it was told to, which it wanders round.
    Behave(Manner, Vec3),
    Go {
        to: Vec3,
        speed: f32,
    },
    /// With its offset from what it rides.
    Ride(Entity, Vec3),
}

#[derive(Clone, Copy)]
pub(super) enum Gaze {
    Along(f32),
    At(Vec3),
    Following(Entity),
}

impl Actor {
    pub(super) fn new(at: Vec3, is_a_cat: bool) -> Self {
        Self { doing: Doing::Behave(Manner::Stay, at), clip: None, gaze: None, who: None, is_a_cat, seconds: 0.0 }
    }

    /// Where it wants to be, how fast, and how that looks. `None` to stay where it is.
    fn wish(&self, id: &Id, at: Vec3, (player, legs): (&Place, &Legs), dot: &Dot) -> Option<(Vec3, f32, ThingState)> {
        let (tuning, gap, number) = (&*STAGING, at.distance(player.at), (hash_of(id.as_str()) % 360) as i32);
        match self.doing {
            Doing::Go { to, speed } => Some((to, speed, ThingState::WALK)),
            Doing::Behave(Manner::Follow, _) if gap > tuning.heel => {
                Some((player.at.move_towards(at, tuning.heel * 0.7), gap.min(tuning.run_speed), ThingState::WALK))
            }
            Doing::Behave(Manner::Chase, _) => {
                let dot = dot.nearest_to(at).filter(|dot| dot.distance(at) < tuning.chases_within)?;
                Some((dot + heading(number as f32) * 0.25, tuning.chase_speed, ThingState::CHASE))
            }
            Doing::Behave(Manner::Flee, _) if gap < tuning.flees_within && !legs.crouched => Some((
                at + (at - player.at).with_y(0.0).normalize_or(Vec3::Z) * 2.0,
                tuning.flee_speed,
                ThingState::FLEE,
            )),
            Doing::Behave(Manner::Wander, middle) => {
                let roll =
                    |which| noise::hash(IVec3::new(number, (self.seconds / 5.0 + number as f32 / 360.0) as i32, which));
                let to = middle + heading(roll(0) * 360.0) * roll(1).sqrt() * tuning.wanders_within;
                Some((to, tuning.walk_speed * 0.7, ThingState::WALK))
            }
            _ => None,
        }
    }
}

pub(super) fn spawn_extra(builder: &mut ThingBuilder, fields: &kinds::Extra) {
    static BODIES: Reloadable<Vec<String>> = Reloadable::new(|| content::names_in("bodies"));
    let (thing, character) = (builder.thing, fields.who.as_ref().map(|who| builder.level.character(who)));
    let body = fields.body.as_ref().or(character.map(|it| &it.body)).map_or("cat", String::as_str);
    let body = BODIES.iter().find(|name| *name == body).map_or("cat", String::as_str);
    let is_a_cat = fields.parts.is_none() && matches!(body, "cat" | "kitten");
    let any_coat = || Look { coat: pick_by_hash(&thing.id, &WARDROBE.coats).id.clone(), ..Look::default() };
    let look = fields.look.as_deref().or(character.and_then(|it| it.look.as_ref())).cloned();
    let appearance = Appearance {
        body,
        graft: fields.parts,
        look: is_a_cat.then(|| look.unwrap_or_else(any_coat)),
        size: fields.scale,
        name: character.map(|it| it.name.clone()),
        colony: None,
    };
    let actor = Actor {
        doing: Doing::Behave(fields.manner, thing.at),
        clip: cast::gestures().find(|clip| fields.clip.as_deref() == Some(clip)),
        gaze: (fields.manner == Manner::Stay).then_some(Gaze::Along(thing.facing)),
        who: fields.who.clone(),
        ..Actor::new(thing.at, is_a_cat)
    };
    let mut walker = Walker::new(builder.level.index_of(&thing.id).unwrap_or_default() as u32 + 1);
    // It joins the crowd when it first has somewhere to go, so that it can begin on a roof or a raft.
    walker.park();
    let sphere = HitSphere::standing(PLAYER.cat.height * fields.scale);
    builder.insert((actor, walker, Creature, sphere, Side::Player, Velocity::default(), Sort(Sensor::ANY_EXTRA)));
    builder.insert((SharedAppearance(Arc::new(appearance)), ThingState::SIT)).sleeps();
}

pub(super) fn describe(actor: &Actor, thing: &mut ThingSnapshot, _: &World) {
    thing.pastime = Some(actor.clip.unwrap_or(if actor.is_a_cat { "sit" } else { "idle" }));
}

pub(super) fn act(
    (talk, dot, ground): (Res<Talk>, Res<Dot>, Ground),
    player: Single<(&Place, &Legs), With<Player>>,
    mut things: ParamSet<(
        OrderedQuery<&Place>,
        OrderedQuery<(&Id, &mut Actor, &mut Place, &mut ThingState, Option<&mut Walker>), Without<Player>>,
    )>,
    all: OrderedQuery<Entity, With<Actor>>,
) {
    for entity in &all {
        let Ok((gaze, doing)) = things.p1().get(entity).map(|(_, actor, ..)| (actor.gaze, actor.doing)) else {
            continue;
        };
        let mut place_of = |other| things.p0().get(other).ok().copied();
        let ridden = if let Doing::Ride(mover, seat) = doing { place_of(mover).map(|it| (it, seat)) } else { None };
        let watched = if let Some(Gaze::Following(other)) = gaze { place_of(other) } else { None };

        let mut actors = things.p1();
        let Ok((id, mut actor, mut place, mut state, mut walker)) = actors.get_mut(entity) else { continue };
        actor.seconds += DT;
        let mut moving = None;
        if let Some((to, speed, state)) = actor.wish(id, place.at, *player, &dot) {
            let is_there = match &mut walker {
                Some(walker) => {
                    if walker.spot().is_none() {
                        walker.put(place.at, &mut place, &ground);
                    }
                    walker.head_for(to, speed)
                }
                None => (to - place.at).with_y(0.0).length() < 0.1,
            };
            moving = (!is_there || state == ThingState::CHASE).then_some(state);
            if is_there && matches!(actor.doing, Doing::Go { .. }) {
                actor.doing = Doing::Behave(Manner::Stay, to);
            }
        }
        let is_speaking = talk.is_spoken_by(id, actor.who.as_deref()) && actor.clip.is_none() && ridden.is_none();
        *state = moving.unwrap_or(if is_speaking { ThingState::TALK } else { ThingState::SIT });
        if let Some((theirs, seat)) = ridden {
            *place = Place { at: theirs.at + level::turned(theirs.facing) * seat, facing: theirs.facing };
        } else if moving.is_none() {
            let facing = match (gaze, watched) {
                (Some(Gaze::Along(facing)), _) if !is_speaking => facing,
                (Some(Gaze::At(at)), _) | (_, Some(Place { at, .. })) => facing_of(at - place.at),
                _ => facing_of(player.0.at - place.at),
            };
            place.turn_towards(facing, FACING_SPEED);
            walker.into_iter().for_each(|mut walker| walker.stand(None));
        }
    }
}

/// A talker is not of the crowd, and goes straight.
pub(super) fn move_without_a_walker(
    ground: Ground,
    mut actors: OrderedQuery<(&Actor, &mut Place, &mut Velocity), Without<Walker>>,
) {
    for (actor, mut place, mut velocity) in &mut actors {
        let from = place.at;
        if let Doing::Go { to, speed } = actor.doing {
            place.at = ground.under(from.move_towards(to.with_y(from.y), speed * DT));
            place.turn_towards(facing_of(to - from), FACING_SPEED);
        }
        velocity.0 = (place.at - from) / DT;
    }
}
