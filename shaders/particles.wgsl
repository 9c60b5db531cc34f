// Draws every particle of an effect as an instance of one quad. `crates/core/src/render/` does the same
// on the CPU.

// Whether the target is sRGB, and so gamma-encodes the colours that are written to it.
override IS_SRGB: bool;
override IS_MULTIPLY: bool;
override IS_SCREEN: bool;
// Whether any quad may be a piece of a strip.
override HAS_STRIPS: bool;
// Whether the draw has a cut.
override IS_CUT: bool;

// Must match `ViewUniform` in `src/gpu/mod.rs`.
struct View {
    size_px: vec2f,
    center_px: vec2f,
    scale: f32,
    // If not zero, every quad adds this much to the overdraw heat map in place of its sprite.
    overdraw_step: f32,
    // If not zero, texels are not filtered.
    is_blocky: u32,
}

// Must match `Quad` in `crates/core/src/sim/quad.rs`.
struct Quad {
    // A negative width or height mirrors a particle's sprite along that axis. A piece of a strip
    // has a span if its length is negative, and is joined to no other if its width is.
    center_and_size: vec4f,
    angle_degrees: f32,
    color: vec4u,
    // From the low bits up: the cell (14 bits), FADED, TRAIL, the blend (8), the emitter (8).
    tag: u32,
}

// Must match `Cut` in `crates/core/src/sim/cut.rs`.
struct Cut {
    clips: array<ClipBox, 2>,
    borders: vec4f,
    picture_size: vec2f,
    // 0 to 3 are right, left, up and down, and 4 is clockwise.
    fill: f32,
    share: f32,
}

struct ClipBox {
    center: vec2f,
    axis: vec2f,
    half_size: vec2f,
    corner_radius: f32,
    // In the first box: the index in the frame of the first quad that is cut.
    first_quad: f32,
}

// Where a piece of a strip starts or ends, on the stage.
struct End {
    point: vec2f,
    forward: vec2f,
    half_width: f32,
    color: vec4f,
    is_joined: bool,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // From a particle's centre, along its own axes. For a piece: from the picture's corner.
    @location(0) local_px: vec2f,
    // For a piece: its half-width at each end.
    @location(1) @interpolate(flat, either) half_size_px: vec2f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    // The cell's corner in the atlas, then its size.
    @location(3) @interpolate(flat, either) cell: vec4f,
    // The offset from the cell's centre, as a fraction of the cell's size. For a piece: its span.
    @location(4) in_cell: vec2f,
    // xy is the offset from this cell to the next one, and z is how far the crossfade has gone.
    // w is 1 if texels are not filtered.
    @location(5) @interpolate(flat, either) fade: vec4f,
    // The rest is for a piece, and has two numbers for each of its ends.
    @location(6) @interpolate(flat, either) ends_px: vec4f,
    @location(7) @interpolate(flat, either) forwards: vec4f,
    @location(8) @interpolate(flat, either) far_tint: vec4f,
    // xy is its axis, which is zero for a particle. z and w are 1 for an end that is joined.
    @location(9) @interpolate(flat, either) axis_and_joints: vec4f,
    // The index of its quad in the frame.
    @location(10) @interpolate(flat, either) quad: u32,
}

// Set if the quad is crossfading. Its cell number then counts in steps of 1 / FADE_STEPS.
const FADED = 1u << 14u;
const FADE_STEPS = 64u;
const TRAIL = 1u << 15u;
// The low bits of each channel, in which a piece keeps its span.
const SPAN_BITS = 6u;

// How far a quad's soft edge reaches past its outline.
const FRINGE_PX = 0.5;
// The coarsest grid that a GPU may round corners to.
const GRID_PX = 0.0625;
const SHORTEST_PIECE_PX = 1e-3;
const SHARPEST_TURN = -0.99;

@group(0) @binding(0) var<uniform> view: View;
// A row for each sprite, as `Sheet::table_row` in `crates/core/src/sprite/sheet.rs` writes it.
@group(0) @binding(1) var sprites: texture_2d<f32>;
@group(0) @binding(2) var atlas: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;
@group(0) @binding(4) var<uniform> cut: Cut;

