//! A project's export for Roblox, whose atlas stays as the lock has it.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use spritz_core::sprite::load;
use spritz_core::{Atlas, Effect};
use spritz_export::luau::{self, AssetIds};
use spritz_export::roblox::luau::{MOST_COMFORTABLE_PAGES, Package, PaintedPages, Part, hash_of};
use spritz_export::{Settings, in_parallel};
use spritz_files::{ExportFiles, is_as_exported};

use super::export_keys::ProjectExport;
use super::lock::{Lock, Upload};
use super::report::{MissingPage, Report};
use crate::options::Baking;

/// An effect with its stem and its atlas.
type Source<'a> = (&'a str, &'a Effect, &'a Arc<Atlas>);

/// What the last build has made, by each effect's stem.
#[derive(Default)]
pub struct RobloxExport {
    bakings: HashMap<String, Baking>,
    /// Each with its warnings. They were all made with `settings`.
    parts: HashMap<String, (Arc<Part>, Vec<String>)>,
    settings: Option<Settings>,
    painted: PaintedPages,
}

impl RobloxExport {
    /// `has_read_earlier` says that every id which was typed into the last export is in the lock.
    pub fn stage(
        &mut self,
        (export, has_read_earlier): (&ProjectExport, bool),
        effects: &[Source],
        lock: &mut Lock,
        (files, report): (&mut ExportFiles, &mut Report),
    ) -> Result<()> {
        let (ProjectExport { options, name, .. }, output) = (export, &export.options.output);
        self.remake(export, effects, &mut report.warnings)?;
        let parts = Vec::from_iter(effects.iter().map(|it| &self.parts[it.0]));
        report.warnings.extend(parts.iter().flat_map(|it| it.1.clone()));
        if report.parts.is_empty() {
            report.parts = parts
                .iter()
                .zip(effects)
                .map(|(part, it)| (part.0.clone(), it.2.clone()))
                .collect();
        }
        let parts = (&*Vec::from_iter(parts.iter().map(|it| &*it.0)), options.roblox.extras());
        let package = Package::after(&lock.pages_of(name), parts, &mut self.painted, Some(name))?;
        report.warnings.extend(package.warnings());
        if package.pages.len() > MOST_COMFORTABLE_PAGES
            && package.layouts.iter().any(|it| it.is_uploaded)
        {
            report
                .warnings
                .push("`spritz build --repack` may fit the atlas on fewer pages".to_owned());
        }

        let mut ids = Vec::new();
        for (index, (layout, page)) in package.layouts.iter().zip(&package.pages).enumerate() {
            let (picture, path) = (layout.picture.clone(), luau::page_path(output, index));
            let id = ids.push_mut(lock.id_of(&picture).unwrap_or_default().to_owned());
            if id.is_empty() && report.missing.iter().all(|it| it.picture != picture) {
                let upload = lock.uploads.get(&picture).cloned();
                report.missing.push(MissingPage { path, page: page.clone(), picture, upload });
            }
        }
        let ids = AssetIds::known(&package, output, ids, has_read_earlier);
        let staged = luau::output(&package, &ids, output, &mut files.new_folders)?;
        files.add(staged);
        lock.pages.insert(name.clone(), package.layouts);
        Ok(())
    }

    /// Makes the part of each effect that has changed.
    fn remake(
        &mut self,
        ProjectExport { options, .. }: &ProjectExport,
        effects: &[Source],
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let (flags, chosen) = (&options.roblox, &options.settings());
        flags.check_names(effects.iter().map(|it| it.1))?;
        self.bakings.retain(|stem, made| {
            effects
                .iter()
                .any(|it| it.0 == stem && *it.1 == made.effect && Arc::ptr_eq(it.2, &made.atlas))
        });
        let earlier: HashMap<_, _> =
            self.parts.extract_if(|stem, _| !self.bakings.contains_key(stem)).collect();
        let new = Vec::from_iter(effects.iter().filter(|it| !self.bakings.contains_key(it.0)));
        for (it, baking) in
            new.iter().zip(in_parallel(&new, |it| flags.baking((it.0, it.1), it.2.clone(), chosen)))
        {
            self.bakings.insert(it.0.to_owned(), baking.with_context(|| it.0.to_owned())?);
        }
        let settings = flags.thrifty(
            &Vec::from_iter(self.bakings.values()),
            (chosen, options.freedom()),
            warnings,
        )?;
        if self.settings.replace(settings.clone()).as_ref() != Some(&settings) {
            self.parts.clear();
        }
        let new = Vec::from_iter(
            effects.iter().map(|it| it.0).filter(|it| !self.parts.contains_key(*it)),
        );
        let part = |it: &&str| self.bakings[*it].part(&settings, earlier.get(*it).map(|it| &*it.0));
        for (stem, made) in new.iter().zip(in_parallel(&new, part)) {
            let (part, mut warnings) = made?;
            if flags.max_labels.is_some() {
                warnings.extend(
                    flags
                        .excess(part.peak(&self.bakings[*stem].atlas)?)
                        .map(|it| format!("{stem}: {it}")),
                );
            }
            self.parts.insert((*stem).to_owned(), (part.into(), warnings));
        }
        Ok(())
    }
}

/// Puts each id that has been typed into an export's `Spritz.Atlas` into the lock, if one is given. Returns
/// whether that module can be written over with no loss.
pub fn adopt_typed_ids(export: &ProjectExport, lock: Option<&mut Lock>) -> bool {
    let Some(module) = luau::earlier_module(&export.options.output) else { return false };
    // An id that a build has put there may be one that the lock has since corrected.
    let output = &export.options.output;
    let file = if output.is_dir() { luau::atlas_module_path(output) } else { output.clone() };
    let Some(lock) = lock.filter(|_| !is_as_exported(export.folder(), &file)) else { return true };
    let mut has_all = true;
    for (index, id) in
        module.ids.iter().map(|it| it.trim()).enumerate().filter(|it| !it.1.is_empty())
    {
        let upload = Upload::Done(id.to_owned());
        if !lock.uploads.values().any(|it| *it == upload) {
            match load::file(&luau::page_path(&export.options.output, index)) {
                Ok(picture) => _ = lock.uploads.insert(hash_of([&picture]), upload),
                Err(_) => has_all = false,
            }
        }
    }
    has_all
}
