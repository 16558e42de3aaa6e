// Blue where a triangle runs counter-clockwise on the screen, orange where it runs clockwise.
void main() {
    vec3 tint = gl_FrontFacing ? vec3(0.2, 0.5, 1.0) : vec3(1.0, 0.55, 0.1);
    colour = vec4(tint * (0.5 + 0.5 * abs(normalize(normal_view).z)), 1.0);
}
