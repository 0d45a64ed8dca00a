//! Prints the answer of every public query on the Rust for `format1.td`.
//!
//! An error is shown by its kind, since its wording may change. A line on a processor and a version
//! that do not go together starts with `!`.

use std::fmt::Debug;

use generated::targets::{Processor, Requirement, Target, Version};
use generated::{intrinsics, modifiers, nodes};
use tdgen_runtime::format1;

fn main() {
    targets();
    intrinsic_facts();
    calls();
    node_facts();
    instructions();
    stored_bits();
}

fn list<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().collect()
}

fn kind(error: impl Debug) -> String {
    format!("{error:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

/// Each target, with what its lines start with.
fn all_targets() -> Vec<(String, Target)> {
    let mut all = vec![Target::ANY];
    all.extend(Version::ALL.iter().map(|&version| Target::ANY.with_version(version)));
    for &processor in Processor::ALL {
        all.push(Target::ANY.with_processor(processor));
        all.extend(Version::ALL.iter().map(|&version| Target::new(processor, version)));
    }
    let mark = |target| if target == Target::new(Processor::Big, Version::V1) { "!" } else { "" };
    list(all.into_iter().map(|target| (format!("{}[{target}]", mark(target)), target)))
}

fn meeting(requirement: Requirement) -> Vec<String> {
    let possible = all_targets().into_iter().filter(|(label, _)| !label.starts_with('!'));
    list(possible.filter(|&(_, target)| requirement.is_met_by(target)).map(|(label, _)| label))
}

fn targets() {
    for &processor in Processor::ALL {
        let found = Processor::from_name(processor.name());
        println!("{found:?} is known in {:?}", meeting(processor.known_in()));
    }
    for text in ["", "v2,big", "small", "v1", "v1,v2", "big,small", "huge", "big,v1"] {
        let parsed = text.parse::<Target>().map(|target| (target.processor(), target.version()));
        println!("{}{text:?} is {:?}", if text == "big,v1" { "!" } else { "" }, parsed.map_err(kind));
    }
}

fn intrinsic_facts() {
    use intrinsics::{Intrinsic, Position, immediates::Level};
    for &intrinsic in Intrinsic::ALL {
        let (signature, effects) = (intrinsic.signature(), intrinsic.memory_effects());
        println!("{:?}: {signature}, in {:?}", Intrinsic::from_name(intrinsic.name()), intrinsic.target_prefix());
        println!("  {} overloads, variadic: {}", signature.overload_count(), signature.is_variadic());
        println!("  {:?}", list(intrinsic.properties().map(|property| (property, intrinsic.has(property)))));
        println!("  {effects:?}, reads: {}, writes: {}", effects.may_read(), effects.may_write());
        println!("  builtins: {:?}, {:?}", intrinsic.clang_builtin(), intrinsic.ms_builtin());
        println!("  result: {:?}", list(intrinsic.attributes(Position::Result(0))));
        for operand in 0..signature.operands().len() {
            let attributes = list(intrinsic.attributes(Position::Operand(operand)));
            println!("  operand {operand}: {:?}, {attributes:?}", intrinsic.operand_name(operand));
        }
        for rule in intrinsic.rules() {
            println!("  if {:?} then {:?}: {:?}", rule.premises, rule.constraint, rule.reason);
        }
        println!("  on {:?}", meeting(intrinsic.requirement()));
    }
    for name in ["__sleep", "llvm.toy.mix.i16", "llvm.toy.sleep.i32"] {
        let builtins = (Intrinsic::from_clang_builtin("", name), Intrinsic::from_ms_builtin("", name));
        println!("{name} is {:?}, or as a builtin {builtins:?}", Intrinsic::from_mangled_name(name));
    }
    for value in 0..4 {
        println!("{value} is {:?}", Level::from_value(value).map(|level| (level, level.value())));
    }
}

fn calls() {
    use intrinsics::{Intrinsic, Operand, Scalar, Type, Value};
    let int = |bits| Type::Scalar(Scalar::Int(bits));
    for value in [0, 1, 8, 9] {
        let verdict = Intrinsic::ToySleep.verify([], [Operand::int(32, value)]);
        println!("sleep({value}): {:?}", verdict.map(|call| call.name().to_string()).map_err(kind));
    }
    println!("mix on i1: {:?}", Intrinsic::ToyMix.instantiate([int(1)]).map(drop).map_err(kind));
    let mix = Intrinsic::ToyMix.instantiate([int(16)]).unwrap();
    println!("{}: {:?}", mix.name(), list(mix.results().chain(mix.operands()).map(|ty| ty.to_string())));
    for (label, target) in all_targets() {
        let verdicts = [(1, 2), (2, 4), (3, 4), (1, 3), (2, 2)].map(|(level, count)| {
            let constants = [Operand::int(32, level), Operand::int(32, count)];
            let operands = constants.into_iter().chain(mix.operands().skip(2).map(|ty| Operand::new(ty, Value::Variable)));
            Intrinsic::ToyMix.verify_for(target, [int(16)], operands).map(drop).map_err(kind)
        });
        println!("{label} has {:?}; mix: {verdicts:?}", list(Intrinsic::available_on(target)));
    }
}

fn node_facts() {
    use nodes::{HardwareMode, Machine, Node, Scalar, Type};
    for &node in Node::ALL {
        let found = (Node::from_name(node.name()), Node::from_opcode(7, node.opcode(7)));
        let flags = (node.is_memory_opcode(), node.is_strict_fp_opcode(), node.target_flags());
        println!("{found:?}: {}, {:?}, {flags:?}", node.opcode(7), list(node.properties()));
    }
    for ty in [Type::I32, Type::F32] {
        println!("neg on {ty}: {:?}", Node::Neg.verify([ty], [ty.into()], false).map_err(kind));
    }
    let modes = HardwareMode::ALL.iter().map(|&mode| Machine::ANY.with_mode(mode));
    for machine in modes.chain([Machine::ANY, Machine::ANY.with_pointer_width(32)]) {
        let uses = [(Type::I32, 4, true), (Type::I64, 8, true), (Type::I32, 8, true), (Type::I32, 4, false)];
        let verdicts = uses.map(|(word, lanes, has_memory_operand)| {
            let vector = Type::Vector(lanes, Scalar::OtherFloat("f8", 8));
            let operands = [Type::Chain, Type::I64, vector].map(Into::into);
            Node::Mix.verify_for(machine, [word, Type::Chain], operands, has_memory_operand).map_err(kind)
        });
        println!("mix: {verdicts:?}");
    }
}

fn instructions() {
    use modifiers::{Div, DroppedHints, Instruction, Rounding, VerifyError};
    let refusal = |error: VerifyError| (error.reason(), kind(error));
    let repair = |(legal, dropped): (Div, DroppedHints)| {
        (legal.to_string(), list(dropped.into_iter().map(|hint| hint.modifier.to_string())))
    };
    for (fast, exact) in [(false, false), (false, true), (true, false), (true, true)] {
        let plain = Div::new().with_fast(fast).with_exact(exact);
        for div in [plain, plain.with_rounding(Rounding::Up), plain.with_rounding(Rounding::Down)] {
            assert_eq!(div.to_string().parse::<Instruction>().ok(), Some(div.into()));
            let (verdict, repaired) = (div.verify().map_err(refusal), div.legalize().map(repair));
            println!("{div}: {verdict:?}, {:?}", repaired.map_err(refusal));
            for (label, target) in all_targets().into_iter().filter(|_| div.rounding == Some(Rounding::Down)) {
                let (verdict, repaired) = (div.verify_for(target), div.legalize_for(target).map(repair));
                println!("{label} {div}: {:?}, {:?}", verdict.map_err(kind), repaired.map_err(kind));
            }
        }
    }
    for text in ["div.up.exact", "div.up.down", "div.up.up", "div.slow", "mul", ""] {
        let parsed = text.parse::<Instruction>().map(|parsed| (parsed.name(), parsed.to_string()));
        println!("{text:?} is {:?}", parsed.map_err(kind));
    }
}

/// What each bit of a row means, since one small spec does not set them all.
fn stored_bits() {
    for bit in 0..26 {
        let pool = [6, 6, 6, 6, 1 << bit, 0, 0];
        let table = format1::intrinsics::Table::new(&[""], &[0], &pool, &[], &[], &[], &[""]);
        let row = table.get(0);
        let (is_variadic, properties) = (row.signature().is_variadic(), list(row.properties()));
        println!("intrinsic bit {bit}: {is_variadic}, {properties:?}, {:?}", row.memory_effects());
    }
    for bit in 0..13 {
        println!("node bit {bit}: {:?}", list(format1::nodes::Properties(1 << bit).iter()));
    }
}
