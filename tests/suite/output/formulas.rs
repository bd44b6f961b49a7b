//! Formulas come out in LaTeX as an author would write them.

use shapeproof::family::{Family, Overrides};
use shapeproof::language::Text;
use shapeproof::render::Document;

fn latex(expression: &str) -> String {
    let file =
        "parameters = [\"n\", \"k\", \"lambda\", \"Delta\", \"d_sos_max\"]\nconstants = [\"eps\"]";
    let family = Family::parse("test", file, &Overrides::default()).unwrap();
    let expr = family
        .scope()
        .column(&Text::new("test", expression))
        .unwrap();
    let latex = Document::new()
        .equation(family.scope().formula(&expr))
        .to_latex();
    let (_, rest) = latex.split_once("\\[ ").unwrap();
    rest.split_once(" \\]").unwrap().0.to_owned()
}

#[test]
fn names_fractions_and_functions_are_typeset() {
    for (expression, expected) in [
        ("lambda", r"\lambda"),
        ("d_sos_max", r"d_{\textup{sos\_max}}"),
        ("n^(1/2 - eps)", r"n^{1/2 - \varepsilon}"),
        (
            "(k/n)^count(U)",
            r"\left(\frac{k}{n}\right)^{\lvert U\rvert}",
        ),
        ("sqrt(n)^k", r"(\sqrt{n})^k"),
        ("(n^k)^k", r"(n^k)^k"),
        ("n - (k - 1)", r"n - (k - 1)"),
        ("1/n^(5/6)", r"n^{-5/6}"),
        ("1/n^2", r"\frac{1}{n^2}"),
        ("hermite(2, k)", r"\mathrm{He}_2(k)"),
        ("k * 2^n", r"k \cdot 2^n"),
        ("factorial(labels + 1)", r"(\mathrm{labels} + 1)!"),
        ("(k << n) * Delta", r"[k \ll n]\,\Delta"),
        ("prod(v in U: deg(v))", r"\prod_{v \in U}\deg(v)"),
    ] {
        assert_eq!(latex(expression), expected, "{expression}");
    }
}

#[test]
fn latex_states_each_claim_and_calls_only_a_proved_one_a_lemma() {
    let latex = |claim: &str| {
        let file = crate::support::File::new(&format!(
            "[[lemma]]\nname = 'A'\nforall = ['tau: middle']\nwhere = ['not is_trivial']\nclaim = '{claim}'\nmax_vertices = 3"
        ));
        crate::support::shapeproof(&["test", file.path(), "--format", "latex"]).stdout
    };
    let proved = latex("count(U) <= count(vertices)");
    assert!(
        proved.contains(r"Let $\tau$ be a middle shape. Suppose that $\neg(\tau"),
        "{proved}"
    );
    assert!(
        proved.contains(r"\lvert U_{\tau}\rvert \le \lvert V(\tau)\rvert."),
        "{proved}"
    );
    assert!(proved.contains("Lemma~") && proved.contains("Proof.") && !proved.contains("Searched"));
    let refuted = latex("count(U) == count(vertices)");
    assert!(
        refuted.contains("False claim~")
            && refuted.contains("tikzpicture")
            && !refuted.contains("Lemma~")
    );
    let bounded = latex("automorphisms <= 6");
    assert!(
        bounded.contains("Conjecture~")
            && !bounded.contains("Lemma~")
            && !bounded.contains("Proof.")
    );
}
