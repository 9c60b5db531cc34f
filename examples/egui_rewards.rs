//! An egui app whose buttons throw confetti over its UI, and send coins to a counter.
//!
//! ```sh
//! cargo run --example egui_rewards
//! ```

use std::error::Error;
use std::sync::Arc;

use eframe::egui::mutex::Mutex;
use eframe::egui::{self, Button, Color32, LayerId, Pos2, RichText, Ui};
use eframe::{egui_wgpu, wgpu};
use spritz::{Atlas, Effect, GpuRenderer, GpuTarget, Player, Preset, Problems, View};

const GOLD: Color32 = Color32::from_rgb(0xff, 0xc5, 0x3d);

/// An effect that is loaded once, and played any number of times.
struct Asset {
    effect: Effect,
    atlas: Arc<Atlas>,
}

impl Asset {
    fn builtin(name: &str) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let Preset { effect, folder, .. } = Preset::builtin(name).ok_or("no such preset")?;
        Ok(Self { atlas: Atlas::new(&effect, folder)?.into(), effect })
    }

    /// With its first emitter on `point`.
    fn play(&self, point: Pos2, seed: u32, renderer: &GpuRenderer) -> Result<Playing, Problems> {
        let mut effect = self.effect.clone();
        effect.seed = seed;
        Ok(Playing {
            player: Player::new(&effect)?,
            atlas: self.atlas.clone(),
            renderer: renderer.sibling(),
            center: point - egui::Vec2::from(effect.emitters[0].position.map(|px| px as f32)),
        })
    }
}

struct Playing {
    player: Player,
    atlas: Arc<Atlas>,
    renderer: GpuRenderer,
    /// Where the centre of its stage is. A pixel of the stage is one of egui's points.
    center: Pos2,
}

/// All that is playing. egui has it draw in the UI's own render pass.
#[derive(Clone, Default)]
struct Overlay(Arc<Mutex<Vec<Playing>>>);

impl egui_wgpu::CallbackTrait for Overlay {
    fn prepare(
        &self,
        _: &wgpu::Device,
        queue: &wgpu::Queue,
        screen: &egui_wgpu::ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        _: &mut egui_wgpu::CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        for Playing { player, atlas, renderer, center } in self.0.lock().iter_mut() {
            let mut view = View::new(screen.size_in_pixels, screen.pixels_per_point);
            view.center_px = (*center * screen.pixels_per_point).into();
            renderer
                .prepare(queue, player.frame(), atlas, &view)
                .expect("these effects fit any GPU");
        }
        Vec::new()
    }

    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        self.0.lock().iter().for_each(|it| it.renderer.draw(pass));
    }
}

struct Rewards {
    confetti: Asset,
    coins: Asset,
    renderer: GpuRenderer,
    overlay: Overlay,
    clicks: u32,
    balance: u64,
}

impl Rewards {
    /// Moves every effect on, and counts the coins that reach `counter`.
    fn advance(&mut self, secs: f64, counter: Pos2) {
        self.overlay.0.lock().retain_mut(|Playing { player, center, .. }| {
            let before = player.time_secs();
            player.advance(secs);
            player.set_target((counter - *center).into());
            self.balance += player.arrivals(before, player.time_secs());
            player.time_secs() < player.effect().duration
        });
    }
}

impl eframe::App for Rewards {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        egui::CentralPanel::default().show(ui, |ui| {
            let balance = RichText::new(format!("{} coins", self.balance)).size(26.0).color(GOLD);
            let counter = ui
                .with_layout(egui::Layout::top_down(egui::Align::Max), |ui| ui.label(balance))
                .inner
                .rect;
            self.advance(ui.input(|it| it.stable_dt).into(), counter.center());

            ui.add_space(ui.available_height() * 0.55);
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 12.0;
                ui.label(RichText::new("Level complete").size(30.0).strong());
                for (label, asset) in
                    [("Celebrate", &self.confetti), ("Claim the reward", &self.coins)]
                {
                    let button =
                        ui.add_sized([220.0, 40.0], Button::new(RichText::new(label).size(18.0)));
                    if button.clicked() {
                        self.clicks += 1;
                        let playing = asset.play(button.rect.center(), self.clicks, &self.renderer);
                        self.overlay
                            .0
                            .lock()
                            .push(playing.expect("its atlas was made, so it has no errors"));
                    }
                }
            });
        });
        if !self.overlay.0.lock().is_empty() {
            let callback = egui_wgpu::Callback::new_paint_callback(
                ui.ctx().viewport_rect(),
                self.overlay.clone(),
            );
            ui.ctx()
                .layer_painter(LayerId::new(egui::Order::Foreground, egui::Id::unique("effects")))
                .add(callback);
            ui.ctx().request_repaint();
        }
    }
}

fn main() -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_inner_size([720.0, 600.0]);
    eframe::run_native(
        "Spritz over egui",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|context| {
            let gpu =
                context.wgpu_render_state.as_ref().ok_or("this needs eframe's wgpu back end")?;
            Ok(Box::new(Rewards {
                confetti: Asset::builtin("confetti")?,
                coins: Asset::builtin("coins")?,
                renderer: GpuRenderer::new(&gpu.device, GpuTarget::new(gpu.target_format)),
                overlay: Overlay::default(),
                clicks: 0,
                balance: 0,
            }))
        }),
    )
}
