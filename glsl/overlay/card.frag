#version 330 core

uniform sampler2D card;
in vec2 uv;
out vec4 colour;

void main() {
    colour = vec4(texelFetch(card, ivec2(uv * textureSize(card, 0)), 0).rgb, 1.0);
}
