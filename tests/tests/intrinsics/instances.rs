//! What a compiler does with an `Instance`: keep it in a set, sort it, declare it, and lower its types.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use tdgen::Config;
use tdgen_nvptx::intrinsics::{Intrinsic, Scalar, Type};
use tdgen_nvptx::nodes;
use tdgen_tests::{Scratch, generate};

#[test]
fn instances_and_names_are_hashed_and_ordered_by_their_text() -> Result<()> {
    let [ldu, other] =
        ["llvm.nvvm.ldu.global.i", "llvm.nvvm.ldu.global.f"].map(str::parse::<Intrinsic>);
    let mut instances = vec![other?.instantiate([Type::F32, Type::PTR])?];
    for bits in [8, 16, 8, 64, 32] {
        instances.push(ldu?.instantiate([Type::int(bits), Type::PTR])?);
    }

    let texts = BTreeSet::from_iter(instances.iter().map(|each| each.name().to_string()));
    let sorted = BTreeSet::from_iter(&instances);
    assert!(
        sorted
            .iter()
            .map(|each| each.name().to_string())
            .eq(texts.iter().cloned())
    );
    assert_eq!(HashSet::<_>::from_iter(&instances).len(), texts.len());
    assert_eq!(
        HashSet::<_>::from_iter(instances.iter().map(|each| each.name())).len(),
        texts.len()
    );
    Ok(())
}

#[test]
fn a_declaration_has_every_attribute() -> Result<()> {
    let spec = r#"include "tdgen/Intrinsics.td"
        def int_a : DefaultAttrsIntrinsic<[llvm_i8_ty], [llvm_anyptr_ty, llvm_i8_ty, llvm_vararg_ty],
          [IntrReadMem, IntrArgMemOnly, NoUndef<RetIndex>, Range<RetIndex, 1, 200>, NoCapture<ArgIndex<0>>,
           Align<ArgIndex<0>, 16>, ImmArg<ArgIndex<1>>, Range<ArgIndex<1>, 0, 256>]>;
        def int_b : Intrinsic<[llvm_i1_ty, llvm_any_ty], [], [Throws], "llvm.b c">;
        def int_c : Intrinsic<[], [llvm_any_ty], [IntrNoMem, IntrConvergent]>;"#;
    let scratch = Scratch::new()?;
    scratch.library(generate(&Config::new(), spec)?.code())?;
    let printed = scratch.run(
        r#"use generated::intrinsics::*;
        fn main() {
            for each in Intrinsic::ALL {
                println!("{}", each.instantiate([Type::pointer(3)]).unwrap().declaration());
            }
            let [short, long] = [&[Type::I64; 90][..], &[Type::I64; 91]].map(|members| Intrinsic::C.instantiate([Type::Struct(members)]).unwrap());
            assert_eq!(short.name().cmp(&long.name()), short.name().to_string().cmp(&long.name().to_string()));
            print!("{}", "llvm.d".parse::<Intrinsic>().unwrap_err());
        }"#,
    )?;
    assert_eq!(
        Vec::from_iter(printed.lines()),
        [
            "declare noundef range(i8 1, -56) i8 @llvm.a.p3(ptr addrspace(3) captures(none) align 16, i8 immarg, ...) \
             nocallback nofree nosync nounwind willreturn memory(argmem: read)",
            "declare { i1, ptr addrspace(3) } @\"llvm.b c.p3\"()",
            "declare void @llvm.c.p3(ptr addrspace(3)) convergent nounwind memory(none)",
            "no `Intrinsic` is named `llvm.d`",
        ]
    );
    Ok(())
}

#[test]
fn a_type_of_ir_becomes_one_of_a_dag() {
    let lowered = |ty| nodes::Type::from_ir(ty, 32).map(|ty| ty.to_string());
    assert_eq!(lowered(Type::pointer(3)).unwrap(), "i32");
    assert_eq!(lowered(Type::Vector(2, Scalar::BF16)).unwrap(), "v2bf16");
    assert_eq!(
        lowered(Type::ScalableVector(4, Scalar::Pointer(0))).unwrap(),
        "nxv4i32"
    );
    assert_eq!(
        [Type::Void, Type::Struct(&[Type::I8])].map(lowered),
        [None, None]
    );
}
