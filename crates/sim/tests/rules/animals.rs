//! Animals, and the named cats, answer what the cat does to them.

use std::collections::BTreeSet;

use level::{Kind, Level, animals, kinds::Poke};
use whiskerwatt_sim::{Button, PlayerInput, ThingState, animals::AnimalEvent, valley::ValleyEvent};

use crate::{bot::Bot, play::*};

fn meeting(species: &str, others: &[&str]) -> Play {
    let animal = format!("{{ kind = 'animal', id = 'it', species = '{species}', at = [0, 0, 3], home_radius = 0.2 }}");
    Play::on_floor(&[others, &[&animal]].concat())
}

const POKES: [(Poke, &str); 4] = [
    (Poke::Swat, "{ go_to = 'it', seconds = 1.3 }, { go_to = 'it', seconds = 0.3, press = ['swat'] },"),
    (Poke::Meow, "{ seconds = 0.3, press = ['meow'] },"),
    (Poke::Dot, "{ seconds = 0.3, aim = [1, 0, 2.5], hold = ['zoom'] },"),
    (Poke::Laser, "{ seconds = 0.3, aim = 'it', press = ['laser'] },"),
];

#[test]
fn every_species_answers_a_swat_a_meow_the_dot_and_a_zap_in_a_way_of_its_own() {
    let mut manners = BTreeSet::new();
    for (name, species) in animals::all() {
        for (poke, steps) in POKES {
            let mut play = meeting(name, &[]);
            // One that keeps its distance has to be chased.
            let tries = if poke == Poke::Swat {
                "{ go_to = 'it', hold = ['run'], seconds = 0.4, press = ['swat'] },".repeat(12)
            } else {
                String::new()
            };
            play.steps(&format!("{steps} {tries}"));
            let is_answer = |event: &AnimalEvent| matches!(event, AnimalEvent::Reacted { poke: Some(to), answer, .. } if *to == poke && *answer == species.answers[&poke]);
            assert!(play.count(is_answer) > 0, "a {name} ignores a {poke:?}");
        }
        assert!(manners.insert(format!("{:?}", species.answers)), "a {name} is like another");
        assert_eq!(
            meeting(name, &[]).steps("{ seconds = 3 }").count(|event| matches!(event, AnimalEvent::Reacted { .. })),
            0
        );
    }
}

#[test]
fn a_pig_follows_an_apple_but_not_a_book() {
    for (bait, follows) in [("apple", true), ("book", false)] {
        let mut play = meeting("pig", &[&format!("{{ kind = 'loose', prop = '{bait}', at = [0, 0, 0.5] }}")]);
        play.steps(
            "{ seconds = 0.3 }, { seconds = 0.3, press = ['interact'] }, { go_to = [0, 0, -8] }, { seconds = 2 }",
        );
        assert_eq!(play.thing("it").at.z < -5.0, follows, "{bait}");
    }
}

#[test]
fn a_sheep_that_is_driven_off_goes_home_in_the_end() {
    let mut play = meeting("sheep", &[]);
    assert!(play.steps("{ seconds = 2, press = ['meow'] }").thing("it").at.z > 5.0);
    assert!(play.steps("{ seconds = 45 }").thing("it").at.z < 4.0);
}

#[test]
fn no_level_has_a_model_of_an_animal_in_place_of_a_live_one() {
    const MODELS: [&str; 7] = ["hen", "hen_pecking", "duck", "sheep", "cow", "pig", "heron"];
    for level in Level::built_in_names().iter().map(|name| Level::built_in(name).unwrap()) {
        assert!(level.props.iter().all(|placed| !MODELS.contains(&placed.prop.name.as_str())), "{:?}", level.name);
    }
    let yard = level(&[CAT, "{ kind = 'prop', prop = 'hen', at = [0, 0, 3] }"]);
    assert!(yard.things.iter().any(|thing| matches!(&thing.kind, Kind::Animal(animal) if animal.species == "hen")));
}

#[test]
fn a_named_cat_minds_a_laser_in_the_face_and_those_that_are_left_alone_visit_each_other() {
    let mut bot = Bot::in_valley(0);
    bot.go_to("bramble_camp");
    bot.events.clear();
    bot.wait(150.0);
    let count = |bot: &Bot, fits: fn(&ValleyEvent) -> bool| {
        bot.events.iter().filter_map(|it| it.get()).filter(|it| fits(it)).count()
    };
    assert!(count(&bot, |event| matches!(event, ValleyEvent::Visited { .. })) >= 3);
    assert_eq!(count(&bot, |event| matches!(event, ValleyEvent::Upset { .. })), 0);

    bot.go(|bot| bot.locate("hawthorn"), 2.0);
    let aim = bot.now.get("hawthorn").map(|cat| cat.middle);
    bot.tick(&PlayerInput { aim, held: [Button::Laser].into_iter().collect(), ..PlayerInput::default() });
    bot.wait(0.3);
    assert_eq!(bot.now.get("hawthorn").unwrap().state, ThingState::UPSET);
}
