//! `spritz export`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::HumanBytes;
use spritz_export::{Export, Format, Progress, Setting, Settings};
use spritz_files::{ExportFiles, Inputs, total_bytes};

use super::messages::{progress_bar, say};
use super::source;
use crate::options::ExportOptions;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in preset's name, a preset file, or a file that `import` reads. The format `luau` takes several
    #[arg(value_name = "EFFECT", required = true)]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    options: ExportOptions,
}

pub fn run(Arguments { sources, options }: &Arguments) -> Result<()> {
    let settings = options.settings();
    settings.format.check_name(&options.output)?;
    for flag in options.unused_flags() {
        say(
            "warning",
            format_args!("--{flag} does nothing in the format {}", settings.format.label()),
        );
    }
    if settings.format == Format::Luau {
        let has_defaults = options.freedom().has_fps && options.freedom().has_scale;
        if !(has_defaults || options.roblox.bakes_any()) {
            say("warning", "--fps and --scale do nothing in the format `luau` unless it bakes");
        }
        return super::export_luau::run(sources, options);
    }
    let [source] = &sources[..] else {
        let message = "only the format `luau` takes more than one effect\n";
        clap::Error::raw(clap::error::ErrorKind::TooManyValues, message).exit();
    };
    let preset = source::load(source, &options.choice)?;
    let has_variants = !preset.effect.variants.is_empty();
    ensure!(
        has_variants || !options.all_variants,
        "{}: has no variants to export",
        source.display()
    );
    let jobs = options.jobs(&preset.effect, &options.output)?;
    if !preset.script.is_empty() && !settings.has(Setting::Picture) {
        say("warning", "--change and --fire do nothing in a format that has no pictures");
    }
    let settings = Settings { script: preset.script.clone(), ..settings };
    let inputs = Inputs::of([&preset]);
    jobs.iter().try_for_each(|(effect, to)| settings.check_outputs(effect, to.path(), &inputs))?;
    let atlas = Arc::new(source::atlas_to_export(&preset)?);
    if preset.effect.waits_for_release()
        && preset.effect.release.is_none()
        && settings.has(Setting::Picture)
    {
        let secs = preset.effect.preview_release_secs();
        say(
            "warning",
            format_args!(
                "it is never released, so it has no outro; `--release {secs}` plays it through"
            ),
        );
    }

    let progress = Arc::new(Progress::default());
    let interrupted = progress.clone();
    // Ctrl+C cancels the export, since exiting at once would leave the temporary files behind.
    ctrlc::set_handler(move || interrupted.cancel())?;
    let (mut files, mut staged) = (ExportFiles::default(), Vec::new());
    for (effect, to) in &jobs {
        let plan = || Export::plan(effect, atlas.clone(), &settings, &progress);
        let export = with_bar(&progress, plan).map_err(|error| match error.downcast() {
            Ok(problems) => preset.locate(problems).into(),
            Err(error) => error,
        })?;
        export.warnings.iter().for_each(|warning| say("warning", warning));
        let paths = with_bar(&progress, || export.stage(to, &inputs, &mut files, &progress))?;
        staged.push((export, to.path(), paths));
    }
    files.commit(&inputs)?;
    staged.iter().try_for_each(|(export, to, paths)| summarize(export, settings.format, to, paths))
}

fn summarize(export: &Export, format: Format, output: &Path, files: &[PathBuf]) -> Result<()> {
    // If the output is a pipe, printing a summary could corrupt the picture in it.
    if !output.is_file() && !output.is_dir() {
        return Ok(());
    }
    let (mut stdout, size) = (io::stdout(), HumanBytes(total_bytes(files)));
    writeln!(stdout, "{}: {}, {size}", output.display(), export.summary())?;
    for (property, value) in export.roblox_properties() {
        writeln!(stdout, "  {property:16}{value}")?;
    }
    for picture in files.iter().skip(1).filter(|_| format == Format::Roblox) {
        writeln!(stdout, "  upload {}", picture.display())?;
    }
    Ok(())
}

/// Shows the progress of `work` on a terminal.
fn with_bar<T>(progress: &Progress, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let bar = progress_bar(0)?;
    let (working, finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100))
                == Err(RecvTimeoutError::Timeout)
            {
                progress
                    .take_warning()
                    .into_iter()
                    .for_each(|it| bar.suspend(|| say("warning", it)));
                let pass = progress.pass();
                bar.set_length(pass.total as u64);
                bar.set_position(pass.done as u64);
                bar.set_message(pass.name);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
