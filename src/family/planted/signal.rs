//! The planted mean of an edge kind: its `signal`, `form` and `centred`.

use super::prior::constant;
use crate::family::model::Section;
use crate::family::read::Reader;
use crate::family::toml::Item;
use crate::language::{Diagnostic, Expr};
use crate::number::Value;
use crate::shape::EdgeKind;
use itertools::Itertools;

/// The most terms of a form.
const MAX_TERMS: usize = 4096;

/// A standardised entry has the mean `strength` times `form` of its ends' values, if they share a group.
#[derive(Clone, Debug)]
pub(crate) struct Signal {
    pub strength: Expr,
    /// The terms that are not 0: a coordinate for each end, and a constant.
    pub form: Vec<(Vec<usize>, Value)>,
    /// Whether 1/groups is taken off the indicator of sharing a group.
    pub centred: bool,
}

impl Signal {
    /// `lengths` are those of each type's values.
    pub(super) fn read(
        section: &Section,
        item: &Item,
        kind: &EdgeKind,
        lengths: &[usize],
        has_groups: bool,
        reader: &Reader,
    ) -> Result<Self, Diagnostic> {
        let lengths = kind.ends.iter().map(|&t| lengths[t]).collect_vec();
        let form = match (section.get("form"), lengths.iter().all_equal_value()) {
            (Some(form), _) => read_form(form, kind, &lengths, reader)?,
            (None, Ok(&length)) => (0..length)
                .map(|i| (vec![i; lengths.len()], Value::ONE))
                .collect(),
            (None, Err(_)) => {
                let error = item.span.error(format!(
                    "the ends of `{}` have values of unequal lengths: {}",
                    kind.name,
                    lengths.iter().join(", ")
                ));
                return Err(error.with_hint("give the kind a `form`, with one level for each end"));
            }
        };
        let centred = section.get("centred");
        let centred = centred
            .map(|item| Ok::<_, Diagnostic>(item.flag()?.then_some(item)))
            .transpose()?
            .flatten();
        match centred {
            Some(item) if !has_groups => {
                let error = item.span.error("`centred` needs groups");
                Err(error.with_hint("add `groups = \"q\"` above the first table"))
            }
            Some(item) if kind.ends.len() != 2 => {
                Err(item.span.error("only a kind of pairs can be `centred`"))
            }
            _ => Ok(Self {
                strength: reader.by_cases(item.text()?)?,
                form,
                centred: centred.is_some(),
            }),
        }
    }
}

fn read_form(
    item: &Item,
    kind: &EdgeKind,
    lengths: &[usize],
    reader: &Reader,
) -> Result<Vec<(Vec<usize>, Value)>, Diagnostic> {
    if lengths.iter().copied().fold(1, usize::saturating_mul) > MAX_TERMS {
        return Err(item
            .span
            .error(format!("a form has at most {MAX_TERMS} entries")));
    }
    let size = || {
        format!(
            "this form must have the size {}: one level for each end, as long as that end's values",
            lengths.iter().join(" × ")
        )
    };
    let entry = |at: &[usize]| {
        let mut part = item;
        for (&index, &length) in at.iter().zip(lengths) {
            if part.list().len() != length || length > 1 && !part.is_list() {
                return Err(part.span.error(size()));
            }
            part = &part.list()[index];
        }
        match part.is_list() {
            true => Err(part.span.error(size())),
            false => constant(
                part,
                "a form",
                "put that in `signal`, or use one kind for each size",
                reader,
            ),
        }
    };
    let mut terms = Vec::new();
    for at in lengths
        .iter()
        .map(|&length| 0..length)
        .multi_cartesian_product()
    {
        let own = entry(&at)?;
        for (i, j) in (0..at.len())
            .tuple_combinations()
            .filter(|&(i, j)| !kind.ordered && kind.ends[i] == kind.ends[j])
        {
            let mut swapped = at.clone();
            swapped.swap(i, j);
            if entry(&swapped)?.value != own.value {
                let error = own.expr.span().error(format!(
                    "`{}` is unordered, so its form must be symmetric in ends of one type",
                    kind.name
                ));
                return Err(error.with_hint(
                    "make the mirrored entry equal to this one, or add `ordered = true`",
                ));
            }
        }
        terms.extend((!own.value.is_zero()).then_some((at, own.value)));
    }
    Ok(terms)
}
