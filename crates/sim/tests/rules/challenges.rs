//! Mischiefs, races, prizes and poses, and whether there is always something to do in sight.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Kind, Level, Source, TICK_RATE, animals, poses, props};
use whiskerwatt_sim::{
    Button, PLAYER, PlayerEvent, Save, Sim, Start,
    challenges::{Challenges, MISCHIEFS, RaceStatus},
    reference,
    valley::ValleyEvent,
};

use crate::{
    bot::{Bot, meadow},
    play::*,
    toy_scripts::folder,
};

#[test]
fn sixty_mischiefs_each_wait_for_something_of_their_own_that_can_happen() {
    let (valley, events) = (Level::built_in("valley").unwrap(), reference().events);
    let (mut ids, mut deeds) = (BTreeSet::new(), BTreeSet::new());
    for mischief in MISCHIEFS.iter() {
        let event = events
            .iter()
            .find(|event| mischief.on["event"].as_str().unwrap().replace('_', "") == event.variant.to_lowercase())
            .expect(&mischief.id);
        assert!(
            mischief.on.keys().all(|field| field == "event" || event.fields.iter().any(|it| it == field)),
            "{}",
            mischief.id
        );
        for name in mischief.to.iter().chain(mischief.near.iter().map(|(id, _)| id)) {
            let is_placed = |thing: &level::Thing| match &thing.kind {
                Kind::Loose(loose) => loose.prop == *name,
                Kind::Animal(animal) => animal.species == *name,
                _ => thing.id == *name,
            };
            let is_a_cat = !props::all().contains_key(name)
                && !animals::all().contains_key(name)
                && Sim::new(valley.clone(), Start::default()).describe(name).is_some();
            assert!(valley.things.iter().any(is_placed) || is_a_cat, "{name} is not in the valley");
        }
        mischief.cat.check(&level::Own::default()).unwrap();
        assert!(ids.insert(&mischief.id) && deeds.insert(&mischief.clue));
    }
    assert!(ids.len() >= 60 && MISCHIEFS.iter().any(|mischief| mischief.secret));
}

#[test]
fn a_mischief_counts_only_its_own_things_and_its_tally_lasts_through_a_save() {
    for (prop, is_done) in [("egg", true), ("plate", false)] {
        let things =
            [1, 2, 3].map(|x| format!("{{ kind = 'loose', id = 'thing_{x}', prop = '{prop}', at = [{x}, 0, 3] }}"));
        let mut play = Play::of(Sim::new(meadow("", &[CAT, &things[0], &things[1], &things[2]]), Start::default()));
        let zap = |x| format!("{{ seconds = 0.6, aim = 'thing_{x}', press = ['laser'] }},");
        let so_far = play.steps(&(zap(1) + &zap(2))).sim.saved::<Challenges>().clone();
        assert!(so_far.mischiefs.contains("it_fell") && !so_far.mischiefs.contains("omelette"));
        let stored: Challenges = serde_json::from_str(&serde_json::to_string(&so_far).unwrap()).unwrap();
        assert_eq!(stored.tallies.contains_key("omelette"), is_done);
        assert_eq!(play.steps(&zap(3)).sim.saved::<Challenges>().mischiefs.contains("omelette"), is_done);
    }
}

#[test]
fn a_cat_that_does_nothing_gets_up_to_no_mischief_but_may_overhear_what_is_said_beside_it() {
    let earned = |place: Vec3| {
        let mut bot = Bot::of(starting_at(&Level::built_in("valley").unwrap(), place).sim);
        bot.wait(240.0);
        let has_gossip = |event: &ValleyEvent| matches!(event, ValleyEvent::Visited { .. });
        assert!(bot.events.iter().filter_map(|event| event.get()).any(has_gossip));
        bot.sim.saved::<Challenges>().mischiefs.iter().cloned().collect::<Vec<_>>()
    };
    let valley = Level::built_in("valley").unwrap();
    let beside_camp = |metres| {
        valley.terrain.as_ref().unwrap().ground(valley.thing("bramble_camp").unwrap().at.xz() - Vec2::X * metres)
    };
    assert_eq!(earned(beside_camp(22.0)), [""; 0]);
    assert_eq!(earned(beside_camp(2.0)), ["curtain_twitcher"]);
}

fn resume(toy: &str) -> Bot {
    let source = Source::read(&folder().join(format!("saves/{toy}.json"))).unwrap();
    Bot::of(Sim::load(&Save::from_source(&source).unwrap()).unwrap())
}

