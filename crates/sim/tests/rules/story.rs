//! The whole story, from the lightning to the credits, with only a player's inputs.

use level::{Kind, KindName, Level};
use whiskerwatt_sim::{
    Button, Memory, PLAYER, Progress, Save, Sim, Start, ThingState, Verb,
    script::{Playback, PlaybackStep, Script, Step},
    story::{LEADS, STORY, StoryEvent},
    town::Town,
    valley::{EntryKind, JournalEntry, Life},
};

use crate::{bot::Bot, play::Play, tank::Style, works::Work};

impl Bot {
    fn play(&mut self, script: &Script) {
        let mut playback = Playback::new(script);
        while let Some(cue) = playback.next(&self.sim).unwrap() {
            if let PlaybackStep::Tick(command) = cue {
                self.tick(&command);
            }
        }
    }

    fn has(&self, item: &str) -> bool {
        self.sim.progress().has(item)
    }

    /// Crosses the valley to where a level's lead points, and goes in.
    fn follow_the_lead_to(&mut self, level: &str) {
        let lead = self.sim.leads().into_iter().find(|lead| lead.level.as_deref() == Some(level)).expect(level);
        self.go(|bot| bot.locate(lead.go_to.as_ref().unwrap()), 0.5);
        let things = &self.sim.level().things;
        let door = things.iter().find(|it| matches!(&it.kind, Kind::Exit(exit) if exit.to == level)).unwrap().at;
        for _ in 0..600 {
            if self.sim.level().key() != level {
                self.hold(self.towards(door), &[]);
            }
        }
        assert_eq!(self.sim.leads()[0], lead);
    }

    fn walk_up_and(&mut self, verb: Verb, id: &str) {
        for _ in 0..900 {
            if self.now.prompt() != Some(verb) {
                self.hold(self.towards(self.locate(id)), &[]);
            }
        }
        assert_eq!(self.now.prompt(), Some(verb));
        self.press(Button::Interact);
    }
}

fn from_the_lightning_to_the_credits(works: [&str; 3]) {
    let opening = Work::named("glade-to-coil").script;
    let mut bot = Bot::of(Sim::new(Level::built_in("valley").unwrap(), Start { seed: opening.seed, new_game: true }));
    assert_eq!(bot.sim.leads()[0].level.as_deref(), Some("mill"));
    bot.play(&opening);
    for work in works {
        bot.hunt();
        bot.press(Button::Interact);
        bot.follow_the_lead_to(work);
        bot.save_and_load();
        let solution = Work::named(work).script;
        // The last step expects the way out that a cat takes who came by the Chapters menu.
        let (last, inside) = solution.steps.split_last().unwrap();
        let way_out = Step { until: None, seconds: Some(1.2), ..last.clone() };
        bot.play(&Script { steps: [inside, &[way_out]].concat(), ..solution.clone() });
        assert_eq!(bot.sim.level().key(), "valley");
    }

    bot.follow_the_lead_to("ruin");
    assert!(bot.fight_ninja(Style::Tank));
    bot.save_and_load();
    bot.walk_to_the_key();
    bot.walk_up_and(Verb::Take, "keepers_key");
    bot.walk_up_and(Verb::SpendSpark, "lamp");
    bot.wait(STORY.ending.lingering_seconds + 1.0);
    let sleepers = bot.now.things.iter().filter(|it| it.is(KindName::Sleeper) && it.state == ThingState::DOZE);
    let colonies: std::collections::BTreeSet<_> = sleepers.filter_map(|it| it.appearance()?.colony.clone()).collect();
    assert_eq!(colonies.len(), 3);
    assert!(!bot.events.contains(&StoryEvent::Credits.into()));
    bot.walk_up_and(Verb::CurlUp, "warm_shell");
    bot.wait(5.0);
    assert!(bot.events.contains(&StoryEvent::Credits.into()) && bot.now.player().state == ThingState::DOZE);
    assert_eq!(bot.now.player().charge(), Some(0.0));

    let moss = bot.sim.level().props.iter().filter(|it| it.prop.name == "moss").map(|it| it.at);
    let moss = moss.min_by(|a, b| a.distance(bot.at()).total_cmp(&b.distance(bot.at()))).unwrap();
    (0..240).for_each(|_| bot.hold(bot.towards(moss) * bot.at().distance(moss).min(1.0), &[]));
    (0..240).for_each(|_| bot.hold(glam::Vec2::ZERO, &[Button::Interact]));
    bot.save_and_load();
    assert!(bot.has("new_spark") && bot.now.player().charge() == Some(PLAYER.charge.full));
    assert_eq!((bot.sim.progress().cat_name(), bot.sim.progress().coils()), ("Volta", 4));
}

