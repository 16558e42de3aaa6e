#version 330 core
// One texel to one pixel, so that text stays sharp.

uniform sampler2D card;
uniform ivec2 top_left;
out vec4 colour;

void main() {
    ivec2 texel = (ivec2(gl_FragCoord.xy) - top_left) * ivec2(1, -1);
    colour = vec4(texelFetch(card, texel, 0).rgb, 1.0);
}
