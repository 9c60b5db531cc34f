//! A game's folder, with a project in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Folder, command};

/// What `rojo init` writes, in short.
pub const ROJO: &str = r#"{ "name": "game", "tree": { "$className": "DataModel", // The place.
    "ReplicatedStorage": { "Packages": { "$path": "Packages" }, "Shared": { "$path": "src/shared" } } } }"#;
pub const EFFECTS: &str = "src/shared/Effects";

pub fn empty() -> Folder {
    Folder(TempDir::with_prefix("mon jeu [é]").unwrap())
}

/// A Rojo project after `spritz init`.
pub fn rojo() -> Folder {
    let game = empty();
    game.write("default.project.json", ROJO);
    game.run("init --group 77").succeeded();
    game
}

/// An effect of one particle.
pub fn effect(sprite: &str, color: &str) -> String {
    format!("[[emitter]]\nbursts = [{{ count = 1 }}]\nsprite = '{sprite}'\ncolor = '{color}'\n")
}

impl Folder {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        assert!(text.contains(old), "{old} is not in {text}");
        self.write(name, text.replace(old, new));
    }

    /// Each file beneath a folder, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        fn beneath(path: &Path) -> Vec<PathBuf> {
            let inner = |entries: fs::ReadDir| {
                entries.flat_map(|it| beneath(&it.unwrap().path())).collect()
            };
            fs::read_dir(path).map_or(vec![path.to_owned()], inner)
        }
        let root = self.path(folder);
        beneath(&root)
            .iter()
            .map(|it| (it.strip_prefix(&root).unwrap().to_owned(), fs::read(it).unwrap()))
            .collect()
    }

    /// The ids that the game's runtime has for the pages.
    pub fn ids(&self) -> Vec<String> {
        let module = self.text(&format!("{EFFECTS}/Spritz/Atlas.luau"));
        let (_, rest) = module.split_once("ids = {").unwrap();
        let (list, _) = rest.split_once('}').unwrap();
        list.split('"').skip(1).step_by(2).map(str::to_owned).collect()
    }

    /// `spritz build`, with no key from the machine that runs the tests.
    pub fn build_command(&self) -> Command {
        let mut build = command();
        build
            .current_dir(&self.0)
            .env("SPRITZ_DATA", "data")
            .env_remove("ROBLOX_API_KEY")
            .arg("build");
        build
    }
}
