//! Emits the `operands` module: the enums of simple operands, and the kinds that instructions take.

use indexmap::IndexSet;
use proc_macro2::Literal;
use quote::{format_ident, quote};
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format2::operands::{Kind, Parameter, Sort};
use tdgen_runtime::targets::Requirement;

use super::descriptors::Pools;
use super::text::{slice, string};
use crate::emit::intrinsics::literals::Literal as _;
use crate::emit::list::List;
use crate::emit::module::Module;
use crate::emit::named_enum::{self, Variant};
use crate::emit::{doc, ident};
use crate::model::Model;
use crate::model::modifiers::Sorts;
use crate::records::Record;

/// The statics `WHEN0`.., `KIND0`.. and `PARAMETERS`, which have each entry once. Kinds refer to each
/// other thousands of times, and rustc checks a name faster than an index into an array.
pub(super) struct OperandTables<'a> {
    module: Module,
    named_registers: Vec<&'a str>,
    kinds: IndexSet<String, FxBuildHasher>,
    /// Those in the kinds. Most come many times, and each call in a static costs rustc time.
    conditions: IndexSet<String, FxBuildHasher>,
    /// The entries of the kinds that were printed, so that a shared one is not printed again.
    printed: FxHashMap<*const Kind<'a>, usize>,
    parameters: IndexSet<String, FxBuildHasher>,
}

impl<'a> OperandTables<'a> {
    pub(super) fn new(sorts: &Sorts<'a>) -> Self {
        let markdown =
            "The operands of instructions: what a statement has, and what an instruction takes.";
        Self {
            module: Module::new(format_ident!("operands"), markdown),
            named_registers: sorts
                .named_registers
                .0
                .iter()
                .map(|each| each.name)
                .collect(),
            kinds: IndexSet::default(),
            conditions: IndexSet::default(),
            printed: FxHashMap::default(),
            parameters: IndexSet::default(),
        }
    }

    /// A reference to the entry of `parameter`.
    pub(super) fn parameter(&mut self, parameter: &Parameter<'a>, pools: &mut Pools<'a>) -> String {
        let Parameter {
            name,
            kind,
            is_read,
            is_written,
            ..
        } = *parameter;
        let entry = format!(
            "parameter({}, {}, {is_read}, {is_written})",
            string(name),
            self.kind(kind, pools)
        );
        format!("&PARAMETERS[{}]", self.parameters.insert_full(entry).0)
    }

    fn kind(&mut self, kind: &'a Kind<'a>, pools: &mut Pools<'a>) -> String {
        if !self.printed.contains_key(&(kind as *const _)) {
            let entry = format!("Kind::{}", self.variant(kind, pools));
            self.printed.insert(kind, self.kinds.insert_full(entry).0);
        }
        format!("&KIND{}", self.printed[&(kind as *const _)])
    }

