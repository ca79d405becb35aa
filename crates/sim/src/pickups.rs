//! Food, herbs, keepsakes and coils.

use bevy_ecs::prelude::*;
use level::props::{self, Item, ItemSort};

use crate::{
    Event, Id, State, Verb,
    effects::Effects,
    event::Events,
    health::Health,
    interaction::InReach,
    life::{Affairs, Happening},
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

    pub fn item(&self) -> &'static Item {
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
    mut affairs: Affairs,
) {
    let Some(used) = in_reach.used else { return };
    let Ok((id, mut pickup, mut state)) = pickups.get_mut(used.thing) else { return };
    let item = pickup.item();
    if item.sort.stacks() && !affairs.pick(id, &pickup.name) {
        return;
    }
    // Under a calendar, herbs come back by that.
    let regrows = item.regrows.filter(|_| !item.sort.stacks() || affairs.stage.0.calendar.is_none());
    (*state, pickup.regrowth) = (State::Taken, Countdown(regrows.unwrap_or(0.0)));
    affairs.events.push(Event::Took { target: id.clone(), item: pickup.name.clone() });
    match (item.sort, takers.get_mut(used.user)) {
        (ItemSort::Food, Ok((mut health, mut effects))) => {
            nourish(item, &mut health, &mut effects);
            affairs.life().feed(item);
        }
        (ItemSort::Keepsake | ItemSort::Gift | ItemSort::Coil, _)
            if affairs.progress.items.insert(pickup.name.clone()) =>
        {
            affairs.write(Happening::Took, [&item.title]);
        }
        _ => {}
    }
    if item.sort == ItemSort::Coil {
        affairs.progress.won = true;
        affairs.events.push(Event::Won);
    }
}

/// What eating does to a body.
pub(crate) fn nourish(item: &Item, health: &mut Health, effects: &mut Effects) {
    health.heal(item.heals);
    item.cures.iter().for_each(|effect| effects.end(*effect));
    item.gives.into_iter().for_each(|effect| effects.apply(effect));
}

pub(crate) fn regrow(mut pickups: Query<(&Id, &mut Pickup, &mut State)>, mut events: ResMut<Events>) {
    for (id, mut pickup, mut state) in &mut pickups {
        if pickup.regrowth.tick() {
            *state = State::Whole;
            events.push(Event::Regrew { target: id.clone() });
        }
    }
}
