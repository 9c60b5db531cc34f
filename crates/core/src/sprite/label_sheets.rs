//! The sheets that have been painted for one effect's labels.
//!
//! Labels that look alike, such as a title and the copy that gives it depth, share a sheet for as long as
//! anything shows it. A sheet that has been painted ahead lasts as long as the effect.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::lettering::{Lettering, Wanted};
use super::painted::Painted;

/// No more is painted ahead once an effect keeps this many bytes.
const MOST_KEPT_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct LabelSheets(Mutex<Sheets>);

#[derive(Default)]
struct Sheets {
    finished: Vec<Entry>,
    /// The one that is being painted ahead.
    unfinished: Option<(Key, Lettering)>,
}

struct Entry {
    key: Key,
    painted: Weak<Painted>,
    kept: Option<Arc<Painted>>,
}

/// A [`Wanted`] that borrows nothing.
#[derive(PartialEq)]
struct Key {
    face_id: u64,
    typeface_version: u32,
    text: Option<Box<str>>,
    line_px: u32,
    outline: f32,
}

impl LabelSheets {
    /// Paints the sheet, unless it is there.
    pub fn get(&self, wanted: Wanted) -> Arc<Painted> {
        let (mut sheets, key) = self.lock_for(wanted);
        sheets.find(&key).unwrap_or_else(|| {
            let mut lettering = Lettering::new(wanted);
            while lettering.paint_cell(wanted) {}
            let painted = Arc::new(lettering.painted);
            sheets.finished.push(Entry { key, painted: Arc::downgrade(&painted), kept: None });
            painted
        })
    }

    /// Paints one more cell of the sheet, unless that is there or there is no room. Returns whether it has.
    pub fn paint_ahead(&self, wanted: Wanted) -> bool {
        let (mut sheets, key) = self.lock_for(wanted);
        let kept = sheets.finished.iter().flat_map(|it| &it.kept).map(|it| it.picture.len());
        if kept.sum::<usize>() >= MOST_KEPT_BYTES || sheets.find(&key).is_some() {
            return false;
        }
        let begun = sheets.unfinished.take().filter(|it| it.0 == key);
        let mut lettering = begun.map_or_else(|| Lettering::new(wanted), |it| it.1);
        if lettering.paint_cell(wanted) {
            sheets.unfinished = Some((key, lettering));
        } else {
            let kept = Arc::new(lettering.painted);
            sheets.finished.push(Entry { key, painted: Arc::downgrade(&kept), kept: Some(kept) });
        }
        true
    }

    /// Forgets the sheets that nothing holds, and those that a change of the face has outdated.
    fn lock_for(
        &self,
        Wanted { face, text, line_px, outline }: Wanted,
    ) -> (MutexGuard<'_, Sheets>, Key) {
        let mut sheets = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (face_id, typeface_version) = (face.id, face.typeface.version());
        sheets.finished.retain(|Entry { key, painted, .. }| {
            painted.strong_count() > 0
                && (key.face_id != face_id || key.typeface_version == typeface_version)
        });
        (sheets, Key { face_id, typeface_version, text: text.map(Box::from), line_px, outline })
    }
}

impl Sheets {
    fn find(&self, key: &Key) -> Option<Arc<Painted>> {
        self.finished.iter().find(|it| it.key == *key)?.painted.upgrade()
    }
}
