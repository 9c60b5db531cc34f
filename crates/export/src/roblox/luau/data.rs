//! An effect as the tables that the runtime plays. Their twins are the types in its `Data.luau`.

use std::sync::Arc;

use serde_json::{Value, json};
use spritz_core::effect::measures::OpaquePixels;
use spritz_core::effect::schema::{Property, Record, Slot};
use spritz_core::effect::values::choice::Choice;
use spritz_core::effect::values::parameter::HOST;
use spritz_core::effect::{
    BoundsKind, Effect, Emitter, Flow, Keep, PictureMeasures, Shape, ShapeKind,
};
use spritz_core::schedule::Schedule;
use spritz_core::schedule::directed_stream::DirectedStream;
use spritz_core::schedule::rate_spans::RateSpan;
use spritz_core::schedule::stream::Stream;
use spritz_core::sim::compile::CompiledEmitter;
use spritz_core::sim::kernel::waves::{cycles_per_sec, wave_shapes};

use super::bake::{Bake, BakedFrame};
use super::curves::{UNBOUNDED, curve, curve_unless, range};
use super::directing;
use super::layers::{layers, mark_shared_clips};
use super::light::Light;
use super::looks::looks;
use super::pages::Places;
use super::text::FOREVER;

/// `sprites` and `lights` have one item for each emitter. One that is enabled and has no sprite is baked.
pub fn effect(
    effect: &Effect,
    measures: &PictureMeasures,
    sprites: &[Value],
    lights: &[Option<Light>],
) -> Value {
    let effect = &*effect.played();
    let compiled: Vec<_> =
        (0..effect.emitters.len()).map(|it| CompiledEmitter::new(effect, measures, it)).collect();
    let emitter = |(index, emitter): (usize, &Emitter)| {
        let has_children = effect.children_of(index).any(|child| compiled[child].is_active);
        let own = json!({
            "hasChildren": has_children.then_some(true),
            "isReplaced": (compiled[index].is_active && !is_simulated(effect, sprites, index)).then_some(true),
            "shape": emitter.birth_shape().and_then(|it| shape(it, measures.of_shape(emitter))),
            "collisions": collisions(effect, index),
            "light": lights[index].map(|it| json!({ "tint": it.tint, "additive": it.additive, "colorGain": it.color_gain, "opacityGain": it.opacity_gain })),
            "sprite": sprites[index],
        });
        let parts = [
            own,
            emission(effect, index, &compiled[index]),
            motion(effect, emitter, &compiled[index]),
            looks(effect, emitter, measures),
            layers(effect, (emitter, &compiled[index]), measures),
        ];
        Value::Object(
            parts.into_iter().flat_map(|part| part.as_object().cloned()).flatten().collect(),
        )
    };
    let mut parents_first: Vec<_> =
        (0..compiled.len()).filter(|&it| compiled[it].is_active).collect();
    parents_first.sort_by_key(|&it| effect.ancestors_of(it).count());
    let mut emitters: Vec<_> = effect.emitters.iter().enumerate().map(emitter).collect();
    mark_shared_clips(&mut emitters);
    json!({
        "name": effect.name,
        "seed": effect.seed,
        "duration": effect.duration,
        "loops": effect.looping,
        "hold": effect.held().map(directing::hold),
        "release": effect.release,
        "parameters": directing::parameters(effect),
        "variants": directing::variants(effect),
        "cues": directing::cues(effect),
        "stage": effect.stage,
        "background": effect.background.to_unit(),
        "hostParameter": effect.parameter_index(HOST).ok().map(|it| it + 1),
        "hostWidget": effect.host_widget().filter(|&it| effect.emitters[it].enabled).map(|it| it + 1),
        "emitters": emitters,
        "parentsFirst": parents_first.into_iter().map(|it| it + 1).collect::<Value>(),
    })
}

/// Whether a run needs an emitter's particles: to draw them, to count their arrivals, or for their
/// children.
fn is_simulated(effect: &Effect, sprites: &[Value], index: usize) -> bool {
    let emitter = &effect.emitters[index];
    !sprites[index].is_null()
        || emitter.kind.is_single()
        || emitter.enabled && emitter.target.is_some()
        || effect.children_of(index).any(|child| is_simulated(effect, sprites, child))
}

/// `sheets` has the index in `pages` of each frame's picture.
pub fn bake(effect: &Effect, bake: &Bake, sheets: &[Option<usize>], pages: &Places) -> Value {
    let frame = |(frame, sheet): (&Option<BakedFrame>, &Option<usize>)| match (frame, *sheet) {
        (Some(BakedFrame { center, size, .. }), Some(sheet)) => json!({
            "sheet": pages.sheet(sheet), "x": center.x, "y": center.y, "width": size.x, "height": size.y,
        }),
        _ => false.into(),
    };
    let lives_secs =
        bake.emitters.iter().map(|&it| effect.longest_lifetime_secs(&effect.emitters[it]));
    json!({
        "emitter": bake.emitters[0] + 1,
        "fps": bake.fps,
        "loops": effect.looping,
        "reach": lives_secs.fold(0.0, f64::max),
        "frames": bake.frames.iter().zip(sheets).map(frame).collect::<Value>(),
    })
}

