//! The winit event loop. It sleeps until there is input or a frame is due.
//!
//! eframe would do much of this, but it acquires and presents the surface out of an app's sight. The overlay
//! times those calls to tell the wait for the display, which is most of a frame's 16.7 ms, from the editor's
//! own 3 ms.

mod draw_budget;
mod in_place;
#[cfg(target_os = "macos")]
mod macos;
mod offscreen;
mod painter;
mod screen;
mod window;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use egui::{ViewportCommand, ViewportId};
use spritz_files::file_name;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::command::Command;
use super::desktop::Desktop;
use super::document::{Document, starter};
use super::meter::FrameCost;
use super::opening::{Opened, Opening};
use super::panels::dialogs::Dialog;
use super::panels::dialogs::import::Reading;
use super::studio::Studio;
use super::theme;
use super::widgets::type_ahead::TypeAhead;
use painter::Painter;
use screen::Screen;

pub use offscreen::Offscreen;

#[cfg(target_os = "macos")]
use winit::platform::macos::WindowExtMacOS as _;

const NO_DISPLAY: &str = "there is no display to open a window on. Run Spritz from a desktop, or \
    on Debian and Ubuntu give it a virtual one: `sudo apt install xvfb libxkbcommon-x11-0 \
    libxcursor1 libxi6`, then `xvfb-run spritz`. `spritz render` needs neither a display nor a GPU";

/// How long startup waits for the file before it opens the window. A file that loads in this time
/// needs no progress dialog, and one that fails opens no window.
const STARTUP_WAIT: Duration = Duration::from_millis(500);

/// Opens the window on what `read` finds at `path`, and returns when it is closed.
pub fn run(path: &Path, read: impl FnOnce() -> Result<Opened> + Send + 'static) -> Result<()> {
    let event_loop = match create_event_loop() {
        Ok(event_loop) => event_loop,
        // If the file has an error too, report that one, since it is more useful to the user.
        Err(error) => return read().and(Err(error)),
    };
    let proxy = event_loop.create_proxy();
    let desktop = Desktop::of_user(Arc::new(move || _ = proxy.send_event(())));
    let mut opening = Opening::start(path, &desktop.wake, read);
    let opened = opening.task.wait_for_update(STARTUP_WAIT).transpose()?;

    let mut studio = Studio::new(Document::new(starter::empty(&file_name(path))), desktop);
    match opened {
        Some(opened) => {
            studio.take_opened(opened);
            studio.offer_orphan();
        }
        None => studio.dialog = Some(Dialog::Reading(Reading { opening, is_first: true })),
    }
    let mut shell = Shell { studio, open: None, next_frame: None, outcome: Ok(()) };
    event_loop.run_app(&mut shell)?;
    shell.outcome
}

fn create_event_loop() -> Result<EventLoop<()>> {
    let event_loop = EventLoop::new().map_err(|error| {
        // winit's message starts with a location in its own source code, which is cut off here.
        let error = error.to_string();
        anyhow!("{NO_DISPLAY}\n({})", error.rsplit(": ").next().unwrap_or_default())
    })?;
    #[cfg(target_os = "macos")]
    macos::ask_before_quitting();
    Ok(event_loop)
}

struct Shell {
    studio: Studio,
    open: Option<OpenWindow>,
    next_frame: Option<Instant>,
    outcome: Result<()>,
}

/// A window and everything that depends on its GPU device. It is recreated if the device is lost.
struct OpenWindow {
    window: Arc<Window>,
    input: egui_winit::State,
    screen: Screen,
    painter: Painter,
    title: String,
    is_occluded: bool,
}

impl OpenWindow {
    fn new(event_loop: &ActiveEventLoop, window: Arc<Window>, studio: &mut Studio) -> Result<Self> {
        let screen = Screen::new(event_loop, window.clone())?;
        studio.meter.adapter = screen.gpu.name();
        studio.meter.is_software = screen.gpu.is_software();
        let ctx = egui::Context::default();
        theme::install(&ctx);
        theme::use_system_fonts(&ctx);
        ctx.add_plugin(TypeAhead::default());
        let most_side = screen.gpu.device.limits().max_texture_dimension_2d as usize;
        let scale = window.scale_factor() as f32;
        let input = egui_winit::State::new(
            ctx,
            ViewportId::ROOT,
            &window,
            Some(scale),
            None,
            Some(most_side),
        );
        let painter = Painter::new(&screen.gpu, screen.format());
        Ok(Self { window, input, screen, painter, title: String::new(), is_occluded: false })
    }

