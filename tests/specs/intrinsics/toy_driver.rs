//! Uses the Rust that is generated from `toy.td`.

use generated::intrinsics::immediates::{self, Level};
use generated::intrinsics::*;
use generated::targets::{Processor, Target, Version};

fn main() {
    names();
    overloads();
    errors();
    properties();
    named_values();
    targets();
    print!("done");
}

fn names() {
    assert!(Intrinsic::ALL.is_sorted_by_key(|intrinsic| intrinsic.name()));
    assert!(
        Intrinsic::ALL
            .iter()
            .all(|&each| Intrinsic::from_name(each.name()) == Some(each))
    );
    assert_eq!(Intrinsic::from_name("llvm.sum.i32"), None);
    assert_eq!(
        Intrinsic::from_mangled_name("llvm.sum.i32"),
        Some(Intrinsic::Sum)
    );
    assert_eq!(
        Intrinsic::from_mangled_name("llvm.sum.wide.i32"),
        Some(Intrinsic::SumWide)
    );
    assert_eq!(Intrinsic::from_mangled_name("llvm.nop.i32"), None);
    assert_eq!(
        Intrinsic::Objc_retainAutorelease.name(),
        "llvm.objc.retainAutorelease"
    );
    assert_eq!(
        Intrinsic::Objc_retain_autorelease.name(),
        "llvm.objc.retain.autorelease"
    );
    assert_eq!(Intrinsic::Self_.name(), "llvm.self");
    assert_eq!(Intrinsic::Quoted.name(), "llvm.quoted.\"`*/");

    assert_eq!(Intrinsic::ToyLoad.target_prefix(), "toy");
    assert_eq!(Intrinsic::ToyLoad.clang_builtin(), Some("__builtin_load"));
    assert_eq!(Intrinsic::Quoted.clang_builtin(), Some("a\"b\\"));
    assert_eq!(Intrinsic::Pure.ms_builtin(), None);
    assert_eq!(
        Intrinsic::from_ms_builtin("toy", "_Load"),
        Some(Intrinsic::ToyLoad)
    );
    assert_eq!(
        Intrinsic::from_clang_builtin("other", "__builtin_load"),
        None
    );
    assert_eq!(
        Intrinsic::from_clang_builtin("other", "__builtin_pure"),
        Some(Intrinsic::Pure)
    );
}

fn overloads() {
    let bytes = |lanes| Type::Vector(lanes, Scalar::Int(8));
    let built = Intrinsic::Third.instantiate([bytes(6)]).unwrap();
    assert_eq!(built.name(), "llvm.third.v6i8");
    assert!(built.results().eq([bytes(2), bytes(3)]) && built.operands().eq([bytes(6)]));

    let operands = [Operand::variable(bytes(6))];
    let results = [bytes(2), bytes(3)];
    assert_eq!(
        Intrinsic::Third.verify(results, operands).as_ref(),
        Ok(&built)
    );
    assert_eq!(
        Intrinsic::Third
            .verify([Type::Struct(&results)], operands)
            .as_ref(),
        Ok(&built)
    );

    assert!(matches!(
        Intrinsic::Third.instantiate([bytes(2)]),
        Err(VerifyError::UnderivableType { .. })
    ));
    assert!(matches!(
        Intrinsic::Shuffle.instantiate([Type::F64]),
        Err(VerifyError::Overload { .. })
    ));
    assert!(matches!(
        Intrinsic::Sum.instantiate([]),
        Err(VerifyError::OverloadCount {
            expected: 1,
            found: 0,
            ..
        })
    ));
    assert_eq!(Intrinsic::Log.signature().to_string(), "(ptr, ...) -> ()");
    assert!(
        Intrinsic::Log
            .verify([], [Operand::variable(Type::PTR), Operand::int(8, 1)])
            .is_ok()
    );
}

