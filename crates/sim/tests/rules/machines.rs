use level::Level;
use whiskerwatt_sim::{Sim, Start, ThingEvent, ThingState, Verb};

use crate::play::*;

const USE: &str = "{ ticks = 2, press = ['interact'] },";

fn button(id: &str, x: f32, more: &str) -> String {
    format!(r#"{{ kind = "button", id = "{id}", at = [{x}, 0, 0.7], {more} }}"#)
}

fn door(more: &str) -> String {
    format!(r#"{{ kind = "door", id = "door", at = [0, 1, -2], size = [2, 2, 0.3], {more} }}"#)
}

fn shoot(id: &str) -> String {
    format!("{{ ticks = 2, aim = '{id}', press = ['laser'] }},")
}

#[test]
fn a_button_answers_only_its_own_trigger_and_stays_on() {
    let puddle = r#"{ kind = "water", at = [0, 0, 0], size = [1, 0.1, 1] }"#;
    let ways = [("press", USE.to_owned(), FLOOR), ("laser", shoot("it"), FLOOR), ("shock", shoot("it"), puddle)];
    for trigger in ["press", "laser", "shock", "weight"] {
        for (way, steps, extra) in &ways {
            let mut play = Play::on_floor(&[&button("it", 0.0, &format!("trigger = '{trigger}'")), extra]);
            play.steps(&format!("{steps} {{ seconds = 10, press = ['swat'] }}"));
            assert_eq!(play.thing("it").state == ThingState::ON, trigger == *way, "{trigger} by {way}");
        }
    }
}

#[test]
fn the_prompt_offers_only_what_is_in_reach_and_in_sight() {
    let prompt = |things: &[&str]| Play::on_floor(things).steps("{ ticks = 1 }").sim.snapshot().prompt();
    assert_eq!(prompt(&[&button("it", 0.0, "")]), Some(Verb::Press));
    assert_eq!(prompt(&[&button("it", 1.5, "")]), None);
    assert_eq!(prompt(&[&button("it", 0.0, ""), r#"{ kind = "block", at = [0, 0, 0.35], size = [2, 2, 0.1] }"#]), None);
}

#[test]
fn a_door_wants_all_its_buttons_within_their_time() {
    let buttons =
        [button("a", -2.0, "trigger = 'laser', seconds = 2"), button("b", 2.0, "trigger = 'laser', seconds = 2")]
            .join(",");
    let mut play = Play::on_floor(&[&buttons, &door("opens_with = ['a', 'b']")]);
    play.steps(&format!("{} {{ seconds = 2.1 }}, {} {{ seconds = 1 }}", shoot("a"), shoot("b")));
    assert_eq!(play.states_of("door"), [ThingState::CLOSED]);
    play.steps(&format!("{} {{ seconds = 2 }}", shoot("a")));
    assert_eq!(play.states_of("door"), [ThingState::CLOSED, ThingState::OPEN, ThingState::CLOSED]);
}

#[test]
fn a_button_out_of_order_puts_the_row_out() {
    let buttons = [("a", -2.0), ("b", 0.0), ("c", 2.0)].map(|(id, x)| button(id, x, "trigger = 'laser'")).join(",");
    let mut play = Play::on_floor(&[&buttons, &door("opens_with = ['a', 'b', 'c'], in_order = true")]);
    play.steps(&["a", "c"].map(shoot).concat());
    assert_eq!(
        ["a", "c", "door"].map(|id| play.thing(id).state),
        [ThingState::OFF, ThingState::OFF, ThingState::CLOSED]
    );
    assert_eq!(play.steps(&["a", "b", "c"].map(shoot).concat()).thing("door").state, ThingState::OPEN);
}

#[test]
fn a_door_without_buttons_is_solid_until_it_is_opened_by_paw() {
    let mut play = Play::on_floor(&[&door("")]);
    assert!(play.steps(&format!("{USE} {{ seconds = 3, move = [0, -1] }}")).cat().at.z > -1.7);
    assert!(play.steps(&format!("{USE} {{ seconds = 1, move = [0, -1] }}")).cat().at.z < -2.5);
}

#[test]
fn a_door_never_closes_on_the_cat() {
    for (depth, hold) in (-24..=-16).flat_map(|tenths| [(tenths, ""), (tenths, "'crouch'")]) {
        let mut play =
            Play::on_floor(&[&button("a", 2.0, "trigger = 'laser', seconds = 5"), &door("opens_with = ['a']")]);
        let z = depth as f32 / 10.0;
        play.steps(&format!("{} {{ go_to = [0, 0, {z}] }}, {{ seconds = 6, hold = [{hold}] }}", shoot("a")));
        assert!(play.history.iter().all(|moment| moment.player().at.y.abs() < 0.01));
        assert!(play.sim.clearance(play.cat().middle, 1.0) > 0.14, "the door is in the cat at {z}");
        assert!((play.cat().at.z + 2.0).abs() > 0.25 || play.thing("door").state == ThingState::OPEN);
        let away = (play.cat().at.z + 2.0).signum();
        assert_eq!(
            play.steps(&format!("{{ seconds = 1, move = [0, {away}] }}")).thing("door").state,
            ThingState::CLOSED
        );
    }
}

#[test]
fn a_platform_carries_its_rider_while_its_lever_is_on_and_goes_home_after() {
    let platform = r#"{ kind = "platform", id = "it", at = [0, 0.05, 0], size = [2, 0.1, 2], to = [3, 4, 1], seconds = 2, moves_with = ["lever"] }"#;
    let mut play = Play::on_floor(&[platform, r#"{ kind = "lever", id = "lever", at = [-0.6, 0, 0.5] }"#]);
    assert_eq!(play.steps("{ seconds = 3 }").states_of("it"), [ThingState::AT_START]);
    play.steps(&format!(
        "{USE} {{ until = {{ id = 'it', state = 'at_end' }} }}, {{ until = {{ id = 'it', state = 'at_start' }} }}"
    ));
    assert_eq!(play.states_of("player"), [ThingState::IDLE]);
    let offset = |moment: &whiskerwatt_sim::Snapshot| moment.player().at - moment.get("it").unwrap().at;
    assert!(play.history.iter().all(|moment| offset(moment).distance(offset(&play.history[0])) < 0.01));
    assert_near(play.highest(), 4.05, 0.01);
    assert_eq!(play.steps(&format!("{USE} {{ seconds = 6 }}")).states_of("it"), [ThingState::AT_START]);
}

#[test]
fn a_platform_waits_rather_than_crush_the_cat_below_or_on_it() {
    let mut play = Play::on_floor(&[
        r#"{ kind = "platform", id = "it", at = [0, 3, 0], size = [2, 0.2, 2], to = [0, 0.1, 0], seconds = 1 }"#,
    ]);
    assert!(play.steps("{ seconds = 5 }").thing("it").at.y > 0.58);
    assert!(play.steps("{ seconds = 2, move = [0, 1] }").states_of("it").contains(&ThingState::AT_END));

    let lift = r#"{ kind = "platform", id = "it", at = [0, 0, 0], size = [2, 0.2, 2], to = [0, 3, 0], seconds = 1 }"#;
    let mut play = Play::on_floor(&[lift, r#"{ kind = "block", at = [0, 2.1, 0], size = [4, 0.2, 4] }"#]);
    assert_near(play.steps("{ seconds = 5 }").highest(), 1.46, 0.05);
}

#[test]
fn a_pan_wants_more_than_a_cat_and_a_sack_that_misses_it_goes_back() {
    let shelf = r#"{ kind = "block", at = [0, 0.8, 0], size = [2, 1.6, 2] }, { kind = "player", at = [0, 1.6, 0] }"#;
    let sack = r#"{ kind = "loose", id = "sack", prop = "sack", at = [0, 1.6, 0.7], belongs_on = "pan" }"#;
    let pan = |z: f32| format!(r#"{{ kind = "button", id = "pan", trigger = "weight", at = [0, 0, {z}] }}"#);
    let returned = |play: &Play| play.count(|event| matches!(event, ThingEvent::Returned { .. }));

    let mut play = Play::new(&[FLOOR, shelf, sack, &pan(2.5)]);
    play.steps("{ seconds = 15, press = ['swat'] }");
    assert_eq!((play.thing("pan").state, returned(&play)), (ThingState::ON, 0));

    let mut play = Play::new(&[FLOOR, shelf, sack, &pan(-3.0)]);
    play.steps("{ seconds = 0.3, press = ['swat'] }, { go_to = 'pan' }, { seconds = 20 }");
    assert_eq!((play.thing("pan").state, returned(&play)), (ThingState::OFF, 1));
    assert_near(play.thing("sack").at.y, 1.6, 0.02);

    let corner = r#"{ kind = "block", at = [0, 1, 2], size = [4, 2, 1] }"#;
    let mut play = Play::on_floor(&[corner, &sack.replace("1.6", "0"), &pan(-3.0)]);
    assert_eq!(returned(play.steps("{ seconds = 10 }")), 0);
    assert_eq!(returned(play.steps("{ seconds = 10, press = ['swat'] }")), 1);
}

#[test]
fn the_cage_by_the_pond_opens_for_a_wet_cat_and_not_for_a_dry_one() {
    let mut play = Play::of(Sim::new(Level::built_in("valley").unwrap(), Start::default()));
    play.steps(&format!(
        "{{ go_to = [-3.4, 0, 1.4] }}, {{ go_to = [-5.7, 0, 2] }}, {} {}",
        shoot("near_float"),
        shoot("far_float")
    ));
    assert_eq!(play.thing("fish_cage").state, ThingState::CLOSED);
    play.steps("{ go_to = [-6.5, 0, 5.5] }, { go_to = [-5.7, 0, 2] }, { ticks = 2, press = ['laser'] }");
    assert_eq!(
        play.steps(&format!("{{ go_to = [-5.7, 0, 0.6] }}, {USE}")).thing("caged_sardine").state,
        ThingState::TAKEN
    );
}
