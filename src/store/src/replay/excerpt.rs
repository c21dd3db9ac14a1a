//! A short replay cut from a long one.

use std::io;
use std::ops::RangeInclusive;

use gehennom_content::AssetFolder;

use super::Replay;
use super::block::Kind;
use super::opening::Note;
use super::origin::{Origin, Start};
use super::reel::Reel;
use crate::error::{FileError, InFile};
use crate::format::Format;

impl Replay {
    /// A whole replay of these moments. It starts from a snapshot when today's rules can make one,
    /// and so can be verified and taken over too.
    pub fn excerpt(
        &mut self,
        assets: AssetFolder,
        moments: RangeInclusive<usize>,
        progress: &mut dyn FnMut(usize),
    ) -> Result<Vec<u8>, FileError> {
        let (mut reel, mut act) = (Reel { sealed: Format::REPLAY.preamble(), ..Reel::default() }, None);
        let (path, mut notes) = (self.path().to_owned(), Vec::new());
        for moment in moments.clone() {
            self.seek(moment)?;
            let opens_act = act.replace(self.act()) != Some(self.act());
            if opens_act {
                let origin = self.origin_here(assets);
                reel.seal(None).and_then(|()| reel.open_act(&origin?)).in_file(&path)?;
            }
            let order = self.order().filter(|_| !opens_act);
            reel.push(self.view(), order, self.frame().check, self.art()).in_file(&path)?;
            if let Some(note) = self.contents.notes.get(&moment) {
                notes.push(Note {
                    moment: moment - moments.start(),
                    elapsed: reel.index.synopsis.elapsed,
                    ..note.clone()
                });
            }
            progress(moment);
        }
        let finish = || {
            reel.seal(None)?;
            for note in notes {
                reel.sealed.extend(Kind::Notes.block(&serde_json::to_vec(&note)?)?);
            }
            Ok::<_, io::Error>([&reel.sealed[..], &reel.closing()?].concat())
        };
        finish().in_file(&path)
    }

    fn origin_here(&mut self, assets: AssetFolder) -> io::Result<Origin> {
        let premise = self.premise().clone();
        Ok(match self.take_over(assets) {
            Ok(game) => Origin::of(&game, premise)?,
            Err(_) => Origin { premise, mods: Vec::new(), start: Start::Unknown },
        })
    }
}
