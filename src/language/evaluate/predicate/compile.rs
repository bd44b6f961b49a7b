//! From an expression to a plan. `None` means that there is no plan of the kind asked for.

use super::plan::{DEPTH, Each, Key, MAX_FEATURES, Member, Members, Plan, Set};
use crate::language::{
    Comparison, Evaluator, Expr, Fold, Function, Measure, Node, SetName, SetOperation, Type,
};

/// A part may be tried in two ways, so the number of attempts needs a bound.
const ATTEMPTS: usize = 100_000;

/// The plan of a truth value, and how many tables of answers it needs.
pub(crate) fn compile(evaluator: &Evaluator, expr: &Expr) -> (Plan, usize) {
    let mut compiler = Compiler {
        evaluator,
        folds: Vec::new(),
        tables: 0,
        attempts: 0,
    };
    let plan = (expr.ty() == Type::Truth).then(|| compiler.integer(expr));
    let plan = plan
        .flatten()
        .unwrap_or_else(|| Plan::Evaluated(expr.clone()));
    (plan, compiler.tables)
}

struct Compiler<'a> {
    evaluator: &'a Evaluator<'a>,
    /// The shape of each enclosing fold, outermost first.
    folds: Vec<usize>,
    tables: usize,
    attempts: usize,
}

impl Compiler<'_> {
    fn integer(&mut self, expr: &Expr) -> Option<Plan> {
        self.attempts += 1;
        if self.attempts > ATTEMPTS {
            return None;
        }
        if expr.ty() == Type::Number && expr.is_closed() && !expr.is_symbolic() {
            let number = self.evaluator.number(expr, &[]).ok()?;
            return number.to_i64().map(Plan::Constant);
        }
        let direct = self.direct(expr);
        if direct.is_some() || expr.ty() != Type::Truth || expr.uses_members() {
            return direct;
        }
        let mut keys = Vec::new();
        if self.keys_below(expr, &mut keys).is_none() {
            return Some(Plan::Evaluated(expr.clone()));
        }
        self.tables += 1;
        Some(Plan::Remembered {
            expr: expr.clone(),
            keys,
            table: self.tables - 1,
        })
    }

    fn direct(&mut self, expr: &Expr) -> Option<Plan> {
        Some(match expr.node() {
            Node::Variable(index) if expr.ty() == Type::Number => Plan::Natural(*index),
            Node::Sum(terms) => self.linear(terms.iter().map(|term| (1, term)))?,
            Node::Negate(operand) => self.linear([(-1, operand)])?,
            Node::Product(factors) => {
                let truths = factors
                    .iter()
                    .map(|own| matches!(own.node(), Node::Indicator(_)));
                Plan::Product(truths.zip(self.integers(factors)?).collect())
            }
            Node::Function(Function::Min, all) => Plan::Min(self.integers(all)?),
            Node::Function(Function::Max, all) => Plan::Max(self.integers(all)?),
            Node::Indicator(truth) => self.integer(truth)?,
            Node::And(all) => Plan::And(self.integers(all)?),
            Node::Or(all) => Plan::Or(self.integers(all)?),
            Node::Not(truth) => Plan::Not(Box::new(self.integer(truth)?)),
            Node::Even(number) => Plan::Even(Box::new(self.integer(number)?)),
            Node::Compare(Comparison::MuchLess, ..) => return None,
            Node::Compare(comparison, a, b) => match a.ty() {
                Type::Number => Plan::Sign(*comparison, Box::new(self.linear([(1, a), (-1, b)])?)),
                Type::Vertices => Plan::SameVertices(set(a)?, set(b)?),
                _ => Plan::SameMember(self.member(a)?.level, self.member(b)?.level),
            },
            Node::Count(of) => Plan::Count(members(of)?),
            Node::Fold { fold, set, body } => {
                let (level, body) = self.inside(set, |compiler| compiler.integer(body))?;
                Plan::Fold {
                    fold: *fold,
                    members: members(set)?,
                    level,
                    body: Box::new(body),
                }
            }
            Node::Degree(vertex) => Plan::Degree(self.member(vertex)?),
            Node::IndexPower(vertex) => Plan::IndexPower(self.member(vertex)?),
            Node::Label(edge) => Plan::Label(self.member(edge)?),
            Node::Ends(edge, of) => Plan::Ends(self.member(edge)?, set(of)?),
            Node::Within(edge, of) => Plan::Within(self.member(edge)?, set(of)?),
            Node::Contains(edge, of) if of.ty() == Type::Edges => {
                Plan::OfKinds(self.member(edge)?, kinds(of)?)
            }
            Node::Contains(vertex, of) => Plan::Contains(self.member(vertex)?, set(of)?),
            Node::Measure(
                measure @ (Measure::Labels | Measure::Degree | Measure::Components),
                shape,
            ) => Plan::Measure(*measure, variable(shape)?),
            Node::Is(property, shape) => Plan::Is(*property, variable(shape)?),
            _ => return None,
        })
    }

    fn integers(&mut self, all: &[Expr]) -> Option<Vec<Plan>> {
        all.iter().map(|expr| self.integer(expr)).collect()
    }

    /// One flat sum, with constant terms and factors gathered.
    fn linear<'e>(&mut self, terms: impl IntoIterator<Item = (i64, &'e Expr)>) -> Option<Plan> {
        let (mut constant, mut flat) = (0, Vec::new());
        for (multiplier, term) in terms {
            gather(multiplier, self.integer(term)?, &mut constant, &mut flat)?;
        }
        Some(Plan::Linear(constant, flat))
    }

    /// Runs `compile` within a fold over `set`, and says at which level that is.
    fn inside<T>(
        &mut self,
        set: &Expr,
        compile: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(usize, T)> {
        let level = Some(self.folds.len()).filter(|&level| level < DEPTH)?;
        self.folds.push(variable(set.owner()?)?);
        let compiled = compile(self);
        self.folds.pop();
        Some((level, compiled?))
    }

    fn member(&self, expr: &Expr) -> Option<Member> {
        let Node::Member(depth) = *expr.node() else {
            return None;
        };
        let level = self.folds.len().checked_sub(depth + 1)?;
        Some(Member {
            level,
            shape: self.folds[level],
        })
    }

    /// Adds keys that determine the value of `expr`, which uses no member.
    fn keys(&mut self, expr: &Expr, keys: &mut Vec<Key>) -> Option<()> {
        if expr.is_closed() {
            return Some(());
        }
        // A product that is zero may or may not end the product around it, so its factors are the keys.
        let whole =
            is_arithmetic(expr) && (matches!(expr.node(), Node::Indicator(_)) || !may_stop(expr));
        match whole.then(|| self.integer(expr)).flatten() {
            Some(plan) => keys.push(Key::Integer(plan)),
            None => self.keys_below(expr, keys)?,
        }
        Some(())
    }

    fn keys_below(&mut self, expr: &Expr, keys: &mut Vec<Key>) -> Option<()> {
        match expr.node() {
            _ if expr.is_closed() => {}
            Node::Weight(of) => keys.push(Key::Counts(variable(of.owner()?)?, set(of)?)),
            Node::Entries(of) => {
                let shape = variable(of.owner()?)?;
                keys.push(Key::Counts(shape, Set::Named(SetName::Vertices, shape)));
                if let Members::OfKindVariable(_, kind) = members(of)? {
                    keys.push(Key::Integer(Plan::Natural(kind)));
                }
            }
            Node::Measure(Measure::Norm, shape)
                if !self.evaluator.scope().model().may_be_sparse() =>
            {
                keys.push(Key::Norm(variable(shape)?))
            }
            Node::Fold { fold, set, body } => {
                let mut features = Vec::new();
                let (level, features) = self.inside(set, |compiler| {
                    compiler.features(body, &mut features, keys)?;
                    let plan = |feature: &Expr| match feature.node() {
                        Node::Weight(vertex) => compiler.member(vertex).map(Plan::TypeOf),
                        _ => compiler.integer(feature),
                    };
                    (features.len() <= MAX_FEATURES).then(|| features.iter().map(plan).collect())?
                })?;
                let sorted = *fold == Fold::Sum || *fold == Fold::Product && !may_stop(body);
                keys.push(Key::Each(Each {
                    members: members(set)?,
                    level,
                    features,
                    sorted,
                }));
            }
            // No key holds the value of a variable that stands for a set.
            node if node.variable().is_some() => return None,
            node => {
                let operands = Some(node.operands()).filter(|operands| !operands.is_empty())?;
                operands
                    .into_iter()
                    .try_for_each(|operand| self.keys(operand, keys))?;
            }
        }
        Some(())
    }

    /// Sorts what a fold's body depends on into `features` of the member, and other `keys`.
    fn features(
        &mut self,
        expr: &Expr,
        features: &mut Vec<Expr>,
        keys: &mut Vec<Key>,
    ) -> Option<()> {
        let operands = expr.node().operands();
        if !expr.uses_members() {
            self.keys(expr, keys)?;
        } else if operands.is_empty() || !operands.iter().all(|operand| is_arithmetic(operand)) {
            features.extend((!features.contains(expr)).then(|| expr.clone()));
        } else {
            operands
                .into_iter()
                .try_for_each(|operand| self.features(operand, features, keys))?;
        }
        Some(())
    }
}

