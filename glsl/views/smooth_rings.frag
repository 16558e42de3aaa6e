// Fades the last pixel at a ring's inner and outer edge, which smooths them with one sample.
// Only pixels inside the mesh can be faded, so each edge moves in by half a pixel.
uniform bool rings_behind;       // this is the pass for what is behind a sphere's outline
uniform vec3 rings_background;

void main() {
    wrapped_main();
    float pixels_inside = min(uv.x, 1.0 - uv.x) / max(length(vec2(dFdx(uv.x), dFdy(uv.x))), 1e-9);
    colour.a *= clamp(pixels_inside, 0.0, 1.0);
    if (rings_behind) colour.rgb = colour.a * abs(colour.rgb - rings_background);
}
