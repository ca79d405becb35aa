//! What the player can do with one resident: greet it, rename it, give it a hat and take it along.

use bevy_ecs::prelude::*;
use level::wardrobe::WARDROBE;

use super::{RESIDENTS, Routine};
use crate::{
    engine::{Id, OrderedQuery, ThingState},
    features::{
        town::{TownEvent, census::Census, refusal::Refusal, state::Town, tuning::TOWN},
        valley::{VALLEY_TEXT, Valley},
    },
    mechanics::InReach,
    player::{Controller, Order, Player, Progress, tidy_name},
};

pub(crate) fn greet(
    (in_reach, town, census): (Res<InReach>, Res<Town>, Res<Census>),
    residents: OrderedQuery<(&Id, &Routine, &ThingState)>,
    mut valley: Valley,
) {
    let Some((id, &Routine { number, .. }, state)) = in_reach.used.and_then(|it| residents.get(it.thing).ok()) else {
        return;
    };
    let resident = &town.residents[&number];
    let lines = match (*state, census.posts.get(&number)) {
        (ThingState::DOZE, _) => &RESIDENTS.sleepy_lines,
        (ThingState::WORK, Some((job, _))) => &RESIDENTS.working_lines[job],
        _ if resident.is_a_kitten(valley.life.now) => &RESIDENTS.kitten_lines,
        _ if resident.bed.is_none() => &RESIDENTS.bedless_lines,
        _ => &RESIDENTS.quirks[&resident.quirk].lines,
    };
    let (line, favourite) =
        (valley.streams.of("town").pick(lines), VALLEY_TEXT.mid_sentence(&resident.favourite.title));
    let line = level::fill(
        line.map_or("", String::as_str),
        &[("favourite", &favourite), ("you", &valley.progress.cat_name())],
    );
    valley.events.push(TownEvent::Greeted { target: id.clone(), number, line });
}

pub(crate) fn obey(input: Single<&Controller, With<Player>>, mut town: ResMut<Town>, mut valley: Valley) {
    if let Some(order) = input.order() {
        let outcome = carry_out(order, &mut town, &valley.progress);
        valley.events.report(outcome);
    }
}

fn carry_out(order: &Order, town: &mut Town, progress: &Progress) -> Result<(), Refusal> {
    let (Order::Rename { number, .. } | Order::Dress { number, .. } | Order::Invite(number) | Order::Dismiss(number)) =
        order
    else {
        return Ok(());
    };
    let companions = town.residents.values().filter(|resident| resident.follows).count();
    let resident = town.residents.get_mut(number).ok_or(Refusal::Nothing)?;
    match order {
        Order::Rename { name, .. } => {
            resident.name = Some(tidy_name(name)).filter(|name| !name.is_empty()).ok_or(Refusal::Nothing)?
        }
        Order::Dress { hat, .. } => {
            let is_earned = |hat: &String| WARDROBE.hats().any(|it| it.id == *hat && progress.has_earned(it));
            Refusal::Locked.unless(hat.iter().all(is_earned))?;
            resident.hat.clone_from(hat);
        }
        Order::Invite(_) => {
            Refusal::TooMuchCompany.unless(resident.follows || companions < TOWN.residents.most_companions)?;
            resident.follows = true;
        }
        _ => resident.follows = false,
    }
    Ok(())
}
