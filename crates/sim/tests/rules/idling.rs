//! A cat that is left alone.

use std::collections::BTreeSet;

use whiskerwatt_sim::{PlayerEvent, PlayerInput, ThingState};

use crate::play::*;

#[test]
fn it_sits_after_eight_seconds_and_then_does_something_else_every_three_to_eight() {
    let mut play = Play::on_floor(&[]);
    let events = (0..60 * 300).flat_map(|_| play.sim.step(&PlayerInput::default()));
    let pastimes = events.filter_map(|timed| {
        if let Some(PlayerEvent::IdleAnimation { name, .. }) = timed.event.get() {
            Some((timed.tick, *name))
        } else {
            None
        }
    });
    let pastimes: Vec<_> = pastimes.collect();
    assert_eq!(pastimes[0], (480, "sit_down"));
    for [(began, before), (next, after)] in pastimes.array_windows() {
        assert!((180..=480).contains(&(next - began)) && before != after && *after != "sit_down");
    }
    assert!(pastimes[1..].iter().map(|(_, name)| name).collect::<BTreeSet<_>>().len() >= 6);
}

#[test]
fn any_action_ends_it_at_once_and_the_camera_does_not() {
    for (input, sits) in
        [("aim = [5, 5, 5]", true), ("move = [1, 0]", false), ("press = ['meow']", false), ("press = ['jump']", false)]
    {
        let mut play = Play::on_floor(&[]);
        play.steps("{ seconds = 9, expect = { state = 'sit' } }");
        assert_eq!(play.steps(&format!("{{ ticks = 1, {input} }}")).cat().state == ThingState::SIT, sits, "{input}");
    }
}

#[test]
fn it_never_starts_while_the_cat_is_busy() {
    let cases = [
        ("{ kind = 'water', at = [0, 1, 0], size = [9, 2, 9] }", "", ThingState::SWIM),
        ("{ kind = 'mount', at = [0, 0, 0.5], species = 'snail' }", "press = ['interact']", ThingState::RIDE),
        (
            "{ kind = 'talker', at = [0, 0, 0.9], who = 'amigo', node = 'Amigo' }",
            "press = ['interact']",
            ThingState::TALK,
        ),
        ("{ kind = 'lamp', at = [3, 0, 0] }", "hold = ['crouch']", ThingState::CROUCH),
    ];
    for (thing, input, state) in cases {
        let mut play = Play::on_floor(&[thing]);
        play.steps(&format!("{{ seconds = 20, {input} }}"));
        assert_eq!(
            (play.cat().state, play.count(|event| matches!(event, PlayerEvent::IdleAnimation { .. }))),
            (state, 0)
        );
    }
}

#[test]
fn it_poses_at_once_when_asked() {
    let mut play = Play::on_floor(&[]);
    assert_eq!(play.steps("{ seconds = 1 }").cat().pastime, None);
    assert_eq!(play.steps("{ ticks = 1, choose = 'pose' }").cat().pastime, Some("sit_down"));
    assert!(play.steps("{ ticks = 1, choose = 'pose' }").cat().pastime.is_some_and(|name| name != "sit_down"));
}
