#version 330 core
// Spreads a segment's four corners into a quad of constant width on the screen.

layout(location = 0) in vec3 start_model;
layout(location = 1) in vec3 end_model;
layout(location = 2) in vec2 corner;  // x: 0 at the start, 1 at the end. y: which side, -1 or 1.

uniform mat4 clip_from_model;
uniform vec2 viewport;
uniform float width;

noperspective out float from_middle;  // in pixels

void main() {
    vec4 start = clip_from_model * vec4(start_model, 1.0);
    vec4 end = clip_from_model * vec4(end_model, 1.0);

    // A point behind the eye has no place on the screen, so cut the segment short of it.
    float least = 1e-3 * max(start.w, end.w);
    if (least > 0.0 && start.w < least) start = mix(start, end, (least - start.w) / (end.w - start.w));
    if (least > 0.0 && end.w < least) end = mix(end, start, (least - end.w) / (start.w - end.w));

    vec2 along = (end.xy / end.w - start.xy / start.w) * viewport;
    vec2 sideways = vec2(-along.y, along.x) / max(length(along), 1e-9);
    from_middle = corner.y * (0.5 * width + 0.5);
    gl_Position = corner.x < 0.5 ? start : end;
    gl_Position.xy += 2.0 * from_middle * sideways / viewport * gl_Position.w;
}
