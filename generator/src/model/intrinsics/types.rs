//! Reads `LLVMType` defs, be they the prelude's or LLVM's.
//!
//! The prelude keeps a class's arguments in fields. LLVM keeps some only in `Sig`, an encoding whose
//! codes change between versions, so nothing here depends on the value of a code.

use std::cell::OnceCell;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::intrinsics::{Derivation, Scalar, TargetType, Type, TypeKind, TypePattern};

use super::{Fault, fault, predates_llvm_20};
use crate::records::{Record, Records};

/// What one entry of a list of types stands for.
#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    /// Its overloads are numbered as `LLVMMatchType` numbers them.
    Pattern(TypePattern<'a>),
    Vararg,
    /// `exnref`. IR has no such type, and LLVM leaves it out of signatures.
    Absent,
}

pub(super) struct TypeReader<'a> {
    records: &'a Records,
    arena: &'a Bump,
    entries: FxHashMap<Record<'a>, Entry<'a>>,
    by_encoding: OnceCell<FxHashMap<Vec<i64>, Record<'a>>>,
}

impl<'a> TypeReader<'a> {
    pub(super) fn new(records: &'a Records, arena: &'a Bump) -> Self {
        Self {
            records,
            arena,
            entries: FxHashMap::default(),
            by_encoding: OnceCell::new(),
        }
    }

