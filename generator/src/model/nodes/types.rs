//! Reads `ValueType` and `HwMode` records.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::nodes::OpaqueSize;
use tdgen_runtime::nodes::{ExpectedType, Scalar, Type};

use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};

/// The mode that stands for every mode that a type does not list. It has the index 0.
const DEFAULT_MODE: &str = "DefaultMode";

/// The value types and the hardware modes of a spec.
pub(crate) struct Types<'a> {
    records: &'a Records,
    /// The name of each mode.
    pub(crate) modes: Vec<&'a str>,
    mode_indices: FxHashMap<&'a str, u32>,
    pub(super) sizes: &'a [OpaqueSize<'a>],
    capabilities: &'a [Type<'a>],
}

/// What a constraint asks for by naming a type. `None` inside admits any type.
pub(super) enum Demand<'a> {
    Fixed(Option<ExpectedType<'a>>),
    ByMode(FxHashMap<u32, Option<ExpectedType<'a>>>),
}

impl<'a> Demand<'a> {
    /// The demand in one mode, unless the type has no meaning there.
    pub(super) fn in_mode(&self, mode: u32) -> Option<Option<ExpectedType<'a>>> {
        match self {
            Self::Fixed(expected) => Some(*expected),
            Self::ByMode(choices) => choices.get(&mode).or(choices.get(&0)).copied(),
        }
    }
}

impl<'a> Types<'a> {
    pub(super) fn new(records: &'a Records, arena: &'a Bump) -> Self {
        let declared = records.defs_of("HwMode").map(|mode| mode.name());
        let modes: Vec<&str> = [DEFAULT_MODE]
            .into_iter()
            .chain(declared.filter(|&name| name != DEFAULT_MODE))
            .collect();
        let mut types = Self {
            records,
            mode_indices: modes.iter().copied().zip(0..).collect(),
            modes,
            sizes: &[],
            capabilities: &[],
        };
        let (mut sizes, mut capabilities) = (Vec::new(), Vec::new());
        // A broken type is reported where a node uses it.
        for record in records.defs_of("ValueType") {
            let (Some(Type::Opaque(name)), Ok(bits)) =
                (types.concrete(record), positive(record, "Size"))
            else {
                continue;
            };
            let scalable = flag(record, "isScalable") || flag(record, "isRISCVVecTuple");
            sizes.push(OpaqueSize {
                name,
                bits,
                scalable,
            });
            if flag(record, "isCheriCapability") {
                capabilities.push(Type::Opaque(name));
            }
        }
        types.sizes = arena.alloc_slice_copy(&sizes);
        types.capabilities = arena.alloc_slice_copy(&capabilities);
        types
    }

    /// The index of the hardware mode `name`.
    pub(crate) fn mode(&self, name: &str) -> Option<u32> {
        self.mode_indices.get(name).copied()
    }

