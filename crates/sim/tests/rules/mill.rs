//! The Old Mill can be solved, and cannot be skipped.

use glam::{Vec3, Vec3Swizzles};
use level::{Kind, Level};
use whiskerwatt_sim::{HealthEvent, ProgressEvent, Sim, Start, ThingState, script::Script};

use crate::{play::*, works::leap};

/// The shot that the solution takes on entering each room, and the door out of it.
const ROOMS: [(&str, &str); 7] = [
    ("sack-store", "store_door"),
    ("weighing-room", "weighing_door"),
    ("millstones", "millstone_door"),
    ("sack-hoist", "hoist_door"),
    ("gear-loft", "loft_door"),
    ("chapel", "chapel_door"),
    ("cap", "cage_door"),
];

fn solution() -> (Script, Level) {
    example("glade-to-coil")
}

/// Plays the solution up to a shot, or to its end.
fn solved_until(shot: &str) -> Play {
    let (mut script, level) = solution();
    script.steps.truncate(script.steps.iter().position(|step| step.shot.as_deref() == Some(shot)).unwrap() + 1);
    let mut play = Play::of(Sim::new(level, Start { seed: script.seed, new_game: script.new_game }));
    play.script(&script);
    play
}

#[test]
fn a_player_gets_from_the_lightning_to_the_coil_the_same_way_twice() {
    let play = solved_until("outside");
    assert!(play.sim.progress().won && !solved_until("cage").sim.progress().won);
    assert_eq!(play.count(|event| matches!(event, ProgressEvent::Won)), 1);
    assert_eq!(play.count(|event| matches!(event, HealthEvent::Died { target } if target.is_player())), 0);
    assert_eq!(play.sim.state_hash(), solved_until("outside").sim.state_hash());
}

#[test]
fn the_feather_takes_a_run_both_jumps_and_a_backflip() {
    for (shot, reached) in [("'laser'", true), ("", false)] {
        let mut play = solved_until("ferry");
        play.steps(
            "{ until = { id = 'ferry', state = 'at_end' } }, { go_to = [15, 0, 27.6] }, { go_to = [11.9, 0, 26.9] }",
        );
        let leap = "go_to = [7.4, 0, 35], aim = [30, 12, -5], hold = ['run'";
        play.steps(&format!(
            "{{ {leap}], until = {{ state = 'fall' }} }}, {{ {leap}, 'jump'], seconds = 0.55 }}, {{ {leap}], ticks = 1 }},
             {{ {leap}], seconds = 0.3, press = ['jump'] }}, {{ {leap}], seconds = 2, press = [{shot}] }}, {{ ticks = 2, press = ['interact'] }}"
        ));
        assert_eq!(play.sim.progress().has("feather"), reached, "{}", play.cat().at);
    }
}

#[test]
fn no_room_falls_to_waiting_or_to_running_both_jumps_and_a_backflip() {
    for (shot, door) in ROOMS {
        let mut play = solved_until(shot);
        let level = play.sim.level().clone();
        let thing = |id: &str| &level.things[level.index_of(id).unwrap()];
        let rooms: Vec<_> =
            level.things.iter().filter(|it| matches!(it.kind, Kind::Room(_))).map(|room| room.volume()).collect();
        let here = rooms.iter().position(|room| room.contains(play.cat().middle)).unwrap();
        let beyond = rooms.get(here + 1).copied().unwrap_or_else(|| thing("coil").volume().grown(1.2));

        // It leaps at the door, at what lies beyond, and at every button and ledge of the room, each from several sides.
        let is_lure = |it: &&level::Thing| {
            matches!(it.kind, Kind::Button(_) | Kind::Block(_)) && rooms[here].contains(it.at + Vec3::Y * 0.1)
        };
        let lures: Vec<_> = level.things.iter().filter(is_lure).map(|it| it.at).collect();
        play.steps("{ seconds = 20 }");
        for goal in lures
            .iter()
            .flat_map(|lure| [*lure, *lure, thing(door).at, beyond.centre, rooms[here].centre])
            .cycle()
            .take(150)
        {
            for tick in 0..100 {
                let at = play.history[play.history.len() - 1].player().at;
                play.tick(&leap((goal - at).xz().normalize_or_zero(), at, tick));
            }
            assert_eq!(play.states_of(door), [ThingState::CLOSED], "{shot}");
            assert!(!play.history.iter().any(|moment| beyond.contains(moment.player().middle)), "{shot}");
            play.history.drain(..play.history.len() - 1);
        }
    }
}

#[test]
fn the_first_button_cannot_be_reached_through_its_bars_or_without_crouching() {
    let mut play = solved_until("sack-store");
    play.steps("{ go_to = [3.7, 0, 8.2] }");
    for _ in 0..4 {
        let reach = "{ ticks = 2, go_to = 'store_button', press = ['interact'] },".repeat(30);
        play.steps(&format!(
            "{{ seconds = 0.36, hold = ['jump'] }}, {{ ticks = 1 }}, {{ ticks = 1, press = ['jump'] }}, {reach}"
        ));
    }
    assert_eq!(play.thing("store_button").state, ThingState::OFF);
}
