//! One use of each kind of verifier, for the test of allocations and for the benchmark.

use std::fmt::{self, Display, Write};
use std::hint::black_box;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use tdgen_nvptx::intrinsics::{self, Intrinsic, Operand};
use tdgen_nvptx::modifiers::{CacheOperator, DataType, Instruction, L1Priority, Space, St};
use tdgen_nvptx::nodes::{self, Node};
use tdgen_nvptx::operands::{self, NamedRegister, RegisterType, SymbolKind};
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
    valid("statement on a target", |out| next_statement(None, out)),
    invalid("statement on a target", |out| {
        next_statement(Some(operands::Operand::SINK), out)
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

/// An instruction, and its operands before the first `None`.
type Statement = (Instruction, [Option<operands::Operand<'static>>; 4]);

/// A mix like that of a compiled kernel: arithmetic, moves and memory, and now and then a large form.
static STATEMENTS: LazyLock<[Statement; 16]> = LazyLock::new(|| {
    use RegisterType::{B16, B32, B64, F32, Pred};
    let [p, h, r, rd, f] = [Pred, B16, B32, B64, F32].map(operands::Operand::from);
    let number = operands::Operand::integer;
    let at = rd.with_offset(16).in_brackets();
    let symbol = |name| operands::Operand::from(SymbolKind::from_name(name).expect("a kind"));
    let thread = NamedRegister::from_name("%tid.x")
        .expect("a register")
        .into();
    let statement = |opcode: &str, operands: &[operands::Operand<'static>]| {
        let instruction = opcode.parse().expect("an instruction");
        (
            instruction,
            std::array::from_fn(|position| operands.get(position).copied()),
        )
    };
    [
        statement("ld.param.u64", &[rd, symbol("kernel_param").in_brackets()]),
        statement("mov.u32", &[r, thread]),
        statement("mad.lo.s32", &[r, r, r, r]),
        statement("setp.ge.s32", &[p, r, r]),
        statement("bra", &[symbol("label")]),
        statement("mul.wide.s32", &[rd, r, number(4)]),
        statement("add.s64", &[rd, rd, rd]),
        statement("ld.global.nc.v4.f32", &[F32.vector(4), at]),
        statement("fma.rn.f32", &[f, f, f, f]),
        statement("and.b32", &[r, r, number(31)]),
        statement("shl.b32", &[r, r, number(2)]),
        statement("mov.b32", &[r, r]),
        statement("add.f32", &[f, f, f]),
        statement("cvt.rn.f16.f32", &[h, f]),
        statement(
            "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32",
            &[F32.vector(4), B32.vector(4), B32.vector(2), F32.vector(4)],
        ),
        statement("st.global.f32", &[at, f]),
    ]
});

/// Verifies the statements in turn, with `wrong` for the last operand if it is given.
fn next_statement(wrong: Option<operands::Operand<'static>>, out: Option<&mut dyn Write>) -> bool {
    static TURN: AtomicUsize = AtomicUsize::new(0);
    let (instruction, all) = &STATEMENTS[TURN.fetch_add(1, Ordering::Relaxed) % STATEMENTS.len()];
    let last = all.iter().flatten().count() - 1;
    let operands = all.iter().flatten().enumerate();
    let operands =
        operands.map(|(position, &own)| wrong.filter(|_| position == last).unwrap_or(own));
    report(
        instruction.verify_operands_for(operands, black_box(NEW)),
        out,
    )
}
