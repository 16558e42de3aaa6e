// Gouraud shading: the light was worked out at the vertices, and arrives interpolated.
smooth in vec3 scattered;
smooth in vec3 shine;

vec3 shade(vec3 T, vec3 S, vec3 P, vec3 N) {
    return T * scattered + S * shine;
}
