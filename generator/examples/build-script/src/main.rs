//! Checks calls with the code that `build.rs` generates.

mod toy {
    include!(concat!(env!("OUT_DIR"), "/toy.rs"));
}

#[cfg(feature = "llvm")]
mod llvm {
    include!(concat!(env!("OUT_DIR"), "/llvm-overlay.rs"));
}

use toy::intrinsics::{Intrinsic, Operand};

fn grow_registers(count: i128) -> String {
    match Intrinsic::ToyRegistersGrow.verify([], [Operand::int(32, count)]) {
        Ok(call) => format!("call void @{}(i32 {count})", call.name()),
        Err(error) => format!("error: {error}"),
    }
}

fn main() {
    println!("{}\n{}", grow_registers(16), grow_registers(12));

    #[cfg(feature = "llvm")]
    {
        use llvm::intrinsics::{Intrinsic, Type};
        let operands = [
            Operand::variable(Type::PTR),
            Operand::int(32, 0),
            Operand::int(32, 4),
            Operand::int(32, 1),
        ];
        let error = Intrinsic::Prefetch
            .verify([], operands)
            .expect_err("the overlay bounds the locality");
        println!("error: {error}");
    }
}

#[test]
fn the_rules_of_the_spec_hold() {
    assert_eq!(
        grow_registers(16),
        "call void @llvm.toy.registers.grow(i32 16)"
    );
    assert_eq!(
        grow_registers(12),
        "error: llvm.toy.registers.grow: operand #0: immarg value 12 is not a multiple of 8"
    );
}
