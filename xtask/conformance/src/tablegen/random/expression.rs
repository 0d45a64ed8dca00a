//! Random values of a given type.

use super::{Template, Type, Writer};

impl Writer {
    pub(super) fn value(&mut self, ty: &Type, depth: u32) -> String {
        match self.rng.u32(..400) {
            0 => "?".to_owned(),
            1 if !self.is_for_parent => {
                let wrong = self.ty();
                self.value(&wrong, depth)
            }
            2..=20 if matches!(ty, Type::Int) => {
                let narrower = self.pick(&[Type::Bit, Type::Bits(1), Type::Bits(3)]);
                self.value(&narrower, depth)
            }
            21..=70 if !ty.has_class() => self.boxed(ty, depth),
            _ if depth == 0 || self.percent(35) => self.leaf(ty),
            _ if self.percent(35) => self.generic_operator(ty, depth - 1),
            _ => self.typed_operator(ty, depth - 1),
        }
    }

    /// A value that passes through an instance, whose number then tells when this position was evaluated.
    fn boxed(&mut self, ty: &Type, depth: u32) -> String {
        let known = self.boxes.iter().position(|known| known == ty);
        let number = known.unwrap_or(self.boxes.len());
        self.boxes.extend(known.is_none().then(|| ty.clone()));
        format!("Box{number}<{}>.Content", self.value(ty, depth))
    }

