use std::env;
use std::error::Error;
use std::process::Command;

use tdgen::Config;

fn main() -> Result<(), Box<dyn Error>> {
    Config::new().deny_warnings(true).compile("spec/toy.td")?;

    if env::var_os("CARGO_FEATURE_LLVM").is_some() {
        let include_dir = Command::new("llvm-config-22")
            .arg("--includedir")
            .output()?
            .stdout;
        Config::new()
            .include_dir(str::from_utf8(&include_dir)?.trim())
            .compile("../llvm-overlay.td")?;
    }
    Ok(())
}
