//! How long a skill takes, what its levels bring, and the sparks that kittens are born with.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use level::TICK_RATE;
use serde_json::json;
use whiskerwatt_sim::{
    Deed, HealthEvent, PlayerEvent, SecondDot, Skill,
    valley::{Perk, VALLEY, VALLEY_TEXT},
};

use crate::{
    bot::{Bot, saved_meadow},
    play::CAT,
};

const HOME: &str = "{ kind = 'den', id = 'home', name = 'Home', home = true, at = [0, 0, -9] }";
const POND: &str = "{ kind = 'water', at = [0, 0.4, 9], size = [12, 0.8, 12] }";

fn among(things: &[&str]) -> Bot {
    Bot::in_level(saved_meadow("hour = 15, weather = 'clear'", &[&[CAT, HOME], things].concat()), 0)
}

fn swim(bot: &mut Bot, seconds: f32) {
    bot.go(|_| Vec3::Z * 2.0, 0.5);
    (0..3 * TICK_RATE).for_each(|_| bot.hold(Vec2::Y, &[]));
    bot.wait(seconds);
}

#[test]
fn a_skill_grows_by_only_so_much_a_day_and_so_takes_about_a_year() {
    let mut bot = among(&[POND]);
    swim(&mut bot, 60.0);
    assert_eq!(bot.life().skills.practice(Skill::Swimming), VALLEY.skills.most_a_day[0]);
    bot.rest("home", Deed::Sleep);
    swim(&mut bot, 5.0);
    assert!(bot.life().skills.practice(Skill::Swimming) > VALLEY.skills.most_a_day[0]);

    let (mut practice, mut days, tuning) = (0, 0, &VALLEY.skills);
    while let Some(most) = tuning.most_a_day.get(tuning.levels.partition_point(|needed| *needed <= practice)) {
        (practice, days) = (practice + most, days + 1);
    }
    assert!((24..=32).contains(&days), "{days}");
}

#[test]
fn every_level_has_a_perk_of_its_own_and_a_saved_level_is_kept_with_its_perks() {
    let perks: BTreeSet<_> = VALLEY.skills.perks.values().flatten().collect();
    assert!(
        perks.len() == 4 * VALLEY.skills.levels.len() && perks.iter().all(|perk| VALLEY_TEXT.perks.contains_key(perk))
    );
    let charge_after_a_swim = |practice: u32| {
        let mut bot = among(&[POND]);
        bot.edit(|sections| {
            (sections["life"]["skills"], sections["vitals"]["charge"]) = (json!({ "swimming": practice }), json!(0))
        });
        assert_eq!(bot.life().skills.has(Perk::UnseenByFish), practice == 360);
        swim(&mut bot, 6.0);
        bot.now.player().charge().unwrap()
    };
    assert!(charge_after_a_swim(360) > charge_after_a_swim(0) + 2.0);
}

/// A cat with a spark, and one with none.
fn with_and_without(spark: &str, things: &[&str]) -> [Bot; 2] {
    [Some(spark), None].map(|spark| {
        let mut bot = among(things);
        bot.edit(|sections| sections["life"]["family"]["spark"] = json!(spark));
        bot.wait(1.1);
        bot
    })
}

fn hurt_by_a_zap(mut bot: Bot, at: Vec3) -> usize {
    bot.zap(at);
    bot.events.iter().filter(|event| matches!(event.get(), Some(HealthEvent::Damage { .. }))).count()
}

#[test]
fn a_ricochet_goes_round_a_corner_and_a_chain_jumps_to_two_more() {
    let bank = ["{ kind = 'block', at = [2.5, 1, 3], size = [1, 2, 8] }", "{ kind = 'dummy', at = [0, 0, 6] }"];
    assert_eq!(with_and_without("ricochet", &bank).map(|bot| hurt_by_a_zap(bot, Vec3::new(2.0, 0.4, 3.0))), [1, 0]);
    let row = [0, 2, 4, 6].map(|x| format!("{{ kind = 'rat', at = [{x}, 0, 7] }}"));
    let row = row.each_ref().map(String::as_str);
    assert_eq!(with_and_without("chain", &row).map(|bot| hurt_by_a_zap(bot, Vec3::new(0.0, 0.2, 7.0))), [3, 1]);
}

#[test]
fn a_wide_wave_is_wider_and_a_second_dot_stays_for_a_while() {
    let [wide, usual] =
        with_and_without("wide_wave", &["{ kind = 'drip', at = [0, 1, 0], size = [2, 2, 2] }"]).map(|mut bot| {
            bot.zap(Vec3::Z);
            let radius = |event: &PlayerEvent| {
                if let PlayerEvent::Shockwave { radius, .. } = event { Some(*radius) } else { None }
            };
            bot.events.iter().filter_map(|event| event.get()).find_map(radius).unwrap()
        });
    assert!(wide > usual * 1.5);
    let stays = with_and_without("second_dot", &[]).map(|mut bot| {
        bot.show_dot(Vec3::Z * 3.0, 1);
        [1.0, 25.0].map(|seconds| {
            bot.wait(seconds);
            bot.now.has::<SecondDot>()
        })
    });
    assert_eq!(stays, [[true, false], [false, false]]);
}
