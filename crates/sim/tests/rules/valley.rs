//! The built-in valley, and life there over days and years.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec3Swizzles};
use level::{Kind, Level, Source, Weather, calendar::TICKS_A_DAY, named_cats, props, terrain::grid};
use whiskerwatt_sim::{
    Choice, Deed, PlayerInput, Save, Sim, ThingState,
    hunting::PreyStatus,
    valley::{EntryKind, ValleyEvent},
};

use crate::bot::Bot;

#[test]
fn it_is_five_hundred_metres_across_and_nowhere_is_sixty_from_something_to_find() {
    let bot = Bot::in_valley(0);
    let (level, start) = (bot.sim.level(), bot.at());
    let finds: Vec<_> =
        level.things.iter().filter(|it| matches!(it.kind, Kind::Find(_))).map(|it| it.at.xz()).collect();
    let terrain = level.terrain.as_ref().unwrap();
    let can_reach = |at: glam::Vec2, within: f32| {
        bot.sim.way(start, terrain.ground(at)).last().is_some_and(|end| end.distance(at) < within)
    };
    let points = grid(IVec2::ZERO, terrain.cells / 16).map(|point| terrain.origin + point.as_vec2() * 16.0);
    let walkable: Vec<_> = points.filter(|at| terrain.is_within_rim(*at) && can_reach(*at, 3.0)).collect();
    let span = walkable.iter().fold(start.xz(), |a, b| a.max(*b)) - walkable.iter().fold(start.xz(), |a, b| a.min(*b));
    assert!(finds.len() >= 40 && span.min_element() + 16.0 >= 500.0, "{span}");
    walkable.iter().for_each(|at| assert!(finds.iter().any(|find| find.distance(*at) < 60.0), "{at}"));
    assert_eq!(walkable.iter().filter_map(|at| level.land.region_at(*at)).collect::<BTreeSet<_>>().len(), 6);
    let places = level
        .things
        .iter()
        .filter(|it| it.kind.title().is_some() || matches!(it.kind, Kind::Camp(_) | Kind::Checkpoint(_)));
    // These are for a climber or a swimmer.
    let others = ["needle_top", "anvil_top", "nap_needle", "nap_dome", "nap_islet", "regatta"];
    let on_foot = places.filter(|it| !others.contains(&it.id.as_str()));
    let cut_off: Vec<_> = on_foot.filter(|it| !can_reach(it.at.xz(), 2.5)).map(|it| &it.id).collect();
    assert!(cut_off.is_empty(), "{cut_off:?}");
}

/// Follows every named cat, and fails one that has been on its way for too long.
#[derive(Default)]
struct Watch {
    last_settled: BTreeMap<&'static str, u64>,
}

impl Watch {
    fn look(&mut self, sim: &Sim, patience_hours: u64) {
        let (snapshot, now) = (sim.snapshot(), sim.life().now.0);
        for id in named_cats::all().keys() {
            let (cat, since) = (snapshot.get(id).unwrap(), self.last_settled.entry(id).or_insert(now));
            *since = if cat.state == ThingState::WALK { *since } else { now };
            assert!(
                now - *since < patience_hours * TICKS_A_DAY / 24,
                "{id} is stuck at {} on day {}",
                cat.at,
                now / TICKS_A_DAY
            );
        }
    }
}

#[test]
fn a_whole_day_passes_at_the_full_rate_beside_a_camp() {
    let mut bot = Bot::in_valley(1);
    bot.go(|bot| bot.locate("reed_camp"), 9.0);
    let (mut watch, mut states, mut events) = (Watch::default(), BTreeSet::new(), Vec::new());
    for tick in 0..TICKS_A_DAY {
        events.extend(bot.sim.step(&PlayerInput::default()).into_iter().map(|timed| timed.event));
        if tick % 300 == 0 {
            watch.look(&bot.sim, 10);
            states.insert(bot.sim.snapshot().get("sedge").unwrap().state);
        }
    }
    let news = |what| {
        events
            .iter()
            .filter(|event| matches!(event.get(), Some(ValleyEvent::News { entry }) if entry.what == what))
            .count()
    };
    assert_eq!([news(EntryKind::Skirmish), news(EntryKind::Taken)], [2, 1], "the second is still to be settled");
    assert!(
        [ThingState::WALK, ThingState::SIT, ThingState::DOZE].iter().all(|state| states.contains(state)),
        "{states:?}"
    );
    assert!(bot.sim.snapshot().things.iter().any(|thing| thing.has::<PreyStatus>()));
}

