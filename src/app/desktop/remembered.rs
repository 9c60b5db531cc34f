//! A value that the window remembers between starts, as a JSON file in the data folder.

use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use spritz_core::preset::text::read_text;
use spritz_files::write_atomically;

/// It is only a convenience. So a file that cannot be read gives the default, and a failure to write one is not
/// reported.
pub struct Remembered<T> {
    value: T,
    file: Option<PathBuf>,
}

impl<T: Default + Serialize + DeserializeOwned> Remembered<T> {
    /// Without a data folder, it lasts until the window closes.
    pub fn new(data_folder: Option<&Path>, file_name: &str) -> Self {
        let mut remembered =
            Self { value: T::default(), file: data_folder.map(|it| it.join(file_name)) };
        remembered.read();
        remembered
    }

    /// Whether it has a file to go to that no start has written yet.
    pub fn is_new(&self) -> bool {
        self.file.as_ref().is_some_and(|it| !it.exists())
    }

    /// Changes the value as it is on disk now, since another window may have changed it.
    pub fn change(&mut self, change: impl FnOnce(&mut T)) {
        self.read();
        change(&mut self.value);
        if let (Some(file), Ok(json)) = (&self.file, serde_json::to_vec_pretty(&self.value)) {
            let _ = file.parent().map(fs::create_dir_all);
            let _ = write_atomically(file, &json);
        }
    }

    fn read(&mut self) {
        let json = self.file.as_ref().and_then(|file| read_text(file).ok());
        if let Some(value) = json.and_then(|json| serde_json::from_str(&json).ok()) {
            self.value = value;
        }
    }
}

impl<T> Deref for Remembered<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
