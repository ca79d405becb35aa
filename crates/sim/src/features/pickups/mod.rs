//! Food, herbs, keepsakes and coils.

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use level::{
    kinds,
    props::{Item, ItemSort},
};

use crate::{
    engine::{Countdown, Events, Id, OrderedQuery, Phase, Registry, Setup, ThingBuilder, ThingState},
    features::{
        machines::SwitchesOnWhen,
        valley::{EntryKind, Life, Valley, on_the_hour},
    },
    mechanics::{Effects, Health, InReach, Sky, ThingEvent, Usable, Verb, nourish},
    player::{Progress, ProgressEvent},
};

pub(super) fn register(game: &mut Registry) {
    game.kind(spawn)
        .fixed_kind::<kinds::Patch>()
        .setup(Setup::Arrive, regrow_by_calendar.run_if(resource_exists::<Sky>))
        .systems(Phase::MachinesAnswer, (take, regrow))
        .every_second(regrow_by_calendar.run_if(on_the_hour));
}

fn spawn(builder: &mut ThingBuilder, pickup: &kinds::Pickup) {
    let pickup =
        Pickup { name: pickup.item.clone(), item: builder.level.item(&pickup.item), regrowth: Countdown::default() };
    let sort = pickup.item.sort;
    // A coil is back whenever its work is begun anew, since the machines that it stops may guard a keepsake.
    let is_gone = sort != ItemSort::Coil && builder.resource::<Progress>().has(&pickup.name);
    if sort == ItemSort::Coil {
        builder.lasting(ThingState::TAKEN);
    }
    if sort.stacks() {
        builder.sleeps_alone();
    }
    let usable = Usable::point(if sort == ItemSort::Food { Verb::Eat } else { Verb::Take });
    builder.insert((
        pickup,
        usable,
        SwitchesOnWhen(ThingState::TAKEN),
        if is_gone { ThingState::TAKEN } else { ThingState::WHOLE },
    ));
}

#[derive(Component)]
pub(crate) struct Pickup {
    name: String,
    pub item: &'static Item,
    regrowth: Countdown,
}

fn take(
    in_reach: Res<InReach>,
    mut pickups: OrderedQuery<(&Id, &mut Pickup, &mut ThingState)>,
    mut takers: OrderedQuery<(&Id, &mut Health, &mut Effects)>,
    mut valley: Valley,
) {
    let Some(used) = in_reach.used else { return };
    let Ok((id, mut pickup, mut state)) = pickups.get_mut(used.thing) else { return };
    let Ok((taker, mut health, mut effects)) = takers.get_mut(used.user) else { return };
    let item = pickup.item;
    if item.sort.stacks() && !valley.pick(id, &pickup.name) {
        return;
    }
    // Under a calendar, herbs come back by that.
    let regrows = item.regrows.filter(|_| !item.sort.stacks() || valley.level.calendar.is_none());
    (*state, pickup.regrowth) = (ThingState::TAKEN, Countdown(regrows.unwrap_or(0.0)));
    valley.events.push(ProgressEvent::Took { source: taker.clone(), target: id.clone(), item: pickup.name.clone() });
    match item.sort {
        ItemSort::Food => {
            nourish(item, &mut health, &mut effects);
            valley.life.feed(item);
        }
        ItemSort::Keepsake | ItemSort::Gift | ItemSort::Coil if valley.progress.grant(&pickup.name) => {
            valley.write(EntryKind::Took, [&item.title]);
        }
        _ => {}
    }
    if item.sort == ItemSort::Coil {
        valley.progress.won = true;
        valley.events.push(ProgressEvent::Won);
    }
}

fn regrow(mut pickups: OrderedQuery<(&Id, &mut Pickup, &mut ThingState)>, mut events: ResMut<Events>) {
    for (id, mut pickup, mut state) in &mut pickups {
        if pickup.regrowth.tick() {
            *state = ThingState::WHOLE;
            events.push(ThingEvent::Regrew { target: id.clone() });
        }
    }
}

/// What goes in the bag is there when it is in season, and has grown back.
fn regrow_by_calendar(
    sky: Res<Sky>,
    mut life: ResMut<Life>,
    mut pickups: OrderedQuery<(&Id, &Pickup, &mut ThingState), Allow<Disabled>>,
) {
    let regrowing = &mut life.regrowing;
    regrowing.retain(|_, back| *back > sky.now);
    for (id, pickup, mut state) in pickups.iter_mut().filter(|(_, pickup, _)| pickup.item.sort.stacks()) {
        let is_there = sky.now.season().is_among(&pickup.item.seasons) && !regrowing.contains_key(id.as_str());
        *state = if is_there { ThingState::WHOLE } else { ThingState::TAKEN };
    }
}