#[test]
fn a_cat_plays_from_a_new_game_to_the_credits_and_saves_and_loads_on_the_way() {
    from_the_lightning_to_the_credits(["pumphouse", "mine", "mast"]);
}

#[test]
fn another_takes_the_works_in_the_other_order() {
    from_the_lightning_to_the_credits(["mast", "mine", "pumphouse"]);
}

#[test]
fn showing_amigo_the_first_coil_crosses_off_that_lead() {
    let opening = Work::named("glade-to-coil").script;
    let mut bot = Bot::of(Sim::new(Level::built_in("valley").unwrap(), Start { seed: opening.seed, new_game: true }));
    let is_sent_to_amigo = |bot: &Bot| bot.sim.leads().iter().any(|lead| lead.go_to.as_deref() == Some("amigo"));
    bot.play(&opening);
    assert!(is_sent_to_amigo(&bot));
    bot.talk_to("amigo");
    while bot.now.speech().is_some() {
        bot.choose(whiskerwatt_sim::Choice::Answer(0));
        bot.listen();
    }
    assert!(!is_sent_to_amigo(&bot));
}

#[test]
fn the_lamp_wants_its_key_and_nobody_sleeps_by_it_before_it_is_lit() {
    let mut play = Play::on_floor(&[
        "{ kind = 'last_lamp', id = 'lamp', at = [0, 0, 1], needs = 'keepers_key', to = 'ruin' }",
        "{ kind = 'sleeper', id = 'shell', at = [0, 0, -2], needs = 'lit_lamp' }",
    ]);
    play.steps("{ ticks = 2 }, { seconds = 1, press = ['interact'] }");
    assert_eq!([play.thing("lamp").state, play.thing("shell").state], [ThingState::OFF, ThingState::AWAY]);
    assert_eq!(play.cat().charge(), Some(PLAYER.charge.full));
}

#[test]
fn every_lead_names_real_things_and_some_lead_is_always_open() {
    let valley = crate::saving::in_level("valley").sim;
    for lead in LEADS.iter() {
        let can_be_found =
            |id: &String| valley.level().thing(id).is_some() || level::named_cats::all().contains_key(id);
        assert!(lead.go_to.iter().all(can_be_found), "{}", lead.text);
        assert!(lead.level.iter().all(|level| Level::built_in_names().contains(level)), "{}", lead.text);
        assert!(lead.items().all(|item| level::known_item_or_flag(item).is_ok()), "{}", lead.text);
        let is_declared =
            |flag| level::cast::yarn().iter().any(|it| it.text().contains(&format!("<<declare ${flag} ")));
        assert!(lead.flags().all(is_declared), "{}", lead.text);
    }
    let last = LEADS.last().unwrap();
    assert!(valley.leads().contains(&last) && last.items().count() == 0);
    assert!(!valley.leads().iter().any(|lead| lead.level.as_deref() == Some("ruin")));
}

#[test]
fn the_first_hour_brings_the_town_a_stray_a_friend_and_a_toy_one_at_a_time() {
    let hamlet = level::Source::new("hamlet", include_str!("../../../../examples/town/hamlet.json"));
    let first_lead = |has_residents: bool, done: &[EntryKind]| {
        let mut save = Save::from_source(&hamlet).unwrap();
        let progress = save.get_mut::<Progress>().unwrap();
        progress.grant("mill_coil");
        progress.memory.insert("amigo_knows_coils".into(), Memory::Flag(true));
        save.get_mut::<Town>().unwrap().residents.retain(|_, _| has_residents);
        save.get_mut::<Life>().unwrap().journal =
            done.iter().map(|&what| JournalEntry { day: 0, what, names: Vec::new() }).collect();
        Sim::load(&save).unwrap().leads()[0]
    };
    let steps = [EntryKind::FoundedTown, EntryKind::Met, EntryKind::Played];
    let leads =
        [(false, 0), (false, 1), (true, 1), (true, 2), (true, 3)].map(|(has, done)| first_lead(has, &steps[..done]));
    let places = leads.map(|lead| lead.go_to.as_deref().unwrap());
    assert_eq!(places, ["town_sign", "town_sign", "maypole", "old_mill", "pump_yard"]);
    assert!(leads[0].text.contains("Found a town") && leads[1].text.contains("first cat"));
}

#[test]
fn the_place_of_an_arranged_caper_is_put_up_before_its_scene_and_no_other_is() {
    let save = level::Source::new("save", include_str!("../../../../examples/capers/saves/pudding-1.json"));
    let mut bot = Bot::of(Sim::load(&Save::from_source(&save).unwrap()).unwrap());
    bot.wait(1.1);
    assert_eq!(["pudding_kitchen", "maypole_theatre"].map(|group| bot.sim.groups().has(group)), [true, false]);
}
