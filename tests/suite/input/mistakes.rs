//! Each mistake gets a message at its place. In the inputs, « and » mark that place.

use crate::language_checks::{MIXED, family};
use crate::support::seeded;
use proptest::prelude::*;
use shapeproof::family::{Family, LemmaFile, Overrides};
use shapeproof::language::{Diagnostic, Text};

/// Each case is a marked input and some words of its message or its hint.
fn assert_refused<T>(cases: &[(&str, &str)], read: impl Fn(&str) -> Result<T, Diagnostic>) {
    let faults = cases.iter().filter_map(|(marked, words)| {
        let Err(error) = read(&marked.replace(['«', '»'], "")) else {
            return Some(format!("accepted: {marked}"));
        };
        let span = error.span().unwrap();
        let mut found = span.source().text().to_owned();
        found.insert(span.range().end, '»');
        found.insert(span.range().start, '«');
        let said = format!("{} {}", error.message(), error.hint().unwrap_or_default());
        (!found.contains(marked) || !said.contains(words))
            .then(|| format!("expected {marked} with {words}\n{error}"))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

fn read_family(text: &str) -> Result<Family, Diagnostic> {
    Family::parse("family.toml", text, &Overrides::default())
}

fn read_lemmas(text: &str) -> Result<LemmaFile, Diagnostic> {
    LemmaFile::parse("lemmas.toml", text, &Overrides::default())
}

#[test]
fn in_an_expression() {
    let family = family(MIXED);
    let cases = [
        ("«2m» - 1", "write `2*m`"),
        ("«2(»m + 1)", "a product needs its sign"),
        ("«n»(n - 1)", "a product needs its sign"),
        ("«sqrt n»", "`sqrt(n)`"),
        ("1/«nm»", "write `n*m`"),
        ("«\\frac»{1}{2}", "`(a)/(b)`"),
        ("n «\\»ll m", "LaTeX"),
        ("2*«lamda»", "did you mean `lambda`?"),
        ("«N»", "did you mean `n`?"),
        ("count(«vertexes»)", "did you mean `vertices`?"),
        ("«binomal»(n, 2)", "did you mean `binomial`?"),
        ("«binomial(n)»", "takes 2 arguments"),
        ("n «=>» m", "write `>=`"),
        ("0«,»5", "a decimal has a point"),
        ("n«!»", "factorial"),
        ("«|»U| > 1", "count(x)"),
        ("«(»n + (1)", "never closed"),
        ("n + 1«)»", "closes nothing"),
        ("n «+»", "expected a value"),
        ("«»", "empty"),
        ("«U + V»", "union"),
        ("2 * «U»", "count(S)"),
        ("«labels» and is_left", "compare it"),
        ("«is_left» & is_proper", "`and`"),
        ("U | «edges»", "expected a set of vertices"),
        ("sum(e in edges: deg(«e»))", "expected a vertex"),
        ("sum(v in U: «degree»(v))", "`deg(v)`"),
        ("«sum(U)»", "needs a member"),
        ("«count»(v in U: deg(v) > 1)", "does not range"),
        ("sum(v in U: 1) + deg(«v»)", "unknown name"),
        ("«U == V(left_part)»", "different shapes"),
        (
            "all(e in edges: «within(e, U('u | |'))»)",
            "different shapes",
        ),
        ("M('u | |') + «1»", "identity"),
        ("n * «log(n)»", "only stand in an assumption"),
        ("ways(«left_part»)", "of a pattern"),
        ("norm('u | u-v s:«sampel» | v')", "sample"),
    ];
    assert_refused(&cases, |text| {
        family.scope().column(&Text::new("test", text))
    });
}

#[test]
fn in_a_family_file() {
    let cases = [
        ("«coeficient» = '1'", "did you mean `coefficient`?"),
        ("«assumptions» = []", "did you mean `assume`?"),
        ("assume = []\n«Assume» = []", "given twice"),
        (
            "coefficient = \"\"\"\r\n  n *\r\n  «kk»\r\n\"\"\"",
            "unknown name",
        ),
        ("coefficient = \"\\u03bb + n\\t* «2n»\"", "write `2*n`"),
        ("coefficient = \"«\\frac»{1}{2}\"", "LaTeX"),
        ("coefficient = '«U»'", "expected a number"),
        ("constants = ['«n»']", "already a parameter"),
        ("constants = ['«norm»']", "already has a meaning"),
        ("constants = ['«is_γ»']", "already has a meaning"),
        ("constants = ['«C p»']", "cannot be a name"),
        ("[let]\n«assume» = 'k << n'", "move it above"),
        ("[let]\n«a» = '1 + a'", "in terms of itself"),
        ("[let]\nunused = '«oops»'", "unknown name"),
        (
            "[vertex.v]\nsize = 'n'\n«coefficient» = '1'",
            "move it above",
        ),
        ("«[vertex.v]»\nindex = 'none'", "needs the key `size`"),
        ("[vertex]\n«size» = 'n'", "`[vertex.node]`"),
        ("[vertex.v]\nsize = «100»", "tend to infinity"),
        ("[vertex.v]\nsize = '«1/n»'", "tend to infinity"),
        ("[vertex.v]\nsize = '«n - k»'", "a parameter of its own"),
        (
            "[vertex.v]\nsize = 'n'\nindex = «'multi-linear'»",
            "did you mean `multilinear`?",
        ),
        (
            "[vertex.v]\nsize = 'n'\n[vertex.«w»]\nsize = 'k'",
            "must declare its edges",
        ),
        (
            "[edge.e]\nends = ['node', '«nodes»']",
            "did you mean `node`?",
        ),
        ("[edge.e]\nends = «[]»", "from 1 to 24 ends"),
        ("[edge.e]\nends = { node = «2.5» }", "whole number"),
        (
            "[edge.e]\nends = ['node']\ninput = «'gausian'»",
            "did you mean `gaussian`?",
        ),
        (
            "[edge.e]\nends = ['node']\ninput = '«bernoulli»'",
            "probability in brackets",
        ),
        (
            "[edge.e]\nends = ['node']\ninput = 'bernoulli(«1»)'",
            "strictly between",
        ),
        (
            "[edge.e]\nends = ['node']\nordered = «'yes'»",
            "`true`, `false`",
        ),
        (
            "[edge.e]\nends = ['node']\nsignal = «'k'»",
            "`node` has no `prior`",
        ),
        (
            "[vertex.v]\nsize = 'n'\nprior = «{ law = 'one' }»",
            "`edge` has no `signal`",
        ),
    ];
    assert_refused(&cases, |text| {
        read_family(&format!("parameters = ['n', 'k', 'lambda']\n{text}"))
    });
}

#[test]
fn in_a_prior() {
    let cases = [
        ("«'gaussian'»", "write it as"),
        ("«[]»", "from 1 to"),
        ("«{ density = 'k/n' }»", "needs the key `law`"),
        ("{ «densty» = 1, law = 'one' }", "did you mean `density`?"),
        ("{ density = '«-k/n»', law = 'one' }", "negative"),
        (
            "[{ law = 'one' }, { density = '«k/n»', law = 'gaussian' }]",
            "add up to at most 1",
        ),
        ("{ law = «[[1, 0.33], [2, 0.66]]» }", "add up to 99/100"),
        ("{ law = [[1, 2], [2, «-1»]] }", "negative"),
        ("{ law = [[«'k'», 1]] }", "cannot depend on the parameters"),
        ("{ law = [«1», -1] }", "a value and its probability"),
    ];
    let file = "parameters = ['n', 'k']\nedge.e = { ends = ['v', 'v'], signal = 1 }\n[vertex.v]\nsize = 'n'\nprior = ";
    assert_refused(&cases, |text| read_family(&format!("{file}{text}")));
}

#[test]
fn in_a_lemma() {
    let cases = [
        ("«claims» = 'true'", "did you mean `claim`?"),
        ("claim = 'true'\n«assume» = ['n > 1']", "move it above"),
        ("claim = '«count(U(\"u | |\"))»'", "expected a truth value"),
        ("claim = '«is_left»'", "there is none here"),
        ("claim = '«coefficient»(\"| |\") > 0'", "no coefficient"),
        (
            "forall = ['a: left', 'b: left']\nclaim = 'count(«U») > 0'",
            "`U(a)`",
        ),
        (
            "forall = ['a: «midle»']\nclaim = 'true'",
            "did you mean `middle`?",
        ),
        ("forall = ['«a in left»']\nclaim = 'true'", "a colon"),
        (
            "forall = ['a: left', '«a»: middle']\nclaim = 'true'",
            "declared twice",
        ),
        (
            "forall = ['S: separator(«a»)', 'a: left']\nclaim = 'true'",
            "unknown name",
        ),
        (
            "forall = ['g: left', 'P: «pattern(g, g)»']\nclaim = 'true'",
            "three shapes",
        ),
        (
            "claim = 'true'\nexpect = «'prooved'»",
            "did you mean `proved`?",
        ),
        ("claim = 'true'\nmax_vertices = «-1»", "whole number"),
    ];
    assert_refused(&cases, |text| {
        read_lemmas(&format!("[[lemma]]\nname = 'x'\n{text}"))
    });
    assert_refused(
        &[
            ("family = '«tensor_pca»'", "did you mean `tensor-pca`?"),
            ("«»", "no lemma"),
        ],
        read_lemmas,
    );
}

#[test]
fn in_the_toml_itself() {
    for (text, words) in [
        ("size = n", "go in quotes"),
        ("r = 1/2", "go in quotes"),
        ("parameters = [n, k]", "go in quotes"),
        ("λ = '2'", "Greek"),
        ("name = “x”", "straight quotes"),
        (r#"assume = ["k \ll n"]"#, "LaTeX"),
        ("a = 1\rb = 2", "line endings"),
        ("```toml", "fence"),
        ("name\u{a0}= 'x'", "no-break"),
        ("", "parameters"),
    ] {
        let error = read_family(text).unwrap_err();
        assert!(
            error.hint().is_some_and(|hint| hint.contains(words)),
            "{error}"
        );
    }
}

#[test]
fn a_diagnostic_shows_the_line() {
    let error = read_family("parameters = ['n', 'p']\ncoefficient = \"(2p - 1)^count(edges)\"\n")
        .unwrap_err();
    let expected = "\
error: no operator between `2` and `p`
 --> family.toml:2:17
  |
2 | coefficient = \"(2p - 1)^count(edges)\"
  |                 ^^
  |
  = hint: write `2*p`";
    assert_eq!(error.to_string(), expected);
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Whatever is wrong with a file, the error has a place, and can be shown.
    #[test]
    fn any_damage_to_a_file_is_reported_at_a_place(at in 0..MIXED.len(), cut in 0..4_usize, insert in r#"[-+*^/()|&<=>'"\[\]{},.:\\ \n\r\t0-9a-zλ≤²🙂]{0,3}"#) {
        let text = format!("{}{insert}{}", &MIXED[..at], &MIXED[(at + cut).min(MIXED.len())..]);
        if let Err(error) = read_family(&text) {
            prop_assert!(error.to_string().contains("family.toml"), "{}", error);
        }
    }
}
