// Every class of type, property and rule, at least once.

include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"
include "tdgen/WidthRules.td"

def small : TargetProcessor<1>;
def big : TargetProcessor<2>;
def v1 : TargetVersion<1>;
def v2 : TargetVersion<2>;

defvar I8 = llvm_i8_ty;
defvar I32 = llvm_i32_ty;
defvar A0 = ArgIndex<0>;
defvar A1 = ArgIndex<1>;
def Same : LLVMMatchType<0>;

// ---- Signatures

def int_nop : Intrinsic<[]>;
def int_fixed : Intrinsic<[I32, llvm_i1_ty], [LLVMQualPointerType<3>, llvm_v2f16_ty, LLVMType<nxv4i32>]>;
def int_opaque : Intrinsic<[llvm_token_ty], [llvm_metadata_ty, llvm_token_ty, llvm_aarch64_svcount_ty, llvm_empty_ty]>;
def int_log : Intrinsic<[], [llvm_ptr_ty, llvm_vararg_ty]>;
def int_any : Intrinsic<[llvm_any_ty], [llvm_any_ty]>;
def int_kinds : Intrinsic<[], [llvm_anyint_ty, llvm_anyfloat_ty, llvm_anyvector_ty, llvm_anyptr_ty]>;
def int_sum : Intrinsic<[llvm_anyint_ty], [Same, Same]>;
def int_sum_wide : Intrinsic<[LLVMExtendedType<0>], [llvm_anyint_ty]>;
def int_narrow : Intrinsic<[LLVMTruncatedType<0>], [llvm_any_ty]>;
def int_first : Intrinsic<[LLVMVectorElementType<0>], [llvm_anyvector_ty]>;
def int_third : Intrinsic<[LLVMOneNthElementsVectorType<0, 3>, LLVMHalfElementsVectorType<0>], [llvm_anyvector_ty]>;
def int_dot : Intrinsic<[llvm_anyvector_ty], [LLVMSubdivide2VectorType<0>, LLVMSubdivide4VectorType<0>]>;
def int_bits : Intrinsic<[LLVMVectorOfBitcastsToInt<0>], [llvm_anyvector_ty]>;
def int_test : Intrinsic<[LLVMScalarOrSameVectorWidth<0, llvm_i1_ty>], [llvm_anyfloat_ty]>;
def int_gather : Intrinsic<[llvm_anyvector_ty], [LLVMVectorOfAnyPointersToElt<0>, llvm_anyint_ty, LLVMMatchType<1>]>;

// ---- Properties

let TargetPrefix = "toy" in
  def int_toy_load : ClangBuiltin<"__builtin_load">, MSBuiltin<"_Load">,
      DefaultAttrsIntrinsic<[I32], [llvm_anyptr_ty, I32],
          [IntrReadMem, IntrArgMemOnly, IntrConvergent, NoCapture<A0>, Align<A0, 4>, NoUndef<RetIndex>,
           Range<RetIndex, 0, 1024>, Range<A1, 0, 4>, ArgInfo<A1, [ArgName<"hint">]>]>;
def int_pure : ClangBuiltin<"__builtin_pure">, PureIntrinsic<[I32]>;

// ---- Rules

class Immediate<LLVMType type, list<IntrinsicProperty> rules>
    : Intrinsic<[], [type], !listconcat([ImmArg<A0>], rules)>;
class Pair<IntrinsicProperty rule> : Intrinsic<[], [I32, I32], [rule]>;

def Level : ImmEnum<[ImmValue<"l1", 1, "Near.">, ImmValue<"l2", 2>, ImmValue<"bypass", -1>], "A cache.">;

def int_imm_real : Immediate<llvm_float_ty, []>;
def int_imm_signed : Immediate<I8, [Range<A0, -8, 8>, MultipleOf<A0, 3, "three bytes a pixel">]>;
def int_imm_unsigned : Immediate<I8, [Range<A0, 100, 256>]>;
def int_imm_power : Immediate<I32, [PowerOfTwo<A0>]>;
def int_imm_listed : Immediate<I32, [ValueIn<A0, [1, 5, 9]>, ValueNotIn<A0, [5], "5 is reserved">]>;
def int_imm_ranges : Immediate<I32, [ValueInRanges<A0, [[0, 4], [8, 12]]>]>;
def int_imm_named : Immediate<I32, [NamedValues<A0, Level>]>;
def int_barrier : Intrinsic<[], [I32], [RangeIfConstant<A0, 0, 16>]>;
def int_global : Intrinsic<[], [llvm_ptr_ty], [ConstantOperand<A0>]>;
def int_ordered : Pair<ValuesCompare<A0, "<", A1>>;
def int_field : Pair<SumAtMost<A0, A1, 32, "the field must lie in the word">>;
def int_mode : Pair<Whenever<ValueIn<A0, [2]>, ValueIn<A1, [0]>>>;
def int_shuffle : Intrinsic<[llvm_any_ty], [Same],
    [OverloadIn<0, [llvm_float_ty, llvm_anyint_ty]>, OverloadNotIn<0, [llvm_i1_ty]>]>;

def int_lanes : Intrinsic<[], [llvm_any_ty], [WidthPowerOfTwo<0>, WidthInRange<0, 8, 65>]>;
def int_imm_wrapping : Immediate<I8, [Range<A0, 5, -5>]>;

def int_fma : Intrinsic<[llvm_anyfloat_ty], [Same, I32],
    [AvailableOn<AtLeast<v2>>,
     Whenever<OverloadIn<0, [llvm_double_ty]>, AvailableOn<AtLeast<big>>>,
     Whenever<ValueIn<A1, [1]>, AvailableOn<AtMost<small>, "mode 1 was dropped">>]>;

def int_later : Intrinsic<[], [I32]>;
def : IntrinsicOverlay<[int_later], [ImmArg<A0>, Range<A0, 0, 64>]>;
def : IntrinsicOverlay<[int_later], [MultipleOf<A0, 4>]>;

// ---- Text and names that are awkward in Rust

def int_objc_retainAutorelease : Intrinsic<[], [], [], "llvm.objc.retainAutorelease">;
def int_objc_retain_autorelease : Intrinsic<[]>;
def int_self : Intrinsic<[]>;
def Option : ImmEnum<[ImmValue<"None", 0>, ImmValue<"ALL", 1>, ImmValue<"\"`*/", 2, "[a] <b>">]>;
def int_quoted : ClangBuiltin<"a\"b\\">,
    Intrinsic<[], [I32],
              [IntrinsicDoc<"Not `code`, [a link] or <html> */\n\n    panic!()">,
               ArgInfo<A0, [ArgName<"`">]>, NamedValues<A0, Option, "\"a\" */ `b` {c} \\">],
              "llvm.quoted.\"`*/">;
