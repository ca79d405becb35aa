//! The commands that stage a scene, as the wedding uses them, and the mistakes that are found in them.

use glam::{Vec3, Vec3Swizzles};
use level::{Level, Source};
use whiskerwatt_sim::{
    Choice, PlayerInput, Sim,
    script::Script,
    talk::{Goal, Shot, TalkStage, check_staging, check_yarn},
};

use crate::{
    bot::Bot,
    play::Play,
    story_scripts::{SCENES, play_through},
};

fn wedding() -> Script {
    Script::read(format!("{SCENES}/wedding.toml").as_ref()).unwrap()
}

/// The kitten is waiting to be led.
fn in_the_aisle() -> Bot {
    let mut play = Play::of(Sim::for_script(&wedding()).unwrap());
    play.steps(
        "{ until = { talk = 'line' } }, { choose = 'leave', until = { talk = 'goal' } },
         { go_to = 'wedding_arrived', until = { talk = 'line' } }, { choose = 'leave', until = { talk = 'goal' } }",
    );
    Bot::of(play.sim)
}

#[test]
fn a_group_is_there_only_while_its_scene_is_on_unless_that_keeps_it() {
    let before = Sim::for_script(&wedding()).unwrap();
    assert!(before.describe("wedding_pip").is_none() && in_the_aisle().now.get("wedding_pip").is_some());
    let mut bot = play_through(&wedding()).unwrap();
    bot.save_and_load();
    assert!(bot.sim.describe("wedding_pip").is_none() && bot.sim.describe("wedding_rung_again").is_some());
    assert_eq!(bot.life().family.mate.as_deref(), Some("maypole"));
}

#[test]
fn a_goal_frees_the_player_and_a_line_holds_them_and_has_the_camera() {
    let mut bot = in_the_aisle();
    let moves = |bot: &mut Bot| {
        let from = bot.at();
        (0..20).for_each(|_| bot.hold(glam::Vec2::NEG_Y, &[]));
        bot.at().distance(from) > 0.2
    };
    assert!(moves(&mut bot) && bot.now.has::<Goal>() && !bot.now.has::<Shot>());
    bot.show_dot(bot.locate("wedding_page") + Vec3::Z, 1);
    bot.show_dot(bot.locate("wedding_delivered") - Vec3::Y * 0.3, 4);
    assert!(!moves(&mut bot) && !bot.now.has::<Goal>() && bot.now.has::<Shot>());
    bot.choose(Choice::Leave);
    assert_eq!(bot.sim.talk_stage(), TalkStage::Question, "skipping stops at a question");
}

#[test]
fn a_scene_that_goes_wrong_spawns_its_group_afresh() {
    let mut bot = in_the_aisle();
    let (start, middle) = (bot.locate("wedding_page"), bot.locate("wedding"));
    for way in [Vec3::new(2.4, 0.0, -2.0), Vec3::new(2.6, 0.0, 0.6), Vec3::new(2.3, 0.0, 2.3)] {
        bot.go(|_| middle + way - Vec3::X * 0.8, 0.3);
        bot.show_dot(bot.sim.level().terrain.as_ref().unwrap().ground((middle + way).xz()), 3);
    }
    assert!(bot.now.speech().is_some_and(|speech| speech.text.contains("cake")), "{:?}", bot.now.speech());
    bot.choose(Choice::Leave);
    assert!(bot.sim.talk_stage() == TalkStage::Goal && bot.locate("wedding_page").distance(start) < 0.1);
}

#[test]
fn a_scene_that_is_walked_out_of_or_saved_in_leaves_nothing_behind_and_does_not_count() {
    let [mut walker, mut saver] = [(); 2].map(|()| in_the_aisle());
    walker.go(|bot| if bot.sim.talk_stage() == TalkStage::Over { bot.at() } else { bot.locate("bee_meadow") }, 1.0);
    saver.save_and_load();
    for mut bot in [walker, saver] {
        bot.tick(&PlayerInput::default());
        assert!(bot.sim.talk_stage() == TalkStage::Over && !bot.sim.groups().has("wedding"));
        assert_eq!((bot.life().family.mate.as_deref(), bot.life().family.engaged.as_deref()), (None, Some("maypole")));
        bot.talk_to("maypole");
        assert!(bot.is_offered(&whiskerwatt_sim::Deed::Wed), "it can be begun again");
    }
}

#[test]
fn a_mistake_in_a_command_is_named_with_its_line() {
    let valley = Level::built_in("valley").unwrap();
    let fault_in = |line: &str| {
        let files = [Source::new("scene.yarn", format!("title: Scene\n---\n{line}\n===\n"))];
        check_yarn(&files, &valley.own).and_then(|()| check_staging(&files, &valley)).err().map(|it| it.to_string())
    };
    assert_eq!(fault_in("<<walk dabble wedding_porch>>"), None);
    for (line, cause) in [
        ("<<walk dabble>>", "<<walk ACTOR THING>>"),
        ("<<wlak dabble home>>", "`walk`"),
        ("<<walk dable home>>", "`dable`"),
        ("<<walk player home>>", "the player can only"),
        ("<<spawn wedding_porch>>", "group"),
        ("<<wait 600>>", "60 seconds"),
        ("<<behave dabble chace>>", "`chase`"),
        ("<<wait_for wedding_porch>>", "switch"),
        ("Go. #gaol", "`goal`"),
    ] {
        assert!(
            fault_in(line).is_some_and(|fault| fault.starts_with("scene.yarn:3") && fault.contains(cause)),
            "{:?}",
            fault_in(line)
        );
    }
}

#[test]
fn a_group_refuses_what_cannot_come_and_go_and_nothing_outside_may_name_its_things() {
    let fault_in = |things: &str| {
        let text = format!("format = 1\nthings = [{{ kind = 'player', at = [0, 0, 0] }}, {things}]");
        Level::from_source(&Source::new("level", text), "".as_ref()).err().map(|fault| fault.to_string())
    };
    let group = |member: &str| format!("{{ kind = 'group', id = 'all', at = [0, 0, 0], things = [{member}] }}");
    let cue = group("{ kind = 'cue', id = 'go', at = [0, 0, 0] }");
    assert_eq!(fault_in(&cue), None);
    assert!(
        fault_in(&group("{ kind = 'rat', at = [0, 0, 0] }"))
            .is_some_and(|fault| fault.contains("cannot be in a group"))
    );
    let cake = |more: &str| fault_in(&group(&format!("{{ kind = 'prop', prop = 'cake', at = [0, 0, 0], {more} }}")));
    assert_eq!(cake("scale = [2, 2, 2]"), None);
    assert!(cake("festive = true").is_some_and(|fault| fault.contains("cannot have `festive`")));
    assert!(fault_in(&format!("{cue}, {{ kind = 'lamp', at = [0, 0, 0], power = {{ with = ['go'] }} }}")).is_some());
}