    fn fits(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Record(class), Type::Record(wanted)) => self
                .classes
                .get(*class)
                .is_some_and(|own| own.classes.contains(wanted)),
            _ => from == to,
        }
    }

    fn leaf(&mut self, ty: &Type) -> String {
        let variables: Vec<_> = self
            .scope
            .iter()
            .filter(|variable| self.fits(&variable.ty, ty))
            .cloned()
            .collect();
        if !variables.is_empty() && self.percent(75) {
            return self.pick(&variables).name;
        }
        match ty {
            Type::Bit => self
                .pick(&["0", "1", "true", "false", "0b1", "!eq(1, 1)"])
                .to_owned(),
            Type::Bits(width) if self.percent(40) => self.rng.i32(-1..1 << width).to_string(),
            Type::Bits(width) => std::iter::once('0')
                .chain(['b'])
                .chain((0..*width).map(|_| self.pick(&['0', '1'])))
                .collect(),
            Type::Int if self.percent(6) => self
                .pick(&["-1", "0x7fffffffffffffff", "268435456", "-268435457", "255"])
                .to_owned(),
            Type::Int => self.rng.i32(0..5).to_string(),
            Type::String => self
                .pick(&[
                    r#""""#,
                    r#""a""#,
                    r#""op""#,
                    r#""aB" "ab""#,
                    "[{a\"}]",
                    r#""\t\\é""#,
                ])
                .to_owned(),
            Type::Dag => self
                .pick(&[
                    "(op)",
                    "(op 1:$a, other:$b)",
                    "(op:$n \"s\":$a, (op 2))",
                    "(? $a, 3)",
                ])
                .to_owned(),
            Type::List(element) if self.percent(3) => format!("[]<{element}>"),
            Type::List(element) => {
                format!("[{}]", self.some(2, 3, ", ", |this| this.leaf(element)))
            }
            Type::Record(class) => self.record(*class, 0),
        }
    }

    fn record(&mut self, class: usize, depth: u32) -> String {
        let deriving = |all: &[Template]| {
            all.iter()
                .filter(|one| one.classes.contains(&class))
                .cloned()
                .collect::<Vec<_>>()
        };
        let (defs, classes) = (deriving(&self.defs), deriving(&self.classes));
        if !defs.is_empty() && self.percent(60) {
            let name = self.pick(&defs).name;
            return if self.percent(20) {
                format!("!cast<C{class}>(\"{name}\")")
            } else {
                name
            };
        }
        // A class's parameters have earlier classes, so choosing the class itself ends the recursion.
        let class = if depth == 0 {
            self.classes[class].clone()
        } else {
            self.pick(&classes)
        };
        format!("{}<{}>", class.name, self.arguments(&class, depth))
    }

    pub(super) fn arguments(&mut self, template: &Template, depth: u32) -> String {
        let count = self
            .rng
            .usize(template.required..=template.parameters.len());
        let positional = if self.percent(20) {
            self.rng.usize(..=count)
        } else {
            count
        };
        let mut arguments = Vec::new();
        for (index, parameter) in template.parameters[..count].iter().enumerate() {
            let name = if index < positional {
                String::new()
            } else {
                format!("{} = ", parameter.name)
            };
            let (ty, value) = (&parameter.ty, self.value(&parameter.ty, depth));
            arguments.push(match ty {
                Type::Bit | Type::Int if self.is_for_parent => {
                    format!("{name}!cast<{ty}>({value})")
                }
                _ => name + &value,
            });
        }
        self.rng.shuffle(&mut arguments[positional..]);
        arguments.join(", ")
    }

    /// Fills a form: each `%` and the letter after it stand for a value, and `%T` for one of type `ty`.
    fn fill(&mut self, forms: &[&str], ty: &Type, depth: u32) -> String {
        let (other, form) = (self.ty(), self.pick(forms));
        let mut parts = form.split('%');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (hole, rest) = part.split_at(1);
            text += &match hole {
                "t" => ty.to_string(),
                "c" => format!("C{}", self.rng.usize(..self.classes.len())),
                // LLVM loses a `!cond` whose result must be converted before it is known.
                "X" => format!("!cast<{ty}>({})", self.value(ty, depth)),
                // A list literal before `[` would be checked against the type of its element.
                "K" => format!("!cast<list<{ty}>>({})", self.value(&ty.list(), depth)),
                "n" => self.rng.u8(..2).to_string(),
                _ => {
                    let ty = match hole {
                        "T" => ty.clone(),
                        "L" => ty.list(),
                        "O" => other.clone(),
                        "A" => other.list(),
                        "B" => Type::Bit,
                        "I" => Type::Int,
                        "J" => Type::Int.list(),
                        "S" => Type::String,
                        "Z" => Type::String.list(),
                        "D" => Type::Dag,
                        _ => Type::Record(0),
                    };
                    self.value(&ty, depth)
                }
            };
            text += rest;
        }
        text
    }

    /// The operators whose result can be of any type.
    fn generic_operator(&mut self, ty: &Type, depth: u32) -> String {
        let has_field = |class: &Template| {
            class
                .fields
                .iter()
                .rfind(|field| self.fits(&field.ty, ty))
                .map(|field| field.name.clone())
        };
        let fields: Vec<_> = self
            .classes
            .iter()
            .map(has_field)
            .enumerate()
            .filter_map(|(class, field)| Some((class, field?)))
            .collect();
        match self.rng.u8(..10) {
            0..=3 if !fields.is_empty() => {
                let (class, field) = self.pick(&fields);
                format!(
                    "{}.{field}",
                    self.fill(&["%X", "!head(%L)", "%T"], &Type::Record(class), depth)
                )
            }
            5 if matches!(ty, Type::String | Type::List(_)) => {
                let (start, list) = (
                    self.fill(&["%X"], ty, depth),
                    self.value(&Type::Int.list(), depth),
                );
                let operator = if *ty == Type::String {
                    "!strconcat"
                } else {
                    "!listconcat"
                };
                self.scoped(|this| {
                    let (total, item) = (
                        this.declare("t", ty.clone()).name,
                        this.declare("e", Type::Int).name,
                    );
                    format!(
                        "!foldl({start}, {list}, {total}, {item}, {operator}({total}, {}))",
                        this.fill(&["%X"], ty, depth)
                    )
                })
            }
            4 => {
                let element = self.ty();
                let (start, list) = (self.value(ty, depth), self.value(&element.list(), depth));
                self.scoped(|this| {
                    let (total, item) = (
                        this.declare("t", ty.clone()).name,
                        this.declare("e", element).name,
                    );
                    format!(
                        "!foldl(!cast<{ty}>({start}), {list}, {total}, {item}, !cast<{ty}>({}))",
                        this.value(ty, depth)
                    )
                })
            }
            _ => {
                let forms = [
                    "!if(%B, %T, %T)",
                    "!if(%B, %T, %T)",
                    "!if(%I, %T, %T)",
                    "!cond(%B: %X, true: %X)",
                    "!cond(%B: %X, %B: %X, 1: %X,)",
                    // The cast keeps the type that is wanted outside from asking for such a conversion.
                    "!cast<%t>(!switch(%I, %n: %X, %I: %X, %X))",
                    "!cast<%t>(!switch(%O, %O: %X, %X))",
                    "%K[%n]",
                    "!head(%L)",
                    "!cast<%t>(%T)",
                    "!getdagarg<%t>((op $z, %T:$a), \"a\")",
                ];
                self.fill(&forms, ty, depth)
            }
        }
    }

    fn typed_operator(&mut self, ty: &Type, depth: u32) -> String {
        let forms: &[&str] = match ty {
            Type::Bit => &[
                "!eq(%I, %I)",
                "!ne(%S, %S)",
                "!lt(%I, %I)",
                "!le(%S, %S)",
                "!gt(%I, %B)",
                "!ge(%I, %I)",
                "!eq(%R, %R)",
                "!not(%B)",
                "!and(%B, %B)",
                "!or(%B, %B, %B)",
                "!xor(%B, %B)",
                "!empty(%A)",
                "!empty(%S)",
                "!isa<%c>(%R)",
                "!isa<int>(%O)",
                "!exists<%c>(%S)",
                "!initialized(%O)",
                "!match(%S, \"^(a|o)[[:alpha:]]*$\")",
                "!match(%S, \"(.)\\\\1|B{1,2}\")",
            ],
            Type::Int => &[
                "!switch(%S, %S: %n, \"a\": 0, 0b1)",
                "!add(%I, %I)",
                "!add(%I, %I, %I)",
                "!sub(%I, %I)",
                "!mul(%I, %I)",
                "!div(%I, !or(%I, 1))",
                "!and(%I, %I)",
                "!or(%I, %I)",
                "!xor(%I, %I)",
                "!shl(%I, %n)",
                "!sra(%I, !and(%I, 7))",
                "!srl(%I, 3)",
                "!size(%A)",
                "!size(%S)",
                "!size(%D)",
                "!find(%S, %S)",
                "!find(%S, \"a\", 0)",
                "!logtwo(!add(!and(%I, 255), 1))",
                "!not(%I)",
            ],
            Type::String => &[
                "%S # %S",
                "\"p\" # %I # x",
                "%S # !cast<string>(%R)",
                "!strconcat(%S, %S, %S)",
                "!subst(\"a\", %S, %S)",
                "!substr(%S, 0, %n)",
                "!substr(%S # \"abc\", %n)",
                "!toupper(%S)",
                "!tolower(%S)",
                "!interleave(%Z, %S)",
                "!interleave(%J, \",\")",
                "!cast<string>(%I)",
                "!repr(%O)",
                "!getdagname((op 1:$a, 2:$b), %n)",
                "!getdagopname(!setdagopname(%D, %S))",
            ],
            Type::Dag => &[
                "(op $z, %O, %I:$a)",
                "(op:$n %D, %R:$b, $a)",
                "(%R %R, %R)",
                "(Head<%S> %O, %O:$a)",
                "!setdagop(%D, Head<%S>)",
                "!dag(Head<%S>, %A, ?)",
                "!con(%D, %D)",
                "!con(%D, (?), %D)",
                "!dag(op, %A, ?)",
                "!dag(op, [%I, 2], [%S, ?])",
                "!dag(op, ?, %Z)",
                "!setdagop(%D, op)",
                "!setdagarg((op 1, 2:$a), %n, %O)",
                "!setdagname((op 1:$a), \"a\", %S)",
                "!foreach(part, %D, !subst(other, op, part))",
                "(!getdagop(%D) %I)",
            ],
            Type::Bits(width) => return self.bits(*width, depth),
            Type::List(element) => return self.list(element, depth),
            Type::Record(class) => return self.record(*class, depth),
        };
        self.fill(forms, ty, depth)
    }

    fn bits(&mut self, width: usize, depth: u32) -> String {
        let bit = |this: &mut Self| {
            if this.percent(10) {
                "?".to_owned()
            } else {
                this.value(&Type::Bit, depth)
            }
        };
        match self.rng.u8(..4) {
            0 => format!("{{{}}}", self.some(width, width, ", ", bit)),
            1 => format!(
                "!cast<bits<{width}>>(!and({}, {}))",
                self.value(&Type::Int, depth),
                (1 << width) - 1
            ),
            _ => {
                let range = self.pick(&[
                    format!("{}...0", width - 1),
                    format!("{}-3", 4 - width),
                    vec!["2"; width].join(", "),
                ]);
                format!("{}{{{range}}}", self.value(&Type::Bits(4), depth))
            }
        }
    }

    fn list(&mut self, element: &Type, depth: u32) -> String {
        match (self.rng.u8(..10), element) {
            (0 | 1, _) => {
                let from = self.ty();
                let list = self.value(&from.list(), depth);
                self.scoped(|this| {
                    format!(
                        "!foreach({}, {list}, {})",
                        this.declare("e", from).name,
                        this.value(element, depth)
                    )
                })
            }
            (2 | 4, _) => {
                let (operator, result) = self.pick(&[
                    ("filter", Type::Bit),
                    ("filter", Type::Bit),
                    ("sort", Type::Int),
                    ("sort", Type::String),
                    ("sort", element.clone()),
                ]);
                let list = self.value(&element.list(), depth);
                self.scoped(|this| {
                    format!(
                        "!{operator}({}, {list}, {})",
                        this.declare("e", element.clone()).name,
                        this.value(&result, depth)
                    )
                })
            }
            (3, Type::Int) => self.fill(
                &[
                    "!range(!and(%I, 3))",
                    "!range(%A)",
                    "!range(%n, 5, 2)",
                    "!range(3, %n, -1)",
                ],
                element,
                depth,
            ),
            (3, Type::Record(_)) => self.fill(
                &["!instances<%t>()", "!instances<%t>(\"^[do]\")"],
                element,
                depth,
            ),
            _ => {
                let forms = [
                    "[%T, %T]",
                    "[%T, %T,]<%t>",
                    "%L # %L",
                    "!listconcat(%L, %L, %L)",
                    "!listsplat(%T, 2)",
                    "!listremove(%L, [%T])",
                    "!listflatten([%L, %L])",
                    "!tail(%L)",
                    "%K[1, 0]",
                    "%K[0...%n]",
                    "%K[%n,]",
                    "%K[[0], 1-0]",
                ];
                self.fill(&forms, element, depth)
            }
        }
    }
}
