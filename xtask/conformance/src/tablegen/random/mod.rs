//! Random programs. Most are well typed, so that there is output to compare.

mod expression;
mod statement;

use std::fmt;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::compare::{BOTH_DUMPS, Case, Verdict, newest_judges, summarize};
use crate::{Options, parallel};

pub(crate) fn run(options: &Options) -> Result<()> {
    let judges = newest_judges()?;
    let mut rng = Rng::with_seed(options.seed);
    let seeds: Vec<u64> = (0..options.programs).map(|_| rng.u64(..)).collect();
    let verdicts = parallel::map(&seeds, |&seed| {
        let case = Case {
            stdin: Writer::new(seed).program(),
            ..Case::default()
        };
        // The JSON shows less than the text, so it gets only a share of the time.
        case.compare(
            &judges,
            if seed % 4 == 0 {
                BOTH_DUMPS
            } else {
                &BOTH_DUMPS[..1]
            },
        )
    });
    let verdicts = verdicts.into_iter().collect::<Result<Vec<_>>>()?;
    summarize("random programs", &verdicts)?;
    let compared = verdicts
        .iter()
        .filter(|&verdict| *verdict == Verdict::Identical)
        .count();
    ensure!(
        compared * 3 >= verdicts.len(),
        "too few of the programs are valid to tell much"
    );
    Ok(())
}

#[derive(Clone, PartialEq)]
enum Type {
    Bit,
    Bits(usize),
    Int,
    String,
    Dag,
    List(Box<Type>),
    /// Has the index of a class.
    Record(usize),
}

impl Type {
    fn list(&self) -> Self {
        Self::List(Box::new(self.clone()))
    }

    fn has_class(&self) -> bool {
        match self {
            Self::List(element) => element.has_class(),
            _ => matches!(self, Self::Record(_)),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bit => write!(f, "bit"),
            Self::Bits(width) => write!(f, "bits<{width}>"),
            Self::Int => write!(f, "int"),
            Self::String => write!(f, "string"),
            Self::Dag => write!(f, "dag"),
            Self::List(element) => write!(f, "list<{element}>"),
            Self::Record(class) => write!(f, "C{class}"),
        }
    }
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
}

/// A class, a multiclass or a def.
#[derive(Clone, Default)]
struct Template {
    name: String,
    parameters: Vec<Variable>,
    /// How many of the first parameters have no default.
    required: usize,
    fields: Vec<Variable>,
    /// With the class itself, if it is one.
    classes: Vec<usize>,
}

/// Knows what is defined at the point that it has written up to.
struct Writer {
    rng: Rng,
    classes: Vec<Template>,
    multiclasses: Vec<Template>,
    defs: Vec<Template>,
    /// The type that each class `BoxN` holds.
    boxes: Vec<Type>,
    scope: Vec<Variable>,
    /// The variables of the open loops, which the name of a def must have.
    loop_variables: Vec<String>,
    /// Whether a def here is made at once, under the name that it is written with.
    is_top_level: bool,
    /// Whether the value is for an inherited multiclass, whose types LLVM 22 and 23 treat differently.
    is_for_parent: bool,
    name_count: usize,
}

impl Writer {
    fn new(seed: u64) -> Self {
        let root = Template {
            name: "C0".to_owned(),
            classes: vec![0],
            ..Template::default()
        };
        Self {
            rng: Rng::with_seed(seed),
            defs: ["op", "other"]
                .map(|name| Template {
                    name: name.to_owned(),
                    ..root.clone()
                })
                .into(),
            classes: vec![root],
            multiclasses: Vec::new(),
            boxes: Vec::new(),
            scope: Vec::new(),
            loop_variables: Vec::new(),
            is_top_level: true,
            is_for_parent: false,
            name_count: 0,
        }
    }

    fn percent(&mut self, chance: u32) -> bool {
        self.rng.u32(..100) < chance
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.name_count += 1;
        format!("{prefix}{}", self.name_count)
    }

    /// Between `least` and `most` parts.
    fn some(
        &mut self,
        least: usize,
        most: usize,
        separator: &str,
        mut part: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..self.rng.usize(least..=most))
            .map(|_| part(self))
            .collect::<Vec<_>>()
            .join(separator)
    }

    fn ty(&mut self) -> Type {
        match self.rng.u8(..16) {
            0 | 1 => Type::Bit,
            2 | 3 => Type::Bits(self.rng.usize(1..5)),
            4..=7 => Type::Int,
            8..=10 => Type::String,
            11 => Type::Dag,
            12 | 13 => self.ty().list(),
            _ => Type::Record(self.rng.usize(..self.classes.len())),
        }
    }

    /// Runs `write`, then forgets the variables that it declared.
    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let text = write(self);
        self.scope.truncate(outer);
        text
    }

    fn declare(&mut self, prefix: &str, ty: Type) -> Variable {
        let variable = Variable {
            name: self.fresh(prefix),
            ty,
        };
        self.scope.push(variable.clone());
        variable
    }
}
