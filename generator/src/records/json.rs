//! The dump of `--dump-json`. It is written as it is made, with keys sorted and no spaces.

use std::io::{self, Write};

use super::{CHUNK, Records};
use crate::stack;
use crate::store::{ClassId, Kind, Op, Printer, RecordId, Step, Store, Value, push_integer};
use crate::text::Span;

/// A key of the top-level object.
#[derive(Clone, Copy)]
enum Member {
    Instances,
    Version,
    Def(RecordId),
}

/// A field's key, with the comma before it and the colon after, and the field's index.
type Keys = Vec<(Vec<u8>, usize)>;

struct Json<'a> {
    records: &'a Records,
    store: &'a Store,
    out: &'a mut dyn Write,
    text: Vec<u8>,
    printer: Printer<'a>,
    /// For each shape that has been met.
    keys: Vec<Option<Keys>>,
    /// For each list of parents that has been met.
    superclasses: Vec<Option<Vec<ClassId>>>,
    depth: u32,
}

impl Records {
    /// Writes all defs, byte for byte as `llvm-tblgen --dump-json` does.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let store = &self.store;
        let mut json = Json {
            records: self,
            store,
            out: &mut out,
            text: Vec::with_capacity(2 * CHUNK),
            printer: Printer::new(store, usize::MAX, None),
            keys: vec![None; store.shapes.len()],
            superclasses: vec![None; store.classes.list_count()],
            depth: 0,
        };
        stack::with_headroom(|| json.document())
    }
}

fn push_string(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    let is_plain = text.iter().fold(true, |is_plain, &byte| {
        is_plain & (b' '..=0x7F).contains(&byte) & (byte != b'"') & (byte != b'\\')
    });
    if is_plain {
        out.extend_from_slice(text);
    } else {
        for &byte in String::from_utf8_lossy(text).as_bytes() {
            match byte {
                b'"' | b'\\' => out.extend([b'\\', byte]),
                b'\t' => out.extend(b"\\t"),
                b'\n' => out.extend(b"\\n"),
                b'\r' => out.extend(b"\\r"),
                ..b' ' => out.extend(format!("\\u{byte:04x}").bytes()),
                _ => out.push(byte),
            }
        }
    }
    out.push(b'"');
}

