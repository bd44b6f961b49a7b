//! The JSON of `blocks`.

use super::View;
use crate::analysis::blocks::{Bounds, Case, Face, Leading, Square, Term};
use crate::number::{Polynomial, Value};
use crate::render::json;
use crate::shape::Shape;
use serde_json::{Value as Json, json};

pub(crate) fn to_json(view: View) -> Json {
    let blocks = view.blocks;
    let mut result = json!({
        "family": view.family.title(),
        "degree": 2 * blocks.d,
        "certified": false,
        "region": view.faces_json(&blocks.region),
        "empty": blocks.is_empty,
        "dimensions": view.values_json(&blocks.dimensions),
    });
    if let Some(first) = blocks.cases.first().filter(|first| {
        blocks
            .cases
            .iter()
            .all(|case| case.eigenvalues == first.eigenvalues)
    }) {
        result["eigenvalues"] = view.values_json(&first.eigenvalues);
    }
    let cases = blocks
        .cases
        .iter()
        .map(|case| (&case.when[..], view.case_json(case)));
    if let (Json::Object(fields), Json::Object(more)) =
        (&mut result, json::cases(view.symbols(), cases))
    {
        fields.extend(more);
    }
    result
}

pub(crate) fn undecided_json(reason: &str) -> Json {
    json!({ "verdict": "undecided", "reason": reason })
}

impl View<'_> {
    fn case_json(self, case: &Case) -> Json {
        let squares = case
            .completion
            .iter()
            .flat_map(|completion| &completion.squares);
        let mut result = json!({
            "region": self.faces_json(&case.faces),
            "empty": case.is_empty(),
            "given": json::when(self.symbols(), &case.given),
            "constants": json::when(self.symbols(), &case.conditions),
            "eigenvalues": self.values_json(&case.eigenvalues),
            "failing_eigenvalue": case.bounds().failing,
            "blocks": self.table_json(&case.plain),
            "squares": squares.map(|square| self.square_json(square)).collect::<Json>(),
        });
        if let Some(completion) = &case.completion {
            let leading = completion
                .bounds
                .eigenvalues
                .iter()
                .map(|leading| leading.as_ref().map(|leading| self.leading_json(leading)));
            result["remainder"] = json!({
                "leading_eigenvalues": leading.collect::<Json>(),
                "blocks": self.table_json(&completion.bounds),
            });
            if self.all_terms {
                result["remainder"]["terms"] = completion
                    .rest
                    .iter()
                    .map(|term| self.term_json(term))
                    .collect();
            }
        }
        if let Some(shortfall) = &case.shortfall {
            result["shortfall"] = json!({
                "square": self.square_json(&shortfall.square),
                "eigenspace": shortfall.eigenspace,
                "left_over": self.leading_json(&shortfall.left_over),
            });
        }
        if self.all_terms {
            result["terms"] = case.terms.iter().map(|term| self.term_json(term)).collect();
        }
        result
    }

    fn faces_json(self, faces: &[Face]) -> Json {
        let padded = |term: &Term| self.shape_json(&self.padded(term));
        let face = |face: &Face| {
            let minor = face.obstruction.as_ref().map(|minor| {
                json!({ "block": minor.term.reach(), "shape": padded(&minor.term), "outweighs": minor.outweighs.as_ref().map(padded) })
            });
            json!({
                "monomial": self.power_json(&self.symbols().scaled_face(&-&face.constraint.polynomial)),
                "witness": face.witness().map(padded),
                "tight": face.obstruction.is_some(),
                "negative_minor": minor,
                "binding": self.shown(&face.binding).iter().map(padded).collect::<Json>(),
                "binding_count": face.binding.len(),
            })
        };
        faces.iter().map(face).collect()
    }

    fn table_json(self, bounds: &Bounds) -> Json {
        let block = |powers: &Vec<Polynomial>| {
            powers
                .iter()
                .map(|power| self.power_json(power))
                .collect::<Json>()
        };
        bounds
            .table
            .iter()
            .map(|row| row.iter().map(block).collect::<Json>())
            .collect()
    }

    fn square_json(self, square: &Square) -> Json {
        let term = |(shape, coefficient)| json!({ "shape": self.shape_json(&shape), "coefficient": self.value(coefficient).to_string() });
        json!({
            "sigma": self.shape_json(&square.pivot),
            "weight": self.value(&square.weight).to_string(),
            "root": square.root.terms().map(term).collect::<Json>(),
            "absorbs": square.absorbed.iter().map(|term| self.shape_json(&self.padded(term))).collect::<Json>(),
        })
    }

    fn term_json(self, term: &Term) -> Json {
        json!({
            "shape": self.shape_json(&term.shape),
            "coefficient": self.value(&term.coefficient).to_string(),
            "norm": term.norm(self.scheme()).ok().map(|norm| self.power_json(&norm)),
            "reach": term.reach(),
        })
    }

    fn leading_json(self, leading: &Leading) -> Json {
        json!({ "constant": self.value(&leading.constant).to_string(), "monomial": self.power_json(&leading.exponent) })
    }

    fn values_json(self, values: &[Value]) -> Json {
        values
            .iter()
            .map(|value| self.value(value).to_string())
            .collect()
    }

    fn power_json(self, exponent: &Polynomial) -> Json {
        json::monomial(self.symbols(), exponent)
    }

    fn shape_json(self, shape: &Shape) -> Json {
        shape.notation(self.family.model()).to_string().into()
    }
}
