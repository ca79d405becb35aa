//! Whatever a player would call progress is there again after a load, and after a visit elsewhere.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{KindName, Level, Moment, calendar::TICKS_A_DAY, kinds::Species};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whiskerwatt_sim::{
    Button, Choice, Deed, PlayerInput, Sim, Start, ThingState,
    herding::HerdingEvent,
    valley::{BrawlStatus, EntryKind, FestivalScore, Life, SavedSpot},
};

use crate::{
    bot::{Bot, meadow},
    farm::herd,
    friends::play_on,
    play::*,
    saving::{in_level, reloaded},
};

/// The first chapter's solution, up to a shot.
fn mill_solved_until(shot: &str) -> Play {
    let (mut script, _) = example("glade-to-coil");
    script.steps.truncate(script.steps.iter().position(|step| step.shot.as_deref() == Some(shot)).unwrap() + 1);
    let mut play = Play::of(Sim::for_script(&script).unwrap());
    play.script(&script);
    play
}

fn changes(play: &Play) -> Vec<(String, ThingState)> {
    let lasts = |state| matches!(state, ThingState::OPEN | ThingState::BROKEN | ThingState::DEAD | ThingState::TAKEN);
    let things = play.sim.snapshot().things.into_iter();
    let things = things.filter(|it| lasts(it.state) && ["door", "crate", "rat"].contains(&it.kind.name()));
    let stays =
        |id: &str| !matches!(&play.sim.level().thing(id).unwrap().kind, level::Kind::Door(it) if !it.stays_open);
    things.filter(|it| stays(it.id.as_str())).map(|it| (it.id.to_string(), it.state)).collect()
}

#[test]
fn a_work_is_as_it_was_left_after_a_save_elsewhere_unless_it_is_played_afresh() {
    let mut play = mill_solved_until("cage");
    let (left, checkpoint) = (changes(&play), play.sim.save().unwrap().visit().checkpoint);
    assert!(left.len() > 5 && checkpoint.is_some(), "{left:?}");
    play.steps("{ ticks = 1, chapter = 'pumphouse' }, { ticks = 1, chapter = 'valley' }");

    let mut back = reloaded(&play);
    assert_eq!(changes(back.steps("{ ticks = 2, resume = 'mill' }")), left);
    assert_eq!(back.sim.save().unwrap().visit().checkpoint, checkpoint);
    assert_eq!(changes(play.steps("{ ticks = 2, chapter = 'mill' }")), []);
    assert_eq!(
        play.steps("{ ticks = 1, chapter = 'valley' }").sim.visit_to("mill").map(|it| it.changed.len()).unwrap_or(0),
        0
    );
}

#[test]
fn a_cat_that_walks_back_into_a_finished_work_comes_in_by_the_door_and_finds_it_finished() {
    let mut play = reloaded(&mill_solved_until("outside"));
    assert_eq!(play.sim.level().key(), "valley");
    let mut bot = Bot::of(play.sim);
    while bot.sim.level().key() == "valley" && bot.sim.tick() < 900 {
        bot.hold(bot.towards(Vec3::new(0.0, 0.0, 41.95)), &[]);
    }
    play = Play::of(bot.sim);
    assert_eq!((play.thing("loft_door").state, play.thing("coil").state), (ThingState::OPEN, ThingState::TAKEN));
    assert!(play.cat().at.distance(play.sim.level().thing("player").unwrap().at) < 0.5);
}

#[test]
fn a_thing_without_an_id_is_remembered_by_its_place_when_the_level_is_edited() {
    let built_in = |things: &[&str]| {
        let mut level = level(&[&[FLOOR, CAT], things].concat());
        level.built_in = Some("mill".into());
        level
    };
    let (near, far) = ("{ kind = 'crate', at = [0, 0, 2] }", "{ kind = 'crate', at = [5, 0, 2] }");
    let mut play = Play::of(Sim::new(built_in(&[near]), Start::default()));
    play.steps("{ seconds = 0.5, press = ['laser'] }, { seconds = 0.5, press = ['laser'] }, { seconds = 0.5, press = ['laser'] }");
    let edited = Play::of(Sim::load_in(built_in(&[far, near]), &play.sim.save().unwrap()));
    assert_eq!(["crate#3", "crate#4"].map(|id| edited.thing(id).state), [ThingState::WHOLE, ThingState::BROKEN]);
}

