// Makes the corners of Spritz's quads, for a vertex shader that draws each as an instance. Put it after
// a `#version` of 330 or of 300 es, and call `spritzCorner`.

// One instance, as its four attributes give it. The last two are normalised.
struct SpritzQuad {
    vec4 place; // four floats, from byte 0
    float angle; // one float, at byte 16
    vec4 color; // four unsigned shorts, from byte 20
    vec4 tag; // four unsigned bytes, from byte 28
};

// A pixel is `mix(texture(atlas, uvs.xy), texture(atlas, uvs.zw), fade) * tint`, premultiplied.
struct SpritzCorner {
    vec2 position; // in the frame's pixels
    vec4 uvs;
    float fade; // it is 0 unless a flipbook crossfades
    vec4 tint;
    // These two are only for `spritzCut`.
    vec4 place; // the position again, then the size of its cell in texture coordinates
    vec4 shape; // where in its cell it is, then its quad's size, which is zero for a piece of a strip
};

// Where a piece of a strip starts or ends.
struct SpritzEnd {
    vec2 point;
    vec2 forward;
    float halfWidth;
    vec4 color;
    bool isJoined;
};

bool spritzIsPiece(SpritzQuad quad) {
    return quad.tag.y > 0.5;
}

vec2 spritzAxis(SpritzQuad quad) {
    // GPUs promise an accurate sine only within half a turn.
    float angle = radians(quad.angle - round(quad.angle / 360.0) * 360.0);
    return vec2(cos(angle), sin(angle));
}

// The start of a piece for a `side` of -1, and its end for 1, as if it had no neighbours.
SpritzEnd spritzFreeEnd(SpritzQuad quad, float side) {
    vec2 axis = spritzAxis(quad), reach = abs(quad.place.zw) / 2.0;
    // A piece with a negative length keeps its span in the low six bits of each channel.
    vec4 color = quad.place.z < 0.0 ? floor(round(quad.color * 65535.0) / 64.0) / 1023.0 : quad.color;
    return SpritzEnd(quad.place.xy + axis * side * reach.x, axis, reach.y, color, false);
}

bool spritzIsJoinable(SpritzQuad quad) {
    return spritzIsPiece(quad) && floatBitsToInt(quad.place.w) >= 0 && abs(quad.place.z) > 1e-3;
}

// Two pieces are joined if one starts where the other ends.
SpritzEnd spritzJoint(SpritzQuad first, SpritzQuad second) {
    SpritzEnd a = spritzFreeEnd(first, 1.0), b = spritzFreeEnd(second, -1.0);
    float slack = 0.02 + 1e-3 * (abs(first.place.z) + abs(second.place.z));
    bool isJoined = spritzIsJoinable(first) && spritzIsJoinable(second) && first.tag.zw == second.tag.zw
        && distance(a.point, b.point) < slack && dot(a.forward, b.forward) > -0.99;
    vec2 forward = isJoined ? normalize(a.forward + b.forward) : a.forward;
    float halfWidth = (a.halfWidth + b.halfWidth) / 2.0;
    return SpritzEnd((a.point + b.point) / 2.0, forward, halfWidth, (a.color + b.color) / 2.0, isJoined);
}

// A free end goes on changing as its piece does, so that a taper comes to a point.
SpritzEnd spritzEnd(SpritzQuad quad, float side, SpritzEnd here, SpritzEnd other) {
    if (here.isJoined) return here;
    SpritzEnd end = spritzFreeEnd(quad, side);
    if (other.isJoined) {
        end.halfWidth = max(2.0 * end.halfWidth - other.halfWidth, 0.0);
        end.color = clamp(2.0 * end.color - other.color, 0.0, 1.0);
    }
    return end;
}

// The texture coordinates of a point of a cell, half a texel inside it, so that no neighbour bleeds in.
vec2 spritzUv(vec4 level, ivec4 sheet, int cell, vec2 inCell) {
    vec2 place = vec2(ivec2(cell % sheet.x, cell / sheet.x % sheet.y));
    return level.xy + place * level.zw + 0.5 + (level.zw - 1.0) * inCell;
}

