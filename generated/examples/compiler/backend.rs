//! Maps the IR's types to those of `tdgen-nvptx`. No rule is written here.

use std::error::Error;

use tdgen_nvptx::intrinsics::{self, Intrinsic};
use tdgen_nvptx::modifiers::{
    CacheOperator, DataType, DroppedHint, L1Priority, Ld, Semantics, Space,
};
use tdgen_nvptx::nodes::{self, Node};
use tdgen_nvptx::targets::Target;

use crate::ir::{Caching, Eviction, Load, Memory, Op, Ty, Value};
use crate::text;

/// Checks a call or a node and names it, or lowers a load or inline assembly to PTX.
pub(crate) fn compile(
    op: &Op,
    target: Target,
    warn: &mut impl FnMut(DroppedHint<'static>),
) -> Result<String, Box<dyn Error>> {
    match op {
        Op::Call {
            callee,
            args,
            result,
        } => {
            let intrinsic = Intrinsic::from_name(callee).ok_or("unknown intrinsic")?;
            // The verifiers take iterators, so the IR is mapped in place.
            let instance = intrinsic.verify_for(
                target,
                result.map(llvm_type),
                args.iter().map(call_operand),
            )?;
            Ok(format!("call {}", instance.name()))
        }
        Op::Node {
            name,
            operands,
            results,
        } => {
            let node = Node::from_name(name).ok_or("unknown node")?;
            node.verify(
                results.iter().copied().map(dag_type),
                operands.iter().map(node_operand),
                false,
            )?;
            Ok(format!("node {node}"))
        }
        Op::Load(load) => {
            let (legal, dropped) = ptx_load(load)?.legalize_for(target)?;
            dropped.for_each(warn);
            let policy = if legal.l2_cache_hint { ", %policy" } else { "" };
            Ok(format!("{legal} %value, [%address]{policy};"))
        }
        Op::Assembly { template, operands } => text::inline(template, operands, target),
    }
}

fn llvm_type(ty: Ty) -> intrinsics::Type<'static> {
    match ty {
        Ty::Int => intrinsics::Type::I32,
        Ty::Float => intrinsics::Type::F32,
        Ty::Ptr(Memory::Global) => intrinsics::Type::pointer(1),
        Ty::Ptr(Memory::Shared) => intrinsics::Type::pointer(3),
        Ty::Ptr(Memory::Local) => intrinsics::Type::pointer(5),
        Ty::Chain => intrinsics::Type::Token,
    }
}

fn call_operand(value: &Value) -> intrinsics::Operand<'static> {
    match *value {
        Value::Int(constant) => intrinsics::Operand::int(32, constant.into()),
        Value::Reg(ty) => intrinsics::Operand::variable(llvm_type(ty)),
    }
}

fn dag_type(ty: Ty) -> nodes::Type<'static> {
    match ty {
        Ty::Int => nodes::Type::I32,
        Ty::Float => nodes::Type::F32,
        Ty::Ptr(_) => nodes::Type::I64,
        Ty::Chain => nodes::Type::Chain,
    }
}

fn node_operand(value: &Value) -> nodes::Operand<'static> {
    match *value {
        Value::Int(_) => nodes::Type::I32.into(),
        Value::Reg(ty) => dag_type(ty).into(),
    }
}

/// Asks for everything that the IR does, legal or not.
fn ptx_load(load: &Load) -> Result<Ld, &'static str> {
    let mut ld = Ld::new(match load.ty {
        Ty::Int => DataType::B32,
        Ty::Float => DataType::F32,
        Ty::Ptr(_) => DataType::U64,
        Ty::Chain => return Err("a chain cannot be loaded"),
    });
    ld.space = Some(match load.from {
        Memory::Global => Space::Global,
        Memory::Shared => Space::Shared,
        Memory::Local => Space::Local,
    });
    ld.semantics = load.is_volatile.then_some(Semantics::Volatile);
    ld.cache_operator = load.caching.map(|caching| match caching {
        Caching::L2Only => CacheOperator::Cg,
        Caching::Streaming => CacheOperator::Cs,
    });
    ld.l1_priority = load.eviction.map(|eviction| match eviction {
        Eviction::First => L1Priority::L1EvictFirst,
        Eviction::Last => L1Priority::L1EvictLast,
    });
    ld.l2_cache_hint = load.has_policy;
    Ok(ld)
}
