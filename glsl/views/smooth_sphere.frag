// Alpha is how much of the pixel the true sphere covers, which smooths the outline with one sample.
in vec4 outline_miss;

void main() {
    wrapped_main();
    float miss = length(outline_miss.xyz) / outline_miss.w;
    float pixels_inside = (1.0 - miss) / max(length(vec2(dFdx(miss), dFdy(miss))), 1e-9);
    colour.a = clamp(pixels_inside + 0.5, 0.0, 1.0);
    if (colour.a == 0.0) discard;  // or its depth would hide the lines behind it
}
