// An overlay on MLIR's `arith` dialect, whose files stay as they are.
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "tdgen/Tables.td"

// MLIR keeps the cases of an enum in a list, as defs without names.
class CasesOf<EnumInfo info> : EnumOf<"EnumCase", ["str"]> {
  let Only = !foreach(case, info.enumerants, !cast<string>(case));
  let NameField = "symbol";
  let ValueField = "value";
}
def IntegerPredicate : CasesOf<Arith_CmpIPredicateAttr>;
def FloatPredicate : CasesOf<Arith_CmpFPredicateAttr>;
def FastMath : CasesOf<FastMathFlags>;
def integerPredicate : LookupOne<IntegerPredicate, ["value"]>;

def Operation : EnumOf<"Arith_Op", ["summary", "hasFolder"]> {
  let NameField = "opName";
  let DocField = "summary";
}
