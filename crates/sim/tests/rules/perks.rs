//! What each level of a skill brings, beside a cat that is one level short of it.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use level::{TICK_RATE, kinds::Effect, props};
use serde_json::{Value, json};
use whiskerwatt_sim::{
    Button, Deed, ThingState,
    hunting::{PreyStatus, Stalking},
    valley::{Perk, VALLEY},
};

use crate::{
    bot::{Bot, saved_meadow},
    play::{CAT, block},
    story_saves::bond,
};

/// The cat begins in it.
const LAKE: &str = "{ kind = 'water', at = [0, 0.5, 0], size = [100, 1, 100] }";
const YARROW: &str = "{ kind = 'pickup', id = 'herb', item = 'yarrow', at = [0, 0, 0.5] }";

/// Gives a cat the level that brings a perk, or the one before it.
fn train(sections: &mut Value, perk: Perk, has_it: bool) {
    let found = |(skill, perks): (_, &[Perk; 5])| Some((skill, perks.iter().position(|it| *it == perk)?));
    let (skill, index) = VALLEY.skills.perks.iter().find_map(found).unwrap();
    let practice = (index + usize::from(has_it)).checked_sub(1).map_or(0, |level| VALLEY.skills.levels[level]);
    sections["life"]["skills"] = json!({ json!(skill).as_str().unwrap(): practice });
    // So that it learns no more while it is tried.
    sections["life"]["practised_today"] = json!({ json!(skill).as_str().unwrap(): 99 });
}

/// What a trial comes to with a perk, and without.
fn tried<T>(perk: Perk, things: &[&str], trial: impl Fn(&mut Bot) -> T) -> [T; 2] {
    [true, false].map(|has_it| {
        let mut bot = Bot::in_level(saved_meadow("hour = 9, weather = 'clear'", &[&[CAT], things].concat()), 0);
        bot.edit(|sections| train(sections, perk, has_it));
        bot.wait(1.1);
        let outcome = trial(&mut bot);
        assert_eq!(bot.life().skills.has(perk), has_it);
        outcome
    })
}

fn prey(species: &str, z: f32) -> String {
    format!("{{ kind = 'prey', id = 'prey', species = '{species}', at = [0, 0, {z}] }}")
}

/// The most alert that the prey gets while the cat paces to and fro.
fn alarms(bot: &mut Bot, held: &[Button]) -> f32 {
    let alertness = (0..90).map(|tick| {
        bot.hold(if tick < 45 { Vec2::X } else { Vec2::NEG_X }, held);
        bot.now.get("prey").unwrap().part::<PreyStatus>().map_or(0.0, |it| it.alertness)
    });
    alertness.fold(0.0, f32::max)
}

fn mends(bot: &mut Bot, seconds: f32) -> f32 {
    bot.edit(|sections| sections["vitals"]["health"] = json!(20));
    bot.wait(seconds);
    bot.now.player().health.unwrap() - 20.0
}

#[test]
fn a_hunter_wiggles_sooner_reads_prey_further_treads_softer_and_stuns_with_the_laser() {
    let [quick, usual] = tried(Perk::QuickWiggle, &[&prey("vole", 3.3)], |bot| {
        (0..25).for_each(|_| bot.hold(Vec2::ZERO, &[Button::Crouch]));
        bot.now.part::<Stalking>().unwrap().wiggle
    });
    assert!(usual > 0.0 && quick > usual * 1.4, "{quick} {usual}");
    assert_eq!(tried(Perk::FarSense, &[], |bot| bot.life().skills.reads_prey_within() > 25.0), [true, false]);
    let wall = block([0.0, 1.0, 1.0], [19.0, 2.0, 0.2]);
    let [soft, usual] = tried(Perk::SoftPaws, &[&prey("rabbit", 7.0), &wall], |bot| alarms(bot, &[Button::Run]));
    assert!(soft < usual, "{soft} {usual}");
    let is_stunned = tried(Perk::StunningBeam, &[&prey("rabbit", 9.0)], |bot| {
        bot.zap(bot.now.get("prey").unwrap().middle);
        bot.now.get("prey").is_some_and(|it| it.state == ThingState::STUNNED)
    });
    assert_eq!(is_stunned, [true, false]);
}

#[test]
fn a_good_hunter_meets_more_moles_which_are_rare() {
    let glade = "{ kind = 'territory', at = [0, 0, 0], name = 'Here', region = 'glade' }";
    let [lucky, usual] = tried(Perk::RarePrey, &[glade], |bot| {
        let mut moles = BTreeSet::new();
        for lap in 0..60 {
            bot.go(|_| Vec3::X * [-40.0, 40.0][lap % 2], 1.0);
            moles.extend(bot.now.things.iter().map(|it| it.id.clone()).filter(|id| id.as_str().starts_with("mole#")));
        }
        moles.len()
    });
    assert!(usual > 0 && lucky * 2 > usual * 3, "{lucky} {usual}");
}

