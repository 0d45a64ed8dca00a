//! Spells values for people, who learn nothing from `anonymous_21`.

use super::{Field, Record, Value};
use crate::stack;

/// Defs share their parts, so a value may be far longer than its spec.
const LONGEST: usize = 1 << 20;
/// Anonymous defs inside more than this many others go by their names.
const DEEPEST_INSTANCE: u32 = 4;

impl Value<'_> {
    /// As in TableGen, except that an anonymous def is its class and the fields that tell it from
    /// others of that class, as in `ImmArg{ArgNo = 1}`.
    pub(crate) fn readable(self) -> String {
        self.readable_within(LONGEST)
    }

    /// Leaves out the items that would start after `longest` bytes.
    pub(crate) fn readable_within(self, longest: usize) -> String {
        let mut speller = Speller {
            longest,
            ..Speller::default()
        };
        stack::with_headroom(|| speller.value(self));
        speller.text
    }
}

#[derive(Default)]
struct Speller {
    text: String,
    longest: usize,
    depth: u32,
    instances: u32,
}

impl Speller {
    fn value(&mut self, value: Value) {
        match value {
            Value::Unset => self.text.push('?'),
            Value::Bit(bit) => self.text.push(if bit { '1' } else { '0' }),
            Value::Int(number) => self.text += &number.to_string(),
            Value::String(text) => self.string(text),
            Value::Bytes(bytes) => self.string(&String::from_utf8_lossy(bytes)),
            Value::Bits(bits)
                if bits.iter().len() > 0 && bits.iter().all(|bit| matches!(bit, Value::Bit(_))) =>
            {
                self.text += "0b";
                bits.iter().rev().for_each(|bit| self.value(bit));
            }
            Value::Bits(bits) => self.items(["{", "}"], bits.iter().rev(), Self::value),
            Value::List(list) => self.items(["[", "]"], list.iter(), Self::value),
            Value::Dag(dag) => {
                let operator = (dag.operator(), dag.operator_name());
                self.items(["(", ""], [operator], Self::labelled);
                let space = if dag.arguments().len() == 0 { "" } else { " " };
                self.items([space, ")"], dag.arguments(), Self::labelled);
            }
            Value::Record(def) => self.def(def),
            Value::Unresolved(expression) => self.text += &expression.to_string(),
        }
    }

    fn string(&mut self, text: &str) {
        self.text += &if text.contains('\n') && !text.contains("}]") {
            format!("[{{{text}}}]")
        } else {
            let text = text.replace('\\', r"\\").replace('"', r#"\""#);
            format!("\"{}\"", text.replace('\t', r"\t").replace('\n', r"\n"))
        };
    }

    fn labelled(&mut self, (value, label): (Value, Option<&str>)) {
        self.value(value);
        self.text
            .extend(label.into_iter().flat_map(|name| [":$", name]));
    }

    fn def(&mut self, def: Record) {
        let is_opened = def.is_anonymous() && self.instances < DEEPEST_INSTANCE;
        let Some(class) = is_opened.then(|| def.superclasses().next_back()).flatten() else {
            return self.text.push_str(def.name());
        };
        let is_its_own = |field: &Field| {
            !class
                .field(field.name())
                .is_some_and(|common| common.has_value_of(*field))
        };
        self.text += class.name();
        self.instances += 1;
        self.items(
            ["{", "}"],
            def.fields().filter(is_its_own),
            |this, field| {
                this.text.extend([field.name(), " = "]);
                this.value(field.value());
            },
        );
        self.instances -= 1;
    }

    fn items<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl IntoIterator<Item = T>,
        spell: impl Fn(&mut Self, T),
    ) {
        self.text += open;
        self.depth += 1;
        for (index, item) in items.into_iter().enumerate() {
            self.text += if index == 0 { "" } else { ", " };
            if self.text.len() > self.longest {
                self.text += "...";
                break;
            }
            stack::at_depth(self.depth, || spell(self, item));
        }
        self.depth -= 1;
        self.text += close;
    }
}
