//! Cushions with a view. One counts once the cat has dozed on it for a moment.

use bevy_ecs::prelude::*;
use level::kinds;

use super::{ChallengeEvent, Challenges};
use crate::{
    engine::{DT, Id, OrderedQuery, Place, ThingBuilder, ThingState},
    features::valley::{EntryKind, Valley},
    mechanics::{InReach, Usable, Verb},
    player::{Activity, Player, Seat},
};

/// Seconds.
const FORTY_WINKS: f32 = 3.0;

#[derive(Component)]
pub(super) struct NapSpot(kinds::NapSpot);

/// Present while the cat lies on one, with the seconds for which it has.
#[derive(Resource)]
pub(super) struct Napping(Entity, f32);

/// The part of a snapshot that says which way the view from a nap spot lies.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NapView {
    pub facing: f32,
}

impl NapView {
    pub(super) fn of(world: &World) -> Option<Self> {
        Some(Self { facing: world.get::<Place>(world.get_resource::<Napping>()?.0)?.facing })
    }
}

pub(super) fn spawn(builder: &mut ThingBuilder, spot: &kinds::NapSpot) {
    builder.insert((NapSpot(spot.clone()), Seat::Bed, Usable::point(Verb::Snooze), ThingState::RESTING)).sleeps();
}

pub(super) fn nap(
    mut commands: Commands,
    (in_reach, activity): (Res<InReach>, Single<&Activity, With<Player>>),
    (spots, napping): (OrderedQuery<(&Id, &NapSpot)>, Option<ResMut<Napping>>),
    (mut challenges, mut valley): (ResMut<Challenges>, Valley),
) {
    let Some(mut napping) = napping else {
        let used = in_reach.used.filter(|used| spots.contains(used.thing));
        return used.into_iter().for_each(|used| commands.insert_resource(Napping(used.thing, 0.0)));
    };
    napping.1 += DT;
    if **activity != Activity::Sitting(Seat::Bed) {
        commands.remove_resource::<Napping>();
    } else if let Ok((id, NapSpot(spot))) = spots.get(napping.0)
        && napping.1 > FORTY_WINKS
        && !challenges.naps.contains(id.as_str())
    {
        challenges.naps.insert(id.to_string());
        valley.events.push(ChallengeEvent::Napped { target: id.clone() });
        valley.note(EntryKind::Napped, [&spot.name, &spot.remark]);
    }
}
