//! Plays the valley up to the start of each toy, and writes the saves that `examples/toys/` begins from.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3Swizzles};
use level::{Weather, grafts::Creation};
use serde::Deserialize;
use whiskerwatt_sim::{Button, Choice, Deed, Rules};

use crate::{bot::Bot, chimeras::graft, toy_scripts::folder};

/// A row of `saves/starts.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    at: Vec2,
    #[serde(default)]
    via: Vec<Vec2>,
    #[serde(default)]
    night: bool,
    weather: Option<Weather>,
    #[serde(default)]
    parts: Vec<String>,
}

impl Start {
    fn suits(&self, bot: &Bot) -> bool {
        let sky = bot.now.sky().unwrap();
        sky.weather == self.weather.unwrap_or(Weather::Clear)
            && sky.now.is_between(if self.night { [21.0, 2.0] } else { [7.0, 15.0] })
    }

    fn play_up_to(&self, mut bot: Bot) -> Bot {
        if !self.parts.is_empty() {
            let parts: Vec<_> = self.parts.iter().map(String::as_str).collect();
            bot.choose(Choice::Do(Deed::Graft(Creation { name: "Doris".into(), parts: graft(&parts) })));
        }
        while !self.suits(&bot) || bot.at().xz().distance(self.at) > 1.0 {
            if self.suits(&bot) {
                self.via.iter().chain([&self.at]).for_each(|point| bot.go(|_| point.extend(0.0).xzy(), 0.4));
                bot.leave();
            } else {
                bot.travel("home");
                bot.wait(2.0);
                bot.rest("home", Deed::Nap);
                bot.wait(2.0);
            }
        }
        bot.wait(1.0);
        bot
    }
}

pub fn carefree(mut bot: Bot) -> Bot {
    bot.choose(Choice::Rules(Rules { no_hunger: true, no_damage: true, ..Rules::default() }));
    bot
}

/// A player at the grafting bench, who has every part.
fn grafter() -> Bot {
    let mut bot = carefree(crate::yawny::tamed());
    for part in ["shed_scute", "shed_socks", "shed_mask", "shed_tip"] {
        let at = bot.locate(part);
        bot.go(|_| at, 0.3);
        bot.press(Button::Interact);
        assert!(bot.sim.progress().has(part), "{part}");
    }
    bot.go(|bot| bot.locate("bench"), 1.6);
    bot
}

#[test]
#[ignore = "writes the saves that are missing from examples/toys/saves"]
fn write_the_saves_that_the_toys_start_from() {
    let folder = folder().join("saves");
    let starts: BTreeMap<String, Start> =
        toml::from_str(&std::fs::read_to_string(folder.join("starts.toml")).unwrap()).unwrap();
    let grafter = std::cell::LazyCell::new(|| grafter().sim.save().unwrap());
    for (toy, start) in starts {
        let file = folder.join(format!("{toy}.json"));
        if !file.exists() {
            println!("{toy}");
            let bot = match start.parts[..] {
                [] => Bot::in_valley(0),
                _ => Bot::of(whiskerwatt_sim::Sim::load(&grafter).unwrap()),
            };
            std::fs::write(file, start.play_up_to(carefree(bot)).sim.save().unwrap().to_json()).unwrap();
        }
    }
}
