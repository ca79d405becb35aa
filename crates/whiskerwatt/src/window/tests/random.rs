//! Random keys, clicks and taps, through play, the menus, building, saving and loading.

use std::collections::HashSet;

use bevy::{
    input::ButtonState::{Pressed, Released},
    prelude::{KeyCode::*, *},
};
use game::Screen;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use ui::Request;

use super::{Rig, layout::FAMILY};
use crate::store::Contents;

const VILLAGE: &str = include_str!("../../../../../examples/town/village.json");
const HELD: [KeyCode; 8] = [KeyW, KeyW, KeyA, KeyS, KeyD, ShiftLeft, KeyC, KeyE];
const TAPPED: [KeyCode; 18] = [
    Space, Enter, Escape, Tab, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, KeyB, KeyE, KeyF, KeyG, KeyP, KeyQ, KeyR,
    KeyV, KeyX, KeyZ,
];

impl Rig {
    fn do_anything(&mut self, dice: &mut ChaCha8Rng) {
        let world = self.0.world_mut();
        let items: Vec<_> = world.query_filtered::<Entity, With<Interaction>>().iter(world).collect();
        let items: Vec<_> = items.into_iter().filter_map(|item| self.bounds(item)).collect();
        let state = if dice.random_bool(0.4) { Pressed } else { Released };
        match (dice.random_range(0..10), items.choose(dice)) {
            // The title's pages would open the system's file chooser.
            _ if self.screen() == Screen::Title => self.ask(Request::Play(0)),
            (0..3, Some(item)) => self.tap_at(item.center()),
            (3, _) => self.tap_at(vec2(dice.random_range(0.0..1280.0), dice.random_range(0.0..720.0))),
            (4, _) => self.mouse(*[MouseButton::Left, MouseButton::Right].choose(dice).unwrap(), state),
            (5..8, _) => self.tap(*TAPPED.choose(dice).unwrap()),
            _ => self.key(*HELD.choose(dice).unwrap(), state),
        };
        self.wait(0.2, 10.0);
    }
}

/// Returns the screens that came up.
fn play_at_random(save: &str, seed: u64, moves: usize) -> HashSet<Screen> {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::laid_out(Screen::Title, "", Some(folder.path()));
    rig.wait(0.2, 30.0).give("cat.json", save.as_bytes());
    let (mut dice, mut screens) = (ChaCha8Rng::seed_from_u64(seed), HashSet::new());
    for _ in 0..moves {
        rig.do_anything(&mut dice);
        screens.insert(rig.screen());
        let is_inside = |at: Vec3| at.abs().cmplt(Vec3::splat(level::limits::WORLD_METRES)).all();
        assert!(rig.game().now().things.iter().all(|thing| is_inside(thing.at)), "seed {seed}");
    }
    rig.ask(Request::Title).finish_saving();
    let kept = Contents::of(&folder.path().join("slot-1"));
    assert!(kept.faults.is_empty() && kept.newest().is_some() && rig.times_told("could not be saved") == 0);
    screens
}

#[test]
fn a_few_minutes_of_it_break_nothing() {
    let screens = play_at_random(VILLAGE, 1, 600);
    assert!(screens.len() >= 4, "{screens:?}");
}

#[test]
#[ignore = "takes some minutes"]
fn hours_of_it_break_nothing() {
    for seed in 0..24 {
        println!("{seed}: {:?}", play_at_random([VILLAGE, FAMILY][seed as usize % 2], seed, 1_500));
    }
}
