// What the depth buffer holds: white at the near plane, dark grey at the far one.
void main() {
    colour = vec4(vec3(1.0 - 0.8 * gl_FragCoord.z), 1.0);
}
