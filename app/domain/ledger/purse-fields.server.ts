import { z } from "zod";
import { clientFields } from "../accounts/client-reference.server";
import { choiceField } from "../basics/fields";
import { idsOf } from "../catalog/services";
import { activeServices } from "../catalog/store.server";

export const purseFields = {
  ...clientFields,
  service: z.lazy(() => choiceField(idsOf(activeServices()), "Service is required")),
};