fn errors() {
    // Clippy warns the callers of a function with a larger error.
    assert!(size_of::<VerifyError>() < 128);

    let error = Intrinsic::Sum
        .verify([Type::I32], [Operand::int(32, 1), Operand::int(64, 1)])
        .unwrap_err();
    let VerifyError::Type {
        position,
        expected,
        found,
        ..
    } = error
    else {
        panic!("{error}")
    };
    assert_eq!((position, found), (Position::Operand(1), Type::I64));
    assert_eq!(
        expected,
        ExpectedType::Derived(Type::I32, Position::Result(0))
    );

    let error: Box<dyn std::error::Error> = Intrinsic::Quoted
        .verify([], [Operand::int(32, 3)])
        .unwrap_err()
        .into();
    assert!(
        error.to_string().ends_with(": \"a\" */ `b` {c} \\"),
        "{error}"
    );
}

fn properties() {
    use Property::*;
    let load = Intrinsic::ToyLoad;
    assert!(
        load.properties()
            .eq([Convergent, NoCallback, NoFree, NoSync, WillReturn])
    );
    assert_eq!(Intrinsic::Nop.properties().count(), 0);
    assert!(Intrinsic::Pure.has(Speculatable) && !load.has(Speculatable));

    let memory = load.memory_effects();
    assert_eq!(
        (
            memory.at(MemoryLocation::Operands),
            memory.at(MemoryLocation::Other)
        ),
        (Access::Read, Access::None)
    );
    assert!(memory.may_read() && !memory.may_write());
    assert!(
        Intrinsic::Nop.memory_effects().may_write() && !Intrinsic::Pure.memory_effects().may_read()
    );

    assert!(
        load.attributes(Position::Operand(0))
            .eq([Attribute::NoCapture, Attribute::Align(4)])
    );
    let range = Attribute::Range {
        lower: 0,
        upper: 1024,
    };
    assert!(
        load.attributes(Position::Result(0))
            .eq([Attribute::NoUndef, range])
    );
    assert_eq!(
        (load.operand_name(0), load.operand_name(1)),
        (None, Some("hint"))
    );
    let rules: Vec<String> = Intrinsic::Later
        .rules()
        .map(|rule| rule.to_string())
        .collect();
    assert_eq!(
        rules,
        ["operand #0 is in [0, 64)", "operand #0 is a multiple of 4"]
    );
}

fn named_values() {
    assert_eq!(
        (Level::Bypass.value(), Level::Bypass.name()),
        (-1, "bypass")
    );
    assert_eq!(
        (Level::from_value(2), Level::from_value(3)),
        (Some(Level::L2), None)
    );
    assert_eq!(
        immediates::Option::from_name("ALL").map(immediates::Option::value),
        Some(1)
    );
    for &level in Level::ALL {
        assert!(
            Intrinsic::ImmNamed
                .verify([], [Operand::new(Type::I32, level.into())])
                .is_ok()
        );
    }
}

fn targets() {
    let fma = |processor, version, ty, mode| {
        let operands = [Operand::variable(ty), Operand::int(32, mode)];
        let verdict = Intrinsic::Fma.verify_for(Target::new(processor, version), [ty], operands);
        verdict.map(drop).map_err(|error| error.to_string())
    };
    let needs = |what: &str| {
        Err(format!(
            "llvm.fma: not available on this target; needs {what}"
        ))
    };
    assert_eq!(fma(Processor::Small, Version::V2, Type::F32, 1), Ok(()));
    assert_eq!(fma(Processor::Big, Version::V2, Type::F64, 0), Ok(()));
    assert_eq!(
        fma(Processor::Big, Version::V1, Type::F32, 0),
        needs("v2 or later")
    );
    assert_eq!(
        fma(Processor::Small, Version::V2, Type::F64, 0),
        needs("big or later with v2 or later when overload #0 is double")
    );
    assert_eq!(
        fma(Processor::Big, Version::V2, Type::F32, 1),
        needs("small with v2 or later when operand #1 is 1: mode 1 was dropped")
    );

    let offered = |version| Intrinsic::available_on(Target::ANY.with_version(version));
    assert_eq!(offered(Version::V2).count(), Intrinsic::ALL.len());
    assert!(
        offered(Version::V1).eq(Intrinsic::ALL
            .iter()
            .copied()
            .filter(|&each| each != Intrinsic::Fma))
    );
}
