// Hands geometry and materials to the recorder, each once.

(/** @param {Host} host */ (host) => {
  const { api, three } = host;
  const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES] = [0, 1, 2, 3, 4];
  const CLAMP = 1001;
  /** For each geometry, the numbers of its pieces, and the state that they were made from. @type {WeakMap<object, {version: number, pieces: Map<string, number>}>} */
  const stored = new WeakMap();
  /** @type {Map<object, number>} */
  const materials = new Map();
  let count = 0;

  /** @type {(attribute: any, size: number) => ArrayBuffer | undefined} */
  const floats = (attribute, size) => {
    if (!attribute) return undefined;
    const { array, itemSize, count = array.length / itemSize } = attribute;
    if (array instanceof Float32Array && itemSize === size && !attribute.data) return array.slice().buffer;
    const all = new Float32Array(count * size);
    const getters = ["getX", "getY", "getZ"].slice(0, Math.min(size, itemSize));
    for (let index = 0; index < count; index++) getters.forEach((get, axis) => (all[index * size + axis] = attribute[get](index)));
    return all.buffer;
  };

  /** Positions, normals, colours, places on the map and indices. @type {(geometry: any, material: any, group: any) => unknown[]} */
  const fromBuffers = ({ attributes, index = attributes.index, drawRange = { start: 0, count: Infinity } }, material, group) => {
    const total = index?.array.length ?? attributes.position.count ?? attributes.position.array.length / 3;
    const start = Math.max(drawRange.start, group?.start ?? 0);
    const end = Math.min(total, drawRange.start + drawRange.count, group ? group.start + group.count : total);
    const indices = index ? new Uint32Array(index.array.slice(start, end)) : new Uint32Array(Math.max(end - start, 0)).map((_, at) => start + at);
    const normals = material.flatShading ? undefined : attributes.normal;
    return [floats(attributes.position, 3), floats(normals, 3), floats(material.vertexColors && attributes.color, 3), floats(attributes.uv, 2), indices.buffer];
  };

  /** The same, from the `Geometry` of revisions before 125. @type {(geometry: any, material: any, group: any, hasFaces: boolean) => unknown[]} */
  const fromFaces = (geometry, material, group, hasFaces) => {
    /** @type {number[][]} */
    const [positions, normals, colours, uvs] = [[], [], [], []];
    /** @type {(point: any, normal?: any, colour?: any, uv?: any) => void} */
    const add = (point, normal, colour, uv) => {
      positions.push(point.x, point.y, point.z);
      if (normal && !material.flatShading) normals.push(normal.x, normal.y, normal.z);
      else normals.push(0, 0, 0);
      if (material.vertexColors) colours.push(colour?.r ?? 1, colour?.g ?? 1, colour?.b ?? 1);
      if (material.map) uvs.push(uv?.x ?? 0, uv?.y ?? 0);
    };
    if (!hasFaces) geometry.vertices.forEach((/** @type {any} */ point, /** @type {number} */ at) => add(point, undefined, geometry.colors[at]));
    for (let at = 0; hasFaces && at < geometry.faces.length; at++) {
      const face = geometry.faces[at];
      if (group && face.materialIndex !== group.materialIndex) continue;
      const corners = [face.a, face.b, face.c, face.d];
      for (const corner of face.d === undefined ? [0, 1, 2] : [0, 1, 2, 0, 2, 3]) {
        add(geometry.vertices[corners[corner]], face.vertexNormals[corner], face.vertexColors[corner] ?? face.color, geometry.faceVertexUvs[0]?.[at]?.[corner]);
      }
    }
    const indices = new Uint32Array(positions.length / 3).map((_, at) => at);
    return [...[positions, normals, colours, uvs].map((numbers) => new Float32Array(numbers).buffer), indices.buffer];
  };

  /** @type {(node: any) => number} */
  const primitiveOf = (node) => {
    const { Line, Points, PointCloud, ParticleSystem } = three.THREE;
    if (node instanceof Line) return node.type === "LineSegments" || node.isLineSegments || (node.mode ?? node.type) === 1 ? LINES : node.isLineLoop ? LINE_LOOP : LINE_STRIP;
    return node instanceof (Points ?? PointCloud ?? ParticleSystem) ? POINTS : TRIANGLES;
  };

  /** @type {(geometry: any) => number} */
  const versionOf = (geometry) => {
    const { position, color } = geometry.attributes ?? {};
    if (position) return (position.version ?? position.data?.version ?? 0) + (color?.version ?? 0) + position.array.length + ((geometry.drawRange?.count ?? 0) % 1e9 || 0) + (position.$number ??= ++count) * 1e3;
    if (geometry.verticesNeedUpdate || geometry.colorsNeedUpdate) geometry.$version = ++count;
    geometry.verticesNeedUpdate = geometry.colorsNeedUpdate = false;
    return geometry.$version ?? 0;
  };

  /** @type {(material: any) => number} */
  const describe = (material) => {
    const { THREE } = three;
    const { color, emissive, specular, map, metalness = 0, roughness } = material;
    const isCustom = material instanceof THREE.ShaderMaterial;
    if (isCustom) api.$warnLooks("A material's own shader");
    const shading = isCustom || !color ? "studio" : emissive ? "lit" : "unlit";
    const path = map && (map.$path ?? map.image?.src ?? map.sourceFile);
    if (map && typeof path !== "string") api.$warnLooks("A texture that is not from an image file");
    const { repeat, offset, flipY = true } = map ?? {};
    const placing = map && [repeat.x, flipY ? -repeat.y : repeat.y, offset.x, flipY ? 1 - offset.y : offset.y, map.wrapS !== CLAMP, map.wrapT !== CLAMP];
    const glow = emissive && material.emissiveIntensity !== undefined ? emissive.clone().multiplyScalar(material.emissiveIntensity) : emissive;
    const isRough = roughness !== undefined;
    const gleam = isRough ? color.clone().multiplyScalar(metalness).addScalar(0.2).multiplyScalar((1 - roughness) ** 2) : specular;
    // Without an environment to reflect, the real renderer leaves a metal dark.
    const body = metalness && !three.isStudio ? color.clone().multiplyScalar(1 - 0.8 * metalness) : color;
    const shininess = isRough ? 2 / Math.max(roughness, 0.2) ** 4 : material.shininess ?? 30;
    return api.$material(
      ...[shading, body?.getHex() ?? 0xb0b4bc, material.transparent ? material.opacity : 1, glow?.getHex() ?? 0, gleam?.getHex() ?? 0, shininess],
      ...[material.side ?? 0, material.isPointsMaterial ? 3 : 1, typeof path === "string" ? path : null, placing, material.transparent || material.alphaTest > 0],
    );
  };

  /** @type {(node: any, material: any, group: any) => void} */
  const drawPiece = (node, material, group) => {
    if (!(material instanceof three.THREE.Material) || material.visible === false) return;
    const { geometry, $note: note } = node;
    let look = materials.get(material);
    if (look === undefined) materials.set(material, (look = describe(material)));
    const version = versionOf(geometry);
    const flags = (material.wireframe ? 1 : 0) + (material.vertexColors ? 2 : 0) + (material.flatShading ? 4 : 0) + (material.map ? 8 : 0);
    const last = note.piece;
    if (last && !group && last.geometry === geometry && last.version === version && last.flags === flags && api.$draw(note.made, last.number, look)) return;

    if (stored.get(geometry)?.version !== version) stored.set(geometry, { version, pieces: new Map() });
    const [primitive, pieces] = [primitiveOf(node), stored.get(geometry)?.pieces ?? new Map()];
    const key = `${primitive} ${flags} ${group?.start} ${group?.materialIndex}`;
    if (!pieces.has(key) || !api.$draw(note.made, pieces.get(key), look)) {
      const arrays = geometry.attributes ? fromBuffers(geometry, material, group) : fromFaces(geometry, material, group, primitive === TRIANGLES);
      pieces.set(key, ++count);
      api.$geometry(count, primitive, ...arrays, material.wireframe, group ? "" : geometry.type);
      api.$draw(note.made, count, look);
    }
    if (!group) note.piece = { geometry, version, flags, number: pieces.get(key) };
  };

  /** @param {any} node */
  three.draw = (node) => {
    const { geometry, material } = node;
    if (!(geometry.attributes?.position?.array?.length > 0 || geometry.vertices?.length > 0)) return;
    const several = Array.isArray(material) ? material : material.materials;
    if (!several) return drawPiece(node, material, undefined);
    const groups = geometry.attributes ? geometry.groups : several.map((/** @type {unknown} */ _, /** @type {number} */ materialIndex) => ({ materialIndex }));
    for (const group of groups) drawPiece(node, several[group.materialIndex], group);
  };
  three.forgetMaterials = () => materials.clear();
});
