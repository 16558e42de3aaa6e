// Wrong on purpose. The grader declares a `uniform bool made_NAME` for each mistake in functions.toml.

vec3 diffuse_term(vec3 T, vec3 N, vec3 L) {
    if (made_unnormalised) N = normal_view;
    float facing = max(dot(N, L), 0.0);
    if (made_no_clamp) facing = dot(N, L);
    if (made_absolute) facing = abs(dot(N, L));
    if (made_reversed) facing = max(-dot(N, L), 0.0);

    vec3 term = vec3(facing);
    if (!made_no_map) term *= T;
    if (!made_no_light) term *= light.diffuse;
    if (!made_no_material) term *= material.diffuse;
    return term;
}

vec3 specular_term(vec3 S, vec3 N, vec3 L, vec3 V) {
    if (made_unnormalised) N = normal_view;
    if (!made_at_night && dot(N, L) <= 0.0) return vec3(0.0);
    float cosine = dot(reflect(made_reversed ? L : -L, N), V);
    if (made_blinn) cosine = dot(N, normalize(L + V));
    if (!made_no_clamp) cosine = max(cosine, 0.0);

    vec3 term = material.specular * pow(cosine, made_fixed_exponent ? 32.0 : material.shininess);
    if (!made_no_map) term *= S;
    if (!made_no_light) term *= light.specular;
    if (made_times_diffuse) term *= dot(N, L);
    return term;
}
