import { json, type LoaderFunctionArgs, type TypedResponse } from "@remix-run/node";
import { catalog } from "~/domain/catalog/store.server";
import { settings, siteUrl } from "~/domain/settings/store.server";
import { isMailConfigured } from "~/platform/smtp.server";
import { issueFormKey } from "../request/form-key.server";
import { type Access, admit } from "../request/gate.server";
import { pageBrand } from "../request/page-brand.server";
import { waitingToast } from "../request/toast.server";
import type { RootData } from "../shared/root-data";
import { isAdminPath } from "../shared/sign-in-path";
import { siteFor } from "./site.server";

/** Open during maintenance: an admin's way in, and where a buyer learns that the money arrived. */
const OPEN_PAGES = [
  "/admin/login",
  "/login/two-factor",
  "/forgot-password",
  "/set-password",
  "/invitation",
  "/payment-success",
];

function accessFor(url: URL): Access {
  const path = url.pathname.toLowerCase().replace(/\/+$/, "");
  if (OPEN_PAGES.includes(path)) return "open";
  return isAdminPath(path) ? "staff" : "public";
}

/** Applies maintenance mode and the admin check to every page, and loads what they all share. */
export async function loadRoot(args: LoaderFunctionArgs): Promise<TypedResponse<RootData>> {
  const access = accessFor(new URL(args.request.url));
  const { request, url, user, timeZone, testMode } = await admit(access, args);
  const { site, formats, maintenance, registrations, security } = settings();
  const services = user ? catalog().services : [];

  const data: RootData = {
    site: {
      name: site.name,
      url: siteUrl(),
      address: site.address,
      phone: site.phone,
      email: site.email,
    },
    brand: pageBrand(),
    user: user && {
      firstName: user.firstName,
      lastName: user.lastName,
      email: user.email,
      clientRole: user.clientRole,
      staffRole: user.staffRole,
      isVerified: user.isVerified,
      testMode: user.testMode,
    },
    services: services.map(({ id, name, color, archivedAt }) => ({
      id,
      name,
      color,
      isArchived: archivedAt !== null,
    })),
    frame: (await siteFor({ user, url })).frame,
    formats,
    timeZone,
    testMode,
    maintenance: maintenance.enabled,
    closesForMaintenance: access !== "open" && !user?.staffRole,
    registrationsOpen: registrations.enabled,
    canSendMail: isMailConfigured(),
    minPasswordLength: security.minPasswordLength,
    formKey: issueFormKey(user),
    toast: await waitingToast(request),
  };
  return json(data, { headers: { "Cache-Control": "no-store" } });
}
