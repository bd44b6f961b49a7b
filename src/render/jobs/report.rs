//! A whole document about one family.

use super::check::{check_document, family_document, proofs_document};
use super::region::{faces_document, undecided_document};
use crate::analysis::conditions::{Check, Region, RegionError};
use crate::analysis::table::ShapeTable;
use crate::family::Family;
use crate::render::{Diagram, Document};

/// The results that a report brings together. A mere model has no verdict and no region.
pub struct Report<'a> {
    pub family: &'a Family,
    pub check: Option<&'a Check>,
    pub region: Option<&'a Result<Region, RegionError>>,
    pub diagram: Option<Diagram>,
    pub shapes: &'a ShapeTable<'a>,
}

pub fn document(report: Report) -> Document {
    let family = report.family;
    let mut document = Document::titled(family.title());
    match report.check {
        Some(check) => document.section(
            "The family and its verdict",
            check_document(family, check, None),
        ),
        None => document.section("The model", family_document(family, None)),
    };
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
    if !report.shapes.rows.is_empty() {
        document.section("Shapes", super::table::document(report.shapes));
    }
    document
}
