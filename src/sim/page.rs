//! A page of slots: one array for each field, packed, in draw order.
//!
//! A ring of slots with holes was turned down: with lifetimes of 1 to 2 s, a quarter of every
//! vector would be dead. A page closes its gaps instead, while it is in the cache anyway.

use fearless_simd::prelude::*;

use super::lanes::{Floats, MOST_LANES, Pair, Words, lane_count};

/// Slots in a page: small enough for the first-level cache, and the unit of work for a thread.
pub const SLOTS: usize = 1024;
/// Words from one field to the next. A vector may start at any slot.
const STRIDE: usize = SLOTS + MOST_LANES;

/// What a slot can hold.
#[derive(Clone, Copy, Debug)]
pub enum Field {
    BirthTicks,
    DeathTicks,
    X,
    Y,
    VelocityX,
    VelocityY,
    Rotation,
    Spin,
    SizeRoll,
    SquashRoll,
    OpacityRoll,
    FirstCell,
    CellRate,
    /// How far through an even spacing it is.
    Share,
    /// The velocity that it inherits.
    PushX,
    PushY,
    /// Red, green and blue, a byte each.
    Tint,
    /// Where the emitter was at its birth.
    CenterX,
    CenterY,
    HeadingX,
    HeadingY,
    /// Its own place, from the target's point.
    PlaceX,
    PlaceY,
    PlaceAngle,
    /// How far through their cycle the currents were at its birth.
    Phase,
    /// The last step that a stepped particle has reached.
    Steps,
    StepX,
    StepY,
    StepVelocityX,
    StepVelocityY,
    StepAloft,
    /// For what is rolled anew each frame, where a roll costs less than a column.
    Dice,
}

impl Field {
    /// Where a slot keeps its dice from admission until it is derived.
    pub const PENDING_DICE: Self = Self::VelocityX;
    /// The fields before this one are in every slot.
    const FIRST_OPTIONAL: usize = Self::Rotation as usize;
    const COUNT: usize = Self::Dice as usize + 1;
}

/// Which fields an emitter's slots have, and where.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    columns: [Option<u8>; Field::COUNT],
    column_count: usize,
}

impl Layout {
    /// The fields that every slot has, and the optional ones marked `true`.
    pub fn new(optional: &[(&[Field], bool)]) -> Self {
        use Field::*;
        const ALWAYS: [Field; Field::FIRST_OPTIONAL] =
            [BirthTicks, DeathTicks, X, Y, VelocityX, VelocityY];
        let wanted = optional.iter().filter(|it| it.1).flat_map(|it| it.0);
        let mut layout = Self::default();
        for &field in ALWAYS.iter().chain(wanted) {
            layout.columns[field as usize] = Some(layout.column_count as u8);
            layout.column_count += 1;
        }
        layout
    }

    pub fn has(&self, field: Field) -> bool {
        self.columns[field as usize].is_some()
    }
}

/// One field of every slot in a page.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Column([u32; STRIDE]);

impl Column {
    /// The values from `slot` on.
    #[inline(always)]
    pub fn words<S: Simd>(&self, simd: S, slot: usize) -> Words<S> {
        // The remainder changes no slot. It shows the compiler that the vector is in bounds.
        S::u32s::from_slice(simd, &self.0[slot % SLOTS..][..lane_count::<S>()])
    }

    #[inline(always)]
    pub fn floats<S: Simd>(&self, simd: S, slot: usize) -> Floats<S> {
        self.words(simd, slot).bitcast()
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, slot: usize, values: Words<S>) {
        values.store_slice(&mut self.0[slot % SLOTS..][..lane_count::<S>()]);
    }
}

pub struct Page {
    columns: Box<[Column]>,
    layout: Layout,
    /// Slots in use, with those that have died since the last [`Self::compact`].
    pub len: usize,
    /// The slots before this one have their birth values.
    pub derived: usize,
    /// Slots in use that are alive.
    pub live: usize,
    /// No slot dies before this tick.
    next_death_ticks: u32,
    /// The steps that its particles took in the last frame.
    pub steps: usize,
}

impl Page {
    pub fn new(layout: Layout) -> Self {
        let columns = vec![Column([0; STRIDE]); layout.column_count].into();
        Self { columns, layout, len: 0, derived: 0, live: 0, next_death_ticks: 0, steps: 0 }
    }

    pub fn clear(&mut self) {
        (self.len, self.derived, self.live) = (0, 0, 0);
    }

    pub fn has_room_for_a_vector(&self) -> bool {
        self.len + MOST_LANES <= SLOTS
    }

    pub fn byte_size(&self) -> usize {
        size_of_val(&*self.columns)
    }

    #[inline(always)]
    fn index_of(&self, field: Field) -> Option<usize> {
        match field as usize {
            fixed @ ..Field::FIRST_OPTIONAL => Some(fixed),
            optional => self.layout.columns[optional].map(usize::from),
        }
    }

