// Instructions that are written as a name and modifiers, `name.first.second`, and the rules on
// which modifiers go together.
//
// Modifiers and groups are conditions: a modifier holds if it is written, and a group if one of its
// modifiers is. Nothing has a default, so `Not<Group>` is the way to speak of an absent group.

#ifndef TDGEN_MODIFIERS_TD
#define TDGEN_MODIFIERS_TD

include "tdgen/Targets.td"

// What an instruction takes: a group, or part of one.
class ModifierChoice;

// Gives a condition the words that messages call it by, such as "a width of 256 bits".
class Called<string description> {
  string Description = description;
}

// An instruction has at most one modifier of a group. `description` is a phrase like "a scope".
class ModifierGroup<string description> : Condition, ModifierChoice, Called<description> {
  bit IsMandatory = false;
}

// An instruction that takes this group has exactly one of its modifiers.
class MandatoryGroup<string description> : ModifierGroup<description> {
  let IsMandatory = true;
}

// `spelling` has no leading dot.
class ModifierSpelling<string spelling> {
  string Spelling = spelling;
  // Names the operand that the instruction has only with this modifier, if there is one.
  string AddsOperand = "";
}

// A member of `group`.
class Modifier<ModifierGroup group, string spelling> : Condition, ModifierSpelling<spelling> {
  ModifierGroup Group = group;
}

// A modifier that is a group of its own.
class ModifierFlag<string spelling> : ModifierGroup<"." # spelling>, ModifierSpelling<spelling>;

// Marks a group or a flag that does not change what an instruction means, so that `legalize` may
// drop it. Given the choice, it keeps the hint with the higher `preference`.
class Hint<int preference> {
  int Preference = preference;
}

// Of `group`, only these `modifiers`.
class Only<ModifierGroup group, list<Modifier> modifiers> : ModifierChoice {
  ModifierGroup Group = group;
  list<Modifier> Modifiers = modifiers;
}

// An instruction, with its groups in the order in which it is printed.
class Mnemonic<string spelling, list<ModifierChoice> takes, string summary = ""> {
  string Spelling = spelling;
  list<ModifierChoice> Takes = takes;
  string Summary = summary;
}

// Rules are tried in the order of their defs, and those on targets last.
class ModifierRule<string reason> {
  string Reason = reason;
  // The instructions that the rule is for. If empty, all that have something of each side of it.
  list<Mnemonic> Mnemonics = [];
}

// `first` and `second` cannot both hold.
class Excludes<Condition first, Condition second, string reason> : ModifierRule<reason> {
  Condition First = first;
  Condition Second = second;
}

// If `when` holds, so must `needed`.
class Needs<Condition when, Condition needed, string reason> : ModifierRule<reason> {
  Condition When = when;
  Condition Needed = needed;
}

// The modifiers of `columns` must match one of `rows`. A row has a cell for each column, and a cell
// lists alternatives: conditions on that column's group alone.
class LegalTuples<list<ModifierGroup> columns, list<list<list<Condition>>> rows, string reason>
    : ModifierRule<reason> {
  list<ModifierGroup> Columns = columns;
  list<list<list<Condition>>> Rows = rows;
}

// If `when` holds of the modifiers, `targets` must hold of the target.
class NeedsTarget<Condition when, Condition targets, string reason = ""> : ModifierRule<reason> {
  Condition When = when;
  Condition Targets = targets;
}

#endif // TDGEN_MODIFIERS_TD