impl Json<'_> {
    #[inline]
    fn put(&mut self, text: &str) -> &mut Self {
        self.text.extend_from_slice(text.as_bytes());
        self
    }

    fn string(&mut self, text: &[u8]) -> &mut Self {
        push_string(&mut self.text, text);
        self
    }

    fn spill(&mut self) -> io::Result<()> {
        self.out.write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }

    /// Writes the items between two brackets.
    fn sequence<T>(
        &mut self,
        [open, close]: &[u8; 2],
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.text.push(*open);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text.push(b',');
            }
            write(self, item)?;
            if self.text.len() > CHUNK {
                self.spill()?;
            }
        }
        self.text.push(*close);
        Ok(())
    }

    fn strings(&mut self, texts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<()> {
        self.sequence(
            b"[]",
            texts,
            |this, text| Ok(_ = this.string(text.as_ref())),
        )
    }

    fn document(&mut self) -> io::Result<()> {
        let defs = self.records.sorted(self.store.defs.iter().copied());
        let mut members: Vec<_> = defs
            .iter()
            .map(|&(name, id)| (name, Member::Def(id)))
            .collect();
        for special in [
            (&b"!instanceof"[..], Member::Instances),
            (b"!tablegen_json_version", Member::Version),
        ] {
            match members.binary_search_by_key(&special.0, |member| member.0) {
                Ok(taken) => members[taken] = special,
                Err(place) => members.insert(place, special),
            }
        }
        self.sequence(b"{}", members, |this, (key, member)| {
            this.string(key).put(":");
            match member {
                Member::Instances => this.instances(&defs),
                Member::Version => Ok(_ = this.put("1")),
                Member::Def(id) => this.def(id),
            }
        })?;
        self.put("\n").spill()
    }

    fn with_superclasses<T>(
        &mut self,
        id: RecordId,
        visit: impl FnOnce(&mut Self, &[ClassId]) -> T,
    ) -> T {
        let slot = self.store.records[id].parents.0 as usize;
        let classes = self.superclasses[slot]
            .take()
            .unwrap_or_else(|| self.store.superclasses(id));
        let result = visit(self, &classes);
        self.superclasses[slot] = Some(classes);
        result
    }

    fn instances(&mut self, defs: &[(&[u8], RecordId)]) -> io::Result<()> {
        let store = self.store;
        // A def is listed once for each path to the class.
        let mut members: Vec<Vec<(RecordId, u32)>> = vec![Vec::new(); store.classes.len()];
        for &(_, id) in defs {
            self.with_superclasses(id, |_, classes| {
                for class in classes {
                    match members[class.0 as usize].last_mut() {
                        Some((last, paths)) if *last == id => *paths += 1,
                        _ => members[class.0 as usize].push((id, 1)),
                    }
                }
            });
        }
        let mut classes: Vec<_> = store
            .classes
            .ids()
            .map(|class| store.class_name(class))
            .zip(members)
            .collect();
        classes.sort_unstable_by_key(|class| class.0);
        self.sequence(b"{}", classes, |this, (name, members)| {
            let names = members
                .iter()
                .flat_map(|&(id, paths)| std::iter::repeat_n(store.name_of(id), paths as usize));
            this.string(name).put(":").strings(names)
        })
    }

    fn def(&mut self, id: RecordId) -> io::Result<()> {
        let (store, map) = (self.store, &self.records.map);
        let (record, fields) = (&store.records[id], store.fields(id));
        self.put("{\"!anonymous\":")
            .put(if record.is_anonymous { "true" } else { "false" });
        let open_fields = fields.iter().filter(|field| field.may_stay_open);
        self.put(",\"!fields\":")
            .strings(open_fields.map(|field| store.symbols.bytes(field.name)))?;

        // A `defm` is listed unless a loop lies between it and the def, as in LLVM (`json_locations`).
        let defms = store.origins.contexts(record.origin).filter_map(|context| {
            match store.origins.steps(context).next() {
                Some((Step::Defm(_), position)) => Some(position),
                _ => None,
            }
        });
        self.put(",\"!locs\":")
            .strings(
                std::iter::once(record.position)
                    .chain(defms)
                    .map(|position| {
                        let location = map.locate(Span::at(position));
                        let mut text = [
                            location
                                .path()
                                .file_name()
                                .unwrap_or_default()
                                .as_encoded_bytes(),
                            b":",
                        ]
                        .concat();
                        push_integer(&mut text, location.line() as i64);
                        text
                    }),
            )?;
        self.put(",\"!name\":")
            .string(store.name_of(id))
            .put(",\"!superclasses\":");
        self.with_superclasses(id, |this, classes| {
            this.strings(classes.iter().map(|&class| store.class_name(class)))
        })?;

        let keys = self.keys[record.shape.0 as usize]
            .take()
            .unwrap_or_else(|| {
                let mut names: Vec<_> = fields
                    .iter()
                    .map(|field| store.symbols.bytes(field.name))
                    .zip(0..)
                    .collect();
                names.sort_unstable();
                names
                    .into_iter()
                    .map(|(name, index)| ([b",\"", name, b"\":"].concat(), index))
                    .collect()
            });
        for (key, index) in &keys {
            self.text.extend_from_slice(key);
            self.value(record.values[*index])?;
        }
        self.keys[record.shape.0 as usize] = Some(keys);
        self.text.push(b'}');
        Ok(())
    }

    #[inline]
    fn value(&mut self, value: Value) -> io::Result<()> {
        let store = self.store;
        match store.kind(value) {
            Kind::Unset => _ = self.put("null"),
            Kind::Bit(bit) => self.text.push(b'0' + u8::from(bit)),
            Kind::Int(number) => push_integer(&mut self.text, number),
            Kind::String(text) => _ = self.string(store.symbols.bytes(text)),
            Kind::Def(id) => {
                let start = self.put("{\"def\":").text.len();
                let end = self.string(store.name_of(id)).text.len();
                self.put(",\"kind\":\"def\",\"printable\":")
                    .text
                    .extend_from_within(start..end);
                self.put("}");
            }
            Kind::Node(op) => {
                self.depth += 1;
                stack::at_depth(self.depth, || self.node(value, op))?;
                self.depth -= 1;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn node(&mut self, node: Value, op: Op) -> io::Result<()> {
        let (store, mut variable) = (self.store, None);
        match (op, store.heap.children(node)) {
            (Op::Bits | Op::List, elements) => {
                return self.sequence(b"[]", elements.iter().copied(), Self::value);
            }
            (Op::Dag, [operator, name, arguments @ ..]) => {
                self.put("{\"args\":").sequence(
                    b"[]",
                    arguments.as_chunks::<2>().0,
                    |this, argument| this.sequence(b"[]", *argument, Self::value),
                )?;
                self.put(",\"kind\":\"dag\"");
                if let Some(name) = store.bytes(*name) {
                    self.put(",\"name\":").string(name);
                }
                self.put(",\"operator\":").value(*operator)?;
            }
            (Op::Variable, _) => {
                variable = Some(node);
                self.put("{\"kind\":\"var\"");
            }
            (Op::BitOf, &[bits, index]) if store.heap.is(bits, Op::Variable) => {
                variable = Some(bits);
                self.put("{\"index\":").value(index)?;
                self.put(",\"kind\":\"varbit\"");
            }
            _ => _ = self.put("{\"kind\":\"complex\""),
        }
        self.put(",\"printable\":");
        push_string(&mut self.text, &self.printer.value(node).text);
        self.printer.text.clear();
        if let Some(variable) = variable {
            self.put(",\"var\":").value(store.heap.child(variable, 0))?;
        }
        self.text.push(b'}');
        Ok(())
    }
}
