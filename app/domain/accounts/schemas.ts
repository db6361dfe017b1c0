import { z } from "zod";
import { CLIENT_ROLES, STAFF_ROLES } from "../access/roles";
import {
  checkboxField,
  choiceField,
  emailField,
  lineField,
  optional,
  passwordField,
  phoneField,
  textField,
  timeZoneField,
} from "../basics/fields";

export const profileSchema = z.object({
  firstName: lineField("First name"),
  lastName: lineField("Last name"),
  phone: optional(phoneField),
  company: optional(lineField("Company")),
});

export const credentialsSchema = z.object({ email: emailField, password: passwordField() });

export type Credentials = z.infer<typeof credentialsSchema>;

export const newUserSchema = profileSchema.extend({
  email: emailField,
  password: optional(passwordField()),
});

export type AddedUser = z.infer<typeof newUserSchema>;

export const newClientSchema = profileSchema.extend({ email: emailField, invite: checkboxField });

export type AddedClient = z.infer<typeof newClientSchema>;

export const signUpSchema = profileSchema.merge(credentialsSchema).extend({
  /** The browser's own zone, when script is on. An unknown one is ignored. */
  timeZone: optional(lineField("Time zone")),
});

export type SignUp = z.infer<typeof signUpSchema>;

export const preferencesSchema = profileSchema.extend({ timeZone: optional(timeZoneField) });

export const billingDetailsSchema = z.object({
  billingName: optional(lineField("Billing name")),
  billingAddress: optional(textField("Billing address", 500)),
  billingTaxId: optional(lineField("Tax ID", 60)),
});

export type Preferences = z.infer<typeof preferencesSchema>;
export type BillingDetails = z.infer<typeof billingDetailsSchema>;

export const passwordChangeSchema = z
  .object({
    currentPassword: passwordField("Current password"),
    newPassword: passwordField("New password"),
    confirmPassword: passwordField("Confirmation"),
  })
  .refine((change) => change.newPassword === change.confirmPassword, {
    message: "New passwords do not match",
    path: ["confirmPassword"],
  });

export const codeField = lineField("Code", 40);

export const clientRoleField = choiceField(
  CLIENT_ROLES,
  "Choose a role: member, billing or manager",
);
export const staffRoleField = choiceField(
  STAFF_ROLES,
  "Choose a role: consultant, bookkeeper or owner",
);

const inviteeSchema = profileSchema
  .pick({ firstName: true, lastName: true })
  .extend({ email: emailField });

export const colleagueSchema = inviteeSchema.extend({ role: clientRoleField });
export const newStaffSchema = inviteeSchema.extend({ role: staffRoleField });
