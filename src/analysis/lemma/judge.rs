//! Takes shapes for a lemma's shape variables, and judges every instance that extends them.

use super::cases::Case;
use super::tally::{Examples, Found, Tally, Unsettled};
use crate::kernel::lemma::{
    Instance, LemmaError, Member, Refuted, Statement, belongs, links, separator_clause,
};
use crate::language::{Binding, Class, Comparison, Evaluator, Expr, Node, Predicate, Type};
use crate::search::matrix::admissible;
use crate::shape::Shape;
use crate::shape::pattern::Pattern;
use smallvec::SmallVec;
use std::sync::Arc;

type Bindings<'b> = SmallVec<[Binding<'b>; 6]>;

/// How one assignment of the variables stands, in one case. The later ones matter more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    NoInstance,
    Holds,
    Tight,
    Fails,
}

/// The questions that a lemma asks of each assignment.
pub struct Questions<'a> {
    pub statement: Statement<'a>,
    pub whole: Arc<Case>,
    pub largest_natural: u64,
    /// Whether the shapes come already known to be of their classes, whatever the weights.
    pub classes_are_known: bool,
    /// The compositions that may fail to exist even though the variables' indices match.
    compositions: Vec<&'a Expr>,
    /// The hypotheses, the claim, and for a claim `a <= b` also `a < b`.
    truths: Vec<Expr>,
}

impl<'a> Questions<'a> {
    pub fn new(
        statement: Statement<'a>,
        whole: Arc<Case>,
        largest_natural: u64,
        classes_are_known: bool,
    ) -> Self {
        let lemma = statement.lemma;
        let mut truths = lemma.hypotheses.clone();
        truths.push(lemma.claim.clone());
        if let Node::Compare(Comparison::LessEqual, a, b) = lemma.claim.node() {
            let strict = Node::Compare(Comparison::Less, a.clone(), b.clone());
            truths.push(Expr::new(strict, Type::Truth, lemma.claim.span()));
        }
        let mut compositions = statement.compositions();
        compositions.retain(|whole| {
            links(whole)
                .iter()
                .any(|(link, _)| super::listed_variable(lemma, link).is_none())
        });
        Self {
            statement,
            whole,
            largest_natural,
            classes_are_known,
            compositions,
            truths,
        }
    }

    /// `truth` gives the value of one of `self.truths`.
    #[inline]
    fn standing(
        &self,
        evaluator: &Evaluator,
        bindings: &[Binding],
        mut truth: impl FnMut(usize) -> Result<bool, LemmaError>,
    ) -> Result<Standing, LemmaError> {
        for composition in &self.compositions {
            match evaluator.shape(composition, bindings) {
                Err(error) if error.does_not_compose() => return Ok(Standing::NoInstance),
                shape => shape?,
            };
        }
        let claim = self.statement.lemma.hypotheses.len();
        for hypothesis in 0..claim {
            if !truth(hypothesis)? {
                return Ok(Standing::NoInstance);
            }
        }
        // The strict form comes first, since it alone settles most instances.
        let strictly = (self.truths.len() > claim + 1)
            .then(|| truth(claim + 1).ok())
            .flatten();
        Ok(match strictly {
            Some(true) => Standing::Holds,
            _ if !truth(claim)? => Standing::Fails,
            Some(false) => Standing::Tight,
            None => Standing::Holds,
        })
    }

    /// The members of a class whose shapes are not enumerated.
    fn members(
        &self,
        evaluator: &Evaluator,
        class: &Class,
        bindings: &[Binding],
    ) -> Result<Vec<Member>, LemmaError> {
        let model = evaluator.scope().model();
        Ok(match class {
            Class::Natural => (0..=self.largest_natural).map(Member::Natural).collect(),
            Class::Type => (0..model.types.len()).map(Member::Type).collect(),
            Class::Kind => (0..model.kinds.len()).map(Member::Kind).collect(),
            Class::Separator(of) => evaluator
                .shape(of, bindings)?
                .separators()
                .map(Member::Separator)
                .collect(),
            Class::Pattern(parts) | Class::Overlap(parts) => {
                let [g, t, h] = parts.each_ref().map(|part| evaluator.shape(part, bindings));
                let mut patterns = Vec::new();
                Pattern::each(
                    [&g?, &t?, &h?],
                    separator_clause(class, evaluator.weights()),
                    |pattern| {
                        patterns.push(Member::Pattern(pattern));
                        Ok::<_, LemmaError>(())
                    },
                )?;
                patterns
            }
            Class::Shape | Class::Proper | Class::Left | Class::Middle | Class::Gamma => Vec::new(),
        })
    }
}

