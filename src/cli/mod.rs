//! The command line: arguments, messages and exit codes.

mod bench;
mod check;
#[cfg(windows)]
mod console;
mod dump;
mod export;
mod export_luau;
mod import;
mod messages;
mod project;
mod render;
mod shuffle;
mod source;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use spritz_core::Preset;

use crate::options::Choice;
use messages::say_error;

const EXAMPLES: &str = "\
Examples:
  spritz                                            Open the window
  spritz confetti                                   Open a built-in preset, or a file
  spritz render fire --time 1 -o fire.png           Draw one frame
  spritz export explosion --format sheet -o x.png   Write a sprite sheet and its atlas
  spritz export sparkle --format luau -o x.rbxmx    Write a model that plays it in Roblox
  spritz import town.rbxl -o effects                Write a place's effects as presets
  spritz init && spritz build --watch               Keep a game's exports up to date

`spritz help COMMAND` has each command's flags.";

/// A studio for 2D particle effects. Without a command, it opens the window.
#[derive(Parser)]
#[command(name = "spritz", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The effect to open: a built-in preset's name, a preset file, a file that `import` reads, or a project's folder
    #[arg(value_name = "EFFECT")]
    source: Option<PathBuf>,
    #[command(flatten)]
    choice: Choice,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in presets, or the effects in a file
    List {
        /// A preset file, or a file that `import` reads
        file: Option<PathBuf>,
    },
    /// Report every problem in some effects
    #[command(after_help = "Example:\n  spritz check effects/*.toml")]
    Check(check::Arguments),
    /// Print the live particles, as one line of JSON for each time
    #[command(after_help = "Example:\n  spritz dump sparks --time 0.1 --time 0.5")]
    Dump(dump::Arguments),
    /// Draw one frame to a PNG
    #[command(
        after_help = "Example:\n  spritz render fire --time 1 --scale 2 --background \"#16171b\" -o fire.png"
    )]
    Render(render::Arguments),
    /// Write a sprite sheet, a flipbook, frames, an animation, a video or a Roblox model
    #[command(
        after_help = "Examples:\n  spritz export explosion --format sheet --pack --scale 0.5 -o explosion.png\n  \
        spritz export fire --format flipbook --fit -o fire.png\n  \
        spritz export coins confetti --format luau -o Effects.rbxmx\n  \
        spritz export confetti --format roblox -o ForSpray.rbxmx"
    )]
    Export(export::Arguments),
    /// Start a project in a folder, with an export for the Rojo or npm project that is there
    #[command(after_help = "Example:\n  spritz init --user 1234567")]
    Init(project::InitArguments),
    /// Write every export of a project, where anything has changed
    #[command(
        after_help = "Examples:\n  spritz build --watch\n  spritz build --check\n  ROBLOX_API_KEY=… spritz build --upload"
    )]
    Build(project::BuildArguments),
    /// Write each effect in another tool's file as a preset, with its images
    #[command(after_help = "Examples:\n  spritz import town.rbxl -o effects\n  \
        spritz import fire.pex --flip-y -o effects")]
    Import(import::Arguments),
    /// Say which image a Roblox texture shows: a page of an atlas, or a picture of imported files
    #[command(after_help = "Example:\n  spritz texture 9010592928 sparks.png")]
    Texture(import::TextureArguments),
    /// Time the engine, or one effect
    #[command(after_help = "Example:\n  spritz bench my.toml --frames 600")]
    Bench(bench::Arguments),
    /// Print a fair order of some cards, or test that the orders are fair
    #[command(after_help = "Example:\n  spritz shuffle --cards 52")]
    Shuffle(shuffle::Arguments),
    /// Print a shell's script for completing these commands
    #[command(after_help = "Example:\n  source <(spritz completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    // On Windows no shell expands `*.toml`, so `wild` does.
    let Err(error) = run(Arguments::parse_from(wild::args_os())) else { return ExitCode::SUCCESS };
    // A closed pipe is not an error: a reader such as `head` has read all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    say_error(&error);
    ExitCode::FAILURE
}

fn run(arguments: Arguments) -> Result<()> {
    match arguments.command {
        Some(Command::List { file }) => list(file),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Dump(arguments)) => dump::run(&arguments),
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Init(arguments)) => project::init(&arguments),
        Some(Command::Build(arguments)) => project::build(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Texture(arguments)) => import::texture(&arguments),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Shuffle(arguments)) => shuffle::run(&arguments),
        Some(Command::Completions { shell }) => {
            // Into memory first, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "spritz", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        None => open_window(arguments.source, arguments.choice),
    }
}

fn open_window(source: Option<PathBuf>, choice: Choice) -> Result<()> {
    let source =
        source.unwrap_or_else(|| Preset::builtin_names().next().unwrap_or_default().into());
    #[cfg(windows)]
    console::close_if_unshared();
    let outcome = crate::app::run(&source.clone(), move || source::opened(&source, &choice));
    #[cfg(windows)]
    let outcome = outcome.inspect_err(console::show_if_unseen);
    outcome
}

fn list(file: Option<PathBuf>) -> Result<()> {
    let rows: Vec<(String, String)> = match file {
        Some(file) => match source::import(&file)? {
            Some(import) => import
                .entries()
                .iter()
                .map(|it| (it.name.clone(), it.description.clone()))
                .collect(),
            None => {
                let effect = source::load(&file, &Choice::default())?.effect;
                vec![(effect.name, effect.description)]
            }
        },
        None => Preset::builtin_names()
            .filter_map(|name| Some((name.to_owned(), Preset::builtin(name)?.effect.description)))
            .collect(),
    };
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(40);
    for (name, description) in rows {
        let line = format!("{name:width$}  {description}").replace(char::is_control, " ");
        writeln!(io::stdout(), "{}", line.trim_end())?;
    }
    Ok(())
}
