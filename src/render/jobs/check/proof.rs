//! The proofs of the conditions, as an author would write them.

use super::verdict::title;
use crate::analysis::conditions::Check;
use crate::family::product::{Count, Role, Sort};
use crate::family::{Family, Origin};
use crate::kernel::conditions::{Argument, Line, Multiple, Proved, Requirement, Tally};
use crate::number::{Constraint, Formula, Polynomial};
use crate::render::proof::proof_document;
use crate::render::{Document, Table, Text, code, prose, tex, text};
use itertools::Itertools;

/// A lemma and its proof for each condition that is proved, and the theorem if all four are.
pub fn proofs_document(family: &Family, check: &Check) -> Document {
    let mut document = Document::new();
    let (middle, mut shown) = (check.outcomes[1].proved(), Vec::new());
    for proved in check.outcomes.iter().filter_map(|outcome| outcome.proved()) {
        let condition = proved.proof().condition;
        let mut proof = paragraph(prose(opening(condition)));
        if condition != Requirement::Truncation || middle.is_none() {
            proof.append(cases(family, proved, &mut shown));
        }
        document
            .statement(
                "Lemma",
                title(condition),
                paragraph(prose(claim(condition))),
            )
            .proof(proof);
    }
    if check
        .outcomes
        .iter()
        .all(|outcome| outcome.proved().is_some())
    {
        document.statement("Theorem", "", paragraph(text![
            "Under these assumptions there is a ", tex!("C > 0"), prose(r" such that, with high probability, the truncated matrix $\Lambda$ is positive semidefinite at SoS degree "),
            tex!("#^C", crate::render::Math::name(&family.symbols().parameters()[0])), ".",
        ]));
        document.proof(paragraph(text![
            "The four lemmas are the hypotheses of Theorem 7.101 and Section 10 of Potechin and Rajendran, ",
            crate::render::emphasis("Machinery for Proving Sum-of-Squares Lower Bounds on Certification Problems"), ".",
        ]));
    }
    document
}

fn paragraph(text: Text) -> Document {
    let mut document = Document::new();
    document.paragraph(text);
    document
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
            r"Put the $O(D_{\mathrm{sos}})$ index and separator vertices of $\sigma\circ\sigma'^T$ into both indices. This gives a middle shape, and changes the exponent by $O(D_{\mathrm{sos}})$, so the count for middle shapes gives the first claim. On the rows without edges, $H_U$ is a tensor product of Hankel matrices, which are positive definite once a vertex has no more powers than its measure has atoms."
        }
    }
}

/// `shown` holds the comparisons that earlier proofs have shown from the assumptions alone.
fn cases(family: &Family, proved: &Proved, shown: &mut Vec<Constraint>) -> Document {
    let (mut document, assumed) = (Document::new(), family.constraints().len());
    for (facts, argument) in proved.cases() {
        if facts.len() > assumed {
            let when = facts[assumed..]
                .iter()
                .map(|fact| family.symbols().constraint_formula(fact));
            document.paragraph(text![
                crate::render::emphasis("Case"),
                " ",
                Text::join(when, " and "),
                "."
            ]);
        }
        if let Some(tally) = &argument.tally {
            document.append(tally_document(family, tally));
        }
        document.append(claims(family, facts, shown, argument));
        if facts.len() == assumed {
            shown.extend(argument.signs.0.iter().map(|(claim, _)| claim.clone()));
        }
    }
    document
}

fn largest(formulas: Vec<Formula>) -> Formula {
    <[Formula; 1]>::try_from(formulas).map_or_else(|all| Formula::call("max", all), |[only]| only)
}

fn multiple_text(family: &Family, multiple: &Multiple) -> Text {
    let times = multiple
        .times_largest_of
        .iter()
        .map(|times| family.symbols().polynomial_formula(times));
    let of_type = multiple
        .vertex_type
        .as_ref()
        .map(|name| text![" for ", code(name)]);
    text![
        multiple.fact.clone(),
        of_type.unwrap_or_default(),
        ", times ",
        largest(times.collect())
    ]
}

