//! No evidence, however it is changed, gives a family the opposite of its known verdict.

use crate::analysis::conditions::verify;
use crate::family::{Family, Overrides};
use crate::kernel::Verdict;
use std::sync::LazyLock;

/// The last refuted family is the first proved one, moved onto a face of its region.
static KNOWN: LazyLock<[(Family, Verdict); 6]> = LazyLock::new(|| {
    let load = |name| Family::load(name, &Overrides::default()).unwrap();
    let text = load("sparse-wigner")
        .source()
        .text()
        .replace("lambda << k", "lambda <= k");
    [
        (load("sparse-wigner"), Verdict::Proved),
        (load("denser-subgraph"), Verdict::Proved),
        (load("tensor-pca"), Verdict::Proved),
        (load("planted-clique"), Verdict::Refuted),
        (load("fixed-size"), Verdict::Refuted),
        (
            Family::parse("face", &text, &Overrides::default()).unwrap(),
            Verdict::Refuted,
        ),
    ]
});

pub fn certificates(bytes: &[u8]) {
    let Ok(mut certificate) = serde_json::from_slice::<serde_json::Map<_, _>>(bytes) else {
        return;
    };
    for (family, verdict) in KNOWN.iter() {
        certificate.insert("family".into(), family.identity());
        let text = serde_json::Value::from(certificate.clone()).to_string();
        if let Ok(verified) = verify(family, &text)
            && !verified.is_low_degree()
        {
            assert_eq!(verified.verdict(), *verdict);
        }
    }
}
