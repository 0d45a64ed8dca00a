//! Declarations of variables.

use tdgen_nvptx::operands::{NamedRegister, RegisterType, SymbolKind};

use super::Checker;
use super::symbol::{Shape, Sort, Symbol};
use crate::fault::Fault;
use crate::source::Span;
use crate::syntax::{Class, Declarator, Linkage, Names, Space, Storage};

const WIDEST_VECTOR: u8 = 16;
const LARGEST_PARAMETER_ALIGNMENT: u32 = 128;

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Module,
    Body,
    KernelParameter,
    Parameter,
    Result,
}

fn opaque_kind(class: Class) -> Option<SymbolKind> {
    match class {
        Class::Texture => Some(SymbolKind::Texref),
        Class::Sampler => Some(SymbolKind::Samplerref),
        Class::Surface => Some(SymbolKind::Surfref),
        _ => None,
    }
}

/// What is wrong with a variable of this storage and shape at `site`.
fn misdeclaration(storage: &Storage, shape: Shape, site: Site) -> Option<&'static str> {
    let Storage { space, scalar, .. } = *storage;
    let (is_opaque, is_array) = (opaque_kind(scalar.class).is_some(), shape.length.is_some());
    let is_predicate = scalar.class == Class::Predicate;
    let is_packed = shape.lanes > 1 || scalar.class == Class::PackedFloats;
    Some(match (site, space) {
        (Site::Module, Space::Reg | Space::Local | Space::Param) => {
            "outside functions, a variable is `.global`, `.const` or `.shared`"
        }
        (Site::KernelParameter, _) if space != Space::Param => "a kernel's parameter is `.param`",
        (Site::Parameter | Site::Result, _) if !matches!(space, Space::Param | Space::Reg) => {
            "a function's parameter is `.param` or `.reg`"
        }
        _ if is_opaque
            && (site, space) != (Site::Module, Space::Global)
            && site != Site::KernelParameter =>
        {
            "a texture, sampler or surface is `.global` outside functions, or a kernel's parameter"
        }
        _ if is_predicate && (space != Space::Reg || shape.lanes > 1) => {
            "a predicate is a single `.reg`"
        }
        _ if is_opaque && shape.lanes > 1 => "a vector holds numbers",
        _ if scalar.bytes * shape.lanes > WIDEST_VECTOR => "a vector has at most 128 bits",
        (_, Space::Reg) if is_array => "an array cannot be a `.reg`",
        (_, Space::Param) if is_packed && !is_array => {
            "a `.param` is a scalar or an array; pass a vector as an array of `.b8`"
        }
        (Site::Body | Site::Parameter | Site::Result, Space::Param)
            if shape.alignment > LARGEST_PARAMETER_ALIGNMENT =>
        {
            "a `.param` of a call is aligned to at most 128 bytes"
        }
        _ if storage.linkage == Linkage::Common && (space != Space::Global || is_opaque) => {
            "`.common` is for `.global` data"
        }
        _ if storage.attributes.is_some() && space != Space::Global => {
            "`.attribute` is for `.global` variables"
        }
        _ => return None,
    })
}

