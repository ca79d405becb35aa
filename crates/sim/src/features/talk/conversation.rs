//! One run through a Yarn program, a beat at a time.

use level::Own;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use yarnspinner::prelude::{Dialogue, DialogueEvent, OptionId, YarnLine, YarnValue};

use super::{
    direction::Direction,
    yarn::{self, Program, SharedFacts, markup},
};
use crate::player::{Deed, Memory};

/// How Yarn, and how a save, begins the name of the count of a node's visits.
const VISITS: (&str, &str) = ("Yarn.Internal.Visiting.", "visits.");
pub(super) const TAGS: [&str; 2] = ["aside", "goal"];
/// The name before a role's lines, and that role.
pub(super) const ROLES_THAT_SPEAK: [(&str, &str); 2] = [("Mate", "mate"), ("Kitten", "kitten")];

/// In instructions that Yarn copies. It is enough for the longest node twice over.
const FULL_STAMINA: usize = 2 * yarn::MOST_INSTRUCTIONS.pow(2);
const STAMINA_A_SECOND: f32 = 2e6;
/// What a jump from the shortest node costs.
const LEAST_EFFORT: usize = 2_000;

/// A line, and the answers that the player may give to it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Speech {
    /// One of the cast, or the id of a cat who is not. A line without one is narration.
    pub speaker: Option<String>,
    pub text: String,
    pub answers: Vec<String>,
    /// What each answer does, in the valley.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deeds: Vec<Deed>,
    /// The acorns that each of those costs, or earns.
    #[serde(skip)]
    pub prices: Vec<u32>,
    /// Leaving does not end the talk, but skips to where the player has something to do.
    #[serde(skip)]
    pub can_skip: bool,
}

pub(super) enum Beat {
    Speech(Speech),
    /// It does not wait for the player.
    Aside(Speech),
    /// What the player is to do next.
    Goal(String),
    Direction(Direction),
    /// A command whose words, once worked out, make no sense.
    Nothing,
    End,
}