/// Rides the chimera of a toy's save at each ring in turn, and flaps for one that is out of reach.
fn wins(race: &str, toy: &str, from: Vec2) -> bool {
    let mut bot = resume(toy);
    bot.go(|_| from.extend(0.0).xzy(), 1.0);
    bot.leave();
    bot.press(Button::Meow);
    bot.go(|bot| bot.locate("chimera"), 0.8);
    bot.press(Button::Interact);
    let start = bot.sim.level().thing(race).unwrap().at;
    for _ in 0..90 * TICK_RATE {
        let ring = bot.now.part::<RaceStatus>().map_or(start, |race| race.rings[0]);
        let is_low = ring.y > bot.at().y + 0.6 && ring.distance(bot.at()) < 5.0;
        bot.hold(bot.towards(ring), if is_low { &[Button::Run, Button::Jump] } else { &[Button::Run] });
        if bot.sim.saved::<Challenges>().races.contains_key(race) {
            return true;
        }
    }
    false
}

#[test]
fn each_race_is_won_on_a_chimera_that_is_made_for_it_and_lost_on_one_that_is_not() {
    let races = [
        ("derby", Vec2::new(-120.0, 56.0), "festival_green", "ember_mine"),
        ("regatta", Vec2::new(-62.0, -117.0), "waterfall", "festival_green"),
        ("descent", Vec2::new(67.0, 196.0), "ember_mine", "waterfall"),
    ];
    let results = races.map(|(race, from, fit, unfit)| (wins(race, fit, from), wins(race, unfit, from)));
    assert_eq!(results, [(true, false); 3]);
}

#[test]
fn a_pose_is_struck_only_once_it_has_been_won() {
    const POSE: &str = "{ seconds = 0.3, hold = ['crouch'] }, { seconds = 0.5, hold = ['crouch'], press = ['meow'] }";
    let (script, _) = example("toys/best_seat");
    let mut play = Play::of(Sim::for_script(&script).unwrap());
    let is_posed = |event: &PlayerEvent| matches!(event, PlayerEvent::Posed { .. });
    assert_eq!(play.steps(POSE).count(is_posed), 0);
    assert_eq!(play.steps("{ seconds = 1 }").script(&script).steps(POSE).count(is_posed), 1);
}

#[test]
fn every_pose_and_every_garment_of_a_toy_is_the_prize_of_one_toy() {
    let valley = Level::built_in("valley").unwrap();
    let prize = |thing: &level::Thing| if let Kind::Find(find) = &thing.kind { find.toy.clone()?.prize } else { None };
    let prizes: Vec<_> = valley.things.iter().filter_map(prize).collect();
    assert_eq!(prizes.iter().collect::<BTreeSet<_>>().len(), prizes.len());
    assert!(poses::all().len() >= 6 && poses::all().iter().all(|pose| prizes.contains(&pose.id)));
    assert!(prizes.len() >= 28);
}

/// The most seconds for which a cat can run along a path with none of these things near and in plain sight.
fn longest_lull(sim: &Sim, is_fun: impl Fn(&Kind) -> bool) -> (f32, Vec2) {
    const NEAR: f32 = 25.0;
    let terrain = sim.level().terrain.as_ref().unwrap();
    let fun: Vec<_> = sim.level().things.iter().filter(|thing| is_fun(&thing.kind)).map(|thing| thing.at).collect();
    let has_fun = |at: Vec2| {
        // From the camera, to just over the thing.
        let eye = terrain.ground(at) + Vec3::Y * 1.5;
        fun.iter()
            .any(|it| it.distance(eye) < NEAR && sim.is_in_sight(eye, (it + Vec3::Y * 0.5).move_towards(eye, 1.0)))
    };
    let mut longest = (0.0, Vec2::ZERO);
    let Kind::Terrain(landform) = &sim.level().things[0].kind else { panic!("the terrain comes first") };
    for path in landform.paths() {
        let metres = path.array_windows().flat_map(|[from, to]| {
            let steps = from.distance(*to).ceil() as u16;
            (0..steps).map(move |step| {
                (from.lerp(*to, f32::from(step) / f32::from(steps)), from.distance(*to) / f32::from(steps))
            })
        });
        let mut lull = 0.0;
        for (at, stride) in metres {
            lull = if has_fun(at) { 0.0 } else { lull + stride / PLAYER.cat.run_speed };
            longest = if lull > longest.0 { (lull, at) } else { longest };
        }
    }
    longest
}

#[test]
fn on_any_path_something_to_do_is_in_sight_within_fifteen_seconds() {
    let sim = Sim::new(Level::built_in("valley").unwrap(), Start::default());
    let is_a_toy = |kind: &Kind| matches!(kind, Kind::Find(find) if find.toy.is_some());
    let lull =
        longest_lull(&sim, |kind| is_a_toy(kind) || matches!(kind, Kind::Loose(_) | Kind::Animal(_) | Kind::Race(_)));
    println!("the longest lull is {:.1} s, and ends at {:.0}", lull.0, lull.1);
    // Two lulls may meet where two paths do.
    assert!(lull.0 < 15.0 / 2.0, "{lull:?}");
    assert!(longest_lull(&sim, |kind| matches!(kind, Kind::Race(_))).0 > 15.0);
}
