import { matchRoutes, type RouteObject } from "react-router";
import { expect, test } from "vitest";
import { startSignIn } from "~/domain/accounts/sign-ins.server";
import { queryChannel } from "~/internals/prisma/serial-adapter.server";
import { setClock } from "~/platform/clock";
import { setCookie } from "~/web/request/cookies.server";
import {
  type AgencySize,
  seedAgency,
  seedDeskWork,
  seededId,
  seedJournals,
} from "../../sandbox/samples/agency";
import { seedCodes } from "../../sandbox/samples/discounts";
import { seedHeldMail, seedWebhookMessages } from "../../sandbox/samples/messages";
import { ADMIN_PAGES, PORTAL_PAGES } from "../../sandbox/samples/pages";
import { seedQuotes } from "../../sandbox/samples/quotes";
import { seedRetainers } from "../../sandbox/samples/retainers";
import { seedStaff } from "../../sandbox/samples/staff";
import { DEVICE } from "../../sandbox/samples/two-factor";
import { freshDatabase } from "../support/domain";
import { importRoute, routeManifest } from "../support/routes";

function childrenOf(parentId: string): RouteObject[] {
  return Object.values(routeManifest())
    .filter((route) => route.parentId === parentId)
    .map(({ id, path, index }) =>
      index ? { id, path, index } : { id, path, children: childrenOf(id) },
    );
}

const routes = childrenOf("root");

/** Runs a page's loaders in this process, where no background job adds to the count. */
async function countQueries(address: string, userId: string): Promise<number> {
  const { token } = await startSignIn(userId, DEVICE);
  const headers = { Cookie: await setCookie("hourbank-session", token, 60) };
  const request = new Request(`http://localhost${address}`, { headers });
  const context = {};

  let count = 0;
  const countOne = () => (count += 1);
  queryChannel.subscribe(countOne);
  for (const { route, params } of matchRoutes(routes, address)!) {
    const { loader } = await importRoute(route.id!);
    const response = await loader?.({ request, params, context });
    expect(response?.status ?? 200, address).toBe(200);
  }
  queryChannel.unsubscribe(countOne);
  return count;
}

async function queriesByPage(size: AgencySize): Promise<Record<string, number>> {
  await freshDatabase();
  // Yesterday is in last month, so the reports have rows at either size.
  setClock("2027-04-01T15:00:00Z");
  const staff = await seedStaff(size.clients + 1);
  const staffIds = staff.map(({ staffId }) => staffId);
  seedAgency({ ...size, staff });
  seedDeskWork(staffIds, { clients: Math.min(size.clients, 10), days: size.clients });
  await seedQuotes(size.clients);
  await seedRetainers(size.clients);
  await seedCodes(size.clients);
  seedHeldMail(size.clients);
  seedWebhookMessages(size.clients);
  await seedJournals();
  const counts: Record<string, number> = {};
  for (const path of PORTAL_PAGES) counts[path] = await countQueries(path, seededId("user", 0));
  for (const path of ADMIN_PAGES) counts[path] = await countQueries(path, staffIds[0]!);
  return counts;
}

test("no page makes more queries when it has more rows", async () => {
  const few = await queriesByPage({ clients: 2, orders: 20, tickets: 4 });
  const many = await queriesByPage({ clients: 30, orders: 1500, tickets: 900 });
  for (const [page, count] of Object.entries(many)) {
    expect.soft(count, page).toBeGreaterThan(0);
    expect.soft(count, page).toBeLessThanOrEqual(few[page]!);
  }
});
