//! The factors of a product form.

use crate::family::Family;
use crate::kernel::form::{
    Atom, Coupling, Measure, Prior, ProductForm, Progression, STEP, Series, Special,
};
use crate::number::{Formula, NoAssumptions, Polynomial, Rational, Value};
use crate::render::{Math, Text, prose, tex, text};
use itertools::Itertools;

const VERTEX_INDEX: [&str; 3] = ["j", "i", "r"];
const EDGE_INDEX: [&str; 3] = ["l", "ell", "t"];

/// The whole coefficient, in terms of the factors of the types and kinds.
pub(super) fn product(family: &Family, form: &ProductForm) -> Text {
    let couplings = || form.couplings.iter();
    let factors = prose!(
        match couplings().all(|own| own.is_product() && !own.centred) {
            true => r"$\prod_v m(\deg v + \mathrm{power}\,v)\,\prod_e \psi(\mathrm{label}\,e)$",
            false => {
                r"the mean of $\prod_v x_{v,1}^{\mathrm{power}\,v}\,\prod_e \psi(\mathrm{label}\,e)\,F(e)^{\mathrm{label}\,e}$"
            }
        }
    );
    let measures = form.priors.iter().filter_map(Prior::measure);
    let is_scaled = { measures }.any(|own| !own.per_index.is_one() || !own.per_power.is_one());
    let groups = match couplings().any(|own| own.centred) {
        true => ", summed over # groups for each vertex",
        false => ", times # for each component",
    };
    let unless_one =
        |words, value: &Value| (!value.is_one()).then(|| prose!(words, family.value(value)));
    text![
        unless_one("# times ", &form.constant),
        factors,
        unless_one(groups, &form.groups),
        unless_one(", for the sum of # plantings", &form.rank),
        is_scaled.then_some(", with rows rescaled"),
        form.connected.then_some("; 0 if a component floats"),
    ]
}

pub(super) fn prior(family: &Family, prior: &Prior) -> Text {
    match prior {
        Prior::Moments(moments) => series(family, moments, tex!("m"), VERTEX_INDEX),
        Prior::Measure(measure) if measure.atoms.iter().all(|own| own.value.len() == 1) => {
            moments(family, measure)
        }
        Prior::Measure(measure) => {
            let atoms = measure.atoms.iter().map(|atom| {
                let spread = atom.gaussian.then_some(" times a Gaussian");
                let value = Math::list(atom.value.iter().map(|own| family.value(own).into()));
                text![
                    tex!("(#)", value),
                    spread,
                    " with mass ",
                    family.value(&atom.mass)
                ]
            });
            prose!("$x$ is #", Text::join(atoms, ", "))
        }
    }
}

pub(super) fn coupling(family: &Family, coupling: &Coupling) -> Text {
    let terms = coupling.form.iter().map(|(at, times)| {
        let ends =
            std::iter::zip(1_usize.., at).map(|(end, index)| tex!("x_{#,#}", end, index + 1));
        let times = (!times.is_one()).then(|| tex!(r"(#)\,", family.value(times)));
        times.into_iter().chain(ends).collect::<Text>()
    });
    text![
        series(family, &coupling.factor, tex!(r"\psi"), EDGE_INDEX),
        (!coupling.is_product()).then(|| prose!(", $F =$ #", Text::join(terms, tex!("+")))),
        coupling
            .centred
            .then_some(", times [same group] − 1/groups"),
    ]
}

/// The variable of a factor: the first of `names` that the family does not use.
fn index(family: &Family, names: [&str; 3]) -> String {
    let is_free = |name: &&str| family.symbols().find(name).is_none();
    let free = names.into_iter().find(is_free);
    free.map_or_else(|| format!("{}_*", names[0]), str::to_owned)
}

/// first · ratio^j · more, with the sign outside.
fn geometric(
    family: &Family,
    first: &Value,
    ratio: &Value,
    j: &str,
    more: Vec<Formula>,
) -> Formula {
    let (first, negative) = match family.value(first) {
        Formula::Negative(size) => (*size, true),
        first => (first, false),
    };
    let power = family.value(ratio).power(Formula::name(j));
    Formula::product([first, power].into_iter().chain(more)).negated_if(negative)
}

