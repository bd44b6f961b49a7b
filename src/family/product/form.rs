//! The product form of a formula.

use super::rewrite::{Factors, Rewriter};
use super::series::Series;
use super::tabulate::tabulate;
use super::{Census, Obstacle, measure};
use crate::kernel::counting::{Class, Count, Counts, Part, Role, Sort};
use crate::kernel::form::{self, Coupling, Prior, ProductForm};
use crate::language::{Expr, Node, Scope};
use crate::number::{Order, Symbol, Value};
use crate::shape::{IndexMode, TypeId};
use itertools::Itertools;

/// Labels and degrees are told apart up to here before a factor must turn geometric.
const MAX_CAP: u32 = 18;

/// What the classes of a rewriting tell apart.
#[derive(Clone, Copy)]
struct Detail<'a> {
    label_cap: u32,
    degree_cap: u32,
    /// The types that are read as moments of any sign. No index holds them, and only their degrees have the cap.
    signed: &'a [TypeId],
}

/// The form of `lambda`, a number about the shape that is variable 0, with a measure for each type.
pub(super) fn with_measures(
    scope: &Scope,
    lambda: &Expr,
    order: &dyn Order,
) -> Result<ProductForm, Obstacle> {
    with_signed(scope, lambda, &[], order)
}

/// The form of `lambda` on shapes with empty indices, with moments of any sign.
pub(super) fn with_moments(
    scope: &Scope,
    lambda: &Expr,
    order: &dyn Order,
) -> Result<ProductForm, Obstacle> {
    let all = (0..scope.model().types.len()).collect_vec();
    with_signed(scope, lambda, &all, order)
}

/// The form with moments for the `signed` types, and measures for the others.
pub(super) fn with_signed(
    scope: &Scope,
    lambda: &Expr,
    signed: &[TypeId],
    order: &dyn Order,
) -> Result<ProductForm, Obstacle> {
    let has_labels = scope.model().kinds.iter().any(|k| k.input.has_labels());
    let caps = (2..=MAX_CAP)
        .flat_map(|cap| [(2, cap), (cap, 2), (cap, cap)])
        .dedup();
    let caps = caps.filter(|&(labels, degrees)| {
        (has_labels || labels == 2) && (!signed.is_empty() || degrees == 2)
    });
    let mut form = Err(Obstacle::NotPositive);
    // A test such as `label(e) <= 3` has one outcome only from some label on.
    for (label_cap, degree_cap) in caps {
        let detail = Detail {
            label_cap,
            degree_cap,
            signed,
        };
        form = read(scope, lambda, detail, order);
        if !matches!(form, Err(Obstacle::Unreadable(_) | Obstacle::Wild(_))) {
            break;
        }
    }
    form
}

/// The moments of type `t`, from a product over its vertices.
pub(crate) fn moments_of(
    scope: &Scope,
    t: TypeId,
    product: &Expr,
    order: &dyn Order,
) -> Result<Prior, Obstacle> {
    Ok(with_moments(scope, product, order)?.priors.swap_remove(t))
}

fn read(
    scope: &Scope,
    lambda: &Expr,
    detail: Detail,
    order: &dyn Order,
) -> Result<ProductForm, Obstacle> {
    let (model, counts) = (scope.model(), &counts(scope, lambda, detail));
    let census = &Census { scope, counts };
    let mut factors = Rewriter { census, order }.factors(lambda)?;
    if factors.constant.sign(order)?.is_le() {
        return Err(Obstacle::NotPositive);
    }
    let connected = factors.take_floating(counts)?;
    let (mut priors, mut coordinates) = (Vec::new(), Vec::new());
    for (id, own) in model.types.iter().enumerate() {
        let classes = factors.of(|sort| matches!(sort, Sort::Vertex(t, _) if t == id));
        let (prior, read_by) = match detail.signed.contains(&id) {
            true => (
                Prior::Moments(tabulate(census, &own.name, &classes, true)?),
                Vec::new(),
            ),
            false => {
                let (measure, read_by) = measure::read(census, &own.name, &classes, order)?;
                (Prior::Measure(measure), read_by)
            }
        };
        priors.push(prior);
        coordinates.push(read_by);
    }
    let couplings = model.kinds.iter().enumerate().map(|(id, kind)| {
        let classes = factors.of(|sort| sort == Sort::Edge(id));
        let factor: form::Series = tabulate(census, &kind.name, &classes, false)?;
        let at = kind
            .ends
            .iter()
            .map(|&t| coordinates[t].get(id).copied().unwrap_or(0));
        Ok(Coupling {
            factor,
            form: vec![(at.collect(), Value::ONE)],
            centred: false,
        })
    });
    Ok(ProductForm {
        couplings: couplings.collect::<Result<_, Obstacle>>()?,
        constant: factors.constant,
        groups: factors.per_component,
        rank: Value::ONE,
        planted: false,
        priors,
        connected,
    })
}