// `sprites` is the atlas's table, and `scale` is the screen's pixels for each of the frame's. `corner` goes
// from (0, 0) at the top left to (1, 1). `before` and `after` are the quads beside `quad` in the frame, or
// zeros at its ends. Only pieces of strips read those.
SpritzCorner spritzCorner(
    highp sampler2D sprites, float scale, vec2 corner, SpritzQuad before, SpritzQuad quad, SpritzQuad after
) {
    vec2 side = corner * 2.0 - 1.0, axis = spritzAxis(quad), size = abs(quad.place.zw);
    vec2 offset = side * size / 2.0;
    vec2 position = quad.place.xy + offset.x * axis + offset.y * vec2(-axis.y, axis.x);
    vec2 inCell = mix(corner, 1.0 - corner, lessThan(quad.place.zw, vec2(0.0))), picture = size;
    vec4 color = quad.color;
    if (spritzIsPiece(quad)) {
        SpritzEnd first = spritzJoint(before, quad), second = spritzJoint(quad, after), end;
        if (side.x < 0.0) end = spritzEnd(quad, -1.0, first, second);
        else end = spritzEnd(quad, 1.0, second, first);
        // A sharp bend's corner lies no further from the strip's middle than its whole width.
        float reach = size.x > 1e-3 ? end.halfWidth * min(1.0 / dot(end.forward, axis), 2.0) : 0.0;
        position = end.point + vec2(-end.forward.y, end.forward.x) * side.y * reach;
        color = end.color;
        vec2 span = vec2(0.5);
        picture = size.yy;
        if (quad.place.z < 0.0) {
            ivec4 parts = ivec4(round(quad.color * 65535.0)) & ivec4(63);
            span = vec2(parts.xz * 64 + parts.yw) / 4095.0;
            picture.x = max(size.x / max(span.y - span.x, 1e-3), size.y);
        }
        inCell = vec2(mix(span.x, span.y, corner.x), corner.y);
    }

    ivec4 tag = ivec4(round(quad.tag * 255.0)), sheet = ivec4(texelFetch(sprites, ivec2(0, tag.w), 0));
    vec4 atlas = texelFetch(sprites, ivec2(1, tag.w), 0);
    vec2 largest = texelFetch(sprites, ivec2(2, tag.w), 0).zw;
    if (atlas.w > 0.0) picture = largest / largest.y * atlas.w * min(picture.x, picture.y);
    vec2 ratio = largest / max(picture * scale, 1e-9);
    float texelsPerPixel = max(min(ratio.x, ratio.y), max(ratio.x, ratio.y) / 2.0);
    int halvings = (floatBitsToInt(max(texelsPerPixel * 1.25, 1.0)) >> 23) - 127;
    vec4 level = texelFetch(sprites, ivec2(2 + min(halvings, sheet.z - 1), tag.w), 0);

    // A crossfading quad counts its cell in 64ths.
    int steps = ((tag.y & 63) << 8 | tag.x) * ((tag.y & 64) == 0 ? 64 : 1), cell = steps / 64;
    int next = cell - cell % sheet.w + (cell + 1) % sheet.w;
    vec4 uvs = vec4(spritzUv(level, sheet, cell, inCell), spritzUv(level, sheet, next, inCell));
    // The blends 1 and 2 are multiply and screen. Any other says how additive it is.
    float coverage = tag.z > 2 ? 1.0 - quad.tag.z : 1.0;
    vec4 tint = vec4(color.rgb, coverage) * color.a;
    vec4 place = vec4(position, (level.zw - 1.0) * atlas.xy), shape = vec4(inCell, spritzIsPiece(quad) ? vec2(0.0) : size);
    return SpritzCorner(position, uvs * atlas.xyxy, float(steps % 64) / 64.0, tint, place, shape);
}
