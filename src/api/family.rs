//! A family, with the regime of its assumptions. Most jobs are its methods, each in its own file.

use super::{Error, Overrides, Result};
use crate::analysis::conditions::check_agreement;
use crate::family::{self, Assumption, Origin};
use crate::language::Text;
use crate::number::{Constraint, Polynomial};
use crate::search::arithmetic::{Regime, RegimeError};
use crate::search::matrix::{admitted_point, unmet};
use itertools::Itertools;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A model with its parameters and assumptions, and perhaps a coefficient for each shape.
///
/// A clone is cheap, and shares what was read.
#[derive(Clone)]
pub struct Family(Arc<Loaded>);

struct Loaded {
    family: family::Family,
    overrides: Overrides,
    /// Found on first use: `region` and `verify` need none.
    regime: OnceLock<Result<Regime>>,
    for_norms: OnceLock<Result<Regime>>,
}

impl Family {
    /// Reads the text of a family file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with("family", text, &Overrides::default())
    }

    /// Reads the text of a family file, which errors call `name`, with changes.
    pub fn parse_with(name: &str, text: &str, overrides: &Overrides) -> Result<Self> {
        let family = family::Family::parse(name, text, overrides)?;
        Ok(Self::new(family, overrides))
    }

    /// Reads the family file at the path `name`, or else the built-in family of that name.
    pub fn load(name: &str) -> Result<Self> {
        Self::load_with(Some(name), &Overrides::default())
    }

    /// As [`load`](Self::load), with changes. With no name, it gives simple graphs.
    pub fn load_with(name: Option<&str>, overrides: &Overrides) -> Result<Self> {
        let family = match name {
            Some(name) => family::Family::load(name, overrides),
            None => family::Family::simple_graphs(overrides),
        };
        Ok(Self::new(family?, overrides))
    }

    /// Simple graphs on `n` vertices, with ±1 input and no coefficient.
    pub fn simple_graphs() -> Result<Self> {
        Self::load_with(None, &Overrides::default())
    }

    fn new(family: family::Family, overrides: &Overrides) -> Self {
        Self(Arc::new(Loaded {
            family,
            overrides: overrides.clone(),
            regime: OnceLock::new(),
            for_norms: OnceLock::new(),
        }))
    }

    /// This family with further changes.
    pub fn with(&self, more: &Overrides) -> Result<Self> {
        if more.assume.is_empty() && more.set.is_empty() && !more.connected {
            return Ok(self.clone());
        }
        let name = self.inner().source().name();
        Self::parse_with(name, self.text(), &self.overrides_and(more))
    }

    pub(super) fn with_every_gap(&self) -> Option<Self> {
        Some(Self::new(self.inner().with_every_gap()?, &self.0.overrides))
    }

    /// The changes that were made to its text, followed by `more`.
    pub(super) fn overrides_and(&self, more: &Overrides) -> Overrides {
        let mut overrides = self.0.overrides.clone();
        overrides.assume.extend_from_slice(&more.assume);
        overrides.set.extend_from_slice(&more.set);
        overrides.connected |= more.connected;
        overrides
    }

    /// The names of the built-in families, in alphabetical order.
    pub fn built_in_names() -> Vec<&'static str> {
        Vec::from_iter(family::built_in_families().iter().map(|own| own.0))
    }

    /// A file to start from, as `new` prints it: a built-in family, or else one with comments to guide.
    pub fn starter(name: Option<&str>) -> Result<&'static str> {
        Ok(name.map_or(Ok(include_str!("starter.toml")), family::built_in_family)?)
    }

    /// The file's `name`, or else what the family was loaded as.
    pub fn title(&self) -> &str {
        self.inner().title()
    }

    /// The file as it was read.
    pub fn text(&self) -> &str {
        self.inner().source().text()
    }

    /// The names of the parameters. The first tends to infinity.
    pub fn parameters(&self) -> &[String] {
        self.inner().symbols().parameters()
    }

    pub(super) fn inner(&self) -> &family::Family {
        &self.0.family
    }

    /// The regime whose facts are those that the kernel gets.
    pub(super) fn assumed(&self) -> Result<&Regime> {
        let regime = self.0.regime.get_or_init(|| regime(self.inner()));
        regime.as_ref().map_err(Error::clone)
    }

    /// The same with the fact that no 1 − p grows, for norm bounds, and with a point that may be printed.
    pub(super) fn regime(&self) -> Result<&Regime> {
        let regime = self.0.for_norms.get_or_init(|| {
            let mut complements = self.inner().model().complements();
            let point = admitted_point(self.inner(), self.assumed()?).unwrap_or_default();
            let regime = complements.try_fold(self.assumed()?.clone(), |regime, (rest, _)| {
                regime.with(Constraint::non_negative(-Polynomial::from(rest)))
            });
            Ok(regime.map_err(Error::new)?.showing(point))
        });
        regime.as_ref().map_err(Error::clone)
    }

    /// This family under the further assumptions of `--at`. It is not read again, so its symbols keep their meaning.
    pub(super) fn at(&self, at: &[String]) -> Result<Self> {
        if at.is_empty() {
            return Ok(self.clone());
        }
        let mut family = self.inner().clone();
        let texts = at.iter().map(|own| Text::new("--at", own));
        family.assume(&texts.collect_vec(), Origin::Override)?;
        Ok(Self::new(family, &self.0.overrides))
    }

    /// Whether shapes of the two have types and kinds of the same names.
    pub(super) fn has_model_of(&self, other: &Self) -> bool {
        let models = [self, other].map(|own| own.inner().model());
        let [a, b] = models.map(|own| own.types.iter().map(|t| &t.name));
        let [c, d] = models.map(|own| own.kinds.iter().map(|k| &k.name));
        a.eq(b) && c.eq(d)
    }

    /// Whether the two say the same, apart from titles, layout and comments.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.inner().identity() == other.inner().identity()
    }
}

