//! `spritz.lock`, which keeps the layout of each atlas and the ids of its pages for a whole team.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;
use sha2::{Digest, Sha256};
use spritz_core::Problems;
use spritz_core::preset::text::{locate, parse_toml, read_text};
use spritz_core::problem::KeyPath;
use spritz_export::roblox::luau::{PageLayout, Place};
use spritz_files::write_atomically;
use spritz_import::roblox::vocabulary::TEXTURE_SIDE_PX;
use toml_edit::{Item, Table, Value};

use super::manifest::Project;

const FILE_NAME: &str = "spritz.lock";
const VERSION: i64 = 1;
const HEADER: &str = "# Spritz writes this file. Commit it, so that every machine builds the same atlas, with the same ids.";
const ADVICE: &str = "after a conflict, take either side's file and build again";

/// What has come of sending a picture to Roblox.
#[derive(Clone, Debug, PartialEq)]
pub enum Upload {
    /// Roblox has it, and this operation will name its asset.
    Pending(String),
    /// Its asset's id.
    Done(String),
    /// Moderation has refused it.
    Rejected,
}

#[derive(Clone, Default, PartialEq)]
pub struct Lock {
    /// By the hash of the picture. They stay when a page goes, since an edit may be taken back.
    pub uploads: BTreeMap<String, Upload>,
    /// By the name of the export.
    pub pages: BTreeMap<String, Vec<PageLayout>>,
}

impl Project {
    pub fn lock_file(&self) -> PathBuf {
        self.folder.join(FILE_NAME)
    }

    /// Waits until no other Spritz is building it, as the window and a watch may both be. They then wait in
    /// turn, until this is dropped. Where there are no locks, nothing waits.
    pub fn take_turn(&self) -> Option<File> {
        let hash = Sha256::digest(self.folder.as_os_str().as_encoded_bytes());
        let path = std::env::temp_dir().join(format!("spritz-build-{}", hex::encode(&hash[..8])));
        let file = File::create_new(&path).or_else(|_| File::open(&path)).ok()?;
        file.lock().ok().map(|()| file)
    }
}

impl Lock {
    pub fn read(project: &Project) -> Result<Self, Problems> {
        let (path, mut lock, mut problems) =
            (project.lock_file(), Self::default(), Problems::default());
        if !path.exists() {
            return Ok(lock);
        }
        let (text, label, top) =
            (read_text(&path)?, path.display().to_string(), KeyPath::default());
        let document = parse_toml(&text, &label).map_err(|mut problems| {
            problems.0.iter_mut().for_each(|it| it.message += &format!("; {ADVICE}"));
            problems
        })?;
        if document.get("version").and_then(Item::as_integer) != Some(VERSION) {
            problems.error(
                top.key("version"),
                format!("must be {VERSION}; if it is higher, update Spritz"),
            );
        }
        let damaged = format!("is damaged; {ADVICE}");
        for (hash, item) in
            document.get("uploads").and_then(Item::as_table_like).iter().flat_map(|it| it.iter())
        {
            match upload_of(item) {
                Some(upload) => _ = lock.uploads.insert(hash.to_owned(), upload),
                None => problems.error(top.key("uploads").key(hash), &damaged),
            }
        }
        for (index, table) in document
            .get("page")
            .and_then(Item::as_array_of_tables)
            .into_iter()
            .flatten()
            .enumerate()
        {
            match page_of(table) {
                Some((export, page)) => lock.pages.entry(export).or_default().push(page),
                None => problems.error(top.key("page").index(index), &damaged),
            }
        }
        locate(problems, &document, &label).into_result().map(|_| lock)
    }

    /// Those of an export, each with whether it has been uploaded.
    pub fn pages_of(&self, export: &str) -> Vec<PageLayout> {
        let with_upload = |page: &PageLayout| {
            let is_uploaded =
                self.uploads.get(&page.picture).is_some_and(|it| *it != Upload::Rejected);
            PageLayout { is_uploaded, ..page.clone() }
        };
        self.pages.get(export).into_iter().flatten().map(with_upload).collect()
    }