fn tally_document(family: &Family, tally: &Tally) -> Document {
    let powers = |exponents: &[Polynomial]| {
        largest(
            exponents
                .iter()
                .map(|e| family.symbols().power_formula(e))
                .collect(),
        )
    };
    let mut table = Table::new(["for each", "factor", "after the facts"]);
    for Line {
        count,
        costs,
        remainders,
        strict,
    } in &tally.lines
    {
        let small = if *strict {
            tex!(r"# \ll 1", powers(remainders)).into()
        } else if remainders.iter().all(Polynomial::is_zero) {
            text![tex!("1")]
        } else {
            tex!(r"# \le 1", powers(remainders)).into()
        };
        if !costs.iter().chain(remainders).all(Polynomial::is_zero) {
            table.row([count_text(family, *count), powers(costs).into(), small]);
        }
    }
    let added = tally
        .multipliers
        .exponent
        .iter()
        .map(|multiple| &multiple.fact)
        .collect_vec();
    let others = tally
        .facts
        .iter()
        .filter(|fact| !added.contains(fact))
        .map(|fact| text![fact.clone(), "."]);
    let mut document = Document::new();
    document.paragraph(
        "To the exponent add these counting facts, each as its right side minus its left:",
    );
    document.list(
        tally
            .multipliers
            .exponent
            .iter()
            .map(|multiple| multiple_text(family, multiple)),
    );
    document.table(table).paragraph(text![
        prose(r"No factor is left above 1, and the counts whose factor is $\ll 1$ bound the size. This uses further facts. "),
        Text::join(others, " "),
    ]);
    document
}

fn count_text(family: &Family, count: Count) -> Text {
    let (model, class) = (family.model(), count.class());
    let (what, amount) = match class.sort {
        Sort::Edge(kind) => (code(&model.kinds[kind].name), "label"),
        Sort::Vertex(t, role) => {
            let place = match role {
                Role::Interior => text![" inside"],
                Role::Left => prose(r" in $U \setminus V$"),
                Role::Right => prose(r" in $V \setminus U$"),
                Role::Shared => prose(r" in $U \cap V$"),
            };
            (text![code(&model.types[t].name), place], "degree")
        }
    };
    match count {
        Count::Members(_) => text![
            what,
            format!(
                ", {amount} {}{}",
                class.amount,
                if class.open { " or more" } else { "" }
            )
        ],
        _ => text![
            what,
            format!(", each unit of {amount} past {}", class.amount)
        ],
    }
}

/// Why the comparisons hold, each once up to a positive factor, unless they are assumed or shown.
fn claims(
    family: &Family,
    facts: &[Constraint],
    shown: &[Constraint],
    argument: &Argument,
) -> Document {
    let reasons = family.assumptions().iter().flat_map(|assumption| {
        let reason = if assumption.origin == Origin::Size {
            text!["sizes are large"]
        } else {
            family.scope().formula(&assumption.comparison).into()
        };
        std::iter::repeat_n(reason, assumption.constraints.len())
    });
    let reasons = reasons
        .chain(std::iter::repeat(text!["this case"]))
        .take(facts.len())
        .collect_vec();
    let claims = argument
        .signs
        .0
        .iter()
        .sorted_by_key(|(claim, _)| claim.relation);
    let is_known = |claim: &Constraint| {
        facts
            .iter()
            .chain(shown)
            .any(|fact| fact.polynomial.normalised() == claim.polynomial.normalised())
    };
    let claims = claims.filter(|(claim, _)| !is_known(claim));
    let mut claims = claims
        .unique_by(|(claim, _)| claim.polynomial.normalised())
        .peekable();
    let mut document = Document::new();
    if claims.peek().is_some() {
        document.paragraph("The remaining comparisons follow from the assumptions:");
    }
    for (claim, proof) in claims {
        document.append(proof_document(
            claim,
            facts,
            &reasons,
            proof,
            family.symbols(),
        ));
    }
    document
}
