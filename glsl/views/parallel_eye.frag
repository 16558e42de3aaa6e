// An orthographic camera looks along parallel rays, so V is the same everywhere.
vec3 specular_term(vec3 S, vec3 N, vec3 L, vec3 V) {
    return wrapped_specular_term(S, N, L, vec3(0.0, 0.0, 1.0));
}
