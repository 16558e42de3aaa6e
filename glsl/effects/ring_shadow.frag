// The rings' shadow on their planet: follow the ray to the light as far as the rings' plane, y = 0.
uniform sampler2D ring_strip;  // its alpha is the opacity
uniform mat4 rings_from_view;
uniform vec2 ring_edges;  // inner and outer

vec3 shade(vec3 T, vec3 S, vec3 P, vec3 N) {
    vec3 start = vec3(rings_from_view * vec4(P, 1.0));
    vec3 end = vec3(rings_from_view * vec4(light.position, 1.0));
    if (start.y * end.y < 0.0) {
        float radius = length(mix(start, end, start.y / (start.y - end.y)));
        float u = (radius - ring_edges.x) / (ring_edges.y - ring_edges.x);
        if (u > 0.0 && u < 1.0) sunlit *= 1.0 - textureLod(ring_strip, vec2(u, 0.5), 0.0).a;
    }
    return wrapped_shade(T, S, P, N);
}
