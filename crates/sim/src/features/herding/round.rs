//! One go at a field: its pens, its count and its clock.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Kind, Level, Thing, Volume, kinds::Species};
use serde::{Deserialize, Serialize};

use super::{HerdingEvent, stray::Stray};
use crate::{
    engine::{Bounds, CurrentLevel, Events, Id, OrderedQuery, Section, SpatialIndex, ThingState},
    player::{Choice, Controller, PLAYER, Progress, ProgressEvent},
};

#[derive(Resource)]
pub(crate) struct Pens(SpatialIndex<Volume>);

impl Pens {
    pub fn of(level: &Level) -> Self {
        let pens = level.things.iter().filter(|thing| matches!(thing.kind, Kind::Pen(_))).map(Thing::volume);
        Self(pens.map(|pen| (Bounds::from(pen), pen)).collect())
    }

    /// The one that holds any height of a cat that stands here.
    pub fn holding(&self, at: Vec3) -> Option<Volume> {
        let mut near = self.0.near(at, PLAYER.cat.height).copied();
        near.find(|pen| pen.contains(at.with_y(pen.centre.y.clamp(at.y, at.y + PLAYER.cat.height))))
    }
}

/// A level has one if it has both strays and a pen, unless it has another use for them.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub struct Round {
    pub penned: usize,
    pub total: usize,
    pub is_stampede: bool,
    /// The clock starts when the player first sets a stray running, and stops with the last stray.
    pub ticks: u64,
    /// The best time as this species, from before this round.
    pub best: Option<u64>,
    /// Whether the field has ever been solved, and so may be herded as the other species.
    pub solved: bool,
}

impl Round {
    fn of(level: &Level, times: &BestTimes) -> Option<Self> {
        let count = |fits: fn(&Kind) -> bool| level.things.iter().filter(|thing| fits(&thing.kind)).count();
        let (total, pens) = (count(|kind| matches!(kind, Kind::Stray(_))), count(|kind| matches!(kind, Kind::Pen(_))));
        let is_stampede = count(|kind| matches!(kind, Kind::Stray(stray) if stray.stampedes)) > 0;
        let field = level.key();
        let (best, solved) = (times.of(field, level.player().species), times.0.contains_key(field));
        (level.has_a_round && total > 0 && pens > 0).then_some(Self {
            penned: 0,
            total,
            is_stampede,
            ticks: 0,
            best,
            solved,
        })
    }

    pub fn is_won(self) -> bool {
        self.penned == self.total
    }
}

/// Starts a round, in a level that has strays and a pen.
pub(super) fn begin(mut commands: Commands, level: Res<CurrentLevel>, times: Res<BestTimes>) {
    Round::of(&level, &times).into_iter().for_each(|round| commands.insert_resource(round));
}

/// In ticks, by field and by who herded it.
#[derive(Resource, Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestTimes(BTreeMap<String, BTreeMap<Species, u64>>);

impl Section for BestTimes {
    const NAME: &str = "best_times";
}

impl BestTimes {
    pub fn of(&self, field: &str, species: Species) -> Option<u64> {
        self.0.get(field)?.get(&species).copied()
    }

    /// The best of each built-in field that has earned one.
    pub(crate) fn medals(&self) -> impl Iterator<Item = level::Medal> {
        type Times = BTreeMap<String, level::Medals>;
        static TIMES: level::content::Reloadable<Times> = level::content::Reloadable::new(|| {
            Level::built_in_names()
                .into_iter()
                .filter_map(|name| Some((name.clone(), level::Head::of_built_in(&name)?.medals?)))
                .collect()
        });
        self.0.iter().filter_map(|(field, times)| TIMES.get(field)?.earned_by(*times.values().min()?))
    }

    pub fn fields_solved(&self) -> usize {
        self.0.len()
    }

    fn note(&mut self, field: &str, species: Species, ticks: u64) {
        let best = self.0.entry(field.to_owned()).or_default().entry(species).or_insert(ticks);
        *best = ticks.min(*best);
    }
}

/// A stray whose paw is lit.
#[derive(Component)]
pub(crate) struct Counted;

/// Runs the clock, counts the strays that are penned, and ends the round with the last.
pub(crate) fn keep_score(
    mut commands: Commands,
    input: Single<&Controller>,
    level: Res<CurrentLevel>,
    round: If<ResMut<Round>>,
    strays: OrderedQuery<(Entity, &Id, &Stray, &ThingState), Without<Counted>>,
    (mut progress, mut best_times): (ResMut<Progress>, ResMut<BestTimes>),
    mut events: ResMut<Events>,
) {
    let round = round.0.into_inner();
    if round.is_won() {
        return;
    }
    let is_running =
        |(.., state): (Entity, &Id, &Stray, &ThingState)| matches!(*state, ThingState::FLEE | ThingState::CHASE);
    round.ticks += u64::from(round.ticks > 0 || input.acts() && strays.iter().any(is_running));
    for (entity, id, ..) in strays.iter().filter(|(_, _, stray, _)| stray.is_penned()) {
        commands.entity(entity).insert(Counted);
        round.penned += 1;
        events.push(HerdingEvent::Penned { target: id.clone(), count: round.penned, total: round.total });
    }
    if round.is_won() {
        best_times.note(level.key(), level.player().species, round.ticks);
        (progress.won, round.solved) = (true, true);
        events.push(ProgressEvent::Won);
    }
}

/// Present at the end of the tick in which the player asked to begin the field again, as this species.
#[derive(Resource)]
pub(crate) struct Restart(pub Species);

pub(crate) fn retry_or_swap(
    mut commands: Commands,
    input: Single<&Controller>,
    level: Res<CurrentLevel>,
    round: If<Res<Round>>,
) {
    match (&input.current.choice, level.player().species) {
        (Some(Choice::Retry), same) => commands.insert_resource(Restart(same)),
        (Some(Choice::SwapHerder), Species::Mouse) if round.solved => commands.insert_resource(Restart(Species::Cat)),
        (Some(Choice::SwapHerder), Species::Cat) if round.solved => commands.insert_resource(Restart(Species::Mouse)),
        _ => {}
    }
}
