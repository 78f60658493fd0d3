// Reads an OBJ file for tinyobj.hpp and assimp.hpp. Each function is given an empty struct of each kind that it must make.
/* global $cFiles, $cRefuse, $cZero */

(() => {
  const FLIPS = 0x800000;
  /** @typedef {{name: string, corners: number[][], materials: number[]}} Shape A corner has a vertex, a place on the image and a normal. */

  /** @type {(blank: any, fields: object) => any} */
  const like = (blank, fields) => Object.assign($cZero(blank.constructor), fields);
  const linesOf = (/** @type {string} */ text) => (text.match(/[^\n]+/g) ?? []).map((line) => /** @type {string[]} */ (line.match(/\S+/g) ?? [""]));
  const float = (/** @type {string} */ word) => Math.fround(+word || 0);

  /** @type {(path: string) => any[]} */
  const readMaterials = (path) => {
    /** @type {any[]} */
    const materials = [];
    /** @type {Record<string, string>} */
    const FIELDS = { Ka: "ambient", Kd: "diffuse", Ks: "specular", Ke: "emission", Ns: "shininess", d: "dissolve", map_Kd: "diffuse_texname", map_Ks: "specular_texname" };
    for (const words of linesOf($cFiles.find(path) ?? "")) {
      if (words[0] === "newmtl") materials.push({ name: words[1] ?? "", shininess: 1, dissolve: 1 });
      else if (materials.length && Object.hasOwn(FIELDS, words[0])) {
        materials.at(-1)[FIELDS[words[0]]] = words[0][0] === "K" ? [words[1], words[2], words[3]].map(float) : words[0][0] === "m" ? words.at(-1) : float(words[1]);
      }
    }
    return materials;
  };

  /** Faces are cut into triangles. A shape ends at each `o` or `g`, and if `splits` at each new material. @param {string} path */
  const read = (path, splits = false) => {
    const text = $cFiles.open(path);
    if (text === null) return undefined;
    /** @type {{lists: number[][], shapes: Shape[], materials: any[]}} */
    const model = { lists: [[], [], []], shapes: [{ name: "", corners: [], materials: [] }], materials: [] };
    const { lists, shapes } = model;
    let [shape, material] = [shapes[0], -1];
    /** @type {(word: string | undefined, list: number, size: number) => number} */
    const index = (word, list, size) => (!word ? -1 : +word < 0 ? lists[list].length / size + +word : +word - 1);
    for (const words of linesOf(text)) {
      const kind = words[0];
      if (kind === "v" || kind === "vn") lists[kind === "v" ? 0 : 2].push(float(words[1]), float(words[2]), float(words[3]));
      else if (kind === "vt") lists[1].push(float(words[1]), float(words[2]));
      else if (kind === "f") {
        const corners = words.slice(1).map((word) => word.split("/")).map((parts) => [index(parts[0], 0, 3), index(parts[1], 1, 2), index(parts[2], 2, 3)]);
        for (let at = 2; at < corners.length; at++) {
          shape.corners.push(corners[0], corners[at - 1], corners[at]);
          shape.materials.push(material);
        }
      } else if (kind === "mtllib") model.materials = readMaterials(path.replace(/[^/]*$/, "") + words[1]);
      else if (kind === "usemtl") material = model.materials.findIndex((it) => it.name === words[1]);
      if (kind === "o" || kind === "g" || (splits && kind === "usemtl")) shapes.push((shape = { name: kind === "usemtl" ? shape.name : words[1] ?? "", corners: [], materials: [] }));
    }
    return { ...model, shapes: shapes.filter((it) => it.corners.length) };
  };

  /** A shape with one index for each different corner, and the three lists that it indexes. @type {(lists: number[][], shape: Shape) => [number[], number[][]]} */
  const merged = (lists, shape) => {
    const [known, own] = [new Map(), /** @type {number[][]} */ ([[], [], []])];
    const indices = shape.corners.map((corner) => {
      const key = `${corner[0]} ${corner[1]} ${corner[2]}`;
      if (known.has(key)) return known.get(key);
      corner.forEach((at, list) => {
        const size = list === 1 ? 2 : 3;
        for (let part = 0; at >= 0 && part < size; part++) own[list].push(lists[list][at * size + part] ?? 0);
      });
      return known.set(key, known.size).size - 1;
    });
    return [indices, own];
  };

  /** @type {(list: any[], items: any[]) => void} */
  const replace = (list, items) => void (Object.assign(list, items).length = items.length);

  /** @type {Library} */
  const functions = {
    $objIndexed(path, attrib, shapes, shape, index, materials, material) {
      const model = read(path);
      if (!model) return false;
      [attrib.vertices, attrib.texcoords, attrib.normals] = model.lists;
      replace(materials, model.materials.map((it) => like(material, it)));
      replace(shapes, model.shapes.map(({ name, corners, materials: material_ids }) => {
        const indices = corners.map((corner) => Object.assign(new index.constructor(), { vertex_index: corner[0], normal_index: corner[2], texcoord_index: corner[1] }));
        return like(shape, { name, mesh: like(shape.mesh, { indices, num_face_vertices: material_ids.map(() => 3), material_ids }) });
      }));
      return true;
    },
    $objMerged(path, shapes, shape, materials, material) {
      const model = read(path, true);
      if (!model) return false;
      replace(materials, model.materials.map((it) => like(material, it)));
      replace(shapes, model.shapes.map((it) => {
        const [indices, [positions, texcoords, normals]] = merged(model.lists, it);
        return like(shape, { name: it.name, mesh: like(shape.mesh, { positions, normals, texcoords, indices, material_ids: it.materials }) });
      }));
      return true;
    },
    $objScene(path, flags, scene, node, mesh, face, point, material) {
      if (!/\.obj$/i.test(path)) $cRefuse("Models in any format but OBJ are not supported.");
      const model = read(path, true);
      if (!model) return null;
      /** @type {(x: number, y: number, z: number) => object} */
      const at = (x, y, z) => Object.assign(new point.constructor(), { x, y, z });
      const mMeshes = model.shapes.map((it) => {
        const [indices, [positions, places, normals]] = merged(model.lists, it);
        const each = (/** @type {(index: number) => object} */ make) => Array.from({ length: positions.length / 3 }, (_, index) => make(index));
        const [mVertices, mNormals] = [positions, normals].map((list) => each((index) => at(list[3 * index] ?? 0, list[3 * index + 1] ?? 0, list[3 * index + 2] ?? 0)));
        const mFaces = it.materials.map((_, index) => Object.assign(new face.constructor(), { mNumIndices: 3, mIndices: [indices[3 * index], indices[3 * index + 1], indices[3 * index + 2]] }));
        // Tangents serve only the lighting, which is not the program's own here.
        const mTangents = new Array(mVertices.length).fill(point);
        const made = like(mesh, { mNumVertices: mVertices.length, mNumFaces: mFaces.length, mMaterialIndex: it.materials[0] + 1, mVertices, mNormals, mFaces, mTangents, mBitangents: mTangents });
        if (places.length) made.mTextureCoords[0] = each((index) => at(places[2 * index] ?? 0, flags & FLIPS ? 1 - (places[2 * index + 1] ?? 0) : places[2 * index + 1] ?? 0, 0));
        return made;
      });
      const mMaterials = [{}, ...model.materials].map((it) => like(material, { image: it.diffuse_texname ?? "" }));
      const mRootNode = like(node, { mNumMeshes: mMeshes.length, mMeshes: mMeshes.map((_, index) => index) });
      return like(scene, { mNumMeshes: mMeshes.length, mNumMaterials: mMaterials.length, mRootNode, mMeshes, mMaterials });
    },
  };
  Object.assign(globalThis, functions);
})();
