//! Stands in for an engine's random numbers, for measuring what many particles do.

/// How many particles are measured. It is a prime.
pub const PARTICLES: u32 = 1021;

/// The nth roll of particle i is the fraction of i times the nth of these, over [`PARTICLES`]. So each roll takes
/// every value once, which makes means and variances exact, and any two rolls cover a square evenly.
const STRIDES: [u32; 20] = [
    1, 374, 428, 453, 240, 251, 311, 183, 149, 42, 487, 206, 357, 287, 75, 408, 111, 329, 265, 464,
];

/// The rolls of one particle.
pub struct Rolls {
    particle: u32,
    used: usize,
}

impl Rolls {
    /// Those of each particle.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PARTICLES).map(|particle| Self { particle, used: 0 })
    }

    /// The next, from 0 to 1.
    pub fn unit(&mut self) -> f64 {
        let stride = STRIDES[self.used % STRIDES.len()];
        self.used += 1;
        // The offset keeps the first particle from having the least value of every roll.
        let place = (self.particle + 97 * self.used as u32) * stride % PARTICLES;
        (f64::from(place) + 0.5) / f64::from(PARTICLES)
    }

    /// The next, from -1 to 1.
    pub fn signed(&mut self) -> f64 {
        2.0 * self.unit() - 1.0
    }
}

/// The middle of each of `count` equal parts of the way from 0 to 1.
pub fn middles(count: u32) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |it| (f64::from(it) + 0.5) / f64::from(count))
}

/// The middle and the reach of the even range that has the mean and the variance of `values`.
pub fn even_range(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    let middle = mean(values.clone());
    [middle, (3.0 * mean(values.map(|it| (it - middle).powi(2)))).sqrt()]
}

/// The mean of at least one value.
pub fn mean<T: std::iter::Sum + std::ops::Div<f64, Output = T>>(
    values: impl Iterator<Item = T>,
) -> T {
    let mut count = 0.0;
    let sum: T = values.inspect(|_| count += 1.0).sum();
    sum / count
}
