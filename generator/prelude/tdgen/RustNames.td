// Fixes the Rust names of what a spec declares, so that they stay as the spec grows.
//
// A fixed name wins every collision. That of a type or a variant does not start with a small letter.

#ifndef TDGEN_RUST_NAMES_TD
#define TDGEN_RUST_NAMES_TD

// One more superclass, for a def of your own:
//
//   def int_toy_a_b : Intrinsic<[]>, RustName<"AB">;
class RustName<string identifier> {
  string RustIdentifier = identifier;
}

// For a def that a multiclass or another file makes:
//
//   def : RustNameOf<"int_toy_a_b", "AB">;
class RustNameOf<string def_name, string identifier> {
  string DefName = def_name;
  string RustIdentifier = identifier;
}

// For the value named `value` of an `ImmEnum`.
class RustNameOfValue<string def_name, string value, string identifier> {
  string DefName = def_name;
  string ValueName = value;
  string RustIdentifier = identifier;
}

// For the method that the field `field_name` gives an `EnumOf`.
class RustNameOfField<string def_name, string field_name, string identifier> {
  string DefName = def_name;
  string FieldName = field_name;
  string RustIdentifier = identifier;
}

// The module of a namespace of nodes, however many namespaces there are. "" is `nodes` itself.
class RustNameOfNamespace<string namespace, string identifier> {
  string Namespace = namespace;
  string RustIdentifier = identifier;
}

#endif // TDGEN_RUST_NAMES_TD
