//! Food, keepsakes and coils.

use bevy_ecs::prelude::*;
use level::props::{self, ItemSort};

use crate::{Event, Id, Progress, State, Verb, event::Events, health::Health, interaction::InReach};

#[derive(Component)]
pub(crate) struct Pickup {
    item: String,
}

impl Pickup {
    pub fn of(item: &str) -> Self {
        Self { item: item.to_owned() }
    }

    pub fn verb(item: &str) -> Verb {
        if props::items()[item].sort == ItemSort::Food { Verb::Eat } else { Verb::Take }
    }
}

pub(crate) fn take(
    in_reach: Res<InReach>,
    mut pickups: Query<(&Id, &Pickup, &mut State)>,
    mut takers: Query<&mut Health>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    let Some(used) = in_reach.used else { return };
    let Ok((id, pickup, mut state)) = pickups.get_mut(used.thing) else { return };
    let item = &props::items()[&pickup.item];
    *state = State::Taken;
    events.push(Event::Took { target: id.clone(), item: pickup.item.clone() });
    if let Ok(mut health) = takers.get_mut(used.user) {
        health.heal(item.heals);
    }
    if item.sort != ItemSort::Food {
        progress.items.insert(pickup.item.clone());
    }
    if item.sort == ItemSort::Coil {
        progress.won = true;
        events.push(Event::Won);
    }
}
