// Whole instructions: several forms of one name, roles, and operands. It extends "tdgen/Modifiers.td".

#ifndef TDGEN_INSTRUCTIONS_TD
#define TDGEN_INSTRUCTIONS_TD

include "tdgen/Modifiers.td"

defvar TdgenAlways = AllOf<[]>;

// ---- Roles

// `group` under another name, so that an instruction can take it several times. The roles of one
// group are filled in the order of the text. A role stands wherever a group can.
class Role<ModifierGroup group, string description> : ModifierGroup<description> {
  ModifierGroup RoleOf = group;
  let IsMandatory = group.IsMandatory;
}

// One of `conditions`, which speak of the role's group, holds of `role`. Outside `Is` and the
// columns of a table, a modifier holds if it is written in any role.
class Is<ModifierGroup role, list<Condition> conditions> : Condition {
  ModifierGroup Role = role;
  list<Condition> Conditions = conditions;
}

// In the list of one instruction, these overrule a group's own `IsMandatory`. A flag can be mandatory.
class PresenceOf<ModifierChoice choice, bit isMandatory> : ModifierChoice {
  ModifierChoice Choice = choice;
  bit IsMandatory = isMandatory;
}
class Mandatory<ModifierChoice choice> : PresenceOf<choice, true>;
class Optional<ModifierChoice choice> : PresenceOf<choice, false>;

// Within one function, the listed `Mnemonics` that have a modifier of `group` all have the same.
class SameInFunction<ModifierGroup group, string reason> : ModifierRule<reason> {
  ModifierGroup Group = group;
}

// The assembler passes over these words where an instruction has no place for them, so the parser
// drops them. With no `Mnemonics` it is for all instructions.
class Ignores<list<string> spellings> : ModifierRule<""> {
  list<string> Spellings = spellings;
}

// The same, but only in an instruction of which `when` holds, and behind modifiers that meet `after`.
class IgnoresIf<Condition when, list<string> spellings, Condition after = AllOf<[]>>
    : Ignores<spellings> {
  Condition When = when;
  Condition After = after;
}

// These modifiers may be written again, to no effect.
class Repeatable<list<Condition> modifiers> : ModifierRule<""> {
  list<Condition> Modifiers = modifiers;
}

// ---- What an operand can be

// A set of operands. `Called` as a second base class gives it words in messages.
class OperandKind;

// A type that registers are declared with. As a kind, a register of exactly that type.
class RegisterType<string spelling, Condition targets = TdgenAlways> : OperandKind {
  string Spelling = spelling;
  Condition Targets = targets;
}

// A register that exists without a declaration. With a `length`, it is a vector of that many.
class NamedRegister<string spelling, RegisterType type, Condition targets = TdgenAlways,
                    string summary = "", int length = 0> : OperandKind {
  string Spelling = spelling;
  RegisterType Type = type;
  Condition Targets = targets;
  string Summary = summary;
  int Length = length;
}

// Any named register of one of `types`.
class NamedRegistersOf<list<RegisterType> types> : OperandKind {
  list<RegisterType> Types = types;
}

// What a name can stand for, such as a label or a variable. As a kind, a name of that sort.
class SymbolKind<string spelling, string description> : OperandKind, Called<description> {
  string Spelling = spelling;
}

// Any integer literal. "tdgen/Immediates.td" has those with rules.
def IntegerLiteral : OperandKind;

// A floating-point literal that is written with this many bits.
class FloatLiteral<int width> : OperandKind {
  int Width = width;
}

// `_`, which discards a result.
def Sink : OperandKind;

// `{a, b}`, or one register that is a vector of this length.
class VectorOf<OperandKind element, int length> : OperandKind {
  OperandKind Element = element;
  int Length = length;
}

// `{a, b}`, with a kind for each position.
class TupleOf<list<OperandKind> parts> : OperandKind {
  list<OperandKind> Parts = parts;
}

// A `vector` in which at least one element is of the kind `element`.
class Containing<OperandKind vector, OperandKind element> : OperandKind {
  OperandKind Kind = vector;
  OperandKind Element = element;
}

// `(a, b)`, of any length.
class ListOf<OperandKind element> : OperandKind {
  OperandKind Element = element;
}

