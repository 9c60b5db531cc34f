//! `tiles`, `letters`, labels and parameters' pictures: the proportions and the cell that a particle was
//! born with.

use fearless_simd::prelude::*;

use crate::effect::Emitter;
use crate::sim::kernel::block::Block;
use crate::sim::kernel::layout::{BirthValue, Layout};
use crate::sim::kernel::stage::Stage;
use crate::sim::slots::{Field, vectors};

#[derive(Debug)]
pub struct Piece([Field; 3]);

impl Piece {
    pub fn new(emitter: &Emitter, layout: &mut Layout) -> Option<Self> {
        emitter.is_laid_out().then(|| Self(layout.given(BirthValue::Piece)))
    }
}

impl Stage for Piece {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let ([cells, wider, higher], look) =
            (self.0.map(|it| block.slots.column(it)), &mut *block.look);
        look.cell = *cells;
        for at in vectors(simd, block.count) {
            let [width, height] = at.get_pair(&look.size);
            at.set_pair(&mut look.size, [width * wider.get(at), height * higher.get(at)]);
        }
    }
}
