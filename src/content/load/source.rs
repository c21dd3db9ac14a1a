//! One RON file as people really save it, made safe to parse.

use std::io::Read;
use std::path::Path;

use ron::error::{Position, SpannedError};
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::Problem;

const MOST_BYTES: usize = 16 << 20;
const DEEPEST_NESTING: usize = 32;

/// A decoded text file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    name: String,
    text: String,
}

impl SourceFile {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::in_file(path.display(), error))?;
        Self::decode(path.display().to_string(), &bytes)
    }

    pub fn decode(name: String, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > MOST_BYTES {
            let cause = format!("the file is larger than {} MiB", MOST_BYTES >> 20);
            return Err(Problem::in_file(name, cause));
        }
        let text = match bytes {
            [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
        };
        match text {
            Some(text) => Ok(Self { name, text: text.replace("\r\n", "\n").replace('\r', "\n") + "\n" }),
            None => Err(Problem::in_file(name, "the file is not UTF-8 or UTF-16 text")),
        }
    }

    /// Whether it holds nothing but comments and space.
    pub fn is_blank(&self) -> bool {
        self.text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with("//"))
    }

    /// Parses the whole file.
    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Problem> {
        if let Some(offset) = too_deep(&self.text) {
            let cause = format!("brackets are nested more than {DEEPEST_NESTING} deep");
            return Err(self.problem(&self.text[offset..], cause));
        }
        self.parse_part(&self.text)
    }

    /// Parses `part`, a slice of this file's text.
    pub fn parse_part<'a, T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, Problem> {
        parse(part).map_err(|(offset, cause)| self.problem(&part[offset..], cause))
    }

    /// A problem located at the start of `part`, a slice of this file's text.
    pub fn problem(&self, part: &str, cause: impl std::fmt::Display) -> Problem {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let before = self.text.get(..offset).unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        Problem::in_file(&self.name, cause).at(before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

/// Parses RON, giving an error as its byte offset and cause.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, (usize, String)> {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .from_str(text)
        .map_err(|SpannedError { code, span }| (offset_of(text, span.start), describe(&code)))
}

fn describe(error: &ron::Error) -> String {
    use crate::content::nearest;
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => {
            format!("there is no field `{found}` here{}", nearest(found, expected.iter().copied()))
        }
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("`{found}` is not known here{}", nearest(found, expected.iter().copied()))
        }
        other => other.to_string(),
    }
}

fn offset_of(text: &str, position: Position) -> usize {
    let line_start: usize =
        text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    let mut columns = text[line_start..].char_indices();
    columns.nth(position.col.saturating_sub(1)).map_or(text.len(), |(column, _)| line_start + column)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

/// Where the nesting limit is passed. The parser takes quadratic time over deep nesting, so one
/// linear scan comes first.
fn too_deep(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let (mut at, mut depth) = (0, 0_usize);
    let length_to = |from: usize, end: &str| {
        text.get(from..).and_then(|rest| rest.find(end)).unwrap_or(text.len()) + end.len()
    };
    while at < bytes.len() {
        at += match &bytes[at..] {
            [b'/', b'/', ..] => length_to(at, "\n"),
            [b'/', b'*', ..] => 2 + length_to(at + 2, "*/"),
            [b'r', b'#', b'"', ..] => 3 + length_to(at + 3, "\"#"),
            [b'\'', b'\\', _, b'\'', ..] => 4,
            [b'\'', _, b'\'', ..] => 3,
            [b'"', rest @ ..] => {
                let mut escaped = false;
                let close = rest.iter().position(|&byte| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                });
                close.unwrap_or(rest.len()) + 2
            }
            [b'(' | b'[' | b'{', ..] if depth == DEEPEST_NESTING => return Some(at),
            [b'(' | b'[' | b'{', ..] => {
                depth += 1;
                1
            }
            [b')' | b']' | b'}', ..] => {
                depth = depth.saturating_sub(1);
                1
            }
            _ => 1,
        };
    }
    None
}
