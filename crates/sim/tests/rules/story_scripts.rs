//! Every caper, date and happening is sound Yarn, and is finished by its script.

use std::collections::BTreeSet;

use level::{Level, cast, named_cats, stories::STORIES};
use serde_json::Value;
use whiskerwatt_sim::{
    Choice, Deed, PlayerInput, Sim,
    script::{Playback, PlaybackStep, Script},
    talk::{TalkEvent, TalkStage, check_staging, check_yarn, endings_of},
    valley::ValleyEvent,
};

use crate::bot::Bot;

/// From the crate's folder, in which tests are run.
pub const CAPERS: &str = "../../examples/capers";
pub const SCENES: &str = "tests/scenes";

fn script(folder: &str, name: &str) -> Script {
    Script::read(format!("{folder}/{name}.toml").as_ref()).unwrap_or_else(|fault| panic!("{fault}"))
}

pub fn play_through(script: &Script) -> Result<Bot, String> {
    let mut bot = Bot::of(Sim::for_script(script).map_err(|fault| fault.to_string())?);
    bot.follow(script)?;
    Ok(bot)
}

impl Bot {
    fn follow(&mut self, script: &Script) -> Result<(), String> {
        let mut playback = Playback::new(script);
        while let Some(step) = playback.next(&self.sim).map_err(|fault| fault.to_string())? {
            if let PlaybackStep::Tick(input) = step {
                self.events.extend(self.sim.step(&input).into_iter().map(|timed| timed.event));
            }
        }
        self.now = self.sim.snapshot();
        Ok(())
    }

    fn scenes_finished(&self) -> usize {
        self.events.iter().filter(|event| matches!(event.get(), Some(TalkEvent::SceneFinished { .. }))).count()
    }

    /// Plays the scene that has just begun as its script does, from the first step that waits for the talk. If that goes
    /// wrong, it walks out.
    pub fn act_out(&mut self, folder: &str, name: &str) -> bool {
        let (mut script, before) = (script(folder, name), self.scenes_finished());
        let begins = script.steps.iter().position(|step| step.deed.as_deref() == Some(&Deed::Caper)).unwrap_or(0);
        let waits = script.steps[begins..]
            .iter()
            .position(|step| step.until.as_ref().is_some_and(|until| until.talk.is_some()));
        script.steps.drain(..begins + waits.unwrap_or(0));
        if let Err(fault) = self.follow(&script) {
            println!("{fault}");
        }
        for _ in 0..3000 {
            match self.sim.talk_stage() {
                TalkStage::Over => break,
                TalkStage::Goal => self.travel("home"),
                _ => self.tick(&PlayerInput { choice: Some(Choice::Leave), ..PlayerInput::default() }),
            }
        }
        self.wait(0.1);
        self.scenes_finished() > before
    }

    /// Walks to a date or a wedding that has been agreed, and plays it.
    pub fn go_out_with(&mut self, cat: &str) -> bool {
        let (outing, number) = (self.life().outing_with(cat).unwrap(), self.life().bonds[cat].dates + 1);
        self.leave();
        let place = self.locate(outing.place);
        self.go(|bot| if bot.sim.talk_stage() == TalkStage::Over { place } else { bot.at() }, 1.0);
        self.act_out(SCENES, &if outing.is_wedding { "wedding".to_owned() } else { format!("{cat}-{number}") })
    }
}

/// The fault of a script that does not finish one scene, or that does so without playing.
fn fault_of(script: &Script, also: impl Fn(&Bot) -> bool) -> Option<String> {
    let is_played = |step: &whiskerwatt_sim::script::Step| {
        step.until.as_ref().is_some_and(|until| until.talk == Some(TalkStage::Goal))
    };
    match play_through(script) {
        Ok(bot) if bot.scenes_finished() == 1 && also(&bot) && script.steps.iter().any(is_played) => None,
        Ok(_) => Some(format!("{} does not play its scene to the end", script.file)),
        Err(fault) => Some(fault),
    }
}

