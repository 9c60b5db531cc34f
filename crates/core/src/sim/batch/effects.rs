//! The effects that a batch has played: their shared atlas, and the memory of their finished copies.

use std::sync::{Arc, Weak};

use crate::problem::{KeyPath, Problem};
use crate::sim::compile::CompiledEffect;
use crate::sim::playback::Playback;
use crate::sprite::Atlas;
use crate::sprite::content::ContentSprites;
use crate::sprite::shared::{LevelCopy, SharedAtlas, Sprite};
use crate::{Problems, limits};

/// The sprites of effects that are not playing stay in the atlas, so that a game's frequent effects are not
/// uploaded in turn. But the atlas does not grow past this size for them.
const IDLE_ATLAS_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub struct Effects {
    /// An effect keeps its index. The place of one that was dropped stays empty until another takes it.
    entries: Vec<Option<Entry>>,
    content: ContentSprites,
    atlas: SharedAtlas,
    /// Whether the entries want other sprites or levels than the atlas has.
    is_atlas_stale: bool,
    /// Whether the host has dropped an effect since the atlas was last brought up to date.
    has_lost_effect: bool,
    /// How many copies have been started.
    starts: u64,
}

struct Entry {
    /// That of the compiled effect.
    token: Weak<()>,
    /// It is `None` while they are not in the shared atlas.
    sprites: Option<Sprites>,
    next_seed: u32,
    playing: usize,
    /// The number of its latest copy among all that were started.
    last_start: u64,
    spare: Vec<Playback>,
}

struct Sprites {
    /// The effect's own atlas.
    own: Arc<Atlas>,
    /// Each emitter's sprite in the shared atlas.
    indices: Vec<u8>,
    /// The most pixels of the screen that one of its stage's has taken.
    scale: f32,
}

impl Effects {
    pub fn with_laid_out_atlas() -> Self {
        Self { atlas: SharedAtlas::laid_out(), ..Self::default() }
    }

