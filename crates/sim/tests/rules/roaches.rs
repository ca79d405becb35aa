//! What roaches do, and what makes them do it.

use glam::Vec3;
use level::kinds::Effect;
use whiskerwatt_sim::{
    Sim, Start, ThingState,
    roaches::{FoodStatus, RoachEvent, Scream},
};

use crate::play::*;

const DARK: &str = "daylight = 0";
const MOONLIT: &str = "daylight = 0.1\nsun = [0, 0.25, -1]";
const WAIT: &str = "{ seconds = 1 }";

pub fn roach(id: &str, at: [f32; 3]) -> String {
    format!("{{ kind = 'roach', id = '{id}', at = {at:?} }}")
}

/// A cat at the origin, which faces +z, and a roach called `r`.
fn meeting(header: &str, at: [f32; 3], things: &[&str], seed: u64) -> Play {
    let level = level_with(header, &[&[FLOOR, CAT, &roach("r", at)], things].concat());
    Play::of(Sim::new(level, Start { seed, new_game: false }))
}

fn pane(material: &str, at: [f32; 3], size: [f32; 3]) -> String {
    format!("{{ kind = 'block', at = {at:?}, size = {size:?}, material = '{material}' }}")
}

impl Play {
    fn has_been(&self, state: ThingState) -> bool {
        self.states_of("r").contains(&state)
    }

    /// The roach's mean speed, and how far it swings to each side of a straight line, in the moments of one state.
    fn gait(&self, state: ThingState) -> (f32, f32) {
        let moments = self.history.iter().map(|moment| moment.get("r").unwrap());
        let track: Vec<_> = moments.filter(|roach| roach.state == state).map(|roach| roach.at).collect();
        let speed = track.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>() * 60.0 / track.len() as f32;
        let stretch = &track[15..track.len().min(90)];
        let line = (stretch[stretch.len() - 1] - stretch[0]).normalize().cross(Vec3::Y);
        let aside: Vec<_> = stretch.iter().map(|at| (*at - stretch[0]).dot(line)).collect();
        (speed, aside.iter().copied().fold(0.0, f32::max) - aside.iter().copied().fold(0.0, f32::min))
    }
}

#[test]
fn it_crawls_in_bursts_along_an_s_and_flees_faster_along_a_wider_one() {
    let mut calm = meeting(DARK, [0.0, 0.0, 20.0], &[], 0);
    assert_eq!(calm.steps("{ seconds = 40 }").states_of("r"), [ThingState::CRAWL]);
    assert_near(calm.gait(ThingState::CRAWL).0, 0.4, 0.04);
    let steps: Vec<_> = calm.track("r").windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!((100..600).contains(&steps.iter().filter(|step| **step == Vec3::ZERO).count()), "it pauses now and then");
    let moving: Vec<_> = steps.into_iter().filter(|step| *step != Vec3::ZERO).step_by(10).collect();
    let turns: Vec<_> = moving.windows(2).map(|pair| pair[0].cross(pair[1]).y > 0.0).collect();
    assert!(turns.windows(2).filter(|pair| pair[0] != pair[1]).count() > 30, "it turns left and right by turns");

    let mut zapped = meeting(DARK, [0.0, 0.0, 8.0], &[], 0);
    zapped.steps("{ seconds = 1.35, aim = [0, 0, 7.6], press = ['laser'] }");
    let (speed, swing) = zapped.gait(ThingState::FLEE);
    assert_near(speed, 1.5, 0.1);
    assert!(swing > 0.15 && zapped.thing("r").at.z > 9.3 && zapped.hurts("r").is_empty(), "{swing}");
    let mut missed = meeting(DARK, [0.0, 0.0, 8.0], &[], 0);
    assert!(!missed.steps("{ seconds = 1, aim = [0, 0, 5], press = ['laser'] }").has_been(ThingState::FLEE));
}

