//! Keeps a project's colours under their names, although the editor only ever sees their values.

use std::collections::HashMap;

use spritz_core::Problems;
use spritz_core::effect::Color;
use spritz_core::preset::project_colors::{ProjectColors, visit_colors};
use toml_edit::Table;

/// How a preset spelled each of its colours.
#[derive(Default)]
pub struct Names {
    by_place: HashMap<(String, usize), (Color, String)>,
    /// For a colour that has moved. If it had several spellings, a name wins.
    by_value: HashMap<[u8; 3], String>,
}

impl Names {
    /// Leaves only values in a preset's tree.
    pub fn take_out(root: &mut Table, colors: &ProjectColors) -> Self {
        let mut names = Self::default();
        visit_colors(root, &mut |(path, nth), text| {
            let color = colors.meaning(text)?;
            names.by_place.insert((path.to_string(), nth), (color, text.to_owned()));
            if is_name(text) || !names.by_value.contains_key(&color.0) {
                names.by_value.insert(color.0, text.to_owned());
            }
            None
        });
        colors.resolve(root, &mut Problems::default());
        names
    }

    /// A colour that was there before has its name again, if it had one that means the same in `colors`.
    /// A new one takes the name of the first of those that it equals.
    pub fn put_back(&self, root: &mut Table, colors: &ProjectColors) {
        visit_colors(root, &mut |(path, nth), text| {
            let color: Color = text.parse().ok()?;
            let here = self.by_place.get(&(path.to_string(), nth)).filter(|it| it.0 == color);
            match here.map(|it| &it.1).or(self.by_value.get(&color.0)) {
                Some(earlier) => (is_name(earlier) && colors.meaning(earlier) == Some(color))
                    .then(|| earlier.clone()),
                None => colors.named.iter().find(|it| it.1 == color).map(|it| format!("${}", it.0)),
            }
        });
    }
}

fn is_name(text: &str) -> bool {
    text.trim().starts_with('$')
}
