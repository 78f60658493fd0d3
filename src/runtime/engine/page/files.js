// `fetch` and XMLHttpRequest, which read the program's own files and nothing else.

(/** @param {Host} host */ (host) => {
  const { api, dom } = host;

  /** @type {(address: unknown) => string | undefined} */
  const read = (address) => {
    const path = String(address);
    const text = api.$readFile(path) ?? undefined;
    if (text === undefined && !api.$imageSize(path)) {
      const hint = path.includes("//") ? "A program here can reach no network." : "Open or drop it together with the program.";
      api.$caution(`The program asks for \`${path.split("/").at(-1)?.slice(0, 60)}\`, which is not here.`, hint);
    }
    return text;
  };

  /** @param {unknown} address */
  const fetch = async (address) => {
    const text = read(address);
    const ok = text !== undefined || !!api.$imageSize(String(address));
    return {
      ...{ ok, status: ok ? 200 : 404, statusText: ok ? "OK" : "Not Found", url: String(address) },
      text: async () => text ?? "",
      json: async () => JSON.parse(text ?? ""),
      blob: async () => ({ src: String(address) }),
      arrayBuffer: async () => host.refuse("Binary files cannot be read here."),
    };
  };

  class XMLHttpRequest extends dom.Target {
    static DONE = 4;
    DONE = 4;
    readyState = 0;
    status = 0;
    responseType = "";

    /** @param {string} _ @param {string} address */
    open(_, address, isAsync = true) {
      Object.assign(this, { $address: address, $isAsync: isAsync, readyState: 1 });
    }

    send() {
      const text = read(this.$address);
      const finish = () => {
        const response = this.responseType === "json" ? JSON.parse(text ?? "null") : text ?? "";
        Object.assign(this, { readyState: 4, status: text === undefined ? 404 : 200, responseText: text ?? "", response });
        for (const type of ["readystatechange", "load", "loadend"]) dom.fire([this], type);
      };
      if (this.$isAsync) host.invoke(() => Promise.resolve().then(finish));
      else finish();
    }

    setRequestHeader() {}

    overrideMimeType() {}

    abort() {}
  }

  class URL {
    /** @param {unknown} address */
    constructor(address) {
      this.href = this.pathname = String(address);
      this.origin = "null";
    }

    toString() {
      return this.href;
    }
  }

  dom.readFile = read;
  const createImageBitmap = async (/** @type {unknown} */ image) => image;
  const queueMicrotask = (/** @type {() => void} */ job) => host.invoke(() => Promise.resolve().then(job));
  Object.assign(globalThis, { fetch, XMLHttpRequest, URL, createImageBitmap, queueMicrotask });
});
