//! Spells types, values and records as `llvm-tblgen` does.

use std::io::{self, Write};

use super::{ClassId, Instance, Kind, Op, RecordId, Store, Type, TypeKind, Value};
use crate::stack;
use crate::symbols::Symbol;

/// How much of a value an error message quotes.
const QUOTED_BYTES: usize = 200;

pub(crate) fn push_integer(text: &mut Vec<u8>, number: i64) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Collects text. Past `limit` bytes it hands them to its sink, or if it has none, stops.
pub(crate) struct Printer<'a> {
    store: &'a Store,
    pub(crate) text: Vec<u8>,
    limit: usize,
    sink: Option<&'a mut dyn Write>,
    failure: Option<io::Error>,
    depth: u32,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(store: &'a Store, limit: usize, sink: Option<&'a mut dyn Write>) -> Self {
        Self {
            store,
            text: Vec::new(),
            limit,
            sink,
            failure: None,
            depth: 0,
        }
    }

    /// Whether there is any use in going on.
    #[inline]
    pub(crate) fn has_room(&mut self) -> bool {
        self.text.len() <= self.limit || self.spill()
    }

    fn spill(&mut self) -> bool {
        let Some(sink) = &mut self.sink else {
            return false;
        };
        match sink.write_all(&self.text) {
            Ok(()) => self.text.clear(),
            Err(error) => (self.failure, self.sink) = (Some(error), None),
        }
        self.failure.is_none()
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.spill();
        self.failure.map_or(Ok(()), Err)
    }

    #[inline]
    pub(crate) fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.text.extend_from_slice(text.as_ref());
        self
    }

    fn symbol(&mut self, symbol: Symbol) -> &mut Self {
        self.put(self.store.symbols.bytes(symbol))
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if !self.has_room() {
                break;
            }
            if index > 0 {
                self.put(", ");
            }
            print(self, item);
        }
        self
    }

    fn values<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) -> &mut Self {
        self.separated(values, |this, &value| _ = this.value(value))
    }

    pub(crate) fn ty(&mut self, mut ty: Type) -> &mut Self {
        let (store, mut lists) = (self.store, 0);
        while let Some(element) = store.types.element(ty) {
            (ty, lists) = (element, lists + 1);
            self.put("list<");
        }
        let class = |this: &mut Self, &class: &ClassId| _ = this.put(store.class_name(class));
        match (
            store.types.kind(ty),
            store.types.classes(ty).unwrap_or_default(),
        ) {
            (TypeKind::Unset, _) => self.put("?"),
            (TypeKind::Bit, _) => self.put("bit"),
            (TypeKind::Int, _) => self.put("int"),
            (TypeKind::String, _) => self.put("string"),
            (TypeKind::Dag, _) => self.put("dag"),
            (TypeKind::Bits(width), _) => self.put("bits<").value(Value::small(width)).put(">"),
            (_, only @ [_]) => self.separated(only, class),
            (_, classes) => self.put("{").separated(classes, class).put("}"),
        };
        self.text.extend(std::iter::repeat_n(b'>', lists));
        self
    }

    #[inline]
    pub(crate) fn value(&mut self, value: Value) -> &mut Self {
        match self.store.kind(value) {
            Kind::Unset => self.put("?"),
            Kind::Bit(bit) => self.put([b'0' + u8::from(bit)]),
            Kind::Int(number) => {
                push_integer(&mut self.text, number);
                self
            }
            Kind::String(text) if value.is_code() => self.put("[{").symbol(text).put("}]"),
            Kind::String(text) => self.put("\"").symbol(text).put("\""),
            Kind::Def(def) => self.put(self.store.name_of(def)),
            Kind::Node(op) => {
                if self.has_room() {
                    self.depth += 1;
                    stack::at_depth(self.depth, || self.node(value, op));
                    self.depth -= 1;
                }
                self
            }
        }
    }

    /// A string without its quotes, or any other value as it is.
    pub(crate) fn unquoted(&mut self, value: Value) -> &mut Self {
        match value.as_symbol() {
            Some(text) => self.symbol(text),
            None => self.value(value),
        }
    }

    #[inline(never)]
    fn node(&mut self, node: Value, op: Op) {
        let (store, ty) = (self.store, self.store.heap.ty(node));
        match (op, store.heap.children(node)) {
            (Op::Bits, bits) => self.put("{ ").values(bits.iter().rev()).put(" }"),
            (Op::List, elements) => self.put("[").values(elements).put("]"),
            (Op::Dag, [operator, name, arguments @ ..]) => {
                self.put("(")
                    .dag_item(&[*operator, *name])
                    .put(if arguments.is_empty() { "" } else { " " });
                self.separated(arguments.as_chunks().0, |this, item| {
                    _ = this.dag_item(item)
                })
                .put(")")
            }
            (Op::Variable | Op::AnonymousName, &[name]) => self.unquoted(name),
            (Op::Instance, _) => self.instance(store.heap.instance(node)),
            (Op::Field, &[record, name]) => self.value(record).put(".").unquoted(name),
            (Op::BitOf, &[bits, index]) => self.value(bits).put("{").value(index).put("}"),
            (Op::Element | Op::Slice, &[list, index]) => {
                self.value(list).put("[").value(index).put("]")
            }
            (Op::Interval, &[first, last]) => self.value(first).put("...").value(last),
            (Op::Cond, cases) => {
                let case = |this: &mut Self, &[test, result]: &[Value; 2]| {
                    _ = this.value(test).put(": ").value(result)
                };
                self.put("!cond(")
                    .separated(cases.as_chunks().0, case)
                    .put(")")
            }
            (Op::Foreach | Op::Filter | Op::Sort, [variable, rest @ ..]) => self
                .put("!")
                .put(op.name())
                .put("(")
                .unquoted(*variable)
                .put(", ")
                .values(rest)
                .put(")"),
            (Op::Foldl, &[start, list, accumulator, variable, body]) => {
                self.put("!foldl(")
                    .values(&[start, list])
                    .put(", ")
                    .unquoted(accumulator)
                    .put(", ");
                self.unquoted(variable).put(", ").value(body).put(")")
            }
            (Op::IsA | Op::Exists | Op::Instances, [operand, tested]) => {
                self.typed_operator(op, Type(tested.payload()), &[*operand])
            }
            (Op::Cast | Op::GetDagArg, operands) => self.typed_operator(op, ty, operands),
            (_, operands) => self
                .put("!")
                .put(op.name())
                .put("(")
                .values(operands)
                .put(")"),
        };
    }

    fn typed_operator(&mut self, op: Op, ty: Type, operands: &[Value]) -> &mut Self {
        self.put("!")
            .put(op.name())
            .put("<")
            .ty(ty)
            .put(">(")
            .values(operands)
            .put(")")
    }

    fn dag_item(&mut self, &[value, name]: &[Value; 2]) -> &mut Self {
        self.value(value);
        if name.is_unset() {
            self
        } else {
            self.put(":$").unquoted(name)
        }
    }

    fn instance(
        &mut self,
        Instance {
            class,
            arguments,
            named,
        }: Instance<'_>,
    ) -> &mut Self {
        let store = self.store;
        let positional = arguments.len() - named.len();
        self.put(store.class_name(class)).put("<");
        self.separated(arguments.iter().enumerate(), |this, (index, &argument)| {
            let key = index
                .checked_sub(positional)
                .map_or(Value::small(index as u32), |index| {
                    let parameters = &store.classes[class].signature.parameters;
                    Value::string(parameters[named[index].payload() as usize].qualified_name)
                });
            this.value(key).put(": ").value(argument);
        });
        self.put(">")
    }

    fn declaration(&mut self, ty: Type, name: Symbol, value: Value) -> &mut Self {
        if value.is_code() {
            self.put("code")
        } else {
            self.ty(ty)
        };
        self.put(" ").symbol(name).put(" = ").value(value)
    }

    /// A class or a def, from its name to the newline after its `}`.
    pub(crate) fn record(&mut self, id: RecordId) -> &mut Self {
        let (store, record) = (self.store, &self.store.records[id]);
        self.unquoted(record.name);
        let parameters = record
            .class
            .map(|class| &store.classes[class].signature.parameters);
        if let Some(parameters) = parameters.filter(|parameters| !parameters.is_empty()) {
            self.put("<").separated(parameters, |this, parameter| {
                this.declaration(parameter.ty, parameter.qualified_name, parameter.default);
            });
            self.put(">");
        }
        self.put(" {");
        for (index, class) in store.superclasses(id).into_iter().enumerate() {
            if self.has_room() {
                self.put(if index == 0 { "\t// " } else { " " })
                    .put(store.class_name(class));
            }
        }
        self.put("\n");
        for (may_stay_open, indent) in [(true, "  field "), (false, "  ")] {
            for (field, &value) in store.fields(id).iter().zip(&record.values) {
                if field.may_stay_open == may_stay_open && self.has_room() {
                    self.put(indent)
                        .declaration(field.ty, field.name, value)
                        .put(";\n");
                }
            }
        }
        self.put("}\n")
    }
}

