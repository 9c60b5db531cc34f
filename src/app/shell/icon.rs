//! The window's icon, which is itself a frame of an effect.

use anyhow::Result;
use winit::window::Icon;

use crate::{Alpha, Atlas, Canvas, Player, Preset, View};

const SIDE_PX: u32 = 128;
const CORNER_PX: f32 = 28.0;
const EFFECT: &str = include_str!("icon.toml");

pub fn icon() -> Result<Icon> {
    let effect = Preset::parse(EFFECT, "icon")?.effect;
    let view = View { background: Some(effect.background), ..View::new([SIDE_PX; 2], 1.0) };
    let (mut player, atlas) = (Player::new(&effect)?, Atlas::new(&effect, "")?);
    let mut rgba = Canvas::new().draw(&player.frame(), &atlas, &view, Alpha::Straight).to_vec();
    for (index, pixel) in (0..).zip(rgba.as_chunks_mut::<4>().0) {
        let half = SIDE_PX as f32 / 2.0;
        let [x, y] = [index % SIDE_PX, index / SIDE_PX]
            .map(|px| ((px as f32 + 0.5 - half).abs() - half + CORNER_PX).max(0.0));
        pixel[3] = ((CORNER_PX + 0.5 - x.hypot(y)).clamp(0.0, 1.0) * 255.0) as u8;
    }
    Ok(Icon::from_rgba(rgba, SIDE_PX, SIDE_PX)?)
}
