#version 330 core
// Fades the outermost pixel, so that a line is smooth even with no multisampling.

uniform float width;
uniform vec4 line_colour;
noperspective in float from_middle;
out vec4 colour;

void main() {
    colour = vec4(line_colour.rgb, line_colour.a * clamp(0.5 * width + 0.5 - abs(from_middle), 0.0, 1.0));
}