/// One thread's share of a search.
pub struct Judge<'a> {
    questions: &'a Questions<'a>,
    /// The evaluator of the whole regime, which settles most instances without a split.
    evaluator: &'a Evaluator<'a>,
    predicates: Vec<Predicate<'a>>,
    pub tally: Tally,
    /// Whether smaller sizes have left room for a holding example, and for a tight one.
    wanted: [bool; 2],
}

impl<'a> Judge<'a> {
    pub fn new(questions: &'a Questions<'a>, evaluator: &'a Evaluator<'a>) -> Self {
        let predicates = questions
            .truths
            .iter()
            .map(|truth| Predicate::new(evaluator, truth))
            .collect();
        Self {
            questions,
            evaluator,
            predicates,
            tally: Tally::default(),
            wanted: [true; 2],
        }
    }

    /// Stops collecting the examples of which there are already enough, all smaller.
    pub fn satisfy(&mut self, examples: &Examples) {
        self.wanted = [!examples.holding.is_full(), !examples.tight.is_full()];
    }

    /// `shapes` has one shape for each variable whose class is enumerated, in order.
    #[inline]
    pub fn judge(&mut self, shapes: &[&Shape]) {
        let questions = self.questions;
        let whole = std::slice::from_ref(&questions.whole);
        match shapes {
            [only]
                if questions.classes_are_known
                    && questions.statement.lemma.variables.len() == 1 =>
            {
                self.assess(&[Binding::Shape(only)], whole);
            }
            _ => self.extend(&[], shapes, whole),
        }
    }

    fn is_whole(&self, cases: &[Arc<Case>]) -> bool {
        matches!(cases, [only] if Arc::ptr_eq(only, &self.questions.whole))
    }

    /// Binds the next variable in each way, keeping the cases in which it is of its class.
    fn extend(&mut self, bindings: &[Binding], shapes: &[&Shape], cases: &[Arc<Case>]) {
        let questions = self.questions;
        let Some(variable) = questions.statement.lemma.variables.get(bindings.len()) else {
            return self.assess(bindings, cases);
        };
        let class = &variable.class;
        if let (Some(_), [shape, rest @ ..]) = (super::listed_class(class), shapes) {
            let bindings = with(bindings, Binding::Shape(shape));
            if questions.classes_are_known {
                return self.extend(&bindings, rest, cases);
            }
            let answers = self.in_cases(&bindings, cases, |evaluator| {
                belongs(evaluator, class, &bindings)
            });
            let cases: Vec<_> = answers
                .into_iter()
                .filter_map(|(case, is)| is.then_some(case))
                .collect();
            if !cases.is_empty() {
                self.extend(&bindings, rest, &cases);
            }
            return;
        }
        let mut lists = self.in_cases(bindings, cases, |evaluator| {
            questions.members(evaluator, class, bindings)
        });
        while let Some((case, members)) = lists.pop() {
            for member in members {
                let mut cases = SmallVec::<[_; 2]>::from_iter([case.clone()]);
                for (other, members) in &mut lists {
                    if let Some(position) = members.iter().position(|same| *same == member) {
                        members.remove(position);
                        cases.push(other.clone());
                    }
                }
                self.extend(&with(bindings, member.binding()), shapes, &cases);
            }
        }
    }

