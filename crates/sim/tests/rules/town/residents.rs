//! Bringing strays home, and what residents then do.

use glam::{Vec2, Vec3};
use level::{KindName, Moment};
use serde_json::json;
use whiskerwatt_sim::{
    Button, Choice, Deed, Order, PlayerInput, ThingKind, ThingSnapshot, ThingState,
    town::{Origin, Refusal, Resident, TownEvent},
    valley::EntryKind,
};

use super::{Builder, line, piece};

impl Builder {
    /// With one stray, 15 m east of the land, and the cat beside it.
    fn by_a_stray(calendar: &str, more: &[&str]) -> Self {
        let mut builder = Self::rich(0, calendar, more);
        builder.place(piece("box", [5.0, 0.0, -5.0]));
        builder.edit(|sections| {
            sections["town"]["strays"]["1"] = json!({ "drove": 1, "since": 0, "at": [35, 0, 0], "coat": "ginger" });
            sections["spot"]["at"] = json!([33, 0.1, 0]);
        });
        builder.bot.wait(1.1);
        builder
    }

    /// Walks west for so many seconds, showing the dot or not.
    fn lead(&mut self, seconds: u32, pace: f32, dot: bool) {
        for _ in 0..seconds * 60 {
            let (held, aim) = (dot.then_some(Button::Zoom).into_iter().collect(), Some(self.bot.at() - Vec3::X));
            self.bot.tick(&PlayerInput { stick: Vec2::NEG_X * pace, held, aim, ..PlayerInput::default() });
        }
    }

    fn cats(&self) -> Vec<&ThingSnapshot> {
        self.bot.now.of_kind(ThingKind::RESIDENT).collect()
    }

    fn wait_for(&mut self, seconds: u32, holds: impl Fn(&Self) -> bool) -> bool {
        (0..seconds * 4).any(|_| {
            self.bot.wait(0.25);
            holds(self)
        })
    }
}

const DAY: &str = "hour = 8, weather = 'clear'";

#[test]
fn a_stray_follows_the_dot_home_and_becomes_a_resident_with_a_name_and_a_bed() {
    for dot in [true, false] {
        let mut builder = Builder::by_a_stray(DAY, &[]);
        builder.lead(14, 1.0, dot);
        assert_eq!((builder.cats().len(), builder.town().strays.len()), if dot { (1, 0) } else { (0, 1) });
        let is_settled = |it: &Resident| !it.name.is_empty() && it.bed.is_some() && it.origin == Origin::Herded;
        assert!(builder.town().residents.values().all(is_settled));
    }
}

#[test]
fn the_first_stray_to_settle_goes_in_the_journal_and_tries_its_bed_before_it_goes_to_work() {
    let mut builder = Builder::by_a_stray(DAY, &[]);
    builder.edit(|sections| {
        sections["town"]["pieces"]["9"] = json!(piece("gatherers_cart", [8.0, 0.0, 6.0]));
        sections["town"]["last_number"] = json!(9);
    });
    builder.bot.wait(1.1);
    assert!(!builder.bot.has_noted(EntryKind::FirstResident));
    while builder.cats().is_empty() {
        builder.lead(1, 1.0, true);
    }
    let is_in_bed = |it: &Builder| it.cats()[0].at.distance(Vec3::new(5.0, 0.0, -5.0)) < 0.5;
    assert!(builder.bot.has_noted(EntryKind::FirstResident) && builder.wait_for(20, is_in_bed));
    assert!(builder.wait_for(200, |it| !is_in_bed(it)));
    assert!(builder.wait_for(30, |it| it.cats()[0].state == ThingState::WORK));
}

#[test]
fn a_stray_that_settles_finishes_the_errand_for_one() {
    let is_done = [true, false].map(|dot| {
        let mut builder = Builder::by_a_stray(DAY, &[]);
        let notice =
            json!({ "kind": "stray", "asker": "turnip", "subject": null, "times": 1, "is_taken": true, "tally": [] });
        builder.edit(|sections| sections["errands"] = json!({ "last_number": 1, "notices": { "1": notice } }));
        builder.bot.wait(1.1);
        builder.lead(14, 1.0, dot);
        builder.bot.errands().done.contains_key("stray")
    });
    assert_eq!(is_done, [true, false]);
}

