//! What a build has done, and what the user should know of it.

use std::path::PathBuf;
use std::sync::Arc;

use spritz_core::problem::{counted, listed};
use spritz_core::{Atlas, Problems};
use spritz_export::in_parallel;
use spritz_export::roblox::luau::{Cost, Page, Part};

use super::lock::Upload;
use super::manifest::{Budget, Project};

#[derive(Default)]
pub struct Report {
    pub effect_count: usize,
    /// The files that have been written or removed, or that would be.
    pub changed: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// The pages that have no id, each once.
    pub missing: Vec<MissingPage>,
    /// The effects as the first export for Roblox has them.
    pub(super) parts: Vec<(Arc<Part>, Arc<Atlas>)>,
}

pub struct MissingPage {
    pub path: PathBuf,
    pub page: Arc<Page>,
    /// The hash that the lock knows it by, and what that says of it.
    pub picture: String,
    pub(super) upload: Option<Upload>,
}

/// An effect's costliest frame in Roblox.
pub struct EffectCost {
    pub name: String,
    pub peak: Cost,
}

impl Budget {
    pub fn allows(self, peak: Cost) -> bool {
        peak.labels <= self.labels && peak.writes <= self.writes
    }
}

impl Report {
    /// This plays each effect that has changed, so it is left until the files have been written.
    pub fn costs(&self) -> Result<Vec<EffectCost>, Problems> {
        let cost = |(part, atlas): &(Arc<Part>, Arc<Atlas>)| {
            Ok(EffectCost { name: part.name.clone(), peak: part.peak(atlas)? })
        };
        in_parallel(&self.parts, cost).into_iter().collect()
    }

    /// Its warnings, with those of the budget and of the uploads.
    pub fn advice<'a>(
        &'a self,
        project: &Project,
        costs: &'a [EffectCost],
    ) -> impl Iterator<Item = String> + use<'a> {
        let budget @ Budget { labels, writes } = project.budget;
        let over = costs.iter().filter(move |it| !budget.allows(it.peak)).map(move |EffectCost { name, peak }| {
            format!("{name}: takes {} labels and {} writes, and the budget is {labels} and {writes}", peak.labels, peak.writes)
        });
        self.warnings.iter().cloned().chain(over).chain(self.upload_advice(project))
    }

    pub fn upload_advice(&self, project: &Project) -> Option<String> {
        let paths = Vec::from_iter(self.missing.iter().map(|it| project.short(&it.path)));
        (!paths.is_empty()).then(|| {
            format!(
                "the atlas has {} without an id, whose sprites are plain squares in Roblox: {}. Run `spritz build --upload`",
                counted(paths.len(), "page"),
                listed(&paths)
            )
        })
    }
}
