//! What marks a result as one shard of a job, and the check that shards make up a whole.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

/// The value of the key `shard` in the JSON result of a run with `--shard I/K`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stamp {
    /// I, from 1.
    pub index: u64,
    /// K.
    pub of: u64,
    /// False if the run was stopped early.
    pub finished: bool,
    /// Another version may share out the work in another way.
    pub version: String,
    pub command: String,
    /// All the input and options that the result depends on, by name.
    pub job: Map<String, Json>,
}

impl Stamp {
    pub(crate) fn new<'a>(
        command: &str,
        (index, of): (u64, u64),
        finished: bool,
        job: impl IntoIterator<Item = (&'a str, Json)>,
    ) -> Self {
        Self {
            index,
            of,
            finished,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command: command.to_owned(),
            job: job
                .into_iter()
                .map(|(key, value)| (key.to_owned(), value))
                .collect(),
        }
    }

    /// The first respect in which the two are shards of different jobs.
    fn difference<'a>(&'a self, other: &'a Self) -> Option<&'a str> {
        let fixed = [
            ("command", self.command != other.command),
            ("version", self.version != other.version),
            ("number of shards", self.of != other.of),
        ];
        let keys = self.job.keys().chain(other.job.keys());
        let inputs = keys.map(|key| (key.as_str(), self.job.get(key) != other.job.get(key)));
        fixed
            .into_iter()
            .chain(inputs)
            .find(|(_, differs)| *differs)
            .map(|(what, _)| what)
    }
}

/// Why some results are not the shards of one job.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MergeError {
    #[error("there are no shards to merge")]
    Empty,
    #[error("{first} and {second} are shards of different jobs: they differ in their {what}")]
    Mismatched {
        first: String,
        second: String,
        what: String,
    },
    #[error("{first} and {second} are both shard {index}/{of}")]
    Repeated {
        first: String,
        second: String,
        index: u64,
        of: u64,
    },
    #[error("{name} calls itself shard {index}/{of}, and there is no such shard")]
    OutOfRange { name: String, index: u64, of: u64 },
    #[error("{name} was stopped before it finished; run shard {index}/{of} again")]
    Unfinished { name: String, index: u64, of: u64 },
    #[error("{count} of the {of} shards {} missing: {}", if *.count == 1 { "is" } else { "are" }, list(.first, *.count))]
    Missing {
        count: u64,
        of: u64,
        first: Vec<u64>,
    },
}

fn list(first: &[u64], count: u64) -> String {
    let more = if count > first.len() as u64 {
        ", ..."
    } else {
        ""
    };
    format!("{}{more}", first.iter().join(", "))
}

/// Checks that named results are all the shards of one job, once each, and puts them in order.
///
/// Returns the job's command with the results.
pub(crate) fn complete_set<T>(
    mut shards: Vec<(String, Stamp, T)>,
) -> Result<(String, Vec<T>), MergeError> {
    shards.sort_by_key(|(_, stamp, _)| stamp.index);
    let (first, job, _) = shards.first().ok_or(MergeError::Empty)?;
    let of = job.of;
    for (name, stamp, _) in &shards {
        let (name, index) = (name.clone(), stamp.index);
        if let Some(what) = job.difference(stamp) {
            let (first, what) = (first.clone(), what.to_owned());
            return Err(MergeError::Mismatched {
                first,
                second: name,
                what,
            });
        } else if !(1..=of).contains(&index) {
            return Err(MergeError::OutOfRange { name, index, of });
        } else if !stamp.finished {
            return Err(MergeError::Unfinished { name, index, of });
        }
    }
    if let Some((a, b)) = shards
        .iter()
        .tuple_windows()
        .find(|(a, b)| a.1.index == b.1.index)
    {
        let (first, second, index) = (a.0.clone(), b.0.clone(), a.1.index);
        return Err(MergeError::Repeated {
            first,
            second,
            index,
            of,
        });
    }
    let count = of - shards.len() as u64;
    if count > 0 {
        let absent = |index: &u64| {
            shards
                .binary_search_by_key(index, |(_, s, _)| s.index)
                .is_err()
        };
        let first = (1..=of).filter(absent).take(10).collect();
        return Err(MergeError::Missing { count, of, first });
    }
    let command = job.command.clone();
    Ok((
        command,
        shards.into_iter().map(|(_, _, result)| result).collect(),
    ))
}
