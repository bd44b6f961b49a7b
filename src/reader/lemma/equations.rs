//! Puts shapes and separators in the place of the variables that hypotheses say are equal to them.

use super::domain::is_total;
use super::rows::property;
use crate::family::Lemma;
use crate::language::SetName::{Leftmost, Rightmost, Separator, U, V};
use crate::language::{Class, Comparison, Expr, Node, Type};
use itertools::{Itertools, chain};

/// Each substitution multiplies the size of a lemma, so only a few are made, of short expressions.
const MAX_SUBSTITUTIONS: usize = 3;
const MAX_NODES: usize = 12;

/// A lemma that implies this one, with hypotheses `variable == shape` put to use.
///
/// No expression tells isomorphic shapes apart. What the variable's class said of it becomes a
/// hypothesis on the shape.
pub(crate) fn substituted(lemma: &Lemma) -> Lemma {
    let mut lemma = lemma.clone();
    lemma.hypotheses = lemma.hypotheses.iter().flat_map(conjuncts).collect();
    // Where an equation that is a premise fails, the claim is true, if it has a value.
    if is_total(&lemma.claim) {
        let equations = denied_parts(&lemma.claim)
            .into_iter()
            .filter(|premise| equation(&lemma, premise).is_some());
        lemma.hypotheses.extend(equations.collect_vec());
    }
    for _ in 0..MAX_SUBSTITUTIONS {
        let mut hypotheses = lemma.hypotheses.iter().enumerate();
        let found = hypotheses.find_map(|(place, h)| Some((place, equation(&lemma, h)?)));
        let Some((place, (variable, shape))) = found else {
            break;
        };
        let span = lemma.hypotheses.remove(place).span().clone();
        if let Some(property) = property(&lemma.variables[variable].class) {
            let has = span.expr(Node::Is(property, shape.clone()));
            lemma.hypotheses.insert(place, has);
        }
        let mut replace =
            |part: &Expr| (variable_in(part) == Some(variable)).then(|| shape.clone());
        let variables = lemma.variables.iter_mut();
        let arguments = variables.flat_map(|variable| match &mut variable.class {
            Class::Pattern(parts) | Class::Overlap(parts) => &mut parts[..],
            Class::Separator(shape) => std::slice::from_mut(shape),
            _ => &mut [],
        });
        for expr in chain!(arguments, &mut lemma.hypotheses, [&mut lemma.claim]) {
            *expr = expr.rewrite(&mut replace);
        }
    }
    lemma
}

/// The truth values whose denials are alternatives of a claim, so that it fails only where all hold.
pub(super) fn denied_parts(claim: &Expr) -> Vec<Expr> {
    let Node::Or(parts) = claim.node() else {
        return Vec::new();
    };
    let denied = parts.iter().flat_map(|part| match part.node() {
        Node::Not(premise) => conjuncts(premise),
        _ => Vec::new(),
    });
    denied.collect()
}

fn conjuncts(truth: &Expr) -> Vec<Expr> {
    match truth.node() {
        Node::And(all) => all.iter().flat_map(conjuncts).collect(),
        _ => vec![truth.clone()],
    }
}

/// The variable that a hypothesis defines, and its value. An equation of shapes may not involve a
/// pattern, whose own parts could then depend on it.
fn equation(lemma: &Lemma, hypothesis: &Expr) -> Option<(usize, Expr)> {
    let Node::Compare(Comparison::Equal, a, b) = hypothesis.node() else {
        return None;
    };
    let is_pattern = |part: &Expr| {
        matches!(part.node(), Node::Variable(i)
            if matches!(lemma.variables[*i].class, Class::Pattern(_) | Class::Overlap(_)))
    };
    let may_replace = |value: &Expr| match value.node() {
        // Nothing is lost with the class of a separator that is one of these.
        Node::Set(name, _) => matches!(name, Leftmost | Rightmost | U | V),
        _ => value.ty() == Type::Shape && !hypothesis.contains(&is_pattern),
    };
    [(a, b), (b, a)].into_iter().find_map(|(side, value)| {
        let variable = variable_in(side).filter(|i| !value.uses_variable(*i))?;
        let is_short = nodes(hypothesis) <= MAX_NODES;
        (may_replace(value) && is_short).then(|| (variable, value.clone()))
    })
}

fn variable_in(expr: &Expr) -> Option<usize> {
    match *expr.node() {
        Node::Variable(i) | Node::Set(Separator(i), _) => Some(i),
        _ => None,
    }
}

fn nodes(expr: &Expr) -> usize {
    1 + expr.node().operands().into_iter().map(nodes).sum::<usize>()
}