/// Beside a Ferris wheel, whose jar has been filled or not.
fn at_the_fair(has_power: bool) -> (Builder, u32) {
    let mut builder = Builder::rich(5, DAY, &[]);
    let wheel = builder.place(piece("ferris_wheel", [0.0, 0.0, -9.0]));
    builder.place(piece("jar", [4.6, 0.0, -6.0]));
    builder.bot.go(|_| Vec3::new(2.0, 0.0, -4.6), 0.2);
    if has_power {
        builder.bot.zap(Vec3::new(4.6, 0.3, -6.0));
    }
    builder.bot.wait(1.1);
    assert_eq!(builder.status().power.working.contains(&wheel), has_power);
    (builder, wheel)
}

#[test]
fn residents_ride_a_ferris_wheel_that_has_power_and_get_off_at_the_bottom() {
    for has_power in [true, false] {
        let (mut builder, _) = at_the_fair(has_power);
        builder.add_residents(6);
        let aloft = |builder: &Builder| builder.cats().into_iter().find(|cat| cat.at.y > 9.0).map(|cat| cat.id.clone());
        assert_eq!(builder.wait_for(90, |it| aloft(it).is_some()), has_power);
        let Some(rider) = aloft(&builder) else { continue };
        assert!(builder.wait_for(80, |it| it.bot.now.get(rider.as_str()).unwrap().state == ThingState::JUMP));
        assert!(builder.bot.locate(rider.as_str()).y < 3.0);
    }
}

#[test]
fn the_player_rides_it_too_and_is_let_go_when_it_is_taken_back() {
    for has_power in [true, false] {
        let (mut builder, wheel) = at_the_fair(has_power);
        builder.bot.go(|_| Vec3::new(1.0, 0.0, -5.2), 0.1);
        builder.bot.press(Button::Interact);
        assert_eq!(builder.wait_for(30, |it| it.bot.at().y > 9.0), has_power);
        assert_eq!(builder.bot.now.player().state, ThingState::RIDE);
        builder.order(Order::TakeBack(wheel)).unwrap();
        builder.bot.wait(3.0);
        assert!(builder.bot.at().y < 0.1 && builder.bot.now.player().state != ThingState::RIDE);
    }
}

#[test]
fn a_stray_without_a_bed_waits_in_the_town_until_one_is_built() {
    let mut builder = Builder::by_a_stray(DAY, &[]);
    builder.add_residents(1);
    builder.bot.wait(1.1);
    builder.lead(14, 1.0, true);
    assert_eq!((builder.status().leading.waiting, builder.town().residents.len()), (1, 1));
    builder.place(piece("box", [5.0, 0.0, 8.0]));
    builder.bot.wait(0.2);
    assert_eq!((builder.status().leading.waiting, builder.town().residents.len()), (0, 2));
}

#[test]
fn catnip_holds_a_stray_until_a_meow_and_water_stops_it_until_it_is_coaxed() {
    let mut builder = Builder::by_a_stray(DAY, &["{ kind = 'catnip', at = [28, 0, 1.5], range = 3 }"]);
    builder.lead(5, 1.0, true);
    builder.lead(3, 0.0, true);
    assert_eq!(builder.status().leading.lured, 1);
    builder.bot.press(Button::Meow);
    builder.lead(8, 1.0, true);
    assert_eq!(builder.cats().len(), 1);

    let mut builder = Builder::by_a_stray(DAY, &["{ kind = 'water', at = [29, 0, 0], size = [2, 0.3, 100] }"]);
    let stray = |builder: &Builder| builder.bot.now.of_kind(KindName::Stray).next().unwrap().at.x;
    builder.lead(5, 1.0, true);
    assert!(builder.status().leading.balking == 1 && stray(&builder) > 30.0);
    builder.lead(8, 0.0, true);
    assert!(stray(&builder) < 28.0);
}

#[test]
fn in_the_rain_a_stray_loses_the_dot_sooner() {
    let follows = [DAY, "hour = 8, weather = 'rain'"].map(|calendar| {
        let mut builder = Builder::by_a_stray(calendar, &[]);
        builder.lead(2, 1.0, false);
        builder.lead(1, 0.0, true);
        builder.status().leading.following
    });
    assert_eq!(follows, [1, 0]);
}

#[test]
fn at_night_a_resident_hops_a_fence_and_jumps_up_a_platform_to_its_bed() {
    let mut builder = Builder::rich(0, "hour = 18.5", &[]);
    builder.add_residents(1);
    let corners = [[6.0, 0.0, 6.0], [14.0, 0.0, 6.0], [14.0, 0.0, 14.0], [6.0, 0.0, 14.0], [6.0, 0.0, 6.0]];
    corners.array_windows().for_each(|[from, to]| _ = builder.place(line("fence", *from, *to)));
    builder.place(piece("platform", [10.0, 0.0, 10.0]));
    let bed = builder.place(piece("box", [10.0, 1.3, 10.0]));
    let bed = builder.town().pieces[&bed].at;
    assert!(builder.cats()[0].at.distance(bed) > 4.0);
    assert!(builder.wait_for(240, |it| it.cats()[0].state == ThingState::DOZE && it.cats()[0].at.distance(bed) < 0.4));
}

