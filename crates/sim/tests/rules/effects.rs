//! The shockwave, the nine effects, the fields that give them, and the dodge.

use glam::Vec3;
use level::kinds::Effect;
use whiskerwatt_sim::{DamageType, HealthEvent, PlayerEvent, ThingState, machines::AboutToPulse};

use crate::play::*;

fn zone(effect: &str) -> String {
    format!(
        "{{ kind = 'zone', at = [0, 0.5, 0], size = [1, 1, 1], effect = '{effect}', power = {{ pulse = [0.1, 900] }} }}"
    )
}

/// A cat that has had a tenth of a second of a zone, or of none.
fn having(effect: Option<&str>, things: &[&str]) -> Play {
    let zone = effect.map(zone);
    let mut play = Play::on_floor(&[things, zone.as_deref().as_slice()].concat());
    play.steps("{ seconds = 0.1 }");
    play
}

fn has(play: &Play, effect: Effect) -> bool {
    play.cat().seconds_of(effect).is_some()
}

const FIRE: &str = "{ kind = 'fire', at = [0, 0.5, 3], size = [2, 1, 2] }";
const RAT: &str = "{ kind = 'rat', id = 'rat', at = [0, 0, 3], facing = 180 }";

#[test]
fn a_shockwave_shocks_all_that_is_shockable_in_its_sphere_and_arcs_to_the_nearest_three() {
    let dummy = |id, at, more| format!("{{ kind = 'dummy', id = '{id}', at = {at}{more} }}");
    let dummies = [
        dummy("a", "[1, 0, 0]", ""),
        dummy("b", "[0, 0, -2]", ""),
        dummy("c", "[-3, 0, 0]", ""),
        dummy("d", "[0, 0, 3.8]", ""),
        dummy("far", "[4.3, 0, 0]", ""),
        dummy("rubber", "[1, 0, 1]", ", shockable = false"),
    ];
    let mut play = having(Some("wet"), &dummies.each_ref().map(String::as_str));
    play.steps("{ seconds = 0.5, press = ['laser'] }");
    let hurt = ["a", "b", "c", "d", "far", "rubber", "player"].map(|id| play.hurts(id).len());
    assert_eq!(hurt, [1, 1, 1, 1, 0, 0, 0]);
    let arcs = play.events.iter().filter_map(|event| {
        if let Some(PlayerEvent::Arc { target, .. }) = event.get() { Some(target.as_str()) } else { None }
    });
    assert_eq!(arcs.collect::<Vec<_>>(), ["a", "b", "c"]);
}

#[test]
fn wet_lasts_eight_seconds_unless_a_dryer_ends_it() {
    let dryer = "{ kind = 'dryer', at = [0, 0.5, 2], size = [1, 1, 1] }";
    let mut play = having(Some("wet"), &[dryer]);
    assert!(has(play.steps("{ seconds = 7.8 }"), Effect::Wet) && !has(play.steps("{ seconds = 0.3 }"), Effect::Wet));
    assert!(!has(having(Some("wet"), &[dryer]).steps("{ go_to = [0, 0, 2] }"), Effect::Wet));
}

#[test]
fn a_second_in_fire_is_survived_and_burns_four_more_and_standing_in_it_is_not() {
    let mut play = Play::on_floor(&[FIRE]);
    play.steps(
        "{ move = [0, 1], until = { effect = 'burning' } }, { seconds = 0.9 }, { move = [0, -1], seconds = 0.3 }",
    );
    assert!(play.steps("{ seconds = 3.5 }").hurts("player").len() >= 4 && has(&play, Effect::Burning));
    assert!(!has(play.steps("{ seconds = 0.6 }"), Effect::Burning) && play.cat().health > Some(50.0));
    assert!(play.steps("{ seconds = 2 }").hurts("player").is_empty());

    play.steps("{ go_to = [0, 0, 3] }, { seconds = 30, until = { state = 'dead' } }, { seconds = 4, until = { state = 'idle' } }");
    assert_eq!((play.cat().health, play.cat().effects.len()), (Some(100.0), 0));
}

