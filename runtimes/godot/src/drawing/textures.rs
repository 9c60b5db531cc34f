//! An atlas and a frame's quads, as Godot's textures.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use spritz::{Atlas, Quad};

/// A row of 2048 texels is the widest that every GPU takes.
pub const QUADS_IN_A_ROW: usize = 256;
/// Godot's images have at most 16,384 rows, and the quads have an empty one before them and two after.
pub const MOST_QUADS: usize = QUADS_IN_A_ROW * 16_384 - 3;

fn image([width, height]: [usize; 2], format: Format, bytes: &PackedByteArray) -> Gd<Image> {
    Image::create_from_data(width as i32, height as i32, false, format, bytes)
        .expect("the bytes are those of the size")
}

fn texture(image: &Gd<Image>) -> Gd<ImageTexture> {
    ImageTexture::create_from_image(image).expect("the image is not empty")
}

pub struct AtlasTextures {
    pub id: u64,
    pub pixels: Gd<ImageTexture>,
    pub sprite_table: Gd<ImageTexture>,
}

impl AtlasTextures {
    pub fn of(atlas: &Atlas) -> Self {
        let (size_px, table) = (atlas.size_px().map(|side| side as usize), atlas.sprite_table());
        let table_bytes = PackedByteArray::from(bytemuck::cast_slice::<_, u8>(table));
        Self {
            id: atlas.id(),
            pixels: texture(&image(size_px, Format::RGBA8, &atlas.pixels().into())),
            sprite_table: texture(&image(
                [table[0].len(), table.len()],
                Format::RGBAF,
                &table_bytes,
            )),
        }
    }
}

/// A frame's quads, byte for byte.
pub struct QuadTexture {
    pub texture: Gd<ImageTexture>,
    bytes: PackedByteArray,
    rows: usize,
    frame_id: Option<u64>,
}

impl Default for QuadTexture {
    fn default() -> Self {
        Self {
            texture: ImageTexture::new_gd(),
            bytes: PackedByteArray::new(),
            rows: 0,
            frame_id: None,
        }
    }
}

impl QuadTexture {
    /// Uploads the quads, unless it has those of this frame already.
    pub fn upload(&mut self, quads: &[Quad], frame_id: u64) {
        const QUAD_BYTES: usize = size_of::<Quad>();
        if self.frame_id.replace(frame_id) == Some(frame_id) {
            return;
        }
        // All of a texture is uploaded each time, so it stays near the size that is needed.
        let rows = (quads.len() + 3).div_ceil(QUADS_IN_A_ROW);
        let is_resized = !(rows..=2 * rows).contains(&self.rows);
        if is_resized {
            self.rows = (rows + rows / 4).min(MOST_QUADS.div_ceil(QUADS_IN_A_ROW));
            self.bytes.resize(self.rows * QUADS_IN_A_ROW * QUAD_BYTES);
        }
        let (before, rest) = self.bytes.as_mut_slice().split_at_mut(QUAD_BYTES);
        let (own, after) = rest.split_at_mut(size_of_val(quads));
        own.copy_from_slice(bytemuck::cast_slice(quads));
        before.fill(0);
        after[..QUAD_BYTES].fill(0);
        let image = image([QUADS_IN_A_ROW * QUAD_BYTES / 4, self.rows], Format::RGBA8, &self.bytes);
        if is_resized { self.texture.set_image(&image) } else { self.texture.update(&image) }
    }
}
