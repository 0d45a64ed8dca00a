use std::env;
use std::error::Error;
use std::process::Command;

use tdgen::Config;

fn main() -> Result<(), Box<dyn Error>> {
    Config::new().deny_warnings(true).compile("spec/cpu.td")?;

    if env::var_os("CARGO_FEATURE_MLIR").is_some() {
        let llvm = Command::new("llvm-config-22")
            .arg("--includedir")
            .output()?;
        let include_dir = str::from_utf8(&llvm.stdout)?.trim();
        Config::new()
            .include_dir(include_dir)
            .compile("spec/arith.td")?;
    }
    Ok(())
}
