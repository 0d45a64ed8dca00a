//! Pins both sides of each kind of rule in the NVVM spec. The verdicts are those of `llc` and ptxas.

use tdgen_nvptx::intrinsics::immediates::{MmaKind, SwizzleMode};
use tdgen_nvptx::intrinsics::{Intrinsic, Operand, Type, VerifyError};
use tdgen_nvptx::targets::Target;

fn intrinsic(name: &str) -> Intrinsic {
    Intrinsic::from_name(&format!("llvm.nvvm.{name}")).unwrap()
}

fn target(name: &str) -> Target {
    name.parse().unwrap()
}

/// Verifies a call whose operands are variable, but for `constants` by position.
fn verify(
    name: &str,
    overloads: &[Type<'static>],
    constants: &[(usize, i64)],
    target: Target,
) -> Result<(), VerifyError<'static>> {
    let instance = intrinsic(name).instantiate(overloads.iter().copied())?;
    let mut operands: Vec<Operand> = instance.operands().map(Operand::variable).collect();
    for &(index, value) in constants {
        operands[index].value = tdgen_nvptx::intrinsics::Value::Int(value.into());
    }
    let results: Vec<Type> = instance.results().collect();
    intrinsic(name)
        .verify_for(target, results, operands)
        .map(drop)
}

#[track_caller]
fn assert_only_on(
    verify: impl Fn(Target) -> Result<(), VerifyError<'static>>,
    available: &str,
    unavailable: &str,
) {
    for name in available.split_whitespace() {
        assert_eq!(verify(target(name)), Ok(()), "{name}");
    }
    for name in unavailable.split_whitespace() {
        let verdict = verify(target(name));
        assert!(
            matches!(verdict, Err(VerifyError::Unavailable { .. })),
            "{name}: {verdict:?}"
        );
    }
}

#[test]
fn the_crate_has_every_intrinsic_of_llvm_22() {
    assert_eq!(Intrinsic::ALL.len(), 2569);
    assert_eq!(
        intrinsic("read.ptx.sreg.tid.x").clang_builtin(),
        Some("__nvvm_read_ptx_sreg_tid_x")
    );
    assert_eq!(
        intrinsic("tcgen05.cp.64x128b_warpx2_01_23.b4x16_p64.cg2").clang_builtin(),
        None
    );
}

#[test]
fn availability_has_lower_and_upper_bounds() {
    for (name, available, unavailable) in [
        (
            "elect.sync",
            "sm_90,ptx80 sm_121a,ptx90",
            "sm_90,ptx78 sm_89,ptx90",
        ),
        ("vote.any", "sm_75,ptx63", "sm_75,ptx64 sm_80,ptx70"),
        (
            "wmma.m16n16k16.mma.row.col.f32.f32.satfinite",
            "sm_75,ptx64",
            "sm_75,ptx65",
        ),
        (
            "ff.to.e4m3x2.rn",
            "sm_89,ptx81 sm_90,ptx78",
            "sm_89,ptx80 sm_87,ptx90",
        ),
        (
            "wgmma.fence.sync.aligned",
            "sm_90a,ptx80",
            "sm_90,ptx90 sm_100a,ptx90",
        ),
        (
            "tcgen05.wait.ld",
            "sm_100f,ptx88 sm_101a,ptx88",
            "sm_101a,ptx90 sm_120a,ptx90",
        ),
        ("lg2.approx.d", "", "sm_75,ptx63 sm_121a,ptx90"),
    ] {
        assert_only_on(
            |target| verify(name, &[], &[], target),
            available,
            unavailable,
        );
    }
}

