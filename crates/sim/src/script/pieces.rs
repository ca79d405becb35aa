//! Cuts a long script between steps, so that it can be parsed a piece at a time. Parsed TOML is a hundred times its text.

use std::borrow::Cow;

use level::{FileError, Source, limits};
use toml_parser::lexer::TokenKind;

/// A piece ends at the first step that begins after this many bytes.
const PIECE_BYTES: usize = 1 << 16;

/// The two ways of writing steps.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Each under `[[steps]]`.
    Headers,
    /// In `steps = [ ... ]`.
    List,
}

pub(crate) struct Pieces<'a> {
    source: &'a Source,
    style: Option<Style>,
    /// Where each piece but the head begins, and last where the steps end.
    cuts: Vec<usize>,
    pub steps: usize,
}

impl<'a> Pieces<'a> {
    /// Wrong TOML is left for the parser, which finds it in one piece or another.
    pub fn of(source: &'a Source) -> Result<Self, FileError> {
        use TokenKind::*;
        let text = source.text();
        let mut pieces = Self { source, style: None, cuts: Vec::new(), steps: 0 };
        let (mut depth, mut line_start, mut before) = (0_usize, None, Newline);
        let (mut is_in_list, mut end) = (false, text.len());
        for token in toml_parser::Source::new(text).lex().filter(|it| !matches!(it.kind(), Whitespace | Comment)) {
            let (kind, at) = (token.kind(), token.span().start());
            let start = *line_start.get_or_insert(at);
            let line_is = |words: &str| {
                at - start < 80 && text[start..=at].chars().filter(|it| !" \t'\"".contains(*it)).eq(words.chars())
            };
            match kind {
                Newline if depth == 0 => line_start = None,
                LeftSquareBracket if depth == 0 && pieces.style.is_none() && line_is("steps=[") => {
                    (pieces.style, is_in_list) = (Some(Style::List), true);
                }
                LeftCurlyBracket if depth == 1 && is_in_list => pieces.add_step(at, before == Comma)?,
                RightSquareBracket if depth == 1 && is_in_list => (is_in_list, end) = (false, at),
                RightSquareBracket if depth == 1 && pieces.style != Some(Style::List) && line_is("[[steps]]") => {
                    pieces.style = Some(Style::Headers);
                    pieces.add_step(start, true)?;
                }
                _ => {}
            }
            depth += usize::from(matches!(kind, LeftSquareBracket | LeftCurlyBracket));
            depth = depth.saturating_sub(usize::from(matches!(kind, RightSquareBracket | RightCurlyBracket)));
            before = if kind == Newline { before } else { kind };
        }
        pieces.cuts.push(end);
        Ok(pieces)
    }

    fn add_step(&mut self, at: usize, can_cut: bool) -> Result<(), FileError> {
        self.steps += 1;
        if self.steps > limits::SCRIPT_STEPS {
            let cause = format!("the script passes the limit of {} steps", limits::SCRIPT_STEPS);
            return Err(self.source.error(self.source.line_of(at..at), cause));
        }
        if can_cut && at > self.cuts.last().unwrap_or(&0) + PIECE_BYTES {
            self.cuts.push(at);
        }
        Ok(())
    }

    /// All that is no step, and the first steps. For a short script, that is the whole.
    pub fn head(&self) -> Cow<'a, Source> {
        match (self.source.text(), &self.cuts[..]) {
            (text, &[first, .., end]) => Cow::Owned(self.source.piece(&text[..first], first..end, &text[end..])),
            _ => Cow::Borrowed(self.source),
        }
    }

    /// The later steps, each piece as a TOML document that has only `steps`.
    pub fn rest(&self) -> impl Iterator<Item = Source> {
        let [open, close] = if self.style == Some(Style::List) { ["steps = [", "]"] } else { ["", ""] };
        let piece = move |&[from, to]: &[usize; 2]| {
            self.source.piece(open, 0..from, &[&self.source.text()[from..to], close].concat())
        };
        self.cuts.array_windows().map(piece)
    }
}
