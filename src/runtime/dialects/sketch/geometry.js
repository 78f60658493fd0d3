// `p5.Geometry`: a mesh that a sketch fills in by itself, and draws with `model`.

(/** @param {Host} host */ (host) => {
  const { api, sketch } = host;
  /** @type {unknown} */
  let triangles;

  class Geometry {
    $isHost = true;
    /** @type {{ x: number, y: number, z: number }[]} */
    vertices = [];
    /** @type {number[][]} */
    faces = [];
    /** @type {unknown[]} */
    uvs = [];
    /** @type {unknown[]} */
    vertexNormals = [];

    /** @param {(this: Geometry) => void} [build] */
    constructor(detailX = 1, detailY = 1, build = undefined) {
      this.detailX = detailX;
      this.detailY = detailY;
      build?.call(this);
    }

    /** Reads the vertices as rows of a grid, and splits each cell in two. */
    computeFaces() {
      const row = this.detailX + 1;
      this.faces = [];
      for (let corner = 0; corner < row * this.detailY; corner++) {
        if (corner % row === this.detailX) continue;
        this.faces.push([corner, corner + 1, corner + row], [corner + row, corner + 1, corner + row + 1]);
      }
      return this;
    }

    $draw() {
      api.beginShape((triangles ??= api.$constants().TRIANGLES));
      for (const index of this.faces.flat()) {
        const vertex = this.vertices[index];
        if (!vertex) throw new RangeError(`A face of this geometry uses vertex ${index}, but there are only ${this.vertices.length}.`);
        api.vertex(vertex.x, vertex.y, vertex.z);
      }
      api.endShape();
    }
  }
  // Each face is lit as the flat triangle that it is.
  for (const name of "computeNormals averageNormals averagePoleNormals clearColors flipU flipV".split(" ")) {
    Object.assign(Geometry.prototype, {
      [name]() {
        return this;
      },
    });
  }
  Object.assign(Geometry.prototype, { normalize: () => host.refuse("Normalising a geometry is not supported.") });
  sketch.Geometry = Geometry;
});
