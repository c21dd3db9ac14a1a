//! Finds what is intact in a replay's bytes, and rebuilds the index when the file has none to trust.

use std::collections::BTreeMap;

use gehennom_content::Text;
use gehennom_view::View;
use serde::{Deserialize, Serialize};

use super::block::{Block, Flaw, Kind};
use super::frame::Frame;
use super::index::Index;
use super::origin::Preface;
use super::reel::{MOST_FRAMES, Seal};
use crate::Format;

const MOST_MOMENTS: usize = 50_000_000;

/// A viewer's own mark. A later one for the same moment replaces it, and an empty one removes it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Note {
    pub moment: usize,
    pub elapsed: u64,
    pub turn: i64,
    pub text: Text,
}

pub enum Chunk {
    Sealed(Block),
    /// The frames that end a file that was never closed.
    Loose(Vec<Block>),
}

/// A chunk's frames, each of which is known to apply.
pub struct Unpacked {
    pub seal: Seal,
    pub frames: Vec<Frame>,
}

impl Chunk {
    /// Its seal, if it has one, and then its frames: a line each.
    pub fn lines(&self, file: &[u8]) -> Result<Vec<u8>, String> {
        match self {
            Self::Sealed(block) => block.contents(file),
            Self::Loose(blocks) => {
                Ok(blocks.iter().map(|block| block.contents(file)).collect::<Result<Vec<_>, _>>()?.concat())
            }
        }
    }

    /// `watch` sees each frame with the view that it leads to.
    pub fn unpack(&self, file: &[u8], mut watch: impl FnMut(&Frame, &View)) -> Result<Unpacked, String> {
        let text = String::from_utf8(self.lines(file)?).map_err(|error| error.to_string())?;
        let (mut lines, mut frames, mut view) = (text.lines(), Vec::new(), View::default());
        let seal = match self {
            Self::Sealed(_) => {
                serde_json::from_str(lines.next().unwrap_or_default()).map_err(|error| error.to_string())?
            }
            Self::Loose(_) => Seal::default(),
        };
        for line in lines {
            let frame: Frame = serde_json::from_str(line).map_err(|error| error.to_string())?;
            let is_in_order = frames.len() < MOST_FRAMES && frame.turns >= 0;
            frame.apply(&mut view).filter(|()| is_in_order).ok_or("a frame makes no sense")?;
            watch(&frame, &view);
            frames.push(frame);
        }
        if frames.is_empty() { Err("a chunk is empty".to_owned()) } else { Ok(Unpacked { seal, frames }) }
    }
}

pub struct Contents {
    pub bytes: Vec<u8>,
    pub origins: Vec<Block>,
    pub chunks: Vec<Chunk>,
    pub notes: BTreeMap<usize, Note>,
    pub index: Index,
    pub flaw: Option<Flaw>,
    /// Where the blocks that will not change again end.
    pub settled: usize,
    /// How much of `bytes` is as it is in the file.
    pub on_disk: usize,
}

impl Contents {
    pub fn of(mut bytes: Vec<u8>) -> Self {
        let on_disk = redo(&mut bytes).unwrap_or(bytes.len());
        let (origins, chunks, notes, index) = Default::default();
        let settled = Format::REPLAY.preamble().len();
        let mut contents = Self { bytes, origins, chunks, notes, index, flaw: None, settled, on_disk };
        match contents.scan() {
            Ok(index) => contents.index = index,
            Err(flaw) => {
                contents.flaw = Some(flaw);
                if flaw == Flaw::Cut {
                    contents.salvage();
                }
                contents.index = contents.rebuild_index();
            }
        }
        let moments = contents.index.moments();
        contents.notes.retain(|&moment, note| moment < moments && !note.text.is_empty());
        contents
    }

