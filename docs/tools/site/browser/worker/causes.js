// A GL error has only a code. The context's state, just after it, often shows the cause.

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} name Of the function that failed.
 * @param {number} code
 * @param {number[]} given
 * @param {any} objects Emscripten's tables of them, by handle.
 * @returns {string} It is "" if nothing shows the cause.
 */
export function usualCause(gl, name, code, given, objects) {
  const lacks = (/** @type {number} */ binding) => !gl.getParameter(binding);
  const isDraw = /^glDraw(Arrays|Elements|RangeElements)/.test(name);

  if (name === "glActiveTexture")
    return "It takes GL_TEXTURE0 plus the unit's number, and not the number alone.";
  if (code === gl.INVALID_ENUM) return "Check its constants. If they are right, this needs the desktop.";
  if (/^gl(Buffer(Sub)?Data|VertexAttribI?Pointer)$/.test(name)) {
    if (given[0] === gl.ELEMENT_ARRAY_BUFFER && lacks(gl.ELEMENT_ARRAY_BUFFER_BINDING)) {
      return "No element buffer is bound. Call glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, ...) first.";
    }
    if ((given[0] === gl.ARRAY_BUFFER || name.endsWith("Pointer")) && lacks(gl.ARRAY_BUFFER_BINDING)) {
      return "No buffer is bound. Call glBindBuffer(GL_ARRAY_BUFFER, ...) first.";
    }
  }
  if (/VertexAttrib/.test(name) && given[0] < 0) {
    return "The location is -1: the vertex shader has no input of that name, or never uses it.";
  }
  if (/^gl(Tex|GenerateMipmap)/.test(name) && given[0] === gl.TEXTURE_2D && lacks(gl.TEXTURE_BINDING_2D)) {
    return "No texture is bound. Call glBindTexture first.";
  }
  if (/^gl(UseProgram|GetUniformLocation|GetAttribLocation)$/.test(name)) {
    const program = objects.programs[given[0]];
    if (!program) return "That number is not a program's handle.";
    return `The program is not linked. ${gl.getProgramInfoLog(program) || "Call glLinkProgram first."}`;
  }
  if ((isDraw || name.startsWith("glUniform")) && lacks(gl.CURRENT_PROGRAM)) {
    return "No program is in use. Call glUseProgram first.";
  }
  if (name.startsWith("glUniform")) {
    return "Does this call fit the uniform's type and size? Is the location from the program that is in use?";
  }
  if (
    (isDraw || name === "glClear") &&
    gl.checkFramebufferStatus(gl.DRAW_FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE
  ) {
    return "The framebuffer is not complete. Check its attachments.";
  }
  if (isDraw && name.includes("Elements") && lacks(gl.ELEMENT_ARRAY_BUFFER_BINDING)) {
    return "This vertex array has no element buffer. Bind one while the vertex array is bound.";
  }
  for (let location = 0; isDraw && location < gl.getParameter(gl.MAX_VERTEX_ATTRIBS); location++) {
    const isEnabled = gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_ENABLED);
    if (isEnabled && !gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)) {
      return `Attribute ${location} has no buffer. Call glBindBuffer, and then glVertexAttribPointer.`;
    }
  }
  return isDraw ? "Check its arguments. Is the count more than the buffers hold?" : "";
}
