// Clips to the scene camera's frustum, -w <= x, y, z <= w, while an observer looks on.
uniform mat4 camera_projection;
out float gl_ClipDistance[6];

void main() {
    wrapped_main();
    vec4 clip = camera_projection * vec4(position_view, 1.0);
    gl_ClipDistance[0] = clip.w + clip.x;
    gl_ClipDistance[1] = clip.w - clip.x;
    gl_ClipDistance[2] = clip.w + clip.y;
    gl_ClipDistance[3] = clip.w - clip.y;
    gl_ClipDistance[4] = clip.w + clip.z;
    gl_ClipDistance[5] = clip.w - clip.z;
}
