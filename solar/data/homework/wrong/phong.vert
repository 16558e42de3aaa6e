// Wrong on purpose. The grader declares a `uniform bool made_NAME` for each mistake in functions.toml.

vec3 transform_normal(vec3 normal) {
    if (made_unchanged) return normal;
    if (made_on_the_left) return normal * normal_matrix;
    if (made_as_a_point) return vec3(view_from_model * vec4(normal, 1.0));
    if (made_model_view) return mat3(view_from_model) * normal;
    return normal_matrix * normal;
}
