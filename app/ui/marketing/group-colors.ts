const SURFACES: Record<string, string> = { lilac: "bg-lilac", sky: "bg-sky", coral: "bg-coral" };

/** The four colours of a service group are those of the dial's quarters on the home page. */
export function groupSurface(color: string): string {
  return SURFACES[color] ?? "bg-lime";
}
