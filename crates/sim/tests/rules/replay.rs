use std::{num::NonZeroU64, path::Path};

use level::{Level, LevelName, Source};
use serde_json::{Value, json};
use whiskerwatt_sim::{
    Choice, PlayerInput, Sim, Start,
    script::{Recording, Script, Trace},
    valley::Life,
};

use crate::{play::*, roaming::random_commands};

#[test]
fn a_recording_replays_exactly_and_another_play_has_another_hash() {
    let start = Start { seed: 7, new_game: true };
    let fresh = || Sim::new(Level::built_in("mill").unwrap(), start);
    let (mut live, mut recording) = (fresh(), Recording::new(LevelName::BuiltIn("mill".into()), start));
    for (tick, mut command) in random_commands(5).take(3000).enumerate() {
        command.aim = command.aim.filter(|_| tick % 7 > 2);
        command.choice = match tick {
            700 => Some(Choice::Name("\"Zoë\" \\ {x}".into())),
            2000 => Some(Choice::BackToCheckpoint),
            _ => None,
        };
        live.step(&recording.note(&command));
    }
    let text = recording.script().to_toml(Path::new(".")).unwrap();
    let mut script = Script::from_source(&Source::new("recording", text), Path::new("")).unwrap();
    assert_eq!((script.seed, script.new_game), (7, true));
    assert_eq!(Play::of(fresh()).script(&script).sim.state_hash(), live.state_hash());

    script.steps.pop();
    assert_ne!(Play::of(fresh()).script(&script).sim.state_hash(), live.state_hash());
}

#[test]
fn a_stick_at_minus_zero_replays_as_it_played() {
    let mut recording = Recording::new(LevelName::BuiltIn("valley".into()), Start::default());
    let mut live = Play::on_floor(&[]);
    for stick in [[0.0, 0.0], [-0.0, -0.0], [0.0, -1.0], [-0.0, -1.0], [-0.0, -0.0]] {
        (0..20)
            .for_each(|_| live.tick(&recording.note(&PlayerInput { stick: stick.into(), ..PlayerInput::default() })));
        assert_eq!(Play::on_floor(&[]).script(recording.script()).sim.state_hash(), live.sim.state_hash());
    }
}

#[test]
fn a_trace_has_the_start_every_nth_tick_and_the_last_with_all_events() {
    let mut sim = Play::on_floor(&[r#"{ kind = "dummy", id = "it", at = [0, 0, 3] }"#]).sim;
    let mut out = Vec::new();
    let mut trace = Trace::begin(&mut out, NonZeroU64::new(4).unwrap(), &sim).unwrap();
    for tick in 1..=10 {
        let events = sim.step(&PlayerInput {
            held: (tick == 2).then_some(whiskerwatt_sim::Button::Laser).into_iter().collect(),
            ..PlayerInput::default()
        });
        trace.note(&sim, &events).unwrap();
    }
    trace.finish(&sim).unwrap();

    let lines: Vec<Value> = serde_json::Deserializer::from_slice(&out).into_iter().map(Result::unwrap).collect();
    assert_eq!(lines.iter().map(|line| line["tick"].clone()).collect::<Value>(), json!([0, 4, 8, 10]));
    let player = json!({"id": "player", "kind": "player", "at": [0.0, 0.0, 0.0], "facing": 0.0, "up": [0.0, 1.0, 0.0],
        "state": "idle", "health": 100.0, "effects": [], "charge": 10.0, "velocity": [0.0, 0.0, 0.0]});
    assert_eq!(lines[0]["things"][1], player);
    let damage = json!({"tick": 2, "event": "damage", "target": "it", "type": "fire", "amount": 20.0, "source": "player", "ability": "laser"});
    assert_eq!((&lines[1]["events"][0]["event"], &lines[1]["events"][1]), (&json!("laser"), &damage));
    assert_eq!(lines[2]["events"], json!([]));
}

#[test]
fn the_hash_tells_apart_plays_that_differ_only_in_their_luck_or_their_progress() {
    let hash = |seed| Sim::new(level(&[FLOOR, CAT]), Start { seed, new_game: false }).state_hash();
    assert!(hash(1) == hash(1) && hash(1) != hash(2));
    let save = crate::saving::in_level("mill").sim.save().unwrap();
    let mut richer = save.clone();
    richer.get_mut::<Life>().unwrap().acorns += 1;
    let [poor, rich, again] = [&save, &richer, &save].map(|save| Sim::load(save).unwrap().state_hash());
    assert!(poor == again && poor != rich);
}

#[test]
fn the_hash_does_not_depend_on_the_path_by_which_a_level_was_named() {
    let text = format!(
        "format = 1\nthings = [{FLOOR}, {CAT}, {{ kind = 'scene', at = [0, 0, 0], size = [2, 2, 2], lines = ['Hm'] }}]"
    );
    let [played, replayed] = ["yard.toml", "./yard.toml"].map(|path| {
        let level = Level::from_source(&Source::new(path, &text), Path::new("")).unwrap();
        Play::of(Sim::new(level, Start::default())).steps("{ ticks = 2 }").sim.state_hash()
    });
    assert_eq!(played, replayed);
}

#[test]
fn one_features_luck_does_not_depend_on_another_feature_but_does_on_the_seed() {
    let track = |seed, others| {
        let things = [FLOOR, CAT, "{ kind = 'prey', id = 'vole', species = 'vole', at = [0, 0, 30] }", others];
        Play::of(Sim::new(level(&things), Start { seed, new_game: false })).steps("{ seconds = 30 }").track("vole")
    };
    let crowd = "{ kind = 'stray', at = [30, 0, -30] }, { kind = 'swarm', at = [-30, 0, -30], count = 5, radius = 1 }";
    assert!(track(1, "") == track(1, crowd) && track(1, "") != track(2, ""));
}