#[test]
fn residents_queue_for_the_best_box_and_heap_under_a_heat_lamp_only_while_it_has_power() {
    let mut builder = Builder::rich(2, "day = 23, hour = 8, weather = 'clear'", &[]);
    builder.place(piece("best_box", [-6.0, 0.0, -6.0]));
    builder.place(piece("heat_lamp", [6.0, 0.0, -6.0]));
    let jar = builder.place(piece("jar_rack", [8.5, 0.0, -6.0]));
    builder.add_residents(20);
    let heaped = |it: &Builder| {
        it.cats()
            .iter()
            .filter(|cat| cat.state == ThingState::SIT && cat.at.distance(Vec3::new(6.0, 0.0, -6.0)) < 0.9)
            .count()
    };
    assert!(builder.wait_for(40, |it| it.cats().iter().filter(|cat| cat.state == ThingState::QUEUE).count() >= 3));
    assert!(heaped(&builder) < 2);
    builder.edit(|sections| sections["town"]["charges"] = json!({ jar.to_string(): 7_000 }));
    assert!(builder.wait_for(60, |it| heaped(it) >= 4));
}

#[test]
fn a_resident_is_greeted_renamed_hatted_and_taken_along_and_a_save_keeps_all_that() {
    let mut builder = Builder::by_a_stray(DAY, &[]);
    builder.lead(14, 1.0, true);
    let id = Resident::id(1);
    builder.order(Order::Invite(1)).unwrap();
    builder.bot.go(|bot| bot.locate(id.as_str()), 0.6);
    builder.bot.press(Button::Interact);
    assert!(
        builder
            .events()
            .any(|it| matches!(it, TownEvent::Greeted { line, .. } if !line.is_empty() && !line.contains('{')))
    );
    builder.order(Order::Rename { number: 1, name: " Zoë\n".into() }).unwrap();
    assert_eq!(builder.order(Order::Dress { number: 1, hat: Some("mayors_hat".into()) }), Err(Refusal::Locked));
    builder.edit(|sections| sections["progress"]["items"] = json!(["mayors_hat"]));
    builder.order(Order::Dress { number: 1, hat: Some("mayors_hat".into()) }).unwrap();
    builder.edit(|_| {});
    assert_eq!(
        (&*builder.town().residents[&1].name, builder.town().residents[&1].hat.as_deref()),
        ("Zoë", Some("mayors_hat"))
    );
    builder.bot.go(|_| Vec3::new(52.0, 0.0, 52.0), 1.0);
    assert!(builder.wait_for(8, |it| it.cats()[0].at.distance(it.bot.at()) < 3.0));
    builder.order(Order::Dismiss(1)).unwrap();
    assert!(builder.wait_for(60, |it| it.cats().first().is_none_or(|cat| cat.at.distance(it.bot.at()) > 20.0)));
}

#[test]
fn kittens_are_born_at_dawn_only_with_food_and_spare_beds() {
    let born = [(10, 3), (0, 3), (10, 2)].map(|(food, bunks)| {
        let mut builder = Builder::rich(1, "hour = 23", &[]);
        (0..bunks).for_each(|index| _ = builder.place(piece("bunk", [5.0 + 4.0 * index as f32, 0.0, -8.0])));
        builder.add_residents(8);
        builder.edit(|sections| sections["life"]["larder"]["vole"] = json!(food));
        builder.nap_until(Moment::on(1, 6.5));
        builder.town().residents.values().filter(|it| it.is_a_kitten(builder.bot.life().now)).count()
    });
    assert_eq!(born, [1, 0, 0]);
}

#[test]
fn the_fifth_resident_brings_a_tier_and_all_come_to_cheer() {
    let mut builder = Builder::rich(0, DAY, &[]);
    builder.add_residents(4);
    assert_eq!(builder.town().tier, 0);
    builder.add_residents(1);
    assert_eq!(builder.town().tier, 1);
    assert!(builder.wait_for(15, |it| it.cats().iter().all(|cat| cat.state == ThingState::CHEER)));
    assert!(builder.wait_for(40, |it| it.cats().iter().all(|cat| cat.state != ThingState::CHEER)));
}

