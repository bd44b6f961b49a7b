//! The factors of a product form.

use crate::family::Family;
use crate::kernel::form::{
    Atom, Coupling, Measure, Prior, ProductForm, Progression, STEP, Series, Special,
};
use crate::number::{Formula, NoAssumptions, Polynomial, Rational, Value};
use crate::render::{Math, Text, tex, text};
use itertools::Itertools;

/// The whole coefficient, in terms of the factors of the types and kinds.
pub(super) fn product(family: &Family, form: &ProductForm) -> Text {
    let formula = |value: &Value| Math::from(family.symbols().formula(value));
    let factors = match form
        .couplings
        .iter()
        .all(|own| own.is_product() && !own.centred)
    {
        true => {
            tex!(r"\prod_v m(\deg v + \mathrm{power}\,v)\,\prod_e \psi(\mathrm{label}\,e)").into()
        }
        false => text![
            "the mean of ",
            tex!(
                r"\prod_v x_{v,1}^{\mathrm{power}\,v}\,\prod_e \psi(\mathrm{label}\,e)\,F(e)^{\mathrm{label}\,e}"
            )
        ],
    };
    let measures = form.priors.iter().filter_map(Prior::measure);
    let is_scaled = { measures }.any(|own| !own.per_index.is_one() || !own.per_power.is_one());
    let groups = match form.couplings.iter().any(|own| own.centred) {
        true => text![
            ", summed over ",
            formula(&form.groups),
            " groups for each vertex"
        ],
        false => text![", times ", formula(&form.groups), " for each component"],
    };
    let parts = [
        (!form.constant.is_one()).then(|| text![formula(&form.constant), " times "]),
        Some(factors),
        (!form.groups.is_one()).then_some(groups),
        (!form.rank.is_one())
            .then(|| text![", for the sum of ", formula(&form.rank), " plantings"]),
        is_scaled.then(|| text![", with rows rescaled"]),
        form.connected.then(|| text!["; 0 if a component floats"]),
    ];
    parts.into_iter().flatten().collect()
}

pub(super) fn prior(family: &Family, prior: &Prior) -> Text {
    match prior {
        Prior::Moments(moments) => series(
            family,
            moments,
            &tex!("m"),
            Index::new(family, ["j", "i", "r"]),
        ),
        Prior::Measure(measure) if measure.atoms.iter().all(|own| own.value.len() == 1) => {
            moments(family, measure)
        }
        Prior::Measure(measure) => {
            let formula = |value: &Value| Math::from(family.symbols().formula(value));
            let atoms = measure.atoms.iter().map(|atom| {
                let spread = if atom.gaussian {
                    " times a Gaussian"
                } else {
                    ""
                };
                let value = tex!("(#)", Math::list(atom.value.iter().map(formula)));
                text![value, spread, " with mass ", formula(&atom.mass)]
            });
            text![tex!("x"), " is ", Text::join(atoms, ", ")]
        }
    }
}

pub(super) fn coupling(family: &Family, coupling: &Coupling) -> Text {
    let factor = series(
        family,
        &coupling.factor,
        &tex!(r"\psi"),
        Index::new(family, ["l", "ell", "t"]),
    );
    let terms = coupling.form.iter().map(|(at, times)| {
        let ends = at
            .iter()
            .enumerate()
            .map(|(end, index)| tex!("x_{#,#}", end + 1, index + 1));
        let times = (!times.is_one()).then(|| tex!(r"(#)\,", family.symbols().formula(times)));
        times.into_iter().chain(ends).collect::<Text>()
    });
    let form = text![", ", tex!("F ="), " ", Text::join(terms, tex!("+"))];
    let centred = text![", times [same group] − 1/groups"];
    let parts = [
        Some(factor),
        (!coupling.is_product()).then_some(form),
        coupling.centred.then_some(centred),
    ];
    parts.into_iter().flatten().collect()
}

/// The variable of a factor, under a name that the family does not use.
struct Index(String);

impl Index {
    fn new(family: &Family, names: [&str; 3]) -> Self {
        let free = names
            .into_iter()
            .find(|name| family.symbols().find(name).is_none());
        Self(free.map_or_else(|| format!("{}_*", names[0]), str::to_owned))
    }

    fn formula(&self) -> Formula {
        Formula::name(&self.0)
    }
}

/// first · ratio^exponent · more, with the sign outside.
fn geometric(
    family: &Family,
    first: &Value,
    ratio: &Value,
    exponent: Formula,
    more: Vec<Formula>,
) -> Formula {
    let (first, negative) = match family.symbols().formula(first) {
        Formula::Negative(size) => (*size, true),
        first => (first, false),
    };
    let power = family.symbols().formula(ratio).power(exponent);
    Formula::product([first, power].into_iter().chain(more)).negated_if(negative)
}

