//! The Mersenne Twister of Matsumoto and Nishimura. The crates for it hide their state, which
//! programs save and restore.

use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};

use crate::value::parallel::vectorized;

const WORDS: usize = 624;
const SHIFT: usize = 397;

/// The state as programs see it: the words, then one more than the number left to use.
pub const STATE_LEN: usize = WORDS + 1;

pub const TWO_TO_53: f64 = (1u64 << 53) as f64;

pub struct Twister {
    words: [u32; WORDS],
    /// The words as they are handed out, tempered all at once.
    tempered: [u32; WORDS],
    next: usize,
}

/// Seeded by the system.
impl Default for Twister {
    fn default() -> Twister {
        let entropy = RandomState::new();
        Twister::seeded(&[0, 1, 2, 3].map(|k: u8| entropy.hash_one(k) as u32))
    }
}

impl Twister {
    pub fn seeded(key: &[u32]) -> Twister {
        let mixed = |word: u32, factor: u32| (word ^ word >> 30).wrapping_mul(factor);
        let mut words = [19_650_218; WORDS];
        for k in 1..WORDS {
            words[k] = mixed(words[k - 1], 1_812_433_253).wrapping_add(k as u32);
        }
        let keyed = WORDS.max(key.len());
        for step in 0..keyed + WORDS - 1 {
            let (k, j) = (step % (WORDS - 1) + 1, step % key.len().max(1));
            words[k] = match step < keyed {
                true => (words[k] ^ mixed(words[k - 1], 1_664_525))
                    .wrapping_add(key.get(j).unwrap_or(&0).wrapping_add(j as u32)),
                false => (words[k] ^ mixed(words[k - 1], 1_566_083_941)).wrapping_sub(k as u32),
            };
            words[0] = words[WORDS - 1];
        }
        words[0] = 1 << 31;
        Twister::resumed(words, WORDS)
    }

    fn resumed(words: [u32; WORDS], next: usize) -> Twister {
        Twister {
            words,
            tempered: words.map(temper),
            next,
        }
    }

    /// A saved state, or else a seed.
    pub fn from_state(state: &[u32]) -> Twister {
        match state.split_first_chunk() {
            // A state of zeros would give nothing but zeros.
            Some((words, &[left @ 1..=624])) if words[1..].iter().any(|&word| word != 0) => {
                Twister::resumed(*words, STATE_LEN - left as usize)
            }
            _ => Twister::seeded(state),
        }
    }

    pub fn state(&self) -> impl Iterator<Item = u32> {
        self.words
            .into_iter()
            .chain([(STATE_LEN - self.next) as u32])
    }

    #[inline(never)]
    fn refill(&mut self) {
        let twist = |word: u32, next: u32| {
            (word & 1 << 31 | next & !(1 << 31)) >> 1 ^ (next & 1).wrapping_neg() & 0x9908_B0DF
        };
        let Twister {
            words,
            tempered,
            next,
        } = self;
        vectorized(
            #[inline(always)]
            || {
                for k in 0..WORDS - SHIFT {
                    words[k] = words[k + SHIFT] ^ twist(words[k], words[k + 1]);
                }
                for k in WORDS - SHIFT..WORDS - 1 {
                    words[k] = words[k + SHIFT - WORDS] ^ twist(words[k], words[k + 1]);
                }
                words[WORDS - 1] = words[SHIFT - 1] ^ twist(words[WORDS - 1], words[0]);
                tempered
                    .iter_mut()
                    .zip(words)
                    .for_each(|(out, word)| *out = temper(*word));
            },
        );
        *next = 0;
    }

    #[inline]
    fn word(&mut self) -> u32 {
        if self.next >= WORDS {
            self.refill();
        }
        self.next += 1;
        self.tempered[self.next - 1]
    }

    #[inline]
    pub fn pair(&mut self) -> [u32; 2] {
        match self
            .tempered
            .get(self.next..)
            .and_then(<[u32]>::first_chunk)
        {
            Some(&pair) => {
                self.next += 2;
                pair
            }
            None => [self.word(), self.word()],
        }
    }

    /// Strictly between 0 and 1.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        loop {
            let [high, low] = self.pair();
            let bits = i64::from(high >> 5) << 26 | i64::from(low >> 6);
            if bits != 0 {
                return bits as f64 / TWO_TO_53;
            }
        }
    }

    /// The same, with the 24 bits of a single.
    pub fn uniform_single(&mut self) -> f64 {
        loop {
            let bits = self.word() & 0xFF_FFFF;
            if bits != 0 {
                return f64::from(bits) / f64::from(1 << 24);
            }
        }
    }
}

#[inline(always)]
fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= word << 7 & 0x9D2C_5680;
    word ^= word << 15 & 0xEFC6_0000;
    word ^ word >> 18
}

/// For the distributions of `rand_distr`.
impl rand_core::TryRng for Twister {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.word())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(bytemuck::cast(self.pair()))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| self.word() as u8);
        Ok(())
    }
}
