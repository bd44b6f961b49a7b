//! Lemmas about whole matrices, each beside a near miss.

use crate::support::{File, Run, shapeproof};

const NAMES: &str = r#"
I = "M('u | | u')"
A = "M('u | u-v | v')"
Z = "M('a b | a-c b-c b-d | c d')"
x = "M('u | u-w |')"
"#;

pub const CONSTANT: &str = "parameters = ['n']\nconstants = ['p']\nassume = ['0 < p < 1']";
pub const SPARSE: &str = "parameters = ['n', 'p']\nassume = ['1/n << p << 1']";

pub fn graphs(head: &str, input: &str) -> String {
    format!(
        "{head}\nvertex.node.size = 'n'\nedge.edge = {{ ends = ['node', 'node'], input = '{input}' }}"
    )
}

fn run(family: &str, names: &str, lemmas: &str) -> Run {
    let family = File::new(family);
    let file = File::new(&format!(
        "family = '{}'\n[let]\n{names}\n{lemmas}",
        family.path()
    ));
    shapeproof(&["test", file.path(), "--format", "json"])
}

/// Each line of `claims` is a verdict and a claim.
pub fn check(family: &str, names: &str, claims: &str) {
    let claims = claims
        .trim()
        .lines()
        .map(|line| line.trim().split_once(' ').unwrap());
    let lemma = |(place, (_, claim))| format!("[[lemma]]\nname = '{place}'\nclaim = \"{claim}\"\n");
    let report = run(
        family,
        names,
        &claims.clone().enumerate().map(lemma).collect::<String>(),
    )
    .json();
    for (place, (verdict, claim)) in claims.enumerate() {
        assert_eq!(report["lemmas"][place]["verdict"], verdict, "{claim}");
    }
}

fn signs() -> String {
    graphs("parameters = ['n']", "rademacher")
}