// `[a]`, or `[a, b]` with several parts.
class AddressOf<list<OperandKind> parts> : OperandKind {
  list<OperandKind> Parts = parts;
}

// `a|b`.
class PairOf<OperandKind first, OperandKind second> : OperandKind {
  OperandKind First = first;
  OperandKind Second = second;
}

// `base+4`.
class Displaced<OperandKind base, OperandKind offset = IntegerLiteral> : OperandKind {
  OperandKind Kind = base;
  OperandKind Offset = offset;
}

// `!a`. `prefix` is one ASCII punctuation mark.
class Prefixed<string prefix, OperandKind kind> : OperandKind {
  string Prefix = prefix;
  OperandKind Kind = kind;
}

// `a.low`. A suffix has no dot, and in it `[0-3]` stands for one character of that range.
class Suffixed<OperandKind kind, list<string> suffixes> : OperandKind {
  OperandKind Kind = kind;
  list<string> Suffixes = suffixes;
}

// The first of `kinds` that fits. Put the one that needs least of the target first.
class Either<list<OperandKind> kinds> : OperandKind {
  list<OperandKind> Kinds = kinds;
}

// `kind` if `condition` holds of the modifiers, and otherwise nothing.
class When<Condition condition, OperandKind kind> : OperandKind {
  Condition When = condition;
  OperandKind Kind = kind;
}

// An operand of `kind` needs one of `targets`.
class OnTargets<Condition targets, OperandKind kind, string reason = ""> : OperandKind {
  Condition Targets = targets;
  OperandKind Kind = kind;
  string Reason = reason;
}

// Accepted, but left out of messages and rustdoc.
class Unlisted<OperandKind kind> : OperandKind {
  OperandKind Kind = kind;
}

// `kind`, which messages call `description`.
class Described<string description, OperandKind kind> : Either<[kind]>, Called<description>;

// A row of a table from modifiers to the operands that fit them.
class Fit<list<Condition> modifiers, OperandKind kind> {
  list<Condition> Modifiers = modifiers;
  OperandKind Kind = kind;
}

// What fits the modifier in `role`, which may be a plain group. Rows that an instruction has no
// modifier for are passed over, so one table serves many.
class GivenBy<ModifierGroup role, list<Fit> fits>
    : Either<!foreach(fit, fits, When<Is<role, fit.Modifiers>, fit.Kind>)>;

// ---- Lists of operands

// An operand, or a choice between runs of them.
class OperandItem;

class NamedOperand<string name, OperandKind kind, bit isRead, bit isWritten> : OperandItem {
  string Name = name;
  OperandKind Kind = kind;
  bit IsRead = isRead;
  bit IsWritten = isWritten;
}
class In<string name, OperandKind kind> : NamedOperand<name, kind, true, false>;
class Out<string name, OperandKind kind> : NamedOperand<name, kind, false, true>;
class InOut<string name, OperandKind kind> : NamedOperand<name, kind, true, true>;

// A run of operands, which is on offer if `when` holds of the modifiers.
class Branch<list<OperandItem> operands, Condition when = TdgenAlways> {
  list<OperandItem> Operands = operands;
  Condition When = when;
}

// One of `branches`.
class Branches<list<Branch> branches> : OperandItem {
  list<Branch> Branches = branches;
}

// `operands` are there exactly if `when` holds.
class If<Condition when, list<OperandItem> operands>
    : Branches<[Branch<[], Not<when>>, Branch<operands, when>]>;

// `operands` may be there, if `when` holds.
class Maybe<list<OperandItem> operands, Condition when = TdgenAlways>
    : Branches<[Branch<[]>, Branch<operands, when>]>;

// ---- Forms

// An instruction with its operands. Several forms may share a spelling if no text has the modifiers
// of two, so the Rust name comes from the def's name.
class Form<string spelling, list<ModifierChoice> takes, list<OperandItem> operands,
           string summary = ""> : Mnemonic<spelling, takes, summary> {
  list<OperandItem> Operands = operands;
  // The targets that have the form at all.
  Condition Targets = TdgenAlways;
}

#endif // TDGEN_INSTRUCTIONS_TD