    /// The values of `evaluate` by cases. A case in which it has none is recorded and left out.
    fn in_cases<T>(
        &mut self,
        bindings: &[Binding],
        cases: &[Arc<Case>],
        evaluate: impl Fn(&Evaluator) -> Result<T, LemmaError>,
    ) -> Vec<(Arc<Case>, T)> {
        if self.is_whole(cases)
            && let Ok(value) = evaluate(self.evaluator)
        {
            return vec![(cases[0].clone(), value)];
        }
        let mut values = Vec::new();
        for (case, result) in Case::each(cases, self.evaluator.scope(), evaluate) {
            match result {
                Ok(value) => values.push((case, value)),
                Err(LemmaError::NotComposable) => {}
                Err(error) => self.leave_unsettled(bindings, &case, &error),
            }
        }
        values
    }

    #[inline]
    fn assess(&mut self, bindings: &[Binding], cases: &[Arc<Case>]) {
        let questions = self.questions;
        if self.is_whole(cases) {
            let quick = |truth: usize| Ok(self.predicates[truth].holds(bindings)?);
            if let Ok(standing) = questions.standing(self.evaluator, bindings, quick) {
                return self.record(bindings, standing, cases);
            }
        }
        let standings = self.in_cases(bindings, cases, |evaluator| {
            questions.standing(evaluator, bindings, |truth| {
                Ok(evaluator.truth(&questions.truths[truth], bindings)?)
            })
        });
        if let Some(worst) = standings.iter().map(|(_, standing)| *standing).max() {
            let cases: Vec<_> = standings
                .into_iter()
                .filter_map(|(case, s)| (s == worst).then_some(case))
                .collect();
            self.record(bindings, worst, &cases);
        }
    }

    #[inline]
    fn record(&mut self, bindings: &[Binding], standing: Standing, cases: &[Arc<Case>]) {
        let Tally { counts, examples } = &mut self.tally;
        counts.instances += u64::from(standing != Standing::NoInstance);
        counts.tight += u64::from(standing == Standing::Tight);
        let statement = self.questions.statement;
        let found = || {
            cases.iter().find_map(|case| {
                Some(Found {
                    what: instance(statement, bindings, case)?,
                    when: case.when.clone(),
                })
            })
        };
        if self.wanted[0] && matches!(standing, Standing::Holds | Standing::Tight) {
            examples
                .holding
                .offer(bindings, || found().map(|found| found.what));
        }
        if self.wanted[1] && standing == Standing::Tight {
            examples.tight.offer(bindings, found);
        }
        if standing == Standing::Fails {
            self.refute(bindings, cases);
        }
    }

    /// Has the kernel confirm a failure, at a point of one of these cases.
    fn refute(&mut self, bindings: &[Binding], cases: &[Arc<Case>]) {
        let (statement, mut confirmed) = (self.questions.statement, true);
        self.tally.examples.failing.offer(bindings, || {
            let found = cases.iter().find_map(|case| {
                let what = Refuted::check(statement, instance(statement, bindings, case)?).ok()?;
                Some(Found {
                    what,
                    when: case.when.clone(),
                })
            });
            confirmed = found.is_some();
            found
        });
        if !confirmed {
            let reason = "the claim fails for some powers of n, but at no point found that meets the assumptions as written";
            self.leave_unsettled(bindings, &cases[0], &LemmaError::Inexact(reason.to_owned()));
        }
    }

    fn leave_unsettled(&mut self, bindings: &[Binding], case: &Case, error: &LemmaError) {
        let examples = &mut self.tally.examples;
        let list = if matches!(error, LemmaError::NoValue(_)) {
            &mut examples.undefined
        } else {
            &mut examples.inexact
        };
        list.offer(bindings, || {
            let point = case.regime.point().cloned().unwrap_or_default();
            let instance = Instance {
                point,
                members: bindings.iter().copied().map(Member::from).collect(),
            };
            Some(Unsettled {
                instance,
                reason: error.to_string(),
            })
        });
    }
}

fn with<'b>(bindings: &[Binding<'b>], next: Binding<'b>) -> Bindings<'b> {
    bindings.iter().copied().chain([next]).collect()
}

/// The assignment at a point of the case that meets the assumptions as they are written.
fn instance(statement: Statement, bindings: &[Binding], case: &Case) -> Option<Instance> {
    Some(Instance {
        point: admissible(statement.family, case.regime.point()?)?,
        members: bindings.iter().copied().map(Member::from).collect(),
    })
}
