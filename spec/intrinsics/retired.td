// The names and signatures that LLVM 22 upgrades when it reads a module, with what it makes of them.

include "tdgen/RetiredIntrinsics.td"

class RetiredNVVM<string name, list<LLVMType> results, list<LLVMType> operands, string replacement,
                  string remark = "">
    : RetiredIntrinsic<"llvm.nvvm." # name, results, operands, replacement, remark>;

class RetiredUnary<string name, LLVMType type, string replacement, string remark = "">
    : RetiredNVVM<name, [type], [type], replacement, remark>;

// The name stays.
class RetiredTypes<string name, list<LLVMType> results, list<LLVMType> operands, string remark>
    : RetiredNVVM<name, results, operands, "llvm.nvvm." # name, remark>;

// ---- Barriers

defvar CtaBarrier = "llvm.nvvm.barrier.cta.";
def : RetiredNVVM<"barrier0", [], [], CtaBarrier # "sync.aligned.all", "with barrier 0">;
def : RetiredNVVM<"barrier.n", [], [I32], CtaBarrier # "sync.aligned.all">;
def : RetiredNVVM<"bar.sync", [], [I32], CtaBarrier # "sync.aligned.all">;
def : RetiredNVVM<"barrier", [], [I32, I32], CtaBarrier # "sync.aligned.count">;
def : RetiredNVVM<"barrier.sync", [], [I32], CtaBarrier # "sync.all">;
def : RetiredNVVM<"barrier.sync.cnt", [], [I32, I32], CtaBarrier # "sync.count">;
foreach operation = ["and", "or", "popc"] in
  def : RetiredUnary<"barrier0." # operation, I32, CtaBarrier # "red." # operation # ".aligned.all",
                     "with barrier 0 and an i1">;

// ---- Integers

foreach width = [Typed<"i", I32>, Typed<"ll", I64>] in {
  def : RetiredUnary<"abs." # width.Suffix, width.Type, "select",
                     "between the value and its negation, or `llvm.abs`">;
  def : RetiredNVVM<"clz." # width.Suffix, [I32], [width.Type], "llvm.ctlz">;
  def : RetiredNVVM<"popc." # width.Suffix, [I32], [width.Type], "llvm.ctpop">;
}

foreach operation = ["min", "max"] in
  foreach width = [Typed<"s", I16>, Typed<"i", I32>, Typed<"ll", I64>] in
    foreach sign = ["", "u"] in
      def : RetiredNVVM<operation # "." # sign # width.Suffix, [width.Type], [width.Type, width.Type],
                        "llvm." # !if(!empty(sign), "s", sign) # operation>;

def : RetiredUnary<"brev32", I32, "llvm.bitreverse">;
def : RetiredUnary<"brev64", I64, "llvm.bitreverse">;
def : RetiredNVVM<"rotate.b32", [I32], [I32, I32], "llvm.fshl", "with the value twice">;
def : RetiredNVVM<"rotate.b64", [I64], [I64, I32], "llvm.fshl", "with the value twice">;
def : RetiredNVVM<"rotate.right.b64", [I64], [I64, I32], "llvm.fshr", "with the value twice">;
def : RetiredUnary<"swap.lo.hi.b64", I64, "llvm.fshl", "with the value twice, and 32">;

// ---- Floats

def : RetiredNVVM<"bitcast.f2i", [I32], [F32], "bitcast">;
def : RetiredNVVM<"bitcast.i2f", [F32], [I32], "bitcast">;
def : RetiredNVVM<"bitcast.d2ll", [I64], [F64], "bitcast">;
def : RetiredNVVM<"bitcast.ll2d", [F64], [I64], "bitcast">;
def : RetiredNVVM<"h2f", [F32], [I16], "llvm.convert.from.fp16">;
def : RetiredUnary<"tanh.approx.f32", F32, "llvm.tanh", "with the flag afn">;

