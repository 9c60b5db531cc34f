//! One effect in the gallery, as a thumbnail that plays.

use std::path::PathBuf;

use egui::{Context, Popup, Rect, Role, StrokeKind, Ui, Vec2, vec2};
use lucide_icons::Icon;
use spritz::gpu::DrawMode;
use spritz_core::effect::Color;
use spritz_core::effect::values::choice::Choice;
use spritz_core::preset::builtin::{BuiltinPreset, Category};
use spritz_core::sprite::load::image_files;
use spritz_core::{Effect, Player, Preset};
use spritz_files::file_stem;

use crate::app::command::Command;
use crate::app::desktop::project::OwnEffect;
use crate::app::document::{Document, starter};
use crate::app::other_effect::OtherEffect;
use crate::app::panels::commands::{Commands, ProjectRequest, Request};
use crate::app::panels::dialogs::naming::Named;
use crate::app::panels::stage::mock_widget;
use crate::app::scene::{Placement, Scene};
use crate::app::theme;
use crate::app::variant::ShownVariant;
use crate::app::widgets::buttons::{menu_item, pressable};
use crate::app::widgets::text::has_words;
use crate::app::widgets::{paint_icon, paint_label};

pub const CAPTION_HEIGHT: f32 = 22.0;
/// A thumbnail has about this many pixels, so more particles would show nothing new.
const THUMBNAIL_PARTICLES: u64 = 2000;

pub struct Card {
    preset: Preset,
    source: Source,
    caption: String,
    thumbnail: Effect,
    /// Made soon after the card is first seen.
    pub scene: Option<Scene>,
    /// Whether it has been shown without its scene.
    pub is_waiting: bool,
    /// The part of the effect that the thumbnail repeats.
    shown_secs: f64,
    /// The part of the stage that it shows.
    shown_area: Rect,
}

pub enum Source {
    Builtin(&'static BuiltinPreset),
    /// A project's own effect, with the reason if it does not open.
    File {
        path: PathBuf,
        error: Option<String>,
    },
}

/// How much of an effect its thumbnail plays. It leaves out the tail, when the last few particles
/// would make the thumbnail look empty.
fn thumbnail_secs(player: &mut Player) -> f64 {
    const SAMPLES: usize = 24;
    let Effect { duration, looping, .. } = *player.effect();
    let secs_at = |sample: usize| duration * (sample + 1) as f64 / SAMPLES as f64;
    let counts: [usize; SAMPLES] = std::array::from_fn(|sample| {
        player.seek(secs_at(sample));
        player.count()
    });
    let peak = counts.into_iter().max().unwrap_or(0);
    let last = counts.iter().rposition(|count| count * 3 > peak).filter(|_| !looping);
    last.map_or(duration, secs_at)
}

/// The stage without its margins, which a picture this small has no room for. An effect that goes one
/// way from its host leaves the other side of its stage empty, so that is cropped instead.
fn thumbnail_area(player: &mut Player, shown_secs: f64) -> Rect {
    const SAMPLES: u32 = 8;
    let size = Vec2::from(player.effect().stage.map(|side| side as f32));
    let mut covered = Rect::NOTHING;
    for sample in 0..SAMPLES {
        player.seek(shown_secs * (f64::from(sample) + 0.5) / f64::from(SAMPLES));
        for quad in player.frame().iter().filter(|it| it.color()[3] > 0.3) {
            covered |=
                Rect::from_center_size(quad.center().into(), Vec2::splat(quad.size()[1] / 2.0));
        }
    }
    let stage = Rect::from_center_size(egui::Pos2::ZERO, size);
    let covered = covered.intersect(stage);
    if covered.is_positive() && (covered.center().to_vec2() / size).abs().max_elem() > 0.06 {
        Rect::from_center_size(covered.center(), (1.1 * covered.size()).max(size / 2.0))
    } else {
        stage.scale_from_center(0.8)
    }
}

impl Card {
    pub fn new(preset: Preset, source: Source) -> Self {
        // The last variant is usually the grandest.
        let variant = ShownVariant(preset.effect.variants.last().map(|it| it.name.clone()));
        let (mut thumbnail, share) =
            variant.apply(&preset.effect).self_releasing().thinned(THUMBNAIL_PARTICLES);
        // Enlarge the remaining particles, so that they cover the same area as the full effect.
        for key in thumbnail.emitters.iter_mut().flat_map(|it| &mut it.size.keys) {
            key.value /= share.sqrt();
        }
        let caption = match &source {
            Source::Builtin(_) => preset.effect.name.clone(),
            Source::File { path, .. } => file_stem(path),
        };
        Self {
            preset,
            source,
            caption,
            thumbnail,
            scene: None,
            is_waiting: false,
            shown_secs: 0.0,
            shown_area: Rect::ZERO,
        }
    }

    pub fn of_file((path, loaded): OwnEffect) -> Self {
        let error = loaded.as_ref().err().map(ToString::to_string);
        Self::new(loaded.unwrap_or_else(|_| starter::empty("")), Source::File { path, error })
    }

    pub fn make_scene(&mut self, ctx: &Context) {
        let scene = self.scene.insert(Scene::thumbnail(ctx));
        scene.set_effect(ctx, &self.thumbnail, &self.preset.folder);
        self.shown_secs = thumbnail_secs(&mut scene.player);
        self.shown_area = thumbnail_area(&mut scene.player, self.shown_secs);
    }

