// Tables in LLVM's vocabulary. Include this or "llvm/TableGen/SearchableTable.td", not both.

#ifndef TDGEN_SEARCHABLE_TABLE_TD
#define TDGEN_SEARCHABLE_TABLE_TD

// An enum with a variant for each def of `FilterClass`.
class GenericEnum {
  string FilterClass;
  // Without it, a variant has its def's name.
  string NameField;
  // Without it, the variants are sorted by name and count from 0.
  string ValueField;
}

// A row for each def of `FilterClass`, sorted by the primary key and then by all of `Fields`.
//
// To give a field F the type of a `GenericEnum`, declare: string TypeOf_F = "Enum";
class GenericTable {
  string FilterClass;
  // A bit that a def must set to get a row.
  string FilterClassField;
  // The name of the rows' type.
  string CppTypeName = FilterClass;
  list<string> Fields;

  // The fields that the function `PrimaryKeyName` takes.
  list<string> PrimaryKey;
  string PrimaryKeyName;
  // It has no effect, since a lookup hashes its key.
  bit PrimaryKeyEarlyOut = false;
  // Whether the function gives all rows with a key, or only the first.
  bit PrimaryKeyReturnRange = false;
}

// A function, named after this def, that gives the first row with a key. Strings match in either case.
class SearchIndex {
  GenericTable Table;
  list<string> Key;
  // It has no effect.
  bit EarlyOut = false;
}

// The older form. A subclass C gives the table `CsList` of all its own fields, the enum `CValues`,
// and a function `lookupCByF` for each F of `SearchableFields`.
class SearchableTable {
  list<string> SearchableFields;
  // With `?`, there is no enum.
  string EnumNameField = "Name";
  string EnumValueField;
}

#endif // TDGEN_SEARCHABLE_TABLE_TD
