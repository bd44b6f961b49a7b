//! What certificates and shards hold of a lemma, and how it is checked again.

use super::plan::Effort;
use super::{
    Counts, Cut, Found, MAX_GLUINGS, Outcome, Size, Smallest, Unsettled, check, samples,
    search_afresh,
};
use crate::kernel::lemma::{Claim, Rejection};
use crate::language::{Class, Evaluator};
use crate::number::{Constraint, Point};
use crate::reader::lemma::{
    Certificate, Instance, LemmaError, Member, Refuted, Written, fits_model,
};
use crate::search::arithmetic::Regime;
use crate::shape::pattern::{Gluing, Pattern, SeparatorClause};
use crate::shape::{Edge, KindId, MAX_LABEL, Shape, TypeId, Vertex};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

const MALFORMED: LemmaError = LemmaError::Rejected(Rejection::Malformed);

/// An [`Instance`], with its vertices numbered as they were, since patterns and separators name them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredInstance {
    point: Point,
    members: Vec<StoredMember>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum StoredMember {
    /// An edge is its kind, its ends and its label. An index lists vertices with their powers.
    Shape {
        types: Vec<TypeId>,
        edges: Vec<(KindId, Vec<Vertex>, u32)>,
        indices: [Vec<(Vertex, u32)>; 2],
    },
    Pattern([Vec<Vertex>; 3]),
    Separator(Vec<Vertex>),
    Natural(u64),
    Type(TypeId),
    Kind(KindId),
}

impl From<&Instance> for StoredInstance {
    fn from(instance: &Instance) -> Self {
        let members = instance.members.iter().map(|member| match member {
            Member::Shape(shape) => StoredMember::Shape {
                types: shape.types().collect(),
                edges: shape
                    .edges()
                    .iter()
                    .map(|edge| (edge.kind(), edge.ends().collect(), edge.label()))
                    .collect(),
                indices: [shape.left(), shape.right()].map(|index| index.iter().collect()),
            },
            Member::Pattern(pattern) => StoredMember::Pattern(pattern.images().clone()),
            Member::Separator(set) => StoredMember::Separator(set.iter().collect()),
            Member::Natural(number) => StoredMember::Natural(*number),
            Member::Type(id) => StoredMember::Type(*id),
            Member::Kind(id) => StoredMember::Kind(*id),
        });
        Self {
            point: instance.point.clone(),
            members: members.collect(),
        }
    }
}

impl StoredInstance {
    /// Checks that each member is of the right sort and lies in the model, and no more.
    fn restore(&self, written: Written) -> Result<Instance, LemmaError> {
        let (model, order) = (written.scope().model(), written.at(&self.point));
        let evaluator = Evaluator::new(written.scope(), &order);
        let mut instance = Instance {
            point: self.point.clone(),
            members: Vec::new(),
        };
        for (place, member) in self.members.iter().enumerate() {
            let class = &written.lemma.variables.get(place).ok_or(MALFORMED)?.class;
            let shape = |expr| evaluator.shape(expr, &instance.bindings());
            let member = match (member, class) {
                (
                    StoredMember::Shape {
                        types,
                        edges,
                        indices: [u, v],
                    },
                    _,
                ) if super::listed_class(class).is_some() => {
                    let edge = |(kind, ends, label): &(KindId, Vec<Vertex>, u32)| {
                        let fits =
                            model.kinds.get(*kind)?.ends.len() == ends.len() && *label <= MAX_LABEL;
                        fits.then(|| Edge::new(model, *kind, ends.iter().copied(), *label))
                    };
                    let edges = edges.iter().map(edge).collect::<Option<Vec<_>>>();
                    let edges = edges.filter(|_| types.iter().all(|t| *t < model.types.len()));
                    edges
                        .and_then(|edges| Shape::new(types, edges, u.clone(), v.clone()).ok())
                        .map(Member::Shape)
                }
                (
                    StoredMember::Pattern(images),
                    Class::Pattern([g, t, h]) | Class::Overlap([g, t, h]),
                ) => {
                    let (parts, mut found) = ([&shape(g)?, &shape(t)?, &shape(h)?], None);
                    if Gluing::count(&[parts[0], parts[1], &parts[2].transpose()])? <= MAX_GLUINGS {
                        Pattern::each(parts, SeparatorClause::Dropped, |pattern| {
                            found = found
                                .take()
                                .or((pattern.images() == images).then_some(pattern));
                            Ok::<_, LemmaError>(())
                        })?;
                    }
                    found.map(Member::Pattern)
                }
                (StoredMember::Separator(set), Class::Separator(of)) => {
                    let vertices = shape(of)?.vertex_count();
                    set.iter()
                        .all(|vertex| *vertex < vertices)
                        .then(|| Member::Separator(set.iter().copied().collect()))
                }
                (StoredMember::Natural(number), Class::Natural) => u32::try_from(*number)
                    .ok()
                    .map(|_| Member::Natural(*number)),
                (StoredMember::Type(id), Class::Type) => Some(Member::Type(*id)),
                (StoredMember::Kind(id), Class::Kind) => Some(Member::Kind(*id)),
                _ => None,
            };
            let member = member.filter(|member| fits_model(&evaluator, member.binding()));
            instance
                .members
                .push(member.ok_or(LemmaError::OutsideClass(place))?);
        }
        Ok(instance)
    }
}

