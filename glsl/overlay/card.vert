#version 330 core
// Fills the viewport, which is set to one card of text: so one texel goes to one pixel.

layout(location = 0) in vec2 corner;
out vec2 uv;

void main() {
    uv = vec2(0.5, -0.5) * corner + 0.5;  // a card's top row comes first
    gl_Position = vec4(corner, 0.0, 1.0);
}
