// Stand-ins for what comes beside the library: mouse controls, loaders and passes.

(/** @param {Host} host */ (host) => {
  const { dom, three, standIns } = host;

  /** Calls back as soon as the running script has ended. @type {(handler: unknown, value: unknown) => void} */
  const deliver = (handler, value) => {
    if (typeof handler !== "function") return;
    host.invoke(() => Promise.resolve().then(() => {
      handler(value);
      three.hasNews = true;
    }));
  };

  /** @type {(THREE: any, name: string, aims: boolean) => unknown} */
  const controls = (THREE, name, aims) => {
    /** @this {any} @param {any} camera */
    function Controls(camera) {
      Object.assign(this, { $isHost: true, object: camera, target: new THREE.Vector3(), keys: {}, mouseButtons: {}, touches: {} });
      this.center = this.target;
      if (!aims) host.api.$warnLooks(`\`${name}\``);
      this.update();
    }
    for (const method of "dispose reset saveState addEventListener removeEventListener listenToKeyEvents handleResize lock unlock attach detach connect setMode lookAt moveForward moveRight".split(" ")) {
      Controls.prototype[method] = () => {};
    }
    Controls.prototype.getHelper = () => new THREE.Object3D();
    Controls.prototype.getObject = /** @this {any} */ function () {
      return this.object;
    };
    // The picture has an orbit of its own, so all that is left to do is to aim the camera.
    Controls.prototype.update = /** @this {any} */ function () {
      if (aims) this.object?.lookAt?.(this.target);
    };
    return Controls;
  };

  /** A group with a mesh for each object and material. @type {(THREE: any, text: string, materials: any) => any} */
  const parseObj = (THREE, text, materials) => {
    /** @type {Record<string, number[][]>} */
    const lists = { v: [], vt: [], vn: [] };
    /** @type {{name: string, material: string, corners: string[]}[]} */
    const pieces = [{ name: "", material: "", corners: [] }];
    for (const line of text.split("\n")) {
      const [[kind, ...rest], last] = [line.trim().split(/\s+/), pieces[pieces.length - 1]];
      if (Object.hasOwn(lists, kind)) lists[kind].push(rest.map(Number));
      else if (kind === "o" || kind === "g") pieces.push({ name: rest.join(" "), material: last.material, corners: [] });
      else if (kind === "usemtl") pieces.push({ name: last.name, material: rest.join(" "), corners: [] });
      else if (kind === "f") {
        // An index below zero counts back from the latest.
        const absolute = rest.map((corner) => corner.split("/").map((index, slot) => (+index < 0 ? Object.values(lists)[slot].length + +index + 1 : index)).join("/"));
        for (let at = 2; at < absolute.length; at++) last.corners.push(absolute[0], absolute[at - 1], absolute[at]);
      }
    }
    const group = new THREE.Group();
    for (const { name, material, corners } of pieces.filter((piece) => piece.corners.length)) {
      const [geometry, indices] = [new THREE.BufferGeometry(), corners.map((corner) => corner.split("/"))];
      ["position", "uv", "normal"].forEach((attribute, slot) => {
        const [list, size] = [Object.values(lists)[slot], attribute === "uv" ? 2 : 3];
        if (!indices[0][slot]) return;
        const numbers = new Float32Array(size * indices.length);
        indices.forEach((index, at) => numbers.set(list[+index[slot] - 1]?.slice(0, size) ?? [], size * at));
        (geometry.setAttribute ?? geometry.addAttribute).call(geometry, attribute, new THREE.BufferAttribute(numbers, size));
      });
      group.add(Object.assign(new THREE.Mesh(geometry, materials?.materials[material] ?? new THREE.MeshPhongMaterial()), { name }));
    }
    return group;
  };

  /** @type {(THREE: any, text: string) => object} */
  const parseMtl = (THREE, text) => {
    /** @type {Record<string, any>} */
    const materials = {};
    let material;
    for (const [kind, ...rest] of text.split("\n").map((line) => line.trim().split(/\s+/))) {
      if (kind === "newmtl") material = materials[rest.join(" ")] = new THREE.MeshPhongMaterial();
      else if (kind === "Kd") material?.color.setRGB(...rest.map(Number), THREE.SRGBColorSpace);
      else if (kind === "map_Kd" && material) material.map = Object.assign(new THREE.Texture(), { $path: rest.at(-1) });
    }
    return { materials, preload() {} };
  };

  /** @type {(parse: (text: string, loader: any) => unknown) => any} */
  const loader = (parse) => {
    class Loader {
      $isHost = true;
      path = "";

      /** @param {string} address @param {unknown} [onLoad] @param {unknown} [_] @param {unknown} [onError] */
      load(address, onLoad, _, onError) {
        const text = dom.readFile(this.path + address);
        if (text === undefined) deliver(onError, new Error(`${address} is not here`));
        else deliver(onLoad, this.parse(text));
      }

      /** @param {string} address */
      loadAsync(address) {
        return new Promise((resolve, reject) => this.load(address, resolve, undefined, reject));
      }

      /** @param {string} text */
      parse(text) {
        return parse(text, this);
      }
    }
    for (const field of ["Path", "Materials", "ResourcePath", "TexturePath", "BaseUrl", "MaterialOptions", "ResponseType", "RequestHeader", "WithCredentials", "CrossOrigin"]) {
      Reflect.set(Loader.prototype, `set${field}`, /** @this {object} */ function (/** @type {unknown} */ value) {
        return Object.assign(this, { [field.toLowerCase()]: value });
      });
    }
    return Loader;
  };

  class FileLoader extends loader((text) => text) {
    /** @param {string} address @param {unknown[]} handlers */
    load(address, ...handlers) {
      if (this.responsetype === "arraybuffer") host.api.$warn("A model in a binary file");
      else super.load(address, ...handlers);
    }
  }

  class EffectComposer {
    $isHost = true;
    /** @type {any[]} */
    passes = [];

    /** @param {any} renderer */
    constructor(renderer) {
      this.renderer = renderer;
    }

    /** @param {unknown} pass */
    addPass(pass) {
      this.passes.push(pass);
    }

    render() {
      const { scene, camera } = this.passes.find((pass) => pass instanceof RenderPass) ?? {};
      if (scene) this.renderer.render(scene, camera);
    }

    setSize() {}

    setPixelRatio() {}
  }

  class RenderPass {
    /** @param {unknown} scene @param {unknown} camera */
    constructor(scene, camera) {
      this.scene = scene;
      this.camera = camera;
    }
  }

  three.installers.push((/** @type {any} */ THREE) => {
    const own = { EffectComposer, RenderPass, FileLoader, MTLLoader: loader((text) => parseMtl(THREE, text)) };
    Object.assign(own, { OBJLoader: loader((text, { materials }) => parseObj(THREE, text, materials)) });
    for (const name of ["Orbit", "Trackball", "Arcball", "Map"]) Reflect.set(own, `${name}Controls`, controls(THREE, name, true));
    for (const name of ["Fly", "FirstPerson", "PointerLock", "Transform", "Drag"]) Reflect.set(own, `${name}Controls`, controls(THREE, `${name}Controls`, false));
    Object.assign(standIns, own, { WebGL: { isWebGLAvailable: () => true, isWebGL2Available: () => true } });
    Object.assign(THREE, own);
    host.offer(own);

    // An image is here from the start, so that the first frame has it.
    if (THREE.TextureLoader) {
      THREE.TextureLoader.prototype.load = function (/** @type {string} */ address, /** @type {unknown} */ onLoad) {
        const path = (this.path ?? "") + address;
        const [width = 1, height = 1] = host.api.$imageSize(path) ?? [];
        const texture = Object.assign(new THREE.Texture({ src: path, width, height }), { $path: path });
        deliver(onLoad, texture);
        return texture;
      };
    }
    if (THREE.ImageUtils?.loadTexture) {
      THREE.ImageUtils.loadTexture = function (/** @type {string} */ address) {
        return Object.assign(new THREE.Texture(), { $path: address });
      };
    }
    if (THREE.CubeTextureLoader) THREE.CubeTextureLoader.prototype.load = () => new THREE.CubeTexture();

    const { makeStandIn } = host;
    host.makeStandIn = (name) => {
      if (!name.endsWith("Geometry")) return makeStandIn(name);
      return function () {
        host.api.$warn(`\`${name}\``);
        return new THREE.BufferGeometry();
      };
    };
    const isAddOn = (/** @type {unknown} */ name) => typeof name === "string" && /(Loader|Controls|Pass|Shader|Generator|Renderer|Effect|RenderTarget|TextGeometry)$/.test(name);
    Object.setPrototypeOf(THREE, new Proxy({}, { get: (plain, name) => (isAddOn(name) ? host.makeStandIn(String(name)) : Reflect.get(plain, name)) }));
    THREE.PMREMGenerator = host.makeStandIn("PMREMGenerator");
    THREE.default = THREE;
  });
});
