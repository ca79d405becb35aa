//! Hints, the map's pin, and favours that can wait.

use glam::Vec2;
use level::{TICK_RATE, kinds::Lesson};
use whiskerwatt_sim::{Button, Choice, Deed, valley::ValleyEvent};

use crate::{
    bot::{Bot, meadow},
    friends::family_cat,
    play::CAT,
};

fn in_a_meadow(things: &str) -> Bot {
    Bot::in_level(meadow("hour = 9", &["{ kind = 'player', at = [0, 0, 0] }", things]), 0)
}

fn hint(bot: &Bot) -> Option<Lesson> {
    bot.now.part().copied()
}

#[test]
fn a_hint_goes_after_a_while_and_comes_back_later_each_time() {
    let mut bot = in_a_meadow("{ kind = 'hint', at = [0, 1, 0], size = [4, 2, 4], teach = 'meow' }");
    let hints = [1.0, 8.0, 3.0, 40.0, 10.0, 60.0, 50.0].map(|seconds| (bot.wait(seconds), hint(&bot).is_some()).1);
    assert_eq!(hints, [true, true, false, false, true, false, true]);
}

#[test]
fn a_jump_teaches_the_second_jump_until_one_has_been_made() {
    let mut bot = in_a_meadow("");
    let mut after = |presses| {
        bot.wait(6.0);
        let before = hint(&bot);
        (0..presses).for_each(|_| (bot.press(Button::Jump), bot.wait(0.15)).1);
        (before, hint(&bot))
    };
    assert_eq!([after(1), after(2), after(1)], [(None, Some(Lesson::DoubleJump)), (None, None), (None, None)]);
}

#[test]
fn stalking_is_taught_for_prey_ahead_and_not_on_the_heels_of_another_hint() {
    let prey = |z: i32| format!("{{ kind = 'prey', species = 'vole', at = [0, 0, {z}] }}");
    let hint_with = |things: &str| {
        let mut bot = in_a_meadow(things);
        bot.wait(0.3);
        let before = hint(&bot);
        bot.press(Button::Meow);
        bot.wait(0.2);
        [before, hint(&bot)]
    };
    assert_eq!(hint_with(&prey(9))[0], Some(Lesson::Stalk));
    assert_eq!(hint_with(&prey(-9)), [None, None]);
    let placed = "{ kind = 'hint', at = [0, 1, 0], size = [4, 2, 4], teach = 'meow' }";
    assert_eq!(hint_with(&format!("{}, {placed}", prey(9))), [Some(Lesson::Meow), None]);
}

#[test]
fn hunger_is_warned_of_before_it_bites_with_what_to_do_about_it() {
    let mut bot = in_a_meadow("");
    // Night comes first, and would teach this.
    bot.press(Button::Flashlight);
    let warned_at = (0..600 * TICK_RATE).find(|_| (bot.hold(Vec2::ZERO, &[]), hint(&bot).is_some()).1);
    assert!(warned_at > Some(60 * TICK_RATE) && hint(&bot) == Some(Lesson::Hunt) && !bot.life().is_hungry());

    let mut bot = family_cat();
    bot.wait(0.1);
    assert_eq!(hint(&bot), Some(Lesson::Hunt));
    bot.hunt();
    assert!((0..60).any(|_| (bot.wait(1.0), hint(&bot) == Some(Lesson::Eat)).1));
}

#[test]
fn a_pin_is_saved_and_goes_when_it_is_reached_or_taken_out() {
    let mut bot = Bot::in_valley(0);
    bot.choose(Choice::Do(Deed::Pin([0, 12])));
    bot.save_and_load();
    assert_eq!(bot.life().pin, Some([0, 12]));
    bot.go(|_| glam::vec3(0.0, 0.0, 12.0), 1.0);
    assert_eq!(bot.life().pin, None);
    bot.choose(Choice::Do(Deed::Pin([i16::MAX, i16::MIN])));
    bot.choose(Choice::Do(Deed::Unpin));
    assert_eq!(bot.life().pin, None);
}

#[test]
fn a_favour_can_be_put_off_and_taken_on_later_and_the_player_picks_which_to_follow() {
    let mut bot = Bot::in_valley(0);
    bot.talk_to("maypole");
    let asked = bot.answer(Deed::Hear);
    bot.answer(Deed::Later);
    assert_eq!(bot.life().favours().count(), 0);
    assert_eq!(bot.answer(Deed::Hear), asked);
    bot.answer(Deed::Favour);
    assert_eq!((bot.life().favours().count(), bot.life().tracked.as_deref()), (1, Some("maypole")));

    // A script need not hear it first.
    bot.talk_to("pudding");
    bot.choose(Choice::Do(Deed::Favour));
    assert_eq!((bot.life().favours().count(), bot.life().tracked.as_deref()), (2, Some("pudding")));
    bot.leave();
    for cat in ["maypole", "nobody"] {
        bot.choose(Choice::Do(Deed::Track(cat.into())));
        assert_eq!(bot.life().tracked.as_deref(), Some("maypole"));
    }
}

#[test]
fn a_gift_is_handed_over_and_no_list_keeps_the_line_of_another() {
    let mut bot = Bot::in_valley(0);
    let catch = bot.hunt();
    bot.talk_to("tuppence");
    let lines = [Deed::Wares, Deed::Back, Deed::Gifts].map(|deed| bot.answer(deed).pop().unwrap().text);
    assert!(lines[0] != lines[1] && lines[2] == "What will you give Tuppence?", "{lines:?}");
    bot.answer(Deed::Give(catch.clone()));
    assert!(bot.events.contains(&ValleyEvent::Gave { target: "tuppence".into(), item: catch }.into()));
}

#[test]
fn the_laser_is_taught_by_a_target_ahead_where_no_hint_is_placed() {
    let hints = [("laser", 6), ("laser", -6), ("press", 6)].map(|(trigger, z)| {
        let mut bot =
            in_a_meadow(&format!("{{ kind = 'button', id = 'it', trigger = '{trigger}', at = [0, 0, {z}] }}"));
        bot.wait(0.3);
        hint(&bot)
    });
    assert_eq!(hints, [Some(Lesson::Laser), None, None]);
}

#[test]
fn the_flashlight_is_taught_by_night_and_not_by_day() {
    let hints = [23, 11].map(|hour| {
        let mut bot = Bot::in_level(meadow(&format!("hour = {hour}, weather = 'clear'"), &[CAT]), 0);
        bot.wait(0.3);
        hint(&bot)
    });
    assert_eq!(hints, [Some(Lesson::Flashlight), None]);
}
