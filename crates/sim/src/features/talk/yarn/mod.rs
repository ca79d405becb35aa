//! Compiles Yarn files, the game's and a level's own.
//!
//! Yarn's compiler panics on some broken syntax, which in a browser ends the game. So it is given only what
//! `syntax.rs` has found sound, and has written out again in one plain form.

mod endings;
mod expression;
mod functions;
mod line;
mod lint;
pub(super) mod markup;
mod syntax;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

pub use endings::endings_of;
pub(super) use functions::{Facts, SharedFacts};
use level::{
    Faults, FileError, Level, Source, cast,
    content::{self, Reloadable},
    limits,
};
pub use lint::{check_staging, check_yarn};
use rand_chacha::ChaCha8Rng;
pub(super) use syntax::BEFORE_A_JUMP;
use syntax::Tidied;
use yarnspinner::{
    compiler::DiagnosticSeverity,
    prelude::{Compilation, Dialogue, YarnCompiler, YarnFile},
    runtime::{MemoryVariableStorage, StringTableTextProvider},
};

/// Yarn copies a whole node for each of its instructions, so the time to run one grows with the square of this.
pub(super) const MOST_INSTRUCTIONS: usize = 2_000;

pub(super) type Program = Arc<Compilation>;

/// Files of `content/` that are compiled together, when they are first needed.
struct BuiltIn {
    files: Vec<Source>,
    compiled: OnceLock<Option<Program>>,
}

static BUILT_IN: Reloadable<Vec<BuiltIn>> = Reloadable::new(|| {
    let stories = cast::story_yarn().into_iter().map(|file| vec![file]);
    std::iter::once(cast::yarn()).chain(stories).map(|files| BuiltIn { files, compiled: OnceLock::new() }).collect()
});

/// A mistake in it is reported, and its talks then end at once.
fn built_in_program(node: &str) -> Option<Program> {
    let BuiltIn { files, compiled } = BUILT_IN.iter().find(|it| cast::nodes(&it.files).any(|title| title == node))?;
    let report = |fault| content::report_missing("sound Yarn for", &format!("{node}: {fault}"));
    compiled.get_or_init(|| compile(files).map_err(report).ok()).clone()
}

/// The program that has a node: the level's own, or else one of the game's.
pub(super) fn program_of(node: &str, level: &Level) -> Option<Program> {
    match cast::nodes(&level.dialogue).any(|title| title == node) {
        true => compile_once(&level.dialogue).ok(),
        false => built_in_program(node),
    }
}

/// Checking a level compiles its Yarn, so its first talk need not, and nor need an editor at each change.
fn compile_once(files: &[Source]) -> Result<Program, FileError> {
    type Compiled = (Vec<Source>, Result<Program, FileError>);
    static LATEST: Mutex<VecDeque<Compiled>> = Mutex::new(VecDeque::new());
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, outcome)) = latest().iter().find(|(known, _)| known == files) {
        return outcome.clone();
    }
    let (outcome, mut latest) = (compile(files), latest());
    latest.push_front((files.to_vec(), outcome.clone()));
    latest.truncate(limits::LEVEL_FILES);
    outcome
}

fn compile(files: &[Source]) -> Result<Program, FileError> {
    let mut faults = Faults::default();
    let tidied: Vec<_> = files.iter().map(|file| Tidied::of(file, &mut faults)).collect();
    let mut titles: Vec<_> =
        tidied.iter().zip(files).flat_map(|(it, file)| it.titles.iter().map(move |title| (title, file))).collect();
    titles.sort_by_key(|((title, _), _)| title);
    let twins = titles.array_windows().filter(|[one, other]| one.0.0 == other.0.0).map(|[_, twin]| twin);
    let twins: Vec<_> =
        twins.map(|((title, line), file)| file.error(*line, format!("another node is called `{title}` too"))).collect();
    let is_whole = twins.is_empty() && !titles.is_empty() && tidied.iter().all(|it| it.is_whole);
    twins.into_iter().for_each(|fault| faults.add(fault));
    if !is_whole {
        return faults.into_result().map(|()| Program::default());
    }

    let numbered = tidied.iter().enumerate().filter(|(_, it)| !it.titles.is_empty());
    let sources = numbered.map(|(index, it)| YarnFile { file_name: index.to_string(), source: it.text.clone() });
    let compiled = YarnCompiler::new().add_files(sources).extend_library(functions::signatures()).compile();
    let errors = compiled.as_ref().err().into_iter().flat_map(|all| &all.0);
    for error in errors.filter(|it| it.severity == DiagnosticSeverity::Error) {
        let index = error.file_name.as_ref().and_then(|name| name.parse().ok()).unwrap_or(0_usize);
        let line = error.range.as_ref().map_or(error.start_line, |range| range.start.line);
        faults.add(files[index].error(tidied[index].line_in_the_file(line), markup::as_typed(&error.message)));
    }
    for ((title, line), file) in titles {
        if compiled.as_ref().is_ok_and(|compiled| length_of(compiled, title) > MOST_INSTRUCTIONS) {
            faults.add(
                file.error(*line, format!("the node `{title}` is too long to run; split it, and `jump` to the rest")),
            );
        }
    }
    faults.into_result()?;
    compiled.map(Arc::new).map_err(|_| FileError::whole_file(files[0].name(), "Yarn cannot make sense of it"))
}

/// In instructions.
pub(super) fn length_of(program: &Compilation, node: &str) -> usize {
    program.program.as_ref().and_then(|program| program.nodes.get(node)).map_or(0, |node| node.instructions.len())
}

pub(super) fn dialogue(program: &Compilation, facts: &SharedFacts, random: ChaCha8Rng) -> Option<Dialogue> {
    let mut lines = StringTableTextProvider::new();
    lines.extend_base_language(program.string_table.iter().map(|(id, line)| (id.clone(), line.text.clone())));
    let mut dialogue = Dialogue::new(Box::new(MemoryVariableStorage::new()), Box::new(lines));
    dialogue.library_mut().import(functions::functions(facts, random));
    dialogue.add_program(program.program.clone()?);
    Some(dialogue)
}