foreach operation = ["fabs", "ex2.approx"] in {
  def : RetiredUnary<operation # ".f", F32, "llvm.nvvm." # operation>;
  def : RetiredUnary<operation # ".d", F64, "llvm.nvvm." # operation>;
  def : RetiredUnary<operation # ".ftz.f", F32, "llvm.nvvm." # operation # ".ftz">;
}
def : RetiredUnary<"ex2.approx.f16x2", F16x2, "llvm.nvvm.ex2.approx">;
def : RetiredUnary<"abs.bf16", BF16, "llvm.nvvm.fabs">;
def : RetiredUnary<"abs.bf16x2", BF16x2, "llvm.nvvm.fabs">;

// These were once passed as integers.
foreach form = [Typed<"bf16", I16>, Typed<"bf16x2", I32>] in {
  defvar T = form.Type;
  defvar AsFloats = "with bfloat in place of the integers";
  def : RetiredUnary<"abs." # form.Suffix, T, "llvm.nvvm.fabs", AsFloats>;
  def : RetiredTypes<"neg." # form.Suffix, [T], [T], AsFloats>;
  foreach ftz = ["", "ftz."] in {
    foreach clamp = ["", "relu.", "sat."] in
      def : RetiredTypes<"fma.rn." # ftz # clamp # form.Suffix, [T], [T, T, T], AsFloats>;
    foreach operation = ["fmin.", "fmax."] in
      foreach mode = ["", "nan.", "xorsign.abs.", "nan.xorsign.abs."] in
        def : RetiredTypes<operation # ftz # mode # form.Suffix, [T], [T, T], AsFloats>;
  }
}

// ---- Memory

foreach kind = [Typed<"i", AnyInt>, Typed<"f", AnyFloat>, Typed<"p", AnyPtr>] in
  def : RetiredNVVM<"ldg.global." # kind.Suffix, [kind.Type], [AnyPtr, I32], "load",
                    "from address space 1, with !invariant.load">;

def : RetiredNVVM<"atomic.load.add.f32", [F32], [AnyPtr, F32], "atomicrmw fadd">;
def : RetiredNVVM<"atomic.load.add.f64", [F64], [AnyPtr, F64], "atomicrmw fadd">;
def : RetiredNVVM<"atomic.load.inc.32", [I32], [AnyPtr, I32], "atomicrmw uinc_wrap">;
def : RetiredNVVM<"atomic.load.dec.32", [I32], [AnyPtr, I32], "atomicrmw udec_wrap">;

foreach space = ["global", "shared", "constant", "local", "param"] in
  foreach name = ["ptr.gen.to." # space, "ptr." # space # ".to.gen"] in
    def : RetiredNVVM<name, [AnyPtr], [AnyPtr], "addrspacecast">;

// The shared memory of a cluster was once in the address space of a CTA's.
defvar ToCluster = "with the destination in address space 7";
defvar CopyOptions = [CtaMask, CachePolicy, I1, I1];
def : RetiredTypes<"mapa.shared.cluster", [SharedPtr], [SharedPtr, I32], "with the result in address space 7">;
def : RetiredTypes<"cp.async.bulk.shared.cta.to.cluster", [], [SharedPtr, Signal, SharedPtr, I32], ToCluster>;
def : RetiredTypes<"cp.async.bulk.global.to.shared.cluster", [],
                   [SharedPtr, Signal, GlobalPtr, I32] # CopyOptions, ToCluster>;

multiclass RetiredTensorCopy<string access, int rank, int offsets> {
  defvar name = "cp.async.bulk.tensor.g2s." # access # "." # rank # "d";
  defvar rest = [Signal, Ptr] # !listsplat(I32, rank) # !listsplat(I16, offsets) # CopyOptions;
  def : RetiredTypes<name, [], !listconcat([SharedPtr], rest), ToCluster # ", and a last operand i32 0">;
  def : RetiredTypes<name, [], !listconcat([ClusterPtr], rest), "with a last operand i32 0, the CTA group">;
}
foreach rank = 1...5 in
  defm : RetiredTensorCopy<"tile", rank, 0>;
foreach rank = 3...5 in
  defm : RetiredTensorCopy<"im2col", rank, !sub(rank, 2)>;
