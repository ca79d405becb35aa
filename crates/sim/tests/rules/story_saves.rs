//! Writes the saves that the scenes' scripts begin from. A caper's are made by play. Those of dates and happenings are
//! a new game's, with what the scene needs written in.

use glam::Vec3;
use level::{
    Moment, Source, named_cats,
    stories::{Happening, STORIES, Scene},
};
use serde_json::{Value, json};
use whiskerwatt_sim::{Deed, Save, Sim, script::Script};

use crate::{
    bot::Bot,
    story_scripts::{CAPERS, SCENES, play_through},
    toy_saves::carefree,
};

impl Bot {
    /// Goes to where a cat is waiting, at an hour that suits the scene, and stops beside it.
    pub fn keep_appointment(&mut self, cat: &str, scene: &Scene) {
        let [from, to] = if scene.night == Some(true) { [21.0, 3.0] } else { [7.0, 17.0] };
        for _ in 0..20 {
            if self.life().now.is_between([from - 2.0, to - 2.0]) {
                self.leave();
                self.set_out_for(&scene.at);
                self.go_to(&scene.at);
                while self.life().now.is_between([from - 2.0, from]) {
                    self.wait(1.0);
                }
                for _ in 0..60 {
                    self.wait(f32::from(self.locate(cat).distance(self.locate(&scene.at)) > 3.5));
                }
                if self.life().now.is_between([from, to + 1.0]) {
                    self.talk_to(cat);
                    return;
                }
            }
            self.travel("home");
            self.wait(2.0);
            self.rest("home", Deed::Nap);
            self.wait(2.0);
        }
        panic!("cannot get to {} in time", scene.at);
    }

    fn befriend_until_asked(&mut self, cat: &str) {
        for _ in 0..20 {
            self.set_out_for(cat);
            self.call_on(cat);
            if self.is_offered(&Deed::Caper) {
                self.answer(Deed::Caper);
                return;
            }
            self.sleep_at_home();
        }
        panic!("{cat} never asks");
    }
}

/// `STORY` in the environment can name the one cat or happening to write saves for.
fn is_wanted(name: &str) -> bool {
    std::env::var("STORY").ok().is_none_or(|wanted| wanted == name)
}

#[test]
#[ignore = "writes the saves that are missing from examples/capers/saves"]
fn write_the_saves_that_the_capers_start_from() {
    for (cat, caper) in STORIES.capers.iter().filter(|(cat, _)| is_wanted(cat)) {
        let mut bot = carefree(Bot::in_valley(0));
        bot.go_to("home");
        for (scene, number) in caper.scenes.iter().zip(1..) {
            let save = format!("{CAPERS}/saves/{cat}-{number}.json");
            if !std::fs::exists(&save).unwrap() {
                bot.befriend_until_asked(cat);
                bot.keep_appointment(cat, scene);
                bot.leave();
                bot.wait(0.2);
                std::fs::write(&save, bot.sim.save().unwrap().to_json()).unwrap();
                println!("wrote {save}");
            }
            let Ok(script) = Script::read(format!("{CAPERS}/{cat}-{number}.toml").as_ref()) else { break };
            bot = carefree(play_through(&script).unwrap());
        }
    }
}

/// A new game on a day, some metres from a place, with changes to its sections.
pub fn arranged(day: u64, at: Vec3, change: impl FnOnce(&mut Value)) -> Save {
    let mut save: Value = serde_json::from_str(&Bot::in_valley(0).sim.save().unwrap().to_json()).unwrap();
    save["sections"]["life"]["now"] = json!(Moment::on(day, 9.0));
    save["sections"]["spot"] = json!({ "at": at, "facing": 0.0 });
    change(&mut save["sections"]);
    Save::from_source(&Source::new("save", save.to_string())).unwrap()
}

pub fn bond(changes: Value) -> Value {
    let mut bond = json!({ "points": 40 });
    bond.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    bond
}

/// The scene begins as it is loaded.
fn on_an_outing(cat: &str, dates: usize, at: Vec3) -> Save {
    arranged(2, at, |sections| {
        let life = &mut sections["life"];
        life["bonds"][cat] = bond(json!({ "dates": dates, "is_on_a_date": true }));
        life["family"]["engaged"] = json!(Some(cat).filter(|_| dates == 2));
    })
}

/// With a mate, and a litter of that age in days.
pub fn with_kittens(save: &Save, days_old: u64) -> Save {
    let mut sections = serde_json::from_str::<Value>(&save.to_json()).unwrap();
    let parent = arranged(0, Vec3::ZERO, |sections| {
        sections["life"]["bonds"]["maypole"] = bond(json!({}));
        sections["life"]["family"]["mate"] = json!("maypole");
        sections["life"]["family"]["due"] = json!(0);
    });
    let mut bot = carefree(Bot::of(Sim::load(&parent).unwrap()));
    bot.talk_to("maypole");
    bot.name_kittens();
    let (life, mut family) = (&mut sections["sections"]["life"], json!(bot.life().family));
    let born = life["now"].as_u64().unwrap() - days_old * level::calendar::TICKS_A_DAY;
    family["kittens"].as_array_mut().unwrap().iter_mut().for_each(|kitten| kitten["born"] = json!(born));
    (life["family"], life["bonds"]["maypole"]) = (family, bond(json!({})));
    Save::from_source(&Source::new("save", sections.to_string())).unwrap()
}

fn at_a_happening(id: &str, happening: &Happening, at: Vec3) -> Save {
    let day =
        (happening.from_day.max(5)..).find(|day| Moment::on(*day, 9.0).season().is_among(&happening.seasons)).unwrap();
    let save = arranged(day, at, |sections| {
        sections["life"]["stories"] = json!({ "happenings": { id: { "came_on": day, "is_under_way": true } } });
    });
    if happening.kitten { with_kittens(&save, 4) } else { save }
}

#[test]
#[ignore = "writes the saves that are missing from crates/sim/tests/scenes/saves"]
fn write_the_saves_that_dates_and_happenings_start_from() {
    let valley = Bot::in_valley(0);
    let write = |name: String, place: &str, make: &dyn Fn(Vec3) -> Save| {
        let file = format!("{SCENES}/saves/{name}.json");
        if !std::fs::exists(&file).unwrap() {
            std::fs::write(&file, make(valley.locate(place)).to_json()).unwrap();
            println!("wrote {file}");
        }
    };
    for (cat, about) in named_cats::all().iter().filter(|(cat, _)| is_wanted(cat)) {
        for (done, date) in about.romance.iter().flat_map(|romance| &romance.dates).enumerate() {
            write(format!("{cat}-{}", done + 1), &date.place, &|at| on_an_outing(cat, done, at));
        }
    }
    if is_wanted("wedding") {
        write("wedding".into(), "wedding", &|at| on_an_outing("maypole", 2, at));
    }
    for (id, happening) in STORIES.happenings.iter().filter(|(id, _)| is_wanted(id)) {
        write(id.clone(), &happening.group, &|at| at_a_happening(id, happening, at));
    }
}
