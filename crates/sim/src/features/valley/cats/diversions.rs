//! What takes a cat's mind off its day: the player's pokes and breakages, and the other cats.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{content::Reloadable, facing_of, heading, kinds::Poke, named_cats::Temper};
use serde::{Deserialize, Serialize};

use super::ValleyCat;
use crate::{
    engine::{
        Countdown, DT, Distant, Events, Id, OrderedQuery, Place, RandomStreams, ThingIndex, ThingSnapshot, ThingState,
        Walker,
    },
    features::{
        fighting::{Danger, Fighter},
        talk::Actor,
        valley::{Life, ValleyEvent},
    },
    mechanics::{Pokes, ThingEvent},
    player::Player,
};

static DIVERSIONS: Reloadable<Tuning> = Reloadable::new(|| level::content::parse("diversions.toml"));

/// The shape of `content/diversions.toml`, which says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tuning {
    minds_within: f32,
    meets_within: f32,
    meetings_a_second: f32,
    rest_seconds: f32,
    line_seconds: f32,
    upsets: BTreeMap<Upset, BTreeMap<Temper, Act>>,
    meetings: BTreeMap<Meeting, [Act; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Act {
    clip: String,
    seconds: f32,
    #[serde(default)]
    recoil: f32,
    lines: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Upset {
    Swat,
    Laser,
    Shock,
    Light,
    /// Something has been knocked over nearby, or broken.
    Mess,
    Smash,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meeting {
    Groom,
    Play,
    Squabble,
    Gossip,
}

/// The part of a snapshot that has what a cat is saying aloud.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Saying(pub &'static str);

#[derive(Component, Default)]
pub(crate) struct Diversion {
    act: Option<(&'static Act, &'static str)>,
    /// The other cat, what they are doing, and whether this one is the visitor.
    meeting: Option<(Entity, Meeting, bool)>,
    /// Seconds of the act so far. They do not run until two cats have met.
    seconds: f32,
    /// Until it will meet another, or mind a mess, again.
    rest: Countdown,
}

pub(crate) fn describe(diversion: &Diversion, thing: &mut ThingSnapshot, world: &World) {
    let is_acting =
        || world.resource::<ThingIndex>().get(thing.id.as_str()).is_some_and(|it| world.get::<Actor>(it).is_some());
    let Some((act, line)) = diversion.act.filter(|_| diversion.seconds > 0.0 && !is_acting()) else { return };
    thing.pastime = Some(&act.clip);
    // The visitor speaks first.
    let turn = f32::from(matches!(diversion.meeting, Some((.., false)))) * DIVERSIONS.line_seconds;
    if (turn..turn + DIVERSIONS.line_seconds).contains(&diversion.seconds) {
        thing.add(Saying(line));
    }
}

impl Diversion {
    fn begin(&mut self, act: &'static Act, line: usize, meeting: Option<(Entity, Meeting, bool)>) {
        let line = &act.lines[line % act.lines.len()];
        *self = Self { act: Some((act, line)), meeting, seconds: 0.0, rest: Countdown(DIVERSIONS.rest_seconds) };
    }

    pub(super) fn end(&mut self) {
        (self.act, self.meeting) = (None, None);
    }

    pub(super) fn partner(&self) -> Option<Entity> {
        self.meeting.map(|(partner, ..)| partner)
    }

    /// One tick of it, if there is one. `towards` is where the other cat is, or else the player.
    pub(super) fn steer(&mut self, at: Vec3, towards: Vec3, walker: &mut Walker) -> Option<ThingState> {
        /// Metres between two cats that have met, and the speed at which they come together and play.
        const NOSE_TO_NOSE: f32 = 0.8;
        const TROT: f32 = 1.7;
        let ((act, _), facing) = (self.act?, facing_of(towards - at));
        let has_met = self.seconds > 0.0 || self.meeting.is_none() || at.distance(towards) < NOSE_TO_NOSE + 0.15;
        self.seconds += DT * f32::from(has_met);
        if self.seconds > act.seconds || !has_met && !self.rest.is_running() {
            self.end();
            return None;
        }
        walker.stand(Some(facing));
        Some(match self.meeting {
            None => ThingState::UPSET,
            Some((.., true)) if !has_met => {
                walker.head_for(towards.move_towards(at, NOSE_TO_NOSE), TROT);
                ThingState::WALK
            }
            Some(_) if !has_met => ThingState::SIT,
            Some((_, Meeting::Play, _)) => {
                // Each runs after the other's tail.
                let inwards = (at.distance(towards) - 1.2).clamp(-1.0, 1.0) * 60.0 + 10.0;
                walker.bolt(heading(facing + 90.0 - inwards) * TROT);
                ThingState::PLAY
            }
            Some((_, Meeting::Groom, _)) => ThingState::GROOM,
            Some((_, Meeting::Squabble, _)) => ThingState::SQUABBLE,
            Some((_, Meeting::Gossip, _)) => ThingState::GOSSIP,
        })
    }
}

type Cats<'w, 's> = OrderedQuery<
    'w,
    's,
    (
        Entity,
        &'static Id,
        &'static ValleyCat,
        &'static Place,
        &'static ThingState,
        &'static mut Diversion,
        &'static mut Walker,
        Option<&'static Fighter>,
    ),
    Without<Distant>,
>;

/// A poked cat answers by its temper, and the nearest one that is awake minds a mess.
pub(crate) fn upset(
    (pokes, index, danger, life): (Res<Pokes>, Res<ThingIndex>, Danger, Res<Life>),
    actors: OrderedQuery<(), With<Actor>>,
    (player, places): (Single<&Place, With<Player>>, OrderedQuery<&Place>),
    mut cats: Cats,
    (mut streams, mut events): (ResMut<RandomStreams>, ResMut<Events>),
) {
    let messes = events.of().filter_map(|event| match event {
        ThingEvent::Smashed { target } => Some((Upset::Smash, target)),
        ThingEvent::Knocked { target, .. } => Some((Upset::Mess, target)),
        _ => None,
    });
    let witness = messes.max_by_key(|(upset, _)| *upset).and_then(|(upset, id)| {
        let at = places.get(index.get(id.as_str())?).ok()?.at;
        let near =
            cats.iter().filter(|cat| *cat.4 != ThingState::DOZE && cat.3.at.distance(at) < DIVERSIONS.minds_within);
        let nearest = near.min_by(|a, b| a.3.at.distance(at).total_cmp(&b.3.at.distance(at)))?;
        (upset == Upset::Smash || nearest.5.act.is_none()).then_some((nearest.0, upset))
    });
    if witness.is_none() && pokes.0.is_empty() || danger.is_present() {
        return;
    }
    for (entity, id, cat, place, state, mut diversion, mut walker, fighter) in &mut cats {
        let poked = pokes.of(entity).find_map(|poke| match poke {
            Poke::Swat => Some(Upset::Swat),
            Poke::Laser => Some(Upset::Laser),
            Poke::Shock => Some(Upset::Shock),
            Poke::Light if !diversion.rest.is_running() && place.at.distance(player.at) < 3.0 => Some(Upset::Light),
            _ => None,
        });
        let upset = poked.or(witness.filter(|(witness, _)| *witness == entity).map(|(_, upset)| upset));
        let Some(by) = upset.filter(|_| !state.is_gone() && !fighter.is_some_and(Fighter::is_busy)) else { continue };
        // One who is in a scene only flinches.
        if !actors.contains(entity) {
            let act = &DIVERSIONS.upsets[&by][&cat.who.temper(&life)];
            diversion.begin(act, streams.of("diversions").below(act.lines.len()), None);
            walker.shove((place.at - player.at).with_y(0.0).normalize_or_zero() * act.recoil);
        }
        events.push(ValleyEvent::Upset { source: id.clone(), by });
    }
}

/// Now and then a cat with nothing to do calls on another.
pub(crate) fn meet(
    mut cats: Cats,
    actors: OrderedQuery<(), With<Actor>>,
    mut streams: ResMut<RandomStreams>,
    mut events: ResMut<Events>,
) {
    cats.iter_mut().for_each(|mut cat| _ = cat.5.rest.tick());
    let random = streams.of("diversions");
    if random.between([0.0, 1.0]) > DIVERSIONS.meetings_a_second * DT {
        return;
    }
    let idle = cats.iter().filter(|(entity, _, cat, _, state, diversion, ..)| {
        **state == ThingState::SIT
            && !actors.contains(*entity)
            && cat.fights_for.is_none()
            && diversion.act.is_none()
            && !diversion.rest.is_running()
    });
    let idle: Vec<_> = idle.map(|cat| (cat.0, cat.3.at)).collect();
    let Some(&(visitor, from)) = random.pick(&idle) else { return };
    let hosts: Vec<_> =
        idle.iter().filter(|(host, at)| *host != visitor && at.distance(from) < DIVERSIONS.meets_within).collect();
    let Some(&&(host, _)) = random.pick(&hosts) else { return };
    let Some((what, acts)) = DIVERSIONS.meetings.iter().nth(random.below(DIVERSIONS.meetings.len())) else { return };
    let (Ok([mut first, mut second]), line) = (cats.get_many_mut([visitor, host]), random.below(acts[0].lines.len()))
    else {
        return;
    };
    first.5.begin(&acts[0], line, Some((host, *what, true)));
    second.5.begin(&acts[1], line, Some((visitor, *what, false)));
    events.push(ValleyEvent::Visited { source: first.1.clone(), target: second.1.clone(), what: *what });
}
