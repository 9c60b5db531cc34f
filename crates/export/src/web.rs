//! An effect for the web: a bundle, or a page that plays one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::escape;
use serde::Serialize;
use serde_json::{Value, json};
use spritz_core::effect::{Content, Parameter, Script, TrackValue, Variant};
use spritz_core::sprite::load::resolve;
use spritz_core::{Atlas, CompiledEffect, Effect};
use spritz_sound::Sounds;

use crate::ending::end_secs;
use crate::{Progress, declarations};

const HOW_TO_BUILD: &str = "take a release's download, or in a clone run `npm ci && npm run build` in \
    runtimes/web, and build spritz again";

/// A page with the player inside it, and two slots to fill.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Template<'a> {
    /// It is empty if the program was built without the player.
    pub page: &'a str,
    /// A bundle that its player can read. If this build can too, they pack effects alike.
    pub sample_bundle: &'a str,
}

/// Its twin is `PageData` in `runtimes/web/viewer/main.ts`.
#[derive(Serialize)]
struct PageData<'a> {
    name: &'a str,
    bundle: &'a str,
    sliders: Vec<[f64; 2]>,
    looks: Vec<Look<'a>>,
    /// Each file in base64, by the name that its cues give it.
    sounds: BTreeMap<&'a str, String>,
    release_secs: Option<f64>,
    span_secs: f64,
}

#[derive(Serialize)]
struct Look<'a> {
    name: &'a str,
    /// That of a picture is null.
    values: Vec<Value>,
}

/// The text of a preset with every picture inside it. Paths start from `folder`.
pub fn bundle(effect: &Effect, folder: &Path) -> Result<String> {
    let bundle = effect.to_bundle(folder)?;
    CompiledEffect::from_bundle(&bundle).context("its sprites do not fit in an atlas")?;
    Ok(bundle)
}

/// The types for TypeScript that go beside a bundle, if the effect has any names that a page can use.
pub fn declarations(effect: &Effect) -> Option<String> {
    let picture = "import(\"spritz-fx\").Picture";
    let own = declarations::names(effect, ["string", "readonly [number, number]", picture]);
    let none = declarations::names(&Effect::default(), [""; 3]);
    let note = "What a page can say to this effect, and hear from it: `await load<Names>(url)`.";
    (own != none).then(|| format!("/** {note} */\nexport interface Names {own}\n"))
}

/// Where those go.
pub fn declarations_path(bundle: &Path) -> PathBuf {
    bundle.with_extension("d.ts")
}

/// A warning for each font that a label names, since a bundle has only its name.
pub fn fonts_left_out(effect: &Effect) -> impl Iterator<Item = String> {
    let labels = effect.emitters.iter().filter(|it| it.sprite.label().is_some());
    let fonts = BTreeSet::from_iter(labels.map(|it| it.font.trim()).filter(|it| !it.is_empty()));
    fonts.into_iter().map(|font| {
        format!(
            "a label's font, {font}, is not put inside. A page uses its own font whose family is named as that \
             file is, or else its usual one, and Rust and C read the file"
        )
    })
}

fn sounds<'a>(effect: &'a Effect, folder: &Path) -> Result<BTreeMap<&'a str, String>> {
    let names = BTreeSet::from_iter(
        effect.cues.iter().map(|it| it.sound.trim()).filter(|it| !it.is_empty()),
    );
    let read = |name| Ok((name, BASE64_STANDARD.encode(std::fs::read(resolve(folder, name))?)));
    names.into_iter().map(read).collect()
}

/// What a page needs to play one effect, as JSON.
pub struct PagePart(String);

impl PagePart {
    /// Its widgets are drawn as their stand-ins.
    pub fn new(
        effect: &Effect,
        atlas: &Atlas,
        progress: &Progress,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        Sounds::of(effect, &atlas.folder).problems(effect, true).into_result()?;
        let effect = &effect.without_idle_emitters().with_stand_ins();
        warnings.extend(fonts_left_out(effect));
        let end_secs =
            end_secs(&effect.self_releasing(), (atlas.measures(), &Script::default()), progress)?;
        let (bundle, sounds) = (bundle(effect, &atlas.folder)?, sounds(effect, &atlas.folder)?);
        Ok(Self(serde_json::to_string(&PageData {
            sounds,
            ..PageData::new(effect, &bundle, end_secs)
        })?))
    }
}

