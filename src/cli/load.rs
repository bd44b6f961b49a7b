//! From the options to a family and the regime of its assumptions.

use super::Error;
use super::options::{Changes, FamilyArgument, FamilyOption};
use crate::family::{Assumption, Family, Origin, Overrides};
use crate::search::arithmetic::{Regime, RegimeError};
use itertools::Itertools;

impl Changes {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            assume: self.assume.clone(),
            set: self.set.clone(),
        }
    }
}

impl FamilyArgument {
    /// The family alone, whether or not its assumptions can be met.
    pub fn read(&self) -> Result<Family, Error> {
        Ok(Family::load(&self.family, &self.changes.overrides())?)
    }

    pub fn load(&self) -> Result<(Family, Regime), Error> {
        with_regime(self.read()?)
    }
}

impl FamilyOption {
    pub fn load(&self) -> Result<(Family, Regime), Error> {
        let overrides = self.changes.overrides();
        with_regime(match &self.family {
            Some(name) => Family::load(name, &overrides)?,
            None => Family::simple_graphs(&overrides)?,
        })
    }
}

fn with_regime(family: Family) -> Result<(Family, Regime), Error> {
    let regime = regime(&family)?;
    Ok((family, regime))
}

/// The regime of a family that `argument` gave, under further assumptions.
pub fn narrowed(
    argument: &FamilyArgument,
    family: &Family,
    more: &[String],
) -> Result<Regime, Error> {
    let mut overrides = argument.changes.overrides();
    overrides.assume.extend_from_slice(more);
    regime(&Family::parse(
        family.source().name(),
        family.source().text(),
        &overrides,
    )?)
}

/// Contradictory assumptions would prove anything, so they are an error, which names them.
pub fn regime(family: &Family) -> Result<Regime, Error> {
    Regime::new(family.constraints()).map_err(|error| match error {
        RegimeError::Contradictory(positions) => contradiction(family, &positions),
        RegimeError::Undecided => Error::from(error)
            .hint("fix a constant, as in --assume \"eps = 1/10\", to make the assumptions linear"),
    })
}

/// `positions` count the family's constraints, of which an assumption may have several.
fn contradiction(family: &Family, positions: &[usize]) -> Error {
    let owners = family
        .assumptions()
        .iter()
        .flat_map(|a| a.constraints.iter().map(move |_| a));
    let owners = owners.enumerate().filter(|(i, _)| positions.contains(i));
    let mut clash = owners
        .map(|(_, a)| a)
        .dedup_by(|a, b| std::ptr::eq(*a, *b))
        .collect_vec();
    let Some(last) = clash.pop() else {
        return Error::new("the assumptions contradict each other");
    };
    let quote = |assumption: &&Assumption| match assumption.origin {
        Origin::Size => format!("`{}` (every size is large)", assumption.text),
        _ => format!("`{}`", assumption.text),
    };
    let hint = match &clash[..] {
        [] => format!("{} can never hold", quote(&last)),
        others => format!(
            "{} contradicts {}",
            quote(&last),
            others.iter().map(quote).join(" and ")
        ),
    };
    Error::from(
        last.comparison
            .span()
            .error("the assumptions are contradictory"),
    )
    .hint(hint)
}