#[test]
fn water_puts_out_a_fire_and_a_wet_cat_does_not_catch() {
    let puddle = "{ kind = 'water', at = [0, 0.02, 5.5], size = [2, 0.04, 1] }";
    let mut play = Play::on_floor(&[FIRE, puddle]);
    play.steps("{ go_to = [0, 0, 4.6], expect = { effect = 'burning' } }, { go_to = [0, 0, 5.5], expect = { without = 'burning' } }");
    assert!(play.steps("{ go_to = [0, 0, 3] }, { seconds = 2 }").hurts("player").is_empty());
}

#[test]
fn each_harm_has_its_own_type_of_damage() {
    for (effect, kind) in
        [("burning", DamageType::Fire), ("poisoned", DamageType::Poison), ("stunned", DamageType::Shock)]
    {
        let play = having(Some(effect), &[]);
        assert_eq!(
            play.count(|event| matches!(event, HealthEvent::Damage { damage_type, .. } if *damage_type == kind)),
            1,
            "{effect}"
        );
    }
    assert!(having(Some("zoomies"), &[]).hurts("player").is_empty());
}

#[test]
fn zoomies_speed_poison_slows_and_a_stun_stops() {
    let pace = |effect| {
        let mut play = having(effect, &[]);
        play.steps("{ seconds = 0.8, move = [1, 0] }").cat().velocity.unwrap().length()
    };
    for (effect, speed) in [(None, 1.6), (Some("zoomies"), 2.56), (Some("poisoned"), 1.12), (Some("stunned"), 0.0)] {
        assert_near(pace(effect), speed, 0.02);
    }
}

#[test]
fn a_springy_cat_jumps_twice_as_high() {
    for (effect, height) in [(None, 1.0), (Some("springy"), 2.0)] {
        assert_near(having(effect, &[]).steps("{ seconds = 1.2, hold = ['jump'] }").highest(), height, 0.03);
    }
}

#[test]
fn a_shield_turns_away_bites_and_fire() {
    for (effect, hurt) in [(None, true), (Some("shielded"), false)] {
        assert_eq!(!having(effect, &[RAT]).steps("{ seconds = 5 }").hurts("player").is_empty(), hurt);
        assert_eq!(has(having(effect, &[FIRE]).steps("{ go_to = [0, 0, 3] }"), Effect::Burning), hurt);
    }
}

#[test]
fn herbs_mend_cure_and_grow_again() {
    let herb = |item| format!("{{ kind = 'pickup', id = 'herb', at = [0, 0, 0.5], item = '{item}' }}");
    let after = |item, steps| {
        let mut play = having(Some("poisoned"), &[&herb(item)]);
        play.steps(steps).steps("{ seconds = 11 }");
        assert_eq!(play.thing("herb").state, ThingState::WHOLE);
        (play.hurts("player").len(), play.cat().health.unwrap())
    };
    let eat = "{ ticks = 2, press = ['interact'] }";
    assert_eq!(
        [after("mendleaf", ""), after("mendleaf", eat), after("cat_grass", eat)],
        [(5, 64.0), (5, 100.0), (0, 100.0)]
    );
}

#[test]
fn a_hurt_cat_can_nap_at_a_checkpoint_and_a_well_one_is_not_asked_to() {
    for (health, state) in [(40, ThingState::DOZE), (100, ThingState::IDLE)] {
        let cat = format!("{{ kind = 'player', at = [0, 0, 0], health = {health} }}");
        let mut play = Play::new(&[FLOOR, &cat, "{ kind = 'checkpoint', at = [0, 0, 0.5] }"]);
        play.steps("{ seconds = 6, press = ['interact'] }");
        assert_eq!((play.cat().state, play.cat().health), (state, Some(100.0)));
    }
}

#[test]
fn rats_smell_a_stinky_cat_in_its_box() {
    let hiding = ["{ kind = 'box', at = [0, 0, 0.3] }", "{ kind = 'rat', id = 'rat', at = [0, 0, 4] }"];
    for (effect, found) in [(None, false), (Some("stinky"), true)] {
        assert_eq!(
            having(effect, &hiding)
                .steps("{ seconds = 2, press = ['interact'] }")
                .states_of("rat")
                .contains(&ThingState::CHASE),
            found
        );
    }
}

