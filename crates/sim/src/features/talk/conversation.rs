//! One run through a Yarn program, a beat at a time.

use level::cast;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use yarnspinner::prelude::{Compilation, Dialogue, DialogueEvent, OptionId, YarnLine, YarnValue};

use super::{
    direction::Direction,
    yarn::{self, SharedFacts},
};
use crate::player::{Deed, Memory};

/// How Yarn, and how a save, begins the name of the count of a node's visits.
const VISITS: (&str, &str) = ("Yarn.Internal.Visiting.", "visits.");
pub(super) const TAGS: [&str; 2] = ["aside", "goal"];
/// The name before a role's lines, and that role.
pub(super) const ROLES_THAT_SPEAK: [(&str, &str); 2] = [("Mate", "mate"), ("Kitten", "kitten")];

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
    End,
}

pub(super) struct Conversation {
    dialogue: Dialogue,
    program: &'static Compilation,
    options: Vec<OptionId>,
    /// What follows a line. Yarn runs one step ahead there, so that a question is shown together with its answers.
    coming: Option<DialogueEvent>,
    /// Words such as `name`, and what `%name%` stands for. Yarn reads markup after its own substitutions, so it must not
    /// see a player's text.
    blanks: Vec<(&'static str, String)>,
}

impl Conversation {
    /// `None` if no sound program has the node.
    pub fn new(
        node: &str,
        facts: &SharedFacts,
        random: ChaCha8Rng,
        blanks: Vec<(&'static str, String)>,
    ) -> Option<Self> {
        let program = yarn::program_of(node)?;
        let mut dialogue = yarn::dialogue(program, facts, random);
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
        Some(Self { dialogue, program, options: Vec::new(), coming: None, blanks })
    }

    /// It must not be called while a question is open.
    pub fn next_beat(&mut self) -> Beat {
        match self.next_event() {
            DialogueEvent::Line(line) => {
                let (speech, tags) = (self.speech_of(&line), self.program.string_table.get(&line.id));
                let has_tag = |wanted: &str| tags.is_some_and(|it| it.metadata.iter().any(|tag| tag == wanted));
                match TAGS.map(has_tag) {
                    [true, _] => Beat::Aside(speech),
                    [_, true] => Beat::Goal(speech.text),
                    _ => Beat::Speech(self.with_any_answers(speech)),
                }
            }
            DialogueEvent::Command(command) => match Direction::parse(&command.raw) {
                Ok(direction) => Beat::Direction(direction),
                Err(_) => self.next_beat(),
            },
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
            if let Some(event) = self.coming.take() {
                return event;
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

    fn speech_of(&self, line: &YarnLine) -> Speech {
        let cast = cast::all().iter().map(|(id, character)| (character.name.as_str(), id.as_str()));
        let spoken = line.text.split_once(": ").and_then(|(name, text)| {
            Some((cast.chain(ROLES_THAT_SPEAK).find(|(known, _)| *known == name)?.1.to_owned(), text))
        });
        let (speaker, text) = spoken.map_or((None, line.text.as_str()), |(speaker, text)| (Some(speaker), text));
        Speech { speaker, text: self.filled(text), ..Speech::default() }
    }

    fn filled(&self, text: &str) -> String {
        level::fill_marked(text, &self.blanks)
    }

    /// Every variable, in the game's own terms.
    pub fn memory(&self) -> impl Iterator<Item = (String, Memory)> {
        self.dialogue.variable_storage().variables().into_iter().map(|(name, value)| {
            let memory = match value {
                YarnValue::Boolean(flag) => Memory::Flag(flag),
                YarnValue::Number(number) => Memory::Number(number),
                YarnValue::String(text) => Memory::Text(text),
            };
            (name.trim_start_matches('$').replace(VISITS.0, VISITS.1), memory)
        })
    }
}
