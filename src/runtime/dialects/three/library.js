// Takes hold of the real library once it has run. The other scripts here each add a part, in `installers`.

(/** @param {Host} host */ (host) => {
  /** @type {any} */
  const three = (host.three = { installers: [], THREE: undefined });

  /** The library's objects are no home for joints, but for the fields that a program gives its nodes. @param {any} THREE */
  const closeToJoints = (THREE) => {
    const classes = "Object3D Material BufferGeometry Geometry Texture Matrix3 Matrix4 Clock Timer Raycaster Color Loader Curve Box3 AnimationMixer";
    for (const name of classes.split(" ")) if (THREE[name]) Object.defineProperty(THREE[name].prototype, "$isHost", { value: true, writable: true });
    /** @type {Map<object, Set<string>>} */
    const usual = new Map();
    const known = new Set(Object.values(THREE).map((it) => it?.prototype));
    /** @this {any} */
    function $addedKeys() {
      let prototype = Object.getPrototypeOf(this);
      while (prototype && !known.has(prototype)) prototype = Object.getPrototypeOf(prototype);
      const isPlain = [THREE.Object3D, THREE.Group, THREE.Mesh].some((it) => it?.prototype === prototype);
      if (!isPlain) return ["userData"];
      if (!usual.has(prototype)) {
        const { seed } = host;
        usual.set(prototype, new Set(Object.keys(new THREE.Mesh())));
        host.seed = seed;
      }
      return Object.keys(this).filter((key) => key === "userData" || !usual.get(prototype)?.has(key));
    }
    Object.defineProperty(THREE.Object3D.prototype, "$addedKeys", { value: $addedKeys });
  };

  Object.defineProperty(globalThis, "$hbThree", {
    value() {
      const THREE = (three.THREE = Reflect.get(globalThis, "THREE"));
      if (!THREE?.Object3D) host.refuse("This copy of three.js cannot be run.");
      const own = parseInt(THREE.REVISION);
      // The pinned copy lights a scene as the revision that the program was written for did.
      three.revision = host.api.$statedRevision(own);
      if (three.revision < 152 && THREE.ColorManagement) THREE.ColorManagement.enabled = false;
      closeToJoints(THREE);
      for (const install of three.installers) install(THREE);
    },
  });
  host.contextOf = (_, kind) => (kind === "2d" ? host.mute("Drawing on a second canvas") : { getExtension: () => null });
  Object.assign(globalThis, { WebGLRenderingContext: class {}, WebGL2RenderingContext: class {} });
});
