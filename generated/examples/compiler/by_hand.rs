//! The `match` tables that `backend.rs` does without. They are kept here only to be compared.
//!
//! Such tables grow by a line for each bug report, so each is right as far as it goes.

use tdgen_nvptx::intrinsics::{Intrinsic, Operand};
use tdgen_nvptx::modifiers::{CacheOperator, DataType, L1Priority, Ld};
use tdgen_nvptx::nodes::Node;

/// Replaced by `Intrinsic::verify_for`, which also knows the types and the targets.
fn immediate_is_valid(callee: &str, value: i128) -> bool {
    match callee {
        "llvm.nvvm.setmaxnreg.inc.sync.aligned.u32"
        | "llvm.nvvm.setmaxnreg.dec.sync.aligned.u32" => (24..=256).contains(&value),
        "llvm.nvvm.fence.proxy.tensormap_generic.acquire.gpu" => value == 128,
        _ => true,
    }
}

/// Replaced by `Node::verify`, which also knows the types, the chains and the glue.
fn result_count(node: &str) -> Option<usize> {
    match node {
        "NVPTXISD::BFI" | "NVPTXISD::PRMT" => Some(1),
        "NVPTXISD::STACKSAVE" => Some(2),
        "NVPTXISD::LDUV2" => Some(3),
        _ => None,
    }
}

/// Replaced by `Ld::legalize_for`, which also knows the other hints, and mends the load.
fn hints_clash(operator: &str, priority: &str) -> bool {
    match operator {
        "ca" => matches!(priority, "L1::evict_first" | "L1::evict_last"),
        "cg" => priority == "L1::evict_first",
        _ => false,
    }
}

/// What each table misses.
pub(crate) fn compare() -> [String; 4] {
    let setmaxnreg = Intrinsic::NvvmSetmaxnregIncSyncAlignedU32;
    let missed_counts = (0..1024)
        .filter(|&count| immediate_is_valid(setmaxnreg.name(), count))
        .filter(|&count| setmaxnreg.verify([], [Operand::int(32, count)]).is_err())
        .count();

    let known_nodes = Node::ALL
        .iter()
        .filter_map(|node| result_count(node.name()))
        .count();

    let mut missed_pairs = 0;
    for &operator in CacheOperator::ALL {
        let load = Ld::new(DataType::B32).with_cache_operator(operator);
        for &priority in L1Priority::ALL {
            let clashes =
                load.verify().is_ok() && load.with_l1_priority(priority).verify().is_err();
            missed_pairs += usize::from(clashes && !hints_clash(operator.name(), priority.name()));
        }
    }
    [
        "The tables in by_hand.rs, which are no longer needed:".to_owned(),
        format!("  let {missed_counts} illegal register counts through"),
        format!("  know {known_nodes} of {} nodes", Node::ALL.len()),
        format!("  let {missed_pairs} illegal pairs of hints on a load through"),
    ]
}
