//! Reads `LLVMType` defs, be they the prelude's or LLVM's.
//!
//! The prelude keeps a class's arguments in fields. LLVM keeps some only in `Sig`, an encoding whose
//! codes change between versions, so nothing here depends on the value of a code.
//! A def whose encoding no known class explains is of a vocabulary that tdgen does not know.

use std::cell::OnceCell;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::intrinsics::{Derivation, Scalar, TargetType, Type, TypeKind, TypePattern};

use super::vocabulary::{self, follows_llvm_22, predates_llvm_20};
use super::{Fault, fault};
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records, Value};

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
    pub(super) follows_llvm_22: bool,
    /// Set by a type of an unknown vocabulary.
    pub(super) unknown: Option<Diagnostic>,
}

impl<'a> TypeReader<'a> {
    pub(super) fn new(records: &'a Records, arena: &'a Bump) -> Self {
        Self {
            records,
            arena,
            entries: FxHashMap::default(),
            by_encoding: OnceCell::new(),
            follows_llvm_22: follows_llvm_22(records),
            unknown: None,
        }
    }

    pub(super) fn entry(&mut self, ty: Record<'a>) -> Result<Entry<'a>, Fault> {
        if let Some(&entry) = self.entries.get(&ty) {
            return Ok(entry);
        }
        let entry = if ty.is_a("LLVMMatchType") || ty.is_a("LLVMDependentType") {
            Entry::Pattern(self.derived(ty)?)
        } else if ty.is_a("LLVMQualPointerType") {
            let space = argument(ty, "AddressSpace", 1)?;
            match u32::try_from(space) {
                Ok(space @ ..=0xff_ffff) => {
                    Entry::Pattern(TypePattern::Fixed(Type::pointer(space)))
                }
                _ => return fault!("{space} is not an address space"),
            }
        } else if self.follows_llvm_22 && ty.is_a("LLVMAnyType") {
            match self.constrained_kind(ty) {
                Some(kind) => Entry::Pattern(TypePattern::Any(kind)),
                None => return self.new_to_tdgen(ty),
            }
        } else {
            let entry = self.value_type(ty.get("VT")?);
            let code = ty
                .get::<Option<Vec<i64>>>("Sig")?
                .and_then(|codes| codes.last().copied());
            if code.is_some() && (entry.is_err() || !ty.is_a("LLVMAnyType") && is_recoded(ty, code))
            {
                return self.new_to_tdgen(ty);
            }
            entry?
        };
        self.entries.insert(ty, entry);
        Ok(entry)
    }

    fn new_to_tdgen<T>(&mut self, ty: Record<'a>) -> Result<T, Fault> {
        let class = ty.superclasses().last().filter(|_| ty.is_anonymous());
        let what = match class {
            Some(class) => format!("the class of types `{}` is new to it", class.name()),
            None => format!("the type `{}` is new to it", ty.name()),
        };
        self.unknown = Some(vocabulary::unknown(class.unwrap_or(ty), &what));
        Err(Fault(what))
    }

    /// From LLVM 23 on, an overload has a constraint on its shape and one on its elements, in four bits each.
    fn constrained_kind(&self, ty: Record) -> Option<TypeKind> {
        let packed = *ty.get::<Vec<i64>>("Sig").ok()?.last()?;
        let name = |def, number| {
            let mut fields = self.records.def(def)?.fields();
            let field =
                fields.find(|field| matches!(field.value(), Value::Int(own) if own == number));
            Some(field?.name())
        };
        let shape = name("AnyKindVectorConstraint", packed >> 4)?;
        Some(
            match (shape, name("AnyKindElementConstraint", packed & 15)?) {
                ("None", "None") => TypeKind::Any,
                ("None", "Integer") => TypeKind::Int,
                ("None", "Float") => TypeKind::Float,
                ("Vector", "None") => TypeKind::Vector,
                ("Vector", "Integer") => TypeKind::IntVector,
                ("Vector", "Float") => TypeKind::FloatVector,
                ("Vector", "Pointer") => TypeKind::PointerVector,
                ("Scalar", "Integer") => TypeKind::ScalarInt,
                ("Scalar", "Float") => TypeKind::ScalarFloat,
                ("Scalar", "Pointer") => TypeKind::Pointer,
                _ => return None,
            },
        )
    }

    /// Whether a dependent type of no other known class is the overload itself.
    fn is_same(&self, ty: Record) -> bool {
        let Ok(encoding) = ty.get::<Vec<i64>>("Sig") else {
            return true;
        };
        let defs = ["IIT_MATCH", "IIT_ARG"].map(|name| self.records.def(name));
        (defs.into_iter().flatten()).any(|def| def.get("Number").ok() == encoding.first().copied())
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
        let field = if self.follows_llvm_22 {
            "OverloadIndex"
        } else {
            "Number"
        };
        if ty.field(field).is_none() {
            return self.new_to_tdgen(ty);
        }
        let number: i64 = ty.get(field)?;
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
            match known {
                Some(&(_, derivation)) => derivation,
                None if self.is_same(ty) => Derivation::Same,
                None => return self.new_to_tdgen(ty),
            }
        };
        let derivation = match derivation {
            Derivation::Truncated if self.follows_llvm_22 => Derivation::TruncatedInt,
            Derivation::OneNth(divisor) if self.follows_llvm_22 => Derivation::ExactNth(divisor),
            _ => derivation,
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
            "externref" if self.follows_llvm_22 => {
                Type::Target(&const { opaque("wasm.externref") })
            }
            "funcref" if self.follows_llvm_22 => Type::Target(&const { opaque("wasm.funcref") }),
            "externref" => Type::pointer(10),
            "funcref" => Type::pointer(20),
            "aarch64svcount" => Type::Target(&const { opaque("aarch64.svcount") }),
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

const fn opaque(name: &'static str) -> TargetType<'static> {
    TargetType {
        name,
        types: &[],
        numbers: &[],
    }
}

/// Whether `code`, the last of its encoding, is not the one that LLVM has for its scalar value type.
fn is_recoded(ty: Record, code: Option<i64>) -> bool {
    let is_vector = ty.get::<Record>("VT").and_then(|vt| vt.get("isVector"));
    let own = ty.get::<Vec<Record>>("IITs");
    !is_vector.unwrap_or(false)
        && own.is_ok_and(|own| own.last().and_then(|def| def.get("Number").ok()) != code)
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
