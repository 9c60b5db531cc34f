//! Which emitter of a preset each emitter of its flattened effect comes from.

use crate::problem::{KeyPath, Problem, Problems, Step};

/// For each emitter of a flattened effect: the index of the one that it was written as and, if that
/// names another preset, its own name. It is empty if nothing was nested.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origins(pub(super) Vec<(usize, Option<String>)>);

impl Origins {
    /// The index, as it was written, of the emitter at `index`.
    pub fn of(&self, index: usize) -> usize {
        self.0.get(index).map_or(index, |it| it.0)
    }

    /// Turns problems of the flattened effect into those of the effect as it was written.
    pub fn locate(&self, mut problems: Problems) -> Problems {
        for Problem { path, message, .. } in &mut problems.0 {
            let [Step::Key(key), Step::Index(index), rest @ ..] = &mut path.0[..] else { continue };
            let Some((origin, name)) = self.0.get(*index).filter(|_| key == "emitter") else {
                continue;
            };
            *index = *origin;
            if let Some(name) = name {
                *message = format!("{name:?}, {}: {message}", KeyPath(rest.to_vec()));
                *path = KeyPath::emitter(*origin).key("file");
            }
        }
        problems
    }
}
