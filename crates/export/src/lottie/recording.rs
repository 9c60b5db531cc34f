//! Plays an effect, and notes what each of its quads does from frame to frame.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use glam::Vec2;
use spritz_core::{Effect, Player, Quad, limits};

use super::shelf::{Picture, Shelf};
use super::track::{Sample, Track};
use super::trails::as_strokes;
use crate::progress::Pass;
use crate::roblox::luau::{as_label, fit_lights};
use crate::{FrameSource, Progress};

pub struct Recording {
    /// From back to front.
    pub tracks: Vec<Track>,
    pub pictures: Vec<Picture>,
    /// Each one's name and time.
    pub cues: Vec<(String, f64)>,
    pub most_at_once: usize,
}

/// What tells a quad from every other in its frame: its emitter, its key, and how many alike come after it.
type Identity = (usize, u64, usize);

impl Recording {
    pub fn new(source: &FrameSource, progress: &Progress) -> Result<Self> {
        let FrameSource { effect, atlas, clip, script, look, .. } = source;
        let (count, most) = (clip.frame_count, limits::LOTTIE_FRAMES);
        ensure!(
            count <= most,
            "that is {count} frames, and the limit in Lottie is {most}; export a shorter range"
        );
        let mut player = Player::with_measures(effect, atlas.measures())?;
        player.set_stand_ins(true);
        player.set_atlas(atlas);
        player.rehearse(script);
        let background = look.background.unwrap_or(effect.background);
        let lights = fit_lights(&Effect { background, ..effect.clone() }, atlas);
        let (mut live, mut shelf) = (HashMap::new(), Shelf::default());
        // Each with the index of the one that is drawn right after it. The first stands for what is behind all.
        let (mut linked, mut most_at_once) = (vec![(Track::default(), None)], 0);
        // The last is where the last frame leads, which in a loop is the first again.
        for index in 0..=clip.frame_count {
            progress.check()?;
            progress.set(Pass {
                name: "Recording",
                done: index as usize,
                total: clip.frame_count as usize,
            });
            let secs = clip.start_secs + f64::from(index) / clip.fps;
            player.seek(secs);
            let counts = quad_counts(&mut player);
            most_at_once = most_at_once.max(checked_total(&counts, player.effect(), secs)?);
            let identities = identities(&mut player, &counts);
            let (frame, mut before, mut behind) = (player.frame(), std::mem::take(&mut live), 0);
            for (nth, identity) in identities.into_iter().enumerate() {
                let (emitter, quad) = (identity.0, as_label(&frame, nth));
                let own = before.remove(&identity).unwrap_or_else(|| {
                    let new = linked.len();
                    let next = linked[behind].1.replace(new);
                    linked.push((Track { emitter, first_frame: index, ..Track::default() }, next));
                    new
                });
                let picture = shelf.index_of(&quad, (effect, emitter), frame.atlas(atlas));
                let covering = lights[emitter].map_or(quad, |it| it.applied(&quad, background));
                let mut clips = frame.cut_of(nth).into_iter().flat_map(|it| it.clips());
                linked[own].0.samples.push(Sample::new(&covering, picture, clips.next().copied()));
                linked[own].0.ends.extend(quad.is_trail().then(|| ends_of(&frame[nth])));
                linked[own].0.has_two_clips |= clips.next().is_some();
                live.insert(identity, own);
                behind = own;
            }
        }
        let range = [clip.start_secs - 1e-9, clip.start_secs + clip.span_secs];
        let cues = player.cues_within(range).into_iter();
        let cues = cues.filter(|it| !clip.is_loop || it.time_secs < range[1] - 1e-9);
        let cues = cues.map(|it| (it.name.to_string(), it.time_secs)).collect();
        let order = Vec::from_iter(std::iter::successors(linked[0].1, |it| linked[*it].1));
        let tracks = Vec::from_iter(order.into_iter().map(|it| std::mem::take(&mut linked[it].0)));
        let tracks = as_strokes(&tracks, &shelf.pictures, source);
        Ok(Self { tracks, pictures: shelf.pictures, cues, most_at_once })
    }
}

fn ends_of(piece: &Quad) -> [Vec2; 2] {
    let half = Vec2::from_angle(piece.angle_degrees().to_radians()) * piece.size()[0] / 2.0;
    [-half, half].map(|it| Vec2::from(piece.center()) + it)
}

/// How many of the frame's quads each emitter has.
fn quad_counts(player: &mut Player) -> Vec<usize> {
    let mut counts = vec![0; player.effect().emitters.len()];
    let frame = player.frame();
    frame.iter().for_each(|it| counts[frame.emitter_of(it)] += 1);
    counts
}

/// Returns how many quads there are in all, unless those are too many.
fn checked_total(counts: &[usize], effect: &Effect, secs: f64) -> Result<usize> {
    let (count, most) = (counts.iter().sum(), counts.iter().copied().max().unwrap_or(0));
    ensure!(
        count <= limits::LOTTIE_PARTICLES,
        "at {secs:.2} s it has {count} particles and pieces of strips, and the limit in Lottie is {}, since each \
         is a layer there. {:?} has {most} of them: lower its rate, its count or its lifetime, or else export \
         `webp` or `apng`",
        limits::LOTTIE_PARTICLES,
        effect.emitters[counts.iter().position(|it| *it == most).unwrap_or(0)].name,
    );
    Ok(count)
}

/// One for each quad of the frame.
fn identities(player: &mut Player, counts: &[usize]) -> Vec<Identity> {
    let mut keys = vec![Vec::new(); counts.len()];
    for (key, particle) in player.keys().into_iter().zip(player.particles()) {
        keys[particle.emitter()].push(key);
    }
    let frame = player.frame();
    for (keys, &count) in keys.iter_mut().zip(counts).filter(|(keys, count)| keys.len() != **count)
    {
        // A label's quads have no keys. They keep their order for as long as their number stays.
        *keys = vec![count as u64; count];
    }
    // From the last, since it is a loop's oldest copy of a key that dies.
    let mut seen = HashMap::<_, usize>::new();
    let identity = |quad| {
        let emitter = frame.emitter_of(quad);
        let key = keys[emitter].pop().unwrap_or_default();
        (emitter, key, *seen.entry((emitter, key)).and_modify(|it| *it += 1).or_default())
    };
    let mut all = Vec::from_iter(frame.iter().rev().map(identity));
    all.reverse();
    all
}
