//! An arithmetic proof as a mathematician would write it: sums of facts, and cases.

use super::{Document, Text, emphasis, prose, tex, text};
use crate::family::{Family, Origin};
use crate::kernel::arithmetic::{Proof, Signs, Term, absurdity, negation};
use crate::kernel::counting::{Claim, Leaf, Step};
use crate::number::{
    Constraint, Formula, Operator, Order, Polynomial, Rational, Relation, Symbol, Symbols,
};
use indexmap::IndexMap;
use itertools::Itertools;

/// A claim wider than this many ems is not repeated after its sum.
const WIDEST_CLAIM: f64 = 20.0;

/// How polynomials are written, whose later symbols are unknowns such as counts.
pub(crate) trait Notation {
    /// The parameters and constants.
    fn symbols(&self) -> &Symbols;

    /// `None` for an unknown that is 0.
    fn unknown(&self, symbol: Symbol) -> Option<Formula>;

    fn is_unknown(&self, symbol: Symbol) -> bool {
        symbol >= self.symbols().unused()
    }

    fn has_unknown(&self, polynomial: &Polynomial) -> bool {
        let last = polynomial.symbols().pop_last();
        last.is_some_and(|symbol| self.is_unknown(symbol))
    }

    /// Each product of unknowns once, with its coefficient: those that are added, and those subtracted.
    fn sides(&self, polynomial: &Polynomial) -> [Vec<Formula>; 2] {
        let mut collected = IndexMap::<Vec<Symbol>, Polynomial>::new();
        for (product, number) in polynomial.terms() {
            let symbols = product.symbols().iter().copied();
            let (unknowns, rest): (Vec<_>, _) = symbols.partition(|own| self.is_unknown(*own));
            *collected.entry(unknowns).or_default() +=
                Polynomial::term(rest.into_iter().collect(), number.clone());
        }
        let (constant, mut sides) = (collected.shift_remove(&[][..]), [vec![], vec![]]);
        for (unknowns, coefficient) in collected {
            let runs = unknowns.into_iter().dedup_with_count();
            let powers =
                runs.map(|(times, own)| Some(self.unknown(own)?.power(Formula::number(times))));
            let (gains, losses) = coefficient.sides();
            let size = if gains.is_zero() { losses } else { coefficient };
            let factors = [Some(self.symbols().polynomial_formula(&size))].into_iter();
            let factors: Option<Vec<_>> = factors.chain(powers).collect();
            sides[usize::from(gains.is_zero())].extend(factors.map(Formula::product));
        }
        let (gains, losses) = constant.unwrap_or_default().sides();
        for (side, part) in sides.iter_mut().zip([gains, losses]) {
            match self.symbols().polynomial_formula(&part) {
                Formula::Sum(terms) => side.extend(terms),
                term => side.extend((!part.is_zero()).then_some(term)),
            }
        }
        sides
    }

    fn formula(&self, polynomial: &Polynomial) -> Formula {
        let [gains, losses] = self.sides(polynomial);
        let losses = losses.into_iter().map(|term| term.negated_if(true));
        Formula::sum(gains.into_iter().chain(losses))
    }

    /// With no term subtracted.
    fn comparison(&self, constraint: &Constraint) -> Formula {
        if !self.has_unknown(&constraint.polynomial) {
            return self.symbols().inequality_formula(constraint);
        }
        let [large, small] = self.sides(&constraint.polynomial).map(Formula::sum);
        let [rising, falling] = match constraint.relation {
            Relation::Positive => [Operator::Less, Operator::Greater],
            Relation::NonNegative => [Operator::AtMost, Operator::AtLeast],
            Relation::Zero => [Operator::Equal; 2],
        };
        match small {
            Formula::Number(_) => large.infix(falling, small),
            _ => small.infix(rising, large),
        }
    }
}

impl Notation for Symbols {
    fn symbols(&self) -> &Symbols {
        self
    }

    fn unknown(&self, _: Symbol) -> Option<Formula> {
        None
    }
}

/// The number of a case, such as 1.2. That of a whole proof is empty.
#[derive(Clone, Default)]
pub(crate) struct CaseNumber(Vec<usize>);