#[test]
fn a_stampede_of_a_hundred_sweeps_a_skirmish_away() {
    let mut builder = Builder::rich(2, DAY, &[]);
    let skirmish = json!({ "territory": "east", "sides": ["reed", "crag"], "until": Moment::on(3, 0.0), "backed": null, "fallen": [0, 0] });
    builder.edit(|sections| sections["life"]["colonies"]["skirmish"] = skirmish);
    assert_eq!(builder.order(Order::Stampede), Err(Refusal::TooFewCats));
    builder.add_residents(100);
    builder.order(Order::Stampede).unwrap();
    builder.bot.wait(6.0);
    assert!(builder.bot.life().colonies.skirmish.is_some());
    builder.bot.choose(Choice::Do(Deed::Watch));
    builder.bot.go(|_| Vec3::new(35.0, 0.0, 0.0), 1.0);
    assert!(builder.wait_for(15, |it| it.bot.life().colonies.skirmish.is_none()));
    assert!(builder.events().any(|event| matches!(event, TownEvent::Swept { .. })));
}

#[test]
fn the_town_sits_round_the_cat_at_the_storys_end_and_not_before() {
    let shell = "{ kind = 'checkpoint', id = 'warm_shell', at = [45, 0, 45] }";
    let attending = [json!([]), json!(["lit_lamp"])].map(|flags| {
        let mut builder = Builder::rich(2, DAY, &[shell]);
        builder.add_residents(30);
        builder
            .edit(|sections| (sections["progress"]["flags"], sections["spot"]["at"]) = (flags, json!([45, 0.1, 43])));
        builder.bot.wait(15.0);
        builder.cats().iter().filter(|cat| cat.at.distance(builder.bot.at()) < 10.0).count()
    });
    assert_eq!(attending, [0, 30]);
}

#[test]
fn a_tenth_resident_unlocks_the_hammock_once_the_player_is_there_to_be_told() {
    let mut builder = Builder::rich(1, DAY, &[]);
    let hammock = || Order::Place(piece("hammock", [6.0, 0.0, -6.0]));
    builder.edit(|sections| (sections["town"]["counted"], sections["spot"]["at"]) = (json!(9), json!([26, 0.1, 0])));
    builder.add_residents(10);
    assert_eq!(builder.order(hammock()), Err(Refusal::Locked));
    builder.bot.go(|_| Vec3::X * 15.0, 1.0);
    assert!(
        builder.events().any(|it| matches!(it, TownEvent::Unlocked { titles } if titles.contains(&"Hammock".into())))
    );
    assert_eq!(builder.order(hammock()), Ok(()));
}

#[test]
fn a_feast_takes_food_once_a_day_and_brings_more_kittens() {
    let born = [false, true].map(|feasts| {
        let mut builder = Builder::rich(4, "hour = 23", &[]);
        builder.place(piece("long_hall", [10.0, 0.0, -10.0]));
        builder.add_residents(10);
        assert_eq!(builder.order(Order::Feast), Err(Refusal::TooLittleFood));
        builder.edit(|sections| sections["life"]["larder"]["vole"] = json!(50));
        if feasts {
            assert_eq!([(); 2].map(|()| builder.order(Order::Feast)), [Ok(()), Err(Refusal::Feasted)]);
            assert_eq!(builder.stored("vole"), 48);
        }
        builder.nap_until(Moment::on(1, 6.5));
        builder.town().residents.len() - 10
    });
    assert_eq!(born, [1, 7]);
}

#[test]
fn a_city_follows_a_parade_and_a_town_does_not() {
    let following = [4, 5].map(|tier| {
        let mut builder = Builder::rich(tier, DAY, &[]);
        builder.add_residents(20);
        assert_eq!(builder.order(Order::Parade).is_ok(), tier == 5);
        builder.bot.go(|_| Vec3::new(45.0, 0.0, 45.0), 1.0);
        builder.bot.wait(10.0);
        builder.cats().iter().filter(|cat| cat.at.distance(builder.bot.at()) < 6.0).count()
    });
    assert_eq!(following, [0, 20]);
}

#[test]
fn residents_without_beds_sleep_all_over_the_land_and_not_in_one_heap() {
    let mut builder = Builder::rich(3, "hour = 2", &[]);
    builder.add_residents(100);
    builder.bot.wait(0.5);
    let cats = builder.cats();
    assert!(cats.len() == 100 && cats.iter().all(|cat| cat.state == ThingState::DOZE));
    assert!(cats.iter().all(|cat| cats.iter().filter(|other| other.at.distance(cat.at) < 2.0).count() < 8));
}
