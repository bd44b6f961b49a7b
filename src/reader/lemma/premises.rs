//! The premises of the implications in a claim, which says nothing unless instances meet them.

use super::domain::is_total;
use super::folds::denial;
use super::{Instance, Written};
use crate::language::{Evaluator, Expr, Fold, Node, Type};
use itertools::{Itertools, chain};

/// The premise of one `implies` in a claim, or that a fold over `shapes(...)` has a member.
#[derive(Clone, Debug)]
pub(crate) struct Premise {
    pub text: String,
    /// Whether an instance meets it and the premises around it, at some member of each fold around it.
    pub is_met: Expr,
}

impl Written<'_> {
    /// The premises that the whole claim starts with. They count as hypotheses.
    pub(crate) fn leading_premises(self) -> Vec<Expr> {
        let Node::Or(parts) = self.lemma.claim.node() else {
            return Vec::new();
        };
        let leading = parts.iter().take_while(|part| part.denies_a_premise());
        leading.map(denial).collect()
    }

    /// All premises in the claim, each before those within its conclusion.
    pub(crate) fn premises(self) -> Vec<Premise> {
        premises(&self.lemma.claim)
    }

    pub(crate) fn meets(self, instance: &Instance, premise: &Premise) -> bool {
        let order = self.at(&instance.point);
        let evaluator = Evaluator::new(self.scope(), &order);
        (evaluator.truth(&premise.is_met, &instance.bindings())).unwrap_or(false)
    }
}

fn premises(expr: &Expr) -> Vec<Premise> {
    let span = expr.span();
    let within = |part: &Expr, around: &dyn Fn(Expr) -> Node| {
        let mut all = premises(part);
        for Premise { is_met, .. } in &mut all {
            *is_met = span.expr(around(is_met.clone()));
        }
        all
    };
    // An implication in a number that has a name, such as `coefficient`, only defines that number.
    let is_claimed =
        |part: &Expr| [expr.ty(), part.ty()] == [Type::Truth; 2] || span.encloses(part.span());
    let fold = Fold::Any;
    match expr.node() {
        Node::Or(parts) | Node::And(parts) => {
            let is_or = matches!(expr.node(), Node::Or(_));
            let (mut met, mut reached, mut all) = (Vec::new(), Vec::new(), Vec::new());
            for part in parts {
                let is_premise = is_or && part.denies_a_premise();
                let own = match is_premise {
                    true => vec![Premise {
                        text: part.span().text().to_owned(),
                        is_met: denial(part),
                    }],
                    false => premises(part),
                };
                for Premise { text, is_met } in own {
                    // The parts before it may be what keeps it from dividing by 0.
                    let has_value = is_total(&is_met) && met.iter().all(is_total);
                    let before = if has_value { &met } else { &reached };
                    let is_met = span.expr(Node::And([&before[..], &[is_met]].concat()));
                    all.push(Premise { text, is_met });
                }
                met.extend(is_premise.then(|| denial(part)));
                reached.push(if is_or { denial(part) } else { part.clone() });
            }
            all
        }
        Node::Fold { set, body, .. } if is_claimed(body) => within(body, &|body| Node::Fold {
            fold,
            set: set.clone(),
            body,
        }),
        Node::OverShapes {
            number,
            range,
            body,
            ..
        } => {
            let some = |body| Node::OverShapes {
                fold,
                number: *number,
                range: range.clone(),
                body,
            };
            let sizes = range.numbers.iter().map(|own| own.span().text()).join(", ");
            // A sum of numbers may well count no shapes.
            let has_member = (expr.ty() != Type::Number).then(|| Premise {
                text: format!("{} in shapes({sizes})", expr.name().unwrap_or_default()),
                is_met: span.expr(some(span.truth(true))),
            });
            let inner = is_claimed(body).then(|| within(body, &some));
            chain(has_member, inner.unwrap_or_default()).collect()
        }
        node => {
            let parts = node.operands().into_iter().filter(|part| is_claimed(part));
            parts.flat_map(premises).collect()
        }
    }
}
