//! The JSON of `blocks`.

use super::View;
use crate::analysis::blocks::{Bounds, Case, Face, Leading, Square, Term};
use crate::number::{Polynomial, Value};
use crate::render::json;
use itertools::Itertools;
use serde_json::{Value as Json, json};

impl View<'_> {
    pub(crate) fn json(self) -> Json {
        let (blocks, cases) = (self.blocks, || self.blocks.cases.iter());
        let mut result = json!({
            "family": self.family.title(),
            "degree": 2 * blocks.d,
            "certified": false,
            "region": self.faces_json(&blocks.region),
            "empty": blocks.is_empty,
            "dimensions": self.values_json(&blocks.dimensions),
        });
        if let Ok(eigenvalues) = cases().map(|case| &case.eigenvalues).all_equal_value() {
            result["eigenvalues"] = self.values_json(eigenvalues);
        }
        let cases = cases().map(|case| (case.when.clone(), case)).collect_vec();
        let cases = json::cases(self.symbols(), &cases, |case| self.case_json(case));
        json::joined(result, cases)
    }

    fn case_json(self, case: &Case) -> Json {
        let squares = case.completion.iter().flat_map(|own| &own.squares);
        let mut result = json!({
            "region": self.faces_json(&case.faces),
            "empty": case.is_empty(),
            "given": self.family.when_json(&case.given),
            "constants": self.family.when_json(&case.conditions),
            "eigenvalues": self.values_json(&case.eigenvalues),
            "failing_eigenvalue": case.bounds().failing,
            "blocks": self.table_json(&case.plain),
            "squares": squares.map(|square| self.square_json(square)).collect::<Json>(),
        });
        if let Some(completion) = &case.completion {
            let leading = completion.bounds.eigenvalues.iter();
            let leading = leading.map(|own| own.as_ref().map(|own| self.leading_json(own)));
            result["remainder"] = json!({
                "leading_eigenvalues": leading.collect::<Json>(),
                "blocks": self.table_json(&completion.bounds),
            });
            if self.all_terms {
                result["remainder"]["terms"] = self.terms_json(&completion.rest);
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
            result["terms"] = self.terms_json(&case.terms);
        }
        result
    }

    fn faces_json(self, faces: &[Face]) -> Json {
        let padded = |term: &Term| self.family.notation(&self.padded(term));
        let face = |face: &Face| {
            let minor = face.obstruction.as_ref().map(|minor| {
                json!({ "block": minor.term.reach(), "shape": padded(&minor.term), "outweighs": minor.outweighs.as_ref().map(padded) })
            });
            json!({
                "monomial": self.family.power_json(&self.symbols().scaled_face(&-&face.constraint.polynomial)),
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
        let power = |power: &Polynomial| self.family.power_json(power);
        let block = |powers: &Vec<_>| Json::from_iter(powers.iter().map(power));
        let row = |row: &Vec<_>| Json::from_iter(row.iter().map(block));
        bounds.table.iter().map(row).collect()
    }

    fn square_json(self, square: &Square) -> Json {
        let family = self.family;
        let term = |(shape, coefficient)| json!({ "shape": family.notation(&shape), "coefficient": family.value(coefficient) });
        json!({
            "sigma": family.notation(&square.pivot),
            "weight": family.value(&square.weight),
            "root": square.root.terms().map(term).collect::<Json>(),
            "absorbs": square.absorbed.iter().map(|term| family.notation(&self.padded(term))).collect::<Json>(),
        })
    }

    fn terms_json(self, terms: &[Term]) -> Json {
        let term = |term: &Term| {
            json!({
                "shape": self.family.notation(&term.shape),
                "coefficient": self.family.value(&term.coefficient),
                "norm": term.norm(self.scheme()).ok().map(|norm| self.family.power_json(&norm)),
                "reach": term.reach(),
            })
        };
        terms.iter().map(term).collect()
    }

    fn leading_json(self, leading: &Leading) -> Json {
        json!({ "constant": self.family.value(&leading.constant), "monomial": self.family.power_json(&leading.exponent) })
    }

    fn values_json(self, values: &[Value]) -> Json {
        let value = |value| json!(self.family.value(value));
        values.iter().map(value).collect()
    }
}
