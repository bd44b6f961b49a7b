//! The counting facts of `rules/counting.toml`, as statements about the counts of a shape.

use crate::family::product::{Census, Count};
use crate::family::{Family, Lemma, LemmaFile};
use crate::language::{Class, Comparison, Diagnostic, Expr, Fold, Node, SetName};
use crate::number::{Constraint, NoAssumptions};
use crate::shape::TypeId;

const RULES: &str = include_str!("../../../rules/counting.toml");

/// One counting fact, for one type if it speaks of a type.
#[derive(Clone, Debug)]
pub struct Fact {
    /// The name of its lemma.
    pub name: String,
    pub vertex_type: Option<TypeId>,
    /// Linear in the counts, with no constant term.
    pub constraint: Constraint,
    /// The counts that it shows to be 0.
    pub zeros: Vec<Count>,
}

/// The facts that hold of every shape of `class`. Those that `census` is too coarse for are left out.
pub fn facts(family: &Family, census: &Census, class: &Class) -> Result<Vec<Fact>, Diagnostic> {
    let mut facts = Vec::new();
    for lemma in LemmaFile::parse_for(family, "rules/counting.toml", RULES)?.lemmas {
        let classes: Vec<_> = lemma
            .variables
            .iter()
            .map(|variable| &variable.class)
            .collect();
        match classes[..] {
            [stated] if covers(stated, class) => facts.extend(fact(&lemma, census, None)),
            [stated, Class::Type] if covers(stated, class) => {
                facts.extend(
                    (0..family.model().types.len()).filter_map(|t| fact(&lemma, census, Some(t))),
                );
            }
            _ => {}
        }
    }
    Ok(facts)
}

/// Whether every shape of `class` is of the `stated` one.
fn covers(stated: &Class, class: &Class) -> bool {
    use Class::{Gamma, Left, Middle, Proper, Shape};
    matches!(
        (stated, class),
        (Shape, _)
            | (Proper, Proper | Left | Middle | Gamma)
            | (Left, Left | Gamma)
            | (Middle, Middle)
    )
}

fn fact(lemma: &Lemma, census: &Census, vertex_type: Option<TypeId>) -> Option<Fact> {
    let claim = lemma.claim.rewrite(&mut |part| match part.node() {
        Node::Set(SetName::OfTypeVariable(_), shape) => {
            let set = Node::Set(SetName::OfType(vertex_type?), shape.clone());
            Some(Expr::new(set, part.ty(), part.span()))
        }
        _ => None,
    });
    let read = |side| census.read(side, &NoAssumptions).ok();
    let mut zeros = Vec::new();
    let constraint = match claim.node() {
        Node::Compare(Comparison::Equal, a, b) => Constraint::zero(read(b)? - read(a)?),
        Node::Compare(Comparison::LessEqual, a, b) => Constraint::non_negative(read(b)? - read(a)?),
        Node::Fold {
            fold: Fold::All,
            set,
            body,
        } => {
            let empty = census.failing(set, body, &NoAssumptions).ok()?;
            zeros.extend(
                census
                    .counts()
                    .map(|(_, count)| count)
                    .filter(|count| empty.contains(&count.class())),
            );
            Constraint::zero(zeros.iter().map(|count| census.of_count(*count)).sum())
        }
        _ => return None,
    };
    let name = lemma.name.clone();
    lemma.hypotheses.is_empty().then_some(Fact {
        name,
        vertex_type,
        constraint,
        zeros,
    })
}
