//! The proofs of the conditions, as an author would write them.

use super::count::count_document;
use super::factors::{coupling, prior, product};
use super::low_degree::claim_text;
use super::verdict::title;
use crate::analysis::conditions::Check;
use crate::family::Family;
use crate::kernel::conditions::{Argument, Goal, LowDegree, Proved, Requirement, UpTo};
use crate::kernel::form::ProductForm;
use crate::number::Constraint;
use crate::render::proof::signs_document;
use crate::render::{Document, Text, code, emphasis, prose, tex, text};
use crate::shape::Input;
use itertools::Itertools;

/// A lemma and its proof for each condition that is proved, and the theorem if all four are.
pub(crate) fn proofs_document(family: &Family, check: &Check) -> Document {
    let theorems = std::iter::zip(Requirement::ALL, &check.outcomes);
    let theorems = theorems.filter_map(|(condition, own)| Some((condition, own.proved()?)));
    let (theorems, mut shown) = (theorems.collect_vec(), Vec::new());
    let Some((_, first)) = theorems.first() else {
        return Document::new();
    };
    let (middle, mut document) = (check.outcomes[1].proved(), setting(family, first));
    for &(condition, proved) in &theorems {
        let mut proof = Document::from(prose!(opening(condition)));
        if let Some((_, first)) = proved.cases().first() {
            proof.append(refinements(family, condition, &first.form));
        }
        if condition != Requirement::Truncation || middle.is_none() {
            proof.append(cases(family, proved, &mut shown));
        }
        let claim = prose!(claim(condition)).into();
        document
            .statement("Lemma", title(condition), claim)
            .proof(proof);
    }
    if theorems.len() == Requirement::ALL.len() {
        let claim = prose!(
            r"Under these assumptions there is a $C > 0$ such that, with high probability, the truncated matrix $\Lambda$ is positive semidefinite at SoS degree #.",
            tex!("#^C", family.large())
        );
        let proof = prose!(
            "The four lemmas are the hypotheses of Theorem 7.101 and Section 10 of Potechin and Rajendran, #.",
            emphasis("Machinery for Proving Sum-of-Squares Lower Bounds on Certification Problems")
        );
        document
            .statement("Theorem", "", claim.into())
            .proof(proof.into());
    }
    document.avoiding(family.symbols())
}

/// The theorem that low-degree polynomials fail, and its proof.
pub(crate) fn low_degree_proof(family: &Family, proved: &Proved) -> Document {
    let Goal::LowDegree(goal) = proved.proof().condition else {
        return Document::new();
    };
    let mut proof = Document::from(prose!(
        r"The squared advantage is a sum over the proper shapes $\alpha$ with empty indices, of at most the number of ribbons of $\alpha$ times its squared coefficient. The empty shape gives 1. The root of any other term is at most a product, of $|\psi(l)|$ for each edge, and $|m(\deg v)|$ times the root of the size for each vertex.",
    ));
    let form = proved.cases().first().map(|(_, own)| &own.form);
    let notes = [
        (
            form.is_some_and(|own| !own.groups.is_one()),
            "Each component adds the number of groups.",
        ),
        (
            form.is_some_and(|own| !own.rank.is_one()),
            "Each unit of label picks a planting. Splitting each vertex by the plantings that it uses gives a shape with no fewer vertices, each of whose components adds the rank.",
        ),
        (
            goal.without_rare_values,
            "An event of probability $o(1)$ changes no test, so the parts of a prior that no vertex is likely to take are left out.",
        ),
        (
            goal.without_rare_shapes,
            "The planted graph is the null graph united with a graph of planted edges, and the coefficient of a shape is a multiple of the probability that those hold it. Given the event, it is 0 if far fewer than one copy is expected, and otherwise grows by a factor $1 + o(1)$ at most.",
        ),
    ];
    proof
        .append(applicable(notes))
        .append(cases(family, proved, &mut Vec::new()))
        .paragraph(prose!(conclusion(goal)));
    let mut document = setting(family, proved);
    let theorem = prose!("Under these assumptions #.", claim_text(family, goal)).into();
    document.statement("Theorem", "", theorem).proof(proof);
    document.avoiding(family.symbols())
}

/// A paragraph for each note that applies.
fn applicable(notes: impl IntoIterator<Item = (bool, &'static str)>) -> Document {
    let mut document = Document::new();
    for (applies, note) in notes {
        document.paragraph(applies.then(|| prose!(note)));
    }
    document
}

fn conclusion(goal: LowDegree) -> &'static str {
    match goal.up_to {
        UpTo::Polynomial => {
            r"So each term has exponent at most $-\delta\cdot\mathrm{size}$ for some $\delta > 0$, where the size is the total label plus the number of vertices. There are at most $(K\cdot\mathrm{size})^{K\cdot\mathrm{size}}$ shapes of each size, so the sum tends to 0 if the degree is a small enough power."
        }
        UpTo::Fixed => {
            "Here the size is the number of components. So each term tends to 0, and at a fixed degree there are finitely many."
        }
    }
}

/// All that a theorem takes from the file, beside the model and the counting facts.
fn setting(family: &Family, proved: &Proved) -> Document {
    let (symbols, model, assumed) = (family.symbols(), family.model(), family.constraints());
    let known = assumed.iter().unique();
    let known = Text::join(known.map(|own| symbols.inequality_formula(own)), ", ");
    let lead = "Of the assumptions, the proofs use only this about exponents and constants: ";
    let mut document = Document::from(known.between(lead, "."));
    // One form is shown with the family.
    let forms = proved.cases().iter().filter(|_| proved.cases().len() > 1);
    for (facts, Argument { form, .. }) in forms {
        let types = std::iter::zip(&model.types, &form.priors)
            .map(|(own, factor)| text![code(&own.name), ": ", prior(family, factor)]);
        let kinds = std::iter::zip(&model.kinds, &form.couplings)
            .map(|(own, factor)| text![code(&own.name), ": ", coupling(family, factor)]);
        document.paragraph(prose!(
            "Where #, the coefficient is #, with these factors.",
            family.when_text(&facts[assumed.len().min(facts.len())..]),
            product(family, form)
        ));
        document.list(types.chain(kinds));
    }
    document
}

