//! The HUD shows what matters now, and nothing else.

use bevy::{input::ButtonState, prelude::*};
use game::{Happened, Screen};
use lucide_icons::Icon;
use sim::{
    ProgressEvent,
    valley::{EntryKind, JournalEntry, ValleyEvent},
    zones::ZoneEvent,
};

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
fn a_goal_without_words_names_the_thing_to_take_and_one_with_words_keeps_them() {
    let prize = "{ kind = 'pickup', id = 'prize', item = 'yarn', at = [0, 0, 9] }";
    let drawn = ["", ", text = 'Mind the step'"].map(|text| {
        let mut rig = Rig::laid_out(Screen::Playing, "", None);
        let level = format!(
            "format = 1\ngoal = {{ with = ['prize']{text} }}\nthings = [{{ kind = 'player', at = [0, 0, 0] }}, {prize}]"
        );
        let level = level::Level::from_source(&level::Source::new("goal", level), "".as_ref()).unwrap();
        let wanted = format!("Find and take: {}", level.item("yarn").title);
        rig.0.insert_resource(game::Game::new(sim::Sim::new(level, default())));
        [rig.wait(0.3, 10.0).draws(&wanted), rig.draws("Mind the step")]
    });
    assert_eq!(drawn, [[true, false], [false, true]]);
}

#[test]
fn a_place_s_name_and_a_scene_s_line_take_turns() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.0.world_mut().write_message(Happened(ProgressEvent::Entered { name: "Here".into() }.into()));
    rig.0.world_mut().write_message(Happened(ZoneEvent::Scene { lines: vec!["Look".into()] }.into()));
    let drawn = [1.0, 2.0, 2.0].map(|seconds| [rig.wait(seconds, 10.0).draws("Here"), rig.draws("Look")]);
    assert_eq!(drawn, [[true, false], [false, true], [false, false]]);
}

#[test]
fn news_of_the_borders_is_kept_from_a_newcomer_and_other_news_is_not() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    let tell = |rig: &mut Rig, what, words| {
        let entry = JournalEntry { day: 0, what, names: vec!["Reed".into(), "Fen".into()] };
        rig.0.world_mut().write_message(Happened(ValleyEvent::News { entry }.into()));
        rig.wait(0.2, 10.0).draws(words)
    };
    assert!(!tell(&mut rig, EntryKind::Taken, "Reed has taken Fen"));
    assert!(tell(&mut rig, EntryKind::Entered, "Reed"));
    rig.load(include_str!("../../../../../examples/town/city.json")).wait(10.0, 5.0);
    assert!(tell(&mut rig, EntryKind::Taken, "Reed has taken Fen"));
}

#[test]
fn a_timed_button_counts_down_on_the_screen_until_it_goes_off() {
    let button = "{ kind = 'button', at = [0, 0, 0.6], seconds = 3 }";
    let mut rig = Rig::laid_out(Screen::Playing, button, None);
    let timer = Icon::Timer.unicode().to_string();
    assert!(!rig.wait(0.3, 10.0).draws(&timer));
    assert!(rig.keys(&[KeyCode::KeyE]).wait(0.3, 10.0).draws(&timer));
    assert!(!rig.wait(3.5, 10.0).draws(&timer));
}
