//! A whole document about one family.

use super::check::{
    check_document, check_json, family_document, low_degree_json, low_degree_proof,
    proofs_document, terms_document, verdict_document,
};
use super::region::{faces_document, region_json, undecided_document};
use super::table;
use crate::analysis::conditions::{Check, Degree, LowDegreeCheck, Region, RegionError};
use crate::analysis::table::ShapeTable;
use crate::render::{Diagram, Document};
use crate::search::conditions::Diverges;
use serde_json::{Value as Json, json};

/// The results that a report brings together. A mere model has no verdict and no region.
pub(crate) struct Report {
    /// It holds the family too.
    pub shapes: ShapeTable,
    pub check: Option<(Check, Option<Degree>)>,
    pub region: Option<Result<Region, RegionError>>,
    /// The same two for low-degree polynomials, if the coefficient is a product.
    pub low_degree: Option<LowDegreeCheck>,
    pub low_degree_region: Option<Region>,
    /// The largest terms of the advantage, at a point that the assumptions allow.
    pub terms: Vec<Diverges>,
    pub diagram: Option<Diagram>,
}

impl Report {
    pub(crate) fn document(&self) -> Document {
        let family = &self.shapes.family;
        let mut document = Document::titled(family.title());
        match &self.check {
            Some((check, _)) => document.section(
                "The family and its verdict",
                check_document(family, check, None),
            ),
            None => document.section("The model", family_document(family, None)),
        };
        document.legend(family.model());
        let mut parameters = match &self.region {
            Some(Ok(region)) => faces_document(family, region),
            Some(Err(error)) => undecided_document(family, error),
            None => Document::new(),
        };
        if let Some(diagram) = &self.diagram {
            parameters.equation(diagram.clone());
        }
        document.section("Parameters", parameters);
        if let Some((check, _)) = &self.check {
            document.section("Proofs", proofs_document(family, check));
        }
        if let (Some(check), Some(region)) = (&self.low_degree, &self.low_degree_region) {
            let mut section = verdict_document(family, check);
            section.append(faces_document(family, region));
            section.append(terms_document(family, &self.terms));
            if let LowDegreeCheck::Proved(proved) = check {
                section.append(low_degree_proof(family, proved));
            }
            document.section("Low-degree polynomials", section);
        }
        if !self.shapes.rows.is_empty() {
            document.section("Shapes", table::document(&self.shapes, None, None));
        }
        document.avoiding(family.symbols())
    }

    pub(crate) fn json(&self) -> Json {
        let family = &self.shapes.family;
        json!({
            "check": self.check.as_ref().map(|(own, degree)| check_json(family, own, degree.as_ref())),
            "region": self.region.as_ref().map(|own| region_json(family, own.as_ref())),
            "table": table::json(&self.shapes),
            "low_degree": self.low_degree.as_ref().map(|own| low_degree_json(family, own)),
            "low_degree_region": self.low_degree_region.as_ref().map(|own| region_json(family, Ok(own))),
        })
    }
}