    fn scan(&mut self) -> Result<Index, Flaw> {
        let (mut next, mut index) = (self.settled, None::<Index>);
        loop {
            let block = Block::at(&self.bytes, next)?;
            let (kind, is_after_loose) = (block.kind, matches!(self.chunks.last(), Some(Chunk::Loose(_))));
            next = block.whole.end;
            match (kind, self.chunks.last_mut()) {
                (Kind::Synopsis, _) => {
                    let fits = |index: &Index| index.fits(self.origins.len(), self.chunks.len());
                    return index
                        .filter(|index| next == self.bytes.len() && fits(index))
                        .ok_or(Flaw::Damaged);
                }
                _ if index.is_some() || (self.origins.is_empty() && kind != Kind::Origin) => {
                    return Err(Flaw::Damaged);
                }
                (Kind::Loose, Some(Chunk::Loose(blocks))) if blocks.len() < MOST_FRAMES => blocks.push(block),
                _ if is_after_loose => return Err(Flaw::Damaged),
                (Kind::Loose, _) => self.chunks.push(Chunk::Loose(vec![block])),
                (Kind::Index, _) => index = Some(block.parse(&self.bytes).map_err(|_| Flaw::Damaged)?),
                (Kind::Origin, _) => self.origins.push(block),
                (Kind::Chunk, _) => self.chunks.push(Chunk::Sealed(block)),
                (Kind::Notes, _) => {
                    let note: Note = block.parse(&self.bytes).map_err(|_| Flaw::Damaged)?;
                    self.notes.insert(note.moment, note);
                }
                (Kind::Redo, _) => return Err(Flaw::Damaged),
            }
            if matches!(kind, Kind::Origin | Kind::Chunk | Kind::Notes) {
                self.settled = next;
            }
        }
    }

    /// Keeps the whole frames of a chunk that was cut, as if they were still loose.
    fn salvage(&mut self) -> Option<()> {
        let is_cut =
            !self.origins.is_empty() && Block::at(&self.bytes, self.settled).err() == Some(Flaw::Cut);
        let stump = Block::stump(&self.bytes, self.settled).filter(|_| is_cut)?;
        let lines = stump.split_inclusive(|&byte| byte == b'\n').skip(1).filter(|line| line.ends_with(b"\n"));
        self.bytes.truncate(self.settled);
        self.on_disk = self.on_disk.min(self.settled);
        let mut blocks = Vec::new();
        for line in lines.take(MOST_FRAMES) {
            let start = self.bytes.len();
            self.bytes.extend(Kind::Loose.block(line).ok()?);
            blocks.push(Block::at(&self.bytes, start).ok()?);
        }
        (!blocks.is_empty()).then(|| self.chunks.push(Chunk::Loose(blocks)))
    }

    /// Watches the whole replay, and drops whatever lies after a chunk that cannot be watched.
    pub fn rebuild_index(&mut self) -> Index {
        let (mut index, mut origins) = (Index::default(), self.origins.iter().peekable());
        let mut take_in = |chunk: &Chunk| {
            let start = match chunk {
                Chunk::Sealed(block) => block.whole.start,
                Chunk::Loose(_) => usize::MAX,
            };
            while let Some(origin) = origins.next_if(|origin| origin.whole.start < start) {
                index.open_act(origin.parse::<Preface>(&self.bytes)?.premise);
            }
            let (chunks, mut is_first) = (index.chunks.len(), true);
            let unpacked = chunk
                .unpack(&self.bytes, |frame, view| index.observe(frame, view, std::mem::take(&mut is_first)));
            if unpacked.is_err() || index.moments() > MOST_MOMENTS {
                index.chunks.truncate(chunks);
                return Err(String::new());
            }
            Ok(())
        };
        if let Some(bad) = self.chunks.iter().position(|chunk| take_in(chunk).is_err()) {
            self.chunks.truncate(bad);
            self.flaw = Some(Flaw::Damaged);
        }
        // A kill can leave an origin with no frame after it, which the next recording writes over.
        let moments = index.moments();
        index.marks.retain(|mark| mark.moment < moments);
        if let Some(idle) = self.origins.get(index.acts.len()) {
            self.settled = self.settled.min(idle.whole.start);
        }
        self.origins.truncate(index.acts.len());
        index
    }
}

/// Finishes the replacement that a killed recorder had begun, and returns where that starts.
fn redo(bytes: &mut Vec<u8>) -> Option<usize> {
    let block = Block::last(bytes).filter(|block| block.kind == Kind::Redo)?;
    let contents = block.contents(bytes).ok()?;
    let (offset, replacement) = contents.split_first_chunk()?;
    let offset = usize::try_from(u64::from_le_bytes(*offset)).ok();
    let offset =
        offset.filter(|offset| (Format::REPLAY.preamble().len()..=block.whole.start).contains(offset))?;
    bytes.truncate(offset);
    bytes.extend(replacement);
    Some(offset)
}
