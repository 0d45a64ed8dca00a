//! The `tdgen` command.

fn main() -> std::process::ExitCode {
    tdgen::cli::main()
}
