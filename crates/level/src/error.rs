use std::fmt;

/// What is wrong with a file, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileError {
    pub file: String,
    /// Counted from 1. Absent when the file could not be read at all.
    pub line: Option<usize>,
    pub cause: String,
}

impl FileError {
    pub fn whole_file(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), line: None, cause: cause.to_string() }
    }

    pub fn at_line(file: impl fmt::Display, line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::whole_file(file, cause) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "{}:{line}: {}", self.file, self.cause),
            None => write!(out, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for FileError {}
