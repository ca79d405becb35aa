//! The packs that come with the game are won with a player's inputs.

use level::Pack;
use whiskerwatt_sim::{Choice, Sim, Start, ThingState, check_dialogue, talk::TalkStage};

use crate::play::*;

fn begin(name: &str) -> Play {
    let pack = Pack::built_in().into_iter().find(|pack| pack.name == name).unwrap();
    Play::of(Sim::new(pack.load().unwrap(), Start::default()))
}

impl Play {
    /// Goes up to the level's speaker, and hears them out.
    fn consult(&mut self, answer: usize) -> &mut Self {
        self.steps("{ go_to = 'talker_1', seconds = 2 }, { ticks = 2, press = ['interact'] }");
        while self.sim.talk_stage() != TalkStage::Over {
            self.choose(Choice::Continue).choose(Choice::Answer(answer)).steps("{ ticks = 5 }");
        }
        self.steps("{ ticks = 5 }")
    }

    fn take(&mut self, id: &str) -> &mut Self {
        let take = format!("press = ['interact'], expect = {{ id = '{id}', state = 'taken' }}");
        self.steps(&format!("{{ go_to = '{id}', seconds = 2 }}, {{ seconds = 0.5, {take} }}"))
    }
}

#[test]
fn each_has_a_picture_an_author_and_no_doubt() {
    assert_eq!(Pack::built_in().len(), 3);
    for pack in Pack::built_in() {
        let (level, head) = (pack.load().unwrap(), pack.head().unwrap());
        assert!(pack.picture().is_some() && head.author.is_some() && head.about.is_some(), "{}", pack.name);
        assert_eq!(check_dialogue(&level), Ok(()));
        level.with_linked().for_each(|level| assert_eq!(Sim::new(level.clone(), Start::default()).doubts(), []));
    }
}

#[test]
fn the_cabbages_are_cleared_with_the_dot() {
    let mut play = begin("cabbages");
    assert_eq!(play.consult(1).thing("gate").state, ThingState::CLOSED);
    play.consult(0).steps("{ go_to = [0, 0, 0] }, { go_to = [0, 0, 1.8] }, { go_to = [-2, 0, 2.5] }");
    for _ in 0..3 {
        for (x, z) in [(3, 6), (1, 7), (-1, 7), (-3, 8), (-5, 8)] {
            play.steps(&format!("{{ seconds = 2, hold = ['zoom'], aim = [{x}, 0, {z}] }}"));
        }
    }
    play.steps("{ go_to = [0, 0, 2], expect = { id = 'fold', state = 'on' } }, { go_to = [0, 0, -3.25] }");
    play.steps("{ go_to = [5.5, 0, -3.25], expect = { won = false } }").take("pickup_1");
    play.steps("{ ticks = 5, expect = { won = true } }");
}

#[test]
fn the_sausage_is_stolen_and_brought_home() {
    let mut play = begin("midnight_sausage");
    play.consult(0).steps("{ go_to = [0, 0, 1] }");
    play.steps("{ seconds = 2, aim = 'cell', press = ['flashlight'], expect = { id = 'cell', state = 'on' } }");
    play.steps("{ go_to = [0, 0, 3.6] }");
    for _ in 0..90 {
        let now = play.sim.snapshot();
        let rats = now.things.iter().filter(|it| it.is(level::KindName::Rat) && it.state != ThingState::DEAD);
        let Some(rat) = rats.min_by_key(|rat| (rat.at.distance(now.player().at) * 100.0) as u32) else { break };
        play.steps(&format!("{{ seconds = 0.3, aim = '{}', press = ['laser', 'swat'] }}, {{ ticks = 1 }}", rat.id));
    }
    play.steps("{ go_to = [1.5, 0, 6.5] }, { go_to = [5.6, 0, 6.9] }");
    play.steps("{ seconds = 4, press = ['interact'], expect = { won = false } }");
    assert_eq!(play.sim.level().name.as_deref(), Some("The Way Home"));
    play.steps(
        "{ go_to = [4.5, 0, 4], hold = ['run'] }, { go_to = [-2, 0, 11], hold = ['run'], until = { won = true } }",
    );
}

#[test]
fn the_cherries_are_reached_once_the_jellies_wobble() {
    let mut play = begin("jelly_hop");
    assert!(play.steps("{ go_to = [0, 0, -0.25] }, { seconds = 1 }").highest() < 1.0);
    play.steps("{ go_to = [0, 0, -2] }").consult(0);
    for (jelly, above, landing, cherry) in [
        ("[0, 0, -0.25]", 2, "[-0.9, 3, 2.2]", "pickup_1"),
        ("[0.6, 3, 3.4]", 5, "[5.3, 6, 5]", "pickup_2"),
        ("[4.4, 6, 6.4]", 8, "[0.5, 9, 9.2]", "pickup_3"),
    ] {
        play.steps(&format!("{{ go_to = {jelly}, seconds = 5, until = {{ above = {above} }} }}"));
        play.steps(&format!("{{ go_to = {landing}, hold = ['run'], seconds = 0.7 }}"));
        play.steps(&format!("{{ go_to = {landing}, hold = ['run', 'jump'], seconds = 1.5 }}")).take(cherry);
    }
    play.steps("{ ticks = 5, expect = { won = true } }");
}
