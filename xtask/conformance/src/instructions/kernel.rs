//! Writes a statement as one line of PTX: a function of its own, and all that it must declare.
//!
//! So an error's line names its statement, and no rule that spans a function sees two statements.

use super::statement::{Statement, Term, stem};

/// No function has the parameters of both an entry and a `.func`.
pub(super) fn can_hold(statement: &Statement) -> bool {
    !(statement.has_symbol("kernel_param") && needs_func(statement))
}

fn needs_func(statement: &Statement) -> bool {
    statement.has_symbol("input_param") || statement.has_symbol("return_param")
}

/// `number` keeps the names of one line from those of the others.
pub(super) fn line(statement: &Statement, number: usize) -> String {
    let mut scope = Scope {
        statement,
        number,
        names: 0,
        module: String::new(),
        body: String::new(),
        sequel: String::new(),
    };
    let operands = statement.operands.iter();
    let operands: Vec<String> = operands
        .map(|operand| operand.text(&mut |term| scope.spell(term)))
        .collect();
    let parameter = |kind: &str| {
        if statement.has_symbol(kind) {
            format!("({})", scope.parameter(kind))
        } else {
            String::new()
        }
    };
    let head = if needs_func(statement) {
        let (result, input) = (parameter("return_param"), parameter("input_param"));
        format!(".func {result} k{number}{input}")
    } else {
        let is_per_cta =
            |term: &Term| matches!(term, Term::Named(name) if name.starts_with("%perctamemory"));
        let memory = if statement.has(is_per_cta) {
            " .minperctamemory 1024"
        } else {
            ""
        };
        format!(".entry k{number}{}{memory}", parameter("kernel_param"))
    };
    let (
        Scope {
            module,
            body,
            sequel,
            ..
        },
        opcode,
    ) = (&scope, &statement.opcode);
    let operands = operands.join(", ");
    format!("{module}.visible {head} {{ {body}{opcode} {operands}; {sequel}end: ret; }}\n")
}

/// The type of a register that is the same as `vector`, such as `v2.b32`.
fn vector_type(vector: &Term) -> Option<String> {
    match vector.parts() {
        all @ [first @ Term::Register(ty), ..] if all.iter().all(|each| each == first) => {
            Some(format!("v{}.{ty}", all.len()))
        }
        _ => None,
    }
}

struct Scope<'s> {
    statement: &'s Statement,
    number: usize,
    names: usize,
    /// The declarations before the function.
    module: String,
    /// Those in it.
    body: String,
    /// What must follow the statement.
    sequel: String,
}

impl Scope<'_> {
    fn spell(&mut self, term: &Term) -> Option<String> {
        Some(match term {
            Term::Float(32) => "0f3F800000".to_owned(),
            Term::Float(_) => "0d3FF0000000000000".to_owned(),
            Term::Register(ty) => {
                self.names += 1;
                self.body += &format!(".reg .{ty} r{}; ", self.names);
                format!("r{}", self.names)
            }
            Term::Symbol(kind) => self.declare(kind),
            // A call takes no braces, so its vector is a register that is declared as one.
            Term::Vector(_) if self.is_call() => self.spell(&Term::Register(vector_type(term)?))?,
            _ => return None,
        })
    }

    fn declare(&mut self, kind: &str) -> String {
        self.names += 1;
        let name = format!("s{}_{}", self.number, self.names);
        let (result, inputs) = self.prototype();
        match kind {
            "label" => return "end".to_owned(),
            "kernel_param" | "input_param" | "return_param" => return kind.to_owned(),
            "param" => self.declare_argument(&name),
            "global" | "const" if self.is_call() => {
                let callee = self.declare("function");
                self.module += &format!(".{kind} .u64 {name}[1] = {{{callee}}}; ");
            }
            "global"
                if self.statement.has(
                    |term| matches!(term, Term::Suffixed(_, suffix) if suffix == "unified"),
                ) =>
            {
                self.module +=
                    &format!(".global .attribute(.unified(1, 2)) .align 128 .b8 {name}[256]; ");
            }
            "local" => self.body += &format!(".local .align 128 .b8 {name}[256]; "),
            "texref" | "samplerref" | "surfref" => {
                self.module += &format!(".global .{kind} {name}; ");
            }
            "function" => self.module += &format!(".extern .func {result} {name} {inputs}; "),
            "kernel" => self.module += &format!(".visible .entry {name}() {{ ret; }} "),
            "branchtargets" => self.body += &format!("{name}: .branchtargets end; "),
            "calltargets" => {
                let callee = self.declare("function");
                self.body += &format!("{name}: .calltargets {callee}; ");
            }
            "callprototype" => {
                self.body += &format!("{name}: .callprototype {result} _ {inputs}; ");
            }
            // Small, since all the constants of a file share one bank.
            "const" => self.module += &format!(".const .align 64 .b8 {name}[64]; "),
            space => self.module += &format!(".{space} .align 128 .b8 {name}[256]; "),
        }
        name
    }

    fn is_call(&self) -> bool {
        stem(&self.statement.opcode) == "call"
    }

    /// A `.param` of a body can only be stored before a call that takes it, or loaded after one.
    fn declare_argument(&mut self, name: &str) {
        let formal = self.parameter("formal");
        self.body += &format!("{}; ", self.parameter(name));
        match stem(&self.statement.opcode) {
            "st" => {
                self.module += &format!(".extern .func {name}_callee ({formal}); ");
                self.sequel += &format!("call {name}_callee, ({name}); ");
            }
            "ld" => {
                self.module += &format!(".extern .func ({formal}) {name}_callee; ");
                self.body += &format!("call ({name}), {name}_callee; ");
            }
            _ => {}
        }
    }

    /// An argument of a call has the size of its formal. Elsewhere a parameter has room for any access.
    fn parameter(&self, name: &str) -> String {
        if self.is_call() {
            format!(".param .b64 {name}")
        } else {
            format!(".param .align 16 .b8 {name}[128]")
        }
    }

    /// The results and inputs of a function that fits the statement's lists.
    fn prototype(&self) -> (String, String) {
        let formals = |list: Option<&Term>, prefix: &str| {
            let Some(Term::List(actuals)) = list else {
                return String::new();
            };
            let formal = |(index, actual): (usize, &Term)| {
                let ty = match actual {
                    Term::Symbol(_) => return self.parameter(&format!("{prefix}{index}")),
                    Term::Register(ty) => Some(ty.clone()),
                    Term::Float(width) => Some(format!("f{width}")),
                    Term::Vector(_) => vector_type(actual),
                    _ => None,
                };
                let ty = ty.as_deref().unwrap_or("b32");
                // The calling convention has no registers of under 32 bits.
                match ty.get(1..) {
                    Some(bits @ ("8" | "16")) => format!(".param .b{bits} {prefix}{index}"),
                    _ => format!(".reg .{ty} {prefix}{index}"),
                }
            };
            let formals: Vec<String> = actuals.iter().enumerate().map(formal).collect();
            format!("({})", formals.join(", "))
        };
        let operands = &self.statement.operands;
        let inputs = (operands.iter().skip(1)).find(|operand| matches!(operand, Term::List(_)));
        (formals(operands.first(), "out"), formals(inputs, "in"))
    }
}