// Picks a cell's mip level. Must match `Sheet::cell_for` in `crates/core/src/sprite/sheet.rs`.
fn pick_level(emitter: u32, cell: u32, size_px: vec2f) -> vec4f {
    let sheet = vec4u(textureLoad(sprites, vec2(0u, emitter), 0));
    let largest = textureLoad(sprites, vec2(2u, emitter), 0).zw;
    let slice_gain = textureLoad(sprites, vec2(1u, emitter), 0).w;
    let shown_px = select(size_px, largest / largest.y * slice_gain * min(size_px.x, size_px.y), slice_gain > 0.0);
    let ratio = largest / max(shown_px, vec2(1e-9));
    let texels_per_px = max(min(ratio.x, ratio.y), max(ratio.x, ratio.y) / 2.0);
    let halvings = (bitcast<u32>(max(texels_per_px * 1.25, 1.0)) >> 23u) - 127u;
    let level = textureLoad(sprites, vec2(min(halvings + 2u, sheet.z + 1u), emitter), 0);
    let place = vec2(cell % sheet.x, cell / sheet.x % sheet.y);
    return vec4(level.xy + vec2f(place) * level.zw, level.zw);
}

// A fragment with only its cell and its crossfade filled in.
fn with_cell(tag: u32, picture_px: vec2f) -> Fragment {
    let emitter = tag >> 24u;
    let is_nearest = textureLoad(sprites, vec2(1u, emitter), 0).z > 0.0;
    let steps = tag % FADED * select(1u, FADE_STEPS, (tag & FADED) == 0u);
    let cell = steps / FADE_STEPS;
    var out: Fragment;
    out.cell = pick_level(emitter, cell, picture_px);
    out.fade = vec4(vec3(0.0), f32(view.is_blocky != 0u || is_nearest));
    if steps % FADE_STEPS != 0u {
        let frames = u32(textureLoad(sprites, vec2(0u, emitter), 0).w);
        let next = pick_level(emitter, cell - cell % frames + (cell + 1u) % frames, picture_px);
        out.fade = vec4(next.xy - out.cell.xy, f32(steps % FADE_STEPS) / f32(FADE_STEPS), out.fade.w);
    }
    return out;
}

fn axis_of(quad: Quad) -> vec2f {
    // GPUs promise an accurate sine only within half a turn.
    let angle = radians(quad.angle_degrees - round(quad.angle_degrees / 360.0) * 360.0);
    return vec2(cos(angle), sin(angle));
}

fn clockwise(vector: vec2f) -> vec2f {
    return vec2(-vector.y, vector.x);
}

fn tint_of(color: vec4f, tag: u32) -> vec4f {
    let additive = select(f32((tag >> 16u) & 0xffu) / 255.0, 0.0, IS_MULTIPLY || IS_SCREEN);
    return vec4(color.rgb, 1.0 - additive) * color.a;
}

fn corner_of(index: u32) -> vec2f {
    return vec2f(vec2(index & 1u, index >> 1u)) * 2.0 - 1.0;
}

