//! A call to an intrinsic, for the verifier and as a module of LLVM IR.

use std::fmt;

use tdgen_nvptx::intrinsics::{
    Derivation, Intrinsic, Operand, Scalar, Type, TypePattern, Value, VerifyError,
};
use tdgen_nvptx::targets::{Target, TargetSet};

use super::llc::FUNCTION;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Call {
    pub(super) intrinsic: Intrinsic,
    pub(super) overloads: Vec<Type<'static>>,
    /// One for each operand.
    pub(super) values: Vec<Value>,
}

impl Call {
    pub(super) fn with_value(&self, operand: usize, value: Value) -> Self {
        let mut call = self.clone();
        call.values[operand] = value;
        call
    }

    /// The results and the operands. `instantiate` would give them only for a valid call.
    pub(super) fn parts(&self) -> (Vec<Type<'static>>, Vec<Operand<'static>>) {
        let mut overloads = self.overloads.iter().copied();
        let mut resolve = |pattern| match pattern {
            TypePattern::Fixed(ty) => ty,
            TypePattern::Derived(overload, Derivation::Same) => self.overloads[overload],
            _ => overloads.next().expect("NVVM derives no other types"),
        };
        let signature = self.intrinsic.signature();
        let results = signature.results().map(&mut resolve).collect();
        let operands = signature.operands().map(resolve).zip(&self.values);
        (
            results,
            operands
                .map(|(ty, &value)| Operand::new(ty, value))
                .collect(),
        )
    }

    pub(super) fn verify_for(&self, target: Target) -> Result<(), VerifyError<'static>> {
        let (results, operands) = self.parts();
        self.intrinsic
            .verify_for(target, results, operands)
            .map(drop)
    }

    /// The targets that the spec gives it, unless it is wrong on every one.
    pub(super) fn targets(&self) -> Option<TargetSet> {
        let (results, operands) = self.parts();
        let instance = self.intrinsic.verify(results, operands).ok()?;
        Some(instance.requirement().into())
    }

    /// A function that takes the variable operands and returns the results, so that the call stays.
    /// LLVM's parser declares the intrinsic, and adds the overloads to its name.
    pub(super) fn module(&self) -> String {
        let (results, operands) = self.parts();
        let (mut parameters, mut globals) = (Vec::new(), String::new());
        for (index, operand) in operands.iter().enumerate() {
            match (operand.ty, operand.value) {
                (Type::Metadata, _) => {}
                (Type::Scalar(Scalar::Pointer(space)), Value::OtherConstant) => {
                    globals += &global(space);
                }
                (ty, _) => parameters.push(format!("{ty} %a{index}")),
            }
        }
        let body = match result_type(&results) {
            Type::Void => format!("{self}\nret void"),
            ty => format!("%r = {self}\nret {ty} %r"),
        };
        let (result, parameters) = (result_type(&results), parameters.join(", "));
        format!("{globals}define {result} @{FUNCTION}({parameters}) {{\n{body}\n}}\n")
    }
}

fn result_type<'t>(results: &'t [Type<'t>]) -> Type<'t> {
    match results {
        [] => Type::Void,
        &[result] => result,
        results => Type::Struct(results),
    }
}

/// The name has that of the function in it, so that both become unique in a batch.
fn global(space: u32) -> String {
    let contents = match space {
        0 => r#"constant [12 x i8] c"__CUDA_ARCH\00""#,
        _ => "global i64 undef",
    };
    format!("@{FUNCTION}_global = addrspace({space}) {contents}\n")
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (results, operands) = self.parts();
        write!(
            f,
            "call {} @{}(",
            result_type(&results),
            self.intrinsic.name()
        )?;
        for (index, operand) in operands.iter().enumerate() {
            write!(f, "{}{} ", if index == 0 { "" } else { ", " }, operand.ty)?;
            match operand.value {
                _ if operand.ty == Type::Metadata => f.write_str("!{}"),
                Value::Int(value) => write!(f, "{value}"),
                Value::OtherConstant => write!(f, "@{FUNCTION}_global"),
                _ => write!(f, "%a{index}"),
            }?;
        }
        f.write_str(")")
    }
}
