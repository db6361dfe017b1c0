import type { Plugin } from "vite";

const BEYOND_ASCII = /[\u0080-\uffff]/g;

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** V8 keeps the server's source, at two bytes a character if a single one of them needs two. */
export function asciiServerSource(): Plugin {
  return {
    name: "ascii-server-source",
    apply: (_config, { isSsrBuild }) => isSsrBuild === true,
    renderChunk: { order: "post", handler: (code) => code.replace(BEYOND_ASCII, escape) },
  };
}
