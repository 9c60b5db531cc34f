//! Turns the one quad of a label, or of a parameter's picture, into the quads that show it.

use fearless_simd::Level;
use glam::{Vec2, vec2};

use super::{Playback, Presentation};
use crate::effect::values::number_format::NUMBER_CHARACTERS;
use crate::sim::compile::ContentLook;
use crate::sim::emission::{Birth, Given, Label, Shown, Wording};
use crate::sim::quad::Quad;
use crate::sim::simd::direction;
use crate::sprite::content::{ContentSprites, Style};
use crate::sprite::label_sheets::LabelSheets;
use crate::sprite::lettering::cell_size;

/// A tile is drawn this much wider and higher, or the soft edges of neighbours would leave a seam.
const SEAM_PX: f32 = 1.0;

/// The quads that show one copy's particles. It keeps its memory from frame to frame.
#[derive(Default)]
pub struct Showing {
    pub quads: Vec<Quad>,
    /// How many of them each emitter has.
    pub counts: Vec<usize>,
    /// The texts and pictures for which no row was free.
    pub left_out: usize,
    births: Vec<(Birth, f32)>,
}

impl Playback {
    /// `particles` are the quads of the last plan. Without `sprites`, labels and pictures stay as they are.
    #[inline(never)]
    pub fn show(
        &self,
        (level, presentation): (Level, Presentation),
        mut particles: &[Quad],
        mut sprites: Option<&mut ContentSprites>,
        showing: &mut Showing,
    ) {
        showing.quads.clear();
        showing.counts.clear();
        showing.left_out = 0;
        for (index, (pool, emitter)) in self.pools.iter().zip(self.emitters.iter()).enumerate() {
            let (first, quads_each) = (showing.quads.len(), emitter.kernel.quads_each());
            let own = particles.split_off(..pool.drawn() * quads_each).unwrap_or_default();
            let content = emitter.pieces.as_ref().zip(sprites.as_deref_mut()).zip(own.first());
            match content {
                Some((((pieces, look), sprites), quad)) => {
                    let style = Style { owner: quad.emitter() as u8, ..look.style };
                    let sheets = &self.emitters.label_sheets;
                    let mut appender = Appender { sprites, sheets, style, showing };
                    match &pieces.shown {
                        Shown::Sprite => showing.quads.extend(own),
                        Shown::Parameter(parameter) if self.input.content.is_still(*parameter) => {
                            let now = emitter.tracks.at_secs(&self.input, self.time_secs);
                            appender.picture(own, now.content(*parameter));
                        }
                        Shown::Parameter(parameter) => {
                            let births = self.births_of(level, index, &mut appender.showing.births);
                            for (quads, (birth, _)) in own.chunks(quads_each).zip(&births) {
                                let at_birth = emitter.tracks.at_birth(&self.input, birth);
                                appender.picture(quads, at_birth.content(*parameter));
                            }
                            showing.births = births;
                        }
                        Shown::Label(label) => {
                            let births = self.births_of(level, index, &mut appender.showing.births);
                            let outline = outline_color(look, presentation);
                            let layers = [outline.map(Layer::Outline), Some(Layer::Letters)];
                            // The outlines of a line's letters all lie behind all of those.
                            let at_once = if label.gap_secs.is_some() { 1 } else { layers.len() };
                            for layers in layers.chunks(at_once) {
                                for (quad, (birth, _)) in own.iter().zip(&births) {
                                    let at_birth = emitter.tracks.at_birth(&self.input, birth);
                                    let letter = pieces.letter(birth.ordinal);
                                    label.with_wording(
                                        pieces.reading(at_birth, birth.ordinal),
                                        |wording| {
                                            appender.label(quad, (label, wording), letter, layers);
                                        },
                                    );
                                }
                            }
                            showing.births = births;
                        }
                    }
                }
                None => showing.quads.extend(own),
            }
            if emitter.pieces.as_ref().is_some_and(|it| it.0.tiles != [1, 1]) {
                showing.quads[first..].iter_mut().for_each(|it| *it = it.grown(SEAM_PX));
            }
            showing.counts.push(showing.quads.len() - first);
        }
    }

