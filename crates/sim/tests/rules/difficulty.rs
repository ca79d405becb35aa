use std::path::Path;

use level::{Level, LevelName, Source};
use whiskerwatt_sim::{
    Choice, Difficulty, GameEvent, HealthEvent, PlayerInput, Rules, Sim, Start,
    script::{Recording, Script},
};

use crate::play::*;

const RAT: &str = r#"{ kind = "rat", id = "rat", at = [0, 0, 5], facing = 180 }"#;

fn under(rules: &str, mut play: Play) -> Play {
    play.steps(&format!("{{ ticks = 1, rules = {{ {rules} }} }}"));
    play
}

#[test]
fn the_difficulty_scales_wounds_and_with_no_damage_a_hit_lands_and_takes_nothing() {
    let lost = |rules| {
        let mut play = under(rules, Play::on_floor(&[RAT]));
        assert!(!play.steps("{ seconds = 3 }").hurts("player").is_empty());
        100.0 - play.cat().health.unwrap()
    };
    let usual = lost("");
    assert!(usual > 0.0);
    let others = ["difficulty = 'easy'", "difficulty = 'hard'", "no_damage = true"].map(lost);
    assert_eq!(others, [usual * 0.5, usual * 1.5, 0.0]);
}

#[test]
fn the_difficulty_scales_the_cats_hits_on_a_foe_and_not_on_a_crate() {
    let dealt = |rules, thing| {
        let mut play = under(rules, Play::on_floor(&[thing]));
        play.steps("{ seconds = 0.3, aim = 'it', press = ['laser'] }");
        let amount = |event: &GameEvent| {
            if let Some(HealthEvent::Damage { amount, .. }) = event.get() { Some(*amount) } else { None }
        };
        play.events.iter().find_map(amount).unwrap()
    };
    for (thing, factor) in
        [("{ kind = 'rat', id = 'it', at = [0, 0, 5] }", 1.5), ("{ kind = 'crate', id = 'it', at = [0, 0, 5] }", 1.0)]
    {
        assert_eq!(dealt("difficulty = 'easy'", thing), dealt("", thing) * factor);
    }
}

#[test]
fn the_difficulty_scales_hunger_and_with_no_hunger_the_belly_is_full() {
    let hunger = |rules| {
        let mut play = under(rules, Play::of(Sim::new(Level::built_in("valley").unwrap(), Start::default())));
        let before = play.steps("{ seconds = 1.5 }").sim.life().hunger;
        let after = play.steps("{ seconds = 4 }").sim.life().hunger;
        (after - before, after)
    };
    assert_near(hunger("difficulty = 'hard'").0 / hunger("").0, 1.5, 0.01);
    assert_eq!(hunger("no_hunger = true"), (0.0, 0.0));
}

#[test]
fn rules_hold_in_the_next_level_and_a_recording_replays_them() {
    let rules = Rules { difficulty: Difficulty::Hard, ..Rules::default() };
    let (mut live, mut recording) =
        (Play::on_floor(&[RAT]), Recording::new(LevelName::BuiltIn("mill".into()), Start::default()));
    for tick in 0..200 {
        live.tick(
            &recording
                .note(&PlayerInput { choice: (tick == 0).then_some(Choice::Rules(rules)), ..PlayerInput::default() }),
        );
    }
    let text = recording.script().to_toml(Path::new(".")).unwrap();
    let mut script = Script::from_source(&Source::new("recording", text), Path::new("")).unwrap();
    assert_eq!(Play::on_floor(&[RAT]).script(&script).sim.state_hash(), live.sim.state_hash());
    script.steps[0].rules = None;
    assert_ne!(Play::on_floor(&[RAT]).script(&script).sim.state_hash(), live.sim.state_hash());

    live.steps("{ ticks = 2, chapter = 'mill' }");
    assert_eq!((live.sim.level().key(), live.sim.rules()), ("mill", rules));
}
