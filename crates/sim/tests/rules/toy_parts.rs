//! The sensors, movers, springs and sets that toys are made of.

use glam::{Vec3, vec3};
use whiskerwatt_sim::{LooseStatus, Sim, Start, ThingState, toys::ToyEvent};

use crate::{bot::meadow, play::*};

const SWAT: &str = "{ seconds = 0.5, press = ['swat'] },";

/// Whether a sensor just ahead of the cat is on after these steps.
fn senses(fields: &str, others: &[&str], steps: &str) -> bool {
    let sensor = format!("{{ kind = 'sensor', id = 'it', at = [0, 0.3, 0.7], {fields} }}");
    Play::on_floor(&[others, &[&sensor]].concat()).steps(steps).thing("it").state == ThingState::ON
}

#[test]
fn a_sensor_answers_its_own_poke_and_no_other() {
    let shower = "{ kind = 'drip', at = [2, 1, 0], size = [1, 2, 1] }";
    let pokes = [
        ("swat", SWAT),
        ("laser", "{ seconds = 0.3, aim = 'it', press = ['laser'] }"),
        ("shock", "{ go_to = [2, 0, 0] }, { seconds = 0.3, press = ['laser'] }"),
        ("light", "{ seconds = 0.3, aim = 'it', press = ['flashlight'] }"),
        ("dot", "{ seconds = 0.3, aim = [0, 0, 0.7], hold = ['zoom'] }"),
        ("use", "{ ticks = 2 }, { seconds = 0.3, press = ['interact'] }"),
    ];
    for (sense, _) in pokes {
        for (poke, steps) in pokes {
            let fields = format!("senses = '{sense}', size = [0.7, 0.7, 0.7]");
            assert_eq!(senses(&fields, &[shower], steps), sense == poke, "a {poke} at a sensor of {sense}");
        }
    }
}

#[test]
fn it_counts_its_times_loses_count_in_a_pause_and_stays_on_only_for_its_seconds() {
    let thrice = "senses = 'swat', times = 3, within = 1";
    assert!(senses(thrice, &[], &SWAT.repeat(3)));
    assert!(!senses(thrice, &[], &SWAT.repeat(2)));
    assert!(!senses(thrice, &[], &format!("{SWAT} {SWAT} {{ seconds = 1 }}, {SWAT}")));
    assert!(senses("senses = 'swat'", &[], &format!("{SWAT} {{ seconds = 3 }}")));
    assert!(!senses("senses = 'swat', seconds = 2", &[], &format!("{SWAT} {{ seconds = 3 }}")));
    assert!(!senses("senses = 'swat', toggles = true", &[], &SWAT.repeat(2)));
}

#[test]
fn it_heeds_its_conditions_on_the_cat_and_the_sky() {
    let crouched = "senses = 'cat', size = [3, 1, 3], after = 1, cat = { is = ['crouching'] }";
    assert!(senses(crouched, &[], "{ seconds = 1.2, hold = ['crouch'] }"));
    assert!(!senses(crouched, &[], "{ seconds = 0.8, hold = ['crouch'] }, { seconds = 2 }"));
    assert!(!senses("senses = 'swat', cat = { riding = ['wolf_legs'] }", &[], SWAT));
    assert!(senses("senses = 'swat', sky = { night = false }", &[], SWAT));
    assert!(!senses("senses = 'swat', sky = { night = true }", &[], SWAT));
}

#[test]
fn a_sequence_begins_again_at_a_wrong_switch() {
    let pads = ["left", "right"].map(|id| {
        let x = if id == "left" { 2 } else { -2 };
        format!("{{ kind = 'sensor', id = '{id}', senses = 'cat', at = [{x}, 0.2, 0], seconds = 0.1 }}")
    });
    let treads = |order: &[&str]| {
        let steps: String = order.iter().map(|id| format!("{{ go_to = '{id}' }}, {{ go_to = [0, 0, 0] }},")).collect();
        senses("senses = 'sequence', of = ['left', 'right', 'left']", &[&pads[0], &pads[1]], &steps)
    };
    assert!(treads(&["left", "right", "left"]) && treads(&["right", "left", "right", "left"]));
    assert!(!treads(&["left", "right", "right", "left"]));
}

