//! Finding files, and the scopes of their names.

use super::{MIXED, family, value};
use shapeproof::family::{
    Expectation, Family, LemmaFile, Overrides, built_in_families, built_in_rules,
};
use shapeproof::language::{Class, Diagnostic};
use shapeproof::shape::{IndexMode, Input};
use std::path::Path;

fn setting(set: &[&str]) -> Overrides {
    Overrides {
        set: set.iter().map(|text| text.to_string()).collect(),
        ..Overrides::default()
    }
}

const LEMMA: &str = "[[lemma]]\nname = 'x'\nclaim = 'true'\n";

#[test]
fn every_built_in_file_loads() {
    for (name, text) in built_in_families() {
        assert_eq!(
            Family::load(name, &Overrides::default())
                .unwrap()
                .source()
                .text(),
            text
        );
    }
    let rules = LemmaFile::load_all(&[] as &[&Path], None, &Overrides::default()).unwrap();
    assert_eq!(rules.len(), built_in_rules().len());
}

#[test]
fn a_setting_reaches_the_model_and_the_assumptions() {
    let family = Family::load("tensor-pca", &setting(&["r = 2 + 3"])).unwrap();
    let kind = &family.model().kinds[0];
    assert_eq!(
        (kind.ends.len(), kind.ordered, kind.diagonal),
        (5, true, true)
    );
    let shown = family
        .symbols()
        .constraint_formula(&family.constraints()[1]);
    assert_eq!(shown.to_string(), "lambda <= n^(5/4 - eps)");
    assert_ne!(
        family.identity(),
        Family::load("tensor-pca", &setting(&[]))
            .unwrap()
            .identity()
    );
}

#[test]
fn a_setting_is_never_ignored() {
    for (set, message) in [
        (&["R=4"][..], "no `R` in `[let]`"),
        (&["eps=1"], "no `eps`"),
        (&["r"], "NAME=EXPR"),
        (&["r=3", "r=4"], "twice"),
    ] {
        assert!(
            Family::load("tensor-pca", &setting(set))
                .unwrap_err()
                .message()
                .contains(message)
        );
    }
}

#[test]
fn names_are_defined_in_any_order() {
    let family = family(
        r#"parameters = ["n"]
coefficient = "2^twice"
[let]
term = "coefficient * norm"
twice = "2*once"
once = "count(vertices)"
sigma = "u | u-w |"
N = "n^half"
half = 0.5
[vertex.point]
size = "N"
index = "multilinear"
[edge.link]
ends = { point = "4*half" }
input = "bernoulli(half/2)"
"#,
    );
    assert_eq!(value(&family, "term(sigma)", "| |"), "16*sqrt(n)");
    assert_eq!(family.model().types[0].index, IndexMode::Multilinear);
    assert!(
        matches!(&family.model().kinds[0].input, Input::Bernoulli(p) if p.as_rational().unwrap().to_string() == "1/4")
    );
}

#[test]
fn a_function_s_name_is_free_for_a_parameter() {
    let family = family("parameters = ['n', 'M', 'count']");
    assert_eq!(
        value(
            &family,
            "M * M('u | |') == M('u | |') * M and count * count(U) == count",
            "u | |"
        ),
        "true"
    );
}

#[test]
fn a_lemma_file_s_names_hide_the_family_s_without_changing_them() {
    let text = "[let]\nn = '7'\nr = 'n + 1'\n[[lemma]]\nname = 'x'\nforall = ['lambda: left', 'sample: type']\nclaim = 'count(sample(lambda)) < r'";
    let file = LemmaFile::parse_for(&family(MIXED), "lemmas.toml", text).unwrap();
    assert_eq!(value(&file.family, "r", "| |"), "8");
    assert_eq!(value(&file.family, "B", "| a |"), "sqrt(n)");
    let lemma = &file.lemmas[0];
    assert_eq!(
        file.family
            .scope()
            .formula_with(&lemma.claim, &lemma.variables)
            .to_string(),
        "count(sample(lambda)) < 7 + 1"
    );
}

