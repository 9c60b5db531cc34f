//! Single operations, to read a frame's total against.

use std::hint::black_box;

use anyhow::{Result, bail};
use fearless_simd::{dispatch, prelude::*};

use super::timing::{Trial, repeating};
use super::{cases, playing};
use crate::sim::derive::derive;
use crate::sim::hash::{Channel, Dice};
use crate::sim::lanes::lane_count;
use crate::sim::machine::Machine;
use crate::sim::page::{Page, SLOTS};
use crate::sim::program::Program;
use crate::sim::ramps::{FlatCurve, Ramps};

/// One channel of a particle whose dice have been mixed.
pub fn hash_roll<'a>() -> Trial<'a> {
    #[inline(always)]
    fn roll_all<S: Simd>(simd: S, values: &mut [f32]) {
        for lanes in values.chunks_exact_mut(lane_count::<S>()) {
            Dice::<S>(S::f32s::from_slice(simd, lanes).bitcast())
                .unit(Channel::Speed)
                .store_slice(lanes);
        }
    }
    in_place(|values| dispatch!(Machine::detect().level, simd => roll_all(simd, values)))
}

/// A curve of four keys.
pub fn curve_read<'a>() -> Result<Trial<'a>> {
    #[inline(always)]
    fn read_all<S: Simd>(simd: S, ramps: &Ramps<1>, values: &mut [f32]) {
        for lanes in values.chunks_exact_mut(lane_count::<S>()) {
            ramps.at::<S>(S::f32s::from_slice(simd, lanes))[0].store_slice(lanes);
        }
    }
    let FlatCurve::Shared(ramps) = Program::new(&cases::streams(1, 1), &Default::default(), 0).size
    else {
        bail!("the benchmark's size curve has an envelope");
    };
    Ok(in_place(
        move |values| dispatch!(Machine::detect().level, simd => read_all(simd, &ramps, values)),
    ))
}

/// All of a particle's birth values.
pub fn derivation<'a>() -> Trial<'a> {
    let program = Program::new(&cases::streams(1, 1), &Default::default(), 0);
    let mut page = Page::new(program.layout);
    repeating(move || {
        page.clear();
        page.grow(SLOTS, 0);
        dispatch!(Machine::detect().level, simd => derive(simd, &program, black_box(&mut page)));
        Ok(SLOTS)
    })
}

/// From one buffer of about `count` quads to another.
pub fn quad_copy<'a>(count: u32) -> Result<Trial<'a>> {
    let from = playing::warm(&cases::streams(10, count), 1)?.frame().to_vec();
    let mut to = from.clone();
    Ok(repeating(move || {
        to.copy_from_slice(black_box(&from));
        Ok(black_box(&to).len())
    }))
}

fn in_place<'a>(mut work: impl FnMut(&mut [f32]) + 'a) -> Trial<'a> {
    let mut values: Vec<f32> = (0..SLOTS).map(|slot| slot as f32 / SLOTS as f32).collect();
    repeating(move || {
        work(black_box(&mut values));
        Ok(SLOTS)
    })
}
