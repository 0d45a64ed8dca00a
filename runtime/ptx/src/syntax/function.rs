//! Reads the heads of kernels and functions, and call prototypes.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::tree::{Function, Linkage, Parameter, Prototype, Statement};
use crate::fault::Fault;
use crate::feature::Feature;

/// What `.language` takes, in any case, beside the numbers up to [`LAST_LANGUAGE`].
const LANGUAGES: [&str; 10] = [
    "unknown",
    "ptx",
    "nvvm",
    "nvsal",
    "cuda c++",
    "cuda c++ tile",
    "tile ir",
    "python-cutile",
    "fortran",
    "optix",
];
const LAST_LANGUAGE: u64 = 10;

/// A directive of a kernel: the most numbers that it takes, and what it needs.
///
/// Those that every target has take no 0.
fn kernel_directive(word: &[u8]) -> Option<(usize, Option<Feature>)> {
    Some(match word {
        b".maxntid" | b".reqntid" => (3, None),
        b".maxnreg" | b".minnctapersm" => (1, None),
        b".reqnctapercluster" => (3, Some(Feature::CLUSTER_SHAPE)),
        b".maxclusterrank" => (1, Some(Feature::CLUSTER_RANK)),
        b".explicitcluster" => (0, Some(Feature::EXPLICIT_CLUSTER)),
        b".blocksareclusters" => (0, Some(Feature::BLOCKS_ARE_CLUSTERS)),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn function(&mut self, linkage: Linkage) -> Parsed<Statement> {
        let is_kernel = self.text() == b".entry";
        self.advance();
        let mut prototype = Prototype::default();
        if !is_kernel {
            if self.text() == b".attribute" {
                self.attributes(false)?;
            }
            prototype.results = self.parameters()?;
        }
        let name = self.name()?;
        prototype.parameters = self.parameters()?;
        let mut function = Function {
            linkage,
            is_kernel,
            name,
            prototype,
            directives: Vec::new(),
            pragmas: Vec::new(),
            end: name,
            has_body: false,
        };
        if is_kernel {
            self.kernel_directives(&mut function)?;
        } else {
            self.function_directives(&mut function.prototype)?;
            self.local_register_limit(&mut function)?;
            self.languages(&mut function)?;
        }
        function.end = self.token.span;
        function.has_body = self.eat(b'{');
        if !function.has_body
            && let Err(failed) = self.end_of_declaration(&function)
        {
            // Right after the name, `.reg` is more likely a parameter that lost its `(`.
            let may_have_body = self.previous != name && linkage != Linkage::Extern;
            if !may_have_body || !self.at_start_of_body_statement() {
                return Err(failed);
            }
            function.has_body = true;
        }
        Ok(Statement::Function(Box::new(function)))
    }

    fn end_of_declaration(&mut self, function: &Function) -> Parsed<()> {
        if !function.directives.is_empty() {
            return Err(self.expected(if function.is_kernel {
                "a directive of a kernel, or `{`"
            } else {
                "`{`"
            }));
        }
        // ptxas lets the declaration of a function go without its semicolon.
        let may_end = !function.is_kernel
            && (self.token.kind == Kind::End
                || self.at_start_of_module_statement()
                || matches!(self.text(), b".pragma" | b".shared"));
        if self.eat(b';') || may_end {
            return Ok(());
        }
        Err(self.expected("`{` or `;`"))
    }

    pub(super) fn call_prototype(&mut self) -> Parsed<Prototype> {
        let results = self.parameters()?;
        self.expect(b'_')?;
        let mut prototype = Prototype {
            results,
            parameters: self.parameters()?,
            no_return: None,
        };
        self.function_directives(&mut prototype)?;
        Ok(prototype)
    }

    /// A list in parentheses, if one is there.
    fn parameters(&mut self) -> Parsed<Vec<Parameter>> {
        if !self.eat(b'(') || self.eat(b')') {
            return Ok(Vec::new());
        }
        let parameters = self.list(Self::parameter)?;
        if !self.eat(b')') {
            return Err(self.expected("`,` or `)`"));
        }
        Ok(parameters)
    }

    fn parameter(&mut self) -> Parsed<Parameter> {
        let storage = self.storage(Linkage::Internal, "`.param` or `.reg`")?;
        let mut pointer = self.eat_word(".ptr");
        match self.text() {
            _ if pointer.is_none() => {}
            b".global" | b".shared" | b".const" | b".local" => _ = self.advance(),
            b".texref" | b".samplerref" | b".surfref" => {
                let object = self.advance();
                self.needs(Feature::OPAQUE_POINTER, object);
            }
            _ => {}
        }
        if self.text() == b".align" {
            pointer.get_or_insert(self.token.span);
            self.alignment()?;
        }
        let name = if self.at(b'_') {
            self.advance()
        } else {
            self.name()?
        };
        Ok(Parameter {
            storage,
            name,
            length: self.dimension(true)?,
            pointer,
        })
    }

    fn function_directives(&mut self, prototype: &mut Prototype) -> Parsed<()> {
        prototype.no_return = self.eat_word(".noreturn");
        if let Some(directive) = prototype.no_return {
            self.needs(Feature::NO_RETURN, directive);
        }
        loop {
            let feature = match self.text() {
                b".abi_preserve" => Feature::ABI_PRESERVE,
                b".abi_preserve_control" => Feature::ABI_PRESERVE_CONTROL,
                _ => return Ok(()),
            };
            let directive = self.advance();
            self.needs(feature, directive);
            self.count()?;
        }
    }

    /// Returns whether the directive is there.
    fn local_register_limit(&mut self, function: &mut Function) -> Parsed<bool> {
        let Some(directive) = self.eat_word(".local_maxnreg") else {
            return Ok(false);
        };
        function.directives.push(directive);
        self.needs(Feature::LOCAL_REGISTERS, directive);
        if self.small_count()? == 0 {
            self.error(self.previous, "`.local_maxnreg` takes no 0");
        }
        Ok(true)
    }

    /// Returns whether the directive is there.
    fn languages(&mut self, function: &mut Function) -> Parsed<bool> {
        let Some(directive) = self.eat_word(".language") else {
            return Ok(false);
        };
        function.directives.push(directive);
        self.needs(Feature::LANGUAGE, directive);
        self.list(Self::language)?;
        Ok(true)
    }

    fn language(&mut self) -> Parsed<()> {
        let is_known = if self.token.kind == Kind::Text {
            let name = self.source.word(self.advance()).trim_matches('"');
            LANGUAGES
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
        } else {
            self.count()?.value <= LAST_LANGUAGE
        };
        if !is_known {
            let help = format!(
                "there are the numbers up to {LAST_LANGUAGE}, and {}",
                LANGUAGES.map(|name| format!("{name:?}")).join(", ")
            );
            let fault = Fault::unknown_word(self.previous, "this is not a language");
            self.faults.push(fault.with_help(Some(help)));
        }
        Ok(())
    }

    fn kernel_directives(&mut self, function: &mut Function) -> Parsed<()> {
        loop {
            if self.eat_word(".pragma").is_some() {
                function.pragmas.extend(self.pragmas()?);
                continue;
            }
            if self.local_register_limit(function)? || self.languages(function)? {
                continue;
            }
            let Some((most_numbers, feature)) = kernel_directive(self.text()) else {
                return Ok(());
            };
            let directive = self.advance();
            function.directives.push(directive);
            self.features
                .extend(feature.map(|feature| (feature, directive)));
            for index in 0..most_numbers {
                if index > 0 && !self.eat(b',') {
                    break;
                }
                if self.small_count()? == 0 && feature.is_none() {
                    let directive = self.source.word(directive);
                    self.error(self.previous, format!("`{directive}` takes no 0"));
                }
            }
        }
    }
}
