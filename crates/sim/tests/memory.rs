//! Long scripts, and files that are small on the disk and vast once parsed.

use std::{fmt::Write, path::Path};

use level::{FileError, Level, Source, limits};
use peak_alloc::PeakAlloc;
use whiskerwatt_sim::script::Script;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const HEAD: &str = "format = 1\nlevel = 'mill'\n";

fn script(text: impl Into<String>) -> Result<Script, FileError> {
    Script::from_source(&Source::new("long", text), Path::new(""))
}

/// Step N lasts N % 7 + 1 ticks, and begins on line 2 N + 3 or 2 N + 4.
fn long_scripts(count: usize, last: &str) -> [(String, usize); 2] {
    let (mut headers, mut list) = (HEAD.to_owned(), format!("{HEAD}\"steps\" = [ # [[steps]]\n"));
    for ticks in (0..count).map(|step| step % 7 + 1) {
        write!(headers, "[[ steps ]] # }}\r\nticks = {ticks}\n").unwrap();
        write!(list, "{{ ticks = {ticks}, name = '}}, {{' }},\n# ]\n").unwrap();
    }
    [(format!("{headers}[[steps]]\n{last}\n"), 3), (format!("{list}{{\n{last} }}]\n"), 4)]
}

#[test]
fn a_script_that_is_read_in_pieces_has_every_step_and_names_the_right_lines() {
    const COUNT: usize = 20_000;
    for (text, first_line) in long_scripts(COUNT, "ticks = 9") {
        let steps = script(text).unwrap().steps;
        let expected = (0..COUNT).map(|step| step as u64 % 7 + 1).chain([9]).zip((first_line..).step_by(2));
        assert!(steps.iter().map(|step| (step.duration_ticks(), step.line)).eq(expected));
    }
    for (last, cause) in [("tiks = 9", "did you mean `ticks`"), ("ticks = = 9", "ticks = = 9")] {
        for (text, first_line) in long_scripts(COUNT, last) {
            let fault = script(text).unwrap_err();
            assert!(fault.line == Some(first_line + 2 * COUNT + 1) && fault.cause.contains(cause), "{fault}");
        }
    }
    let [(headers, _), (list, _)] = long_scripts(COUNT, "ticks = 9");
    assert_eq!(script(format!("{list}seed = 5")).unwrap().seed, 5);
    assert_eq!(script(format!("{list}sead = 5")).unwrap_err().line, Some(2 * COUNT + 6));
    assert!(script(format!("{headers}[stops]")).unwrap_err().cause.contains("did you mean `steps`"));
}

/// As many copies as fit in `bytes`.
fn filled(start: &str, piece: &str, end: &str, bytes: u64) -> String {
    [start, &piece.repeat((bytes as usize - start.len() - end.len()) / piece.len()), end].concat()
}

#[test]
fn the_worst_files_within_the_limits_are_read_or_refused_in_a_gigabyte() {
    let steps = format!("{HEAD}steps = [");
    let heavy = "{ticks=1,until={},expect={},wear={}},";
    for (piece, end, refusal) in [
        (heavy, "]", None),
        ("{ticks=1},\n", "]", Some("1000000 steps")),
        ("[[[[[[[[]]]]]]]],", "]", Some("values")),
        ("\n", "]", Some("line ends")),
    ] {
        let fault = script(filled(&steps, piece, end, limits::TEXT_BYTES)).err().map(|fault| fault.cause);
        assert!(
            fault.as_ref().map(|it| refusal.is_some_and(|cause| it.contains(cause))) == refusal.map(|_| true),
            "{fault:?}"
        );
    }
    for (piece, refusal) in [("{a.a.a.a.a.a.a.a=1},", "tables"), ("{a=1},", "tables"), ("[[[[1]]]],", "values")] {
        let source = Source::new("vast", filled("format = 1\nthings = [", piece, "]", limits::LEVEL_BYTES));
        assert!(Level::from_source(&source, Path::new("")).unwrap_err().cause.contains(refusal));
    }
    // Just inside the limits on both tables and values, with the rest of its bytes as line ends.
    let most = format!("format = 1\nthings = [{}{}", "{a=1},".repeat(149_000), "[[[[[[[[[]]]]]]]]],".repeat(119_000));
    let source = Source::new("vast", filled(&most, "\n", "]", limits::LEVEL_BYTES));
    assert!(Level::from_source(&source, Path::new("")).unwrap_err().cause.contains("[[things]]"));
    assert!(HEAP.peak_usage_as_mb() < 950.0, "{} MB", HEAP.peak_usage_as_mb());
}
