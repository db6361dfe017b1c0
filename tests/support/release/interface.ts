/** The routes and commands that a build offers. */
import { patternOf, routeManifest } from "../routes";
import type { Installation } from "./installation";

/** Such as "POST /admin/users/:id/edit". A parameter's name is nothing to a caller. */
export function routesOf(checkout: string): string[] {
  const routes = routeManifest(checkout);
  const lines = Object.values(routes).flatMap((route) => {
    const pattern = patternOf(route, routes).replace(/:\w+/g, ":id");
    const methods = [route.hasLoader && "GET", route.hasAction && "POST"];
    return methods.filter(Boolean).map((method) => `${method} ${pattern}`);
  });
  return [...new Set(lines)].sort();
}

function termsUnder(heading: string, help: string): string[] {
  const section = help.split(`${heading}:\n`)[1]?.split("\n\n")[0] ?? "";
  return [...section.matchAll(/^ {2}(\S.*?)(?: {2}|$)/gm)].map(([, term]) => term!);
}

/** Such as "restore <file>" and "create-admin --password-stdin", from `--help`. */
export async function commandsOf(site: Installation): Promise<string[]> {
  const help = await site.run("--help");
  const lines = termsUnder("Options", help);
  for (const usage of termsUnder("Commands", help)) {
    lines.push(usage.replace(" [options]", ""));
    if (!usage.includes("[options]")) continue;
    const name = usage.split(" ")[0]!;
    const flags = termsUnder("Options", await site.run(name, "--help"));
    lines.push(...flags.map((flag) => `${name} ${flag}`));
  }
  return lines;
}
