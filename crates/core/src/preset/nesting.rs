//! Reads the presets that emitters of the kind `effect` name, and makes one flat effect of them all.

use std::path::{Path, PathBuf};

use super::Preset;
use super::origins::Origins;
use super::text::text_of;
use crate::effect::{Effect, Emitter, Kind};
use crate::files::{Disk, Files, plain, resolve};
use crate::limits;
use crate::problem::{KeyPath, Problem, Problems, Severity, suggest};

/// An effect in which the emitters of other presets have taken the place of those that named them.
#[derive(Clone, Debug, Default)]
pub struct Flattened {
    /// It has no errors.
    pub effect: Effect,
    /// Where its emitters come from.
    pub origins: Origins,
    /// What could not be taken over.
    pub warnings: Problems,
    /// The presets that were read.
    pub sources: Vec<PathBuf>,
}

impl Preset {
    /// The same preset, with the emitters of its nested effects in place of those that name them. Problems
    /// are still located in its own text.
    #[doc(hidden)]
    pub fn flattened(self) -> Result<Self, Problems> {
        self.flattened_from(&Disk)
    }

    /// Like [`Self::flattened`], where `files` has the other presets.
    #[doc(hidden)]
    pub fn flattened_from(mut self, files: &dyn Files) -> Result<Self, Problems> {
        if !self.effect.has_nested() {
            return Ok(self);
        }
        let open = Vec::from_iter(self.sources.first().map(|it| plain(it)));
        let mut reader = Reader { files, open, sources: Vec::new(), count: 0 };
        let flat = reader.flatten(&self.effect, &self.folder).map_err(|it| self.locate(it))?;
        self.warnings.0.extend(self.locate(flat.warnings).0);
        self.sources.extend(flat.sources);
        Ok(Self { effect: flat.effect, origins: flat.origins, ..self })
    }
}

#[doc(hidden)]
impl Effect {
    /// Whether any emitter is another preset.
    pub fn has_nested(&self) -> bool {
        self.emitters.iter().any(|it| it.kind == Kind::Effect)
    }

    /// Reads its nested effects, whose paths start from `folder`. It must have no errors itself.
    pub fn flattened(&self, folder: &Path) -> Result<Flattened, Problems> {
        self.flattened_from(&Disk, folder)
    }

    pub(crate) fn flattened_from(
        &self,
        files: &dyn Files,
        folder: &Path,
    ) -> Result<Flattened, Problems> {
        Reader { files, open: Vec::new(), sources: Vec::new(), count: 0 }.flatten(self, folder)
    }
}

struct Reader<'a> {
    files: &'a dyn Files,
    /// The presets that are being flattened, from the outside in.
    open: Vec<String>,
    sources: Vec<PathBuf>,
    /// How many nested effects it has met.
    count: usize,
}