/// m(j), with the atoms ±x of equal mass as one term for even j.
fn moments(family: &Family, measure: &Measure) -> Text {
    let j = Index::new(family, ["j", "i", "r"]).formula();
    let mirror = |atom: &Atom| {
        let value = vec![-atom.coordinate(0)];
        measure.atoms.iter().position(|other| {
            *other
                == Atom {
                    value: value.clone(),
                    ..atom.clone()
                }
        })
    };
    let is_symmetric = measure
        .atoms
        .iter()
        .all(|atom| atom.gaussian || mirror(atom).is_some());
    let terms = measure
        .atoms
        .iter()
        .enumerate()
        .filter_map(|(place, atom)| {
            let pairings = Formula::call(
                "double_factorial",
                [Formula::sum([j.clone(), Formula::number(-1)])],
            );
            let parity = (!is_symmetric).then(|| Formula::call("even", [j.clone()]));
            let more = [pairings]
                .into_iter()
                .chain(parity)
                .filter(|_| atom.gaussian);
            let value = atom.coordinate(0);
            let (mass, scale) = match mirror(atom).filter(|_| is_symmetric) {
                Some(other) if other < place => return None,
                Some(_) => (&atom.mass + &atom.mass, unsigned(&value)),
                None if atom.gaussian => (atom.mass.clone(), unsigned(&value)),
                None => (atom.mass.clone(), value),
            };
            Some(geometric(family, &mass, &scale, j.clone(), more.collect()))
        });
    let even =
        (is_symmetric && !measure.atoms.is_empty()).then(|| text![" for even ", &j, ", else 0"]);
    text![
        tex!("m(#) = #", &j, Formula::sum(terms)),
        even.unwrap_or_default()
    ]
}

/// The one of ±value that is written without a leading minus.
fn unsigned(value: &Value) -> Value {
    let first = value.numerator_by_growth().pop();
    match first.is_some_and(|(_, times)| times.sign(&NoAssumptions).is_ok_and(|sign| sign.is_lt()))
    {
        true => -value,
        false => value.clone(),
    }
}

/// The values that are not 0 or do not follow the formula of the later ones, and then that formula.
fn series(family: &Family, series: &Series, name: &Math, index: Index) -> Text {
    let from = i64::from(series.cap());
    // Each progression, taken back to 0.
    let origin = |later: &Progression| later.first.checked_div(&later.ratio.powi(from).ok()?).ok();
    let origins = series
        .later
        .iter()
        .filter_map(|own| Some((origin(own)?, own)))
        .collect_vec();
    let at = |j: i64| {
        let each = origins.iter().map(|(origin, own)| {
            Some(origin * own.ratio.powi(j).ok()?).filter(|_| own.specials.is_empty())
        });
        each.sum::<Option<Value>>()
    };
    let given = (1..)
        .zip(&series.first)
        .filter(|(j, value)| at(*j).as_ref() != Some(value));
    let given = given.map(|(j, value)| {
        tex!(
            "#(#) = #",
            name.clone(),
            Formula::number(j),
            family.symbols().formula(value)
        )
    });
    let mut parts = given.map(Text::from).collect_vec();
    let mut symbols = family.symbols().clone();
    let steps = Polynomial::from(symbols.add(index.0.clone())) - Polynomial::from(from);
    let of_index = |own: &Polynomial| {
        symbols.polynomial_formula(&own.substitute(|s| (s == STEP).then(|| steps.clone())))
    };
    let special = |(own, power): &(Special, Polynomial)| {
        let base = match own {
            Special::Factorial(j) => Formula::call("factorial", [of_index(j)]),
            Special::DoubleFactorial(j) => Formula::call("double_factorial", [of_index(j)]),
            Special::Positive(base) => of_index(base),
            Special::MinusOne => Formula::number(-1),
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
        geometric(
            family,
            origin,
            &own.ratio,
            index.formula(),
            own.specials.iter().map(special).collect(),
        )
    });
    let is_whole = origins.is_empty() && series.first.len() == 1 && parts.len() == 1;
    let lead = if parts.is_empty() { "" } else { "else " };
    parts.extend((!is_whole).then(|| {
        text![
            lead,
            tex!(
                "#(#) = #",
                name.clone(),
                index.formula(),
                Formula::sum(later)
            )
        ]
    }));
    Text::join(parts, ", ")
}