    fn variant(&mut self, kind: &Kind<'a>, pools: &mut Pools<'a>) -> String {
        let mut part = |kind| self.kind(kind, pools);
        match *kind {
            Kind::Register(mask, _) => format!("Register({mask:#x}, &REGISTER_TYPES)"),
            Kind::Symbol(mask, _) => format!("Symbol({mask:#x}, &SYMBOL_KINDS)"),
            Kind::Named(mask, _) => format!("Named({mask:#x}, &NAMED_REGISTERS)"),
            Kind::Exactly(register) => {
                format!(
                    "Exactly(&NAMED_REGISTERS[{}])",
                    self.named_registers
                        .partition_point(|&name| name < register.name)
                )
            }
            Kind::Integer(rules) => format!("Integer({})", self.module.expression(rules.tokens())),
            Kind::Float(width) => format!("Float({width})"),
            Kind::Sink => "Sink".to_owned(),
            Kind::Vector(element, length) => format!("Vector({}, {length})", part(element)),
            Kind::Containing(vector, element) => {
                format!("Containing({}, {})", part(vector), part(element))
            }
            Kind::Tuple(parts) => format!("Tuple({})", slice(parts.iter().map(|each| part(each)))),
            Kind::List(element) => format!("List({})", part(element)),
            Kind::Address(parts) => {
                format!("Address({})", slice(parts.iter().map(|each| part(each))))
            }
            Kind::Pair(first, second) => format!("Pair({}, {})", part(first), part(second)),
            Kind::Displaced(base, offset) => format!("Displaced({}, {})", part(base), part(offset)),
            Kind::Prefixed(prefix, inner) => {
                format!("Prefixed({}, {})", Literal::character(prefix), part(inner))
            }
            Kind::Suffixed(inner, suffixes) => format!(
                "Suffixed({}, {})",
                part(inner),
                slice(suffixes.iter().map(|each| string(each)))
            ),
            Kind::Either(choices) => {
                let choices = choices.iter().map(|(when, kind)| {
                    let when = self.conditions.insert_full(pools.condition(when)).0;
                    format!("(WHEN{when}, {})", self.kind(kind, pools))
                });
                format!("Either({})", slice(choices))
            }
            Kind::Gated(inner, targets, reason) => {
                format!(
                    "Gated({}, &{}, {})",
                    part(inner),
                    pools.requirement(*targets),
                    string(reason)
                )
            }
            Kind::Called(inner, words) => format!("Called({}, {})", part(inner), string(words)),
        }
    }