#[test]
fn old_processors_and_sm_107_have_their_own_bounds() {
    for (name, available, unavailable) in [
        ("read.ptx.sreg.tid.x", "sm_30,ptx40", ""),
        ("txq.num.samples", "sm_30,ptx41", "sm_50,ptx40"),
        ("shfl.sync.up.i32", "sm_30,ptx60", "sm_70,ptx51"),
        ("shfl.up.i32", "sm_30,ptx40 sm_62,ptx95", "sm_70,ptx64"),
        ("vote.any", "sm_30,ptx60 sm_62,ptx95", "sm_62,ptx50 sm_90"),
        ("fma.rn.f16", "sm_53,ptx42", "sm_52"),
        ("idp4a.s.s", "sm_61,ptx50", "sm_60"),
        ("nanosleep", "sm_70,ptx63", "sm_62 ptx62"),
        (
            "wmma.m16n16k16.mma.row.col.s8",
            "sm_72,ptx63",
            "sm_70 sm_72,ptx62",
        ),
        ("tcgen05.wait.ld", "sm_107f,ptx94 sm_107a", "sm_107"),
        ("ff2f16x2.rs", "sm_107a,ptx94", "sm_107f"),
    ] {
        assert_only_on(
            |target| verify(name, &[], &[], target),
            available,
            unavailable,
        );
    }
    let on_pointer = |name, overloads: &[_], available, unavailable| {
        let overloads = [overloads, &[Type::pointer(3)]].concat();
        assert_only_on(
            |target| verify(name, &overloads, &[], target),
            available,
            unavailable,
        );
    };
    on_pointer(
        "ldmatrix.sync.aligned.m8n8.x1.b16",
        &[],
        "sm_75,ptx65",
        "sm_70 sm_72",
    );
    on_pointer("atomic.cas.gen.i.cta", &[Type::I32], "sm_60,ptx50", "sm_53");
    on_pointer(
        "atomic.cas.gen.i.cta",
        &[Type::I16],
        "sm_70,ptx63",
        "sm_62 ptx62",
    );
}

#[test]
fn a_form_that_llc_does_not_guard_still_has_a_bound() {
    let name = "cp.async.bulk.tensor.reduce.add.tile.1d";
    let error = verify(name, &[], &[(4, 0)], target("sm_89,ptx90")).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("needs sm_90 or later with ptx80 or later"),
        "{error}"
    );
    assert_eq!(verify(name, &[], &[(4, 0)], target("sm_90,ptx80")), Ok(()));
}

#[test]
fn availability_depends_on_an_overload() {
    let ex2 = |ty| move |target| verify("ex2.approx.ftz", &[ty], &[], target);
    assert_only_on(ex2(Type::F32), "sm_75,ptx63", "");
    assert_only_on(ex2(Type::BF16), "sm_90,ptx78", "sm_89,ptx90");
    assert!(matches!(
        ex2(Type::F16)(Target::ANY),
        Err(VerifyError::Overload { .. })
    ));
}

#[test]
fn availability_depends_on_a_named_immediate() {
    let product = |kind: MmaKind| {
        move |target| {
            verify(
                "tcgen05.mma.shared",
                &[],
                &[(5, kind.value()), (6, 1), (7, 0)],
                target,
            )
        }
    };
    assert_only_on(
        product(MmaKind::F16),
        "sm_100a,ptx86 sm_103a,ptx88",
        "sm_100,ptx86",
    );
    assert_only_on(
        product(MmaKind::I8),
        "sm_100a,ptx86",
        "sm_103a,ptx88 sm_100f,ptx88",
    );

    let (name, mode) = (
        "tensormap.replace.swizzle.mode",
        SwizzleMode::Bytes96.value(),
    );
    let swizzle = |target| verify(name, &[Type::pointer(1)], &[(1, mode)], target);
    assert_only_on(swizzle, "sm_103a,ptx88", "sm_100a,ptx90");
}

#[test]
fn a_constant_is_checked_where_a_register_is_fine() {
    for (name, operand, admitted, refused) in [
        ("barrier.cta.sync.all", 0, [0, 15], [-1, 16]),
        ("barrier.cta.sync.count", 1, [0, 64], [1, 48]),
        ("barrier.cta.arrive.count", 1, [32, 64], [0, 33]),
        ("cp.async.ca.shared.global.8.s", 2, [0, 8], [-1, 9]),
    ] {
        let with = |value| verify(name, &[], &[(operand, value)], Target::ANY);
        assert_eq!(verify(name, &[], &[], Target::ANY), Ok(()));
        assert_eq!(admitted.map(with), [Ok(()), Ok(())], "{name}");
        for verdict in refused.map(with) {
            assert!(
                matches!(verdict, Err(VerifyError::Value { .. })),
                "{name}: {verdict:?}"
            );
        }
    }
}

#[test]
fn a_target_lists_what_it_offers() {
    let offers = |name| Intrinsic::available_on(target(name)).collect::<Vec<_>>();
    let fence = intrinsic("wgmma.fence.sync.aligned");
    assert!(offers("sm_90a,ptx80").contains(&fence));
    assert!(!offers("sm_90,ptx80").contains(&fence));
}
