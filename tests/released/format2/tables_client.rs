//! Runs against the Rust for `tables.td`.

use generated::tables::{self, Feature, Opcode, Register};

fn main() {
    let mac = Opcode::from_name("mac").unwrap();
    assert_eq!((mac.encoding(), mac.needs()), (0x21, Feature::Dsp));
    assert_eq!(Feature::Dsp.implies(), [Feature::Multiply]);
    assert_eq!(tables::opcode_by_encoding(0x10), Some(Opcode::Load));
    assert_eq!(tables::opcode_by_encoding(0x12), None);
    assert_eq!(tables::opcodes_needing(Feature::Base), [Opcode::Add, Opcode::Load, Opcode::Store]);
    assert_eq!(tables::register_by_alias("LR"), Some(Register::R15));
    assert_eq!(tables::register_by_number(14).map(Register::name), Some("r14"));
    assert!("copy".parse::<Opcode>().is_err());
    println!("done");
}
