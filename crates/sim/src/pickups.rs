//! Food, herbs, keepsakes and coils.

use bevy_ecs::prelude::*;
use level::props::{self, Item, ItemSort};

use crate::{
    Event, Id, Progress, State, Verb, effects::Effects, event::Events, health::Health, interaction::InReach,
    things::Countdown,
};

#[derive(Component)]
pub(crate) struct Pickup {
    name: String,
    regrowth: Countdown,
}

impl Pickup {
    pub fn of(item: &str) -> Self {
        Self { name: item.to_owned(), regrowth: Countdown::default() }
    }

    fn item(&self) -> &'static Item {
        &props::items()[&self.name]
    }

    /// A coil is back whenever its work is begun anew, since the machines that it stops may guard a keepsake.
    pub fn is_coil(&self) -> bool {
        self.item().sort == ItemSort::Coil
    }

    pub fn verb(&self) -> Verb {
        if self.item().sort == ItemSort::Food { Verb::Eat } else { Verb::Take }
    }
}

pub(crate) fn take(
    in_reach: Res<InReach>,
    mut pickups: Query<(&Id, &mut Pickup, &mut State)>,
    mut takers: Query<(&mut Health, &mut Effects)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    let Some(used) = in_reach.used else { return };
    let Ok((id, mut pickup, mut state)) = pickups.get_mut(used.thing) else { return };
    let item = pickup.item();
    (*state, pickup.regrowth) = (State::Taken, Countdown(item.regrows.unwrap_or(0.0)));
    events.push(Event::Took { target: id.clone(), item: pickup.name.clone() });
    if let Ok((mut health, mut effects)) = takers.get_mut(used.user) {
        health.heal(item.heals);
        item.cures.iter().for_each(|effect| effects.end(*effect));
        item.gives.into_iter().for_each(|effect| effects.apply(effect));
    }
    if item.sort != ItemSort::Food {
        progress.items.insert(pickup.name.clone());
    }
    if item.sort == ItemSort::Coil {
        progress.won = true;
        events.push(Event::Won);
    }
}

pub(crate) fn regrow(mut pickups: Query<(&Id, &mut Pickup, &mut State)>, mut events: ResMut<Events>) {
    for (id, mut pickup, mut state) in &mut pickups {
        if pickup.regrowth.tick() {
            *state = State::Whole;
            events.push(Event::Regrew { target: id.clone() });
        }
    }
}