fn gather(
    multiplier: i64,
    plan: Plan,
    constant: &mut i64,
    flat: &mut Vec<(i64, Plan)>,
) -> Option<()> {
    match plan {
        Plan::Constant(value) => {
            *constant = constant.checked_add(multiplier.checked_mul(value)?)?
        }
        Plan::Linear(value, terms) => {
            for (inner, term) in terms.into_iter().chain([(1, Plan::Constant(value))]) {
                gather(multiplier.checked_mul(inner)?, term, constant, flat)?;
            }
        }
        Plan::Product(mut factors) => match factors[..] {
            [(false, Plan::Constant(value)), _] => {
                let (_, rest) = factors.pop()?;
                gather(multiplier.checked_mul(value)?, rest, constant, flat)?
            }
            _ => flat.push((multiplier, Plan::Product(factors))),
        },
        _ => flat.push((multiplier, plan)),
    }
    Some(())
}

fn is_arithmetic(expr: &Expr) -> bool {
    matches!(expr.ty(), Type::Number | Type::Truth)
}

/// Whether it can be a factor that ends its product.
fn may_stop(expr: &Expr) -> bool {
    match expr.node() {
        Node::Indicator(_) => true,
        Node::Product(factors) => factors.iter().any(may_stop),
        Node::Negate(inner) => may_stop(inner),
        Node::Fold { fold, body, .. } => *fold == Fold::Product && may_stop(body),
        _ => false,
    }
}