impl Checker<'_> {
    /// Checks one variable or parameter, and makes its symbol.
    pub(super) fn variable(
        &mut self,
        storage: &Storage,
        name: Span,
        length: Option<u64>,
        site: Site,
    ) -> Symbol {
        let shape = Shape::new(storage, length);
        let mut sort = self.sort_of(storage, site);
        if let Some(message) = misdeclaration(storage, shape, site) {
            self.ledger.error(name, message);
            // ptxas goes on to refuse each use of a predicate in memory.
            if storage.scalar.class != Class::Predicate || length.is_some() || shape.lanes > 1 {
                sort = Sort::Unknown;
            }
        } else if storage.scalar.class == Class::Sampler && !self.header.has_independent_samplers()
        {
            let message = "a sampler needs the option `texmode_independent` in `.target`";
            self.ledger.error(storage.type_word, message);
        }
        Symbol {
            shape,
            linkage: storage.linkage,
            is_unified: storage
                .attributes
                .is_some_and(|attributes| attributes.is_unified),
            ..Symbol::new(sort, name)
        }
    }

    fn sort_of(&self, storage: &Storage, site: Site) -> Sort {
        let kind = match (storage.space, site) {
            (Space::Reg, _) => {
                let ty = RegisterType::from_name(&self.source.word(storage.type_word)[1..]);
                return ty.map_or(Sort::Unknown, Sort::Register);
            }
            (Space::Param, Site::KernelParameter) => SymbolKind::KernelParam,
            (Space::Param, Site::Parameter) => SymbolKind::InputParam,
            (Space::Param, Site::Result) => SymbolKind::ReturnParam,
            (Space::Param, _) => SymbolKind::Param,
            (Space::Local, _) => SymbolKind::Local,
            (Space::Shared, _) => SymbolKind::Shared,
            (Space::Global, _) => SymbolKind::Global,
            (Space::Const, _) => SymbolKind::Const,
        };
        Sort::Other(opaque_kind(storage.scalar.class).unwrap_or(kind))
    }

    pub(super) fn variables(&mut self, storage: &Storage, declarators: &[Declarator]) {
        let site = match self.scopes.depth() {
            0 => Site::Module,
            _ => Site::Body,
        };
        for declarator in declarators {
            let (names, dimensions) = (declarator.names, &declarator.dimensions);
            let length = dimensions.iter().copied().reduce(u64::saturating_mul);
            let mut symbol = self.variable(storage, names.name, length, site);
            if let Some(initializer) = &declarator.initializer {
                self.initializer(storage, dimensions, initializer, &mut symbol);
            } else if dimensions.first() == Some(&0) && storage.linkage != Linkage::Extern {
                let message =
                    "an array needs a length, unless it is `.extern` or has an initialiser";
                self.ledger.error(names.name, message);
            }
            self.declare(names, symbol);
        }
    }

    /// Adds names to the innermost block. If they are there already, the earlier ones stay.
    pub(super) fn declare(&mut self, Names { name: span, count }: Names, symbol: Symbol) {
        let name = self.source.bytes(span);
        let is_outermost = self.scopes.depth() == 0;
        let function = || self.functions.get(name).filter(|_| is_outermost);
        let earlier = match count {
            Some(_) => self.scopes.run_here(name),
            None => (self.scopes.single_here(name))
                .or_else(|| self.scopes.run_here_with(name))
                .or_else(|| function().map(|declared| &declared.symbol)),
        };
        if let Some(earlier) = earlier.filter(|earlier| earlier.sort != Sort::Unknown) {
            match redeclaration(earlier, &symbol) {
                Redeclaration::Defines => {}
                Redeclaration::Repeats => return,
                Redeclaration::Duplicate => return self.report_redeclared(span, earlier.declared),
                Redeclaration::Differs(message) => {
                    let fault = Fault::error(span, message);
                    let fault = fault.with_related(earlier.declared, "it is declared here");
                    return self.ledger.add(fault);
                }
            }
        }
        let Some(count) = count else {
            if is_outermost && NamedRegister::from_name(self.source.word(span)).is_some() {
                self.ledger
                    .error(span, "this is the name of a special register");
            }
            return self.scopes.insert(name, symbol);
        };
        if let Some(single) = self.scopes.numbered_here(name, count)
            && symbol.sort != Sort::Unknown
        {
            let fault = Fault::error(
                span,
                format!("`{}` is already declared", self.quote(single)),
            );
            self.ledger
                .add(fault.with_related(single, "the earlier declaration is here"));
        }
        self.scopes.insert_run(name, count, symbol);
    }
}

enum Redeclaration {
    /// It defines what was `.extern`.
    Defines,
    Repeats,
    Duplicate,
    Differs(&'static str),
}

fn redeclaration(earlier: &Symbol, later: &Symbol) -> Redeclaration {
    let (a, b) = (earlier.shape, later.shape);
    let has_open_length = matches!(
        (a.length, b.length),
        (Some(0), Some(_)) | (Some(_), Some(0))
    );
    let has_same_type =
        (a.scalar, a.lanes) == (b.scalar, b.lanes) && (a.length == b.length || has_open_length);
    match (earlier.linkage, later.linkage) {
        _ if later.sort == Sort::Unknown => Redeclaration::Repeats,
        (Linkage::Extern, _) | (_, Linkage::Extern) if !has_same_type => {
            Redeclaration::Differs("this does not have the type of the earlier declaration")
        }
        (_, Linkage::Extern) => Redeclaration::Repeats,
        (Linkage::Extern, Linkage::Internal) => Redeclaration::Differs(
            "what is declared `.extern` must be defined `.visible` or `.weak`",
        ),
        (Linkage::Extern, _) => Redeclaration::Defines,
        _ => Redeclaration::Duplicate,
    }
}
