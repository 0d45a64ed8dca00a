//! A small GPU compiler that has IR types of its own, and takes its tables from `tdgen-nvptx`.
//! `tdgen-ptx` checks the PTX that it handles as text.
//!
//! Run it with `cargo run -p tdgen-nvptx --example compiler`. It prints `output.txt`.

mod backend;
mod by_hand;
mod ir;
mod text;

use tdgen_nvptx::targets::{Processor, Target, Version};

use ir::{Caching, Eviction, Load, Memory, Op, Ty, Value};

fn program() -> Vec<Op> {
    let registers = |count| Op::Call {
        callee: "llvm.nvvm.setmaxnreg.inc.sync.aligned.u32",
        args: vec![Value::Int(count)],
        result: None,
    };
    let stack_save = |results: &[Ty]| Op::Node {
        name: "NVPTXISD::STACKSAVE",
        operands: vec![Value::Reg(Ty::Chain)],
        results: results.to_vec(),
    };
    let plain = Load {
        ty: Ty::Float,
        from: Memory::Global,
        is_volatile: false,
        caching: None,
        eviction: None,
        has_policy: false,
    };
    vec![
        registers(96),
        registers(95),
        Op::Call {
            callee: "llvm.nvvm.ldu.global.f",
            args: vec![Value::Reg(Ty::Ptr(Memory::Global)), Value::Int(4)],
            result: Some(Ty::Float),
        },
        stack_save(&[Ty::Ptr(Memory::Local), Ty::Chain]),
        stack_save(&[Ty::Ptr(Memory::Local)]),
        Op::Load(Load {
            caching: Some(Caching::Streaming),
            eviction: Some(Eviction::First),
            ..plain
        }),
        Op::Load(Load {
            caching: Some(Caching::L2Only),
            has_policy: true,
            ..plain
        }),
        Op::Load(Load {
            from: Memory::Shared,
            eviction: Some(Eviction::Last),
            ..plain
        }),
        Op::Load(Load {
            ty: Ty::Int,
            from: Memory::Local,
            is_volatile: true,
            ..plain
        }),
        Op::Assembly {
            template: "redux.sync.add.s32 %0, %1, -1;",
            operands: vec![Ty::Int, Ty::Int],
        },
        Op::Assembly {
            template: "mov.u32 %0, %%laneid;",
            operands: vec![Ty::Float],
        },
    ]
}

fn report() -> String {
    let mut lines = Vec::new();
    for processor in [Processor::Sm90a, Processor::Sm75] {
        let target = Target::new(processor, Version::Ptx87);
        lines.push(format!("For {target}:"));
        let mut statements = Vec::new();
        for (line, op) in (1..).zip(program()) {
            let mut warn = |warning| lines.push(format!("  {line}: warning: {warning}"));
            let outcome = backend::compile(&op, target, &mut warn);
            statements.extend(outcome.iter().filter(|text| text.ends_with(';')).cloned());
            lines.push(format!(
                "  {line}: {}",
                outcome.unwrap_or_else(|error| format!("error: {error}"))
            ));
        }
        lines.push(
            match tdgen_ptx::lowest_target(text::module(&statements, target)) {
                Ok(lowest) => format!("  Its PTX needs {lowest}."),
                Err(report) => format!("  Its PTX is illegal: {report}"),
            },
        );
    }
    lines.extend(by_hand::compare());
    lines.join("\n")
}

fn main() {
    println!("{}", report());
}

#[test]
fn it_prints_its_recorded_output() {
    assert_eq!(
        Vec::from_iter(report().lines()),
        Vec::from_iter(include_str!("output.txt").lines())
    );
}