fn in_valley_at(valley: &Level, spot: Vec2, change: impl FnOnce(&mut whiskerwatt_sim::Save)) -> Bot {
    let mut save = Sim::new(valley.clone(), Start::default()).save().unwrap();
    save.set(Some(SavedSpot { at: valley.terrain.as_ref().unwrap().ground(spot), facing: 0.0 }));
    change(&mut save);
    Bot::of(Sim::load_in(valley.clone(), &save))
}

/// The cat jumps at random round the stilts, ramps and decks of Reed's huts.
#[test]
fn a_cat_comes_back_standing_where_it_stood_however_narrow_that_is() {
    let (valley, mut dice) = (Level::built_in("valley").unwrap(), ChaCha8Rng::seed_from_u64(3));
    let hut = Vec3::new(-42.0, 0.0, -90.4);
    let mut bot = in_valley_at(&valley, hut.xz() - Vec2::X * 4.0, |_| {});
    let mut up_high = 0;
    for _ in 0..400 {
        let goal = hut + level::heading(dice.random_range(0.0..360.0)) * dice.random_range(0.5..2.5);
        let down = [Button::Jump, Button::Run][dice.random_range(0..2)];
        (0..dice.random_range(15..50)).for_each(|_| bot.hold(bot.towards(goal), &[down]));
        bot.wait(0.6);
        let (stood, state) = (bot.at(), bot.now.player().state);
        let is_high = stood.y > valley.terrain.as_ref().unwrap().height(stood.xz()) + 0.5;
        if state == ThingState::IDLE && is_high && up_high < 8 {
            up_high += 1;
            let mut loaded = Bot::of(Sim::load_in(valley.clone(), &bot.sim.save().unwrap()));
            loaded.wait(0.5);
            assert!(loaded.at().distance(stood) < 0.03, "it stood at {stood}, and is at {}", loaded.at());
            assert_eq!(loaded.now.player().state, state, "at {stood}");
        }
    }
    assert_eq!(up_high, 8);
}

#[test]
fn a_cat_that_was_under_something_low_or_swimming_comes_back_so() {
    let (slab, pond) =
        (block([0.0, 0.65, 3.0], [4.0, 0.5, 4.0]), "{ kind = 'water', at = [0, 0.4, -5], size = [8, 0.8, 8] }");
    let mut level = meadow("hour = 11", &[CAT, &slab, pond]);
    level.built_in = Some("valley".into());
    for (way, state) in [(Vec2::Y, ThingState::CROUCH), (Vec2::NEG_Y, ThingState::SWIM)] {
        let mut bot = Bot::in_level(level.clone(), 0);
        (0..200).for_each(|_| bot.hold(way, &[Button::Crouch]));
        bot.wait(1.0);
        let mut loaded = Bot::of(Sim::load_in(level.clone(), &bot.sim.save().unwrap()));
        loaded.wait(0.5);
        assert!(loaded.at().distance(bot.at()) < 0.03 && loaded.now.player().state == state, "{}", loaded.at());
    }
}

#[test]
fn a_festivals_game_goes_on_after_a_load_with_its_points_and_its_clock() {
    let valley = Level::built_in("valley").unwrap();
    let green = valley.thing("festival_green").unwrap().at.xz();
    let mut bot =
        in_valley_at(&valley, green, |save| save.get_mut::<Life>().unwrap().now = Moment(TICKS_A_DAY * 55 / 2));
    bot.talk_to("maypole");
    bot.save_and_load();
    assert_eq!(bot.now.part::<FestivalScore>(), None);
    bot.talk_to("maypole");
    bot.answer(Deed::Play);
    let ring = bot.now.part::<FestivalScore>().unwrap().ring.0;
    (0..600).for_each(|tick| bot.hold(bot.towards(ring + level::heading(tick as f32 * 1.2) * 2.0), &[Button::Run]));
    let before = *bot.now.part::<FestivalScore>().unwrap();
    bot.save_and_load();
    assert!(before.points > 0 && bot.now.part::<FestivalScore>() == Some(&before));
    play_on(&mut bot, true);
    assert!(bot.has_noted(EntryKind::WonFestival));
}

