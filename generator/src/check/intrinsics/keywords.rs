//! The words of LLVM IR that have no bearing on the verdict, as of LLVM 22.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

/// Words with white space between them.
pub(super) struct Keywords(&'static str, OnceLock<FxHashSet<&'static str>>);

const fn keywords(words: &'static str) -> Keywords {
    Keywords(words, OnceLock::new())
}

impl Keywords {
    pub(super) fn contains(&self, word: &str) -> bool {
        let split = || self.0.split_ascii_whitespace().collect();
        self.1.get_or_init(split).contains(word)
    }
}

pub(super) static FAST_MATH_FLAGS: Keywords =
    keywords("afn arcp contract fast ninf nnan nsz reassoc");

pub(super) static CALLING_CONVENTIONS: Keywords = keywords(
    "aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1 aarch64_sme_preservemost_from_x2
     aarch64_sve_vector_pcs aarch64_vector_pcs amdgpu_cs amdgpu_cs_chain amdgpu_cs_chain_preserve
     amdgpu_es amdgpu_gfx amdgpu_gfx_whole_wave amdgpu_gs amdgpu_hs amdgpu_kernel amdgpu_ls amdgpu_ps
     amdgpu_vs anyregcc arm_aapcs_vfpcc arm_aapcscc arm_apcscc avr_intrcc avr_signalcc ccc
     cfguard_checkcc cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc coldcc
     cxx_fast_tlscc fastcc ghccc graalcc hhvm_ccc hhvmcc intel_ocl_bicc m68k_rtdcc msp430_intrcc
     preserve_allcc preserve_mostcc preserve_nonecc ptx_device ptx_kernel riscv_vector_cc riscv_vls_cc
     spir_func spir_kernel swiftcc swifttailcc tailcc win64cc x86_64_sysvcc x86_fastcallcc x86_intrcc
     x86_regcallcc x86_stdcallcc x86_thiscallcc x86_vectorcallcc",
);

/// What may follow `declare`.
pub(super) static LINKAGES: Keywords = keywords(
    "default dllexport dllimport dso_local dso_preemptable extern_weak external hidden protected",
);

pub(super) static RESULT_ATTRIBUTES: Keywords = keywords(
    "align alignstack dereferenceable dereferenceable_or_null inreg noalias noext nofpclass nonnull
     noundef range signext zeroext",
);

pub(super) static OPERAND_ATTRIBUTES: Keywords = keywords(
    "align alignstack allocalign allocptr byref byval captures dead_on_return dead_on_unwind
     dereferenceable dereferenceable_or_null elementtype immarg inalloca initializes inreg nest noalias
     nocapture noext nofpclass nofree nonnull noundef preallocated range readnone readonly returned
     signext sret swiftasync swifterror swiftself writable writeonly zeroext",
);

/// The attributes of a call as a whole.
pub(super) static CALL_ATTRIBUTES: Keywords = keywords(
    "alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent coro_elide_safe
     coro_only_destroy_when_complete disable_sanitizer_instrumentation fn_ret_thunk_extern hot
     hybrid_patchable inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory
     minsize mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison
     nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge nonlazybind noprofile
     norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind
     null_pointer_is_valid optdebug optforfuzzing optnone optsize preallocated presplitcoroutine
     readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token
     sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability
     sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack
     skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable
     vscale_range willreturn writeonly",
);

/// What starts an instruction whose result has no name.
pub(super) static INSTRUCTIONS: Keywords = keywords(
    "add addrspacecast alloca and ashr atomicrmw bitcast br call callbr catchpad catchret catchswitch
     cleanuppad cleanupret cmpxchg extractelement extractvalue fadd fcmp fdiv fence fmul fneg fpext
     fptosi fptoui fptrunc freeze frem fsub getelementptr icmp indirectbr insertelement insertvalue
     inttoptr invoke landingpad load lshr mul musttail notail or phi ptrtoaddr ptrtoint resume ret sdiv
     select sext shl shufflevector sitofp srem store sub switch tail trunc udiv uitofp unreachable urem
     uselistorder va_arg xor zext",
);

/// What starts an item of a module, where no sign does.
pub(super) static MODULE_ITEMS: Keywords = keywords(
    "attributes declare define module source_filename target uselistorder uselistorder_bb",
);

/// What starts a constant expression.
pub(super) static CONSTANT_OPERATORS: Keywords = keywords(
    "add addrspacecast bitcast blockaddress extractelement getelementptr insertelement inttoptr
     ptrauth ptrtoaddr ptrtoint shufflevector sub trunc xor",
);

/// What may follow the operator of a constant expression.
pub(super) static OPERATOR_FLAGS: Keywords = keywords("inbounds inrange nsw nusw nuw");

/// What starts an instruction that LLVM may fold, given the address of a global. Some old intrinsics are casts.
pub(super) static CASTS: Keywords = keywords("addrspacecast bitcast call getelementptr tail");
