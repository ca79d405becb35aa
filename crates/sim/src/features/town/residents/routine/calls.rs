//! What takes a resident from its own plans: the dot, a gathering, or the player whom it follows.

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{facing_of, heading};

use super::{Plan, Routine, Turn};
use crate::{
    engine::{Countdown, Place, ThingState},
    features::town::{
        state::Resident,
        summons::{Occasion, Summons},
        tuning::TOWN,
    },
    player::{Dot, Player},
};

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub to: Vec3,
    /// What it turns to once it is there, and its state and its clip then.
    faces: Vec3,
    state: ThingState,
    clip: Option<&'static str>,
}

#[derive(SystemParam)]
pub(crate) struct Calls<'w, 's> {
    player: Single<'w, 's, &'static Place, With<Player>>,
    summons: Option<Res<'w, Summons>>,
    dot: Res<'w, Dot>,
}

impl Calls<'_, '_> {
    /// `rank` is its place among the residents, which gives it its own spot in a ring.
    pub(super) fn of(&self, rank: usize, resident: &Resident, at: Vec3, state: ThingState) -> Option<Call> {
        let round = |middle: Vec3, inner: f32, rank: usize, state, clip| {
            let to = middle + heading(rank as f32 * 137.5) * (inner * inner + rank as f32 * 0.16).sqrt();
            Call { to, faces: middle, state, clip }
        };
        let is_at_leisure = !matches!(state, ThingState::DOZE | ThingState::WORK);
        let dot = self.dot.nearest_to(at).filter(|dot| is_at_leisure && dot.distance(at) < TOWN.residents.dot_distance);
        match self.summons.as_deref().filter(|summons| rank < summons.cats) {
            Some(&Summons { occasion, at: middle, .. }) => Some(match occasion {
                Occasion::Party => {
                    round(middle, 2.2, rank, ThingState::CHEER, Some(["lucky_cat", "worship", "periscope"][rank % 3]))
                }
                Occasion::Vigil => round(middle, 6.0, rank, ThingState::SIT, None),
                Occasion::Stampede | Occasion::Parade => {
                    round(self.dot.nearest_to(at).unwrap_or(middle), 1.5, rank, ThingState::FOLLOW, None)
                }
            }),
            None if dot.is_some() => dot.map(|dot| Call { to: dot, faces: dot, state: ThingState::CHASE, clip: None }),
            None => resident.follows.then(|| round(self.player.at, 1.6, rank % 5, ThingState::FOLLOW, None)),
        }
    }
}

impl Routine {
    pub(super) fn answer(&mut self, call: Call, turn: &mut Turn) -> ThingState {
        /// Seconds between its looks at where it is called to, since each may cost a new path.
        const LOOKS_EVERY: f32 = 0.7;
        self.left.tick();
        let to = match self.plan {
            Plan::Called(to) if self.left.is_running() => to,
            _ => {
                self.left = Countdown(LOOKS_EVERY + (self.number % 8) as f32 * 0.05);
                call.to
            }
        };
        self.plan = Plan::Called(to);
        let speed = (turn.place.at.distance(to) * 1.5).clamp(TOWN.residents.speed, TOWN.residents.run_speed);
        if turn.walker.head_for(to, speed) || call.state == ThingState::CHASE {
            turn.walker.look(facing_of(call.faces - turn.place.at));
            self.clip = call.clip;
            call.state
        } else {
            ThingState::RUN
        }
    }
}
