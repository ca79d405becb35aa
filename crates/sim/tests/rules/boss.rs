//! The rules of Ninja and Amigo, one at a time. `tank.rs` has whole fights.

use level::Level;
use whiskerwatt_sim::{
    GameEvent, HealthEvent, PLAYER, PlayerEvent, ProgressEvent, Sim, ThingState,
    boss::{Ability, BOSS, BossEvent, LeafResult, Move, NinjaStatus},
    valley::SavedSpot,
};

use crate::play::*;

fn ninja(z: f32, health: f32) -> String {
    format!("{{ kind = 'ninja', id = 'ninja', at = [0, 0, {z}], facing = 180, health = {health} }}")
}

fn amigo(x: f32, z: f32) -> String {
    format!("{{ kind = 'amigo', id = 'amigo', at = [{x}, 0, {z}] }}")
}

fn pillar(x: f32, z: f32) -> String {
    format!("{{ kind = 'pillar', id = 'pillar', at = [{x}, 0, {z}] }}")
}

fn until(id: &str, state: &str) -> String {
    format!("{{ seconds = 60, until = {{ id = '{id}', state = '{state}' }} }}")
}

fn whole(z: f32) -> String {
    ninja(z, BOSS.ninja.health)
}

fn halved(z: f32) -> String {
    ninja(z, BOSS.ninja.health / 2.0)
}

impl Play {
    /// Each ability that was chosen, with its target.
    fn abilities(&self) -> Vec<(Ability, &str)> {
        let chosen = self.events.iter().filter_map(|event| match event.get()? {
            BossEvent::Ability { name, target, .. } => Some((*name, target.as_str())),
            _ => None,
        });
        chosen.collect()
    }

    fn health(&self, id: &str) -> f32 {
        self.thing(id).health.unwrap()
    }
}

#[test]
fn ninja_wakes_within_twenty_metres_and_follows_and_bites_the_tank_rather_than_amigo() {
    assert_eq!(Play::on_floor(&[&whole(21.0)]).steps("{ seconds = 3 }").states_of("ninja"), [ThingState::DOZE]);
    let mut play = Play::on_floor(&[&whole(7.0), &amigo(4.0, 12.0)]);
    play.steps("{ seconds = 6 }");
    assert!(play.hurts("player").contains(&"snap") && play.hurts("amigo").is_empty());
    let mut led = Play::on_floor(&[&whole(7.0)]);
    assert!(led.steps("{ seconds = 7, move = [1, 0] }").thing("ninja").at.x > 4.0 && led.hurts("player").is_empty());
}

#[test]
fn a_block_stops_a_snap_for_as_long_as_stamina_lasts_and_stamina_comes_back() {
    let mut play = Play::on_floor(&[&whole(2.5)]);
    assert!(play.steps("{ seconds = 5, hold = ['block'] }").hurts("player").is_empty());
    assert!(play.count(|event| matches!(event, PlayerEvent::Guarded { ability: "snap", .. })) >= 2);
    assert_eq!(
        play.steps("{ seconds = 3, hold = ['block'] }").count(|event| matches!(event, PlayerEvent::Winded { .. })),
        1
    );
    assert_ne!(play.cat().state, ThingState::BLOCK);

    let mut alone = Play::on_floor(&[]);
    assert!(alone.steps("{ seconds = 5, hold = ['block'] }").cat().stamina().is_some());
    assert!(alone.steps("{ seconds = 4 }").cat().stamina().is_none());
    assert_eq!(Play::on_floor(&[&whole(2.5)]).steps("{ seconds = 1 }").hurts("player"), ["snap"]);
}

