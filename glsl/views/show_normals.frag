// The normal in view space, with x, y and z as red, green and blue: -1 is dark and 1 is bright.
void main() {
    colour = vec4(0.5 + 0.5 * normalize(normal_view), 1.0);
}
