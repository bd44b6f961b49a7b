//! The document of `blocks`.

use super::View;
use crate::analysis::blocks::{Bounds, Case, Face, Leading, Obstruction, Square, Term};
use crate::family::Origin;
use crate::number::{Constraint, Formula, Polynomial, Symbol, Value};
use crate::render::{Document, Math, Table, Text, prose, strong, tex, text};

impl View<'_> {
    pub(crate) fn document(self) -> Document {
        let (family, mut document) = (self.family, Document::new());
        document.heading(text![family.title(), ", at degree ", 2 * self.blocks.d]);
        if let [only] = &self.blocks.cases[..] {
            // A region's faces hold its case; without one, the case must be named.
            let when = only.is_empty().then(|| self.conjunction(&only.when));
            document.paragraph(
                Text::from(when).between("No case has a region. This is the case ", "."),
            );
            document.append(self.case(only));
        } else {
            document.paragraph(self.headline(&self.blocks.cases));
            for case in &self.blocks.cases {
                document.section(text!["If ", self.conjunction(&case.when)], self.case(case));
            }
        }
        document.legend(family.model()).paragraph(text![
            strong("Not certified:"),
            " the calculation is exact, but the kernel has not checked it."
        ]);
        document.avoiding(family.symbols())
    }

    /// The widest case leads, since that is what a family with a free constant was made to reach.
    fn headline(self, cases: &[Case]) -> Text {
        let Some(widest) = cases.first().filter(|case| !case.is_empty()) else {
            return text!["The method gives no region in any case."];
        };
        let (own, common) = (constraints(&widest.faces), constraints(&self.blocks.region));
        let mut splits = cases.iter().flat_map(|case| &case.when);
        // The sign of a gap is a hidden constant, of which the user knows nothing.
        let is_declared = |own: &Symbol| {
            !self.symbols().is_log(*own) && self.symbols().signs().all(|(sign, _)| sign != *own)
        };
        let depends_on_constants =
            splits.any(|when| when.polynomial.symbols().iter().all(is_declared));
        let others = match self.blocks.is_empty {
            _ if !depends_on_constants => {
                text![" Other parameters need other leading terms, and have their own cases below."]
            }
            true => text![" No one region serves all values of the constants."],
            false if own == common => text![" That region serves all values of the constants."],
            false => prose!(
                " For all values of the constants, # is enough.",
                self.conjunction(&common)
            ),
        };
        let (claim, when) = (self.claim(&own, false), self.conjunction(&widest.when));
        prose!("# This is the case #.#", claim, when, others)
    }

    fn case(self, case: &Case) -> Document {
        let mut document = Document::new();
        document.paragraph(self.summary(case));
        if case.is_empty() {
            let need = |face: &Face| {
                let (term, needed) = (face.witness()?, self.constraint(&face.constraint));
                Some(prose!("# needs #.", self.term(term), needed))
            };
            document.list(case.faces.iter().filter_map(need));
        } else {
            document.list(case.faces.iter().map(|face| self.face(face)));
        }
        document.section("Eigenvalues of the mean", self.eigenvalues(case));
        document.section("Block bounds", self.block_bounds(&case.plain));
        if let Some(completion) = &case.completion {
            let body = self.completion(case, &completion.squares);
            document.section("Completed squares", body);
        } else if let Some(shortfall) = &case.shortfall {
            let mut body = self.square(case, &shortfall.square);
            body.paragraph(prose!(
                "Its price is too high: what is left has #, which is negative here.",
                self.eigenvalue(shortfall.eigenspace, &shortfall.left_over)
            ));
            document.section("A square that falls short", body);
        }
        if case.faces.iter().any(|face| face.binding.len() > 1) {
            document.section("Binding shapes", self.binding(&case.faces));
        }
        if self.all_terms {
            document.section("All terms", self.terms(&case.terms));
        }
        document
    }

    fn summary(self, case: &Case) -> Text {
        if let Some(j) = case.bounds().failing {
            let fault = match case.bounds().eigenvalues[j] {
                Some(_) => " is negative.",
                None => " is zero, and shapes reach its eigenspace.",
            };
            let lead = "The method gives no region: the mean's eigenvalue ";
            return text![lead, tex!(r"\lambda_{#}", j), fault];
        }
        let used = [&case.given[..], &case.conditions].concat();
        let claim = self.claim(&constraints(&case.faces), case.is_empty());
        // The symbols themselves may rest on a sign or a range.
        let is_on_a_sign = |fact: &Constraint| {
            let mut signs = self.symbols().signs();
            signs.any(|(sign, _)| fact.polynomial.symbols().contains(&sign))
        };
        let implied = self.family.assumptions().iter().filter(|own| {
            own.origin == Origin::Implied || own.constraints.iter().any(is_on_a_sign)
        });
        let implied = implied.map(|own| self.family.scope().formula(&own.comparison).into());
        let used =
            (!used.is_empty()).then(|| self.conjunction(&used).then(self.family.in_powers(&used)));
        let used = used.into_iter().chain(implied).filter(|_| !case.is_empty());
        claim.then(Text::join(used, " and ").between(" This uses ", "."))
    }

    fn claim(self, faces: &[Constraint], is_empty: bool) -> Text {
        match is_empty {
            true => prose!(
                "The method gives no region: it would need #. That comes from upper bounds on norms, so the matrix may still be PSD.",
                self.conjunction(faces)
            ),
            false => prose!(
                "The matrix on #-subsets is PSD with high probability#.",
                self.blocks.d,
                self.conjunction(faces).between(" if ", "")
            ),
        }
    }

    fn face(self, face: &Face) -> Text {
        let reason = match (&face.obstruction, face.witness()) {
            (Some(minor), _) => prose!(" is tight. Past it, #.", self.minor(minor)),
            (None, Some(term)) => prose!(
                " is a limit of the method, met by #. No negative minor was found past it.",
                self.term(term)
            ),
            (None, None) => text![" is a limit of the method: past it, the leading terms change."],
        };
        text![self.constraint(&face.constraint), reason]
    }

    fn minor(
        self,
        Obstruction {
            term, outweighs, ..
        }: &Obstruction,
    ) -> Text {
        let place = match term.reach() {
            (a, b) if a == b => text!["within ", space(a)],
            (a, b) => prose!("on # and #", space(a), space(b)),
        };
        let rival = |square| text![", even against ", self.term(square)];
        let (term, rival) = (self.term(term), outweighs.as_ref().map(rival));
        prose!(
            r"# turns a $2 \times 2$ minor # negative#",
            term,
            place,
            rival
        )
    }

    fn eigenvalue(self, j: usize, leading: &Leading) -> Math {
        tex!(r"\lambda_{#} \approx #", j, self.leading(leading))
    }

    fn eigenvalues(self, case: &Case) -> Document {
        let mut table = Table::new(["$j$", "dimension", "leading term"].map(|own| prose!(own)));
        for (j, leading) in case.plain.eigenvalues.iter().enumerate() {
            let leading = leading.as_ref().map(|own| self.leading(own));
            let dimension = Text::from(self.family.value(&self.blocks.dimensions[j]));
            table.row([
                j.into(),
                dimension,
                leading.unwrap_or(Formula::number(0)).into(),
            ]);
        }
        let mut document = Document::from(table);
        if self.all_terms {
            for (j, value) in case.eigenvalues.iter().enumerate() {
                document.expanded(tex!(r"\lambda_{#}", j), self.family.value(value));
            }
        }
        document
    }

    fn block_table(self, bounds: &Bounds) -> Table {
        let mut table =
            Table::new(std::iter::once(Text::default()).chain((0..bounds.table.len()).map(space)));
        for (i, row) in bounds.table.iter().enumerate() {
            // The table is symmetric, and may be wide. Each candidate for a maximum gets a line.
            for line in 0..row[i..].iter().map(Vec::len).max().unwrap_or(0).max(1) {
                let cell = |(j, powers): (usize, &Vec<Polynomial>)| match powers.get(line) {
                    Some(power) if j >= i => self.family.power(power).into(),
                    None if j >= i && line == 0 => tex!("0").into(),
                    _ => Text::default(),
                };
                let label = if line == 0 { space(i) } else { Text::default() };
                table.row(std::iter::once(label).chain(row.iter().enumerate().map(cell)));
            }
        }
        table
    }

    fn block_bounds(self, bounds: &Bounds) -> Document {
        let mut document = Document::new();
        document.paragraph(prose!(r"The norm of each block of the deviation from the mean is at most the largest power shown. Block $(i, j)$ must stay below $\sqrt{\lambda_i \lambda_j}$."));
        document.table(self.block_table(bounds));
        document
    }

    fn completion(self, case: &Case, squares: &[Square]) -> Document {
        let walls = case.plain.walls.iter();
        let walls = walls.filter(|wall| !wall.binding.is_empty());
        let walls = self.conjunction(&Vec::from_iter(walls.map(|own| own.constraint.clone())));
        let mut document =
            Document::from(prose!("Shape by shape, the method would need #.", walls));
        for square in squares {
            document.append(self.square(case, square));
        }
        let eigenvalues = case.bounds().eigenvalues.iter().enumerate();
        let eigenvalues =
            eigenvalues.filter_map(|(j, own)| Some(self.eigenvalue(j, own.as_ref()?)));
        document.paragraph(
            "What is left, intersection terms included, has these eigenvalues and blocks:",
        );
        document.list(eigenvalues);
        document.table(self.block_table(case.bounds()));
        document
    }

    fn square(self, case: &Case, square: &Square) -> Document {
        let region = case.plain.region.as_ref().filter(|_| !self.all_terms);
        let weight = match region.and_then(|own| square.weight.leading_term(own).ok()?) {
            Some((constant, exponent)) => {
                tex!(
                    r"h \approx #",
                    self.family.value(&(constant * Value::power_of_n(exponent)))
                )
            }
            None => tex!("h = #", self.family.value(&square.weight)),
        };
        let absorbed = square.absorbed.iter().map(|term| self.term(term));
        let mut document = Document::from(prose!(
            r"For $\sigma =$ #, the square $h X X^T$ absorbs $\sigma \circ \sigma^T$#. Here #, and $X$ sums over the injective maps of:",
            self.family.picture(&square.pivot),
            Text::join(absorbed, " and ").between(" and ", ""),
            weight
        ));
        let mut table = Table::new(["coefficient", "shape"]);
        for (shape, coefficient) in square.root.terms() {
            table.row([
                self.family.value(coefficient).into(),
                self.family.picture(&shape),
            ]);
        }
        document.table(table);
        document
    }

    fn binding(self, faces: &[Face]) -> Document {
        let mut document = Document::new();
        for face in faces.iter().filter(|face| !face.binding.is_empty()) {
            let (shown, all) = (self.shown(&face.binding), face.binding.len());
            let count = (shown.len() < all).then(|| prose!(", the first # of #", shown.len(), all));
            document.paragraph(prose!("On ##:", self.constraint(&face.constraint), count));
            let mut table = Table::new(["shape", "reaches", "norm"]);
            for term in shown {
                table.row([self.term(term), self.reach(term), self.norm(term)]);
            }
            document.table(table);
        }
        document
    }

    fn terms(self, terms: &[Term]) -> Document {
        let mut table = Table::new(["shape", "reaches", "norm", "coefficient"]);
        for term in terms {
            let (shape, times) = (
                self.family.picture(&term.shape),
                self.family.value(&term.coefficient),
            );
            table.row([shape, self.reach(term), self.norm(term), times.into()]);
        }
        let mut document = Document::new();
        document.paragraph(
            "The rest of each row and column is free to collide, and collision terms are included.",
        );
        document.table(table);
        document
    }

    fn reach(self, term: &Term) -> Text {
        let (a, b) = term.reach();
        text![space(a), ", ", space(b)]
    }

    fn norm(self, term: &Term) -> Text {
        let norm = term.norm(self.scheme()).ok();
        norm.map(|norm| self.family.power(&norm)).into()
    }

    fn leading(self, leading: &Leading) -> Formula {
        let power = self.symbols().product(&leading.exponent);
        let constant = leading.constant.without_factors().unwrap_or_default();
        if constant.is_single_term() {
            return self.family.value(&(power * constant));
        }
        Formula::product([self.family.value(&constant), self.family.value(&power)])
    }

    fn conjunction(self, constraints: &[Constraint]) -> Text {
        Text::join(constraints.iter().map(|own| self.constraint(own)), " and ")
    }

    fn constraint(self, constraint: &Constraint) -> Text {
        match constraint.polynomial.as_rational() {
            Some(power) if power.is_zero() => text!["a term of constant order to decay"],
            Some(power) => tex!(r"# \ll 1", self.family.power(&(-power).into())).into(),
            None if self.symbols().has_log(&constraint.polynomial) => {
                let scaled = Constraint {
                    polynomial: -self.symbols().scaled_face(&-&constraint.polynomial),
                    relation: constraint.relation,
                };
                self.symbols().constraint_formula(&scaled).into()
            }
            None => self.symbols().constraint_formula(constraint).into(),
        }
    }

    fn term(self, term: &Term) -> Text {
        self.family.picture(&self.padded(term))
    }
}

fn constraints(faces: &[Face]) -> Vec<Constraint> {
    faces.iter().map(|face| face.constraint.clone()).collect()
}

fn space(j: usize) -> Text {
    tex!("V_{#}", j).into()
}
