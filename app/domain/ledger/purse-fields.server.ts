import { z } from "zod";
import { choiceField, emailField } from "../basics/fields";
import { idsOf } from "../catalog/services";
import { activeServices } from "../catalog/store.server";

export const purseFields = {
  email: emailField,
  service: z.lazy(() => choiceField(idsOf(activeServices()), "Service is required")),
};