#[test]
fn a_patrol_is_still_after_the_cat_after_a_load_with_the_wounds_that_it_had() {
    let valley = Level::built_in("valley").unwrap();
    let mut bot = in_valley_at(&valley, valley.thing("frog_landing").unwrap().at.xz(), |save| {
        let mut json = serde_json::to_value(&save.get::<Life>().unwrap().colonies).unwrap();
        json["reputation"]["reed"] = (-100).into();
        save.get_mut::<Life>().unwrap().colonies = serde_json::from_value(json).unwrap();
    });
    let wounds = |bot: &Bot| {
        let patrol = bot.now.things.iter().filter(|it| it.id.as_str().contains("#scrapper"));
        let mut points: Vec<_> = patrol.map(|cat| cat.health.unwrap() as u32).collect();
        points.sort();
        points
    };
    (0..600).find(|_| {
        bot.wait(0.5);
        bot.is_attacked()
    });
    let (unhurt, foe) = (wounds(&bot), bot.now.things.iter().find(|it| it.target.is_some()).unwrap().middle);
    bot.tick(&PlayerInput { held: Button::Laser.into(), aim: Some(foe), ..PlayerInput::default() });
    let (hurt, fray) = (wounds(&bot), bot.now.part::<BrawlStatus>().cloned());
    bot.save_and_load();
    assert!(hurt != unhurt && fray.as_ref().is_some_and(|fray| fray.sides[0].is_none()), "{hurt:?} {fray:?}");
    assert_eq!((wounds(&bot), bot.now.part()), (hurt, fray.as_ref()));
    bot.wait(1.0);
    bot.fight(true);
    bot.wait(1.0);
    assert!(bot.has_noted(EntryKind::BeatPatrol));
}

#[test]
fn a_field_keeps_its_herder_its_clock_and_its_penned_strays_until_it_is_won() {
    let mut play = in_level("paddock");
    herd(&mut play.sim, true);
    assert_eq!(reloaded(&play).sim.round().unwrap().penned, 0);
    play.choose(Choice::SwapHerder);
    while play.sim.round().unwrap().penned == 0 {
        let now = play.sim.snapshot();
        let stray = now.things.iter().find(|it| it.is(KindName::Stray)).unwrap();
        let (stick, aim) = (-now.player().at.xz().clamp_length_max(1.0), stray.at.move_towards(Vec3::Z * 16.0, 2.0));
        play.tick(&PlayerInput { stick, aim: Some(aim), held: Button::Zoom.into(), ..PlayerInput::default() });
        assert!(play.sim.tick() < 20_000);
    }
    let mut loaded = reloaded(&play);
    assert_eq!((loaded.sim.round(), loaded.sim.level().player().species), (play.sim.round(), Species::Cat));
    assert_eq!(loaded.steps("{ seconds = 3 }").count(|event| matches!(event, HerdingEvent::Penned { .. })), 0);
    let penned = loaded.sim.snapshot().things.iter().filter(|it| it.state == ThingState::PENNED).count();
    assert_eq!(penned, play.sim.round().unwrap().penned);
}

#[test]
fn a_cat_whose_spot_is_now_under_the_ground_comes_back_on_top_and_one_above_it_is_not_moved() {
    let valley = Level::built_in("valley").unwrap();
    let ground = valley.thing("sheep_meeting").unwrap().at;
    for (saved, found) in [(-5.0, 0.0), (2.0, 2.0)] {
        let spot = SavedSpot { at: ground.with_y(ground.y + saved), facing: 0.0 };
        let bot = in_valley_at(&valley, ground.xz(), |save| save.set(Some(spot)));
        assert_near(bot.at().y - ground.y, found, 0.1);
    }
}