    /// A field that these slots have.
    #[inline(always)]
    pub fn column(&self, field: Field) -> &Column {
        self.optional(field).expect("the layout has every field that its program reads")
    }

    #[inline(always)]
    pub fn optional(&self, field: Field) -> Option<&Column> {
        self.index_of(field).map(|index| &self.columns[index])
    }

    #[inline(always)]
    pub fn has(&self, field: Field) -> bool {
        self.index_of(field).is_some()
    }

    /// Writes a field of the slots from `slot` on, if they have it.
    #[inline(always)]
    pub fn set_words<S: Simd>(&mut self, field: Field, slot: usize, values: Words<S>) {
        if let Some(index) = self.index_of(field) {
            self.columns[index].set::<S>(slot, values);
        }
    }

    #[inline(always)]
    pub fn set_floats<S: Simd>(&mut self, field: Field, slot: usize, values: Floats<S>) {
        self.set_words::<S>(field, slot, values.bitcast());
    }

    /// A field that is an x, and the y after it.
    #[inline(always)]
    pub fn pair<S: Simd>(&self, simd: S, x: Field, slot: usize) -> Pair<S> {
        let index = self.index_of(x).expect("the layout has every field that its program reads");
        [self.columns[index].floats(simd, slot), self.columns[index + 1].floats(simd, slot)]
    }

    #[inline(always)]
    pub fn set_pair<S: Simd>(&mut self, x: Field, slot: usize, values: Pair<S>) {
        if let Some(index) = self.index_of(x) {
            self.columns[index].set::<S>(slot, values[0].bitcast());
            self.columns[index + 1].set::<S>(slot, values[1].bitcast());
        }
    }

    /// Writes a field of one slot, if it has it.
    #[inline(always)]
    pub fn set_word(&mut self, field: Field, slot: usize, value: u32) {
        if let Some(index) = self.index_of(field) {
            self.columns[index].0[slot] = value;
        }
    }

    #[inline(always)]
    pub fn set_float(&mut self, field: Field, slot: usize, value: f32) {
        self.set_word(field, slot, value.to_bits());
    }

    /// Takes `count` more slots into use, whose fields have been written.
    pub fn grow(&mut self, count: usize, now_ticks: u32) {
        self.len += count;
        self.live += count;
        self.next_death_ticks = now_ticks;
    }

    /// Moves the slots of `next` in behind its own, if they fit.
    pub fn absorb(&mut self, next: &mut Self, now_ticks: u32) {
        let is_settled = |page: &Self| page.live > 0 && page.derived == page.len;
        if self.len + next.len > SLOTS || !is_settled(self) || !is_settled(next) {
            return;
        }
        for (ours, theirs) in self.columns.iter_mut().zip(&next.columns) {
            ours.0[self.len..][..next.len].copy_from_slice(&theirs.0[..next.len]);
        }
        (self.len, self.live) = (self.len + next.len, self.live + next.live);
        (self.derived, self.next_death_ticks) = (self.len, now_ticks);
        next.clear();
    }

    /// Brings [`Self::live`] up to date. A page where nobody is due costs one comparison.
    #[inline(always)]
    pub fn count_survivors(&mut self, now_ticks: u32) {
        if self.next_death_ticks.wrapping_sub(now_ticks) as i32 > 0 {
            return;
        }
        let (mut live, mut soonest) = (0u32, 1 << 30);
        // Plain integer sums, which the compiler turns into vector code.
        for death in &self.column(Field::DeathTicks).0[..self.len] {
            let left = death.wrapping_sub(now_ticks) as i32;
            live += u32::from(left > 0);
            soonest = soonest.min(left.wrapping_sub(1) as u32);
        }
        self.live = live as usize;
        self.next_death_ticks = now_ticks.wrapping_add(soonest + 1);
    }

    /// Moves the living to the front, in order. Every slot must have been derived.
    #[inline(always)]
    pub fn compact<S: Simd>(&mut self, simd: S, now_ticks: u32) {
        if self.live == self.len {
            return;
        }
        let width = lane_count::<S>();
        let mut kept = 0;
        for slot in (0..self.len).step_by(width) {
            let deaths = self.column(Field::DeathTicks).words(simd, slot);
            let is_alive = (deaths - now_ticks).cast_signed().simd_gt(0);
            let count = is_alive.to_bitmask().count_ones() as usize;
            if kept != slot || count != width {
                for column in &mut self.columns {
                    column.set::<S>(kept, column.words(simd, slot).compress(is_alive));
                }
            }
            kept += count;
        }
        // Stale slots past the old end may have been kept too, but they land past the living.
        (self.len, self.derived) = (self.live, self.live);
    }
}
