//! Turns views into blocks. It knows nothing of files.

use std::io;

use gehennom_art::Artbook;
use gehennom_view::View;
use serde::{Deserialize, Serialize};

use super::block::Kind;
use super::frame::{Frame, Order};
use super::index::Index;
use super::origin::Origin;

/// A chunk is sealed at either size. A seek reads one chunk, and each starts with a whole view.
pub const MOST_FRAMES: usize = 2_000;
const ENOUGH_BYTES: usize = 1 << 20;

/// A chunk's first line. Its frames follow, one to a line.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Seal {
    /// The checksum of the whole game after the last frame.
    pub checksum: Option<u32>,
}

#[derive(Default)]
pub struct Reel {
    pub index: Index,
    /// The view after the last frame.
    pub(super) shown: View,
    /// The frames of the chunk that is being filled, one to a line.
    pub(super) lines: Vec<u8>,
    /// The same frames, as loose blocks.
    pub loose: Vec<u8>,
    /// Blocks that will not change again, for the caller to take.
    pub sealed: Vec<u8>,
}

impl Reel {
    /// The open chunk must have been sealed.
    pub fn open_act(&mut self, origin: &Origin) -> io::Result<()> {
        self.sealed.extend(Kind::Origin.block(&serde_json::to_vec(origin)?)?);
        self.index.open_act(origin.premise.clone());
        Ok(())
    }

    pub fn push(&mut self, view: &View, order: Option<Order>, check: u16, art: &Artbook) -> io::Result<()> {
        if view.turn < self.shown.turn || self.is_full() {
            self.seal(None)?;
        }
        let opens_chunk = self.lines.is_empty();
        if opens_chunk {
            self.shown = View::default();
        }
        let mut frame = Frame { check, ..Frame::between(&self.shown, view) };
        if let Some(Order { text, item }) = order {
            (frame.command, frame.item) = (Some(text), item);
        }
        if let Some(act) = self.index.acts.last() {
            frame.art = art.needed_for(view, self.shown.looks.len(), &act.art);
        }
        let mut line = serde_json::to_vec(&frame)?;
        line.push(b'\n');
        let block = Kind::Loose.block(&line)?;
        frame
            .apply(&mut self.shown)
            .ok_or_else(|| io::Error::other("the view is not one that can be recorded"))?;
        self.index.observe(&frame, view, opens_chunk);
        self.lines.extend(line);
        self.loose.extend(block);
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        let frames = self.index.chunks.last().map_or(0, |span| span.moments.len());
        self.is_open() && (frames >= MOST_FRAMES || self.lines.len() >= ENOUGH_BYTES)
    }

    /// Whether any frame is waiting to be sealed.
    pub fn is_open(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn seal(&mut self, checksum: Option<u32>) -> io::Result<()> {
        if self.is_open() {
            let contents = [&serde_json::to_vec(&Seal { checksum })?[..], b"\n", &self.lines].concat();
            self.sealed.extend(Kind::Chunk.block(&contents)?);
            self.lines.clear();
            self.loose.clear();
        }
        Ok(())
    }

    /// The blocks that a finished file ends with.
    pub fn closing(&self) -> io::Result<Vec<u8>> {
        let (index, synopsis) = (serde_json::to_vec(&self.index)?, serde_json::to_vec(&self.index.synopsis)?);
        Ok([Kind::Index.block(&index)?, Kind::Synopsis.block(&synopsis)?].concat())
    }
}
