//! What marks a result as one shard of a job, and the check that shards make up a whole.

use crate::shape::Shard;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

/// The most missing shards that an error names.
const MAX_NAMED: usize = 10;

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
    /// `job` is an object.
    pub(crate) fn new(command: &str, shard: Shard, finished: bool, job: Json) -> Self {
        Self {
            index: shard.index(),
            of: shard.of(),
            finished,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command: command.to_owned(),
            job: Map::deserialize(job).unwrap_or_default(),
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
        Some(fixed.into_iter().chain(inputs).find(|own| own.1)?.0)
    }
}

/// Checks that named results are all the shards of one job, once each, and puts them in order.
///
/// Returns the job's command with the results, or else says what is wrong.
pub(crate) fn complete_set<T>(
    mut shards: Vec<(String, Stamp, T)>,
) -> Result<(String, Vec<T>), String> {
    shards.sort_by_key(|(_, stamp, _)| stamp.index);
    let (first, job, _) = shards.first().ok_or("there are no shards to merge")?;
    let (of, command) = (job.of, job.command.clone());
    for (name, stamp @ Stamp { index, .. }, _) in &shards {
        return Err(if let Some(what) = job.difference(stamp) {
            format!("{first} and {name} are shards of different jobs: they differ in their {what}")
        } else if !(1..=of).contains(index) {
            format!("{name} calls itself shard {index}/{of}, and there is no such shard")
        } else if !stamp.finished {
            format!("{name} was stopped before it finished; run shard {index}/{of} again")
        } else {
            continue;
        });
    }
    for ((first, Stamp { index, .. }, _), (second, next, _)) in shards.iter().tuple_windows() {
        if *index == next.index {
            return Err(format!("{first} and {second} are both shard {index}/{of}"));
        }
    }
    let count = of - shards.len() as u64;
    if count > 0 {
        let place = |index: &u64| shards.binary_search_by_key(index, |own| own.1.index);
        let absent = (1..=of).filter(|index| place(index).is_err());
        let absent = absent.take(MAX_NAMED).join(", ");
        let verb = if count == 1 { "is" } else { "are" };
        let more = if count > MAX_NAMED as u64 {
            ", ..."
        } else {
            ""
        };
        return Err(format!(
            "{count} of the {of} shards {verb} missing: {absent}{more}"
        ));
    }
    Ok((command, shards.into_iter().map(|own| own.2).collect()))
}
