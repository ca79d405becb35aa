//! Prey, and the cat that stalks it.

use glam::{Vec2, Vec3Swizzles};
use level::kinds::Effect;
use whiskerwatt_sim::{
    Button, Choice, Deed, PlayerEvent, ThingState,
    hunting::{HuntEvent, PreyStatus},
};

use crate::{
    bot::{Bot, meadow},
    play::*,
};

const POND: &str = "{ kind = 'water', at = [0, 0, 12], size = [12, 1.2, 12] }";

/// It faces the cat.
fn prey(species: &str, z: f32) -> String {
    format!("{{ kind = 'prey', id = 'prey', species = '{species}', at = [0, 0, {z}], facing = 180 }}")
}

fn hunter(things: &[&str], seed: u64) -> Bot {
    Bot::in_level(level(&[&[FLOOR, CAT], things].concat()), seed)
}

fn most_alert(things: &[&str], steps: &str) -> f32 {
    let mut play = Play::on_floor(things);
    play.steps(steps)
        .history
        .iter()
        .filter_map(|moment| moment.get("prey")?.part::<PreyStatus>().map(|it| it.alertness))
        .fold(0.0, f32::max)
}

#[test]
fn a_patient_stalker_catches_what_a_runner_cannot() {
    for species in ["vole", "rabbit", "squirrel", "finch", "frog", "moth", "quail"] {
        let stalked = (0..6)
            .filter(|seed| hunter(&[&prey(species, 12.0)], *seed).stalk("prey").as_deref() == Some(species))
            .count();
        assert!(stalked >= 3, "{species}: {stalked} of 6");
    }
    for species in ["vole", "rabbit", "squirrel", "finch"] {
        let mut play = Play::on_floor(&[&prey(species, 12.0)]);
        play.steps("{ seconds = 2.3, move = [0, 1], hold = ['run'] }, { seconds = 0.3, press = ['swat'] }");
        assert_eq!(play.count(|event| matches!(event, HuntEvent::Bolted { .. })), 1, "{species}");
        assert_eq!(play.sim.life().bag.count(species), 0);
    }
}

#[test]
fn cover_and_a_wall_hide_the_cat_from_prey_that_watches() {
    let (rabbit, fidget) = (prey("rabbit", 4.5), "{ seconds = 0.5, move = [0.6, 0], hold = ['crouch'] }, { seconds = 0.5, move = [-0.6, 0], hold = ['crouch'] },".repeat(4));
    let bush = "{ kind = 'prop', prop = 'fern', at = [0, 0, 0], scale = 1.5 }";
    assert!(most_alert(&[&rabbit], &fidget) > 0.4);
    assert!(most_alert(&[&rabbit, bush], &fidget) < 0.1);
    assert!(most_alert(&[&rabbit, &block([0.0, 1.0, 1.0], [9.0, 2.0, 0.2])], &fidget) < 0.01);
}

#[test]
fn behind_a_wall_prey_hears_a_run_but_not_a_creep_nor_hushed_paws() {
    let (rabbit, wall) = (prey("rabbit", 5.0), block([0.0, 1.0, 1.0], [19.0, 2.0, 0.2]));
    let things = [rabbit.as_str(), &wall];
    let pace = |hold: &str| {
        format!(
            "{{ seconds = 0.7, move = [1, 0], hold = [{hold}] }}, {{ seconds = 0.7, move = [-1, 0], hold = [{hold}] }}"
        )
    };
    let thyme = "{ kind = 'zone', at = [0, 0, 0], size = [1, 1, 1], effect = 'hushed' }";
    assert_eq!(most_alert(&things, &pace("'run'")), 1.0);
    assert_eq!(most_alert(&things, &pace("'crouch'")), 0.0);
    assert_eq!(most_alert(&[things[0], things[1], thyme], &pace("'run'")), 0.0);
}

