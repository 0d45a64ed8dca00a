//! Uses the code generated from `operands.td` as a compiler would.

use generated::modifiers::*;
use generated::operands::{NamedRegister, Operand, RegisterType, Shape, SymbolKind};
use generated::targets::{Target, TargetSet};

/// A compiler's own operands.
#[derive(Clone, Copy)]
enum Value {
    Whole,
    Real,
    Constant(i64),
}

impl From<Value> for Operand<'_> {
    fn from(value: Value) -> Self {
        match value {
            Value::Whole => RegisterType::Gpr.into(),
            Value::Real => RegisterType::Fpr.into(),
            Value::Constant(value) => Operand::integer(value),
        }
    }
}

fn target(text: &str) -> Target {
    text.parse().unwrap()
}

fn lowest(set: TargetSet) -> String {
    set.lowest().unwrap().to_string()
}

fn roles() {
    let convert = Convert::new(Element::Word, Element::Real).with_rounding(Rounding::Down);
    assert_eq!((convert.to, convert.from), (Element::Word, Element::Real));
    assert_eq!("convert.word.down.real".parse(), Ok(convert));
    assert_eq!(convert.to_string(), "convert.down.word.real");
    assert!(convert.verify_operands([Value::Whole, Value::Real]).is_ok());
    let error = convert.verify_operands([Value::Whole, Value::Constant(1)]);
    assert!(matches!(error, Err(VerifyError::OperandMismatch { position: 1, .. })));
    let roles: Vec<_> = Instruction::from(convert).modifiers().map(|each| (each.group(), each.role())).collect();
    assert_eq!(roles, [("Rounding", None), ("Element", Some("To")), ("Element", Some("From"))]);
}

fn forms() {
    assert_eq!("add.word".parse(), Ok(Instruction::AddInteger(AddInteger::new(Element::Word))));
    let add = AddReal::new(Rounding::Even, Element::Real);
    assert_eq!("add.real.even".parse(), Ok(Instruction::AddReal(add)));
    assert_eq!(add.signatures().to_string(), "`d, a, b` or `d, a, b, c`");
    let needs = |count| lowest(Instruction::from(add).requirement_with(vec![Value::Real; count]).unwrap());
    assert_eq!([needs(3), needs(4)], ["wren,rev1", "heron,rev1"]);
    assert!(add.verify_operands_for([Value::Real; 4], target("wren")).is_err());
    assert!(matches!(add.verify_for(target("crane,rev1")), Err(VerifyError::ImpossibleTarget { .. })));
    assert!(matches!(add.verify_operands([Value::Real; 40]), Err(VerifyError::OperandCount { found: 40, .. })));
    let names: Vec<&str> = Instruction::names().collect();
    assert_eq!(names, ["add", "compare", "convert", "jump", "lanes.gather", "lanes.spread::wide"]);
    let illegal: Instruction = "convert.word.real".parse().unwrap();
    assert_eq!(illegal.suggestion(Target::ANY).unwrap().to_string(), "add .even or .down");
}

fn large_groups_and_hints() {
    for &lanes in Lanes::ALL {
        let gather = Gather::new(Bank::Right, lanes);
        assert_eq!(gather.to_string().parse(), Ok(gather));
        assert_eq!(gather.verify().is_ok(), [Lanes::X1, Lanes::X300].contains(&lanes), "{gather}");
    }
    let gather = Instruction::from(Gather::new(Bank::Right, Lanes::X300).with_ahead(true));
    let address = Operand::from(SymbolKind::Data).with_offset(-8).in_brackets();
    let mut operands = vec![RegisterType::Gpr.vector(300), address, Operand::integer(4)];
    let (legal, mut dropped) = gather.legalize().unwrap();
    let name = dropped.next().unwrap().modifier.operand().unwrap();
    operands.remove(gather.signature_of(operands.clone()).unwrap().position(name).unwrap());
    assert_eq!(legal.to_string(), "lanes.gather.all.right.x300");
    assert!(legal.verify_operands_for(operands, target("heron")).is_ok());
    assert_eq!(lowest(legal.requirement()), "heron,rev1");
    let uniform: Vec<_> = legal.uniform_modifiers().map(|(each, reason)| (each.name(), reason)).collect();
    assert_eq!(uniform, [("right", "a function keeps to one bank")]);
}

fn signatures_as_data() {
    let signature = AddInteger::new(Element::Word).signatures().next().unwrap();
    let access: Vec<_> = signature.parameters().map(|each| (each.name(), each.is_read(), each.is_written())).collect();
    assert_eq!(access, [("d", false, true), ("a", true, false), ("b", true, false)]);
    let kind = signature.parameters().last().unwrap().kind();
    let shapes: Vec<Shape> = kind.shapes().collect();
    assert!(matches!(
        shapes[..],
        [Shape::Register("gpr"), Shape::NamedRegister("$clock"), Shape::NamedRegister("$zero"), Shape::Integer([])]
    ));
    assert!(kind.accepts(&NamedRegister::Clock.into()) && !kind.accepts(&NamedRegister::Position.into()));
    assert_eq!(NamedRegister::Clock.register_type(), RegisterType::Gpr);
    assert_eq!(NamedRegister::Clock.requirement().to_string(), "heron or later");
}

fn main() {
    roles();
    forms();
    large_groups_and_hints();
    signatures_as_data();
    println!("{}", size_of::<VerifyError>());
}
