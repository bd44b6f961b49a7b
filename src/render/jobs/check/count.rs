//! One claim about counts and its proof: the costs, the facts as formulas, and the multipliers.

use crate::family::Family;
use crate::kernel::counting::{Claim, Count, Fact, Leaf, Part, Piece, Role, Sort};
use crate::number::{Constraint, Formula, Operator, Order, Polynomial, Relation, Symbol, Symbols};
use crate::render::proof::multipliers;
use crate::render::{Document, Table, Text, code, emphasis, prose, text};
use itertools::Itertools;

/// The family's symbols, with names for a claim's counts and multipliers.
struct Names<'a> {
    claim: &'a Claim,
    symbols: Symbols,
    /// The counts that can be positive.
    live: Vec<Count>,
}

pub(super) fn count_document(
    family: &Family,
    claim: &Claim,
    leaves: &[Leaf],
    order: &dyn Order,
) -> Document {
    let names = Names::new(family, claim, leaves);
    let mut table = Table::new(["count", "of", "each multiplies by"]);
    for &count in &names.live {
        let costs = claim.costs.iter().filter(|cost| cost.count == count);
        let powers = costs.map(|cost| family.power(&cost.exponent));
        let (name, cost) = (
            names.formula(&claim.counts.of(count)),
            largest(powers.collect()),
        );
        table.row([name.into(), count_text(family, count), cost.into()]);
    }
    let mut document = Document::new();
    document.paragraph(prose!(match (claim.counts.part, claim.piece) {
        (Part::Whole, _) => "The bound is a product over these counts.",
        (Part::Spanning, _) => "For one component that meets both $U$ and $V$, the bound is a product over these counts.",
        (Part::Hanging, _) => "For one component that meets $U$ alone, the bound is a product over these counts.",
        (Part::Floating, Piece::Middle | Piece::Gamma) => "For one floating component, the bound is a product over these counts.",
    }));
    document.table(table);
    let emptying = claim.facts.iter().filter(|fact| !fact.zeros.is_empty());
    let emptying: Text = emptying
        .map(|own| text![" ", &own.name.fact, "."])
        .collect();
    document.paragraph(text![
        "Every other count is 0, or makes the coefficient 0.",
        emptying
    ]);
    for leaf in leaves {
        if !leaf.when.is_empty() {
            let when = leaf.when.iter().map(|own| names.comparison(own));
            document.paragraph(text![emphasis("Case"), " ", Text::join(when, " and "), "."]);
        }
        document.append(names.leaf(leaf, order));
    }
    document
}

impl<'a> Names<'a> {
    fn new(family: &Family, claim: &'a Claim, leaves: &[Leaf]) -> Self {
        let mut symbols = family.symbols().clone();
        let names = || {
            symbols
                .all()
                .chain([Symbol(0)])
                .map(|own| symbols.name(own))
        };
        let is_free = |stem: &&str| !names().any(|name| name.starts_with(stem));
        let stems = ["x", "y", "z", "w", "a", "b", "count_", "times_"];
        let mut stems = stems.into_iter().filter(is_free);
        let (x, y) = (stems.next().unwrap_or("x*"), stems.next().unwrap_or("y*"));
        let live = Vec::from_iter(claim.costs.iter().map(|cost| cost.count).unique());
        for (_, count) in claim.counts.iter() {
            let place = live.iter().position(|own| *own == count);
            symbols.add(place.map_or("exponent".to_owned(), |place| format!("{x}{}", place + 1)));
        }
        let most = leaves.iter().map(|leaf| leaf.facts.len()).max();
        for number in 1..=most.unwrap_or(0) {
            symbols.add(format!("{y}{number}"));
        }
        Self {
            claim,
            symbols,
            live,
        }
    }

    fn without_zeros(&self, polynomial: &Polynomial) -> Polynomial {
        let is_zero = |count| count != Count::Exponent && !self.live.contains(&count);
        let is_zero = |own| self.claim.counts.count(own).is_some_and(is_zero);
        polynomial.substitute(|own| is_zero(own).then_some(Polynomial::ZERO))
    }

    fn formula(&self, polynomial: &Polynomial) -> Formula {
        self.symbols
            .polynomial_formula(&self.without_zeros(polynomial))
    }

    /// With the side that is subtracted on the left.
    fn comparison(&self, constraint: &Constraint) -> Formula {
        let (large, small) = self.without_zeros(&constraint.polynomial).sides();
        let operator = match constraint.relation {
            Relation::Positive => Operator::Less,
            Relation::NonNegative => Operator::AtMost,
            Relation::Zero => Operator::Equal,
        };
        self.formula(&small).infix(operator, self.formula(&large))
    }

    fn fact(&self, position: u32, fact: &Fact) -> Text {
        let of = fact.name.of.as_ref().map(|of| text![" (", code(of), ")"]);
        let says = self.comparison(&fact.constraint);
        let multiplier = self.formula(&Symbol(self.claim.counts.unused().0 + position).into());
        prose!(
            "##: #. Its multiplier is #.",
            &fact.name.fact,
            of,
            says,
            multiplier
        )
    }

    fn leaf(&self, leaf: &Leaf, order: &dyn Order) -> Document {
        let mut document = Document::new();
        if leaf.facts.is_empty() {
            document.paragraph("No count has a positive exponent, and those that are part of the size have a negative one.");
            return document;
        }
        document.paragraph("The counts obey these facts.");
        document.list(
            (0..)
                .zip(&leaf.facts)
                .map(|(place, own)| self.fact(place, own)),
        );
        document.paragraph(
            "To the exponent add each fact's right side less its left side, times its multiplier. Choose the multipliers \
             in this order, each as small as its bounds allow, or a little larger where a bound is strict.",
        );
        document.list(multipliers(self.claim, leaf, order, &|own| {
            self.formula(own)
        }));
        document.paragraph(
            "Then no count has a positive coefficient, and those that are part of the size have a negative one.",
        );
        document
    }
}

fn largest(formulas: Vec<Formula>) -> Formula {
    <[Formula; 1]>::try_from(formulas).map_or_else(|all| Formula::call("max", all), |[only]| only)
}

fn count_text(family: &Family, count: Count) -> Text {
    let (model, Some(class)) = (family.model(), count.class()) else {
        return text!["components, which is 1"];
    };
    let (what, amount) = match class.sort {
        Sort::Edge(kind) => (code(&model.kinds[kind].name), "label"),
        Sort::Vertex(t, role) => {
            let place = match role {
                Role::Floating => Text::default(),
                Role::Interior => text![" inside"],
                Role::Left => prose!(r" in $U \setminus V$"),
                Role::Right => prose!(r" in $V \setminus U$"),
                Role::Shared => prose!(r" in $U \cap V$"),
            };
            (text![code(&model.types[t].name), place], "degree")
        }
    };
    let (number, more) = (class.amount, if class.open { " or more" } else { "" });
    match count {
        Count::Members(_) => text![what, format!(", {amount} {number}{more}")],
        _ => text![what, format!(", units of {amount} past {number}")],
    }
}
