//! The `spritz` command: the window, the benchmark and the command line.

mod app;
mod bench;
mod cli;
mod graphics;
mod options;
mod project;
mod web_player;

fn main() -> std::process::ExitCode {
    cli::main()
}