/// The evidence for a verdict of `proved` or `refuted`. Nothing in it is trusted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Evidence {
    Proof {
        example: StoredInstance,
        /// Instances that meet the premises in the claim.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        meeting: Vec<StoredInstance>,
        certificate: Certificate,
    },
    Counterexample(Found<StoredInstance>),
}

impl Evidence {
    /// Migrates evidence of version 2 by finding it again. Its proofs have a step for each way through
    /// the lemma as their release read it, and its counterexamples may rest on how parts were numbered.
    pub(crate) fn renewed(&self, written: Written, regime: &Regime) -> Option<Self> {
        let mut renewed = self.clone();
        let Self::Proof { certificate, .. } = &mut renewed else {
            return search_afresh(written, regime, Effort::Thorough).evidence();
        };
        *certificate = crate::search::lemma::prove(written)?;
        Some(renewed)
    }
}

impl Outcome {
    pub(crate) fn evidence(&self) -> Option<Evidence> {
        let counterexample = self.examples.failing.first().map(|found| Found {
            what: found.what.instance().into(),
            when: found.when.clone(),
        });
        let proof = self.proved.as_ref().map(|proved| Evidence::Proof {
            example: proved.example().into(),
            meeting: self.meeting(),
            certificate: proved.certificate().clone(),
        });
        counterexample.map(Evidence::Counterexample).or(proof)
    }

    fn meeting(&self) -> Vec<StoredInstance> {
        let each = self.examples.meeting.values().flat_map(Smallest::iter);
        each.map(Into::into).collect()
    }

    /// Takes each of some instances for the premises that it meets.
    fn admit_meeting(
        &mut self,
        all: &[StoredInstance],
        written: Written,
    ) -> Result<(), LemmaError> {
        let premises = written.premises();
        for stored in all {
            let instance = stored.restore(written)?;
            let holds = written.holds_of(&instance)?;
            for place in premises
                .iter()
                .positions(|own| holds && written.meets(&instance, own))
            {
                let meeting = self.examples.meeting.entry(place).or_default();
                meeting.offer(&instance.bindings(), || Some(instance.clone()));
            }
        }
        self.unmet = self.examples.unmet(written);
        Ok(())
    }

    /// Checks some evidence, and takes what it shows. A statement is tested on small instances again.
    pub(crate) fn admit(
        &mut self,
        evidence: &Evidence,
        written: Written,
        regime: &Regime,
    ) -> Result<(), LemmaError> {
        match evidence {
            Evidence::Proof {
                example,
                meeting,
                certificate,
            } => {
                self.admit_meeting(&[std::slice::from_ref(example), meeting].concat(), written)?;
                // A certificate need not list instances that a search would find.
                if self.unmet.is_some() {
                    let found = search_afresh(written, regime, Effort::Thorough);
                    self.admit_meeting(&found.meeting(), written)?;
                }
                self.proved = Some(check(
                    written,
                    certificate,
                    &example.restore(written)?,
                    &samples(written, regime),
                )?);
            }
            Evidence::Counterexample(Found { what, when }) => {
                let instance = what.restore(written)?;
                let what = Refuted::check(written, instance.clone())?;
                let when = when_true(when, &instance, written)?;
                self.examples
                    .failing
                    .offer(&instance.bindings(), || Some(Found { what, when }));
            }
        }
        Ok(())
    }
}

/// The case that an instance is said to come from, if its point does lie there.
fn when_true(
    when: &[Constraint],
    instance: &Instance,
    written: Written,
) -> Result<Vec<Constraint>, LemmaError> {
    let (symbols, model) = (written.scope().symbols(), written.scope().model());
    let mut used = when.iter().flat_map(|fact| fact.polynomial.symbols());
    let is_named = used.all(|own| own < symbols.unused() || symbols.is_log(own));
    (is_named && model.is_in_case(&instance.point, when))
        .then(|| when.to_vec())
        .ok_or(MALFORMED)
}

