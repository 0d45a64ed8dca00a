// What a spec can say of its processors and versions besides their names and ranks.

#ifndef TDGEN_TARGET_DETAILS_TD
#define TDGEN_TARGET_DETAILS_TD

include "tdgen/Targets.td"

// A second base class of a processor or a version: `--target` and `FromStr` take these names too.
class TargetAliases<list<string> names> {
  list<string> AliasNames = names;
}

// A second base class of a processor: what tells it from the plain one of its rank.
class ProcessorVariant<string name> {
  string VariantName = name;
}

// Code for `processor` also runs on the processors that meet `hosts`.
class CodeRunsOn<TargetProcessor processor, Condition hosts> {
  TargetProcessor CodeFor = processor;
  Condition Hosts = hosts;
}

#endif // TDGEN_TARGET_DETAILS_TD
