//! An effect that is playing somewhere in the window: on the stage, or as a thumbnail.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use egui::emath::GuiRounding;
use egui::{Color32, Context, Painter, Pos2, Rect, TextureId, pos2};
use spritz::gpu::DrawMode;
use spritz_core::preset::nesting::Flattened;
use spritz_core::preset::origins::Origins;
use spritz_core::sprite::load::image_files;
use spritz_core::{Atlas, Effect, Player, Problems, View};
use spritz_export::roblox::spray::Subset;
use spritz_export::roblox::{Host, HostLook};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

pub struct Scene {
    /// A placeholder id for its picture in the UI's meshes, until the shell has drawn the real
    /// texture.
    pub texture: TextureId,
    pub player: Player,
    /// Whose picture it shows: the studio's, or one of those in Roblox.
    pub look: HostLook,
    pub atlas: Arc<Atlas>,
    /// How this frame's UI shows it, if it does.
    pub viewport: Option<Viewport>,
    /// The problems of the effect that was last set. While it has errors, the last valid effect
    /// plays.
    pub problems: Problems,
    /// The nested presets and their images, which the effect that was set does not name itself.
    pub nested_files: Vec<PathBuf>,
    /// Which emitter of the effect that was set each played one comes from.
    pub origins: Origins,
    /// How often the images have been read again.
    pub image_reads: u64,
    /// A small picture needs only a small atlas, in which recipes are much quicker to draw.
    most_atlas_px: u32,
    asked: Effect,
    /// While a drag changes the sprites: an earlier effect, whose atlas another thread is drawing.
    redrawing: Option<(Effect, JoinHandle<Result<Atlas, Problems>>)>,
    /// The folder that the atlas's images were read from, or `None` if they have to be read again.
    folder: Option<PathBuf>,
    /// The time that each of its latest frames took to simulate and upload.
    costs: VecDeque<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub view: View,
    pub draw_mode: DrawMode,
    /// Where it lies in the window.
    pub rect: Rect,
}

/// Where the stage lies on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub center: Pos2,
    pub points_per_px: f32,
}

impl Placement {
    /// The whole stage, as large as fits in `rect`.
    pub fn fitting(effect: &Effect, rect: Rect) -> Self {
        let [width, height] = effect.stage.map(|side| side as f32);
        let points_per_px = (rect.width() / width).min(rect.height() / height).max(1e-3);
        Self { center: rect.center(), points_per_px }
    }

    pub fn to_stage(self, point: Pos2) -> [f64; 2] {
        <[f32; 2]>::from((point - self.center) / self.points_per_px).map(f64::from)
    }

    pub fn to_screen(self, point: [f64; 2]) -> Pos2 {
        self.center + egui::Vec2::from(point.map(|px| px as f32)) * self.points_per_px
    }

    pub fn stage_rect(self, effect: &Effect) -> Rect {
        let size = egui::Vec2::from(effect.stage.map(|side| side as f32));
        Rect::from_center_size(self.center, size * self.points_per_px)
    }
}

impl Default for Scene {
    fn default() -> Self {
        static SCENES: AtomicU64 = AtomicU64::new(0);
        const VALID: &str = "an effect at its defaults has no errors";
        let effect = Effect::default();
        let mut player = Player::new(&effect).expect(VALID);
        player.set_stand_ins(true);
        Self {
            texture: TextureId::User(SCENES.fetch_add(1, Ordering::Relaxed)),
            player,
            atlas: Atlas::new(&effect, "").expect(VALID).into(),
            look: HostLook::default(),
            viewport: None,
            problems: Problems::default(),
            nested_files: Vec::new(),
            origins: Origins::default(),
            image_reads: 0,
            most_atlas_px: u32::MAX,
            asked: effect,
            redrawing: None,
            folder: None,
            costs: VecDeque::new(),
        }
    }
}

impl Scene {
    pub fn thumbnail(ctx: &Context) -> Self {
        Self { most_atlas_px: 512 * ctx.pixels_per_point().ceil() as u32, ..Self::default() }
    }

    /// The last effect without errors, with the emitters of its nested effects.
    pub fn effect(&self) -> &Effect {
        self.player.effect()
    }

    /// The indices in [`Self::effect`] of what the emitter at `index` of the edited effect is played as.
    pub fn played_as(&self, index: usize) -> impl Iterator<Item = usize> {
        (0..self.effect().emitters.len()).filter(move |&it| self.origins.of(it) == index)
    }

    /// Plays `effect` from now on, if it can be played. It costs nothing if it is the same.
    pub fn set_effect(&mut self, ctx: &Context, effect: &Effect, folder: &Path) {
        let has_images = self.folder.as_deref() == Some(folder);
        if has_images && self.asked == *effect && self.redrawing.is_none() {
            return;
        }
        self.asked = effect.clone();
        self.problems = effect.problems();
        if self.problems.has_errors() {
            return;
        }
        if !effect.has_nested() {
            (self.origins, self.nested_files) = Default::default();
            return self.play(ctx, effect, folder);
        }
        match effect.flattened(folder) {
            Ok(Flattened { effect, origins, warnings, sources }) => {
                self.nested_files =
                    sources.into_iter().chain(image_files(&effect, folder)).collect();
                let own = std::mem::take(&mut self.problems);
                self.play(ctx, &effect, folder);
                let played = origins.locate(std::mem::take(&mut self.problems));
                self.problems = Problems([own.0, warnings.0, played.0].concat());
                self.origins = origins;
            }
            Err(problems) => self.problems = problems,
        }
    }

