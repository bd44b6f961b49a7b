//! Sharing a job among machines.

use crate::shape::canonical::mix;
use std::str::FromStr;

/// Part I of K of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    of: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, of: 1 };

    /// `None` unless 1 ≤ `index` ≤ `of`.
    pub fn new(index: u64, of: u64) -> Option<Self> {
        (1..=of).contains(&index).then_some(Self { index, of })
    }

    /// I, from 1.
    pub fn index(self) -> u64 {
        self.index
    }

    /// K.
    pub fn of(self) -> u64 {
        self.of
    }

    /// Whether this shard does the piece of work with this number.
    ///
    /// Each run of K pieces is dealt out from a scrambled start, since the costs of the pieces of
    /// a search tree repeat with small periods.
    pub(crate) fn owns(self, piece: u64) -> bool {
        let start = mix(mix(piece / self.of)) % self.of;
        (u128::from(piece) + u128::from(start)) % u128::from(self.of) == u128::from(self.index - 1)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok();
        let shard = text
            .split_once('/')
            .and_then(|(index, of)| Self::new(number(index)?, number(of)?));
        shard.ok_or("a shard is I/K with 1 ≤ I ≤ K, such as 2/8")
    }
}

impl<'de> serde::Deserialize<'de> for Shard {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}
