//! Trunks, curtains and ropes.

use whiskerwatt_sim::ThingState;

use crate::play::*;

const LEAP_AT_IT: &str = "{ seconds = 0.3, move = [0, 1] }, { seconds = 0.4, move = [0, 1], hold = ['jump'] }, { seconds = 0.7, move = [0, 1] }";
const ROPE: &str = "{ kind = 'rope', at = [0, 0.4, 1.2], length = 5 }";

#[test]
fn a_cat_climbs_a_trunk_a_curtain_and_a_rope_but_not_a_wall() {
    let cases = [
        ("{ kind = 'prop', prop = 'oak', at = [0, 0, 1.6] }", true),
        ("{ kind = 'curtain', at = [0, 2.5, 1.2], size = [2, 5, 0.1] }", true),
        (ROPE, true),
        ("{ kind = 'block', at = [0, 2.5, 1.7], size = [2, 5, 1] }", false),
    ];
    for (thing, climbs) in cases {
        let cat = Play::on_floor(&[thing]).steps(LEAP_AT_IT).cat();
        assert_eq!((cat.state == ThingState::CLIMB, cat.at.y > 1.2), (climbs, climbs), "{thing}: {}", cat.at);
    }
}

#[test]
fn it_hangs_on_with_the_stick_at_rest_and_leaps_off_backwards_or_drops() {
    for (button, backwards) in [("jump", true), ("crouch", false)] {
        let mut play = Play::on_floor(&[ROPE]);
        let held = play.steps(LEAP_AT_IT).steps("{ seconds = 0.2 }").cat().at;
        assert!(play.steps("{ seconds = 2 }").cat().at.distance(held) < 0.01);
        let landed = play.steps(&format!("{{ seconds = 2, press = ['{button}'] }}")).cat();
        assert_eq!((landed.state, landed.at.z < held.z - 1.0), (ThingState::IDLE, backwards));
    }
}

#[test]
fn at_the_top_it_heaves_itself_on_to_a_ledge_if_there_is_one() {
    let curtain = "{ kind = 'curtain', at = [0, 2, 0.9], size = [2, 4, 0.1] }";
    let ledge = ledge(4.0);
    for (things, state) in [(vec![curtain, &ledge], ThingState::WALK), (vec![curtain], ThingState::CLIMB)] {
        let cat = Play::on_floor(&things).steps(LEAP_AT_IT).steps("{ seconds = 3, move = [0, 1] }").cat();
        assert!(cat.state == state && cat.at.y > 3.5, "{:?} at {}", cat.state, cat.at);
    }
}
