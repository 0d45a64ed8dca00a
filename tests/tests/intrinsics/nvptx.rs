//! Both sides of the rules on `setmaxnreg` and the tensor map fences, in `tdgen-nvptx` and in `tdgen check`;
//! and the names of operands.

use std::collections::BTreeSet;

use tdgen_nvptx::intrinsics::{Intrinsic, Operand, Type, Value, VerifyError};
use tdgen_tests::check;

const SCOPES: [&str; 4] = ["cta", "cluster", "gpu", "sys"];

/// A call that yields nothing, and the error that it must get.
type Case = (String, Vec<Operand<'static>>, Option<&'static str>);

fn assert_verdicts(cases: &[Case]) {
    let (mut queries, mut expected) = (Vec::new(), Vec::new());
    for (name, operands, error) in cases {
        let verdict = Intrinsic::from_name(name)
            .unwrap()
            .verify([], operands.iter().copied());
        let error = error.map(|error| format!("{name}: {error}"));
        assert_eq!(verdict.err().map(|error| error.to_string()), error);

        let spell = |operand: &Operand| match operand.value {
            Value::Int(number) => format!("{} {number}", operand.ty),
            _ => format!("{} %x", operand.ty),
        };
        queries.push(format!(
            "call void @{name}({})",
            operands.iter().map(spell).collect::<Vec<_>>().join(", ")
        ));
        expected.push(error.map_or(format!("ok {name}"), |error| format!("error: {error}")));
    }
    assert_eq!(check(&[], &queries), expected);
}

#[test]
fn setmaxnreg_takes_an_immediate_multiple_of_8_from_24_to_256() {
    let count = |number| Operand::int(32, number);
    let not_immediate = "operand #0: immarg operand has non-immediate parameter; \
                         expected an integer or floating-point constant, got a non-constant value";
    let verdicts = [
        (
            count(16),
            Some("operand #0: immarg value 16 out of range [24, 257)"),
        ),
        (count(24), None),
        (
            count(95),
            Some("operand #0: immarg value 95 is not a multiple of 8"),
        ),
        (count(96), None),
        (count(256), None),
        (
            count(264),
            Some("operand #0: immarg value 264 out of range [24, 257)"),
        ),
        (Operand::variable(Type::I32), Some(not_immediate)),
        (
            Operand::int(64, 96),
            Some("operand #0: expected i32, got i64"),
        ),
    ];
    let cases = ["inc", "dec"].into_iter().flat_map(|direction| {
        let name = format!("llvm.nvvm.setmaxnreg.{direction}.sync.aligned.u32");
        verdicts.map(|(operand, error)| (name.clone(), vec![operand], error))
    });
    assert_verdicts(&cases.collect::<Vec<_>>());
}

#[test]
fn an_acquiring_fence_takes_the_size_128_and_a_releasing_one_nothing() {
    let sized = |size| vec![Operand::variable(Type::PTR), Operand::int(32, size)];
    let cases = SCOPES.into_iter().flat_map(|scope| {
        let name = |order| format!("llvm.nvvm.fence.proxy.tensormap_generic.{order}.{scope}");
        [
            (
                name("acquire"),
                sized(127),
                Some("operand #1: immarg value 127 out of range [128, 129)"),
            ),
            (name("acquire"), sized(128), None),
            (
                name("acquire"),
                sized(129),
                Some("operand #1: immarg value 129 out of range [128, 129)"),
            ),
            (
                name("acquire"),
                vec![],
                Some("invalid number of operands; expected 2, got 0"),
            ),
            (name("release"), vec![], None),
            (
                name("release"),
                sized(128),
                Some("invalid number of operands; expected 0, got 2"),
            ),
        ]
    });
    assert_verdicts(&cases.collect::<Vec<_>>());
}

#[test]
fn a_target_decides_only_availability() {
    let fence = Intrinsic::NvvmFenceProxyTensormapGenericReleaseCta;
    let [old, new] = ["sm_80,ptx83", "sm_90,ptx83"].map(|target| target.parse().unwrap());
    assert!(fence.verify_for(new, [], []).is_ok());
    assert!(matches!(
        fence.verify_for(old, [], []),
        Err(VerifyError::Unavailable { .. })
    ));
    assert!(Intrinsic::available_on(new).any(|offered| offered == fence));
    assert!(Intrinsic::available_on(old).all(|offered| offered != fence));
}

fn operand_names(intrinsic: Intrinsic) -> Vec<&'static str> {
    (0..intrinsic.signature().operands().len())
        .filter_map(|operand| intrinsic.operand_name(operand))
        .collect()
}

#[test]
fn operands_of_one_type_are_told_apart_by_name() {
    for &intrinsic in Intrinsic::ALL {
        let operands = intrinsic.signature().operands();
        let count = operands.len();
        let types: BTreeSet<String> = operands.map(|ty| ty.to_string()).collect();
        let names: BTreeSet<&str> = operand_names(intrinsic).into_iter().collect();
        if types.len() < count || !names.is_empty() {
            assert_eq!(names.len(), count, "{}: {names:?}", intrinsic.name());
        }
    }
}

#[test]
fn operand_names_follow_the_order_of_the_call() {
    let cases = [
        ("shfl.sync.idx.i32", "mask value lane clamp"),
        ("shfl.up.f32p", "value delta clamp"),
        ("match.any.sync.i32", "mask value"),
        ("redux.sync.add", "value mask"),
        ("fma.rn.f", "a b c"),
        ("ff2f16x2.rs", "hi lo random_bits"),
        ("lohi.i2d", "lo hi"),
        ("atomic.cas.gen.i.cta", "address expected desired"),
        (
            "sust.b.2d.array.v2i32.trap",
            "surface layer x y value0 value1",
        ),
        (
            "tex.2d.grad.v4f32.f32",
            "texture sampler x y ddx0 ddx1 ddy0 ddy1",
        ),
        (
            "mma.sp.m16n8k16.row.col.f16.f16",
            "a0 a1 b0 b1 c0 c1 metadata selector",
        ),
        (
            "cp.async.bulk.global.to.shared.cluster",
            "dst mbarrier src size cta_mask cache_policy use_cta_mask use_cache_policy",
        ),
        (
            "tcgen05.mma.tensor",
            "d a b_desc instruction_desc accumulate kind cta_group collector",
        ),
        ("tensormap.replace.fill.mode", "tensor_map fill_mode"),
    ];
    for (name, expected) in cases {
        let intrinsic = Intrinsic::from_name(&format!("llvm.nvvm.{name}")).unwrap();
        assert_eq!(operand_names(intrinsic).join(" "), expected, "{name}");
    }
}
