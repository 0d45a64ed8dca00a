//! `array[index]` as an operand. The spec sees it as `array+offset`, which many more places take.

use tdgen_nvptx::modifiers::Instruction;
use tdgen_nvptx::operands::{Operand, Shape};

use crate::fault::Fault;
use crate::syntax::{Core, Term};

/// Puts an element in brackets where the instruction takes memory, and refuses one where ptxas does.
pub(super) fn place_elements(
    instruction: Instruction,
    terms: &[Term],
    operands: &mut [Operand<'_>],
) -> Option<Fault> {
    let mut fault = None;
    for (position, (term, operand)) in terms.iter().zip(operands).enumerate() {
        if !matches!(term.core, Core::Element { .. }) {
            continue;
        }
        let help = if takes_memory(instruction, position) {
            *operand = operand.in_brackets();
            "write `[array+offset]`, with the offset in bytes"
        } else {
            "take the element's value with `ld`, or its address with `mov`"
        };
        if fault.is_none() && !takes_element(instruction, position) {
            let error = Fault::error(term.span, "this operand cannot be an element of an array");
            fault = Some(error.with_help(Some(help.to_owned())));
        }
    }
    fault
}

fn takes_memory(instruction: Instruction, position: usize) -> bool {
    (instruction.signatures())
        .filter_map(|list| list.parameters().nth(position))
        .flat_map(|place| place.kind().shapes())
        .any(|shape| matches!(shape, Shape::Address { .. }))
}

fn takes_element(instruction: Instruction, position: usize) -> bool {
    use Instruction::*;
    match instruction {
        St(_) | MultimemRed(_) => position == 0,
        Ld(_) | Ldu(_) | Mov(_) | Cvta(_) | Mapa(_) | Getctarank(_) => position == 1,
        // ptxas hardly looks at the addresses of these.
        CpAsyncBulkTensorToShared(_)
        | CpAsyncBulkTensorToGlobal(_)
        | CpReduceAsyncBulkTensor(_)
        | FabricTryAtom(_)
        | FabricTryGet(_)
        | FabricTryGetTensor(_)
        | FabricTryPullred(_)
        | FabricTryPut(_)
        | FabricTryPutTensor(_)
        | FabricTryRed(_)
        | FabricTryRedTensor(_) => true,
        _ => false,
    }
}
