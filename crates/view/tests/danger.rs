//! The danger that the music follows.

use std::path::Path;

use art::music::Danger::{self, *};
use level::{Level, Source};
use sim::{
    PlayerInput, Sim, Snapshot, Start, ThingSnapshot, ThingState,
    boss::NinjaStatus,
    chimeras::{TamingStatus, Trust},
    roaches::Fright,
    valley::BrawlStatus,
};
use whiskerwatt_view::danger_in;

/// On a floor with so many of a kind, in a row so many metres away.
fn facing(kind: &str, count: usize, metres: f32) -> Sim {
    let foes: String =
        (0..count).map(|x| format!("{{ kind = '{kind}', id = 'foe{x}', at = [{x}, 0, {metres}] }},")).collect();
    let floor = "{ kind = 'block', at = [0, -0.5, 0], size = [70, 1, 70] }, { kind = 'player', at = [0, 0, 0] }";
    let source = Source::new("test", format!("format = 1\nthings = [{floor}, {foes}]"));
    Sim::new(Level::from_source(&source, Path::new("")).unwrap(), Start::default())
}

fn with_foes(mut now: Snapshot, change: impl Fn(&mut ThingSnapshot)) -> Danger {
    now.things.iter_mut().filter(|thing| thing.id.as_str().starts_with("foe")).for_each(change);
    danger_in(&now)
}

#[test]
fn it_follows_what_creatures_do_and_how_near_and_many_they_are() {
    for (kind, count, metres, state, danger) in [
        ("rat", 1, 12.0, ThingState::PATROL, Calm),
        ("rat", 1, 5.0, ThingState::PATROL, Wary),
        ("rat", 1, 5.0, ThingState::DEAD, Calm),
        ("rat", 1, 12.0, ThingState::SEARCH, Wary),
        ("rat", 3, 12.0, ThingState::CHASE, Fight),
        ("rat", 4, 12.0, ThingState::CHASE, Fury),
        ("rat", 4, 30.0, ThingState::CHASE, Calm),
        ("roach", 1, 3.0, ThingState::CRAWL, Calm),
        ("roach", 1, 3.0, ThingState::CHARGE_MOUTH, Fight),
        ("stray", 8, 5.0, ThingState::CHASE, Calm),
        ("stray", 1, 5.0, ThingState::FLEE, Wary),
        ("stray", 8, 5.0, ThingState::FLEE, Fight),
    ] {
        let found = with_foes(facing(kind, count, metres).snapshot(), |foe| foe.state = state);
        assert_eq!(found, danger, "{count} {kind} {state:?} at {metres}");
    }
}

#[test]
fn it_follows_fright_a_brawl_and_the_owlwolf() {
    let calm = facing("dummy", 1, 12.0).snapshot();
    for (meter, danger) in [(0.0, Calm), (0.2, Wary), (0.5, Fight), (0.9, Fury)] {
        let mut fright = Fright::default();
        fright.meter = meter;
        assert_eq!(danger_in(&calm.clone().with(fright)), danger);
    }
    for (ally, danger) in [(None, Wary), (Some(0), Fight)] {
        let brawl = BrawlStatus { sides: [None, None], standing: [2, 2], ally };
        assert_eq!(danger_in(&calm.clone().with(brawl)), danger);
    }
    for (target, danger) in [(calm.player().id.clone(), Fight), ("another".into(), Calm)] {
        assert_eq!(with_foes(calm.clone(), |foe| foe.target = Some(target.clone())), danger);
    }
    let courtship =
        TamingStatus { owlwolf: "foe0".into(), trust: Trust::Wild, is_asleep: false, suspicion: 0.0, watched: 0.0 };
    for (state, danger) in [(ThingState::DOZE, Calm), (ThingState::PROWL, Calm), (ThingState::STALK, Fight)] {
        let now = calm.clone().with(courtship.clone());
        assert_eq!(with_foes(now, |foe| foe.state = state), danger);
    }
}

#[test]
fn the_ruin_is_calm_while_ninja_sleeps_or_is_beaten_and_furious_in_his_second_phase() {
    let [asleep, roused] = [30.0, 8.0].map(|metres| {
        let mut sim = facing("ninja", 1, metres);
        (0..30).for_each(|_| drop(sim.step(&PlayerInput::default())));
        sim.snapshot()
    });
    assert_eq!([&asleep, &roused].map(danger_in), [Calm, Fight]);
    assert_eq!(with_foes(roused.clone(), |ninja| ninja.part_mut::<NinjaStatus>().unwrap().phase = 2), Fury);
    assert_eq!(with_foes(roused, |ninja| ninja.state = ThingState::DEAD), Calm);
}
