//! Random statements.

use super::{Template, Type, Variable, Writer};

/// How deep values nest.
const DEPTH: u32 = 2;

impl Writer {
    pub(super) fn program(mut self) -> String {
        let statements = self.some(3, 9, "\n", |this| match this.rng.u8(..20) {
            0..=6 => this.class(),
            7..=9 => this.multiclass(),
            10 => {
                let members = this.some(1, 2, " ", |this| this.def());
                format!(
                    "defset list<C0> {} = {{ {members} }}",
                    this.declare("set", Type::Record(0).list()).name
                )
            }
            _ => this.statement(2),
        });
        let mut text = "class C0; def op : C0; def other : C0;\n".to_owned();
        text += "class Head<string name> { string Name = name; }\n";
        for (number, ty) in self.boxes.iter().enumerate() {
            text += &format!("class Box{number}<{ty} content> {{ {ty} Content = content; }}\n");
        }
        text + &statements + "\n"
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.rng.u8(..16) {
            0..=5 if !self.multiclasses.is_empty() => self.defm(),
            6 => self.defvar(),
            7 | 8 if depth > 0 => self.foreach(depth - 1),
            9 if depth > 0 => {
                let arms = self.some(1, 2, " else ", |this| this.block(depth - 1));
                format!("if {} then {arms}", self.value(&Type::Bit, DEPTH))
            }
            10 if self.percent(30) => self.check(),
            _ => self.def(),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let was_top_level = std::mem::replace(&mut self.is_top_level, false);
        let statements = self.scoped(|this| this.some(1, 3, "\n  ", |this| this.statement(depth)));
        self.is_top_level = was_top_level;
        format!("{{\n  {statements}\n}}")
    }

    fn foreach(&mut self, depth: u32) -> String {
        let (ty, list) = match self.rng.u8(..4) {
            0 => (
                Type::Int,
                self.pick(&["0...2", "{3, 1-2}", "1-0"]).to_owned(),
            ),
            1 => (Type::String, r#"["a", "b"]"#.to_owned()),
            2 => (Type::Record(0), "[op, other]".to_owned()),
            _ => (
                Type::Int,
                format!("!range({})", self.value(&Type::Int.list(), 1)),
            ),
        };
        self.scoped(|this| {
            let name = this.declare("i", ty).name;
            this.loop_variables.push(name.clone());
            let body = this.block(depth);
            this.loop_variables.pop();
            format!("foreach {name} = {list} in {body}")
        })
    }

    fn defvar(&mut self) -> String {
        let ty = self.ty();
        let value = self.value(&ty, DEPTH);
        format!("defvar {} = {value};", self.declare("v", ty).name)
    }

    fn check(&mut self) -> String {
        let message = self.value(&Type::String, 1);
        if self.percent(30) {
            format!("dump {message};")
        } else {
            format!("assert !or({}, 1), {message};", self.value(&Type::Bit, 1))
        }
    }

    /// Empty for an anonymous one.
    fn object_name(&mut self) -> String {
        if self.percent(20) {
            return String::new();
        }
        let mut parts = vec![self.fresh("d")];
        parts.extend(
            self.loop_variables
                .iter()
                .map(|variable| format!("\"_\" # {variable}")),
        );
        if self.scope.iter().any(|variable| variable.name == "NAME") && self.percent(25) {
            parts.push("NAME".to_owned());
        }
        parts.join(" # ")
    }

    fn def(&mut self) -> String {
        let mut def = Template {
            name: self.object_name(),
            ..Template::default()
        };
        let rest = self.scoped(|this| this.parents_and_body(&mut def));
        let mut text = format!("def {} {rest}", def.name);
        if let Some(field) = def
            .fields
            .first()
            .filter(|field| field.name.starts_with('f') && self.percent(15))
        {
            text = format!("let {} in {text}", self.assignment(field, 1));
        }
        if self.is_top_level && !def.name.is_empty() {
            self.defs.push(def);
        }
        text
    }

    /// What follows `let`.
    fn assignment(&mut self, Variable { name, ty }: &Variable, depth: u32) -> String {
        if matches!(ty, Type::Bits(2..)) && self.percent(50) {
            return format!("{name}{{0...1}} = {}", self.value(&Type::Bits(2), depth));
        }
        let mode = match ty {
            Type::String | Type::Dag | Type::List(_) => self.pick(&["", "append ", "prepend "]),
            _ => "",
        };
        // A value that mentions its own field could not be resolved.
        let outer = self.scope.clone();
        self.scope.retain(|variable| variable.name != *name);
        let value = self.value(ty, depth);
        self.scope = outer;
        format!("{mode}{name} = {value}")
    }

    fn parameters(&mut self, template: &mut Template) -> String {
        let count = self.rng.usize(..4);
        template.required = self.rng.usize(..=count);
        let mut declarations = Vec::new();
        for index in 0..count {
            let ty = self.ty();
            let default = if index < template.required {
                String::new()
            } else {
                format!(" = {}", self.value(&ty, 1))
            };
            template.parameters.push(self.declare("p", ty.clone()));
            declarations.push(format!("{ty} {}{default}", template.parameters[index].name));
        }
        if count == 0 {
            String::new()
        } else {
            format!("<{}>", declarations.join(", "))
        }
    }

    fn class(&mut self) -> String {
        let mut class = Template {
            name: format!("C{}", self.classes.len()),
            ..Template::default()
        };
        let text = self.scoped(|this| {
            // An instance has no `NAME`, so a class that uses it often makes the program invalid.
            if this.percent(10) {
                this.scope.push(Variable {
                    name: "NAME".to_owned(),
                    ty: Type::String,
                });
            }
            let parameters = this.parameters(&mut class);
            format!(
                "class {}{parameters} {}",
                class.name.clone(),
                this.parents_and_body(&mut class)
            )
        });
        class.classes.push(self.classes.len());
        self.classes.push(class);
        text
    }

    fn reference(&mut self, template: &Template) -> String {
        format!("{}<{}>", template.name, self.arguments(template, DEPTH))
    }

    fn parents_and_body(&mut self, record: &mut Template) -> String {
        let mut parents = Vec::new();
        for _ in 0..self.rng.usize(1..=2) {
            let index = self
                .rng
                .usize(..self.classes.len())
                .max(self.rng.usize(..self.classes.len()));
            if !record.classes.contains(&index) {
                let parent = self.classes[index].clone();
                parents.push(self.reference(&parent));
                self.scope.extend(parent.fields.iter().cloned());
                record.classes.extend(parent.classes);
                record.fields.extend(parent.fields);
            }
        }
        let items = self.some(0, 4, " ", |this| this.body_item(record));
        format!(": {} {{ {items} }}", parents.join(", "))
    }

    fn body_item(&mut self, record: &mut Template) -> String {
        match self.rng.u8(..20) {
            0 => self.defvar(),
            1 => self.check(),
            2..=6 if !record.fields.is_empty() => {
                let field = self.pick(&record.fields);
                format!("let {};", self.assignment(&field, DEPTH))
            }
            _ => {
                let (ty, may_stay_open) = (self.ty(), self.percent(25));
                let is_unset = self.percent(if matches!(ty, Type::Bits(_)) { 25 } else { 2 });
                let value = if is_unset {
                    String::new()
                } else {
                    format!(" = {}", self.value(&ty, DEPTH + 1))
                };
                // An outer `let` can set only an inherited field, which the first letter tells.
                let field = self.declare(
                    if record.name.starts_with('C') {
                        "f"
                    } else {
                        "g"
                    },
                    ty,
                );
                let text = format!(
                    "{}{} {}{value};",
                    if may_stay_open { "field " } else { "" },
                    field.ty,
                    field.name
                );
                record.fields.push(field);
                text
            }
        }
    }

    fn multiclass(&mut self) -> String {
        let mut multiclass = Template {
            name: self.fresh("M"),
            ..Template::default()
        };
        let text = self.scoped(|this| {
            this.scope.push(Variable {
                name: "NAME".to_owned(),
                ty: Type::String,
            });
            let mut header = multiclass.name.clone() + &this.parameters(&mut multiclass);
            if !this.multiclasses.is_empty() && this.percent(25) {
                let parent = this.pick(&this.multiclasses.clone());
                this.is_for_parent = true;
                header += &format!(" : {}", this.reference(&parent));
                this.is_for_parent = false;
            }
            format!("multiclass {header} {}", this.block(2))
        });
        self.multiclasses.push(multiclass);
        text
    }

    fn defm(&mut self) -> String {
        let (name, multiclass) = (self.object_name(), self.pick(&self.multiclasses.clone()));
        let mut parents = self.reference(&multiclass);
        if self.percent(15) {
            let class = self.classes[self.classes.len() - 1].clone();
            parents += &format!(", {}", self.reference(&class));
        }
        format!("defm {name} : {parents};")
    }
}
