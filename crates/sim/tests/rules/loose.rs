//! Things that are knocked over, carried, floated and broken.

use glam::{Vec3, Vec3Swizzles};
use level::{Kind, Level, props};
use whiskerwatt_sim::{LooseStatus, Sim, Start, ThingState};

use crate::{bot::meadow, play::*};

fn loose(prop: &str, at: [f32; 3]) -> String {
    format!("{{ kind = 'loose', id = '{prop}', prop = '{prop}', at = {at:?} }}")
}

fn outdoors(calendar: &str, things: &[&str]) -> Play {
    Play::of(Sim::new(meadow(calendar, &[&[CAT], things].concat()), Start::default()))
}

#[test]
fn a_pot_that_is_swatted_off_a_wall_breaks_and_a_tin_does_not() {
    for (prop, breaks) in [("clay_pot", true), ("tin_can", false)] {
        let mut play =
            Play::new(&[FLOOR, &ledge(1.2), "{ kind = 'player', at = [0, 1.2, 8.2] }", &loose(prop, [0.0, 1.2, 8.8])]);
        let thing = play.steps("{ seconds = 0.5 }, { seconds = 2.5, press = ['swat'] }").thing(prop);
        assert!(thing.at.y < 0.4 && (thing.state == ThingState::BROKEN) == breaks, "{prop}");
    }
}

#[test]
fn a_toy_duck_floats_and_a_horseshoe_sinks() {
    let pond = "{ kind = 'water', at = [0, 1, 8], size = [6, 2, 6] }";
    let mut play = Play::on_floor(&[pond, &loose("toy_duck", [1.0, 2.5, 8.0]), &loose("horseshoe", [-1.0, 2.5, 8.0])]);
    play.steps("{ seconds = 6 }");
    assert!((play.thing("toy_duck").at.y - 2.0).abs() < 0.25 && play.thing("horseshoe").at.y < 0.2);
}

#[test]
fn the_cat_carries_what_is_small_and_a_swat_tosses_it_further_than_it_is_put_down() {
    let lets_go = |prop, button| {
        let mut play = Play::on_floor(&[&loose(prop, [0.0, 0.0, 0.6])]);
        play.steps(
            "{ seconds = 0.5 }, { seconds = 0.2, press = ['interact'] }, { go_to = [5, 0, 0] }, { seconds = 0.3 }",
        );
        let was_carried = play.cat().carrying().is_some();
        play.steps(&format!("{{ seconds = 2, press = ['{button}'] }}"));
        assert_eq!(play.cat().carrying(), None);
        was_carried.then(|| play.thing(prop).at.distance(play.cat().at))
    };
    assert!(lets_go("book", "interact").unwrap() < 0.7 && lets_go("book", "swat").unwrap() > 2.2);
    assert_eq!(lets_go("sack", "interact"), None);
}

#[test]
fn what_was_broken_is_back_at_dawn_and_not_before() {
    for (hour, is_back) in [("hour = 4.9", true), ("hour = 12", false)] {
        let mut play = outdoors(hour, &[&loose("blue_jug", [0.0, 0.0, 3.0])]);
        assert_eq!(
            play.steps("{ seconds = 0.5, aim = 'blue_jug', press = ['laser'] }").thing("blue_jug").state,
            ThingState::BROKEN
        );
        assert_eq!(play.steps("{ seconds = 12 }").thing("blue_jug").state == ThingState::RESTING, is_back);
    }
}

#[test]
fn nothing_that_is_dropped_goes_through_the_ground() {
    let all = props::all().values().filter(|prop| prop.mass.is_some());
    for height in [0.0, 1.0, 5.0] {
        let drop = |(prop, index): (&props::Prop, u8)| {
            loose(&prop.name, [f32::from(index % 8) * 2.1, height, f32::from(index / 8) * 2.1 + 2.0])
        };
        let things: Vec<_> = all.clone().zip(0..).map(drop).collect();
        let mut play = outdoors("", &things.iter().map(String::as_str).collect::<Vec<_>>());
        play.steps("{ seconds = 3 }");
        for prop in all.clone() {
            assert!(play.track(&prop.name).iter().all(|at| at.y > -0.7), "{} from {height} m", prop.name);
            assert!(play.thing(&prop.name).at.y < 0.7, "{} has fallen", prop.name);
        }
    }
}

#[test]
fn a_thing_sleeps_far_from_the_cat_and_wakes_as_it_comes() {
    let mut play = outdoors("", &[&loose("apple", [0.0, 0.0, 55.0])]);
    assert!(play.steps("{ seconds = 1 }").sim.snapshot().get("apple").is_none());
    assert!(play.sim.whole_snapshot().get("apple").is_some(), "a trace still has it");
    assert!(play.steps("{ go_to = [0, 0, 25], hold = ['run'] }").sim.snapshot().get("apple").is_some());
}

/// Each is looked at from a start that wakes it, with the cat high overhead and out of the way.
#[test]
fn the_valley_has_500_loose_things_and_each_stays_where_it_was_put() {
    let valley = Level::built_in("valley").unwrap();
    let is_loose = |kind: &Kind| matches!(kind, Kind::Loose(loose) if loose.power.is_always_on());
    let mut unseen: Vec<_> =
        valley.things.iter().filter(|thing| is_loose(&thing.kind) && thing.group.is_none()).collect();
    assert!(unseen.len() >= 500, "{}", unseen.len());
    let mut strays = Vec::new();
    while let Some(first) = unseen.first() {
        let mut play = starting_at(&valley, first.at + Vec3::Y * 30.0);
        let now = play.steps("{ seconds = 1.5 }").sim.snapshot();
        let before = unseen.len();
        unseen.retain(|placed| {
            let Some(thing) = now.get(&placed.id) else { return true };
            if thing.at.xz().distance(placed.at.xz()) > 0.5 || thing.at.y < placed.at.y - 0.25 || thing.state.is_gone()
            {
                strays.push(format!("{} at {:.1}", thing.part::<LooseStatus>().unwrap().prop, placed.at));
            }
            false
        });
        assert!(unseen.len() < before);
    }
    assert!(strays.is_empty(), "{strays:#?}");
}
