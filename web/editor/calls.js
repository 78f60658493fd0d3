// Completion of each dialect's calls, with a place for each argument.

import { snippetCompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";

const SKETCH = `translate(x, y) rotate(angle) rotateX(angle) rotateY(angle) rotateZ(angle) scale(factor) shearX(angle) shearY(angle)
  applyMatrix(a, b, c, d, e, f) resetMatrix() push() pop() background(colour) fill(red, green, blue) noFill()
  stroke(red, green, blue) noStroke() strokeWeight(width) rect(x, y, width, height) rectMode(mode) square(x, y, size)
  ellipse(x, y, width, height) ellipseMode(mode) circle(x, y, diameter) arc(x, y, width, height, start, stop)
  line(x1, y1, x2, y2) point(x, y) triangle(x1, y1, x2, y2, x3, y3) quad(x1, y1, x2, y2, x3, y3, x4, y4) beginShape()
  vertex(x, y) endShape(CLOSE) text(words, x, y) textSize(size) box(width, height, depth) sphere(radius) lights()
  ambientLight(red, green, blue) directionalLight(red, green, blue, x, y, z) perspective(fovy, aspect, near, far)
  camera(eyeX, eyeY, eyeZ, atX, atY, atZ, upX, upY, upZ) radians(degrees) degrees(radians) millis()
  map(value, fromLow, fromHigh, toLow, toHigh) lerp(from, to, share) constrain(value, low, high)`;

/** @type {Record<string, string>} */
const CALLS = {
  canvas: `save() restore() translate(x, y) rotate(radians) scale(x, y) transform(a, b, c, d, e, f) setTransform(a, b, c, d, e, f)
    getTransform() resetTransform() beginPath() closePath() moveTo(x, y) lineTo(x, y) rect(x, y, width, height)
    roundRect(x, y, width, height, radius) arc(x, y, radius, start, end) arcTo(x1, y1, x2, y2, radius)
    ellipse(x, y, radiusX, radiusY, rotation, start, end) quadraticCurveTo(controlX, controlY, x, y)
    bezierCurveTo(x1, y1, x2, y2, x, y) fill() stroke() clip() fillRect(x, y, width, height) strokeRect(x, y, width, height)
    clearRect(x, y, width, height) fillText(text, x, y) drawImage(image, x, y) setLineDash(lengths)
    createLinearGradient(x0, y0, x1, y1) fillStyle strokeStyle lineWidth lineCap lineJoin globalAlpha font`,
  gl: `glPushMatrix() glPopMatrix() glLoadIdentity() glMatrixMode(mode) glTranslatef(x, y, z) glRotatef(degrees, x, y, z)
    glScalef(x, y, z) glMultMatrixf(matrix) glLoadMatrixf(matrix) glColor3f(red, green, blue) glColor4f(red, green, blue, alpha)
    glBegin(kind) glEnd() glVertex2f(x, y) glVertex3f(x, y, z) glNormal3f(x, y, z) glClear(buffers)
    glClearColor(red, green, blue, alpha) glEnable(feature) glDisable(feature) glLineWidth(width) glViewport(x, y, width, height)
    glOrtho(left, right, bottom, top, near, far) glFrustum(left, right, bottom, top, near, far)
    gluPerspective(fovy, aspect, near, far) gluLookAt(eyeX, eyeY, eyeZ, atX, atY, atZ, upX, upY, upZ)
    gluOrtho2D(left, right, bottom, top) gluNewQuadric() gluCylinder(quadric, base, top, height, slices, stacks)
    gluDisk(quadric, inner, outer, slices, loops) gluSphere(quadric, radius, slices, stacks) glutSolidCube(size) glutWireCube(size)
    glutSolidSphere(radius, slices, stacks) glutWireSphere(radius, slices, stacks) glutSolidCone(base, height, slices, stacks)
    glutSolidTorus(inner, outer, sides, rings) glutPostRedisplay() glutSwapBuffers() glutGet(GLUT_ELAPSED_TIME)`,
  p5: `${SKETCH} createCanvas(width, height) createSlider(low, high, start) angleMode(DEGREES) cylinder(radius, height)
    cone(radius, height) torus(radius, tube) ellipsoid(x, y, z) plane(width, height) normalMaterial()`,
  processing: `${SKETCH} size(width, height) pushMatrix() popMatrix() pushStyle() popStyle()`,
  three: `Group() Mesh(geometry, material) BoxGeometry(width, height, depth) SphereGeometry(radius) ConeGeometry(radius, height)
    CylinderGeometry(topRadius, bottomRadius, height) TorusGeometry(radius, tube) MeshStandardMaterial(settings) AxesHelper(size)
    attach(child) clone() lookAt(x, y, z) rotateX(radians) rotateY(radians) rotateZ(radians) getWorldPosition(target)
    degToRad(degrees) position rotation quaternion scale matrixWorld matrixAutoUpdate`,
  shader: `uniformMatrix4fv(location, isTransposed, matrix) uniform4f(location, red, green, blue, alpha) uniform3fv(location, numbers)
    drawArrays(mode, first, count) drawElements(mode, count, type, offset) getUniformLocation(program, name)
    bindBuffer(target, buffer) bufferData(target, numbers, usage) clearColor(red, green, blue, alpha)`,
  svg: "translate(x, y) rotate(degrees) scale(x, y) skewX(degrees) skewY(degrees) matrix(a, b, c, d, e, f)",
  matrix: `mpush() mpop() mclear() identity() translate(x, y, z) rotateX(radians) rotateY(radians) rotateZ(radians) scale(x, y, z)
    addNewGeometry() multiplySeries(result, first, second) render(matrix)`,
};

/** @param {string} dialect @returns {import("@codemirror/autocomplete").CompletionSource} */
export function completeCall(dialect) {
  const options = [...(CALLS[dialect] ?? "").matchAll(/(\w+)(?:\(([^)]*)\))?/g)].map(([, label, list]) => {
    if (list === undefined) return { label };
    const places = list.replace(/\w+/g, (name) => `\${${name}}`);
    return snippetCompletion(`${label}(${places})\${}`, { label, detail: `(${list})` });
  });
  return (context) => {
    const word = context.matchBefore(/\w*/);
    if (!word || /comment|string|^text$/i.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
    const isMember = context.state.sliceDoc(word.from - 1, word.from) === "." && !/^\d/.test(word.text);
    const isWanted = dialect === "canvas" ? isMember && word.text : word.text.length >= 2;
    if (!isWanted && !context.explicit) return null;
    // Only what begins with the letters typed, so that a name of the student's own is left alone.
    const matching = options.filter(({ label }) => label.toLowerCase().startsWith(word.text.toLowerCase()));
    return { from: word.from, options: matching };
  };
}