#[test]
fn a_wiggle_lengthens_the_pounce() {
    let catches = |wiggle: f32| {
        let mut play = Play::on_floor(&[&prey("vole", 3.3)]);
        play.steps(&format!(
            "{{ seconds = {wiggle}, hold = ['crouch'] }}, {{ seconds = 1, hold = ['crouch'], press = ['jump'] }}"
        ));
        assert!(play.states_of("player").contains(&ThingState::POUNCE));
        play.sim.life().in_mouth.clone()
    };
    assert_eq!([catches(1.1), catches(0.1)], [Some("vole".into()), None]);
    let mut alone = Play::on_floor(&[]);
    assert!(
        alone
            .steps("{ seconds = 1, hold = ['crouch'] }, { seconds = 1, hold = ['crouch'], press = ['jump'] }")
            .states_of("player")
            .contains(&ThingState::JUMP)
    );
}

#[test]
fn each_kind_has_a_way_of_escape_of_its_own() {
    let flight = |species: &str, more: &[&str]| {
        let mut play = Play::on_floor(&[&[prey(species, 4.0).as_str()], more].concat());
        play.steps("{ seconds = 5, press = ['meow'] }");
        let track = play.track("prey");
        let highest = track.iter().map(|at| at.y).fold(0.0, f32::max);
        (play.states_of("prey"), track[track.len() - 1], highest, track)
    };
    let (states, end, ..) = flight("vole", &[]);
    assert!(states.last() == Some(&ThingState::AWAY) && end.z < 4.2, "it was at its hole");
    let (.., track) = flight("rabbit", &[]);
    let turns = track.array_windows().filter(|[a, b, c]| (b.x - a.x) * (c.x - b.x) < 0.0).count();
    assert!(turns > 5);
    let (states, end, ..) = flight("squirrel", &["{ kind = 'prop', prop = 'oak', at = [5, 0, 4] }"]);
    assert!(states.contains(&ThingState::CLIMB) && end.y > 2.0 && end.xz().distance(Vec2::new(5.0, 4.0)) < 1.0);
    let (_, end, ..) = flight("finch", &[]);
    assert!(end.y > 8.0 && end.z > 15.0);
    let (states, end, highest, _) = flight("frog", &[POND]);
    assert!(states.last() == Some(&ThingState::AWAY) && end.z > 5.9 && (0.3..1.2).contains(&highest));
    let (states, _, highest, _) = flight("quail", &[]);
    assert!(states.contains(&ThingState::FLY) && states.last() != Some(&ThingState::AWAY) && highest < 1.0);
    let (_, end, ..) = flight("moth", &[]);
    assert!(end.y > 2.5 && end.z < 9.0);
    let (states, ..) = flight("lizard", &[]);
    assert!(states.iter().filter(|state| **state == ThingState::WARY).count() >= 3);
}

#[test]
fn prey_that_is_placed_in_the_air_starts_on_what_is_below() {
    const SHELF: &str = "{ kind = 'block', at = [0, 1, 12], size = [12, 2, 12] }";
    for (species, below, height) in
        [("vole", None, 0.0), ("moth", None, 0.4), ("vole", Some(SHELF), 2.0), ("trout", Some(POND), 0.46)]
    {
        let aloft = format!("{{ kind = 'prey', id = 'prey', species = '{species}', at = [0, 2, 12] }}");
        let mut play = Play::on_floor(&[&[aloft.as_str()], below.as_slice()].concat());
        let at = play.steps("{ seconds = 30 }").sim.snapshot().get("prey").unwrap().at;
        assert!((at.y - height).abs() < 0.05 && at.xz() != Vec2::new(0.0, 12.0), "the {species} is at {at}");
    }
}

#[test]
fn a_lizard_leaves_its_tail_in_the_first_paw() {
    let mut play = Play::on_floor(&[&prey("lizard", 1.5)]);
    let is_tailless = |play: &Play| play.sim.snapshot().things_with::<PreyStatus>().any(|(_, prey)| prey.is_tailless);
    assert!(!is_tailless(&play));
    play.steps("{ seconds = 1, hold = ['crouch'] }, { seconds = 0.6, hold = ['crouch'], press = ['jump'] }");
    assert_eq!(
        [
            play.count(|it| matches!(it, HuntEvent::Shed { .. })),
            play.count(|it| matches!(it, HuntEvent::Caught { .. }))
        ],
        [1, 0]
    );
    assert!(is_tailless(&play));
}

