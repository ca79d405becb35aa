//! A text that is being typed, and its caret.

/// The letters in a row, past which a line goes on in the next.
const ROW: usize = 84;
const INDENT: &str = "    ";

#[derive(Debug, Clone, PartialEq)]
pub enum Keystroke {
    Text(String),
    /// It keeps the indent of the line before.
    NewLine,
    Indent,
    Backspace,
    Delete,
    /// By so many letters, and by so many rows.
    Across(isize),
    Down(isize),
    Home,
    End,
    /// To the end of the row with this index.
    ToRow(usize),
    SelectAll,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextBox {
    /// With plain line ends.
    text: String,
    /// In bytes.
    caret: usize,
    /// What is typed next then takes its place.
    pub is_all_selected: bool,
    has_windows_line_ends: bool,
}

impl TextBox {
    /// With the caret at the end of a line, counted from 1. Without one, all of it is selected.
    pub fn new(text: &str, line: Option<usize>) -> Self {
        let (plain, has_windows_line_ends) = (text.replace("\r\n", "\n"), text.contains("\r\n"));
        let caret = line
            .and_then(|line| plain.match_indices('\n').nth(line.saturating_sub(1)))
            .map_or(plain.len(), |(at, _)| at);
        Self { is_all_selected: line.is_none() && !plain.is_empty(), text: plain, caret, has_windows_line_ends }
    }

    pub fn text(&self) -> String {
        if self.has_windows_line_ends { self.text.replace('\n', "\r\n") } else { self.text.clone() }
    }

    /// Whether it is this text, whichever line ends that has.
    pub fn holds(&self, text: &str) -> bool {
        let bytes = |text| str::bytes(text).filter(|byte| *byte != b'\r');
        bytes(&self.text).eq(bytes(text))
    }

    /// Each row as it is shown: where it starts, its words, and the number of its line if it begins one.
    pub fn rows(&self) -> Vec<(usize, &str, Option<usize>)> {
        let (mut rows, mut start) = (Vec::new(), 0);
        for (mut line, number) in self.text.split('\n').zip(1..) {
            let mut number = Some(number);
            while let Some((most, _)) = line.char_indices().nth(ROW) {
                let (row, rest) =
                    line.split_at(line[..most].rfind(' ').filter(|at| *at > most / 2).map_or(most, |at| at + 1));
                rows.push((start, row, number.take()));
                (start, line) = (start + row.len(), rest);
            }
            rows.push((start, line, number));
            start += line.len() + 1;
        }
        rows
    }

    /// The index of the caret's row, and its offset there in bytes.
    pub fn caret(&self) -> (usize, usize) {
        let rows = self.rows();
        let row = rows.partition_point(|(start, ..)| *start <= self.caret) - 1;
        (row, self.caret - rows[row].0)
    }

    pub fn apply(&mut self, key: &Keystroke) {
        use Keystroke::*;
        if std::mem::take(&mut self.is_all_selected) && matches!(key, Text(_) | Backspace | Delete) {
            (self.text, self.caret) = (String::new(), 0);
        }
        let (before, after) = self.text.split_at(self.caret);
        let (line, rest) =
            (before.rsplit('\n').next().unwrap_or_default(), after.split('\n').next().unwrap_or_default());
        let [last, next] = [before.chars().next_back(), after.chars().next()].map(|it| it.map_or(0, char::len_utf8));
        let in_row = |row: usize, letters: usize| {
            let rows = self.rows();
            let (start, words, _) = rows[row.min(rows.len() - 1)];
            start + words.char_indices().nth(letters).map_or(words.len(), |(at, _)| at)
        };
        let (row, offset) = self.caret();
        let (from, to, typed) = match key {
            Text(text) => (
                self.caret,
                self.caret,
                text.replace('\t', INDENT).replace(|it: char| it.is_control() && it != '\n', ""),
            ),
            NewLine => (self.caret, self.caret, format!("\n{}", &line[..line.len() - line.trim_start().len()])),
            Indent => (self.caret, self.caret, INDENT.to_owned()),
            Backspace if line.ends_with(INDENT) && line.trim().is_empty() => {
                (self.caret - INDENT.len(), self.caret, String::new())
            }
            Backspace => (self.caret - last, self.caret, String::new()),
            Delete => (self.caret, self.caret + next, String::new()),
            Across(letters) => return self.caret = if *letters < 0 { self.caret - last } else { self.caret + next },
            Down(rows) => {
                return self.caret =
                    in_row(row.saturating_add_signed(*rows), before[self.caret - offset..].chars().count());
            }
            ToRow(row) => return self.caret = in_row(*row, usize::MAX),
            Home => return self.caret -= line.len(),
            End => return self.caret += rest.len(),
            SelectAll => return self.is_all_selected = true,
        };
        self.text.replace_range(from..to, &typed);
        self.caret = from + typed.len();
    }
}