impl CaseNumber {
    /// The case at a position among `count`. One case alone needs no number of its own.
    pub(crate) fn part(&self, position: usize, count: usize) -> Self {
        let own = (count > 1).then_some(position + 1);
        Self(self.0.iter().copied().chain(own).collect())
    }

    pub(crate) fn heading(&self, condition: impl Into<Text>) -> Text {
        let number = self.0.iter().join(".");
        text![emphasis(format!("Case {number}:")), " ", condition]
    }

    pub(crate) fn cited(&self) -> Text {
        format!("case {}", self.0.iter().join(".")).into()
    }
}

/// Where a constraint on the parameters comes from.
pub(crate) fn origin(family: &Family, constraint: &Constraint) -> Text {
    let mut assumptions = family.assumptions().iter();
    let Some(assumption) = assumptions.find(|own| own.constraints.contains(constraint)) else {
        return family.symbols().constraint_formula(constraint).into();
    };
    let comparison = family.scope().formula(&assumption.comparison);
    match assumption.origin {
        Origin::Size => text!["sizes are large"],
        Origin::Model(_) => text![comparison, ", as the model needs"],
        Origin::Derived => text![comparison, " and the other assumptions"],
        _ => comparison.into(),
    }
}

/// Why the `signs` follow from `facts`, each once up to a positive factor, unless it is `shown` or
/// follows from one of them at a glance.
pub(crate) fn signs_document(
    family: &Family,
    facts: &[Constraint],
    shown: &[Constraint],
    signs: &Signs,
) -> Document {
    let reasons = facts.iter().map(|own| origin(family, own)).collect_vec();
    let is_known = |claim: &Constraint| {
        let mut known = facts.iter().chain(shown);
        known.any(|fact| fact.polynomial.normalised() == claim.polynomial.normalised())
    };
    let is_evident = |proof: &Proof| matches!(proof, Proof::Combination(terms) if terms.iter().flat_map(|term| &term.facts).count() < 2);
    let claims = signs.0.iter().sorted_by_key(|(claim, _)| claim.relation);
    let claims = claims.filter(|(claim, proof)| !is_known(claim) && !is_evident(proof));
    let claims = claims.unique_by(|(claim, _)| claim.polynomial.normalised());
    let mut document = Document::new();
    for (position, (claim, proof)) in claims.enumerate() {
        if position == 0 {
            document.paragraph(
                "That rests on the assumptions, and on these comparisons, which follow from them:",
            );
        }
        let (symbols, case) = (family.symbols(), CaseNumber::default());
        document.append(proof_document(
            claim, facts, &reasons, proof, symbols, &case,
        ));
    }
    document
}

/// A checked proof in words, within `case`. `reasons` says where each of `facts` comes from; it may be shorter.
pub(crate) fn proof_document(
    goal: &Constraint,
    facts: &[Constraint],
    reasons: &[Text],
    proof: &Proof,
    notation: &dyn Notation,
    case: &CaseNumber,
) -> Document {
    let reasons = reasons
        .iter()
        .cloned()
        .pad_using(facts.len(), |_| Text::default());
    let mut writer = Writer {
        notation,
        facts: facts.iter().cloned().zip(reasons).collect(),
        document: Document::new(),
    };
    writer.step(goal, proof, case);
    writer.document
}

struct Writer<'a> {
    notation: &'a dyn Notation,
    facts: Vec<(Constraint, Text)>,
    document: Document,
}

