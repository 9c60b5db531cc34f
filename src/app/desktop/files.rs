//! What the studio keeps track of on disk.

use super::Desktop;
use super::drafts::Drafts;
use super::layout::Layout;
use super::library::LibraryFile;
use super::recent::Recent;
use super::remembered::Remembered;
use super::watch::Watch;

pub struct Files {
    pub desktop: Desktop,
    pub recent: Recent,
    pub layout: Remembered<Layout>,
    pub drafts: Option<Drafts>,
    pub library: Option<LibraryFile>,
    pub watch: Watch,
}

impl Files {
    pub fn new(desktop: Desktop) -> Self {
        let folder = desktop.data_folder.as_deref();
        let (recent, drafts) = (Recent::new(folder), folder.map(Drafts::new));
        let library = folder.map(LibraryFile::new);
        let mut layout = Remembered::<Layout>::new(folder, "layout.json");
        if layout.is_new() && recent.paths().is_empty() {
            layout.change(|it| it.shows_welcome = true);
        }
        Self { desktop, recent, layout, drafts, library, watch: Watch::default() }
    }
}
