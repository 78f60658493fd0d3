/** Some browsers offer an adapter, and then refuse a device for it. @returns {Promise<boolean>} */
export async function hasWebGpu() {
  try {
    const adapter = await Reflect.get(navigator, "gpu").requestAdapter();
    (await adapter.requestDevice()).destroy();
    return true;
  } catch {
    return false;
  }
}
