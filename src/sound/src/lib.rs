//! Sound effects, from cues to stereo samples. It needs no audio device.

mod mixer;
mod placing;
mod synth;

pub use mixer::{Mixer, Voice};
pub use placing::heard;
pub use synth::Sound;