impl Writer<'_> {
    fn assuming(&mut self, fact: Constraint, reason: Text, write: impl FnOnce(&mut Self)) {
        self.facts.push((fact, reason));
        write(self);
        self.facts.pop();
    }

    fn step(&mut self, goal: &Constraint, proof: &Proof, case: &CaseNumber) {
        match proof {
            Proof::Combination(terms) => self.sum(goal, terms),
            Proof::Contradiction(terms) => self.contradiction(goal, terms),
            Proof::Have { claim, proof, .. } if *claim == absurdity() => {
                self.document.paragraph("This case is empty.");
                self.step(claim, proof, case);
            }
            Proof::Have { claim, proof, then } => {
                let first = prose!("First, #.", self.notation.comparison(claim));
                self.document.paragraph(first);
                self.step(claim, proof, case);
                self.assuming(claim.clone(), "shown above".into(), |writer| {
                    writer.step(goal, then, case)
                });
            }
            Proof::Split {
                on,
                non_negative,
                negative,
            } => {
                let side = Constraint::non_negative(on.clone());
                let sides = [(side.clone(), non_negative), (negation(&side), negative)];
                for (position, (side, proof)) in sides.into_iter().enumerate() {
                    let case = case.part(position, 2);
                    let condition = text![self.notation.comparison(&side), "."];
                    self.document.paragraph(case.heading(condition));
                    self.assuming(side, case.cited(), |writer| writer.step(goal, proof, &case));
                }
            }
        }
    }

    fn contradiction(&mut self, goal: &Constraint, terms: &[Term]) {
        let denial = negation(goal);
        let mut cited = terms.iter().flat_map(|term| &term.facts);
        if cited.contains(&self.facts.len()) {
            let denial = self.notation.comparison(&denial);
            self.document
                .paragraph(prose!("Suppose instead that #.", denial));
        }
        self.assuming(denial, "supposed".into(), |writer| {
            writer.sum(&absurdity(), terms)
        });
    }

    fn sum(&mut self, goal: &Constraint, terms: &[Term]) {
        let mut left = Text::from(self.notation.formula(&goal.polynomial));
        let lines = self.lines(terms).into_iter().map(|(term, reason)| {
            let mut term = Text::from(term);
            let sign = match left.is_empty() {
                true => term.take_sign(),
                false => tex!("="),
            };
            [std::mem::take(&mut left), text![sign, term], reason]
        });
        let (lines, mut claim) = (lines.collect_vec(), text![self.notation.comparison(goal)]);
        if claim.width() > WIDEST_CLAIM {
            claim = text![
                "the left side is ",
                match goal.relation {
                    Relation::Positive => "positive",
                    Relation::NonNegative => "at least 0",
                    Relation::Zero => "0",
                }
            ];
        }
        let conclusion = match goal.relation {
            _ if *goal == absurdity() => {
                text!["No term is negative and one is positive, which is absurd."]
            }
            Relation::Positive => prose!("No term is negative and one is positive, so #.", claim),
            Relation::NonNegative if lines.is_empty() => text!["The two sides are equal."],
            Relation::NonNegative => prose!("No term is negative, so #.", claim),
            Relation::Zero => prose!("Each term is zero, so #.", claim),
        };
        self.document.aligned(lines).paragraph(conclusion);
    }

    /// The terms with their reasons. A fact about unknowns has one line, with all that multiplies
    /// it, and so have all the terms that need no reason.
    fn lines(&self, terms: &[Term]) -> Vec<(Formula, Text)> {
        let formula = |fact: &usize| self.notation.formula(&self.facts[*fact].0.polynomial);
        let is_counted = |fact: &usize| self.notation.has_unknown(&self.facts[*fact].0.polynomial);
        let (mut lines, mut evident) = (Vec::new(), Vec::new());
        // A search may write a mere number as a sum of assumptions.
        let (mut terms, mut number) = (terms.iter().collect_vec(), None);
        let value = |term: &Term| {
            let factors = term.facts.iter().map(|own| &self.facts[*own].0.polynomial);
            let factors = factors.chain(&term.square).chain(&term.square);
            factors.fold(term.multiplier.clone(), |all, own| all * own)
        };
        let is_plain = |term: &&Term| !term.facts.iter().any(is_counted);
        if !terms.iter().all(is_plain) {
            let plain = terms.iter().copied().filter(is_plain);
            number = plain.map(value).sum::<Polynomial>().as_rational();
            terms.retain(|term| number.is_none() || !is_plain(term));
        }
        let mut alike = IndexMap::<_, Vec<_>>::new();
        for (position, term) in terms.into_iter().enumerate() {
            let (counted, rest): (Vec<usize>, Vec<_>) =
                term.facts.iter().partition(|own| is_counted(own));
            let square = term.square.iter().map(|base| self.notation.formula(base));
            let factors = std::iter::once(self.notation.formula(&term.multiplier))
                .chain(rest.iter().map(formula))
                .chain(square.map(|base| base.power(Formula::number(2))));
            let multiplier =
                product(factors).filter(|_| product(counted.iter().map(formula)).is_some());
            let key = (counted.is_empty().then_some(position), counted);
            if let Some(multiplier) = multiplier {
                alike.entry(key).or_default().push((multiplier, term));
            }
        }
        for ((_, counted), parts) in alike {
            let (multipliers, terms): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
            let factors = std::iter::once(Formula::sum(multipliers));
            let term = product(factors.chain(counted.iter().map(formula)));
            match self.reason(&counted, &terms) {
                reason if reason.is_empty() => evident.extend(term),
                reason => lines.extend(term.map(|term| (term, reason))),
            }
        }
        evident.extend(number.filter(|own| !own.is_zero()).map(Formula::number));
        lines.extend((!evident.is_empty()).then(|| (Formula::sum(evident), Text::default())));
        lines
    }

    fn reason(&self, first: &[usize], terms: &[&Term]) -> Text {
        let used = first
            .iter()
            .chain(terms.iter().flat_map(|term| &term.facts));
        let reasons = used.map(|fact| self.facts[*fact].1.clone());
        let has_square = terms.iter().any(|term| term.square.is_some());
        let reasons = reasons.chain(has_square.then(|| "a square".into()));
        let reasons = reasons.filter(|reason| !reason.is_empty());
        Text::join(reasons.unique_by(Text::to_string), "; ")
    }
}

