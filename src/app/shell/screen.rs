//! The window's surface, kept alive through resizing, minimising and loss.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Context, Result};
use wgpu::{CurrentSurfaceTexture, SurfaceTexture};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::graphics::device::Gpu;

pub struct Screen {
    pub gpu: Gpu,
    /// The minimum time between the starts of two frames, since vsync does not throttle every
    /// display.
    pub shortest_frame: Duration,
    instance: wgpu::Instance,
    window: Arc<Window>,
    /// `None` after the surface is lost, until the next frame recreates it.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// Whether a surface has ever been configured. Until then, a failure is fatal and is not
    /// retried.
    has_worked: bool,
    is_device_lost: Arc<AtomicBool>,
    errors: Receiver<String>,
}

/// What to do after a surface has given no texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Recovery {
    repair: Repair,
    retry_after: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Repair {
    Nothing,
    Configure,
    NewSurface,
}

impl Recovery {
    fn after(status: &CurrentSurfaceTexture) -> Self {
        let (repair, millis) = match status {
            CurrentSurfaceTexture::Outdated => (Repair::Configure, 1),
            CurrentSurfaceTexture::Lost => (Repair::NewSurface, 20),
            CurrentSurfaceTexture::Validation => (Repair::NewSurface, 500),
            // Not every system sends an event when a window becomes visible again, so keep polling.
            CurrentSurfaceTexture::Occluded => (Repair::Nothing, 250),
            _ => (Repair::Nothing, 20),
        };
        Self { repair, retry_after: Duration::from_millis(millis) }
    }
}

impl Screen {
    pub fn new(event_loop: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone()).map_err(Gpu::missing)?;
        let gpu = Gpu::open(&instance, Some(&surface))?;

        let config = surface.get_default_config(&gpu.adapter, 1, 1);
        let mut config = config.context("the graphics adapter cannot draw to this window")?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = egui_wgpu::preferred_framebuffer_format(&formats)?;
        config.present_mode = wgpu::PresentMode::AutoVsync;

        // Without this handler, wgpu would panic on an error, and unsaved work would be lost.
        let (sender, errors) = channel();
        gpu.device.on_uncaptured_error(Arc::new(move |error| drop(sender.send(error.to_string()))));
        let is_device_lost = Arc::new(AtomicBool::new(false));
        let flag = is_device_lost.clone();
        gpu.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));

        let monitors = event_loop.available_monitors();
        let millihertz =
            monitors.filter_map(|it| it.refresh_rate_millihertz()).fold(60_000, u32::max);
        Ok(Self {
            gpu,
            // This is 90% of a refresh period, so that the limit never makes a frame miss vsync.
            shortest_frame: Duration::from_secs(900) / millihertz,
            instance,
            window,
            surface: Some(surface),
            config,
            is_configured: false,
            has_worked: false,
            is_device_lost,
            errors,
        })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub fn is_device_lost(&self) -> bool {
        self.is_device_lost.load(Ordering::Relaxed)
    }

    /// The first error that the GPU has reported since the last call.
    pub fn take_error(&self) -> Option<String> {
        self.errors.try_iter().reduce(|first, _| first)
    }

    /// The texture to draw into. If there is none, it returns how long to wait before trying again,
    /// or `None` to wait for a window event.
    pub fn acquire(&mut self) -> Result<Result<SurfaceTexture, Option<Duration>>> {
        let most_side = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(most_side));
        if size.contains(&0) {
            return Ok(Err(None));
        }
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => self.instance.create_surface(self.window.clone()).context("lost the window")?,
        };
        let surface = self.surface.insert(surface);
        if !self.is_configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            // Asking a surface that has never been configured for a texture would panic.
            if let Err(error) = configure(surface, &self.gpu.device, &self.config) {
                if !self.has_worked {
                    return Err(Gpu::missing(error));
                }
                self.is_configured = false;
                return Ok(Err(Some(self.recover(&CurrentSurfaceTexture::Validation))));
            }
            (self.is_configured, self.has_worked) = (true, true);
        }
        Ok(match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => Ok(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                Ok(texture)
            }
            status => Err(Some(self.recover(&status))),
        })
    }

    /// Arranges the repair that `status` needs, and returns when to try again.
    fn recover(&mut self, status: &CurrentSurfaceTexture) -> Duration {
        let recovery = Recovery::after(status);
        self.is_configured &= recovery.repair == Repair::Nothing;
        self.surface.take_if(|_| recovery.repair == Repair::NewSurface);
        recovery.retry_after
    }

    pub fn present(&self, commands: Vec<wgpu::CommandBuffer>, texture: SurfaceTexture) {
        self.gpu.queue.submit(commands);
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
    }
}

/// Configures the surface. wgpu reports a failure only to the device, so the error is caught there.
fn configure(
    surface: &wgpu::Surface,
    device: &wgpu::Device,
    config: &wgpu::SurfaceConfiguration,
) -> Result<(), wgpu::Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Internal, OutOfMemory, Validation].map(|it| device.push_error_scope(it));
    surface.configure(device, config);
    let errors = scopes.into_iter().rev().map(|scope| pollster::block_on(scope.pop()));
    errors.fold(None, Option::or).map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_failure_is_repaired_and_tried_again_without_spinning() {
        for (status, repair) in [
            (CurrentSurfaceTexture::Timeout, Repair::Nothing),
            (CurrentSurfaceTexture::Occluded, Repair::Nothing),
            (CurrentSurfaceTexture::Outdated, Repair::Configure),
            (CurrentSurfaceTexture::Lost, Repair::NewSurface),
            (CurrentSurfaceTexture::Validation, Repair::NewSurface),
        ] {
            let recovery = Recovery::after(&status);
            assert_eq!(recovery.repair, repair, "{status:?}");
            assert!(!recovery.retry_after.is_zero(), "{status:?}");
        }
    }
}