#[test]
fn energy_fills_in_eight_seconds_and_the_most_desired_ability_spends_it_and_only_its_own_desire() {
    let mut play = Play::on_floor(&[&whole(19.0)]);
    assert!(play.steps("{ seconds = 7.9 }").abilities().is_empty());
    assert_near(play.thing("ninja").part::<NinjaStatus>().unwrap().energy, 0.99, 0.01);
    assert_eq!(play.steps("{ seconds = 0.2 }").abilities(), [(Ability::Charge, "player")]);
    assert_eq!(play.thing("ninja").part::<NinjaStatus>().unwrap().energy, 0.0);

    let mut bot = crate::bot::Bot::in_level(Level::built_in("ruin").unwrap(), 0);
    bot.fight_ninja(crate::tank::Style::Stalls);
    let choices = bot.events.iter().filter_map(|event| match event.get()? {
        BossEvent::Ability { name, desires, .. } if desires.len() == 2 => Some((*name, desires)),
        _ => None,
    });
    let choices: Vec<_> = choices.collect();
    assert!(choices[1..].iter().any(|(name, _)| *name == Ability::Rumble));
    for [(last, before), (name, desires)] in choices.array_windows() {
        assert!(desires.values().all(|other| *other <= desires[name]));
        let seconds = desires[last] / BOSS.ninja.desire_rates[last];
        for other in desires.keys().filter(|other| *other != last) {
            assert_near(desires[other], before[other] + seconds * BOSS.ninja.desire_rates[other], 0.05);
        }
    }
}

/// Ninja has walked down the z axis after the cat, and has begun to wind up a Charge at Amigo, who is beyond it.
fn charged(things: &[&str]) -> Play {
    let mut play = Play::on_floor(&[&[&*whole(19.0), &amigo(0.0, -2.0)], things].concat());
    assert_eq!(play.steps(&until("ninja", "wind_up")).abilities(), [(Ability::Charge, "amigo")]);
    play
}

#[test]
fn a_charge_is_wound_up_on_the_spot_runs_straight_and_stops_at_the_first_player() {
    let mut play = charged(&[]);
    let start = play.thing("ninja").at;
    play.steps(&until("ninja", "charge"));
    assert!((60..240).contains(&play.history.len()) && play.track("ninja").iter().all(|at| at.distance(start) < 0.2));
    let way = level::heading(play.thing("ninja").facing);
    play.steps(&until("ninja", "stunned"));
    assert!(play.track("ninja").iter().all(|at| (*at - start).reject_from(way).length() < 0.05));
    assert_eq!([play.hurts("player"), play.hurts("amigo")].concat(), ["charge"]);
}

#[test]
fn a_charge_takes_three_fifths_of_full_health_and_a_block_cuts_that() {
    let [open, blocking] = ["", "'block'"].map(|held| {
        let mut play = Play::on_floor(&[&whole(19.0)]);
        play.steps(&until("ninja", "charge")).steps(&format!("{{ seconds = 1.2, hold = [{held}] }}"));
        PLAYER.cat.health - play.health("player")
    });
    assert_near(open, PLAYER.cat.health * 0.6, 0.01);
    assert!(blocking > 0.0 && blocking < open / 4.0);
}

#[test]
fn a_charge_that_the_tank_does_not_stop_turns_him_on_amigo_until_a_hiss() {
    for (press, target) in [("", "amigo"), ("'meow'", "player")] {
        let mut play = charged(&[]);
        play.steps("{ seconds = 2, move = [-0.7, 0.7], hold = ['run'] }")
            .steps(&until("ninja", "stunned"))
            .steps(&until("ninja", "chase"));
        play.steps(&format!("{{ seconds = 0.5, press = [{press}] }}"));
        assert_eq!(play.thing("ninja").target.unwrap().as_str(), target);
    }
}

#[test]
fn one_hiss_holds_up_a_wind_up_and_no_number_of_them_makes_it_four_seconds() {
    let [none, one, many] = [0, 1, 9].map(|hisses| {
        let mut play = charged(&[]);
        let began = play.sim.tick();
        play.steps(&("{ seconds = 0.3, press = ['meow'] },".repeat(hisses) + &until("ninja", "charge")));
        (play.sim.tick() - began) as f32 / 60.0
    });
    assert!(one > none + 1.0 && one == many && many < 4.0, "{none} {one} {many}");
}