    /// `effect` is valid, and has no nested effects.
    fn play(&mut self, ctx: &Context, effect: &Effect, folder: &Path) {
        let has_images = self.folder.as_deref() == Some(folder);
        let subset = self.is_spray().then(|| Subset::of(effect));
        self.problems.0.extend(subset.iter().flat_map(|it| it.losses.iter().cloned()));
        let effect = subset.as_ref().map_or(effect, |it| &it.effect);
        let side_px = self.most_atlas_px.min(ctx.input(|it| it.max_texture_side) as u32);
        self.take_redrawn_atlas();
        let is_stale = !has_images || !self.atlas.suits(effect);
        if is_stale && has_images && ctx.dragged_id().is_some() {
            // Recipes can take longer than a frame to draw, and the slider must not wait for them.
            self.redrawing.get_or_insert_with(|| {
                let (copy, folder) = (effect.clone(), folder.to_owned());
                (effect.clone(), std::thread::spawn(move || Atlas::within(side_px, &copy, &folder)))
            });
            self.problems.0.extend_from_slice(self.atlas.warnings());
            return ctx.request_repaint();
        }
        self.redrawing = None;
        if is_stale {
            self.folder = Some(folder.to_owned());
            match Atlas::within(side_px, effect, folder) {
                Ok(atlas) => self.atlas = atlas.into(),
                Err(problems) => return self.problems = problems,
            }
        }
        self.problems.0.extend_from_slice(self.atlas.warnings());
        if let Err(problems) = self.player.set_measured_effect(effect, self.atlas.measures()) {
            self.problems = problems;
        }
        self.player.set_atlas(&self.atlas);
    }

    /// An atlas is played with the effect that it was drawn for, since a glow decides the quads' sizes.
    fn take_redrawn_atlas(&mut self) {
        if let Some((effect, thread)) = self.redrawing.take_if(|it| it.1.is_finished())
            && let Ok(Ok(atlas)) = thread.join()
            && self.player.set_measured_effect(&effect, atlas.measures()).is_ok()
        {
            self.atlas = atlas.into();
            self.player.set_atlas(&self.atlas);
        }
    }

    pub fn is_spray(&self) -> bool {
        self.look.host == Host::Spray
    }

    /// It applies from the next [`Self::set_effect`] on. For Spray, it then plays only what Spray
    /// can, and warns of the rest.
    pub fn set_host(&mut self, host: Host) {
        self.look.host = host;
        self.forget_images();
    }

    /// Makes the next [`Self::set_effect`] read the images again.
    pub fn forget_images(&mut self) {
        (self.folder, self.image_reads) = (None, self.image_reads + 1);
    }

    /// Plays a changed copy of what `other` plays, with the same sprites.
    pub fn play_copy_of(&mut self, other: &Self, effect: &Effect) {
        (self.atlas, self.look.host) = (other.atlas.clone(), other.look.host);
        self.problems = self
            .player
            .set_measured_effect(effect, self.atlas.measures())
            .err()
            .unwrap_or_default();
        self.player.set_atlas(&self.atlas);
    }

    pub fn record_cost(&mut self, cost: Duration) {
        self.costs.truncate(59);
        self.costs.push_front(cost);
    }

    /// The median time to simulate and upload one of its latest frames.
    pub fn cost(&self) -> Option<Duration> {
        let mut costs = Vec::from(self.costs.clone());
        costs.sort_unstable();
        costs.get(costs.len() / 2).copied()
    }

    /// Paints its particles over whatever is in `rect`.
    pub fn paint(
        &mut self,
        painter: &Painter,
        rect: Rect,
        placement: Placement,
        draw_mode: DrawMode,
    ) {
        let px_per_point = painter.pixels_per_point();
        let center = placement.center.round_to_pixels(px_per_point);
        let rect = rect.round_to_pixels(px_per_point);
        self.paint_texels(
            painter,
            rect,
            Placement { center, ..placement },
            px_per_point,
            draw_mode,
        );
    }

    /// Paints its particles for the pixel-art view, where each texel is `block_px` stage pixels
    /// wide.
    pub fn paint_blocks(
        &mut self,
        painter: &Painter,
        rect: Rect,
        placement: Placement,
        block_px: u32,
    ) {
        let block = placement.points_per_px * block_px as f32;
        if block * painter.pixels_per_point() <= 1.0 {
            return self.paint(painter, rect, placement, DrawMode::Nearest);
        }
        let [min, max] = [rect.min, rect.max].map(|corner| (corner - placement.center) / block);
        let [min, max] = [min.floor(), max.ceil()].map(|blocks| placement.center + blocks * block);
        let painter = &painter.with_clip_rect(rect);
        self.paint_texels(painter, Rect { min, max }, placement, block.recip(), DrawMode::Nearest);
    }

    fn paint_texels(
        &mut self,
        painter: &Painter,
        rect: Rect,
        placement: Placement,
        texels_per_point: f32,
        draw_mode: DrawMode,
    ) {
        let size_px = <[f32; 2]>::from(rect.size() * texels_per_point).map(|it| it.round() as u32);
        if size_px.contains(&0) {
            return;
        }
        let mut view = View::new(size_px, placement.points_per_px * texels_per_point);
        view.center_px = ((placement.center - rect.min) * texels_per_point).round().into();
        self.viewport = Some(Viewport { view, draw_mode, rect });
        painter.image(self.texture, rect, WHOLE_TEXTURE, Color32::WHITE);
    }
}
