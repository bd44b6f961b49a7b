//! The verdict on the conditions, from the JSON of all the shards of a job.

use super::Check;
use crate::analysis::matrix::{Rank, Survey};
use crate::kernel::Verdict;
use itertools::Itertools;
use serde::Deserialize;
use serde::de::Error as _;
use serde_json::{Value as Json, json};

/// The JSON of a whole check, from that of all its shards, each with its survey's `ranks`.
pub(crate) fn merge_checks(parts: Vec<Json>) -> Result<Json, serde_json::Error> {
    merge_conditions(parts, Check::overall)
}

/// The JSON of a whole survey, from that of all its shards, each with the survey's `ranks`.
pub(crate) fn merge_surveys(parts: Vec<Json>) -> Result<Json, serde_json::Error> {
    merge_conditions(parts, |verdicts: [Verdict; 3]| Survey::overall(&verdicts))
}

/// Takes each of N conditions from the shard that settled it first, and the rest from the shard of
/// the first witness, of which it may speak.
/// A shard has no `ranks` if it needed no survey.
fn merge_conditions<const N: usize>(
    mut parts: Vec<Json>,
    overall: impl Fn([Verdict; N]) -> Verdict,
) -> Result<Json, serde_json::Error> {
    #[derive(Deserialize)]
    struct Part {
        conditions: Vec<Json>,
        ranks: Option<[Option<Rank>; 3]>,
    }
    let read: Vec<Part> = parts.iter().map(Part::deserialize).try_collect()?;
    let earliest = |slot: usize| {
        let rank = |part: &Part| *part.ranks.as_ref()?.get(slot)?;
        let place = read
            .iter()
            .position_min_by_key(|p| (rank(p).is_none(), rank(p)))?;
        Some((place, read[place].conditions.get(slot)?.clone()))
    };
    let (places, conditions): (Vec<_>, Vec<_>) = (0..N).filter_map(earliest).unzip();
    let verdicts: Vec<Verdict> = (conditions.iter())
        .map(|condition| Verdict::deserialize(&condition["verdict"]))
        .try_collect()?;
    let refuted = verdicts.iter().position(|own| *own == Verdict::Refuted);
    let verdicts =
        (verdicts.try_into()).map_err(|_| serde_json::Error::custom("a condition is missing"))?;
    let mut whole: serde_json::Map<_, _> =
        serde_json::from_value(parts.swap_remove(places[refuted.unwrap_or(0)]))?;
    whole.shift_remove("ranks");
    whole.insert("verdict".into(), json!(overall(verdicts)));
    whole.insert("conditions".into(), conditions.into());
    Ok(whole.into())
}
