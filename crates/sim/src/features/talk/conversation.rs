//! One run through the Yarn program, a line at a time.

use std::collections::VecDeque;

use level::cast;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use yarnspinner::prelude::{Dialogue, DialogueEvent, OptionId, YarnLine, YarnValue};

use super::yarn::{self, Facts};
use crate::player::{Deed, Memory};

/// Stands for the cat's name in a Yarn line. Yarn reads markup after its own substitutions, so it must not see the name.
const NAME: &str = "%name%";
/// How Yarn, and how a save, begins the name of the count of a node's visits.
const VISITS: (&str, &str) = ("Yarn.Internal.Visiting.", "visits.");

/// A line, and the answers that the player may give to it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Speech {
    /// One of the cast. A line without one is narration.
    pub speaker: Option<String>,
    pub text: String,
    pub answers: Vec<String>,
    /// What each answer does, in the valley.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deeds: Vec<Deed>,
    /// The acorns that each of those costs, or earns.
    #[serde(skip)]
    pub prices: Vec<u32>,
}

/// What a Yarn command asks for.
pub(super) enum YarnCommand {
    Give(String),
    Gesture(String),
}

pub(super) struct Conversation {
    dialogue: Dialogue,
    /// `None` once it is over.
    pub speech: Option<Speech>,
    options: Vec<OptionId>,
    /// What follows the line. Yarn runs one step ahead, so that a question is shown together with its answers.
    coming: VecDeque<DialogueEvent>,
    name: String,
}

impl Conversation {
    pub fn new(node: &str, facts: &Facts, random: ChaCha8Rng) -> Self {
        let (mut dialogue, progress) = (yarn::dialogue(facts, random), facts.progress);
        for (name, memory) in &progress.memory {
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
        dialogue.set_node(node).expect("a talker's node is checked on loading");
        let name = progress.cat_name().to_owned();
        Self { dialogue, speech: None, options: Vec::new(), coming: VecDeque::new(), name }
    }

    /// `None` if the line wants an answer instead.
    pub fn go_on(&mut self) -> Option<Vec<YarnCommand>> {
        if !self.options.is_empty() {
            return None;
        }
        self.run_ahead();
        let yarn_commands = self.take_commands();
        self.speech = match self.coming.front() {
            Some(DialogueEvent::Line(line)) => {
                let speech = self.speech_of(line);
                self.coming.pop_front();
                self.run_ahead();
                Some(speech)
            }
            Some(DialogueEvent::Options(_)) => Some(Speech::default()),
            _ => None,
        };
        if let (Some(DialogueEvent::Options(options)), Some(speech)) = (self.coming.back(), &mut self.speech) {
            let offered = options.iter().filter(|option| option.is_available);
            (self.options, speech.answers) =
                offered.map(|option| (option.id, option.line.text.replace(NAME, &self.name))).unzip();
            self.coming.pop_back();
        }
        Some(yarn_commands)
    }

    /// `None` if there is no such answer.
    pub fn answer(&mut self, index: usize) -> Option<Vec<YarnCommand>> {
        self.dialogue.set_selected_option(*self.options.get(index)?).ok()?;
        self.options.clear();
        self.go_on()
    }

    /// What Yarn has already run counts as done, so that no gift is remembered and not given.
    pub fn leave(&mut self) -> Option<Vec<YarnCommand>> {
        self.speech = None;
        Some(self.take_commands())
    }

    /// Runs until a line, some options or the end is waiting.
    fn run_ahead(&mut self) {
        use DialogueEvent::*;
        while !self.coming.iter().any(|event| matches!(event, Line(_) | Options(_) | DialogueComplete)) {
            let events = self.dialogue.continue_().unwrap_or_else(|_| vec![DialogueComplete]);
            self.coming.extend(events.into_iter().filter(|it| !matches!(it, NodeStart(_) | NodeComplete(_))));
        }
    }

    fn take_commands(&mut self) -> Vec<YarnCommand> {
        let commands = std::iter::from_fn(|| self.coming.pop_front_if(|it| matches!(it, DialogueEvent::Command(_))));
        let yarn_commands = commands.filter_map(|event| {
            let DialogueEvent::Command(command) = event else { return None };
            let argument = command.parameters.first()?.to_string();
            Some(if command.name == "give" { YarnCommand::Give(argument) } else { YarnCommand::Gesture(argument) })
        });
        yarn_commands.collect()
    }

    fn speech_of(&self, line: &YarnLine) -> Speech {
        let spoken = line.text.split_once(": ").and_then(|(name, text)| {
            Some((cast::all().iter().find(|(_, character)| character.name == name)?.0.clone(), text))
        });
        let (speaker, text) = spoken.map_or((None, line.text.as_str()), |(speaker, text)| (Some(speaker), text));
        Speech { speaker, text: text.replace(NAME, &self.name), ..Speech::default() }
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
