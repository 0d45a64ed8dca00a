//! An assembler and a disassembler without a `match` over opcodes, registers or features.

mod cpu {
    include!(concat!(env!("OUT_DIR"), "/cpu.rs"));
}

#[cfg(feature = "mlir")]
mod arith {
    include!(concat!(env!("OUT_DIR"), "/arith.rs"));
}

use cpu::tables::{self, Feature, Opcode, Register};

fn includes(cpu: Feature, wanted: Feature) -> bool {
    cpu == wanted || cpu.implies().iter().any(|&each| includes(each, wanted))
}

fn register(name: &str) -> Result<Register, String> {
    let register = Register::from_name(name).or_else(|| tables::register_by_alias(name));
    register.ok_or_else(|| format!("`{name}` is no register"))
}

fn assemble(cpu: Feature, [name, a, b]: [&str; 3]) -> Result<[u8; 2], String> {
    let opcode = Opcode::from_name(name).ok_or_else(|| format!("`{name}` is no opcode"))?;
    if !includes(cpu, opcode.needs()) {
        return Err(format!("`{opcode}` needs the feature `{}`", opcode.needs()));
    }
    let operands = (register(a)? as u8) << 4 | register(b)? as u8;
    Ok([opcode.encoding(), operands])
}

fn disassemble([opcode, operands]: [u8; 2]) -> Option<String> {
    let [a, b] = [operands >> 4, operands & 15].map(tables::register_by_number);
    Some(format!(
        "{} {}, {}",
        tables::opcode_by_encoding(opcode)?,
        a?,
        b?
    ))
}

fn main() {
    for &feature in Feature::ALL {
        println!("{feature}: {:?}", tables::opcodes_needing(feature));
    }
    for line in [["load", "r1", "SP"], ["mac", "r1", "r2"]] {
        match assemble(Feature::Multiply, line) {
            Ok(bytes) => println!("{bytes:02x?} {}", disassemble(bytes).unwrap_or_default()),
            Err(error) => println!("error: {error}"),
        }
    }

    #[cfg(feature = "mlir")]
    {
        use arith::tables::{FastMath, Operation, integer_predicate};
        let (compare, predicate) = (Operation::Cmpi, integer_predicate(2).expect("MLIR has it"));
        println!("arith.{compare} {}: {}", predicate.str(), compare.summary());
        println!("{} is {:#x}", FastMath::Fast, FastMath::Fast as u32);
    }
}

#[test]
fn what_is_assembled_reads_back() {
    let bytes = assemble(Feature::Dsp, ["mul", "r1", "LR"]).unwrap();
    assert_eq!(bytes, [0x20, 0x1f]);
    assert_eq!(disassemble(bytes).unwrap(), "mul r1, r15");
    assert_eq!(disassemble([0xff, 0]), None);
    let error = |line| assemble(Feature::Base, line).unwrap_err();
    assert_eq!(
        error(["mul", "r1", "r2"]),
        "`mul` needs the feature `multiply`"
    );
    assert_eq!(error(["copy", "r1", "r2"]), "`copy` is no opcode");
}
