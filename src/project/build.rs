//! Writes a project's exports. It remembers what it has made of each effect, so a later build does only the
//! work that an edit calls for.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result};
use spritz_core::effect::{Content, Script};
use spritz_core::sprite::load::{image_files, resolve};
use spritz_core::{Atlas, Effect, Preset, Problems};
use spritz_export::{Export, Format, PagePart, Progress, Settings, check_pictures, in_parallel};
use spritz_files::{ExportFiles, Inputs, Output, Staged, file_name};

use super::export_keys::ProjectExport;
use super::lock::Lock;
use super::manifest::Project;
use super::members::{Loaded, Member};
use super::report::Report;
use super::roblox::{RobloxExport, adopt_typed_ids};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Write,
    /// Nothing is written.
    Check,
    /// Each atlas is laid out anew.
    Repack,
    /// An id has just been given or taken away, so any other in an export is out of date.
    Reassign,
}

#[derive(Default)]
pub struct Builder {
    /// By each export's words.
    exports: HashMap<Vec<String>, Memory>,
    /// By each effect's stem. An edit of a colour or of a curve needs no new one.
    atlases: Mutex<HashMap<String, (Stamps, Arc<Atlas>)>>,
    sources: BTreeSet<PathBuf>,
}

/// What tells whether some files have changed.
type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// An effect as one export has it.
struct Input {
    stem: String,
    preset: Preset,
    /// Those of its pictures, its fonts and its sounds.
    stamps: Stamps,
}

/// What one export has made of each effect, by its stem.
#[derive(Default)]
struct Memory {
    made: HashMap<String, Made>,
    roblox: RobloxExport,
}

struct Made {
    from: (Effect, Script, Stamps),
    atlas: Arc<Atlas>,
    warnings: Vec<String>,
    /// For a page with all effects.
    page_part: Option<PagePart>,
    /// For a format with files for each effect, those as they were last written.
    files: Option<Stamps>,
}

impl Builder {
    /// The files that its builds have read.
    pub fn sources(&self) -> Vec<PathBuf> {
        self.sources.iter().cloned().collect()
    }

    /// If any effect has an error, it fails with all of them and writes nothing. Otherwise each export is
    /// written whole or not at all, those for Roblox first.
    pub fn build(&mut self, project: &Project, mode: Mode, progress: &Progress) -> Result<Report> {
        let _turn = project.take_turn();
        self.build_in_turn(project, mode, progress)
    }

    pub(super) fn build_in_turn(
        &mut self,
        project: &Project,
        mode: Mode,
        progress: &Progress,
    ) -> Result<Report> {
        let (members, presets, mut report) = self.load(project)?;
        let inputs =
            Inputs::new(self.sources().into_iter().chain([project.file(), project.lock_file()]));
        let mut exports = Vec::from_iter(&project.exports);
        exports.sort_by_key(|it| it.options.format != Format::Luau);
        self.exports.retain(|words, _| exports.iter().any(|it| it.words == *words));
        for export in &exports {
            self.remake(export, &inputs_of(project, export, (&members, &presets))?)?;
        }

        let mut lock = Lock::read(project)?;
        let mut saved = project.lock_file().exists().then(|| lock.text()).transpose()?;
        let for_roblox = exports.iter().filter(|it| it.options.format == Format::Luau);
        for old in lock.follow_exports(&Vec::from_iter(for_roblox.map(|it| &*it.name))) {
            if project.folder.join(&old).exists() {
                report.warnings.push(format!(
                    "{old} is no longer built, so delete it once the game does not use it"
                ));
            }
        }
        for export in exports {
            progress.check()?;
            let (memory, mut files) =
                (self.exports.entry(export.words.clone()).or_default(), ExportFiles::default());
            files.new_folders.create(export.folder())?;
            let mut written = Vec::new();
            match export.options.format {
                Format::Luau => {
                    let has_read_earlier =
                        adopt_typed_ids(export, (mode != Mode::Reassign).then_some(&mut lock));
                    if mode == Mode::Repack {
                        lock.pages.remove(&export.name);
                    }
                    let effects = members.iter().map(|it| (&*it.stem, &memory.made[&it.stem]));
                    let effects =
                        Vec::from_iter(effects.map(|(stem, it)| (stem, &it.from.0, &it.atlas)));
                    memory.roblox.stage(
                        (export, has_read_earlier),
                        &effects,
                        &mut lock,
                        (&mut files, &mut report),
                    )?;
                    // The lock comes first, since it may have taken over an id that the export is about to lose.
                    if saved.replace(lock.text()?) != saved {
                        (mode != Mode::Check).then(|| lock.write(project)).transpose()?;
                        report.changed.push(project.lock_file());
                    }
                }
                Format::Html => {
                    memory.stage_page(project, export, &members, &mut files, progress)?
                }
                _ => {
                    written =
                        memory.stage_each(export, &members, (&inputs, &mut files), progress)?
                }
            }
            files.join(export.folder(), format!("project {}", file_name(&export.options.output)));
            report.changed.extend(files.keep_only_changes(&inputs)?);
            report
                .warnings
                .extend(members.iter().flat_map(|it| memory.made[&it.stem].warnings.clone()));
            if mode != Mode::Check {
                files.commit(&inputs).with_context(|| format!("the export to {}", export.name))?;
                for (stem, paths) in written {
                    memory.made.entry(stem).and_modify(|it| it.files = Some(stamps(paths)));
                }
            }
        }
        let mut seen = BTreeSet::new();
        report.warnings.retain(|it| seen.insert(it.clone()));
        Ok(report)
    }

