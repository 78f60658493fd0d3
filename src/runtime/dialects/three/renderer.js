// The one class of the library that is replaced.

/* global document, requestAnimationFrame, innerWidth, innerHeight */

(/** @param {Host} host */ (host) => {
  const { api, three, dom, place } = host;
  /** What the latest frame has rendered. @type {{renderer: any, scene: any, camera: any, area: number, site: number}[]} */
  let passes = [];
  /** @type {WeakMap<object, {all: any[], lights: any[], version: number}>} */
  const surveys = new WeakMap();
  let version = 0;
  three.renders = 0;

  /** @type {(node: any, scene: any) => boolean} */
  const isShownIn = (node, scene) => node === scene || (!!node && node.visible !== false && isShownIn(node.parent, scene));
  /** @type {(node: any) => number[]} */
  const placeOf = (node) => Array.from(node.matrixWorld.elements).slice(12, 15);

  /** @param {any} light */
  const addLight = (light) => {
    const { THREE, revision } = three;
    const isPhysical = revision >= 155;
    const tint = (/** @type {any} */ { r, g, b }) => [r, g, b].map((part) => (part * (light.intensity ?? 1)) / (isPhysical ? Math.PI : 1));
    const [colour, at] = [tint(light.color), placeOf(light)];
    const aim = light.target && placeOf(light.target).map((part, axis) => part - at[axis]);
    if (light instanceof THREE.AmbientLight) return api.$light("ambient", colour);
    if (light instanceof THREE.DirectionalLight) return api.$light("directional", colour, aim.map((/** @type {number} */ part) => -part));
    if (light.groundColor) {
      // Half of the difference between sky and ground comes from above, and is taken away from below.
      const ground = tint(light.groundColor);
      api.$light("ambient", colour.map((part, index) => (part + ground[index]) / 2));
      for (const sign of [1, -1]) api.$light("sky", colour.map((part, index) => (sign * (part - ground[index])) / 2), at.map((part) => sign * part));
      return undefined;
    }
    if (light.distance === undefined) return api.$warnLooks("An area light or a light probe");
    const fading = isPhysical ? [0, 1, 2].map((power) => Number(Math.min(Math.round(light.decay), 2) === power)) : [1, 0, light.distance ? 4 / light.distance ** 2 : 0];
    return api.$light("point", colour, at, fading, aim ?? [0, 0, -1], aim ? Math.cos(light.angle) : -1);
  };

  /** A matrix that the program has set by hand is lost at the next update, unless it has turned that off. @type {(all: any[]) => void} */
  const checkHandSet = (all) => {
    for (const node of all) {
      const sites = node.matrix.$sites;
      const isLast = sites && [node.position, node.rotation, node.quaternion, node.scale].every((vector) => (vector.$sites?.[3] ?? 0) < sites[3]);
      if (!isLast || !node.matrixAutoUpdate) continue;
      const given = Array.from(node.matrix.elements);
      node.updateMatrix();
      if (given.every((entry, index) => Math.abs(entry - node.matrix.elements[index]) < 1e-4 * (1 + Math.abs(entry)))) continue;
      const message = `The renderer makes the matrix of \`${node.$note.name}\` anew from its position, rotation and scale, so this is lost.`;
      api.$report("matrix-overwritten", Math.abs(sites[0]), message, "Set its `matrixAutoUpdate` to false first.");
    }
  };

  /** @type {(renderer: any, scene: any, camera: any) => void} */
  const record = (renderer, scene, camera) => {
    if (three.isGraphChanged) [three.isGraphChanged, version] = [false, version + 1];
    if (surveys.get(scene)?.version !== version) {
      const all = three.survey(scene);
      surveys.set(scene, { all, lights: all.filter((/** @type {unknown} */ it) => it instanceof three.THREE.Light), version });
    }
    const { all = [], lights = [] } = surveys.get(scene) ?? {};
    three.hold();
    if (three.hasHandSetMatrices) checkHandSet(all);
    three.hasHandSetMatrices = false;
    if (!three.isOnlyLooking) {
      if (scene.autoUpdate !== false && scene.matrixWorldAutoUpdate !== false) scene.updateMatrixWorld();
      if (camera && !camera.parent) camera.updateMatrixWorld();
      const paper = scene.background?.getHex?.() ?? (scene.background ? 0x20242c : renderer?.$paper) ?? null;
      if (scene.background && !scene.background.getHex) api.$warnLooks("An image as the background");
      if (renderer?.shadowMap.enabled || renderer?.shadowMapEnabled) api.$warnLooks("Shadows");
      three.isStudio = !lights.length && (!renderer || !!scene.environment);
      const { width = 0, height = 0 } = renderer?.domElement ?? {};
      api.$begin(width, height, paper, three.revision >= 152, three.isStudio);
      if (camera) api.$camera(camera.projectionMatrix.elements, camera.matrixWorld.elements);
      if (scene.environment) api.$light("ambient", [0.6, 0.6, 0.6]);
      for (const light of lights) if (isShownIn(light, scene)) addLight(light);
      three.forgetMaterials();
    }
    three.walk(scene, 0);
    three.renders++;
    three.hasNews = false;
  };

  const renderAgain = () => {
    api.$startOver();
    for (const { renderer, scene, camera, site } of passes) {
      [place[0], place[1]] = [site, null];
      record(renderer, scene, camera);
    }
  };

  /** @this {any} @param {any} [options] */
  function Renderer(options = {}) {
    const canvas = options.canvas ?? document.createElement("canvas");
    dom.surface ??= canvas;
    Object.assign(this, { domElement: canvas, autoClear: true, $isHost: true, shadowMap: {}, xr: new dom.Target(), debug: {}, info: { render: {}, memory: {} } });
    Object.assign(this, { $paper: options.alpha ? null : options.clearColor ?? 0, capabilities: { getMaxAnisotropy: () => 1, isWebGL2: true } });
  }
  /** @type {Record<string, Function> & ThisType<any>} */
  const methods = {
    /** @param {any} scene @param {any} camera @param {unknown} [target] */
    render(scene, camera, target) {
      if (target || this.$target) return api.$warn("Rendering to a texture");
      if (!(camera instanceof three.THREE.Camera)) throw new TypeError("`render` needs a scene and then a camera");
      const isAdded = api.$hasDrawn() && (this.$scissors || !this.autoClear || passes[0]?.renderer !== this);
      const other = isAdded && passes.find((pass) => pass.scene === scene && pass.camera !== camera);
      const area = this.$area ?? this.domElement.width * this.domElement.height;
      if (other) api.$warnLooks("A second view of the scene");
      // Of two views the larger is shown, since the smaller is often a map in a corner.
      if (other && area <= other.area) return undefined;
      if (!isAdded || passes.some((pass) => pass.scene === scene)) {
        if (api.$hasDrawn()) api.$startOver();
        passes = [];
      }
      passes.push({ renderer: this, scene, camera, area, site: place[0] });
      return record(this, scene, camera);
    },
    setSize(width = innerWidth, height = innerHeight) {
      Object.assign(this.domElement, { width, height });
    },
    /** @param {any} [size] */
    getSize(size = new three.THREE.Vector2()) {
      return size.set(this.domElement.width, this.domElement.height);
    },
    /** @param {unknown} colour */
    setClearColor(colour, alpha = 1) {
      this.$paper = alpha === 0 && this.$paper === null ? null : new three.THREE.Color(colour).getHex();
    },
    /** @param {Function | null} frame */
    setAnimationLoop(frame) {
      const again = (/** @type {number} */ now) => {
        if (this.$loop !== again) return;
        requestAnimationFrame(again);
        frame?.(now);
      };
      this.$loop = frame && again;
      if (frame) requestAnimationFrame(again);
    },
    /** @param {unknown} target */
    setRenderTarget(target) {
      this.$target = target;
    },
    /** @param {any} x @param {number} _ @param {number} width @param {number} height */
    setViewport(x, _, width, height) {
      this.$area = (x?.z ?? width) * (x?.w ?? height);
    },
    /** @param {boolean} isOn */
    setScissorTest(isOn) {
      this.$scissors = isOn;
    },
    getPixelRatio: () => 1,
    getMaxAnisotropy: () => 1,
    getContext: () => host.mute("The renderer's own WebGL"),
  };
  const isCommand = (/** @type {unknown} */ key) => typeof key === "string" && /^(set|get|clear|enable|dispose|compile|reset|init)/.test(key);
  Object.assign(methods, { setClearColorHex: methods.setClearColor, enableScissorTest: methods.setScissorTest });
  Renderer.prototype = Object.setPrototypeOf(methods, new Proxy({}, { get: (plain, key) => (isCommand(key) ? () => {} : Reflect.get(plain, key)) }));

  /** The latest that the program has made. @type {any} */
  let lastScene;
  three.installers.push((/** @type {any} */ THREE) => {
    const WebGPURenderer = function () {
      host.refuse("WebGPU is not supported.");
    };
    Object.assign(THREE, { WebGLRenderer: Renderer, WebGL1Renderer: Renderer, CanvasRenderer: Renderer, WebGPURenderer });
    const { add } = THREE.Object3D.prototype;
    THREE.Scene.prototype.add = function (/** @type {unknown[]} */ ...children) {
      return add.apply((lastScene = this), children);
    };
    // A listing may leave out the scene, the camera and the renderer.
    if (host.page === undefined && host.names.includes("scene")) Reflect.set(globalThis, "scene", new THREE.Scene());
  });

  let rendersBefore = 0;
  const isListing = () => !dom.surface && lastScene && host.page === undefined;
  Object.assign(host, { renderAgain });
  host.stages.push({
    load() {
      if (isListing()) passes = [{ renderer: undefined, scene: lastScene, camera: undefined, area: 0, site: 0 }];
      // The first frame is the first that has what the program has loaded.
      if (three.hasNews && host.isAlive() && !isListing()) api.$startOver();
      else if (three.hasNews || isListing()) renderAgain();
      rendersBefore = three.renders;
    },
    tick(again) {
      if ((again || isListing()) && three.renders === rendersBefore) renderAgain();
      rendersBefore = three.renders;
    },
  });
});
