// Targets, and conditions on them.
//
// A target is a processor and a version of the instruction set. Either may be left out, and then
// stands for any that goes with the other. The def names are what `--target` and the generated
// `FromStr` take.

#ifndef TDGEN_TARGETS_TD
#define TDGEN_TARGETS_TD

// Something that holds or not: of a target, or of an instruction's modifiers.
class Condition;

// Holds if every one of `conditions` does, so always if there are none.
class AllOf<list<Condition> conditions> : Condition {
  list<Condition> Conditions = conditions;
}

// Holds if one of `conditions` does, so never if there are none.
class AnyOf<list<Condition> conditions> : Condition {
  list<Condition> Conditions = conditions;
}

// Holds unless `condition` does.
class Not<Condition condition> : Condition {
  Condition Negated = condition;
}

// A processor or a version. Bounds compare ranks.
class TargetPart<int rank> {
  int Rank = rank;
}

// Variants of one processor share its rank, and are declared after it.
class TargetProcessor<int rank> : TargetPart<rank> {
  // The versions that know this processor. With any other, it is not a target.
  Condition KnownIn = AllOf<[]>;
}

// No two versions have the same rank.
class TargetVersion<int rank> : TargetPart<rank>;

// The processor, or the version, has the rank of `bound` or a higher one.
class AtLeast<TargetPart bound> : Condition {
  TargetPart Bound = bound;
}

// The processor, or the version, has the rank of `bound` or a lower one.
class AtMost<TargetPart bound> : Condition {
  TargetPart Bound = bound;
}

// The processor, or the version, has a lower rank than `bound`.
class Before<TargetPart bound> : Not<AtLeast<bound>>;

// The processor is exactly one of `processors`.
class OnProcessors<list<TargetProcessor> processors> : Condition {
  list<TargetProcessor> Processors = processors;
}

// A minimum for both parts.
class Since<TargetProcessor processor, TargetVersion version>
    : AllOf<[AtLeast<processor>, AtLeast<version>]>;

// Exactly these processors, from `version` on.
class OnProcessorsSince<list<TargetProcessor> processors, TargetVersion version>
    : AllOf<[OnProcessors<processors>, AtLeast<version>]>;

#endif // TDGEN_TARGETS_TD