impl Store {
    fn quote(&self, print: impl FnOnce(&mut Printer<'_>)) -> String {
        format!("`{}`", self.abridge(print))
    }

    fn abridge(&self, print: impl FnOnce(&mut Printer<'_>)) -> String {
        let mut printer = Printer::new(self, QUOTED_BYTES, None);
        stack::with_headroom(|| print(&mut printer));
        let Printer { text, .. } = printer;
        let ellipsis = if text.len() > QUOTED_BYTES { "..." } else { "" };
        format!(
            "{}{ellipsis}",
            String::from_utf8_lossy(&text[..text.len().min(QUOTED_BYTES)])
        )
    }

    /// Cut short.
    pub(crate) fn spelled(&self, value: Value) -> String {
        self.abridge(|printer| _ = printer.value(value))
    }

    /// In backticks and cut short, for a message.
    pub(crate) fn show(&self, value: Value) -> String {
        self.quote(|printer| _ = printer.value(value))
    }

    pub(crate) fn show_name(&self, name: Value) -> String {
        self.quote(|printer| _ = printer.unquoted(name))
    }

    pub(crate) fn show_symbol(&self, symbol: Symbol) -> String {
        self.show_name(Value::string(symbol))
    }

    pub(crate) fn show_type(&self, ty: Type) -> String {
        if ty == Type::RECORD {
            "a record".to_owned()
        } else {
            self.quote(|printer| _ = printer.ty(ty))
        }
    }

    /// The value and its type.
    pub(crate) fn show_typed(&self, value: Value) -> String {
        match self.type_of(value) {
            Type::UNSET => self.show(value),
            Type::RECORD => format!("{}, a record of no class", self.show(value)),
            ty => format!("{} of type {}", self.show(value), self.show_type(ty)),
        }
    }
}
