import { z } from "zod";
import type { ChangeList } from "~/platform/db/change-triggers";
import type { Prisma } from "~/platform/db/client.server";
import type { Permission } from "../access/permissions";
import type { ApiKey } from "../access/principal";

/** A kind of record that the API shows. */
export interface Resource {
  /** Its schema's name in the OpenAPI document. */
  name: string;
  noun: string;
  permission: Permission;
  /** Lazy, as all the API's schemas are, so that a site that does not use them holds none. */
  schema: z.ZodTypeAny;
  changes: (actor: ApiKey) => ChangeList;
  table: Prisma.ModelName;
  /** Which rows of the table are records. This and `ownedBy` call the row `record`. */
  listed?: Prisma.Sql;
  /** True of a `change` to a row that is no such record at all, and so is never told as removed. */
  foreign?: Prisma.Sql;
  /** Those of one client, or for replies of one ticket. */
  ownedBy?: (id: string) => Prisma.Sql;
  /** In any order, and with the same number of queries however many there are. */
  load: (actor: ApiKey, ids: string[]) => Promise<{ id: string }[]>;
}

/** What `load` gives for a schema. */
export type Loaded<Schema extends z.ZodTypeAny> = Omit<z.infer<Schema>, "changedAt">;

/** How a record is made. */
export interface Creation<Body extends z.ZodTypeAny> {
  name: string;
  summary: string;
  description: string;
  permission: Permission;
  /** The shape of the JSON. The rules are those of the page's own form, which `create` applies. */
  body: Body;
  /** Returns the record's id. `pathId` is the id in the path, if that has one. */
  create: (actor: ApiKey, body: z.infer<Body>, pathId: string) => Promise<string>;
}

export const text = z.string();
export const textOrNull = text.nullable();
export const whole = z.number().int();
export const flag = z.boolean();
export const instant = z.string().datetime();
export const day = z.string().date();

/** What every record has. */
export const IDENTITY = { id: text, changedAt: instant };
