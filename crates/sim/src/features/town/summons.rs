//! What calls the residents from their day: a party, a stampede, a parade, and the story's end.

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::{TownEvent, land::Land, refusal::Refusal, residents::Routine, state::Town, store::food_in, tuning::TOWN};
use crate::{
    engine::{Countdown, OrderedQuery, Place, Walker},
    features::{
        fighting::Fighter,
        valley::{Enlisted, Life, Valley},
    },
    mechanics::Health,
    player::{Controller, Order, Player},
};

#[derive(Resource, Clone, Copy)]
pub(crate) struct Summons {
    pub occasion: Occasion,
    pub at: Vec3,
    /// How many come, the oldest residents first.
    pub cats: usize,
    left: Countdown,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    Party,
    /// They follow the player.
    Stampede,
    /// They follow too, with fireworks.
    Parade,
    /// They sit and wait.
    Vigil,
}

impl Summons {
    /// It lasts longer for each line of its scene.
    pub fn party_at(at: Vec3, lines: usize) -> Self {
        let left = Countdown(TOWN.summons.party_seconds * lines.max(3) as f32);
        Self { occasion: Occasion::Party, at, cats: usize::MAX, left }
    }

    pub fn party(&self) -> Option<Vec3> {
        matches!(self.occasion, Occasion::Party | Occasion::Parade).then_some(self.at)
    }
}

impl Town {
    /// The food that a feast takes.
    pub fn feast_cost(&self) -> u32 {
        self.residents.len().div_ceil(TOWN.summons.cats_for_a_dish) as u32
    }

    /// For a stampede, a feast or a parade.
    pub fn check_summons(&self, order: &Order, life: &Life) -> Result<(), Refusal> {
        let (tuning, has_reached) = (&TOWN.summons, |tier| Refusal::TooFewCats.unless(self.tier >= tier));
        match order {
            Order::Stampede => {
                has_reached(tuning.stampede_tier).and(Refusal::NoSkirmish.unless(life.colonies.skirmish.is_some()))
            }
            Order::Feast => has_reached(tuning.feast_tier)
                .and(Refusal::Feasted.unless(!self.has_feasted))
                .and(Refusal::TooLittleFood.unless(food_in(life) >= self.feast_cost())),
            _ => has_reached(tuning.parade_tier),
        }
    }
}

pub(super) fn obey(
    mut commands: Commands,
    player: Single<(&Controller, &Place), With<Player>>,
    land: Res<Land>,
    mut town: ResMut<Town>,
    mut valley: Valley,
) {
    let ((input, &Place { at, .. }), tuning) = (*player, &TOWN.summons);
    let march = |occasion| Summons { occasion, at, cats: tuning.marchers, left: Countdown(tuning.march_seconds) };
    let (order, summons, event) = match input.order() {
        Some(order @ Order::Stampede) => (order, march(Occasion::Stampede), TownEvent::StampedeBegan),
        Some(order @ Order::Feast) => (order, Summons::party_at(at, 0), TownEvent::FeastBegan),
        Some(order @ Order::Parade) => (order, march(Occasion::Parade), TownEvent::ParadeBegan),
        _ => return,
    };
    if let Err(reason) =
        Refusal::NotInTown.unless(land.takes_orders_from(at)).and(town.check_summons(order, &valley.life))
    {
        return valley.events.report(Err(reason));
    }
    if *order == Order::Feast {
        valley.take_food(town.feast_cost());
        town.has_feasted = true;
    }
    commands.insert_resource(summons);
    valley.events.push(event);
}

pub(super) fn carry_on(
    mut commands: Commands,
    player: Single<&Place, With<Player>>,
    summons: Option<ResMut<Summons>>,
    residents: OrderedQuery<&Place, With<Routine>>,
    mut fighters: OrderedQuery<(Entity, &Place, &mut Fighter, &mut Health, &mut Walker), With<Enlisted>>,
    mut valley: Valley,
) {
    /// Metres a second at which a fighter is bowled away.
    const BOWLED: f32 = 9.0;
    let (tuning, level) = (&TOWN.summons, valley.level.0.clone());
    let is_ending = valley.progress.has(&tuning.vigil.from) && !valley.progress.has(&tuning.vigil.until);
    let vigil = is_ending.then(|| level.thing(&tuning.vigil.at)).flatten().map(|place| place.at);
    let vigil = vigil.filter(|at| at.distance(player.at) < tuning.vigil.within);
    let Some(mut summons) = summons else {
        let sit = |at| Summons { occasion: Occasion::Vigil, at, cats: tuning.vigil.cats, left: Countdown::default() };
        return vigil.into_iter().for_each(|at| commands.insert_resource(sit(at)));
    };
    let field = valley.life.colonies.skirmish.as_ref().and_then(|it| level.thing(&it.territory)).map(|it| it.at);
    let is_over = match (summons.occasion, field) {
        (Occasion::Vigil, _) if valley.progress.has(&tuning.vigil.until) => {
            *summons = Summons { cats: summons.cats, ..Summons::party_at(summons.at, 0) };
            false
        }
        (Occasion::Vigil, _) => vigil.is_none(),
        (Occasion::Party, _) => summons.left.tick(),
        (Occasion::Parade, _) => {
            summons.at = player.at;
            summons.left.tick()
        }
        (Occasion::Stampede, None) => true,
        (Occasion::Stampede, Some(field)) => {
            summons.at = player.at;
            if residents.iter().filter(|it| it.at.distance(field) < tuning.sweep_within).count() >= tuning.sweep_with {
                for (_, place, mut fighter, mut health, mut walker) in &mut fighters {
                    fighter.stand_down(&mut health);
                    walker.shove((place.at - player.at).normalize_or_zero() * BOWLED);
                }
                valley.sweep_skirmish_away(fighters.iter().map(|(fighter, ..)| fighter));
                valley.events.push(TownEvent::Swept { at: field });
                *summons = Summons { cats: summons.cats, ..Summons::party_at(field, 0) };
            }
            summons.left.tick()
        }
    };
    if is_over {
        commands.remove_resource::<Summons>();
    }
}
