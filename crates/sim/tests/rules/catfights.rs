//! Cats of different colonies.

use glam::Vec3Swizzles;
use level::{facing_of, kinds::Effect, turn_between};
use whiskerwatt_sim::{
    ThingState,
    fighting::{FightEvent, FighterStatus},
};

use crate::{bot::Bot, play::*};

const TOUGH_CAT: &str = "{ kind = 'player', at = [0, 0, 0], invulnerable = true }";

fn rival(id: &str, colony: &str, [x, z]: [f32; 2], more: &str) -> String {
    format!("{{ kind = 'cat', id = '{id}', colony = '{colony}', at = [{x}, 0, {z}], {more} }}")
}

fn ring(count: usize, radius: f32) -> Vec<String> {
    let spot = |index: usize| (level::heading(index as f32 * 360.0 / count as f32) * radius).xz().into();
    (0..count).map(|index| rival(&format!("c{index}"), "reed", spot(index), "")).collect()
}

fn among(player: &str, cats: &[String]) -> level::Level {
    level(&[FLOOR, player].into_iter().chain(cats.iter().map(String::as_str)).collect::<Vec<_>>())
}

fn play(player: &str, cats: &[String]) -> Play {
    Play::of(Bot::in_level(among(player, cats), 0).sim)
}

fn target_of(play: &Play, id: &str) -> Option<String> {
    play.thing(id).target.map(|target| target.to_string())
}

#[test]
fn a_cat_comes_for_the_player_from_within_twelve_metres_and_no_further() {
    let mut play = play(CAT, &[rival("near", "reed", [11.5, 0.0], ""), rival("far", "reed", [-12.5, 0.0], "")]);
    play.steps("{ seconds = 7 }");
    assert_eq!([target_of(&play, "near"), target_of(&play, "far")], [Some("player".into()), None]);
    assert_eq!(play.states_of("near")[..3], [ThingState::IDLE, ThingState::APPROACH, ThingState::ATTACK]);
    assert!(!play.hurts("player").is_empty() && play.states_of("far") == [ThingState::IDLE]);
}

#[test]
fn cats_fight_other_colonies_but_not_their_own_nor_a_cat_with_none() {
    let loner = "{ kind = 'cat', id = 'loner', at = [21, 0, 1] }".to_owned();
    let cats = [
        rival("friend", "crag", [1.5, 0.0], ""),
        rival("a", "reed", [20.0, 0.0], ""),
        rival("b", "bramble", [24.0, 0.0], ""),
        loner,
    ];
    let mut play = play("{ kind = 'player', at = [0, 0, 0], colony = 'crag' }", &cats);
    play.steps("{ seconds = 10 }");
    assert_eq!(
        ["friend", "a", "b", "loner"].map(|id| target_of(&play, id)),
        [None, Some("b".into()), Some("a".into()), None]
    );
    assert!(!play.hurts("a").is_empty() && play.hurts("loner").is_empty() && play.hurts("player").is_empty());
}

#[test]
fn a_cat_finds_its_way_round_a_wall() {
    let mut play = play(CAT, &[rival("rival", "reed", [0.0, 6.0], ""), block([0.0, 1.0, 3.0], [9.0, 2.0, 0.3])]);
    assert!(!play.steps("{ seconds = 9 }").hurts("player").is_empty());
    assert!(play.track("rival").iter().any(|at| at.x.abs() > 4.5));
}

#[test]
fn attackers_share_out_their_targets_though_one_is_nearer() {
    let mut cats: Vec<_> =
        (0..4).map(|index| rival(&format!("c{index}"), "reed", [index as f32 - 1.5, 5.0], "")).collect();
    cats.push(rival("friend", "crag", [0.0, -2.0], "invulnerable = true"));
    let mut play = play("{ kind = 'player', at = [0, 0, 0], colony = 'crag' }", &cats);
    play.steps("{ ticks = 2 }");
    let on_player = (0..4).filter(|index| target_of(&play, &format!("c{index}")).as_deref() == Some("player")).count();
    assert!((2..4).contains(&on_player), "{on_player} of 4");
}

#[test]
fn every_blow_is_wound_up_for_half_a_second_and_blows_come_one_at_a_time() {
    let mut play = play(TOUGH_CAT, &ring(3, 4.0));
    play.steps("{ seconds = 40 }");
    let tells = |tick: usize| {
        play.history[tick]
            .things
            .iter()
            .filter_map(|it| it.part::<FighterStatus>().and_then(|it| it.telegraph))
            .collect::<Vec<_>>()
    };
    let strikes: Vec<_> =
        (31..play.history.len()).filter(|tick| tells(*tick).iter().any(|it| it.wound == 1.0)).collect();
    assert!(play.hurts("player").len() > 10);
    assert!(
        strikes
            .iter()
            .all(|tick| !tells(tick - 30).is_empty() && tells(*tick).iter().filter(|it| it.wound == 1.0).count() == 1)
    );
}