#[test]
fn a_year_passes_at_the_coarse_rate_and_leaves_the_valley_alive() {
    let mut bot = Bot::in_valley(2);
    let level = bot.sim.level().clone();
    let (mut watch, mut weathers, mut maps, mut smallest) =
        (Watch::default(), BTreeSet::new(), BTreeSet::new(), usize::MAX);
    while bot.life().now.year() == 0 {
        bot.rest("home", Deed::Nap);
        watch.look(&bot.sim, 22);
        let (sky, life) = (bot.now.sky().unwrap(), bot.life());
        weathers.insert((sky.weather, sky.now.season()));
        let holdings = named_cats::RIVALS.map(|colony| life.colonies.held_by(colony, &level).collect::<Vec<_>>());
        smallest = holdings.iter().map(Vec::len).fold(smallest, usize::min);
        maps.insert(holdings);
        for (species, territory) in
            props::items().keys().flat_map(|it| level.land.territories.iter().map(move |land| (it, land)))
        {
            assert!(life.prey_stock.left(&territory.about.region, species) > 0.3);
        }
    }
    let bytes = bot.sim.save().unwrap().to_json().len();
    println!("{} maps, no colony under {smallest} territories, a save of {bytes} bytes", maps.len());
    assert!(smallest >= 3 && maps.len() > 35 && bytes < 16_000);
    assert!(
        weathers.iter().all(|(weather, season)| *weather != Weather::Snow || *season == level::Season::Winter)
            && weathers.len() > 12
    );
    assert!(!bot.hunt().is_empty());
}

#[test]
fn travel_is_only_to_dens_that_have_been_found_and_takes_time() {
    let mut bot = Bot::in_valley(0);
    bot.travel("fern_den");
    assert!(bot.at().length() < 1.0 && !bot.life().explored_map.shows(bot.locate("fern_den").xz()));
    bot.go_to("fern_den");
    bot.go_to("home");
    let before = bot.life().now;
    bot.travel("fern_den");
    assert!(bot.at().distance(bot.locate("fern_den")) < 1.0 && bot.life().now > before.after_hours(0.4));
    assert!(bot.life().explored_map.shows(bot.at().xz()));
}

#[test]
fn a_work_is_entered_from_the_valley_and_left_at_the_same_door_with_no_time_lost() {
    let leave_pumphouse = |bot: &mut Bot| {
        let door = bot.locate("front_door");
        while bot.now.sky().is_none() {
            bot.hold(bot.towards(door), &[]);
        }
    };
    let mut bot = Bot::in_valley(0);
    bot.go_to("pump_yard");
    let door = bot
        .sim
        .level()
        .things
        .iter()
        .find(|it| matches!(&it.kind, Kind::Exit(exit) if exit.to == "pumphouse"))
        .unwrap()
        .at;
    (0..400).for_each(|_| {
        if bot.now.sky().is_some() {
            bot.hold(bot.towards(door), &[])
        }
    });
    let left_at = bot.life().now;
    bot.save_and_load();
    leave_pumphouse(&mut bot);
    assert!(bot.at().distance(bot.locate("pump_yard")) < 1.0 && bot.life().now == left_at);
    bot.choose(Choice::Chapter("pumphouse".into()));
    leave_pumphouse(&mut bot);
    assert!(bot.at().distance(bot.locate("mill_yard")) < 1.0, "a cat that came by Chapters went in by no door");
}

#[test]
fn the_pumphouse_s_coil_drains_the_meadow() {
    let flood = |save: &Save| Sim::load(save).unwrap().snapshot().get("flood").unwrap().state;
    let mut save = Sim::new(Level::built_in("valley").unwrap(), Default::default()).save().unwrap();
    assert_eq!(flood(&save), ThingState::FULL);
    save.progress_mut().items.insert("pump_coil".into());
    assert_eq!(flood(&save), ThingState::EMPTY);
}

#[test]
fn a_life_that_names_what_the_game_lacks_is_refused_by_that_name() {
    let good = include_str!("../saves/format-3.json");
    assert!(Save::from_source(&Source::new("save", good)).is_ok());
    for (from, to, culprit) in [
        ("\"maypole\"", "\"maypol\"", "maypol"),
        ("\"colony\": \"crag\"", "\"colony\": \"crog\"", "crog"),
        ("\"hunger\": ", "\"hunger\": -", "hunger"),
    ] {
        let fault = format!("{:?}", Save::from_source(&Source::new("save", good.replace(from, to))).unwrap_err());
        assert!(fault.contains(culprit), "{fault}");
    }
}