    pub(super) fn finish(self, model: &Model<'a>, pools: &mut Pools<'a>) -> Module {
        let Self {
            mut module,
            kinds,
            conditions,
            parameters,
            ..
        } = self;
        module.items(quote! {
            use ::tdgen_runtime::format2::modifiers::{Condition, all, any, is, large, small};
            use ::tdgen_runtime::format2::operands::{self as format2, Kind, named_register, parameter, sort};
            use ::tdgen_runtime::intrinsics::ValueSet;
            pub use ::tdgen_runtime::operands::{OperandKinds, Operand, OperandKind, Parameter, Shape, Signature, Signatures};
            use super::modifiers::NEEDS;
        });
        define_enums(&mut module, model);
        module.items(conversions());
        module.in_family("tables", |module| {
            define_sorts(module, &model.modifiers.sorts, pools);
            for (number, text) in conditions.iter().enumerate() {
                module.push(&format!(
                    "static WHEN{number}: Condition<'static> = {text};"
                ));
            }
            for (number, text) in kinds.iter().enumerate() {
                module.push(&format!("static KIND{number}: Kind<'static> = {text};"));
            }
            module.shared_table(
                &format_ident!("PARAMETERS"),
                quote!(format2::Parameter<'static>),
                list(parameters),
            );
        });
        module
    }
}

fn list(entries: impl IntoIterator<Item = String>) -> List {
    let mut list = List::default();
    entries
        .into_iter()
        .for_each(|entry| list.push_expression(&entry));
    list
}

fn define_enums(module: &mut Module, model: &Model) {
    let sorts = &model.modifiers.sorts;
    let mut define = |ty: &str, markdown, defs: &[Record], described: Vec<(&str, String)>| {
        let names: Vec<_> = defs
            .iter()
            .zip(&described)
            .map(|(&def, each)| model.rust_names.of(def, each.0))
            .collect();
        let variants = ident::variants(&names).into_iter().zip(&described);
        let variants = variants.map(|(ident, (name, markdown))| Variant {
            ident,
            name,
            markdown: markdown.clone(),
        });
        named_enum::define(
            module,
            &format_ident!("{ty}"),
            markdown,
            &variants.collect::<Vec<_>>(),
        );
    };
    for (ty, markdown, (all, defs)) in [
        (
            "RegisterType",
            "A type that registers are declared with.",
            &sorts.register_types,
        ),
        (
            "SymbolKind",
            "What a name in an operand stands for.",
            &sorts.symbol_kinds,
        ),
    ] {
        let described = all.iter().map(|sort| {
            (
                sort.name,
                format!("{}: {}.", doc::code(sort.name), doc::text(sort.description)),
            )
        });
        define(ty, markdown, defs, described.collect());
    }
    let (registers, defs) = &sorts.named_registers;
    let described = registers.iter().zip(defs).map(|(register, def)| {
        let count = if register.length == 0 {
            String::new()
        } else {
            format!("{} x ", register.length)
        };
        let mut markdown = format!(
            "{}, of the type {}.",
            doc::code(register.name),
            doc::code(&(count + register.ty.name))
        );
        markdown.extend([" ", &doc::text(def.get("Summary").unwrap_or(""))]);
        if register.targets != Requirement::ALWAYS {
            markdown += &format!(" It needs {}.", doc::text(&register.targets.to_string()));
        }
        (register.name, markdown.trim_end().to_owned())
    });
    define(
        "NamedRegister",
        "A register that exists without a declaration.",
        defs,
        described.collect(),
    );
}

fn define_sorts<'a>(module: &mut Module, sorts: &Sorts<'a>, pools: &mut Pools<'a>) {
    let mut sort = |(position, sort): (usize, &Sort<'a>)| {
        format!(
            "sort({}, {}, {position}, {})",
            string(sort.name),
            string(sort.description),
            pools.requirement(sort.targets)
        )
    };
    for (name, all) in [
        ("REGISTER_TYPES", sorts.register_types.0),
        ("SYMBOL_KINDS", sorts.symbol_kinds.0),
    ] {
        module.list_table(
            &format_ident!("{name}"),
            quote!(format2::Sort<'static>),
            list(all.iter().enumerate().map(&mut sort)),
        );
    }
    let registers = sorts.named_registers.0.iter().map(|register| {
        let (name, ty) = (string(register.name), register.ty.bit.trailing_zeros());
        format!(
            "named_register({name}, &REGISTER_TYPES[{ty}], {}, {})",
            register.length,
            pools.requirement(register.targets)
        )
    });
    module.list_table(
        &format_ident!("NAMED_REGISTERS"),
        quote!(format2::NamedRegister<'static>),
        list(registers),
    );
}

fn conversions() -> proc_macro2::TokenStream {
    quote! {
        impl RegisterType {
            /// The targets that have it.
            pub const fn requirement(self) -> super::targets::Requirement<'static> {
                REGISTER_TYPES[self.index()].targets
            }

            /// A vector of `length` registers of this type, or one register that is such a vector.
            #[inline]
            pub const fn vector(self, length: u32) -> Operand<'static> {
                format2::vector_register_operand(&REGISTER_TYPES[self.index()], length)
            }
        }

        impl NamedRegister {
            /// Its type, or that of its elements.
            pub const fn register_type(self) -> RegisterType {
                RegisterType::ALL[NAMED_REGISTERS[self.index()].ty.bit.trailing_zeros() as usize]
            }

            /// The targets that have it.
            pub const fn requirement(self) -> super::targets::Requirement<'static> {
                NAMED_REGISTERS[self.index()].targets
            }
        }

        impl ::core::convert::From<RegisterType> for Operand<'_> {
            #[inline]
            fn from(ty: RegisterType) -> Self {
                format2::register_operand(&REGISTER_TYPES[ty.index()])
            }
        }

        impl ::core::convert::From<NamedRegister> for Operand<'_> {
            #[inline]
            fn from(register: NamedRegister) -> Self {
                format2::named_operand(&NAMED_REGISTERS[register.index()])
            }
        }

        impl ::core::convert::From<SymbolKind> for Operand<'_> {
            #[inline]
            fn from(kind: SymbolKind) -> Self {
                format2::symbol_operand(&SYMBOL_KINDS[kind.index()])
            }
        }
    }
}
