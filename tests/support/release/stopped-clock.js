// Loaded with `node --import` before the product, which then lives at the instant in STOPPED_AT.
const instant = Date.parse(process.env.STOPPED_AT);

globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) =>
    Reflect.construct(target, args.length > 0 ? args : [instant], newTarget),
  get: (target, name) => (name === "now" ? () => instant : target[name]),
});
