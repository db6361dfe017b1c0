/** By what a pixel costs: a plain JPEG shrinks as it is read, and some kinds are unpacked whole. */
export const MAX_MEGAPIXELS = { cheap: 50, usual: 13, costly: 6 };
export const MAX_SIDE = 10_000;
export const MAX_SVG_BYTES = 2 * 1024 * 1024;
/** What one conversion may add to the memory of a process that has loaded sharp. */
export const MAX_GROWTH_MB = 68;
export const MAX_IMAGES = 1000;
