//! Compiles the Yarn files, finds the mistakes that Yarn's compiler lets through, and gives Yarn its functions.

use std::{
    panic::catch_unwind,
    sync::{Arc, Mutex, PoisonError},
};

use level::{FileError, Source, cast, content::Reloadable, known_item_or_flag, spelling};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yarnspinner::{
    prelude::{Compilation, CompilationType, CompilerError, Dialogue, YarnCompiler, YarnFile, YarnLibrary},
    runtime::{MemoryVariableStorage, StringTableTextProvider},
};

use crate::player::Progress;

/// Yarn 2's own, and then the game's.
const COMMANDS: [&str; 10] = ["declare", "set", "if", "elseif", "else", "endif", "jump", "stop", "give", "gesture"];

static COMPILED: Reloadable<Compilation> =
    Reloadable::new(|| compile(&cast::yarn()).unwrap_or_else(|fault| panic!("{fault}")));

/// Names the file, line and cause of the first mistake in some Yarn files.
pub fn check_yarn(files: &[Source]) -> Result<(), FileError> {
    let library = signatures();
    let builtins = Dialogue::new(Box::new(MemoryVariableStorage::new()), Box::new(StringTableTextProvider::new()));
    let known_functions: Vec<_> = library.names().chain(builtins.library().names()).collect();
    let nodes: Vec<_> = cast::nodes(files).collect();
    for file in files {
        let mut in_body = false;
        for (line, number) in file.text().lines().map(str::trim).zip(1..) {
            in_body = line == "---" || (in_body && line != "===");
            if in_body && !line.starts_with("//") {
                lint(line, &nodes, &known_functions).map_err(|cause| FileError::at_line(file.name(), number, cause))?;
            }
        }
        check_parsable(file)?;
    }
    compile(files).map(drop)
}

/// What a line may ask about the game.
pub(super) struct Facts<'a> {
    pub progress: &'a Progress,
    pub fields_solved: usize,
    pub gags: u8,
}

pub(super) fn dialogue(facts: &Facts, random: ChaCha8Rng) -> Dialogue {
    let mut lines = StringTableTextProvider::new();
    lines.extend_base_language(COMPILED.string_table.iter().map(|(id, line)| (id.clone(), line.text.clone())));
    let mut dialogue = Dialogue::new(Box::new(MemoryVariableStorage::new()), Box::new(lines));
    dialogue.library_mut().import(functions(facts, random));
    dialogue.add_program(COMPILED.program.clone().expect("a full compilation has a program"));
    dialogue
}

/// Yarn's own dice draw from the system, and would spoil replays.
fn functions(facts: &Facts, random: ChaCha8Rng) -> YarnLibrary {
    let random = Arc::new(Mutex::new(random));
    let roll = move || random.lock().unwrap_or_else(PoisonError::into_inner).random::<f32>();
    let [a, b, c] = [roll.clone(), roll.clone(), roll.clone()];
    let (progress, fields, gags) = (facts.progress.clone(), facts.fields_solved as f32, f32::from(facts.gags));
    let (coils, hatted) = (progress.coils() as f32, progress.look.hat.is_some());
    let mut library = YarnLibrary::new();
    library
        .add_function("has", move |item: String| progress.has(&item))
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
fn signatures() -> YarnLibrary {
    functions(&Facts { progress: &Progress::default(), fields_solved: 0, gags: 0 }, ChaCha8Rng::seed_from_u64(0))
}

fn compile(files: &[Source]) -> Result<Compilation, FileError> {
    let sources = files.iter().map(|file| YarnFile { file_name: file.name().into(), source: file.text().into() });
    YarnCompiler::new().add_files(sources).extend_library(signatures()).compile().map_err(first_fault)
}

fn first_fault(faults: CompilerError) -> FileError {
    let first = &faults.0[0];
    let line = first.range.as_ref().map_or(first.start_line, |range| range.start.line) + 1;
    FileError::at_line(first.file_name.as_deref().unwrap_or("dialogue"), line, &first.message)
}

/// Yarn's compiler panics on some broken syntax, and names no line. The line at fault is one that it does better without.
fn check_parsable(file: &Source) -> Result<(), FileError> {
    let lines: Vec<_> = file.text().lines().collect();
    let parses_without = |left_out: &usize| {
        let source = lines.iter().zip(1..).filter(|(_, number)| number != left_out).flat_map(|(line, _)| [line, "\n"]);
        let file = YarnFile { file_name: file.name().into(), source: source.collect() };
        catch_unwind(|| {
            YarnCompiler::new().add_file(file).with_compilation_type(CompilationType::StringsOnly).compile()
        })
    };
    if let Ok(outcome) = parses_without(&0) {
        return outcome.map(drop).map_err(first_fault);
    }
    Err(match (1..=lines.len()).find(|number| matches!(parses_without(number), Ok(Ok(_)))) {
        Some(number) => FileError::at_line(file.name(), number, "Yarn cannot make sense of this line"),
        None => FileError::whole_file(file.name(), "Yarn cannot make sense of it, in more than one place"),
    })
}

/// Yarn compiles any command, function, node or speaker, and would fail or say nothing only when the line is reached.
fn lint(line: &str, nodes: &[&str], functions: &[&str]) -> Result<(), String> {
    let known = |what, name: &str, among: &[&str]| spelling::known_among(what, name, among.iter().copied());

    let between = |open, close| line.split(open).skip(1).filter_map(move |rest| rest.split(close).next());
    for code in between("<<", ">>") {
        let (command, argument) = code.trim().split_once(' ').unwrap_or((code.trim(), ""));
        known("command", command, &COMMANDS)?;
        match command {
            "jump" => known("node", argument.trim(), nodes)?,
            "give" => known_item_or_flag(argument.trim())?,
            "gesture" => known("gesture", argument.trim(), &cast::gestures().collect::<Vec<_>>())?,
            _ => {}
        }
    }
    for code in between("<<", ">>").chain(between("{", "}")) {
        for (open, _) in code.match_indices('(') {
            let called = code[..open].rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
            if !called.is_empty() {
                known("function", called, functions)?;
            }
            if called == "has" {
                known_item_or_flag(code[open..].split('"').nth(1).unwrap_or_default())?;
            }
        }
    }
    let words = line.split("<<").next().unwrap_or_default();
    let names: Vec<_> = cast::all().values().map(|character| character.name.as_str()).collect();
    match words.split_once(':') {
        _ if words.starts_with("=>") => Err("line groups are Yarn 3; write Yarn 2".into()),
        _ if words.contains(['[', ']']) => Err("markup is not drawn; leave out the square brackets".into()),
        Some((speaker, _)) if !speaker.contains(' ') => known("speaker", speaker, &names),
        _ => Ok(()),
    }
}
