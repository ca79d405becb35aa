//! No button, in any state, leaves the cat in two states at once or stuck in one.

use strum::VariantArray;
use whiskerwatt_sim::{Button, PlayerInput, ThingState};

use crate::play::*;

/// What to put by the cat, and the steps that bring it into each state.
const WAYS_IN: [(ThingState, &str, &str); 16] = [
    (ThingState::IDLE, "", "{ ticks = 2 }"),
    (ThingState::CROUCH, "", "{ ticks = 9, hold = ['crouch'] }"),
    (ThingState::JUMP, "", "{ ticks = 9, hold = ['jump'] }"),
    (ThingState::DODGE, "", "{ ticks = 3, press = ['dodge'] }"),
    (ThingState::BLOCK, "", "{ ticks = 9, hold = ['block'] }"),
    (ThingState::BLOCK, "{ kind = 'mount', at = [0, 0, 0.4], species = 'snail' }", "{ ticks = 9, hold = ['block'] }"),
    (
        ThingState::RIDE,
        "{ kind = 'chimera', at = [0, 0, 0.6], parts = ['roach_legs'] }",
        "{ ticks = 9, press = ['interact'] }",
    ),
    (ThingState::SIT, "", "{ seconds = 9 }"),
    (ThingState::SIT, "{ kind = 'box', at = [0, 0, 0.4] }", "{ ticks = 9, press = ['interact'] }"),
    (ThingState::DOZE, "{ kind = 'checkpoint', at = [0, 0, 0.4] }", "{ ticks = 9, press = ['interact'] }"),
    (
        ThingState::KNEAD,
        "{ kind = 'block', at = [0, 0, 0], size = [2, 0.01, 2], material = 'moss' }",
        "{ ticks = 20 }, { ticks = 9, hold = ['interact'] }",
    ),
    (ThingState::SWIM, "{ kind = 'water', at = [0, 1, 0], size = [9, 2, 9] }", "{ seconds = 2 }"),
    (
        ThingState::CLIMB,
        "{ kind = 'rope', at = [0, 0.4, 0.7], length = 5 }",
        "{ seconds = 0.6, move = [0, 1], hold = ['jump'] }",
    ),
    (
        ThingState::RIDE,
        "{ kind = 'mount', at = [0, 0, 0.4], species = 'pigeon' }, { kind = 'box', at = [0, 0, 1.1] }, { kind = 'rope', at = [0.4, 0, 0.8], length = 5 }",
        "{ ticks = 9, press = ['interact'] }",
    ),
    (
        ThingState::TALK,
        "{ kind = 'talker', at = [0, 0, 0.7], who = 'amigo', node = 'Amigo' }, { kind = 'mount', at = [1.1, 0, 0], species = 'snail' }",
        "{ ticks = 9, press = ['interact'] }",
    ),
    (
        ThingState::STUNNED,
        "{ kind = 'zone', at = [0, 0.5, 0], size = [1, 1, 1], effect = 'stunned', power = { pulse = [0.1, 900] } }",
        "{ ticks = 9 }",
    ),
];

#[test]
fn every_pair_of_buttons_in_every_state_leaves_one_state_and_a_way_out() {
    let cat = "{ kind = 'player', at = [0, 0, 0], health = 50 }";
    for (state, things, steps) in WAYS_IN {
        for (first, second) in Button::VARIANTS
            .iter()
            .copied()
            .flat_map(|first| Button::VARIANTS.iter().copied().map(move |second| (first, second)))
        {
            let mut play = Play::new(&[FLOOR, cat, things]);
            assert_eq!(play.steps(steps).cat().state, state);
            for held in [vec![], vec![first], vec![first, second], vec![second], vec![]] {
                let command = PlayerInput { held: held.into_iter().collect(), ..PlayerInput::default() };
                (0..4).for_each(|_| play.tick(&command));
            }
            for moment in &play.history {
                let cat = moment.player();
                let signs = [cat.riding().is_some(), moment.speech().is_some(), cat.pastime.is_some()];
                let states = [ThingState::RIDE, ThingState::TALK, ThingState::SIT].map(|state| cat.state == state);
                assert!(
                    signs[..2] == states[..2] && (states[2] || !signs[2]),
                    "{first:?}, {second:?} in {state:?}: {cat:?}"
                );
            }
            play.steps("{ seconds = 1.5, choose = 'checkpoint' }, { seconds = 0.4, move = [-1, 0] }");
            assert!(
                play.cat().at.x < -0.3 && matches!(play.cat().state, ThingState::WALK | ThingState::SWIM),
                "{first:?}, {second:?} in {state:?}"
            );
        }
    }
}
