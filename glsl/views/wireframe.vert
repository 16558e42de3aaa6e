// On a mesh that shares no vertices, a vertex's number says which corner of its triangle it is.
out vec3 corner_weights;

void main() {
    wrapped_main();
    corner_weights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
}