    /// Keeps only the pages of the exports with these names. A new one takes over the pages of one that has gone,
    /// since that has most likely just moved. Returns the names that have gone.
    pub fn follow_exports(&mut self, names: &[&str]) -> Vec<String> {
        let gone =
            Vec::from_iter(self.pages.extract_if(.., |name, _| !names.contains(&name.as_str())));
        let new = Vec::from_iter(names.iter().filter(|it| !self.pages.contains_key(**it)));
        self.pages.extend(new.iter().zip(&gone).map(|(name, it)| (name.to_string(), it.1.clone())));
        gone.into_iter().map(|it| it.0).collect()
    }

    pub fn id_of(&self, picture: &str) -> Option<&str> {
        if let Some(Upload::Done(id)) = self.uploads.get(picture) { Some(id) } else { None }
    }

    pub fn write(&self, project: &Project) -> Result<()> {
        write_atomically(&project.lock_file(), self.text()?.as_bytes())
    }

    pub fn text(&self) -> Result<String> {
        let quoted = |text: &str| Value::from(text).to_string();
        let mut text = format!("{HEADER}\nversion = {VERSION}\n\n[uploads]\n");
        for (hash, upload) in &self.uploads {
            let (key, value) = match upload {
                Upload::Pending(operation) => ("operation", quoted(operation)),
                Upload::Done(id) => ("id", quoted(id)),
                Upload::Rejected => ("rejected", "true".to_owned()),
            };
            writeln!(text, "{} = {{ {key} = {value} }}", quoted(hash))?;
        }
        for (export, page) in
            self.pages.iter().flat_map(|(export, pages)| pages.iter().map(move |it| (export, it)))
        {
            writeln!(
                text,
                "\n[[page]]\nexport = {}\npicture = {}\nsheets = [",
                quoted(export),
                quoted(&page.picture)
            )?;
            for Place { sheet, corner, cell_px, columns, drawn_px } in &page.places {
                let hash = quoted(sheet);
                writeln!(
                    text,
                    "  {{ hash = {hash}, at = {corner:?}, cell = {cell_px:?}, columns = {columns}, drawn = {drawn_px} }},"
                )?;
            }
            text += "]\n";
        }
        Ok(text)
    }
}

fn upload_of(item: &Item) -> Option<Upload> {
    let text = |key| item.get(key)?.as_str().map(str::to_owned).filter(|it| !it.trim().is_empty());
    let rejected = || item.get("rejected")?.as_bool()?.then_some(Upload::Rejected);
    text("id")
        .map(Upload::Done)
        .or_else(|| text("operation").map(Upload::Pending))
        .or_else(rejected)
}

fn page_of(table: &Table) -> Option<(String, PageLayout)> {
    let on_page = |value: &Value, least: u32| {
        u32::try_from(value.as_integer()?).ok().filter(|it| (least..=TEXTURE_SIDE_PX).contains(it))
    };
    let place = |value: &Value| {
        let sheet = value.as_inline_table()?;
        let pair = |key, least| {
            let items = sheet.get(key)?.as_array()?.iter().map(|it| on_page(it, least));
            items.collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        Some(Place {
            sheet: sheet.get("hash")?.as_str()?.to_owned(),
            corner: pair("at", 0)?,
            cell_px: pair("cell", 1)?,
            columns: on_page(sheet.get("columns")?, 1)?,
            drawn_px: sheet.get("drawn")?.as_integer()?.try_into().ok()?,
        })
    };
    let places = table.get("sheets")?.as_array()?.iter().map(place).collect::<Option<_>>()?;
    let picture = table.get("picture")?.as_str()?.to_owned();
    Some((
        table.get("export")?.as_str()?.to_owned(),
        PageLayout { picture, is_uploaded: false, places },
    ))
}