fn variable(shape: &Expr) -> Option<usize> {
    match *shape.node() {
        Node::Variable(index) => Some(index),
        _ => None,
    }
}

fn set(expr: &Expr) -> Option<Set> {
    Some(match expr.node() {
        Node::Set(name, shape) => Set::Named(*name, variable(shape)?),
        Node::Combine(operation, a, b) => Set::Combine(*operation, Box::new([set(a)?, set(b)?])),
        Node::Reach { from, stop } => {
            Set::Reach(variable(from.owner()?)?, Box::new([set(from)?, set(stop)?]))
        }
        _ => return None,
    })
}

fn members(expr: &Expr) -> Option<Members> {
    let shape = variable(expr.owner()?)?;
    match expr.node() {
        Node::Set(SetName::OfKindVariable(index), _) => {
            Some(Members::OfKindVariable(shape, *index))
        }
        _ if expr.ty() == Type::Edges => Some(Members::Edges(shape, kinds(expr)?)),
        _ => set(expr).map(Members::Vertices),
    }
}

fn kinds(expr: &Expr) -> Option<u64> {
    match expr.node() {
        Node::Set(SetName::Edges, _) => Some(u64::MAX),
        Node::Set(SetName::OfKind(id), _) => 1_u64.checked_shl(u32::try_from(*id).ok()?),
        Node::Combine(SetOperation::Union, a, b) => Some(kinds(a)? | kinds(b)?),
        Node::Combine(SetOperation::Intersection, a, b) => Some(kinds(a)? & kinds(b)?),
        Node::Combine(SetOperation::Difference, a, b) => Some(kinds(a)? & !kinds(b)?),
        _ => None,
    }
}
