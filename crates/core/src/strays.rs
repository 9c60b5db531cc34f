//! How far two ways of working out the same particles may differ, for tests that compare them.

use crate::Effect;

/// Fails unless the quads of an emitter that are not as expected are few, and none is far off.
/// `misses_px` has the larger error, in place or in size, of each of them.
pub fn judge(
    effect: &Effect,
    index: usize,
    quad_count: usize,
    misses_px: impl Iterator<Item = f64>,
) -> Result<(), String> {
    let line =
        || [index].into_iter().chain(effect.ancestors_of(index)).map(|it| &effect.emitters[it]);
    let one_particle = effect.emitters[index].quads_per_particle() as usize;
    let (most_count, most_px) = if line().any(|it| it.radial_acceleration.min < 0.0) {
        // A particle that is pulled onto its centre jitters there, in a way that no two roundings share.
        (one_particle + quad_count / 6, 10.0)
    } else if line().any(|it| it.is_stepped() || it.faces_velocity() && !it.has_velocity_formula())
    {
        // Grazing a floor magnifies rounding, and so does measuring the way that a slow particle moves.
        (one_particle + quad_count / 200, 5.0)
    } else {
        (0, 0.0)
    };
    let (count, worst_px) =
        misses_px.fold((0, 0.0), |(count, worst), px| (count + 1, px.max(worst)));
    if count > most_count || worst_px > most_px {
        return Err(format!("{count} of {quad_count} quads stray, by up to {worst_px} px"));
    }
    Ok(())
}