impl Reader<'_> {
    fn flatten(&mut self, effect: &Effect, folder: &Path) -> Result<Flattened, Problems> {
        if !effect.has_nested() {
            return Ok(Flattened { effect: effect.clone(), ..Flattened::default() });
        }
        let mut flat = Effect { emitters: Vec::new(), ..effect.clone() };
        let (mut origins, mut warnings) = (Origins::default(), Problems::default());
        let mut namesakes = Vec::new();
        for (index, emitter) in effect.emitters.iter().enumerate() {
            let (path, first) = (KeyPath::emitter(index).key("file"), flat.emitters.len());
            let is_nest = emitter.kind == Kind::Effect;
            if !is_nest {
                flat.emitters.push(emitter.clone());
            } else if emitter.enabled {
                let is_taken = |name: &str| effect.emitters.iter().any(|it| it.name == name);
                let appended = self.read(emitter, folder).and_then(|(inner, own)| {
                    own.iter().for_each(|it| warnings.warn(path.clone(), it.to_string()));
                    if inner.hold.is_some() {
                        warnings
                            .warn(path.clone(), "has a `hold`, but plays straight through here");
                    }
                    check_anchors(effect, &inner)?;
                    flat.append_nested(emitter, inner, is_taken)
                });
                namesakes
                    .extend(appended.map_err(|message| Problem::error(path.clone(), message))?);
            }
            let added = flat.emitters[first..].iter();
            origins.0.extend(added.map(|it| (index, is_nest.then(|| it.name.clone()))));
            if flat.cues.len() > limits::CUES {
                let message = format!(
                    "with the nested effects there are more than {} cues, the limit",
                    limits::CUES
                );
                return Err(Problem::error(path, message).into());
            }
            if flat.emitters.len() > limits::EMITTERS {
                let (count, limit) = (flat.emitters.len(), limits::EMITTERS);
                let message = format!(
                    "with the nested effects there are {count} emitters, and the limit is {limit}"
                );
                return Err(Problem::error(path, message).into());
            }
        }
        namesakes.iter().for_each(|(index, name)| flat.merge_widget(*index, name, effect));
        let errors = flat.problems().0.into_iter().filter(|it| it.severity == Severity::Error);
        origins.locate(Problems(errors.collect())).into_result()?;
        Ok(Flattened { effect: flat, origins, warnings, sources: self.sources.clone() })
    }

    /// The flattened effect that `nest` names, with paths that start from `folder`, and its warnings.
    fn read(&mut self, nest: &Emitter, folder: &Path) -> Result<(Effect, Problems), String> {
        self.count += 1;
        if self.count > limits::EMITTERS {
            return Err(format!(
                "there are more than {} nested effects, the limit",
                limits::EMITTERS
            ));
        }
        let file = nest.file.trim().replace('\\', "/");
        let (preset, label) = match nest.nested_builtin() {
            Some(name) => (builtin(name)?, name.to_owned()),
            None => {
                let path = resolve(folder, &file);
                let text = text_of(self.files.open(&path), &path);
                let preset =
                    text.and_then(|text| Preset::parse_file_from(&text, &path, self.files));
                (preset.map_err(|it| first_error(&it))?, plain(self.sources.push_mut(path)))
            }
        };
        if let Some(first) = self.open.iter().position(|it| *it == label) {
            let names = self.open[first..].join(" has ");
            return Err(format!("effects cannot form a cycle: {names} has {label}"));
        } else if self.open.len() >= limits::EFFECT_DEPTH {
            return Err(format!(
                "effects are nested more than {} deep, the limit, which counts the outermost",
                limits::EFFECT_DEPTH
            ));
        }
        self.open.push(label);
        let flattened = self.flatten(&preset.effect, &preset.folder);
        self.open.pop();
        let Flattened { mut effect, warnings, .. } =
            flattened.map_err(|it| first_error(&preset.locate(it)))?;
        if let Some((subfolder, _)) = file.rsplit_once('/') {
            let rebased = |path: &str| plain(&resolve(Path::new(subfolder), path.trim()));
            effect.paths_mut().for_each(|path| *path = rebased(path));
        }
        Ok((effect, Problems([preset.locate(warnings).0, preset.warnings.0].concat())))
    }
}

/// Parameters are shared, and a `host` would take the stage's place in what the outer anchors count from.
fn check_anchors(outer: &Effect, inner: &Effect) -> Result<(), String> {
    let of_groups = outer.groups.values().map(|it| it.anchor);
    let has_anchors =
        outer.emitters.iter().map(|it| it.anchor).chain(of_groups).any(|it| it.is_some());
    if has_anchors && outer.host_size_px().is_none() && inner.host_size_px().is_some() {
        return Err("has the parameter `host`, which the anchors here would count from in place of the stage; \
                    declare `host` here too".to_owned());
    }
    Ok(())
}

fn builtin(name: &str) -> Result<Preset, String> {
    Preset::builtin(name.trim()).ok_or_else(|| {
        let hint = suggest(name, &Vec::from_iter(Preset::builtin_names()));
        format!("there is no built-in preset {name:.40?}, and a file needs its `.toml`; {hint}")
    })
}

/// It names its own file and line. The others are found by checking that file.
fn first_error(problems: &Problems) -> String {
    let mut errors = problems.iter().filter(|it| it.severity == Severity::Error);
    errors.next().map(ToString::to_string).unwrap_or_default()
}

#[cfg(test)]
mod tests;