fn emission(effect: &Effect, index: usize, compiled: &CompiledEmitter) -> Value {
    let emitter = &effect.emitters[index];
    let path = effect.emitters[effect.root_of(index)].path.knots(effect.duration);
    let bursts = compiled.bursts.within(0, [f64::NEG_INFINITY, f64::INFINITY]);
    let mut most_fired = 0;
    let bursts = bursts.zip(Schedule::new(effect, index).firings).map(|(it, listed)| {
        most_fired += u64::from(listed.most);
        let rank = most_fired - u64::from(listed.most);
        json!({ "time": it.time_secs, "count": it.count, "number": it.number, "earlier": it.earlier, "rank": rank })
    });
    let bursts: Value = bursts.collect();
    json!({
        "name": emitter.name,
        "seed": emitter.seed,
        "isEnabled": emitter.enabled,
        "isActive": compiled.is_active,
        "x": emitter.position[0],
        "y": emitter.position[1],
        "angle": emitter.angle,
        "path": (!path.is_empty()).then(|| path.iter().flat_map(|&(secs, [x, y])| [secs, x, y]).collect::<Value>()),
        "follows": emitter.follow.then_some(true),
        "stream": compiled.stream.as_ref().map(stream),
        "directedStream": compiled.directed_stream.as_ref().map(|it| directed_stream(&it.0)),
        "bursts": bursts,
        "cuedBursts": directing::cued_bursts(emitter),
        "mostFired": most_fired,
        "repeatsBursts": compiled.held_bursts.is_some_and(|it| it.repeats).then_some(true),
        "listedBursts": compiled.burst_count,
        "lastBirth": compiled.last_birth_secs.map(|it| it.min(FOREVER)),
        "spacing": (emitter.spacing > 0.0).then_some(emitter.spacing),
        "maxParticles": emitter.max_particles,
        "lifetime": range(emitter.lifetime),
        "longestLife": effect.longest_lifetime_secs(emitter),
        "sustain": emitter.waiting_share(),
        "tracks": directing::tracks(effect, emitter),
        "transforms": directing::transforms(effect, emitter, &effect.transforms_of(emitter)),
        "reach": compiled.reach_secs,
        "parent": compiled.parent.map(|it| json!({
            "index": it.emitter + 1,
            "on": it.on.name(),
            "inheritsColor": it.inherits_color,
            "streamed": it.streamed,
            "perRun": it.per_run,
            "total": it.total,
        })),
        "flow": emitter.birth_shape().filter(|it| it.flow != Flow::Out).map(|it| it.flow.name()),
        "numbers": plain_numbers(emitter),
        "isEven": emitter.even.then_some(true),
    })
}

/// Those that differ from their defaults, by their keys.
fn plain_numbers(emitter: &Emitter) -> Value {
    let (changed, mut emitter) = (emitter.changed(), emitter.clone());
    let fields = emitter.fields().into_iter().zip(changed).filter(|it| it.1);
    let number = |((property, slot), _): ((&Property, Slot), _)| match slot {
        Slot::Number(number) if property.is_plain_number => Some((property.key, *number)),
        _ => None,
    };
    fields.filter_map(number).collect()
}

fn stream(stream: &Stream) -> Value {
    json!({ "first": stream.indices.start, "limit": stream.indices.end, "spans": spans(&stream.spans()) })
}

fn directed_stream(stream: &DirectedStream) -> Value {
    json!({
        "spans": spans(&stream.spans),
        "hold": stream.hold.map(directing::hold),
        "isSeamless": stream.is_seamless,
        "highestGain": stream.highest_gain,
        "mostBirths": stream.most_births(),
    })
}

fn spans(spans: &[RateSpan]) -> Value {
    let span = |span: &RateSpan| {
        json!({
            "from": span.secs.start,
            "to": span.secs.end.min(FOREVER),
            "rate": span.per_sec[0],
            "halfSlope": span.half_slope(),
            "earlier": span.earlier,
            "first": span.indices().start,
            "limit": span.indices().end,
        })
    };
    spans.iter().map(span).collect()
}

