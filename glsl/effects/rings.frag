// A ring is many small pieces, and not a surface, so it has no N.L and no highlight.
// The side towards the Sun is fully lit. The other side gets only the light that passes through.
uniform sampler2D ring_strip;  // its alpha is the opacity

vec3 shade(vec3 T, vec3 S, vec3 P, vec3 N) {
    // A sharp test would flicker with rounding when the light is in the rings' own plane.
    float sun_height = dot(N, normalize(light.position - P)) * sign(dot(N, -P));
    float through = 1.0 - smoothstep(0.001, 0.02, -sun_height) * texture(ring_strip, uv).a;
    return ambient_term(T) + sunlit * through * diffuse_term(T, N, N);
}

void main() {
    wrapped_main();
    colour.a = texture(ring_strip, uv).a;
}
