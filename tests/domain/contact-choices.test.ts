import { expect, test } from "vitest";
import { serviceMenu } from "~/domain/catalog/service-menu";
import { INQUIRY_CATEGORIES } from "~/domain/leads/categories";

test("the contact form and the menu each have their own order of CRM services", () => {
  const form = INQUIRY_CATEGORIES.find(({ id }) => id === "crm-solutions")!;
  const menu = serviceMenu.find(({ id }) => id === "crm-solutions")!;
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
