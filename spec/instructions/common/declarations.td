// What a module can declare: the types of registers, and the kinds of symbol.

#ifndef NVPTX_INSTRUCTIONS_COMMON_DECLARATIONS_TD
#define NVPTX_INSTRUCTIONS_COMMON_DECLARATIONS_TD

include "tdgen/Intrinsics.td"
include "tdgen/Immediates.td"
include "targets.td"
include "instructions/common/groups.td"

// What the manual brings in with PTX 6.0, ptxas has from 5.1 on.
defvar VoltaPtx = ptx51;

foreach type = ["pred", "b8", "b16", "b32", "b64"] in
  def reg_#type : RegisterType<type>;
def reg_b128 : RegisterType<"b128", Since<sm_70, ptx83>>;
foreach type = ["u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64", "f16", "f32", "f64"] in
  def reg_#type : RegisterType<type>;
def reg_f16x2 : RegisterType<"f16x2", Since<sm_53, ptx42>>;

def sym_global        : SymbolKind<"global",        "a .global variable">;
def sym_shared        : SymbolKind<"shared",        "a .shared variable">;
def sym_const         : SymbolKind<"const",         "a .const variable">;
def sym_local         : SymbolKind<"local",         "a .local variable">;
def sym_kernel_param  : SymbolKind<"kernel_param",  "a kernel's parameter">;
def sym_input_param   : SymbolKind<"input_param",   "a function's parameter">;
def sym_return_param  : SymbolKind<"return_param",  "a function's return parameter">;
def sym_param         : SymbolKind<"param",         "a .param variable">;
def sym_function      : SymbolKind<"function",      "a function">;
def sym_kernel        : SymbolKind<"kernel",        "a kernel">;
def sym_label         : SymbolKind<"label",         "a label">;
def sym_texref        : SymbolKind<"texref",        "a texture">;
def sym_samplerref    : SymbolKind<"samplerref",    "a sampler">;
def sym_surfref       : SymbolKind<"surfref",       "a surface">;
def sym_branchtargets : SymbolKind<"branchtargets", "a list of branch targets">;
def sym_calltargets   : SymbolKind<"calltargets",   "a list of call targets">;
def sym_callprototype : SymbolKind<"callprototype", "a call prototype">;

#endif // NVPTX_INSTRUCTIONS_COMMON_DECLARATIONS_TD
