import { expect, test } from "vitest";
import { inquiryCategories } from "~/domain/leads/categories.server";
import { STARTING_SITE } from "../support/public-paths";

test("the contact form and the menu each have their own order of CRM services", () => {
  const form = inquiryCategories(STARTING_SITE).find(({ id }) => id === "crm-solutions")!;
  const menu = STARTING_SITE.groups.find(({ id }) => id === "crm-solutions")!;
  expect(form.services).toEqual([
    "Custom CRM Development",
    "Sales Automation",
    "Pipeline Management",
    "Customer Analytics",
    "Reporting Tools",
  ]);
  expect(menu.services.slice(2, 4).map(({ name }) => name)).toEqual([
    "Customer Analytics",
    "Pipeline Management",
  ]);
});
