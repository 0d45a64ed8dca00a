//! The `tdgen` command, for the tests here that need it as a process. Cargo builds no other package's for them.

fn main() -> std::process::ExitCode {
    tdgen::cli::main()
}