    /// The type that a DAG dump or the spec calls `name`, if a value can have it.
    pub(crate) fn find(&self, name: &str) -> Option<Type<'a>> {
        let by_llvm_name = || {
            self.records
                .defs_of("ValueType")
                .find(|&record| llvm_name(record) == name)
        };
        let record = || {
            self.records
                .def(name)
                .filter(|record| record.is_a("ValueType"))
                .or_else(by_llvm_name)
        };
        Type::from_name(name).or_else(|| self.concrete(record()?))
    }

    pub(super) fn demand(&self, record: Record<'a>) -> Result<Demand<'a>, Diagnostic> {
        if !depends_on_mode(record) {
            return self.expected(record).map(Demand::Fixed);
        }
        let (modes, types) = (
            record.get::<Vec<Record>>("Modes")?,
            record.get::<Vec<Record>>("Objects")?,
        );
        if modes.len() != types.len() {
            let (name, modes, types) = (record.name(), modes.len(), types.len());
            return Err(record.error(format!(
                "`{name}` needs one type for each mode, but lists {types} for {modes}"
            )));
        }
        let mut choices = FxHashMap::default();
        for (mode, ty) in modes.into_iter().zip(types) {
            let fault = |fault| {
                record.error(format!(
                    "`{}` lists the mode `{}` {fault}",
                    record.name(),
                    mode.name()
                ))
            };
            let index = self
                .mode(mode.name())
                .ok_or_else(|| fault("that is no `HwMode`"))?;
            if depends_on_mode(ty) {
                return Err(fault("with a type that depends on the mode again"));
            }
            if choices.insert(index, self.expected(ty)?).is_some() {
                return Err(fault("twice"));
            }
        }
        Ok(Demand::ByMode(choices))
    }

    fn concrete(&self, record: Record<'a>) -> Option<Type<'a>> {
        match self.expected(record) {
            Ok(Some(ExpectedType::Exactly(ty))) if !depends_on_mode(record) => Some(ty),
            _ => None,
        }
    }

    fn expected(&self, record: Record<'a>) -> Result<Option<ExpectedType<'a>>, Diagnostic> {
        let ty = match llvm_name(record) {
            "iPTR" | "iPTRAny" | "pAny" => return Ok(Some(ExpectedType::Pointer(None))),
            "cPTR" => return Ok(Some(ExpectedType::OneOf(self.capabilities))),
            "iAny" => return Ok(Some(ExpectedType::Integer)),
            "fAny" => return Ok(Some(ExpectedType::Float)),
            "vAny" => return Ok(Some(ExpectedType::Vector)),
            "Any" => return Ok(None),
            "Other" | "OtherVT" => Type::Chain,
            "Glue" => Type::Glue,
            _ if flag(record, "isVector") => vector(record)?,
            // Newer versions of LLVM give it the name of the type that holds it, older ones only the size.
            name if record.is_a("PtrValueType") && name == record.name() => {
                Type::int(positive(record, "Size")?)
            }
            name => match scalar(record)? {
                Some(scalar) => Type::Scalar(scalar),
                None => Type::from_name(name).unwrap_or(Type::Opaque(name)),
            },
        };
        Ok(Some(ExpectedType::Exactly(ty)))
    }
}

fn vector(record: Record) -> Result<Type, Diagnostic> {
    let element = scalar(record.get("ElementType")?)?.ok_or_else(|| {
        record.error(format!(
            "the elements of `{}` must be integers or floats",
            record.name()
        ))
    })?;
    let count = positive(record, "nElem")?;
    Ok(match flag(record, "isScalable") {
        true => Type::ScalableVector(count, element),
        false => Type::Vector(count, element),
    })
}

fn scalar(record: Record) -> Result<Option<Scalar>, Diagnostic> {
    let name = llvm_name(record);
    Ok(
        match (
            flag(record, "isInteger"),
            flag(record, "isFP"),
            Type::from_name(name),
        ) {
            _ if flag(record, "isVector") => None,
            (true, _, _) => Some(Scalar::Int(positive(record, "Size")?)),
            (_, true, Some(Type::Scalar(standard))) => Some(standard),
            (_, true, _) => Some(Scalar::OtherFloat(name, positive(record, "Size")?)),
            _ => None,
        },
    )
}

fn depends_on_mode(record: Record) -> bool {
    record.is_a("ValueTypeByHwMode") || record.is_a("PtrValueTypeByHwMode")
}

fn llvm_name(record: Record<'_>) -> &str {
    record
        .get::<Option<&str>>("LLVMName")
        .ok()
        .flatten()
        .unwrap_or(record.name())
}

/// Versions of LLVM differ in the flags that they declare, so a missing one is false.
fn flag(record: Record, field: &str) -> bool {
    matches!(record.get::<Option<bool>>(field), Ok(Some(true)))
}

fn positive(record: Record, field: &str) -> Result<u32, Diagnostic> {
    let number = record.get::<i64>(field)?;
    u32::try_from(number)
        .ok()
        .filter(|&number| number > 0)
        .ok_or_else(|| {
            record.error(format!(
                "`{field}` of the type `{}` must be from 1 to {}, but is {number}",
                record.name(),
                u32::MAX
            ))
        })
}
