//! Runs the examples in the README and in `docs/`.
//!
//! - A `console` block is a transcript, whose `$ tdgen` commands must print what follows them. A `.td`
//!   file that is not in the repository stands for the page's latest `tablegen` block.
//! - A `tablegen` block is used by such a command, or quotes a file, or compiles without a warning.
//! - A `rust` block is a doctest of this crate. A `rust,ignore` block runs against the Rust of the latest
//!   `tablegen` block, as the module `toy`, or else quotes a file.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tdgen::Config;
use tdgen_tests::{Scratch, files_in, generate, repository, tdgen};

struct Block<'p> {
    language: &'p str,
    text: &'p str,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    let parts = fenced.filter_map(|block| block.split_once('\n'));
    parts
        .map(|(language, text)| Block { language, text })
        .collect()
}

fn is_quotation(text: &str, extension: &str) -> Result<bool> {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for folder in ["spec", "generator"] {
        for path in files_in(&repository().join(folder), extension)? {
            if words(&String::from_utf8_lossy(&fs::read(path)?)).contains(&words(text)) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Runs one command with its expected output, and tells whether it read `spec`.
fn run(entry: &str, spec: &str) -> Result<bool> {
    let entry = entry.replace("\\\n", " ");
    let (command, expected) = entry.split_once('\n').unwrap_or((&entry, ""));
    let Some(arguments) = command.strip_prefix("tdgen ") else {
        return Ok(false);
    };
    let mut arguments = shlex::split(arguments).context("a quote is not closed")?;
    let mut uses_spec = false;
    for argument in &mut arguments {
        let in_repository = repository().join(&argument);
        if in_repository.exists() {
            *argument = in_repository.display().to_string();
        } else if argument.ends_with(".td") {
            fs::write(argument, format!("{spec}\n"))?;
            uses_spec = true;
        }
    }
    let run = tdgen(&Vec::from_iter(arguments.iter().map(String::as_str)), "");
    let printed = (run.stderr + &run.stdout).replace(&format!("{}/", repository().display()), "");
    ensure!(
        printed.trim_end() == expected.trim_end(),
        "`{command}` prints\n{printed}\nand not\n{expected}"
    );
    Ok(uses_spec)
}

/// Returns how many examples the page has.
fn check(path: &Path) -> Result<usize> {
    let page = fs::read_to_string(path)?;
    let blocks = blocks(&page);
    for section in blocks.chunk_by(|_, next| next.language != "tablegen") {
        let spec = Some(section[0].text).filter(|_| section[0].language == "tablegen");
        let mut is_used = false;
        for block in section.iter().filter(|block| block.language == "console") {
            for entry in format!("\n{}", block.text).split("\n$ ").skip(1) {
                is_used |= run(entry, spec.unwrap_or_default())?;
            }
        }
        for block in section
            .iter()
            .filter(|block| block.language == "rust,ignore")
        {
            if !is_quotation(block.text, "rs")? {
                let rust = generate(
                    &Config::new(),
                    spec.context("the Rust has no spec, and quotes no file")?,
                )?;
                Scratch::new()?.run(&format!(
                    "mod toy {{ {} }} fn main() {{ {}\n}}",
                    rust.code(),
                    block.text
                ))?;
            }
        }
        if let Some(spec) = spec
            && !is_used
            && !is_quotation(spec, "td")?
        {
            generate(
                &Config::new()
                    .include_dir(repository().join("spec"))
                    .deny_warnings(true),
                spec,
            )?;
        }
    }
    let name = path.strip_prefix(repository())?.display();
    ensure!(
        blocks.iter().all(|block| block.language != "rust")
            || include_str!("../src/lib.rs").contains(&format!("/{name}\"")),
        "its Rust is not run; include the page as a doctest in tests/src/lib.rs"
    );
    Ok(blocks.len())
}

/// The only test in this program, since it changes the working directory.
#[test]
fn the_examples_do_what_the_pages_say() -> Result<()> {
    let folder = tempfile::tempdir()?;
    env::set_current_dir(&folder)?;
    let mut pages = files_in(&repository().join("docs"), "md")?;
    pages.extend(Some(repository().join("README.md")).filter(|readme| readme.exists()));
    let mut examples = 0;
    for page in pages {
        examples += check(&page).with_context(|| format!("in {}", page.display()))?;
    }
    ensure!(examples >= 10, "only {examples} examples were found");
    Ok(())
}
