//! One go at a field: its pens, its count and its clock.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Kind, Level, Thing, Volume, kinds::Species};
use serde::{Deserialize, Serialize};

use super::Stray;
use crate::{
    Choice, Event, Id, Progress, State,
    command::Input,
    crowd::Walker,
    event::Events,
    game::Stage,
    spatial::{Bounds, SpatialIndex},
    things::{Place, Roster},
    tuning::TUNING,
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
        let mut near = self.0.near(at, TUNING.cat.height).copied();
        near.find(|pen| pen.contains(at.with_y(pen.centre.y.clamp(at.y, at.y + TUNING.cat.height))))
    }
}

/// A level has one if it has both strays and a pen.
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
    pub(crate) fn of(level: &Level, progress: &Progress) -> Option<Self> {
        let count = |fits: fn(&Kind) -> bool| level.things.iter().filter(|thing| fits(&thing.kind)).count();
        let (total, pens) = (count(|kind| matches!(kind, Kind::Stray(_))), count(|kind| matches!(kind, Kind::Pen(_))));
        let is_stampede = count(|kind| matches!(kind, Kind::Stray(stray) if stray.stampedes)) > 0;
        let (times, field) = (&progress.best_times, level.key());
        let (best, solved) = (times.of(field, level.player().species), times.0.contains_key(field));
        (total > 0 && pens > 0).then_some(Self { penned: 0, total, is_stampede, ticks: 0, best, solved })
    }

    pub fn is_won(self) -> bool {
        self.penned == self.total
    }
}

/// A round that was not over when the game was saved. The strays that were still out go back to where they began.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedRound {
    pub herder: Species,
    ticks: u64,
    penned: BTreeMap<Id, Vec3>,
}

impl SavedRound {
    pub fn of(world: &World) -> Option<Self> {
        let round = world.get_resource::<Round>().filter(|round| !round.is_won())?;
        let counted = world.resource::<Roster>().0.iter().filter(|(_, it)| world.entity(**it).contains::<Counted>());
        let penned = counted.filter_map(|(id, stray)| Some((id.clone(), world.get::<Place>(*stray)?.at))).collect();
        Some(Self { herder: world.resource::<Stage>().0.player().species, ticks: round.ticks, penned })
    }

    pub fn is_in_range(&self) -> bool {
        self.ticks < u64::MAX / 2
    }

    /// Before the strays are set down. One that would now stand outside every pen is out again.
    pub fn restore(
        In(saved): In<Self>,
        mut commands: Commands,
        (pens, mut round): (Res<Pens>, If<ResMut<Round>>),
        mut strays: Query<(Entity, &Id, &mut Stray, &mut Walker, &mut Place, &mut State)>,
    ) {
        round.ticks = saved.ticks;
        for (entity, id, mut stray, mut walker, mut place, mut state) in &mut strays {
            let Some((at, pen)) = saved.penned.get(id).and_then(|at| Some((*at, pens.holding(*at)?))) else { continue };
            stray.keep_in(pen, &mut walker);
            (place.at, *state, round.penned) = (at, State::Penned, round.penned + 1);
            commands.entity(entity).insert(Counted);
        }
    }
}

/// In ticks, by field and by who herded it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestTimes(BTreeMap<String, BTreeMap<Species, u64>>);

impl BestTimes {
    pub fn of(&self, field: &str, species: Species) -> Option<u64> {
        self.0.get(field)?.get(&species).copied()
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

pub(crate) fn keep_score(
    mut commands: Commands,
    (input, stage): (Res<Input>, Res<Stage>),
    round: If<ResMut<Round>>,
    strays: Query<(Entity, &Id, &Stray, &State), Without<Counted>>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    let round = round.0.into_inner();
    if round.is_won() {
        return;
    }
    let is_running = |(.., state): (Entity, &Id, &Stray, &State)| matches!(state, State::Flee | State::Chase);
    round.ticks += u64::from(round.ticks > 0 || input.acts() && strays.iter().any(is_running));
    for (entity, id, ..) in strays.iter().filter(|(_, _, stray, _)| stray.is_penned()) {
        commands.entity(entity).insert(Counted);
        round.penned += 1;
        events.push(Event::Penned { target: id.clone(), count: round.penned, total: round.total });
    }
    if round.is_won() {
        progress.best_times.note(stage.0.key(), stage.0.player().species, round.ticks);
        (progress.won, round.solved) = (true, true);
        events.push(Event::Won);
    }
}

/// Present at the end of the tick in which the player asked to begin the field again, as this species.
#[derive(Resource)]
pub(crate) struct Restart(pub Species);

pub(crate) fn obey_menu(mut commands: Commands, input: Res<Input>, stage: Res<Stage>, round: If<Res<Round>>) {
    match (&input.command.choice, stage.0.player().species) {
        (Some(Choice::Retry), same) => commands.insert_resource(Restart(same)),
        (Some(Choice::SwapHerder), Species::Mouse) if round.solved => commands.insert_resource(Restart(Species::Cat)),
        (Some(Choice::SwapHerder), Species::Cat) if round.solved => commands.insert_resource(Restart(Species::Mouse)),
        _ => {}
    }
}