    /// The effects with their nested ones in their places, and a report with their warnings.
    fn load(&mut self, project: &Project) -> Result<(Vec<Member>, Vec<Preset>, Report), Problems> {
        let Loaded { effects, sources, mut problems } = project.load_effects();
        self.sources.extend(sources);
        let (members, loaded): (Vec<_>, Vec<_>) = effects.into_iter().unzip();
        let mut presets = Vec::new();
        for preset in loaded {
            match preset {
                Ok(preset) => problems.0.extend(presets.push_mut(preset).warnings.iter().cloned()),
                Err(own) => problems.0.extend(own.0),
            }
        }
        let warnings = project
            .warnings
            .iter()
            .chain(problems.into_result()?.iter())
            .map(ToString::to_string)
            .collect();
        let report = Report { effect_count: members.len(), warnings, ..Report::default() };
        Ok((members, presets, report))
    }

    /// Forgets what an export has made of each effect that has changed, and loads the pictures of those.
    fn remake(&mut self, export: &ProjectExport, inputs: &[Input]) -> Result<(), Problems> {
        let made = &mut self.exports.entry(export.words.clone()).or_default().made;
        let from =
            |it: &Input| (it.preset.effect.clone(), it.preset.script.clone(), it.stamps.clone());
        made.retain(|stem, made| inputs.iter().any(|it| it.stem == *stem && from(it) == made.from));
        let new = Vec::from_iter(inputs.iter().filter(|it| !made.contains_key(&it.stem)));
        let mut problems = Problems::default();
        for (input, atlas) in new.iter().zip(in_parallel(&new, |it| atlas_of(it, &self.atlases))) {
            match atlas {
                Ok(atlas) => {
                    let warnings = input
                        .preset
                        .locate(atlas.warnings().clone())
                        .iter()
                        .map(ToString::to_string)
                        .collect();
                    made.insert(
                        input.stem.clone(),
                        Made { from: from(input), atlas, warnings, page_part: None, files: None },
                    );
                }
                Err(own) => problems.0.extend(input.preset.locate(own).0),
            }
        }
        problems.into_result().map(drop)
    }
}

impl Memory {
    fn stage_page(
        &mut self,
        project: &Project,
        export: &ProjectExport,
        members: &[Member],
        files: &mut ExportFiles,
        progress: &Progress,
    ) -> Result<()> {
        for (stem, Made { from, atlas, warnings, page_part, .. }) in
            self.made.iter_mut().filter(|it| it.1.page_part.is_none())
        {
            *page_part = Some(
                PagePart::new(&from.0, atlas, progress, warnings).with_context(|| stem.clone())?,
            );
        }
        let parts =
            Vec::from_iter(members.iter().filter_map(|it| self.made[&it.stem].page_part.as_ref()));
        anyhow::ensure!(
            !parts.is_empty(),
            "{}: there is no effect to put on the page",
            project.file().display()
        );
        // A checkout's folder may have any name, so that is no title.
        let (output, player) = (&export.options.output, export.options.settings().web_player);
        let page = player.fill(&spritz_files::file_stem(output), &parts)?;
        files.add(Output::beside(output, vec![Staged::unless_same(output, page.as_bytes())?]));
        Ok(())
    }