#[test]
fn every_key_of_a_lemma_is_read() {
    let text = r#"family = "tensor-pca"
assume = "lambda >= 1"
[[lemma]]
name = "Tradeoff"
source = "PR 9.32"
forall = ["g, h: left", "t: shape", "P: pattern(g, t, h)"]
where = ["ways(P) > 1", "is_proper(t)"]
claim = "norm(P) >= 1"
max_vertices = "r + 1"
max_labels = 2
expect = "refuted"
"#;
    let file = LemmaFile::parse("lemmas.toml", text, &setting(&["r=2"])).unwrap();
    let lemma = &file.lemmas[0];
    assert_eq!(
        (lemma.name.as_str(), lemma.source.as_deref()),
        ("Tradeoff", Some("PR 9.32"))
    );
    assert_eq!(
        (lemma.max_vertices, lemma.max_labels, lemma.expect),
        (Some(3), Some(2), Expectation::Refuted)
    );
    assert_eq!(
        (&lemma.variables[1].class, lemma.hypotheses.len()),
        (&Class::Left, 2)
    );
    let Class::Pattern(parts) = &lemma.variables[3].class else {
        panic!()
    };
    assert!(parts[0].uses_variable(0) && parts[1].uses_variable(2) && parts[2].uses_variable(1));
    assert_eq!(
        file.family.assumptions().last().unwrap().text,
        "lambda >= 1"
    );
}

#[test]
fn folders_paths_and_the_family_option() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("more")).unwrap();
    for (name, text) in [
        ("mine.toml", "name = 'Mine'\nparameters = ['n']".to_owned()),
        ("a.toml", LEMMA.to_owned()),
        ("more/b.toml", format!("family = '../mine.toml'\n{LEMMA}")),
        (".a.toml", "an editor's backup".to_owned()),
        ("notes.txt", "not TOML".to_owned()),
    ] {
        std::fs::write(path(name), text).unwrap();
    }
    let titles = |name: &str, family| -> Result<Vec<String>, Diagnostic> {
        let files = LemmaFile::load_all(&[path(name)], family, &Overrides::default())?;
        Ok(files
            .iter()
            .map(|file| file.family.title().to_owned())
            .collect())
    };
    let other = Family::load("ellipsoid", &Overrides::default()).unwrap();
    assert_eq!(titles("", None).unwrap(), ["Simple graphs", "Mine"]);
    assert_eq!(
        titles("", Some("ellipsoid")).unwrap(),
        [other.title(), "Mine"]
    );
    assert_eq!(
        titles("more/b.toml", Some("ellipsoid")).unwrap(),
        [other.title()]
    );
    assert!(
        titles("more", Some("ellipsoid"))
            .unwrap_err()
            .message()
            .contains("would change nothing")
    );
    assert!(
        titles("mine.toml", None)
            .unwrap_err()
            .message()
            .contains("is a family file")
    );
    assert!(
        titles("absent.toml", None)
            .unwrap_err()
            .message()
            .contains("cannot read")
    );
}

#[test]
fn identity_ignores_layout_but_not_order() {
    let text = "parameters = ['n']\ncoefficient = '''2\n  * n'''\nvertex.a.size = 'n'\nvertex.b.size = 'n'\nedge.e.ends = ['a', 'b']\n";
    let saved = format!("\u{feff}# A comment\nname = 'Title'\n{text}").replace('\n', "\r\n");
    assert_eq!(family(&saved).identity(), family(text).identity());
    let swapped = text
        .replace(".a.", ".c.")
        .replace(".b.", ".a.")
        .replace(".c.", ".b.");
    assert_ne!(family(&swapped).identity(), family(text).identity());
    let fixed = r#"{"file":[{"parameters":["n"]},{"let":[{"r":"3"}]}],"assume":[],"set":[]}"#;
    assert_eq!(
        family("parameters = ['n']\nlet.r = 3")
            .identity()
            .to_string(),
        fixed
    );
}