/// One shard's share of an [`Outcome`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Share {
    evidence: Option<Evidence>,
    why_not_proved: Option<String>,
    meeting: Vec<StoredInstance>,
    tight: Vec<Found<StoredInstance>>,
    /// An instance without a value, and one without an exact value, each with the reason.
    unsettled: [Option<(StoredInstance, String)>; 2],
    levels: Vec<(Size, Counts)>,
    each: Vec<(String, Vec<Size>)>,
    largest_power: u32,
    largest_natural: Option<u64>,
    cut: Option<Cut>,
}

impl From<&Outcome> for Share {
    fn from(outcome: &Outcome) -> Self {
        let examples = &outcome.examples;
        let unsettled = |list: &Smallest<Unsettled, 1>| {
            list.first()
                .map(|own| ((&own.instance).into(), own.reason.clone()))
        };
        let tight = examples.tight.iter().map(|found| Found {
            what: (&found.what).into(),
            when: found.when.clone(),
        });
        Self {
            evidence: outcome.evidence(),
            why_not_proved: outcome.why_not_proved.clone(),
            meeting: outcome.meeting(),
            tight: tight.collect(),
            unsettled: [&examples.undefined, &examples.inexact].map(unsettled),
            levels: outcome.levels.clone(),
            each: outcome.each.clone(),
            largest_power: outcome.largest_power,
            largest_natural: outcome.largest_natural,
            cut: outcome.cut.filter(|cut| !matches!(cut, Cut::Stopped(_))),
        }
    }
}

/// The outcome of a whole search. Its proof and its counterexample are checked again; only that
/// the shards searched what they say is taken from them.
pub(crate) fn merge(
    shares: &[&Share],
    written: Written,
    regime: &Regime,
) -> Result<Outcome, LemmaError> {
    let shares = shares
        .iter()
        .filter(|share| share.cut != Some(Cut::Elsewhere))
        .collect_vec();
    // A shard with a counterexample ends at that size, and so does the whole search.
    let shortest = shares
        .iter()
        .min_by_key(|share| share.levels.len())
        .ok_or(MALFORMED)?;
    let mut whole = Outcome {
        levels: shortest
            .levels
            .iter()
            .map(|(size, _)| (*size, Counts::default()))
            .collect(),
        each: shortest.each.clone(),
        largest_power: shortest.largest_power,
        largest_natural: shortest.largest_natural,
        cut: shortest.cut,
        ..Outcome::default()
    };
    for share in &shares {
        for ((_, sum), (_, counts)) in whole.levels.iter_mut().zip(&share.levels) {
            *sum = *sum + *counts;
        }
        whole.admit_meeting(&share.meeting, written)?;
        let is_reached = |instance: &Instance| {
            let shapes = instance.members.iter().map(|member| {
                if let Member::Shape(shape) = member {
                    shape.vertex_count()
                } else {
                    0
                }
            });
            shapes.sum::<usize>() < shortest.levels.len()
        };
        for Found { what, when } in &share.tight {
            let instance = what.restore(written)?;
            let when = when_true(when, &instance, written)?;
            let is_example = is_reached(&instance) && written.holds_of(&instance).is_ok();
            whole.examples.tight.offer(&instance.bindings(), || {
                is_example.then(|| Found {
                    what: instance.clone(),
                    when,
                })
            });
        }
        let lists = [&mut whole.examples.undefined, &mut whole.examples.inexact];
        for (list, unsettled) in lists.into_iter().zip(&share.unsettled) {
            let Some((stored, reason)) = unsettled else {
                continue;
            };
            let (instance, reason) = (stored.restore(written)?, reason.clone());
            list.offer(&instance.bindings(), || {
                is_reached(&instance).then(|| Unsettled {
                    instance: instance.clone(),
                    reason,
                })
            });
        }
        whole.why_not_proved = whole.why_not_proved.or(share.why_not_proved.clone());
    }
    for evidence in shares.iter().filter_map(|share| share.evidence.as_ref()) {
        let wants_proof = whole.proved.is_none() && whole.unmet.is_none();
        if wants_proof || matches!(evidence, Evidence::Counterexample(_)) {
            whole.admit(evidence, written, regime)?;
        }
    }
    whole
        .proved
        .take_if(|_| whole.examples.failing.is_full() || whole.examples.undefined.is_full());
    Ok(whole)
}