/// A product with its sign in front, unless it is 0. A sum in it keeps its parentheses, even alone.
fn product(factors: impl Iterator<Item = Formula>) -> Option<Formula> {
    let (mut sizes, mut is_negative) = (Vec::new(), false);
    for factor in factors {
        sizes.push(match factor {
            Formula::Negative(size) => {
                is_negative ^= true;
                *size
            }
            _ if factor == Formula::number(0) => return None,
            _ => factor,
        });
    }
    let size = match Formula::product(sizes) {
        sum @ Formula::Sum(_) => Formula::Product(vec![sum]),
        size => size,
    };
    Some(size.negated_if(is_negative))
}

/// How to choose the multipliers of a tally: the lower bounds on each, in terms of those that were
/// eliminated after it.
pub(crate) fn multipliers<P>(
    claim: &Claim<P>,
    leaf: &Leaf,
    order: &dyn Order,
    formula: &dyn Fn(&Polynomial) -> Formula,
) -> Vec<Text> {
    let mut obligations = claim.obligations(&leaf.facts);
    let first = obligations.first.0;
    let name = |position: u32| formula(&Symbol(first + position).into());
    let mut choices = IndexMap::<_, Text>::new();
    for step in &leaf.steps {
        match *step {
            Step::Set(position, ref value) => {
                let choice = name(position).infix(Operator::Equal, formula(value));
                choices.insert(position, choice.into());
            }
            Step::Eliminate(position) => {
                let bounds = obligations.lines.iter().filter_map(|line| {
                    let (slope, rest) = line.polynomial.split(obligations.multiplier(position));
                    order.decide(&slope).ok().filter(|sign| sign.is_gt())?;
                    let bound = match slope.as_rational() {
                        Some(slope) => formula(&rest.scaled(&(-Rational::ONE / slope))),
                        None => formula(&-rest).over(formula(&slope)),
                    };
                    let operator = match line.relation {
                        Relation::Positive => Operator::Greater,
                        _ => Operator::AtLeast,
                    };
                    Some(name(position).infix(operator, bound))
                });
                let bounds = Text::join(bounds, " and ");
                let any = text![name(position), " is negative enough"];
                choices.insert(position, if bounds.is_empty() { any } else { bounds });
            }
            Step::Require(_) | Step::Drop(..) => {}
        }
        // The kernel has made these steps already.
        obligations.apply(step, order).ok();
    }
    let unused = (0..leaf.facts.len() as u32).filter(|own| !choices.contains_key(own));
    let unused = unused.map(|own| name(own).infix(Operator::Equal, Formula::number(0)).into());
    unused.chain(choices.values().rev().cloned()).collect()
}