#[test]
fn a_mover_carries_its_rider_out_and_goes_back_without_power() {
    let mut play = Play::on_floor(&[
        "{ kind = 'sensor', id = 'ridden', at = [0, 0, 0], cat = { on = 'lift' }, seconds = 0.1 }",
        "{ kind = 'mover', id = 'lift', prop = 'cushion', at = [0, 0, 0.6], seat = [0, 0.2, 0], power = { with = ['ridden'] }, \
         keys = [{ seconds = 1, by = [0, 3, 0] }, { seconds = 1, by = [4, 3, 0] }] }",
    ]);
    assert_eq!(play.steps("{ seconds = 1 }").thing("lift").state, ThingState::OFF);
    play.steps("{ seconds = 2.5, press = ['interact'] }");
    assert!(play.cat().at.distance(vec3(4.0, 3.2, 0.6)) < 0.01 && play.thing("lift").state == ThingState::ON);
    play.steps("{ seconds = 3, press = ['jump'] }");
    assert!(play.cat().at.y < 0.1 && play.thing("lift").at == vec3(0.0, 0.0, 0.6));
}

#[test]
fn a_spring_lands_the_cat_and_a_loose_prop_where_it_says_but_only_with_power() {
    for (power, way) in [("{}", vec3(0.0, 0.0, 9.0)), ("{ with = ['never'] }", Vec3::ZERO)] {
        let spring = |x| {
            format!(
                "{{ kind = 'spring', at = [{x}, 0, 0], size = [1, 1, 1], height = 3, by = [0, 0, 9], power = {power} }}"
            )
        };
        let mut play = Play::on_floor(&[
            "{ kind = 'lever', id = 'never', at = [20, 0, 20] }",
            "{ kind = 'loose', id = 'cone', prop = 'fir_cone', at = [5, 0, 0] }",
            &spring(0),
            &spring(5),
        ]);
        assert!(play.steps("{ seconds = 3 }").cat().at.distance(way) < 0.4, "{}", play.cat().at);
        assert!(play.track("cone").iter().any(|at| at.distance(way + Vec3::X * 5.0) < 0.3));
        assert_eq!(play.count(|event| matches!(event, ToyEvent::Sprung { .. })) > 0, way != Vec3::ZERO);
    }
}

#[test]
fn the_aim_is_drawn_to_a_waiting_target_a_tin_and_a_hen_but_not_to_what_wants_a_swat() {
    let things = [
        CAT,
        "{ kind = 'sensor', id = 'target', senses = 'laser', at = [0, 1, 6] }",
        "{ kind = 'sensor', id = 'drum', senses = 'swat', at = [2, 1, 6] }",
        "{ kind = 'loose', id = 'tin', prop = 'tin_can', at = [-2, 0, 6] }",
        "{ kind = 'loose', id = 'far_tin', prop = 'tin_can', at = [-6, 0, 14] }",
        "{ kind = 'animal', id = 'hen', species = 'hen', at = [5, 0, 6] }",
    ];
    let mut play = Play::of(Sim::new(meadow("", &things), Start::default()));
    let seen = |play: &Play| {
        play.sim.sightings(play.cat().eyes, 12.0).map(|it| format!("{} {}", it.id, it.is_trifle)).collect::<Vec<_>>()
    };
    assert_eq!(seen(play.steps("{ seconds = 0.2 }")), ["hen true", "target false", "tin true"]);
    assert_eq!(seen(play.steps("{ seconds = 0.2, aim = [0, 1, 6], press = ['laser'] }")), ["hen true", "tin true"]);
}