fn clip_position(at_px: vec2f) -> vec4f {
    return vec4((at_px / view.size_px * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

fn particle(index: u32, quad: Quad) -> Fragment {
    let size_px = abs(quad.center_and_size.zw) * view.scale;
    let is_visible = min(size_px.x, size_px.y) > 0.0 && quad.color.a > 0u;
    let reach_px = select(vec2(0.0), corner_of(index) * (size_px / 2.0 + FRINGE_PX + GRID_PX), is_visible);
    let axis = axis_of(quad);
    let center_px = quad.center_and_size.xy * view.scale + view.center_px;
    // A GPU moves a corner onto its grid, but not the values that the corner carries, and the picture
    // would shift with it. So the corner is put on the grid here, and told where it has got to.
    let at_px = round((center_px + reach_px.x * axis + reach_px.y * clockwise(axis)) / GRID_PX) * GRID_PX;
    let local_px = vec2(dot(at_px - center_px, axis), dot(at_px - center_px, clockwise(axis)));

    var out = with_cell(quad.tag, size_px);
    out.position = clip_position(at_px);
    out.local_px = local_px;
    out.half_size_px = size_px / 2.0;
    out.tint = tint_of(vec4f(quad.color) / 65535.0, quad.tag);
    out.in_cell = local_px / (quad.center_and_size.zw * view.scale);
    return out;
}

// The start of a piece for a `side` of -1, and its end for 1, as if it had no neighbours.
fn free_end(quad: Quad, side: f32) -> End {
    let size = abs(quad.center_and_size.zw);
    let unused = select(0u, SPAN_BITS, quad.center_and_size.z < 0.0);
    let color = vec4f(quad.color >> vec4(unused)) / f32(0xffffu >> unused);
    let axis = axis_of(quad);
    return End(quad.center_and_size.xy + axis * (side * size.x / 2.0), axis, size.y / 2.0, color, false);
}

fn is_joinable(quad: Quad) -> bool {
    let size = quad.center_and_size.zw;
    return (quad.tag & TRAIL) != 0u && bitcast<i32>(size.y) >= 0 && abs(size.x) > SHORTEST_PIECE_PX;
}

fn joint(first: Quad, second: Quad) -> End {
    let a = free_end(first, 1.0);
    let b = free_end(second, -1.0);
    let slack_px = 0.02 + 1e-3 * (abs(first.center_and_size.z) + abs(second.center_and_size.z));
    let is_joined = is_joinable(first) && is_joinable(second) && first.tag >> 16u == second.tag >> 16u
        && distance(a.point, b.point) < slack_px && dot(a.forward, b.forward) > SHARPEST_TURN;
    let forward = normalize(select(a.forward, a.forward + b.forward, is_joined));
    let half_width = (a.half_width + b.half_width) / 2.0;
    return End((a.point + b.point) / 2.0, forward, half_width, (a.color + b.color) / 2.0, is_joined);
}

// One end of a piece, from the joint there and the joint at its other end. A free end goes on
// changing as its piece does, so that a taper comes to a point.
fn end_of(quad: Quad, side: f32, near: End, far: End) -> End {
    if near.is_joined {
        return near;
    }
    var end = free_end(quad, side);
    if far.is_joined {
        end.half_width = max(2.0 * end.half_width - far.half_width, 0.0);
        end.color = saturate(2.0 * end.color - far.color);
    }
    return end;
}

fn piece(index: u32, before: Quad, quad: Quad, after: Quad) -> Fragment {
    let first = joint(before, quad);
    let second = joint(quad, after);
    let start = end_of(quad, -1.0, first, second);
    let end = end_of(quad, 1.0, second, first);
    let size = abs(quad.center_and_size.zw);
    var span = vec2(0.5);
    var picture = size.yy;
    if quad.center_and_size.z < 0.0 {
        let parts = quad.color & vec4((1u << SPAN_BITS) - 1u);
        span = vec2f(parts.xz << vec2(SPAN_BITS) | parts.yw) / f32((1u << 2u * SPAN_BITS) - 1u);
        picture.x = max(size.x / max(span.y - span.x, 1e-3), size.y);
    }

    let axis = axis_of(quad);
    let half_width = max(start.half_width, end.half_width);
    let lean = max(abs(dot(clockwise(axis), start.forward)), abs(dot(clockwise(axis), end.forward)));
    let half_size = vec2(size.x / 2.0 + half_width * lean, half_width);
    let is_visible = size.x > SHORTEST_PIECE_PX && half_width > 0.0 && max(start.color.a, end.color.a) > 0.0;
    // The corners lie on whole pixels, which the GPU does not round. So two pieces are told the same
    // place for a pixel, and agree on whose it is.
    let reach_px = select(vec2(0.0), corner_of(index) * (half_size * view.scale + FRINGE_PX + 1.0), is_visible);
    let center_px = quad.center_and_size.xy * view.scale + view.center_px;
    let at_px = round(center_px + reach_px.x * axis + reach_px.y * clockwise(axis));

    var out = with_cell(quad.tag, picture * view.scale);
    out.position = clip_position(at_px);
    out.local_px = at_px;
    out.half_size_px = vec2(start.half_width, end.half_width) * view.scale;
    out.tint = tint_of(start.color, quad.tag);
    out.far_tint = tint_of(end.color, quad.tag);
    out.in_cell = span;
    out.ends_px = vec4(start.point, end.point) * view.scale + view.center_px.xyxy;
    out.forwards = vec4(start.forward, end.forward);
    out.axis_and_joints = vec4(axis, f32(start.is_joined), f32(end.is_joined));
    return out;
}

fn numbered(fragment: Fragment, quad: u32) -> Fragment {
    var out = fragment;
    out.quad = select(0u, quad, IS_CUT);
    return out;
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32, @builtin(instance_index) nth: u32,
    @location(0) place: vec4f, @location(1) angle: f32, @location(2) color: vec4u, @location(3) tag: u32,
) -> Fragment {
    return numbered(particle(index, Quad(place, angle, color, tag)), nth);
}

// It is given the quads before and after its own too.
@vertex
fn vertex_among_strips(
    @builtin(vertex_index) index: u32, @builtin(instance_index) nth: u32,
    @location(0) place: vec4f, @location(1) angle: f32, @location(2) color: vec4u, @location(3) tag: u32,
    @location(4) place_before: vec4f, @location(5) angle_before: f32,
    @location(6) color_before: vec4u, @location(7) tag_before: u32,
    @location(8) place_after: vec4f, @location(9) angle_after: f32,
    @location(10) color_after: vec4u, @location(11) tag_after: u32,
) -> Fragment {
    let quad = Quad(place, angle, color, tag);
    if (tag & TRAIL) == 0u {
        return numbered(particle(index, quad), nth);
    }
    let before = Quad(place_before, angle_before, color_before, tag_before);
    return numbered(piece(index, before, quad, Quad(place_after, angle_after, color_after, tag_after)), nth);
}

// Where in its cell a fragment is, and what its texel is multiplied by.
struct Sample {
    in_cell: vec2f,
    tint: vec4f,
}

fn of_particle(in: Fragment) -> Sample {
    let depth = in.half_size_px - abs(in.local_px) + FRINGE_PX;
    let coverage = clamp(depth, vec2(0.0), min(in.half_size_px * 2.0, vec2(1.0)));
    return Sample(in.in_cell, in.tint * (coverage.x * coverage.y));
}

fn of_piece(in: Fragment) -> Sample {
    // Rounding takes out the last error of interpolation.
    let at_px = round(in.local_px * 64.0) / 64.0;
    let past = vec2(dot(at_px - in.ends_px.xy, in.forwards.xy), dot(at_px - in.ends_px.zw, in.forwards.zw));
    let along = saturate(past.x / max(past.x - past.y, 1e-9));
    // A joint is hard, since two soft edges leave a seam.
    let shares = mix(saturate(past + 0.5), step(vec2(0.0), past), in.axis_and_joints.zw);

    let axis = in.axis_and_joints.xy;
    let offset = at_px - (in.ends_px.xy + in.ends_px.zw) / 2.0;
    let beyond = max(abs(dot(offset, axis)) - distance(in.ends_px.xy, in.ends_px.zw) / 2.0, 0.0);
    let y = dot(offset, clockwise(axis));
    let aside = length(vec2(y, beyond));
    let half_width = mix(in.half_size_px.x, in.half_size_px.y, along);
    let coverage = saturate(shares.x - shares.y) * saturate(min(half_width - aside + FRINGE_PX, half_width * 2.0));
    let in_cell = vec2(
        mix(in.in_cell.x, in.in_cell.y, along) - 0.5,
        select(aside, -aside, y < 0.0) / max(half_width * 2.0, 1e-9),
    );
    return Sample(in_cell, mix(in.tint, in.far_tint, along) * coverage);
}

// How much of the pixel at `at_px` lies in a box.
fn inside(clip: ClipBox, at_px: vec2f) -> f32 {
    let offset = (at_px - view.center_px) / view.scale - clip.center;
    let past = abs(vec2(dot(offset, clip.axis), dot(offset, clockwise(clip.axis)))) - clip.half_size + clip.corner_radius;
    let beyond = length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - clip.corner_radius;
    return clamp(0.5 - beyond * view.scale, 0.0, min(2.0 * min(clip.half_size.x, clip.half_size.y) * view.scale, 1.0));
}

// How much of a pixel the fill has uncovered. `at_px` counts from the picture's centre.
fn filled(at_px: vec2f, size_px: vec2f) -> f32 {
    if cut.share >= 1.0 {
        return 1.0;
    }
    if cut.fill > 3.5 {
        let angle = (cut.share - 0.5) * 6.2831853;
        let sides = saturate(vec2(at_px.x, dot(at_px, vec2(cos(angle), sin(angle)))) + 0.5);
        return saturate(sides.x + sides.y - step(cut.share, 0.5));
    }
    let toward = select(vec2(0.0, 2.0 * cut.fill - 5.0), vec2(1.0 - 2.0 * cut.fill, 0.0), cut.fill < 1.5);
    let side_px = dot(abs(toward), size_px);
    return clamp((cut.share - 0.5) * side_px - dot(at_px, toward) + 0.5, 0.0, min(cut.share * side_px, 1.0));
}

// From a place in a quad to the place in a nine-slice picture, both from 0 to 1.
fn sliced(place: vec2f, size_px: vec2f) -> vec2f {
    let widths_px = cut.borders * cut.picture_size.xyxy * view.scale;
    let room = size_px / max(widths_px.xy + widths_px.zw, vec2(1e-9));
    let shares = widths_px * min(min(room.x, room.y), 1.0) / size_px.xyxy;
    return saturate(place / max(shares.xy, vec2(1e-6))) * cut.borders.xy
        + saturate((place - shares.xy) / max(1.0 - shares.xy - shares.zw, vec2(1e-6))) * (1.0 - cut.borders.xy - cut.borders.zw)
        + saturate((place - 1.0 + shares.zw) / max(shares.zw, vec2(1e-6))) * cut.borders.zw;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    if view.overdraw_step > 0.0 {
        // As quads pile up, blue saturates first, then red, then green: blue, pink, white.
        return vec4(1.0, 0.25, 4.0, 0.0) * view.overdraw_step;
    }
    var here = of_particle(in);
    let is_piece = HAS_STRIPS && any(in.axis_and_joints.xy != vec2(0.0));
    if is_piece {
        here = of_piece(in);
    }
    if IS_CUT && f32(in.quad) >= cut.clips[0].first_quad {
        here.tint *= inside(cut.clips[0], in.position.xy) * inside(cut.clips[1], in.position.xy);
        if !is_piece {
            let size_px = 2.0 * in.half_size_px;
            here.tint *= filled(here.in_cell * size_px, size_px);
            here.in_cell = sliced(here.in_cell + 0.5, size_px) - 0.5;
        }
    }
    // Clamp to the centres of the cell's outer texels, so that no neighbouring cell bleeds in.
    var texel = clamp((here.in_cell + 0.5) * in.cell.zw, vec2(0.5), in.cell.zw - 0.5);
    texel = select(texel, floor(texel) + 0.5, in.fade.w > 0.0);
    let atlas_px = vec2f(textureDimensions(atlas));
    var color = textureSampleLevel(atlas, bilinear, (in.cell.xy + texel) / atlas_px, 0.0);
    if in.fade.z > 0.0 {
        let next = textureSampleLevel(atlas, bilinear, (in.cell.xy + in.fade.xy + texel) / atlas_px, 0.0);
        color = mix(color, next, in.fade.z);
    }
    color *= here.tint;
    if IS_MULTIPLY {
        let kept = vec4(1.0 - color.a + color.rgb, 1.0);
        return vec4(select(kept, decoded(kept), IS_SRGB).rgb, 1.0 - dot(kept.rgb, vec3(0.299, 0.587, 0.114)));
    }
    if IS_SCREEN {
        color.a = max(max(color.r, color.g), color.b);
    }
    return select(color, decoded(color), IS_SRGB);
}

// Converts a premultiplied sRGB colour to linear. An additive colour may have no alpha to divide
// by, so it is divided by its largest channel.
fn decoded(color: vec4f) -> vec4f {
    let strength = max(max(color.r, color.g), max(color.b, max(color.a, 1e-6)));
    let stored = color.rgb / strength;
    let light = select(pow((stored + 0.055) / 1.055, vec3(2.4)), stored / 12.92, stored <= vec3(0.04045));
    return vec4(light * strength, color.a);
}
