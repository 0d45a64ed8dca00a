//! The heads of kernels and functions, and aliases.

use tdgen_nvptx::modifiers::Modifier;
use tdgen_nvptx::operands::SymbolKind;

use super::Checker;
use super::symbol::{Formals, Sort, Symbol};
use super::variables::Site;
use crate::fault::Fault;
use crate::feature::Feature;
use crate::source::Span;
use crate::syntax::{Function, Linkage, Names, Parameter, Prototype, Space};

/// The bytes of parameters that every target gives a kernel, and that any does.
const USUAL_PARAMETER_SPACE: u64 = 4352;
const LARGEST_PARAMETER_SPACE: u64 = 32764;

/// A kernel or a function of the module.
pub(super) struct Declared {
    pub(super) symbol: Symbol,
    has_body: bool,
    is_alias: bool,
}

/// What is known of the function that is open.
#[derive(Default)]
pub(super) struct Body {
    pub(super) is_device_function: bool,
    /// The first choice in each group that must agree, and where it was made, until a clash is reported.
    pub(super) choices: Vec<(Modifier<'static>, Option<Span>)>,
}

impl Checker<'_> {
    pub(super) fn function(&mut self, function: &Function) {
        if self.scopes.depth() > 0 && (function.has_body || function.is_kernel) {
            let span = if function.is_kernel {
                function.name
            } else {
                function.end
            };
            self.abandon_body(span, "the function before this one lacks a `}`");
        }
        let site = if function.is_kernel {
            Site::KernelParameter
        } else {
            Site::Parameter
        };
        let parameters = self.parameters(&function.prototype, site);
        if function.is_kernel {
            self.kernel_directives(function);
            self.parameter_space(function.name, &parameters);
        }
        self.pragmas(&function.pragmas);
        self.declare_function(function);
        if function.has_body {
            self.open_block(function.end);
            self.body.is_device_function = !function.is_kernel;
        }
        for symbol in parameters {
            let name = symbol.declared;
            if self.source.bytes(name) == b"_" {
                self.ledger
                    .error(name, "only a `.callprototype` may call a parameter `_`");
            } else if function.has_body {
                self.declare(Names { name, count: None }, symbol);
            }
        }
    }

    /// Checks the results and the parameters, and makes their symbols.
    pub(super) fn parameters(&mut self, prototype: &Prototype, site: Site) -> Vec<Symbol> {
        let Prototype {
            results,
            parameters,
            no_return,
        } = prototype;
        if let Some(directive) = no_return.filter(|_| !results.is_empty()) {
            self.ledger
                .error(directive, "a function that is `.noreturn` has no result");
        }
        if results.len() > 1
            && results
                .iter()
                .any(|result| result.storage.space != Space::Reg)
        {
            self.ledger.error(
                results[1].name,
                "a function with several results has each in a `.reg`",
            );
        }
        let results = results.iter().map(|result| (result, Site::Result, false));
        let may_be_open = |index| site == Site::Parameter && index + 1 == parameters.len();
        let parameters = parameters.iter().enumerate();
        results
            .chain(parameters.map(|(index, parameter)| (parameter, site, may_be_open(index))))
            .map(|(parameter, site, may_be_open)| self.parameter(parameter, site, may_be_open))
            .collect()
    }

    fn parameter(&mut self, parameter: &Parameter, site: Site, may_be_open: bool) -> Symbol {
        if parameter.length == Some(0) && may_be_open {
            self.ledger
                .require(Feature::UNSIZED_PARAMETER, parameter.name);
        } else if parameter.length == Some(0) {
            let message = "only the last parameter of a `.func` may be an array without a length";
            self.ledger.error(parameter.name, message);
        }
        if let Some(pointer) = parameter.pointer.filter(|_| site != Site::KernelParameter) {
            let message = "only a kernel's parameter has `.ptr` or `.align` after its type";
            self.ledger.error(pointer, message);
        }
        self.variable(&parameter.storage, parameter.name, parameter.length, site)
    }

    fn parameter_space(&mut self, kernel: Span, parameters: &[Symbol]) {
        let bytes = parameters.iter().fold(0u64, |used, parameter| {
            let start = used.checked_next_multiple_of(parameter.shape.alignment.into());
            start
                .unwrap_or(used)
                .saturating_add(parameter.shape.bytes())
        });
        if bytes > LARGEST_PARAMETER_SPACE {
            let most = LARGEST_PARAMETER_SPACE;
            let message =
                format!("the parameters take {bytes} bytes, and a kernel has at most {most}");
            self.ledger.error(kernel, message);
        } else if bytes > USUAL_PARAMETER_SPACE {
            self.ledger.require(Feature::LARGE_PARAMETERS, kernel);
        }
    }

