//! A whole document about one family.

use super::check::{
    check_document, family_document, low_degree_proof, proofs_document, terms_document,
    verdict_document,
};
use super::region::{faces_document, undecided_document};
use crate::analysis::conditions::{Check, LowDegreeCheck, Region, RegionError};
use crate::analysis::table::ShapeTable;
use crate::family::Family;
use crate::render::{Diagram, Document};
use crate::search::conditions::Diverges;

/// The results that a report brings together. A mere model has no verdict and no region.
pub(crate) struct Report<'a> {
    pub family: &'a Family,
    pub check: Option<&'a Check>,
    pub region: Option<&'a Result<Region, RegionError>>,
    pub low_degree: Option<&'a LowDegreeCheck>,
    pub low_degree_region: Option<&'a Region>,
    /// The largest terms of the advantage, at a point that the assumptions allow.
    pub terms: &'a [Diverges],
    pub diagram: Option<Diagram>,
    pub shapes: &'a ShapeTable,
}

pub(crate) fn document(report: Report) -> Document {
    let family = report.family;
    let mut document = Document::titled(family.title());
    match report.check {
        Some(check) => document.section(
            "The family and its verdict",
            check_document(family, check, None),
        ),
        None => document.section("The model", family_document(family, None)),
    };
    document.legend(family.model());
    let mut parameters = match report.region {
        Some(Ok(region)) => faces_document(family, region),
        Some(Err(error)) => undecided_document(family, error),
        None => Document::new(),
    };
    if let Some(diagram) = report.diagram {
        parameters.equation(diagram);
    }
    document.section("Parameters", parameters);
    if let Some(check) = report.check {
        document.section("Proofs", proofs_document(family, check));
    }
    if let (Some(check), Some(region)) = (report.low_degree, report.low_degree_region) {
        let mut section = verdict_document(family, check);
        section.append(faces_document(family, region));
        section.append(terms_document(family, report.terms));
        if let LowDegreeCheck::Proved(proved) = check {
            section.append(low_degree_proof(family, proved));
        }
        document.section("Low-degree polynomials", section);
    }
    if !report.shapes.rows.is_empty() {
        document.section("Shapes", super::table::document(report.shapes, None, None));
    }
    document.avoiding(family.symbols())
}
