//! Instances of a lemma, checked against the statement as it is written.

use super::{LemmaError, Written};
use crate::kernel::lemma::Claim;
use crate::language::{Binding, Class, Evaluator};
use crate::number::Point;
use crate::shape::pattern::{Pattern, SeparatorClause};
use crate::shape::{KindId, Shape, TypeId, VertexSet, Weights};
use itertools::Itertools;
use std::iter::zip;

/// The value of one variable: a [`Binding`] that owns it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Member {
    Shape(Shape),
    Pattern(Pattern),
    Separator(VertexSet),
    Natural(u64),
    Type(TypeId),
    Kind(KindId),
}

impl Member {
    pub(crate) fn binding(&self) -> Binding<'_> {
        match self {
            Self::Shape(shape) => Binding::Shape(shape),
            Self::Pattern(pattern) => Binding::Pattern(pattern),
            Self::Separator(set) => Binding::Separator(*set),
            Self::Natural(number) => Binding::Natural(*number),
            Self::Type(id) => Binding::Type(*id),
            Self::Kind(id) => Binding::Kind(*id),
        }
    }
}

impl From<Binding<'_>> for Member {
    fn from(binding: Binding) -> Self {
        match binding {
            Binding::Shape(shape) => Self::Shape(shape.clone()),
            Binding::Pattern(pattern) => Self::Pattern(pattern.clone()),
            Binding::Separator(set) => Self::Separator(set),
            Binding::Natural(number) => Self::Natural(number),
            Binding::Type(id) => Self::Type(id),
            Binding::Kind(id) => Self::Kind(id),
        }
    }
}

/// Parameters, and a value for each variable.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub point: Point,
    pub members: Vec<Member>,
}

impl Instance {
    pub(crate) fn bindings(&self) -> Vec<Binding<'_>> {
        self.members.iter().map(Member::binding).collect()
    }

    /// The variables and the point, for a message.
    pub(super) fn describe(&self, written: Written) -> String {
        let (model, symbols) = (written.scope().model(), written.scope().symbols());
        let variables = zip(&written.lemma.variables, &self.members).map(|(own, member)| {
            match member.binding().shape() {
                Some(shape) => format!("{} = '{}'", own.name, shape.notation(model)),
                None => format!("{} = {member:?}", own.name),
            }
        });
        let point = symbols.point_values(&self.point).into_iter();
        let point = point.map(|(name, value)| format!("{name} = {value}"));
        variables.chain(point).join(", ")
    }
}

impl Claim for Written<'_> {
    type Instance = Instance;
    type Error = LemmaError;

    fn holds_of(&self, instance: &Instance) -> Result<bool, LemmaError> {
        let written = *self;
        let (lemma, bindings) = (written.lemma, instance.bindings());
        if !written.family.admits(&instance.point) {
            return Err(LemmaError::OutsideAssumptions);
        }
        if bindings.len() != lemma.variables.len() {
            return Err(LemmaError::OutsideClass(
                bindings.len().min(lemma.variables.len()),
            ));
        }
        let order = written.at(&instance.point);
        let evaluator = Evaluator::new(written.scope(), &order);
        for (position, variable) in lemma.variables.iter().enumerate() {
            if !fits_model(&evaluator, bindings[position])
                || !belongs(&evaluator, &variable.class, &bindings[..=position])?
            {
                return Err(LemmaError::OutsideClass(position));
            }
        }
        for composition in written.compositions() {
            evaluator.shape(composition, &bindings)?;
        }
        for (position, hypothesis) in lemma.hypotheses.iter().enumerate() {
            if !evaluator.truth(hypothesis, &bindings)? {
                return Err(LemmaError::FalseHypothesis(position));
            }
        }
        Ok(evaluator.truth(&lemma.claim, &bindings)?)
    }
}

pub(crate) fn fits_model(evaluator: &Evaluator, binding: Binding) -> bool {
    let model = evaluator.scope().model();
    match binding {
        Binding::Type(id) => id < model.types.len(),
        Binding::Kind(id) => id < model.kinds.len(),
        // The notation's reader refuses whatever the model does not allow.
        Binding::Shape(shape) => {
            shape.types().all(|id| id < model.types.len())
                && shape
                    .edges()
                    .iter()
                    .all(|edge| edge.kind() < model.kinds.len())
                && Shape::parse(&shape.notation(model).to_string(), model)
                    .is_ok_and(|read| read.is_isomorphic(shape))
        }
        _ => true,
    }
}

/// Whether the last of `bindings` is a member of `class`, which may speak of the earlier ones.
pub(crate) fn belongs(
    evaluator: &Evaluator,
    class: &Class,
    bindings: &[Binding],
) -> Result<bool, LemmaError> {
    let weights = evaluator.weights();
    Ok(match (class, bindings.last()) {
        (Class::Shape, Some(Binding::Shape(_)))
        | (Class::Natural, Some(Binding::Natural(_)))
        | (Class::Type, Some(Binding::Type(_)))
        | (Class::Kind, Some(Binding::Kind(_))) => true,
        (Class::Proper, Some(Binding::Shape(shape))) => shape.is_proper(),
        (Class::Left, Some(Binding::Shape(shape))) => shape.is_left(weights)?,
        (Class::Middle, Some(Binding::Shape(shape))) => shape.is_middle(weights)?,
        (Class::Gamma, Some(Binding::Shape(shape))) => shape.is_gamma(weights)?,
        (Class::Separator(of), Some(Binding::Separator(set))) => {
            let shape = evaluator.shape(of, bindings)?;
            set.is_subset(shape.vertices()) && shape.is_separator(*set)
        }
        (Class::Pattern(parts) | Class::Overlap(parts), Some(Binding::Pattern(pattern))) => {
            let [g, t, h] = parts.each_ref().map(|part| evaluator.shape(part, bindings));
            let mut found = false;
            Pattern::each([&g?, &t?, &h?], separator_clause(class, weights), |other| {
                found |= other == **pattern;
                Ok::<_, LemmaError>(())
            })?;
            found
        }
        _ => false,
    })
}

/// What tells the class of patterns from that of overlaps.
pub(crate) fn separator_clause<'a>(class: &Class, weights: &'a Weights) -> SeparatorClause<'a> {
    match class {
        Class::Pattern(_) => SeparatorClause::Required(weights),
        _ => SeparatorClause::Dropped,
    }
}