#[test]
fn a_zone_acts_on_a_rat_as_on_the_cat() {
    let rat = "{ kind = 'rat', id = 'rat', at = [0, 0, 30] }";
    for (z, state) in [(30, ThingState::DEAD), (20, ThingState::WORSHIP)] {
        let fire = format!("{{ kind = 'fire', at = [0, 0.5, {z}], size = [2, 1, 2] }}");
        assert_eq!(Play::on_floor(&[rat, &fire]).steps("{ seconds = 9 }").thing("rat").state, state);
    }
}

#[test]
fn a_burning_cat_lights_a_brazier_and_no_other_does() {
    let brazier = "{ kind = 'button', id = 'brazier', at = [0, 0, 2], trigger = 'flame' }";
    for (effect, state) in [(Some("burning"), ThingState::ON), (None, ThingState::OFF)] {
        let mut play = having(effect, &[brazier]);
        assert_eq!(
            play.steps("{ go_to = [0, 0, 1.4] }, { ticks = 2, press = ['laser', 'interact'] }").thing("brazier").state,
            state
        );
    }
}

#[test]
fn a_field_follows_its_pulse_and_its_lever_and_stirs_first() {
    let things = [
        "{ kind = 'lever', id = 'tap', at = [0, 0, 0.6] }",
        "{ kind = 'fire', id = 'jet', at = [9, 0.5, 0], size = [1, 1, 1], power = { pulse = [1, 2], unless = ['tap'] } }",
        "{ kind = 'water', id = 'tank', at = [-9, 0.5, 0], size = [1, 1, 1], drains_with = ['tap'] }",
    ];
    let mut play = Play::on_floor(&things);
    let jet = |play: &mut Play, steps| (play.steps(steps).thing("jet").state, play.thing("jet").has::<AboutToPulse>());
    assert_eq!(jet(&mut play, "{ seconds = 0.9 }"), (ThingState::ON, false));
    assert_eq!(jet(&mut play, "{ seconds = 1 }"), (ThingState::OFF, false));
    assert_eq!(jet(&mut play, "{ seconds = 0.9 }"), (ThingState::OFF, true));
    assert_eq!(play.thing("tank").state, ThingState::FULL);
    play.steps("{ ticks = 2, press = ['interact'] }").steps("{ seconds = 6 }");
    assert_eq!((play.states_of("jet"), play.thing("tank").state), (vec![ThingState::OFF], ThingState::EMPTY));
}

#[test]
fn wind_carries_a_standing_cat_and_not_a_crouching_one() {
    let wind = "{ kind = 'current', at = [0, 1, 0], size = [20, 2, 20], push = [2, 0, 0] }";
    for (hold, x) in [("", 2.0), ("'crouch'", 0.0)] {
        assert_near(Play::on_floor(&[wind]).steps(&format!("{{ seconds = 1, hold = [{hold}] }}")).cat().at.x, x, 0.1);
    }
}

#[test]
fn a_dodge_hops_along_the_stick_and_not_again_at_once() {
    let mut play = Play::on_floor(&[]);
    play.steps("{ ticks = 1, move = [1, 0], press = ['dodge'] }, { seconds = 0.5 }, { ticks = 9, press = ['dodge'] }");
    assert!(play.cat().at.distance(Vec3::X * 1.5) < 0.05, "{}", play.cat().at);
    assert!(
        play.steps("{ seconds = 0.1 }, { ticks = 2, press = ['dodge'] }")
            .states_of("player")
            .contains(&ThingState::DODGE)
    );
}

#[test]
fn a_dodge_is_unhurt_at_its_start_and_not_after() {
    let flames = |z| format!("{{ kind = 'fire', at = [0, 0.5, {z}], size = [2, 1, 0.4] }}");
    for (z, burnt) in [(0.6, false), (1.6, true)] {
        let mut play = Play::on_floor(&[&flames(z)]);
        assert_eq!(
            has(play.steps("{ ticks = 1, move = [0, 1], press = ['dodge'] }, { seconds = 0.5 }"), Effect::Burning),
            burnt
        );
    }
}
