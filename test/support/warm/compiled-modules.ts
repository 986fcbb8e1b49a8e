/** Compiles the same bytes of WebAssembly only once. A module holds no state: its instances do. */
export function keepCompiledModules() {
  const { Module, instantiate } = WebAssembly;
  const kept = [];
  const compile = (source) => {
    const bytes = Buffer.from(source);
    const known = kept.find((each) => each.bytes.equals(bytes));
    if (!known) kept.push({ bytes, module: new Module(bytes) });
    return (known ?? kept.at(-1)).module;
  };
  WebAssembly.Module = new Proxy(Module, { construct: (_, [source]) => compile(source) });
  WebAssembly.instantiate = async (source, imports) => {
    if (source instanceof Module) return instantiate(source, imports);
    const module = compile(source);
    return { module, instance: await instantiate(module, imports) };
  };
}
