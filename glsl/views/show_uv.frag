// u as red and v as green.
void main() {
    colour = vec4(uv, 0.0, 1.0);
}
