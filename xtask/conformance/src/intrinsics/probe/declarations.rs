//! Spells all that the generated code knows of an intrinsic as a declaration of LLVM IR.

use super::super::generated::intrinsics::{
    Access, Attribute, Intrinsic, MemoryLocation, Position, Property, Scalar, Type,
};
use super::joined;
use super::types::{Random, Ty, result_type};

pub(super) fn line(intrinsic: Intrinsic, random: &mut Random) -> String {
    let instance = random.instance(intrinsic);
    let attributes = |position, ty| -> String {
        intrinsic
            .attributes(position)
            .map(|attribute| spell_attribute(attribute, ty) + " ")
            .collect()
    };
    let result = result_type(instance.results());
    let operands = instance.operands().enumerate();
    let operands =
        operands.map(|(index, ty)| format!("{ty} {}", attributes(Position::Operand(index), ty)));
    format!(
        "declare\t{intrinsic}\t{}\t{}\tdeclare {}{result} @expected({}) {} {}",
        instance.name(),
        joined(instance.overloads()),
        attributes(Position::Result(0), result),
        joined(
            operands.chain(
                intrinsic
                    .signature()
                    .is_variadic()
                    .then(|| "...".to_owned())
            )
        ),
        properties(intrinsic),
        memory(intrinsic),
    )
}

/// Each builtin is also looked up under no prefix, where only a common one is found.
pub(super) fn builtin_lines(intrinsic: Intrinsic) -> Vec<String> {
    type Find = fn(&str, &str) -> Option<Intrinsic>;
    let compilers: [(&str, _, Find); 2] = [
        (
            "Clang",
            intrinsic.clang_builtin(),
            Intrinsic::from_clang_builtin,
        ),
        ("MS", intrinsic.ms_builtin(), Intrinsic::from_ms_builtin),
    ];
    let mut lines = Vec::new();
    for (compiler, builtin, find) in compilers {
        let Some(builtin) = builtin else { continue };
        assert_eq!(find(intrinsic.target_prefix(), builtin), Some(intrinsic));
        for prefix in [intrinsic.target_prefix(), ""] {
            let found = find(prefix, builtin).map_or("", Intrinsic::name);
            lines.push(format!("builtin\t{compiler}\t{prefix}\t{builtin}\t{found}"));
        }
    }
    lines
}

fn spell_attribute(attribute: Attribute, ty: Ty) -> String {
    match attribute {
        Attribute::Immediate => "immarg".to_owned(),
        Attribute::Range { lower, upper } => match ty {
            Type::Scalar(Scalar::Int(bits))
            | Type::Vector(_, Scalar::Int(bits))
            | Type::ScalableVector(_, Scalar::Int(bits)) => {
                let unused = i64::BITS.saturating_sub(bits);
                let [lower, upper] = [lower, upper].map(|bound| bound << unused >> unused);
                format!("range(i{bits} {lower}, {upper})")
            }
            _ => String::new(),
        },
        Attribute::Align(bytes) => format!("align {bytes}"),
        Attribute::Dereferenceable(bytes) => format!("dereferenceable({bytes})"),
        Attribute::Name(_) => String::new(),
        _ => format!("{attribute:?}").to_lowercase(),
    }
}

fn properties(intrinsic: Intrinsic) -> String {
    // LLVM IR has no attributes for these.
    let is_spelled = |property: &Property| {
        !matches!(
            property,
            Property::Commutative
                | Property::HasSideEffects
                | Property::Throws
                | Property::TriviallyScalarizable
        )
    };
    let spelled = intrinsic
        .properties()
        .filter(is_spelled)
        .map(|property| format!("{property:?} "));
    let unwinding = if intrinsic.has(Property::Throws) {
        ""
    } else {
        "nounwind"
    };
    spelled.collect::<String>().to_lowercase() + unwinding
}

fn memory(intrinsic: Intrinsic) -> String {
    let effects = intrinsic.memory_effects();
    let other = effects.at(MemoryLocation::Other);
    let special = [
        (MemoryLocation::Operands, "argmem"),
        (MemoryLocation::Inaccessible, "inaccessiblemem"),
        (MemoryLocation::Target0, "target_mem0"),
        (MemoryLocation::Target1, "target_mem1"),
    ];
    let special: String = (special
        .into_iter()
        .filter(|&(location, _)| effects.at(location) != other))
    .map(|(location, name)| format!(", {name}: {:?}", effects.at(location)))
    .collect();
    if other == Access::ReadWrite && special.is_empty() {
        return String::new();
    }
    format!("memory({other:?}{special})").to_lowercase()
}