/// One class for each type and each role that it can have in a proper shape whose indices are rows.
fn counts(scope: &Scope, lambda: &Expr, detail: Detail) -> Counts {
    let model = scope.model();
    let by_kind =
        detail.signed.is_empty() && lambda.contains(&|e| matches!(e.node(), Node::IsEnd(..)));
    let floats = lambda.contains(&|part| matches!(part.node(), Node::Reach { .. }));
    let mut all = Vec::new();
    for (t, own) in model.types.iter().enumerate() {
        for role in [
            Role::Interior,
            Role::Floating,
            Role::Left,
            Role::Right,
            Role::Shared,
        ] {
            let in_rows = own.index != IndexMode::None && !detail.signed.contains(&t);
            if role == Role::Floating && !floats || role.indices() > 0 && !in_rows {
                continue;
            }
            let least = u32::from(role.indices() == 0 && !by_kind);
            let cap = if detail.signed.contains(&t) {
                detail.degree_cap
            } else {
                least
            };
            for class in Sort::Vertex(t, role).classes(least, cap) {
                all.push(Count::Members(class));
                let kinds = model.kinds.iter().positions(|kind| kind.ends.contains(&t));
                match by_kind {
                    true => all.extend(kinds.map(|kind| Count::DegreeIn(class, kind))),
                    false => all.extend(class.open.then_some(Count::Excess(class))),
                }
                let has_powers = role.indices() > 0 && own.index == IndexMode::Powers;
                all.extend(has_powers.then_some(Count::Powers(class)));
            }
        }
    }
    for (id, kind) in model.kinds.iter().enumerate() {
        let classes = Sort::Edge(id).classes(1, detail.label_cap);
        for class in classes.filter(|class| kind.input.has_labels() || class.amount == 1) {
            all.push(Count::Members(class));
            all.extend(class.open.then_some(Count::Excess(class)));
        }
    }
    all.push(Count::Components);
    Counts::new(scope.symbols().unused(), Part::Whole, all)
}

impl Factors {
    fn of(&self, test: impl Fn(Sort) -> bool) -> Vec<(Class, &Series)> {
        let own = self.classes.iter().filter(|(class, _)| test(class.sort));
        own.map(|(class, series)| (*class, series)).collect()
    }

    /// Takes out the floating classes, and tells whether they vanish. Else they must be like the rest.
    fn take_floating(&mut self, counts: &Counts) -> Result<bool, Obstacle> {
        let (mut are_alike, mut vanish) = (true, true);
        for (class, series) in &self.classes {
            if let Sort::Vertex(t, Role::Floating) = class.sort {
                let sort = Sort::Vertex(t, Role::Interior);
                let interior = Class { sort, ..*class };
                // The counts of the two classes have consecutive symbols in the same order.
                let start = |class| counts.symbol(Count::Members(class)).map_or(0, |own| own.0);
                let shift = start(*class) - start(interior);
                let rename = |own: Symbol| counts.count(own).map(|_| Symbol(own.0 - shift).into());
                are_alike &= self.classes[&interior].is_like(series, |special, power| {
                    (special.substituted(&rename), power.substitute(rename))
                });
                vanish &= series.0.is_empty();
            }
        }
        self.classes
            .retain(|class, _| !matches!(class.sort, Sort::Vertex(_, Role::Floating)));
        (are_alike || vanish)
            .then_some(!are_alike)
            .ok_or(Obstacle::Floating)
    }
}
