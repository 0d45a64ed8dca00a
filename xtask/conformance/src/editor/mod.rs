//! Has a headless Neovim use each feature of `tdgen lsp`, on a copy of `spec/`.

use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use tdgen_tests::{Scratch, files_in, output, repository};

use crate::Options;

pub(crate) fn run(_: &Options) -> Result<()> {
    let version = output(Command::new("nvim").arg("--version")).context("install neovim")?;
    println!("{}", version.lines().next().unwrap_or_default());
    let folder = Scratch::new()?;
    for file in files_in(&repository().join("spec"), "td")? {
        let copy = folder.path().join(file.strip_prefix(repository())?);
        fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
        fs::write(copy, fs::read(file)?)?;
    }
    folder.write("driver.lua", include_str!("driver.lua"))?;
    folder.write("steps.lua", include_str!("steps.lua"))?;

    let mut neovim = Command::new("nvim");
    // The last command is reached only if the script cannot be loaded.
    neovim.args([
        "--headless",
        "--clean",
        "-n",
        "-c",
        "luafile steps.lua",
        "-c",
        "cquit",
    ]);
    for kind in ["CACHE", "DATA", "STATE"] {
        neovim.env(format!("XDG_{kind}_HOME"), folder.path().join("home"));
    }
    (neovim
        .env("TDGEN", env::current_exe()?)
        .current_dir(folder.path()))
    .stdin(Stdio::null());
    print!("{}", output(&mut neovim)?);
    Ok(())
}
