import { z } from "zod";
import { emailField, lineField, optional, passwordField, phoneField } from "../fields";

export const profileSchema = z.object({
  firstName: lineField("First name"),
  lastName: lineField("Last name"),
  phone: optional(phoneField),
  company: optional(lineField("Company")),
});

export type Profile = z.infer<typeof profileSchema>;

export const credentialsSchema = z.object({ email: emailField, password: passwordField() });

export type Credentials = z.infer<typeof credentialsSchema>;

export const signUpSchema = profileSchema.merge(credentialsSchema).extend({
  /** The browser's own zone, when script is on. An unknown one is ignored. */
  timeZone: optional(lineField("Time zone")),
});

export type SignUp = z.infer<typeof signUpSchema>;