    fn kernel_directives(&mut self, kernel: &Function) {
        let source = self.source;
        let find = |word| {
            kernel
                .directives
                .iter()
                .copied()
                .find(|&span| source.word(span) == word)
        };
        for (first, second) in [
            (".maxntid", ".reqntid"),
            (".reqnctapercluster", ".maxclusterrank"),
        ] {
            if let (Some(a), Some(b)) = (find(first), find(second)) {
                let later = if a.start > b.start { a } else { b };
                self.ledger.error(
                    later,
                    format!("a kernel cannot have both `{first}` and `{second}`"),
                );
            }
        }
        if let Some(directive) = find(".blocksareclusters")
            && find(".reqntid").and(find(".reqnctapercluster")).is_none()
        {
            let message = "`.blocksareclusters` needs `.reqntid` and `.reqnctapercluster`";
            self.ledger.error(directive, message);
        }
    }

    fn declare_function(&mut self, function: &Function) {
        let kind = if function.is_kernel {
            SymbolKind::Kernel
        } else {
            SymbolKind::Function
        };
        let symbol = Symbol {
            linkage: function.linkage,
            callees: vec![Formals::new(&function.prototype, function.name)],
            ..Symbol::new(Sort::Other(kind), function.name)
        };
        if let Some(fault) = self.clash(function, &symbol) {
            self.ledger.add(fault.anchored(function.end, self.source));
        }
        let callees = symbol.callees.clone();
        let declared = self.functions.entry(self.source.bytes(function.name));
        let declared = declared.or_insert(Declared {
            symbol,
            has_body: false,
            is_alias: false,
        });
        // Where two heads differ, ptxas holds calls to the later one.
        if !declared.has_body {
            declared.symbol.callees = callees;
        }
        declared.has_body |= function.has_body;
    }

    /// Why a head does not go with the earlier uses of its name.
    fn clash(&self, function: &Function, symbol: &Symbol) -> Option<Fault> {
        let name = self.source.bytes(function.name);
        let fault = |message: &str| {
            Fault::error(
                function.name,
                format!("`{}` {message}", self.quote(function.name)),
            )
        };
        let variable = self
            .scopes
            .single_here(name)
            .filter(|_| self.scopes.depth() == 0);
        let (earlier, message) = match (variable, self.functions.get(name)) {
            _ if function.has_body && function.linkage == Linkage::Extern => {
                return Some(fault("is `.extern`, so it cannot have a body"));
            }
            (Some(variable), _) if variable.sort != Sort::Unknown => {
                (variable, "is already a variable".to_owned())
            }
            (_, Some(earlier)) => (&earlier.symbol, earlier.difference(symbol)?),
            (_, None) => return None,
        };
        Some(fault(&message).with_related(earlier.declared, "the earlier declaration is here"))
    }

    pub(super) fn alias(&mut self, alias: Span, function: Span) {
        for name in [alias, function] {
            let message = match self.find(name).map(|symbol| symbol.sort) {
                Some(Sort::Other(SymbolKind::Function)) => continue,
                Some(Sort::Unknown) => return,
                Some(_) => "is not a `.func`",
                None => "is not declared",
            };
            return self
                .ledger
                .error(name, format!("`{}` {message}", self.quote(name)));
        }
        let [new, old] = [alias, function].map(|name| &self.functions[self.source.bytes(name)]);
        let message = if new.has_body || new.is_alias || std::ptr::eq(new, old) {
            Some("an alias must be a function that has been declared and nothing more".to_owned())
        } else if old.symbol.linkage == Linkage::Weak {
            Some("a `.weak` function cannot have an alias".to_owned())
        } else {
            let difference = new.symbol.callees[0].difference(&old.symbol.callees[0]);
            difference.map(|what| format!("the alias differs from its function in {what}"))
        };
        if let Some(message) = message {
            self.ledger.error(alias, message);
        }
        if let Some(declared) = self.functions.get_mut(self.source.bytes(alias)) {
            declared.is_alias = true;
        }
    }

    /// ptxas's front end passes a function that nothing defines, and its back end does not.
    pub(super) fn check_definitions(&mut self) {
        // A definition may be among the statements that could not be read.
        if !self.ledger.is_clean() {
            return;
        }
        for Declared {
            symbol,
            has_body,
            is_alias,
        } in self.functions.values()
        {
            if !has_body && !is_alias && symbol.linkage != Linkage::Extern {
                let name = self.source.quote(symbol.declared);
                let fault = Fault::warning(symbol.declared, format!("`{name}` is never defined"));
                let help = "a function of another module is declared `.extern`";
                self.ledger.add(fault.with_help(Some(help.to_owned())));
            }
        }
    }
}

impl Declared {
    /// Why `later` cannot declare or define this again.
    fn difference(&self, later: &Symbol) -> Option<String> {
        let earlier = &self.symbol;
        let keeps_linkage = later.linkage == earlier.linkage
            || later.linkage == Linkage::Internal && earlier.linkage != Linkage::Extern;
        let what = if self.has_body {
            return Some("is already defined".to_owned());
        } else if later.sort != earlier.sort {
            "being a kernel"
        } else if !keeps_linkage {
            "its linkage"
        } else {
            later.callees[0].difference(&earlier.callees[0])?
        };
        Some(format!("differs from its earlier declaration in {what}"))
    }
}
