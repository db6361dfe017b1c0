/** A fortnight of the team's work at their desks, some of it beyond the clients' hours. */
import { businessDate } from "~/domain/settings/books.server";
import { addWork } from "~/domain/work/enter.server";
import { createProject } from "~/domain/work/projects.server";
import type { Cast, ClientName } from "./cast";
import { type Happening, workday } from "./timeline";

type Task = [
  days: number,
  who: "admin" | "consultant",
  client: ClientName,
  minutes: number,
  note: string,
];

const TASKS: Task[] = [
  [-13, "admin", "gallery", 150, "Sketched the layout of the exhibition pages"],
  [-12, "consultant", "gallery", 210, "Built the exhibition list and its filters"],
  [-10, "consultant", "depot", 90, "Traced the slow report to a missing index"],
  [-8, "admin", "gallery", 120, "Moved the archive's images across"],
  [-6, "consultant", "depot", 135, "Rewrote the nightly route export"],
  [-4, "admin", "client", 45, "Reviewed the product feed"],
  [-3, "admin", "gallery", 75, "Checked the ticket page on phones"],
  [-2, "consultant", "client", 30, "Answered questions about the size guide"],
  [-1, "admin", "depot", 60, "Wrote up how to run the export by hand"],
];

export function deskWork(cast: Cast): Happening[] {
  const projects = new Map<ClientName, string>();
  async function openProject(client: ClientName, name: string, hours: number): Promise<void> {
    const project = {
      actor: cast.admin,
      client: cast[client].email,
      name,
      budgetMinutes: hours * 60,
    };
    projects.set(client, await createProject(project));
  }

  return [
    { at: workday(-20, 9), happen: () => openProject("gallery", "Exhibition Site", 11) },
    { at: workday(-20, 10), happen: () => openProject("client", "Spring Catalogue", 20) },
    ...TASKS.map(([days, who, client, minutes, note]) => ({
      at: workday(days, 17),
      happen: () =>
        addWork({
          actor: cast[who],
          client: cast[client].email,
          service: "web-development",
          projectId: projects.get(client) ?? null,
          date: businessDate(),
          minutes,
          note,
          isNotCharged: false,
        }),
    })),
  ];
}
