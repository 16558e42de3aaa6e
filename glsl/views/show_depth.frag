// What the depth buffer holds: white at the near plane, dark grey at the far one.
// It is worked out again, because a scene that is drawn in slices starts each with a new buffer.
uniform mat4 unsliced_projection;

void main() {
    vec4 clip = unsliced_projection * vec4(position_view, 1.0);
    colour = vec4(vec3(1.0 - 0.8 * (0.5 + 0.5 * clip.z / clip.w)), 1.0);
}
