//! Finds the first target that has all that a module uses.

use std::fmt;

use tdgen_nvptx::targets::{Processor, Target, TargetSet, Version};

use crate::fault::{Fault, Origin};
use crate::feature::Feature;
use crate::finding::{Finding, Severity};
use crate::source::{Source, Span};

/// The first target for which a module is legal. It displays as `sm_80,ptx70`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LowestTarget {
    /// The first processor, by rank and plain before `f` before `a`.
    pub processor: Processor,
    /// The first version in which that processor has all that the module uses.
    pub version: Version,
    /// A note at the statement that rules out the processor before it, if there is one.
    pub processor_bound: Option<Finding>,
    /// A note at the statement that rules out the version before it, if there is one.
    pub version_bound: Option<Finding>,
}

impl LowestTarget {
    /// The processor with the version.
    pub fn target(&self) -> Target {
        Target::new(self.processor, self.version)
    }
}

impl fmt::Display for LowestTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.target().fmt(f)
    }
}

#[expect(
    clippy::large_enum_variant,
    reason = "there are few, and most are sets"
)]
enum Need {
    Instruction(TargetSet),
    Directive(Feature),
}

struct Demand {
    need: Need,
    span: Span,
    origin: Option<Origin>,
}

impl Demand {
    fn allows(&self, target: Target) -> bool {
        match self.need {
            Need::Instruction(targets) => targets.is_met_by(target),
            Need::Directive(feature) => feature.is_on(target),
        }
    }

    fn fault(&self, severity: Severity, source: Source<'_>, claim: &str) -> Fault {
        let message = format!("`{}` {claim}", source.quote(self.span));
        let mut fault = Fault::error(self.span, message);
        (fault.severity, fault.origin) = (severity, self.origin);
        fault
    }
}

/// The statements that rule out a target that those before them allow, so there are few.
pub(crate) struct Demands {
    list: Vec<Demand>,
    of_instructions: TargetSet,
    features: Vec<Feature>,
}

/// A lowest target, with notes at what sets its processor and its version.
pub(crate) type Answer = (Processor, Version, [Option<Fault>; 2]);

impl Demands {
    pub(crate) fn new() -> Self {
        Self {
            list: Vec::new(),
            of_instructions: TargetSet::ALL,
            features: Vec::new(),
        }
    }

    pub(crate) fn add_instruction(
        &mut self,
        targets: TargetSet,
        span: Span,
        origin: Option<Origin>,
    ) {
        let left = self.of_instructions & targets;
        if left != self.of_instructions {
            self.of_instructions = left;
            let need = Need::Instruction(targets);
            self.list.push(Demand { need, span, origin });
        }
    }

    pub(crate) fn add_feature(&mut self, feature: Feature, span: Span, origin: Option<Origin>) {
        if !self.features.contains(&feature) {
            self.features.push(feature);
            let need = Need::Directive(feature);
            self.list.push(Demand { need, span, origin });
        }
    }

    pub(crate) fn answer(&self, source: Source<'_>) -> Result<Answer, Box<Fault>> {
        let pairs = Processor::ALL.iter().flat_map(|&processor| {
            let versions = Version::ALL.iter();
            versions.map(move |&version| (processor, version))
        });
        let target = |(processor, version): (Processor, Version)| Target::new(processor, version);
        let mut left: Vec<_> = pairs
            .filter(|&pair| target(pair).verify().is_ok())
            .collect();
        let (mut lowest, mut sets_processor) = (left[0], None);
        for demand in &self.list {
            left.retain(|&pair| demand.allows(target(pair)));
            let Some(&first) = left.first() else {
                return Err(self.conflict(demand, target(lowest), source).into());
            };
            if first.0 != lowest.0 {
                sets_processor = Some(demand);
            }
            lowest = first;
        }
        let (processor, version) = lowest;
        let earlier = Version::ALL.iter().rfind(|&&earlier| earlier < version);
        let earlier = earlier.map(|&earlier| Target::new(processor, earlier));
        // If no earlier version knows the processor, what sets the one sets the other.
        let sets_version = match earlier.filter(|earlier| earlier.verify().is_ok()) {
            Some(earlier) => self.list.iter().find(|demand| !demand.allows(earlier)),
            None => earlier.and(sets_processor),
        };
        let note = |demand: Option<&Demand>, claim: String| {
            demand.map(|demand| demand.fault(Severity::Note, source, &claim))
        };
        let notes = [
            note(sets_processor, format!("sets the processor to {processor}")),
            note(sets_version, format!("sets the version to {version}")),
        ];
        Ok((processor, version, notes))
    }

    /// `demand` leaves no target, where those before it left `lowest` and perhaps more.
    fn conflict(&self, demand: &Demand, lowest: Target, source: Source<'_>) -> Fault {
        let claim = format!("is on no target that has the statements before it, such as {lowest}");
        let needs = match demand.need {
            Need::Instruction(targets) => format!("it needs {targets}"),
            Need::Directive(feature) => feature.to_string(),
        };
        let fault = demand.fault(Severity::Error, source, &claim);
        fault.with_help(Some(needs))
    }
}
