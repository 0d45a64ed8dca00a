//! `Config::compile` under a real cargo.
//!
//! The package's `build.rs` runs this test program, so that tdgen is not compiled again.

use std::env;
use std::fs;
use std::process::Command;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, output};

const SPEC: &str = "include \"tdgen/Intrinsics.td\" include \"names.td\"";

fn build_script() -> Result<()> {
    let config = Config::new().include_dir("first").include_dir("second");
    config.compile("a/toy.td")?;
    config.compile("a/toy.td")?;
    let error = config.compile("b/toy.td").unwrap_err().to_string();
    assert!(error.contains("both `a/toy.td` and `b/toy.td` generate `toy.rs`"));
    config.compile_to("b/toy.td", "other/toy.rs")?;
    let rust = fs::read_to_string(format!("{}/toy.rs", env::var("OUT_DIR")?))?;
    let name = rust
        .split("\"llvm.")
        .nth(1)
        .and_then(|rest| rest.split('"').next());
    let runs = fs::read_to_string("runs").unwrap_or_default();
    Ok(fs::write("runs", runs + name.unwrap_or_default() + " ")?)
}

#[test]
#[cfg(unix)]
fn the_script_runs_again_just_when_the_spec_may_differ() -> Result<()> {
    if env::var_os("IS_BUILD_SCRIPT").is_some() {
        println!();
        return build_script();
    }
    let package = Scratch::new()?;
    for folder in ["src", "a", "b", "second"] {
        fs::create_dir(package.path().join(folder))?;
    }
    let script = format!(
        r#"fn main() {{
            let mut test = std::process::Command::new({:?});
            assert!(test.arg("--nocapture").env("IS_BUILD_SCRIPT", "1").status().unwrap().success());
        }}"#,
        env::current_exe()?
    );
    package.write("build.rs", &script)?;
    package.write(
        "Cargo.toml",
        "package = { name = 'toy', edition = '2024' }\n[workspace]",
    )?;
    package.write("src/lib.rs", "")?;
    package.write("a/toy.td", SPEC)?;
    package.write("b/toy.td", "")?;
    let runs_after = |file: &str, name: &str| -> Result<String> {
        package.write(file, &format!("def int_{name} : Intrinsic<[]>;"))?;
        for _ in 0..2 {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args(["check", "--offline", "--target-dir", "target"]);
            output(cargo.current_dir(package.path()))?;
        }
        Ok(fs::read_to_string(package.path().join("runs"))?)
    };
    assert_eq!(runs_after("second/names.td", "one")?, "one ");
    assert_eq!(runs_after("second/unused.td", "none")?, "one ");
    assert_eq!(runs_after("second/names.td", "two")?, "one two ");
    fs::create_dir(package.path().join("first"))?;
    assert_eq!(runs_after("first/names.td", "three")?, "one two three ");
    assert_eq!(runs_after("names.td", "four")?, "one two three four ");
    Ok(())
}