#[test]
fn every_story_is_sound_yarn_that_names_only_what_the_valley_has() {
    let valley = Level::built_in("valley").unwrap();
    let check = |file: level::Source| {
        let files = [file];
        check_yarn(&files, &valley.own).and_then(|()| check_staging(&files, &valley)).err()
    };
    let faults: Vec<_> = cast::story_yarn().into_iter().filter_map(check).map(|fault| fault.to_string()).collect();
    assert!(faults.is_empty(), "{faults:#?}");
    for scene in STORIES.capers.values().flat_map(|caper| &caper.scenes) {
        assert!(
            valley.thing(&scene.at).is_some_and(|place| place.kind.title().is_some()),
            "`{}` needs a name",
            scene.at
        );
    }
}

#[test]
fn a_group_that_is_put_up_before_a_scene_is_spawned_by_that_scene_which_then_clears_it_away() {
    let (valley, yarn) = (Level::built_in("valley").unwrap(), cast::story_yarn());
    for scene in STORIES.capers.values().flat_map(|caper| &caper.scenes) {
        let title = format!("title: {}\n", scene.node);
        let node = yarn.iter().find_map(|file| file.text().split_once(&title)?.1.split("===").next()).unwrap();
        let is_a_group = valley.members_of(&scene.at).next().is_some();
        assert_eq!(node.contains(&format!("<<spawn {}>>", scene.at)), is_a_group, "{}", scene.node);
    }
}

#[test]
fn every_cat_has_a_caper_of_three_scenes_whose_choice_leaves_different_things_behind() {
    for cat in named_cats::all().keys() {
        let scenes = &STORIES.capers.get(cat).unwrap_or_else(|| panic!("{cat} has no caper")).scenes;
        let endings: Vec<BTreeSet<_>> =
            scenes.iter().map(|it| endings_of(&it.node, 24).into_keys().flatten().collect()).collect();
        assert!(scenes.len() == 3 && endings.iter().all(|it| !it.is_empty()), "{cat}: {endings:?}");
        assert!(endings[2].len() >= 2 && endings[2].iter().all(|kept| !kept.is_empty()), "{cat}: {endings:?}");
    }
}

#[test]
fn every_scene_of_every_caper_is_finished_by_its_script_and_only_the_last_ends_the_caper() {
    let scenes =
        STORIES.capers.iter().flat_map(|(cat, caper)| (1..=caper.scenes.len()).map(move |number| (cat, number)));
    let faults = scenes.filter_map(|(cat, number)| {
        let is_done = |bot: &Bot| bot.events.contains(&ValleyEvent::CaperDone { cat: cat.as_str().into() }.into());
        fault_of(&script(CAPERS, &format!("{cat}-{number}")), |bot| is_done(bot) == (number == 3))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

/// In the rest, the choice is made with the paws, or changes what there is still to do.
#[test]
fn where_a_caper_ends_with_a_question_the_other_answer_leaves_something_else_in_the_valley() {
    let ends_with_a_question = |cat: &&String| !["echo", "lichen", "sorrel", "willow"].contains(&cat.as_str());
    for cat in STORIES.capers.keys().filter(ends_with_a_question) {
        let mut script = script(CAPERS, &format!("{cat}-3"));
        let kept = [(); 2].map(|()| {
            let answer = script.steps.iter_mut().rev().find_map(|step| step.answer.as_mut()).unwrap();
            *answer = (3 - answer.get()).try_into().unwrap();
            let bot = play_through(&script).unwrap();
            assert!(bot.life().has_ended_caper(cat), "{cat}");
            serde_json::from_str::<Value>(&bot.sim.save().unwrap().to_json()).unwrap()["sections"]["groups"].take()
        });
        assert_ne!(kept[0], kept[1], "{cat}");
    }
}

#[test]
fn every_date_and_happening_and_the_wedding_is_finished_by_its_script() {
    let dates = named_cats::all().iter().flat_map(|(cat, about)| {
        (1..=about.romance.as_ref().map_or(0, |romance| romance.dates.len()))
            .map(move |number| format!("{cat}-{number}"))
    });
    let all = dates.chain(STORIES.happenings.keys().cloned()).chain(["wedding".to_owned()]);
    let faults: Vec<_> = all.filter_map(|name| fault_of(&script(SCENES, &name), |_| true)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(STORIES.happenings.values().filter(|it| !it.kitten).count() >= 12);
}
