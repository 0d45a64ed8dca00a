//! The words of LLVM IR that may stand in a call and have no bearing on the verdict.

/// Words with white space between them.
pub(super) struct Keywords(&'static str);

impl Keywords {
    pub(super) fn contains(&self, word: &str) -> bool {
        self.0
            .split_ascii_whitespace()
            .any(|keyword| keyword == word)
    }
}

pub(super) const FAST_MATH_FLAGS: Keywords =
    Keywords("afn arcp contract fast ninf nnan nsz reassoc");

/// Most end in `cc`, and the others start with the name of a target.
pub(super) fn is_calling_convention(word: &str) -> bool {
    let target = word.split_once('_').map_or("", |(target, _)| target);
    word.ends_with("cc") || Keywords("aarch64 amdgpu ptx spir").contains(target)
}

/// The attributes of a result or an operand.
pub(super) const VALUE_ATTRIBUTES: Keywords = Keywords(
    "align alignstack allocalign allocptr byref byval captures dead_on_return dead_on_unwind
     dereferenceable dereferenceable_or_null elementtype immarg inalloca initializes inreg nest noalias
     nocapture noext nofpclass nofree nonnull noundef preallocated range readnone readonly returned
     signext sret swiftasync swifterror swiftself writable writeonly zeroext",
);

/// The attributes of a call as a whole.
pub(super) const CALL_ATTRIBUTES: Keywords = Keywords(
    "alwaysinline argmemonly builtin cold convergent hot inaccessiblemem_or_argmemonly
     inaccessiblememonly memory mustprogress nobuiltin nocallback nocreateundeforpoison noduplicate
     nofree noinline nomerge norecurse noreturn nosync nounwind preallocated readnone readonly
     returns_twice speculatable strictfp willreturn writeonly",
);

/// What starts a constant expression.
pub(super) const CONSTANT_OPERATORS: Keywords = Keywords(
    "add addrspacecast bitcast blockaddress extractelement getelementptr insertelement inttoptr mul
     ptrauth ptrtoaddr ptrtoint shufflevector sub trunc xor",
);

/// What may follow the operator of a constant expression.
pub(super) const OPERATOR_FLAGS: Keywords = Keywords("inbounds inrange nsw nusw nuw");