impl Template<'_> {
    /// A page that plays any one of some effects, and the first at first.
    pub fn fill(&self, title: &str, effects: &[&PagePart]) -> Result<String> {
        ensure!(
            !self.page.is_empty(),
            "this spritz was built without the web player; {HOW_TO_BUILD}"
        );
        ensure!(
            CompiledEffect::from_bundle(self.sample_bundle).is_some(),
            "this spritz was built with an older web player; {HOW_TO_BUILD}"
        );
        // The page is cut before it is filled, so that no name is ever taken for a slot.
        let (start, rest) = self.page.split_once("{{title}}").context("the page has no title")?;
        let (middle, end) = rest.split_once("\"{{data}}\"").context("the page has no data")?;
        // Inside a script element, only a `<` can begin something that is not text.
        let data =
            Vec::from_iter(effects.iter().map(|it| &*it.0)).join(",").replace('<', "\\u003c");
        Ok([start, &escape(title), middle, "[", &data, "]", end].concat())
    }
}

impl<'a> PageData<'a> {
    fn new(effect: &'a Effect, bundle: &'a str, end_secs: f64) -> Self {
        static DEFAULTS: Variant =
            Variant { name: String::new(), values: BTreeMap::new(), contents: BTreeMap::new() };
        let look = |name, variant: &'a Variant| {
            let value = |parameter| match variant.value_of(parameter) {
                TrackValue::Number(number) => json!(number),
                TrackValue::Color(color) => json!(color.to_string()),
                TrackValue::Pair(pair) => json!(pair),
            };
            let text = |parameter| match variant.content_of(parameter) {
                Content::Text(text) => json!(text),
                Content::Picture(_) => Value::Null,
            };
            let texts = effect.content_parameters.iter().map(text);
            Look { name, values: effect.parameters.iter().map(value).chain(texts).collect() }
        };
        let variants = effect.variants.iter().map(|it| look(&it.name, it));
        // A slider must not offer what the player would refuse.
        let slider = |parameter: &Parameter| {
            let [min, max] = effect.range_of(parameter);
            parameter.slider().map(|end| end.max(min).min(max))
        };
        let release_secs = effect.self_releasing().release;
        Self {
            name: &effect.name,
            bundle,
            sliders: effect.parameters.iter().map(slider).collect(),
            looks: [look("default", &DEFAULTS)].into_iter().chain(variants).collect(),
            sounds: BTreeMap::new(),
            release_secs,
            span_secs: end_secs - release_secs.unwrap_or(0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use spritz_core::Preset;

    const PAGE: &str = "<title>{{title}}</title><script>\"{{data}}\"</script>";

    #[test]
    fn a_name_stays_text_in_a_page() {
        let name = "</title></script><!-- \"{{data}}\" & é";
        let effect = Effect { name: name.to_owned(), ..Preset::builtin("loot").unwrap().effect };
        let bundle = bundle(&effect, Path::new("")).unwrap();
        let part = PagePart::new(
            &effect,
            &Atlas::new(&effect, "").unwrap(),
            &Progress::default(),
            &mut Vec::new(),
        );
        let page =
            Template { page: PAGE, sample_bundle: &bundle }.fill(name, &[&part.unwrap()]).unwrap();
        assert_eq!(page.matches('<').count(), 4);
        let (title, data) = page.split_once("</title><script>").unwrap();
        assert_eq!(quick_xml::escape::unescape(&title["<title>".len()..]).unwrap(), name);
        let data: Value = serde_json::from_str(data.strip_suffix("</script>").unwrap()).unwrap();
        assert_eq!(
            (&data[0]["bundle"], &data[0]["looks"][4]["name"]),
            (&json!(bundle), &json!("legendary"))
        );
    }

    #[test]
    fn a_missing_or_older_player_says_how_to_get_one() {
        for (page, cause) in [("", "without the web player"), (PAGE, "an older web player")] {
            let error = Template { page, sample_bundle: "" }.fill("", &[]).unwrap_err();
            assert!(
                error.to_string().contains(cause) && error.to_string().contains("npm run build")
            );
        }
    }
}