#[test]
fn a_dash_makes_it_flee_or_attack_at_random_and_a_walk_a_creep_or_a_far_dash_does_not() {
    let reaction = |at, held, seed| {
        let mut play = meeting(DARK, at, &[], seed);
        play.steps(&format!("{{ seconds = 0.6, move = [1, 0], hold = [{held}] }}, {{ seconds = 0.9 }}"));
        let distance = play.thing("r").at.distance(play.cat().at);
        (play.states_of("r").get(1).copied(), distance)
    };
    let dashes: Vec<_> = (0..40).map(|seed| reaction([1.5, 0.0, -2.2], "'run'", seed)).collect();
    let attacks =
        dashes.iter().filter(|(state, distance)| *state == Some(ThingState::ATTACK) && *distance < 2.0).count();
    let flights = dashes.iter().filter(|(state, distance)| *state == Some(ThingState::FLEE) && *distance > 3.0).count();
    assert!(attacks > 11 && flights > 11 && attacks + flights == 40, "{dashes:?}");
    for (at, held) in [([1.5, 0.0, -2.2], ""), ([1.5, 0.0, -2.2], "'crouch'"), ([1.5, 0.0, -4.0], "'run'")] {
        assert_eq!(reaction(at, held, 0).0, None, "{at:?} {held}");
    }
}

#[test]
fn it_freezes_when_it_is_looked_at_from_close_by_until_the_player_leaves_or_dashes() {
    let wall = pane("stone", [0.0, 1.0, 0.7], [4.0, 2.0, 0.1]);
    for (at, aim, wall, stares) in [
        ([0.0, 0.0, 1.2], "'r'", "", true),
        ([0.0, 0.0, 1.2], "[0, 0, 1.2]", &wall, false),
        ([0.0, 0.0, 1.8], "'r'", "", false),
        ([0.0, 0.0, 1.2], "[2, 0, 1.2]", "", false),
    ] {
        let mut play = meeting(DARK, at, &[wall], 0);
        assert_eq!(
            play.steps(&format!("{{ seconds = 1, aim = {aim} }}")).has_been(ThingState::STARE),
            stares,
            "{at:?} {aim}"
        );
    }
    for (step, next) in [
        ("move = [0, -1]", &[ThingState::CRAWL][..]),
        ("move = [0.28, 0.96], hold = ['run']", &[ThingState::FLEE, ThingState::ATTACK]),
    ] {
        let mut play = meeting(DARK, [0.0, 0.0, 1.2], &[], 0);
        play.steps("{ seconds = 0.1, aim = 'r' }").steps("{ seconds = 5, aim = [9, 0, -9] }");
        assert!(play.states_of("r") == [ThingState::STARE] && play.track("r").windows(2).all(|it| it[0] == it[1]));
        assert!(next.contains(&play.steps(&format!("{{ seconds = 0.6, {step} }}")).states_of("r")[1]));
    }
}

#[test]
fn it_takes_wing_at_about_one_drop_in_three_and_lands_again_but_not_at_a_step() {
    for (height, share) in [(0.8, 0.25..0.42), (0.1, 0.0..0.001)] {
        let table = block([0.0, height / 2.0, 10.0], [1.0, height, 1.0]);
        let swarm = format!("{{ kind = 'swarm', id = 'r', at = [0, {height}, 10], count = 240, radius = 0.3 }}");
        let mut play = Play::of(Sim::new(level_with(DARK, &[FLOOR, CAT, &table, &swarm]), Start::default()));
        play.steps("{ seconds = 9 }");
        let flew = (1..=240).filter(|number| {
            let moments: Vec<_> = play.history.iter().map(|it| it.get(&format!("r.{number}")).unwrap()).collect();
            let left = moments.iter().position(|it| it.state == ThingState::FLY || it.at.y < height - 0.05).unwrap();
            let landed = moments[left..].iter().any(|it| it.state == ThingState::CRAWL && it.at.y < height - 0.05);
            assert!(landed);
            moments[left].state == ThingState::FLY
        });
        let flew = flew.count() as f32 / 240.0;
        assert!(share.contains(&flew), "{flew} of them flew from {height} m");
    }
}

