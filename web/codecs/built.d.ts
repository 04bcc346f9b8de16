/** WebAssembly, in hex. See scripts/lib/inflater.mjs. */
declare module "built:zlib" {
  const hex: string;
  export default hex;
}