#[test]
fn a_charge_stops_at_a_wall_or_a_pillar_and_breaks_the_pillar_only_in_the_second_phase() {
    let wall = block([0.0, 2.0, 2.0], [60.0, 4.0, 0.2]);
    for (ninja, obstacle, breaks) in
        [(whole(19.0), &wall, 0), (whole(19.0), &pillar(0.0, 2.0), 0), (halved(19.0), &pillar(0.0, 2.0), 1)]
    {
        let mut play = Play::on_floor(&[&ninja, obstacle]);
        play.steps(&until("ninja", "charge")).steps(&until("ninja", "stunned"));
        assert!(play.hurts("player").is_empty() && play.thing("ninja").at.z < 5.0);
        assert_eq!(play.count(|event| matches!(event, HealthEvent::Broke { .. })), breaks);
    }
}

#[test]
fn at_half_health_he_rumbles_at_once_and_above_it_never() {
    let mut play = Play::on_floor(&[&halved(19.0)]);
    assert_eq!(play.steps("{ ticks = 2 }").abilities(), [(Ability::Rumble, "player")]);
    assert_eq!(play.thing("ninja").part::<NinjaStatus>().unwrap().phase, 2);
    let mut play =
        Play::on_floor(&[&ninja(19.0, BOSS.ninja.health / 2.0 + 1.0), &block([0.0, 2.0, 2.0], [80.0, 4.0, 0.2])]);
    let abilities = play.steps("{ seconds = 36 }").abilities();
    assert!(abilities.len() > 1 && abilities.iter().all(|(name, _)| *name == Ability::Charge));
}

#[test]
fn a_rumble_spares_only_those_behind_a_pillar_whatever_else_they_do() {
    for (x, held, lost) in [(0.0, "", 0.0), (1.2, "", 0.6), (1.2, "'block'", 0.6), (1.2, "'jump'", 0.6)] {
        let mut play = Play::on_floor(&[&halved(12.0), &pillar(x, 3.0)]);
        play.steps(&format!("{{ seconds = 2.2 }}, {{ seconds = 0.5, hold = [{held}] }}"));
        assert_near(1.0 - play.health("player") / PLAYER.cat.health, lost, 0.001);
    }
}

#[test]
fn only_magic_really_hurts_him() {
    let mut play = Play::on_floor(&[&whole(9.0)]);
    assert!(play.steps("{ seconds = 1, aim = [0, 1, 8], press = ['laser'] }").hurts("ninja").is_empty());
    assert_eq!(play.count(|event| matches!(event, BossEvent::Glanced { .. })), 1);
    assert_eq!(Play::on_floor(&[&whole(9.0), &amigo(9.0, 9.0)]).steps("{ seconds = 5 }").hurts("ninja"), ["spell"]);
}

#[test]
fn amigo_casts_from_afar_runs_from_close_by_and_moves_to_see_round_a_pillar() {
    for (things, first) in [
        ([amigo(9.0, 15.0), String::new()], ThingState::CAST),
        ([amigo(3.0, 15.0), String::new()], ThingState::AVOID),
        ([amigo(9.0, 15.0), pillar(7.4, 15.0)], ThingState::REPOSITION),
    ] {
        let mut play = Play::on_floor(&[&whole(15.0), &things[0], &things[1]]);
        assert_eq!(play.steps("{ ticks = 2 }").thing("amigo").state, first);
        play.steps(&until("amigo", "cast"));
        assert!(play.thing("amigo").at.distance(play.thing("ninja").at) > BOSS.amigo.too_near);
    }
}