    pub fn level_copies(&self) -> Vec<LevelCopy<'_>> {
        self.atlas.copies(&wanted(&self.entries, &self.content))
    }

    /// Notes that a copy of the effect at `index` is shown at this many of the screen's pixels for each of
    /// its stage's.
    #[inline]
    pub fn show_at(&mut self, index: usize, scale: f32) {
        if let Some(sprites) = &mut self.entry(index).sprites
            && scale > sprites.scale
        {
            sprites.scale = scale;
            self.is_atlas_stale = true;
        }
    }

    /// The atlas, with all that the copies need.
    #[inline]
    pub fn atlas(&mut self) -> &Atlas {
        self.forget_dropped();
        if self.content.take_changes(&mut self.atlas) | std::mem::take(&mut self.is_atlas_stale) {
            self.update_atlas();
        }
        self.atlas.atlas()
    }

    #[inline]
    pub fn start_frame(&mut self) {
        self.content.start_frame();
    }

    /// The sprite of each emitter of the effect at `index`, and where the game's own are painted.
    #[inline]
    pub fn sprites_of(&mut self, index: usize) -> (&[u8], &mut ContentSprites) {
        let sprites = self.entries[index].as_ref().and_then(|it| it.sprites.as_ref());
        (sprites.map_or(&[], |it| &it.indices), &mut self.content)
    }

    /// Gives up the sprites of every effect that is not playing. Returns whether there were any.
    #[cold]
    pub fn evict_all_idle(&mut self) -> bool {
        let count = std::iter::from_fn(|| self.evict_idle().then_some(())).count();
        self.reserve_rows();
        self.is_atlas_stale |= count > 0;
        count > 0
    }

    /// The effect's index, and a playback for its next copy.
    pub fn start(&mut self, effect: &CompiledEffect) -> Result<(usize, Playback), Problems> {
        let is_it = |entry: &Entry| entry.token.as_ptr() == Arc::as_ptr(&effect.token);
        let index = match self.entries.iter().position(|it| it.as_ref().is_some_and(is_it)) {
            Some(index) => index,
            None => self.add(effect),
        };
        if self.entry(index).sprites.is_none() {
            self.admit(index, &effect.atlas)?;
        }
        self.starts += 1;
        self.entry(index).last_start = self.starts;
        let entry = self.entry(index);
        let seed = entry.next_seed;
        (entry.next_seed, entry.playing) = (seed.wrapping_add(1), entry.playing + 1);
        // A copy that was given an order of its own no longer plays the effect as it was compiled.
        let spare = entry.spare.pop().filter(|it| Arc::ptr_eq(it.emitters(), &effect.emitters));
        let Some(mut playback) = spare else {
            // Room for every copy to come back, so that freeing one never allocates.
            entry.spare.reserve(entry.playing);
            return Ok((index, Playback::new(effect.emitters.clone(), seed)));
        };
        playback.restart(seed);
        Ok((index, playback))
    }

    pub fn recycle(&mut self, index: usize, playback: Playback) {
        if let Some(entry) = &mut self.entries[index] {
            entry.playing -= 1;
            entry.spare.push(playback);
        }
    }

    pub fn spare_playbacks(&self) -> impl Iterator<Item = &Playback> {
        self.entries.iter().flatten().flat_map(|entry| &entry.spare)
    }

    pub fn free_spare_playbacks(&mut self) {
        self.entries.iter_mut().flatten().for_each(|entry| entry.spare.clear());
    }

    /// An effect that the host has dropped can never be spawned again.
    #[inline]
    fn forget_dropped(&mut self) {
        for place in &mut self.entries {
            let dropped = place.take_if(|it| it.playing == 0 && it.token.strong_count() == 0);
            if dropped.map(drop).is_some() {
                (self.is_atlas_stale, self.has_lost_effect) = (true, true);
                self.content.forget_dropped();
            }
        }
    }

    fn add(&mut self, effect: &CompiledEffect) -> usize {
        self.forget_dropped();
        let index = self.entries.iter().position(Option::is_none).unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() - 1
        });
        self.entries[index] = Some(Entry {
            token: Arc::downgrade(&effect.token),
            sprites: None,
            next_seed: effect.effect().seed,
            playing: 0,
            last_start: 0,
            spare: Vec::new(),
        });
        index
    }

    /// Gives each sprite of the effect at `index` an index in the atlas. One that another effect has too
    /// is stored once. Their texels follow with the next frame, when it is known how large they are drawn.
    fn admit(&mut self, index: usize, own: &Arc<Atlas>) -> Result<(), Problems> {
        let (mut all, mut indices, mut new) =
            (wanted(&self.entries, &self.content), Vec::new(), Vec::new());
        for sprite in own.sprites(0.0) {
            let same = all.iter().position(|it| it.is_some_and(|it| it.looks_like(&sprite)));
            indices.push(same.unwrap_or_else(|| {
                let free = all.iter().position(Option::is_none).unwrap_or(all.len());
                all.resize(all.len().max(free + 1), None);
                all[free] = Some(sprite);
                *new.push_mut(free)
            }) as u8);
        }
        let (count, most) = (all.len(), limits::SPRITES);
        if count > most {
            // The game's texts and pictures are painted again when they are next shown.
            self.content.start_frame();
            if self.evict_idle() || self.content.evict() {
                return self.admit(index, own);
            }
            let message = format!(
                "these effects have {count} different sprites, and an atlas holds {most}; play some \
                 of them in another batch"
            );
            return Err(Problem::error(KeyPath::default(), message).into());
        }
        new.into_iter().for_each(|index| self.atlas.remove(index));
        self.entry(index).sprites = Some(Sprites { own: own.clone(), indices, scale: 0.0 });
        self.is_atlas_stale = true;
        self.reserve_rows();
        Ok(())
    }

    fn reserve_rows(&mut self) {
        let sprites = self.entries.iter().flatten().flat_map(|it| &it.sprites);
        self.content.reserve(sprites.flat_map(|it| it.indices.iter().copied()));
    }

    #[cold]
    fn update_atlas(&mut self) {
        // Room that idle sprites have given up is soon needed again, and each new size is a whole upload.
        let kept_bytes = match std::mem::take(&mut self.has_lost_effect) {
            true => 0,
            false => self.atlas.bytes().min(IDLE_ATLAS_BYTES),
        };
        let mut sprites = wanted(&self.entries, &self.content);
        while !self.atlas.update(&sprites) {
            // Packing wastes up to a third of the room.
            let needed_bytes = 6 * sprites.iter().flatten().map(Sprite::texels).sum::<u64>();
            let bytes = needed_bytes.max(2 * self.atlas.bytes());
            if bytes <= IDLE_ATLAS_BYTES || !(self.evict_idle() || self.content.evict()) {
                return self.atlas.repack(&mut wanted(&self.entries, &self.content), kept_bytes);
            }
            sprites = wanted(&self.entries, &self.content);
        }
        if self.atlas.is_mostly_empty() && self.atlas.bytes() > kept_bytes {
            self.atlas.repack(&mut sprites, kept_bytes);
        }
    }

    /// Gives up the sprites of the effect that has been idle for longest. Returns whether there was one.
    fn evict_idle(&mut self) -> bool {
        let idle = self.entries.iter_mut().flatten().filter(|it| it.playing == 0);
        let oldest = idle.filter(|it| it.sprites.is_some()).min_by_key(|it| it.last_start);
        oldest.and_then(|it| it.sprites.take()).is_some()
    }

    fn entry(&mut self, index: usize) -> &mut Entry {
        self.entries[index].as_mut().expect("an effect keeps its index")
    }
}

/// The sprite that each index of the atlas stands for, with the levels that its most demanding user needs.
fn wanted<'a>(
    entries: &'a [Option<Entry>],
    content: &'a ContentSprites,
) -> Vec<Option<Sprite<'a>>> {
    let (mut all, mut scales) = (Vec::<Option<Sprite>>::new(), [0.0; limits::SPRITES]);
    for Sprites { own, indices, scale } in entries.iter().flatten().flat_map(|it| &it.sprites) {
        for (sprite, index) in own.sprites(*scale).zip(indices.iter().map(|&it| usize::from(it))) {
            all.resize(all.len().max(index + 1), None);
            let first_level = &mut all[index].get_or_insert(sprite).first_level;
            *first_level = sprite.first_level.min(*first_level);
            scales[index] = scale.max(scales[index]);
        }
    }
    content.add_to(&mut all, &|owner| scales[usize::from(owner)]);
    all
}
