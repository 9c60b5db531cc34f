//! The texture, the tint and the blending that a material gives its particles.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context as _, Result, anyhow};
use glam::{DVec3, DVec4};
use spritz_core::effect::{Blend, Builtin, Filter};
use spritz_files::{file_name, file_stem, has_extension};

use super::assets::{Assets, is_built_in};
use super::values;
use super::yaml::{self, Node, Reference};
use crate::art::{Finder, Picture};
use crate::warnings::{Warnings, quoted};

const MATERIAL: u32 = 21;
/// The additive shader of the package ParticleEffectForUGUI.
const UI_ADDITIVE: &str = "ecfa8f5732b504ef98fba10aa18d0326";

pub enum Texture {
    Picture(Rc<Picture>),
    /// What looks like one of Unity's own.
    Builtin(Builtin),
    /// Why it cannot be read.
    Missing(String),
}

pub struct Material {
    pub name: String,
    pub texture: Texture,
    pub filter: Filter,
    /// Whether the texture's import takes its alpha from its brightness.
    pub has_grey_alpha: bool,
    pub tint: DVec4,
    /// Light that is added to the colour.
    pub emission: DVec3,
    pub blend: Blend,
    pub is_additive: bool,
}

impl Material {
    /// The material that a renderer names.
    pub fn of(
        reference: Option<Reference>,
        assets: &mut Assets,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Self {
        let plain = |texture| Self {
            name: String::new(),
            texture,
            filter: Filter::Linear,
            has_grey_alpha: false,
            tint: DVec4::ONE,
            emission: DVec3::ZERO,
            blend: Blend::Normal,
            is_additive: false,
        };
        let (id, guid) = match reference {
            Some(Reference { id, guid: Some(guid) }) => (id, guid),
            _ => {
                return plain(Texture::Missing(
                    "its renderer has no material in the project".into(),
                ));
            }
        };
        if is_built_in(guid) {
            return plain(Texture::Builtin(built_in_picture(id)));
        }
        match with_its_parents(guid, assets) {
            Ok(material) => {
                plain(Texture::Builtin(Builtin::Square)).with(&material, assets, finder, warnings)
            }
            Err(cause) => plain(Texture::Missing(format!("its material cannot be read: {cause}"))),
        }
    }

    fn with(
        mut self,
        material: &Node,
        assets: &mut Assets,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Self {
        self.name = material.text("m_Name").unwrap_or_default().to_owned();
        let shader = material.reference("m_Shader").and_then(|it| Some((it.guid?, it.id)));
        let built_in = shader.filter(|it| is_built_in(it.0)).map(|it| it.1);
        let color = |name| values::color(property(material, "m_Colors", name)?);
        self.tint = match built_in {
            // These shaders double their tint, which is therefore grey by default.
            Some(200 | 201 | 203 | 209) => color("_TintColor").map(|it| it * 2.0),
            Some(202 | 205..=207 | 10720..=10723) => None,
            Some(_) => color("_Color"),
            None => color("_BaseColor").or(color("_Color")),
        }
        .unwrap_or(DVec4::ONE);
        let listed = material.items("m_ValidKeywords").contains(&Node::Scalar("_EMISSION".into()));
        if listed
            || material
                .text("m_ShaderKeywords")
                .is_some_and(|it| it.split(' ').any(|it| it == "_EMISSION"))
        {
            self.emission = color("_EmissionColor").unwrap_or_default().truncate();
        }
        let factors = match (built_in, shader) {
            (Some(200 | 201 | 10720), _) | (_, Some((UI_ADDITIVE, _))) => ADDITIVE,
            (Some(202), _) => SCREEN,
            (Some(205 | 206 | 10723), _) => MULTIPLY,
            // Only the standard particle shaders obey the factors, which any other may have left over.
            (Some(id), _) if !matches!(id, 210 | 211) => COVER,
            _ => own_factors(
                material,
                shader.filter(|_| built_in.is_none()).map(|it| it.0),
                assets,
                warnings,
            ),
        };
        match factors {
            SCREEN | [4, 1] => self.blend = Blend::Screen,
            [_, 1] => self.is_additive = true,
            [2, _] | [0, 3] => self.blend = Blend::Multiply,
            _ => {}
        }

        let texture = ["_BaseMap", "_MainTex"].into_iter().find_map(|it| {
            let slot = property(material, "m_TexEnvs", it)?;
            Some((slot, slot.reference("m_Texture")?))
        });
        // A shader may call its texture anything.
        let texture = texture.or_else(|| {
            let mut slots = properties(material, "m_TexEnvs");
            let (name, slot, texture) =
                slots.find_map(|(name, it)| Some((name, it, it.reference("m_Texture")?)))?;
            warnings.warn(
                "material",
                format_args!("has no main texture, so that of {} is taken", quoted(name)),
            );
            Some((slot, texture))
        });
        if let Some((slot, Reference { id, guid: Some(guid) })) = texture {
            let is = |key, usual: f64| {
                slot.get(key)
                    .and_then(values::vector)
                    .is_none_or(|it| it.truncate() == glam::DVec2::splat(usual))
            };
            if !is("m_Scale", 1.0) || !is("m_Offset", 0.0) {
                warnings.warn("material", "tiles or shifts its texture, which is left out");
            }
            self.texture = match is_built_in(guid) {
                true => Texture::Builtin(built_in_picture(id)),
                false => self
                    .picture(guid, assets, finder)
                    .map_or_else(|it| Texture::Missing(it.to_string()), Texture::Picture),
            };
        }
        self
    }

    fn picture(
        &mut self,
        guid: &str,
        assets: &mut Assets,
        finder: &mut Finder,
    ) -> Result<Rc<Picture>> {
        let (picture, meta) = texture(guid, assets, finder)?;
        let setting = |key: &str| meta.number(&format!("TextureImporter.{key}"));
        if setting("textureSettings.filterMode") == Some(0.0) {
            self.filter = Filter::Nearest;
        }
        self.has_grey_alpha =
            setting("alphaUsage").map_or(setting("grayScaleToAlpha") == Some(1.0), |it| it == 2.0);
        Ok(picture)
    }
}

/// The image with a guid, and its settings. An error is a clause that names the cause.
pub fn texture(
    guid: &str,
    assets: &mut Assets,
    finder: &mut Finder,
) -> Result<(Rc<Picture>, Node)> {
    let file = assets.find(guid).map_err(|cause| anyhow!("its texture cannot be read: {cause}"))?;
    let picture = finder
        .decoded(&assets.project.name_of(&file))
        .map_err(|cause| anyhow!("{} {cause}", quoted(&file_name(&file))))?;
    let meta = assets.text(&file.with_added_extension("meta")).and_then(|it| yaml::parse(&it, 0));
    Ok((picture, meta.unwrap_or(Node::Map(Vec::new()))))
}

/// Unity's own particle textures, and the materials that have them, are a soft dot.
fn built_in_picture(id: i64) -> Builtin {
    match id {
        10300 | 10301 | 10307 | 10308 => Builtin::Glow,
        10913 => Builtin::Disc,
        _ => Builtin::Square,
    }
}

/// Unity's `BlendMode`s by their numbers, as a shader spells them.
const FACTORS: [&str; 11] = [
    "zero",
    "one",
    "dstcolor",
    "srccolor",
    "oneminusdstcolor",
    "srcalpha",
    "oneminussrccolor",
    "dstalpha",
    "oneminusdstalpha",
    "srcalphasaturate",
    "oneminussrcalpha",
];
const COVER: [usize; 2] = [5, 10];
const ADDITIVE: [usize; 2] = [5, 1];
const SCREEN: [usize; 2] = [1, 6];
const MULTIPLY: [usize; 2] = [2, 0];

/// The source and destination factors of a shader that a project or a package brings, or that obeys its material.
fn own_factors(
    material: &Node,
    guid: Option<&str>,
    assets: &mut Assets,
    warnings: &mut Warnings,
) -> [usize; 2] {
    let file = guid.and_then(|it| assets.find(it).ok());
    file.iter().for_each(|it| {
        warnings.warn(
            "material",
            format_args!("has the shader {}, which is not run", quoted(&file_stem(it))),
        )
    });
    let of_material = ["_SrcBlend", "_DstBlend"]
        .map(|it| property(material, "m_Floats", it).and_then(Node::as_number));
    let of_material =
        of_material[0].zip(of_material[1]).map(|it| <[f64; 2]>::from(it).map(|it| it as usize));
    file.and_then(|it| spelled_out_factors(&it, assets)).or(of_material).unwrap_or(COVER)
}

/// Those of the first line such as `Blend SrcAlpha One` in a shader's source.
fn spelled_out_factors(file: &Path, assets: &mut Assets) -> Option<[usize; 2]> {
    let source =
        has_extension(file, &["shader"]).then(|| assets.text(file))?.ok()?.to_ascii_lowercase();
    source.lines().find_map(|line| {
        let mut words = line
            .trim_start()
            .strip_prefix("blend ")?
            .split([' ', ',', '\t'])
            .filter(|it| !it.is_empty());
        let mut factor = || words.next().and_then(|word| FACTORS.iter().position(|it| *it == word));
        Some([factor()?, factor()?])
    })
}

/// A material's fields. A variant has only what it changes, so the saved properties of its parents follow its own.
fn with_its_parents(guid: &str, assets: &mut Assets) -> Result<Node> {
    const MOST_PARENTS: usize = 16;
    let (mut fields, mut next) = (Vec::new(), Some(guid.to_owned()));
    for _ in 0..=MOST_PARENTS {
        let Some(guid) = next.filter(|it| !is_built_in(it)) else { break };
        let objects = assets.objects(&guid, |class, _| class == MATERIAL)?;
        let material = objects
            .values()
            .find(|it| it.class == MATERIAL)
            .context("its file holds no material")?;
        fields.extend_from_slice(material.fields.entries());
        next = material.fields.reference("m_Parent").and_then(|it| it.guid).map(str::to_owned);
    }
    Ok(Node::Map(fields))
}

/// The names and the values in one list of a material's saved properties, which Unity has written in three ways.
fn properties<'a>(material: &'a Node, list: &'a str) -> impl Iterator<Item = (&'a str, &'a Node)> {
    let saved = material.entries().iter().filter(|it| it.0 == "m_SavedProperties").map(|it| &it.1);
    let old =
        move |saved: &'a Node| saved.get(list).into_iter().flat_map(Node::entries).map(|it| &it.1);
    let entries = saved.flat_map(move |it| it.items(list).iter().chain(old(it)));
    entries.filter_map(|entry| match entry.text("first.name").or(entry.text("first")) {
        Some(name) => Some((name, entry.get("second")?)),
        None => entry.entries().first().map(|it| (it.0.as_str(), &it.1)),
    })
}

fn property<'a>(material: &'a Node, list: &'a str, name: &str) -> Option<&'a Node> {
    properties(material, list).find(|it| it.0 == name).map(|it| it.1)
}
