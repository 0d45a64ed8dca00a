// Rust enums of the defs of any class. Classes and fields are named by strings, so this also works
// as an overlay on files that you cannot edit.

#ifndef TDGEN_TABLES_TD
#define TDGEN_TABLES_TD

// An enum with a variant for each def of the class `class_name`, and a method for each of `fields`.
// It has the name of this def or, if that has none, of the class.
//
// Where several enums could hold the defs in a field F, choose one: string TypeOf_F = "Enum";
class EnumOf<string class_name, list<string> fields = []> {
  string EnumeratedClass = class_name;
  list<string> Fields = fields;

  // Keeps the defs in which all of these bits or numbers are set, and not 0.
  list<string> Where = [];
  // Drops the defs in which one of these is.
  list<string> Unless = [];
  // Starts from the defs of these names, in this order.
  list<string> Only = ?;

  // The string that names a variant, in place of the def's name.
  string NameField = ?;
  // The string that is its rustdoc.
  string DocField = ?;
  // The number that is its discriminant.
  string ValueField = ?;
}

// A function, named after this def, from the fields `key` to variants. It never finds a def that
// leaves a part of the key unset.
class EnumLookup<EnumOf table, list<string> key, bit is_unique> {
  EnumOf SearchedEnum = table;
  list<string> Key = key;
  bit IsUnique = is_unique;
  // Whether strings match in either case of ASCII.
  bit IgnoreCase = false;
}

// Gives an `Option`. No two defs may have the same key.
class LookupOne<EnumOf table, list<string> key> : EnumLookup<table, key, true>;

// Gives a slice, in the order of the enum.
class LookupAll<EnumOf table, list<string> key> : EnumLookup<table, key, false>;

#endif // TDGEN_TABLES_TD
