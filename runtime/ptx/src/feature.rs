//! The directives and the syntax that only some targets have. Instructions are for the spec.

use std::fmt;

use tdgen_nvptx::targets::Target;

/// Something that exists from a processor and a version on, as ptxas has it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Feature {
    name: &'static str,
    /// 90 for `sm_90`, or 0 for any.
    processor: u8,
    /// 78 for PTX 7.8, or 0 for any.
    version: u8,
}

const fn since(name: &'static str, processor: u8, version: u8) -> Feature {
    Feature {
        name,
        processor,
        version,
    }
}

#[rustfmt::skip]
impl Feature {
    pub(crate) const COMMON: Self = since("`.common`", 0, 50);
    pub(crate) const ALIAS: Self = since("`.alias`", 0, 63);
    pub(crate) const UNIFIED: Self = since("`.unified`", 90, 80);
    pub(crate) const F16X2: Self = since("a variable of type `.f16x2`", 53, 42);
    pub(crate) const B128: Self = since("a variable of type `.b128`", 70, 83);
    pub(crate) const KERNEL_ADDRESS: Self = since("a kernel as an initial value", 35, 0);
    pub(crate) const MASKED_ADDRESS: Self = since("a mask on an address", 0, 71);
    pub(crate) const MASKED_CONSTANT: Self = since("a mask on a constant", 0, 72);

    pub(crate) const NO_RETURN: Self = since("`.noreturn`", 0, 64);
    pub(crate) const ABI_PRESERVE: Self = since("`.abi_preserve`", 80, 90);
    pub(crate) const ABI_PRESERVE_CONTROL: Self = since("`.abi_preserve_control`", 80, 90);
    pub(crate) const LOCAL_REGISTERS: Self = since("`.local_maxnreg`", 0, 88);
    pub(crate) const LANGUAGE: Self = since("`.language`", 0, 92);
    pub(crate) const UNSIZED_PARAMETER: Self = since("a parameter without a length", 0, 51);
    pub(crate) const BRANCH_TARGETS: Self = since("`.branchtargets`", 0, 51);

    pub(crate) const OPAQUE_POINTER: Self = since("a pointer to a texture, sampler or surface", 0, 43);
    pub(crate) const LARGE_PARAMETERS: Self = since("a kernel with over 4352 bytes of parameters", 70, 81);
    pub(crate) const CLUSTER_SHAPE: Self = since("`.reqnctapercluster`", 90, 78);
    pub(crate) const CLUSTER_RANK: Self = since("`.maxclusterrank`", 90, 78);
    pub(crate) const EXPLICIT_CLUSTER: Self = since("`.explicitcluster`", 90, 78);
    pub(crate) const BLOCKS_ARE_CLUSTERS: Self = since("`.blocksareclusters`", 90, 90);

    pub(crate) const USED_BYTES_MASK: Self = since("the pragma `used_bytes_mask`", 50, 83);
    pub(crate) const SHARED_SPILLING: Self = since("the pragma `enable_smem_spilling`", 75, 87);
    pub(crate) const FREQUENCY: Self = since("the pragma `frequency`", 0, 90);
    pub(crate) const MMA_THROUGHPUT: Self = since("the pragma `mma_throughput`", 0, 93);

    pub(crate) const INLINED_AT: Self = since("a `.loc` of an inlined function", 0, 70);
    pub(crate) const INTERMEDIATE_LINE: Self = since("`.loc_intermediate`", 0, 94);
    pub(crate) const INTERMEDIATE_SOURCES: Self = since("`.nv_intermediate_source_section`", 0, 94);
    pub(crate) const SECTION_LABEL: Self = since("a label in a section", 0, 70);
    pub(crate) const LABEL_DIFFERENCE: Self = since("a difference of labels", 0, 75);
    pub(crate) const NEGATIVE_DATA: Self = since("a negative number in a section", 0, 75);
}

impl Feature {
    /// A part that `target` leaves out is not checked.
    pub(crate) fn is_on(self, target: Target) -> bool {
        let processor = target.processor().map(|processor| processor.number());
        let version = target.version().map(|version| version.number());
        processor.is_none_or(|number| number >= self.processor.into())
            && version.is_none_or(|number| number >= self.version.into())
    }
}

/// What it is, and what it needs.
impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} needs ", self.name)?;
        match (self.processor, self.version) {
            (0, version) => write!(f, "ptx{version} or later"),
            (processor, 0) => write!(f, "sm_{processor} or later"),
            (processor, version) => write!(f, "sm_{processor} or later with ptx{version} or later"),
        }
    }
}