impl fmt::Debug for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Family").field(&self.title()).finish()
    }
}

/// The regime of a family that says nothing contradictory.
pub(super) fn regime(family: &family::Family) -> Result<Regime> {
    let regime = satisfiable(family)?;
    check_agreement(family, &regime)?;
    Ok(regime)
}

/// Contradictory assumptions would prove anything, so they are an error, which names them.
pub(super) fn satisfiable(family: &family::Family) -> Result<Regime> {
    let regime = Regime::new(family.constraints()).map_err(|error| match error {
        RegimeError::Contradictory(positions) => contradiction(owners(family, &positions)),
        RegimeError::Undecided => Error::new(error).with_hint(
            "fix a constant, as in --assume \"eps = 1/10\", to make the assumptions linear",
        ),
    })?;
    let Some(clash) = unmet(family, &regime) else {
        return Ok(regime);
    };
    let all = clash.iter().map(|own| own.quoted()).join(" and ");
    let hint = format!("constant and `log` factors count, and none were found for {all}");
    Err(blame(&clash, "no parameters were found that meet the assumptions").with_hint(hint))
}

/// `positions` count the family's constraints, of which an assumption may have several.
fn owners<'a>(family: &'a family::Family, positions: &[usize]) -> Vec<&'a Assumption> {
    let all = family.assumptions().iter();
    let owners = all.flat_map(|a| a.constraints.iter().map(move |_| a));
    let owners = owners.enumerate().filter(|(i, _)| positions.contains(i));
    owners.map(|(_, a)| a).unique_by(|a| &a.text).collect()
}

fn contradiction(mut clash: Vec<&Assumption>) -> Error {
    let error = blame(&clash, "the assumptions are contradictory");
    clash.sort_by_key(|assumption| assumption.origin.is_written());
    error.with_hint(match &clash[..] {
        [] => "one of them can never hold".to_owned(),
        [only] if only.origin == Origin::Derived => {
            format!("{} contradicts the others", only.quoted())
        }
        [only] => format!("{} can never hold", only.quoted()),
        [others @ .., last] => format!(
            "{} contradicts {}",
            last.quoted(),
            others.iter().map(|a| a.quoted()).join(" and ")
        ),
    })
}

/// An error at the last of some assumptions, by preference one that the user wrote.
fn blame(clash: &[&Assumption], message: &str) -> Error {
    match clash.iter().max_by_key(|own| own.origin.is_written()) {
        Some(last) => last.comparison.span().error(message).into(),
        None => Error::new(message),
    }
}
