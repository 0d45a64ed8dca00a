//! Initial values of variables.

use tdgen_nvptx::operands::SymbolKind;

use super::Checker;
use super::calls::add_callees;
use super::symbol::{Sort, Symbol};
use crate::fault::Fault;
use crate::feature::Feature;
use crate::source::Span;
use crate::syntax::{Class, InitialValue, Initializer, Linkage, Scalar, Space, Storage};

/// A value that does not fit its place.
type Misfit = (Span, &'static str);

impl Checker<'_> {
    /// `symbol` gets the functions among the values, since a call can go through such a table.
    pub(super) fn initializer(
        &mut self,
        storage: &Storage,
        dimensions: &[u64],
        initializer: &Initializer,
        symbol: &mut Symbol,
    ) {
        let refusal = if !matches!(storage.space, Space::Global | Space::Const) {
            "only a `.global` or `.const` variable has an initial value"
        } else if storage.linkage == Linkage::Extern {
            "an `.extern` variable has no initial value"
        } else {
            if let Err((span, message)) =
                self.elements(initializer, dimensions, storage.lanes, symbol)
            {
                let last_byte = initializer.span.last_byte();
                self.ledger
                    .add(Fault::error(span, message).anchored(last_byte, self.source));
            }
            return;
        };
        self.ledger.error(symbol.declared, refusal);
    }

    fn elements(
        &mut self,
        initializer: &Initializer,
        dimensions: &[u64],
        lanes: u8,
        symbol: &mut Symbol,
    ) -> Result<(), Misfit> {
        let span = initializer.span;
        if dimensions.is_empty() && lanes == 1 {
            return self.element(initializer, symbol);
        }
        let InitialValue::List(elements) = &initializer.value else {
            return Err((span, "an array or a vector takes its values in braces"));
        };
        let (inner, lanes) = match dimensions {
            [] if elements.len() != usize::from(lanes) => {
                return Err((span, "a vector takes a value for each of its elements"));
            }
            [] => (dimensions, 1),
            [0, ..] if elements.is_empty() => {
                return Err((span, "an array without a length needs at least one value"));
            }
            [length, ..] if *length > 0 && elements.len() as u64 > *length => {
                let first_extra = elements[*length as usize].span;
                return Err((first_extra, "the array has no room for this value"));
            }
            [_, inner @ ..] => (inner, lanes),
        };
        (elements.iter()).try_for_each(|element| self.elements(element, inner, lanes, symbol))
    }

    fn element(&mut self, initializer: &Initializer, symbol: &mut Symbol) -> Result<(), Misfit> {
        let Scalar { class, bytes } = symbol.shape.scalar;
        let is_field = |field: &Initializer| matches!(field.value, InitialValue::Field);
        let message = match (&initializer.value, class) {
            (InitialValue::List(fields), _) if bytes == 0 && fields.iter().all(is_field) => {
                return Ok(());
            }
            _ if bytes == 0 => "this takes named fields, as in `{ filter_mode = nearest }`",
            (InitialValue::List(_) | InitialValue::Field, _) => "expected a single value",
            (_, Class::Float | Class::PackedFloats) if bytes == 2 || class != Class::Float => {
                "a half-precision variable has no initial value; use a bit type"
            }
            (InitialValue::Constant(value), Class::Float) if value.integer().is_some() => {
                "a float variable takes a float, such as `1.0`"
            }
            (InitialValue::Constant(value), Class::Signed | Class::Unsigned)
                if value.integer().is_none() =>
            {
                "an integer variable takes an integer"
            }
            (InitialValue::Constant(_), _) => return Ok(()),
            (
                &InitialValue::Address {
                    name,
                    is_adjusted,
                    is_masked,
                },
                _,
            ) => {
                if class == Class::Unsigned && (bytes >= 4 || bytes == 1 && is_masked) {
                    self.initial_address(name, is_adjusted, symbol);
                    return Ok(());
                }
                "an address goes in `.u32` or `.u64`, or with a mask in `.u8`"
            }
        };
        Err((initializer.span, message))
    }

    fn initial_address(&mut self, name: Span, is_adjusted: bool, symbol: &mut Symbol) {
        use SymbolKind::{Const, Function, Global, Kernel, Samplerref, Surfref, Texref};

        if self.source.bytes(name) == self.source.bytes(symbol.declared) {
            return;
        }
        let Some(found) = self.find(name) else {
            return self.ledger.add(self.undeclared(name));
        };
        let message = match found.sort {
            Sort::Unknown | Sort::Other(Global | Const | Texref | Samplerref | Surfref) => return,
            Sort::Other(Function | Kernel) if is_adjusted => {
                "the address of a function takes no `generic` and no offset"
            }
            Sort::Other(Function) => return add_callees(&mut symbol.callees, found),
            Sort::Other(Kernel) => return self.ledger.require(Feature::KERNEL_ADDRESS, name),
            _ => "an initial value can name a function, or a `.global` or `.const` variable",
        };
        self.ledger.error(name, message);
    }
}