#[test]
fn it_finds_food_and_eats_it_up_unless_that_is_far_or_lit() {
    let table = [block([3.0, 0.78, 20.0], [1.0, 0.04, 1.0]), block([3.0, 0.38, 20.0], [0.06, 0.76, 0.06])].join(",");
    let lamp = "{ kind = 'lamp', at = [3, 0.5, 20], range = 3 }";
    for (at, other, seconds, is_eaten) in [
        ("3, 0, 20", "", 30, true),
        ("3, 0.8, 20", &table, 70, true),
        ("13, 0, 20", "", 18, false),
        ("3, 0, 20", lamp, 30, false),
    ] {
        let food = format!("{{ kind = 'food', id = 'bun', at = [{at}] }}");
        let mut play = meeting(DARK, [0.0, 0.0, 20.0], &[&food, other], 0);
        play.steps(&format!("{{ seconds = {seconds} }}"));
        assert_eq!(
            (play.has_been(ThingState::EAT), play.thing("bun").state == ThingState::EATEN),
            (is_eaten, is_eaten),
            "{at} {other}"
        );
        assert_ne!(play.thing("r").state, ThingState::EAT);
    }
}

#[test]
fn a_scream_brings_it_straight_into_the_mouth_and_a_murmur_or_a_far_scream_does_not() {
    for (at, step, cause) in [
        ([1.0, 0.0, 3.0], "loudness = 0.7", Some(Scream::Microphone)),
        ([1.0, 0.0, -3.0], "press = ['scream']", Some(Scream::Button)),
        ([1.0, 0.0, 3.0], "loudness = 0.55", None),
        ([1.0, 0.0, 3.0], "press = ['meow']", None),
        ([1.0, 0.0, 4.5], "loudness = 1", None),
    ] {
        let mut play = meeting(DARK, at, &[], 0);
        play.steps(&format!("{{ seconds = 0.2, {step} }}, {{ seconds = 1.8 }}"));
        assert_eq!(play.has_been(ThingState::CHARGE_MOUTH), cause.is_some(), "{at:?} {step}");
        assert_eq!(play.cat().seconds_of(Effect::Gagging).is_some(), cause.is_some());
        if let Some(cause) = cause {
            assert_eq!(
                play.count(|event| matches!(event, RoachEvent::Scream { cause: heard, .. } if *heard == cause)),
                1
            );
            let (charge, mouth) = (&play.track("r")[42..75], play.history[0].player().eyes);
            assert!(charge.windows(2).all(|it| (it[1] - it[0]).normalize().dot((mouth - it[0]).normalize()) > 0.99));
            assert!(play.steps("{ seconds = 3 }").has_been(ThingState::FLEE), "it is spat out");
        }
    }
    let glass = pane("glass", [0.0, 1.0, 1.5], [6.0, 2.0, 0.02]);
    let mut play = meeting(DARK, [0.0, 0.0, 3.0], &[&glass], 0);
    assert!(play.steps("{ seconds = 0.2, loudness = 1 }, { seconds = 2 }").has_been(ThingState::CHARGE_MOUTH));
    assert!(
        play.count(|event| matches!(event, RoachEvent::Gag { .. })) == 0 && play.track("r").iter().all(|at| at.z > 1.5)
    );
}

