//! Compares generated tables with those of `llvm-tblgen`, and enums with the JSON dump.

mod back_ends;
mod enum_of;
mod random;
mod searchable;

use std::process::Command;

use anyhow::{Result, ensure};
use tdgen::Config;
use tdgen_tests::{Scratch, output};

use crate::tools::{LLVM, llvm_include_dir, llvm_tool};
use crate::{Options, optional};

const VALUE_TYPES: &str = r#"
include "llvm/CodeGen/ValueTypes.td"
include "tdgen/Tables.td"
def Ty : EnumOf<"ValueType", ["Size", "LLVMName", "isInteger", "isScalable", "nElem", "ElementType"]>;
"#;

pub(crate) fn run(options: &Options) -> Result<()> {
    let (include, scratch) = (llvm_include_dir(LLVM)?, Scratch::new()?);
    let llvm = |action, spec| {
        let mut command = Command::new(llvm_tool("llvm-tblgen")?);
        let prelude = tdgen_tests::repository().join("generator/prelude");
        command.arg(action).arg(scratch.write("spec.td", spec)?);
        output(command.arg("-I").arg(&include).arg("-I").arg(prelude))
    };
    let config = Config::new().include_dir(&include);
    let records = config.read_source("types.td", VALUE_TYPES)?;
    let dump = llvm("--dump-json", VALUE_TYPES)?;
    enum_of::compare(&config, &records, "Ty", dump.as_bytes())?;

    let config = config.intrinsic_prefix(random::INTRINSIC_PREFIX);
    let spec = random::spec(options.seed);
    let theirs = llvm("--gen-searchable-tables", &spec)?;
    let records = config.read_source("random.td", spec.as_str())?;
    let rust = config.generate_rust(&records)?;
    searchable::compare("random tables", &theirs, &records, &rust)?;
    let on_prelude = spec.replace("llvm/TableGen/SearchableTable", "tdgen/SearchableTable");
    ensure!(
        tdgen_tests::generate(&config, &on_prelude)?.code() == rust.code(),
        "the prelude's classes give other tables than LLVM's"
    );

    let back_ends = options.llvm_source().and_then(back_ends::run);
    optional("tables of whole back ends", back_ends)
}