pub(super) struct Conversation {
    dialogue: Dialogue,
    program: Program,
    /// The work that it may still do. A talk that runs out of it is going round in circles, and ends.
    stamina: usize,
    options: Vec<OptionId>,
    /// What follows a line. Yarn runs one step ahead there, so that a question is shown together with its answers.
    coming: Option<DialogueEvent>,
    /// Words such as `name`, and what `%name%` stands for. Yarn reads markup after its own substitutions, so it must not
    /// see a player's text.
    blanks: Vec<(&'static str, String)>,
}

impl Conversation {
    /// `None` if the program does not have the node.
    pub fn new(
        program: Program,
        node: &str,
        facts: &SharedFacts,
        random: ChaCha8Rng,
        blanks: Vec<(&'static str, String)>,
    ) -> Option<Self> {
        let mut dialogue = yarn::dialogue(&program, facts, random)?;
        for (name, memory) in &facts.get().progress.memory {
            let value = match memory {
                Memory::Flag(flag) => YarnValue::Boolean(*flag),
                Memory::Number(number) => YarnValue::Number(*number),
                Memory::Text(text) => YarnValue::String(text.clone()),
            };
            let name = format!("${}", name.replace(VISITS.1, VISITS.0));
            // A variable that has since gone from the dialogue, or changed its type, keeps its declared value.
            let storage = dialogue.variable_storage_mut();
            if storage.get(&name).is_ok_and(|old| std::mem::discriminant(&old) == std::mem::discriminant(&value)) {
                storage.set(name, value).expect("the name begins with a dollar sign");
            }
        }
        dialogue.set_node(node).ok()?;
        Some(Self { dialogue, program, stamina: FULL_STAMINA, options: Vec::new(), coming: None, blanks })
    }

    pub fn rest(&mut self, seconds: f32) {
        self.stamina = FULL_STAMINA.min(self.stamina + (seconds * STAMINA_A_SECOND) as usize);
    }

    /// It must not be called while a question is open.
    pub fn next_beat(&mut self, own: &Own) -> Beat {
        match self.next_event() {
            DialogueEvent::Line(line) => {
                let (speech, tags) = (self.speech_of(&line, own), self.program.string_table.get(&line.id));
                let has_tag = |wanted: &str| tags.is_some_and(|it| it.metadata.iter().any(|tag| tag == wanted));
                match TAGS.map(has_tag) {
                    [true, _] => Beat::Aside(speech),
                    [_, true] => Beat::Goal(speech.text),
                    _ => Beat::Speech(self.with_any_answers(speech)),
                }
            }
            DialogueEvent::Command(command) => {
                Direction::parse(&markup::as_typed(&command.raw), own).map_or(Beat::Nothing, Beat::Direction)
            }
            options @ DialogueEvent::Options(_) => {
                self.coming = Some(options);
                Beat::Speech(self.with_any_answers(Speech::default()))
            }
            _ => Beat::End,
        }
    }

    /// False if there is no such answer.
    pub fn answer(&mut self, index: usize) -> bool {
        let is_taken = self.options.get(index).is_some_and(|option| self.dialogue.set_selected_option(*option).is_ok());
        self.options.retain(|_| !is_taken);
        is_taken
    }

    /// A line, some options, a command or the end.
    fn next_event(&mut self) -> DialogueEvent {
        use DialogueEvent::*;
        loop {
            match self.coming.take() {
                Some(Command(command)) if command.name == yarn::BEFORE_A_JUMP => {
                    let length = yarn::length_of(&self.program, &self.dialogue.current_node().unwrap_or_default());
                    let Some(left) = self.stamina.checked_sub(length.pow(2).max(LEAST_EFFORT)) else {
                        return DialogueComplete;
                    };
                    self.stamina = left;
                }
                Some(event) => return event,
                None => {}
            }
            let events = self.dialogue.continue_().unwrap_or_else(|_| vec![DialogueComplete]);
            self.coming =
                events.into_iter().find(|it| matches!(it, Line(_) | Options(_) | Command(_) | DialogueComplete));
        }
    }

    fn with_any_answers(&mut self, mut speech: Speech) -> Speech {
        match self.next_event() {
            DialogueEvent::Options(options) => {
                let offered = options.iter().filter(|option| option.is_available);
                (self.options, speech.answers) =
                    offered.map(|option| (option.id, self.filled(&option.line.text))).unzip();
            }
            other => self.coming = Some(other),
        }
        speech
    }

    fn speech_of(&self, line: &YarnLine, own: &Own) -> Speech {
        let cast = own.characters().map(|(id, character)| (character.name.as_str(), id));
        let spoken = line.text.split_once(": ").and_then(|(name, text)| {
            Some((cast.chain(ROLES_THAT_SPEAK).find(|(known, _)| *known == markup::as_typed(name))?.1.to_owned(), text))
        });
        let (speaker, text) = spoken.map_or((None, line.text.as_str()), |(speaker, text)| (Some(speaker), text));
        Speech { speaker, text: self.filled(text), ..Speech::default() }
    }

    fn filled(&self, text: &str) -> String {
        level::fill_marked(&markup::read(text), &self.blanks)
    }

    /// Every variable, in the game's own terms.
    pub fn memory(&self) -> impl Iterator<Item = (String, Memory)> {
        self.dialogue.variable_storage().variables().into_iter().map(|(name, value)| {
            let memory = match value {
                YarnValue::Boolean(flag) => Memory::Flag(flag),
                // JSON has no such number, and a save must hold it.
                YarnValue::Number(number) => Memory::Number(if number.is_finite() { number } else { 0.0 }),
                YarnValue::String(text) => Memory::Text(text),
            };
            (name.trim_start_matches('$').replace(VISITS.0, VISITS.1), memory)
        })
    }
}
