//! The `spritz` command.

fn main() -> std::process::ExitCode {
    spritz::cli::main()
}
