import type { ClientRole, StaffRole } from "~/domain/access/permissions";
import type { Formats } from "~/domain/basics/formats";
import type { NamedService } from "~/domain/catalog/services";
import type { ServiceColor } from "~/domain/catalog/store.server";
import type { Frame } from "~/domain/pages/frame";
import type { PageBrand } from "./brand";
import type { IssuedToast } from "./messages";

/** All that every page knows. Nothing here is secret from the visitor who gets it. */
export interface RootData {
  site: { name: string; url: string; address: string; phone: string; email: string };
  brand?: PageBrand;
  user: {
    firstName: string;
    lastName: string;
    email: string;
    clientRole: ClientRole;
    staffRole: StaffRole | null;
    isVerified: boolean;
    /** Whether this admin has test mode on in this browser. */
    testMode: boolean;
  } | null;
  /** In the catalogue's order. Empty for a visitor, to whom only the shop's offer names any. */
  services: (NamedService & { color: ServiceColor; isArchived: boolean })[];
  frame: Frame;
  formats: Formats;
  timeZone: string;
  testMode: boolean;
  /** True only for admins and on the pages that stay open: anyone else gets the maintenance page. */
  maintenance: boolean;
  /** Whether maintenance mode, once on, would close this page to this visitor. */
  closesForMaintenance: boolean;
  registrationsOpen: boolean;
  /** False without SMTP, when no page may promise a mail. */
  canSendMail: boolean;
  minPasswordLength: number;
  formKey: string;
  toast: IssuedToast | null;
}