#[test]
fn a_fighter_mends_faster_and_in_a_fight_and_cows_foes_with_a_hiss() {
    let [quick, usual] = tried(Perk::LickWounds, &[], |bot| mends(bot, 10.0));
    assert!(usual > 0.0 && quick > usual * 1.8, "{quick} {usual}");
    let in_a_fight = |bot: &mut Bot| {
        bot.edit(|sections| {
            sections["life"]["colonies"]["reputation"]["reed"] = json!(-100);
            sections["vitals"]["health"] = json!(60);
        });
        let is_set_upon = (0..4_000).any(|_| {
            bot.wait(0.5);
            bot.is_attacked()
        });
        assert!(is_set_upon);
    };
    let theirs = "{ kind = 'territory', at = [0, 0, 0], name = 'Theirs', region = 'glade', colony = 'reed' }";
    let grounds = [theirs, "{ kind = 'camp', colony = 'reed', at = [50, 0, 50] }"];
    let rallies = tried(Perk::SecondWind, &grounds, |bot| {
        in_a_fight(bot);
        (0..10 * TICK_RATE).any(|_| {
            let (before, was_attacked) = (bot.now.player().health, bot.is_attacked());
            bot.hold(Vec2::ZERO, &[]);
            was_attacked && bot.is_attacked() && before > Some(0.0) && bot.now.player().health > before
        })
    });
    assert_eq!(rallies, [true, false]);
    let cows = tried(Perk::CowingHiss, &grounds, |bot| {
        in_a_fight(bot);
        let is_close =
            |bot: &Bot| bot.now.things.iter().any(|it| it.target.is_some() && it.at.distance(bot.at()) < 2.0);
        assert!((0..20 * TICK_RATE).any(|_| {
            bot.hold(Vec2::ZERO, &[]);
            is_close(bot)
        }));
        bot.press(Button::Meow);
        bot.now.things.iter().any(|it| !it.id.is_player() && it.seconds_of(Effect::Cowed).is_some())
    });
    assert_eq!(cows, [true, false]);
    let is_left_alone = tried(Perk::NoPatrols, &grounds, |bot| {
        bot.edit(|sections| sections["life"]["colonies"]["reputation"]["reed"] = json!(-100));
        (0..600).all(|_| {
            bot.wait(0.5);
            !bot.is_attacked()
        })
    });
    assert_eq!(is_left_alone, [true, false]);
}

#[test]
fn a_great_fighter_has_a_third_companion() {
    let comes = tried(Perk::ThirdCompanion, &["{ kind = 'camp', colony = 'bramble', at = [0, 0, 8] }"], |bot| {
        bot.edit(|sections| {
            for (cat, follows) in [("nettle", true), ("sorrel", true), ("pudding", false)] {
                sections["life"]["bonds"][cat] = bond(json!({ "follows": follows }));
            }
        });
        bot.talk_to("pudding");
        bot.answer(Deed::Follow);
        bot.life().bonds["pudding"].follows
    });
    assert_eq!(comes, [true, false]);
}

#[test]
fn a_swimmer_sprints_mends_finds_things_and_goes_unseen_by_fish() {
    let [sprint, usual] = tried(Perk::SprintSwim, &[LAKE], |bot| {
        (0..4 * TICK_RATE).for_each(|_| bot.hold(Vec2::Y, &[Button::Run]));
        bot.at().z
    });
    assert!(usual > 1.0 && sprint > usual * 1.5, "{sprint} {usual}");
    let [quick, usual] = tried(Perk::MendingSwim, &[LAKE], |bot| mends(bot, 10.0));
    assert!(quick > usual + 20.0, "{quick} {usual}");
    let finds = tried(Perk::Beachcombing, &[LAKE], |bot| {
        bot.wait(240.0);
        bot.life().bag.iter().any(|(item, _)| props::items()[item].sort == props::ItemSort::Trinket)
    });
    assert_eq!(finds, [true, false]);
    assert_eq!(tried(Perk::UnseenByFish, &[LAKE, &prey("trout", 1.5)], |bot| alarms(bot, &[]) == 0.0), [true, false]);
}

#[test]
fn a_forager_picks_two_carries_more_comes_back_sooner_and_lives_on_herbs() {
    let pick = |bot: &mut Bot| {
        bot.go(|bot| bot.locate("herb"), 0.3);
        bot.press(Button::Interact);
        bot.life().bag.count("yarrow")
    };
    assert_eq!(tried(Perk::DoublePick, &[YARROW], pick), [2, 1]);
    let picks_a_sixth = tried(Perk::BigBag, &[YARROW], |bot| {
        bot.edit(|sections| sections["life"]["bag"] = json!({ "yarrow": VALLEY.bag.of_each }));
        pick(bot) > VALLEY.bag.of_each
    });
    assert_eq!(picks_a_sixth, [true, false]);
    let is_back = tried(Perk::QuickRegrowth, &[YARROW], |bot| {
        pick(bot);
        bot.go(|_| Vec3::X * 5.0, 0.5);
        bot.wait(props::items()["yarrow"].regrows.unwrap() * 0.6);
        bot.now.get("herb").unwrap().state == ThingState::WHOLE
    });
    assert_eq!(is_back, [true, false]);
    let [fed, usual] = tried(Perk::HeartyHerbs, &[], |bot| {
        bot.edit(|sections| {
            (sections["life"]["bag"], sections["life"]["hunger"]) = (json!({ "yarrow": 1 }), json!(60));
            sections["vitals"]["health"] = json!(20);
        });
        bot.choose(whiskerwatt_sim::Choice::Do(Deed::Eat("yarrow".into())));
        bot.life().hunger
    });
    assert!(fed < usual - 5.0, "{fed} {usual}");
}
