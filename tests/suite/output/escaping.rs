//! Users' words stay words in every format.

use super::{HOSTILE_FAMILY, printed};
use shapeproof::render::{Document, Math, Table};

const HOSTILE: &str = "[*] 5% & #1 $x$ \\input{y} <script>a_b</script> ~^|`\"\u{1b}\n\n";

/// The same words in every place that a document has.
pub fn everywhere(words: &str) -> Document {
    let mut body = Document::new();
    body.paragraph(words);
    let mut table = Table::new([words, words]);
    table.row([words, words]).row([words]);
    let mut document = Document::titled(words);
    document
        .heading(words)
        .section(words, body.clone())
        .list([words, words])
        .fields([(words, words), (words, words)])
        .equation(words)
        .equation(Math::name(words))
        .aligned([
            [words.into(), words.into(), words.into()],
            [words.into(), words.into(), words.into()],
        ])
        .sum(words, [words, words])
        .matrix(words, [[words, words], [words, words]])
        .table(table)
        .statement("Lemma", words, body.clone())
        .proof(body);
    document
}

pub fn hostile() -> Document {
    everywhere(HOSTILE)
}

#[test]
fn html_gains_no_tag() {
    let (html, harmless) = (hostile().to_html(), everywhere("x y").to_html());
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script"));
    assert_eq!(html.matches('<').count(), harmless.matches('<').count());
}

#[test]
fn latex_gains_no_command_and_no_comment() {
    let latex = hostile().to_latex_document();
    assert!(latex.contains(r"5\% \& \#1 \$x\$ \textbackslash{}input\{y\} \textless{}script"));
    let comments = |latex: &str| {
        latex
            .replace("\\%", "")
            .replace("%\n", "")
            .matches('%')
            .count()
    };
    assert!(!latex.contains("\\input"));
    assert_eq!(
        comments(&latex),
        comments(&everywhere("x y").to_latex_document())
    );
}

#[test]
fn markdown_gains_no_tag_and_text_no_control_character() {
    let markdown = hostile().to_markdown();
    assert!(markdown.contains(r"\<script\>") && !markdown.replace(r"\<", "").contains("<script"));
    assert!(!hostile().to_text().contains('\u{1b}'));
}

#[test]
fn no_csv_cell_runs_as_a_formula() {
    let mut table = Table::new(["=1+1", "+x", "-x", "@SUM(A1)", " \t=1", "-12", "a,\"b\""]);
    table.row(["x"]);
    assert_eq!(
        table.to_csv().unwrap(),
        "'=1+1,'+x,'-x,'@SUM(A1),'  =1,-12,\"a,\"\"b\"\"\"\nx,,,,,,\n"
    );
    let csv = printed(
        &[
            "table",
            "--format",
            "csv",
            "--column",
            "-labels*n",
            "u | u-v | v",
        ],
        "",
    );
    assert_eq!(
        csv,
        "shape,separator,norm,'-labels*n\nu | u-v | v,{u},sqrt(n),'-n\n"
    );
}

#[test]
fn names_from_a_family_file_are_text_in_every_table() {
    let table = |format| {
        printed(
            &[
                "table",
                "--family",
                HOSTILE_FAMILY,
                "--format",
                format,
                "x_y_z | λ:second_type x_y_z-λ | λ",
            ],
            "",
        )
    };
    assert!(table("text").contains("d_sos_max") && table("csv").contains("d_sos_max"));
    for format in ["latex", "markdown"] {
        assert!(
            table(format).contains(r"d_{\textup{sos\_max}}") && table(format).contains(r"\lambda"),
            "{format}"
        );
    }
    assert!(table("latex").lines().all(|line| line.is_ascii()));
    assert!(table("html").contains("sos_max</mi>") && table("html").contains("<mi>λ</mi>"));
}
