//! Jars, cables, wheels and lamps, and the raids that lamps keep off.

use glam::Vec3;
use level::{KindName, Moment};
use serde_json::json;
use whiskerwatt_sim::{Button, Choice, Order, PlayerInput, Rules, town::TownEvent};

use super::{Builder, line, piece};

const NIGHT: &str = "hour = 20, weather = 'clear'";

impl Builder {
    fn zap(&mut self, at: Vec3) {
        let held = [Button::Laser].into_iter().collect();
        self.bot.tick(&PlayerInput { held, aim: Some(at + Vec3::Y * 0.35), ..PlayerInput::default() });
        self.bot.wait(0.5);
    }

    fn works(&self, number: u32) -> bool {
        self.status().power.working.contains(&number)
    }
}

#[test]
fn the_laser_fills_a_jar_which_lights_a_lamp_beside_it_and_a_far_one_only_by_cable() {
    let mut builder = Builder::rich(0, NIGHT, &[]);
    let [jar, near, far] =
        [("jar", 3.0), ("lantern", 4.5), ("lantern", 14.0)].map(|(it, x)| builder.place(piece(it, [x, 0.0, -2.0])));
    assert_eq!(builder.status().power.short, [near, far].into());
    builder.zap(builder.town().pieces[&jar].at);
    assert!(builder.town().fullness(jar) > 0.99 && builder.works(near) && !builder.works(far));
    let cable = builder.place(line("cable", [3.0, 0.0, -3.0], [13.0, 0.0, -3.0]));
    assert!(builder.works(far) && builder.works(cable) && builder.status().power.short.is_empty());
    builder.bot.wait(30.0);
    // Two lanterns for an hour burn two of its forty sparks.
    assert!((builder.town().fullness(jar) - 0.95).abs() < 0.005);
    builder.order(Order::TakeBack(cable)).unwrap();
    assert!(builder.works(near) && !builder.works(far));
}

#[test]
fn in_the_rain_one_shockwave_fills_every_jar_in_reach() {
    let mut builder = Builder::rich(0, "weather = 'rain'", &[]);
    let jars = [[1.2, 0.0, -0.8], [-1.2, 0.0, -0.8], [0.0, 0.0, -15.0]].map(|at| builder.place(piece("jar", at)));
    builder.bot.wait(5.0);
    builder.zap(Vec3::NEG_Z);
    assert_eq!(jars.map(|jar| builder.town().fullness(jar) > 0.99), [true, true, false]);
}

#[test]
fn a_wheel_charges_a_jar_only_with_a_runner_and_a_lamp_draws_nothing_by_day() {
    let mut builder = Builder::rich(1, "hour = 10", &[]);
    let [jar, ..] =
        [("jar", 5.0), ("wheel", 7.0), ("lantern", 3.5)].map(|(it, x)| builder.place(piece(it, [x, 0.0, -5.0])));
    builder.bot.wait(3.0);
    assert_eq!(builder.town().fullness(jar), 0.0);
    builder.add_residents(1);
    builder.bot.wait(30.0);
    assert!((builder.town().fullness(jar) - 0.1).abs() < 0.005 && builder.status().power.short.is_empty());
}

/// A town with a pantry, in which a raid is due on some night.
fn stocked(has_a_lamp: bool, no_raids: bool) -> Builder {
    let mut builder = Builder::rich(4, "hour = 9, weather = 'clear'", &[]);
    builder.place(piece("pantry", [6.0, 0.0, -6.0]));
    let jar = builder.place(piece("great_jar", [10.0, 0.0, -3.0]));
    if has_a_lamp {
        builder.place(piece("street_lamp", [7.7, 0.0, -4.4]));
    }
    builder.edit(|sections| {
        (sections["life"]["larder"]["vole"], sections["town"]["charges"]) =
            (json!(100), json!({ jar.to_string(): 40_000 }))
    });
    builder.bot.choose(Choice::Rules(Rules { no_raids, no_hunger: true, ..Rules::default() }));
    builder
}

#[test]
fn a_dark_larder_loses_a_little_food_and_a_lamp_or_the_setting_keeps_all_of_it() {
    let left = [(false, false), (true, false), (false, true)].map(|(has_a_lamp, no_raids)| {
        let mut builder = stocked(has_a_lamp, no_raids);
        let pieces = builder.town().pieces.clone();
        builder.nap_until(Moment::on(8, 6.0));
        assert_eq!(builder.town().pieces, pieces);
        builder.stored("vole")
    });
    assert!((25..100).contains(&left[0]) && left[1..] == [100, 100], "{left:?}");
}

#[test]
fn the_roaches_of_a_raid_are_real_and_a_lamp_lit_in_time_drives_them_from_the_food() {
    let eaten = [false, true].map(|lights_a_lamp| {
        let mut builder = stocked(false, false);
        builder.edit(|sections| {
            let pantry: u32 = sections["town"]["pieces"].as_object().unwrap().keys().next().unwrap().parse().unwrap();
            (sections["town"]["raid"], sections["life"]["now"]) =
                (json!({ "larder": pantry, "left": 1 }), json!(Moment::on(1, 0.0)));
        });
        if lights_a_lamp {
            builder.place(piece("street_lamp", [7.7, 0.0, -4.4]));
        }
        builder.bot.wait(2.0);
        assert!(builder.bot.now.of_kind(KindName::Roach).count() > 10);
        builder.bot.wait(90.0);
        assert_eq!(builder.bot.now.of_kind(KindName::Roach).count(), 0);
        builder
            .events()
            .find_map(|it| if let TownEvent::RaidEnded { count } = it { Some(*count) } else { None })
            .unwrap()
    });
    assert!(eaten[0] >= 4 && eaten[1] <= 1, "{eaten:?}");
}