#[test]
fn amigo_finishes_his_spell_and_only_then_runs_for_cover() {
    let mut play = Play::on_floor(&[&whole(19.0), &amigo(9.0, 8.0), &pillar(8.0, 10.5)]);
    assert_eq!(play.steps(&until("ninja", "wind_up")).thing("amigo").state, ThingState::CAST);
    play.steps("{ ticks = 2, press = ['meow'] }").steps(&until("amigo", "hide"));
    assert_eq!(play.count(|event| matches!(event, BossEvent::Spell { .. })), 1);

    let mut play = Play::on_floor(&[&halved(19.0), &amigo(9.0, 8.0), &pillar(6.5, 8.0)]);
    assert!(
        play.steps("{ seconds = 3 }").hurts("amigo").is_empty() && play.states_of("amigo").contains(&ThingState::HIDE)
    );
}

#[test]
fn with_nowhere_to_hide_amigo_flees_and_shut_in_he_keeps_looking() {
    let mut play = Play::on_floor(&[&halved(19.0), &amigo(9.0, 15.0)]);
    assert!(play.steps("{ seconds = 3.4 }").thing("amigo").at.distance(play.thing("ninja").at) > 13.0);
    let wall = block([5.0, 2.0, 0.0], [0.2, 4.0, 80.0]);
    let mut play = Play::on_floor(&[&whole(19.0), &amigo(15.0, 15.0), &wall]);
    assert_eq!(play.steps("{ seconds = 6 }").states_of("amigo"), [ThingState::IDLE, ThingState::REPOSITION]);
    assert!(play.track("amigo").iter().all(|at| at.x > 5.0));
}

#[test]
fn three_unbroken_seconds_of_licking_revive_amigo() {
    let fallen = "{ kind = 'amigo', id = 'amigo', at = [0, 0, 0.8], health = 1 }";
    let mut play = Play::on_floor(&[&halved(19.0), fallen]);
    play.steps(&until("amigo", "down")).steps("{ seconds = 0.7 }, { go_to = [0, 0, 0] }");
    let beside = play.thing("amigo").at;
    play.steps(&format!("{{ go_to = [{}, 0, {}], hold = ['run'] }}", beside.x, beside.z));
    let lick = |seconds: f32| format!("{{ ticks = 2 }}, {{ seconds = {seconds}, hold = ['interact'] }}");
    assert_eq!(play.steps(&lick(1.0)).steps(&lick(2.8)).thing("amigo").state, ThingState::DOWN);
    assert!(play.steps("{ seconds = 0.3, hold = ['interact'] }").health("amigo") > 0.0);
}

#[test]
fn no_pillar_is_a_safe_perch() {
    let ruin = Level::built_in("ruin").unwrap();
    let pillars: Vec<_> =
        ruin.things.iter().filter(|thing| thing.kind.name().as_str() == "pillar").map(|it| it.at).collect();
    assert_eq!(pillars.len(), 6);
    for (top, health) in pillars.iter().flat_map(|at| [1.0, 0.5].map(|share| (at, share * BOSS.ninja.health))) {
        let mut things: Vec<_> =
            pillars.iter().map(|at| format!("{{ kind = 'pillar', at = [{}, 0, {}] }}", at.x, at.z)).collect();
        let cat = format!("{{ kind = 'player', at = [{}, {}, {}] }}", top.x, BOSS.pillar.height, top.z);
        things.extend([FLOOR.to_owned(), cat, ninja(9.6, health)]);
        let mut play = Play::new(&things.iter().map(String::as_str).collect::<Vec<_>>());
        assert_near(play.steps("{ seconds = 1 }").cat().at.y, BOSS.pillar.height, 0.05);
        play.steps(&until("player", "dead"));
        assert!(play.hurts("player").iter().any(|by| ["stomp", "rumble"].contains(by)), "{top}");
    }
}

