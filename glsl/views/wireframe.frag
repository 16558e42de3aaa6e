// Marks the fragments near an edge, where one of the three weights is close to 0.
in vec3 corner_weights;
uniform bool wire_only;    // or the surface shows between the edges
uniform float wire_width;  // in pixels
uniform float wire_lift;   // away from the background, so that the night side's wires show

void main() {
    wrapped_main();
    vec3 across = dFdx(corner_weights), up = dFdy(corner_weights);
    vec3 pixels_to_edge = corner_weights / sqrt(across * across + up * up);
    bool between = min(pixels_to_edge.x, min(pixels_to_edge.y, pixels_to_edge.z)) > 0.5 * wire_width;
    if (between && wire_only) discard;
    if (!between) colour.rgb = max(wire_lift, 0.0) + (1.0 - abs(wire_lift)) * colour.rgb;
}
