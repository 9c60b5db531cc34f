use std::fs;

use tempfile::TempDir;

use super::*;
use crate::effect::Sprite;

/// A folder with `fx/a.toml`, whose sprite is `art/é dot.png`, and that file opened.
fn project() -> (TempDir, Document) {
    let root = TempDir::new().unwrap();
    for folder in ["fx", "art", "deep/down"] {
        fs::create_dir_all(root.path().join(folder)).unwrap();
    }
    fs::write(root.path().join("art/é dot.png"), "picture").unwrap();
    let path = root.path().join("fx/a.toml");
    fs::write(&path, "[[emitter]]\nsprite = '..\\art\\é dot.png'\n").unwrap();
    (root, Document::open(&path).unwrap())
}

fn image(document: &Document) -> String {
    fs::read_to_string(&document.files()[1]).unwrap()
}

#[test]
fn images_are_still_found_after_saving_elsewhere_and_after_undoing() {
    let (root, mut document) = project();
    document.effect.seed = 5;
    document.settle();
    let path = root.path().join("deep/down/b.toml");
    document.save(&path).unwrap();
    assert_eq!(document.effect.emitters[0].sprite, Sprite::Image("../../art/é dot.png".into()));
    assert_eq!(image(&Document::open(&path).unwrap()), "picture");
    document.undo();
    assert_eq!((document.effect.seed, image(&document).as_str()), (0, "picture"));
}

#[cfg(unix)]
#[test]
fn images_are_still_found_from_a_folder_that_is_a_link() {
    let (root, mut document) = project();
    std::os::unix::fs::symlink(root.path().join("deep/down"), root.path().join("link")).unwrap();
    document.save(&root.path().join("link/b.toml")).unwrap();
    assert_eq!(image(&document), "picture");
}

#[test]
fn a_new_effect_takes_its_files_name_and_names_its_images_from_there() {
    let (root, _) = project();
    let mut document = Document::new(starter::preset());
    let path = document.image_path(&root.path().join("art/é dot.png"));
    document.effect.emitters[0].sprite = Sprite::Image(path);
    document.save(&root.path().join("Coin rain.toml")).unwrap();
    assert_eq!(document.effect.name, "Coin rain");
    assert_eq!(document.effect.emitters[0].sprite, Sprite::Image("art/é dot.png".into()));
}

#[test]
fn a_failed_save_changes_nothing() {
    let (root, mut document) = project();
    let (path, before) = (document.path().unwrap().to_owned(), document.effect.clone());
    let error = document.save(&root.path().join("gone/b.toml")).unwrap_err();
    assert!(format!("{error:#}").contains("b.toml: cannot be written"));
    assert_eq!((document.path(), &document.effect), (Some(&*path), &before));

    document.effect.duration = -1.0;
    assert!(document.save(&path).unwrap_err().to_string().contains("duration: must be at least"));
    assert!(document.is_unsaved() && matches!(document.on_disk(), OnDisk::Same));
}

#[test]
fn copies_have_names_and_seeds_of_their_own() {
    let mut effect = starter::preset().effect;
    // It keeps the seed of the name that it had.
    effect.emitters[0].name = "emitter 2".to_owned();
    for _ in 0..2 {
        effect.emitters.push(starter::duplicate(&effect, &effect.emitters[0]));
    }
    let names: Vec<_> = effect.emitters.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["emitter 2", "emitter 3", "emitter 4"]);
    assert_ne!(effect.emitters[1].seed, effect.emitters[0].seed);
}