#[test]
fn in_either_phase_a_fallen_amigo_is_left_alone_and_a_fallen_tank_begins_the_fight_again() {
    for health in [1.0, 0.5].map(|share| share * BOSS.ninja.health) {
        let frail = "{ kind = 'amigo', id = 'amigo', at = [9, 0, 9], health = 1 }";
        let mut play = Play::on_floor(&[&ninja(19.0, health), frail, &pillar(0.0, 2.0)]);
        play.steps(&until("amigo", "down")).steps("{ ticks = 1 }").steps(&until("player", "dead"));
        let chased = play
            .history
            .iter()
            .filter_map(|moment| moment.get("ninja").filter(|it| it.state == ThingState::CHASE)?.target.clone());
        assert!(chased.into_iter().all(|target| target.is_player()) && play.hurts("amigo").is_empty());
        assert!(!play.abilities().is_empty() && play.abilities().iter().all(|(_, target)| *target == "player"));

        play.steps("{ ticks = 2 }").steps(&until("player", "idle"));
        assert!(
            play.history.len() < 180
                && play.count(|it| matches!(it, BossEvent::Unleashed { name: Move::Snap, .. })) == 0
        );
        assert_eq!(
            [play.health("ninja"), play.health("amigo"), play.health("player")],
            [health, 1.0, PLAYER.cat.health]
        );
        assert!(play.thing("pillar").state == ThingState::WHOLE && play.thing("ninja").at.z > 18.9);
    }
}

#[test]
fn the_overlay_shows_which_leaf_of_each_tree_is_running() {
    let mut play = Play::on_floor(&[&whole(19.0), &amigo(9.0, 9.0)]);
    let running = |play: &Play, id| {
        let thoughts = play.sim.thoughts(id).into_iter();
        thoughts.filter(|it| it.verdict == Some(LeafResult::Running)).map(|it| it.words).collect::<Vec<_>>()
    };
    play.steps("{ seconds = 1 }");
    assert_eq!([running(&play, "ninja"), running(&play, "amigo")], [["Follow"], ["Cast"]]);
    assert_eq!(running(play.steps(&until("ninja", "wind_up")), "ninja"), ["WindUp"]);
}

#[test]
fn four_coils_open_the_ruin_and_three_do_not() {
    let mut save = crate::saving::in_level("valley").sim.save().unwrap();
    save.visit_mut().checkpoint = Some("ruin_door".into());
    save.set::<SavedSpot>(None);
    save.progress_mut().items.extend(["mill_coil", "pump_coil", "mine_coil"].map(String::from));
    for opens in [false, true] {
        let mut play = Play::of(Sim::load(&save).unwrap());
        play.steps("{ seconds = 2.5, move = [0.17, -0.98] }");
        assert_eq!(play.sim.level().key() == "ruin", opens);
        save.progress_mut().items.insert("mast_coil".into());
    }
}

#[test]
fn a_spell_that_is_in_the_air_as_the_tank_faints_still_wins_the_fight() {
    let weak_cat = "{ kind = 'player', at = [0, 0, 0], health = 1 }";
    let fire = "{ kind = 'fire', at = [0, 0.5, 0], size = [9, 1, 9] }";
    for waits_for_the_spell in [true, false] {
        let mut play = Play::new(&[FLOOR, weak_cat, fire, &ninja(19.0, 1.0), &amigo(9.0, -2.0)]);
        play.steps(&format!("{{ ticks = 1, rules = {{ no_damage = true }} }}, {}", until("amigo", "cast")));
        while waits_for_the_spell && play.count(|it| matches!(it, BossEvent::Spell { .. })) == 0 {
            play.steps("{ ticks = 1 }");
        }
        play.steps("{ seconds = 2, rules = { no_damage = false } }");
        let died = |id: &str| GameEvent::from(HealthEvent::Died { target: id.into() });
        let ends: Vec<_> = play
            .events
            .into_iter()
            .filter(|it| matches!(it.get(), Some(HealthEvent::Died { .. })) || it.get() == Some(&ProgressEvent::Won))
            .collect();
        let won = if waits_for_the_spell { vec![died("ninja"), ProgressEvent::Won.into()] } else { Vec::new() };
        assert_eq!(ends, [vec![died("player")], won].concat());
    }
}