    /// A picture may have changed on disk, so a card that has any never does.
    pub fn looks_like(&self, other: &Self) -> bool {
        let Preset { effect, folder, .. } = &self.preset;
        let is_same_file = matches!(
            (&self.source, &other.source),
            (Source::File { path, error }, Source::File { path: other_path, error: other_error })
                if path == other_path && error == other_error
        );
        is_same_file
            && *effect == other.preset.effect
            && image_files(effect, folder).next().is_none()
    }

    pub fn is_of(&self, document: &Document) -> bool {
        match &self.source {
            Source::Builtin(_) => document.path().is_none() && document.effect.name == self.caption,
            Source::File { path, .. } => document.path() == Some(path),
        }
    }

    /// That of a built-in preset.
    pub fn category(&self) -> Option<Category> {
        if let Source::Builtin(builtin) = self.source { Some(builtin.category) } else { None }
    }

    pub fn matches(&self, words: &str, category: Option<Category>) -> bool {
        let (Effect { name, description, .. }, own) = (&self.preset.effect, self.category());
        let kind = own.map_or(&*self.caption, |it| it.name());
        (category.is_none() || category == own)
            && (words.is_empty() || has_words(&format!("{name} {description} {kind}"), words))
    }

    /// Whether its name alone has these words.
    pub fn is_named(&self, words: &str) -> bool {
        has_words(&self.preset.effect.name, words)
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        time_secs: f64,
        [is_current, is_light]: [bool; 2],
        commands: &mut Commands,
    ) {
        let effect = &self.thumbnail;
        let (name, error) = match &self.source {
            Source::Builtin(_) => (format!("{} preset", self.caption), None),
            Source::File { error, .. } => {
                (format!("{} of the project", self.caption), error.as_ref())
            }
        };
        let response = pressable(ui, rect, ui.make_persistent_id(&name), Role::Button, &name, None);
        if ui.is_rect_visible(rect) {
            let painter = ui.painter();
            let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
            let picture = picture.shrink(1.0);
            let background = if is_light { Color::WHITE } else { effect.background };
            painter.rect_filled(picture, theme::CARD_RADIUS, theme::color32(background));

            self.is_waiting = self.scene.is_none();
            if let Some(scene) = &mut self.scene {
                scene.player.seek(time_secs % self.shown_secs);
                let mut placement = Placement::fitting(effect, picture);
                placement.points_per_px = (picture.size() / self.shown_area.size()).min_elem();
                placement.center -= self.shown_area.center().to_vec2() * placement.points_per_px;
                let widget = self.preset.editor.widget;
                mock_widget::paint(&painter.with_clip_rect(picture), placement, effect, widget);
                scene.paint(painter, picture.shrink(1.5), placement, DrawMode::Plain);
            }
            if error.is_some() {
                paint_icon(painter, picture.center(), Icon::CircleAlert, theme::ERROR);
            }

            let is_lit = response.hovered() || response.has_focus();
            let outline = if is_current {
                theme::ACCENT
            } else if is_lit {
                theme::FAINT
            } else {
                theme::LINE
            };
            painter.rect_stroke(picture, theme::CARD_RADIUS, (1.0, outline), StrokeKind::Inside);
            let color = if is_current || is_lit { theme::TEXT } else { theme::MUTED };
            paint_label(
                painter,
                caption.shrink2(vec2(3.0, 0.0)),
                &self.caption,
                theme::body(),
                color,
            );
        }
        Popup::context_menu(&response).show(|ui| self.menu(ui, is_current, commands));
        let help = error
            .or(Some(&effect.description))
            .filter(|it| !it.is_empty())
            .unwrap_or(&self.caption);
        if response.on_hover_text(help).clicked() {
            commands.request(match &self.source {
                Source::Builtin(_) => Request::Open(Document::new(self.preset.clone()).into()),
                Source::File { path, .. } => Request::OpenFile(path.clone()),
            });
        }
    }

    fn menu(&self, ui: &mut Ui, is_current: bool, commands: &mut Commands) {
        let mut item = |icon, label, request: &dyn Fn() -> Request| {
            if menu_item(ui, icon, label, "", false).clicked() {
                commands.request(request());
            }
        };
        let other = match &self.source {
            Source::Builtin(builtin) => OtherEffect::Builtin(builtin),
            Source::File { path, .. } => OtherEffect::File(path.clone()),
        };
        // A file cannot be nested in itself.
        if !is_current || matches!(other, OtherEffect::Builtin(_)) {
            item(Command::InsertPreset.icon(), "Insert its emitters", &|| {
                Request::Insert(other.clone())
            });
            item(Command::AddEffect.icon(), "Nest it in the open effect", &|| {
                Request::Nest(other.clone())
            });
        }
        let OtherEffect::File(path) = &other else { return };
        item(Icon::Copy, "Duplicate", &|| {
            Request::Project(ProjectRequest::Duplicate(path.clone()))
        });
        item(Icon::Pencil, "Rename…", &|| {
            Request::Project(ProjectRequest::Name(Named::Effect(path.clone())))
        });
    }
}