/// `None` if it is only a point.
fn shape(shape: &Shape, opaque: Option<&Arc<OpaquePixels>>) -> Option<Value> {
    let size = opaque
        .filter(|_| shape.size == [0.0; 2])
        .map_or(shape.size, |it| it.size_px.map(f64::from));
    let thickness = match shape.kind {
        ShapeKind::Ring | ShapeKind::Arc => shape.thickness,
        _ if shape.is_edge() => 0.0,
        _ => FOREVER,
    };
    let [from, to] = if shape.kind == ShapeKind::Arc { shape.angles } else { [0.0, 360.0] };
    (size != [0.0; 2]).then(|| {
        json!({
            "kind": shape.kind.name(),
            "halfWidth": size[0] / 2.0,
            "halfHeight": size[1] / 2.0,
            "isEdge": shape.is_edge(),
            "isRadial": shape.is_radial(),
            "stretch": shape.stretch,
            "thickness": thickness,
            "cornerRadius": if shape.kind == ShapeKind::Box { shape.corner_radius } else { 0.0 },
            "isMeasured": shape.is_measured_outline().then_some(true),
            "sweep": shape.is_swept().then_some(shape.sweep),
            "sweepOffset": (shape.is_swept() && shape.sweep_offset > 0.0).then_some(shape.sweep_offset),
            "arcStart": from,
            "arcSpan": to - from,
            "image": opaque.map(|it| image(it, shape.colors)),
        })
    })
}

fn image(opaque: &OpaquePixels, has_colors: bool) -> Value {
    let OpaquePixels { size_px, count, runs, color_size_px, colors } = opaque;
    json!({
        "width": size_px[0],
        "height": size_px[1],
        "count": count,
        "runs": runs.as_flattened(),
        "colors": has_colors.then(|| json!({
            "width": color_size_px[0],
            "height": color_size_px[1],
            "digits": hex::encode(colors.as_flattened()),
        })),
    })
}

fn motion(effect: &Effect, emitter: &Emitter, compiled: &CompiledEmitter) -> Value {
    /// Below this drag, the format asks for the plain parabola.
    const LEAST_DRAG: f64 = 1e-4;
    let mut motion = json!({
        "assembleTime": emitter.assemble.then(|| emitter.assemble_time.unwrap_or(FOREVER)),
        "speedOverLife": curve_unless(&emitter.speed_over_life, 1.0),
        "pushes": emitter.has_forces().then(|| json!({
            "ticksPerSecond": compiled.clock.ticks_per_sec(),
            "radial": range(emitter.radial_acceleration),
            "tangential": range(emitter.tangential_acceleration),
        })),
        "floor": emitter.bouncy_floor().map(|it| json!({ "y": it.y, "bounce": it.bounce, "friction": it.friction })),
        "orbit": emitter.orbit.as_ref().map(|it| json!({
            "speed": range(it.speed),
            "radius": curve(&it.radius, UNBOUNDED, 1.0),
            "flatten": it.flatten,
        })),
        "directionOverLife": curve_unless(&emitter.direction_over_life, 0.0),
        "sway": curve_unless(&emitter.sway, 0.0),
        "wind": emitter.wind.as_ref().map(|it| json!({
            "x": curve(&it.x, UNBOUNDED, 1.0),
            "y": curve(&it.y, UNBOUNDED, 1.0),
        })),
        "turbulence": emitter.turbulence.as_ref().map(|it| json!({
            "strength": it.strength,
            "scatter": it.scatter,
            "frequency": cycles_per_sec(it, effect.period_secs()),
            "waves": wave_shapes(it, effect.period_secs()).map(|it| json!({
                "degrees": it.degrees,
                "length": it.length_px,
                "cycles": it.turns_per_cycle,
                "push": it.push_px,
            })),
        })),
        "target": emitter.target.as_ref().map(|it| json!({
            "x": it.at[0],
            "y": it.at[1],
            "delay": range(it.delays()),
            "ease": it.ease.name(),
            "flight": it.flight,
            "places": it.places.as_ref().map(|it| json!({
                "layout": it.layout.name(),
                "count": it.count,
                "columns": it.columns,
                "spacingX": it.spacing[0],
                "spacingY": it.spacing[1],
                "angle": it.angle,
            })),
        })),
    });
    let is_steered = motion.as_object().is_some_and(|it| it.values().any(|it| !it.is_null()))
        || emitter.speed_limit().is_some();
    for (key, value) in [
        ("isSteered", json!(is_steered.then_some(true))),
        ("direction", emitter.direction.into()),
        ("spread", emitter.spread.into()),
        ("speed", range(emitter.speed)),
        ("accelerationX", emitter.acceleration[0].into()),
        ("accelerationY", emitter.acceleration[1].into()),
        ("drag", json!(if emitter.drag.abs() < LEAST_DRAG { 0.0 } else { emitter.drag })),
    ] {
        motion[key] = value;
    }
    motion
}

fn collisions(effect: &Effect, index: usize) -> Option<Value> {
    let (emitter, has_children) = (&effect.emitters[index], effect.has_children_on_touch(index));
    (emitter.may_end_early() || has_children).then(|| {
        json!({
            "deadlyFloorY": emitter.deadly_floor().map(|it| it.y),
            "bounds": emitter.bounds.as_ref().map(|it| json!({
                "isBox": it.kind == BoundsKind::Box,
                "keepsInside": it.keep == Keep::Inside,
                "x": it.at[0],
                "y": it.at[1],
                "halfWidth": it.half_size().x,
                "halfHeight": it.half_size().y,
            })),
            "mostTouches": has_children.then(|| effect.most_touches(emitter)),
        })
    })
}