#[test]
fn known_traces_are_proved_and_their_neighbours_refuted() {
    check(&signs(), NAMES, "
        proved trace(A) == 0 and trace(A^2) == falling(n, 2) and trace(A^3) == 0
        proved trace(A^4) == falling(n, 2) * (2*n - 3)
        proved trace(A^6) == falling(n, 2) * (5*n^2 - 15*n + 11)
        refuted trace(A^6) == falling(n, 2) * (5*n^2 - 15*n + 12)
        proved trace((Z*transpose(Z))^2) == falling(n, 4) * (3*n^2 - 17*n + 23)
        proved trace((Z*transpose(Z))^4) == falling(n, 4) * (55*n^6 - 811*n^5 + 4580*n^4 - 12595*n^3 + 20597*n^2 - 32454*n + 39084)
        proved trace(-2*(A^4 - n*transpose(A*A))) == 2*n*trace(A^2) - 2*trace(A^4)
        proved trace((false)*(A/0)) == 0
        proved expectation(A^4) == (n - 1)*(2*n - 3)*I
        refuted expectation(A^4) == expectation(A^2)^2
        proved trace(expectation((Z*transpose(Z))^3)) == trace((Z*transpose(Z))^3)
        proved transpose(A*x*M('| | v')) == M('u | |')*transpose(x)*A
        refuted transpose(A*x*M('| | v')) == A*M('u | |')*transpose(x)
        proved hadamard(x, x) == 2*M('u | u-a u-b |') + (n - 1)*M('u | |')
        refuted hadamard(x, x) == M('u | u-a u-b |') + (n - 1)*M('u | |')
        proved hadamard(A, A, A + I) == A");
    check(
        &graphs("parameters = ['n']", "gaussian"),
        NAMES,
        "
        proved trace(A^4) == falling(n, 2) * (2*n - 1)
        refuted trace(A^4) == falling(n, 2) * (2*n - 3)",
    );
}

#[test]
fn identities_are_decided_with_a_symbolic_p() {
    let names = format!(
        "{NAMES}E = \"M('a b | a-b | a b')\"\nF = \"M('a b | | a b')\"\ns = '(1 - 2*p)/sqrt(p*(1 - p))'"
    );
    for head in [CONSTANT, SPARSE] {
        check(
            &graphs(head, "bernoulli(p)"),
            &names,
            "
            proved E^2 == F + s*E
            refuted E^2 == F - s*E
            refuted E^2 == F
            proved E^2 == F + (sqrt((1 - p)/p) - sqrt(p/(1 - p)))*E
            proved E^3 == s*F + (1/(p*(1 - p)) - 3)*E
            refuted E^3 == s*F + (1/(p*(1 - p)) - 4)*E
            proved (sqrt(p*(1 - p))*E + p*F)^2 == sqrt(p*(1 - p))*E + p*F
            proved hadamard(A, A) == M('u | | v') + s*A
            proved trace(A^4) == falling(n, 2) * (2*n - 7 + 1/(p*(1 - p)))
            refuted trace(A^4) == falling(n, 2) * (2*n - 3)
            proved expectation(E^3) == s*F",
        );
    }
    check(
        &graphs(SPARSE, "bernoulli(p)"),
        &names,
        "
        proved norm(E^2) == norm('a b | a-b | a b')^2 and exponent(norm(E^2)) == -exponent(p)
        refuted norm(E^2) <= 1
        proved norm(A^2 - n*I - M('u | u-w w-v | v')) << n",
    );
    let balanced = "parameters = ['n']\nconstants = ['p']\nassume = ['p == 1/2']";
    check(
        &graphs(balanced, "bernoulli(p)"),
        &names,
        "proved E^2 == F and norm(E^2 - F) == 0",
    );
}

#[test]
fn a_divisor_must_be_known_not_to_vanish() {
    let open = "parameters = ['n', 'k']\nconstants = ['c']";
    check(
        &graphs(open, "rademacher"),
        NAMES,
        "
        proved (n - 1)*(I/(n - 1)) == I
        refuted (n - 1)*(I/(n - 2)) == I
        undecided c*(I/c) == I",
    );
    let report = run(
        &graphs(open, "rademacher"),
        NAMES,
        "[[lemma]]\nname = 'k'\nclaim = '(n - k)*(I/(n - k)) == I'",
    );
    assert_ne!(report.json()["lemmas"][0]["verdict"], "proved");
    check(
        &graphs(
            &format!("{open}\nassume = ['k << n', 'c > 0']"),
            "rademacher",
        ),
        NAMES,
        "
        proved (n - k)*(I/(n - k)) == I
        proved c*(I/c) == I",
    );
}

#[test]
fn sums_range_over_proper_shapes() {
    check(&signs(), NAMES, "
        proved sum(a in shapes(1, 1, 2): M(a)) == A + M('u | | v') + M('u | u-w | u')
        refuted sum(a in shapes(1, 1, 2): M(a)) == A + M('u | | v')
        proved sum(a in shapes('u^2', 0, 1): M(a)) == M('u^2 | |')
        vacuous sum(a in shapes(3, 0, 2): M(a)) == 0
        proved sum(a in shapes(0, 0, 4): 1) == 7
        proved sum(a in shapes(1, 1, 3): is_middle) == 8
        proved sum(a in shapes(1, 1, 3, 1): sum(v in U: sum(w in V: v == w))) == 1
        proved sum(a in shapes(1, 1, 2): sum(b in shapes(1, 1, 2): trace(M(a)*transpose(M(b))))) == 3*n*(n - 1)
        proved all(a in shapes(1, 1, 3): all(b in shapes(1, 0, 2): norm(compose(a, b)) <= norm(a)*norm(b)))
        refuted all(a in shapes(1, 1, 3): norm <= n)
        proved any(a in shapes(1, 1, 3): norm > n)
        refuted any(a in shapes(1, 1, 3): norm > n^2)");
}

#[test]
fn a_name_that_lists_shapes_can_be_said_of_a_listed_shape() {
    let names = "alike = 'sum(b in shapes(0, 0, count(vertices)): count(edges))'";
    check(
        &signs(),
        names,
        "
        proved sum(a in shapes(0, 0, 3): alike(a) * count(edges)) == (2 + 3)^2
        proved sum(a in shapes(1, 1, 2): alike) == 3",
    );
}

#[test]
fn the_norm_of_a_matrix_is_that_of_its_largest_term() {
    check(
        &signs(),
        NAMES,
        "
        proved norm(A^2 - n*I) == n and norm(A - A) == 0
        proved norm(A^2 - n*I - M('u | u-w w-v | v')) == 1
        refuted norm(A^2 - M('u | u-w w-v | v')) << n",
    );
    let family = |assume: &str| {
        format!(
            "parameters = ['n', 'm', 'k']\nconstants = ['c']\nassume = [{assume}]
        vertex.row.size = 'n'
        vertex.column.size = 'm'
        edge.entry = {{ ends = ['row', 'column'], input = 'gaussian' }}"
        )
    };
    let names = "I = \"M('u | | u')\"\na = 'u | u-x | x:column'\nG = 'M(a)*transpose(M(a))'";
    check(
        &family(""),
        names,
        "
        proved trace(G^2) == n*m*(n + m + 1)
        proved norm(M(a)) == norm(a) and norm(G) == norm(a)^2
        proved norm(k*M(a)) == k*norm(a)
        refuted norm(k*M(a)) <= k*norm(a)/2
        proved norm(G) == max(n, m)
        refuted norm(G) <= m
        proved norm(k*I + n*I) == max(k, n)
        refuted norm((c - 1/2)*n*I + I) == n",
    );
    check(
        &family("'n << m', 'c > 1'"),
        names,
        "
        proved norm(G - m*I) == sqrt(m*n)
        refuted norm(G - m*I) << sqrt(m*n)
        proved norm(G/(m - 1) - I) == sqrt(n/m)
        proved norm((m - n)*I) == m
        proved norm((c - 1/2)*n*I + I) == n",
    );
}

#[test]
fn slips_are_errors_at_their_place() {
    let gaussian = graphs("parameters = ['n']", "gaussian");
    for (family, claim, message) in [
        (&signs(), "trace(x) == 0", "not square"),
        (&signs(), "trace(A, A) == 0", "takes one matrix"),
        (
            &signs(),
            "trace('u | | u') == n",
            "the matrix of a shape a is `M(a)`",
        ),
        (&signs(), "hadamard(A, x) == 0", "entrywise product is 0"),
        (&signs(), "count(shapes(1, 1, 2)) == 3", "to count them"),
        (&signs(), "sum(a in shapes(1, 1): 1) == 3", "two sides"),
        (
            &signs(),
            "prod(a in shapes(1, 1, 2): 1) == 1",
            "does not range over shapes",
        ),
        (
            &gaussian,
            "sum(a in shapes(1, 1, 2): 1) == 3",
            "infinitely many",
        ),
    ] {
        let run = run(
            family,
            NAMES,
            &format!("[[lemma]]\nname = 'a'\nclaim = \"{claim}\""),
        );
        assert!(
            run.status == Some(2) && run.stderr.contains(message),
            "{run:?}"
        );
    }
}

#[test]
fn a_file_may_define_a_name_of_a_matrix_function() {
    let names = "expectation = 'count(edges)'\ntwice = '2 * expectation'";
    check(
        &signs(),
        names,
        "proved twice('u | u-v | v') == 2 * expectation('| a-b |')",
    );
}
