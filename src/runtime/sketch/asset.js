// Images, fonts, models and kept shapes, and the calls that change nothing here.

(/** @param {Host} host */ (host) => {
  const { api, sketch } = host;
  const { members } = sketch;

  class Picture {
    $isHost = true;
    /** @type {number[] | undefined} */
    $pixels = undefined;

    get pixels() {
      return (this.$pixels ??= new Array(host.isProcessing ? Math.floor(this.width * this.height) : 0).fill(0));
    }

    /** @param {string} path @param {number[]} size */
    constructor(path, [width, height] = api.$imageSize(path) ?? [100, 100]) {
      this.$path = path;
      this.width = width;
      this.height = height;
    }

    /** @param {number} width @param {number} height */
    resize(width, height) {
      [this.width, this.height] = [width || (this.width * height) / this.height, height || (this.height * width) / this.width];
    }

    toString() {
      return this.$path;
    }
  }
  for (const name of "loadPixels updatePixels get set mask filter copy".split(" ")) {
    Object.assign(Picture.prototype, { [name]: () => host.mute("Single pixels") });
  }

  sketch.Picture = Picture;

  /** Processing's `PShape`. It keeps the calls that make it, and makes them when it is drawn. */
  class Kept {
    $isHost = true;
    /** @type {(() => unknown)[]} */
    $styles = [];
    /** @type {(() => unknown)[]} */
    $moves = [];
    /** @type {(() => unknown)[]} */
    $calls = [];

    $name = "";
    $isVisible = true;
    /** @type {Kept[]} */
    $children = [];
    width = 100;
    height = 100;

    $draw() {
      if (!this.$isVisible) return;
      const moves = this.$moves.length > 0;
      api[moves ? "push" : "pushStyle"]();
      for (const call of [...this.$styles, ...this.$moves, ...this.$calls]) call();
      api[moves ? "pop" : "popStyle"]();
    }

    /** @param {Kept} child */
    addChild(child) {
      this.$children.push(child);
      this.$calls.push(() => child.$draw());
    }

    /** A missing file's parts are missing too. @param {number | string} which */
    getChild(which) {
      return this.$children.find((child, index) => index === which || child.$name === which) ?? missingModel(String(which));
    }

    getVertexCount() {
      return host.refuse("Reading a shape's vertices is not supported.");
    }

    getChildCount() {
      return this.$children.length;
    }

    setName(name = "") {
      this.$name = name;
    }

    setVisible(isVisible = true) {
      this.$isVisible = isVisible;
    }

    resetMatrix() {
      this.$moves = [];
    }

    /** A shape with no fill still shows its texture, so it gets a plain one. */
    setTexture() {
      if (this.$styles.length < 100) this.setFill(-1);
      host.mute("Textures");
    }

    /** @param {number | boolean} colour */
    setFill(colour) {
      if (colour !== true) this.$styles.push(() => (colour === false ? api.noFill() : api.fill(colour)));
    }

    /** @param {number | boolean} colour */
    setStroke(colour) {
      if (colour !== true) this.$styles.push(() => (colour === false ? api.noStroke() : api.stroke(colour)));
    }
  }
  /** @type {(names: string, method: (name: string) => (this: Kept, ...values: unknown[]) => unknown) => void} */
  const teach = (names, method) => names.split(" ").forEach((name) => Object.assign(Kept.prototype, { [name]: method(name) }));
  teach("beginShape vertex bezierVertex curveVertex quadraticVertex beginContour endContour endShape fill noFill stroke noStroke strokeWeight", (name) =>
    function (...values) {
      this.$calls.push(() => api[name](...values));
    });
  teach("translate rotate rotateX rotateY rotateZ scale", (name) =>
    function (...values) {
      if (this.$moves.length < 1000) this.$moves.unshift(() => api[name](...values));
    });
  teach("texture textureMode", () => () => host.mute("Textures"));
  teach("computeNormals normalize clearColors disableStyle enableStyle normal ambient specular emissive shininess strokeCap strokeJoin setStrokeCap setStrokeJoin setTint setStrokeWeight setShininess setSpecular setEmissive setAmbient", () => () => {});
  /** @type {Record<number, string>} */
  const PRIMITIVES = { 2: "point", 4: "line", 8: "triangle", 16: "quad", 30: "rect", 31: "ellipse", 32: "arc", 40: "sphere", 41: "box" };
  /** @type {(path: string) => Kept} */
  const missingModel = (path) => {
    const model = new Kept();
    model.$calls.push(() => host.mute(`The model \`${String(path).split("/").at(-1)}\``) && api.placeholder());
    return model;
  };

  /** @type {(make: (path: string) => unknown) => (path: string, ...rest: unknown[]) => unknown} */
  const loader = (make) => (path, ...rest) => {
    const [asset, done] = [make(String(path)), rest.find((it) => typeof it === "function")];
    if (done) Promise.resolve().then(() => host.invoke(done, undefined, asset));
    return asset;
  };

  const COMPILE = 0x1300;
  let building = 0;
  const { background } = api;
  Object.assign(members, {
    loadImage: loader((path) => new Picture(path)),
    createImage: (/** @type {number[]} */ ...size) => new Picture("image", size),
    loadFont: loader(() => ({ $isHost: true, textToPoints: () => host.refuse("`textToPoints` is not supported.") })),
    createFont: (/** @type {string} */ _, /** @type {number} */ size) => ({ $isHost: true, size }),
    loadModel: loader(missingModel),
    loadShape: missingModel,
    beginGeometry: () => api.$beginList((building = api.$newList(1)), COMPILE),
    endGeometry() {
      const [model, list] = [new Kept(), building];
      api.$endList();
      model.$moves.push(() => api.$callList(list));
      return model;
    },
    /** @param {() => void} build */
    buildGeometry(build) {
      members.beginGeometry();
      build();
      return members.endGeometry();
    },
    model: (/** @type {Kept} */ model) => model.$draw(),
    /** @param {number} kind @param {number[]} given */
    createShape(kind, ...given) {
      const [shape, [fill, stroke]] = [new Kept(), api.$paints()];
      shape.setFill(fill || false);
      shape.setStroke(stroke || false);
      if (PRIMITIVES[kind]) shape.$calls.push(() => api[PRIMITIVES[kind]](...given));
      return shape;
    },
    /** @param {Kept} shape @param {number[]} place */
    shape(shape, ...place) {
      if (!place.length) return shape.$draw();
      api.pushMatrix();
      api.translate(place[0], place[1]);
      shape.$draw();
      api.popMatrix();
    },
    /** @param {unknown[]} given */
    background(...given) {
      if (!(given[0] instanceof Picture)) return background(...given);
      background(150);
      host.mute("An image as the background");
    },
    /** In p5.js a texture takes the place of the fill. */
    texture() {
      if (!host.isProcessing) api.fill("silver");
      host.mute("Textures");
    },
    PFont: { list: () => [] },
    requestImage: loader((path) => new Picture(path)),
  });

  const MUTED = {
    Tints: "tint",
    Filters: "filter",
    Clipping: "clip beginClip",
    Shaders: "shader loadShader createShader createFilterShader loadFilterShader strokeShader imageShader baseMaterialShader buildMaterialShader",
    "An image as the surroundings": "panorama imageLight",
    "Single pixels": "updatePixels get set copy blend",
    "A frame buffer": "createFramebuffer",
    Sound: "loadSound SoundFile Minim SinOsc SawOsc SqrOsc TriOsc Amplitude FFT AudioIn Sound userStartAudio getAudioContext",
    Video: "createCapture createVideo createAudio Capture Movie",
    "A ControlP5 panel": "ControlP5",
    "A normal of your own": "normal",
    "A change of camera": "beginCamera",
    "A curve's tightness": "curveTightness",
    "This setting of the lights": "lightFalloff lightSpecular specularColor metalness",
  };
  for (const [feature, names] of Object.entries(MUTED)) {
    for (const name of names.split(" ")) {
      members[name] = function () {
        return host.mute(feature);
      };
    }
  }
  for (const name of "loadJSON loadStrings loadTable loadXML loadBytes loadBlob httpGet httpPost httpDo".split(" ")) {
    members[name] = () => host.refuse(`\`${name}\` is not supported: a program here has no network or data files.`);
  }
  for (const name of "worldToScreen screenToWorld createModel createStringDict createNumberDict splineProperty splineTangent textBounds".split(" ")) {
    members[name] = () => host.refuse(`\`${name}\` is not supported.`);
  }
  members.shapeMode = (/** @type {unknown} */ mode) => void (mode === api.$constants().CORNER || host.mute("This shape mode"));
  const IDLE = `smooth noSmooth cursor noCursor orbitControl debugMode noDebugMode describe describeElement textOutput hint noTint freeGeometry
    textureMode textureWrap textMode textWrap setAttributes resetShader noClip endClip save saveFrame
    saveJSON setMoveThreshold setShakeThreshold saveCanvas saveGif soundFormats fullscreen bezierDetail curveDetail
    linePerspective orientation delay printMatrix requestPointerLock exitPointerLock
    endCamera printCamera printProjection storeItem removeItem clearStorage gridOutput saveFrames
    strokeMode textWeight clearDepth outputVolume masterVolume noTexture`;
  for (const name of IDLE.split(/\s+/)) members[name] = () => {};
});
