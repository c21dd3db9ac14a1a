//! One RON file as people really save it, made safe to parse.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::tokens::{excess, offset_in, open_bracket, token_at, tokens};
use super::{Picture, Problem, syntax};
use crate::Text;

const MOST_BYTES: usize = 16 << 20;

/// A decoded text file, with the images that it names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    /// It says nothing of where a mod was installed, because saves and replays are shared.
    pub(super) name: Text,
    /// What errors call it, when it has been read from a disk.
    #[serde(skip)]
    pub(super) path: Option<Text>,
    pub(super) text: Text,
    /// By the path that the text gives; each is there, or says why it is not.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) images: BTreeMap<String, Result<Picture, String>>,
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text, &self.images) == (&other.name, &other.text, &other.images)
    }
}

impl SourceFile {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::in_file(path.display(), error))?;
        let file = Self::decode(path.display().to_string(), &bytes)?;
        Ok(Self { path: Some(file.name.clone()), ..file })
    }

    pub fn decode(name: String, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > MOST_BYTES {
            return Err(Problem::in_file(name, format!("the file is larger than {} MiB", MOST_BYTES >> 20)));
        }
        let (text, is_exact) = match bytes {
            [0xFF, 0xFE, rest @ ..] | rest @ [1..=255, 0, ..] => utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] | rest @ [0, 1..=255, ..] => utf16(rest, u16::from_be_bytes),
            _ if let Ok(text) = str::from_utf8(bytes) => (text.to_owned(), true),
            _ => (String::from_utf8_lossy(bytes).into_owned(), false),
        };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n") + "\n";
        if !is_exact {
            let at = text.find('\u{fffd}').unwrap_or(0);
            return Err(Problem::in_file(name, "the file is not UTF-8 or UTF-16 text; save it as UTF-8")
                .at(&text, at..at));
        }
        Ok(Self { name: name.into(), path: None, text: text.into(), images: BTreeMap::new() })
    }

    /// Whether it holds nothing but comments and space.
    pub fn is_blank(&self) -> bool {
        tokens(&self.text).next().is_none()
    }

    /// Parses the whole file.
    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Problem> {
        self.parse_part(&self.text)
    }

    /// Parses `part`, a slice of this file's text.
    pub(super) fn parse_part<'a, T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, Problem> {
        if let Some((token, cause)) = excess(part) {
            return Err(self.problem(token, cause));
        }
        syntax::parse(part).map_err(|misfit| {
            let token = token_at(part, misfit.offset);
            let mut read = tokens(part).take_while(|token| offset_in(part, token) <= misfit.offset);
            let ends_at_fault = |text: &&str| offset_in(part, text) + text.len() >= offset_in(part, token);
            if let Some(text) =
                read.find(|token| token.starts_with('"') && token.contains('\n') && ends_at_fault(token))
            {
                return self.problem(text, "this text has no closing quote on its line");
            }
            let is_misclosed = |open: &&str| {
                matches!(token, "" | ")" | "]" | "}")
                    && !["()", "[]", "{}"].contains(&&*format!("{open}{token}"))
            };
            match open_bracket(part, offset_in(part, token)).filter(is_misclosed) {
                Some(open) => self.problem(open, format!("this `{open}` is never closed")),
                None => self.problem(token, misfit.cause),
            }
        })
    }

    /// A problem with `part`, a slice of this file's text.
    pub(super) fn problem(&self, part: &str, cause: impl std::fmt::Display) -> Problem {
        let start = Some(offset_in(&self.text, part)).filter(|&start| start <= self.text.len()).unwrap_or(0);
        Problem::in_file(self.path.as_ref().unwrap_or(&self.name), cause)
            .at(&self.text, start..start + part.len())
    }
}

/// With whether all of it could be decoded.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let units: Vec<_> = pairs.iter().copied().map(unit).collect();
    (String::from_utf16_lossy(&units), odd.is_empty() && String::from_utf16(&units).is_ok())
}
