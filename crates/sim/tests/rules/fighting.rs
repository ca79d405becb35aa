use whiskerwatt_sim::{Id, PlayerEvent, ThingState};

use crate::play::*;

const FIRE: &str = "{ seconds = 0.2, aim = 'it', press = ['laser'] },";

fn thing(kind: &str, id: &str, z: f32, more: &str) -> String {
    format!(r#"{{ kind = "{kind}", id = "{id}", at = [0, 0, {z}], {more} }}"#)
}

#[test]
fn the_laser_reaches_twenty_five_metres_and_stops_at_the_first_solid() {
    let hurts = |things: &[&str]| Play::on_floor(things).steps(FIRE).hurts("it");
    assert_eq!(hurts(&[&thing("dummy", "it", 24.5, "")]), ["laser"]);
    assert!(hurts(&[&thing("dummy", "it", 26.0, "")]).is_empty());
    assert!(
        hurts(&[
            &thing("dummy", "it", 9.0, ""),
            &thing("block", "pane", 3.0, "size = [2, 2, 0.1], material = 'glass'")
        ])
        .is_empty()
    );
}

#[test]
fn a_crate_blocks_the_way_until_it_is_shot_to_pieces() {
    let mut play = Play::on_floor(&[&thing("crate", "it", 2.0, "")]);
    assert_eq!(play.steps(FIRE).thing("it").state, ThingState::WHOLE);
    assert!(play.steps("{ seconds = 2, move = [0, 1] }").cat().at.z < 1.5);
    assert_eq!(play.steps(FIRE).thing("it").state, ThingState::BROKEN);
    assert!(play.steps("{ seconds = 1, move = [0, 1] }").cat().at.z > 2.5);
}

#[test]
fn damage_to_the_invulnerable_is_reported_but_not_taken() {
    for (invulnerable, left) in [(true, 50.0), (false, 30.0)] {
        let mut play =
            Play::on_floor(&[&thing("dummy", "it", 3.0, &format!("health = 50, invulnerable = {invulnerable}"))]);
        assert_eq!(play.steps(FIRE).hurts("it"), ["laser"]);
        assert_eq!(play.thing("it").health, Some(left));
    }
}

#[test]
fn a_full_charge_is_ten_shots_and_aiming_is_free() {
    let mut play = Play::on_floor(&[&thing("dummy", "it", 3.0, "")]);
    play.steps("{ seconds = 2, aim = 'it', hold = ['zoom'] }");
    assert_eq!((play.cat().charge(), play.events.len()), (Some(10.0), 0));
    assert_eq!(play.steps(&FIRE.repeat(12)).hurts("it").len(), 10);
    assert_eq!(play.count(|event| matches!(event, PlayerEvent::Fizzle { .. })), 2);
    assert_eq!(play.steps(&format!("{{ seconds = 5 }}, {FIRE}")).hurts("it").len(), 1, "no charge trickled back");
}

#[test]
fn kneading_or_rolling_refills_fast_on_carpet_and_moss_but_not_on_stone() {
    for (material, hold, state) in
        [("carpet", "", ThingState::KNEAD), ("moss", "'crouch'", ThingState::ROLL), ("stone", "", ThingState::IDLE)]
    {
        let floor = FLOOR.replace(" }", &format!(", material = '{material}' }}"));
        let mut play = Play::new(&[&floor, CAT, &thing("dummy", "it", 3.0, "")]);
        play.steps(&FIRE.repeat(10)).steps(&format!("{{ seconds = 2.1, hold = ['interact', {hold}] }}"));
        assert_eq!(play.cat().state, state);
        assert_eq!(play.cat().charge().unwrap() > 9.9, state != ThingState::IDLE);
    }
}

#[test]
fn a_wet_cat_shocks_what_is_shockable_within_four_metres_until_it_is_dry() {
    let dummies = [
        ("a", 1.0, true),
        ("b", -2.0, true),
        ("c", 3.0, true),
        ("d", 3.8, true),
        ("far", 4.4, true),
        ("dull", -1.0, false),
    ];
    let dummies =
        dummies.map(|(id, z, shockable)| thing("dummy", id, z, &format!("shockable = {shockable}"))).join(",");
    let mut play = Play::on_floor(&[&dummies, &thing("water", "puddle", 0.0, "size = [1, 0.04, 1]")]);
    play.steps("{ ticks = 2, press = ['laser'] }");
    assert_eq!(["a", "b", "c", "d", "far", "dull", "player"].map(|id| play.hurts(id).len()), [1, 1, 1, 1, 0, 0, 0]);
    assert_eq!(
        play.events
            .iter()
            .filter(|event| matches!(event.get(), Some(PlayerEvent::Arc { target, .. }) if target.as_str() != "d"))
            .count(),
        3
    );

    play.steps("{ seconds = 0.5, move = [1, 0] }, { seconds = 7.5 }, { ticks = 1, press = ['laser'] }");
    assert!(play.events.contains(&PlayerEvent::Shockwave { source: Id::player(), radius: 4.0 }.into()));
    play.steps("{ seconds = 0.6 }, { ticks = 1, press = ['laser'] }");
    assert_eq!(play.count(|event| matches!(event, PlayerEvent::Laser { .. })), 1);
}

#[test]
fn a_swimmer_shocks_further() {
    let mut play = Play::on_floor(&[&thing("water", "lake", 0.0, "size = [9, 2, 9]")]);
    assert!(
        play.steps("{ seconds = 1 }, { ticks = 1, press = ['laser'] }")
            .events
            .contains(&PlayerEvent::Shockwave { source: Id::player(), radius: 7.0 }.into())
    );
}

#[test]
fn a_swat_hurts_what_is_close_in_front_and_nothing_else() {
    for (z, hurts) in [(0.7, 1), (-0.7, 0), (1.3, 0)] {
        assert_eq!(
            Play::on_floor(&[&thing("dummy", "it", z, "")])
                .steps("{ seconds = 0.3, press = ['swat'] }")
                .hurts("it")
                .len(),
            hurts
        );
    }
}

#[test]
fn a_sack_goes_off_a_shelf_for_a_swat_but_not_for_a_shove_or_a_laser() {
    let shelf = r#"{ kind = "block", at = [0, 1, 0], size = [2, 2, 2] }, { kind = "player", at = [0, 2, 0] }"#;
    let mut play = Play::new(&[FLOOR, shelf, r#"{ kind = "loose", id = "it", prop = "sack", at = [0, 2, 0.7] }"#]);
    assert_near(play.steps(&format!("{FIRE} {{ seconds = 1, move = [0, 1] }}")).thing("it").at.y, 2.0, 0.02);
    assert!(play.steps("{ seconds = 2, press = ['swat'] }").thing("it").at.y < 0.4);
}
