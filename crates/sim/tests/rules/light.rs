//! The flashlight.

use whiskerwatt_sim::ThingState;

use crate::play::*;

const SHINE: &str = "{ seconds = 0.2, aim = [0, 0.3, 9], press = ['flashlight'] }";

#[test]
fn it_sets_a_light_button_in_its_cone_and_range_through_glass_but_not_stone() {
    let wall = |material| format!("{{ kind = 'block', at = [0, 1, 3], size = [9, 2, 0.2], material = '{material}' }}");
    let (glass, stone) = (wall("glass"), wall("stone"));
    let cases = [
        ("[2, 0, 6]", None, true),
        ("[4, 0, 6]", None, false),
        ("[0, 0, 18]", None, false),
        ("[0, 0, 6]", Some(&glass), true),
        ("[0, 0, 6]", Some(&stone), false),
    ];
    for (at, wall, lit) in cases {
        let button = format!("{{ kind = 'button', id = 'eye', at = {at}, trigger = 'light' }}");
        let mut play = Play::on_floor(&[&[button.as_str()], wall.map(String::as_str).as_slice()].concat());
        assert_eq!(play.steps("{ seconds = 0.2, aim = 'eye', press = ['laser'] }").thing("eye").state, ThingState::OFF);
        play.steps("{ seconds = 0.3, move = [0, 0.1] }");
        assert_eq!(play.steps(SHINE).thing("eye").state == ThingState::ON, lit, "{at} {wall:?}");
    }
}

#[test]
fn a_rat_notices_the_light_on_it_and_a_second_press_puts_it_out() {
    let mut play = Play::on_floor(&["{ kind = 'rat', id = 'rat', at = [0, 0, 6] }"]);
    assert_eq!(play.steps("{ seconds = 2 }").thing("rat").state, ThingState::WORSHIP);
    assert!(play.steps(SHINE).states_of("rat").contains(&ThingState::CHASE) && play.cat().flashlight().is_some());
    assert!(play.steps(SHINE).cat().flashlight().is_none());
}