/// m(j), with the atoms ±x of equal mass as one term for even j.
fn moments(family: &Family, Measure { atoms, .. }: &Measure) -> Text {
    let name = index(family, VERTEX_INDEX);
    let j = || Formula::name(&name);
    let mirror = |atom: &Atom| {
        let mut mirror = atom.clone();
        mirror.value = vec![-atom.coordinate(0)];
        atoms.iter().position(|other| *other == mirror)
    };
    let is_symmetric = atoms
        .iter()
        .all(|atom| atom.gaussian || mirror(atom).is_some());
    let terms = atoms.iter().enumerate().filter_map(|(place, atom)| {
        let mut more = Vec::new();
        if atom.gaussian {
            let before = Formula::sum([j(), Formula::number(-1)]);
            more.push(Formula::call("double_factorial", [before]));
            more.extend((!is_symmetric).then(|| Formula::call("even", [j()])));
        }
        let value = atom.coordinate(0);
        let (mass, scale) = match mirror(atom).filter(|_| is_symmetric) {
            Some(other) if other < place => return None,
            Some(_) => (&atom.mass + &atom.mass, unsigned(&value)),
            None if atom.gaussian => (atom.mass.clone(), unsigned(&value)),
            None => (atom.mass.clone(), value),
        };
        Some(geometric(family, &mass, &scale, &name, more))
    });
    let even = (is_symmetric && !atoms.is_empty()).then(|| prose!(" for even #, else 0", j()));
    text![tex!("m(#) = #", j(), Formula::sum(terms)), even]
}

/// The one of ±value that is written without a leading minus.
fn unsigned(value: &Value) -> Value {
    let first = value.numerator_by_growth().pop();
    let sign = first.and_then(|(_, times)| times.sign(&NoAssumptions).ok());
    if sign.is_some_and(|sign| sign.is_lt()) {
        -value
    } else {
        value.clone()
    }
}

/// The values that are not 0 or do not follow the formula of the later ones, and then that formula.
fn series(family: &Family, series: &Series, name: Math, indices: [&str; 3]) -> Text {
    let (from, j) = (i64::from(series.cap()), index(family, indices));
    let equation = |at: Formula, value: Formula| tex!("#(#) = #", name.clone(), at, value);
    // Each progression, taken back to 0.
    let origin = |later: &Progression| later.first.checked_div(&later.ratio.powi(from).ok()?).ok();
    let origins = (series.later.iter()).filter_map(|own| Some((origin(own)?, own)));
    let origins = origins.collect_vec();
    let at = |j: i64| {
        let each = origins.iter().map(|(origin, own)| {
            Some(origin * own.ratio.powi(j).ok()?).filter(|_| own.specials.is_empty())
        });
        each.sum::<Option<Value>>()
    };
    let given = (1..)
        .zip(&series.first)
        .filter(|(j, value)| at(*j).as_ref() != Some(value));
    let given = given.map(|(j, value)| equation(Formula::number(j), family.value(value)));
    let mut parts = given.map(Text::from).collect_vec();
    let mut symbols = family.symbols().clone();
    let steps = Polynomial::from(symbols.add(j.clone())) - Polynomial::from(from);
    let of_index = |own: &Polynomial| {
        symbols.polynomial_formula(&own.substitute(|s| (s == STEP).then(|| steps.clone())))
    };
    let special = |(own, power): &(Special, Polynomial)| {
        let base = match own {
            Special::Factorial(j) => Formula::call("factorial", [of_index(j)]),
            Special::DoubleFactorial(j) => Formula::call("double_factorial", [of_index(j)]),
            Special::Positive(base) => of_index(base),
            Special::MinusOne => Formula::number(-1),
            Special::Hermite(j, square) if square.is_zero() => {
                Formula::call("hermite", [of_index(j), Formula::number(0)])
            }
            Special::Hermite(j, square) => {
                let x = symbols
                    .polynomial_formula(square)
                    .power(Formula::Number(Rational::HALF));
                let odd = x.clone().power(Formula::call("odd", [of_index(j)]));
                Formula::call("hermite", [of_index(j), x]).over(odd)
            }
        };
        base.power(of_index(power))
    };
    let later = origins.iter().map(|(origin, own)| {
        let specials = own.specials.iter().map(special).collect();
        geometric(family, origin, &own.ratio, &j, specials)
    });
    if !(origins.is_empty() && series.first.len() == 1 && parts.len() == 1) {
        let lead = (!parts.is_empty()).then_some("else ");
        parts.push(text![
            lead,
            equation(Formula::name(&j), Formula::sum(later))
        ]);
    }
    Text::join(parts, ", ")
}
