//! The HUD shows what matters now, and nothing else.

use bevy::{input::ButtonState, prelude::*};
use game::{Happened, Screen};
use lucide_icons::Icon;
use sim::{ProgressEvent, zones::ZoneEvent};

use super::Rig;

impl Rig {
    fn draws(&mut self, words: &str) -> bool {
        self.place_of(words).is_some()
    }
}

#[test]
fn a_bar_shows_only_while_it_is_short_or_the_game_is_paused() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    let bars = |rig: &mut Rig| [Icon::Heart, Icon::Zap].map(|icon| rig.draws(&icon.unicode().to_string()));
    assert_eq!(bars(rig.wait(1.0, 10.0)), [false, false]);
    rig.mouse(MouseButton::Left, ButtonState::Pressed).mouse(MouseButton::Left, ButtonState::Released);
    assert_eq!(bars(rig.wait(0.5, 10.0)), [false, true]);
    assert_eq!(bars(rig.open(Screen::Paused)), [true, true]);
}

#[test]
fn a_place_s_name_and_a_scene_s_line_take_turns() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.0.world_mut().write_message(Happened(ProgressEvent::Entered { name: "Here".into() }.into()));
    rig.0.world_mut().write_message(Happened(ZoneEvent::Scene { lines: vec!["Look".into()] }.into()));
    let drawn = [1.0, 2.0, 2.0].map(|seconds| [rig.wait(seconds, 10.0).draws("Here"), rig.draws("Look")]);
    assert_eq!(drawn, [[true, false], [false, true], [false, false]]);
}
