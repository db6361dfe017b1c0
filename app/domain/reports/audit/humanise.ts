/** "settings.changed" → "Settings changed"; "defaultPriceCents" → "Default price" */
export function humanise(name: string): string {
  const words = name
    .replace(/Cents$/, "")
    .replace(/[A-Z]/g, " $&")
    .replace(/[._]/g, " ")
    .toLowerCase()
    .replace(/^api\b/, "API");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