#[test]
fn it_runs_from_a_lamp_into_the_dark_but_not_from_one_that_is_off_far_or_behind_a_wall() {
    let lamp = |fields: &str| {
        format!("{{ kind = 'lamp', at = [0, 0, 22], {fields} }}, {{ kind = 'lever', id = 'switch', at = [0, 0, 0.7] }}")
    };
    let wall = |material| pane(material, [0.0, 2.0, 20.1], [30.0, 4.0, 0.05]);
    for (fields, wall, flees) in [
        ("range = 4.2", String::new(), true),
        ("range = 4.2, colour = '102060'", String::new(), true),
        ("range = 8", wall("glass"), true),
        ("range = 8", wall("stone"), false),
        ("range = 2", String::new(), false),
        ("range = 8, power = { with = ['switch'] }", String::new(), false),
    ] {
        let mut play = meeting(MOONLIT, [0.0, 0.0, 20.0], &[&lamp(fields), &wall], 0);
        assert_eq!(play.steps("{ seconds = 0.4 }").has_been(ThingState::FLEE), flees, "{fields} {wall}");
    }
    let mut play = meeting(DARK, [0.0, 0.0, 21.0], &[&lamp("range = 8, power = { with = ['switch'] }")], 0);
    assert!(play.steps("{ seconds = 0.4, press = ['interact'] }").has_been(ThingState::FLEE));
    play.steps("{ seconds = 5 }").steps("{ seconds = 30 }");
    assert!(play.track("r").iter().all(|at| at.distance(Vec3::Z * 22.0) > 4.0));
}

#[test]
fn it_runs_from_the_flashlight_and_the_noon_sun_but_not_from_the_moon() {
    for (aim, flees) in [("'r'", true), ("[5, 0, 3]", false)] {
        let mut play = meeting(DARK, [0.0, 0.0, 4.0], &[], 0);
        assert_eq!(
            play.steps(&format!("{{ seconds = 0.4, aim = {aim}, press = ['flashlight'] }}")).has_been(ThingState::FLEE),
            flees
        );
    }
    let roof = block([3.0, 1.0, 20.0], [3.0, 0.1, 3.0]);
    let mut noon = meeting("sun = [0, 1, 0]", [0.0, 0.0, 20.0], &[&roof], 0);
    assert!(noon.steps("{ seconds = 3 }").has_been(ThingState::FLEE));
    let in_shade = noon
        .steps("{ seconds = 30 }")
        .track("r")
        .into_iter()
        .filter(|at| (*at - Vec3::new(3.0, 0.0, 20.0)).abs().max_element() < 1.7);
    assert!(in_shade.count() > 1500);
    assert!(!meeting(MOONLIT, [0.0, 0.0, 20.0], &[&roof], 0).steps("{ seconds = 30 }").has_been(ThingState::FLEE));
}

#[test]
fn it_runs_from_a_passing_shadow_but_not_from_glass_or_fixed_shade() {
    let low_moon = "daylight = 0.1\nsun = [0, 0.1, -1]";
    let screen = |material| pane(material, [0.0, 1.0, -2.0], [9.0, 2.0, 0.1]);
    for (header, at, screen, flees) in [
        (low_moon, [0.0, 0.0, 2.4], String::new(), true),
        (low_moon, [0.0, 0.0, 2.4], screen("glass"), true),
        (low_moon, [0.0, 0.0, 2.4], screen("stone"), false),
        (low_moon, [2.0, 0.0, 2.4], screen("glass"), false),
        ("daylight = 0\nsun = [0, 0.1, -1]", [0.0, 0.0, 2.4], String::new(), false),
    ] {
        assert_eq!(
            meeting(header, at, &[&screen], 0).steps(WAIT).has_been(ThingState::FLEE),
            flees,
            "{header} {at:?} {screen}"
        );
    }
    for (material, flees) in [("wood", true), ("glass", false)] {
        let cloud = format!(
            "{{ kind = 'platform', at = [-6, 3, 20], to = [6, 3, 20], size = [4, 0.2, 9], seconds = 3, material = '{material}' }}"
        );
        let mut play = meeting("daylight = 0.1\nsun = [0, 1, 0]", [0.0, 0.0, 20.0], &[&cloud], 0);
        assert_eq!(play.steps("{ seconds = 5 }").has_been(ThingState::FLEE), flees, "{material}");
    }
}