#[test]
fn three_cats_are_beaten_by_dodging_and_not_without() {
    let health_left = |seed, dodges| {
        let mut bot = Bot::in_level(among(CAT, &ring(3, 5.0)), seed);
        bot.wait(0.3);
        bot.fight(dodges);
        bot.now.player().health.unwrap()
    };
    let [nimble, stolid] =
        [true, false].map(|dodges| (0..10).map(|seed| health_left(seed, dodges)).collect::<Vec<_>>());
    assert!(
        nimble.iter().all(|left| *left > 0.0) && stolid.iter().filter(|left| **left == 0.0).count() >= 8,
        "{nimble:?} {stolid:?}"
    );
    assert!(play(CAT, &ring(3, 5.0)).steps("{ seconds = 25 }").states_of("player").contains(&ThingState::DEAD));
}

#[test]
fn twelve_attackers_never_become_a_ball() {
    let mut play = play(TOUGH_CAT, &ring(12, 6.0));
    play.steps("{ seconds = 20 }, { seconds = 6, move = [1, 0] }, { seconds = 3, move = [-1, 0], hold = ['run'] }, { seconds = 20 }");
    for moment in &play.history {
        let cats: Vec<_> = moment.things.iter().filter(|it| !it.id.is_player()).map(|it| it.at).collect();
        let near = |at: glam::Vec3, metres: f32| cats.iter().filter(|other| other.distance(at) < metres).count();
        assert!(cats.iter().all(|at| near(*at, 0.4) == 1 && near(*at, 0.8) <= 5), "at tick {}", moment.tick);
    }
    let attackers = (0..12).filter(|index| play.states_of(&format!("c{index}")).contains(&ThingState::ATTACK));
    assert!(attackers.count() >= 10, "they take turns");
}

#[test]
fn a_duel_sees_a_feint_in_every_minute_three_metres_straight_back_and_then_a_return() {
    let mut play = play(TOUGH_CAT, &[rival("rival", "reed", [0.0, 4.0], "")]);
    for _ in 0..3 {
        play.steps("{ seconds = 60 }");
        let states: Vec<_> = play.history.iter().map(|moment| moment.get("rival").unwrap().state).collect();
        let start = states
            .array_windows()
            .position(|[before, now]| *before != ThingState::FEINT && *now == ThingState::FEINT)
            .unwrap();
        let end = start + 1 + states[start + 1..].iter().position(|state| *state != ThingState::FEINT).unwrap();
        // The player moves before the rival thinks, so the rival saw them where that tick left them.
        let (track, player) = (play.track("rival"), play.history[start + 1].player().at);
        let ran = track[end] - track[start];
        assert_near(ran.length(), 3.0, 0.2);
        assert_near(turn_between(facing_of(player - track[start]), facing_of(ran)).abs(), 180.0, 6.0);
        assert!(track[end..].iter().any(|at| at.distance(player) < 2.5));
    }
}

#[test]
fn a_hiss_cows_and_a_call_brings_a_friend_from_beyond_sight() {
    let mut play =
        play(TOUGH_CAT, &[rival("rival", "reed", [0.0, 4.0], ""), rival("friend", "reed", [0.0, -20.0], "")]);
    play.steps("{ seconds = 150 }");
    let first = |fits: &dyn Fn(&whiskerwatt_sim::Snapshot) -> bool| play.history.iter().position(fits).unwrap();
    assert!(
        first(&|it| it.get("rival").unwrap().state == ThingState::CALL)
            < first(&|it| it.get("friend").unwrap().target.is_some())
    );
    assert!(
        first(&|it| it.things.iter().any(|cat| cat.state == ThingState::HISS))
            < first(&|it| it.player().seconds_of(Effect::Cowed).is_some())
    );
}

#[test]
fn a_shot_from_afar_brings_the_victim_s_colony_and_not_another() {
    let cats = [
        rival("victim", "reed", [0.0, 20.0], ""),
        rival("friend", "reed", [5.0, 22.0], ""),
        rival("other", "crag", [0.0, -20.0], ""),
    ];
    let mut play = play(CAT, &cats);
    play.steps("{ seconds = 1, aim = 'victim', press = ['laser'] }");
    assert_eq!(["victim", "friend", "other"].map(|id| target_of(&play, id).is_some()), [true, true, false]);
}

#[test]
fn a_beaten_cat_limps_home_and_does_not_die() {
    let mut play = play(TOUGH_CAT, &[rival("rival", "reed", [0.0, 10.0], "health = 5")]);
    play.steps("{ seconds = 2 }, { seconds = 12, aim = 'rival', press = ['laser'] }");
    assert_eq!(play.count(|event| matches!(event, FightEvent::Beaten { .. })), 1);
    assert!(
        play.thing("rival").state == ThingState::LIMP
            && play.thing("rival").at.z > 9.8
            && !play.states_of("rival").contains(&ThingState::DEAD)
    );
}
