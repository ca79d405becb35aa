//! Talks, and the Yarn files behind them.

use level::{Own, Source, cast};
use whiskerwatt_sim::{
    Choice, PlayerInput, ProgressEvent, ThingState,
    talk::{Speech, check_yarn},
    tidy_name,
};

use crate::play::*;

pub const AMIGO: &str = "{ kind = 'talker', id = 'amigo', at = [0, 0, 0.9], who = 'amigo', node = 'Amigo' }";
pub const AWKWARD_NAMES: [&str; 8] = ["Zoë", "../x", "{$gold}", "[b]", "%name%", "A: \"b\" \\", "<<stop>>", "// #tag"];

impl Play {
    pub fn choose(&mut self, choice: Choice) -> &mut Self {
        self.tick(&PlayerInput { choice: Some(choice), ..PlayerInput::default() });
        self
    }

    /// Begins a talk and sees it to its end, with the same answer to every question that has so many.
    pub fn talk(&mut self, answer: usize) -> Vec<Speech> {
        let mut said = Vec::new();
        self.steps("{ ticks = 1 }, { ticks = 2, press = ['interact'] }");
        while let Some(speech) = self.sim.snapshot().speech().cloned() {
            self.choose(
                speech.answers.len().checked_sub(1).map_or(Choice::Continue, |last| Choice::Answer(answer.min(last))),
            );
            said.push(speech);
            assert!(said.len() < 99);
        }
        said
    }
}

#[test]
fn a_line_waits_for_the_player_and_a_question_for_an_answer() {
    let mut play = Play::on_floor(&[AMIGO]);
    let line = |play: &mut Play| play.sim.snapshot().speech().unwrap().clone();
    let first = line(play.steps("{ ticks = 2, press = ['interact'] }"));
    assert_eq!(
        (first.speaker.as_deref(), &line(play.steps("{ seconds = 30, move = [1, 0] }"))),
        (Some("amigo"), &first)
    );
    assert!(play.cat().at.x.abs() < 0.01);
    assert_ne!(line(play.steps("{ ticks = 2, press = ['interact'] }")), first);

    let question = line(play.steps(&"{ ticks = 1, choose = 'continue' },".repeat(9)));
    assert_eq!((question.answers.len(), &line(play.steps("{ ticks = 1, answer = 4 }"))), (3, &question));
    assert_ne!(line(play.steps("{ ticks = 1, answer = 3 }")), question);
    assert_eq!(play.steps("{ ticks = 2, choose = 'leave' }").cat().state, ThingState::IDLE);
}

#[test]
fn he_remembers_the_meeting_and_what_was_answered() {
    let greetings = [0, 1, 2].map(|answer| {
        let mut play = Play::on_floor(&[AMIGO]);
        let (meeting, again) = (play.talk(answer), play.talk(9));
        assert_ne!(meeting[0], again[0]);
        again[0].text.clone()
    });
    assert!(greetings[0].contains("student") && greetings[1].contains("doubt") && greetings[2].contains("eyebrows"));
}

#[test]
fn his_gift_is_given_once_and_only_then_can_it_be_worn() {
    let mut play = Play::on_floor(&[AMIGO]);
    let wears =
        |play: &mut Play| play.steps("{ ticks = 1, wear = { hat = 'wizard_hat' } }").sim.progress().look.hat.is_some();
    assert!(!wears(&mut play));
    let gifts = [0; 3].map(|answer| {
        play.talk(answer);
        play.count(|event| matches!(event, ProgressEvent::Took { .. }))
    });
    assert!(gifts == [0, 1, 0] && wears(&mut play));
}

#[test]
fn a_talker_who_needs_an_item_is_away_until_it_is_taken() {
    let things = [&AMIGO.replace("who", "needs = 'bell', who"), "{ kind = 'pickup', item = 'bell', at = [0, 0, -3] }"];
    let mut play = Play::on_floor(&things);
    assert!(play.talk(0).is_empty());
    assert!(
        !play
            .steps("{ go_to = [0, 0, -2.6] }, { ticks = 2, press = ['interact'] }, { go_to = [0, 0, 0] }")
            .talk(0)
            .is_empty()
    );
}

#[test]
fn any_name_is_said_as_it_was_typed() {
    let long = "é".repeat(200);
    for name in AWKWARD_NAMES.into_iter().chain([long.as_str()]) {
        let said = Play::on_floor(&[AMIGO]).choose(Choice::Name(name.into())).talk(0);
        assert!(
            said[2].text.starts_with(&format!("And you are {}. I divined it.", tidy_name(name))),
            "{}",
            said[2].text
        );
        assert!(name.starts_with(&tidy_name(name)) && tidy_name(name).chars().count() >= name.chars().count().min(12));
    }
}

#[test]
fn the_games_own_dialogue_has_no_mistake_with_either_line_end() {
    check_yarn(&cast::yarn(), &Own::default()).unwrap_or_else(|fault| panic!("{fault}"));
    let from_windows = cast::yarn()
        .into_iter()
        .map(|file| Source::new(file.name(), format!("\u{feff}{}", file.text().replace('\n', "\r\n"))));
    assert_eq!(check_yarn(&from_windows.collect::<Vec<_>>(), &Own::default()), Ok(()));
}

#[test]
fn a_mistake_in_a_yarn_file_is_named_with_its_line() {
    let check = |line| {
        check_yarn(&[Source::new("a.yarn", format!("title: A\n---\nAmigo: Hello.\n{line}\n===\n"))], &Own::default())
    };
    assert_eq!(check("<<jump A>>"), Ok(()));
    let mistakes = [
        ("<<jump B>>", "node `B`"),
        ("<<give spare_hta>>", "did you mean `spare_hat`"),
        ("<<gesture flurish>>", "did you mean `flourish`"),
        ("<<detour A>>", "command `detour`"),
        ("Amgio: Hello.", "did you mean `Amigo`"),
        ("Amigo: You have {colis()}.", "did you mean `coils`"),
        ("<<set $a to >>", ""),
        ("<<set $a to (1>>", ""),
        ("<<set to 1>>", ""),
        ("Amigo: {1 +}", ""),
        ("<<set $a to 1 + \"b\">>", ""),
    ];
    for (line, cause) in mistakes {
        let fault = check(line).expect_err(line).to_string();
        assert!(fault.starts_with("a.yarn:4:") && fault.contains(cause), "{line}: {fault}");
    }
}