    /// What is being typed is not in the document yet.
    fn may_have_unsaved_work(&self, studio: &Studio) -> bool {
        studio.document.is_unsaved() || self.input.egui_ctx().text_edit_focused()
    }

    /// Draws a frame if it can, and returns when the next is due.
    fn frame(&mut self, studio: &mut Studio) -> Result<Option<Instant>> {
        let started = Instant::now();
        if self.is_occluded {
            return Ok(None);
        }
        // Acquire the surface first, so that a skipped frame leaves no work half done.
        let surface = match self.screen.acquire()? {
            Ok(surface) => surface,
            Err(retry_after) => return Ok(retry_after.map(|delay| started + delay)),
        };
        let mut cost = FrameCost { wait: started.elapsed(), ..FrameCost::default() };

        let ctx = self.input.egui_ctx().clone();
        let mut output = ctx.run_ui(self.input.take_egui_input(&self.window), |ui| studio.show(ui));
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        let viewport = &output.viewport_output[&ViewportId::ROOT];
        let mut delay = viewport.repaint_delay;
        if viewport.commands.contains(&ViewportCommand::RequestPaste) {
            let text = self.input.clipboard_text().unwrap_or_default();
            self.input.egui_input_mut().events.push(egui::Event::Paste(text));
            delay = Duration::ZERO;
        }
        if studio.gallery.make_thumbnail(&ctx) {
            delay = Duration::ZERO;
        }
        let commands = self.painter.paint(&ctx, output, studio, &surface.texture, &mut cost);

        // The driver may wait for the display, or clear up after the GPU, in any of these calls.
        let submitted = Instant::now();
        self.screen.present(commands, surface);
        cost.gpu = self.painter.after_submit();
        cost.wait += submitted.elapsed();
        cost.ui = started.elapsed().saturating_sub(cost.total());
        studio.meter.record(cost);

        if let Some(error) = self.screen.take_error() {
            studio.report(error);
        }
        let title = studio.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        #[cfg(target_os = "macos")]
        self.window.set_document_edited(self.may_have_unsaved_work(studio));
        Ok(started.checked_add(delay.max(self.screen.shortest_frame)))
    }
}

impl Shell {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let window = match self.open.take() {
            Some(lost) => lost.window,
            None => Arc::new(window::create(event_loop, self.studio.files.layout.window)?),
        };
        self.studio.files.desktop.window = Some(window.clone());
        self.open = Some(OpenWindow::new(event_loop, window, &mut self.studio)?);
        self.next_frame = Some(Instant::now());
        Ok(())
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if self.open.as_ref().is_some_and(|open| open.screen.is_device_lost()) {
            self.open(event_loop)?;
        }
        if let Some(open) = &mut self.open {
            self.next_frame = open.frame(&mut self.studio)?;
        }
        if self.studio.has_quit {
            event_loop.exit();
        }
        Ok(())
    }

    fn exit_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let result = self.open(event_loop);
        self.exit_on_error(event_loop, result);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            // This event is not passed to egui, which would respond by requesting another redraw.
            WindowEvent::RedrawRequested => {
                let result = self.redraw(event_loop);
                return self.exit_on_error(event_loop, result);
            }
            WindowEvent::CloseRequested => {
                // A hidden window draws no frames, so exit here unless there may be unsaved work to
                // ask about.
                if !open.may_have_unsaved_work(&self.studio) {
                    return event_loop.exit();
                }
                open.window.set_minimized(false);
                open.window.focus_window();
                self.studio.queue(Command::Quit);
            }
            WindowEvent::Occluded(is_occluded) => open.is_occluded = is_occluded,
            _ => {}
        }
        if open.input.on_window_event(&open.window, &event).repaint {
            let soon = Instant::now() + Duration::from_millis(1);
            self.next_frame = Some(self.next_frame.map_or(soon, |due| due.min(soon)));
        }
    }

    /// Another thread has an update, so a frame is due.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.next_frame = Some(Instant::now());
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(open) = &self.open
            && self.next_frame.take_if(|due| *due <= Instant::now()).is_some()
        {
            open.window.request_redraw();
        }
        event_loop
            .set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(open) = &self.open {
            self.studio.files.layout.change(|it| window::note_size(&open.window, &mut it.window));
        }
        // The surface and the clipboard have to go before the connection to the display does.
        self.open = None;
        self.studio.files.desktop.window = None;
    }
}