#[test]
fn a_scream_comes_before_a_dash_a_dash_before_a_stare_a_stare_before_light_and_light_before_food() {
    let things = ["{ kind = 'food', at = [0, 0, 1.3] }", "{ kind = 'lamp', at = [0, 1, 1.3], range = 5 }"];
    let cases: [(_, _, &[ThingState]); 5] = [
        (1, "aim = [0, 0, -9]", &[ThingState::EAT]),
        (2, "aim = [0, 0, -9]", &[ThingState::FLEE]),
        (2, "aim = 'r'", &[ThingState::STARE]),
        (2, "aim = 'r', move = [0.6, 0.8], hold = ['run']", &[ThingState::FLEE, ThingState::ATTACK]),
        (2, "aim = 'r', move = [0.6, 0.8], hold = ['run'], loudness = 1", &[ThingState::CHARGE_MOUTH]),
    ];
    for (count, step, states) in cases {
        let seconds = if count == 1 { 2.5 } else { 0.4 };
        let mut play = meeting(DARK, [0.0, 0.0, 1.2], &things[..count], 0);
        let state = play.steps(&format!("{{ seconds = {seconds}, {step} }}")).thing("r").state;
        assert!(states.contains(&state), "{step}: {state:?}");
    }
}

#[test]
fn a_course_is_saved_only_while_all_of_it_is_kept_clear_at_once_and_is_served_again_if_eaten() {
    let things = [
        "{ kind = 'food', id = 'lit', at = [-5, 0, 4], course = 'tea' }, { kind = 'lamp', at = [-5, 1, 4], range = 4 }",
        "{ kind = 'food', id = 'dark', at = [0, 0, 4], course = 'tea', seconds = 3 }",
        "{ kind = 'door', id = 'door', at = [9, 1, 0], size = [1, 2, 0.2], opens_with = ['lit', 'dark'] }",
    ];
    let mut play = meeting(DARK, [0.0, 0.0, 3.5], &things, 0);
    assert!(play.steps("{ seconds = 12 }").states_of("dark").starts_with(&[
        ThingState::WHOLE,
        ThingState::EATEN,
        ThingState::WHOLE
    ]));
    assert_eq!((play.thing("lit").state, play.thing("door").state), (ThingState::WHOLE, ThingState::CLOSED));
    play.steps("{ seconds = 1.5, aim = 'dark', press = ['flashlight'] }, { seconds = 0.5, press = ['flashlight'] }");
    assert_eq!(play.thing("dark").part::<FoodStatus>().unwrap().saving, 0.0);
    play.steps("{ seconds = 6, press = ['flashlight'] }, { seconds = 20, press = ['flashlight'] }");
    assert_eq!(
        ["lit", "dark", "door"].map(|id| play.thing(id).state),
        [ThingState::SAVED, ThingState::SAVED, ThingState::OPEN]
    );
}

#[test]
fn touches_force_a_scream_and_the_third_gag_sends_the_cat_back_but_only_in_a_frightening_level() {
    let swarm = "{ kind = 'swarm', at = [0, 0, 7], count = 60, radius = 1.2, home_radius = 1 }";
    let pacing =
        ["{ seconds = 0.5, move = [1, 0], hold = ['run'] }, { seconds = 0.5, move = [-1, 0], hold = ['run'] }"; 6]
            .join(",");
    for frightening in [true, false] {
        let level = level_with(&format!("{DARK}\nfrightening = {frightening}"), &[FLOOR, CAT, swarm]);
        let mut play = Play::of(Sim::new(level, Start::default()));
        play.steps(&format!("{{ go_to = [0, 0, 7], seconds = 5 }}, {pacing}"));
        assert!(play.count(|event| matches!(event, RoachEvent::Touched { .. })) > 4);
        assert_eq!(
            play.count(|event| matches!(event, RoachEvent::Scream { cause: Scream::Fright, .. })) > 0,
            frightening
        );

        play.steps("{ seconds = 0.2, choose = 'checkpoint' }");
        for gag in 1..=3 {
            play.steps("{ go_to = [0, 0, 4] }, { seconds = 5.5, press = ['scream'] }");
            assert_eq!(
                play.count(|event| matches!(event, RoachEvent::Gag { .. } | RoachEvent::Scream { .. })),
                2,
                "one of each"
            );
            assert_eq!(play.cat().at.z < 1.0, frightening && gag == 3, "at gag {gag}");
        }
    }
}
