// Grows a sphere's mesh on the screen, until it reaches every pixel that the true outline touches.
uniform vec4 outline_eye;      // in model space, with xyz of length 1. w is 0 for an orthographic camera.
uniform float outline_growth;  // as a fraction of the radius

// length(xyz) / w is how far from the centre the line of sight passes: 1 on the outline.
out vec4 outline_miss;

void main() {
    wrapped_main();
    vec2 centre = clip_from_model[3].xy / clip_from_model[3].w;
    gl_Position.xy += outline_growth * (gl_Position.xy - centre * gl_Position.w);
    outline_miss.xyz = (1.0 + outline_growth) * cross(outline_eye.xyz, position_model);
    outline_miss.w = length(outline_eye.w * position_model - outline_eye.xyz);
}
