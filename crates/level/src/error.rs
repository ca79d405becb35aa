use std::fmt;

use crate::limits;

/// What is wrong with a file, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileError {
    pub file: String,
    /// Counted from 1. Absent when the file could not be read at all.
    pub line: Option<usize>,
    pub cause: String,
    /// The faults that were found after this one.
    pub others: Vec<Self>,
}

impl FileError {
    pub fn whole_file(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), line: None, cause: cause.to_string(), others: Vec::new() }
    }

    pub fn at_line(file: impl fmt::Display, line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::whole_file(file, cause) }
    }

    /// This one and the others, each by itself.
    pub fn split(mut self) -> Vec<Self> {
        let mut all = std::mem::take(&mut self.others);
        all.insert(0, self);
        all
    }

    /// Changes this one and each of the others.
    #[must_use]
    pub fn map(mut self, change: impl Fn(Self) -> Self) -> Self {
        let others = std::mem::take(&mut self.others).into_iter().map(&change).collect();
        Self { others, ..change(self) }
    }
}

/// A line for each fault.
impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "{}:{line}: {}", self.file, self.cause)?,
            None => write!(out, "{}: {}", self.file, self.cause)?,
        }
        self.others.iter().try_for_each(|other| write!(out, "\n{other}"))
    }
}

impl std::error::Error for FileError {}

/// Gathers faults, so that a maker hears of them all at once.
#[derive(Debug, Clone, Default)]
pub struct Faults(Vec<FileError>);

impl Faults {
    pub fn add(&mut self, fault: FileError) {
        for fault in fault.split() {
            if !self.is_full() && !self.0.contains(&fault) {
                self.0.push(fault);
            }
        }
    }

    /// Keeps the error, or gives the value.
    pub fn note<T>(&mut self, outcome: Result<T, FileError>) -> Option<T> {
        outcome.map_err(|fault| self.add(fault)).ok()
    }

    /// Whether it is no use looking for more.
    pub fn is_full(&self) -> bool {
        self.0.len() >= limits::FAULTS
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Files come in the order of their first faults, and each file's faults in that of their lines.
    pub fn into_list(mut self) -> Vec<FileError> {
        let files: Vec<_> = self.0.iter().map(|fault| fault.file.clone()).collect();
        self.0.sort_by_key(|fault| (files.iter().position(|file| *file == fault.file), fault.line));
        self.0
    }

    pub fn into_result(self) -> Result<(), FileError> {
        let mut all = self.into_list().into_iter();
        all.next().map_or(Ok(()), |first| Err(FileError { others: all.collect(), ..first }))
    }
}
