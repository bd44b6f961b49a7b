//! Puts shapes in the place of the variables that hypotheses say are isomorphic to them.

use super::rows::property;
use crate::family::Lemma;
use crate::language::{Class, Comparison, Expr, Node, Type};

/// Each substitution multiplies the size of a lemma, so only a few are made, of short expressions.
const MAX_SUBSTITUTIONS: usize = 3;
const MAX_NODES: usize = 12;

/// A lemma that implies this one, with hypotheses `variable == shape` put to use.
///
/// Nothing that a lemma can say tells isomorphic shapes apart. What the variable's class said of
/// it becomes a hypothesis on the shape.
pub fn substituted(lemma: &Lemma) -> Lemma {
    let mut lemma = lemma.clone();
    for _ in 0..MAX_SUBSTITUTIONS {
        let mut hypotheses = lemma.hypotheses.iter().enumerate();
        let found = hypotheses.find_map(|(place, h)| Some((place, equation(&lemma, h)?)));
        let Some((place, (variable, shape))) = found else {
            break;
        };
        let span = lemma.hypotheses.remove(place).span().clone();
        if let Some(property) = property(&lemma.variables[variable].class) {
            let has = Expr::new(Node::Is(property, shape.clone()), Type::Truth, &span);
            lemma.hypotheses.insert(place, has);
        }
        let mut replace =
            |part: &Expr| (*part.node() == Node::Variable(variable)).then(|| shape.clone());
        let arguments = lemma
            .variables
            .iter_mut()
            .flat_map(|variable| match &mut variable.class {
                Class::Pattern(parts) | Class::Overlap(parts) => &mut parts[..],
                Class::Separator(shape) => std::slice::from_mut(shape),
                _ => &mut [],
            });
        for expr in arguments
            .chain(&mut lemma.hypotheses)
            .chain([&mut lemma.claim])
        {
            *expr = expr.rewrite(&mut replace);
        }
    }
    lemma
}

/// The variable that a hypothesis defines, and its shape. Neither side may involve a pattern,
/// whose own parts could then depend on it.
fn equation(lemma: &Lemma, hypothesis: &Expr) -> Option<(usize, Expr)> {
    let Node::Compare(Comparison::Equal, a, b) = hypothesis.node() else {
        return None;
    };
    let is_pattern = |part: &Expr| {
        matches!(part.node(), Node::Variable(i)
            if matches!(lemma.variables[*i].class, Class::Pattern(_) | Class::Overlap(_)))
    };
    if a.ty() != Type::Shape || hypothesis.contains(&is_pattern) || nodes(hypothesis) > MAX_NODES {
        return None;
    }
    [(a, b), (b, a)]
        .into_iter()
        .find_map(|(side, shape)| match *side.node() {
            Node::Variable(i) if !shape.uses_variable(i) => Some((i, shape.clone())),
            _ => None,
        })
}

fn nodes(expr: &Expr) -> usize {
    1 + expr.node().operands().into_iter().map(nodes).sum::<usize>()
}
