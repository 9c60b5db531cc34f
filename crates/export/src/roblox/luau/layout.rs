//! Which page each sheet is on, and where.
//!
//! An upload cannot be changed, and is not shown until it has been moderated. So a page that has been uploaded
//! stays as it is for as long as anything on it is needed, and what is new goes on other pages.

use std::collections::BTreeSet;

use super::detail::{self, Detail};
use super::packing::Room;
use super::sheet::{Place, Sheet};

/// What is on one page of the atlas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PageLayout {
    /// The hash of its picture, as that was last painted whole. It is empty until it has been.
    pub picture: String,
    /// Whether that picture is on Roblox, or on its way there.
    pub is_uploaded: bool,
    /// On a page that has been uploaded, some of these may no longer be needed.
    pub places: Vec<Place>,
}

/// The page of a sheet, and the index of its place there. Of several, it takes the one that was made for the
/// smallest size, so that a larger copy for another effect changes nothing for it.
pub fn find(sheet: &Sheet, pages: &[PageLayout]) -> Option<(usize, usize)> {
    let places = (0..)
        .zip(pages)
        .flat_map(|(page, it)| (0..).zip(&it.places).map(move |(nth, it)| (page, nth, it)));
    places.filter(|it| sheet.is_at(it.2)).min_by_key(|it| it.2.drawn_px).map(|it| (it.0, it.1))
}

/// Pages that have all of `sheets`, and differ from the `earlier` ones as little as they can.
pub fn arrange(sheets: &[&Sheet], earlier: &[PageLayout]) -> Vec<PageLayout> {
    // A new copy of a sprite can draw others away from an old one, which then has to go too. The next build
    // must find nothing left to do.
    const MOST_ROUNDS: usize = 8;
    let mut pages = rearranged(sheets, earlier);
    for _ in 0..MOST_ROUNDS {
        let next = rearranged(sheets, &pages);
        if std::mem::replace(&mut pages, next) == pages {
            break;
        }
    }
    pages
}

fn rearranged(sheets: &[&Sheet], earlier: &[PageLayout]) -> Vec<PageLayout> {
    let found = Vec::from_iter(sheets.iter().map(|it| find(it, earlier)));
    let needed = BTreeSet::from_iter(found.iter().flatten().copied());
    let stays = |(page, it): (usize, &PageLayout)| {
        let count = needed.range((page, 0)..(page + 1, 0)).count();
        count > 0 && (it.is_uploaded || count == it.places.len())
    };
    let mut slots =
        Vec::from_iter(earlier.iter().enumerate().map(|it| stays(it).then(|| it.1.clone())));
    let loose = |slots: &[Option<PageLayout>]| {
        let is_loose =
            |it: &(_, &Option<(usize, usize)>)| it.1.is_none_or(|(page, _)| slots[page].is_none());
        Vec::from_iter(sheets.iter().copied().zip(&found).filter(is_loose).map(|it| it.0))
    };
    // The last page that has yet to be uploaded takes in what is new, so that pages do not pile up.
    if !loose(&slots).is_empty() {
        slots
            .iter_mut()
            .rfind(|it| it.as_ref().is_some_and(|it| !it.is_uploaded))
            .map(Option::take);
    }
    let mut new = packed(&loose(&slots)).into_iter();
    let mut pages = Vec::from_iter(slots.into_iter().filter_map(|it| it.or_else(|| new.next())));
    pages.extend(new);
    pages
}

/// As few new pages as will hold some sheets. One that is there several times is stored once.
fn packed(sheets: &[&Sheet]) -> Vec<PageLayout> {
    let (mut sprites, mut frames) = (Vec::<Sheet>::new(), Vec::new());
    for &sheet in sheets {
        let list = if sheet.drawn_px.is_some() { &mut sprites } else { &mut frames };
        match list.iter_mut().find(|it| it.hash == sheet.hash) {
            Some(same) => {
                same.drawn_px = same.drawn_px.zip(sheet.drawn_px).map(|(a, b)| a.max(b));
                same.is_still |= sheet.is_still;
            }
            None => list.push(sheet.clone()),
        }
    }
    let details = detail::choose(sprites.len(), |nth, detail| {
        sprites[nth].size_px(&sprites[nth].shape(detail))
    });
    let (mut room, mut pages) = (Room::default(), Vec::new());
    // Bakes come last, and fill the room that the sprites have left.
    for (list, details) in [(&sprites, details), (&frames, vec![Detail::BEST; frames.len()])] {
        let places = Vec::from_iter(list.iter().zip(details).map(|(it, detail)| it.shape(detail)));
        let sizes_px =
            Vec::from_iter(list.iter().zip(&places).map(|(it, place)| it.size_px(place)));
        let corners = room.take_all(&sizes_px);
        pages.resize_with(room.page_count, PageLayout::default);
        for (place, (page, corner)) in places.into_iter().zip(corners) {
            pages[page].places.push(Place { corner, ..place });
        }
    }
    pages
}

#[cfg(test)]
mod tests {
    use image::RgbaImage;
    use proptest::prelude::*;

    use super::*;

    fn sheet((shade, drawn_px): (u8, u16)) -> Sheet {
        let cell = RgbaImage::from_pixel(40 * u32::from(shade % 8 + 1), 9, [shade; 4].into());
        Sheet::new(vec![cell; usize::from(shade % 3) * 20 + 1], Some(f64::from(drawn_px)))
    }

    proptest! {
        #![proptest_config(spritz_core::arbitrary::seeded(60))]

        #[test]
        fn an_uploaded_page_never_changes_and_a_second_build_changes_nothing(
            builds in prop::collection::vec((prop::collection::vec((0..12u8, 4..400u16), 1..12), any::<bool>()), 1..6),
        ) {
            let mut pages = Vec::new();
            for (sheets, is_uploaded) in builds {
                let sheets = Vec::from_iter(sheets.into_iter().map(sheet));
                let (sheets, earlier) = (Vec::from_iter(&sheets), pages);
                pages = arrange(&sheets, &earlier);
                prop_assert_eq!(&arrange(&sheets, &pages), &pages);
                prop_assert!(sheets.iter().all(|it| find(it, &pages).is_some()));
                prop_assert!(pages.iter().all(|it| !it.is_uploaded || earlier.contains(it)));
                pages.iter_mut().for_each(|it| it.is_uploaded |= is_uploaded);
                prop_assert_eq!(&arrange(&sheets, &pages), &pages);
            }
        }
    }
}
