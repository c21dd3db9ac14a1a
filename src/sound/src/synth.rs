//! Each sound, made of a few gliding tones and bands of noise.

use std::f32::consts::TAU;

use rand::{Rng as _, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Swing,
    Hit,
    Wound,
    Death,
    Missile,
    Ray,
    Blast,
    Clamour,
    Waking,
    Footstep,
    Shimmer,
    Force,
    Stairs,
    Rummage,
}

#[derive(Clone, Copy)]
enum Wave {
    Sine,
    /// A sine with its next few harmonics.
    Reed,
    /// Noise with little above the pitch.
    Hiss,
}

/// Its wave, its first and last pitch in hertz, its start and length in seconds, and its loudness.
struct Layer(Wave, (f32, f32), (f32, f32), f32);

impl Sound {
    pub const ALL: [Self; 14] = {
        use Sound::*;
        [
            Swing, Hit, Wound, Death, Missile, Ray, Blast, Clamour, Waking, Footstep, Shimmer, Force, Stairs,
            Rummage,
        ]
    };

    #[rustfmt::skip]
    fn layers(self) -> &'static [Layer] {
        use Wave::*;
        match self {
            Self::Swing => &[Layer(Hiss, (900.0, 2600.0), (0.0, 0.11), 0.16)],
            Self::Hit => &[Layer(Hiss, (3200.0, 500.0), (0.04, 0.08), 0.35), Layer(Sine, (190.0, 80.0), (0.04, 0.12), 0.4)],
            Self::Wound => &[Layer(Reed, (150.0, 60.0), (0.04, 0.2), 0.45), Layer(Hiss, (1200.0, 200.0), (0.04, 0.14), 0.4)],
            Self::Death => &[Layer(Reed, (260.0, 55.0), (0.05, 0.35), 0.3), Layer(Hiss, (400.0, 120.0), (0.26, 0.18), 0.4)],
            Self::Missile => &[Layer(Hiss, (5000.0, 1400.0), (0.0, 0.2), 0.18), Layer(Sine, (1100.0, 700.0), (0.0, 0.16), 0.07)],
            Self::Ray => &[Layer(Reed, (1500.0, 190.0), (0.0, 0.38), 0.22), Layer(Sine, (1540.0, 200.0), (0.0, 0.38), 0.2)],
            Self::Blast => &[
                Layer(Hiss, (7000.0, 900.0), (0.0, 0.22), 0.5), Layer(Hiss, (500.0, 45.0), (0.02, 1.3), 0.6),
                Layer(Sine, (95.0, 32.0), (0.0, 0.8), 0.4), Layer(Sine, (2600.0, 2550.0), (0.1, 1.4), 0.04),
            ],
            Self::Clamour => &[Layer(Hiss, (2000.0, 250.0), (0.0, 0.45), 0.35), Layer(Reed, (340.0, 300.0), (0.02, 0.3), 0.1)],
            Self::Waking => &[Layer(Reed, (110.0, 230.0), (0.3, 0.2), 0.22)],
            Self::Footstep => &[Layer(Hiss, (650.0, 220.0), (0.0, 0.07), 0.5), Layer(Sine, (105.0, 70.0), (0.0, 0.08), 0.35)],
            Self::Shimmer => &[
                Layer(Sine, (880.0, 900.0), (0.0, 0.3), 0.14), Layer(Sine, (1319.0, 1350.0), (0.06, 0.3), 0.12),
                Layer(Sine, (1976.0, 2030.0), (0.12, 0.35), 0.09),
            ],
            Self::Force => &[
                Layer(Reed, (196.0, 294.0), (0.0, 0.6), 0.2), Layer(Reed, (311.0, 49.0), (0.45, 1.3), 0.3),
                Layer(Sine, (440.0, 69.0), (0.45, 1.3), 0.25), Layer(Hiss, (1800.0, 90.0), (0.3, 1.4), 0.25),
            ],
            Self::Stairs => &[
                Layer(Hiss, (800.0, 300.0), (0.0, 0.07), 0.35), Layer(Hiss, (700.0, 260.0), (0.13, 0.07), 0.27),
                Layer(Hiss, (600.0, 220.0), (0.26, 0.09), 0.2),
            ],
            Self::Rummage => &[Layer(Hiss, (2400.0, 1500.0), (0.0, 0.09), 0.14), Layer(Hiss, (1700.0, 2900.0), (0.1, 0.12), 0.12)],
        }
    }

    /// One channel, from -1 to 1, at so many samples a second.
    pub fn render(self, rate: u32) -> Vec<f32> {
        const ATTACK_SECONDS: f32 = 0.004;
        let (rate, mut rng, mut samples) = (rate as f32, Pcg32::seed_from_u64(self as u64), Vec::new());
        for &Layer(wave, (from, to), (start, seconds), loudness) in self.layers() {
            let (first, count) = ((start * rate) as usize, (seconds * rate) as usize);
            samples.resize(samples.len().max(first + count), 0.0);
            let (mut phase, mut smoothed) = (0.0_f32, 0.0);
            for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
                let done = index as f32 / count as f32;
                let step = TAU * from * (to / from).powf(done) / rate;
                phase = (phase + step) % TAU;
                let value = match wave {
                    Wave::Sine => phase.sin(),
                    Wave::Reed => {
                        (1..=4).map(|harmonic| (harmonic as f32 * phase).sin() / harmonic as f32).sum::<f32>()
                            / 1.5
                    }
                    Wave::Hiss => {
                        let follow = step / (1.0 + step);
                        let noise = 2.0 * rng.next_u32() as f32 / u32::MAX as f32 - 1.0;
                        smoothed += follow * (noise - smoothed);
                        // Smoothing takes loudness away with the high pitches.
                        smoothed / follow.sqrt()
                    }
                };
                *sample +=
                    value * loudness * (done * seconds / ATTACK_SECONDS).min(1.0) * (1.0 - done).powi(2);
            }
        }
        samples.into_iter().map(f32::tanh).collect()
    }
}
