//! One use of each kind of verifier, for the test of allocations and for the benchmark.

use std::fmt::{self, Display, Write};
use std::hint::black_box;

use tdgen_nvptx::intrinsics::{self, Intrinsic, Operand};
use tdgen_nvptx::modifiers::{CacheOperator, DataType, L1Priority, Space, St};
use tdgen_nvptx::nodes::{self, Node};
use tdgen_nvptx::targets::{Processor, Target, Version};

/// A call to a verifier.
pub struct Workload {
    /// What it verifies.
    pub name: &'static str,
    /// The verdict that it must get.
    pub is_valid: bool,
    /// Gives the verdict. If there is a `Write`, it also prints the name or the error there.
    pub run: fn(Option<&mut dyn Write>) -> bool,
}

const NEW: Target = Target::new(Processor::Sm90a, Version::Ptx87);
const OLD: Target = Target::new(Processor::Sm75, Version::Ptx63);

/// Every kind, with both verdicts.
pub const WORKLOADS: &[Workload] = &[
    valid("intrinsic with an immediate", |out| {
        set_registers(96, None, out)
    }),
    invalid("intrinsic with an immediate", |out| {
        set_registers(95, None, out)
    }),
    valid("intrinsic on a target", |out| {
        set_registers(96, Some(NEW), out)
    }),
    invalid("intrinsic on a target", |out| {
        set_registers(96, Some(OLD), out)
    }),
    valid("intrinsic with two overloads", |out| {
        add_atomically(intrinsics::Type::I32, out)
    }),
    invalid("intrinsic with two overloads", |out| {
        add_atomically(intrinsics::Type::I64, out)
    }),
    valid("node", |out| load_pair(nodes::Type::F64, out)),
    invalid("node", |out| load_pair(nodes::Type::I32, out)),
    valid("instruction", |out| {
        report(streaming_store().verify().map(|()| streaming_store()), out)
    }),
    invalid("instruction", |out| {
        report(overhinted_store().verify().map(|()| ""), out)
    }),
    valid("instruction on a target", |out| {
        report(
            streaming_store().verify_for(black_box(NEW)).map(|()| ""),
            out,
        )
    }),
    valid("instruction to legalize", |out| {
        report(
            overhinted_store().legalize().map(|(_, dropped)| dropped),
            out,
        )
    }),
];

const fn valid(name: &'static str, run: fn(Option<&mut dyn Write>) -> bool) -> Workload {
    Workload {
        name,
        is_valid: true,
        run,
    }
}

const fn invalid(name: &'static str, run: fn(Option<&mut dyn Write>) -> bool) -> Workload {
    Workload {
        name,
        is_valid: false,
        run,
    }
}

fn report(verdict: Result<impl Display, impl Display>, out: Option<&mut dyn Write>) -> bool {
    let printed: fmt::Result = match (&verdict, out) {
        (_, None) => Ok(()),
        (Ok(name), Some(out)) => write!(out, "{name}"),
        (Err(error), Some(out)) => write!(out, "{error}"),
    };
    printed.is_ok() && black_box(&verdict).is_ok()
}

fn set_registers(count: i128, target: Option<Target>, out: Option<&mut dyn Write>) -> bool {
    let (intrinsic, operands) = black_box((
        Intrinsic::NvvmSetmaxnregIncSyncAlignedU32,
        [Operand::int(32, count)],
    ));
    let verdict = match black_box(target) {
        Some(target) => intrinsic.verify_for(target, [], operands),
        None => intrinsic.verify([], operands),
    };
    report(verdict.as_ref().map(|instance| instance.name()), out)
}

fn add_atomically(addend: intrinsics::Type, out: Option<&mut dyn Write>) -> bool {
    let operands = black_box([intrinsics::Type::pointer(1), addend].map(Operand::variable));
    let verdict =
        black_box(Intrinsic::NvvmAtomicAddGenICta).verify([intrinsics::Type::I32], operands);
    report(verdict.as_ref().map(|instance| instance.name()), out)
}

fn load_pair(second: nodes::Type, out: Option<&mut dyn Write>) -> bool {
    use nodes::Type;
    let results = black_box([Type::F64, second, Type::Chain]);
    let operands = black_box([Type::Chain, Type::I64, Type::I32].map(nodes::Operand::Value));
    report(
        black_box(Node::Lduv2)
            .verify(results, operands, true)
            .map(|()| ""),
        out,
    )
}

fn streaming_store() -> St {
    black_box(
        St::new(DataType::B32)
            .with_space(Space::Global)
            .with_cache_operator(CacheOperator::Cs),
    )
}

fn overhinted_store() -> St {
    black_box(streaming_store().with_l1_priority(L1Priority::L1EvictFirst))
}
