//! Starts a project, with an export that suits the game whose folder it is in.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use spritz_core::files::plain;
use spritz_core::preset::project_colors::PROJECT_FILE;
use spritz_core::preset::text::read_text;
use spritz_files::{NewFolders, Staged, file_name, has_extension};

use super::manifest::{Budget, Creator};

const EFFECTS_FOLDER: &str = "fx";
const FIRST_EFFECT: &str = include_str!("reward.toml");
const ROJO_FILE: &str = "default.project.json";

/// An export, and the line of the game's code that plays its first effect.
struct Setup {
    format: &'static str,
    output: String,
    advice: String,
}

/// Returns what to tell the user. No file of theirs is changed.
pub fn init(folder: &Path, creator: Option<Creator>) -> Result<String> {
    let (file, effects) = (folder.join(PROJECT_FILE), folder.join(EFFECTS_FOLDER));
    ensure!(
        file.symlink_metadata().is_err(),
        "{}: is there already, so this is a project",
        file.display()
    );
    let package = json_of(&folder.join("package.json"))?;
    let is_roblox_ts = package.iter().any(|it| {
        ["dependencies", "devDependencies"].iter().any(|key| !it[key]["roblox-ts"].is_null())
    });
    let rojo = json_of(&folder.join(ROJO_FILE))?;
    let setup = match (&rojo, package) {
        (Some(rojo), _) => for_rojo(rojo, is_roblox_ts),
        (None, Some(_)) => for_npm(folder),
        (None, None) if creator.is_some() => Setup {
            format: "luau",
            output: "Effects.rbxmx".to_owned(),
            advice: "Run `spritz build --upload`, and insert Effects.rbxmx into ReplicatedStorage."
                .to_owned(),
        },
        (None, None) => Setup {
            format: "html",
            output: "effects.html".to_owned(),
            advice:
                "There is no Rojo or npm project here, so `spritz build` writes a page to look at."
                    .to_owned(),
        },
    };
    let mut new_folders = NewFolders::default();
    new_folders.create(&effects)?;
    let mut staged = vec![Staged::of_bytes(&file, manifest(&setup, creator).as_bytes())?];
    if !effects.read_dir()?.flatten().any(|it| has_extension(&it.path(), &["toml"])) {
        staged.push(Staged::of_bytes(&effects.join("reward.toml"), FIRST_EFFECT.as_bytes())?);
    }
    let written: Vec<_> =
        staged.into_iter().map(|it| it.commit().map(|it| plain(&it))).collect::<Result<_>>()?;
    let owner = match (setup.format, creator) {
        ("luau", None) => {
            "\nTo upload, first write the id of your Roblox user or group into spritz.toml."
        }
        _ => "",
    };
    Ok(format!(
        "Wrote {}. `spritz .` opens the project in the window.{owner}\n{}",
        written.join(" and "),
        setup.advice
    ))
}

fn json_of(path: &Path) -> Result<Option<Value>> {
    let read = || {
        jsonc_parser::parse_to_serde_value(&read_text(path)?, &Default::default())
            .with_context(|| format!("{}: is not valid JSON", path.display()))
    };
    path.is_file().then(read).transpose()
}

fn for_rojo(rojo: &Value, is_roblox_ts: bool) -> Setup {
    let shared = shared_folder(&rojo["tree"]["ReplicatedStorage"], "game.ReplicatedStorage");
    let upload = "Run `spritz build --upload`, and then play an effect on any GuiObject:";
    let (folder, advice) = match shared {
        // The compiler copies the modules from its sources to where Rojo finds them.
        _ if is_roblox_ts => (
            "src/shared".to_owned(),
            format!(
                "{upload}\n  import Spritz from \"shared/Effects/Spritz\";\n  import reward from \"shared/Effects/reward\";\n  Spritz.play(reward, button);"
            ),
        ),
        Some((folder, instance)) => (
            folder,
            format!(
                "{upload}\n  require({instance}.Effects.Spritz).play(require({instance}.Effects.reward), button)"
            ),
        ),
        None => (
            "src/shared".to_owned(),
            format!(
                "{ROJO_FILE} puts no folder into ReplicatedStorage. Add \"Effects\": {{ \"$path\": \"src/shared/Effects\" }} there, and run `spritz build --upload`."
            ),
        ),
    };
    Setup { format: "luau", output: plain(&Path::new(&folder).join("Effects")), advice }
}

/// The first folder of the game's own that Rojo puts at or beneath a node of its tree, with its instance.
fn shared_folder(node: &Value, instance: &str) -> Option<(String, String)> {
    // A package manager empties its folders.
    let is_own = |path: &&str| {
        let name = file_name(Path::new(path)).to_lowercase();
        !name.contains('.') && !name.contains("packages") && !path.contains("node_modules")
    };
    let own = node["$path"].as_str().filter(is_own).map(|it| (it.to_owned(), instance.to_owned()));
    own.or_else(|| {
        let mut children = node.as_object()?.iter().filter(|it| !it.0.starts_with('$'));
        children.find_map(|(name, child)| {
            let is_word = name.starts_with(|it: char| it.is_ascii_alphabetic())
                && name.chars().all(|it| it.is_ascii_alphanumeric());
            shared_folder(
                child,
                &if is_word {
                    format!("{instance}.{name}")
                } else {
                    format!("{instance}[{name:?}]")
                },
            )
        })
    })
}

fn for_npm(folder: &Path) -> Setup {
    let served = if folder.join("static").is_dir() && !folder.join("public").is_dir() {
        "static"
    } else {
        "public"
    };
    let advice = "Run `spritz build`, and then play an effect on any element:\n  play(await load(\"/fx/reward.toml\"), button);";
    Setup { format: "bundle", output: format!("{served}/fx"), advice: advice.to_owned() }
}

fn manifest(Setup { format, output, .. }: &Setup, creator: Option<Creator>) -> String {
    let (output, Budget { labels, writes }) = (toml_edit::Value::from(output), Budget::default());
    let owner = match creator {
        Some(Creator::User(id)) => format!("user = {id}"),
        Some(Creator::Group(id)) => format!("group = {id}"),
        None => "# user = 1234567".to_owned(),
    };
    let roblox = format!(
        "\n# The `user` or the `group` that owns what `spritz build --upload` sends.\n[roblox]\n{owner}\n\n\
         # The most that one effect should cost in a frame.\n[budget]\nlabels = {labels}\nwrites = {writes}\n"
    );
    format!(
        "effects = [\"{EFFECTS_FOLDER}/*.toml\"]\n\n\
         # A preset in this project may write \"$gold\" for a colour.\n[colors]\ngold = \"#ffc83d\"\n\n\
         [[export]]\nformat = \"{format}\"\noutput = {output}\n{}",
        if *format == "luau" { &roblox } else { "" }
    )
}
