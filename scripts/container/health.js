// The image has no curl.
const address = `http://127.0.0.1:${process.env.PORT}/healthz`;
const response = await fetch(address).catch(() => null);
process.exit(response?.ok ? 0 : 1);
