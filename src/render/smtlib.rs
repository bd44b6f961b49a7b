//! Arithmetic proof obligations as SMT-LIB, so that another solver can confirm them.

use crate::number::{Constraint, Polynomial, Product, Rational, Relation, Symbol, Symbols};
use itertools::Itertools;

/// One obligation: a solver answers `unsat` exactly if `goal` follows from `facts` over the reals.
///
/// It ends by resetting the solver, so a file may hold several in a row.
pub(crate) fn obligation(
    title: &str,
    goal: &Constraint,
    facts: &[Constraint],
    symbols: &Symbols,
) -> String {
    let all = || facts.iter().chain([goal]).map(|fact| &fact.polynomial);
    let linear = all().all(|polynomial| polynomial.degree() <= 1);
    let unknowns = all().flat_map(Polynomial::symbols).sorted().dedup();
    let lines = itertools::chain!(
        [
            format!("; {}", title.replace(char::is_control, " ")),
            format!("(set-logic {})", if linear { "QF_LRA" } else { "QF_NRA" }),
        ],
        unknowns.map(|symbol| format!("(declare-const {} Real)", name(symbol, symbols))),
        facts
            .iter()
            .map(|fact| format!("(assert {})", constraint(fact, symbols))),
        [format!("(assert (not {}))", constraint(goal, symbols))],
        ["(check-sat)", "(reset)\n"].map(String::from),
    );
    { lines }.join("\n")
}

/// The symbol's number keeps the name apart from every other, and from the solver's own words.
fn name(symbol: Symbol, symbols: &Symbols) -> String {
    let prefix = if symbols.is_log(symbol) { "log_" } else { "" };
    let plain = symbols
        .name(symbol)
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    format!("|{prefix}{plain}.{}|", symbol.0)
}

fn constraint(own: &Constraint, symbols: &Symbols) -> String {
    let operator = match own.relation {
        Relation::Positive => ">",
        Relation::NonNegative => ">=",
        Relation::Zero => "=",
    };
    let term = |(product, coefficient): &(Product, Rational)| {
        let names = product.symbols().iter().map(|&own| name(own, symbols));
        let coefficient = (!coefficient.is_one()).then(|| number(coefficient));
        apply("*", "1", coefficient.into_iter().chain(names).collect())
    };
    let sum = apply("+", "0", own.polynomial.terms().iter().map(term).collect());
    format!("({operator} {sum} 0)")
}

fn apply(operator: &str, unit: &str, operands: Vec<String>) -> String {
    match &operands[..] {
        [] => unit.to_owned(),
        [only] => only.clone(),
        _ => format!("({operator} {})", operands.join(" ")),
    }
}

fn number(number: &Rational) -> String {
    if number.is_negative() {
        format!("(- {})", self::number(&-number))
    } else if number.is_integer() {
        number.to_string()
    } else {
        format!("(/ {} {})", number.numerator(), number.denominator())
    }
}
