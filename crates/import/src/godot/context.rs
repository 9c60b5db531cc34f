//! What the conversion of every node needs.

use std::sync::Arc;

use super::files::Files;
use super::reader::Reader;
use super::value::Object;
use crate::art::Finder;
use crate::warnings::Warnings;

pub struct Context<'a> {
    pub files: Files,
    pub finder: &'a mut Finder,
    pub warnings: &'a mut Warnings,
}

impl Context<'_> {
    /// The resource that a property names. It warns of one that cannot be read.
    pub fn resource(&mut self, it: &Reader, key: &str) -> Option<Arc<Object>> {
        let resource = self.files.resource(it.resource(key)?);
        resource
            .inspect_err(|cause| {
                self.warnings.warn(key, format_args!("is left out, since {cause}"))
            })
            .ok()
    }
}
