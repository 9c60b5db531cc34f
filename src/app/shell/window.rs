//! The system's window: its size, its icon, and the name that a desktop knows it by.

use anyhow::{Context, Result};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Theme, Window};

use crate::app::desktop::layout::WindowLayout;

const FIRST_SIZE: [u32; 2] = [1440, 900];
const LEAST_SIZE: [u32; 2] = [960, 540];

pub fn create(event_loop: &ActiveEventLoop, layout: WindowLayout) -> Result<Window> {
    // Wayland has no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor
        .filter(|it| it.size().width > 0)
        .map(|it| it.size().to_logical::<u32>(it.scale_factor()).into());
    let (size, is_maximized) = fitted(layout, room);
    let attributes = Window::default_attributes()
        .with_maximized(is_maximized)
        .with_title("Spritz")
        .with_window_icon(Some(icon()?))
        .with_theme(Some(Theme::Dark))
        .with_inner_size(LogicalSize::<u32>::from(size))
        .with_min_inner_size(LogicalSize::<u32>::from(LEAST_SIZE));
    // A desktop finds `spritz.desktop` by this id, which is also the window's class under X11.
    #[cfg(all(unix, not(target_vendor = "apple")))]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "spritz", "spritz",
    );
    event_loop.create_window(attributes).context("cannot open a window")
}

/// Notes its size for the next start. One that fills the screen or is minimized keeps the size that it had before.
pub fn note_size(window: &Window, layout: &mut WindowLayout) {
    if window.is_minimized() != Some(true) {
        layout.is_maximized = window.is_maximized() || window.fullscreen().is_some();
        if !layout.is_maximized {
            layout.size = Some(window.inner_size().to_logical::<u32>(window.scale_factor()).into());
        }
    }
}

/// The size to open with, and whether to maximize. `room` is the monitor's size, if that is known.
fn fitted(layout: WindowLayout, room: Option<[u32; 2]>) -> ([u32; 2], bool) {
    let room = room.unwrap_or(FIRST_SIZE);
    let fits = |size: &[u32; 2]| (0..2).all(|it| (LEAST_SIZE[it]..=room[it]).contains(&size[it]));
    let wanted = layout.size.filter(fits).unwrap_or(FIRST_SIZE);
    // Only the desktop knows how much of a small screen its panels and the title bar leave.
    ([0, 1].map(|it| wanted[it].min(room[it])), layout.is_maximized || !fits(&wanted))
}

fn icon() -> Result<Icon> {
    let icon =
        image::load_from_memory(include_bytes!("../../../packaging/spritz.png"))?.into_rgba8();
    let (width, height) = icon.dimensions();
    Ok(Icon::from_rgba(icon.into_raw(), width, height)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_size_comes_back_only_if_it_fits_the_screen() {
        let open =
            |size, room| fitted(WindowLayout { size: Some(size), is_maximized: false }, room);
        assert_eq!(open([1700, 1000], Some([1920, 1080])), ([1700, 1000], false));
        for size in [[0, 0], [3000, 1000], [1700, u32::MAX]] {
            assert_eq!(open(size, Some([1920, 1080])), (FIRST_SIZE, false));
            assert_eq!(open(size, Some([1366, 768])), ([1366, 768], true));
            assert_eq!(open(size, None), (FIRST_SIZE, false));
        }
        let maximized = WindowLayout { size: Some([1000, 600]), is_maximized: true };
        assert_eq!(fitted(maximized, Some([1920, 1080])), ([1000, 600], true));
    }
}
