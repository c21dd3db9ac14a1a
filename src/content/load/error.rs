//! What went wrong in a file, and where.

use std::fmt;

/// One fault in one file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    file: String,
    line_and_column: Option<(usize, usize)>,
    cause: String,
}

impl Problem {
    pub fn in_file(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        const LONGEST_CAUSE: usize = 600;
        let cause = cause.to_string().chars().take(LONGEST_CAUSE).collect();
        Self { file: file.to_string(), line_and_column: None, cause }
    }

    pub(super) fn at(self, line: usize, column: usize) -> Self {
        Self { line_and_column: Some((line, column)), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line_and_column {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

/// Why content could not be loaded. It displays one line for each fault, as
/// `FILE:LINE:COLUMN: cause`.
#[derive(Debug)]
pub struct ContentError(Vec<Problem>);

impl ContentError {
    pub(super) fn new(problems: Vec<Problem>) -> Self {
        Self(problems)
    }
}

impl From<Problem> for ContentError {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for ContentError {}