#[test]
fn the_aim_is_drawn_to_a_lit_target_only_if_it_is_timed() {
    let is_sighted = ["", ", seconds = 9"].map(|timer| {
        let target = format!("{{ kind = 'button', id = 'target', trigger = 'laser', at = [0, 0, 6]{timer} }}");
        let mut play = Play::of(Sim::new(meadow("", &[CAT, &target]), Start::default()));
        let middle = play.steps("{ seconds = 0.2 }").sim.snapshot().get("target").unwrap().middle;
        play.steps(&format!("{{ seconds = 0.2, aim = {middle}, press = ['laser'] }}"));
        assert_eq!(play.sim.state_of("target"), Some(ThingState::ON));
        play.sim.sightings(play.cat().eyes, 12.0).count() == 1
    });
    assert_eq!(is_sighted, [false, true]);
}

#[test]
fn a_set_is_moved_and_turned_as_one() {
    let placed = |facing| {
        let set = format!("{{ kind = 'set', set = 'toys/wishing_well', at = [10, 0, 5], facing = {facing} }}");
        meadow("", &[CAT, &set]).thing("well_penny_1").unwrap().at - vec3(10.0, 0.0, 5.0)
    };
    assert!(placed(0).length() > 1.0 && (level::turned(90.0) * placed(0)).distance(placed(90)) < 0.001);
}

#[test]
fn a_wayside_game_answers_once_its_last_piece_is_down_and_no_sooner() {
    for (set, prop) in [("tin_shy", "tin_can"), ("skittle_alley", "skittle"), ("cairns", "cairn_stone")] {
        let set = format!("{{ kind = 'set', set = 'wayside/{set}', at = [0, 0, 3], facing = 180 }}");
        let cat = "{ kind = 'player', at = [0, 0.1, 1.2] }";
        let mut play = Play::of(Sim::new(meadow("", &[cat, &set]), Start::default()));
        let answers = |play: &Play| play.count(|event| matches!(event, ToyEvent::Sensed { on: true, .. }));
        assert_eq!(answers(play.steps("{ seconds = 3 }")), 0, "{set}");
        let shots = (1..=40).find(|_| {
            let now = play.sim.snapshot();
            let pieces = now.things_with::<LooseStatus>().filter(|(_, it)| it.prop == prop);
            let (top, _) = pieces.max_by(|(one, _), (other, _)| one.middle.y.total_cmp(&other.middle.y)).unwrap();
            answers(play.steps(&format!("{{ seconds = 2, aim = {}, press = ['laser'] }}", top.middle))) == 1
        });
        assert!(shots > Some(1), "{set}: {shots:?}");
        assert_eq!(answers(play.steps("{ seconds = 5 }")), 0, "{set}");
    }
}

#[test]
fn the_bell_posts_answer_a_cat_that_has_hopped_to_the_top_and_no_sooner() {
    let things =
        ["{ kind = 'player', at = [0, 0.1, 3.5] }", "{ kind = 'set', set = 'wayside/bell_steps', at = [0, 0, 0] }"];
    let level = meadow("", &things);
    let posts: Vec<_> = level.props.iter().filter(|it| it.prop.name == "hop_post").map(|it| it.at).collect();
    let mut play = Play::of(Sim::new(level, Start::default()));
    let answers = posts.iter().map(|top| {
        play.steps(&format!("{{ seconds = 0.5, aim = {top}, hold = ['zoom'] }}"));
        play.steps(&format!("{{ seconds = 1.5, aim = {top}, hold = ['zoom'], press = ['jump'] }}"));
        assert!(play.cat().at.distance(*top) < 0.3, "{} is not on {top}", play.cat().at);
        play.count(|event| matches!(event, ToyEvent::Sensed { on: true, .. }))
    });
    assert_eq!(answers.collect::<Vec<_>>(), [0, 0, 0, 0, 1]);
}
