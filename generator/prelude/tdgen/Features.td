// Features: what a processor has, and a target can add with `+name` or take away with `-name`.
//
// LLVM's `SubtargetFeature` defs are features too. Test those with `HasFeatures`.

#ifndef TDGEN_FEATURES_TD
#define TDGEN_FEATURES_TD

include "tdgen/Targets.td"

// A feature, named by its def. A target that has it has all of `implied` too.
class TargetFeature<list<TargetFeature> implied = [], string description = ""> {
  list<TargetFeature> ImpliedFeatures = implied;
  string FeatureDescription = description;
}

// More that `feature` implies, for features that are defined after it.
class FeatureImplies<TargetFeature feature, list<TargetFeature> implied> {
  TargetFeature ImplyingFeature = feature;
  list<TargetFeature> ImpliedFeatures = implied;
}

// No target has more than one of `features`.
class ExclusiveFeatures<list<TargetFeature> features> {
  list<TargetFeature> RivalFeatures = features;
}

// A second base class of a processor: what it has unless a target says otherwise.
class WithFeatures<list<TargetFeature> features> {
  list<TargetFeature> OwnFeatures = features;
}

// The target has `feature`.
class HasFeature<TargetFeature feature> : Condition {
  TargetFeature TestedFeature = feature;
}

// The target has features by these names, as in "aes,(avx|sse2)": `,` is and, and `|` is or.
// A spec that declares no feature gets one for each name.
class HasFeatures<string expression> : Condition {
  string FeatureExpression = expression;
}

#endif // TDGEN_FEATURES_TD
