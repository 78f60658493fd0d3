// Shaders, the programs that link them, and their uniforms.

(/** @param {Host} host */ (host) => {
  const { api, shader } = host;
  const { constants: GL, state, methods } = shader;
  /** @typedef {[name: string, location: number, rows: number, columns: number, isWhole: number]} Variable */

  /** @type {(variable: Variable, all: Variable[]) => object} */
  const describe = ([name, , rows, columns, isWhole], all) => {
    const vectors = isWhole ? [GL.INT, GL.INT_VEC2, GL.INT_VEC3, GL.INT_VEC4] : [GL.FLOAT, GL.FLOAT_VEC2, GL.FLOAT_VEC3, GL.FLOAT_VEC4];
    const size = name.endsWith("[0]") ? all.filter(([other]) => other.startsWith(name.slice(0, -2))).length : 1;
    return { name, size, type: columns > 1 ? GL.FLOAT_MAT2 + columns - 2 : vectors[rows - 1] };
  };
  /** An array is listed by its first element. @type {(program: any) => Variable[]} */
  const activeUniforms = (program) => program.$uniforms.filter((/** @type {Variable} */ [name]) => !/\[[1-9]\d*\]$/.test(name));

  Object.assign(methods, {
    createShader: (/** @type {number} */ type) => ({ $isHost: true, $type: type, $text: "" }),
    shaderSource: (/** @type {any} */ it, /** @type {unknown} */ text) => void (it.$text = String(text)),
    getShaderSource: (/** @type {any} */ it) => it.$text,
    compileShader: (/** @type {any} */ it) => api.$compile(it.$text),
    getShaderParameter: (/** @type {any} */ it, /** @type {number} */ name) => (name === GL.SHADER_TYPE ? it.$type : name !== GL.DELETE_STATUS),
    getShaderInfoLog: () => "",
    getProgramInfoLog: () => "",
    getShaderPrecisionFormat: () => ({ rangeMin: 127, rangeMax: 127, precision: 23 }),
    createProgram: () => ({ $isHost: true, $shaders: {}, $bound: [], $attributes: [], $uniforms: [] }),
    attachShader: (/** @type {any} */ program, /** @type {any} */ it) => void (program.$shaders[it.$type] = it),
    bindAttribLocation: (/** @type {any} */ program, /** @type {number} */ location, /** @type {string} */ name) => void program.$bound.push(name, location),
    /** @param {any} program */
    linkProgram(program) {
      const [vertex, fragment] = [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER].map((type) => program.$shaders[type]?.$text);
      if (!vertex || !fragment) return;
      [program.$number, program.$attributes, program.$uniforms] = api.$link(vertex, fragment, program.$bound);
      program.$locations = program.$attributes.flatMap((/** @type {Variable} */ [, location, , columns]) => Array.from({ length: columns }, (_, column) => location + column));
      program.$places = new Map(program.$uniforms.map((/** @type {Variable} */ [name, $index, rows, columns]) => [name, { $isHost: true, $program: program, $index, $size: rows * columns }]));
    },
    useProgram: (/** @type {unknown} */ program) => void (state.program = program),
    /** @param {any} program @param {number} name */
    getProgramParameter(program, name) {
      if (name === GL.ACTIVE_UNIFORMS) return activeUniforms(program).length;
      return name === GL.ACTIVE_ATTRIBUTES ? program.$attributes.length : name !== GL.DELETE_STATUS && program.$number !== undefined;
    },
    getActiveUniform: (/** @type {any} */ program, /** @type {number} */ index) => describe(activeUniforms(program)[index], program.$uniforms),
    getActiveAttrib: (/** @type {any} */ program, /** @type {number} */ index) => describe(program.$attributes[index], []),
    getAttribLocation: (/** @type {any} */ program, /** @type {string} */ name) => program.$attributes.find((/** @type {Variable} */ it) => it[0] === name)?.[1] ?? -1,
    getUniformLocation: (/** @type {any} */ program, /** @type {string} */ name) => program.$places?.get(name) ?? program.$places?.get(`${name}[0]`) ?? null,
  });

  /** The real API ignores a location of another program, and numbers of the wrong size. @type {(place: any, size: number, numbers: any, isTransposed?: boolean, held?: unknown) => void} */
  const upload = (place, size, numbers, isTransposed, held) => {
    if (place && place.$program === state.program && place.$size === size) api.$uniform(place.$program.$number, place.$index, numbers, isTransposed, held);
  };
  for (const size of [1, 2, 3, 4]) {
    for (const kind of ["f", "i", "ui"]) {
      methods[`uniform${size}${kind}`] = (/** @type {unknown} */ place, /** @type {number[]} */ ...numbers) => upload(place, size, numbers.slice(0, size));
      methods[`uniform${size}${kind}v`] = (/** @type {unknown} */ place, /** @type {unknown} */ numbers) => upload(place, size, numbers);
    }
    methods[`uniformMatrix${size}fv`] = (/** @type {unknown} */ place, /** @type {boolean} */ isTransposed, /** @type {unknown} */ numbers) => {
      if (host.matrices) host.matrices.announce(host.place[0], host.place[1]);
      if (!isTransposed || shader.version > 1) upload(place, size * size, numbers, isTransposed, host.matrices?.heldOf(numbers));
    };
  }
});
