// Blinn's highlight: N.H in place of R.V, where H is half way between the light and the eye.
vec3 specular_term(vec3 S, vec3 N, vec3 L, vec3 V) {
    if (dot(N, L) <= 0.0) return vec3(0.0);
    vec3 H = normalize(L + V);
    return S * light.specular * material.specular * pow(max(dot(N, H), 0.0), material.shininess);
}