    /// Returns each stem whose files are staged anew, with their paths.
    fn stage_each(
        &mut self,
        export: &ProjectExport,
        members: &[Member],
        (inputs, files): (&Inputs, &mut ExportFiles),
        progress: &Progress,
    ) -> Result<Vec<(String, Vec<PathBuf>)>> {
        let (options, mut written) = (&export.options, Vec::new());
        for Member { stem, .. } in members {
            let Some(made) = self.made.get_mut(stem) else { continue };
            if let Some(own) =
                made.files.as_ref().filter(|own| **own == stamps(own.iter().map(|it| it.0.clone())))
            {
                let kept = own.iter().map(|it| Staged::as_it_is(&it.0)).collect::<Result<_>>()?;
                files.add(Output::inside(&options.output, stem.clone(), kept));
                continue;
            }
            let (mut path, mut paths) = (options.output.join(stem), Vec::new());
            path.add_extension(options.format.extensions().first().unwrap_or(&""));
            let settings = Settings { script: made.from.1.clone(), ..options.settings() };
            for (effect, to) in options.jobs(&made.from.0, &path)? {
                let planned = Export::plan(&effect, made.atlas.clone(), &settings, progress)
                    .with_context(|| stem.clone())?;
                made.warnings.extend(planned.warnings.iter().map(|it| format!("{stem}: {it}")));
                paths.extend(planned.stage(&to, inputs, files, progress)?);
            }
            written.push((stem.clone(), paths));
        }
        Ok(written)
    }
}

/// The effects with the seed and the values that an export gives them.
fn inputs_of(
    project: &Project,
    export: &ProjectExport,
    (members, presets): (&[Member], &[Preset]),
) -> Result<Vec<Input>, Problems> {
    let mut choice = export.options.choice.clone();
    let is_picture = |name: &str| {
        let mut all = presets.iter().flat_map(|it| &it.effect.content_parameters);
        all.any(|it| it.name == name && matches!(it.default, Content::Picture(_)))
    };
    // A picture's path starts from the project's folder, wherever the build is run.
    for (_, text) in choice
        .settings
        .iter_mut()
        .filter(|it| is_picture(&it.0) && resolve(&project.folder, &it.1).is_file())
    {
        *text = resolve(&project.folder, text).to_string_lossy().into_owned();
    }
    let plain = crate::options::Choice { variant: None, settings: Vec::new(), ..choice.clone() };
    let mut presets: Vec<_> =
        presets.iter().map(|it| plain.apply(it.clone())).collect::<Result<_, _>>()?;
    choice.set_in_pack(&mut presets)?;
    let input = |(member, preset): (&Member, Preset)| {
        let stamps = stamps(image_files(&preset.effect, &preset.folder));
        Input { stem: member.stem.clone(), preset, stamps }
    };
    Ok(members.iter().zip(presets).map(input).collect())
}

fn atlas_of(
    Input { stem, preset, stamps }: &Input,
    known: &Mutex<HashMap<String, (Stamps, Arc<Atlas>)>>,
) -> Result<Arc<Atlas>, Problems> {
    let known = || known.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = known().get(stem).filter(|it| it.0 == *stamps).map(|it| it.1.clone());
    let atlas = match earlier.filter(|it| it.suits(&preset.effect)) {
        Some(atlas) => atlas,
        None => Atlas::new(&preset.effect, &preset.folder)?.into(),
    };
    known().insert(stem.clone(), (stamps.clone(), atlas.clone()));
    check_pictures(&preset.effect, &atlas).map(|()| atlas)
}

fn stamps(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    let stamp = |path: &Path| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}