    /// What each quad of the last plan says, if it is a label's.
    pub fn texts(&self, level: Level) -> Vec<(usize, String)> {
        let (mut texts, mut first) = (Vec::new(), 0);
        for (index, (pool, emitter)) in self.pools.iter().zip(self.emitters.iter()).enumerate() {
            if let Some(((pieces, _), label)) = emitter.pieces.as_ref().zip(emitter.label()) {
                let births = self.births_of(level, index, &mut Vec::new());
                for (nth, (birth, _)) in births.iter().take(pool.drawn()).enumerate() {
                    let reading =
                        pieces.reading(emitter.tracks.at_birth(&self.input, birth), birth.ordinal);
                    let text = label
                        .with_wording(reading, |it| it.plain_text(pieces.letter(birth.ordinal)));
                    texts.push((first + nth, text));
                }
            }
            first += pool.drawn() * emitter.kernel.quads_each();
        }
        texts
    }

    /// Those of the particles that the emitter at `index` draws, in the memory of `spare`.
    fn births_of(
        &self,
        level: Level,
        index: usize,
        spare: &mut Vec<(Birth, f32)>,
    ) -> Vec<(Birth, f32)> {
        let context = self.setting().context(index, self.births.of(index));
        self.pools[index].births(level, context, self.time_secs, spare);
        std::mem::take(spare)
    }
}

fn outline_color(look: &ContentLook, presentation: Presentation) -> Option<[f32; 3]> {
    let (tint, own) =
        (presentation.placement.map_or([1.0; 4], |it| it.tint), look.outline_color.to_unit());
    (look.style.outline > 0.0).then(|| [0, 1, 2].map(|it| own[it] as f32 * tint[it]))
}

/// One of the two rows of a label's sheets.
#[derive(Clone, Copy)]
enum Layer {
    /// With its colour.
    Outline([f32; 3]),
    Letters,
}

/// Appends the quads of one emitter.
struct Appender<'a> {
    sprites: &'a mut ContentSprites,
    sheets: &'a LabelSheets,
    style: Style,
    showing: &'a mut Showing,
}

impl Appender<'_> {
    fn picture(&mut self, quads: &[Quad], given: Option<Given>) {
        match given {
            Some(Given::Picture(picture)) if picture.is_awaited() => picture.note_miss(),
            Some(Given::Picture(picture)) if picture.pixels().is_some() => {
                match self.sprites.row_of_picture(self.style, &picture) {
                    Some(row) => {
                        self.showing.quads.extend(quads.iter().map(|it| it.of_sprite(row)))
                    }
                    None => self.showing.left_out += 1,
                }
            }
            _ => self.showing.quads.extend(quads),
        }
    }

    /// `whole` is the quad of all of the wording, or of the letter at that index.
    fn label(
        &mut self,
        whole: &Quad,
        (label, wording): (&Label, &Wording),
        letter: Option<usize>,
        layers: &[Option<Layer>],
    ) {
        let (spans, size, center) = match letter.and_then(|nth| wording.spans.get(nth)) {
            Some(span) => (std::slice::from_ref(span), vec2(span.width, 1.0), span.center),
            None => (&wording.spans[..], wording.size, Vec2::ZERO),
        };
        let (line_px, axis) =
            (Vec2::from(whole.size()) / size, direction(whole.angle_degrees().into()));
        for layer in layers.iter().flatten() {
            let (layer, quad) = match *layer {
                Layer::Outline([red, green, blue]) => {
                    (1, whole.covering([red, green, blue, whole.color()[3]]))
                }
                Layer::Letters => (0, *whole),
            };
            for span in spans {
                let (text, cell) = match span.number_cell {
                    Some(cell) => (None, cell + layer * NUMBER_CHARACTERS.len() as u32),
                    None => (Some(wording.text_of(span)), layer),
                };
                let Some(row) =
                    self.sprites.row_of_text(self.style, (&label.face, self.sheets), text)
                else {
                    self.showing.left_out += 1 - layer as usize;
                    continue;
                };
                let offset = axis.rotate((span.center - center) * line_px);
                let size =
                    cell_size(&label.face, text.map(|_| span.width), self.style.outline) * line_px;
                self.showing.quads.push(quad.of_sprite(row).part(
                    offset.into(),
                    size.into(),
                    cell as u16,
                ));
            }
        }
    }
}