/// What groups, vectors, truncation and sparse input add to a condition's proof.
fn refinements(family: &Family, condition: Requirement, form: &ProductForm) -> Document {
    let is_first = condition == Requirement::Semidefinite;
    let is_bound = condition == Requirement::Middle;
    let has_groups = !form.groups.is_one();
    let mut kinds = family.model().kinds.iter();
    let is_biased = kinds.any(|kind| matches!(kind.input, Input::Bernoulli(_)));
    applicable([
        (
            is_first && has_groups,
            "Each vertex of $U$ gets a group too. Their number is whole, or else exceeds the number of vertices, which serves as well.",
        ),
        (
            is_first && !form.is_scalar(),
            r"Here $f_\sigma$ is the conditional mean of the polynomial of $\sigma$, given the values of $U$.",
        ),
        (
            is_bound && has_groups,
            "A floating component adds the number of groups, and one that meets $U$ alone adds its root.",
        ),
        (
            is_bound && !form.is_scalar(),
            "The same holds with the length of a value in its place, up to a constant for each unit of size. An interior vertex of degree 1 gives 0 if its edge is centred, or if the mean value makes the form 0.",
        ),
        (
            is_bound && form.connected,
            "A shape with a floating component has the coefficient 0.",
        ),
        (
            is_bound && is_biased,
            "An edge of Bernoulli input adds its largest standardised entry, as their Theorem 8.1 allows.",
        ),
    ])
}

fn claim(condition: Requirement) -> &'static str {
    match condition {
        Requirement::Semidefinite => r"For every index $U$, $H_U \succeq 0$.",
        Requirement::Middle => {
            r"There is a $\delta > 0$ such that every non-trivial middle shape $\tau$ has $-S\,H_U \preceq H_\tau \preceq S\,H_U$ in the block sense, where $B_{\mathrm{norm}}(\tau)\,S$ has exponent at most $-\delta\cdot\mathrm{size}(\tau)$. The size is the total label plus the number of vertices outside $U \cap V$."
        }
        Requirement::Gamma => {
            r"There is a $\delta > 0$ such that every $\gamma$ has $H^\gamma \preceq S^2\,H_U$, where $B(\gamma)\,S$ has exponent at most $-\delta\cdot\mathrm{size}(\gamma)$."
        }
        Requirement::Truncation => {
            r"$B_{\mathrm{norm}}(\sigma)\,B_{\mathrm{norm}}(\sigma')\,|H_U(\sigma,\sigma')|$ has exponent at most $O(D_{\mathrm{sos}}) - \delta\cdot\mathrm{size}$, and on the rows without edges the least eigenvalue of $H_U$ has exponent at least $-O(D_{\mathrm{sos}})$."
        }
    }
}

fn opening(condition: Requirement) -> &'static str {
    match condition {
        Requirement::Semidefinite => {
            r"Each $m(j)$ is the $j$-th moment of a positive measure. Give the vertices of $U$ independent values $x_u$ from these measures. Then $H_U(\sigma,\sigma')$ is the integral of $f_\sigma(x)\,f_{\sigma'}(x)$, where $f_\sigma$ is a multiple of a monomial, so $H_U$ is a Gram matrix."
        }
        Requirement::Middle => {
            r"By Cauchy-Schwarz in the values of $U$, $S$ may take $|\psi(l)|$ for an edge, $|m(\deg v)|$ for an interior vertex, $\sqrt{m(2\deg v)}$ for a boundary vertex, and the largest value to the power $\deg v$ for a shared one. The norm adds the square root of the size of each vertex outside $U$."
        }
        Requirement::Gamma => {
            r"$S$ has the same factors as for a middle shape, and $B(\gamma)$ adds the square root of the size of each vertex outside $U$."
        }
        Requirement::Truncation => {
            r"Put the $O(D_{\mathrm{sos}})$ index and separator vertices of $\sigma\circ\sigma'^T$ into both indices. This gives a middle shape, and changes the exponent by $O(D_{\mathrm{sos}})$, so the count for middle shapes gives the first claim. On the rows without edges, $H_U$ is a tensor product of Hankel matrices, which are positive definite once a vertex has no more powers than there are distinct values other than 0 that its rows read."
        }
    }
}

/// `shown` holds the comparisons that earlier proofs have shown from the assumptions alone.
fn cases(family: &Family, proved: &Proved, shown: &mut Vec<Constraint>) -> Document {
    let (mut document, assumed) = (Document::new(), family.constraints().len());
    for (facts, argument) in proved.cases() {
        if facts.len() > assumed {
            let when = family.when_text(&facts[assumed..]);
            document.paragraph(text![emphasis("Case"), " ", when, "."]);
        }
        // The kernel has checked these signs.
        let order = argument.signs.check(facts).into_iter();
        for (order, (claim, leaves)) in order.cartesian_product(&argument.claims) {
            document.append(count_document(family, claim, leaves, &order));
        }
        document.append(signs_document(family, facts, shown, &argument.signs));
        if facts.len() == assumed {
            shown.extend(argument.signs.0.iter().map(|(claim, _)| claim.clone()));
        }
    }
    document
}
