//! Writes bundles into the folder that the first argument names: one for each preset file that follows it or,
//! without any, one for each built-in preset. It prints the name, the category and the description of those.

use std::error::Error;
use std::path::PathBuf;

use spritz::Preset;
use spritz_core::effect::values::choice::Choice;
use spritz_core::preset::builtin::BUILTIN;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let (folder, files) = (paths.next().ok_or("name a folder")?, Vec::from_iter(paths));
    for file in &files {
        let Preset { effect, folder: own, .. } = Preset::load(file)?;
        std::fs::write(
            folder.join(file.file_name().ok_or("name a file")?),
            effect.to_bundle(own)?,
        )?;
    }
    for it in BUILTIN.iter().filter(|_| files.is_empty()) {
        let effect = Preset::builtin(it.name).ok_or(it.name)?.effect;
        std::fs::write(folder.join(it.name).with_extension("toml"), effect.to_bundle("")?)?;
        println!("{}\t{}\t{}", it.name, it.category.name(), effect.description);
    }
    Ok(())
}