#[test]
fn zapped_prey_is_too_charred_to_eat() {
    let mut play = Play::on_floor(&[&prey("rabbit", 1.0)]);
    play.steps("{ ticks = 2, aim = 'prey', press = ['laser'] }, { seconds = 0.3, move = [0, 1] }, { seconds = 1, press = ['swat'] }");
    assert!(play.thing("prey").state == ThingState::CHARRED && play.sim.life().bag.count("rabbit") == 0);
}

#[test]
fn a_shockwave_in_the_water_stuns_a_fish_which_can_then_be_taken() {
    let bed = "{ kind = 'water', at = [0, 0.5, 0], size = [30, 1, 30] }";
    let taken = |press: &str| {
        let mut play = Play::on_floor(&[bed, "{ kind = 'prey', id = 'prey', species = 'trout', at = [0, 0.85, 5] }"]);
        play.steps(&format!("{{ seconds = 0.5 }}, {{ ticks = 2, press = [{press}] }}, {{ seconds = 3.2, go_to = 'prey' }}, {{ ticks = 5, press = ['interact'] }}"));
        play.sim.life().bag.count("trout")
    };
    assert_eq!([taken("'laser'"), taken("")], [1, 0]);
}

#[test]
fn a_catch_is_carried_and_fills_the_belly_and_an_empty_belly_only_slows() {
    let den = "{ kind = 'den', id = 'den', name = 'Den', at = [0, 0, 0] }";
    let mut bot = Bot::in_level(meadow("weather = 'clear'", &[CAT, den, &prey("rabbit", 12.0)]), 1);
    (0..4).for_each(|_| bot.rest("den", Deed::Sleep));
    bot.wait(1.0);
    (0..60).for_each(|_| bot.hold(Vec2::NEG_X, &[Button::Run]));
    let cat = bot.now.player().clone();
    assert!(
        bot.life().hunger == 100.0 && cat.health == Some(100.0) && (3.5..4.0).contains(&cat.velocity.unwrap().length())
    );
    assert_eq!(bot.stalk("prey"), bot.life().in_mouth.clone());
    bot.press(Button::Interact);
    assert!(bot.life().hunger < 50.0 && bot.life().in_mouth.is_none() && bot.life().bag.count("rabbit") == 0);
}

#[test]
fn herbs_are_picked_in_season_grow_back_and_practice_doubles_them() {
    let things = [
        CAT,
        "{ kind = 'den', id = 'den', name = 'Den', at = [0, 0, -5] }",
        "{ kind = 'patch', id = 'herb', item = 'valerian', at = [0, 0, 6], count = 12, radius = 4 }",
    ];
    let mut bot = Bot::in_level(crate::bot::saved_meadow("", &things), 0);
    // Two herbs short of the second level.
    bot.edit(|sections| sections["life"]["skills"]["foraging"] = 52.into());
    for number in 1..=3 {
        bot.go(|bot| bot.locate(&format!("herb.{number}")), 0.2);
        bot.press(Button::Interact);
        assert_eq!(bot.life().bag.count("valerian"), if number <= 2 { 1 } else { 2 });
        bot.choose(Choice::Do(Deed::Eat("valerian".into())));
    }
    assert!(
        bot.life().skills.has(whiskerwatt_sim::valley::Perk::DoublePick)
            && bot.now.player().seconds_of(Effect::Zoomies).is_some()
    );
    let state = |bot: &Bot| bot.now.get("herb.1").unwrap().state;
    bot.rest("den", Deed::Sleep);
    assert_eq!(state(&bot), ThingState::TAKEN);
    bot.rest("den", Deed::Sleep);
    assert_eq!(
        [state(&bot), state(&Bot::in_level(meadow("day = 23", &things), 0))],
        [ThingState::WHOLE, ThingState::TAKEN]
    );
}

#[test]
fn rain_turns_the_laser_into_a_shockwave_except_under_a_tree() {
    let shocks = |weather: &str, tree: f32| {
        let oak = format!("{{ kind = 'prop', prop = 'oak', at = [{tree}, 0, 0] }}");
        let mut bot = Bot::in_level(meadow(&format!("weather = '{weather}'"), &[CAT, &oak]), 0);
        bot.press(Button::Laser);
        bot.events.iter().any(|event| matches!(event.get(), Some(PlayerEvent::Shockwave { .. })))
    };
    assert_eq!([shocks("rain", 9.0), shocks("rain", 1.5), shocks("snow", 9.0)], [true, false, false]);
}