    pub(super) fn entry(&mut self, ty: Record<'a>) -> Result<Entry<'a>, Fault> {
        if let Some(&entry) = self.entries.get(&ty) {
            return Ok(entry);
        }
        let entry = if ty.is_a("LLVMMatchType") {
            Entry::Pattern(self.derived(ty)?)
        } else if ty.is_a("LLVMQualPointerType") {
            let space = argument(ty, "AddressSpace", 1)?;
            match u32::try_from(space) {
                Ok(space @ ..=0xff_ffff) => {
                    Entry::Pattern(TypePattern::Fixed(Type::pointer(space)))
                }
                _ => return fault!("{space} is not an address space"),
            }
        } else {
            self.value_type(ty.get("VT")?)?
        };
        self.entries.insert(ty, entry);
        Ok(entry)
    }

    fn derived(&mut self, ty: Record<'a>) -> Result<TypePattern<'a>, Fault> {
        const DERIVATIONS: [(&str, Derivation); 7] = [
            ("LLVMExtendedType", Derivation::Extended),
            ("LLVMTruncatedType", Derivation::Truncated),
            ("LLVMVectorElementType", Derivation::Element),
            ("LLVMHalfElementsVectorType", Derivation::OneNth(2)),
            ("LLVMSubdivide2VectorType", Derivation::Subdivided(2)),
            ("LLVMSubdivide4VectorType", Derivation::Subdivided(4)),
            ("LLVMVectorOfBitcastsToInt", Derivation::BitcastToInt),
        ];
        let number: i64 = ty.get("Number")?;
        let Ok(overload) = usize::try_from(number) else {
            return fault!("there is no overload #{number}");
        };
        let derivation = if ty.is_a("LLVMVectorOfAnyPointersToElt") {
            return Ok(TypePattern::AnyPointersLike(overload));
        } else if ty.is_a("LLVMScalarOrSameVectorWidth") {
            return Ok(TypePattern::SameLength(overload, self.element(ty)?));
        } else if ty.is_a("LLVMOneNthElementsVectorType") {
            let divisor = argument(ty, "Divisor", 2)?;
            match u32::try_from(divisor) {
                Ok(divisor @ 1..) => Derivation::OneNth(divisor),
                _ => return fault!("a vector cannot be divided by {divisor}"),
            }
        } else {
            let known = DERIVATIONS.iter().find(|(class, _)| ty.is_a(class));
            known.map_or(Derivation::Same, |&(_, derivation)| derivation)
        };
        Ok(TypePattern::Derived(overload, derivation))
    }

    fn element(&mut self, ty: Record<'a>) -> Result<&'a TypePattern<'a>, Fault> {
        let element = match ty.get::<Option<Record>>("Element")? {
            Some(element) => Some(element),
            None => self.encoded(ty.get::<Vec<i64>>("Sig")?.get(2..).unwrap_or(&[])),
        };
        if let Some(element) =
            element.filter(|element| !element.is_a("LLVMScalarOrSameVectorWidth"))
            && let Entry::Pattern(pattern) = self.entry(element)?
            && let TypePattern::Fixed(Type::Scalar(_)) | TypePattern::Derived(..) = pattern
        {
            return Ok(self.arena.alloc(pattern));
        }
        fault!(
            "the element of `LLVMScalarOrSameVectorWidth` must be a scalar or follow from an overload"
        )
    }

    /// A def whose `Sig` is `encoding`. Any will do, as they all stand for one type.
    fn encoded(&self, encoding: &[i64]) -> Option<Record<'a>> {
        let by_encoding = self.by_encoding.get_or_init(|| {
            let mut by_encoding = FxHashMap::default();
            for ty in self.records.defs_of("LLVMType") {
                if let Ok(encoding) = ty.get("Sig") {
                    by_encoding.entry(encoding).or_insert(ty);
                }
            }
            by_encoding
        });
        by_encoding.get(encoding).copied()
    }

    fn value_type(&self, vt: Record<'a>) -> Result<Entry<'a>, Fault> {
        let any = |kind| Ok(Entry::Pattern(TypePattern::Any(kind)));
        let ty = match vt.name() {
            "Any" => return any(TypeKind::Any),
            "iAny" => return any(TypeKind::Int),
            "fAny" => return any(TypeKind::Float),
            "vAny" => return any(TypeKind::Vector),
            "pAny" | "iPTRAny" => return any(TypeKind::Pointer),
            "isVoid" => return Ok(Entry::Vararg),
            "exnref" => return Ok(Entry::Absent),
            "OtherVT" => Type::Struct(&[]),
            "MetadataVT" => Type::Metadata,
            "token" => Type::Token,
            "x86amx" => Type::X86Amx,
            "x86mmx" if predates_llvm_20(self.records) => Type::X86Mmx,
            "x86mmx" => Type::Vector(1, Scalar::Int(64)),
            "externref" => Type::pointer(10),
            "funcref" => Type::pointer(20),
            "aarch64svcount" => Type::Target(&TargetType {
                name: "aarch64.svcount",
                types: &[],
                numbers: &[],
            }),
            _ if vt.get("isVector")? => {
                let (lanes, element) = (positive(vt, "nElem")?, scalar(vt.get("ElementType")?)?);
                if vt.get("isScalable")? {
                    Type::ScalableVector(lanes, element)
                } else {
                    Type::Vector(lanes, element)
                }
            }
            _ => Type::Scalar(scalar(vt)?),
        };
        Ok(Entry::Pattern(TypePattern::Fixed(ty)))
    }
}

/// A number that the prelude keeps in `field`, and LLVM at `position` of `Sig` unless it is 0.
fn argument(ty: Record, field: &str, position: usize) -> Result<i64, Fault> {
    if ty.field("Sig").is_none() {
        return Ok(ty.get(field)?);
    }
    Ok(ty
        .get::<Vec<i64>>("Sig")?
        .get(position)
        .copied()
        .unwrap_or(0))
}

fn scalar(vt: Record) -> Result<Scalar, Fault> {
    Ok(match vt.name() {
        "f16" => Scalar::F16,
        "bf16" => Scalar::BF16,
        "f32" => Scalar::F32,
        "f64" => Scalar::F64,
        "f80" => Scalar::F80,
        "f128" => Scalar::F128,
        "ppcf128" => Scalar::PpcF128,
        _ if vt.get("isInteger")? && !vt.get::<bool>("isVector")? => {
            Scalar::Int(positive(vt, "Size")?)
        }
        name => return fault!("the value type `{name}` is not a type of LLVM IR"),
    })
}

fn positive(vt: Record, field: &str) -> Result<u32, Fault> {
    let number: i64 = vt.get(field)?;
    match u32::try_from(number) {
        Ok(number @ 1..) => Ok(number),
        _ => fault!("the value type `{}` has a `{field}` of {number}", vt.name()),
    }
}
