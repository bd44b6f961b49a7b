//! The document of `blocks`.

use super::View;
use crate::analysis::blocks::{Bounds, Case, Face, Leading, Obstruction, Square, Term};
use crate::family::Origin;
use crate::number::{Constraint, Formula, Polynomial, Value};
use crate::render::{Document, Picture, Table, Text, prose, strong, tex, text};
use crate::shape::Shape;

pub(crate) fn document(view: View) -> Document {
    let (blocks, mut document) = (view.blocks, Document::new());
    document.heading(text![view.family.title(), ", at degree ", 2 * blocks.d]);
    match &blocks.cases[..] {
        [only] => document.append(view.case(only)),
        cases => {
            document.paragraph(view.headline(cases));
            cases.iter().fold(&mut document, |document, case| {
                document.section(text!["If ", view.conjunction(&case.when)], view.case(case))
            })
        }
    };
    document.legend(view.family.model());
    document.paragraph(text![
        strong("Not certified:"),
        " the calculation is exact, but the kernel has not checked it."
    ]);
    document
}

pub(crate) fn undecided_document(reason: &str) -> Document {
    let mut document = Document::new();
    document.paragraph(text![strong("undecided:"), " ", reason]);
    document
}

impl View<'_> {
    /// The widest case leads, since that is what a family with a free constant was made to reach.
    fn headline(self, cases: &[Case]) -> Text {
        let Some(widest) = cases.first().filter(|case| !case.is_empty()) else {
            return text!["The method gives no region in any case."];
        };
        let faces = |faces: &[Face]| {
            faces
                .iter()
                .map(|face| face.constraint.clone())
                .collect::<Vec<_>>()
        };
        let (own, common) = (faces(&widest.faces), faces(&self.blocks.region));
        let depends_on_constants = cases
            .iter()
            .flat_map(|case| &case.when)
            .any(|when| !self.symbols().has_log(&when.polynomial));
        let others = match self.blocks.is_empty {
            _ if !depends_on_constants => {
                text![" Other parameters need other leading terms, and have their own cases below."]
            }
            true => text![" No one region serves all values of the constants."],
            false if own == common => text![" That region serves all values of the constants."],
            false => text![
                " For all values of the constants, ",
                self.conjunction(&common),
                " is enough."
            ],
        };
        text![
            self.claim(&widest.faces, false),
            " This is the case ",
            self.conjunction(&widest.when),
            ".",
            others
        ]
    }

    fn case(self, case: &Case) -> Document {
        let mut document = Document::new();
        document.paragraph(self.summary(case));
        if case.is_empty() {
            let need = |face: &Face| {
                Some(text![
                    self.term(face.witness()?),
                    " needs ",
                    self.constraint(&face.constraint),
                    "."
                ])
            };
            document.list(case.faces.iter().filter_map(need));
        } else {
            document.list(case.faces.iter().map(|face| self.face(face)));
        }
        document.section("Eigenvalues of the mean", self.eigenvalues(case));
        document.section("Block bounds", self.block_bounds(&case.plain));
        if let Some(completion) = &case.completion {
            document.section(
                "Completed squares",
                self.completion(case, &completion.squares),
            );
        }
        if let (Some(shortfall), None) = (&case.shortfall, &case.completion) {
            let mut body = self.square(case, &shortfall.square);
            let left = tex!(
                r"\lambda_{#} \approx #",
                shortfall.eigenspace,
                self.leading(&shortfall.left_over)
            );
            body.paragraph(text![
                "Its price is too high: what is left has ",
                left,
                ", which is negative here."
            ]);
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
            let fault = if case.bounds().eigenvalues[j].is_some() {
                " is negative."
            } else {
                " is zero, and shapes reach its eigenspace."
            };
            return text![
                "The method gives no region: the mean's eigenvalue ",
                tex!(r"\lambda_{#}", j),
                fault
            ];
        }
        let used = [&case.given[..], &case.conditions].concat();
        let claim = self.claim(&case.faces, case.is_empty());
        // The symbols themselves may rest on a sign or a range.
        let symbols = self.family.symbols();
        let is_on_a_sign = |fact: &Constraint| {
            let mut signs = symbols.signs();
            signs.any(|(sign, _)| fact.polynomial.symbols().contains(&sign))
        };
        let implied = self.family.assumptions().iter().filter(|own| {
            own.origin == Origin::Implied || own.constraints.iter().any(is_on_a_sign)
        });
        let implied = implied.map(|own| self.family.scope().formula(&own.comparison).into());
        let used = (!used.is_empty()).then(|| self.conjunction(&used));
        let used: Vec<Text> = used.into_iter().chain(implied).collect();
        if used.is_empty() || case.is_empty() {
            claim
        } else {
            text![claim, " This uses ", Text::join(used, " and "), "."]
        }
    }

    fn claim(self, faces: &[Face], is_empty: bool) -> Text {
        let faces: Vec<_> = faces.iter().map(|face| face.constraint.clone()).collect();
        let claim = text![
            "The matrix on ",
            self.blocks.d,
            "-subsets is PSD with high probability"
        ];
        match faces[..] {
            _ if is_empty => text![
                "The method gives no region: it would need ",
                self.conjunction(&faces),
                ". That comes from upper bounds on norms, so the matrix may still be PSD."
            ],
            [] => text![claim, "."],
            _ => text![claim, " if ", self.conjunction(&faces), "."],
        }
    }

    fn face(self, face: &Face) -> Text {
        const LIMIT: &str = " is a limit of the method";
        let reason = match (&face.obstruction, face.witness()) {
            (Some(minor), _) => text![" is tight. Past it, ", self.minor(minor), "."],
            (None, Some(term)) => text![
                LIMIT,
                ", met by ",
                self.term(term),
                ". No negative minor was found past it."
            ],
            (None, None) => text![LIMIT, ": past it, the leading terms change."],
        };
        text![self.constraint(&face.constraint), reason]
    }

    fn minor(self, minor: &Obstruction) -> Text {
        let place = match minor.term.reach() {
            (a, b) if a == b => text!["within ", tex!("V_{#}", a)],
            (a, b) => text!["on ", tex!("V_{#}", a), " and ", tex!("V_{#}", b)],
        };
        let rival = minor
            .outweighs
            .iter()
            .map(|square| text![", even against ", self.term(square)]);
        text![
            self.term(&minor.term),
            " turns a ",
            tex!(r"2 \times 2"),
            " minor ",
            place,
            " negative",
            rival.collect::<Text>()
        ]
    }

    fn eigenvalues(self, case: &Case) -> Document {
        let mut table = Table::new([
            tex!("j").into(),
            Text::from("dimension"),
            "leading term".into(),
        ]);
        for (j, (dimension, leading)) in self
            .blocks
            .dimensions
            .iter()
            .zip(&case.plain.eigenvalues)
            .enumerate()
        {
            let leading = leading
                .as_ref()
                .map_or(Formula::number(0), |leading| self.leading(leading));
            table.row([j.into(), Text::from(self.value(dimension)), leading.into()]);
        }
        let mut document = Document::new();
        document.table(table);
        if self.all_terms {
            for (j, value) in case.eigenvalues.iter().enumerate() {
                let terms = match self.value(value) {
                    Formula::Sum(terms) => terms,
                    single => vec![single],
                };
                document.sum(tex!(r"\lambda_{#}", j), terms);
            }
        }
        document
    }

    fn block_table(self, bounds: &Bounds) -> Table {
        let space = |j: usize| Text::from(tex!("V_{#}", j));
        let mut table =
            Table::new(std::iter::once(Text::default()).chain((0..bounds.table.len()).map(space)));
        for (i, row) in bounds.table.iter().enumerate() {
            // The table is symmetric, and may be wide. Each candidate for a maximum gets a line.
            for line in 0..row[i..].iter().map(Vec::len).max().unwrap_or(0).max(1) {
                let cell = |(j, powers): (usize, &Vec<Polynomial>)| match powers.get(line) {
                    Some(power) if j >= i => self.symbols().power_formula(power).into(),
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
        document.paragraph(prose(r"The norm of each block of the deviation from the mean is at most the largest power shown. Block $(i, j)$ must stay below $\sqrt{\lambda_i \lambda_j}$."));
        document.table(self.block_table(bounds));
        document
    }

    fn completion(self, case: &Case, squares: &[Square]) -> Document {
        let mut document = Document::new();
        let walls: Vec<_> = case
            .plain
            .walls
            .iter()
            .filter(|wall| !wall.binding.is_empty())
            .map(|wall| wall.constraint.clone())
            .collect();
        document.paragraph(text![
            "Shape by shape, the method would need ",
            self.conjunction(&walls),
            "."
        ]);
        for square in squares {
            document.append(self.square(case, square));
        }
        let eigenvalues = case.bounds().eigenvalues.iter().enumerate();
        let eigenvalues = eigenvalues.filter_map(|(j, leading)| {
            Some(tex!(
                r"\lambda_{#} \approx #",
                j,
                self.leading(leading.as_ref()?)
            ))
        });
        document.paragraph(
            "What is left, intersection terms included, has these eigenvalues and blocks:",
        );
        document.list(eigenvalues);
        document.table(self.block_table(case.bounds()));
        document
    }

    fn square(self, case: &Case, square: &Square) -> Document {
        let leading = case
            .plain
            .region
            .as_ref()
            .and_then(|region| square.weight.leading_term(region).ok().flatten());
        let weight = match leading.filter(|_| !self.all_terms) {
            Some((constant, exponent)) => tex!(
                r"h \approx #",
                self.value(&(constant * Value::power_of_n(exponent)))
            ),
            None => tex!("h = #", self.value(&square.weight)),
        };
        let mut document = Document::new();
        let absorbed = square
            .absorbed
            .iter()
            .map(|term| text![" and ", self.term(term)]);
        document.paragraph(text![
            "For ",
            tex!(r"\sigma ="),
            " ",
            self.picture(&square.pivot),
            ", the square ",
            tex!("h X X^T"),
            " absorbs ",
            tex!(r"\sigma \circ \sigma^T"),
            absorbed.collect::<Text>(),
            ". Here ",
            weight,
            ", and ",
            tex!("X"),
            " sums over the injective maps of:",
        ]);
        let mut table = Table::new(["coefficient", "shape"]);
        for (shape, coefficient) in square.root.terms() {
            table.row([self.value(coefficient).into(), self.picture(&shape)]);
        }
        document.table(table);
        document
    }

    fn binding(self, faces: &[Face]) -> Document {
        let mut document = Document::new();
        for face in faces.iter().filter(|face| !face.binding.is_empty()) {
            let (shown, all) = (self.shown(&face.binding), face.binding.len());
            let count = if shown.len() < all {
                text![", the first ", shown.len(), " of ", all]
            } else {
                Text::default()
            };
            document.paragraph(text!["On ", self.constraint(&face.constraint), count, ":"]);
            document.table(self.term_table(shown, |term| (self.term(term), None)));
        }
        document
    }

    fn terms(self, terms: &[Term]) -> Document {
        let mut document = Document::new();
        document.paragraph(
            "The rest of each row and column is free to collide, and collision terms are included.",
        );
        document.table(self.term_table(terms, |term| {
            (
                self.picture(&term.shape),
                Some(self.value(&term.coefficient)),
            )
        }));
        document
    }

    fn term_table(
        self,
        terms: &[Term],
        describe: impl Fn(&Term) -> (Text, Option<Formula>),
    ) -> Table {
        let has_coefficients = terms.first().is_some_and(|term| describe(term).1.is_some());
        let mut table = Table::new(
            ["shape", "reaches", "norm"]
                .into_iter()
                .chain(has_coefficients.then_some("coefficient")),
        );
        for term in terms {
            let ((shape, coefficient), (a, b)) = (describe(term), term.reach());
            let norm = term
                .norm(self.scheme())
                .map(|norm| self.symbols().power_formula(&norm).into())
                .unwrap_or_default();
            table.row(
                [shape, text![tex!("V_{#}", a), ", ", tex!("V_{#}", b)], norm]
                    .into_iter()
                    .chain(coefficient.map(Text::from)),
            );
        }
        table
    }

    fn leading(self, leading: &Leading) -> Formula {
        let power = self.symbols().product(&leading.exponent);
        let constant = leading.constant.without_factors().unwrap_or_default();
        if constant.is_single_term() {
            return self.value(&(power * constant));
        }
        Formula::product([self.value(&constant), self.value(&power)])
    }

    fn conjunction(self, constraints: &[Constraint]) -> Text {
        Text::join(
            constraints
                .iter()
                .map(|constraint| self.constraint(constraint)),
            " and ",
        )
    }

    fn constraint(self, constraint: &Constraint) -> Text {
        match constraint.polynomial.as_rational() {
            Some(power) => tex!(r"# \ll 1", self.symbols().power_formula(&(-power).into())).into(),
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
        self.picture(&self.padded(term))
    }

    fn picture(self, shape: &Shape) -> Text {
        Picture::new(self.family.model(), shape).into()
    }
}
