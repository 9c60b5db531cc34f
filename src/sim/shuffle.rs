//! Dealing without replacement.

use fearless_simd::{Fallback, prelude::*};

use super::hash::{Channel, Dice};

/// Puts `items` into one of their orders, each as likely as the rest if `draw`'s bits are fair.
/// This is Fisher and Yates's shuffle.
pub fn shuffle<T>(items: &mut [T], mut draw: impl FnMut() -> u32) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(last as u32 + 1, &mut draw) as usize);
    }
}

/// A number below `bound`, without the bias of a remainder, by Lemire's method.
pub fn below(bound: u32, mut draw: impl FnMut() -> u32) -> u32 {
    // So many of the 2^32 draws are left over when the others are shared out evenly.
    let surplus = bound.wrapping_neg() % bound;
    loop {
        let product = u64::from(draw()) * u64::from(bound);
        if product as u32 >= surplus {
            return (product >> 32) as u32;
        }
    }
}

/// The draws for one round of a seed's shuffles.
pub fn draws(seed: u32, round: u64, family: Channel) -> impl FnMut() -> u32 {
    let (dice, mut count) = (Dice::of_one(seed, round), 0);
    move || {
        count += 1;
        dice.nth_bits(family, (count - 1u32).simd_into(Fallback::new()))[0]
    }
}

/// Deals from one round after another, and remembers the latest.
#[derive(Default)]
pub struct Dealer {
    /// The seed and the round of `order`.
    shuffled: Option<(u32, u64)>,
    order: Vec<u32>,
}

impl Dealer {
    /// The item that the `nth` particle gets. `count` and `family` never change for one dealer.
    pub fn deal(&mut self, seed: u32, family: Channel, count: u32, nth: u64) -> u32 {
        let (round, place) = (nth / u64::from(count), nth % u64::from(count));
        if self.shuffled.replace((seed, round)) != Some((seed, round)) {
            self.order.clear();
            self.order.extend(0..count);
            shuffle(&mut self.order, draws(seed, round, family));
        }
        self.order[place as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_from_the_surplus_is_thrown_away() {
        // 2^32 is one more than a multiple of 3, and the draw 0 is the one left over.
        let mut draws = [0, u32::MAX].into_iter();
        assert_eq!(below(3, || draws.next().unwrap()), 2);
    }

    #[test]
    fn all_orders_of_four_are_equally_likely() {
        let mut counts = std::collections::BTreeMap::<_, u32>::new();
        for round in 0..48_000 {
            let mut items = [0, 1, 2, 3];
            shuffle(&mut items, draws(7, round, Channel::DeckShuffle));
            *counts.entry(items).or_default() += 1;
        }
        // Four standard deviations to either side of 2000.
        assert!(
            counts.len() == 24 && counts.values().all(|it| it.abs_diff(2000) < 175),
            "{counts:?}"
        );
    }
}
