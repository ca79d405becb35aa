//! Compiles the Yarn files, and gives Yarn its functions.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use level::{
    FileError, Source, cast,
    content::{self, Reloadable},
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yarnspinner::{
    prelude::{Compilation, CompilerError, Dialogue, YarnCompiler, YarnFile, YarnLibrary},
    runtime::{MemoryVariableStorage, StringTableTextProvider},
};

use super::{
    conversation::{Beat, Conversation},
    direction::Direction,
};
use crate::player::Progress;

/// What `holds` can ask.
pub(super) const CIRCUMSTANCES: [&str; 13] = [
    "spring", "summer", "autumn", "winter", "clear", "cloud", "mist", "rain", "snow", "night", "bold", "gentle",
    "prickly",
];

/// Files that are compiled together, when they are first needed.
struct Program {
    files: Vec<Source>,
    compiled: OnceLock<Option<Compilation>>,
}

static PROGRAMS: Reloadable<Vec<Program>> = Reloadable::new(|| {
    let stories = cast::story_yarn().into_iter().map(|file| vec![file]);
    std::iter::once(cast::yarn()).chain(stories).map(|files| Program { files, compiled: OnceLock::new() }).collect()
});

/// The program that has a node. A mistake in it is reported, and its talks then end at once.
pub(super) fn program_of(node: &str) -> Option<&'static Compilation> {
    let Program { files, compiled } = PROGRAMS.iter().find(|it| cast::nodes(&it.files).any(|title| title == node))?;
    let report = |fault| content::report_missing("sound Yarn for", &format!("{node}: {fault}"));
    compiled.get_or_init(|| compile(files).map_err(report).ok()).as_ref()
}

/// What a line may ask about the game.
#[derive(Default)]
pub(super) struct Facts {
    pub progress: Progress,
    pub fields_solved: usize,
    pub gags: u8,
    pub acorns: u32,
    pub circumstances: BTreeSet<String>,
    /// The switches that were on as the last wait ended.
    pub switched_on: BTreeSet<String>,
}

/// Yarn's functions hold on to them, and the talk keeps them up to date.
#[derive(Clone, Default)]
pub(super) struct SharedFacts(Arc<Mutex<Facts>>);

impl SharedFacts {
    pub fn new(facts: Facts) -> Self {
        Self(Arc::new(Mutex::new(facts)))
    }

    pub fn get(&self) -> MutexGuard<'_, Facts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn dialogue(program: &Compilation, facts: &SharedFacts, random: ChaCha8Rng) -> Dialogue {
    let mut lines = StringTableTextProvider::new();
    lines.extend_base_language(program.string_table.iter().map(|(id, line)| (id.clone(), line.text.clone())));
    let mut dialogue = Dialogue::new(Box::new(MemoryVariableStorage::new()), Box::new(lines));
    dialogue.library_mut().import(functions(facts, random));
    dialogue.add_program(program.program.clone().expect("a full compilation has a program"));
    dialogue
}

/// Yarn's own dice draw from the system, and would spoil replays.
fn functions(facts: &SharedFacts, random: ChaCha8Rng) -> YarnLibrary {
    let random = Arc::new(Mutex::new(random));
    let roll = move || random.lock().unwrap_or_else(PoisonError::into_inner).random::<f32>();
    let [a, b, c] = [roll.clone(), roll.clone(), roll.clone()];
    let [has, holds, on, acorns] = [(); 4].map(|()| facts.clone());
    let (fields, gags, coils, hatted) = {
        let Facts { progress, fields_solved, gags, .. } = &*facts.get();
        (*fields_solved as f32, f32::from(*gags), progress.coils() as f32, progress.look.hat.is_some())
    };
    let mut library = YarnLibrary::new();
    library
        .add_function("has", move |item: String| has.get().progress.has(&item))
        .add_function("holds", move |circumstance: String| holds.get().circumstances.contains(&circumstance))
        .add_function("on", move |switch: String| on.get().switched_on.contains(&switch))
        .add_function("acorns", move || acorns.get().acorns as f32)
        .add_function("coils", move || coils)
        .add_function("fields", move || fields)
        .add_function("gags", move || gags)
        .add_function("wears_hat", move || hatted)
        .add_function("random", roll)
        .add_function("dice", move |sides: f32| (a() * sides).floor() + 1.0)
        .add_function("random_range", move |least: f32, most: f32| (least + b() * (most - least + 1.0)).floor())
        .add_function("random_range_float", move |least: f32, most: f32| least + c() * (most - least));
    library
}

/// The functions, for what needs only their names and types.
pub(super) fn signatures() -> YarnLibrary {
    functions(&SharedFacts::default(), ChaCha8Rng::seed_from_u64(0))
}

pub(super) fn compile(files: &[Source]) -> Result<Compilation, FileError> {
    let sources = files.iter().map(|file| YarnFile { file_name: file.name().into(), source: file.text().into() });
    YarnCompiler::new().add_files(sources).extend_library(signatures()).compile().map_err(first_fault)
}

pub(super) fn first_fault(faults: CompilerError) -> FileError {
    let first = &faults.0[0];
    let line = first.range.as_ref().map_or(first.start_line, |range| range.start.line) + 1;
    FileError::at_line(first.file_name.as_deref().unwrap_or("dialogue"), line, &first.message)
}

/// Reads through a node some times, with answers and outcomes left to chance. Counts how often it came to its `finish`
/// with each list of kept groups, and under `None`, how often it ended without.
pub fn endings_of(node: &str, times: u64) -> BTreeMap<Option<Vec<String>>, usize> {
    const MOST_BEATS: usize = 5_000;
    let files =
        PROGRAMS.iter().map(|program| &program.files).filter(|files| cast::nodes(files).any(|title| title == node));
    let asked: Vec<_> = files
        .flatten()
        .flat_map(|file| file.text().split("on(\"").skip(1))
        .filter_map(|rest| rest.split('"').next())
        .collect();
    let mut endings = BTreeMap::new();
    for seed in 0..times {
        let (mut dice, facts) = (ChaCha8Rng::seed_from_u64(seed), SharedFacts::default());
        let mut conversation = Conversation::new(node, &facts, ChaCha8Rng::seed_from_u64(seed), Vec::new());
        let (mut kept, mut is_finished) = (Vec::new(), false);
        for _ in 0..MOST_BEATS {
            let Some(conversation) = &mut conversation else { break };
            match conversation.next_beat() {
                Beat::Speech(speech) if !speech.answers.is_empty() => {
                    conversation.answer(dice.random_range(0..speech.answers.len() as u32) as usize);
                }
                Beat::Direction(Direction::WaitFor(ids)) => {
                    let (awaited, share) =
                        (ids[dice.random_range(0..ids.len() as u32) as usize].clone(), dice.random_range(0.0..0.6));
                    let others = asked.iter().filter(|_| dice.random_bool(share)).map(|id| (*id).to_owned());
                    facts.get().switched_on = others.chain([awaited]).collect();
                }
                Beat::Direction(Direction::Keep(group)) => kept.push(group),
                Beat::Direction(Direction::Finish) => is_finished = true,
                Beat::End => break,
                _ => {}
            }
        }
        *endings.entry(is_finished.then_some(kept)).or_default() += 1;
    }
    endings
}
