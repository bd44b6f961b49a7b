//! The mathematical characters that every format can show.

use itertools::Itertools;
use std::sync::LazyLock;

/// Greek letters, under their names in TeX and in families.
const GREEK: &str = "α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta \
    ϑ vartheta ι iota κ kappa λ lambda μ mu µ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau \
    υ upsilon φ varphi ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi \
    Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega ℓ ell";

/// Symbols that are spaced as letters are.
const ORDINARY: &str = "∞ infty ∅ emptyset ⊤ top … dots ⋯ cdots ∀ forall ∃ exists ¬ neg ‖ Vert \
    | vert ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil ⟨ langle ⟩ rangle { lbrace } rbrace ∑ sum ∏ prod \
    ′ prime □ square √ surd ∂ partial ✓ checkmark 𝔼 mathbb{E}";

/// Relations and binary operators.
const OPERATORS: &str = "≤ le ≤ leq ≥ ge ≥ geq ≠ ne ≠ neq ≪ ll ≫ gg ≈ approx ≡ equiv ∼ sim \
    ≲ lesssim ≳ gtrsim ≍ asymp ⪯ preceq ⪰ succeq ≺ prec ≻ succ ⋡ nsucceq ⋠ npreceq ∈ in ∉ notin \
    ⊆ subseteq ⊂ subset ⊇ supseteq → to ← leftarrow ↦ mapsto ⇒ Rightarrow ⟹ implies ⟺ iff ∣ mid \
    · cdot × times ∘ circ ± pm ∪ cup ∩ cap ∖ setminus ∧ wedge ∨ vee ⊗ otimes ⊕ oplus ≅ cong";

static ALL: LazyLock<Vec<(char, &str)>> = LazyLock::new(|| {
    let words = [GREEK, ORDINARY, OPERATORS].map(str::split_whitespace);
    let entry = |(glyph, name): (&str, _)| Some((glyph.parse().ok()?, name));
    let pairs = words.into_iter().flatten().tuples();
    pairs.filter_map(entry).collect()
});

/// The TeX command for a character, without its backslash.
pub(crate) fn command(glyph: char) -> Option<&'static str> {
    Some(ALL.iter().find(|entry| entry.0 == glyph)?.1)
}

pub(crate) fn glyph(command: &str) -> Option<char> {
    Some(ALL.iter().find(|entry| entry.1 == command)?.0)
}

/// The letter that a name such as `lambda` or `eps` stands for.
pub(crate) fn greek(name: &str) -> Option<char> {
    match name {
        "eps" | "epsilon" => Some('ε'),
        _ if name.len() < 2 => None,
        _ => glyph(name).filter(|&glyph| GREEK.contains(glyph)),
    }
}

pub(crate) fn is_operator(glyph: char) -> bool {
    "+−=<>".contains(glyph) || (!glyph.is_ascii() && OPERATORS.contains(glyph))
}
