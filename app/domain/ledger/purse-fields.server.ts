import { z } from "zod";
import { clientFields } from "../accounts/client-reference.server";
import { choiceField } from "../basics/fields";
import { idsOf, withAnyService } from "../catalog/services";
import { activeServices } from "../catalog/store.server";

export const purseFields = {
  ...clientFields,
  service: z.lazy(() => choiceField(idsOf(activeServices()), "Service is required")),
};

/** Hours, unlike work, can be for any service. */
export const hoursServiceField = z.lazy(() =>
  choiceField(idsOf(withAnyService(activeServices())), "Service is required"),
);
